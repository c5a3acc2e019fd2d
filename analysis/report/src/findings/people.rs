//! Self-play beside people's games, figure by figure, at the handicap that people use.

use brink_dataset::Arm;
use brink_kernel::reference::{Outcomes, Reference, Statistic, Track, Turns};
use brink_stats::{Interval, mean, mean_of_sums, wilson};

use super::card_use::{self, CardHabit};
use super::sums::{Query, Sums, SumsByArm};
use super::{Counts, Findings, Finish, house_rules};

/// A share that is further than this from people's is marked.
pub(crate) const NOTABLE: f64 = 0.06;

/// A figure from fewer games or plays than this is neither marked nor charted.
pub(crate) const FEWEST: u64 = 30;

/// The most arms that are compared with people, since each adds hundreds of figures to a report.
pub(crate) const MOST_ARMS: usize = 32;

/// One self-play arm, compared with figures from human play.
pub(crate) struct HumanComparison<'a> {
    pub(crate) arm: &'a Counts<'a>,
    /// The arm's rule settings that differ from the rules that people played.
    pub(crate) departures: Vec<String>,
    /// The number of games that the arm's tallies cover: all of them, unless files are missing.
    pub(crate) tallied: u64,
    /// Every arm has the same figures, in the same order.
    pub(crate) figures: Vec<Figure<'a>>,
    pub(crate) cards: Vec<CardHabit<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic<'a> {
    Score,
    Ending,
    Length,
    /// A figure that is tracked from turn to turn, such as the mean VP, as it stood after this turn.
    Turn(&'a Track, i32),
    /// One use of cards, in this period or over the whole game.
    Use(Option<&'a str>),
}

/// One statistic, measured both in human games and in the simulated players' games.
pub(crate) struct Figure<'a> {
    pub(crate) topic: Topic<'a>,
    pub(crate) id: &'a str,
    pub(crate) name: String,
    pub(crate) side: Option<&'a str>,
    pub(crate) people: Measured,
    pub(crate) players: Option<Measured>,
}

#[derive(Clone, Copy)]
pub(crate) struct Measured {
    pub(crate) value: f64,
    pub(crate) interval: Option<Interval>,
    /// The number of games or card plays that the value comes from.
    pub(crate) count: u64,
}

impl Measured {
    pub(super) fn plain(value: f64, count: u64) -> Measured {
        Measured { value, interval: None, count }
    }

    pub(super) fn within(interval: Option<Interval>, count: u64) -> Option<Measured> {
        Some(Measured { value: interval?.estimate, interval, count })
    }

    /// A share of `count` independent trials.
    pub(super) fn share(times: u64, count: u64) -> Option<Measured> {
        Measured::within(wilson(times.min(count) as f64, count), count)
    }
}

impl Topic<'_> {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Topic::Score => "score",
            Topic::Ending => "ending",
            Topic::Length => "length",
            Topic::Turn(..) => "turn",
            Topic::Use(_) => "card-use",
        }
    }
}

impl<'a> Figure<'a> {
    pub(crate) fn is_share(&self) -> bool {
        match self.topic {
            Topic::Length => false,
            Topic::Turn(track, _) => track.statistic == Statistic::Share,
            Topic::Score | Topic::Ending | Topic::Use(_) => true,
        }
    }

    pub(crate) fn turn(&self) -> Option<i32> {
        if let Topic::Turn(_, turn) = self.topic { Some(turn) } else { None }
    }

    pub(crate) fn period(&self) -> Option<&'a str> {
        if let Topic::Use(period) = self.topic { period } else { None }
    }

    /// The simulated players' figure minus the human figure.
    pub(crate) fn gap(&self) -> Option<f64> {
        Some(self.players?.value - self.people.value)
    }

    /// Whether the gap is large enough to highlight, and rests on enough games or plays.
    pub(crate) fn is_marked(&self) -> bool {
        self.is_share()
            && self.players.is_some_and(|players| players.count >= FEWEST)
            && self.gap().is_some_and(|gap| gap.abs() > NOTABLE)
    }
}

/// The arms to compare with people: self-play at the handicap that people use. An arm with failed games is left out,
/// since its figures cover only the games that finished.
pub(super) fn arms<'a>(findings: &Findings<'a>) -> Vec<&'a Counts<'a>> {
    let Some(people) = &findings.run.game.reference else { return Vec::new() };
    let is_compared = |Counts { arm, record, .. }: &&Counts| {
        record.failed() == 0
            && arm.seats.windows(2).all(|pair| pair[0].policy == pair[1].policy)
            && has_handicap_of(people, arm)
    };
    let arms = findings.series.iter().flat_map(|series| series.arms.iter().copied());
    arms.filter(is_compared).take(MOST_ARMS).collect()
}

/// Compares each of the [`arms`] with people. `sums` must have the tallies of those arms.
pub(super) fn all<'a>(findings: &Findings<'a>, sums: &SumsByArm) -> Vec<HumanComparison<'a>> {
    let Some(people) = &findings.run.game.reference else { return Vec::new() };
    let compare = |arm: &'a Counts<'a>| {
        let (game, sums) = (&findings.run.game, &sums[&arm.index]);
        let mut figures = outcomes(findings, arm, &people.outcomes);
        figures.extend(people.turns.iter().flat_map(|turns| by_turn(turns, sums)));
        figures.extend(people.cards.iter().flat_map(|cards| card_use::mixes(game, cards, sums)));
        let cards = people.cards.iter().flat_map(|cards| card_use::habits(game, cards, sums));
        let departures = house_rules::departures(&arm.arm.rules, &people.rules);
        HumanComparison { arm, departures, tallied: sums.games(), figures, cards: cards.collect() }
    };
    arms(findings).into_iter().map(compare).collect()
}

pub(crate) fn has_handicap_of(people: &Reference, arm: &Arm) -> bool {
    (&arm.handicap_side, arm.handicap) == (&people.handicap_side, people.handicap)
}

fn outcomes<'a>(findings: &Findings<'a>, counts: &Counts, people: &'a Outcomes) -> Vec<Figure<'a>> {
    let (game, games) = (&findings.run.game, counts.record.games());
    let total = people.wins.values().fold(people.draws, |total, &wins| total.saturating_add(wins));
    let scores = findings.reported_sides().map(|index| {
        let side = &game.sides[index];
        let wins = people.wins.get(&side.id).copied().unwrap_or(0) as f64;
        let points = wins + people.draws as f64 * findings.even_score();
        Figure {
            topic: Topic::Score,
            id: "score",
            name: format!("{} score", side.name),
            side: Some(&side.id),
            people: Measured::plain(points / total.max(1) as f64, total),
            players: Measured::within(counts.record.score(index), games),
        }
    });
    let endings = people.endings.iter().map(|group| {
        let own = game.endings.iter().zip(&counts.endings);
        let own = own.filter(|(ending, _)| group.ids.contains(&ending.id));
        Figure {
            topic: Topic::Ending,
            id: group.ids.first().map_or("", String::as_str),
            name: group.name.clone(),
            side: None,
            people: Measured::plain(group.share, total),
            players: Measured::share(own.flat_map(|(_, games)| games).sum(), games),
        }
    });

    let mut lengths = vec![0; counts.turns.len() + 1];
    for (&Finish { ending, turn, .. }, (games, _)) in &counts.finishes {
        let is_extra = Some(&game.endings[ending].id) == people.extra_turn.as_ref();
        lengths[turn + usize::from(is_extra)] += games;
    }
    let only = || Some(Measured::plain(lengths.iter().position(|&n| n > 0)? as f64, games));
    let length = Figure {
        topic: Topic::Length,
        id: "mean-turn",
        name: "Mean last turn".to_owned(),
        side: None,
        people: Measured::plain(people.mean_turn, total),
        players: Measured::within(mean(&lengths), games).or_else(only),
    };
    scores.chain(endings).chain([length]).collect()
}

fn by_turn<'a>(people: &'a Turns, sums: &Sums) -> Vec<Figure<'a>> {
    let mut figures = Vec::new();
    for track in &people.tracks {
        for ((&value, &human_games), turn) in track.values.iter().zip(&people.games).zip(1..) {
            let (query, side) = (Query::of(&people.tally).turn(turn), track.side.as_deref());
            let games = sums.count(query.measure(&people.per));
            let sum = |measure: &str| sums.sum(Query { side, ..query.measure(measure) });
            let squares = track.squares.as_deref().map(sum);
            let players = summed_up(track.statistic, games, sum(&track.measure), squares);
            let (topic, name) = (Topic::Turn(track, turn), track.name.clone());
            let people = Measured::plain(value, human_games);
            figures.push(Figure { topic, id: &track.id, name, side, people, players });
        }
    }
    figures
}

fn summed_up(statistic: Statistic, games: u64, sum: i64, squares: Option<i64>) -> Option<Measured> {
    let (n, total, squares) = (games as f64, sum as f64, squares.map(|squares| squares as f64));
    match statistic {
        Statistic::Mean if games > 0 => Some(Measured {
            interval: squares.and_then(|squares| mean_of_sums(games, total, squares)),
            ..Measured::plain(total / n, games)
        }),
        Statistic::Spread if games > 1 => {
            let variance = (squares? - total * total / n) / (n - 1.0);
            Some(Measured::plain(variance.max(0.0).sqrt(), games))
        }
        Statistic::Share => Measured::share(sum.try_into().ok()?, games),
        Statistic::Mean | Statistic::Spread => None,
    }
}
