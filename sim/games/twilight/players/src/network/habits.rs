//! The fixed habits that a player has taken over from its pilot's rivals. They are stored among the linear weights.

use brink_agents::network::Weights;
use brink_kernel::Habit;
use brink_twilight::{Address, Card, Choice, Rules, Side};

/// The habits that say when a card's event is played.
const EVENT_HABITS: [Habit; 3] = [Habit::Always, Habit::Headline, Habit::Never];

/// A fixed way for one side to play one card, such as always headlining it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CardHabit {
    pub(crate) card: Card,
    pub(crate) side: Side,
    pub(crate) habit: Habit,
    /// For [`Habit::Option`]: a choice within the card's event, and the answer that is always given to it.
    pub(crate) option: Option<(Address, Choice)>,
}

impl CardHabit {
    /// Every habit that either side could have with `card`.
    pub(crate) fn all(rules: &Rules, card: Card) -> Vec<CardHabit> {
        let mut all = Vec::new();
        for side in Side::BOTH {
            let is_foes = rules.deck().owned_by(side.foe()).contains(card);
            let habits = [Habit::Always, Habit::Never].into_iter();
            let habits = habits.chain((!is_foes).then_some(Habit::Headline));
            let habits = habits.filter(|_| !rules.deck().house_rules().contains(card));
            all.extend(habits.map(|habit| CardHabit { card, side, habit, option: None }));
            let options = rules.event_options(card).into_iter().map(Some);
            all.extend(options.map(|option| CardHabit {
                card,
                side,
                habit: Habit::Option,
                option,
            }));
        }
        all
    }

    /// The habits stored in `weights` for `card`. The names of that card's weights begin with `key`.
    pub(crate) fn stored(
        rules: &Rules,
        card: Card,
        key: &str,
        weights: &Weights,
    ) -> Vec<CardHabit> {
        let mut all = CardHabit::all(rules, card);
        all.retain(|habit| {
            let (name, flags) = habit.term(rules, key);
            weights.linear.get(&name) == Some(&flags)
        });
        all
    }

    /// The name and the numbers under which it is stored. Habits that exclude each other have the same name.
    pub(crate) fn term(self, rules: &Rules, key: &str) -> (String, Vec<i32>) {
        let side = self.side.id();
        let Some((address, _)) = self.option else {
            let flags = EVENT_HABITS.map(|other| i32::from(other == self.habit));
            return (format!("{key}/habit/{side}"), flags.to_vec());
        };
        let options = rules.event_options(self.card);
        let first = options.iter().position(|option| option.0 == address).unwrap_or(0);
        let answers = options.into_iter().filter(|option| option.0 == address);
        let flags = answers.map(|option| i32::from(Some(option) == self.option));
        (format!("{key}/option/{first}/{side}"), flags.collect())
    }

    /// Whether no player could have both this habit and `other`.
    pub(crate) fn excludes(self, other: CardHabit) -> bool {
        let decision = |of: CardHabit| (of.card, of.side, of.option.map(|option| option.0));
        decision(self) == decision(other)
    }
}
