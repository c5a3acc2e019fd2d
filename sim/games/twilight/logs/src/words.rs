//! The phrases that transcripts and positions share.

use brink_twilight::{CardSet, Country, Ending, Rules, Side, State};

/// The score, as "US 3" or "even".
pub(crate) fn score(vp: i32) -> String {
    Side::favoured_by(vp).map_or_else(|| "even".to_owned(), |side| format!("{side} {}", vp.abs()))
}

/// The influence in `country`, as "2/1" with the US first.
pub(crate) fn influence(state: &State, country: Country) -> String {
    let [us, ussr] = Side::BOTH.map(|side| state.board().influence(side, country));
    format!("{us}/{ussr}")
}

pub(crate) fn cards(rules: &Rules, cards: CardSet) -> String {
    list(cards.iter().map(|card| rules.card(card).name.clone()))
}

pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    if items.is_empty() { "nothing".to_owned() } else { items.join(", ") }
}

pub(crate) fn result(winner: Option<Side>, ending: Ending) -> String {
    match winner {
        Some(side) => format!("The {side} wins: {}", ending.name()),
        None => format!("The game is drawn: {}", ending.name()),
    }
}
