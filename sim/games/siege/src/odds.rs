//! Exact odds for each roll of the game. They need no component, and so hold for the published game.

use std::collections::BTreeMap;

use brink_kernel::OddsTable;

use crate::conflict::Band;
use crate::rules::{Dice, Rules};

/// The tables for attempts, coups, Uprisings and Wars.
pub fn odds(rules: &Rules) -> Vec<OddsTable> {
    vec![
        attempts(rules),
        coups(rules),
        fights(&rules.dice),
        uprisings(&rules.dice),
        wars(&rules.dice),
    ]
}

fn shares(dice: &Dice, result: impl Fn(i32) -> Band) -> [f64; 3] {
    dice.ways(result).map(|ways| f64::from(ways) / dice.faces.len() as f64)
}

fn attempts(rules: &Rules) -> OddsTable {
    let mut table = OddsTable::new(
        "attempts",
        "Political Action Attempts: the chance of success. A re-roll costs its Prestige only after a failure",
        &["Difficulty less modifiers"],
        &["Plain", "With +1", "With a re-roll", "With both", "With two re-rolls"],
    );
    let dice = &rules.dice;
    for needed in 2..=7 {
        let chance = |bonus: i32, rolls: i32| {
            1.0 - (1.0 - f64::from(dice.ways_to_reach(needed - bonus)) / dice.faces.len() as f64)
                .powi(rolls)
        };
        table.add(
            [needed.to_string()],
            [chance(0, 1), chance(1, 1), chance(0, 2), chance(1, 2), chance(0, 3)],
        );
    }
    table
}

fn coups(rules: &Rules) -> OddsTable {
    let mut table = OddsTable::new(
        "coups",
        "Coups: the result of one roll",
        &["Target", "Cells for, less those against"],
        &["Uprising", "Nothing", "Success"],
    );
    for (target, modifier) in [("stable", 0), ("unstable", rules.unstable_coup)] {
        for cells in -2..=4 {
            table.add(
                [target.to_owned(), format!("{cells:+}")],
                shares(&rules.dice, |face| rules.dice.band(face + cells + modifier)),
            );
        }
    }
    table
}

const STABILITIES: [(&str, bool); 2] = [("stable", false), ("unstable", true)];

fn fights(dice: &Dice) -> OddsTable {
    let mut table = OddsTable::new(
        "fights",
        "Wars and Uprisings: the result of one roll. A Stalemate counts as unstable",
        &["Nations", "Modifier"],
        &["For B or the Government", "Neither", "For A or the Rebels"],
    );
    for (name, is_pulled) in STABILITIES {
        for modifier in -3..=3 {
            table.add(
                [name.to_owned(), format!("{modifier:+}")],
                shares(dice, |face| dice.fight(face + modifier, is_pulled)),
            );
        }
    }
    table
}

fn uprisings(dice: &Dice) -> OddsTable {
    let mut table = OddsTable::new(
        "uprisings",
        "Uprisings, fought to the end from Weak with the same MRs, in a nation that stays stable or unstable",
        &["Nation", "Rebel MRs, less the Government's"],
        &["Rebels win"],
    )
    .with_mean("Rolls");
    for (name, is_unstable) in STABILITIES {
        for modifier in -3..=3 {
            let course =
                ConflictChain { dice, boxes: 2, modifier, is_unstable, has_stalemates: false };
            table.add([name.to_owned(), format!("{modifier:+}")], course.from(1));
        }
    }
    table
}

fn wars(dice: &Dice) -> OddsTable {
    let mut table = OddsTable::new(
        "wars",
        "Wars between stable nations, fought to the end with the same MRs, from the middle of a track with no modifiers",
        &["Boxes", "A's MRs, less B's"],
        &["A wins"],
    )
    .with_mean("Rolls");
    for boxes in [1, 3, 5] {
        for modifier in 0..=3 {
            let course =
                ConflictChain { dice, boxes, modifier, is_unstable: false, has_stalemates: true };
            table.add([boxes.to_string(), format!("{modifier:+}")], course.from(boxes / 2));
        }
    }
    table
}

/// A War or an Uprising as a Markov chain, in which only the marker moves.
struct ConflictChain<'a> {
    dice: &'a Dice,
    boxes: i32,
    modifier: i32,
    is_unstable: bool,
    has_stalemates: bool,
}

impl ConflictChain<'_> {
    /// The chance that A wins and the mean number of rolls, summed roll by roll until the rest is negligible.
    fn from(&self, start: i32) -> [f64; 2] {
        let (mut open, mut won, mut rolls) = (BTreeMap::from([((start, false), 1.0)]), 0.0, 0.0);
        for _ in 0..100_000 {
            let left: f64 = open.values().sum();
            if left < 1e-15 {
                return [won, rolls];
            }
            rolls += left;
            for ((position, is_stalemate), chance) in std::mem::take(&mut open) {
                let bands = shares(self.dice, |face| {
                    self.dice.fight(face + self.modifier, self.is_unstable || is_stalemate)
                });
                for (step, share) in [1, 0, -1].into_iter().zip(bands) {
                    match position + step {
                        ..0 => won += chance * share,
                        next if next < self.boxes => {
                            *open.entry((next, self.has_stalemates && step == 0)).or_default() +=
                                chance * share
                        }
                        _ => {}
                    }
                }
            }
        }
        [won, f64::INFINITY]
    }
}
