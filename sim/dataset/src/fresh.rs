//! `--fresh`: deleting the games of the study that asks, or of one shard of it, and nobody else's.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::Path;

use brink_kernel::Shard;
use polars::prelude::{BooleanChunked, DataFrame, PolarsResult};

use crate::deals::Deals;
use crate::error::Error;
use crate::label::{Kind, Label, Piece};
use crate::run::Run;
use crate::shelf::{Filed, Shelf, has_own_name};
use crate::{disk, owner, parquet};

/// Deletes the batches of `run`, even those set aside. Of one shard among several, it deletes only the deals that
/// the shard plays. A batch that somebody has renamed, or that another study may want, is moved aside instead.
pub(crate) fn clear(dir: &Path, run: &Run, shard: Shard) -> Result<(), Error> {
    let (keys_of_others, splits) = (owner::keys_of_earlier_owners(dir), run.splits());
    let arms: HashMap<_, _> = run.arms.iter().map(|arm| arm.key.as_str()).zip(0..).collect();
    let to_delete = |kind: Kind, piece: &Piece| -> Deals {
        let Some(&arm) = arms.get(piece.key.as_str()) else { return Deals::default() };
        let asked = piece.deals.below(run.arms[arm].games);
        let own: Deals = asked.ranges().flat_map(|deals| splits[arm].parts(shard, deals)).collect();
        if kind == Kind::Games || own.is_empty() || own == piece.deals {
            return own;
        }
        // Sums that cover other shards' games too cannot be divided. They stay true, since the games will go the
        // same way again, unless an outside program plays in them.
        if run.arms[arm].has_program { piece.deals.clone() } else { Deals::default() }
    };
    for kind in Kind::BOTH {
        let aside = Shelf::aside(dir, kind);
        for shelf in [aside, Shelf::live(dir, kind)] {
            for path in shelf.paths()? {
                let mut batch = shelf.filed(path, |_| false)?;
                let mut pieces = batch.label.iter().flat_map(|label| &label.pieces);
                if shard != Shard::WHOLE && pieces.all(|piece| to_delete(kind, piece).is_empty()) {
                    continue;
                }
                if !may_delete(&batch, &keys_of_others) {
                    if !shelf.is_aside {
                        aside.take(&mut batch)?;
                    }
                } else if shard == Shard::WHOLE {
                    disk::delete(&batch.path)?;
                } else {
                    cut(dir, &batch.path, |piece| to_delete(kind, piece))?;
                }
            }
        }
    }
    Ok(())
}

fn may_delete(batch: &Filed, keys_of_others: &BTreeSet<String>) -> bool {
    let is_own = match &batch.label {
        Ok(label) => label.pieces.iter().all(|piece| !keys_of_others.contains(&piece.key)),
        Err(_) => keys_of_others.is_empty(),
    };
    is_own && has_own_name(&batch.path)
}

/// Replaces a batch with what is left of it without the `unwanted` deals.
fn cut(dir: &Path, path: &Path, unwanted: impl Fn(&Piece) -> Deals) -> Result<(), Error> {
    // A damaged batch is never used, and is moved aside later.
    let Ok((label, bytes)) = Label::read(path).map_err(Error::io("read", path))? else {
        return Ok(());
    };
    let rest = |piece: &Piece| {
        let gone = unwanted(piece);
        let (deals, failed) = (piece.deals.without(&gone), piece.failed.without(&gone));
        (!deals.is_empty()).then(|| Piece { deals, failed, ..piece.clone() })
    };
    let pieces = label.pieces.iter().filter_map(rest).collect();
    let label = Label::new(label.kind, label.seats.clone(), pieces);
    if label.pieces.is_empty() {
        return disk::delete(path);
    }
    let frame = parquet::read(bytes, None).and_then(|frame| rows_of(&label, &frame));
    let frame = frame.map_err(|cause| Error::damaged(path, cause))?;
    let bytes = parquet::write(&label, std::iter::once(Ok(frame))).map_err(io::Error::other);
    disk::write(dir, path, &bytes.map_err(Error::io("write", path))?)
}

/// The rows of `frame` that `label` lists.
fn rows_of(label: &Label, frame: &DataFrame) -> PolarsResult<DataFrame> {
    let listed: HashMap<_, _> =
        label.pieces.iter().map(|of| (of.arm.as_str(), &of.deals)).collect();
    let deals = frame.column(if label.kind == Kind::Games { "deal" } else { "batch" })?.i64()?;
    let is_listed = |arm: Option<&str>, deal: Option<i64>| {
        Some(listed.get(arm?)?.contains(deal?.cast_unsigned()))
    };
    let rows = frame.column("arm")?.str()?.iter().zip(deals.iter());
    let mask: BooleanChunked = rows.map(|(arm, deal)| is_listed(arm, deal) == Some(true)).collect();
    let mut frame = frame.filter(&mask)?;
    frame.rechunk_mut();
    Ok(frame)
}
