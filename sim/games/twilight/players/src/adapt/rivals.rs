//! The rivals of an [audit](brink_agents::train::Auditor). Each always plays, always headlines or never plays one
//! event, or always takes one of its options.

use brink_agents::network::Weights;
use brink_agents::train::{Auditor, Budget, Gain, Rival, Strictness};
use brink_kernel::{Habit, RivalResult};
use brink_twilight::{CardSet, Choice, Decision, Rules, State};

use super::players;
use crate::network::{CardHabit, Model, TwilightFeatures};
use crate::planner::PlayPlanner;

/// The habits of the rivals for these `cards`. Only a card that is dealt, or a house rule, can have any.
pub(super) fn rivals(rules: &Rules, cards: CardSet) -> Vec<CardHabit> {
    let deck = rules.deck();
    let dealt = (cards & (deck.played_with() | deck.house_rules()))
        .filter(|card| Some(card) != deck.china());
    dealt.iter().flat_map(|card| CardHabit::all(rules, card)).collect()
}

/// Sets the rivals for every card against `standard`, as it plays by `fits` in turn. Each plays until its gain is known to
/// be above `bar` or below it, or until about `games` have been played in all.
pub fn blind_spots(
    rules: &Rules,
    fits: &[Weights],
    seed: u64,
    bar: f64,
    games: u64,
) -> Vec<RivalResult> {
    let models = Model::of_each(rules, fits);
    let mut auditor = Auditor::new(rivals(rules, rules.deck().all()), seed);
    let budget = &mut Budget { spent: 0, most: Budget::SHARE * games, played: &mut |_| {} };
    auditor.audit(
        rules,
        &models[0].features,
        &players(rules, &models),
        Strictness::Against(bar),
        budget,
    );
    auditor.results().map(|(rival, gain, _)| audit(rules, (rival, gain, false))).collect()
}

/// A rival's result, as that is stored.
pub(super) fn audit(rules: &Rules, (rival, gain, adopted): (CardHabit, Gain, bool)) -> RivalResult {
    RivalResult {
        card: rules.card_name(rival.card),
        side: rival.side.id().to_owned(),
        habit: rival.habit,
        option: rival.option.map(|(_, answer)| rules.notation(answer)),
        deals: gain.deals,
        gain: gain.mean(),
        margin: 1.96 * gain.error(),
        adopted,
    }
}

impl Rival for CardHabit {
    type Features = TwilightFeatures;
    type Player = PlayPlanner;

    fn seat(&self) -> usize {
        self.side as usize
    }

    fn is_concerned(&self, state: &State) -> bool {
        match (state.decision(), self.option) {
            (decision, Some((address, _))) => decision == Decision::Option(self.side, address),
            (Decision::Headline(side) | Decision::Round(side), None) => {
                side == self.side && state.hand(side).contains(self.card)
            }
            _ => false,
        }
    }

    fn might_differ(&self, state: &State, choice: Choice, player: &PlayPlanner) -> bool {
        let has_event = player.played.is_some_and(|play| play.event().is_some());
        let plays_it = has_event && choice.card() == Some(self.card);
        match self.habit {
            Habit::Always => !plays_it && matches!(state.decision(), Decision::Round(_)),
            Habit::Headline => !plays_it,
            Habit::Never => plays_it,
            Habit::Option => self.option.is_some_and(|(_, answer)| answer != choice),
        }
    }

    fn restrict(&self, player: &mut PlayPlanner) {
        player.adopt_habit(*self);
    }

    fn excludes(&self, other: &CardHabit) -> bool {
        CardHabit::excludes(*self, *other)
    }
}
