//! Compiling a card's list of effects into steps.

use brink_input::effects::{EffectList, Grammar, Language};
use brink_input::{Diagnostic, Node, fold_name};

use super::program::{Block, Program};
use super::terms::CONDITIONS;
use crate::card::{Card, CardSet, Deck};
use crate::map::Map;
use crate::side::Side;
use crate::state::PEACE;
use crate::vocabulary::{
    Action, Address, Condition, Effect, Options, Step, Test, Trigger, Until, Who,
};

/// Every verb of an event. The `vocabulary` module says how to add one.
pub(super) const EFFECTS: Grammar = Grammar {
    kind: "effect",
    words: &[
        "order-hand",
        "see-hand",
        "see-scoring-cards",
        "pick-discard",
        "redraw",
        "reclaim-discard",
        "replay-discard",
        "suppress-event",
        "exchange-for-highest",
        "cancel-headline",
        "take-round",
        "reroll",
    ],
    keys: &[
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
        "lasting",
        "bar",
        "cancel",
        "random_discard",
        "demand_discard",
        "borrow_card",
        "sift_draw_pile",
        "set",
        "as",
        "set_country",
        "take_card",
        "remove_card",
        "add_card",
        "postpone",
        "burn_cards",
        "move_cards",
        "milops",
        "add_counter",
        "set_counter",
        "modify_roll",
    ],
    phrases: &[Grammar::IF],
};

/// How deep `as` and `contest` may nest. The stack keeps room for this.
const MAX_ACTOR_NESTING: u8 = 2;

/// What starts the effects being compiled. Each source forbids some steps, so that effects cannot loop for ever.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EffectSource {
    Event,
    Trigger(Trigger),
    /// A card's `when_played` effects, or a house rule at the start of the game.
    Other,
}

/// Compiles the event of one card.
pub(super) struct Compiler<'a> {
    pub(super) map: &'a Map,
    pub(super) deck: &'a Deck,
    pub(super) card: Card,
    pub(super) program: &'a mut Program,
    /// The option whose effects are being compiled.
    pub(super) option: Option<String>,
    /// The cards named by the `after` conditions compiled so far.
    pub(super) follows: CardSet,
    pub(super) source: EffectSource,
    /// How many `as` and `contest` the compiler is inside.
    depth: u8,
}

impl Language for Compiler<'_> {
    type Test = Test;
    type Effect = Step;
    type Block = Block;

    const TESTS: Grammar = CONDITIONS;
    /// Branches are jumps, which take no room on the stack, so this is as deep as a file can nest.
    const MAX_DEPTH: usize = 40;
    const MAX_EFFECTS: usize = 60_000;

    fn compiled(&mut self) -> &mut EffectList<Step> {
        &mut self.program.steps
    }

    fn test(&mut self, verb: &str, value: &Node, _: &Node) -> Result<Condition, Diagnostic> {
        self.read_test(verb, value)
    }

    fn block(&mut self, effects: &[Node]) -> Result<Block, Diagnostic> {
        let start = self.program.here();
        effects.iter().try_for_each(|effect| self.effect(effect))?;
        Ok(Block { start, exit: self.program.emit(Step::End) })
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn new(map: &'a Map, deck: &'a Deck, card: Card, program: &'a mut Program) -> Self {
        let (option, follows) = (None, CardSet::EMPTY);
        Compiler {
            map,
            deck,
            card,
            program,
            option,
            follows,
            source: EffectSource::Event,
            depth: 0,
        }
    }

    /// Compiles a self-contained list of effects, such as an event or a trigger's `do`, and returns its address.
    pub(super) fn script(
        &mut self,
        effects: &Node,
        source: EffectSource,
    ) -> Result<Address, Diagnostic> {
        let outer = (self.source, self.depth);
        (self.source, self.depth) = (source, 0);
        let block = self.subroutine(effects);
        (self.source, self.depth) = outer;
        let block = block?;
        if let EffectSource::Trigger(_) = source {
            self.program.fill(block.exit, Step::EndOfTrigger);
        }
        Ok(block.start)
    }

    /// Compiles the effects inside an `as` or a `contest`, which have an actor of their own.
    pub(super) fn nested(&mut self, effects: &Node) -> Result<Address, Diagnostic> {
        if self.depth == MAX_ACTOR_NESTING {
            return Err(effects
                .error(format!("`as` and `contest` can be nested only {MAX_ACTOR_NESTING} deep")));
        }
        self.depth += 1;
        let block = self.subroutine(effects);
        self.depth -= 1;
        Ok(block?.start)
    }

    /// Compiles `effects` behind a jump, so that the surrounding steps skip them.
    fn subroutine(&mut self, effects: &Node) -> Result<Block, Diagnostic> {
        let jump = self.program.reserve();
        let block = self.effects(effects)?;
        self.program.jump_here(jump);
        Ok(block)
    }

    /// Adds `step`, written at `node`, unless it could start a chain that never ends.
    fn emit(&mut self, node: &Node, step: Step) -> Result<(), Diagnostic> {
        let exchanges = |step: &Step| matches!(step, Step::ExchangeForHighest(_));
        let endless = match (&step, self.source) {
            (step, EffectSource::Trigger(_) | EffectSource::Other) if step.plays_a_card() => {
                "only an event may bring another card into play: otherwise events could fire each other for ever"
            }
            (
                Step::Ops(_) | Step::War(_) | Step::Contest(_),
                EffectSource::Trigger(Trigger::Roll),
            ) => {
                "a roll cannot set off ops, a war or a contest: their rolls could follow each other for ever"
            }
            (Step::Ops(grant), EffectSource::Trigger(Trigger::Coup))
                if grant.uses.contains(Action::Coup) =>
            {
                "a coup cannot set off ops for another coup: they could follow each other for ever"
            }
            (step, _) if exchanges(step) && self.program.steps.all.iter().any(exchanges) => {
                "only one event in a deck may exchange cards: two could fire each other for ever"
            }
            _ => {
                self.program.emit(step);
                return Ok(());
            }
        };
        Err(node.error(endless))
    }

    fn effect(&mut self, node: &Node) -> Result<(), Diagnostic> {
        let step = match EFFECTS.read(node)? {
            ("if", _) => return self.if_else(node),
            ("see-hand", _) => Step::SeeHand,
            ("see-scoring-cards", _) => Step::SeeScoringCards,
            ("pick-discard", _) => Step::PickDiscard,
            ("redraw", _) => Step::Redraw,
            ("reclaim-discard", _) => Step::ReclaimDiscard,
            ("replay-discard", _) => Step::ReplayDiscard,
            ("suppress-event", _) => Step::SuppressEvent,
            ("cancel-headline", _) => Step::CancelHeadline,
            ("exchange-for-highest", _) => {
                self.add_duty(node, Effect::MustPlayForOps, Until::GameEnd)?;
                Step::ExchangeForHighest(self.card)
            }
            ("order-hand", _) => {
                let slot = self.add_duty(node, Effect::Ordered, Until::TurnEnd)?;
                self.program.emit(Step::Lasting(slot));
                Step::OrderHand
            }
            ("as", part) => {
                let fields = part.fields(&["side", "do"])?;
                let (side, effects) = (fields.need("side")?, self.nested(fields.need("do")?)?);
                if side.as_str().is_none_or(|side| fold_name(side) != "both") {
                    Step::As(Who::read(side)?, effects)
                } else {
                    self.program.emit(Step::As(Who::Side(Side::Ussr), effects));
                    Step::As(Who::Side(Side::Us), effects)
                }
            }
            ("take-round", _) => Step::TakeRound,
            ("reroll", _) => self.need_roll(node).map(|()| Step::Reroll)?,
            ("modify_roll", amount) => {
                self.need_roll(node)?;
                Step::ModifyRoll(self.quantity(amount)?)
            }
            ("move_cards", cards) => Step::MoveCards(self.card_move(cards)?),
            ("milops", amount) => Step::MilOps(self.quantity(amount)?),
            ("add_counter", table) => return self.change_counters(table, Step::AddCounter),
            ("set_counter", table) => return self.change_counters(table, Step::SetCounter),
            ("set_country", facts) => self.set_country(facts)?,
            ("take_card", cards) => Step::TakeCard(self.pile_cards(cards)?),
            ("remove_card", cards) => Step::RemoveCard(self.pile_cards(cards)?),
            ("add_card", cards) => Step::AddCard(self.pile_cards(cards)?),
            ("postpone", cards) => Step::Postpone(self.pile_cards(cards)?),
            ("burn_cards", count) => Step::BurnCards(count.number(1..=20)? as u8),
            ("vp", amount) => Step::Vp(self.quantity(amount)?),
            ("defcon", change) => Step::Defcon(change.number(-PEACE..=PEACE)?),
            ("set_defcon", level) => Step::SetDefcon(level.number(1..=PEACE)?),
            ("set_milops", milops) => return self.set_milops(milops),
            ("space", boxes) => self.space(boxes)?,
            ("take_china", way) => {
                Step::TakeChina { face_up: way.one_of("way up", ["face-down", "face-up"])? == 1 }
            }
            ("ops", grant) => Step::Ops(self.grant(grant)?),
            ("war", war) => Step::War(self.war(war)?),
            ("contest", contest) => Step::Contest(self.contest(contest)?),
            ("score", region) => Step::Score(self.map.read_region(region)?),
            ("score_countries", scoring) => {
                let fields = scoring.fields(&["in", "double"])?;
                let double =
                    fields.optional("double", |area| self.map.read_area(area))?.unwrap_or_default();
                Step::ScoreCountries { area: self.map.read_area(fields.need("in")?)?, double }
            }
            ("end_game", end) => Step::EndGame {
                concede: end.fields(&["concede"])?.need_number("concede", 0..=100)?,
            },
            ("choose", choice) => {
                return self.choose(choice.fields(&["by", "may", "options"])?);
            }
            ("lasting", lasting) => Step::Lasting(self.lasting(lasting)?),
            ("bar", cards) => Step::Bar(self.deck.read_set(cards)?),
            ("cancel", cards) => Step::Cancel(self.deck.read_set(cards)?),
            ("random_discard", discard) => {
                let fields = discard.fields(&["cards", "fire_own"])?;
                let cards = fields.number_or("cards", 1..=20, 1)? as u8;
                Step::RandomDiscard { cards, fire_own: fields.flag_or("fire_own", false)? }
            }
            ("demand_discard", demand) => {
                let fields = demand.fields(&["ops", "otherwise"])?;
                return self.or_otherwise(
                    Step::DemandDiscard(fields.need_number("ops", 1..=9)? as u8),
                    fields,
                );
            }
            ("borrow_card", borrow) => {
                return self.or_otherwise(Step::BorrowCard, borrow.fields(&["otherwise"])?);
            }
            ("sift_draw_pile", cards) => {
                self.program.emit(Step::Lift(cards.number(1..=20)? as u8));
                Step::Sift
            }
            (verb, change) => Step::Influence(self.influence(verb, change)?),
        };
        self.emit(node, step)
    }

    fn if_else(&mut self, node: &Node) -> Result<(), Diagnostic> {
        let test = self.program.reserve();
        let (condition, then, otherwise) = self.branch(node)?;
        self.name_branches(test, otherwise.start);
        self.program.fill(test, Step::JumpUnless(condition, otherwise.start));
        self.program.fall_through(otherwise);
        self.program.jump_here(then.exit);
        Ok(())
    }

    /// Where both branches of a card's `if` start lasting effects, makes them options, so that a position must say which
    /// is in force. The branches are the steps after `test`, and the second starts at `otherwise`.
    fn name_branches(&mut self, test: Address, otherwise: Address) {
        let steps = (0..).map(Address).zip(&self.program.steps.all).skip(test.0.into());
        let started = Vec::from_iter(steps.filter_map(|(at, step)| match *step {
            Step::Lasting(slot) if self.program.lasting.all[slot].option.is_none() => {
                Some((slot, if at < otherwise { "then" } else { "else" }))
            }
            _ => None,
        }));
        let are_in_both = started.first().map(|of| of.1) != started.last().map(|of| of.1);
        if are_in_both && !self.deck.house_rules().contains(self.card) {
            for (slot, name) in started {
                self.program.lasting.all[slot].option = Some(name.to_owned());
            }
        }
    }

    /// Adds `step`, and then a jump over the effects that happen `otherwise`.
    fn or_otherwise(&mut self, step: Step, fields: &Node) -> Result<(), Diagnostic> {
        self.emit(fields, step)?;
        let jump = self.program.reserve();
        let otherwise = self.effects_at(fields, "otherwise")?;
        self.program.fall_through(otherwise);
        self.program.jump_here(jump);
        Ok(())
    }

    fn choose(&mut self, fields: &Node) -> Result<(), Diagnostic> {
        let (choice, declined) = (self.program.reserve(), self.program.reserve());
        let (mut options, mut exits) = (Vec::new(), vec![declined]);
        for (name, effects) in fields.need("options")?.entries()? {
            let id = self.program.option_id(name)?;
            let outer = self.option.replace(name.text()?.to_owned());
            let block = self.effects(effects)?;
            self.option = outer;
            options.push((id, block.start));
            exits.push(block.exit);
        }
        if options.is_empty() {
            return Err(fields.need("options")?.error("a choice needs at least one option"));
        }
        exits.into_iter().for_each(|exit| self.program.jump_here(exit));
        let by = fields.optional("by", Who::read)?.unwrap_or(Who::Actor);
        let may = fields.flag_or("may", false)?;
        self.program.fill(choice, Step::Choose(Options { card: self.card, by, may, options }));
        Ok(())
    }

    fn set_milops(&mut self, node: &Node) -> Result<(), Diagnostic> {
        for (who, milops) in node.entries()? {
            self.program.emit(Step::SetMilOps(Who::read(who)?, milops.number(0..=20)?));
        }
        Ok(())
    }
}
