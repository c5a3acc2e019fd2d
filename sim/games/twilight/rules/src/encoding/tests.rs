//! The encoding is pinned, ignores spelling, and misses no change.

use std::collections::HashSet;

use brink_input::Node;
use brink_kernel::name_key;

use crate::Rules;

fn rules(changes: &str) -> Rules {
    Rules::with_changes(&Node::parse("rules", changes).unwrap()).unwrap()
}

#[test]
fn cards_are_written_as_their_events_read() {
    let rules = Rules::official();
    let card = |id| rules.deck().named(id).unwrap();
    assert_eq!(
        rules.card_encoding(card("blockade")),
        "early 1 in-deck starred ussr (event (demand-discard 3) \
         (otherwise (influence (remove 255) foe (in west-germany))))"
    );
    assert_eq!(
        rules.card_event(card("wargames")),
        "neutral (needs (= defcon 2)) (event (choose actor may (option end-game (end-game 6))))"
    );
    assert_eq!(
        rules.card_form(card("we-will-bury-you")),
        "ussr (event (defcon -) (lasting foe used (trigger action-round \
         (if (not (playing un-intervention)) (then (vp +)) (else)))))"
    );
    assert_eq!(
        rules.card_form(card("decolonization")),
        "ussr (event (influence (add +) actor (in africa southeast-asia) (picks + +)))"
    );
}

/// A change here orphans the games that users have stored under these rules.
#[test]
fn the_published_rules_keep_their_keys() {
    let keys = [
        "",
        "scenario = 'late-war'",
        "scenario = 'turn-zero'\npromo_cards = true",
        "edition = 'first'",
    ]
    .map(|changes| format!("{:016x}", name_key(&rules(changes).encoding())));
    assert_eq!(
        keys,
        ["191fa0501d4418ee", "1d507b79948490c5", "6bc447bc3919f869", "b21293f783b625f6"]
    );
}

#[test]
fn spelling_and_printed_names_make_no_difference() {
    let official = Rules::official().encoding();
    for changes in [
        "turns = 10\noptional_cards = true",
        "cards.'Fidel'.name = 'Castro'\ncountries.uk.name = 'Britain'",
        "cards.allende.event = { add = { in = ['Chile'], side = 'actor', amount = 2 } }",
    ] {
        assert_eq!(rules(changes).encoding(), official, "{changes}");
    }
}

#[test]
fn every_kind_of_change_makes_a_difference() {
    let changes = [
        "",
        "turns = 9",
        "victory_vp = 19",
        "us_needs_vp = 3",
        "draw_goes_to = 'us'",
        "first_side = 'us'",
        "max_milops = 6",
        "max_ops = 5",
        "china_vp = 2",
        "reshuffle_at_once = false",
        "round_trigger_comes_first = true",
        "china_may_strand_scoring_cards = true",
        "failed_events_may_be_played = true",
        "triggers_come_late = true",
        "chinese_civil_war = true",
        "periods.mid.turn = 5",
        "periods.mid.hand = 10",
        "periods.mid.rounds = 6",
        "setup.us.influence = 6",
        "setup.us.in = 'europe'",
        "setup.handicap_cap = 1",
        "setup.handicap_cap_counts_foe = false",
        "setup.handicap_may_stop = true",
        "dice.crisis = [6]",
        "dice.trap = [6]",
        "space_track.1.roll = 4",
        "space_track.2.ability = 'none'",
        "regions.asia.control = 'win'",
        "regions.asia.closed_at = 2",
        "countries.peru.stability = 3",
        "countries.peru.battleground = true",
        "countries.peru.links = ['chile']",
        "countries.peru.region = 'africa'",
        "countries.peru.subregions = ['southeast-asia']",
        "start.vp = 1",
        "start.turn = 2",
        "start.defcon = 4",
        "start.space.us = 1",
        "start.china.face_up = false",
        "start.influence.peru.us = 1",
        "start.in_play.us = ['containment']",
        "start.in_play.us = ['marshall-plan']",
        "cards.fidel.ops = 3",
        "cards.fidel.side = 'us'",
        "cards.fidel.period = 'mid'",
        "cards.fidel.in_deck = false",
        "cards.fidel.headline = false",
        "cards.fidel.deal_to = 'us'",
        "cards.fidel.removed_after_event = false",
        "cards.fidel.needs = 'late-war'",
        "cards.fidel.needs = ['late-war', 'action-round']",
        "cards.fidel.needs = { any = ['late-war', 'action-round'] }",
        "cards.fidel.barred_if = 'late-war'",
        "cards.fidel.when_played = [{ vp = 1 }]",
        "cards.fidel.bonus_ops = { amount = 1, in = 'cuba' }",
        "cards.fidel.event = [{ if = 'late-war', then = [{ vp = 1 }] }, { vp = 2 }]",
        "cards.fidel.event = [{ if = 'late-war', then = [{ vp = 1 }, { vp = 2 }] }]",
        "cards.fidel.event = [{ if = 'late-war', then = [{ vp = 1 }], else = [{ vp = 2 }] }]",
        "cards.shuttle-diplomacy.stays_on_table = false",
        "cards.the-china-card.in_deck = false",
        "scenario = 'turn-zero'",
        "scenario = 'turn-zero'\nstatecraft.us.kennan.modifier = 2",
        "scenario = 'turn-zero'\nstatecraft.lose_one = true",
        "scenario = 'turn-zero'\ncards.ve-day.in_deck = false",
    ];
    let mut seen = HashSet::new();
    for changes in changes {
        assert!(seen.insert(rules(changes).encoding()), "{changes}");
    }
}

#[test]
fn a_form_survives_new_amounts_a_new_id_and_a_new_map_and_no_two_published_cards_share_one() {
    let changed = rules(
        "cards.missile-envy.event = []\ncountries.peru.region = 'africa'\n\
         cards.decolonization.event = [{ add = { picks = 2, in = ['southeast-asia', 'africa'] } }]\n\
         new_cards.twin = { period = 'late', side = 'neutral', ops = 1, event = ['exchange-for-highest'] }",
    );
    let form = |rules: &Rules, id| rules.card_form(rules.deck().named(id).unwrap());
    let official = Rules::official();
    assert_eq!(form(&changed, "decolonization"), form(&official, "decolonization"));
    assert_eq!(form(&changed, "twin"), form(&official, "missile-envy"));

    let all = rules("edition = 'second'\nscenario = 'turn-zero'\npromo_cards = true");
    let forms: HashSet<_> = all.deck().all().iter().map(|card| all.card_form(card)).collect();
    assert_eq!(forms.len(), all.deck().all().len());
}
