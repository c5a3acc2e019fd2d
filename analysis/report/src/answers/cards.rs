//! Which cards matter most.

use super::{ANSWER_ROWS, Answer, stand_in, why_open};
use crate::findings::{CardResults, CardWorth, Effect, Findings, Question};
use crate::sections::cards;
use crate::words::{self, Unit, listed};

/// The most cards that a sentence names.
const MOST_NAMED: usize = 3;

pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let main = findings.main_series()?;
    // With three sides, the answer is about the side whose score an event surely moves the most.
    let largest =
        |deck| found(deck, Question::Event).next().map_or(0.0, |(_, effect)| effect.size());
    let decks = findings.card_results.iter().filter(|deck| deck.series.first.arm == main.first.arm);
    let deck = decks.rev().max_by(|one, other| largest(one).total_cmp(&largest(other)));
    let deck = deck.or(findings.card_results.first())?;
    let packs = findings.is_invented().then(|| format!("{}:", stand_in::opening(findings)));
    let sentences = packs.into_iter().chain(events(findings, deck)).chain(holdings(deck));
    let verdict = Vec::from_iter(sentences).join(" ");
    let question =
        Question::BOTH.into_iter().find(|&question| !deck.largest_first(question).is_empty())?;
    let strongest = found(deck, Question::Event).next().filter(|_| deck.cards.len() > 1);
    let advice =
        strongest.map(|(of, _)| format!("To tone down a card, begin with {}.", of.card.name));
    let effects =
        Vec::from_iter(deck.largest_first(question).into_iter().map(|(_, effect)| effect));
    let answer =
        Answer { advice, ..Answer::new("cards", verdict) }.and(why_open("every card", &effects));
    Some(answer.shown_by(
        cards::chart(findings, deck, question, ANSWER_ROWS),
        cards::small_table(findings, deck),
    ))
}

/// The cards that surely matter, the strongest first.
fn found<'a>(
    deck: &'a CardResults,
    question: Question,
) -> impl Iterator<Item = (&'a CardWorth<'a>, Effect)> {
    deck.largest_first(question).into_iter().filter(|(_, effect)| effect.is_finding())
}

fn events(findings: &Findings, deck: &CardResults) -> Option<String> {
    let (words, all) = (findings.words(), deck.largest_first(Question::Event));
    let strongest = Vec::from_iter(found(deck, Question::Event).take(MOST_NAMED));
    Some(match (&all[..], &strongest[..]) {
        ([], _) => return None,
        // Each of these surely matters, but the next card may be as strong, so the ranking is hedged.
        (_, [_, _, ..]) => {
            let names = listed(strongest.iter().map(|(of, _)| &of.card.name));
            format!("The strongest events in the bots' games look to be {names}.")
        }
        (_, [(of, effect)]) => {
            let change = Unit::Change.with_range(effect.interval);
            format!(
                "The event of {} changes how often the bots win as {} by {change}.",
                of.card.name,
                words.the(deck.side)
            )
        }
        _ if all.iter().all(|(_, effect)| effect.verdict != brink_stats::Verdict::TooFewGames) => {
            format!(
                "No event measured moves the balance of the bots' games by {}.",
                words::points(findings.margin())
            )
        }
        _ => "These games show no event that surely moves the balance.".to_owned(),
    })
}

fn holdings(deck: &CardResults) -> Option<String> {
    let most = |sign: f64| {
        let mut found = found(deck, Question::Holding);
        found.find(|(_, effect)| sign * effect.interval.estimate > 0.0).map(|(of, _)| &of.card.name)
    };
    let is_alone = deck.largest_first(Question::Holding).len() == 1;
    Some(match (most(1.0), most(-1.0)) {
        (Some(best), None) if is_alone => format!("{best} helps the side that is dealt it."),
        (None, Some(worst)) if is_alone => format!("{worst} hurts the side that is dealt it."),
        (Some(best), Some(worst)) => {
            format!("The best card to be dealt looks to be {best}, and the worst {worst}.")
        }
        (Some(best), None) => format!("The best card to be dealt looks to be {best}."),
        (None, Some(worst)) => format!("The worst card to be dealt looks to be {worst}."),
        (None, None) if deck.largest_first(Question::Event).is_empty() => {
            "These games show no card that it surely matters to be dealt.".to_owned()
        }
        (None, None) => return None,
    })
}
