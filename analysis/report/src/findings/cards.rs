//! What each card is worth, by changing it and comparing over all the deals.

use std::collections::{BTreeMap, HashMap};

use brink_kernel::{CardName, Probe};

use super::comparison::Pair;
use super::effect::{Effect, Family};
use super::sums::{Query, Sums};
use super::{Findings, Series};

/// The cards measured with one seating, as one side's score shows them.
pub(crate) struct CardResults<'a> {
    /// An index into the series: the baseline's.
    pub(crate) series: usize,
    pub(crate) side: usize,
    pub(crate) cards: Vec<CardWorth<'a>>,
}

pub(crate) struct CardWorth<'a> {
    pub(crate) card: &'a CardName,
    /// The side's score with the card's event, less that without.
    pub(crate) event: Option<CardEffect>,
    /// Its score when it is dealt the card, less that when another side is.
    pub(crate) holding: Option<CardEffect>,
    /// Each side's plays of it in the baseline, by use.
    pub(crate) uses: Vec<Vec<u64>>,
}

pub(crate) struct CardEffect {
    /// On average over the handicaps.
    pub(crate) overall: Effect,
    pub(crate) arms: Vec<(Pair, Effect)>,
}

/// What is asked of a card.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Event,
    Holding,
}

impl Question {
    pub(crate) const BOTH: [Question; 2] = [Question::Event, Question::Holding];
}

impl CardWorth<'_> {
    pub(crate) fn effect(&self, question: Question) -> Option<Effect> {
        Some([&self.event, &self.holding][question as usize].as_ref()?.overall)
    }
}

impl<'a> CardResults<'a> {
    /// The cards of which `question` was asked.
    pub(crate) fn largest_first(&self, question: Question) -> Vec<(&CardWorth<'a>, Effect)> {
        let mut cards: Vec<_> =
            self.cards.iter().filter_map(|of| Some((of, of.effect(question)?))).collect();
        cards.sort_by(|(_, a), (_, b)| {
            b.interval.estimate.abs().total_cmp(&a.interval.estimate.abs())
        });
        cards
    }
}

/// One card's arms with one seating, each with the baseline's arm at its handicap.
struct Trial<'a> {
    card: &'a CardName,
    blank: Vec<Pair>,
    /// With the index of the side that it is dealt to.
    dealt: Vec<(Pair, usize)>,
}

impl Trial<'_> {
    fn holding(&self, side: usize) -> Vec<Pair> {
        let own = self.dealt.iter().filter(|&&(_, to)| to == side);
        let others = |&((arm, usual), _): &(Pair, usize)| {
            let others =
                self.dealt.iter().filter(move |&&((_, base), to)| base == usual && to != side);
            others.map(move |&((other, _), _)| (arm, other))
        };
        own.flat_map(others).collect()
    }
}

/// `sums` holds those of the arm that stands for each baseline.
pub(super) fn all<'a>(
    findings: &Findings<'a>,
    sums: &BTreeMap<usize, Sums>,
) -> Vec<CardResults<'a>> {
    let trials: Vec<_> = findings.baselines().map(|series| trials(findings, series)).collect();
    let each = || trials.iter().flatten();
    // Events and holdings are separate questions, and so are the averages and the single arms.
    let families = |pairs: &dyn Fn(&Trial) -> usize| {
        [each().filter(|trial| pairs(trial) > 0).count(), each().map(pairs).sum()]
            .map(|size| findings.family(size))
    };
    let (events, holdings) = (families(&|of| of.blank.len()), families(&|of| of.holding(0).len()));

    let mut decks = Vec::new();
    for (series, trials) in trials.iter().enumerate().filter(|(_, trials)| !trials.is_empty()) {
        let sums = sums.get(&findings.most_even_index(&findings.series[series]));
        for side in findings.reported_sides() {
            let measure = |pairs: Vec<Pair>, [overall, by_arm]: [Family; 2]| {
                let effect = |family: Family, pairs: &[Pair]| {
                    let is_inert = pairs.iter().all(|&pair| findings.are_same_games(pair));
                    Some(family.effect(&findings.counts(pairs), side)?.or_inert(is_inert))
                };
                let arms = pairs.iter().filter_map(|&pair| Some((pair, effect(by_arm, &[pair])?)));
                Some(CardEffect { overall: effect(overall, &pairs)?, arms: arms.collect() })
            };
            let worth = |trial: &Trial<'a>| CardWorth {
                card: trial.card,
                event: measure(
                    trial.blank.iter().map(|&(blank, usual)| (usual, blank)).collect(),
                    events,
                ),
                holding: measure(trial.holding(side), holdings),
                uses: sums.map(|sums| uses(findings, sums, &trial.card.id)).unwrap_or_default(),
            };
            let cards =
                trials.iter().map(worth).filter(|of| of.event.is_some() || of.holding.is_some());
            decks.push(CardResults { series, side, cards: cards.collect() });
        }
    }
    decks.retain(|deck| !deck.cards.is_empty());
    decks
}

fn trials<'a>(findings: &Findings<'a>, baseline: &Series) -> Vec<Trial<'a>> {
    let (mut trials, mut places) = (Vec::new(), HashMap::new());
    for (index, counts) in findings.arms.iter().enumerate().filter(|(_, of)| of.record.games() > 0)
    {
        let Some(probe @ (Probe::Blank(card) | Probe::Dealt(card, _))) = &counts.arm.probe else {
            continue;
        };
        let is_twin = |&&usual: &&usize| super::are_twins(&findings.run.arms[usual], counts.arm);
        let Some(&usual) = baseline.arms.iter().find(is_twin) else { continue };
        let place = *places.entry(&card.id).or_insert_with(|| {
            trials.push(Trial { card, blank: Vec::new(), dealt: Vec::new() });
            trials.len() - 1
        });
        if let Probe::Dealt(_, id) = probe {
            let side = findings.run.game.sides.iter().position(|side| side.id == *id);
            trials[place].dealt.extend(side.map(|side| ((index, usual), side)));
        } else {
            trials[place].blank.push((index, usual));
        }
    }
    trials
}

fn uses(findings: &Findings, sums: &Sums, card: &str) -> Vec<Vec<u64>> {
    let Some(tally) = findings.card_use() else { return Vec::new() };
    let query = Query { tally: &tally.id, item: Some(card), ..Query::default() };
    let of_side = |side: &str| {
        let plays = |how: &str| sums.count(Query { side: Some(side), measure: Some(how), ..query });
        tally.measures.iter().map(|how| plays(&how.id)).collect()
    };
    findings.run.game.sides.iter().map(|side| of_side(&side.id)).collect()
}
