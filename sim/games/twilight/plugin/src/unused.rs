//! Finds a variant's changes that cannot affect any game, such as an edit to a card that is not in the deck.

use brink_kernel::Game;
use brink_twilight::{Card, CardSet, Die, Period};

use super::Compiled;

/// A sentence on each change from `baseline` that cannot affect a game of `variant`.
pub(super) fn changes(variant: &Compiled, baseline: &Compiled) -> Vec<String> {
    let (rules, usual, start) = (&variant.rules, &baseline.rules, variant.rules.start());
    let crises = start.crises_left(rules);
    let is_edited = |&card: &Card| {
        let before = usual.deck().all().iter().find(|&of| usual.card(of).id == rules.card(card).id);
        before.is_some_and(|before| {
            !usual.deck().played_with().contains(before)
                && usual.card_encoding(before) != rules.card_encoding(card)
        })
    };
    let left_out =
        (rules.deck().all() - rules.deck().played_with() - rules.deck().house_rules() - crises)
            .iter();
    let mut causes: Vec<_> = left_out
        .filter(is_edited)
        .map(|card| format!("{} is not in the deck.", rules.card(card).name))
        .collect();
    if crises.is_empty() && rules.die_encoding(Die::Crisis) != usual.die_encoding(Die::Crisis) {
        causes.push("The crisis die is rolled only in Turn Zero.".to_owned());
    }
    let in_force: CardSet = start.lasting(rules).map(|(lasting, ..)| lasting.card).collect();
    for rule in
        (rules.deck().house_rules() - in_force).iter().filter(|_| !rules.starts_before_setup())
    {
        let info = rules.card(rule);
        if info.has_event() {
            causes.push(format!(
                "{} acts at the start of the game, and these games start later.",
                info.name
            ));
        }
    }
    let [kept, usually_kept] =
        [variant, baseline].map(|of| of.written.get_dotted("start.starred_kept"));
    if kept != usually_kept && rules.period(start.turn()) == Period::Early {
        causes
            .push("In a game that starts in the Early War, every starred card is kept.".to_owned());
    }
    causes
}
