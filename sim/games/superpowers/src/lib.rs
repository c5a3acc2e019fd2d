//! The US and the USSR, for the games that have them: a [`Side`], a value for each ([`BySide`]), and
//! a side as a card's effect names it ([`Who`]).
//!
//! ```
//! use brink_superpowers::{BySide, Side, Who};
//!
//! let influence = BySide::new(3, 1);
//! assert_eq!(influence[Who::Foe.side(Side::Us)], 1);
//! ```

use std::fmt;
use std::ops::{Index, IndexMut};

use brink_input::{Diagnostic, Node, fold_name};
use serde::Serialize;

/// A superpower. `side as usize` is its seat number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub enum Side {
    /// The United States.
    #[default]
    Us,
    /// The Soviet Union.
    Ussr,
}

impl Side {
    /// Both, the US first.
    pub const BOTH: [Side; 2] = [Side::Us, Side::Ussr];

    /// The other one.
    #[inline]
    pub const fn foe(self) -> Side {
        match self {
            Side::Us => Side::Ussr,
            Side::Ussr => Side::Us,
        }
    }

    /// The direction in which this side moves a signed track: 1 for the US, -1 for the USSR.
    #[inline]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// Its name in files: `us` or `ussr`.
    pub const fn id(self) -> &'static str {
        match self {
            Side::Us => "us",
            Side::Ussr => "ussr",
        }
    }

    /// The side called `name`.
    pub fn named(name: &str) -> Option<Side> {
        match fold_name(name).as_str() {
            "us" | "usa" | "unitedstates" => Some(Side::Us),
            "ussr" | "sovietunion" => Some(Side::Ussr),
            _ => None,
        }
    }

    /// The side that `node` names.
    pub fn read(node: &Node) -> Result<Side, Diagnostic> {
        Side::named(node.text()?).ok_or_else(|| node.unknown("side", Side::BOTH.map(Side::id)))
    }

    /// The US for a positive number, the USSR for a negative one, and neither for 0.
    #[inline]
    pub const fn favoured_by(vp: i32) -> Option<Side> {
        match vp {
            0 => None,
            1.. => Some(Side::Us),
            _ => Some(Side::Ussr),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::Us => "US",
            Side::Ussr => "USSR",
        })
    }
}

/// A side as an effect names it: outright, or relative to the side that carries the effect out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Who {
    /// The side that carries the effect out. Users write `actor` or `own`.
    Actor,
    /// Its opponent.
    Foe,
    /// This side, whoever acts.
    Side(Side),
}

impl Who {
    /// The side that `node` names.
    pub fn read(node: &Node) -> Result<Who, Diagnostic> {
        let relative = [Who::Actor, Who::Actor, Who::Foe];
        match Side::named(node.text()?) {
            Some(side) => Ok(Who::Side(side)),
            None => Ok(relative[node.one_of("side", ["actor", "own", "foe", "us", "ussr"])?]),
        }
    }

    /// The side that is meant when `actor` carries the effect out.
    #[inline]
    pub fn side(self, actor: Side) -> Side {
        match self {
            Who::Actor => actor,
            Who::Foe => actor.foe(),
            Who::Side(side) => side,
        }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    /// The US's value and the USSR's.
    #[inline]
    pub const fn new(us: T, ussr: T) -> Self {
        BySide([us, ussr])
    }

    /// `value(side)` for each side.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        BySide([value(Side::Us), value(Side::Ussr)])
    }

    /// `own` for `side`, and `other` for its foe.
    #[inline]
    pub fn with(side: Side, own: T, other: T) -> Self {
        match side {
            Side::Us => BySide([own, other]),
            Side::Ussr => BySide([other, own]),
        }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
