//! Everything that the games show, as numbers. The other modules only present it.

mod card_use;
mod comparison;
mod house_rules;
mod people;
mod players;
mod series;
mod sums;
mod tally;

use brink_dataset::{Arm, Results, Run};

pub(crate) use self::card_use::CardHabit;
pub(crate) use self::comparison::{Comparison, Effect};
pub(crate) use self::people::{
    FEWEST, Figure, Likeness, Measured, NOTABLE, Topic, has_handicap_of,
};
pub(crate) use self::players::{Duel, Ratings};
pub(crate) use self::series::Series;
pub(crate) use self::tally::Tally;
use crate::Error;
use crate::words::Words;

/// A difference in score that is smaller than this does not matter.
pub(crate) const MARGIN: f64 = 0.02;

pub(crate) struct Findings<'a> {
    pub(crate) run: &'a Run,
    /// One for each of the run's arms.
    pub(crate) arms: Vec<Tally<'a>>,
    /// The baseline's come first.
    pub(crate) series: Vec<Series<'a>>,
    pub(crate) comparisons: Vec<Comparison>,
    pub(crate) ratings: Vec<Ratings<'a>>,
    pub(crate) duels: Vec<Duel<'a>>,
    /// The self-play arms that can be set beside people's games.
    pub(crate) likenesses: Vec<Likeness<'a>>,
}

impl<'a> Findings<'a> {
    pub(crate) fn of(results: &'a Results) -> Result<Findings<'a>, Error> {
        let run = results.run();
        let arms = tally::all(results)?;
        let series = series::all(run, &arms);
        let mut findings = Findings {
            run,
            arms,
            series,
            comparisons: Vec::new(),
            ratings: Vec::new(),
            duels: Vec::new(),
            likenesses: Vec::new(),
        };
        findings.comparisons = comparison::all(&findings);
        findings.ratings = players::ratings(&findings);
        findings.duels = players::duels(&findings);
        findings.likenesses = people::all(&findings, results)?;
        Ok(findings)
    }

    pub(crate) fn words(&self) -> Words<'a> {
        Words(&self.run.game)
    }

    pub(crate) fn sides(&self) -> usize {
        self.run.game.sides.len()
    }

    /// Each side's score in a fair game.
    pub(crate) fn even_score(&self) -> f64 {
        1.0 / self.sides() as f64
    }

    /// The sides whose scores tell the whole story: of two, the second's only mirrors the first's.
    pub(crate) fn telling_sides(&self) -> std::ops::Range<usize> {
        0..if self.sides() == 2 { 1 } else { self.sides() }
    }

    /// The games that have a result.
    pub(crate) fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.record.games()).sum()
    }

    pub(crate) fn failed(&self) -> u64 {
        self.arms.iter().map(|arm| arm.failed).sum()
    }

    pub(crate) fn planned(&self) -> u64 {
        self.run.arms.iter().map(|arm| arm.games).sum()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.games() + self.failed() == self.planned()
    }

    /// The series of the study's own rules, one for each seating.
    pub(crate) fn baselines(&self) -> impl Iterator<Item = &Series<'a>> {
        self.series.iter().take_while(|series| series.is_baseline)
    }

    /// The baselines that show how a game runs: self-play says more of that than a mismatch does.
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

    pub(crate) fn arms_of(&self, series: &Series) -> impl Iterator<Item = &Tally<'a>> {
        series.arms.iter().map(|&arm| &self.arms[arm])
    }

    /// The arm that best stands for a series: the one nearest its fitted fair handicap. Picking by score
    /// would flatter the arm picked, so that is done only where there is no fit.
    pub(crate) fn most_even(&self, series: &Series) -> &Tally<'a> {
        let lean = |arm: &Tally| {
            if let Some(fair) = series.nearest_to_fair {
                return (arm.handicap_for(0) as f64 - fair).abs();
            }
            let scores = (0..self.sides()).map(|side| arm.score(side).estimate);
            scores.map(|score| (score - self.even_score()).abs()).sum::<f64>()
        };
        let closest = self.arms_of(series).min_by(|a, b| lean(a).total_cmp(&lean(b)));
        closest.expect("a series has an arm")
    }
}
