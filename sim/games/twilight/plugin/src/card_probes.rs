//! The changes of rules by which a study measures the cards of Twilight Struggle.

use brink_input::{Diagnostic, Node};
use brink_study::CardProbeRules;
use brink_twilight::{Card, CardSet, Period, Rules, Side};

/// The rule changes that measure the card `named`, or else every card. `written` is the TOML that `rules` came from.
pub(crate) fn probes(
    rules: &Rules,
    written: &Node,
    named: Option<&Node>,
) -> Result<Vec<CardProbeRules>, Diagnostic> {
    let deck = rules.deck();
    let mut cards: CardSet =
        Period::ALL.into_iter().flat_map(|period| deck.of_period(period)).collect();
    // The China Card is measured by who starts with it, unless a position or the civil war settles that.
    let is_given = rules.starts_before_setup() && rules.map().civil_war().is_none();
    cards |= deck.china().filter(|_| is_given).into_iter().collect();
    if let Some(name) = named {
        let card = deck.read(name)?;
        if !cards.contains(card) {
            let id = &rules.card(card).id;
            return Err(name.error(format!("`{id}` is not dealt under the study's `[rules]`")));
        }
        cards = CardSet::only(card);
    }
    cards.iter().map(|card| probe(rules, written, card)).collect()
}

fn probe(rules: &Rules, written: &Node, card: Card) -> Result<CardProbeRules, Diagnostic> {
    let info = rules.card(card);
    let name = rules.card_name(card);
    let change = |text: &str| Node::parse("the change that measures a card", text);
    if rules.deck().china() == Some(card) {
        let give = |side: Side| change(&format!("start.china.holder = '{}'", side.id()));
        let dealt = Side::BOTH.map(give).into_iter().collect::<Result<_, _>>()?;
        return Ok(CardProbeRules { card: name, blank: None, dealt });
    }
    let set = |text: &str| card_change(rules, written, card, text);
    let blank = if info.acts_when_played() { "event = []\nwhen_played = []" } else { "event = []" };
    let dealt = Side::BOTH.map(|side| set(&format!("deal_to = '{}'", side.id())));
    let blank = (!info.outline.is_empty()).then(|| set(blank)).transpose()?;
    Ok(CardProbeRules { card: name, blank, dealt: dealt.into_iter().collect::<Result<_, _>>()? })
}

/// The change of rules that sets the keys of `card` that are in `text`.
pub(crate) fn card_change(
    rules: &Rules,
    written: &Node,
    card: Card,
    text: &str,
) -> Result<Node, Diagnostic> {
    // If the study already changes this card, reuse the study's key for it, since a card can be named in several ways.
    let key_in = |table: &'static str| {
        let mut keys = written.get(table)?.entries().ok()?.iter().map(|(key, _)| key);
        Some((
            table,
            keys.find(|key| rules.deck().read(key).is_ok_and(|found| found == card))?.as_str()?,
        ))
    };
    let (table, key) =
        key_in("cards").or_else(|| key_in("new_cards")).unwrap_or(("cards", &rules.card(card).id));
    Ok(Node::table(table, Node::table(key, Node::parse("the change of a card", text)?)))
}
