//! `--fresh`: deleting the games of the current study, or of one shard of it, but never those of another study.

use std::collections::HashMap;
use std::path::Path;

use brink_kernel::Shard;
use polars::prelude::{BooleanChunked, DataFrame, PolarsResult};

use crate::batch_dir::{BatchDir, has_own_name};
use crate::metadata::{ArmDeals, BatchMetadata, Kind};
use crate::parquet::{self, BatchFile};
use crate::{Deals, Error, Results, disk, owner, revisions};

/// Deletes the games of the run's arms, even those set aside. Of one shard among several, it deletes only the deals
/// that the shard plays. A batch that somebody has renamed, or that another study may want, is moved aside instead.
///
/// Games of arms that the run no longer has are deleted only if the study `is_unchanged` since it was last run. An
/// edited study cannot be distinguished from a different study at the same path.
pub(crate) fn clear(results: &Results, shard: Shard, is_unchanged: bool) -> Result<(), Error> {
    let Results { dir, run } = results;
    let (keys_of_others, splits) = (owner::keys_of_earlier_owners(dir), run.splits());
    let arms: HashMap<_, _> = run.arms.iter().map(|arm| arm.key.as_str()).zip(0..).collect();
    let unrevised = run.unrevised_keys();
    let to_delete = |kind: Kind, piece: &ArmDeals| -> Deals {
        let is_own = is_unchanged || unrevised.contains(revisions::split(&piece.key).0);
        if shard == Shard::WHOLE && is_own {
            return piece.deals.clone();
        }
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
        let aside = BatchDir::aside(dir, kind);
        for folder in [aside, BatchDir::live(dir, kind)] {
            for path in folder.paths()? {
                let mut batch = folder.peek(path)?;
                if batch.pieces().iter().all(|piece| to_delete(kind, piece).is_empty()) {
                    continue;
                }
                let is_shared = batch.pieces().iter().any(|of| keys_of_others.contains(&of.key));
                if is_shared || !has_own_name(&batch.path) {
                    if !batch.is_aside {
                        aside.take(&mut batch)?;
                    }
                } else if batch.pieces().iter().all(|of| to_delete(kind, of) == of.deals) {
                    disk::delete(&batch.path)?;
                } else {
                    cut(dir, &batch.path, |piece| to_delete(kind, piece))?;
                }
            }
        }
    }
    Ok(())
}

/// Rewrites a batch without the `unwanted` deals, or deletes it if no deals are left.
fn cut(dir: &Path, path: &Path, unwanted: impl Fn(&ArmDeals) -> Deals) -> Result<(), Error> {
    // A damaged batch is never used, and is moved aside later.
    let Ok(file) = BatchFile::read(path)? else { return Ok(()) };
    let rest = |piece: &ArmDeals| {
        let gone = unwanted(piece);
        let (deals, failed) = (piece.deals.without(&gone), piece.failed.without(&gone));
        let failed_for_good = piece.failed_for_good.without(&gone);
        (!deals.is_empty()).then(|| ArmDeals { deals, failed, failed_for_good, ..piece.clone() })
    };
    let pieces = file.meta.pieces.iter().filter_map(rest).collect();
    let meta = BatchMetadata::new(file.meta.kind, file.meta.seats.clone(), pieces);
    if meta.pieces.is_empty() {
        return disk::delete(path);
    }
    let frame = rows_of(&meta, &file.frame(None)?).map_err(|cause| Error::damaged(path, cause))?;
    parquet::write(dir, path, &meta, [Ok(frame)])
}

/// The rows of `frame` that `meta` lists.
fn rows_of(meta: &BatchMetadata, frame: &DataFrame) -> PolarsResult<DataFrame> {
    let listed: HashMap<_, _> = meta.pieces.iter().map(|of| (of.arm.as_str(), &of.deals)).collect();
    let deals = frame.column(if meta.kind == Kind::Games { "deal" } else { "batch" })?.i64()?;
    let is_listed = |arm: Option<&str>, deal: Option<i64>| {
        Some(listed.get(arm?)?.contains(deal?.cast_unsigned()))
    };
    let rows = frame.column("arm")?.str()?.iter().zip(deals.iter());
    let mask: BooleanChunked = rows.map(|(arm, deal)| is_listed(arm, deal) == Some(true)).collect();
    let mut frame = frame.filter(&mask)?;
    frame.rechunk_mut();
    Ok(frame)
}
