//! Measuring the luck of each roll and draw: the US's chance of winning after it, less the mean of that chance over all
//! that might have come.
//!
//! Luck has a mean of zero however poor the judge is, since the judge never knows which outcome is the real one. So it
//! can be taken out of a result, which is then less noisy and just as true.

mod deals;
mod judge;

use std::sync::Arc;

use brink_agents::network::chance_of;
use brink_kernel::{Game, Member, weighted_faces};
use brink_twilight::{
    BySide, Card, CardSet, Choice, Decision, Draw, MAX_CARDS, Roll, Rules, Side, State,
};

pub use self::judge::LuckJudge;
use crate::network::{Accumulators, Hazards, Model, Moment, Observation};

/// The most offers to change a roll that are declined, so that no house rule can make them endless.
const MAX_OFFERS: usize = 8;

/// The luck of one roll or draw, as a change in the US's chance of winning.
#[derive(Clone, Copy)]
pub(crate) enum LuckSample {
    Dice(f32),
    /// A card dealt face down, which only this side sees.
    Deal(Side, f32),
    /// Any other card that chance picks.
    Draw(f32),
}

/// Follows one game, and judges its luck by the network.
#[derive(Clone)]
pub(crate) struct LuckEstimator {
    model: Arc<Model>,
    /// Whether it is told the foe's hand. A judge whose luck is taken out of one side's own view must not be.
    sees_both_hands: bool,
    /// What each side sees.
    views: BySide<Accumulators>,
    /// Where both sides roll: the state before the first die, and that die.
    first_roll: Option<(State, u8)>,
    /// For a deal under way, the worth of each card to the US if either side were dealt it.
    prices: Option<BySide<CardPrices>>,
}

/// What cards are worth in one side's hand, judged before the deal.
#[derive(Clone, Copy)]
struct CardPrices {
    gains: [f32; MAX_CARDS],
    priced: CardSet,
}

impl LuckEstimator {
    pub(crate) fn new(model: Arc<Model>, rules: &Rules) -> LuckEstimator {
        let view = Accumulators::new(&model, rules);
        LuckEstimator::seeing(model, &view)
    }

    /// A judge that starts from a `view` of the game as it stands, and so has little to catch up on.
    pub(crate) fn seeing(model: Arc<Model>, view: &Accumulators) -> LuckEstimator {
        let views = BySide::new(*view, *view);
        LuckEstimator { model, sees_both_hands: false, views, first_roll: None, prices: None }
    }

    /// The luck of `choice`, which answers the decision pending in `state`. The judge must hear every choice in turn.
    pub(crate) fn hear(
        &mut self,
        rules: &Rules,
        state: &State,
        choice: Choice,
    ) -> Option<LuckSample> {
        if !matches!(state.decision(), Decision::Draw(_, Draw::Deal)) {
            self.prices = None;
        }
        match (state.decision(), choice) {
            (Decision::Draw(side, Draw::Deal), Choice::Draw(card)) => {
                Some(LuckSample::Deal(side, self.of_deal(rules, state, side, card)))
            }
            (Decision::Draw(_, Draw::Lift | Draw::Burn), _) => None,
            (Decision::Draw(..), _) => Some(LuckSample::Draw(self.of_one(
                rules,
                state,
                choice,
                rules.chance_outcomes(state),
            ))),
            (
                Decision::Roll(_, Roll::Realignment(_, None) | Roll::Contest(_, None)),
                Choice::Roll(face),
            ) => {
                self.first_roll = Some((*state, face));
                None
            }
            (Decision::Roll(side, roll), Choice::Roll(face)) => {
                let faces = state.faces(rules, side, roll.die());
                Some(LuckSample::Dice(match self.first_roll.take() {
                    Some((before, first)) => {
                        let firsts = before.faces(rules, side.foe(), roll.die());
                        self.of_pair(rules, &before, [first, face], [&firsts, &faces])
                    }
                    None => {
                        let faces = weighted_faces(&faces);
                        let outcomes = faces.map(|(face, ways)| (Choice::Roll(face), ways));
                        self.of_one(rules, state, choice, outcomes)
                    }
                }))
            }
            _ => None,
        }
    }

    /// The luck of `actual` among `outcomes`, each with its weight.
    fn of_one(
        &mut self,
        rules: &Rules,
        state: &State,
        actual: Choice,
        outcomes: impl Iterator<Item = (Choice, u32)>,
    ) -> f32 {
        let hazards = Hazards::of(rules, state, state.phasing());
        let (mut got, mut sum, mut all) = (0.0, 0.0, 0);
        for (outcome, ways) in outcomes {
            let chance = self.chance_after(rules, state, hazards, &[outcome]);
            (sum, all) = (sum + ways as f32 * chance, all + ways);
            got = if outcome == actual { chance } else { got };
        }
        got - sum / all as f32
    }

    /// The luck of two dice that are rolled against each other. Rolls with the same gap are judged alike.
    fn of_pair(&mut self, rules: &Rules, state: &State, actual: [u8; 2], dice: [&[u8]; 2]) -> f32 {
        let hazards = Hazards::of(rules, state, state.phasing());
        let gap = |[first, second]: [u8; 2]| usize::from(first.wrapping_sub(second));
        let (mut chances, mut sum) = ([None; 256], 0.0);
        for pair in dice[0].iter().flat_map(|&one| dice[1].iter().map(move |&two| [one, two])) {
            sum += *chances[gap(pair)].get_or_insert_with(|| {
                self.chance_after(rules, state, hazards, &pair.map(Choice::Roll))
            });
        }
        chances[gap(actual)].map_or(0.0, |got| got - sum / (dice[0].len() * dice[1].len()) as f32)
    }

    /// The US's chance once chance has given these `outcomes`, as the phasing side sees it.
    fn chance_after(
        &mut self,
        rules: &Rules,
        before: &State,
        hazards: Hazards,
        outcomes: &[Choice],
    ) -> f32 {
        let (mut state, me) = (*before, before.phasing());
        state.isolate_round();
        outcomes.iter().for_each(|&outcome| state.try_choice(rules, outcome));
        for _ in 0..MAX_OFFERS {
            let Decision::Option(_, offer) = state.decision() else { break };
            let Some(no) = state.open_roll().and(rules.idle_answer(offer)) else { break };
            state.try_choice(rules, no);
        }
        if let Decision::Over(winner, _) = state.decision() {
            return winner.map_or(0.5, |winner| f32::from(winner == Side::Us));
        }
        let unseen = || state.hand(me.foe()) - rules.view(&state, me as usize).seen();
        let hidden = if self.sees_both_hands { CardSet::EMPTY } else { unseen() };
        let obs = Observation::of(rules, &state, Moment::After, me, hidden, hazards);
        self.views[me].see(&self.model, rules, Some(state.board()), &obs);
        chance_of(self.views[me].value(Side::Us))
    }

    /// The luck of `side` being dealt `card`. Each card is priced as if it alone joined the hand held before the deal.
    fn of_deal(&mut self, rules: &Rules, state: &State, side: Side, card: Card) -> f32 {
        let prices = self.prices.get_or_insert_with(|| {
            BySide::from_fn(|side| {
                let obs = Observation::between_rounds(rules, state, side);
                self.views[side].see(&self.model, rules, Some(state.board()), &obs);
                CardPrices { gains: [0.0; _], priced: CardSet::EMPTY }
            })
        });
        let (prices, view, pile) = (&mut prices[side], &self.views[side], state.draw_pile());
        for card in pile - prices.priced {
            let (mut obs, only) = (*view.observation(), CardSet::only(card));
            (obs.hand, obs.unseen, obs.discards) =
                (obs.hand | only, obs.unseen - only, obs.discards - only);
            obs.hazards.dead.set(card, !state.can_occur(rules, card, side));
            prices.gains[card.index()] = chance_of(view.suppose(&self.model, Side::Us, &obs));
        }
        prices.priced |= pile;
        let sum: f32 = pile.iter().map(|card| prices.gains[card.index()]).sum();
        prices.gains[card.index()] - sum / pile.len() as f32
    }
}

#[cfg(test)]
mod tests {
    use brink_agents::{Next, Playout};
    use brink_input::Node;

    use super::*;
    use crate::network::shipped_fits;
    use crate::planner::PlayPlanner;

    fn size(sample: Option<LuckSample>) -> f32 {
        sample.map_or(
            0.0,
            |(LuckSample::Dice(luck) | LuckSample::Deal(_, luck) | LuckSample::Draw(luck))| luck,
        )
    }

    /// The mean luck over all that chance can do next. Where both sides roll, that is over both dice.
    fn mean_luck(judge: &LuckEstimator, rules: &Rules, state: &State) -> f32 {
        let (mut sum, mut all) = (0.0, 0.0);
        for (outcome, ways) in rules.chance_outcomes(state) {
            let (mut judge, mut next) = (judge.clone(), *state);
            let mut luck = size(judge.hear(rules, state, outcome));
            if judge.first_roll.is_some() {
                next.try_choice(rules, outcome);
                luck += mean_luck(&judge, rules, &next);
            }
            (sum, all) = (sum + ways as f32 * luck, all + ways as f32);
        }
        sum / all
    }

    #[test]
    fn the_luck_of_every_roll_and_draw_has_a_mean_of_zero() {
        for changes in
            ["", "dice.decks = 1", "rerolls = { us = 3, ussr = 3 }\ndice.us.coup = [1, 6]"]
        {
            let rules = &Rules::with_changes(&Node::parse("rules", changes).unwrap()).unwrap();
            let player = PlayPlanner::steady(&Model::new(rules, &shipped_fits()[0]).into(), rules);
            let mut judge = LuckEstimator::new(player.model().clone(), rules);
            let (mut game, mut strokes) = (Playout::new(rules, |_| player.clone(), 3, 0), 0);
            while let Next::Choice(choice) = game.choose(rules) {
                if game.state.decision().chooser().is_none() && judge.first_roll.is_none() {
                    assert!(mean_luck(&judge, rules, &game.state).abs() < 1e-5, "{changes}");
                }
                strokes += usize::from(size(judge.hear(rules, &game.state, choice)).abs() > 0.005);
                game.apply(rules, choice, &mut ());
            }
            assert!(strokes > 10, "{changes}: only {strokes} strokes of luck");
        }
    }

    #[test]
    fn a_six_in_the_opening_coup_is_luck_for_the_ussr() {
        let rules = &Rules::official();
        let player = PlayPlanner::steady(&Model::new(rules, &shipped_fits()[0]).into(), rules);
        let mut game = Playout::new(rules, |_| player.clone(), 1, 0);
        while !matches!(game.state.decision(), Decision::Roll(Side::Ussr, Roll::Coup(_))) {
            let Next::Choice(choice) = game.choose(rules) else { panic!("there was no coup") };
            game.apply(rules, choice, &mut ());
        }
        let judge = LuckEstimator::new(player.model().clone(), rules);
        let luck = |face| size(judge.clone().hear(rules, &game.state, Choice::Roll(face)));
        assert!(luck(6) < 0.0 && luck(1) > 0.0, "{} {}", luck(6), luck(1));
    }
}
