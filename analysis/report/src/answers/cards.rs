//! Which cards matter most.

use super::variants::count_verdicts;
use super::{Answer, MOST};
use crate::findings::{CardResults, CardWorth, Effect, Findings, Question};
use crate::words::{Unit, listed};

/// The most cards that a sentence names.
const MOST_NAMED: usize = 3;

pub(super) fn all(findings: &Findings) -> Vec<Answer> {
    let decks = findings.decks.iter().take(MOST);
    decks
        .flat_map(|deck| Question::BOTH.map(|question| answer(findings, deck, question)))
        .flatten()
        .collect()
}

fn answer(findings: &Findings, deck: &CardResults, question: Question) -> Option<Answer> {
    let (words, cards) = (findings.words(), deck.largest_first(question));
    let effects: Vec<_> = cards.iter().map(|&(_, effect)| effect).collect();
    effects.first()?;
    let (noun, rest) =
        if question == Question::Event { ("event", "") } else { ("card", "dealt to a side") };
    let (headline, verdicts) = count_verdicts(findings, &effects, noun, rest);

    // Each is named for being large, so its interval must be one that allows for the rest.
    let named = |sign: f64| {
        let found = cards
            .iter()
            .filter(|(_, effect)| effect.is_finding() && sign * effect.interval.estimate > 0.0);
        let name = |(of, effect): &(&CardWorth, Effect)| {
            format!("{} at {}", of.card.name, Unit::Change.with_range(effect.simultaneous))
        };
        Some(listed(found.take(MOST_NAMED).map(name))).filter(|list| !list.is_empty())
    };
    let side = words.the(deck.side);
    let openings = match question {
        Question::Event => [format!("Best for {side}:"), format!("Worst for {side}:")],
        Question::Holding => ["Best to be dealt:", "Worst to be dealt:"].map(str::to_owned),
    };
    let lists = openings
        .iter()
        .zip([1.0, -1.0])
        .filter_map(|(opening, sign)| Some(format!("{opening} {}. ", named(sign)?)));
    let setting = words.series_setting(findings.series[deck.series].first);
    Some(Answer::new("cards", headline, lists.collect::<String>() + &verdicts, setting))
}
