//! The packs that a study plays with: the one that it names, and copies of that with their invented values drawn afresh.

use std::sync::{Arc, PoisonError};

use brink_input::{Diagnostic, Node, Pack};
use brink_kernel::{mix, name_key};

use crate::{PackedRules, Redraw};

/// The packs that a study's deals are shared among, unless it says otherwise, and the most that it may ask for.
const DEFAULT_PACKS: i32 = 20;
const MAX_PACKS: i32 = 240;

/// The draws that are tried for one pack. A draw fails if it breaks a fact of the rulebook, or does not fit a house rule.
const ATTEMPTS: u64 = 40;

/// The pack that `changes` has under `pack`, or else the stand-in.
pub(crate) fn pack_of<R: PackedRules>(changes: &Node) -> Result<Arc<Pack>, Diagnostic> {
    cached::<R>(identity(changes), || R::shipped().rulebook.pack(changes, R::read, R::broken_facts))
}

/// How many packs take turns under `changes`, whose own is `pack`.
pub(crate) fn count(changes: &Node, pack: &Pack) -> Result<usize, Diagnostic> {
    let asked = changes.number_or("packs", 1..=MAX_PACKS, DEFAULT_PACKS)? as usize;
    Ok(if pack.provenance().invented > 0 { asked } else { 1 })
}

/// The rules that `changes` make with the pack of this `number`. Pack 0 is the one that they name, as it is written.
///
/// A pack does not depend on the study's seed, so variants meet the same ones unless a draw does not fit their house rules.
/// If none of the draws for a number fits, the written pack is used.
pub fn stand_in<R: PackedRules>(changes: &Node, number: u64) -> Result<R, Diagnostic> {
    let (rulebook, written) = (&R::shipped().rulebook, pack_of::<R>(changes)?);
    let drawn = |attempt: u64| {
        let seed = mix(mix(number) ^ attempt);
        let pack = cached::<R>(identity(changes) ^ seed, || {
            let mut draw = Redraw::new(&written, seed);
            R::redraw(&mut draw);
            let pack = draw.finish();
            let tree = rulebook.tree(pack.values());
            Diagnostic::all(R::read(&tree)?.broken_facts(&tree)).map(|()| pack)
        });
        rulebook.compile(&*pack.ok()?, changes, R::read).ok()
    };
    let attempts = 0..if number == 0 { 0 } else { ATTEMPTS };
    attempts
        .into_iter()
        .find_map(drawn)
        .map_or_else(|| rulebook.compile(&written, changes, R::read), Ok)
}

fn identity(changes: &Node) -> u64 {
    changes.get("pack").map_or(0, |file| name_key(&file.to_toml()))
}

fn cached<R: PackedRules>(
    key: u64,
    make: impl FnOnce() -> Result<Pack, Diagnostic>,
) -> Result<Arc<Pack>, Diagnostic> {
    let packs = || R::shipped().packs.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(pack) = packs().get(&key) {
        return Ok(Arc::clone(pack));
    }
    let (pack, mut packs) = (Arc::new(make()?), packs());
    if packs.len() > MAX_PACKS as usize {
        packs.clear();
    }
    packs.insert(key, Arc::clone(&pack));
    Ok(pack)
}
