//! The encodings by which the stored games of Democracy under Siege and 2 Minutes to Midnight are known.

use std::collections::BTreeSet;

use brink_input::{Node, encode};
use brink_kernel::name_key;
use brink_packed::PackedRules;

/// The encoding of a game's rules under some changes, and their `Debug` text, unless they are refused.
type Compile = fn(&str) -> Option<(String, String)>;

fn siege(changes: &str) -> Option<(String, String)> {
    let (rules, _) = brink_siege::Rules::with_changes(&Node::parse("", changes).ok()?).ok()?;
    Some((encode(&rules), format!("{rules:?}")))
}

fn midnight(changes: &str) -> Option<(String, String)> {
    let (rules, _) = brink_midnight::Rules::with_changes(&Node::parse("", changes).ok()?).ok()?;
    Some((encode(&rules), format!("{rules:?}")))
}

#[track_caller]
fn key(compile: Compile, changes: &str) -> u64 {
    name_key(&compile(changes).expect(changes).0)
}

/// If one of these moves, every stored game of that game is set aside. Only a change to its data may do that.
#[test]
fn the_keys_are_as_they_were() {
    let keys = [
        key(siege, ""),
        key(siege, "players = 2\nextended = true"),
        key(midnight, ""),
        key(midnight, "scenario = 'introductory'"),
    ];
    assert_eq!(
        keys.map(|key| format!("{key:016x}")),
        ["d3785ea663b0eefc", "0b1d061d9287247e", "1b0acae818082c6d", "01c994326577e35c"]
    );
}

#[test]
fn a_restated_default_or_another_spelling_is_the_same_rules() {
    let alike: [(Compile, &str, &str); 12] = [
        (siege, "", "turns = 8\nreadings.early_line_on_turn_3 = 'Own Deck'"),
        (siege, "", "extended_rounds = 5"),
        (siege, "", "cards.n1.name = 'Another'\nareas.spain.name = 'España'"),
        (
            siege,
            "cards.n1.effects = { vp = 1 }",
            "cards.n1.effects = [{ side = 'Nazism', vp = 1 }]",
        ),
        (
            siege,
            "cards.n1.needs = [{ from_turn = 2 }]",
            "cards.n1.needs = [{ all = [{ from_turn = 2 }] }]",
        ),
        (
            siege,
            "cards.n1.icons = ['prestige', 'despotic']",
            "cards.n1.icons = ['despotic', 'prestige']",
        ),
        (
            siege,
            "cards.n1.effects = { shift = 'iberian-peninsula' }",
            "cards.n1.effects = { shift = ['Spain', 'portugal', 'France'], boxes = 1 }",
        ),
        (midnight, "", "scenario = 'Campaign'\nprogress.us = 6\ncards.nazi-spies.coup_cap = 6"),
        (midnight, "", "countries.uk.name = 'Britain'"),
        (midnight, "", "scenarios.introductory.last_turn = 2"),
        (
            midnight,
            "cards.summit.effects = { add = 'spy', in = 'uk', side = 'us' }",
            "cards.summit.effects = [{ side = 'USA', in = 'UK', add = 'Spy', count = 1 }]",
        ),
        (
            midnight,
            "scenarios.campaign.without = ['summit', 'nazi-spies']",
            "scenarios.campaign.without = ['nazi-spies', 'summit']",
        ),
    ];
    for (compile, one, other) in alike {
        assert_eq!(key(compile, one), key(compile, other), "{other}");
    }
}

/// Every value of `table` that is no table, with its dotted key.
fn leaves(table: &Node, path: &str, found: &mut Vec<(String, String)>) {
    for (key, value) in table.entries().unwrap() {
        let path = format!("{path}{}", key.text().unwrap());
        if value.is_table() {
            leaves(value, &format!("{path}."), found);
        } else if !path.ends_with(".name") {
            found.push((path, value.to_toml()));
        }
    }
}

/// Each way to change one number, flag or word of `value`, with the key that it is under.
fn small_changes(value: &str) -> Vec<(String, String)> {
    const WORDS: [(&str, &str); 8] = [
        ("true", "false"),
        ("us", "ussr"),
        ("own", "foe"),
        ("minor", "major"),
        ("democracy", "communism"),
        ("democratic", "communist"),
        ("hope", "reality"),
        ("italy", "france"),
    ];
    let is_break = |letter: char| !letter.is_alphanumeric() && !"-_".contains(letter);
    let (mut changes, mut start, mut key) = (Vec::new(), 0, "");
    for token in value.split(is_break) {
        let (before, after) = (&value[..start], &value[start + token.len()..]);
        let others = match token.parse::<i32>() {
            Ok(number) => vec![(number + 1).to_string(), (number - 1).to_string()],
            Err(_) => (WORDS.iter().flat_map(|&(one, other)| [(one, other), (other, one)]))
                .filter(|pair| pair.0 == token)
                .map(|pair| pair.1.to_owned())
                .collect(),
        };
        changes
            .extend(others.iter().map(|other| (key.to_owned(), format!("{before}{other}{after}"))));
        key = if after.starts_with(" =") { token } else { key };
        start += token.len() + 1;
    }
    changes
}

/// One value of each kind in the shipped files is changed. `Debug` shows whether the compiled rules differ.
#[test]
fn whatever_changes_the_compiled_rules_changes_the_encoding() {
    let games: [(Compile, &str, &str, &str); 2] = [
        (
            siege,
            "democracy-under-siege",
            include_str!("../sim/games/siege/data/rules.toml"),
            brink_siege::STAND_IN,
        ),
        (
            midnight,
            "two-minutes-to-midnight",
            include_str!("../sim/games/midnight/data/rules.toml"),
            brink_midnight::STAND_IN,
        ),
    ];
    for (compile, game, numbers, pack) in games {
        let pack = brink_input::Pack::read(&Node::parse("", pack).unwrap(), game).unwrap();
        let mut values = Vec::new();
        leaves(&Node::parse("", numbers).unwrap().merged(pack.values()), "", &mut values);
        let (base, mut checked) = (compile("").unwrap(), BTreeSet::new());
        for (path, value) in &values {
            let table = path.split('.').next().unwrap();
            let last = path.rsplit('.').next().unwrap();
            for (inner, changed) in small_changes(value) {
                let (kind, rule) = ((table, last, inner), format!("{path} = {changed}"));
                if !checked.contains(&kind)
                    && !path.starts_with("scenarios.introductory")
                    && let Some((encoding, _)) = compile(&rule).filter(|rules| rules.1 != base.1)
                {
                    assert!(encoding != base.0, "{game}: {rule}");
                    checked.insert(kind);
                }
            }
        }
        assert!(checked.len() > 100, "{game}: only {} kinds of value", checked.len());
    }
}
