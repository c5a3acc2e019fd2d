//! How an arm's deals are divided among shards, which are parts of a study that separate processes play.
//!
//! Every shard plays an equal part of every arm. The shards then have equal work whatever an arm's rules and
//! players cost, and no cost has to be estimated or timed.

use std::fmt;
use std::iter;
use std::ops::Range;
use std::str::FromStr;

/// The deals in a block. Each block is played in every arm before the next begins.
pub const BLOCK: u64 = 256;

/// One of several equal parts of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    total: u32,
}

impl Shard {
    /// The whole study.
    pub const WHOLE: Shard = Shard { number: 1, total: 1 };

    /// The most shards of a study.
    pub const MOST: u32 = 100_000;

    /// Shard `number` of `total`, counted from 1, if there is such a one.
    pub fn new(number: u32, total: u32) -> Option<Shard> {
        ((1..=total).contains(&number) && total <= Shard::MOST).then_some(Shard { number, total })
    }

    /// Its number, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// The number of shards.
    pub fn total(self) -> u32 {
        self.total
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/');
        let read = |(number, total): (&str, &str)| {
            Shard::new(number.trim().parse().ok()?, total.trim().parse().ok()?)
        };
        numbers.and_then(read).ok_or_else(|| {
            format!("expected I/N, like 2/8, with I from 1 to N and N at most {}", Shard::MOST)
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.total)
    }
}

/// Which shard plays each deal of one arm.
///
/// The arm's blocks go to the shards in rotation. The last deals, too few to give each shard another block, are cut
/// into one slice for each shard.
///
/// ```
/// use brink_kernel::Split;
///
/// let split = Split::even(3, [1068]).next().unwrap();
/// let second = "2/3".parse().unwrap();
/// assert_eq!(split.parts(second, 0..1068).collect::<Vec<_>>(), [256..512, 868..968]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    shards: u64,
    /// The deal at which the blocks end and the slices begin.
    blocks_end: u64,
    /// The number of deals in all the slices.
    sliced: u64,
    /// Where the slices cannot be equal, the longer ones go to this shard, counted from 0, and to those after it.
    first_longer: u64,
}

impl Split {
    /// A split that hands out only whole blocks in rotation, with no slices. It is uneven for an arm with few blocks.
    pub fn by_blocks(shards: u32) -> Split {
        Split { shards: shards.into(), blocks_end: u64::MAX, sliced: 0, first_longer: 0 }
    }

    /// The splits of arms that have these numbers of `games`. Each arm's longer slices start where those of the
    /// last one ended, so over any run of neighbouring arms the shards differ by at most one game.
    pub fn even(shards: u32, games: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Split> {
        let shards = u64::from(shards);
        games.into_iter().scan(0, move |next_longer, games| {
            let (sliced, first_longer) = (games % (shards * BLOCK), *next_longer);
            *next_longer = (first_longer + sliced) % shards;
            Some(Split { shards, blocks_end: games - sliced, sliced, first_longer })
        })
    }

    /// The parts of `deals` that `shard` plays, in order. None is longer than a block.
    pub fn parts(
        self,
        shard: Shard,
        deals: Range<u64>,
    ) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let (own, shards) = (u64::from(shard.number - 1), self.shards);
        let block = deals.start / BLOCK;
        let first = block + (own + shards - block % shards) % shards;
        let end = deals.end.min(self.blocks_end);
        iter::successors(first.checked_mul(BLOCK), move |start| start.checked_add(shards * BLOCK))
            .take_while(move |&start| start < end)
            .map(|start| start..start.saturating_add(BLOCK))
            .chain([self.slice(own)])
            .map(move |part| part.start.max(deals.start)..part.end.min(deals.end))
            .filter(|part| !part.is_empty())
    }

    /// The numbers of the shards that play any of `deals`. A number may be repeated.
    pub fn shards_of(self, deals: Range<u64>) -> impl Iterator<Item = u32> {
        let blocks = deals.start / BLOCK..deals.end.min(self.blocks_end).div_ceil(BLOCK);
        let of_blocks = blocks.take(self.shards as usize).map(move |block| block % self.shards);
        let of_slices = (self.first_slice_past(deals.start)..self.shards)
            .take_while(move |&shard| self.slice(shard).start < deals.end)
            .filter(move |&shard| !self.slice(shard).is_empty());
        of_blocks.chain(of_slices).map(|shard| shard as u32 + 1)
    }

    /// The deals in the slice of `shard`, which is counted from 0 here.
    fn slice(self, shard: u64) -> Range<u64> {
        let (length, longer) = (self.sliced / self.shards, self.sliced % self.shards);
        // The longer slices may run past the last shard, and go on from the first.
        let wrapped = (self.first_longer + longer).saturating_sub(self.shards);
        let start = |shard: u64| {
            let longer_before =
                shard.min(wrapped) + shard.saturating_sub(self.first_longer).min(longer - wrapped);
            self.blocks_end + shard * length + longer_before
        };
        start(shard)..start(shard + 1)
    }

    /// The first shard, counted from 0, whose slice ends after `deal`. It is found by bisection.
    fn first_slice_past(self, deal: u64) -> u64 {
        let (mut low, mut high) = (0, self.shards);
        while low < high {
            let middle = low.midpoint(high);
            if self.slice(middle).end > deal {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }
}
