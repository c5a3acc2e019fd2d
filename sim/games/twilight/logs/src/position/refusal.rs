//! Why a move or a draw of a position file is refused, where that is one of the usual slips.

use brink_kernel::Game;
use brink_twilight::{Card, Choice, Decision, Draw, Rules, State};

pub(super) fn explain(rules: &Rules, state: &State, text: &str) -> Option<String> {
    let Some(choice) = rules.move_from_text(state, text) else {
        return ambiguous_card(rules, text);
    };
    match (state.decision(), choice) {
        (Decision::Draw(side, draw), Choice::Draw(card)) => {
            let source = match draw {
                Draw::Deal | Draw::Lift | Draw::Burn => "the draw pile".to_owned(),
                Draw::Move => "the cards that may be moved".to_owned(),
                Draw::Crisis => "the set of crises that come next".to_owned(),
                Draw::Discard | Draw::DiscardOrFire | Draw::Borrow => {
                    format!("the hand of the {}", side.foe())
                }
            };
            Some(format!(
                "{} is not in {source}, from which this card is drawn",
                rules.card(card).name
            ))
        }
        (decision, _) => {
            let reason = unplayable_card(rules, state, choice).unwrap_or_default();
            Some(format!("`{text}` is not legal for the {} here{reason}", decision.chooser()?))
        }
    }
}

fn ambiguous_card(rules: &Rules, text: &str) -> Option<String> {
    let cards = rules.deck().all_named(text.trim().split_once(char::is_whitespace)?.1.trim());
    let ids: Vec<&str> = cards.iter().map(|card: Card| rules.card(card).id.as_str()).collect();
    (ids.len() > 1)
        .then(|| format!("`{text}` could mean `{}`: write the card's id", ids.join("` or `")))
}

fn unplayable_card(rules: &Rules, state: &State, choice: Choice) -> Option<String> {
    let (Decision::Round(side) | Decision::Headline(side)) = state.decision() else { return None };
    let card = choice.card()?;
    let info = rules.card(card);
    if !state.hand(side).contains(card) && rules.deck().china() != Some(card) {
        Some(format!(": it does not hold {}", info.name))
    } else if choice == Choice::Event(card) && info.side == Some(side.foe()) {
        Some(format!(
            ": the event belongs to the {}, and comes with `ops` or `event-first`",
            side.foe()
        ))
    } else if choice == Choice::Event(card) && !state.can_occur(rules, card, side) {
        Some(": the event cannot occur now".to_owned())
    } else {
        None
    }
}
