//! What ships with a game whose components come from a pack: the rulebook's numbers, and the stand-in.

use crate::diagnostic::Diagnostic;
use crate::node::Node;
use crate::pack::{Pack, Provenance};

/// The two trees over which a study lays its own pack and its house rules.
#[derive(Clone, Debug)]
pub struct Rulebook {
    game: &'static str,
    numbers: Node,
    stand_in: Pack,
}

impl Rulebook {
    /// Reads the shipped files of the game with this id.
    pub fn new(game: &'static str, numbers: &str, stand_in: &str) -> Result<Rulebook, Diagnostic> {
        Ok(Rulebook {
            game,
            numbers: Node::parse("<built-in>/rules.toml", numbers)?,
            stand_in: Pack::read(&Node::parse("<built-in>/stand-in.toml", stand_in)?, game)?,
        })
    }

    /// What `read` makes of the numbers, the pack and `changes` as one tree, with the census of the pack.
    ///
    /// `changes` may have the table of a pack under `pack`. It must keep the stand-in's facts, and pass `check`.
    pub fn compile<T>(
        &self,
        changes: &Node,
        check: impl Fn(&Node) -> Result<(), Diagnostic>,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<(T, Provenance), Diagnostic> {
        let components = keys(self.stand_in.values());
        let own = changes.get("pack").map(|file| Pack::read(file, self.game)).transpose()?;
        if let Some(own) = &own {
            own.values().check_keys(&components)?;
            own.check_facts(&self.stand_in)?;
            check(&self.numbers.merged(own.values()))?;
        }
        let (pack, changes) = (own.as_ref().unwrap_or(&self.stand_in), changes.without("pack"));
        changes.check_keys(&[keys(&self.numbers), components.clone()].concat())?;
        let numbers = components.iter().fold(changes.clone(), |rest, key| rest.without(key));
        numbers.check_keys_like(&self.numbers)?;
        let rules = pack.read_changed(&changes, |tree| read(&self.numbers.merged(tree)))?;
        Ok((rules, pack.provenance().clone()))
    }
}

fn keys(table: &Node) -> Vec<&str> {
    table.as_table().into_iter().flatten().filter_map(|(key, _)| key.as_str()).collect()
}

/// Declares tables of the rules whose keys are all numbers, each with its range.
#[macro_export]
macro_rules! numbers {
    ($($name:ident { $($key:ident: $range:expr),* })*) => {$(
        #[derive(Clone, Debug)]
        pub(crate) struct $name {
            $(pub(crate) $key: i32),*
        }

        impl $name {
            fn read(table: &$crate::Node) -> Result<$name, $crate::Diagnostic> {
                Ok($name { $($key: table.need(stringify!($key).trim_start_matches("r#"))?.number($range)?),* })
            }
        }
    )*};
}
