//! Adding up the luck of a whole game, for its row in the results.

use std::sync::Arc;

use brink_kernel::{Judge, LuckTerms, Stream};
use brink_twilight::{Choice, Rules, State};

use super::deals::{Deal, is_dealing};
use super::{LuckEstimator, LuckSample};
use crate::network::{Accumulators, Model};

/// The network overrates a card that is drawn within an event, so only this share of that luck is counted.
const DRAW_SHARE: f32 = 0.7;

/// The judge of a study's games. It sees both hands.
#[derive(Clone)]
pub struct LuckJudge {
    estimator: LuckEstimator,
    stream: Stream,
    deal: Option<Box<Deal>>,
    /// What the dice and the cards have given the US.
    dice: f32,
    cards: f32,
}

impl LuckJudge {
    /// A judge that values states by `model`, for a game that has yet to begin.
    pub fn new(model: &Arc<Model>, rules: &Rules) -> LuckJudge {
        LuckJudge::seeing(model, &Accumulators::new(model, rules))
    }

    /// A judge that starts from a `view` of the game as it stands.
    pub(crate) fn seeing(model: &Arc<Model>, view: &Accumulators) -> LuckJudge {
        let estimator = LuckEstimator {
            sees_both_hands: true,
            ..LuckEstimator::seeing(Arc::clone(model), view)
        };
        LuckJudge { estimator, stream: Stream::new(0), deal: None, dice: 0.0, cards: 0.0 }
    }
}

impl Judge<Rules> for LuckJudge {
    fn begin(&mut self, stream: Stream) {
        self.stream = stream;
    }

    fn hear(&mut self, rules: &Rules, state: &State, choice: Choice) {
        if is_dealing(state) {
            let LuckEstimator { model, views, .. } = &mut self.estimator;
            let begin = || Box::new(Deal::begin(rules, model, views, state, &mut self.stream));
            let luck = self.deal.get_or_insert_with(begin).draw(rules, model, choice);
            if let Some(luck) = luck {
                (self.cards, self.deal) = (self.cards + luck, None);
            }
            return;
        }
        match self.estimator.hear(rules, state, choice) {
            Some(LuckSample::Dice(luck)) => self.dice += luck,
            Some(LuckSample::Deal(_, luck) | LuckSample::Draw(luck)) => {
                self.cards += DRAW_SHARE * luck
            }
            None => {}
        }
    }

    fn terms(&self) -> Option<LuckTerms> {
        let by_side = |luck: f32| [luck, -luck, 0.0, 0.0];
        Some(LuckTerms { dice: by_side(self.dice), cards: by_side(self.cards) })
    }
}
