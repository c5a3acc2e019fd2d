//! Explains a disagreement: what the engine expected where the log says something else.

use std::mem::discriminant;

use brink_twilight::{Card, CardPurpose, Choice, Decision, Rules, Side, State};

use super::log_matcher::LogMatcher;
use super::readings::Reading;
use super::statement::Statement;
use crate::words;

/// The most legal choices that are listed.
const MAX_LISTED: usize = 12;

/// Why `line` can be neither matched nor played in `state`. `readings` are the interpretations of it that were tried.
pub(super) fn explain(
    rules: &Rules,
    state: &State,
    matcher: &LogMatcher,
    line: Statement,
    readings: &[Reading],
) -> String {
    let legal = state.choices(rules);
    let refused = readings.iter().find_map(|reading| match *reading {
        Reading::Choice(choice, _) if !legal.contains(choice) => Some(choice),
        _ => None,
    });
    let named = match line {
        Statement::Discards(..) | Statement::Reveals(..) | Statement::Plays(..) => line.card(),
        _ => refused.and_then(Choice::card),
    };
    let has = match (line, state.decision()) {
        (Statement::Unknown, _) => {
            return "this is not a line that the replayer understands".into();
        }
        (Statement::GameOver(..), Decision::Over(winner, ending)) => {
            let result = words::result(winner, ending);
            return format!("the engine's result, which must be the last line, is: {result}");
        }
        (Statement::GameOver(..), _) => {
            return "the engine's game goes on, in every deal that fits the earlier lines".into();
        }
        _ if let Some(place) = named.and_then(|card| out_of_reach(rules, state, card)) => place,
        _ if let Some(owed) = matcher.instead_of(line) => owed.describe(rules),
        (_, Decision::Over(won, how)) => format!("the game over ({})", words::result(won, how)),
        (_, Decision::Roll(side, _)) if refused.is_some() => {
            return format!("the die of the {side} has no such face");
        }
        (_, Decision::Roll(side, _)) => format!("the {side} rolling a die"),
        (_, decision) if let Some(side) = decision.chooser() => {
            let illegal =
                refused.map(|choice| format!("`{}` is not legal; ", rules.notation(choice)));
            let (illegal, asked) = (illegal.unwrap_or_default(), question(rules, state, refused));
            return format!("{illegal}the engine has the {side} {asked}");
        }
        _ => "a card being drawn at random".to_owned(),
    };
    format!("the engine has {has}")
}

/// What the side to move is asked. If any of its choices are of the kind that was `refused`, only those are listed.
fn question(rules: &Rules, state: &State, refused: Option<Choice>) -> String {
    let when = format!("turn {}, round {}, DEFCON {}", state.turn(), state.round(), state.defcon());
    let mut listed = Vec::from_iter(state.choices(rules).iter());
    let is_alike =
        |choice: &Choice| refused.as_ref().map(discriminant) == Some(discriminant(choice));
    if listed.iter().any(is_alike) {
        listed.retain(is_alike);
    }
    let mut moves = Vec::from_iter(listed.iter().take(MAX_LISTED).map(|&one| rules.notation(one)));
    moves.extend(listed.get(MAX_LISTED).map(|_| "and more".to_owned()));
    match state.decision() {
        // The hands are made up to fit the log, so listing plays from them would mislead.
        Decision::Round(_) => format!("about to play a card ({when})"),
        Decision::Headline(_) => format!("about to pick the headline named in its title ({when})"),
        _ => format!("to choose ({when}) among: {}", moves.join(", ")),
    }
}

/// The name of `card` and where it is, if it is unavailable whatever the deal, such as "Fidel removed from the game".
fn out_of_reach(rules: &Rules, state: &State, card: Card) -> Option<String> {
    let takes_discards =
        matches!(state.decision(), Decision::Card(_, CardPurpose::Reclaim | CardPurpose::Replay));
    let dealt = state.draw_pile() | state.hand(Side::Us) | state.hand(Side::Ussr);
    let place = match () {
        () if rules.deck().china() == Some(card) => return None,
        () if state.removed().contains(card) => "removed from the game",
        () if state.discards().contains(card) && takes_discards => return None,
        () if state.discards().contains(card) => "in the discard pile, with no reshuffle since",
        () if state.table().contains(card) => "on the table",
        () if takes_discards => "outside the discard pile",
        () if !dealt.contains(card) => "outside the deck at this point",
        () => return None,
    };
    Some(format!("{} {place}", rules.card(card).name))
}
