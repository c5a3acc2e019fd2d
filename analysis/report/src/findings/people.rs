//! Self-play beside people's games, figure by figure, at the handicap that people use.

use brink_dataset::Arm;
use brink_kernel::reference::{Outcomes, Reference, Statistic, Track, Turns};
use brink_stats::{Interval, mean, mean_of_sums, wilson};

use super::card_use::{self, CardHabit};
use super::sums::{Query, Sums, SumsByArm};
use super::{Counts, Findings, Finish, Kind, metrics};

/// A share that is further than this from people's is marked.
pub(crate) const NOTABLE: f64 = 0.06;

/// So is one that is surely under half of theirs or over twice, if it is at least this far from it.
const SLIGHT: f64 = 0.01;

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
        let players = self.players.filter(|players| self.is_share() && players.count >= FEWEST);
        let Some((players, gap)) = players.zip(self.gap()) else { return false };
        let is_multiple =
            |of: Interval| of.low > 2.0 * self.people.value || 2.0 * of.high < self.people.value;
        let is_sure = |of: Interval| !(of.low..=of.high).contains(&self.people.value);
        gap.abs() > NOTABLE && players.interval.is_none_or(is_sure)
            || gap.abs() > SLIGHT
                && self.topic == Topic::Ending
                && players.interval.is_some_and(is_multiple)
    }
}

/// The arms to compare with people: self-play at the handicap that people use. An arm with failed games is left out,
/// since its figures cover only the games that finished.
pub(super) fn arms<'a>(findings: &Findings<'a>) -> Vec<&'a Counts<'a>> {
    let Some(people) = &findings.run.game.reference else { return Vec::new() };
    let is_compared = |Counts { arm, record, .. }: &&Counts| {
        record.failed() == 0 && arm.is_self_play() && has_handicap_of(people, arm)
    };
    let arms = findings.series.iter().flat_map(|series| series.arms.iter().copied());
    arms.filter(is_compared).take(MOST_ARMS).collect()
}

impl<'a> Findings<'a> {
    /// The comparisons that readers see: those of the first variant that has people's rules.
    pub(crate) fn beside_people(&self) -> Vec<&HumanComparison<'a>> {
        let all = || self.human_comparisons.iter();
        let Some(first) = all().find(|of| self.has_peoples_rules(of.arm.arm)) else {
            return Vec::new();
        };
        all().filter(|of| of.arm.arm.variant == first.arm.arm.variant).collect()
    }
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
        let departures = super::departures(&arm.arm.rules, &people.rules);
        HumanComparison { arm, departures, tallied: sums.games(), figures, cards: cards.collect() }
    };
    arms(findings).into_iter().map(compare).collect()
}

pub(crate) fn has_handicap_of(people: &Reference, arm: &Arm) -> bool {
    (&arm.handicap_side, arm.handicap) == (&people.handicap_side, people.handicap)
}

fn outcomes<'a>(findings: &Findings<'a>, counts: &Counts, people: &'a Outcomes) -> Vec<Figure<'a>> {
    let (game, games) = (&findings.run.game, counts.record.games());
    let total = people.games();
    let scores = findings.reported_sides().map(|index| {
        let side = &game.sides[index];
        Figure {
            topic: Topic::Score,
            id: "score",
            name: format!("{} score", side.name),
            side: Some(&side.id),
            people: Measured::plain(people.score(&side.id, findings.contenders()), total),
            players: Measured::within(counts.record.score(index), games),
        }
    });
    let endings = people.endings.iter().map(|group| {
        let is_own = |ending: usize| group.ids.contains(&game.endings[ending].id);
        let own = (0..game.endings.len()).filter(|&ending| is_own(ending));
        let by_chance =
            wilson(own.flat_map(|ending| &counts.endings[ending]).sum::<u64>() as f64, games);
        // Where people's figure joins several endings, the first is by far the commonest.
        let mut kinds = findings.metrics.iter().map(|metric| metric.kind);
        let kind =
            kinds.position(|kind| matches!(kind, Kind::Ending(ending) if is_own(ending.into())));
        let share = by_chance.zip(kind).map(|(share, kind)| counts.totals.widened(kind, share));
        Figure {
            topic: Topic::Ending,
            id: group.ids.first().map_or("", String::as_str),
            name: group.name.clone(),
            side: None,
            people: Measured::plain(group.share, total),
            players: Measured::within(
                share.map(|share| share.map(|end| end.clamp(0.0, 1.0))),
                games,
            ),
        }
    });

    let mut lengths = vec![0; counts.turns.len() + 1];
    for (&Finish { ending, turn, .. }, (games, _)) in &counts.finishes {
        let is_extra = Some(&game.endings[ending].id) == people.extra_turn.as_ref();
        lengths[turn + usize::from(is_extra)] += games;
    }
    let only = || Some(Measured::plain(lengths.iter().position(|&n| n > 0)? as f64, games));
    let mean = mean(&lengths).map(|mean| counts.totals.widened(metrics::LENGTH, mean));
    let length = Figure {
        topic: Topic::Length,
        id: "mean-turn",
        name: "Mean last turn".to_owned(),
        side: None,
        people: Measured::plain(people.mean_turn, total),
        players: Measured::within(mean, games).or_else(only),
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
