//! What an owner's pack still has from the stand-in: the entries that it has yet to fill in, and any that it copied.

use std::collections::BTreeMap;

use super::facts::is_alike;
use super::marks::{Mark, Origin, Path};
use super::{NAME, Pack};
use crate::node::Node;

/// The keys that say what a component does. An entry that has none of them yet borrows the stand-in's.
const BEHAVIOUR: [&str; 3] = ["effects", "stand_by", "war"];

/// Effects with at least this many keys are too particular to match the stand-in's by chance.
const TELLING: usize = 5;

fn has_behaviour(entry: &Node) -> bool {
    BEHAVIOUR.iter().any(|key| entry.get(key).is_some())
}

impl Pack {
    /// The ids of the cards that have no [`BEHAVIOUR`] key, except those that have none in `stand_in` either.
    pub(crate) fn cards_without_effects(&self, stand_in: &Pack) -> Vec<String> {
        let is_expected = |id: &str| {
            stand_in.values.get("cards").and_then(|cards| cards.get(id)).is_none_or(has_behaviour)
        };
        let cards = self.values.get("cards").into_iter().flat_map(Node::named_entries);
        let cards = cards.filter(|(id, card)| is_expected(id) && !has_behaviour(card));
        cards.map(|(id, _)| id.to_owned()).collect()
    }

    /// Fills the blanks in each unfinished table from `stand_in`. An entry that the owner has begun borrows only its
    /// [`BEHAVIOUR`] keys, and only if it has none, since any other blank may be a key that the real component lacks.
    pub(crate) fn fill_blanks(&mut self, stand_in: &Pack) {
        for table in self.unfinished.clone() {
            for (id, model) in stand_in.values.get(&table).into_iter().flat_map(Node::named_entries)
            {
                let path = vec![table.clone(), id.to_owned()];
                let own = self.values.at(&path).cloned();
                let is_fact = |key: &Path| stand_in.facts.at(&[&path[..], key].concat()).is_some();
                let is_begun = |own: &Node| {
                    own.leaves().iter().any(|(key, _)| {
                        key.last().is_some_and(|last| last != NAME) && !is_fact(key)
                    })
                };
                let borrowed = match &own {
                    Some(own) if !own.is_table() || is_begun(own) && has_behaviour(own) => continue,
                    Some(own) if is_begun(own) => {
                        let others =
                            model.keys().into_iter().filter(|key| !BEHAVIOUR.contains(key));
                        others.fold(model.clone(), |rest, key| rest.without(key))
                    }
                    _ => model.clone(),
                };
                for (key, _) in borrowed
                    .leaves()
                    .into_iter()
                    .filter(|(key, _)| own.as_ref().is_none_or(|own| own.at(key).is_none()))
                {
                    let key = [&path[..], &key].concat();
                    self.marks
                        .of
                        .extend(stand_in.marks.of.get(&key).map(|&mark| (key.clone(), mark)));
                }
                self.values = self.values.with_at(
                    &path,
                    Some(&own.map_or(borrowed.clone(), |own| borrowed.merged(&own))),
                );
            }
        }
    }

    /// Marks as invented the values that were copied from `stand_in` without their mark. A table counts as copied if all
    /// its invented values are unchanged, and so do unchanged effects with at least [`TELLING`] keys.
    pub(crate) fn mark_copies(&mut self, stand_in: &Pack) {
        let mut groups = BTreeMap::<&[String], Vec<&Path>>::new();
        for (path, mark) in stand_in.marks.of.iter().filter(|of| of.1.source == Origin::Invented) {
            let behaviour = path
                .iter()
                .position(|key| BEHAVIOUR.contains(&key.as_str()))
                .map(|at| &path[..=at]);
            let is_telling = |key: &&[String]| {
                stand_in
                    .values
                    .at(key)
                    .is_some_and(|of| of.inline().matches('=').count() >= TELLING)
            };
            for group in behaviour.filter(is_telling).into_iter().chain([&path[..mark.depth]]) {
                groups.entry(group).or_default().push(path);
            }
        }
        let is_unchanged = |path: &Path| {
            self.values
                .at(path)
                .zip(stand_in.values.at(path))
                .is_some_and(|(own, other)| is_alike(own, other))
        };
        for (group, paths) in groups {
            let mut telling =
                paths.iter().filter(|path| path.last().is_some_and(|key| key != NAME)).peekable();
            if telling.peek().is_none() || !telling.all(|path| is_unchanged(path)) {
                continue;
            }
            let copies = Vec::from_iter(
                paths
                    .into_iter()
                    .filter(|path| is_unchanged(path) && self.marks.source(path).is_none()),
            );
            self.copied.extend(copies.first().map(|_| group.join(".")));
            let mark = Mark { source: Origin::Invented, depth: group.len() };
            self.marks.of.extend(copies.into_iter().map(|path| (path.clone(), mark)));
        }
    }
}
