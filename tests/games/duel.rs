//! Made-up results for two sides, with odds that are known exactly.
//!
//! The US scores 42.5%, with 3 points more for each point of signed handicap and `lean` points more
//! besides. So the fair handicap is (7.5 − `lean`) / 3. A `standard` player adds 20 points against
//! a `random` one.

use std::ops::Range;
use std::sync::LazyLock;

use brink_input::{Diagnostic, Node};
use brink_kernel::{
    ArmRunner, Chance, Description, Failure, Luck, MAX_COLUMNS, Outcome, Row, Transcript, Winner,
};
use brink_study::{Benchmark, GamePlugin, Handicap, Variant};
use serde::Deserialize;

/// The percentage of games with each ending.
const ENDINGS: [usize; 7] = [41, 29, 15, 11, 1, 2, 1];
const FINAL_SCORING: u8 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    #[serde(default)]
    lean: i64,
}

/// A table at which the US scores this many thousandths.
struct Odds(i64, Option<Luck>);

impl Odds {
    fn row(&self, seed: u64, deal: u64) -> Row {
        let mut luck = Chance::new(seed, deal).reseeded(self.1);
        // Most deals meet the same luck in every arm, as in a real game some do.
        let lane = if luck.roll(0, 0, 3) == 0 { self.0.cast_unsigned() as u32 } else { 0 };
        let winner = match luck.roll(lane, 1, 1000) as i64 - self.0 {
            ..-5 => Winner::Side(0),
            -5..5 => Winner::Draw,
            _ => Winner::Side(1),
        };
        let pick = luck.roll(0, 2, 100);
        let ending = (0..7).find(|&last| pick < ENDINGS[..=last].iter().sum()).unwrap() as u8;
        let early_end = luck.roll(0, 3, 10).max(luck.roll(0, 4, 10)) as u8 + 1;
        let end_turn = if ending == FINAL_SCORING { 10 } else { early_end };
        let outcome = Outcome::new(winner, ending, end_turn);
        Row { outcome, fingerprint: deal.cast_signed(), columns: [0; MAX_COLUMNS] }
    }
}

impl ArmRunner for Odds {
    fn play(&self, seed: u64, deals: Range<u64>) -> Vec<Result<Row, Failure>> {
        deals.map(|deal| Ok(self.row(seed, deal))).collect()
    }

    fn reseed(&mut self, part: Luck) {
        self.1 = Some(part);
    }

    fn transcript(&self, _: u64, _: u64) -> Transcript {
        unreachable!("no test shows a duel")
    }
}

impl Variant for Rules {
    fn seats(&self) -> Vec<&str> {
        vec!["us", "ussr"]
    }

    fn largest_handicap(&self, _side: usize) -> u32 {
        100
    }

    fn runner(&self, policies: &[usize], handicap: Option<Handicap>) -> Box<dyn ArmRunner> {
        let signed = handicap.map_or(0, |of| i64::from(of.amount) * [1, -1][of.side]);
        let skill = policies[0] as i64 - policies[1] as i64;
        Box::new(Odds(425 + 30 * signed + 10 * self.lean + 200 * skill, None))
    }
}

pub(crate) struct DuelModule;

impl GamePlugin for DuelModule {
    fn description(&self) -> &Description {
        static DESCRIPTION: LazyLock<Description> = LazyLock::new(|| {
            Node::parse("duel.toml", include_str!("duel.toml")).unwrap().decode().unwrap()
        });
        &DESCRIPTION
    }

    fn policies(&self) -> Vec<&str> {
        vec!["random", "standard"]
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        Ok(Box::new(rules.decode::<Rules>()?))
    }

    fn benchmark(&self) -> Benchmark {
        Benchmark { rounds_column: "rounds", ..Benchmark::default() }
    }
}
