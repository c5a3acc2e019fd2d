//! §5.0, §5.1 and §5.4: the end of a turn, and of the game.

use brink_kernel::{Pending, Winner};

use super::*;
use crate::throw::Roll;

#[test]
fn the_steps_come_in_the_rulebooks_order() {
    let mut t = TestGame::new("");
    t.lead_by("old-guard").learn(Us, &["mainframe", "codebreaking"]).post(Us, "iraq", 1);
    t.set("iraq", |place| place.ready[Us] = 0).set("west-germany", |place| place.nukes[Us] = 1);
    (t.embargo, t.oil_production, *t.balance_mut(Track::Intelligence)) = (2, 1, 2);
    t.stir("iran", 1).run(&[Task::TurnEnd(1)]);
    for (roll, die) in
        [(Roll::Plan, "1"), (Roll::TradeItem, "1"), (Roll::TechTheft, "1"), (Roll::Leader(0), "3")]
    {
        assert_eq!((t.turn, t.state.throw.roll), (2, roll));
        t.say(die);
    }
    // The new leader's two cubes bring the first reform, before the embargo eases.
    assert_eq!((t.reforms, t.embargo), (1, 2));
    t.say("iran");
    assert_eq!((t.state.throw.roll, t.embargo, t.debt), (Roll::President, 1, 5));
    t.say("4, 4");
    assert_eq!((t.debt, t.at("iraq").ready[Us], t.at("ussr").unrest, t.rerolls[Us]), (6, 1, 1, 1));
    // Codebreaking has lapsed, and so is open to the mainframe's cube.
    assert!(t.may("codebreaking") && t.cards_left == 0);
    assert_eq!(t.say("jet-fighters").state.throw.roll, Roll::OilSale(5));
    assert_eq!((t.say("5").finish().in_deck("oil-sale"), t.in_deck("soviet-diplomacy")), (1, 1));
}

#[test]
fn evening_up_stops_when_one_side_has_one_marker() {
    for (before, after) in [((4, 3), (2, 1)), ((2, 2), (1, 1)), ((0, 2), (0, 2))] {
        let mut t = TestGame::new("");
        t.markers = BySide::new(before.0, before.1);
        assert_eq!(t.step(2, "").markers, BySide::new(after.0, after.1));
    }
}

#[test]
fn a_lead_of_three_wins_from_turn_four_and_any_lead_after_turn_nine() {
    use Ending::*;
    let (us, ussr) = (Winner::Side(0), Winner::Side(1));
    for (turn, stars, end) in [
        (3, 9, None),
        (4, 7, None),
        (4, 8, Some((us, SuddenDeath))),
        (8, 2, Some((ussr, SuddenDeath))),
        (8, 5, None),
        (9, 7, Some((us, MajorVictory))),
        (9, 4, Some((ussr, MinorVictory))),
        (9, 5, Some((Winner::Draw, Level))),
    ] {
        let mut t = TestGame::new("");
        (t.turn, t.markers[Us], t.progress[Us]) = (turn, stars, 5);
        t.run(&[Task::TurnEnd(1)]);
        let outcome = match t.rules.pending(&t.state) {
            Pending::Over(outcome) => Some((outcome.winner, outcome.ending)),
            _ => None,
        };
        assert_eq!(outcome, end.map(|(winner, ending)| (winner, ending as u8)), "turn {turn}");
    }
}
