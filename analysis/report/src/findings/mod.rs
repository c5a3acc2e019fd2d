//! Everything that the games show, as numbers. The other modules only present it.

mod comparison;
mod series;
mod tally;

use brink_dataset::{Results, Run};

pub(crate) use self::comparison::{Comparison, Effect};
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
}

impl<'a> Findings<'a> {
    pub(crate) fn of(results: &'a Results) -> Result<Findings<'a>, Error> {
        let run = results.run();
        let arms = tally::all(results)?;
        let series = series::all(run, &arms);
        let mut findings = Findings { run, arms, series, comparisons: Vec::new() };
        findings.comparisons = comparison::all(&findings);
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

    pub(crate) fn arms_of(&self, series: &Series) -> impl Iterator<Item = &Tally<'a>> {
        series.arms.iter().map(|&arm| &self.arms[arm])
    }

    /// The arm that best stands for a series: the one in which the sides are closest.
    pub(crate) fn most_even(&self, series: &Series) -> &Tally<'a> {
        let lean = |arm: &Tally| {
            let scores = (0..self.sides()).map(|side| arm.score(side).estimate);
            scores.map(|score| (score - self.even_score()).abs()).sum::<f64>()
        };
        let closest = self.arms_of(series).min_by(|a, b| lean(a).total_cmp(&lean(b)));
        closest.expect("a series has an arm")
    }
}
