//! Saying what the engine has where a log says otherwise.

use std::mem::discriminant;

use brink_twilight::{Card, CardPurpose, Choice, Decision, Rules, Side, State};

use super::log_matcher::LogMatcher;
use super::readings::Reading;
use super::statement::Statement;
use crate::words;

/// The most legal choices that are listed.
const MAX_LISTED: usize = 12;

/// Why `line` cannot be settled or played in `state`, where `readings` of it were tried.
pub(super) fn explain(
    rules: &Rules,
    state: &State,
    matcher: &LogMatcher,
    line: Statement,
    readings: &[Reading],
) -> String {
    if line == Statement::Unknown {
        return "this is not a line that the replayer understands".to_owned();
    }
    if let Statement::Result(..) = line {
        return match state.decision() {
            Decision::Over(winner, ending) => format!(
                "the engine's result, which must be the last line, is: {}",
                words::result(winner, ending)
            ),
            _ => "the engine's game goes on, in every deal that fits the earlier lines".to_owned(),
        };
    }
    let legal = state.choices(rules);
    let refused = readings.iter().find_map(|reading| match reading {
        Reading::Choice(choice, _) if !legal.contains(*choice) => Some(*choice),
        _ => None,
    });
    let named = match line {
        Statement::Discards(_, card) | Statement::Reveals(_, card) | Statement::Plays(_, card) => {
            Some(card)
        }
        _ => refused.and_then(Choice::card),
    };
    if let Some(place) = named.and_then(|card| out_of_reach(rules, state, card)) {
        return place;
    }
    if let Some(owed) = matcher.instead_of(line) {
        return format!("the engine has {}", owed.describe(rules));
    }
    match (state.decision(), state.decision().chooser()) {
        (Decision::Over(winner, ending), _) => {
            format!("the engine has the game over ({})", words::result(winner, ending))
        }
        (Decision::Roll(side, _), _) if refused.is_some() => {
            format!("the die of the {side} has no such face")
        }
        (Decision::Roll(side, _), _) => format!("the engine has the {side} rolling a die"),
        (decision, Some(side)) => {
            let same_kind = |choice: &Choice| {
                refused.is_none_or(|refused| discriminant(&refused) == discriminant(choice))
            };
            let mut listed: Vec<Choice> = legal.iter().filter(same_kind).collect();
            if listed.is_empty() {
                listed.extend(legal.iter());
            }
            let mut moves: Vec<String> =
                listed.iter().take(MAX_LISTED).map(|&choice| rules.notation(choice)).collect();
            moves.extend(listed.get(MAX_LISTED).map(|_| "and more".to_owned()));
            let illegal = refused.map_or_else(String::new, |choice| {
                format!("`{}` is not legal; ", rules.notation(choice))
            });
            let moment = format!(
                "turn {}, round {}, DEFCON {}",
                state.turn(),
                state.round(),
                state.defcon()
            );
            match decision {
                // The hands are supplied, so listing plays from them would mislead.
                Decision::Round(_) => {
                    format!("{illegal}the engine has the {side} about to play a card ({moment})")
                }
                Decision::Headline(_) => format!(
                    "{illegal}the engine has the {side} about to pick the headline named in its title ({moment})"
                ),
                _ => format!(
                    "{illegal}the engine has the {side} to choose ({moment}) among: {}",
                    moves.join(", ")
                ),
            }
        }
        _ => "the engine has a card being drawn at random".to_owned(),
    }
}

/// Where `card` is, if that is somewhere that no deal could have taken it from.
fn out_of_reach(rules: &Rules, state: &State, card: Card) -> Option<String> {
    let takes_discards =
        matches!(state.decision(), Decision::Card(_, CardPurpose::Reclaim | CardPurpose::Replay));
    let dealt = state.draw_pile() | state.hand(Side::Us) | state.hand(Side::Ussr);
    let place = match () {
        () if rules.deck().china() == Some(card) => return None,
        () if state.removed().contains(card) => "removed from the game",
        () if state.discards().contains(card) && !takes_discards => {
            "in the discard pile, with no reshuffle since"
        }
        () if state.discards().contains(card) => return None,
        () if state.table().contains(card) => "on the table",
        () if takes_discards => "outside the discard pile",
        () if !dealt.contains(card) => "outside the deck at this point",
        () => return None,
    };
    Some(format!("the engine has {} {place}", rules.card(card).name))
}
