//! The layers of rules for a game whose components come from a content pack.

use crate::diagnostic::Diagnostic;
use crate::node::Node;
use crate::pack::Pack;

/// What ships with such a game: the rulebook's numbers, and a stand-in pack.
#[derive(Clone, Debug)]
pub struct Rulebook {
    game: &'static str,
    numbers: Node,
    stand_in: Pack,
}

impl Rulebook {
    /// Reads the shipped files of the game with this id.
    pub fn new(game: &'static str, numbers: &str, stand_in: &str) -> Result<Rulebook, Diagnostic> {
        let stand_in = Pack::read(&Node::built_in("stand-in.toml", stand_in), game)?;
        Ok(Rulebook { game, numbers: Node::built_in("rules.toml", numbers), stand_in })
    }

    /// The stand-in pack.
    pub fn stand_in(&self) -> &Pack {
        &self.stand_in
    }

    /// The owner's pack that `changes` has under `pack`, or else the stand-in. An owner's pack must be accepted by `read`,
    /// and keep the rulebook's facts. `broken_facts` checks the facts that fix only part of a value.
    pub fn pack<T>(
        &self,
        changes: &Node,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
        broken_facts: impl Fn(&T, &Node) -> Vec<Diagnostic>,
    ) -> Result<Pack, Diagnostic> {
        let Some(file) = changes.get("pack") else { return Ok(self.stand_in.clone()) };
        let pack = Pack::of_owner(file, self.game, &self.stand_in, |values| {
            read(&self.tree(values)).map(drop)
        })?;
        let tree = self.tree(pack.values());
        Diagnostic::all(broken_facts(&read(&tree)?, &tree)).map(|()| pack)
    }

    /// The rulebook's numbers, with the `values` of a pack.
    pub fn tree(&self, values: &Node) -> Node {
        self.numbers.merged(values)
    }

    /// Merges the numbers, `pack` and `changes` in that order, and compiles the result with `read`. The keys of `changes`
    /// that choose the packs are ignored.
    pub fn compile<T>(
        &self,
        pack: &Pack,
        changes: &Node,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let (components, changes) =
            (self.stand_in.values().keys(), changes.without("pack").without("packs"));
        let compile = |changes: &Node| {
            changes.check_keys(&[self.numbers.keys(), components.clone()].concat())?;
            let numbers = components.iter().fold(changes.clone(), |rest, key| rest.without(key));
            numbers.check_keys_like(&self.numbers)?;
            pack.read_changed(changes, |values| read(&self.tree(values)))
        };
        compile(&changes).map_err(|mistake: Diagnostic| {
            // An unknown key may be one that a house rule made meaningless. That error already has its own advice.
            let is_left_over = mistake.message().starts_with("unknown key");
            if is_left_over { mistake } else { mistake.blamed_on(&changes, &[], compile) }
        })
    }
}
