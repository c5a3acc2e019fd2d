//! Converting tallies to Parquet columns, and back. Each sum is one row, with the same columns for every game and
//! tally.

use brink_kernel::Tallies;
use polars::prelude::{DataFrame, PolarsResult};

use crate::Run;
use crate::columns::{Decoded, Selection, int32, int64, text};

/// One sum over one batch of an arm's games, as read from a folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// The id of a special tally, and of its only measure: the number of games that an arm's other sums cover.
    pub const GAMES: &'static str = "games";
}

/// One arm's sums, with ids in place of indices. The first entry is the number of games.
pub(crate) fn named<'a>(run: &'a Run, arm: usize, tallies: &'a Tallies) -> Vec<StoredSum<'a>> {
    let (tally, value) = (StoredSum::GAMES, tallies.games().cast_signed());
    let mut sums = vec![StoredSum { arm, tally, measure: tally, value, ..StoredSum::default() }];
    for (slot, item, value) in tallies.sums() {
        let tally = &run.game.tallies[usize::from(slot.tally)];
        let is_by_turn = tally.periods.is_empty();
        sums.push(StoredSum {
            arm,
            tally: &tally.id,
            item,
            turn: is_by_turn.then_some(slot.time.into()),
            period: (!is_by_turn).then(|| tally.periods[usize::from(slot.time)].id.as_str()),
            side: slot.side.map(|side| run.game.sides[usize::from(side)].id.as_str()),
            measure: &tally.measures[usize::from(slot.measure)].id,
            value,
        });
    }
    sums
}

/// Converts `sums` to columns. `batch` is the first deal that the sums cover.
pub(crate) fn encode(run: &Run, batch: u64, sums: &[StoredSum]) -> PolarsResult<DataFrame> {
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

/// Visits the sums of the `selected` arms.
pub(crate) fn decode<'a>(
    frame: &'a DataFrame,
    selected: &Selection,
    mut visit: impl FnMut(StoredSum<'a>),
) -> Decoded<()> {
    let text = |name| PolarsResult::Ok(Vec::from_iter(frame.column(name)?.str()?.iter()));
    let (arms, tallies, items) = (text("arm")?, text("tally")?, text("item")?);
    let (periods, sides, measures) = (text("period")?, text("side")?, text("measure")?);
    let turns = Vec::from_iter(frame.column("turn")?.i32()?.iter());
    let values = Vec::from_iter(frame.column("value")?.i64()?.iter());

    for at in 0..frame.height() {
        let mismatch = || format!("row {at} does not fit run.json");
        let Some(&(arm, _)) = selected.get(arms[at].ok_or_else(mismatch)?) else { continue };
        visit(StoredSum {
            arm,
            tally: tallies[at].ok_or_else(mismatch)?,
            item: items[at],
            turn: turns[at],
            period: periods[at],
            side: sides[at],
            measure: measures[at].ok_or_else(mismatch)?,
            value: values[at].ok_or_else(mismatch)?,
        });
    }
    Ok(())
}
