//! Finding a deal that fits everything a log shows of the hands.
//!
//! A card is hidden for a *span*, from when it joins the draw pile until the log shows it. Every card dealt is
//! matched with one span, and each span with at most one card dealt.
//! Most clues only narrow which pairs are possible, so this is a bipartite matching.
//! A clue that counts cards without naming them is split into cases, but only once a matching breaks it.

use std::ops::Range;

use brink_kernel::{Member, Stream};
use brink_twilight::{BySide, Card, CardSet, MAX_CARDS, Rules, Side};

/// The most matchings tried. A real game needs a handful, and the limit keeps a mangled log from taking for ever.
const MAX_MATCHINGS: usize = 500;

/// The changes that are tried between one random deal and the next.
const SHUFFLES: usize = 40_000;

/// Something that the game does with the hidden cards, or shows of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clue {
    /// These cards join the draw pile.
    Enter(CardSet),
    /// This side is dealt a card.
    Dealt(Side),
    /// This card is in this side's hand.
    Holds(Side, Card),
    /// This side holds none of these.
    Lacks(Side, CardSet),
    /// This card is shown to be still in the draw pile, and is hidden no longer.
    Undealt(Card),
    /// This side holds at most this many of these cards.
    AtMost(Side, usize, CardSet),
    /// This side holds `count` or more of `cards`, or else none of `or_lacks`.
    AtLeast { side: Side, count: usize, cards: CardSet, or_lacks: Option<CardSet> },
}

impl Clue {
    /// If this is a counting clue (`AtMost` or `AtLeast`) that `hands` break: alternatives that cover every way to
    /// satisfy it, each a list of `Holds` and `Lacks` clues.
    fn cases(self, hands: BySide<CardSet>) -> Option<Vec<Vec<Clue>>> {
        // Each case has a different card as the first to change, so that no deal is tried twice.
        let before = |cards: CardSet, card: Card| cards.iter().take_while(move |&it| it != card);
        match self {
            Clue::AtMost(side, count, cards) if (hands[side] & cards).len() > count => {
                let held = hands[side] & cards;
                let without = |card| {
                    let kept = before(held, card).map(|kept| Clue::Holds(side, kept));
                    kept.chain([Clue::Lacks(side, CardSet::only(card))]).collect()
                };
                Some(held.iter().take(count + 1).map(without).collect())
            }
            Clue::AtLeast { side, count, cards, or_lacks }
                if (hands[side] & cards).len() < count
                    && or_lacks.is_none_or(|others| hands[side].meets(others)) =>
            {
                let missing = cards - hands[side];
                let skipping = |card| Clue::Lacks(side, before(missing, card).collect());
                let with = |card| vec![skipping(card), Clue::Holds(side, card)];
                let lacking = or_lacks.map(|others| vec![Clue::Lacks(side, others)]);
                let firsts = missing.iter().take((cards.len() + 1).saturating_sub(count));
                Some(lacking.into_iter().chain(firsts.map(with)).collect())
            }
            _ => None,
        }
    }
}

/// The time from when a card joins the draw pile until the log shows where it is.
struct HiddenSpan {
    card: Card,
    /// For each side, when it could have been dealt this card, as a range of indices into all the cards dealt in the
    /// game.
    deals: BySide<Range<usize>>,
    must_be_dealt: bool,
}

/// The cards in the order in which they are dealt, if any order fits `clues`.
pub(super) fn solve(rules: &Rules, clues: &[Clue]) -> Option<Vec<Card>> {
    let mut open = vec![clues.to_vec()];
    for _ in 0..MAX_MATCHINGS {
        let clues = open.pop()?;
        let Some(deal) = matched(rules, &clues) else { continue };
        let Some((at, cases)) = first_broken(&clues, &deal) else { return Some(deal) };
        open.extend(cases.iter().rev().map(|case| [&clues[..at], case, &clues[at..]].concat()));
    }
    None
}

/// Endless random deals that fit `clues`, each about as likely as any other, starting from one `deal` that does. It is a
/// Markov chain, whose step gives one card dealt another span. A deal that breaks a counting clue is given as `None`.
pub(super) fn shuffled(
    clues: &[Clue],
    deal: &[Card],
    mut stream: Stream,
) -> impl Iterator<Item = Option<Vec<Card>>> {
    let (spans, sides) = spans(clues);
    let fits = move |span: &HiddenSpan, at: usize| span.deals[sides[at]].contains(&at);
    let span_of = |(at, &card): (usize, &Card)| {
        spans.iter().position(|span| span.card == card && fits(span, at))
    };
    let mut dealt: Vec<usize> =
        deal.iter().enumerate().map(span_of).collect::<Option<_>>().unwrap_or_default();
    let mut places = vec![None; spans.len()];
    dealt.iter().enumerate().for_each(|(at, &span)| places[span] = Some(at));
    std::iter::from_fn(move || {
        dealt.first()?;
        for _ in 0..SHUFFLES {
            let (at, new) = (stream.below(dealt.len()), stream.below(spans.len()));
            let old = dealt[at];
            let can_move =
                places[new].map_or(!spans[old].must_be_dealt, |other| fits(&spans[old], other));
            if can_move && fits(&spans[new], at) {
                places[new].into_iter().for_each(|other| dealt[other] = old);
                dealt[at] = new;
                places.swap(old, new);
            }
        }
        let deal = Vec::from_iter(dealt.iter().map(|&span| spans[span].card));
        Some(first_broken(clues, &deal).is_none().then_some(deal))
    })
}

/// The index of the first counting clue that `deal` breaks, and the cases that it splits into.
fn first_broken(clues: &[Clue], deal: &[Card]) -> Option<(usize, Vec<Vec<Clue>>)> {
    // Counting clues cover only hidden cards, so a played card can safely stay in `hands` until it is reshuffled.
    let (mut hands, mut deal) = (BySide::from_fn(|_| CardSet::EMPTY), deal.iter());
    clues.iter().enumerate().find_map(|(at, &clue)| {
        match clue {
            Clue::Enter(cards) => hands = BySide::from_fn(|side| hands[side] - cards),
            Clue::Dealt(side) => hands[side].insert(*deal.next()?),
            _ => {}
        }
        Some((at, clue.cases(hands)?))
    })
}

/// A deal that fits all of `clues` except the counting ones, `AtMost` and `AtLeast`.
fn matched(rules: &Rules, clues: &[Clue]) -> Option<Vec<Card>> {
    let (mut spans, sides) = spans(clues);
    // Scoring cards come last, so that a hand which the log never shows is not given one needlessly.
    spans.sort_by_key(|span| (!span.must_be_dealt, rules.card(span.card).ops == 0));
    let mut dealt = vec![None; sides.len()];
    for span in &spans {
        // A span that has been matched remains so, though perhaps with another deal.
        let tried = &mut vec![false; sides.len()];
        if !augment(span, &sides, &mut dealt, tried) && span.must_be_dealt {
            return None;
        }
    }
    dealt.into_iter().map(|span| Some(span?.card)).collect()
}

/// Every span, and the side that receives each card dealt.
fn spans(clues: &[Clue]) -> (Vec<HiddenSpan>, Vec<Side>) {
    let (mut spans, mut sides): (Vec<HiddenSpan>, _) = (Vec::new(), Vec::new());
    let mut latest = [0; MAX_CARDS];
    for &clue in clues {
        let now = sides.len();
        match clue {
            Clue::Enter(cards) => {
                for card in cards {
                    latest[card.index()] = spans.len();
                    let deals = BySide::from_fn(|_| now..usize::MAX);
                    spans.push(HiddenSpan { card, deals, must_be_dealt: false });
                }
            }
            Clue::Dealt(side) => sides.push(side),
            Clue::Holds(side, card) => {
                let span = &mut spans[latest[card.index()]];
                (span.deals[side].end, span.deals[side.foe()], span.must_be_dealt) =
                    (span.deals[side].end.min(now), 0..0, true);
            }
            Clue::Lacks(side, cards) => {
                cards.iter().for_each(|card| spans[latest[card.index()]].deals[side].start = now)
            }
            Clue::Undealt(card) => spans[latest[card.index()]].deals = BySide::new(0..0, 0..0),
            Clue::AtMost(..) | Clue::AtLeast { .. } => {}
        }
    }
    (spans, sides)
}

/// Finds a deal for `span`, moving others along if need be (Kuhn's augmenting paths). `dealt` has the span that is
/// matched with each deal.
fn augment<'a>(
    span: &'a HiddenSpan,
    sides: &[Side],
    dealt: &mut [Option<&'a HiddenSpan>],
    tried: &mut [bool],
) -> bool {
    let mut possible = (0..sides.len()).filter(|deal| span.deals[sides[*deal]].contains(deal));
    let vacant = possible.clone().find(|&deal| dealt[deal].is_none());
    let can_be_freed = |&deal: &usize| {
        !std::mem::replace(&mut tried[deal], true)
            && dealt[deal].is_some_and(|other| augment(other, sides, dealt, tried))
    };
    let found = vacant.or_else(|| possible.find(can_be_freed));
    found.inspect(|&deal| dealt[deal] = Some(span)).is_some()
}
