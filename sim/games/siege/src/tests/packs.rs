//! The stand-in pack, and packs and house rules that are refused.

use brink_input::{Pack, Provenance};

use super::*;
use crate::STAND_IN;

fn with_pack(text: &str) -> Result<Provenance, Diagnostic> {
    Ok(Rules::with_changes(&Node::table("pack", Node::parse("mine.toml", text)?))?.1)
}

#[test]
fn the_stand_in_holds_the_rulebooks_facts_as_facts() {
    let file = Node::parse("pack", STAND_IN).unwrap();
    for fact in [
        "limits.green_prestige = 7",
        "limits.total_war.turn_7 = 3",
        "areas.germany.level_1 = { raw = 6, factories = 4, oil = 4 }",
        "areas.ussr.pool = { raw = 6, factories = 4, oil = 1 }",
        "areas.ireland.enters = 4",
        "areas.ethiopia.start = \"none\"",
        "areas.tunisia.of = \"france\"",
        "areas.sudeten.of = \"czechoslovakia\"",
        "areas.turkey.regions = [\"middle-east\", \"balkans\"]",
        "areas.france.regions = [\"iberian-peninsula\", \"ireland-benelux\"]",
        "cards.d23.difficulty = 5",
        "cards.d36.replacement = true",
        "cards.c19.plays = \"multiple\"",
        "cards.n26.plays = \"two\"",
    ] {
        let (key, value) = fact.split_once(" = ").unwrap();
        assert_eq!(format!("{:?}", file.get_dotted(key).unwrap()), value);
        let changed =
            file.with_at(&Vec::from_iter(key.split('.').map(String::from)), Some(&name("other")));
        let mistake = Rules::with_changes(&Node::table("pack", changed)).unwrap_err();
        assert!(
            ["the rulebook gives", "expected a table"]
                .iter()
                .any(|cause| mistake.message().contains(cause)),
            "{mistake}"
        );
    }
}

#[test]
fn the_stand_in_uses_every_mechanism_and_stays_one_when_its_marks_are_deleted() {
    let words = "shift uprising clear_claims prestige mr vp pact alliance declare_war support upgrade cede conquer jointly \
        despotic not_despotic cancel modifier until offer if choose stand_by replacement mandatory needs uprising_in";
    for word in words.split(' ') {
        assert!(STAND_IN.contains(&format!("{word} = ")), "{word}");
    }
    assert_eq!(rules("").unwrap().deck.of.0.map(|deck| deck.len()), [36; 3]);
    assert!(with_pack(STAND_IN).unwrap().is_stand_in());
    let unmarked =
        Pack::read(&Node::parse("", STAND_IN).unwrap(), "democracy-under-siege").unwrap();
    let unmarked = unmarked.values().to_toml();
    let header = "pack_format = 1\ngame = 'Democracy under Siege'\nedition = 'mine'";
    let copy = with_pack(&format!("{header}\n{unmarked}")).unwrap();
    assert_eq!(copy.invented, with_pack(STAND_IN).unwrap().invented);
    assert!(copy.copied.contains(&"cards.d1".to_owned()), "{:?}", copy.copied);
    assert!(!with_pack(&STAND_IN.replace("invented = ", "checked = ")).unwrap().is_stand_in());
}

#[test]
fn a_broken_pack_is_refused_with_its_file_line_and_cause() {
    for (old, new, cause) in [
        (
            "difficulty = 5\nicons = [\"prestige\", \"non-despotic\"]\neffects = [\n  { prestige",
            "difficulty = 4\nicons = []\neffects = [\n  { prestige",
            "the rulebook gives 5",
        ),
        ("start = \"riots\"", "start = \"riot\"", "did you mean `riots`?"),
        ("{ upgrade = \"usa\" }", "{ upgrade = \"spain\" }", "expected a Power"),
        ("{ cancel = \"n29\" }", "{ cancle = \"n29\" }", "did you mean `cancel`?"),
        ("wars = 4", "wars = 40", "from 1 to 6"),
        ("[cards.c36]", "[cards.c37]", "unknown card `c37`"),
        ("game = \"democracy-under-siege\"", "game = \"chess\"", "needs a pack for"),
        (
            "riots = { zone",
            "island = { zone = \"neutral\", links = [\"nazism\"] }\nriots = { zone",
            "no path leads from `island` to Democracy",
        ),
        (
            "start = \"autocracy\"\nregions = [\"eastern-europe\"]\nresources = { raw = 2, factories = 1 }",
            "start = \"soviets\"\nregions = []\nresources = {}",
            "Poland starts in",
        ),
        ("{ alliance = [\"britain\", \"france\"] }, ", "", "an Alliance of `britain` and `france`"),
        ("turn_5 = 5,", "turn_2 = 2, turn_5 = 5,", "no Total War before turn 5"),
        ("war.start = 1", "war.start = 4", "from 1 to 3"),
    ] {
        let line = STAND_IN[..STAND_IN.find(old).unwrap()].matches('\n').count() + 1;
        let mistake = with_pack(&STAND_IN.replacen(old, new, 1)).unwrap_err();
        assert!(mistake.to_string().contains(cause), "{mistake}");
        assert!(mistake.to_string().contains(&format!("mine.toml:{line}:")), "{mistake}");
    }
    let short = &STAND_IN[..STAND_IN.find("[cards.c36]").unwrap()];
    assert!(
        with_pack(short)
            .unwrap_err()
            .message()
            .contains("`c36` is missing: each deck has 36 cards")
    );
}

#[test]
fn a_house_rule_may_change_any_number_but_no_unknown_key() {
    let changed = rules("costs.move = 1\ncards.D23.difficulty = 2\nareas.Poland.vp = 9").unwrap();
    let table = TestGame { state: changed.start(), rules: changed };
    let poland = table.rules.map.area(table.area("poland")).vp;
    assert_eq!(
        (table.rules.costs.r#move, table.rules.deck.card(table.card("d23")).difficulty, poland),
        (1, 2, 9)
    );
    for (changes, cause) in [
        ("costs.moves = 1", "did you mean `move`?"),
        ("costs.move = 0", "from 1 to 20"),
        ("players = 4", "from 2 to 3"),
        ("cards.d4.pp = 2", "unknown key `pp`"),
        ("regions.spain.name = 'Spain'", "an area's id already"),
        ("cards.d1.icons = ['despotic', 'despotic']", "listed twice"),
        ("cards.d1.needs = { nation = 'germany', in = 'neutral' }", "with a Regime Marker"),
        ("areas.ethiopia.enters = 2", "no Regime Marker to enter"),
        ("regions.balkans.coups.ethiopia = 2", "with a Regime Marker"),
        ("cards.n35.war.b = []", "needs a nation"),
        ("cards.d1.effects = { modifier = {} }", "`attempts`, `pp`, `fights` or `coups`"),
        ("cards.d1.effects = { cancel = 'd9' }", "no `stand_by` or modifier"),
        ("cards.n33.effects = { cancel = 'n33' }", "cannot cancel itself"),
    ] {
        assert!(rules(changes).unwrap_err().to_string().contains(cause), "{changes}");
    }
}

#[test]
fn a_house_rule_can_replace_a_card_whole() {
    assert!(
        rules("cards.d1.kind = 'event'").unwrap_err().help().unwrap().contains("replace = true")
    );
    let table =
        TestGame::new("cards.D1 = { replace = true, name = 'Mine', kind = 'event', era = 'hope' }");
    assert!(table.rules.deck.events.contains(table.card("d1")));
}

#[test]
fn an_effect_within_another_is_still_an_upgrade_or_in_need_of_a_target() {
    let table = TestGame::new(
        "cards.n1.effects = { choose = [{ upgrade = 'germany' }, { upgrade = 'italy' }] }
         cards.d1.effects = { if = { from_turn = 1 }, then = { support = 1 } }",
    );
    assert!(table.rules.deck.armaments.contains(table.card("n1")));
    assert!(!table.can_attempt(&table.rules, table.card("d1")));
}

#[test]
fn the_manual_names_every_key_of_the_rules() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/siege.md"))
            .unwrap();
    let defaults = Node::parse("rules", include_str!("../../data/rules.toml")).unwrap();
    for (key, value) in defaults.entries().unwrap() {
        let key = key.as_str().unwrap();
        let inner = value
            .entries()
            .unwrap_or_default()
            .iter()
            .map(|(inner, _)| format!("{key}.{}", inner.as_str().unwrap()));
        for name in
            inner.filter(|_| key != "reserves").chain((!value.is_table()).then(|| key.to_owned()))
        {
            assert!(manual.contains(&format!("`{name}")), "{name}");
        }
    }
}
