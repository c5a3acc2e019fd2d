//! Lets a policy try a play on a determinized copy of the state, and stop when that play is done.

use crate::card::{Card, CardSet};
use crate::choice::Choice;
use crate::decision::Decision;
use crate::map::{Country, CountrySet};
use crate::play::Engine;
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::stack::Stack;
use crate::state::{PEACE, Stage, State};
use crate::vocabulary::{GameEventKind, Subject, Trigger};

impl State {
    /// Makes play stop at [`Decision::TrialOver`] when the innermost event under way is done. Outside an event, play
    /// stops when the pending decision has been played out.
    #[inline]
    pub fn isolate(&mut self) {
        self.stack.keep_innermost_event();
        self.stage = Stage::Trial;
    }

    /// Makes play stop at [`Decision::TrialOver`] when the action round or headline under way is done.
    #[inline]
    pub fn isolate_round(&mut self) {
        let in_round = matches!(self.stage, Stage::RoundEnds | Stage::TrialOfRound);
        self.stage = if in_round { Stage::TrialOfRound } else { Stage::Trial };
    }

    /// As [`apply`](Self::apply) with no observer. It is not generic, so the rules are compiled only once for it.
    #[inline(never)]
    pub fn try_choice(&mut self, rules: &Rules, choice: Choice) {
        self.apply(rules, choice, &mut ());
    }

    /// Leaves the pending ops of a trial unspent, even if they must be spent, and plays on.
    pub fn forgo_ops(&mut self, rules: &Rules) {
        debug_assert!(matches!(self.decision, Decision::Ops(_)));
        Engine::new(rules, self, &mut ()).run();
    }

    /// The result if ending the turn now would end the game, as by military operations or final scoring.
    /// Cards in hand are ignored, so a held scoring card does not lose.
    pub fn end_of_turn(mut self, rules: &Rules) -> Option<Decision> {
        (self.stack, self.stage) = (Stack::EMPTY, Stage::TurnEnds(0));
        self.piles.hands = BySide::default();
        let observer = &mut ();
        let mut play = Engine::new(rules, &mut self, observer);
        play.happens_to_both(GameEventKind::TurnEnd);
        play.run();
        matches!(self.decision, Decision::Over(..)).then_some(self.decision)
    }

    /// Drops whatever is under way, and has `player`, as the phasing side, play `card` for its event alone.
    /// Play stops at [`Decision::TrialOver`] when the event is done.
    pub fn try_event(&mut self, rules: &Rules, player: Side, card: Card) {
        self.try_alone(rules, |play| {
            play.begin_phasing(player);
            play.play_for_event(player, card);
        });
    }

    /// Whether a waiting trigger in force depends on which play is made, as one on coups does. Triggers on the deal,
    /// reshuffles, counters, and the start or end of a turn or round do not count.
    pub fn has_triggers_on_plays(&self, rules: &Rules) -> bool {
        use GameEventKind::{CounterChange, Deal, Reshuffle, RoundEnd, TurnEnd, TurnStart};
        self.lasting(rules).any(|(lasting, ..)| match lasting.trigger {
            Some(Trigger::After(
                Deal | TurnStart | TurnEnd | RoundEnd | Reshuffle | CounterChange,
            )) => false,
            trigger => matches!(trigger, Some(Trigger::After(_))),
        })
    }

    /// The countries where a trigger goes off when `side` gains control.
    #[inline]
    pub fn control_triggers(&self, rules: &Rules, side: Side) -> CountrySet {
        if !rules.lasting.has_waiting_triggers || self.stack.firings().next().is_some() {
            return CountrySet::EMPTY;
        }
        let triggers = self.triggers_after(rules, side, GameEventKind::ControlGained).iter();
        triggers.fold(CountrySet::EMPTY, |all, one| all | self.trigger_area(rules, one))
    }

    /// As [`try_event`](Self::try_event), but only for the triggers that fire when `side` gains control of `country`.
    pub fn try_control_triggers(&mut self, rules: &Rules, side: Side, country: Country) {
        let subject = Subject::Country(country);
        self.try_alone(rules, |play| play.happens(side, GameEventKind::ControlGained, subject, 0));
    }

    /// Sets off the triggers for realigning in `target` with each of the pending ops, as if every roll were a tie.
    /// The ops must then be [forgone](Self::forgo_ops).
    #[inline]
    pub fn suppose_realignments(&mut self, rules: &Rules, target: Country) {
        if rules.lasting.has_waiting_triggers {
            let (side, rolls) =
                (self.ops.side, self.ops.left_for(rules, self, CountrySet::only(target)));
            for _ in 0..rolls {
                let subject = Subject::Country(target);
                Engine::new(rules, self, &mut ()).happens(
                    side,
                    GameEventKind::Realignment,
                    subject,
                    0,
                );
            }
        }
    }

    /// Drops whatever is under way, and plays out only what `start` begins.
    #[inline]
    pub(crate) fn try_alone(&mut self, rules: &Rules, start: impl FnOnce(&mut Engine<()>)) {
        (self.stack, self.stage) = (Stack::EMPTY, Stage::Trial);
        let observer = &mut ();
        let mut play = Engine::new(rules, self, observer);
        start(&mut play);
        play.run();
    }

    /// Exchanges cards between the hands and the draw pile, so that the hands become `hands`.
    ///
    /// # Panics
    /// If a hand would change its size, or take a card from anywhere else.
    pub fn redeal(&mut self, hands: BySide<CardSet>) {
        let piles = &mut self.piles;
        let mut pool = piles.draw | piles.hands[Side::Us] | piles.hands[Side::Ussr];
        for side in Side::BOTH {
            assert!(hands[side].is_within(pool) && hands[side].len() == piles.hands[side].len());
            pool -= hands[side];
            piles.known[side] -= hands[side] ^ piles.hands[side];
        }
        (piles.hands, piles.draw) = (hands, pool);
    }

    /// Takes back the sealed headline of `side`, which must then choose again. Returns false if it has none.
    pub fn unseal_headline(&mut self, side: Side) -> bool {
        let is_sealed = self.decision == Decision::Headline(side.foe())
            && self.headlines[side]
                .take_if(|card| self.piles.hands[side].contains(*card))
                .is_some();
        if is_sealed {
            (self.decision, self.stage) = (Decision::Headline(side), Stage::ChooseHeadlines(1));
        }
        is_sealed
    }

    /// Turns this into a trial of a later action round this turn, with DEFCON at `level`, from 2 to 5.
    #[inline]
    pub fn suppose_later(&mut self, level: i32) {
        self.tracks.defcon = level.clamp(2, PEACE) as u8;
        self.tracks.round = self.tracks.round.max(1);
        self.headlines = Default::default();
        self.piles.packets = CardSet::EMPTY;
        self.stage = Stage::Trial;
    }
}
