//! What `brink list` says of Twilight Struggle, taken from its data files.

use brink_input::{Diagnostic, Node};
use brink_kernel::Game;
use brink_study::{Listing, Topic, list_keys};
use brink_twilight::{Rules, Side};

const KEYS: &str = include_str!("../data/keys.toml");

/// The rules in which a name is looked for, the published game's first.
const RULE_SETS: &[&str] = &[
    "",
    "promo_cards = true",
    "scenario = \"turn-zero\"",
    "edition = \"second\"",
    "chinese_civil_war = true",
];

pub(crate) fn list(topic: Topic, name: Option<&str>) -> Result<Option<Listing>, Diagnostic> {
    Ok(Some(match (topic, name) {
        (Topic::Cards, None) => Listing::Table(cards()?),
        (Topic::Cards, Some(name)) => Listing::Text(card(name)?),
        (Topic::Countries, None) => Listing::Table(countries()),
        (Topic::Countries, Some(name)) => Listing::Text(country(name)?),
        (Topic::Rules, _) => Listing::Keys(list_keys(KEYS, "rule", name)?),
        (Topic::Policies, _) => Listing::Keys(list_keys(KEYS, "policy", name)?),
    }))
}

fn headings(names: &[&str]) -> Vec<Vec<String>> {
    vec![names.iter().map(ToString::to_string).collect()]
}

fn yes_if(holds: bool) -> String {
    if holds { "yes" } else { "" }.to_owned()
}

fn cards() -> Result<Vec<Vec<String>>, Diagnostic> {
    let mut rows = headings(&["id", "number", "name", "period", "side", "ops", "star", "optional"]);
    for (id, card) in Rules::source(&Node::empty_table())?.need("cards")?.entries()? {
        let cell = |key| match card.get(key) {
            Some(value) => value.as_str().map_or_else(|| value.to_toml(), str::to_owned),
            None => "-".to_owned(),
        };
        let flag = |key| yes_if(card.get(key).and_then(Node::as_bool) == Some(true));
        let mut row = vec![id.text()?.to_owned()];
        row.extend(["number", "name", "period", "side", "ops"].map(cell));
        row.extend(["removed_after_event", "optional"].map(flag));
        rows.push(row);
    }
    Ok(rows)
}

fn countries() -> Vec<Vec<String>> {
    let rules = Rules::official();
    let (map, start) = (rules.map(), rules.start());
    let board = start.board();
    let mut rows =
        headings(&["id", "name", "region", "stability", "battleground", "influence", "links"]);
    rows.extend(map.world().iter().map(|country| {
        let info = map.country(country);
        let present = Side::BOTH.into_iter().filter(|&side| board.influence(side, country) > 0);
        let influence = present.map(|side| format!("{side} {}", board.influence(side, country)));
        let powers =
            Side::BOTH.into_iter().filter(|&side| board.beside_superpower(side).contains(country));
        let links = info.neighbours.iter().map(|other| map.country(other).id.as_str());
        vec![
            info.id.clone(),
            info.name.clone(),
            map.regions()[info.region].id.clone(),
            board.stability(country).to_string(),
            yes_if(board.battlegrounds().contains(country)),
            influence.collect::<Vec<_>>().join(", "),
            links.chain(powers.map(|side| side.id())).collect::<Vec<_>>().join(", "),
        ]
    }));
    rows
}

fn card(name: &str) -> Result<String, Diagnostic> {
    let Found { id, keys, note, .. } = find("card", "cards", name, |rules| {
        Some(rules.card(rules.deck().named(name)?).id.clone())
    })?;
    Ok(format!(
        "# Paste this under [rules] or [variants.NAME].\n\
         # For a copy, change `cards.{id}` to `new_cards.my-card`.\n{note}{}",
        keys.to_dotted_toml(&format!("cards.{id}"))
    ))
}

fn country(name: &str) -> Result<String, Diagnostic> {
    let Found { id, keys, note, source } = find("country", "countries", name, |rules| {
        Some(rules.map().country(rules.map().named(name)?).id.clone())
    })?;
    let influence = source.get_dotted("start.influence").and_then(|all| all.get(&id));
    let influence = influence.map_or_else(Node::empty_table, |own| Node::table(&id, own.clone()));
    Ok(format!(
        "# Paste this under [rules] or [variants.NAME].\n{note}{}{}",
        keys.to_dotted_toml(&format!("countries.{id}")),
        influence.to_dotted_toml("start.influence")
    ))
}

/// The card or country that a name was found to mean.
struct Found {
    id: String,
    keys: Node,
    /// TOML comments that say which rule brings it into the game, and under which rules the name means something else.
    note: String,
    /// The full data of the rule set in which it was found.
    source: Node,
}

/// Looks for `name` in the `table` of each rule set. `id_in` turns a name or an alias into its id in one rule set.
fn find(
    kind: &str,
    table: &str,
    name: &str,
    id_in: impl Fn(&Rules) -> Option<String>,
) -> Result<Found, Diagnostic> {
    let compile = |&switch: &&'static str| {
        let changes = Node::parse("", switch).ok()?;
        Some((switch, Rules::with_changes(&changes).ok()?, Rules::source(&changes).ok()?))
    };
    let sets: Vec<_> = RULE_SETS.iter().filter_map(compile).collect();
    let mut meanings = sets.iter().filter_map(|(switch, rules, source)| {
        let id = id_in(rules)?;
        Some((*switch, source, source.get(table)?.get(&id)?.clone(), id))
    });
    // Take the first match, which is what the name means under the published rules if they have it.
    let found = meanings.next().map(|(switch, source, keys, id)| {
        let mut note = match switch {
            "" => String::new(),
            _ => format!("# This {kind} comes into the game with `{switch}`.\n"),
        };
        for (switch, _, keys, other) in meanings.filter(|(.., other)| *other != id) {
            note += &format!("# With `{switch}`, `{name}` is another {kind}:\n");
            for line in keys.to_dotted_toml(&format!("{table}.{other}")).lines() {
                note += &format!("#   {line}\n");
            }
        }
        Found { id, keys, note, source: source.clone() }
    });
    found.ok_or_else(|| {
        let entries = sets.iter().filter_map(|(.., source)| source.get(table)?.entries().ok());
        Diagnostic::unknown(kind, name, entries.flatten().filter_map(|(id, _)| id.as_str()))
    })
}
