//! Pricing a play by running the real rules on a copy: each side chooses well, and dice are enumerated.

use brink_kernel::{Choices as _, Stream};
use brink_twilight::{
    Address, Card, CardPurpose, CardSet, Choice, CountrySet, Decision, Die, Draw, Roll, Side,
    State, Verb,
};

use super::judge::{Judge, LATER, TIE_BREAK};
use super::menu::{Spender, Targets, Use, best_of};
use super::peril::{CERTAIN, at_risk};
use crate::network::{Mean, Outlook, WIN};

/// How many times a trial may branch on one line before it settles for a single guess.
const MAX_DEPTH: u32 = 3;

/// A trial stops here whatever is pending, so that no house rule can make it endless.
const MAX_STEPS: usize = 64;

/// The countries most worth placing in as things stand, with up to this many ops.
pub(super) type Shortlist = Option<(CountrySet, i32)>;

/// Trials by one judge of one play.
pub(super) struct Trial<'a> {
    judge: &'a Judge<'a>,
    stream: &'a mut Stream,
    /// How the ops of this card are to be spent, and what that is expected to gain.
    pub(super) plan: Option<(Option<Card>, Use, i32)>,
    pub(super) partner: Option<Card>,
    shortlist: Shortlist,
    /// On the last state looked at, which is seldom far from the next.
    outlook: Outlook,
    /// The greatest chance of losing at once that any line has met.
    pub(super) peril: usize,
}

/// What one line of a trial has set aside, instead of playing it out.
#[derive(Default)]
struct Aside {
    /// The worth of the ops and trades that were only priced.
    priced: i32,
    /// The chance, out of [`CERTAIN`], of having lost to a card fired unseen.
    risk: usize,
    /// Whether the card fired was a guess.
    guessed: bool,
    /// Whether realignments are among what was priced.
    realigns: bool,
}

/// A trial has reached its value, or goes on with a choice, or has moved on by itself.
enum Step {
    Value(i32),
    Choice(Choice),
    Taken,
}

impl<'a> Trial<'a> {
    #[inline(always)]
    pub(super) fn new(judge: &'a Judge<'a>, stream: &'a mut Stream) -> Trial<'a> {
        Trial {
            judge,
            stream,
            plan: None,
            partner: None,
            shortlist: None,
            outlook: *judge.outlook,
            peril: 0,
        }
    }

    /// Has the judge's side place only on the `shortlist`, and in the regions that the trial has changed.
    pub(super) fn within(&mut self, shortlist: Shortlist) -> &mut Trial<'a> {
        self.shortlist = shortlist;
        self
    }

    /// The worth of the event of `card` alone, if the judge's side plays it now.
    pub(super) fn event(&mut self, card: Card) -> i32 {
        let mut state = *self.judge.now;
        state.try_event(self.judge.rules, self.judge.me, card);
        self.settle(&mut state, 0)
    }

    /// The worth to the judge's side of answering the decision in `state`, which must be isolated.
    pub(super) fn after(&mut self, state: &State, choice: Choice, depth: u32) -> i32 {
        let mut state = *state;
        state.try_choice(self.judge.rules, choice);
        self.settle(&mut state, depth + 1)
    }

    /// The one of `choices` that is best for `side`, with its worth to the judge's side.
    pub(super) fn best_of(
        &mut self,
        state: &State,
        side: Side,
        choices: impl Iterator<Item = Choice>,
        depth: u32,
    ) -> (i32, Choice) {
        let sign = self.judge.sign(side);
        let tried =
            choices.filter(|choice| !matches!(choice, Choice::LiftCrisis(_))).map(|choice| {
                let value = self.after(state, choice, depth);
                ((sign * value, self.stream.word()), (value, choice))
            });
        let best = tried.max_by_key(|&(rank, _)| rank);
        best.map_or_else(
            || (self.judge.value(state, &mut self.outlook), Choice::Pass),
            |(_, best)| best,
        )
    }

    /// Plays `state` on to the end of the trial, and gives its worth.
    pub(super) fn settle(&mut self, state: &mut State, depth: u32) -> i32 {
        let (mut aside, mut value) = (Aside::default(), None);
        for _ in 0..MAX_STEPS {
            match self.step(state, depth, &mut aside) {
                Step::Value(worth) => {
                    value = Some(worth);
                    break;
                }
                Step::Choice(choice) => state.try_choice(self.judge.rules, choice),
                Step::Taken => {}
            }
        }
        let value = match value.unwrap_or_else(|| self.judge.value(state, &mut self.outlook)) {
            value if value.abs() < WIN / 2 => (value + aside.priced).clamp(-WIN, WIN),
            // The turn would end the game, but for realignments that were only priced.
            end if end.abs() <= LATER + TIE_BREAK
                && aside.realigns
                && end.signum() == -aside.priced.signum() =>
            {
                let hope = end - end.signum() * LATER + aside.priced;
                if end < 0 { hope.min(0) } else { hope.max(0) }
            }
            // The end came of a card that was only imagined, and is probably not there.
            end if aside.guessed => {
                Mean::of([(1, end), (7, self.judge.outlook.value(self.judge.me))])
            }
            end => end,
        };
        at_risk(value, aside.risk)
    }

    #[inline]
    fn step(&mut self, state: &mut State, depth: u32, aside: &mut Aside) -> Step {
        let (judge, rules) = (self.judge, self.judge.rules);
        match state.decision() {
            Decision::Over(..) | Decision::TrialOver | Decision::Round(_) => {
                Step::Value(judge.value(state, &mut self.outlook))
            }
            Decision::Pick(side) => self.make_picks(state, side),
            Decision::War(side, war) => Step::Choice(judge.war_target(
                state,
                side,
                war,
                state.choices(rules).with(Verb::Target),
            )),
            Decision::Ops(side) => self.spend(state, side, aside),
            Decision::Roll(side, roll) if depth <= MAX_DEPTH => {
                Step::Value(self.expect_roll(state, side, roll, depth))
            }
            // The card comes from a hand that is known, so every one can be tried.
            Decision::Draw(side, Draw::DiscardOrFire) if side != judge.me && depth < MAX_DEPTH => {
                let mut mean = Mean::NONE;
                state
                    .choices(rules)
                    .iter()
                    .for_each(|card| mean.add(1, self.after(state, card, depth + 1)));
                Step::Value(self.settle_gamble(&mean))
            }
            Decision::Option(side, _) | Decision::Launch(side) if depth < MAX_DEPTH + 2 => {
                Step::Value(self.best_of(state, side, state.choices(rules).iter(), depth).0)
            }
            Decision::Borrowed(side, _) if depth < MAX_DEPTH + 2 => {
                let legal = state.choices(rules);
                let ways =
                    legal.iter().filter(|way| matches!(way, Choice::Option(_) | Choice::Ops(_)));
                Step::Value(self.best_of(state, side, ways, MAX_DEPTH.max(depth)).0)
            }
            Decision::Card(side, purpose) => {
                if side != judge.me && matches!(purpose, CardPurpose::Surrender(_)) {
                    self.guess(state, true, aside);
                }
                self.pick_card(state, side, purpose, depth, &mut aside.priced)
            }
            decision => {
                if decision == Decision::Draw(judge.me, Draw::DiscardOrFire) {
                    self.guess(state, false, aside);
                }
                let legal = state.choices(rules);
                Step::Choice(legal.nth(self.stream.below(legal.count())))
            }
        }
    }

    fn make_picks(&mut self, state: &mut State, side: Side) -> Step {
        let (judge, mut legal) = (self.judge, state.choices(self.judge.rules));
        let mut step = Step::Choice(Choice::Pass);
        judge.look_at(state, &mut self.outlook);
        for pick in judge.picks(&self.outlook, state, side, &legal) {
            if !legal.contains(pick) {
                break;
            }
            state.try_choice(judge.rules, pick);
            step = Step::Taken;
            if state.decision() != Decision::Pick(side) || state.picks().made() == 0 {
                break;
            }
            legal = state.choices(judge.rules);
        }
        step
    }

    /// Carries out the plan where there is one for these ops, and otherwise prices their best use.
    fn spend(&mut self, state: &mut State, side: Side, aside: &mut Aside) -> Step {
        let (judge, ops) = (self.judge, *state.ops());
        let planned = self.plan.filter(|&(card, ..)| side == judge.me && card == ops.card());
        let (gain, mut plan) = match planned {
            Some((_, plan, gain)) => (gain, plan),
            None => {
                let mut targets = Targets::of(judge, state, &ops);
                if let Some((mut countries, _)) =
                    self.shortlist.filter(|&(_, most)| side == judge.me && ops.value() <= most)
                {
                    let changed = judge.now.board().differences(state.board());
                    for region in judge
                        .rules
                        .map()
                        .regions()
                        .iter()
                        .filter(|region| region.countries.meets(changed))
                    {
                        countries |= region.countries;
                    }
                    if targets.place.meets(countries) {
                        targets.place &= countries;
                    }
                }
                judge.look_at(state, &mut self.outlook);
                let spender =
                    Spender { judge, outlook: &self.outlook, state, side, free: ops.is_free() };
                let is_last = spender.has_the_last_word();
                match best_of(spender.uses(&ops, targets)) {
                    // A lone coup is played out, since its result may lead to another. So are the game's last ops.
                    Some((gain @ 1.., plan)) if targets.only_coups() || is_last || gain == WIN => {
                        (gain, plan)
                    }
                    best => {
                        let gain = best.map_or(0, |(gain, _)| gain);
                        aside.priced +=
                            judge.sign(side) * if ops.is_optional() { gain.max(0) } else { gain };
                        state.forgo_ops(judge.rules);
                        return Step::Taken;
                    }
                }
            }
        };
        let goes_on = |state: &State| {
            state.decision() == Decision::Ops(side) && state.ops().card() == ops.card()
        };
        while goes_on(state) {
            match plan.next(&state.choices(judge.rules)) {
                Some(coup @ Choice::Coup(_)) => return Step::Choice(coup),
                Some(Choice::Realign(_)) => {
                    (aside.priced, aside.realigns) = (aside.priced + judge.sign(side) * gain, true)
                }
                Some(choice) => {
                    state.try_choice(judge.rules, choice);
                    continue;
                }
                None => {}
            }
            state.forgo_ops(judge.rules);
            break;
        }
        Step::Taken
    }

    fn pick_card(
        &mut self,
        state: &State,
        side: Side,
        purpose: CardPurpose,
        depth: u32,
        priced: &mut i32,
    ) -> Step {
        let (judge, rules) = (self.judge, self.judge.rules);
        let (legal, is_mine) = (state.choices(rules), side == judge.me);
        let mut best_of = |choices: &mut dyn Iterator<Item = Choice>| {
            Step::Value(self.best_of(state, side, choices, depth.max(MAX_DEPTH - 1)).0)
        };
        let cards: CardSet = legal.with(Verb::Card);
        let wanted = cards - rules.deck().owned_by(side.foe());
        match purpose {
            _ if depth >= MAX_DEPTH => {}
            CardPurpose::Demand(_) if is_mine => return best_of(&mut legal.iter()),
            CardPurpose::FoeDiscard if !is_mine => return best_of(&mut legal.iter()),
            CardPurpose::Demand(_) => {
                return best_of(
                    &mut [judge.by_face(side, purpose, &legal), Choice::Pass].into_iter(),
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
                *priced += judge.redraw_gain(judge.facts(state), self.stream)
            }
            _ => {}
        }
        let partner =
            self.partner.filter(|&card| purpose == CardPurpose::Partner && cards.contains(card));
        Step::Choice(partner.map_or_else(|| judge.by_face(side, purpose, &legal), Choice::Card))
    }

    /// The average over the faces of a die. Faces that lead to the same result are tried once.
    fn expect_roll(&mut self, state: &State, side: Side, roll: Roll, depth: u32) -> i32 {
        let rules = self.judge.rules;
        let faces = rules.faces(roll.die(side));
        let at_least = |least: i32| (least, i32::MAX);
        // Faces below the first number are alike. From there, so many at a time are.
        let (least, width) = match roll {
            Roll::Contest(contest, None) => {
                return self.expect_contest(state, side, contest, depth);
            }
            Roll::War(war, target) => at_least(state.war_needs(rules, side, war, target)),
            Roll::Space => {
                at_least(rules.space_track().get(state.space(side)).map_or(0, |to| to.roll + 1))
            }
            Roll::Trap => at_least(state.trap(rules, side).map_or(0, |(_, escape)| escape + 1)),
            Roll::Coup(coup) if depth < 2 && faces.len() <= 6 => {
                let edge = i32::from(coup.ops) + state.coup_modifier(rules, side, coup.target);
                (2 * state.board().stability(coup.target) - edge + 1, 1)
            }
            // A poor roll and a good one stand for the rest.
            _ => at_least(i32::from(faces[faces.len() / 2])),
        };
        let group = |face: u8| (i32::from(face) - least).div_euclid(width).max(-1);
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
        let rules = self.judge.rules;
        let modifiers = state.contest_modifiers(rules, actor, contest);
        let mut mean = Mean::NONE;
        for (ways, own, foe) in
            crate::dice::wins(rules.faces(Die::Contest), modifiers[actor] - modifiers[actor.foe()])
        {
            let mut state = *state;
            state.try_choice(rules, Choice::Roll(own));
            mean.add(ways, self.after(&state, Choice::Roll(foe), depth));
        }
        self.settle_gamble(&mean)
    }

    /// Notes that a card is fired from the foe's hand: its `highest`, or else any.
    fn guess(&mut self, state: &State, highest: bool, aside: &mut Aside) {
        let hand = state.hand(self.judge.me.foe());
        aside.guessed |= hand.meets(self.judge.hidden()) || !highest && hand.len() > 1;
        aside.risk += self.judge.peril_of_firing(state, highest);
        self.peril = self.peril.max(aside.risk);
    }

    /// The worth of a gamble, whose chance of losing at once is noted.
    fn settle_gamble(&mut self, mean: &Mean) -> i32 {
        self.peril = self.peril.max(mean.share_lost(CERTAIN));
        mean.value()
    }
}
