//! Reading house rules: each entry of `start.effects`, and the rules that have their own key, such as `mulligan`.
//!
//! Each becomes a card that is in no pile, so that its effects are kept, shown, counted and learned as a card's are.
//! Re-rolls, the mulligan and the cap on scoring cards are written here in the effect language that studies use.

use brink_input::{Diagnostic, Node, fold_name};

use super::by_side;
use crate::counters::COUNTER_LIMIT;
use crate::side::Side;

pub(super) const DRAFT: &str = "draft";
pub(super) const DICE_DECKS: &str = "dice-decks";
pub(crate) const MULLIGAN: &str = "mulligan";
const REROLLS: &str = "rerolls";

const SPEND_A_TOKEN: &str = "{ lasting.trigger = { on = 'roll', do = { \
    if.at_least = [{ counter = 'rerolls' }, 1], \
    then.choose.options = { keep = [], reroll = [{ add_counter.rerolls = -1 }, 'reroll'] } } } }";

const REPLACE_THE_HAND: &str = "{ move_cards = { from = 'hand', to = 'draw-pile', count = 'all' } }, \
    { move_cards = { from = 'draw-pile', to = 'hand', count = 'cards-moved' } }";

/// One rule, before its effects are compiled.
pub(super) struct HouseRule {
    pub(super) id: String,
    pub(super) name: String,
    /// Where the study asks for it.
    pub(super) place: Node,
    /// The sides that carry out its `effects`, before the first deal.
    pub(super) sides: Vec<Side>,
    pub(super) effects: Option<Node>,
}

/// All the house rules of `tree`, in the order in which they take effect.
pub(super) fn read(tree: &Node) -> Result<Vec<HouseRule>, Diagnostic> {
    let mut rules = Vec::new();
    let mut add = |key: &str, id: &str, name: &str, sides: &[Side], effects: Option<String>| {
        let parsed = |effects| Node::built_in(key, &format!("do = {effects}")).need("do").cloned();
        let (id, name, sides) = (id.to_owned(), name.to_owned(), sides.to_vec());
        let (place, effects) = (tree.need(key)?.clone(), effects.map(parsed).transpose()?);
        rules.push(HouseRule { id, name, place, sides, effects });
        Ok::<_, Diagnostic>(())
    };
    if tree.need("dice")?.need("decks")?.as_integer().is_some_and(i64::is_positive) {
        add("dice", DICE_DECKS, "Dice decks", &Side::BOTH, None)?;
    }
    if counters(tree)?.get(REROLLS).is_some() {
        add("rerolls", REROLLS, "Re-roll tokens", &Side::BOTH, Some(SPEND_A_TOKEN.to_owned()))?;
    }
    if tree.need("draft")?.boolean()? {
        add("draft", DRAFT, "Card draft", &Side::BOTH, None)?;
    }
    let cap = max_scoring_cards(tree)?.map(exchange_scoring_cards_beyond);
    if let Some(cap) = &cap {
        let effects = format!("{{ lasting.trigger = {{ on = 'deal', do = [{cap}] }} }}");
        let name = "Cap on scoring cards";
        add("max_scoring_cards", "max-scoring-cards", name, &Side::BOTH, Some(effects))?;
    }
    let sides = read_sides(tree.need("mulligan")?, true)?;
    if !sides.is_empty() {
        // The new hand is capped as the first was.
        let options =
            format!("keep = [], mulligan = [{REPLACE_THE_HAND}, {}]", cap.unwrap_or_default());
        let trigger = format!("on = 'deal', do.choose.options = {{ {options} }}");
        let effects = format!("{{ lasting = {{ until = 'used', trigger = {{ {trigger} }} }} }}");
        add("mulligan", MULLIGAN, "Mulligan", &sides, Some(effects))?;
    }
    let written = (1..).zip(tree.need("start")?.items("effects"));
    written.map(read_start_effect).try_for_each(|rule| rule.map(|rule| rules.push(rule)))?;
    Ok(rules)
}

pub(super) fn max_scoring_cards(tree: &Node) -> Result<Option<i32>, Diagnostic> {
    let cap = tree.need("max_scoring_cards")?;
    (cap.as_bool() != Some(false)).then(|| cap.number(0..=16)).transpose()
}

/// The `counters` table of `tree`, plus a `rerolls` counter if there are re-roll tokens. Cards may change that too.
pub(super) fn counters(tree: &Node) -> Result<Node, Diagnostic> {
    let (declared, tokens) = (tree.need("counters")?, tree.need(REROLLS)?);
    let help = "give each side its tokens, like `rerolls = { us = 2, ussr = 2 }`";
    let mut total = 0;
    for (_, count) in by_side(tokens).map_err(|mistake| match tokens.is_table() {
        true => mistake,
        false => mistake.with_help(help),
    })? {
        total += count.number(0..=COUNTER_LIMIT)?;
    }
    if total == 0 && declared.get(REROLLS).is_none() {
        return Ok(declared.clone());
    }
    let counter =
        Node::built_in(REROLLS, &format!("max = {COUNTER_LIMIT}")).with("start", tokens.clone());
    Ok(Node::table(REROLLS, counter).merged(declared))
}

/// Effects that cut a hand to `most` scoring cards. The surplus is picked at random, shuffled back into the draw pile,
/// and replaced by non-scoring cards.
fn exchange_scoring_cards_beyond(most: i32) -> String {
    format!(
        "{{ move_cards = {{ from = 'hand', to = 'draw-pile', only = 'scoring', by = 'chance', \
         count.difference = [{{ cards = {{ in = 'hand', only = 'scoring' }} }}, {most}] }} }}, \
         {{ move_cards = {{ from = 'draw-pile', to = 'hand', except = 'scoring', count = 'cards-moved' }} }}"
    )
}

fn read_start_effect((number, node): (usize, &Node)) -> Result<HouseRule, Diagnostic> {
    let Some(part) = node.get("as") else {
        return Err(node
            .error("before the first deal, an effect needs a side to carry it out")
            .with_help("write `{ as = { side = \"us\", do = [...] } }`, or `side = \"both\"`"));
    };
    let (fields, part) = (node.fields(&["name", "as"])?, part.fields(&["side", "do"])?);
    let name = fields.optional("name", Node::text)?;
    let words = name.unwrap_or_default().split(|letter: char| !letter.is_ascii_alphanumeric());
    let id = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-").to_lowercase();
    let effects = part.need("do")?;
    if effects.one_or_many().is_empty() {
        return Err(effects.error("this rule has no effects"));
    }
    Ok(HouseRule {
        id: if id.is_empty() { format!("house-rule-{number}") } else { id },
        name: name.map_or_else(|| format!("House rule {number}"), str::to_owned),
        place: fields.get("name").unwrap_or(node).clone(),
        sides: read_sides(part.need("side")?, false)?,
        effects: Some(effects.clone()),
    })
}

/// Reads a side or `"both"`. With `may_be_none`, also accepts `"none"` or `false` for neither, and `true` for both.
fn read_sides(node: &Node, may_be_none: bool) -> Result<Vec<Side>, Diagnostic> {
    let both = Side::BOTH.to_vec();
    match (node.as_bool(), node.as_str()) {
        (Some(all), _) if may_be_none => Ok(if all { both } else { Vec::new() }),
        (_, Some(name)) if may_be_none && fold_name(name) == "none" => Ok(Vec::new()),
        (_, Some(name)) if let Some(side) = Side::named(name) => Ok(vec![side]),
        _ => node.one_of("side", ["us", "ussr", "both"]).map(|_| both),
    }
}
