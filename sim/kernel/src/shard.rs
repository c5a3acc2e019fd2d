//! Deals come in fixed blocks, and a shard is every Nth block.

use std::fmt;
use std::iter;
use std::ops::Range;
use std::str::FromStr;

/// The deals in a block. Each block is played in every arm before the next begins.
pub const BLOCK: u64 = 256;

/// One of several equal shares of a study's blocks.
///
/// ```
/// let shard: brink_kernel::Shard = "2/3".parse().unwrap();
/// assert_eq!(shard.parts(0..1100).collect::<Vec<_>>(), [256..512, 1024..1100]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    total: u32,
}

impl Shard {
    /// Every block.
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

    /// Its share of `deals`, a block at a time.
    pub fn parts(self, deals: Range<u64>) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let (own, total) = (u64::from(self.number - 1), u64::from(self.total));
        let block = deals.start / BLOCK;
        let first = block + (own + total - block % total) % total;
        iter::successors(first.checked_mul(BLOCK), move |start| start.checked_add(total * BLOCK))
            .map(move |start| start.max(deals.start)..start.saturating_add(BLOCK).min(deals.end))
            .take_while(|part| !part.is_empty())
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
