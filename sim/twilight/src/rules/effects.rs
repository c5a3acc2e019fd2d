//! Compiling a card's list of effects into steps.

use brink_input::{Diagnostic, Node};
use brink_kernel::Member;

use super::fields::{Fields, number};
use super::terms::{COUNTRIES_KEYS, keyword};
use crate::card::{Card, CardSet, Deck};
use crate::choice::OptionId;
use crate::counts::MAX_COUNT;
use crate::map::Map;
use crate::state::PEACE;
use crate::vocabulary::{
    Action, Actions, Address, Change, Contest, Countries, Effect, Grant, Influence, LastingTable,
    Options, Quantity, Step, Until, War, Who,
};

/// The effects that are written as a bare name.
const WORDS: [&str; 9] = [
    "see-hand",
    "see-scoring-cards",
    "pick-discard",
    "redraw",
    "reclaim-discard",
    "replay-discard",
    "suppress-event",
    "exchange-for-highest",
    "cancel-headline",
];

/// The effects that are written as a table with one of these keys.
const KEYS: [&str; 26] = [
    "add",
    "remove",
    "take_control",
    "match",
    "double",
    "vp",
    "defcon",
    "set_defcon",
    "set_milops",
    "space",
    "take_china",
    "ops",
    "war",
    "contest",
    "score",
    "score_countries",
    "end_game",
    "choose",
    "if",
    "lasting",
    "bar",
    "cancel",
    "random_discard",
    "demand_discard",
    "borrow_card",
    "sift_draw_pile",
];

const MAX_STEPS: usize = 60_000;
const MAX_OPTIONS: usize = 128;

/// Everything that the cards of one deck compile to.
pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) lasting: LastingTable,
    pub(super) option_names: Vec<String>,
}

impl Program {
    pub(super) fn new() -> Program {
        let option_names = vec!["return".to_owned()];
        Program { steps: Vec::new(), lasting: LastingTable::default(), option_names }
    }

    /// The address that the next step will have.
    pub(super) fn here(&self) -> Address {
        Address(self.steps.len() as u16)
    }

    pub(super) fn emit(&mut self, step: Step) -> Address {
        self.steps.push(step);
        Address(self.steps.len() as u16 - 1)
    }

    /// Holds a place for a step that must know where later ones end.
    fn reserve(&mut self) -> Address {
        self.emit(Step::End)
    }

    fn fill(&mut self, reserved: Address, step: Step) {
        self.steps[usize::from(reserved.0)] = step;
    }
}

/// Compiles the event of one card.
pub(super) struct Compiler<'a> {
    pub(super) map: &'a Map,
    pub(super) deck: &'a Deck,
    pub(super) card: Card,
    pub(super) program: &'a mut Program,
    /// The option whose effects are being compiled.
    pub(super) option: Option<String>,
    /// The cards that the conditions so far ask about.
    pub(super) follows: CardSet,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(map: &'a Map, deck: &'a Deck, card: Card, program: &'a mut Program) -> Self {
        Compiler { map, deck, card, program, option: None, follows: CardSet::EMPTY }
    }

    pub(super) fn event(&mut self, effects: &Node) -> Result<(), Diagnostic> {
        self.effects(effects)?;
        self.program.emit(Step::End);
        Ok(())
    }

    /// Compiles effects that are carried out later, on their own, and gives their address.
    pub(super) fn aside(&mut self, effects: &Node) -> Result<Address, Diagnostic> {
        let jump = self.program.reserve();
        self.event(effects)?;
        self.program.fill(jump, Step::Jump(self.program.here()));
        Ok(jump.next())
    }

    fn effects(&mut self, effects: &Node) -> Result<(), Diagnostic> {
        effects.one_or_many().iter().try_for_each(|effect| self.effect(effect))
    }

    fn effect(&mut self, node: &Node) -> Result<(), Diagnostic> {
        if self.program.steps.len() > MAX_STEPS {
            return Err(
                node.error(format!("the deck's events may have at most {MAX_STEPS} steps in all"))
            );
        }
        if node.get("if").is_some() {
            return self.branch(Fields::new(node, &["if", "then", "else"])?);
        }
        let step = match keyword(node, "effect", &WORDS, &KEYS)? {
            ("see-hand", _) => Step::SeeHand,
            ("see-scoring-cards", _) => Step::SeeScoringCards,
            ("pick-discard", _) => Step::PickDiscard,
            ("redraw", _) => Step::Redraw,
            ("reclaim-discard", _) => Step::ReclaimDiscard,
            ("replay-discard", _) => Step::ReplayDiscard,
            ("suppress-event", _) => Step::SuppressEvent,
            ("cancel-headline", _) => Step::CancelHeadline,
            ("exchange-for-highest", _) => {
                self.add_lasting(node, Effect::Owed, Some(Who::Foe), Until::GameEnd, None)?;
                Step::ExchangeForHighest(self.card)
            }
            ("vp", amount) => Step::Vp(self.quantity(amount)?),
            ("defcon", change) => Step::Defcon(number(change, -PEACE..=PEACE)?),
            ("set_defcon", level) => Step::SetDefcon(number(level, 1..=PEACE)?),
            ("set_milops", milops) => return self.set_milops(milops),
            ("space", boxes) => Step::Space(number(boxes, 1..=20)? as usize),
            ("take_china", way) => {
                Step::TakeChina { face_up: way.one_of("way up", ["face-down", "face-up"])? == 1 }
            }
            ("ops", grant) => Step::Ops(self.grant(grant)?),
            ("war", war) => Step::War(self.war(war)?),
            ("contest", contest) => Step::Contest(self.contest(contest)?),
            ("score", region) => Step::Score(self.map.read_region(region)?),
            ("score_countries", scoring) => {
                let fields = Fields::new(scoring, &["in", "double"])?;
                let double =
                    fields.optional("double", |area| self.map.read_area(area))?.unwrap_or_default();
                Step::ScoreCountries { area: self.map.read_area(fields.need("in")?)?, double }
            }
            ("end_game", end) => Step::EndGame {
                concede: Fields::new(end, &["concede"])?.number("concede", 0..=100)?,
            },
            ("choose", choice) => {
                return self.choose(Fields::new(choice, &["by", "may", "options"])?);
            }
            ("lasting", lasting) => Step::Lasting(self.lasting(lasting)?),
            ("bar", cards) => Step::Bar(self.deck.read_set(cards)?),
            ("cancel", cards) => Step::Cancel(self.deck.read_set(cards)?),
            ("random_discard", discard) => {
                let fields = Fields::new(discard, &["cards", "fire_own"])?;
                let cards = fields.number_or("cards", 1..=20, 1)? as u8;
                Step::RandomDiscard { cards, fire_own: fields.flag_or("fire_own", false)? }
            }
            ("demand_discard", demand) => {
                let fields = Fields::new(demand, &["ops", "otherwise"])?;
                return self
                    .or_otherwise(Step::DemandDiscard(fields.number("ops", 1..=9)? as u8), fields);
            }
            ("borrow_card", borrow) => {
                return self.or_otherwise(Step::BorrowCard, Fields::new(borrow, &["otherwise"])?);
            }
            ("sift_draw_pile", cards) => {
                self.program.emit(Step::Lift(number(cards, 1..=20)? as u8));
                Step::Sift
            }
            (verb, change) => Step::Influence(self.influence(verb, change)?),
        };
        self.program.emit(step);
        Ok(())
    }

    fn branch(&mut self, fields: Fields) -> Result<(), Diagnostic> {
        let condition = self.condition(fields.need("if")?)?;
        let test = self.program.reserve();
        self.effects(fields.need("then")?)?;
        let jump = self.program.reserve();
        fields.optional("else", |effects| self.effects(effects))?;
        self.program.fill(test, Step::JumpUnless(condition, jump.next()));
        self.program.fill(jump, Step::Jump(self.program.here()));
        Ok(())
    }

    fn or_otherwise(&mut self, step: Step, fields: Fields) -> Result<(), Diagnostic> {
        self.program.emit(step);
        let jump = self.program.reserve();
        fields.optional("otherwise", |effects| self.effects(effects))?;
        self.program.fill(jump, Step::Jump(self.program.here()));
        Ok(())
    }

    fn choose(&mut self, fields: Fields) -> Result<(), Diagnostic> {
        let (choice, declined) = (self.program.reserve(), self.program.reserve());
        let (mut options, mut exits) = (Vec::new(), vec![declined]);
        for (name, effects) in fields.need("options")?.entries()? {
            options.push((self.option_id(name)?, self.program.here()));
            let outer = self.option.replace(name.text()?.to_owned());
            self.effects(effects)?;
            self.option = outer;
            exits.push(self.program.reserve());
        }
        if options.is_empty() {
            return Err(fields.need("options")?.error("a choice needs at least one option"));
        }
        let end = self.program.here();
        exits.into_iter().for_each(|exit| self.program.fill(exit, Step::Jump(end)));
        let by = fields.optional("by", Who::read)?.unwrap_or(Who::Actor);
        self.program.fill(
            choice,
            Step::Choose(Options {
                card: self.card,
                by,
                may: fields.flag_or("may", false)?,
                options,
            }),
        );
        Ok(())
    }

    fn option_id(&mut self, node: &Node) -> Result<OptionId, Diagnostic> {
        let (name, names) = (node.text()?, &mut self.program.option_names);
        let index = names.iter().position(|known| known == name).unwrap_or(names.len());
        if index == MAX_OPTIONS {
            return Err(
                node.error(format!("the deck may have at most {MAX_OPTIONS} names of options"))
            );
        }
        if index == names.len() {
            names.push(name.to_owned());
        }
        Ok(OptionId::from_index(index))
    }

    fn set_milops(&mut self, node: &Node) -> Result<(), Diagnostic> {
        for (who, milops) in node.entries()? {
            self.program.emit(Step::SetMilOps(Who::read(who)?, number(milops, 0..=20)?));
        }
        Ok(())
    }

    fn influence(&mut self, verb: &str, node: &Node) -> Result<Influence, Diagnostic> {
        let amount: &[&str] = if matches!(verb, "add" | "remove") { &["amount"] } else { &[] };
        let fields = Fields::new(
            node,
            &[&COUNTRIES_KEYS, amount, &["side", "picks", "per_country", "may"]].concat(),
        )?;
        let points = || fields.number_or("amount", 1..=20, 1).map(|points| points as u8);
        let change = match (verb, fields.get("amount").filter(|amount| amount.as_str().is_some())) {
            ("add", _) => Change::Add(points()?),
            ("remove", None) => Change::Remove(points()?),
            ("remove", Some(share)) => [Change::Remove(u8::MAX), Change::RemoveHalf]
                [share.one_of("amount", ["all", "half"])?],
            ("take_control", _) => Change::TakeControl,
            ("match", _) => Change::Match,
            _ => Change::Double,
        };
        let picks = fields.optional("picks", |picks| self.quantity(picks))?;
        if picks.is_none()
            && let Some(stray) = fields.get("per_country").or(fields.get("may"))
        {
            return Err(stray
                .error("this applies only where countries are picked")
                .with_help("add `picks`"));
        }
        let usual_side = if verb == "remove" { Who::Foe } else { Who::Actor };
        Ok(Influence {
            change,
            whose: fields.optional("side", Who::read)?.unwrap_or(usual_side),
            countries: self.countries(fields)?,
            picks,
            per_country: match fields.get("per_country").and_then(Node::as_str) {
                Some("any") => u8::MAX,
                _ => fields.number_or("per_country", 1..=i32::from(MAX_COUNT), 1)? as u8,
            },
            may: fields.flag_or("may", false)?,
        })
    }

    fn grant(&mut self, node: &Node) -> Result<Grant, Diagnostic> {
        if !node.is_table() {
            let countries = Countries { area: self.map.world, filters: Vec::new() };
            return Ok(Grant {
                amount: number(node, 1..=9)?,
                uses: Actions::OPS,
                countries,
                free: false,
            });
        }
        let fields =
            Fields::new(node, &[&COUNTRIES_KEYS[..], &["amount", "for", "free"]].concat())?;
        let uses = fields.optional("for", Actions::read)?.unwrap_or(Actions::OPS);
        if uses.contains(Action::War) {
            return Err(fields.need("for")?.error("ops cannot pay for a war"));
        }
        let (amount, free) = (fields.number("amount", 1..=9)?, fields.flag_or("free", false)?);
        Ok(Grant { amount, uses, countries: self.countries(fields)?, free })
    }

    fn war(&mut self, node: &Node) -> Result<War, Diagnostic> {
        let fields = Fields::new(
            node,
            &[&COUNTRIES_KEYS[..], &["wins_on", "vp", "milops", "target_resists"]].concat(),
        )?;
        Ok(War {
            targets: self.countries(fields)?,
            wins_on: fields.number("wins_on", 0..=100)?,
            vp: fields.number("vp", 0..=100)?,
            milops: fields.number("milops", 0..=20)?,
            target_resists: fields.flag_or("target_resists", false)?,
        })
    }

    fn contest(&mut self, node: &Node) -> Result<Contest, Diagnostic> {
        let fields = Fields::new(node, &["bonus", "actor_bonus", "replay_ties", "winner"])?;
        Ok(Contest {
            bonus: fields
                .optional("bonus", |bonus| self.quantity(bonus))?
                .unwrap_or(Quantity::Fixed(0)),
            actor_bonus: fields.number_or("actor_bonus", -20..=20, 0)?,
            replay_ties: fields.flag_or("replay_ties", false)?,
            winner: self.aside(fields.need("winner")?)?,
        })
    }
}
