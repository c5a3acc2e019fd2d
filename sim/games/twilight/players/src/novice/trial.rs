//! Pricing an event by running the real rules on a copy: each side chooses well, and dice are enumerated.

use brink_kernel::{Choices as _, Stream};
use brink_twilight::{
    Card, CardPurpose, CardSet, Choice, Choices, CountrySet, Decision, Die, Draw, Roll, Side,
    State, Verb,
};

use super::judge::{Evaluator, WIN};
use super::ops::Use;
use super::picks::PickScores;

/// How many times a trial may branch on one line before it settles for a single guess.
const MAX_DEPTH: u32 = 3;

/// A trial stops here whatever is pending, so that no house rule can make it endless.
const MAX_STEPS: usize = 64;

/// Plays one play out on copies of the state, and has `judge` value the results.
pub(super) struct Expectimax<'a> {
    pub(super) judge: &'a Evaluator<'a>,
    /// The card being played, whose leaving the hand is no loss.
    pub(super) played: CardSet,
    pub(super) stream: &'a mut Stream,
}

impl Evaluator<'_> {
    /// What this side gains by the event of `card` if it plays that from `state`.
    pub(super) fn event_gain(&self, mut state: State, card: Card, stream: &mut Stream) -> i32 {
        state.try_event(self.rules, self.me, card);
        Expectimax { judge: self, played: CardSet::only(card), stream }.settle(&mut state, 0)
    }

    /// What this side gains from the effect that `card` has whenever it is played, for its event or for ops.
    pub(super) fn toll(&self, mut state: State, card: Card, stream: &mut Stream) -> i32 {
        state.try_when_played(self.rules, self.me, card);
        Expectimax { judge: self, played: CardSet::EMPTY, stream }.settle(&mut state, 0)
    }
}

impl Expectimax<'_> {
    /// What the judge's side gains by `choice`. `state` must be set to stop after the play, by `State::isolate`.
    pub(super) fn after(&mut self, state: &State, choice: Choice, depth: u32) -> i32 {
        let mut state = *state;
        state.try_choice(self.judge.rules, choice);
        self.settle(&mut state, depth + 1)
    }

    /// The one of `choices` that is best for `side`, with the gain to the judge's side.
    pub(super) fn best_of(
        &mut self,
        state: &State,
        side: Side,
        choices: impl Iterator<Item = Choice>,
        depth: u32,
    ) -> (i32, Choice) {
        let sign = self.sign(side);
        let tried =
            choices.filter(|choice| !matches!(choice, Choice::LiftCrisis(_))).map(|choice| {
                let gain = self.after(state, choice, depth);
                ((sign * gain, self.stream.word()), (gain, choice))
            });
        tried.max_by_key(|&(rank, _)| rank).map_or((0, Choice::Pass), |(_, best)| best)
    }

    fn sign(&self, side: Side) -> i32 {
        if side == self.judge.me { 1 } else { -1 }
    }

    /// Plays `state` on to the end of the trial, and gives the gain.
    pub(super) fn settle(&mut self, state: &mut State, depth: u32) -> i32 {
        let (judge, rules) = (self.judge, self.judge.rules);
        // What has been priced instead of played out.
        let mut priced = 0;
        for _ in 0..MAX_STEPS {
            let choice = match state.decision() {
                Decision::Over(..) | Decision::TrialOver => break,
                Decision::Pick(side) => {
                    self.make_picks(state, side);
                    continue;
                }
                Decision::War(side, war) => {
                    judge.war_target(state, side, war, &state.choices(rules))
                }
                Decision::Ops(side) => {
                    let (worth, best) = self.price_ops(state);
                    let may_pass = state.ops().is_optional();
                    match best {
                        _ if may_pass && worth <= 0 => Choice::Pass,
                        // A lone coup is played out, since its result may lead to another.
                        Use::Coup(target)
                            if self.is_lone_coup(state) && !state.in_crisis(rules, side) =>
                        {
                            Choice::Coup(target)
                        }
                        _ => {
                            priced += self.sign(side) * worth;
                            if !may_pass {
                                break;
                            }
                            Choice::Pass
                        }
                    }
                }
                Decision::Roll(side, roll) if depth < MAX_DEPTH => {
                    return priced + self.expect_roll(state, side, roll, depth);
                }
                Decision::Draw(side, Draw::DiscardOrFire | Draw::Borrow)
                    if side != judge.me && depth < MAX_DEPTH =>
                {
                    // The card comes from a hand that is known, so every one can be tried.
                    let cards = state.choices(rules);
                    let sum: i32 =
                        cards.iter().map(|card| self.after(state, card, depth + 1)).sum();
                    return priced + sum / cards.count() as i32;
                }
                Decision::Option(side, _) | Decision::Launch(side) if depth < MAX_DEPTH + 2 => {
                    return priced
                        + self.best_of(state, side, state.choices(rules).iter(), depth).0;
                }
                Decision::Borrowed(side, card) => {
                    return priced + self.borrowed(state, side, card, depth);
                }
                Decision::Card(side, purpose) => {
                    let legal = state.choices(rules);
                    let pick = judge.pick_card(side, purpose, &legal);
                    match purpose {
                        CardPurpose::Demand(_) if pick != Choice::Pass => {
                            return priced
                                + self
                                    .best_of(state, side, [pick, Choice::Pass].into_iter(), depth)
                                    .0;
                        }
                        CardPurpose::Replay if depth < MAX_DEPTH => {
                            return priced
                                + self
                                    .best_of(
                                        state,
                                        side,
                                        judge.replays(state, side, &legal),
                                        MAX_DEPTH - 1,
                                    )
                                    .0;
                        }
                        CardPurpose::Surrender(_) if side != judge.me => {
                            priced -= self.blind_risk(state, 2)
                        }
                        CardPurpose::Sift if pick != Choice::Pass => {
                            priced += self.sign(side) * judge.tables.weights.hand.own_event
                        }
                        _ => {}
                    }
                    pick
                }
                decision => {
                    if decision == Decision::Draw(judge.me, Draw::DiscardOrFire) {
                        priced -= self.blind_risk(state, state.hand(judge.me.foe()).len() as i32);
                    }
                    let legal = state.choices(rules);
                    legal.nth(self.stream.below(legal.count()))
                }
            };
            state.try_choice(rules, choice);
        }
        (priced + judge.gain(state, self.played)).clamp(-WIN, WIN)
    }

    fn make_picks(&mut self, state: &mut State, side: Side) {
        let (rules, mut scores) = (self.judge.rules, PickScores::new());
        loop {
            let pick = scores.best(self.judge, state, side, &state.choices(rules));
            state.try_choice(rules, pick);
            let same_picks = state.decision() == Decision::Pick(side) && state.picks().made() > 0;
            if !same_picks {
                return;
            }
        }
    }

    /// Plans the pending ops on the board as the trial has left it.
    fn price_ops(&self, state: &State) -> (i32, Use) {
        let judge = self.judge;
        if judge.outlook.changed_hands(state.board()).is_empty() {
            return judge.best_use(state, state.ops());
        }
        let mut outlook = judge.outlook.clone();
        outlook.recount(judge.rules, state.board(), CountrySet::EMPTY);
        Evaluator { outlook: &outlook, ..*judge }.best_use(state, state.ops())
    }

    fn is_lone_coup(&self, state: &State) -> bool {
        let [places, _, realignments] = state.ops().all_targets(self.judge.rules, state);
        (places | realignments).is_empty()
    }

    /// The average over the faces of a die. Faces that lead to the same result are tried once.
    fn expect_roll(&mut self, state: &State, side: Side, roll: Roll, depth: u32) -> i32 {
        let rules = self.judge.rules;
        let faces = &*state.faces(rules, side, roll.die());
        let least_high = match roll {
            Roll::Contest(contest, None) => {
                return self.expect_contest(state, side, contest, depth);
            }
            Roll::War(war, target) => state.war_needs(rules, side, war, target),
            Roll::Space => {
                rules.space_track().get(state.space(side)).map_or(0, |next| next.roll + 1)
            }
            // A coup has many results, and a poor and a good roll stand for them.
            _ => i32::from(faces[faces.len() / 2]),
        };
        let mut sum = 0;
        for high in [false, true] {
            let group = || faces.iter().filter(|&&face| (i32::from(face) >= least_high) == high);
            let count = group().count();
            if let Some(&middle) = group().nth(count / 2) {
                sum += count as i32 * self.after(state, Choice::Roll(middle), depth);
            }
        }
        sum / faces.len() as i32
    }

    fn expect_contest(
        &mut self,
        state: &State,
        actor: Side,
        contest: brink_twilight::Address,
        depth: u32,
    ) -> i32 {
        let rules = self.judge.rules;
        let [own, foe] = [actor, actor.foe()].map(|side| state.faces(rules, side, Die::Contest));
        let modifiers = state.contest_modifiers(rules, actor, contest);
        let edge = modifiers[actor] - modifiers[actor.foe()];
        let (mut sum, mut ways) = (0, 0);
        for (count, own, foe) in crate::dice::wins(&own, &foe, edge) {
            let mut state = *state;
            state.try_choice(rules, Choice::Roll(own));
            sum += count as i64 * i64::from(self.after(&state, Choice::Roll(foe), depth));
            ways += count as i64;
        }
        (sum / ways.max(1)) as i32
    }

    /// A borrowed card is priced at its ops and its event without being played, against giving it back.
    fn borrowed(&mut self, state: &State, side: Side, card: Card, depth: u32) -> i32 {
        let (judge, legal) = (self.judge, state.choices(self.judge.rules));
        let give_back = legal.iter().filter(|choice| matches!(choice, Choice::Option(_)));
        let returned = self.best_of(state, side, give_back, depth).0;
        let ops = judge.tables.weights.ops.later * judge.rules.card(card).ops
            - judge.card_worth(side, card);
        let kept = judge.gain(state, self.played) + self.sign(side) * ops;
        self.sign(side) * (self.sign(side) * returned).max(self.sign(side) * kept)
    }

    /// The expected loss from setting off the event of a hidden card in the foe's hand, where each card has a 1 in
    /// `odds` chance of being chosen. One determinized hand would hide this danger from most trials.
    fn blind_risk(&self, state: &State, odds: i32) -> i32 {
        let (judge, foe) = (self.judge, self.judge.me.foe());
        let brink = state.defcon() == 2 || state.defcon() == 3 && state.round() == 0;
        if !brink || state.phasing() != judge.me {
            return 0;
        }
        let unseen = (state.hand(foe) | state.draw_pile()) - judge.seen;
        let deadly = (unseen & judge.tables.suicidal[judge.me]) - judge.rules.deck().owned_by(foe);
        let hidden = (state.hand(foe) - judge.seen).len() as i32;
        let risk = WIN / (odds.max(1) * unseen.len().max(1) as i32) * deadly.len() as i32 * hidden;
        if state.defcon() == 2 {
            risk
        } else {
            risk / 100 * judge.tables.weights.hand.headline_risk / 10
        }
    }
}

impl Evaluator<'_> {
    /// A quick pick of a card for `side`, without trying any event.
    pub(super) fn pick_card(&self, side: Side, purpose: CardPurpose, legal: &Choices) -> Choice {
        let cards: CardSet = legal.with(Verb::Card);
        let worth =
            |holder: Side| cards.iter().map(move |card| (self.card_worth(holder, card), card));
        let weights = &self.tables.weights.hand;
        let pick = match purpose {
            CardPurpose::Reclaim | CardPurpose::Replay => worth(side).max(),
            CardPurpose::FoeDiscard => worth(side.foe()).max(),
            // The last in the order is the one that the foe will get to hold.
            CardPurpose::Order => worth(side.foe()).min(),
            CardPurpose::Partner => {
                cards.iter().map(|card| (self.rules.card(card).ops, card)).max()
            }
            CardPurpose::Redraw(_) | CardPurpose::Held => {
                worth(side).min().filter(|&(worth, _)| worth < weights.card + weights.op)
            }
            CardPurpose::Sift => {
                let unwanted =
                    |card: Card| self.card_worth(side.foe(), card) - self.card_worth(side, card);
                cards
                    .iter()
                    .map(|card| (unwanted(card), card))
                    .max()
                    .filter(|&(unwanted, _)| unwanted > 0)
            }
            _ => worth(side).min(),
        };
        pick.map_or(Choice::Pass, |(_, card)| Choice::Card(card))
    }

    /// The discards worth trying for `side` to fire: its own and neutral events, unless there are none.
    pub(super) fn replays(
        &self,
        state: &State,
        side: Side,
        legal: &Choices,
    ) -> impl Iterator<Item = Choice> + use<> {
        let cards: CardSet = legal.with(Verb::Card);
        let own = (cards - self.rules.deck().owned_by(side.foe()))
            .filter(|card| state.can_occur(self.rules, card, side));
        (if own.is_empty() { cards } else { own }).iter().map(Choice::Card)
    }
}
