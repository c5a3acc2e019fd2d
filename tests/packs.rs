//! Filling in a content pack with `brink pack`, from a blank one.

use crate::process::{brink, errors, said};
use crate::sandbox::Sandbox;

const SIEGE: &str = "democracy-under-siege";

fn blank(game: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.out()).unwrap();
    said(&sandbox, &["pack", "new", game, "--out", "mine"]);
    sandbox
}

/// Puts `row` in place of the one for the same card.
fn enter(sandbox: &Sandbox, row: &str) {
    let (sheet, id) = (sandbox.read("../mine/cards.csv"), row.split_inclusive(',').next().unwrap());
    let lines = sheet.lines().map(|line| if line.starts_with(id) { row } else { line });
    sandbox.write("../mine/cards.csv", &Vec::from_iter(lines).join("\r\n"));
}

fn cards_done(sandbox: &Sandbox) -> u32 {
    let text = said(sandbox, &["pack", "check", "mine"]);
    let line = text.lines().find(|line| line.starts_with("cards ")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_blank_pack_holds_nothing_invented_and_plays_as_it_is() {
    for (game, invented) in [(SIEGE, "autocracy"), ("two-minutes-to-midnight", "soviet-oil")] {
        let sandbox = blank(game);
        assert!(!sandbox.read("../mine/cards.csv").contains(invented));
        assert!(said(&sandbox, &["pack", "check", "mine"]).contains("are still invented"));
        assert!(said(&sandbox, &["pack", "cards", "mine"]).contains("No card has been filled in"));
        said(&sandbox, &["run", "mine/study.toml", "--games", "2", "--out", "out"]);
        let again = errors(&mut brink(&sandbox, &["pack", "new", game, "--out", "mine"]), 2);
        assert!(again.contains("already exists"), "{again}");
    }
}

#[test]
fn a_card_is_entered_read_back_in_english_counted_and_played() {
    let sandbox = blank(SIEGE);
    let before = cards_done(&sandbox);
    enter(&sandbox, "d2,My Card,Action,Hope,1,4,2,,,,");
    let pack = sandbox.read("../mine/pack.toml");
    sandbox.write(
        "../mine/pack.toml",
        &format!("{pack}\n[cards.d2]\neffects = {{ prestige = -2, side = 'nazism' }}\n"),
    );
    let words = said(&sandbox, &["pack", "cards", "mine"]);
    assert!(
        words.starts_with("My Card (d2)") && words.contains("Nazism loses 2 Prestige"),
        "{words}"
    );
    assert_eq!(cards_done(&sandbox), before + 1);

    let position =
        "hands = { democracy = ['d2'] }\nrules.swaps = 0\ndice = [6]\nexpect.prestige.nazism = 4";
    sandbox.write("../test.toml", position);
    said(&sandbox, &["position", "test.toml", "--study", "mine/study.toml"]);
}

#[test]
fn every_mistake_is_listed_at_once_at_its_cell() {
    let sandbox = blank(SIEGE);
    enter(&sandbox, "d2,One,Action,Hpoe,1,4,2,,,,");
    enter(&sandbox, "n2,Two,Action,Hope,1,four,2,,,,");
    let refusal = errors(&mut brink(&sandbox, &["pack", "check", "mine/pack.toml"]), 2);
    for part in ["cards.csv:3:15", "did you mean `hope`?", "cards.csv:39:22"] {
        assert!(refusal.contains(part), "{refusal}");
    }
}

#[test]
fn a_game_that_has_all_its_components_needs_no_pack() {
    let refusal = errors(&mut brink(&Sandbox::new(), &["pack", "new", "twilight-struggle"]), 2);
    assert!(refusal.contains("needs no pack"), "{refusal}");
}

#[test]
fn a_card_whose_effects_were_forgotten_keeps_the_warning() {
    let sandbox = Sandbox::new();
    let complete = brink_midnight::STAND_IN.replace("invented =", "checked =");
    sandbox.write("../study.toml", "game = 'two-minutes-to-midnight'\npack = 'pack.toml'");
    for (effects, is_warned) in [("", true), ("effects = []", false)] {
        let card = format!("[cards.mine]\nname = 'Mine'\nenters = 3\n{effects}");
        sandbox.write("../pack.toml", &format!("{complete}\n{card}"));
        for command in [&["plan", "study.toml"][..], &["pack", "check", "pack.toml"]] {
            let text = said(&sandbox, command);
            assert_eq!(text.contains("no effects entered"), is_warned, "{text}");
        }
    }
}

#[test]
fn a_blank_track_is_not_begun_and_a_shared_name_finds_both_cards() {
    let text = said(&blank("two-minutes-to-midnight"), &["pack", "check", "mine"]);
    let debt = text.lines().find(|line| line.starts_with("debt ")).unwrap();
    assert_eq!(debt.split_whitespace().nth(1), Some("0"));
    let cards = said(&blank(SIEGE), &["pack", "cards", "mine", "Alliance with Czechoslovakia"]);
    assert!(cards.contains("(d15)") && cards.contains("(c15)"), "{cards}");
}

#[test]
fn a_war_card_needs_its_war() {
    let sandbox = blank(SIEGE);
    enter(&sandbox, "n19,War with Ethiopia,Action,Reality,3,2,2,,,,");
    let pack = sandbox.read("../mine/pack.toml");
    sandbox.write("../mine/pack.toml", &format!("{pack}\n[cards.n19]\neffects = []\n"));
    let refusal = errors(&mut brink(&sandbox, &["pack", "check", "mine"]), 2);
    assert!(refusal.contains("this card has a `war`"), "{refusal}");
}
