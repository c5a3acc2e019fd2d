//! What `brink pack` tells an owner of the pack that is being filled in.

use brink_input::{Diagnostic, Node, Pack, Provenance, fold_name};
use brink_study::{Files, PackTools, TableProgress};

use crate::stand_ins::pack_of;
use crate::{Packed, PackedRules, template};

impl<R: PackedRules> PackTools for Packed<R> {
    fn stand_in(&self) -> &str {
        R::shipped().data.stand_in
    }

    fn template(&self, name: &str) -> Files {
        template::files::<R>(name)
    }

    fn progress(&self, file: &Node) -> Result<(Provenance, Vec<TableProgress>), Diagnostic> {
        let pack = pack_of::<R>(&Node::table("pack", file.clone()))?;
        let provenance = pack.provenance();
        let progress = |table: &str| {
            let ids = pack.values().get(table).map(Node::keys).unwrap_or_default();
            let is_left = |id: &str| {
                let path = [table, id].map(String::from);
                // An empty entry has no value to mark as invented.
                let is_empty =
                    pack.values().at(&path).is_some_and(|of| of.is_table() && of.keys().is_empty());
                !invented_keys(&pack, table, id).is_empty()
                    || is_empty && file.at(&path).is_none()
                    || table == "cards" && provenance.without_effects.iter().any(|card| card == id)
            };
            let left = ids.iter().filter(|id| is_left(id));
            TableProgress {
                table: table.to_owned(),
                entries: ids.len(),
                left: left.map(|id| id.to_string()).collect(),
            }
        };
        let tables = R::shipped().rulebook.stand_in().values().keys();
        let tables = tables.into_iter().map(progress).collect();
        Ok((provenance, tables))
    }

    fn cards_in_words(&self, file: &Node, names: &[String]) -> Result<Vec<String>, Diagnostic> {
        let changes = Node::table("pack", file.clone());
        let ((rules, provenance), pack) = (R::with_changes(&changes)?, pack_of::<R>(&changes)?);
        let (cards, stand_in) = (rules.cards(), R::shipped().rulebook.stand_in());
        // Two cards may have the same name.
        let numbers_of = |name: &String| {
            let is_meant = |known: &String| fold_name(known) == fold_name(name);
            let found =
                (0..cards.len()).filter(|&at| is_meant(&cards[at].id) || is_meant(&cards[at].name));
            Some(Vec::from_iter(found)).filter(|found| !found.is_empty()).ok_or_else(|| {
                Diagnostic::unknown("card", name, cards.iter().map(|card| card.id.as_str()))
            })
        };
        let is_begun = |&number: &usize| {
            let path = ["cards".to_owned(), cards[number].id.clone()];
            let keys = pack.values().at(&path).map(Node::leaves).unwrap_or_default();
            let mut keys = keys.into_iter().map(|(key, _)| [&path[..], &key].concat());
            keys.any(|key| {
                let is_written =
                    file.at(&key).is_some() && template::known(stand_in, &key).is_none();
                let is_new = stand_in.is_invented(&key)
                    || stand_in.values().at(&key) != pack.values().at(&key);
                !pack.is_invented(&key) && (is_written || is_new)
            })
        };
        let numbers = match names {
            [] => (0..cards.len()).filter(is_begun).collect(),
            _ => names.iter().map(numbers_of).collect::<Result<Vec<_>, _>>()?.concat(),
        };
        let in_words = |number: usize| {
            let (card, mut lines) = (&cards[number], rules.card_in_words(number));
            let invented = invented_keys(&pack, "cards", &card.id);
            lines.extend(
                (!invented.is_empty())
                    .then(|| format!("Still the stand-in's: {}.", invented.join(", "))),
            );
            lines.extend(
                provenance
                    .without_effects
                    .contains(&card.id)
                    .then(|| "Its effects have not been entered.".to_owned()),
            );
            format!("{} ({})\n  {}", card.name, card.id, lines.join("\n  "))
        };
        Ok(numbers.into_iter().map(in_words).collect())
    }
}

/// The keys of one entry that have an invented value. An entry that is itself such a value is its own key.
fn invented_keys(pack: &Pack, table: &str, id: &str) -> Vec<String> {
    let path = [table.to_owned(), id.to_owned()];
    let keys = pack
        .values()
        .at(&path)
        .map(Node::leaves)
        .unwrap_or_default()
        .into_iter()
        .map(|(key, _)| key);
    let keys = keys.filter(|key| pack.is_invented(&[&path[..], key].concat()));
    let mut keys =
        Vec::from_iter(keys.map(|key| key.first().map_or(id, String::as_str).to_owned()));
    keys.dedup();
    keys
}
