//! What cards, technologies, presidents and reforms do, in one vocabulary that is compiled to a flat list.

use std::collections::BTreeSet;

use brink_input::effects::{EffectList, Grammar, Language, Script};
use brink_input::{Diagnostic, Node, Result, fold_name, read_each, words};
use brink_kernel::Member;
use brink_superpowers::Side;
use serde::Serialize;

use super::cards::{NEEDED, read_fate};
use super::chart::MAX_ROWS;
use super::condition::{CONDITIONS, Test, scope};
use super::mats::MAX_LEADERS;
use super::{
    Card, Condition, Context, Country, CountrySet, Flag, Grade, Ids, MAX_CARDS, MAX_TECHS, Map,
    Mission, Piece, Track, Weapon, Who,
};
use crate::{Field, Government, ProgressSource, Throw};

const MAX_FLAGS: usize = 128;

/// The count that removes every piece.
const ALL: i8 = 99;

/// A country, as an effect names it. `None` is the current country of the enclosing `pick` or `each`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct CountryRef(pub(crate) Option<Country>);

impl CountryRef {
    pub(crate) fn country(self, context: Context) -> Country {
        self.0.unwrap_or(context.here)
    }
}

/// A government, as an effect names it. `None` is authoritarian.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct GovernmentRef(pub(crate) Option<Who>);

impl GovernmentRef {
    pub(super) fn read(node: &Node) -> Result<GovernmentRef> {
        let names = ["democratic", "communist", "own", "foe", "authoritarian"];
        let sides = [Who::Side(Side::Us), Who::Side(Side::Ussr), Who::Actor, Who::Foe];
        Ok(GovernmentRef(sides.get(node.one_of("government", names)?).copied()))
    }

    pub(crate) fn government(self, context: Context) -> Government {
        self.0.map_or(Government::Authoritarian, |who| Government::of(who.side(context.side)))
    }
}

words! {
    /// How the two dice of an event are read.
    Keep "reading of two dice" { Sum "sum", Higher "higher", Lower "lower" }
}

/// A table of results for one die or two.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct RollTable {
    /// How its dice are read, if it has two.
    pub(crate) two_dice: Option<Keep>,
    pub(crate) modifiers: Vec<(Condition, i32)>,
    /// The results in order, each with the highest total that gives it. The last takes all the rest.
    pub(crate) bands: Vec<(i32, Script)>,
}

impl RollTable {
    pub(crate) fn total(&self, throw: &Throw) -> i32 {
        match self.two_dice {
            Some(Keep::Sum) => {
                throw.dice().iter().map(|&face| i32::from(face)).sum::<i32>() + throw.modifier
            }
            Some(Keep::Lower) => throw.low(),
            Some(Keep::Higher) | None => throw.high(),
        }
    }

    pub(crate) fn result(&self, total: i32) -> Script {
        self.bands.iter().find(|band| total <= band.0).map_or(Script::default(), |band| band.1)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Effect {
    /// Adds this many pieces to a country, or removes them if the count is negative.
    Adjust(CountryRef, Piece, Who, i8),
    Govern(CountryRef, GovernmentRef),
    Shift(Track, Who, i32, ProgressSource),
    Research(Field, u8),
    Unlock(Weapon, i8),
    /// Takes some of the foe's units out of the game.
    Retire(Weapon, u8),
    AddCard {
        card: Card,
        count: u8,
        is_now: bool,
    },
    /// Takes every copy of the card out of the game.
    RemoveCard(Card),
    /// A coup happens at once, whatever the unrest.
    Coup(CountryRef),
    Money {
        may_trade: bool,
    },
    /// A spy mission that is rolled with two dice, and needs no spy.
    Mission(CountryRef, Mission),
    /// An exhausted spy acts.
    SpyAgain,
    Aggression {
        grade: Grade,
        is_free: bool,
    },
    NewLeader(i8),
    Flag(Flag, bool),
    Cycle(bool),
    /// Carries out `then` in each of `count` chosen countries, or in every country that qualifies if `count` is `None`.
    Pick {
        count: Option<u8>,
        may_stop: bool,
        may_repeat: bool,
        within: CountrySet,
        among: Condition,
        then: Script,
    },
    Roll(RollTable),
    Choose(Vec<Script>),
    If(Condition, Script, Script),
    As(Who, Script),
    EachSide(Side, Script),
}

const EFFECTS: Grammar = Grammar {
    kind: "effect",
    words: &[],
    keys: &["money", "spy_again", "new_leader", "set", "unset", "fate", "choose", "remove_card"],
    phrases: &[
        ("add", &["count", "side", "in"]),
        ("remove", &["count", "side", "in"]),
        ("government", &["in"]),
        ("track", &["by", "side"]),
        ("research", &["tech", "row"]),
        ("unlock", &["count"]),
        ("retire", &["count"]),
        ("add_card", &["count", "when"]),
        ("mission", &["in"]),
        ("aggression", &["free"]),
        ("pick", &["may", "again", "homelands", "where", "then"]),
        ("each", &["homelands", "then"]),
        ("coup", &["in"]),
        ("roll", &["modifiers", "dice", "keep"]),
        Grammar::IF,
        ("as", &["then"]),
        ("each_side", &["then"]),
    ],
};

/// The kind of component that a script belongs to. It limits the effects allowed, so that no chain of them is endless.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EffectSource {
    Card(Card),
    Tech,
    President,
    Reform,
}

pub(crate) struct Compiler<'a> {
    pub(super) map: &'a Map,
    pub(super) rows: Ids,
    pub(super) techs: Ids,
    pub(super) leaders: Ids,
    pub(super) cards: Ids,
    /// For each flag: the TOML node that first names it, and whether any effect sets it.
    flags: Vec<(Node, bool)>,
    /// Each effect that adds a card to this turn's deck: the adding card, the added card, and the TOML node for errors.
    additions: Vec<(Card, Card, Node)>,
    /// Whether the script compiled last has a `new_leader` effect.
    pub(super) has_new_leader: bool,
    effects: EffectList<Effect>,
    effect_source: EffectSource,
    /// Whether the compiler is inside a `pick` or an `each`.
    pub(super) is_picked: bool,
    /// Whether the compiler is inside a `beside` condition.
    pub(super) is_beside: bool,
    /// Whether it is inside a `countries` condition.
    pub(super) is_counting: bool,
}

impl Language for Compiler<'_> {
    type Test = Test;
    type Effect = Effect;
    type Block = Script;

    const TESTS: Grammar = CONDITIONS;
    /// Limits the nesting of effects, so that they fit on `State::agenda`, a stack of fixed size.
    const MAX_DEPTH: usize = 8;
    const MAX_EFFECTS: usize = 20_000;

    fn compiled(&mut self) -> &mut EffectList<Effect> {
        &mut self.effects
    }

    fn test(&mut self, verb: &str, value: &Node, node: &Node) -> Result<Condition> {
        self.read_test(verb, value, node).map(Condition::Test)
    }

    fn block(&mut self, effects: &[Node]) -> Result<Script> {
        let effects = read_each(effects, |effect| self.effect(effect))?;
        Ok(self.effects.add(effects))
    }
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(tree: &Node, map: &'a Map) -> Result<Compiler<'a>> {
        let ids = |key, kind, most| Ok::<_, Diagnostic>(Ids::of(tree.need(key)?, kind, most)?.0);
        Ok(Compiler {
            map,
            rows: ids("rows", "row", MAX_ROWS)?,
            techs: ids("techs", "technology", MAX_TECHS)?,
            leaders: ids("leaders", "leader", MAX_LEADERS)?,
            cards: ids("cards", "card", MAX_CARDS)?,
            flags: Vec::new(),
            additions: Vec::new(),
            has_new_leader: false,
            effects: EffectList::default(),
            effect_source: EffectSource::Tech,
            is_picked: false,
            is_beside: false,
            is_counting: false,
        })
    }

    /// The names of the flags that the effects so far have used.
    pub(crate) fn flag_ids(&self) -> Ids {
        Ids {
            kind: "flag",
            ids: self.flags.iter().map(|of| of.0.as_str().unwrap_or_default().to_owned()).collect(),
        }
    }

    pub(crate) fn finish(mut self) -> Result<EffectList<Effect>> {
        // Trim both ends of every chain of cards that add cards. Only cycles survive that.
        for _ in 0..MAX_CARDS {
            let (adders, added): (BTreeSet<_>, BTreeSet<_>) =
                self.additions.iter().map(|of| (of.0, of.1)).unzip();
            self.additions.retain(|of| added.contains(&of.0) && adders.contains(&of.1));
        }
        if let Some((.., node)) = self.additions.first() {
            let fault =
                "this can bring its own card back into the deck, and so keep the turn from ending";
            return Err(node.error(fault));
        }
        for (name, is_set) in &self.flags {
            name.ensure(*is_set, "no effect sets this flag")?;
        }
        Ok(self.effects)
    }

    pub(super) fn script(&mut self, node: Option<&Node>, source: EffectSource) -> Result<Script> {
        (self.effect_source, self.has_new_leader) = (source, false);
        node.map_or(Ok(Script::default()), |node| self.effects(node))
    }

    fn effect(&mut self, fields: &Node) -> Result<Effect> {
        let (verb, value) = EFFECTS.read(fields)?;
        if matches!(verb, "money" | "fate" | "spy_again") {
            let is_card = matches!(self.effect_source, EffectSource::Card(_));
            fields.ensure(is_card, format!("`{verb}` can be used only on a card"))?;
        } else if matches!(verb, "research" | "mission" | "aggression" | "coup" | "pick" | "each") {
            let is_tech = self.effect_source == EffectSource::Tech;
            fields.ensure(!is_tech, format!("a technology cannot use `{verb}`"))?;
        }
        let count = || fields.number_or("count", 1..=20, 1);
        Ok(match verb {
            "add" | "remove" => {
                let (piece, who) = self.piece(value, fields)?;
                let count = match (verb, fields.get("count").and_then(Node::as_str)) {
                    ("add", _) => count()? as i8,
                    (_, Some("all")) => -ALL,
                    _ => -count()? as i8,
                };
                Effect::Adjust(self.site(fields)?, piece, who, count)
            }
            "government" => {
                let site = self.site(fields)?;
                let is_home = site.0.is_some_and(|country| self.map.homelands.contains(country));
                fields.ensure(!is_home, "a homeland's government cannot change")?;
                Effect::Govern(site, GovernmentRef::read(value)?)
            }
            "track" => self.shift(value, fields)?,
            "research" => Effect::Research(self.field(fields)?, value.number(1..=20)? as u8),
            "unlock" => Effect::Unlock(Weapon::read(value)?, count()? as i8),
            "retire" => Effect::Retire(Weapon::read(value)?, count()? as u8),
            "add_card" => {
                let when =
                    fields.optional("when", |when| when.one_of("time", ["now", "next-turn"]))?;
                let (card, is_now) = (self.cards.read(value)?, when != Some(1));
                if is_now {
                    self.note_addition(card, value);
                }
                Effect::AddCard { card, count: count()? as u8, is_now }
            }
            "remove_card" => {
                let card = self.cards.read(value)?;
                value.ensure(!NEEDED.contains(&self.cards.id(card)), "the rules need this card")?;
                Effect::RemoveCard(card)
            }
            "coup" if value.as_bool() == Some(true) => {
                let site = self.site(fields)?;
                let is_home = site.0.is_some_and(|country| self.map.homelands.contains(country));
                fields.ensure(!is_home, "a homeland has no coups")?;
                Effect::Coup(site)
            }
            "coup" => return Err(value.expected("true").with_help("name the country with `in`")),
            "money" => Effect::Money { may_trade: value.one_of("money", ["plain", "trade"])? == 1 },
            "mission" => Effect::Mission(self.site(fields)?, Mission::read(value)?),
            "spy_again" if value.boolean()? => Effect::SpyAgain,
            "spy_again" => return Err(value.expected("true")),
            "aggression" => Effect::Aggression {
                grade: Grade::read(value)?,
                is_free: fields.flag_or("free", false)?,
            },
            "new_leader" => {
                self.has_new_leader = true;
                Effect::NewLeader(value.number(-6..=6)? as i8)
            }
            "set" | "unset" => Effect::Flag(self.flag(value, verb == "set")?, verb == "set"),
            "fate" => Effect::Cycle(read_fate(value)?),
            "pick" | "each" => self.pick(verb, value, fields)?,
            "roll" => Effect::Roll(RollTable {
                two_dice: two_dice(fields)?,
                modifiers: self.modifiers(fields)?,
                bands: self.bands(value)?,
            }),
            "choose" => Effect::Choose(self.options(value)?),
            "if" => self.branch(fields).map(|(test, then, other)| Effect::If(test, then, other))?,
            "as" => Effect::As(Who::read(value)?, self.effects(fields.need("then")?)?),
            _ => Effect::EachSide(Side::read(value)?, self.effects(fields.need("then")?)?),
        })
    }

    fn note_addition(&mut self, added: Card, node: &Node) {
        if let EffectSource::Card(by) = self.effect_source {
            self.additions.push((by, added, node.clone()));
        }
    }

    fn shift(&mut self, name: &Node, fields: &Node) -> Result<Effect> {
        let (track, who) = self.track(name, fields)?;
        name.ensure(track < Track::Turn, "this track can be tested, but no effect moves it")?;
        let source = match self.effect_source {
            EffectSource::Tech => ProgressSource::Technology,
            EffectSource::Reform => ProgressSource::Reforms,
            EffectSource::Card(_) | EffectSource::President => ProgressSource::Events,
        };
        let by = fields.need_number("by", -20..=20)?;
        // Debt that is paid off can be borrowed again, which adds a card to the deck.
        if let Some(loan) = self.cards.find("debt-money").filter(|_| track == Track::Debt && by > 0)
        {
            self.note_addition(loan, name);
        }
        Ok(Effect::Shift(track, who, by, source))
    }

    fn field(&self, fields: &Node) -> Result<Field> {
        match (fields.get("tech"), fields.get("row")) {
            (Some(_), Some(row)) => Err(row.error("give a `tech` or a `row`, not both")),
            (Some(tech), None) => self.techs.read(tech).map(Field::Tech),
            (None, Some(row)) => self.rows.read(row).map(Field::Row),
            (None, None) => Ok(Field::Any),
        }
    }

    fn pick(&mut self, verb: &str, value: &Node, fields: &Node) -> Result<Effect> {
        fields.ensure(!self.is_picked, "a country has been picked already")?;
        self.is_picked = true;
        let (count, among) = match verb {
            "pick" => (Some(value.number(1..=20)? as u8), fields.get("where")),
            _ => (None, Some(value)),
        };
        let among = among.map_or(Ok(Condition::ALWAYS), |node| self.condition(node))?;
        let then = self.effects(fields.need("then")?)?;
        self.is_picked = false;
        let (may_stop, may_repeat) =
            (fields.flag_or("may", false)?, fields.flag_or("again", false)?);
        let mut within = scope(&among);
        if !fields.flag_or("homelands", false)? {
            within -= self.map.homelands;
        }
        let possible = fields.ensure(!within.is_empty(), "no country can meet this");
        possible.map_err(|fault| fault.with_help("a homeland needs `homelands = true`"))?;
        Ok(Effect::Pick { count, may_stop, may_repeat, within, among, then })
    }

    fn bands(&mut self, list: &Node) -> Result<Vec<(i32, Script)>> {
        let (last, others) =
            list.list()?.split_last().ok_or_else(|| list.expected("a list of bands"))?;
        if let Some(top) = last.get("up_to") {
            return Err(top.error("the last band takes every higher result, and so has no `up_to`"));
        }
        let mut bands: Vec<(i32, Script)> = Vec::new();
        for band in others {
            let least = bands.last().map_or(-20, |&(below, _)| below + 1);
            let up_to = band.fields(&["up_to", "then"])?.need_number("up_to", least..=20)?;
            bands.push((up_to, self.effects_at(band, "then")?));
        }
        bands.push((i32::MAX, self.effects_at(last.fields(&["then"])?, "then")?));
        Ok(bands)
    }

    pub(super) fn site(&self, fields: &Node) -> Result<CountryRef> {
        let named = fields.optional("in", |name| self.map.ids.read(name))?;
        let is_known = named.is_some() || self.is_picked;
        fields.ensure(is_known, "this needs a country, from `pick`, `each` or `in`")?;
        Ok(CountryRef(named))
    }

    pub(super) fn who(&self, fields: &Node) -> Result<Who> {
        Ok(fields.optional("side", Who::read)?.unwrap_or(Who::Actor))
    }

    fn who_if(&self, is_owned: bool, fields: &Node) -> Result<Who> {
        fields.ensure_at("side", is_owned, "this is not kept by side")?;
        self.who(fields)
    }

    pub(super) fn piece(&self, name: &Node, fields: &Node) -> Result<(Piece, Who)> {
        let piece = Piece::read(name)?;
        Ok((piece, self.who_if(piece.is_owned(), fields)?))
    }

    pub(super) fn track(&self, name: &Node, fields: &Node) -> Result<(Track, Who)> {
        let track = Track::read(name)?;
        Ok((track, self.who_if(track.is_owned(), fields)?))
    }

    pub(super) fn flag(&mut self, name: &Node, is_set: bool) -> Result<Flag> {
        let folded = Some(fold_name(name.text()?));
        let known = self.flags.iter().position(|of| of.0.as_str().map(fold_name) == folded);
        let index = known.unwrap_or(self.flags.len());
        name.ensure(index < MAX_FLAGS, format!("there may be at most {MAX_FLAGS} flags"))?;
        match self.flags.get_mut(index) {
            Some(flag) => flag.1 |= is_set,
            None => self.flags.push((name.clone(), is_set)),
        }
        Ok(Flag::from_index(index))
    }
}

fn two_dice(fields: &Node) -> Result<Option<Keep>> {
    let has_two = fields.number_or("dice", 1..=2, 1)? == 2;
    fields.ensure_at("keep", has_two, "this is for a roll with `dice = 2`")?;
    Ok(fields.optional("keep", Keep::read)?.or(has_two.then_some(Keep::Sum)))
}
