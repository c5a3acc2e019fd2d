//! How much of a game's result is down to luck.

use brink_kernel::Luck;

use super::{Answer, MOST};
use crate::findings::{Counts, Findings};
use crate::words::{Unit, counted};

/// If the interval of luck's share of the result is wider than this, the headline says that there are too few games.
const WIDEST: f64 = 0.25;

pub(super) fn all(findings: &Findings) -> Vec<Answer> {
    findings.baselines().filter_map(|of| answer(findings, of.most_even)).take(MOST).collect()
}

fn answer(findings: &Findings, arm: &Counts) -> Option<Answer> {
    let replay =
        |luck| findings.replays.iter().find(|of| (of.arm, of.reseeded) == (arm.index, luck));
    let rerolled = &replay(Luck::Dice)?.results;
    let setting = findings.words().setting(arm);
    let shares = Luck::ALL.map(|luck| replay(luck)?.share_kept());
    let [Some(new_cards), Some(new_dice), Some(both)] = shares else {
        let headline = "These games cannot tell how much is luck.";
        let detail = "Luck shows only in games that each side sometimes wins.";
        return Some(Answer::new("luck", headline, detail, setting));
    };
    let headline = if both.high - both.low > WIDEST {
        "There are too few games to tell how much is luck."
    } else if new_dice.low > new_cards.high {
        "The cards settle more of the result than the dice do."
    } else if new_cards.low > new_dice.high {
        "The dice settle more of the result than the cards do."
    } else {
        "These games cannot tell whether the cards or the dice settle more."
    };
    let share = |share| Unit::Share.with_range(share);
    let mut detail = format!(
        "Over {}, new cards change the result in {}, and new dice in {}. Of the result's variance, the cards and the \
         dice together settle {}; all but the dice settles {}, and all but the cards {}.",
        counted(rerolled.deals(), "deal"),
        share(replay(Luck::Cards)?.results.changed()?),
        share(rerolled.changed()?),
        share(both),
        share(new_dice),
        share(new_cards),
    );
    if let Some(duel) = findings.skill_gaps().first() {
        let ([better, worse], settled) = (duel.players, share(duel.share_settled()));
        detail += &format!(" When “{better}” meets “{worse}”, skill settles {settled}.");
    }
    Some(Answer::new("luck", headline, detail, setting))
}
