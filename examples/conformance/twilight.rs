//! The games of Twilight Struggle that are checked, and what they must reach.

use brink_kernel::Description;
use brink_twilight as twilight;
use brink_twilight_players::Player;

use super::{Batch, Coverage};

/// Half of the random games are by a player that avoids sudden endings, and so reaches the Late War.
pub(super) fn batches(random: u64, standard: u64) -> [Batch<twilight::Rules, Player>; 3] {
    let rules = twilight::Rules::official().with_handicap(twilight::Side::Us, 2);
    let named = |name: &str| Player::named(name, &rules).expect("a shipped player");
    [
        ("random", named("random"), random / 2),
        ("cautious", Player::cautious_random(), random - random / 2),
        ("standard", named("standard"), standard),
    ]
    .map(|(name, player, games)| Batch {
        name: name.to_owned(),
        rules: rules.clone(),
        players: [player.clone(), player],
        games,
    })
}

/// Every card's event, and each of its options.
impl Coverage for twilight::Rules {
    fn description() -> &'static Description {
        twilight::description()
    }

    fn targets(&self) -> Vec<String> {
        let mut targets = Vec::new();
        for card in self.deck().all().iter().filter(|&card| Some(card) != self.deck().china()) {
            let (name, options) = (&self.card(card).name, self.options_of(card).into_iter());
            targets.push(name.clone());
            targets.extend(options.map(|option| format!("{name}: {}", self.notation(option))));
        }
        targets
    }

    fn target_of_choice(&self, state: &Self::State, choice: Self::Choice) -> Option<String> {
        let card = self.card_offering(state.decision())?;
        Some(format!("{}: {}", self.card(card).name, self.notation(choice)))
    }

    fn target_of_event(&self, event: Self::GameEvent) -> Option<String> {
        let twilight::GameEvent::Event(_, card) = event else { return None };
        Some(self.card(card).name.clone())
    }
}
