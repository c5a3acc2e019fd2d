//! Exact odds for each roll of the game. They use nothing from the content pack, so they hold for the published game.

use std::collections::BTreeMap;

use brink_kernel::OddsTable;

use crate::{Band, Dice, Rules};

/// The tables for attempts, coups, Uprisings and Wars.
pub(crate) fn odds(rules: &Rules) -> Vec<OddsTable> {
    let dice = &rules.dice;
    let coups = coups(rules)
        .highlighting(
            "an unopposed coup with one Coup Cell in a stable nation succeeds",
            &["stable", "+1"],
            &[2],
        )
        .highlighting("with a second Cell, that coup succeeds", &["stable", "+2"], &[2]);
    let uprisings = uprisings(dice)
        .highlighting(
            "in a stable nation, Rebels with as many MRs as the Government win",
            &["stable", "+0"],
            &[0],
        )
        .highlighting("with one MR more, those Rebels win", &["stable", "+1"], &[0]);
    let wars = wars(dice).highlighting(
        "the side with one MR more wins an even War of three boxes",
        &["3", "+1"],
        &[0],
    );
    vec![attempts(dice), coups, fights(dice), uprisings, wars]
}

fn shares(dice: &Dice, result: impl Fn(i32) -> Band) -> [f64; 3] {
    dice.ways(result).map(|ways| f64::from(ways) / dice.faces.len() as f64)
}

fn attempts(dice: &Dice) -> OddsTable {
    let mut table = OddsTable::new(
        "attempts",
        "Political Action Attempts: the chance of success. A re-roll costs its Prestige only after a failure",
        &["Difficulty less modifiers"],
        &["Plain", "With +1", "With a re-roll", "With both", "With two re-rolls"],
    );
    for needed in 2..=7 {
        let once = |bonus| f64::from(dice.ways_to_reach(needed - bonus)) / dice.faces.len() as f64;
        let chance = |(bonus, rolls): (i32, i32)| 1.0 - (1.0 - once(bonus)).powi(rolls);
        table.add([needed.to_string()], [(0, 1), (1, 1), (0, 2), (1, 2), (0, 3)].map(chance));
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
            let results = shares(&rules.dice, |face| rules.dice.band(face + cells + modifier));
            table.add([target.to_owned(), format!("{cells:+}")], results);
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
            let results = shares(dice, |face| dice.fight(face + modifier, is_pulled));
            table.add([name.to_owned(), format!("{modifier:+}")], results);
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
            let step = |_| shares(dice, |face| dice.fight(face + modifier, is_unstable));
            table.add([name.to_owned(), format!("{modifier:+}")], fight_to_the_end(2, 1, step));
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
            let step =
                |is_stalemate| shares(dice, |face| dice.fight(face + modifier, is_stalemate));
            let result = fight_to_the_end(boxes, boxes / 2, step);
            table.add([boxes.to_string(), format!("{modifier:+}")], result);
        }
    }
    table
}

/// The chance that A wins and the mean number of rolls, for a marker that starts in box `start` of `boxes`.
///
/// This is a Markov chain, summed roll by roll until the rest is negligible. `step` gives the chance of each
/// [`Band`], given whether the last roll left the marker where it was.
fn fight_to_the_end(boxes: i32, start: i32, step: impl Fn(bool) -> [f64; 3]) -> [f64; 2] {
    let (mut open, mut won, mut rolls) = (BTreeMap::from([((start, false), 1.0)]), 0.0, 0.0);
    for _ in 0..100_000 {
        let left: f64 = open.values().sum();
        if left < 1e-15 {
            return [won, rolls];
        }
        rolls += left;
        for ((at, stood_still), chance) in std::mem::take(&mut open) {
            for (next, share) in [at + 1, at, at - 1].into_iter().zip(step(stood_still)) {
                if next < 0 {
                    won += chance * share;
                } else if next < boxes {
                    *open.entry((next, next == at)).or_default() += chance * share;
                }
            }
        }
    }
    [won, f64::INFINITY]
}
