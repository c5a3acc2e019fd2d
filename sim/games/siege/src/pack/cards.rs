//! The three decks of Strategy Cards.

use brink_input::effects::{EffectList, Language};
use brink_input::{Node, Result, read_each, words};
use brink_kernel::{Member, Set, name_key};
use serde::Serialize;

use super::effects::{Compiler, ModifierInfo};
use super::{Area, AreaSet, Card, CardSet, Condition, Effect, Map, Modifier, Script, Track, named};
use crate::{Board, BySide, Side};

const DECK_SIZE: usize = 36;
const MAX_WAR_TRACK: usize = 15;

/// The keys of any card, and those that only a Political Action has.
const KEYS: [&str; 9] =
    ["name", "kind", "era", "entry_turn", "in_deck", "mandatory", "plays", "needs", "effects"];
const ACTION_KEYS: [&str; 6] = ["pp", "difficulty", "icons", "replacement", "stand_by", "war"];

words! {
    Era "era" { Hope "hope", Reality "reality", Despair "despair" }
    Icon "icon" { Prestige "prestige", Despotic "despotic", NonDespotic "non-despotic" }
    /// How many times a card can be performed before it is removed from the game.
    Plays "limit" { Once "one", Twice "two", Multiple "multiple" }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CardInfo {
    pub(crate) id: String,
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) side: Side,
    pub(crate) era: Era,
    pub(crate) entry_turn: u8,
    pub(crate) pp: i32,
    pub(crate) difficulty: i32,
    pub(crate) icons: Vec<Icon>,
    pub(crate) plays: Plays,
    pub(crate) needs: Condition,
    pub(crate) effects: Script,
    pub(crate) stand_by: Script,
    pub(crate) war: Option<War>,
    /// A hash of the card's id. A draw ranks the pile by this, so changing one card does not reorder the others.
    pub(crate) key: u64,
}

/// The war on a War Card. Each pair is for faction A, and then B.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct War {
    pub(crate) factions: [AreaSet; 2],
    /// The nation, if this is a civil war that any side may join.
    pub(crate) uprising_in: Option<Area>,
    pub(crate) cost: i32,
    /// The modifier of each box, from the left.
    pub(crate) track: Vec<i32>,
    pub(crate) start: u8,
    pub(crate) may_commit: Vec<(Side, Condition)>,
    /// Whether each faction's win would benefit Communism. With two players, Communism may back only such a faction.
    pub(crate) helps_communism: [bool; 2],
    pub(crate) wins: [Script; 2],
}

impl War {
    /// Whether `side` meets the card's `may_commit` condition for that side, if there is one.
    pub(crate) fn is_open_to(&self, board: &Board, side: Side) -> bool {
        self.may_commit.iter().all(|(limited, needs)| *limited != side || needs.holds(board))
    }

    pub(crate) fn nations(&self) -> AreaSet {
        self.factions[0] | self.factions[1] | self.uprising_in.into_iter().collect()
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Deck {
    pub(super) cards: Vec<CardInfo>,
    pub(super) effects: EffectList<Effect>,
    pub(super) modifiers: Vec<ModifierInfo>,
    /// Each side's cards, except those that `in_deck = false` leaves out of the game.
    pub(crate) of: BySide<CardSet>,
    pub(crate) events: CardSet,
    pub(crate) mandatory: CardSet,
    pub(crate) replacements: CardSet,
    /// The cards of the Armaments Race.
    pub(crate) armaments: CardSet,
}

impl Deck {
    pub(crate) fn read(cards: &Node, map: &Map, track: &Track) -> Result<Deck> {
        let ids_of =
            |side: Side| (1..=DECK_SIZE).map(move |nth| format!("{}{nth}", &side.id()[..1]));
        let ids = Vec::from_iter(Side::ALL.into_iter().flat_map(ids_of));
        let listed =
            cards.distinct(|key| named::<Card>(key, "card", ids.iter().map(String::as_str)))?;
        let (effects, modifiers, owner, cancels) = Default::default();
        let card_ids = ids.clone();
        let mut compiler = Compiler { map, track, card_ids, effects, modifiers, owner, cancels };
        let mut deck = Deck::default();
        for (index, id) in ids.into_iter().enumerate() {
            let Some((card, node)) = listed.iter().find(|(card, _)| card.index() == index) else {
                return Err(
                    cards.error(format!("`{id}` is missing: each deck has {DECK_SIZE} cards"))
                );
            };
            compiler.owner = (*card, Side::ALL[index / DECK_SIZE]);
            deck.add(id, node, &mut compiler)?;
        }
        for (card, name) in &compiler.cancels {
            let has_modifier = compiler.modifiers.iter().any(|modifier| modifier.card == *card);
            let lasts = has_modifier || !deck.card(*card).stand_by.is_empty();
            name.ensure(lasts, "this card has no `stand_by` or modifier to cancel")?;
        }
        Ok(Deck { effects: compiler.effects, modifiers: compiler.modifiers, ..deck })
    }

    fn add(&mut self, id: String, node: &Node, compiler: &mut Compiler) -> Result<()> {
        let is_event = node.need("kind")?.one_of("kind", ["action", "event"])? == 1;
        let own_keys: &[&str] = if is_event { &[] } else { &ACTION_KEYS };
        let fields = node.fields(&[&KEYS, own_keys].concat())?;
        let (card, side) = compiler.owner;
        let first_effect = compiler.effects.all.len();
        let mut icons = Vec::new();
        for name in fields.items("icons") {
            let icon = Icon::read(name)?;
            name.ensure(!icons.contains(&icon), "this icon is listed twice")?;
            icons.push(icon);
        }
        icons.sort();
        let needs = fields.optional("needs", |needs| compiler.condition(needs))?;
        let info = CardInfo {
            name: fields.need("name")?.text()?.to_owned(),
            side,
            era: Era::read(fields.need("era")?)?,
            entry_turn: fields.number_or("entry_turn", 1..=99, 1)? as u8,
            pp: if is_event { 0 } else { fields.need_number("pp", 0..=20)? },
            difficulty: if is_event { 0 } else { fields.need_number("difficulty", 0..=20)? },
            icons,
            plays: fields.optional("plays", Plays::read)?.unwrap_or(Plays::Once),
            needs: needs.unwrap_or(Condition::ALWAYS),
            effects: compiler.effects_at(fields, "effects")?,
            stand_by: compiler.effects_at(fields, "stand_by")?,
            war: fields.optional("war", |war| read_war(war, compiler))?,
            key: name_key(&id),
            id,
        };
        let own = &compiler.effects.all[first_effect..];
        self.armaments.set(card, own.iter().any(|effect| matches!(effect, Effect::Upgrade(_))));
        self.of[side].set(card, fields.flag_or("in_deck", true)?);
        self.events.set(card, is_event);
        self.mandatory.set(card, fields.flag_or("mandatory", false)?);
        self.replacements.set(card, fields.flag_or("replacement", false)?);
        self.cards.push(info);
        Ok(())
    }

    pub(crate) fn all(&self) -> CardSet {
        self.of.union()
    }

    pub(crate) fn cards(&self) -> &[CardInfo] {
        &self.cards
    }

    pub(crate) fn card(&self, card: Card) -> &CardInfo {
        &self.cards[card.index()]
    }

    /// The war of a War Card.
    pub(crate) fn war(&self, card: Card) -> &War {
        self.card(card).war.as_ref().expect("only a War Card opens a front")
    }

    pub(crate) fn effect(&self, at: u16) -> &Effect {
        self.effects.at(at)
    }

    pub(crate) fn effects(&self, script: Script) -> &[Effect] {
        self.effects.of(script)
    }

    pub(crate) fn modifier(&self, modifier: Modifier) -> &ModifierInfo {
        &self.modifiers[modifier.index()]
    }
}

fn read_war(node: &Node, compiler: &mut Compiler) -> Result<War> {
    let keys = ["cost", "track", "start", "may_commit", "helps_communism", "a_wins", "b_wins"];
    let parties: &[&str] =
        if node.get("uprising_in").is_some() { &["uprising_in"] } else { &["a", "b"] };
    let (fields, map) = (node.fields(&[parties, &keys].concat())?, compiler.map);
    let uprising_in = fields.optional("uprising_in", |name| map.read_marked(name))?;
    let mut factions = [Set::EMPTY; 2];
    for (index, key) in ["a", "b"].into_iter().enumerate().filter(|_| uprising_in.is_none()) {
        let names = fields.need(key)?;
        names.ensure(!names.one_or_many().is_empty(), "a faction needs a nation")?;
        for name in names.one_or_many() {
            let nation = map.read_nation(name)?;
            name.ensure(!factions[0].contains(nation), "this nation is in the war already")?;
            factions[index].insert(nation);
        }
    }
    let boxes = fields.need("track")?;
    let track = read_each(boxes.list()?, |one| one.number(-9..=9))?;
    let fits = (1..=MAX_WAR_TRACK).contains(&track.len());
    boxes.ensure(fits, format!("a War Track has from 1 to {MAX_WAR_TRACK} boxes"))?;
    let mut helps_communism = [false; 2];
    for faction in fields.items("helps_communism") {
        helps_communism[faction.one_of("faction", ["a", "b"])?] = true;
    }
    let mut limits = fields.distinct_at("may_commit", Side::read)?;
    limits.sort_by_key(|(side, _)| *side as u8);
    Ok(War {
        factions,
        uprising_in,
        cost: fields.need_number("cost", 1..=20)?,
        start: fields.need_number("start", 1..=track.len() as i32)? as u8 - 1,
        track,
        may_commit: read_each(limits, |(side, needs)| Ok((side, compiler.condition(&needs)?)))?,
        helps_communism,
        wins: [compiler.effects_at(fields, "a_wins")?, compiler.effects_at(fields, "b_wins")?],
    })
}
