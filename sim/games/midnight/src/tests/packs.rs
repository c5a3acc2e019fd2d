//! Packs, scenarios and house rules.

use super::*;
use crate::STAND_IN;

/// The rules with a copy of the stand-in in which `old` has become `new`.
fn edited(old: &str, new: &str) -> Result<Rules, Diagnostic> {
    assert!(STAND_IN.contains(old), "{old}");
    let pack = Node::parse("pack.toml", &STAND_IN.replacen(old, new, 1))?;
    Ok(Rules::with_changes(&Node::table("pack", pack))?.0)
}

#[test]
fn a_broken_pack_is_refused_with_its_file_line_and_cause() {
    for (old, new, cause) in [
        ("coup_at = 4", "coup_at = 3", "the rulebook gives 4"),
        ("land = [\"canada\"", "land = [\"canda\"", "did you mean `canada`?"),
        ("land = [\"canada\"", "land = [\"usa\"", "cannot link to itself"),
        ("after = \"machinery\"", "after = \"irrigation\"", "go round in a circle"),
        ("{ up_to = 5 },", "{ up_to = 1 },", "from 2 to 20"),
        (
            "{ then = { remove = \"influence\", side = \"us\", in = \"uk\" } }",
            "{ up_to = 6 }",
            "has no `up_to`",
        ),
        ("{ add = \"arsenal\", in = \"uk\" }", "{ add = \"arsenal\" }", "needs a country"),
        ("{ flag = \"cuba-has-risen\" }", "{ flag = \"cuba-rose\" }", "no effect sets this flag"),
        ("{ unlock = \"bunker\" }", "{ money = \"plain\" }", "only on a card"),
        (
            "{ track = \"oil-price\", by = -2 }",
            "{ track = \"turn\", by = -2 }",
            "no effect moves it",
        ),
        (
            "canada = { influence = { us = 2 }",
            "canada = { influence = { us = 4 }",
            "do not allow this in Canada",
        ),
        ("debt = 4", "debt = 14", "from 1 to 9"),
    ] {
        let line = 1 + STAND_IN[..STAND_IN.find(old).unwrap()].matches('\n').count();
        let mistake = edited(old, new).unwrap_err().to_string();
        assert!(
            mistake.contains(&format!("pack.toml:{line}:")) && mistake.contains(cause),
            "{line}: {mistake}"
        );
    }
}

#[test]
fn a_pack_must_keep_the_rulebooks_links() {
    let mistake = edited("sea = [\"west-germany\", \"estonia\"]", "sea = [\"estonia\"]")
        .unwrap_err()
        .to_string();
    assert!(mistake.contains("`west-germany` is linked to `sweden`"), "{mistake}");
}

#[test]
fn an_invented_value_may_be_replaced() {
    assert_eq!(edited("armies = { us = 2", "armies = { us = 4").unwrap().mats.armies[Us], 4);
}

#[test]
fn the_stand_in_uses_every_effect_and_condition() {
    let words = "add remove government track research unlock retire add_card money mission spy_again aggression new_leader
        set unset fate pick each roll choose if as each_side has worth_at_most oil among beside tech leader flag all any not";
    for word in words.split_whitespace() {
        assert!(
            [",", "{"].iter().any(|before| STAND_IN.contains(&format!("{before} {word} = "))),
            "{word}"
        );
    }
    assert!(Rules::with_changes(&Node::empty_table()).unwrap().1.is_stand_in());
}

#[test]
fn the_introductory_scenario_keeps_to_its_part_of_the_map() {
    let mut t = TestGame::set_up("scenario = 'introductory'");
    t.money(Us).say("TwoInvestments");
    let may = |id: &str| t.may(&format!("invest {id}"));
    assert!(
        ["usa", "algeria", "libya", "egypt", "syria", "kazakhstan", "ussr"].into_iter().all(may)
    );
    assert!(!["cuba", "iraq", "china", "nigeria"].into_iter().any(may));
    assert_eq!(t.at_war.len(), 3);
}

#[test]
fn the_campaign_may_start_after_a_scenario_like_it_has_ended() {
    assert_eq!(TestGame::set_up("scenarios.campaign.first_turn = 6").turn, 6);
    let ended = "scenario = 'introductory'\nscenarios.campaign.first_turn = 6";
    let error = Rules::with_changes(&Node::parse("mine.toml", ended).unwrap()).err().unwrap();
    assert!(error.to_string().contains("would end before turn 6"), "{error}");
}

#[test]
fn a_scenario_may_start_late() {
    let late = "scenario = 'late'\n[scenarios.late]\nname = 'Late'\nlike = 'campaign'\nfirst_turn = 7\nwith = 'suez'
        ussr = { leader = 'old-guard', reforms = 1, trade_items = 'technology' }";
    let mut t = TestGame::set_up(late);
    t.finish();
    let ids = ["afghanistan", "research", "soviet-diplomacy", "suez", "korea", "oil-glut"];
    assert_eq!(
        (t.turn, ids.map(|id| t.in_deck(id)), t.on_offer),
        (7, [1, 1, 1, 1, 0, 0], [false, false, true])
    );
}

#[test]
fn a_house_rule_changes_a_number_and_a_misspelt_one_is_refused() {
    let mut t = TestGame::new("influence.target = 4");
    assert_eq!(
        t.spend(Us, "TwoRolls, influence iraq, 4, influence iraq, 3").at("iraq").influence,
        1
    );
    assert!(
        rules("influence.targit = 4").unwrap_err().to_string().contains("did you mean `target`?")
    );
}

#[test]
fn what_could_not_play_as_written_is_refused() {
    let card = |id: &str, effect: &str| {
        format!("cards.{id} = {{ name = 'New', enters = 1, effects = {effect} }}\n")
    };
    for (changes, cause) in [
        (
            &*(card("a", "{ add_card = 'b' }") + &card("b", "{ add_card = 'a' }")),
            "keep the turn from ending",
        ),
        ("cards.debt-money.effects = { track = 'debt', by = 1 }", "keep the turn from ending"),
        (&card("a", "{ if = { leader = 'stalin' } }"), "needs a `then`"),
        (
            &card("a", "{ pick = 1, where = { among = 'usa' }, then = [] }"),
            "no country can meet this",
        ),
        (&card("a", "{ government = 'own', in = 'usa' }"), "cannot change"),
        ("cards.tito.enters = 12", "from 1 to 9"),
        ("cards.us-money.copies = 2", "the `money` table"),
        ("techs.icbm.after = 'machinery'", "not all that it comes after"),
        ("techs.icbm.effects = { research = 1 }", "a technology cannot use `research`"),
        ("leaders.hardliner.from = 4", "from this total already"),
        ("scenarios.campaign.without = 'us-money'", "`less_money`"),
        ("scenarios.campaign.ussr.techs = 'space-launch-vehicle'", "has researched this already"),
        ("scenarios.campaign.countries.china.french_army = true", "only one French army"),
    ] {
        let mistake = rules(changes).unwrap_err().to_string();
        assert!(mistake.contains(cause), "{mistake}");
    }
}

#[test]
fn a_pack_may_word_a_name_its_own_way_but_must_keep_the_rulebooks_rewards_wars_and_waterways() {
    edited("name = \"Sweden\"", "name = \"Finland/Sweden\"").unwrap();
    for (old, new, cause) in [
        ("\"warheads\", by = 2", "\"warheads\", by = 3", "by = 2"),
        ("copies = 2\nfate = \"cycle\"", "copies = 2\nfate = \"remove\"", "so they cycle"),
        ("[countries.spain]", "[countries.spain]\nwaterway = true", "the waterways are"),
    ] {
        assert!(edited(old, new).unwrap_err().to_string().contains(cause), "{new}");
    }
}

#[test]
fn a_house_rule_replaces_a_cards_effects() {
    let mut t = TestGame::new("cards.tito.effects = { track = 'progress', by = 1 }");
    assert_eq!(t.draw("tito").finish().gains(), [0, 1]);
}

#[test]
fn a_scenario_like_another_sets_up_its_own_countries_anew_and_lets_stalin_die() {
    let late = "scenario = 'late'\n[scenarios.late]\nname = 'Late'\nlike = 'campaign'\nfirst_turn = 3\nwith = 'suez'
        countries.uk.influence.ussr = 1\nussr = { techs = 'space-launch-vehicle', cubes = {} }";
    let mut t = TestGame::set_up(late);
    assert_eq!((t.finish().at("uk").influence, t.in_deck("stalin"), t.in_deck("suez")), (-1, 1, 1));
}

#[test]
fn a_house_rule_that_breaks_the_stand_in_is_shown_at_its_own_line() {
    let mistake = rules("victory.lead = 4\narmies.us = 1\nspies.us = 0").unwrap_err();
    assert_eq!((mistake.file(), mistake.line()), (Some("rules.toml"), Some(3)), "{mistake}");
    assert!(mistake.message().contains("does not fit `scenarios.campaign"), "{mistake}");
}
