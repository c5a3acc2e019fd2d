//! Whether what a variant changes was used: each changed card's event, and the game's main actions.

use brink_dataset::{Results, StoredSum};
use brink_kernel::CardName;
use brink_stats::{Interval, mean_of_sums};

use super::sums::{self, Query, Sums};
use super::{Counts, FEWEST, Findings, Series};
use crate::Error;

/// A change in how often an action is taken is large if it is significant, and at least this share of the baseline's.
const LARGE: f64 = 0.1;

/// The usage in one series, measured in its most even arm.
pub(crate) struct Usage<'a> {
    pub(crate) arm: &'a Counts<'a>,
    /// The baseline's arm that `arm` is compared with. `None` if `arm` is itself the baseline's.
    pub(crate) against: Option<&'a Counts<'a>>,
    /// The cards and house rules that this variant changes, and then those that the baseline changes.
    pub(crate) cards: Vec<ItemUse<'a>>,
    /// The actions, such as coups, that are taken much more or much less often than in the baseline.
    pub(crate) actions: Vec<ItemUse<'a>>,
}

/// How often one card's event, one house rule or one action was used.
pub(crate) struct ItemUse<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: &'a str,
    /// Whether the item is a card that the baseline changes, and this variant leaves as it is.
    pub(crate) is_inherited: bool,
    /// Whether the item is a house rule for the whole game, which is counted each time that it acts.
    pub(crate) is_rule: bool,
    pub(crate) here: Rate,
    pub(crate) baseline: Option<Rate>,
}

/// The sums for one item, over the games of one arm.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub(crate) games: u64,
    pub(crate) times: u64,
    squares: u64,
    pub(crate) plays: u64,
    event_plays: u64,
}

impl Rate {
    /// The counts of `item` in a `tally`. They are 0 if the game keeps no such tally.
    fn of(sums: &Sums, tally: Option<&str>, item: &str) -> Rate {
        let query = Query::of(tally.unwrap_or_default()).item(item);
        let count = |measure| sums.count(query.measure(measure));
        let [times, squares, plays, event_plays] =
            ["times", "times-squared", "plays", "event-plays"].map(count);
        Rate { games: sums.games(), times, squares, plays, event_plays }
    }

    /// How many times the item was used in an average game.
    pub(crate) fn per_game(self) -> Interval {
        let estimate = self.times as f64 / self.games as f64;
        let varied = mean_of_sums(self.games, self.times as f64, self.squares as f64);
        varied
            .unwrap_or(Interval { estimate, low: estimate, high: estimate })
            .map(|value| value.max(0.0))
    }

    /// Whether every game counted it exactly once, as they do a rule that is simply in force.
    pub(crate) fn is_once_a_game(self) -> bool {
        self.times == self.games && self.squares == self.games
    }

    /// The share of a card's plays in which its event occurred, if it was played.
    pub(crate) fn event_share(self) -> Option<f64> {
        (self.plays > 0).then(|| self.event_plays as f64 / self.plays as f64)
    }
}

impl<'a> Findings<'a> {
    pub(crate) fn usage_of(&self, series: &Series) -> Option<&Usage<'a>> {
        self.usage.iter().find(|usage| usage.arm.index == series.most_even.index)
    }
}

/// The usage of each series that has something to show. It is empty if the game tallies neither events nor actions.
pub(super) fn all<'a>(findings: &Findings<'a>, results: &Results) -> Result<Vec<Usage<'a>>, Error> {
    let (timeline, planned) = (&findings.run.game.timeline, &findings.run.arms);
    let (events, actions) = (timeline.events.as_deref(), timeline.actions.as_deref());
    if events.is_none() && actions.is_none() {
        return Ok(Vec::new());
    }
    let pairs = || findings.comparisons.iter().flat_map(|of| &of.arms).map(|&(pair, _)| pair);
    let against = |arm: &Counts| Some(pairs().find(|[own, _]| own.index == arm.index)?[1]);
    let mut arms =
        Vec::from_iter(findings.series.iter().map(|of| (of.most_even, against(of.most_even))));
    arms.retain(|(counts, against)| against.is_some() || !counts.arm.changed_cards.is_empty());
    let wanted = arms.iter().flat_map(|&(arm, against)| [arm].into_iter().chain(against));
    // A sweep may have a thousand arms, so of a variant's cards only the changed ones are kept.
    let is_needed = |sum: &StoredSum| {
        let mut changed = planned[sum.arm].changed_cards.iter().chain(&planned[0].changed_cards);
        findings.arms[sum.arm].is_baseline || changed.any(|card| sum.item == Some(&card.id))
    };
    let sums = sums::of(results, wanted, |sum| {
        Some(sum.tally) == actions || Some(sum.tally) == events && is_needed(sum)
    })?;

    let usage = |&(arm, against): &(&'a Counts<'a>, Option<&'a Counts<'a>>)| {
        let tallied = |arm: &Counts| Some(&sums[&arm.index]).filter(|sums| sums.games() > 0);
        let (here, baseline) = (tallied(arm)?, against.and_then(tallied));
        let own = &arm.arm.changed_cards;
        let is_inherited = |id: &str| own.iter().all(|card| card.id != id);
        let card = |CardName { id, name, is_rule, .. }: &'a CardName| ItemUse {
            id,
            name,
            is_inherited: is_inherited(id),
            is_rule: *is_rule,
            here: Rate::of(here, events, id),
            baseline: baseline.map(|baseline| Rate::of(baseline, events, id)),
        };
        let inherited = planned[0].changed_cards.iter().filter(|of| is_inherited(&of.id));
        let cards: Vec<_> = own.iter().chain(inherited).map(card).collect();
        let actions = baseline.map(|baseline| large_changes(findings, here, baseline, arms.len()));
        let usage = Usage { arm, against, cards, actions: actions.unwrap_or_default() };
        (!usage.cards.is_empty() || !usage.actions.is_empty()).then_some(usage)
    };
    Ok(arms.iter().filter_map(usage).collect())
}

/// The actions whose number surely differs by much, allowing for this many `variants` being looked at.
fn large_changes<'a>(
    findings: &Findings<'a>,
    here: &Sums,
    baseline: &Sums,
    variants: usize,
) -> Vec<ItemUse<'a>> {
    let timeline = &findings.run.game.timeline;
    let rate = |sums, id: &str| Rate::of(sums, timeline.actions.as_deref(), id);
    let was_taken = |id: &str| rate(here, id).times > 0 || rate(baseline, id).times > 0;
    let actions: Vec<_> = timeline.names.iter().filter(|(id, _)| was_taken(id)).collect();
    let change = |&(id, name): &(&'a String, &'a String)| {
        let (here, baseline) = (rate(here, id), rate(baseline, id));
        let (now, before) = (here.per_game(), baseline.per_game());
        let is_large = here.games.min(baseline.games) >= FEWEST
            && (now.estimate - before.estimate).abs() >= LARGE * before.estimate
            && now.differs_from(before, variants * actions.len());
        is_large.then_some(ItemUse {
            id,
            name,
            is_inherited: false,
            is_rule: false,
            here,
            baseline: Some(baseline),
        })
    };
    actions.iter().filter_map(change).collect()
}
