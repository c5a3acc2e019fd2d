//! How much of a game's result is down to luck.

use brink_kernel::Luck;
use brink_stats::LuckSource;

use super::Answer;
use crate::findings::{Counts, Findings};
use crate::sections::luck;
use crate::words::{Unit, percent, quoted};

/// If the interval of luck's share reaches further than this, no share is given in a sentence.
const WIDEST: f64 = 0.1;

/// A share that may be smaller than this is not divided between the dice and the cards.
const NONE_FOUND: f64 = 0.01;

/// The answer of a study that has `measure.luck`.
pub(super) fn if_asked(findings: &Findings) -> Option<Answer> {
    findings.replays.first()?;
    let arm = findings.main_series()?.most_even;
    let (shares, replays) = (shares(arm), replays(findings, arm));
    let unknown = || "These games cannot tell how much is luck.".to_owned();
    let verdict = shares.clone().or(replays.clone()).unwrap_or_else(unknown);
    let skill = findings
        .skill_gaps()
        .into_iter()
        .find(|duel| duel.share_settled().half_width() <= WIDEST)
        .map(|duel| {
            let ([better, worse], share) =
                (duel.players.map(quoted), percent(duel.share_settled()));
            format!("When the bot {better} meets {worse}, skill explains {share} of who wins.")
        });
    let advice = shares.is_some().then(|| {
        "Rank players over several games, since one game says little of who is better.".to_owned()
    });
    let is_mostly_luck =
        arm.luck.share(arm.luck.widest_source()).is_some_and(|share| share.low > 0.5);
    let answer =
        Answer { advice: advice.filter(|_| is_mostly_luck), ..Answer::new("luck", verdict) };
    let answer = answer.and(replays.filter(|_| shares.is_some())).and(skill);
    Some(answer.shown_by(luck::chart(findings, arm), luck::small_table(findings, arm)))
}

pub(super) fn if_not_asked(findings: &Findings) -> Vec<String> {
    let main = findings.main_series().filter(|_| findings.replays.is_empty());
    main.and_then(|main| shares(main.most_even)).into_iter().collect()
}

/// The share of the result that the luck terms explain, and which source has more of it.
fn shares(arm: &Counts) -> Option<String> {
    let both =
        arm.luck.share(arm.luck.widest_source()).filter(|share| share.half_width() <= WIDEST)?;
    let who = if arm.arm.is_self_play() { "Between equal bots" } else { "Between these bots" };
    if arm.luck.widest_source() == LuckSource::Dice {
        let share = Unit::Share.show(both.estimate, 0);
        return Some(format!(
            "{who}, the dice explain about {share} of who wins, and perhaps more. The luck of the cards is not measured."
        ));
    }
    let lead = arm.luck.dice_over_cards()?;
    let source = match () {
        () if both.low < NONE_FOUND => "",
        () if lead.low > 0.0 => " The dice have the larger part in that, ahead of the cards.",
        () if lead.high < 0.0 => " The cards have the larger part in that, ahead of the dice.",
        () if lead.half_width() < WIDEST / 2.0 => {
            " The dice and the cards have about equal parts in that."
        }
        () => " These games cannot tell whether the dice or the cards matter more.",
    };
    Some(format!(
        "{who}, luck explains about {} of who wins, and perhaps more.{source}",
        Unit::Share.show(both.estimate, 0)
    ))
}

/// How often a deal has another winner when it is played again with other luck.
fn replays(findings: &Findings, arm: &Counts) -> Option<String> {
    let changed = |luck| {
        let replay =
            findings.replays.iter().find(|of| (of.arm, of.reseeded) == (arm.index, luck))?;
        Some(percent(replay.results.changed()?))
    };
    let (dice, cards) = (changed(Luck::Dice)?, changed(Luck::Cards)?);
    Some(format!(
        "Playing a game again with other rolls changes the result in {dice} of the bots' games, and with other deals in \
         {cards}. That shows how easily a game turns, and not which matters more."
    ))
}
