//! What each card is worth, by removing its event or dealing it to each side, and comparing over all the deals.

use std::collections::HashMap;

use brink_kernel::{CardName, Probe};

use brink_stats::Breakdown;

use super::effect::{Effect, Family, Pair, are_same_games, breakdown};
use super::sums::{Query, Sums, SumsByArm};
use super::{Counts, Findings, Series, are_twins, sort_descending};

/// The cards measured with one seating, as one side's score shows them.
pub(crate) struct CardResults<'a> {
    /// The baseline's series for that seating.
    pub(crate) series: Series<'a>,
    pub(crate) side: usize,
    pub(crate) cards: Vec<CardWorth<'a>>,
}

pub(crate) struct CardWorth<'a> {
    pub(crate) card: &'a CardName,
    /// The side's score with the card's event, minus its score when the card has no event.
    pub(crate) event: Option<CardEffect<'a>>,
    /// The side's score when it is dealt the card, minus its score when another side is.
    pub(crate) holding: Option<CardEffect<'a>>,
    /// Each side's plays of the card in the baseline, by use.
    pub(crate) uses: Vec<Vec<u64>>,
}

pub(crate) struct CardEffect<'a> {
    /// On average over the handicaps.
    pub(crate) overall: Effect,
    pub(crate) breakdown: Breakdown,
    pub(crate) arms: Vec<(Pair<'a>, Effect)>,
}

/// What is measured of a card: the worth of its event, or the worth of being dealt it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Event,
    Holding,
}

impl Question {
    pub(crate) const BOTH: [Question; 2] = [Question::Event, Question::Holding];
}

impl<'a> CardWorth<'a> {
    pub(crate) fn measured(&self, question: Question) -> Option<&CardEffect<'a>> {
        [&self.event, &self.holding][question as usize].as_ref()
    }

    pub(crate) fn effect(&self, question: Question) -> Option<Effect> {
        Some(self.measured(question)?.overall)
    }
}

impl<'a> CardResults<'a> {
    /// The cards that were measured for `question`, from the largest effect to the smallest, ignoring its sign.
    pub(crate) fn largest_first(&self, question: Question) -> Vec<(&CardWorth<'a>, Effect)> {
        let mut cards: Vec<_> =
            self.cards.iter().filter_map(|of| Some((of, of.effect(question)?))).collect();
        sort_descending(&mut cards, |(_, effect)| effect.size());
        cards
    }
}

/// The probes of one card with one seating.
struct Probes<'a> {
    card: &'a CardName,
    /// Each of the baseline's arms, set against the same arm without the card's event.
    blank: Vec<Pair<'a>>,
    /// Each arm in which the card is dealt to a side, with that side.
    dealt: Vec<(&'a Counts<'a>, usize)>,
}

impl<'a> Probes<'a> {
    /// Pairs each arm in which `side` is dealt the card with the otherwise identical arms in which another side is.
    fn holding(&self, side: usize) -> Vec<Pair<'a>> {
        let mut pairs = Vec::new();
        for &(own, _) in self.dealt.iter().filter(|&&(_, to)| to == side) {
            let others = self.dealt.iter().filter(|&&(_, to)| to != side);
            let twins = others.filter(|(other, _)| are_twins(own.arm, other.arm));
            pairs.extend(twins.map(|&(other, _)| [own, other]));
        }
        pairs
    }
}

/// The cards' results for each seating and reported side. `sums` has the tallies of one arm for each of the
/// baseline's seatings, or of its self-play seatings if it has any. That arm is the one nearest the fair handicap.
pub(super) fn all<'a>(findings: &Findings<'a>, sums: &SumsByArm) -> Vec<CardResults<'a>> {
    let probes: Vec<_> = findings.baselines().map(|series| probes(findings, series)).collect();
    // Multiple comparisons are corrected for in four separate families: events and holdings, each averaged and by arm.
    let families = |pairs: &dyn Fn(&Probes) -> usize| {
        let sizes = probes.iter().flatten().map(pairs).filter(|&size| size > 0);
        [sizes.clone().count(), sizes.sum()].map(|size| findings.family(size))
    };
    let (events, holdings) = (families(&|of| of.blank.len()), families(&|of| of.holding(0).len()));

    let mut decks = Vec::new();
    for (series, probes) in findings.baselines().zip(&probes) {
        let sums = sums.get(&series.most_even.index);
        for side in findings.reported_sides() {
            let pooled = |[overall, by_arm]: [Family; 2],
                          pairs: &dyn Fn(&Probes<'a>) -> Vec<Pair<'a>>| {
                let each = probes.iter().flat_map(pairs).map(|pair| vec![pair]);
                [overall.pooling(probes.iter().map(pairs), side), by_arm.pooling(each, side)]
            };
            let events = pooled(events, &|of| of.blank.clone());
            let holdings = pooled(holdings, &|of| of.holding(side));
            let measure = |pairs: &[Pair<'a>], [overall, by_arm]: [Family; 2]| {
                let overall = overall.effect(pairs, side)?.or_inert(are_same_games(pairs));
                Some(CardEffect {
                    overall,
                    breakdown: breakdown(pairs, side),
                    arms: by_arm.each_effect(pairs, side),
                })
            };
            let cards = probes.iter().map(|of| CardWorth {
                card: of.card,
                event: measure(&of.blank, events),
                holding: measure(&of.holding(side), holdings),
                uses: sums.and_then(|sums| uses(findings, sums, &of.card.id)).unwrap_or_default(),
            });
            let cards = cards.filter(|of| of.event.is_some() || of.holding.is_some());
            decks.push(CardResults { series: series.clone(), side, cards: cards.collect() });
        }
    }
    decks.retain(|deck| !deck.cards.is_empty());
    decks
}

fn probes<'a>(findings: &Findings<'a>, baseline: &Series<'a>) -> Vec<Probes<'a>> {
    let (mut all, mut places) = (Vec::new(), HashMap::new());
    for counts in findings.arms.iter().filter(|of| of.record.games() > 0) {
        let Some(probe @ (Probe::Blank(card) | Probe::Dealt(card, _))) = &counts.arm.probe else {
            continue;
        };
        let twin = baseline.arms.iter().find(|usual| are_twins(usual.arm, counts.arm));
        let Some(&usual) = twin else { continue };
        let place = *places.entry(&card.id).or_insert_with(|| {
            all.push(Probes { card, blank: Vec::new(), dealt: Vec::new() });
            all.len() - 1
        });
        if let Probe::Dealt(_, id) = probe {
            all[place].dealt.extend(findings.words().side_index(id).map(|side| (counts, side)));
        } else {
            all[place].blank.push([usual, counts]);
        }
    }
    all
}

fn uses(findings: &Findings, sums: &Sums, card: &str) -> Option<Vec<Vec<u64>>> {
    let tally = findings.card_use()?;
    let of_side = |side: &str| {
        let query = Query::of(&tally.id).item(card).side(side);
        tally.measures.iter().map(|how| sums.count(query.measure(&how.id))).collect()
    };
    Some(findings.run.game.sides.iter().map(|side| of_side(&side.id)).collect())
}
