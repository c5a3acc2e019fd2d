//! The cards, and the number of money cards that each side gets in each turn.

use brink_input::{Node, Result, read_each};
use brink_kernel::{Member, name_key};
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use super::effects::EffectSource;
use super::{Card, Compiler, Ids, MAX_CARDS, Script, by_side, numbered};

pub(super) const MAX_TURNS: usize = 20;

const MONEY: [&str; 2] = ["us-money", "soviet-money"];

/// The cards that the rules themselves put into the deck or look for there.
pub(super) const NEEDED: [&str; 5] = [MONEY[0], MONEY[1], "debt-money", "oil-sale", "civil-war"];

const KEYS: [&str; 7] = ["name", "colour", "enters", "copies", "fate", "coup_cap", "effects"];

/// When a card joins the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Entry {
    Turn(u8),
    StalinDead,
    Reforms,
    /// Only when an effect or a rule adds it.
    Added,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CardInfo {
    #[serde(skip)]
    pub(crate) name: String,
    /// The side whose spies may act when this card is drawn.
    pub(crate) colour: Option<Side>,
    pub(crate) entry: Entry,
    pub(crate) copies: u8,
    /// Whether the card goes into next turn's deck once played. If not, it is removed from the game.
    pub(crate) cycles: bool,
    /// While this card is in play, a coup's die counts as at most this.
    pub(crate) coup_cap: u8,
    pub(crate) effects: Script,
    pub(crate) brings_leader: bool,
    /// A hash of the card's id. A draw ranks the deck by this, so changing one card does not reorder the others.
    pub(crate) key: u64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Deck {
    pub(crate) ids: Ids,
    pub(super) cards: Vec<CardInfo>,
    /// Each side's number of money cards, besides Military Exports. Index 0 is turn 1.
    pub(crate) budgets: Vec<BySide<u8>>,
    pub(crate) money: BySide<Card>,
    pub(crate) debt_money: Card,
    pub(crate) oil_sale: Card,
    pub(crate) civil_war: Card,
}

impl Deck {
    pub(crate) fn read(tree: &Node, compiler: &mut Compiler) -> Result<Deck> {
        let table = tree.need("cards")?;
        let (ids, tables) = Ids::of(table, "card", MAX_CARDS)?;
        let budget = |node: &Node| by_side(Some(node), |money| Ok(money.number(0..=30)? as u8));
        let budgets = numbered(tree.need("money")?, "turn", MAX_TURNS, budget)?;
        let cards = read_each(ids.all::<Card>().zip(&tables), |(card, node)| {
            read_card(card, node, budgets.len(), compiler)
        })?;
        Ok(Deck {
            cards,
            budgets,
            money: BySide::new(ids.need(MONEY[0], table)?, ids.need(MONEY[1], table)?),
            debt_money: ids.need("debt-money", table)?,
            oil_sale: ids.need("oil-sale", table)?,
            civil_war: ids.need("civil-war", table)?,
            ids,
        })
    }

    pub(crate) fn card(&self, card: Card) -> &CardInfo {
        &self.cards[card.index()]
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = (Card, &CardInfo)> {
        self.ids.all().zip(&self.cards)
    }
}

pub(super) fn read_fate(fate: &Node) -> Result<bool> {
    Ok(fate.one_of("fate", ["remove", "cycle"])? == 1)
}

fn read_card(card: Card, node: &Node, turns: usize, compiler: &mut Compiler) -> Result<CardInfo> {
    let (fields, id) = (node.fields(&KEYS)?, compiler.cards.id(card).to_owned());
    let is_money = MONEY.contains(&id.as_str());
    fields.ensure_at("copies", !is_money, "the `money` table says how many of these there are")?;
    let enters = fields.need("enters")?;
    let entry = if enters.as_integer().is_some() {
        Entry::Turn(enters.number(1..=turns as i32)? as u8)
    } else {
        [Entry::StalinDead, Entry::Reforms, Entry::Added]
            [enters.one_of("entry", ["stalin-dead", "reforms", "added"])?]
    };
    Ok(CardInfo {
        name: fields.need("name")?.text()?.to_owned(),
        colour: fields.optional("colour", Side::read)?,
        entry,
        copies: fields.number_or("copies", 0..=9, 1)? as u8,
        cycles: fields.optional("fate", read_fate)?.unwrap_or(false),
        coup_cap: fields.number_or("coup_cap", 1..=6, 6)? as u8,
        effects: compiler.script(fields.get("effects"), EffectSource::Card(card))?,
        brings_leader: compiler.has_new_leader,
        key: name_key(&id),
    })
}
