//! Tallies to columns, and back: one row a sum, in the same columns for every game and tally.

use std::collections::HashMap;

use brink_kernel::{Slot, Tallies};
use polars::prelude::{DataFrame, PolarsError, PolarsResult};

use crate::columns::{int32, int64, text};
use crate::run::Run;

/// One sum over one batch of an arm's games, as read from a folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredSum<'a> {
    /// An index into the run's arms.
    pub arm: usize,
    /// The id of one of the game's tallies, or [`GAMES`](Self::GAMES).
    pub tally: &'a str,
    /// The id of the thing that it is about, such as a card.
    pub item: Option<&'a str>,
    /// The turn, in a tally by turn.
    pub turn: Option<i32>,
    /// The id of the period, in a tally by period.
    pub period: Option<&'a str>,
    /// The id of the side that it is about.
    pub side: Option<&'a str>,
    /// The id of what was summed.
    pub measure: &'a str,
    /// The sum.
    pub value: i64,
}

impl StoredSum<'_> {
    /// The tally, and its one measure, that counts the games behind an arm's other sums.
    pub const GAMES: &'static str = "games";
}

pub(crate) fn encode(run: &Run, batch: u64, arms: &[(usize, &Tallies)]) -> PolarsResult<DataFrame> {
    let mut sums = Vec::new();
    for &(arm, tallies) in arms {
        let (tally, value) = (StoredSum::GAMES, tallies.games().cast_signed());
        sums.push(StoredSum { arm, tally, measure: tally, value, ..StoredSum::default() });
        sums.extend(tallies.sums().into_iter().map(|sum| named(run, arm, sum)));
    }
    let rows = || sums.iter();
    let columns = vec![
        text("arm", rows().map(|sum| Some(run.arms[sum.arm].arm.as_str()))),
        int64("batch", rows().map(|_| Some(batch.cast_signed()))),
        text("tally", rows().map(|sum| Some(sum.tally))),
        text("item", rows().map(|sum| sum.item)),
        int32("turn", rows().map(|sum| sum.turn)),
        text("period", rows().map(|sum| sum.period)),
        text("side", rows().map(|sum| sum.side)),
        text("measure", rows().map(|sum| Some(sum.measure))),
        int64("value", rows().map(|sum| Some(sum.value))),
    ];
    DataFrame::new(sums.len(), columns)
}

fn named<'a>(
    run: &'a Run,
    arm: usize,
    (slot, item, value): (Slot, Option<&'a str>, i64),
) -> StoredSum<'a> {
    let tally = &run.game.tallies[usize::from(slot.tally)];
    let is_by_turn = tally.periods.is_empty();
    StoredSum {
        arm,
        tally: &tally.id,
        item,
        turn: is_by_turn.then_some(slot.time.into()),
        period: (!is_by_turn).then(|| tally.periods[usize::from(slot.time)].id.as_str()),
        side: slot.side.map(|side| run.game.sides[usize::from(side)].id.as_str()),
        measure: &tally.measures[usize::from(slot.measure)].id,
        value,
    }
}

pub(crate) fn decode(
    run: &Run,
    frame: &DataFrame,
    visit: &mut dyn FnMut(StoredSum),
) -> PolarsResult<()> {
    let text = |name| PolarsResult::Ok(Vec::from_iter(frame.column(name)?.str()?.iter()));
    let (arms, tallies, items) = (text("arm")?, text("tally")?, text("item")?);
    let (periods, sides, measures) = (text("period")?, text("side")?, text("measure")?);
    let turns = Vec::from_iter(frame.column("turn")?.i32()?.iter());
    let values = Vec::from_iter(frame.column("value")?.i64()?.iter());

    let index: HashMap<_, _> = run.arms.iter().map(|arm| arm.arm.as_str()).zip(0..).collect();
    let sum = |at: usize| {
        Some(StoredSum {
            arm: *index.get(arms[at]?)?,
            tally: tallies[at]?,
            item: items[at],
            turn: turns[at],
            period: periods[at],
            side: sides[at],
            measure: measures[at]?,
            value: values[at]?,
        })
    };
    for at in 0..frame.height() {
        let misfit = || PolarsError::ComputeError(format!("row {at} does not fit run.json").into());
        visit(sum(at).ok_or_else(misfit)?);
    }
    Ok(())
}
