//! Reading the moves and the cards that a script names.

use brink_input::{Diagnostic, Node, fold_name};
use brink_twilight::{Card, CardSet, Choice, Rules};

const CARD_VERBS: [&str; 6] = ["headline", "event", "ops", "event-first", "space", "card"];
const COUNTRY_VERBS: [&str; 5] = ["place", "remove", "coup", "realign", "target"];

/// One move, or a list of them that is not empty.
pub(super) fn read_moves(node: &Node, rules: &Rules) -> Result<Vec<Choice>, Diagnostic> {
    let read = |node: &Node| {
        let text = node.text()?.trim();
        let choice = rules.read_move(text).ok_or_else(|| node.locate(unreadable(text, rules)))?;
        choice.card().map(|card| in_deck(node, rules, card)).transpose()?;
        Ok(choice)
    };
    some(node)?.iter().map(read).collect()
}

/// One card, or a list of them that is not empty.
pub(super) fn read_cards(node: &Node, rules: &Rules) -> Result<CardSet, Diagnostic> {
    some(node)?.iter().map(|name| in_deck(name, rules, rules.deck().read(name)?)).collect()
}

/// One item, or a list that is not empty. An empty list would make a rule or a condition meaningless.
pub(super) fn some(node: &Node) -> Result<&[Node], Diagnostic> {
    Some(node.one_or_many())
        .filter(|items| !items.is_empty())
        .ok_or_else(|| node.error("this list is empty"))
}

fn in_deck(name: &Node, rules: &Rules, card: Card) -> Result<Card, Diagnostic> {
    if rules.deck().played_with().contains(card) {
        return Ok(card);
    }
    Err(name.error(format!("{} is not in the deck under these rules", rules.card(card).name)))
}

/// The error for a move that cannot be parsed. It names the word of `text` that is at fault.
fn unreadable(text: &str, rules: &Rules) -> Diagnostic {
    let (verb, object) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let among = |verbs: &[&str]| verbs.iter().any(|known| fold_name(known) == fold_name(verb));
    let (deck, map, object) = (rules.deck(), rules.map(), object.trim());
    if object.is_empty() || among(&["pass"]) {
        Diagnostic::new("this is not a move")
            .with_help("write one like `coup iran`, `space decolonization` or `pass`")
    } else if among(&CARD_VERBS) {
        Diagnostic::unknown("card", object, deck.all().iter().map(|card| &*deck.card(card).id))
    } else if among(&COUNTRY_VERBS) {
        Diagnostic::unknown("country", object, map.spaces().iter().map(|one| &*map.country(one).id))
    } else if among(&["option"]) {
        let answers = deck.all().iter().flat_map(|card| rules.options_of(card));
        let names = answers.filter_map(|answer| match answer {
            Choice::Option(option) => Some(rules.option_name(option)),
            _ => None,
        });
        Diagnostic::unknown("option", object, names)
    } else {
        let verbs = CARD_VERBS.into_iter().chain(COUNTRY_VERBS).chain(["option"]);
        Diagnostic::unknown("kind of move", verb, verbs)
    }
}
