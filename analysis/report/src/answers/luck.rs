//! How much is luck.

use brink_kernel::Luck;

use super::Answer;
use crate::findings::Findings;
use crate::words::{Unit, counted, kept};

/// An interval that is wider than this says nothing worth a headline.
const WIDEST: f64 = 0.25;

pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let mut arms = findings.baselines().map(|series| findings.most_even_index(series));
    let arm = arms.find(|&arm| findings.replays.iter().any(|replay| replay.arm == arm))?;
    let results = |luck: Luck| {
        Some(&findings.replays.iter().find(|of| (of.arm, of.reseeded) == (arm, luck))?.results)
    };
    let setting = findings.words().setting(&findings.arms[arm]);
    let shares = Luck::ALL.map(|luck| results(luck)?.correlation());
    let [Some(dice), Some(cards), Some(both)] = shares else {
        let detail = "Luck shows only in games that each side sometimes wins.";
        return Some(Answer::new(
            "luck",
            "These games cannot tell how much is luck.",
            detail,
            setting,
        ));
    };
    let headline = match () {
        () if both.high - both.low > WIDEST => {
            "There are too few games to tell how much is luck.".to_owned()
        }
        () if cards.low > dice.high => {
            "The cards settle more of the result than the dice do.".to_owned()
        }
        () if dice.low > cards.high => {
            "The dice settle more of the result than the cards do.".to_owned()
        }
        () => "These games cannot tell whether the cards or the dice settle more.".to_owned(),
    };
    let share = |share| Unit::Share.with_range(share);
    let mut detail = format!(
        "Of the result's variance, {} settle {}, {} {}, and {} {}. With new dice alone, the result changes in {} of {}.",
        kept(Luck::Choices),
        share(both),
        kept(Luck::Dice),
        share(cards),
        kept(Luck::Cards),
        share(dice),
        share(results(Luck::Dice)?.changed()?),
        counted(results(Luck::Dice)?.deals(), "deal"),
    );
    if let Some(duel) = findings.steps_of_skill().first() {
        let [better, worse] = duel.players;
        detail += &format!(
            " When “{better}” meets “{worse}”, skill settles {}.",
            share(duel.share_settled())
        );
    }
    Some(Answer::new("luck", headline, detail, setting))
}
