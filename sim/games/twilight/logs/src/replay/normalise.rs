//! Rewrites a log's statements into the engine's order of play, and drops the moves that a player took back.

use brink_twilight::{CardSet, Effect, Rules};

use super::parse::Line;
use super::statement::Statement;

pub(super) fn normalise(rules: &Rules, lines: &mut Vec<Line>) {
    let mut index = 0;
    while index < lines.len() {
        drop_take_backs(rules, lines, index);
        lift_crisis_first(rules, &mut lines[index..]);
        index += 1;
    }
}

/// Each time that a play of the card drawn by Grain Sales is taken back, the card is revealed and played
/// again. Of such lines from `start` on, only the first, which reveals it, and the last choice are kept.
fn drop_take_backs(rules: &Rules, lines: &mut Vec<Line>, start: usize) {
    let reveal @ Statement::Reveals(holder, card) = lines[start].statement else { return };
    let is_choice = |line: &Line| match line.statement {
        Statement::Plays(side, played) => {
            side != holder && (played == card || rules.deck().suppressors().contains(played))
        }
        other => other == Statement::Returns(holder.foe(), card),
    };
    let repeats = |line: &&Line| line.statement == reveal || is_choice(line);
    let end = start + lines[start..].iter().take_while(repeats).count();
    if let Some(last) = lines[start..end].iter().copied().rfind(is_choice) {
        lines.splice(start + 1..end, [last]);
    }
}

/// If a side cancels the Cuban Missile Crisis before playing its card, the log prints that after the round's header,
/// which names the card. If `lines` start that way, this moves the two lines of the cancellation before the header.
fn lift_crisis_first(rules: &Rules, lines: &mut [Line]) {
    let Statement::Round { side, .. } = lines[0].statement else { return };
    let crises = rules.lasting_effects().filter(|(_, of)| matches!(of.effect, Effect::Crisis(..)));
    let crises: CardSet = crises.map(|(_, crisis)| crisis.card).collect();
    let is_vp = |line: &&Line| matches!(line.statement, Statement::Vp { .. });
    let at = 1 + lines[1..].iter().take_while(is_vp).count();
    if let [paid, ended, ..] = lines[at..]
        && matches!(paid.statement, Statement::Influence { side: payer, change: ..0, .. } if payer == side)
        && matches!(ended.statement, Statement::NoLongerInPlay(card) if crises.contains(card))
    {
        lines[..at + 2].rotate_right(2);
    }
}
