//! The lasting effects in force, with a summary that answers most of what play asks of them.

use crate::counts::Counts;
use crate::side::{BySide, Side};
use crate::vocabulary::{Effect, InForce, InForceSet, Kind, LastingTable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Active {
    counts: Counts<InForce>,
    summaries: BySide<Summary>,
}

/// Bit N: an effect of the Nth [`Kind`] is on a side. The top byte is what is added to its ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Summary(i32);

const OPS_AT: u32 = 24;
const _: () = assert!(Kind::COUNT <= OPS_AT as usize);

impl Active {
    pub(crate) const NONE: Active =
        Active { counts: Counts::ZERO, summaries: BySide::new(Summary(0), Summary(0)) };

    /// All that are in force.
    #[inline]
    pub(crate) fn any(&self) -> InForceSet {
        self.counts.any()
    }

    /// Those that are in force at least this many times over.
    #[inline]
    pub(crate) fn at_least(&self, times: u8) -> InForceSet {
        self.counts.at_least(times)
    }

    /// Those that are in force more or fewer times than in `other`.
    #[inline]
    pub(crate) fn differences(&self, other: &Active) -> InForceSet {
        self.counts.differences(&other.counts)
    }

    /// How many times over `one` is.
    #[inline]
    pub(crate) fn get(&self, one: InForce) -> u8 {
        self.counts.get(one)
    }

    #[inline(always)]
    pub(crate) fn has(&self, side: Side, kind: Kind) -> bool {
        self.summaries[side].0 & 1 << kind as u32 != 0
    }

    #[inline(always)]
    pub(crate) fn ops_modifier(&self, side: Side) -> i32 {
        self.summaries[side].0 >> OPS_AT
    }

    pub(crate) fn begin(&mut self, table: &LastingTable, one: InForce) {
        self.counts.add_one(one);
        self.summarise(table, one);
    }

    pub(crate) fn end(&mut self, table: &LastingTable, one: InForce) {
        self.counts.clear(InForceSet::only(one));
        self.summarise(table, one);
    }

    /// Goes over the effects of the kind of `changed`.
    fn summarise(&mut self, table: &LastingTable, changed: InForce) {
        let kind = table.get(changed).effect.kind();
        for side in Side::BOTH {
            let alike = self.any() & table.of_kind(kind, side);
            let amount = |one: InForce| match table.get(one).effect {
                Effect::Ops(amount) => amount * i32::from(self.get(one)),
                _ => 0,
            };
            let ops = match kind {
                Kind::Ops => alike.iter().map(amount).sum::<i32>().clamp(-128, 127),
                _ => self.ops_modifier(side),
            };
            let others = self.summaries[side].0 & ((1 << OPS_AT) - 1) & !(1 << kind as u32);
            let own = i32::from(!alike.is_empty()) << kind as u32;
            self.summaries[side] = Summary(ops << OPS_AT | others | own);
        }
    }
}
