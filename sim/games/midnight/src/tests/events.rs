//! Events that roll two dice, force a coup or remove a card, and the boxes of the naval track.

use super::*;
use crate::choice::{AggressionRight, Terms};
use crate::pack::Grade;

fn with(effects: &str) -> TestGame {
    TestGame::new(&format!("cards.test = {{ name = 'Test', enters = 1, effects = {effects} }}"))
}

#[test]
fn two_dice_are_read_by_their_sum_the_higher_or_the_lower() {
    for (keep, band) in [("", 3), (", keep = 'higher'", 2), (", keep = 'lower'", 1)] {
        let gain =
            |progress| format!("then = {{ track = 'progress', by = {progress}, side = 'us' }}");
        let bands = format!(
            "[{{ up_to = 2, {} }}, {{ up_to = 6, {} }}, {{ {} }}]",
            gain(1),
            gain(2),
            gain(3)
        );
        let mut t = with(&format!("{{ dice = 2{keep}, roll = {bands} }}"));
        assert_eq!(t.draw("test").say("2, 5").finish().gains(), [band, 0], "{keep}");
    }
}

#[test]
fn each_visits_a_country_where_its_first_effect_does_nothing() {
    let mut t = with(
        "{ each = { among = 'iran' }, then = [{ remove = 'unrest' }, { add = 'investment' }] }",
    );
    let before = t.stir("iran", 0).at("iran").investment;
    assert_ne!(t.draw("test").at("iran").investment, before);
}

#[test]
fn a_forced_coup_needs_no_unrest_and_spares_a_country_at_war() {
    let mut t = with("{ coup = true, in = 'iran' }");
    // With no cubes there the USSR rolls one die, and a 5 gives it a cube.
    assert_eq!(t.draw("test").say("5").finish().at("iran").influence, -1);
    t.set("iran", |place| place.civil_war = 1).draw("test").finish();
    assert_eq!(t.at("iran").influence, -1);
}

#[test]
fn a_removed_card_leaves_this_deck_and_the_next_and_cannot_be_added() {
    let mut t = with("[{ remove_card = 'soviet-oil' }, { add_card = 'soviet-oil' }]");
    let card = t.card("soviet-oil").index();
    (t.deck[card], t.discards[card], t.cards_left) = (2, 1, 2);
    t.draw("test").finish();
    assert_eq!((t.in_deck("soviet-oil"), t.waiting("soviet-oil"), t.cards_left), (0, 0, 1));
    let refused = rules("cards.summit.effects = { remove_card = 'us-money' }").unwrap_err();
    assert!(refused.to_string().contains("the rules need this card"));
}

#[test]
fn each_naval_box_gives_only_what_it_shows() {
    let boxes = "outlook.naval = { lead_1 = { lands = true }, lead_2 = { lands = true, blockades = true, defence = 2 } }";
    let mut t = TestGame::new(boxes);
    let modifier = |lead: i16| {
        *t.balance_mut(Track::Naval) = -lead;
        let right = AggressionRight { grade: Grade::Major, terms: Terms::Paid };
        t.attack(&t.rules, Ussr, right, t.country("algeria")).modifier
    };
    // The USSR reaches Algeria only by sea, and it has one hostile neighbour across the sea.
    assert_eq!([0, 1, 2].map(modifier), [-2, -1, 0]);
    // A navy that takes 2 turns the 5 of a success into the 3 of a failure.
    *t.balance_mut(Track::Conventional) = 2;
    t.spend(Us, "aggression, mexico, 4, 3, yes, 6");
    // The US takes two unrest for a major aggression, and one more for failing.
    assert_eq!((t.at("mexico").influence, t.at("usa").unrest), (0, 2 + 1));
}
