//! The tutorial turn of §8.0, card by card. Where it gives no dice, any that fit its account are used.

use super::*;

impl TestGame {
    /// Plays a card, and requires the USSR's homeland unrest and each side's progress after it.
    #[track_caller]
    fn play(&mut self, answers: &str, unrest: u8, progress: [u8; 2]) -> &mut TestGame {
        self.say(answers);
        if self.cards_left > 0 {
            self.finish();
        }
        self.state.validate(&self.rules).unwrap();
        assert_eq!(
            (self.at("ussr").unrest, Side::BOTH.map(|side| self.progress[side])),
            (unrest, progress)
        );
        self
    }
}

#[test]
fn t9_the_tutorial_turn() {
    let mut t = TestGame::set_up("scenario = 'introductory'");
    assert_eq!(t.finish().cards_left, 27);

    assert_eq!(t.play("atomic-energy-act, 5", 1, [2, 3]).at("uk").influence, 0);
    t.play("popular-unrest, 3, west-germany, east-germany", 1, [2, 3]);
    assert_eq!(["west-germany", "east-germany"].map(|id| t.at(id).all_unrest()), [2, 2]);
    let west = t.play("berlin-blockade, option 2, 4", 2, [2, 3]).at("west-germany");
    assert_eq!((west.all_unrest(), west.investment), (1, 1));
    t.play("soviet-famine, 3, option 1", 4, [2, 3]);
    assert!(t.is_in_crisis(&t.rules, Ussr));
    t.play(
        "us-money, TwoInvestments, invest uk, invest west-germany, trade west-germany, 5, 1",
        4,
        [4, 3],
    );
    assert_eq!(
        (t.at("west-germany").investment, t.at("west-germany").worth, t.at("uk").investment),
        (0, 2, 1)
    );

    // #6. In a crisis, the first piece may go anywhere, and the second then has no choice.
    t.say("soviet-money, SpyAndInvestment, spy ussr, invest ussr, calm ussr");
    assert_eq!(t.at("ussr").unrest, 3);
    t.play("suppress ussr, 5, 1", 2, [4, 3]);
    let three =
        "ThreeInvestments, invest estonia, invest ukraine, invest east-germany, calm east-germany";
    assert_eq!(
        t.play(&format!("military-exports, {three}"), 2, [4, 3]).at("east-germany").all_unrest(),
        1
    );
    t.play("war-reparations, 1", 2, [4, 3]).play("red-army, 3", 2, [4, 3]);
    assert_eq!([t.waiting("war-reparations"), t.waiting("red-army")], [1, 1]);
    t.play("navy-arms-race, greece, 4, 1", 2, [4, 3]);
    assert_eq!((t.at("greece").investment, t.cubes_on(Us, "nuclear-submarines")), (2, 1));

    // #11
    assert_eq!(t.play("civil-war, 6, greece", 2, [4, 3]).at("greece").civil_war, 2);
    t.play(
        "soviet-money, SpyAndRoll, spy usa, influence hungary, 3, steal usa, 1, 2, steal usa, 3, 5",
        2,
        [4, 3],
    );
    assert_eq!(
        (t.at("hungary").influence, t.at("usa").spies[Ussr], t.at("usa").ready[Ussr]),
        (-1, 2, 0)
    );
    assert_eq!(t.play("nazi-spies, 4", 2, [4, 3]).at("east-germany").spies[Ussr], 1);
    assert!(t.play("paperclip, 2", 2, [4, 3]).knows(Ussr, "space-launch-vehicle"));
    t.play("us-money, counter usa, 1, 5, Research, codebreaking, 3, 2", 2, [4, 3]);
    assert_eq!((t.at("usa").spies[Ussr], t.rerolls[Us], t.theft_box), (1, 1, 0));

    // #16
    t.say("authoritarian-unrest, 3, egypt");
    assert!(!t.may("egypt"));
    t.play("sweden, 1, 3", 2, [4, 3]);
    assert_eq!(
        (t.at("egypt").unrest, t.at("egypt").is_occupied, t.at("sweden").unrest),
        (0, true, 1)
    );
    t.play("stalin, 3, east-germany, 4, 5", 3, [4, 3]);
    assert_eq!((t.at("east-germany").all_unrest(), t.in_deck("reparations-money")), (2, 1));
    assert_eq!((t.leader_id(), t.waiting("destalinisation")), ("reformer", 2));
    t.say("civil-war, 6, 4, 3, 3, 3").pass_until(|t| t.may("1"));
    assert_eq!((t.at("estonia").is_occupied, t.markers[Ussr], t.progress[Ussr]), (true, 2, 1));
    t.play("6, 4, 3, 3, 3, 3, 4, 2, 4", 3, [4, 3]);
    assert_eq!(
        (t.at("ukraine").civil_war, t.at("greece").civil_war, t.at("greece").investment),
        (0, 1, 0)
    );
    t.play("tito, 4", 4, [4, 3]);
    assert_eq!([t.at("greece").investment, t.at("hungary").investment], [-1, -1]);
    assert_eq!(t.play("mccarthy, 6, 2, 2", 4, [4, 3]).at("usa").unrest, 2);

    // #21. The second stolen cube has nowhere else to go.
    t.play("spy-agencies, steal usa, 2, 5, atomic-bomb, 3", 4, [4, 3]);
    assert!(t.knows(Ussr, "atomic-bomb") && t.pool[Ussr][Weapon::Bomber as usize] > 0);
    assert_eq!((t.warheads[Ussr], t.at("usa").tech_theft, t.spies_out[Us]), (1, 0, 1));
    t.play("research, machinery, mainframe", 4, [4, 0]);
    assert_eq!((t.markers[Ussr], t.plan, t.cubes_on(Us, "mainframe")), (3, None, 1));
    t.say("soviet-money, suppress ussr, 3, 5").pass_until(|t| t.may("TwoInvestments"));
    assert_eq!(t.at("ussr").unrest, 3);
    t.play("TwoInvestments, invest ussr, invest turkey, calm ussr", 2, [4, 0]);
    t.play("us-money, build bomber", 3, [4, 0]);
    assert_eq!((t.track(Track::Nuclear, Us), t.markers[Us]), (3, 2));
    t.play("reparations-money, TwoInvestments, invest ussr, invest uk, calm ussr", 2, [4, 0]);
    assert_eq!((t.at("uk").investment, t.waiting("reparations-money")), (0, 0));

    // #26
    assert_eq!(t.play("popular-unrest, 1, turkey", 2, [4, 0]).at("turkey").investment, 0);
    let israel = t.play("israeli-independence, 5", 2, [3, 0]).at("israel");
    assert_eq!((israel.civil_war, israel.is_occupied), (1, false));
    let rolls =
        "influence uk, 2, reroll 1 by president, 5, influence uk, 1, reroll 1 by intelligence, 6";
    assert_eq!(t.play(&format!("us-money, TwoRolls, {rolls}"), 2, [5, 0]).at("uk").influence, 2);

    // The plan, the trade item and the theft; no leader roll; the reform; the president.
    t.say("1, 1, 1");
    assert_eq!((t.turn, t.markers, t.reforms, t.reform_cubes), (2, BySide::new(1, 2), 1, 0));
    t.play("ussr, 4, 4", 1, [5, 0]);
    assert_eq!(
        (t.leader_id(), t.in_deck("soviet-diplomacy"), t.in_deck("oil-sale")),
        ("reformer", 1, 0)
    );
    assert_eq!(
        (t.knows(Us, "codebreaking"), t.track(Track::Intelligence, Us), t.rerolls[Us]),
        (false, 0, 0)
    );
    assert_eq!((t.at("ussr").ready[Ussr], t.debt), (2, t.rules.scenario.start.debt + 1));
}
