//! Everything that the games show, as numbers. The other modules only present it.
//!
//! A [`CountedRun`] holds the [`Counts`] of each arm. [`Findings`] groups those into [`Series`], and has a field for
//! each question that a study can answer.

mod bidding;
mod card_use;
mod cards;
mod comparison;
mod counts;
mod effect;
mod evenness;
mod fair_value;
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
mod uses;

use brink_dataset::{Arm, Race, Run};
use brink_kernel::TallyInfo;

pub(crate) use self::bidding::Bidding;
pub(crate) use self::card_use::CardHabit;
pub(crate) use self::cards::{CardEffect, CardResults, CardWorth, Question};
pub(crate) use self::comparison::Comparison;
pub(crate) use self::counts::{CountedRun, Counts, Finish};
pub(crate) use self::effect::{Effect, Family, Pair};
pub(crate) use self::evenness::Evenness;
pub(crate) use self::fair_value::FairValue;
pub(crate) use self::house_rules::departures;
pub(crate) use self::luck::Replay;
pub(crate) use self::metrics::{Change, Kind, Metric, changes};
pub(crate) use self::options::{Options, SideOption};
pub(crate) use self::people::{
    FEWEST, Figure, HumanComparison, MOST_ARMS, Measured, NOTABLE, Topic, has_handicap_of,
};
pub(crate) use self::pilots::PilotRecord;
pub(crate) use self::players::{Duel, Ratings};
pub(crate) use self::scripts::ScriptUse;
pub(crate) use self::series::Series;
pub(crate) use self::timeline::{TimelineStats, Turn, VpSource};
pub(crate) use self::usage::{ItemUse, Rate, Usage};
pub(crate) use self::uses::ActionRates;
use crate::Error;
use crate::words::Words;

/// Unless a study says otherwise, a difference in score that is smaller than this does not matter.
const MARGIN: f64 = 0.02;

pub(crate) struct Findings<'a> {
    pub(crate) run: &'a Run,
    /// The number of games that have a result, but are missing from the tallies.
    pub(crate) untallied: u64,
    pub(crate) metrics: &'a [Metric<'a>],
    /// One for each of the run's arms.
    pub(crate) arms: &'a [Counts<'a>],
    /// One series for each variant and seating, the baseline's first. Probes belong to no series.
    pub(crate) series: Vec<Series<'a>>,
    /// The series in which a different number of sides can win than in the baseline. They cannot be compared with it.
    pub(crate) apart: Vec<Series<'a>>,
    /// The ranking of several policies for one side against the same opponent, if the study's seatings make one.
    pub(crate) options: Option<Options<'a>>,
    pub(crate) replays: &'a [Replay],
    pub(crate) comparisons: Vec<Comparison<'a>>,
    pub(crate) fair_values: Vec<FairValue<'a>>,
    /// The race whose finalists the variants are, if `brink balance` made the study.
    pub(crate) race: Option<Race>,
    pub(crate) usage: Vec<Usage<'a>>,
    pub(crate) scripts: Vec<ScriptUse<'a>>,
    pub(crate) pilots: Vec<PilotRecord<'a>>,
    pub(crate) biddings: Vec<Bidding<'a>>,
    pub(crate) ratings: Vec<Ratings<'a>>,
    pub(crate) duels: Vec<Duel<'a>>,
    /// What each card is worth, for each seating and reported side.
    pub(crate) card_results: Vec<CardResults<'a>>,
    /// One for each of the [`typical`](Self::typical) series, the main one first.
    pub(crate) timelines: Vec<TimelineStats<'a>>,
    /// How often each kind of action was taken in the main series, if the game counts that.
    pub(crate) uses: Option<ActionRates<'a>>,
    /// The self-play arms that can be set beside people's games.
    pub(crate) human_comparisons: Vec<HumanComparison<'a>>,
}

/// Whether two arms have the same players and the same handicap.
fn are_twins(one: &Arm, other: &Arm) -> bool {
    (&one.players, &one.handicap_side, one.handicap)
        == (&other.players, &other.handicap_side, other.handicap)
}

/// Sorts from the highest `key` down. Items with equal keys keep their order.
pub(crate) fn sort_descending<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    items.sort_by(|a, b| key(b).total_cmp(&key(a)));
}

impl<'a> Findings<'a> {
    pub(crate) fn of(counted: &'a CountedRun<'a>) -> Result<Findings<'a>, Error> {
        let CountedRun { results, metrics, arms, replays } = counted;
        let run = results.run();
        let is_like_baseline = |series: &Series| series.first.contenders == run.arms[0].contenders;
        let (series, apart) = series::all(run, arms).into_iter().partition(is_like_baseline);
        let mut findings = Findings {
            run,
            untallied: results.inventory()?.games_without_tallies,
            metrics,
            arms,
            series,
            apart,
            replays,
            pilots: pilots::all(results)?,
            options: None,
            comparisons: Vec::new(),
            fair_values: Vec::new(),
            race: results.race()?,
            usage: Vec::new(),
            scripts: Vec::new(),
            biddings: Vec::new(),
            ratings: Vec::new(),
            duels: Vec::new(),
            card_results: Vec::new(),
            timelines: Vec::new(),
            uses: None,
            human_comparisons: Vec::new(),
        };
        // Each of these may draw on those before it.
        findings.scripts = scripts::all(&findings, results)?;
        findings.comparisons = comparison::all(&findings);
        findings.fair_values = fair_value::all(&findings);
        findings.usage = usage::all(&findings, results)?;
        findings.biddings = bidding::all(&findings);
        findings.ratings = players::ratings(&findings);
        findings.duels = players::duels(&findings);
        findings.options = options::of(&findings);

        let mut typical: Vec<_> = findings.typical().map(|series| series.most_even).collect();
        typical.sort_by_key(|arm| {
            findings.main_series().is_none_or(|main| main.most_even.index != arm.index)
        });
        let sums = sums::of(results, [&typical[..], &people::arms(&findings)].concat(), |_| true)?;
        findings.card_results = cards::all(&findings, &sums);
        findings.human_comparisons = people::all(&findings, &sums);
        findings.timelines =
            typical.iter().map(|arm| timeline::of(&run.game, arm, &sums[&arm.index])).collect();
        findings.uses = typical.first().and_then(|arm| uses::of(&run.game, arm, &sums[&arm.index]));
        Ok(findings)
    }

    /// A difference in score that is smaller than this does not matter.
    pub(crate) fn margin(&self) -> f64 {
        self.run.study.margin.unwrap_or(MARGIN)
    }

    /// Whether any of the components are invented. The games then give no advice.
    pub(crate) fn is_invented(&self) -> bool {
        self.run.study.has_invented_components()
    }

    /// The family of this many comparisons, each made for every reported side.
    pub(crate) fn family(&self, comparisons: usize) -> Family {
        Family {
            size: comparisons * self.reported_sides().len(),
            margin: self.margin(),
            spread: Default::default(),
        }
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

    pub(crate) fn side_id(&self, side: usize) -> &'a str {
        &self.run.game.sides[side].id
    }

    /// How many sides can win in the baseline. Those sides come first in the game's list of sides.
    pub(crate) fn contenders(&self) -> usize {
        self.arms.first().map_or(self.sides(), |arm| arm.record.sides())
    }

    /// Each contender's score in a fair game.
    pub(crate) fn even_score(&self) -> f64 {
        1.0 / self.contenders() as f64
    }

    /// The sides whose scores are reported. Of two, only the first is, since the second's mirrors it.
    pub(crate) fn reported_sides(&self) -> std::ops::Range<usize> {
        0..if self.sides() == 2 { 1 } else { self.contenders() }
    }

    /// The number of games that have a result.
    pub(crate) fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.record.games()).sum()
    }

    pub(crate) fn failed(&self) -> u64 {
        self.arms.iter().map(|arm| arm.record.failed()).sum()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.has_every_game() && self.untallied == 0
    }

    pub(crate) fn has_every_game(&self) -> bool {
        let stop = self.run.stop.unwrap_or(u64::MAX);
        self.arms.iter().all(|arm| arm.stored() >= arm.arm.games.min(stop))
    }

    /// The series of each variant, the baseline included.
    pub(crate) fn variants(&self) -> impl Iterator<Item = &[Series<'a>]> {
        self.series.chunk_by(|a, b| a.first.variant == b.first.variant)
    }

    /// The series of the study's own rules, one for each seating.
    pub(crate) fn baselines(&self) -> impl Iterator<Item = &Series<'a>> {
        self.series.iter().take_while(|series| series.is_baseline)
    }

    /// Whether a series' handicaps are in the same unit as the baseline's, such as influence or VP.
    pub(crate) fn has_usual_unit(&self, series: &Series) -> bool {
        series.first.handicap_unit == self.run.arms[0].handicap_unit
    }

    /// The series that a report's answer is about: the baseline in self-play of the default player, or else the first.
    pub(crate) fn main_series(&self) -> Option<&Series<'a>> {
        self.typical().find(|series| series.first.players == "standard").or(self.typical().next())
    }

    /// Whether `arm` plays the rules of people's games.
    pub(crate) fn has_peoples_rules(&self, arm: &Arm) -> bool {
        let is_published =
            arm.variant == self.run.arms[0].variant && arm.changes == Some(Vec::new());
        let people = self.run.game.reference.as_ref();
        people
            .is_some_and(|people| is_published || departures(&arm.rules, &people.rules).is_empty())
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

    /// As [`seated`](Self::seated), but `None` if the same policy plays both sides.
    pub(crate) fn rivals(&self, arm: &'a Arm) -> Option<[&'a str; 2]> {
        self.seated(arm).filter(|[first, second]| first != second)
    }
}
