//! The orders in which a log prints what a lasting effect does.

use brink_twilight::Side::{Us, Ussr};
use brink_twilight::{Decision, Ending, Rules, State};

use crate::staging::{Scene, announcing, cut};
use crate::{LOG, agrees, replayed};

const U2: Scene = Scene {
    us: &["un-intervention", "allende"],
    ussr: &["u2-incident"],
    moves: &[
        (1, Ussr, "event u2"),
        (1, Us, "event un-intervention"),
        (1, Us, "card allende"),
        (2, Ussr, "ops"),
    ],
    ..Scene::MID_WAR
};

fn ussr_has_won(_: &Rules, state: &State) -> bool {
    state.decision() == Decision::Over(Some(Ussr), Ending::VictoryPoints)
}

#[track_caller]
fn ussr_wins(log: &str) {
    for log in [log.to_owned(), format!("{log}USSR wins by Victory Points\n")] {
        agrees(&log);
        assert_eq!(replayed(&log).result, Some((Some(Ussr), Ending::VictoryPoints)));
    }
}

#[test]
fn u2_incident_pays_before_or_after_un_intervention_is_named_and_leaves_play() {
    let through_grain_sales = Scene {
        us: &["grain-sales", "allende"],
        ussr: &["u2-incident", "un-intervention"],
        moves: &[
            (1, Ussr, "event u2"),
            (1, Us, "event grain-sales"),
            (1, Us, "event un-intervention"),
            (1, Us, "card allende"),
            (2, Ussr, "ops"),
        ],
        ..U2
    };
    for scene in [U2, through_grain_sales] {
        let log = announcing(&scene.log(), "U2 Incident*");
        let (before, lines, after) = cut(&log, "Event: UN Intervention", 2);
        let ([event, vp], leaves) = ([lines[0], lines[1]], "U2 Incident* is no longer in play.\n");
        assert!(vp.starts_with("USSR gains 1 VP"), "{vp}");
        for order in [[vp, leaves, event], [vp, event, leaves], [event, vp, leaves]] {
            agrees(&[before, &order.concat(), after].concat());
        }
        let (ops, next_round) = after.split_at(after.find("Turn 4, USSR AR2").unwrap());
        agrees(&[before, vp, event, ops, leaves, next_round].concat());
        for wrong in [[event, "", ""], [vp, event, vp]] {
            assert!(replayed(&[before, &wrong.concat(), after].concat()).disagreement.is_some());
        }
    }
}

#[test]
fn u2_incident_may_win_before_un_intervention_or_its_partner_is_named() {
    let log = Scene { moves: &U2.moves[..2], wanted: ussr_has_won, ..U2 }.log();
    let (before, lines, _) = cut(&log, "Event: UN Intervention", 2);
    ussr_wins(&[before, lines[1]].concat());
    ussr_wins(&[before, lines[1], lines[0]].concat());
}

#[test]
fn yuri_and_samantha_may_win_after_the_coup_is_rolled() {
    let scene = Scene {
        rules: "triggers_come_late = true",
        turn: 8,
        us: &["the-iron-lady"],
        ussr: &["yuri-and-samantha"],
        moves: &[(1, Ussr, "event yuri"), (1, Us, "ops the-iron-lady"), (1, Us, "coup")],
        wanted: ussr_has_won,
    };
    let log = scene.log();
    let (_, lines, _) = cut(&log, "Target: ", usize::MAX);
    assert!(lines[1].contains("2x"), "{lines:?}");
    assert_eq!(lines.last(), Some(&"USSR gains 1 VP. Score is USSR 20.\n"));
    ussr_wins(&log);
}

#[test]
fn flower_power_may_win_after_a_war_that_comes_before_the_ops() {
    let scene = Scene {
        rules: "triggers_come_late = true",
        turn: 5,
        us: &["korean-war"],
        ussr: &["flower-power"],
        moves: &[(1, Ussr, "event flower-power"), (1, Us, "event-first korean-war")],
        // The war is lost, or it would have taken the US's influence and paid VP itself.
        wanted: |rules, state| {
            let korea = rules.map().named("south-korea").unwrap();
            ussr_has_won(rules, state) && state.board().influence(Us, korea) > 0
        },
    };
    let log = scene.log();
    let (_, lines, _) = cut(&log, "Event: Korean War", usize::MAX);
    assert!(lines[2].starts_with("DEFEAT"), "{lines:?}");
    ussr_wins(&log);
}

#[test]
fn we_will_bury_you_pays_ahead_of_a_discard_to_quagmire_or_is_averted() {
    let trapped = Scene {
        ussr: &["quagmire", "we-will-bury-you"],
        moves: &[(0, Ussr, "headline quagmire"), (1, Ussr, "event we-will"), (1, Us, "card")],
        ..Scene::MID_WAR
    };
    let leaves = "We Will Bury You* is no longer in play.\n";
    let log = announcing(&trapped.log(), "We Will Bury You*");
    let (before, lines, after) = cut(&log, "US discards", 2);
    assert!(lines[1].starts_with("USSR gains 3 VP"), "{lines:?}");
    agrees(&[before, lines[1], lines[0], after, leaves].concat());

    let averted = Scene {
        ussr: &["we-will-bury-you"],
        moves: &[(1, Ussr, "event we-will"), (1, Us, "event un-intervention")],
        ..U2
    };
    agrees(&(announcing(&averted.log(), "We Will Bury You*") + leaves));
}

/// By the rules, UN Intervention would avert it.
#[test]
fn we_will_bury_you_pays_though_grain_sales_leads_to_un_intervention() {
    let scene = Scene {
        us: &["grain-sales", "un-intervention"],
        ussr: &["we-will-bury-you", "allende"],
        moves: &[
            (1, Ussr, "event we-will"),
            (1, Us, "event grain-sales"),
            (1, Us, "event un-intervention"),
        ],
        ..Scene::MID_WAR
    };
    let log = scene.log();
    let (_, _, entry) = cut(&log, "Turn 4, US AR1", 0);
    assert!(entry.contains("USSR gains 3 VP"), "{entry}");
    agrees(&log);
}

#[test]
fn the_missile_crisis_may_be_lifted_ahead_of_an_event() {
    let scene = Scene {
        us: &["panama-canal-returned"],
        ussr: &["cuban-missile-crisis"],
        moves: &[
            (1, Ussr, "event cuban"),
            (1, Us, "option lift-crisis"),
            (1, Us, "event panama-canal"),
        ],
        ..Scene::MID_WAR
    };
    let log = announcing(&scene.log(), "Cuban Missile Crisis*");
    let (before, lines, after) = cut(&log, "US -2 in", 2);
    let (header, event) = lines[1].split_at(lines[1].find("Event:").unwrap());
    let leaves = "Cuban Missile Crisis* is no longer in play.\n";
    agrees(&[before, header, lines[0], leaves, event, after].concat());
}

#[test]
fn an_event_in_play_twice_leaves_play_twice() {
    let scene = Scene {
        ussr: &["red-scare-purge", "salt-negotiations"],
        moves: &[
            (0, Ussr, "headline red-scare"),
            (1, Ussr, "event salt"),
            (1, Ussr, "card red-scare"),
            (2, Ussr, "event red-scare"),
            (7, Us, "ops"),
        ],
        ..Scene::MID_WAR
    };
    let log = announcing(&scene.log(), "Red Scare/Purge");
    let (before, after) = log.split_at(log.find("Turn 5, Headline").unwrap());
    let leaving = |times: usize| {
        [before, &"Red Scare/Purge is no longer in play.\n".repeat(times), after].concat()
    };
    agrees(&leaving(2));
    assert!(replayed(&leaving(3)).disagreement.is_some());
}

/// The new dialect leaves out the empty field, so the first line stands where the card would.
#[test]
fn an_entry_with_no_card_may_have_lines() {
    let scene = Scene {
        turn: 8,
        us: &["north-sea-oil"],
        moves: &[(1, Us, "event north-sea-oil"), (8, Us, "pass")],
        ..Scene::MID_WAR
    };
    let log = announcing(&scene.log(), "North Sea Oil*");
    let (before, _, _) = cut(&log, "Turn 8, US AR8", 1);
    agrees(&format!("{before}Turn 8, US AR8: North Sea Oil* is no longer in play.\n"));

    let (before, _, _) = cut(LOG, "Turn 2, Headline Phase", 1);
    agrees(&format!("{before}Turn 2, Headline Phase: DEFCON improves to 4\n"));
}
