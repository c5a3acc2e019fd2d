//! How the players use cards, beside how people do: over all cards, and one by one.

use brink_kernel::reference::{CardPlays, Cards, Mix, UseRate};
use brink_kernel::{Description, Named};

use super::people::{FEWEST, Figure, Measured, NOTABLE, Topic};
use super::sums::{Query, Sums};

/// How often one card is put to one use.
pub(crate) struct CardHabit<'a> {
    pub(crate) id: &'a str,
    pub(crate) card: &'a CardPlays,
    pub(crate) habit: &'a UseRate,
    pub(crate) people: Measured,
    pub(crate) players: Option<Measured>,
}

impl CardHabit<'_> {
    /// The simulated players' share minus the human share.
    pub(crate) fn gap(&self) -> Option<f64> {
        Some(self.players?.value - self.people.value)
    }

    /// Whether to highlight the gap. People played some cards only a few times, so the intervals must not overlap.
    pub(crate) fn is_marked(&self) -> bool {
        let players = self.players.filter(|players| players.count >= FEWEST);
        let both = players.and_then(|players| players.interval).zip(self.people.interval);
        both.is_some_and(|(players, people)| {
            (players.low > people.high || people.low > players.high)
                && (players.estimate - people.estimate).abs() > NOTABLE
        })
    }
}

/// How each side's plays divide among the uses of a card (event, coup and so on), for people and for the players.
pub(super) fn mixes<'a>(game: &'a Description, people: &'a Cards, sums: &Sums) -> Vec<Figure<'a>> {
    let tally = game.tallies.iter().find(|tally| tally.id == people.tally);
    let figures = |mix: &'a Mix| {
        let (side, period) = (Some(mix.side.as_str()), mix.period.as_deref());
        let query = Query { side, period, ..Query::of(&people.tally) };
        let count = |id: &str| sums.count(query.measure(id));
        let plays = mix.shares.keys().map(|id| count(id)).fold(0, u64::saturating_add);
        let figure = |Named { id, name, .. }: &'a Named| {
            Some(Figure {
                topic: Topic::Use(period),
                id,
                name: name.clone(),
                side,
                people: Measured::plain(*mix.shares.get(id)?, mix.plays),
                // The plays of one game are not independent, so Wilson's interval would not hold.
                players: (plays > 0)
                    .then(|| Measured::plain(count(id) as f64 / plays as f64, plays)),
            })
        };
        tally.iter().flat_map(|tally| &tally.measures).filter_map(figure).collect::<Vec<_>>()
    };
    people.mixes.iter().flat_map(figures).collect()
}

pub(super) fn habits<'a>(game: &Description, people: &'a Cards, sums: &Sums) -> Vec<CardHabit<'a>> {
    let compare = |id: &'a str, card: &'a CardPlays, habit: &'a UseRate| {
        let owns = |side: &str| card.owner.as_deref().is_none_or(|owner| owner == side);
        let sides = game.sides.iter().map(|side| side.id.as_str());
        let sides: Vec<_> = sides.filter(|side| owns(side) == habit.by_owner).collect();
        // `count` gives a side's plays for one use, or for any.
        let share = |count: &dyn Fn(&str, Option<&str>) -> u64| {
            let total =
                |how| sides.iter().map(|side| count(side, how)).fold(0, u64::saturating_add);
            let times = habit.uses.iter().map(|how| total(Some(how))).fold(0, u64::saturating_add);
            Measured::share(times, total(None))
        };
        let human = share(&|side, how| {
            let plays = card.plays.get(side).into_iter().flatten();
            let plays = plays.filter(|(id, _)| how.is_none_or(|how| how == *id));
            plays.map(|(_, &plays)| plays).fold(0, u64::saturating_add)
        })?;
        let query = Query::of(&people.tally).item(id);
        let players = share(&|side, measure| sums.count(Query { measure, ..query.side(side) }));
        Some(CardHabit { id, card, habit, people: human, players })
    };
    let mut all = Vec::new();
    for (id, card) in &people.each {
        all.extend(people.habits.iter().filter_map(|habit| compare(id, card, habit)));
    }
    all
}
