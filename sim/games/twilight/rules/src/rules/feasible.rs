//! Refusing rules whose every value is in range, but under which a game could not be played to its end.

use brink_input::{Diagnostic, Node};

use super::Rules;
use crate::card::Period;
use crate::decision::{Decision, Die};
use crate::side::Side;
use crate::vocabulary::Step;

pub(super) const PERIODS: [&str; 3] = ["early", "mid", "late"];

/// `tree` is what `rules` were compiled from, and `changes` the study's part of it.
pub(super) fn check(rules: &Rules, tree: &Node, changes: &Node) -> Result<(), Diagnostic> {
    check_periods(rules, tree.need("periods")?)?;
    check_deck_size(rules, changes)?;
    if let Decision::Over(..) = rules.start.decision {
        return Err(tree
            .need("start")?
            .need("effects")?
            .error("these effects end the game before it starts"));
    }
    let is_fixed = |side: Side| {
        let faces = rules.faces(side, Die::Contest);
        faces.iter().all(|&face| face == faces[0])
    };
    let replays_ties = rules
        .steps
        .iter()
        .any(|step| matches!(step, Step::Contest(contest) if contest.replay_ties));
    if replays_ties && Side::BOTH.into_iter().all(is_fixed) {
        let dice = tree.need("dice")?;
        let die = dice.get_dotted("us.contest").map_or_else(|| dice.need("contest"), Ok)?;
        return Err(die.error("with one number on this die, a tie could be rolled again for ever"));
    }
    Ok(())
}

fn check_periods(rules: &Rules, node: &Node) -> Result<(), Diagnostic> {
    let [early, mid, late] = rules.periods.map(|period| period.turn);
    if early != 1 {
        return Err(node.need("early")?.need("turn")?.error("the Early War must begin on turn 1"));
    }
    if mid > late {
        return Err(node.error(format!(
            "the Late War (turn {late}) cannot begin before the Mid War (turn {mid})"
        )));
    }
    Ok(())
}

fn check_deck_size(rules: &Rules, changes: &Node) -> Result<(), Diagnostic> {
    let first = rules.start.turn();
    let turns = Period::ALL.map(|period| rules.first_turn(period).max(first));
    for turn in turns.into_iter().filter(|&turn| turn <= rules.turns) {
        let (cards, needed) = (
            (rules.cards_entering(0, turn) - rules.start.removed()).len(),
            2 * rules.hand_size(turn),
        );
        if cards < needed {
            let period = PERIODS[rules.period(turn) as usize];
            let hand = changes.get("periods").and_then(|periods| periods.get(period)?.get("hand"));
            let cause = hand.or(changes.get("cards")).or(changes.get("periods")).unwrap_or(changes);
            return Err(cause.error(format!("the deck is too small to deal: turn {turn} needs {needed} cards, and it has {cards}")));
        }
    }
    Ok(())
}
