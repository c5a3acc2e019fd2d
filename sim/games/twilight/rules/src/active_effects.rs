//! The lasting effects in force, with a cached summary of each side's kinds of effect and its ops modifier.

use crate::side::{BySide, Side};
use crate::small_counts::SmallCounts;
use crate::vocabulary::{Effect, EffectKind, InForce, InForceSet, LastingTable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ActiveEffects {
    counts: SmallCounts<InForce>,
    summaries: BySide<Summary>,
}

/// Bit N is set while an effect of the Nth [`EffectKind`] is on this side. The top byte is its ops modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Summary(i32);

const OPS_SHIFT: u32 = 24;
const _: () = assert!(EffectKind::COUNT <= OPS_SHIFT as usize);

impl ActiveEffects {
    pub(crate) const NONE: ActiveEffects =
        ActiveEffects { counts: SmallCounts::ZERO, summaries: BySide::new(Summary(0), Summary(0)) };

    /// All the effects in force.
    #[inline]
    pub(crate) fn any(&self) -> InForceSet {
        self.counts.any()
    }

    /// The effects with at least this many copies in force.
    #[inline]
    pub(crate) fn at_least(&self, times: u8) -> InForceSet {
        self.counts.at_least(times)
    }

    /// The effects whose number of copies in force differs from that in `other`.
    #[inline]
    pub(crate) fn differences(&self, other: &ActiveEffects) -> InForceSet {
        self.counts.differences(&other.counts)
    }

    /// How many copies of `one` are in force.
    #[inline]
    pub(crate) fn get(&self, one: InForce) -> u8 {
        self.counts.get(one)
    }

    #[inline(always)]
    pub(crate) fn has(&self, side: Side, kind: EffectKind) -> bool {
        self.summaries[side].0 & 1 << kind as u32 != 0
    }

    #[inline(always)]
    pub(crate) fn ops_modifier(&self, side: Side) -> i32 {
        self.summaries[side].0 >> OPS_SHIFT
    }

    pub(crate) fn begin(&mut self, table: &LastingTable, one: InForce) {
        self.counts.add_one(one);
        self.summarise(table, one);
    }

    pub(crate) fn end(&mut self, table: &LastingTable, one: InForce) {
        self.counts.clear(InForceSet::only(one));
        self.summarise(table, one);
    }

    /// Brings both summaries up to date for the kind of effect that `changed` is.
    fn summarise(&mut self, table: &LastingTable, changed: InForce) {
        let kind = table.get(changed).effect.kind();
        for side in Side::BOTH {
            let alike = self.any() & table.of_kind(kind, side);
            let amount = |one: InForce| match table.get(one).effect {
                Effect::Ops(amount) => amount * i32::from(self.get(one)),
                _ => 0,
            };
            let ops = match kind {
                EffectKind::Ops => alike.iter().map(amount).sum::<i32>().clamp(-128, 127),
                _ => self.ops_modifier(side),
            };
            let others = self.summaries[side].0 & ((1 << OPS_SHIFT) - 1) & !(1 << kind as u32);
            let own = i32::from(!alike.is_empty()) << kind as u32;
            self.summaries[side] = Summary(ops << OPS_SHIFT | others | own);
        }
    }
}
