//! The flat list into which all of a game's effects are compiled.
//!
//! An effect in progress is then just an index, which keeps a game's state small and `Copy`.

use serde::Serialize;

/// A range of an [`EffectList`]: effects that are carried out one after another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Script {
    /// The index of the first effect.
    pub first: u16,
    /// The index just past the last.
    pub end: u16,
}

impl Script {
    /// Whether it has no effects.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.first == self.end
    }
}

/// Every compiled effect of one set of rules.
#[derive(Clone, Debug, Serialize)]
pub struct EffectList<E> {
    /// The effects, in the order in which they were added.
    pub all: Vec<E>,
    /// How deeply nested the list of effects now being compiled is.
    #[serde(skip)]
    pub(super) depth: usize,
}

impl<E> EffectList<E> {
    /// Adds `effects` at the end, and says where they are. All empty scripts are equal.
    pub fn add(&mut self, effects: Vec<E>) -> Script {
        let first = self.all.len() as u16;
        self.all.extend(effects);
        let script = Script { first, end: self.all.len() as u16 };
        if script.is_empty() { Script::default() } else { script }
    }

    /// The effect at `index`.
    #[inline]
    pub fn at(&self, index: u16) -> &E {
        &self.all[usize::from(index)]
    }

    /// The effects of `script`.
    #[inline]
    pub fn of(&self, script: Script) -> &[E] {
        &self.all[script.first.into()..script.end.into()]
    }
}

impl<E> Default for EffectList<E> {
    fn default() -> Self {
        EffectList { all: Vec::new(), depth: 0 }
    }
}
