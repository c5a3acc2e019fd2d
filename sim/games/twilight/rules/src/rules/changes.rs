//! Matching a study's changes to the cards, countries and regions that they name, and adding the new ones.

use brink_input::{Diagnostic, Node, fold_name};

use super::by_side;
use super::layers::CIVIL_WAR;
use super::names::{CARD_ALIASES, COUNTRY_ALIASES, Entry, find, only, read_id};
use crate::side::Side;

/// The id of the entry of `table` that `key` names. `kind` is the word for an entry in errors, such as "card".
fn id_of(
    table: &Node,
    kind: &str,
    key: &Node,
    aliases: &[(&str, &'static str)],
) -> Result<String, Diagnostic> {
    let entries = table.entries()?.iter().map(|(id, entry)| {
        let id = id.as_str().unwrap_or_default();
        Entry {
            id,
            name: entry.get("name").and_then(Node::as_str).unwrap_or(id),
            number: entry.get("number").and_then(Node::as_integer),
            in_use: entry.get("in_deck").and_then(Node::as_bool) != Some(false),
        }
    });
    let ids: Vec<&str> = entries.clone().map(|entry| entry.id).collect();
    let index = only(&find(entries, aliases, key.text()?), kind, key, &ids)?;
    Ok(ids[index].to_owned())
}

/// `tree` with the `new` cards or countries appended to its `table`. `kind` is the word for one in errors.
pub(super) fn add_new(
    mut tree: Node,
    kind: &str,
    table: &str,
    new: Option<&Node>,
) -> Result<Node, Diagnostic> {
    for (key, entry) in new.map_or(Ok(&[][..]), Node::entries)? {
        let (id, ids) = (read_id(key, &format!("a {kind}'s id"))?, tree.need(table)?.keys());
        if let Some(known) = ids.into_iter().find(|known| fold_name(known) == fold_name(id)) {
            return Err(key
                .error(format!("there is already a {kind} called `{known}`"))
                .with_help(format!("change it under `{table}.{known}`")));
        }
        tree = tree.merged(&Node::table(table, Node::table(id, entry.clone())));
    }
    Ok(tree)
}

/// `changes` with the names of countries, cards, regions and sides replaced by ids, so that they match `tree`'s keys.
pub(super) fn by_ids(tree: &Node, changes: &Node) -> Result<Node, Diagnostic> {
    let among = |table: &'static str,
                 kind: &'static str,
                 aliases: &'static [(&'static str, &'static str)]| {
        move |key: &Node| id_of(tree.need(table)?, kind, key, aliases)
    };
    let country = among("countries", "country", &COUNTRY_ALIASES);
    let card = among("cards", "card", &CARD_ALIASES);
    // A name that is like no known one is probably meant for something new.
    let or_new = |table: &str, mistake: Diagnostic| match mistake.help() {
        Some(help) if help.starts_with("none of") => {
            mistake.with_help(format!("to add one, write it under `new_{table}`"))
        }
        _ => mistake,
    };
    let mut changes = rekeyed(changes, "cards", &card).map_err(|of| or_new("cards", of))?;
    changes = rekeyed(&changes, "regions", &among("regions", "region", &[]))?;
    changes = rekeyed(&changes, "countries", &country).map_err(|of| or_new("countries", of))?;
    if let Some(influence) = changes.get("start").and_then(|start| start.get("influence")) {
        let mut by_id = Node::empty_table();
        // The civil war's space is on the map, but not among the countries.
        let space = |key: &Node| match fold_name(key.text()?).as_str() {
            "chinesecivilwar" => Ok(CIVIL_WAR.to_owned()),
            _ => country(key),
        };
        for (id, amounts) in &influence.distinct(space)? {
            if id == CIVIL_WAR {
                refuse_a_won_civil_war(amounts)?;
            }
            for (side, amount) in by_side(amounts)? {
                by_id = by_id.merged(&Node::table(id, Node::table(Side::id(side), amount)));
            }
        }
        changes = changes.with("start", changes.need("start")?.with("influence", by_id));
    }
    Ok(changes)
}

/// Rejects a start with the Chinese Civil War already won. The USSR gets the China Card by placing the winning
/// influence, which could then never happen.
fn refuse_a_won_civil_war(amounts: &Node) -> Result<(), Diagnostic> {
    for (side, amount) in by_side(amounts)? {
        if side == Side::Ussr && amount.as_integer() >= Some(super::map::CIVIL_WAR_STABILITY.into())
        {
            return Err(amount
                .error("the Chinese Civil War would be won before the game starts")
                .with_help("give less influence, or set `chinese_civil_war = false`"));
        }
    }
    Ok(())
}

fn rekeyed(
    changes: &Node,
    key: &str,
    id: &dyn Fn(&Node) -> Result<String, Diagnostic>,
) -> Result<Node, Diagnostic> {
    let Some(table) = changes.get(key) else { return Ok(changes.clone()) };
    let mut rest = changes.without(key);
    for (id, entry) in table.distinct(id)? {
        entry.entries()?;
        rest = rest.merged(&Node::table(key, Node::table(&id, entry)));
    }
    Ok(rest)
}
