//! `brink list`: the names that it gives, and that what it prints can be pasted into a study.

use brink_study::{Key, Topic};
use brink_twilight_players::Player;

use crate::key_tables::tables;
use crate::process::{brink, errors, printed};
use crate::sandbox::{self, Sandbox, fails, fingerprints, succeeds};

/// The rows of a list, each with single spaces between its words.
fn rows(what: &str) -> Vec<String> {
    let row = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    printed(&["list", what]).lines().skip(1).map(row).collect()
}

#[test]
fn the_tables_hold_every_card_and_country() {
    let (cards, countries) = (rows("cards"), rows("countries"));
    assert_eq!((cards.len(), countries.len()), (110, 84));
    assert_eq!(cards[0], "asia-scoring 1 Asia Scoring early neutral -");
    assert_eq!(cards[7], "fidel 8 Fidel early ussr 2 yes");
    let japan = countries.iter().find(|row| row.starts_with("japan ")).unwrap();
    assert_eq!(japan, "japan Japan asia 4 yes US 1 philippines, south-korea, taiwan, us");
}

#[test]
fn a_card_is_found_by_id_name_or_number_and_printed_one_key_a_line() {
    let card = printed(&["list", "cards", "vietnam-revolts"]);
    assert!(card.starts_with('#') && card.contains("`new_cards.my-card`"));
    assert!(card.contains("\ncards.vietnam-revolts.ops = 2\n"), "{card}");
    assert!(card.contains(".event = [\n  { add = { amount = 2, in = \"vietnam\" } },\n"), "{card}");
    for name in ["Vietnam Revolts", "9"] {
        assert_eq!(printed(&["list", "cards", name]), card);
    }
    assert!(printed(&["list", "countries", "UK"]).ends_with("start.influence.uk = { us = 5 }\n"));
}

#[test]
fn pasting_everything_back_or_changing_nothing_gives_the_baselines_games() {
    let pasted = |what: &str, step: usize| -> String {
        let one = |row: &String| printed(&["list", what, row.split(' ').next().unwrap()]);
        rows(what).iter().step_by(step).map(one).collect()
    };
    let (cards, countries) = (pasted("cards", 1), pasted("countries", 7));
    let study = format!(
        "games = 30\n[variants.empty]\n[variants.cards]\n{cards}[variants.countries]\n{countries}\
         [variants.changed]\n{}",
        cards.replace("cards.fidel.ops = 2", "cards.fidel.ops = 4")
    );
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", &study);
    errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]), 0);
    let games = fingerprints(&sandbox.rows());
    let same: Vec<_> = games.chunks(30).map(|arm| arm == &games[..30]).collect();
    assert_eq!(same, [true, true, true, true, false]);
}

#[test]
fn every_rule_is_listed_and_can_be_found_by_name() {
    let text = printed(&["list", "rules"]);
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let keys = tables("twilight-struggle", Topic::Rules).into_iter().flat_map(|table| table.keys);
    assert!(keys.clone().count() > 50);
    for cell in keys.flat_map(|key| key.cells) {
        assert!(words.contains(&cell.replace('`', "")), "{cell}");
    }
    assert!(text.lines().all(|line| line.chars().count() <= 100) && !text.contains('`'));
    let found = printed(&["list", "rules", "countries.iran.stab"]);
    assert!(found.contains("countries.COUNTRY.stability") && !found.contains("links"), "{found}");
    assert!(printed(&["list", "rules", "closed_at"]).contains("regions.REGION.closed_at"));

    let found = printed(&["list", "rules", "removed_after"]);
    assert!(found.contains("removed_after_event (default: false)"), "{found}");
    assert!(found.lines().count() < 12, "{found}");
}

#[test]
fn every_policy_has_a_line() {
    let text = printed(&["list", "policies"]);
    let shipped = text.lines().skip(3).take_while(|line| !line.is_empty());
    let names = shipped.filter(|line| !line.starts_with("   ")).map(str::trim);
    assert_eq!(names.collect::<Vec<_>>(), Player::NAMES);
    assert!(printed(&["list", "policies", "random"]).contains("Uniformly"));
    assert!(text.contains("\n  error_rate (default: 0)\n") && text.contains("\n  play\n"));
    assert!(printed(&["list", "policies", "command"]).contains("--allow-commands"));
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    for (arguments, nearest) in [
        (&["list", "cards", "fidle"][..], "`fidel`"),
        (&["list", "countries", "polnad"], "`poland`"),
        (&["list", "rules", "take_contorl"], "`take_control`"),
        (&["list", "policies", "standart"], "`standard`"),
        (&["list", "cards", "--game", "twilight"], "`twilight-struggle`"),
    ] {
        let message = errors(&mut brink(&Sandbox::new(), arguments), 2);
        assert!(message.contains(nearest), "{message}");
    }
}

#[test]
fn a_game_without_lists_still_names_its_policies() {
    assert_eq!(
        succeeds(sandbox::brink(&["list", "policies", "--game", "Duel"])),
        "random\nstandard\n"
    );
    fails(sandbox::brink(&["list", "policies", "waker"]), 2, "did you mean `walker`?");
    fails(sandbox::brink(&["list", "cards"]), 2, "Race has no list of cards");
}

#[test]
fn every_word_that_the_engine_reads_is_listed() {
    let text = printed(&["list", "rules"]);
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).collect();
    let mut missing = brink_twilight::Rules::vocabulary();
    missing.retain(|word| !words.contains(word));
    assert_eq!(missing, [""; 0]);
}

#[test]
fn each_listed_default_changes_nothing() {
    let default = |key: Key| {
        let [name, value] = [0, 1].map(|cell| key.cells[cell].strip_prefix('`')?.split('`').next());
        Some(format!(
            "{} = {}\n",
            name?.replace("SIDE", "us").replace("COUNTRY", "finland"),
            value?
        ))
    };
    // The tables from a card's keys on are not keys of `[rules]`.
    let tables = tables("twilight-struggle", Topic::Rules).into_iter();
    let tables = tables.take_while(|table| table.title != "A card's keys");
    let defaults: String = tables.flat_map(|table| table.keys).filter_map(default).collect();
    assert!(defaults.lines().count() > 40, "{defaults}");
    let sandbox = Sandbox::new();
    sandbox.write(
        "../study.toml",
        &format!("games = 30\nhandicap.us = 2\n[variants.same]\n{defaults}"),
    );
    errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]), 0);
    let games = fingerprints(&sandbox.rows());
    assert_eq!(games[..30], games[30..]);
}

#[test]
fn the_cards_of_variants_are_listed_with_their_switch() {
    assert!(printed(&["list", "cards", "first-lightning"]).contains("`promo_cards = true`"));
}

#[test]
fn a_name_lists_the_card_that_it_changes_in_a_study() {
    for name in ["aldrich-ames", "Aldrich Ames", "98"] {
        let text = printed(&["list", "cards", name]);
        let listed = brink_input::Node::parse("listed", &text).unwrap();
        let cards = listed.need("cards").unwrap().entries().unwrap();
        let [(id, card)] = cards else { panic!("{text}") };
        assert_eq!(id.as_str(), Some("aldrich-ames-remix"));
        assert_eq!(card.need("ops").unwrap().as_integer(), Some(3));
        assert!(text.contains("`edition = \"second\"`") && text.contains("order-hand"), "{text}");
    }
}
