//! Converting games to Parquet columns, and back. Users' scripts depend on the columns' names and types.

use std::collections::HashMap;

use brink_kernel::{LuckTerms, MAX_COLUMNS, Outcome, Row, Winner};
use polars::prelude::{Column, DataFrame, PolarsResult};

use crate::parquet::BatchFile;
use crate::{Arm, Deals, Error, Run};

/// The `winner` of a drawn game.
const DRAW: &str = "draw";

/// The `ending` of a game that has no result.
const FAILED: &str = "failed";

/// One game, as read from a folder.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredGame {
    /// An index into the run's arms.
    pub arm: usize,
    /// Its number in the arm.
    pub deal: u64,
    /// Its row, or why it failed.
    pub result: Result<Row, String>,
}

pub(crate) fn encode(run: &Run, seats: &[String], games: &[StoredGame]) -> PolarsResult<DataFrame> {
    let arms = || games.iter().map(|game| &run.arms[game.arm]);
    let rows = || games.iter().map(|game| game.result.as_ref().ok());
    let winner = |row: &Row| run.game.winner_id(row.outcome.winner);
    let ending = |row: &Row| run.game.endings[usize::from(row.outcome.ending)].id.as_str();

    let mut columns = vec![
        text("arm", arms().map(|arm| Some(arm.arm.as_str()))),
        text("variant", arms().map(|arm| Some(arm.variant.as_str()))),
        text("players", arms().map(|arm| Some(arm.players.as_str()))),
    ];
    for seat in seats {
        columns.push(text(&format!("player_{seat}"), arms().map(|arm| policy(arm, seat))));
    }
    columns.extend([
        text("handicap_side", arms().map(|arm| arm.handicap_side.as_deref())),
        int32("handicap", arms().map(|arm| Some(arm.handicap.cast_signed()))),
        int64("seed", games.iter().map(|_| Some(run.study.seed.cast_signed()))),
        int64("deal", games.iter().map(|game| Some(game.deal.cast_signed()))),
        text("winner", rows().map(|row| row.map(winner))),
        text("ending", rows().map(|row| Some(row.map_or(FAILED, ending)))),
        int32("end_turn", rows().map(|row| Some(row?.outcome.end_turn.into()))),
        int64("fingerprint", rows().map(|row| Some(row?.fingerprint))),
    ]);
    for (index, column) in run.game.columns.iter().enumerate() {
        columns.push(int32(&column.id, rows().map(|row| Some(row?.columns[index]))));
    }
    let fit = |game: &StoredGame| game.deal.checked_rem(run.arms[game.arm].fits.into());
    columns.push(int32("fit", games.iter().map(|game| Some(fit(game)? as i32))));
    if run.study.stand_in.is_some() {
        let pack = |game: &StoredGame| {
            let arm = &run.arms[game.arm];
            (arm.packs > 1).then(|| arm.rotation().of_deal(game.deal) as i32)
        };
        columns.push(int32("pack", games.iter().map(pack)));
    }
    for (side, [dice, cards]) in luck_columns(run).enumerate() {
        columns.push(float32(&dice, rows().map(|row| row?.luck?.dice.get(side).copied())));
        columns.push(float32(&cards, rows().map(|row| row?.luck?.cards.get(side).copied())));
    }
    let failures = games.iter().map(|game| game.result.as_ref().err().map(String::as_str));
    columns.push(text("failure", failures));
    DataFrame::new(games.len(), columns)
}

/// For each side, the names of the columns of its luck: by the dice, and by the cards.
fn luck_columns(run: &Run) -> impl Iterator<Item = [String; 2]> {
    run.game.sides.iter().map(|side| ["dice", "cards"].map(|of| format!("luck_{of}_{}", side.id)))
}

fn policy<'a>(arm: &'a Arm, seat: &str) -> Option<&'a str> {
    arm.seats.iter().find(|taken| taken.seat == seat).map(|taken| taken.policy.as_str())
}

pub(crate) fn text<'a>(name: &str, values: impl Iterator<Item = Option<&'a str>>) -> Column {
    Column::new(name.into(), values.collect::<Vec<_>>())
}

pub(crate) fn int32(name: &str, values: impl Iterator<Item = Option<i32>>) -> Column {
    Column::new(name.into(), values.collect::<Vec<_>>())
}

pub(crate) fn int64(name: &str, values: impl Iterator<Item = Option<i64>>) -> Column {
    Column::new(name.into(), values.collect::<Vec<_>>())
}

fn float32(name: &str, values: impl Iterator<Item = Option<f32>>) -> Column {
    Column::new(name.into(), values.collect::<Vec<_>>())
}

/// Which games to read from a batch: by an arm's name in the batch, its index in the run and the deals wanted.
pub(crate) type Selection = HashMap<String, (usize, Deals)>;

/// The `selected` games of a batch.
pub(crate) fn read(
    file: &BatchFile,
    run: &Run,
    selected: &Selection,
) -> Result<Vec<StoredGame>, Error> {
    // The other columns repeat what `run.json` says of the arm.
    let common = ["arm", "deal", "winner", "ending", "end_turn", "fingerprint", "failure"];
    let own = run.game.columns.iter().map(|column| column.id.as_str());
    let names = common.into_iter().chain(own).map(str::to_owned);
    let luck = Vec::from_iter(luck_columns(run).flatten().filter(|_| file.meta.has_luck_columns));
    let frame = file.frame(Some(names.chain(luck.clone()).collect()))?;
    decode(run, &frame, &luck, selected).map_err(|cause| Error::damaged(file.path, cause))
}

/// A value, or why a batch's columns do not give one.
pub(crate) type Decoded<T> = Result<T, Box<dyn std::error::Error>>;

fn decode(
    run: &Run,
    frame: &DataFrame,
    luck: &[String],
    selected: &Selection,
) -> Decoded<Vec<StoredGame>> {
    let text = |name| PolarsResult::Ok(Vec::from_iter(frame.column(name)?.str()?.iter()));
    let int32 = |name| PolarsResult::Ok(Vec::from_iter(frame.column(name)?.i32()?.iter()));
    let int64 = |name| PolarsResult::Ok(Vec::from_iter(frame.column(name)?.i64()?.iter()));
    let (arms, deals, failures) = (text("arm")?, int64("deal")?, text("failure")?);
    let (winners, endings) = (text("winner")?, text("ending")?);
    let (turns, fingerprints) = (int32("end_turn")?, int64("fingerprint")?);
    let own = run.game.columns.iter().map(|column| int32(&column.id));
    let own = own.collect::<PolarsResult<Vec<_>>>()?;
    let float32 = |name| PolarsResult::Ok(Vec::from_iter(frame.column(name)?.f32()?.iter()));
    let luck = luck.iter().map(|name| float32(name)).collect::<PolarsResult<Vec<_>>>()?;

    let terms = |at: usize| {
        let mut terms = LuckTerms::default();
        for (side, [dice, cards]) in luck.as_chunks().0.iter().enumerate() {
            (*terms.dice.get_mut(side)?, terms.cards[side]) = (dice[at]?, cards[at]?);
        }
        (!luck.is_empty()).then_some(terms)
    };
    let row = |at: usize| {
        let winner = match winners[at]? {
            DRAW => Winner::Draw,
            id => Winner::Side(run.game.sides.iter().position(|side| side.id == id)? as u8),
        };
        let ending = run.game.endings.iter().position(|known| Some(&*known.id) == endings[at])?;
        let outcome = Outcome::new(winner, ending as u8, turns[at]?.try_into().ok()?);
        let mut columns = [0; MAX_COLUMNS];
        for (value, column) in columns.iter_mut().zip(&own) {
            *value = column[at]?;
        }
        Some(Row { outcome, fingerprint: fingerprints[at]?, columns, luck: terms(at) })
    };
    let mut games = Vec::new();
    for at in 0..frame.height() {
        let mismatch = || format!("row {at} does not fit run.json");
        let deal = deals[at].and_then(|deal| u64::try_from(deal).ok()).ok_or_else(mismatch)?;
        let wanted = selected.get(arms[at].ok_or_else(mismatch)?);
        let Some(&(arm, _)) = wanted.filter(|(_, deals)| deals.contains(deal)) else { continue };
        let result = match endings[at] {
            Some(FAILED) => failures[at].map(|cause| Err(cause.into())),
            _ => row(at).map(Ok),
        };
        games.push(StoredGame { arm, deal, result: result.ok_or_else(mismatch)? });
    }
    Ok(games)
}
