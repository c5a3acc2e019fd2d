//! Rules as a value: the data files, with a study's changes laid over them, compiled into flat tables.

mod card_moves;
mod cards;
mod changes;
mod counters;
mod dice;
mod effect_tables;
mod effects;
mod feasible;
mod house_rules;
mod lasting;
mod layers;
mod map;
mod names;
mod program;
mod read;
mod sides;
mod switches;
mod terms;
mod triggers;

use brink_input::fold_name;
use brink_kernel::{CardName, Member};
use serde::Deserialize;

pub(crate) use self::house_rules::MULLIGAN;
pub(crate) use card_moves::PILES;
pub(crate) use counters::find as find_counter;
pub(crate) use dice::read_faces;
pub(crate) use sides::{by_side, update_by_side};

use self::switches::Switches;
use crate::card::{Card, CardInfo, CardSet, Deck, Period};
use crate::choice::{Choice, OptionId};
use crate::counters::Counter;
use crate::decision::Decision;
use crate::dice::Dice;
use crate::map::Map;
use crate::side::{BySide, Side};
use crate::state::State;
use crate::turn_zero::Statecraft;
use crate::vocabulary::{Address, Contest, LastingTable, Options, Step, War};

/// One complete set of rules, with its handicap and its starting position.
///
/// Stored games are keyed by the rules' [`encoding`](Self::encoding), which must cover every field that affects play.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) map: Map,
    pub(crate) deck: Deck,
    pub(crate) lasting: LastingTable,
    /// A new game before its first decision. A position file starts from this.
    pub(crate) unstarted: State,
    pub(crate) start: State,
    /// The decision to return to after dealing the hands that a starting position left out.
    pub(crate) resumes_at: Option<Decision>,
    pub(crate) handicap: BySide<u8>,
    pub(crate) handicap_in_vp: bool,
    /// The cap on scoring cards in a dealt hand. Only the rules' JSON reads this: a house rule enforces the cap.
    pub(crate) max_scoring_cards: Option<i32>,
    pub(crate) counters: Vec<Counter>,
    pub(crate) dice: Dice,
    pub(crate) turns: i32,
    pub(crate) victory_vp: i32,
    pub(crate) first_side: Side,
    pub(crate) max_milops: i32,
    pub(crate) max_ops: i32,
    pub(crate) china_vp: i32,
    /// The score below which the US loses in final scoring, or when the US ends the game with Wargames.
    pub(crate) us_needs_vp: Option<i32>,
    pub(crate) draw_rule: DrawRule,
    pub(crate) switches: Switches,
    pub(crate) statecraft: BySide<Vec<Statecraft>>,
    pub(crate) lose_statecraft: bool,
    pub(crate) setup_scripts: BySide<Address>,
    pub(crate) handicap_script: Address,
    /// The box that gives each [`Ability`]; 0 where none does.
    pub(crate) ability_boxes: [usize; 4],
    pub(crate) steps: Vec<Step>,
    option_names: Vec<String>,
    periods: [PeriodRules; 3],
    space_track: Vec<SpaceBox>,
}

/// Who wins a game that would be drawn.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DrawRule {
    Nobody,
    #[serde(alias = "usa", alias = "united-states")]
    Us,
    #[serde(alias = "soviet-union")]
    Ussr,
    ChinaCard,
}

#[derive(Clone, Copy, Debug)]
struct PeriodRules {
    turn: i32,
    hand: usize,
    rounds: i32,
}

/// A box of the space track.
#[derive(Clone, Debug)]
pub struct SpaceBox {
    /// Its name as printed.
    pub name: String,
    /// The least ops with which it may be attempted.
    pub ops: i32,
    /// The highest roll that reaches it.
    pub roll: i32,
    /// The VP for the first side there, and for the second.
    pub vp: [i32; 2],
    /// What the first side there may do, until the second arrives.
    pub ability: Option<Ability>,
}

/// An advantage won in the space race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ability {
    /// Two attempts a turn.
    SecondAttempt,
    /// The foe shows its headline first.
    SeeHeadline,
    /// A held card may be discarded.
    DiscardHeldCard,
    /// Up to eight action rounds a turn.
    EighthRound,
}

impl Rules {
    /// These rules with a handicap of `amount` for `side`, and none for its foe. It is influence to place at the end
    /// of the set-up, or else a start of that many VP.
    #[must_use]
    pub fn with_handicap(mut self, side: Side, amount: u8) -> Rules {
        let old = std::mem::replace(&mut self.handicap, BySide::with(side, amount, 0));
        if self.handicap_in_vp {
            let lead = |of: BySide<u8>| i16::from(of[Side::Us]) - i16::from(of[Side::Ussr]);
            self.start.tracks.vp += lead(self.handicap) - lead(old);
        }
        self
    }

    /// Whether a handicap is in VP, and not in influence.
    pub fn handicap_in_vp(&self) -> bool {
        self.handicap_in_vp
    }

    /// Whether the switch with this key, such as `remove_starred_cards`, is on.
    pub fn is_on(&self, switch: &str) -> bool {
        self.switches.on().any(|on| on == switch)
    }

    /// Whether any trigger is a waiting one, which fires after the ops or the event under way. No published card has
    /// such a trigger.
    #[inline]
    pub fn has_waiting_triggers(&self) -> bool {
        self.lasting.has_waiting_triggers
    }

    /// Whether some trigger comes between a roll and its result.
    #[inline]
    pub fn has_roll_triggers(&self) -> bool {
        self.lasting.has_roll_triggers
    }

    /// These rules with every game starting from `state`, which must be of a game under them.
    #[must_use]
    pub fn starting_at(self, start: State) -> Rules {
        Rules { start, ..self }
    }

    /// Whether the set-up, and so any handicap, is still to be placed when a game starts.
    pub fn starts_before_setup(&self) -> bool {
        self.start.awaits_setup
    }

    /// The map.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The cards.
    #[inline]
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The facts of `card`.
    #[inline]
    pub fn card(&self, card: Card) -> &CardInfo {
        self.deck.card(card)
    }

    /// `card` as the results name it.
    pub fn card_name(&self, card: Card) -> CardName {
        let CardInfo { id, name, side, .. } = self.card(card);
        let (owner, is_rule) =
            (side.map(|side| side.id().to_owned()), self.deck.house_rules().contains(card));
        CardName { id: id.clone(), name: name.clone(), owner, is_rule }
    }

    /// The number of turns.
    #[inline]
    pub fn turns(&self) -> i32 {
        self.turns
    }

    /// The lead that wins at once.
    #[inline]
    pub fn victory_vp(&self) -> i32 {
        self.victory_vp
    }

    /// The most that a modifier can raise a card's ops to.
    #[inline]
    pub fn max_ops(&self) -> i32 {
        self.max_ops
    }

    /// The score that the US needs to win at the end; `None` if the leader simply wins.
    #[inline]
    pub fn us_needs_vp(&self) -> Option<i32> {
        self.us_needs_vp
    }

    /// The period that `turn` belongs to.
    #[inline]
    pub fn period(&self, turn: i32) -> Period {
        let begun = |&period: &Period| self.first_turn(period) <= turn;
        [Period::Late, Period::Mid].into_iter().find(begun).unwrap_or(Period::Early)
    }

    /// The turn on which the cards of `period` join the draw pile.
    #[inline]
    pub fn first_turn(&self, period: Period) -> i32 {
        self.periods[period as usize].turn
    }

    /// The first turn, the size of a hand and the action rounds of `period`.
    pub(crate) fn period_numbers(&self, period: Period) -> [i32; 3] {
        let PeriodRules { turn, hand, rounds } = self.periods[period as usize];
        [turn, hand as i32, rounds]
    }

    /// The number of cards that a hand is filled to on `turn`.
    #[inline]
    pub(crate) fn hand_size(&self, turn: i32) -> usize {
        self.periods[self.period(turn) as usize].hand
    }

    /// The number of action rounds that each side must take on `turn`.
    #[inline]
    pub fn rounds(&self, turn: i32) -> i32 {
        self.periods[self.period(turn) as usize].rounds
    }

    /// The space track, from its first box.
    #[inline]
    pub fn space_track(&self) -> &[SpaceBox] {
        &self.space_track
    }

    /// The name of `option` in moves.
    pub fn option_name(&self, option: OptionId) -> &str {
        &self.option_names[option.index()]
    }

    pub(crate) fn option_count(&self) -> usize {
        self.option_names.len()
    }

    /// The card whose event offers the options of `decision`, if that is a [`Decision::Option`].
    pub fn card_offering(&self, decision: Decision) -> Option<Card> {
        let Decision::Option(_, options) = decision else { return None };
        Some(self.options(options).card)
    }

    /// The answer that does nothing at the choice at `address`, if there is one: an option with no effects, or a pass.
    pub fn idle_answer(&self, address: Address) -> Option<Choice> {
        let choice = self.options(address);
        // A declined choice and a finished option both jump to the same place.
        let is_idle = |at: Address| matches!((self.step(at), self.step(address.next())), (Step::Jump(own), Step::Jump(end)) if own == end);
        let idle = choice.options.iter().find(|option| is_idle(option.1));
        idle.map(|option| Choice::Option(option.0)).or(choice.may.then_some(Choice::Pass))
    }

    /// Every answer that the event of `card` can take at a [`Decision::Option`].
    pub fn options_of(&self, card: Card) -> Vec<Choice> {
        self.event_options(card).into_iter().map(|(_, answer)| answer).collect()
    }

    /// As [`options_of`](Self::options_of), but pairs each answer with the address of its choice.
    pub fn event_options(&self, card: Card) -> Vec<(Address, Choice)> {
        let mut answers = Vec::new();
        for (at, step) in (0..).zip(&self.steps) {
            if let Step::Choose(choice) = step
                && choice.card == card
            {
                let options = choice.options.iter().map(|&(id, _)| Choice::Option(id));
                let options = options.chain(choice.may.then_some(Choice::Pass));
                answers.extend(options.map(|answer| (Address(at), answer)));
            }
        }
        answers
    }

    pub(crate) fn option_named(&self, name: &str) -> Option<OptionId> {
        let exact = self.option_names.iter().position(|known| known == name);
        let folded =
            || self.option_names.iter().position(|known| fold_name(known) == fold_name(name));
        exact.or_else(folded).map(OptionId::from_index)
    }

    /// The cards of the periods that begin after turn `after`, up to and including turn `turn`.
    pub(crate) fn cards_entering(&self, after: i32, turn: i32) -> CardSet {
        let periods = Period::ALL
            .into_iter()
            .filter(|&period| (after + 1..=turn).contains(&self.first_turn(period)));
        periods.fold(CardSet::EMPTY, |all, period| all | self.deck.of_period(period))
    }

    #[inline]
    pub(crate) fn step(&self, address: Address) -> &Step {
        &self.steps[usize::from(address.0)]
    }

    pub(crate) fn options(&self, address: Address) -> &Options {
        match self.step(address) {
            Step::Choose(options) => options,
            step => unreachable!("{step:?} has no options"),
        }
    }

    pub(crate) fn war(&self, address: Address) -> &War {
        match self.step(address) {
            Step::War(war) => war,
            step => unreachable!("{step:?} is no war"),
        }
    }

    pub(crate) fn contest(&self, address: Address) -> &Contest {
        match self.step(address) {
            Step::Contest(contest) => contest,
            step => unreachable!("{step:?} is no contest"),
        }
    }
}
