//! Pricing a play by running the real rules on a copy: each side chooses well, and dice are enumerated.

use brink_agents::network::{Mean, WIN};
use brink_kernel::{Choices as _, Stream};
use brink_twilight::{
    Address, Card, CardPurpose, CardSet, Choice, Decision, Die, Draw, Roll, Side, State, Verb, View,
};

use super::evaluator::{
    Evaluator, HELD_SCORING_CARD, TIE_BREAK, UNPLAYED_SCORING_CARD, WIN_AT_TURN_END,
};
use super::ops_planner::{OpsPlanner, Shortlist, Targets, Use, best_of};
use super::risk::{CERTAIN, at_risk};
use crate::network::Accumulators;

/// How many times a trial may branch on one line before it settles for a single guess.
const MAX_DEPTH: u32 = 3;

/// A trial stops here whatever is pending, so that no house rule can make it endless.
const MAX_STEPS: usize = 64;

/// The determinizations that are averaged over for a choice within an event, where hidden cards decide its worth.
const THOROUGH_SAMPLES: usize = 32;

/// Makes the trials of one play.
pub(super) struct Expectimax<'a> {
    eval: &'a Evaluator<'a>,
    stream: &'a mut Stream,
    /// How the ops of this card are to be spent, and what that is expected to gain.
    pub(super) plan: Option<(Option<Card>, Use, i32)>,
    /// The foe's card that is played together with a card like UN Intervention.
    pub(super) partner: Option<Card>,
    shortlist: Option<Shortlist>,
    /// Kept at the last state evaluated, which is seldom far from the next.
    accumulators: Accumulators,
    /// The greatest chance of losing at once that any line has met.
    pub(super) loss_probability: usize,
    /// The number of determinizations to average over. It is 0 inside such an average, so that they do not nest.
    samples: usize,
}

/// What one line of a trial has set aside, instead of playing it out.
#[derive(Default)]
struct SkippedSteps {
    /// The worth of the ops and trades that were only priced.
    priced: i32,
    /// The chance, out of [`CERTAIN`], of losing to the event of a hidden card from the foe's hand.
    risk: usize,
    /// Whether the line set off the event of a card that the foe is only guessed to hold.
    guessed: bool,
    /// Whether realignments are among what was priced.
    realigns: bool,
}

/// One step of a trial: the final value, a choice to apply, or `Taken` if the step has changed the state itself.
enum TrialStep {
    Value(i32),
    Choice(Choice),
    Taken,
}

impl<'a> Expectimax<'a> {
    #[inline(always)]
    pub(super) fn new(eval: &'a Evaluator<'a>, stream: &'a mut Stream) -> Expectimax<'a> {
        Expectimax {
            eval,
            stream,
            plan: None,
            partner: None,
            shortlist: None,
            accumulators: *eval.accumulators,
            loss_probability: 0,
            samples: eval.effort.samples,
        }
    }

    /// Averages over more determinizations of the hidden cards.
    pub(super) fn thorough(&mut self) -> &mut Expectimax<'a> {
        self.samples = THOROUGH_SAMPLES;
        self
    }

    /// Limits the ops of the evaluator's side to the `shortlist`, and to the parts of the map that the trial has changed.
    pub(super) fn within(&mut self, shortlist: Option<Shortlist>) -> &mut Expectimax<'a> {
        self.shortlist = shortlist;
        self
    }

    /// The worth of the event of `card` alone, if the evaluator's side plays it now.
    pub(super) fn event(&mut self, card: Card) -> i32 {
        let mut state = *self.eval.now;
        state.try_event(self.eval.rules, self.eval.me, card);
        self.settle(&mut state, 0)
    }

    /// The worth of `choice` to the evaluator's side. `State::isolate` must have set `state` to stop after the play.
    pub(super) fn after(&mut self, state: &State, choice: Choice, depth: u32) -> i32 {
        let mut state = *state;
        state.try_choice(self.eval.rules, choice);
        self.settle(&mut state, depth + 1)
    }

    /// The one of `choices` that is best for `side`, with its worth to the evaluator's side.
    pub(super) fn best_of(
        &mut self,
        state: &State,
        side: Side,
        choices: impl Iterator<Item = Choice>,
        depth: u32,
    ) -> (i32, Choice) {
        let sign = self.eval.sign(side);
        let tried =
            choices.filter(|choice| !matches!(choice, Choice::LiftCrisis(_))).map(|choice| {
                let value = self.after(state, choice, depth);
                ((sign * value, self.stream.word()), (value, choice))
            });
        let best = tried.max_by_key(|&(rank, _)| rank);
        best.map_or_else(
            || (self.eval.value(state, &mut self.accumulators), Choice::Pass),
            |(_, best)| best,
        )
    }

    /// Plays `state` on to the end of the trial, and gives its worth.
    pub(super) fn settle(&mut self, state: &mut State, depth: u32) -> i32 {
        let (mut skipped, mut value) = (SkippedSteps::default(), None);
        for _ in 0..MAX_STEPS {
            match self.step(state, depth, &mut skipped) {
                TrialStep::Value(worth) => {
                    value = Some(worth);
                    break;
                }
                TrialStep::Choice(choice) => state.try_choice(self.eval.rules, choice),
                TrialStep::Taken => {}
            }
        }
        let value = match value.unwrap_or_else(|| self.eval.value(state, &mut self.accumulators)) {
            value if value.abs() < WIN / 2 => (value + skipped.priced).clamp(-WIN, WIN),
            // The game would end with this turn, unless realignments that were priced but not rolled prevent it.
            end if end.abs() <= WIN_AT_TURN_END + TIE_BREAK
                && skipped.realigns
                && end.signum() == -skipped.priced.signum() =>
            {
                let hope = end - end.signum() * WIN_AT_TURN_END + skipped.priced;
                if end < 0 { hope.min(0) } else { hope.max(0) }
            }
            end @ (HELD_SCORING_CARD | UNPLAYED_SCORING_CARD) => end,
            // The game ended because of a card that the foe is only guessed to hold, and probably does not.
            end if skipped.guessed => {
                Mean::of([(1, end), (7, self.eval.accumulators.value(self.eval.me))])
            }
            end => end,
        };
        at_risk(value, skipped.risk)
    }

    #[inline]
    fn step(&mut self, state: &mut State, depth: u32, skipped: &mut SkippedSteps) -> TrialStep {
        let (eval, rules) = (self.eval, self.eval.rules);
        match state.decision() {
            Decision::Round(side) if depth < MAX_DEPTH + 2 && state.is_in_extra_round() => {
                TrialStep::Value(self.extra_round(state, side, depth))
            }
            decision if self.samples > 0 && turns_on_hidden_cards(decision, eval.me) => {
                TrialStep::Value(self.sample(state, depth))
            }
            Decision::Over(..) | Decision::TrialOver | Decision::Round(_) => {
                TrialStep::Value(eval.value(state, &mut self.accumulators))
            }
            Decision::Pick(side) => self.make_picks(state, side),
            Decision::War(side, war) => TrialStep::Choice(eval.war_target(
                state,
                side,
                war,
                state.choices(rules).with(Verb::Target),
            )),
            Decision::Ops(side) => self.spend(state, side, skipped),
            Decision::Roll(side, roll) if depth <= MAX_DEPTH => {
                TrialStep::Value(self.expect_roll(state, side, roll, depth))
            }
            // The card comes from a hand that is known, so every one can be tried.
            Decision::Draw(side, Draw::DiscardOrFire) if side != eval.me && depth < MAX_DEPTH => {
                let mut mean = Mean::NONE;
                state
                    .choices(rules)
                    .iter()
                    .for_each(|card| mean.add(1, self.after(state, card, depth + 1)));
                TrialStep::Value(self.settle_gamble(&mean))
            }
            Decision::Option(side, address)
                if let Some(option) = eval.habitual_option(side, address) =>
            {
                TrialStep::Choice(option)
            }
            // Assume that the roll is not changed. A re-roll gains about what it costs, so this loses little.
            Decision::Option(_, address)
                if state.open_roll().is_some()
                    && let Some(answer) = rules.idle_answer(address) =>
            {
                TrialStep::Choice(answer)
            }
            Decision::Card(side, CardPurpose::Move) => {
                TrialStep::Choice(eval.card_to_move(state, side, &mut self.accumulators))
            }
            Decision::Option(side, _) | Decision::Launch(side) if depth < MAX_DEPTH + 2 => {
                TrialStep::Value(self.best_of(state, side, state.choices(rules).iter(), depth).0)
            }
            Decision::Borrowed(side, _) if depth < MAX_DEPTH + 2 => {
                let legal = state.choices(rules);
                let ways =
                    legal.iter().filter(|way| matches!(way, Choice::Option(_) | Choice::Ops(_)));
                TrialStep::Value(self.best_of(state, side, ways, MAX_DEPTH.max(depth)).0)
            }
            Decision::Card(side, purpose) => {
                if side != eval.me && matches!(purpose, CardPurpose::Surrender(_)) {
                    self.guess(state, true, skipped);
                }
                self.pick_card(state, side, purpose, depth, &mut skipped.priced)
            }
            decision => {
                if decision == Decision::Draw(eval.me, Draw::DiscardOrFire) {
                    self.guess(state, false, skipped);
                }
                let legal = state.choices(rules);
                TrialStep::Choice(legal.nth(self.stream.below(legal.count())))
            }
        }
    }

    fn make_picks(&mut self, state: &mut State, side: Side) -> TrialStep {
        let (eval, mut legal) = (self.eval, state.choices(self.eval.rules));
        let mut step = TrialStep::Choice(Choice::Pass);
        eval.look_at(state, &mut self.accumulators);
        for pick in eval.picks(&self.accumulators, state, side, &legal) {
            if !legal.contains(pick) {
                break;
            }
            state.try_choice(eval.rules, pick);
            step = TrialStep::Taken;
            if state.decision() != Decision::Pick(side) || state.picks().made() == 0 {
                break;
            }
            legal = state.choices(eval.rules);
        }
        step
    }

    /// Carries out the plan where there is one for these ops, and otherwise prices their best use.
    fn spend(&mut self, state: &mut State, side: Side, skipped: &mut SkippedSteps) -> TrialStep {
        let (eval, ops) = (self.eval, *state.ops());
        let planned = self.plan.filter(|&(card, ..)| side == eval.me && card == ops.card());
        let (gain, mut plan) = match planned {
            Some((_, plan, gain)) => (gain, plan),
            None => {
                let mut targets = Targets::of(eval, state, &ops);
                if let Some(shortlist) = self.shortlist.filter(|_| side == eval.me) {
                    targets = shortlist.narrow(targets, eval, state, &ops);
                }
                eval.look_at(state, &mut self.accumulators);
                let planner = OpsPlanner {
                    eval,
                    accumulators: &self.accumulators,
                    state,
                    side,
                    free: ops.is_free(),
                };
                let is_last = planner.is_last_placement();
                match best_of(planner.uses(&ops, targets)) {
                    // A placement is played out, since the prices of countries in one region do not quite add up.
                    Some((gain @ 1.., plan @ Use::Place(_))) => (gain, plan),
                    // So is a lone coup, whose result may lead to another, and so are the game's last ops.
                    Some((gain @ 1.., plan)) if targets.only_coups() || is_last || gain == WIN => {
                        (gain, plan)
                    }
                    best => {
                        let gain = best.map_or(0, |(gain, _)| gain);
                        skipped.priced +=
                            eval.sign(side) * if ops.is_optional() { gain.max(0) } else { gain };
                        state.forgo_ops(eval.rules);
                        return TrialStep::Taken;
                    }
                }
            }
        };
        let goes_on = |state: &State| {
            state.decision() == Decision::Ops(side) && state.ops().card() == ops.card()
        };
        while goes_on(state) {
            match plan.next(&state.choices(eval.rules)) {
                Some(coup @ Choice::Coup(_)) => return TrialStep::Choice(coup),
                Some(Choice::Realign(target)) => {
                    state.suppose_realignments(eval.rules, target);
                    (skipped.priced, skipped.realigns) =
                        (skipped.priced + eval.sign(side) * gain, true)
                }
                Some(choice) => {
                    state.try_choice(eval.rules, choice);
                    continue;
                }
                None => {}
            }
            state.forgo_ops(eval.rules);
            break;
        }
        TrialStep::Taken
    }

    fn pick_card(
        &mut self,
        state: &State,
        side: Side,
        purpose: CardPurpose,
        depth: u32,
        priced: &mut i32,
    ) -> TrialStep {
        let (eval, rules) = (self.eval, self.eval.rules);
        let (legal, is_mine) = (state.choices(rules), side == eval.me);
        let mut best_of = |choices: &mut dyn Iterator<Item = Choice>| {
            TrialStep::Value(self.best_of(state, side, choices, depth.max(MAX_DEPTH - 1)).0)
        };
        let cards: CardSet = legal.with(Verb::Card);
        let wanted = cards - rules.deck().owned_by(side.foe());
        match purpose {
            _ if depth >= MAX_DEPTH => {}
            CardPurpose::Demand(_) if is_mine => return best_of(&mut legal.iter()),
            CardPurpose::FoeDiscard if !is_mine => return best_of(&mut legal.iter()),
            CardPurpose::Demand(_) => {
                return best_of(
                    &mut [eval.pick_by_printed_ops(side, purpose, &legal), Choice::Pass]
                        .into_iter(),
                );
            }
            CardPurpose::Reclaim if is_mine => {
                return best_of(&mut wanted.iter().map(Choice::Card).chain([Choice::Pass]));
            }
            CardPurpose::Replay => {
                // Even the foe's card wins the game, if it takes DEFCON to 1 in the foe's round.
                let is_trap = side != state.phasing() && state.defcon() == 2;
                let traps = cards.filter(|card| is_trap && rules.card(card).touches_defcon);
                let live = (wanted | traps).filter(|card| state.can_occur(rules, card, side));
                return best_of(
                    &mut (if live.is_empty() { cards } else { live }).iter().map(Choice::Card),
                );
            }
            CardPurpose::Redraw(0) if is_mine => {
                *priced += eval.redraw_gain(eval.observe(state), self.stream)
            }
            _ => {}
        }
        let partner =
            self.partner.filter(|&card| purpose == CardPurpose::Partner && cards.contains(card));
        TrialStep::Choice(
            partner.map_or_else(|| eval.pick_by_printed_ops(side, purpose, &legal), Choice::Card),
        )
    }

    /// The average over the faces of a die. Faces that lead to the same result are tried once.
    fn expect_roll(&mut self, state: &State, side: Side, roll: Roll, depth: u32) -> i32 {
        let rules = self.eval.rules;
        let faces = &*state.faces(rules, side, roll.die());
        let tells_faces_apart = rules.has_roll_triggers() || rules.dice_decks() > 0;
        let (at_least, each_from) = (|least: i32| (least, 0), |least: i32| (least, i32::MAX));
        // Faces below `least` form group -1. From there each face has a group of its own, up to the group `last`.
        let (least, last) = match roll {
            Roll::Contest(contest, None) => {
                return self.expect_contest(state, side, contest, depth);
            }
            // A trigger may tell any two faces apart, and a deck is left different by each.
            _ if tells_faces_apart && depth < 2 => each_from(i32::MIN / 2),
            Roll::War(war, target) => at_least(state.war_needs(rules, side, war, target)),
            Roll::Space => {
                at_least(rules.space_track().get(state.space(side)).map_or(0, |to| to.roll + 1))
            }
            Roll::Trap => at_least(state.trap(rules, side).map_or(0, |(_, escape)| escape + 1)),
            Roll::Coup(coup) if depth < 2 && faces.len() <= 6 => {
                let edge = i32::from(coup.ops) + state.coup_modifier(rules, side, coup.target);
                each_from(2 * state.board().stability(coup.target) - edge + 1)
            }
            // A poor roll and a good one stand for the rest.
            _ => at_least(i32::from(faces[faces.len() / 2])),
        };
        let group = |face: u8| (i32::from(face) - least).max(-1).min(last);
        let mut mean = Mean::NONE;
        for (at, &face) in faces.iter().enumerate() {
            let alike = || faces.iter().filter(|&&other| group(other) == group(face));
            if faces[..at].iter().all(|&earlier| group(earlier) != group(face)) {
                let count = alike().count();
                let middle = alike().nth(count / 2).copied().unwrap_or(face);
                mean.add(count, self.after(state, Choice::Roll(middle), depth));
            }
        }
        self.settle_gamble(&mean)
    }

    fn expect_contest(&mut self, state: &State, actor: Side, contest: Address, depth: u32) -> i32 {
        let rules = self.eval.rules;
        let modifiers = state.contest_modifiers(rules, actor, contest);
        let mut mean = Mean::NONE;
        let [own, foe] = [actor, actor.foe()].map(|side| state.faces(rules, side, Die::Contest));
        for (ways, own, foe) in
            crate::dice::wins(&own, &foe, modifiers[actor] - modifiers[actor.foe()])
        {
            let mut state = *state;
            state.try_choice(rules, Choice::Roll(own));
            mean.add(ways, self.after(&state, Choice::Roll(foe), depth));
        }
        self.settle_gamble(&mean)
    }

    /// The average worth of `state` over some deals of the cards that the evaluator's side cannot see.
    #[inline(never)]
    fn sample(&mut self, state: &State, depth: u32) -> i32 {
        let (samples, mut mean) = (std::mem::take(&mut self.samples), Mean::NONE);
        for _ in 0..samples {
            let mut dealt =
                View::new(self.eval.rules, state, self.eval.me).determinize(self.stream);
            // The foe may have been asked for a card of a kind that its new hand lacks.
            if dealt.choices(self.eval.rules).count() == 0 {
                dealt = *state;
            }
            mean.add(1, self.settle(&mut dealt, depth));
        }
        self.samples = samples;
        self.settle_gamble(&mean)
    }

    /// The worth of an extra action round that an event gives to `side`. That side avoids its foe's events if it can.
    #[cold]
    fn extra_round(&mut self, state: &State, side: Side, depth: u32) -> i32 {
        if side != self.eval.me && self.samples > 0 {
            return self.sample(state, depth);
        }
        let (legal, foes) =
            (state.choices(self.eval.rules), self.eval.rules.deck().owned_by(side.foe()));
        let safe = legal.narrowed(|play| {
            matches!(play, Choice::Space(_)) || play.card().is_none_or(|card| !foes.contains(card))
        });
        let plays = if safe.count() > 0 { safe } else { legal };
        self.best_of(state, side, plays.iter(), depth.max(MAX_DEPTH - 1)).0
    }

    /// Records the risk of setting off an event from the foe's hand: the card with the `highest` ops, or else a random
    /// one.
    fn guess(&mut self, state: &State, highest: bool, skipped: &mut SkippedSteps) {
        let hand = state.hand(self.eval.me.foe());
        skipped.guessed |= hand.meets(self.eval.hidden()) || !highest && hand.len() > 1;
        skipped.risk += self.eval.risk_of_firing(state, highest);
        self.loss_probability = self.loss_probability.max(skipped.risk);
    }

    /// The value of `mean`. Its chance of losing at once is recorded in `loss_probability`.
    fn settle_gamble(&mut self, mean: &Mean) -> i32 {
        self.loss_probability = self.loss_probability.max(mean.share_lost(CERTAIN));
        mean.value()
    }
}

/// Whether what comes of `decision` depends on cards that `me` may not have seen. One guess at those would be so noisy
/// that the event would be played whenever the guess was lucky.
#[inline]
fn turns_on_hidden_cards(decision: Decision, me: Side) -> bool {
    match decision {
        Decision::Draw(_, Draw::Move) => true,
        Decision::Draw(side, Draw::Discard | Draw::DiscardOrFire | Draw::Borrow) => side == me,
        Decision::Card(side, CardPurpose::Surrender(_) | CardPurpose::Demand(_)) => side != me,
        _ => false,
    }
}
