//! Whether what a variant changes was used: each changed card's event, and the game's main actions.

use std::collections::{BTreeMap, HashMap};

use brink_dataset::{Results, StoredSum};
use brink_kernel::CardName;
use brink_stats::{Interval, mean_of_sums};

use super::{FEWEST, Findings};
use crate::Error;

/// A sure change in the number of an action is large from this share of the baseline's.
const LARGE: f64 = 0.1;

/// The usage in one series, measured in its most even arm.
pub(crate) struct Usage<'a> {
    /// An index into the series.
    pub(crate) series: usize,
    /// Indices into the run's arms: its own and, unless it is the baseline, the one that it is set against.
    pub(crate) arm: usize,
    pub(crate) against: Option<usize>,
    /// The cards that it changes.
    pub(crate) cards: Vec<ItemUse<'a>>,
    /// The actions whose number it changes by much.
    pub(crate) actions: Vec<ItemUse<'a>>,
}

/// How often one card's event or one action was used.
pub(crate) struct ItemUse<'a> {
    pub(crate) id: String,
    pub(crate) name: &'a str,
    pub(crate) here: Rate,
    pub(crate) baseline: Option<Rate>,
}

/// The sums for one item, over the games of one arm.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rate {
    pub(crate) games: u64,
    pub(crate) times: u64,
    squares: u64,
    pub(crate) plays: u64,
    event_plays: u64,
}

impl Rate {
    /// The times that it was used in an average game.
    pub(crate) fn per_game(self) -> Interval {
        let estimate = self.times as f64 / self.games as f64;
        let varied = mean_of_sums(self.games, self.times as f64, self.squares as f64);
        let interval = varied.unwrap_or(Interval { estimate, low: estimate, high: estimate });
        Interval { low: interval.low.max(0.0), ..interval }
    }

    /// The share of a card's plays in which its event occurred, if it was played.
    pub(crate) fn event_share(self) -> Option<f64> {
        (self.plays > 0).then(|| self.event_plays as f64 / self.plays as f64)
    }
}

/// What the tallies hold of one arm.
#[derive(Default)]
struct ArmSums {
    games: u64,
    cards: HashMap<String, Rate>,
    actions: BTreeMap<String, Rate>,
}

impl ArmSums {
    fn card(&self, id: &str) -> Rate {
        Rate { games: self.games, ..self.cards.get(id).copied().unwrap_or_default() }
    }

    fn action(&self, id: &str) -> Rate {
        Rate { games: self.games, ..self.actions.get(id).copied().unwrap_or_default() }
    }
}

/// One for each series that has something to show. A game that keeps neither tally has none.
pub(super) fn all<'a>(findings: &Findings<'a>, results: &Results) -> Result<Vec<Usage<'a>>, Error> {
    let timeline = &findings.run.game.timeline;
    if timeline.events.is_none() && timeline.actions.is_none() {
        return Ok(Vec::new());
    }
    let arms_of = |(index, series)| {
        let arm = findings.most_even_index(series);
        let comparison = findings.comparisons.iter().find(|of| of.series == index);
        let mut pairs = comparison.into_iter().flat_map(|of| &of.arms).map(|&(pair, _)| pair);
        (index, arm, pairs.find(|pair| pair.0 == arm).map(|pair| pair.1))
    };
    let mut arms: Vec<_> = findings.series.iter().enumerate().map(arms_of).collect();
    arms.retain(|&(_, arm, against)| {
        against.is_some() || !findings.run.arms[arm].changed_cards.is_empty()
    });
    let wanted = arms.iter().flat_map(|&(_, arm, against)| [arm].into_iter().chain(against));
    let sums = sums(findings, results, wanted)?;

    let usage = |&(series, arm, against): &(usize, usize, Option<usize>)| {
        let is_tallied = |sums: &&ArmSums| sums.games > 0;
        let here = Some(&sums[&arm]).filter(is_tallied)?;
        let baseline = against.map(|against| &sums[&against]).filter(is_tallied);
        let card = |CardName { id, name, .. }: &'a CardName| ItemUse {
            id: id.clone(),
            name,
            here: here.card(id),
            baseline: baseline.map(|baseline| baseline.card(id)),
        };
        let cards: Vec<_> = findings.run.arms[arm].changed_cards.iter().map(card).collect();
        let actions = baseline.map(|baseline| large_changes(findings, here, baseline, arms.len()));
        let actions = actions.unwrap_or_default();
        (!cards.is_empty() || !actions.is_empty()).then_some(Usage {
            series,
            arm,
            against,
            cards,
            actions,
        })
    };
    Ok(arms.iter().filter_map(usage).collect())
}

/// The actions whose number surely differs by much, allowing for this many `variants` being looked at.
fn large_changes<'a>(
    findings: &Findings<'a>,
    here: &ArmSums,
    baseline: &ArmSums,
    variants: usize,
) -> Vec<ItemUse<'a>> {
    let is_action = |id: &str| here.actions.contains_key(id) || baseline.actions.contains_key(id);
    let actions: Vec<_> =
        findings.run.game.timeline.names.iter().filter(|(id, _)| is_action(id)).collect();
    let change = |&(id, name): &(&String, &'a String)| {
        let (here, baseline) = (here.action(id), baseline.action(id));
        let (now, before) = (here.per_game(), baseline.per_game());
        let is_large = here.games.min(baseline.games) >= FEWEST
            && (now.estimate - before.estimate).abs() >= LARGE * before.estimate
            && now.differs_from(before, variants * actions.len());
        is_large.then(|| ItemUse { id: id.clone(), name, here, baseline: Some(baseline) })
    };
    actions.iter().filter_map(change).collect()
}

/// The sums of `arms`. Only changed cards are kept, since a sweep may have a thousand arms.
fn sums(
    findings: &Findings,
    results: &Results,
    arms: impl Iterator<Item = usize>,
) -> Result<HashMap<usize, ArmSums>, Error> {
    let (timeline, planned) = (&findings.run.game.timeline, &findings.run.arms);
    let mut all: HashMap<_, _> = arms.map(|arm| (arm, ArmSums::default())).collect();
    let is_wanted = |arm: usize, id: &str| {
        planned[arm].variant == planned[0].variant
            || planned[arm].changed_cards.iter().any(|card| card.id == id)
    };
    let add = |sum: StoredSum| {
        let Some(sums) = all.get_mut(&sum.arm) else { return };
        let (tally, value) = (Some(sum.tally), sum.value.max(0).cast_unsigned());
        let rate = match sum.item {
            None if sum.tally == StoredSum::GAMES => {
                return sums.games = sums.games.saturating_add(value);
            }
            Some(id) if tally == timeline.actions.as_deref() => {
                sums.actions.entry(id.to_owned()).or_default()
            }
            Some(id) if tally == timeline.events.as_deref() && is_wanted(sum.arm, id) => {
                sums.cards.entry(id.to_owned()).or_default()
            }
            _ => return,
        };
        let total = match sum.measure {
            "times" => &mut rate.times,
            "times-squared" => &mut rate.squares,
            "plays" => &mut rate.plays,
            "event-plays" => &mut rate.event_plays,
            _ => return,
        };
        *total = total.saturating_add(value);
    };
    if findings.series.len() > findings.baselines().count() || !planned[0].changed_cards.is_empty()
    {
        results.for_each_sum(add)?;
    }
    Ok(all)
}
