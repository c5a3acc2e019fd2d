//! Everything that the games show, as numbers. The other modules only present it.

mod bidding;
mod card_use;
mod cards;
mod comparison;
mod counts;
mod effect;
mod house_rules;
mod inert;
mod luck;
mod metrics;
mod options;
mod people;
mod pilots;
mod players;
mod scripts;
mod series;
mod sums;
mod timeline;
mod usage;

use brink_dataset::{Arm, Results, Run};
use brink_kernel::TallyInfo;
use brink_stats::Interval;

pub(crate) use self::bidding::Bidding;
pub(crate) use self::card_use::CardHabit;
pub(crate) use self::cards::{CardResults, CardWorth, Question};
pub(crate) use self::comparison::{Comparison, Pair};
pub(crate) use self::counts::{Counts, Finish};
pub(crate) use self::effect::{Effect, Family};
pub(crate) use self::house_rules::departures;
pub(crate) use self::luck::Replay;
pub(crate) use self::metrics::{Change, Kind, Metric, changes};
pub(crate) use self::options::{Options, SideOption};
pub(crate) use self::people::{
    FEWEST, Figure, HumanComparison, MOST_ARMS, Measured, NOTABLE, Topic, has_handicap_of,
};
pub(crate) use self::pilots::PilotRecord;
pub(crate) use self::players::{Duel, Ratings};
pub(crate) use self::scripts::{PartUse, ScriptUse};
pub(crate) use self::series::{Series, curve};
pub(crate) use self::timeline::{Source, TimelineStats, Turn};
pub(crate) use self::usage::{ItemUse, Rate, Usage};
use crate::Error;
use crate::words::Words;

/// Unless a study says otherwise, a difference in score that is smaller than this does not matter.
const MARGIN: f64 = 0.02;

pub(crate) struct Findings<'a> {
    pub(crate) run: &'a Run,
    /// The games that have a result, and are missing from the tallies.
    pub(crate) untallied: u64,
    pub(crate) metrics: Vec<Metric<'a>>,
    /// One for each of the run's arms.
    pub(crate) arms: Vec<Counts<'a>>,
    /// The baseline's come first. Probes are in none.
    pub(crate) series: Vec<Series<'a>>,
    /// The series in which a different number of sides can win than in the baseline. They cannot be compared with it.
    pub(crate) apart: Vec<Series<'a>>,
    pub(crate) options: Option<Options<'a>>,
    pub(crate) replays: Vec<Replay>,
    pub(crate) comparisons: Vec<Comparison<'a>>,
    pub(crate) usage: Vec<Usage<'a>>,
    pub(crate) scripts: Vec<ScriptUse<'a>>,
    pub(crate) pilots: Vec<PilotRecord<'a>>,
    pub(crate) biddings: Vec<Bidding<'a>>,
    pub(crate) ratings: Vec<Ratings<'a>>,
    pub(crate) duels: Vec<Duel<'a>>,
    pub(crate) decks: Vec<CardResults<'a>>,
    /// One for each of the [`typical`](Self::typical) series.
    pub(crate) timelines: Vec<TimelineStats<'a>>,
    /// The self-play arms that can be set beside people's games.
    pub(crate) human_comparisons: Vec<HumanComparison<'a>>,
    tally_hashes: inert::TallyHashes,
}

/// Whether two arms have the same players and the same handicap.
fn are_twins(one: &Arm, other: &Arm) -> bool {
    (&one.players, &one.handicap_side, one.handicap)
        == (&other.players, &other.handicap_side, other.handicap)
}

impl<'a> Findings<'a> {
    /// The findings that need no comparison between series.
    fn plain(results: &'a Results) -> Result<Findings<'a>, Error> {
        let run = results.run();
        let (metrics, mut pairing) = (metrics::all(&run.game), luck::Pairing::new(run));
        let arms = counts::all(results, &metrics, |game| pairing.add(game))?;
        let is_like_baseline = |series: &Series| series.first.contenders == run.arms[0].contenders;
        let (series, apart) = series::all(run, &arms).into_iter().partition(is_like_baseline);
        let untallied = results.inventory()?.games_without_tallies;
        let mut replays = pairing.finish();
        replays.retain(|replay| arms[replay.arm].shortfall.is_none());
        Ok(Findings {
            run,
            untallied,
            metrics,
            series,
            apart,
            options: None,
            arms,
            replays,
            comparisons: Vec::new(),
            usage: Vec::new(),
            scripts: Vec::new(),
            pilots: pilots::all(results)?,
            biddings: Vec::new(),
            ratings: Vec::new(),
            duels: Vec::new(),
            decks: Vec::new(),
            timelines: Vec::new(),
            human_comparisons: Vec::new(),
            tally_hashes: inert::TallyHashes::default(),
        })
    }

    pub(crate) fn of(results: &'a Results) -> Result<Findings<'a>, Error> {
        let mut findings = Findings::plain(results)?;
        findings.tally_hashes = inert::tally_hashes(&findings, results)?;
        findings.scripts = scripts::all(&findings, results)?;
        findings.comparisons = comparison::all(&findings);
        findings.usage = usage::all(&findings, results)?;
        findings.biddings = bidding::all(&findings);
        findings.ratings = players::ratings(&findings);
        findings.duels = players::duels(&findings);
        findings.options = options::of(&findings);

        let typical: Vec<_> = findings.typical().map(|of| findings.most_even_index(of)).collect();
        let sums = sums::of(results, [&typical[..], &people::arms(&findings)].concat(), |_| true)?;
        findings.decks = cards::all(&findings, &sums);
        findings.human_comparisons = people::all(&findings, &sums);
        findings.timelines =
            typical.iter().map(|arm| timeline::of(&results.run().game, *arm, &sums[arm])).collect();
        Ok(findings)
    }

    /// A difference in score that is smaller than this does not matter.
    pub(crate) fn margin(&self) -> f64 {
        self.run.study.margin.unwrap_or(MARGIN)
    }

    /// The family of this many comparisons, each made for every reported side.
    pub(crate) fn family(&self, comparisons: usize) -> Family {
        Family { size: comparisons * self.reported_sides().len(), margin: self.margin() }
    }

    fn counts(&self, pairs: &[Pair]) -> Vec<[&Counts<'a>; 2]> {
        pairs.iter().map(|&(one, other)| [&self.arms[one], &self.arms[other]]).collect()
    }

    /// The game's tally of how cards get used.
    pub(crate) fn card_use(&self) -> Option<&'a TallyInfo> {
        let game = &self.run.game;
        game.tallies.iter().find(|tally| Some(&tally.id) == game.timeline.card_use.as_ref())
    }

    pub(crate) fn words(&self) -> Words<'a> {
        Words(&self.run.game)
    }

    pub(crate) fn sides(&self) -> usize {
        self.run.game.sides.len()
    }

    /// How many sides can win in the baseline. They are the first so many.
    pub(crate) fn contenders(&self) -> usize {
        self.arms.first().map_or(self.sides(), |arm| arm.record.sides())
    }

    /// Each contender's score in a fair game.
    pub(crate) fn even_score(&self) -> f64 {
        1.0 / self.contenders() as f64
    }

    /// Whether a two-sided study has a question of its own, such as a variant, which makes the general sections
    /// background. With three sides they always matter, since no one figure sums up such a game.
    pub(crate) fn has_subject(&self) -> bool {
        let counts = [
            self.comparisons.len(),
            self.decks.len(),
            self.replays.len(),
            self.run.study.field.len(),
        ];
        self.sides() == 2 && (self.options.is_some() || counts != [0; 4])
    }

    /// The sides whose scores are reported. Of two, only the first is, since the second's mirrors it.
    pub(crate) fn reported_sides(&self) -> std::ops::Range<usize> {
        0..if self.sides() == 2 { 1 } else { self.contenders() }
    }

    /// The games that have a result.
    pub(crate) fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.record.games()).sum()
    }

    pub(crate) fn failed(&self) -> u64 {
        self.arms.iter().map(|arm| arm.record.failed()).sum()
    }

    /// The rows in the folder, whether or not a figure rests on them.
    pub(crate) fn stored(&self) -> u64 {
        self.arms.iter().map(Counts::stored).sum()
    }

    pub(crate) fn planned(&self) -> u64 {
        self.run.arms.iter().map(|arm| arm.games).sum()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.has_every_game() && self.untallied == 0
    }

    pub(crate) fn has_every_game(&self) -> bool {
        let stop = self.run.stop.unwrap_or(u64::MAX);
        self.arms.iter().all(|arm| arm.stored() >= arm.arm.games.min(stop))
    }

    /// Whether the study asks for a precision, and `arm` has it or has no score to need it.
    pub(crate) fn is_precise(&self, arm: &Counts) -> bool {
        let is_met = |precision| arm.shortfall.is_some() || arm.record.is_within(precision);
        self.run.study.precision.is_some_and(is_met)
    }

    /// The series of the study's own rules, one for each seating.
    pub(crate) fn baselines(&self) -> impl Iterator<Item = &Series<'a>> {
        self.series.iter().take_while(|series| series.is_baseline)
    }

    /// The fair handicaps between equal players, in the study's order, if there are enough to set side by side.
    pub(crate) fn fair_handicaps(&self) -> Option<Vec<(&Series<'a>, Interval)>> {
        let equal = self.series.iter().filter(|series| self.rivals(series.first).is_none());
        let found: Vec<_> = equal.filter_map(|of| Some((of, of.fair_handicap()?))).collect();
        (found.len() > 2).then_some(found)
    }

    /// The baseline series that best show a typical game: those of self-play, if there are any.
    pub(crate) fn typical(&self) -> impl Iterator<Item = &Series<'a>> {
        let is_mismatch = |series: &Series| self.rivals(series.first).is_some();
        let has_self_play = !self.baselines().all(is_mismatch);
        self.baselines().filter(move |series| !(has_self_play && is_mismatch(series)))
    }

    /// The policy that plays each side, where there are two and each has its own seat.
    pub(crate) fn seated(&self, arm: &'a Arm) -> Option<[&'a str; 2]> {
        let [first, second] = &self.run.game.sides[..] else { return None };
        let policy = |id: &str| Some(arm.seats.iter().find(|of| of.seat == id)?.policy.as_str());
        Some([policy(&first.id)?, policy(&second.id)?])
    }

    /// As [`seated`](Self::seated), where the two differ.
    pub(crate) fn rivals(&self, arm: &'a Arm) -> Option<[&'a str; 2]> {
        self.seated(arm).filter(|[first, second]| first != second)
    }

    pub(crate) fn arms_of(&self, series: &Series) -> impl Iterator<Item = &Counts<'a>> {
        series.arms.iter().map(|&arm| &self.arms[arm])
    }

    /// The arm that represents a series: the one nearest its fitted fair handicap. Picking the score nearest ½ would
    /// select for luck, so that is done only where there is no fit.
    pub(crate) fn most_even(&self, series: &Series) -> &Counts<'a> {
        &self.arms[self.most_even_index(series)]
    }

    pub(crate) fn most_even_index(&self, series: &Series) -> usize {
        let lean = |&index: &usize| {
            let arm = &self.arms[index];
            // No one handicap evens three sides, so they are shown with the least.
            if self.sides() > 2 {
                return arm.arm.handicap.into();
            }
            if let Some(fair) = series.nearest_to_fair {
                return (arm.handicap_for(0) as f64 - fair).abs();
            }
            let scores = (0..self.contenders()).map(|side| arm.score(side).estimate);
            scores.map(|score| (score - self.even_score()).abs()).sum::<f64>()
        };
        let closest = series.arms.iter().copied().min_by(|a, b| lean(a).total_cmp(&lean(b)));
        closest.expect("a series has an arm")
    }
}
