//! Adding up the luck of a whole game, for its row in the results.

use std::sync::Arc;

use brink_kernel::{Judge, LuckTerms, Stream};
use brink_twilight::{Choice, Rules, State};

use super::deals::{Deal, is_dealing};
use super::{LuckJudge, Stroke};
use crate::network::{Accumulators, Model};

/// The network overrates a card that is drawn within an event, so only this share of that luck is counted.
const DRAW_SHARE: f32 = 0.7;

/// The judge of a study's games. It sees both hands.
#[derive(Clone)]
pub struct LuckScorer {
    judge: LuckJudge,
    stream: Stream,
    deal: Option<Box<Deal>>,
    /// What the dice and the cards have given the US.
    dice: f32,
    cards: f32,
}

impl LuckScorer {
    /// A judge that values states by `model`, for a game that has yet to begin.
    pub fn new(model: &Arc<Model>, rules: &Rules) -> LuckScorer {
        LuckScorer::seeing(model, &Accumulators::new(model, rules))
    }

    /// A judge that starts from a `view` of the game as it stands.
    pub(crate) fn seeing(model: &Arc<Model>, view: &Accumulators) -> LuckScorer {
        let judge =
            LuckJudge { sees_both_hands: true, ..LuckJudge::seeing(Arc::clone(model), view) };
        LuckScorer { judge, stream: Stream::new(0), deal: None, dice: 0.0, cards: 0.0 }
    }
}

impl Judge<Rules> for LuckScorer {
    fn begin(&mut self, stream: Stream) {
        self.stream = stream;
    }

    fn hear(&mut self, rules: &Rules, state: &State, choice: Choice) {
        if is_dealing(state) {
            let LuckJudge { model, views, .. } = &mut self.judge;
            let begin = || Box::new(Deal::begin(rules, model, views, state, &mut self.stream));
            let luck = self.deal.get_or_insert_with(begin).draw(rules, model, choice);
            if let Some(luck) = luck {
                (self.cards, self.deal) = (self.cards + luck, None);
            }
            return;
        }
        match self.judge.hear(rules, state, choice) {
            Some(Stroke::Dice(luck)) => self.dice += luck,
            Some(Stroke::Deal(_, luck) | Stroke::Draw(luck)) => self.cards += DRAW_SHARE * luck,
            None => {}
        }
    }

    fn terms(&self) -> Option<LuckTerms> {
        let by_side = |luck: f32| [luck, -luck, 0.0, 0.0];
        Some(LuckTerms { dice: by_side(self.dice), cards: by_side(self.cards) })
    }
}
