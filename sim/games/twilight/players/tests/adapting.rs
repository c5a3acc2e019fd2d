//! A few of the random house rules that the example `house_rules` measures, and the pilot's own behaviour.

#[path = "../examples/house_rules/scripts.rs"]
mod scripts;

use brink_kernel::{Fingerprint, name_key};
use brink_twilight::Side;
use brink_twilight_players::{HouseRule, METHOD};

use self::scripts::{BUDGET, adapt, gains};

/// Shorter games keep the tests quick.
const SHORT: &str = "turns = 4\nperiods.mid.turn = 2\nperiods.late.turn = 3\n";

#[test]
fn no_script_beats_the_adapted_player_under_random_house_rules() {
    // A change of ops, a trap, a trigger, a random discard and new dice.
    for number in [0, 11, 20, 25, 35] {
        let HouseRule { changes, player, .. } = HouseRule::new(7, number, "new");
        let (rules, fits, learned) = adapt(&format!("{SHORT}{changes}"), 7, BUDGET / 4);
        let gains = gains(&rules, &fits, player, 500);
        assert!(gains.best() < 0.05, "{changes}{gains:?}");
        assert!(learned.games <= BUDGET / 4);
    }
}

#[test]
fn without_a_pilot_a_lasting_effect_is_valued_by_its_kind_side_and_size() {
    for (effect, is_good) in [
        ("ops = 1", true),
        ("ops = -1", false),
        ("side = 'foe', ops = -1", true),
        ("trigger = { on = 'action-round', do = [{ vp = 1 }] }", true),
        ("trigger = { on = 'action-round', do = [{ vp = -1 }] }", false),
    ] {
        let card = format!(
            "new_cards.new = {{ period = 'early', side = 'us', ops = 2, deal_to = 'us', \
             event = [{{ lasting = {{ {effect} }} }}] }}"
        );
        let (rules, fits, _) = adapt(&format!("{SHORT}{card}"), 1, 0);
        let gains = gains(&rules, &fits, Side::Us, 150);
        let wrong = if is_good { gains.never } else { gains.always };
        assert!(gains.best() < 0.06 && wrong < -0.1, "{effect}: {gains:?}");
        assert!(!is_good || gains.score > 0.6, "{effect}: {gains:?}");
    }
}

#[test]
fn an_option_whose_worth_no_trial_shows_is_learned_or_taken_over() {
    // Barring the USSR's best events for good is worth far more than 1 VP.
    let card = "new_cards.new = { period = 'early', side = 'us', ops = 1, deal_to = 'us', event = [{ choose.options = {\
        cash = [{ vp = 1 }], veto = [{ bar = ['decolonization', 'de-stalinization', 'nasser', 'vietnam-revolts', \
        'socialist-governments', 'de-gaulle-leads-france', 'suez-crisis', 'fidel', 'liberation-theology', 'opec'] }] } }] }";
    let score = |budget| {
        let (rules, fits, _) = adapt(&format!("{SHORT}{card}"), 1, budget);
        gains(&rules, &fits, Side::Us, 400).score
    };
    let (before, after) = (score(0), score(BUDGET / 2));
    assert!(after > before + 0.08, "{before} {after}");
}

/// If this fails, pilots learn other weights than before. Put the new number in `METHOD`, so that games which users
/// have stored are not mixed with new ones.
#[test]
fn the_method_is_named_by_what_a_pilot_learns() {
    let rules: String = [(20, "one"), (25, "two"), (35, "three")]
        .map(|(number, id)| HouseRule::new(7, number, id).changes)
        .concat();
    let (_, _, learned) = adapt(&format!("{SHORT}{rules}"), 1, 1_200);
    let mut hash = Fingerprint::default();
    hash.add(learned.games);
    for (name, numbers) in &learned.terms {
        hash.add(name_key(name));
        numbers.iter().for_each(|number| hash.add(number.cast_unsigned().into()));
    }
    assert!(learned.terms.values().flatten().any(|&number| number != 0));
    assert_eq!(hash.finish(), METHOD);
}
