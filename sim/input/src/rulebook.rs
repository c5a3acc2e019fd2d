//! The layers of rules for a game whose components come from a content pack.

use crate::diagnostic::Diagnostic;
use crate::node::Node;
use crate::pack::{Pack, Provenance};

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

    /// Merges the numbers, the pack and `changes` in that order, and compiles the result with `read`.
    ///
    /// `changes` may hold the user's own pack under `pack`. That pack must keep every value that the
    /// stand-in takes from the rulebook, and pass `check`.
    pub fn compile<T>(
        &self,
        changes: &Node,
        check: impl Fn(&Node) -> Result<(), Diagnostic>,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<(T, Provenance), Diagnostic> {
        let components = self.stand_in.values().keys();
        let compile = |changes: &Node| {
            let own = changes.optional("pack", |file| Pack::read(file, self.game))?;
            if let Some(own) = &own {
                own.values().check_keys(&components)?;
                own.check_facts(&self.stand_in)?;
                check(&self.numbers.merged(own.values()))?;
            }
            let (pack, changes) = (own.as_ref().unwrap_or(&self.stand_in), changes.without("pack"));
            changes.check_keys(&[self.numbers.keys(), components.clone()].concat())?;
            let numbers = components.iter().fold(changes.clone(), |rest, key| rest.without(key));
            numbers.check_keys_like(&self.numbers)?;
            let rules = pack.read_changed(&changes, |tree| read(&self.numbers.merged(tree)))?;
            Ok((rules, pack.provenance().clone()))
        };
        compile(changes).map_err(|mistake: Diagnostic| {
            // An unknown key may be one that a house rule made meaningless. That error already has its own advice.
            let is_left_over = mistake.message().starts_with("unknown key");
            if is_left_over { mistake } else { mistake.blamed_on(changes, &["pack"], compile) }
        })
    }
}
