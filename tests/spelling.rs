//! Studies of Twilight Struggle as people really write them.

use crate::process::{brink, errors};
use crate::sandbox::Sandbox;

const POSITION: &str = "turn = 3\nround = 1\ninfluence = { cuba = { ussr = 3 } }\nmilops.us = 1";

fn study(sandbox: &Sandbox, text: &str) {
    sandbox.write("../cuba.toml", POSITION);
    sandbox.write("../study.toml", &format!("games = 1\n{text}"));
}

/// What each arm resolves to.
fn keys(text: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    study(&sandbox, text);
    errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]), 0);
    let arms = sandbox.json("run.json")["arms"].as_array().unwrap().clone();
    arms.iter().map(|arm| arm["key"].to_string()).collect()
}

#[test]
fn names_in_any_spelling_give_the_same_arms() {
    let lines = [
        ("handicap.us = 2", "handicap.USA = 2"),
        (
            "players = { us = 'own', ussr = 'random' }",
            "players = { 'United States' = 'own', USSR = 'random' }",
        ),
        ("bidding.field.us.1 = 1", "bidding.field.USA.1 = 1"),
        ("policies.own.base = 'random'", "policies.own.base = 'Random'"),
        ("policies.own.setup.ussr.poland = 6", "policies.own.setup.USSR.Poland = 6"),
        (
            "policies.own.rules = [{ control.us = 'iran', period = 'mid', play = 'coup iraq' }]",
            "policies.own.rules = [{ control.USA = 'Iran', period = 'Mid War', play = 'coup Iraq' }]",
        ),
        ("rules.draw_goes_to = 'us'", "rules.draw_goes_to = 'USA'"),
        ("rules.setup.us.influence = 5", "rules.setup.US.influence = 5"),
        ("rules.start.space.us = 1", "rules.start.space.USA = 1"),
        ("rules.periods.early.hand = 7", "rules.periods.'Early War'.hand = 7"),
        ("rules.start.influence.cuba.us = 2", "rules.start.influence.cuba.us = 2"),
        ("variants.a.start.influence.cuba.us = 3", "variants.a.start.influence.Cuba.US = 3"),
        (
            "rules.cards.fidel.ops = 1\nvariants.a.cards.fidel.ops = 3",
            "rules.cards.fidel.ops = 1\nvariants.a.cards.8.ops = 3",
        ),
    ];
    let (plain, as_typed): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
    assert_eq!(keys(&plain.join("\n")), keys(&as_typed.join("\n")));

    let changed = |line: &str| {
        keys(&format!(
            "players = 'random'\nrules.start.position = 'cuba.toml'\nvariants.a.start.position = {{ {line} }}"
        ))
    };
    assert_eq!(
        changed("influence.cuba.ussr = 1, milops.us = 2"),
        changed("influence.Cuba.USSR = 1, milops.USA = 2")
    );
}

#[test]
fn what_would_be_ignored_or_misread_is_refused_with_its_cause() {
    let variants: String = (0..6000).map(|n| format!("variants.v{n}.turns = 3\n")).collect();
    for (text, cause) in [
        ("rules.cards = { 31.ops = 2, 'Red Scare/Purge'.ops = 3 }", "given twice"),
        ("rules.start.influence = { 'West Germany'.us = 1, 'W. Germany'.us = 2 }", "given twice"),
        ("rules.start.vp = 15\nrules.start.position = 'cuba.toml'", "would do nothing"),
        ("rules.start.position = { turn = 2, expect.vpp = 1 }", "did you mean `vp`?"),
        ("rules.start.position = { turn = 2, rules.start.defcon = 2 }", "would do nothing"),
        ("players = { between = ['random', 'novice'], games = 10.000 }", "expected a count"),
        ("seed = 10,000", "needs quotes: \"10,000\""),
        ("seed = 1M", "needs quotes: \"1M\""),
        ("title = \"x”", "curly quotes"),
        ("rules.start.position = \"pos\\cuba.toml\"", "write `/` in a path"),
        ("rules.cards.Red Scare/Purge.ops = 2", "needs quotes"),
        ("rules.start.vp = −2", "plain hyphen"),
        ("[variants.a]\nseed = 2", "move it above the first `[heading]`"),
        (&format!("handicap.us = [0, 1]\n{variants}"), "more than 10000 arms"),
        (&format!("handicap.us = [{}]", "1,".repeat(200_000)), "more than 100000 keys and values"),
    ] {
        let sandbox = Sandbox::new();
        study(&sandbox, text);
        let said = errors(&mut brink(&sandbox, &["plan", "study.toml"]), 2);
        assert!(said.contains(cause), "expected `{cause}` in: {said}");
    }
}

/// A change here sets aside the games that users have stored. Only a new signature is a good reason for one.
#[test]
fn arms_keep_their_keys() {
    let study = "handicap.us = 2\nplayers = ['standard', 'eager']\n\
                 policies.eager.rules = [{ period = 'early', play = 'event fidel' }]";
    assert_eq!(keys(study), ["\"1fcc00a150461ce6\"", "\"7238bec72fe6e335\""]);
}
