//! Which cards matter most.

use super::variants::count_verdicts;
use super::{Answer, MOST};
use crate::findings::{CardResults, Findings, Question};
use crate::words::{Unit, listed};

/// The most cards that a sentence names.
const MOST_NAMED: usize = 3;

pub(super) fn all(findings: &Findings) -> Vec<Answer> {
    let decks = findings.decks.iter().take(MOST);
    let answers = decks.flat_map(|deck| Question::BOTH.map(|asked| answer(findings, deck, asked)));
    answers.flatten().collect()
}

fn answer(findings: &Findings, deck: &CardResults, question: Question) -> Option<Answer> {
    let (words, cards) = (findings.words(), deck.largest_first(question));
    let effects: Vec<_> = cards.iter().map(|&(_, effect)| effect).collect();
    effects.first()?;
    let (noun, rest) =
        if question == Question::Event { ("event", "") } else { ("card", "dealt to a side") };
    let (headline, verdicts) = count_verdicts(findings, &effects, noun, rest);

    let side = format!("for {}", words.the(deck.side));
    let whom = if question == Question::Event { &side } else { "to be dealt" };
    let mut detail = String::new();
    for (opening, sign) in [("Best", 1.0), ("Worst", -1.0)] {
        let found =
            cards.iter().filter(|(_, of)| of.is_finding() && sign * of.interval.estimate > 0.0);
        // These cards were picked as the largest effects, so quote the interval that allows for multiple comparisons.
        let named = listed(found.take(MOST_NAMED).map(|(of, effect)| {
            format!("{} at {}", of.card.name, Unit::Change.with_range(effect.simultaneous))
        }));
        if !named.is_empty() {
            detail += &format!("{opening} {whom}: {named}. ");
        }
    }
    Some(Answer::new(
        "cards",
        headline,
        detail + &verdicts,
        words.series_setting(deck.series.first),
    ))
}
