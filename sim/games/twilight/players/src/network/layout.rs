//! Which row stands for each thing that a side can see, under one set of rules.
//!
//! A row is a sum of named terms, and the terms are what is fitted and stored. Most rows have a general term,
//! shared with things of their kind, and a correction of their own. So a changed map or a new card is judged
//! sensibly by weights that were never fitted to it.

use std::collections::HashMap;
use std::fmt::{Arguments, Write};

use brink_twilight::{REGIONS, Rules};

use super::block::{HAND, TRACKS};
use super::card_keys::CardKeys;
use super::cards::CardRows;
use super::context::ContextRows;
use super::map::MapRows;

/// A row's number. Row 0 is all zeros.
pub(crate) type Row = u16;

/// The share of a term that is in a row once.
pub(crate) const WHOLE: i32 = 8;

pub(crate) struct Layout {
    pub(super) map: MapRows,
    pub(super) context: ContextRows,
    pub(crate) cards: CardRows,
    pub(crate) keys: CardKeys,
    rows: Rows,
}

impl Layout {
    pub(crate) fn new(rules: &Rules) -> Layout {
        let (mut rows, keys) = (Rows::default(), CardKeys::new(rules));
        rows.begin();
        Layout {
            map: MapRows::new(rules, &mut rows),
            context: ContextRows::new(rules, &mut rows),
            cards: CardRows::new(rules, &keys, &mut rows),
            keys,
            rows,
        }
    }

    /// Whether the same rows stand for the same things.
    pub(crate) fn is_like(&self, other: &Layout) -> bool {
        let (own, other) = (&self.rows, &other.rows);
        (&own.starts, &own.parts, &own.names) == (&other.starts, &other.parts, &other.names)
    }

    /// The name of each term.
    pub(crate) fn names(&self) -> &[String] {
        &self.rows.names
    }

    /// Each row's terms, with their shares.
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[(u32, i16)]> {
        (0..self.rows.starts.len()).map(|row| self.terms(row))
    }

    #[inline]
    pub(crate) fn terms(&self, row: usize) -> &[(u32, i16)] {
        let Rows { starts, parts, .. } = &self.rows;
        &parts[starts[row]..starts.get(row + 1).copied().unwrap_or(parts.len())]
    }
}

/// Rows as they are declared.
#[derive(Default)]
pub(super) struct Rows {
    starts: Vec<usize>,
    parts: Vec<(u32, i16)>,
    names: Vec<String>,
    numbers: HashMap<String, u32>,
    name: String,
}

impl Rows {
    fn begin(&mut self) {
        self.starts.push(self.parts.len());
    }

    /// Declares a row for each key within `sizes`, in the order of [`index`], and gives the first.
    pub(super) fn family<const N: usize>(
        &mut self,
        sizes: [usize; N],
        mut declare: impl FnMut(&mut Rows, [usize; N]),
    ) -> Row {
        let first = self.starts.len();
        for mut rest in 0..sizes.iter().product() {
            let mut key = [0; N];
            for (part, size) in key.iter_mut().zip(sizes).rev() {
                (*part, rest) = (rest % size, rest / size);
            }
            self.begin();
            declare(self, key);
        }
        assert!(self.starts.len() <= usize::from(Row::MAX), "the rules' limits bound the rows");
        first as Row
    }

    /// Adds a term to the row being declared.
    pub(super) fn term(&mut self, name: Arguments) {
        self.share(WHOLE, name);
    }

    /// Adds `share` eighths of a term.
    pub(super) fn share(&mut self, share: i32, name: Arguments) {
        self.name.clear();
        self.name.write_fmt(name).expect("a string takes any text");
        let number = self.numbers.get(&self.name).copied().unwrap_or_else(|| {
            self.numbers.insert(self.name.clone(), self.names.len() as u32);
            self.names.push(self.name.clone());
            self.names.len() as u32 - 1
        });
        self.parts.push((number, share.clamp(-1000, 1000) as i16));
    }

    /// Adds a term of `block`'s own, and for a region one that all the regions share.
    pub(super) fn in_block(&mut self, rules: &Rules, block: usize, name: Arguments) {
        self.share_in_block(WHOLE, rules, block, name);
    }

    /// Adds `share` eighths of each of those.
    pub(super) fn share_in_block(
        &mut self,
        share: i32,
        rules: &Rules,
        block: usize,
        name: Arguments,
    ) {
        self.share(share, format_args!("{}/{name}", block_name(rules, block)));
        if block < REGIONS {
            self.share(share, format_args!("region/{name}"));
        }
    }
}

/// Where `key` comes in a [`family`](Rows::family) of these `sizes`. Each part is capped to fit.
#[inline(always)]
pub(super) fn index<const N: usize>(sizes: [usize; N], key: [usize; N]) -> Row {
    let mut index = 0;
    for at in 0..N {
        index = index * sizes[at] + key[at].min(sizes[at] - 1);
    }
    index as Row
}

/// The same where a part may fall below its range too.
#[inline(always)]
pub(super) fn signed_index<const N: usize>(sizes: [usize; N], key: [i32; N]) -> Row {
    let within = |at: usize| (key[at] as i16).clamp(0, sizes[at] as i16 - 1) as Row;
    (0..N).fold(0, |index, at| index * sizes[at] as Row + within(at))
}

pub(super) fn block_name(rules: &Rules, block: usize) -> &str {
    match block {
        TRACKS => "tracks",
        HAND => "hand",
        region => &rules.map().regions()[region].id,
    }
}
