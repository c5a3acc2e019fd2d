//! Reading the deck in two passes: first each card's name, side and ops, so that events can name any card; then events.

use brink_input::effects::Language;
use brink_input::{Diagnostic, Node, fold_name};
use brink_kernel::{Member, name_key};

use super::effects::{Compiler, EffectSource};
use super::house_rules::{DICE_DECKS, DRAFT, HouseRule};
use super::program::Program;
use crate::card::{Card, CardInfo, CardSet, Deck, MAX_CARDS, MAX_PRINTED_OPS, Period};
use crate::map::Map;
use crate::side::Side;
use crate::vocabulary::{Action, InForce, Pile, Step};

pub(super) const CARD_KEYS: [&str; 19] = [
    "number",
    "name",
    "period",
    "side",
    "ops",
    "scoring",
    "china",
    "removed_after_event",
    "optional",
    "in_deck",
    "headline",
    "stays_on_table",
    "bonus_ops",
    "deal_to",
    "crisis",
    "needs",
    "barred_if",
    "when_played",
    "event",
];

pub(super) fn read(
    cards: &Node,
    house_rules: &[HouseRule],
    map: &Map,
    optional_cards: bool,
    program: &mut Program,
) -> Result<Deck, Diagnostic> {
    let entries = cards.entries()?;
    if let Some((id, _)) = entries.get(MAX_CARDS) {
        return Err(id.error(format!("the engine holds at most {MAX_CARDS} cards")));
    }
    let mut deck = Deck::default();
    for (card, (id, node)) in CardSet::first_n(entries.len()).iter().zip(entries) {
        let fields = node.fields(&CARD_KEYS)?;
        check_kind(fields)?;
        deck.cards.push(read_face(id.text()?, fields)?);
        deck.deal_keys.push(name_key(id.text()?));
        let wanted = optional_cards || !fields.flag_or("optional", false)?;
        index_face(&mut deck, card, fields, fields.flag_or("in_deck", wanted)?)?;
    }
    let rules = house_rules.iter().map(|rule| add_house_rule(&mut deck, rule));
    let rules: Vec<Card> = rules.collect::<Result<_, _>>()?;
    for (card, (_, node)) in deck.all().iter().zip(entries) {
        read_event(&mut deck, card, node, map, program)?;
    }
    for (card, rule) in rules.into_iter().zip(house_rules) {
        let event =
            rule.effects.clone().map_or_else(Node::empty_table, |of| Node::table("event", of));
        read_event(&mut deck, card, &event, map, program)?;
    }
    Ok(deck)
}

fn add_house_rule(deck: &mut Deck, rule: &HouseRule) -> Result<Card, Diagnostic> {
    let (card, id) = (Card::from_index(deck.cards.len()), &rule.id);
    if deck.cards.len() == MAX_CARDS {
        let message =
            format!("the engine holds at most {MAX_CARDS} cards and house rules together");
        return Err(rule.place.error(message));
    }
    if deck.cards.iter().any(|other| fold_name(&other.id) == fold_name(id)) {
        return Err(rule
            .place
            .error(format!("there is already a card or a house rule called `{id}`")));
    }
    deck.cards.push(CardInfo { id: id.clone(), name: rule.name.clone(), ..CardInfo::default() });
    deck.deal_keys.push(name_key(id));
    rule.sides.iter().for_each(|&side| deck.house_rules[side].insert(card));
    match id.as_str() {
        DRAFT if rule.effects.is_none() => deck.draft = Some(card),
        DICE_DECKS if rule.effects.is_none() => deck.dice_decks = Some(card),
        _ => {}
    }
    Ok(card)
}

/// Rejects keys that would do nothing on the China Card or on a Turn Zero crisis, which are not played as cards are.
fn check_kind(fields: &Node) -> Result<(), Diagnostic> {
    let (kind, keys): (&str, &[&str]) = if fields.flag_or("china", false)? {
        (
            "the China Card",
            &["name", "number", "china", "period", "side", "ops", "in_deck", "bonus_ops"],
        )
    } else if fields.get("crisis").is_some() {
        ("a crisis", &["name", "crisis", "in_deck", "event"])
    } else {
        return Ok(());
    };
    let fixed = |key: &str, value: &Node| {
        [("period", "early"), ("side", "neutral")]
            .iter()
            .any(|&(name, only)| key == name && value.as_str() != Some(only))
    };
    for (key, value) in fields.entries()? {
        let name = key.text()?;
        if !keys.contains(&name) || fixed(name, value) {
            return Err(key.error(format!("`{name}` cannot be changed for {kind}")));
        }
    }
    Ok(())
}

fn read_side(node: &Node) -> Result<Option<Side>, Diagnostic> {
    match Side::named(node.text()?) {
        Some(side) => Ok(Some(side)),
        None => node.one_of("side", ["us", "ussr", "neutral"]).map(|_| None),
    }
}

fn read_face(id: &str, fields: &Node) -> Result<CardInfo, Diagnostic> {
    let crisis = fields.get("crisis").is_some();
    let ops = match (fields.flag_or("scoring", false)?, fields.get("ops")) {
        (true, Some(ops)) => return Err(ops.error("a scoring card has no ops")),
        (true, None) => 0,
        (false, _) if crisis => 1,
        (false, _) => fields.need_number("ops", 1..=MAX_PRINTED_OPS as i32)?,
    };
    Ok(CardInfo {
        id: id.to_owned(),
        name: fields.optional("name", Node::text)?.unwrap_or(id).to_owned(),
        number: fields
            .optional("number", |node| node.number(1..=9999))?
            .map(|number| number as u16),
        period: if crisis { Period::Early } else { fields.need("period")?.decode()? },
        side: if crisis { None } else { read_side(fields.need("side")?)? },
        ops,
        starred: fields.flag_or("removed_after_event", false)?,
        stays_on_table: fields.flag_or("stays_on_table", false)?,
        ..CardInfo::default()
    })
}

fn index_face(deck: &mut Deck, card: Card, fields: &Node, in_deck: bool) -> Result<(), Diagnostic> {
    let CardInfo { period, side, ops, .. } = *deck.card(card);
    if fields.flag_or("china", false)? {
        if deck.china.is_some() {
            return Err(fields.need("china")?.error("there can be only one China Card"));
        }
        deck.china = in_deck.then_some(card);
    } else if let Some(wave) = fields.optional("crisis", |wave| wave.number(1..=2))? {
        deck.crises[wave as usize - 1].set(card, in_deck);
    } else if in_deck {
        deck.periods[period as usize].insert(card);
    }
    if let Some(side) = fields.optional("deal_to", Side::read)? {
        deck.dealt_to[side].insert(card);
    }
    if let Some(side) = side {
        deck.owned[side].insert(card);
    }
    deck.scoring.set(card, ops == 0);
    deck.not_for_headlines.set(card, !fields.flag_or("headline", true)?);
    deck.ops_at_least[..=ops as usize].iter_mut().for_each(|cards| cards.insert(card));
    Ok(())
}

fn read_event(
    deck: &mut Deck,
    card: Card,
    fields: &Node,
    map: &Map,
    program: &mut Program,
) -> Result<(), Diagnostic> {
    let (first_step, first_lasting) = (program.steps.all.len(), program.lasting.all.len());
    let mut compiler = Compiler::new(map, deck, card, program);
    let mut info = deck.card(card).clone();
    // A condition that can never stop the event is dropped, so that play need not test it.
    info.needs = fields
        .optional("needs", |needs| compiler.condition(needs))?
        .filter(|needs| !needs.is_always());
    let barred_if = fields.get("barred_if").filter(|bar| !bar.one_or_many().is_empty());
    info.barred_if =
        barred_if.map(|bar| compiler.condition(bar)).transpose()?.filter(|bar| !bar.is_never());
    info.bonus_ops = fields.optional("bonus_ops", |bonus| compiler.area_modifier(bonus, 1..=4))?;
    let effects = |key: &str| fields.get(key).filter(|effects| !effects.one_or_many().is_empty());
    let is_card = !deck.house_rules().contains(card);
    let source = if is_card { EffectSource::Event } else { EffectSource::Other };
    info.event = effects("event").map(|event| compiler.script(event, source)).transpose()?;
    info.when_played = effects("when_played")
        .map(|effects| compiler.script(effects, EffectSource::Other))
        .transpose()?;
    info.follows = compiler.follows;
    deck.remembered |= info.follows;
    deck.conditional.set(card, info.needs.is_some() || info.barred_if.is_some());

    let slots = first_lasting..program.lasting.all.len();
    info.lasting =
        slots.flat_map(|slot| Side::BOTH.map(|actor| InForce::new(slot, actor))).collect();
    for step in &program.steps.all[first_step..] {
        index_step(deck, card, &mut info, step, map);
        info.area |= step.area() | info.scores;
        info.outline.extend(step.letter());
    }
    deck.cards[card.index()] = info;
    Ok(())
}

/// Classifies `card` by one step of its event: a war step makes it a war card, for example. So a study that changes
/// the event also changes the card's kind.
fn index_step(deck: &mut Deck, card: Card, info: &mut CardInfo, step: &Step, map: &Map) {
    match step {
        Step::EndGame { .. } => info.ends_game = true,
        Step::War(_) => deck.wars.insert(card),
        Step::CancelHeadline => deck.headline_cancellers.insert(card),
        Step::SuppressEvent => deck.suppressors.insert(card),
        Step::Score(region) => info.scores |= map.regions[*region].countries,
        Step::ScoreCountries { area, .. } => info.scores |= *area,
        Step::Bar(cards) => {
            info.bars |= *cards;
            deck.remembered.insert(card);
        }
        Step::RemoveCard(cards) | Step::AddCard(cards) => deck.movable |= *cards,
        Step::Postpone(cards) => {
            deck.movable |= *cards;
            deck.postponable |= *cards & deck.periods[Period::Early as usize];
        }
        Step::MoveCards(effect) => deck.removes_any_card |= effect.to == Pile::Removed,
        Step::Cancel(cards) => info.cancels |= *cards,
        Step::Ops(grant) => info.touches_defcon |= grant.uses.contains(Action::Coup),
        Step::Defcon(..0)
        | Step::SetDefcon(..=2)
        | Step::RandomDiscard { fire_own: true, .. }
        | Step::BorrowCard
        | Step::ReplayDiscard
        | Step::ExchangeForHighest(_) => info.touches_defcon = true,
        _ => {}
    }
}
