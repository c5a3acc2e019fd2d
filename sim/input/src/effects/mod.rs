//! The control flow that every game's language of card effects shares.
//!
//! A game implements [`Language`] for its compiler, and supplies only its own verbs and tests. Lists
//! of effects, `if`, choices, `all`, `any`, `not` and the limits on depth and size are read here.

mod condition;
mod grammar;
mod list;

pub use self::condition::{Condition, Predicate};
pub use self::grammar::Grammar;
pub use self::list::{EffectList, Script};
use crate::diagnostic::Diagnostic;
use crate::node::Node;

/// The most options that an effect may offer a player.
const MAX_OPTIONS: usize = 12;

/// A compiled `if`: its condition, its `then` and its `else`.
pub type Branch<Test, Block> = (Condition<Test>, Block, Block);

/// A compiler of one game's effects.
pub trait Language {
    /// One yes-or-no test of a game's state, from which conditions are built.
    type Test;
    /// One compiled effect.
    type Effect;
    /// Where a compiled list of effects is found in the [`EffectList`].
    type Block;

    /// How the game's own tests are written.
    const TESTS: Grammar;
    /// The deepest that lists of effects may be nested.
    const MAX_DEPTH: usize;
    /// The most compiled effects. They are addressed by a `u16`.
    const MAX_EFFECTS: usize;

    /// The effects compiled so far.
    fn compiled(&mut self) -> &mut EffectList<Self::Effect>;

    /// Compiles `node`, in which [`TESTS`](Self::TESTS) found this `verb` with this `value`.
    fn test(
        &mut self,
        verb: &str,
        value: &Node,
        node: &Node,
    ) -> Result<Condition<Self::Test>, Diagnostic>;

    /// Compiles `effects` in order. Callers use [`effects`](Self::effects), which checks the limits.
    fn block(&mut self, effects: &[Node]) -> Result<Self::Block, Diagnostic>;

    /// Compiles one effect, or a list of them.
    fn effects(&mut self, node: &Node) -> Result<Self::Block, Diagnostic> {
        if self.compiled().depth == Self::MAX_DEPTH {
            return Err(node.error(format!("effects may lie at most {} deep", Self::MAX_DEPTH)));
        }
        self.compiled().depth += 1;
        let block = self.block(node.one_or_many())?;
        self.compiled().depth -= 1;
        if self.compiled().all.len() > Self::MAX_EFFECTS {
            let most = Self::MAX_EFFECTS;
            return Err(node.error(format!("the rules may have at most {most} effects in all")));
        }
        Ok(block)
    }

    /// Compiles the effects under `key` in `table`. A missing key means no effects.
    fn effects_at(&mut self, table: &Node, key: &str) -> Result<Self::Block, Diagnostic> {
        match table.get(key) {
            Some(node) => self.effects(node),
            None => self.block(&[]),
        }
    }

    /// Compiles `{ if = CONDITION, then = EFFECTS, else = EFFECTS }`.
    fn branch(&mut self, node: &Node) -> Result<Branch<Self::Test, Self::Block>, Diagnostic> {
        let condition = self.condition(node.need("if")?)?;
        if node.get("then").or(node.get("else")).is_none() {
            return Err(node.error("an `if` needs a `then` or an `else`"));
        }
        Ok((condition, self.effects_at(node, "then")?, self.effects_at(node, "else")?))
    }

    /// Compiles a list of options, each of which is one effect or a list of them.
    fn options(&mut self, list: &Node) -> Result<Vec<Self::Block>, Diagnostic> {
        if !(2..=MAX_OPTIONS).contains(&list.list()?.len()) {
            return Err(list.error(format!("there must be from 2 to {MAX_OPTIONS} options")));
        }
        list.list()?.iter().map(|option| self.effects(option)).collect()
    }

    /// Compiles a test, an `all`, `any` or `not`, or a list of conditions that must all hold.
    fn condition(&mut self, node: &Node) -> Result<Condition<Self::Test>, Diagnostic> {
        let (verb, value) = match node.as_list() {
            Some(_) => ("all", node),
            None => Self::TESTS.read_with(node, &Grammar::CONNECTIVES)?,
        };
        let mut parts = || -> Result<Vec<_>, Diagnostic> {
            value.list()?.iter().map(|part| self.condition(part)).collect()
        };
        match verb {
            "all" => parts().map(Condition::all),
            "any" => parts().map(Condition::any),
            "not" => Ok(Condition::Not(Box::new(self.condition(value)?))),
            _ => self.test(verb, value, node),
        }
    }
}
