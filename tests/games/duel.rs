//! Made-up results for two sides, with odds that are known exactly.
//!
//! The US scores 42.5%, with 3 points more for each point of signed handicap and `lean` points more
//! besides. So the fair handicap is (7.5 − `lean`) / 3. A `standard` player adds 20 points against
//! a `random` one.
//!
//! In the game `fitted-duel`, `standard` has five fits. They add −2, −1, 0, 1 and 2 times `spread` thousandths to the US
//! score, and luck is measured. Its small changes are the keys `nudges.N`, each of which adds its number to `lean`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use brink_input::{Diagnostic, Node};
use brink_kernel::{
    Adaptation, ArmRunner, Chance, Description, Extras, Failure, Luck, LuckTerms, MAX_COLUMNS,
    Outcome, Row, Tallies, Transcript, Winner,
};
use brink_study::{Benchmark, Fits, GamePlugin, Handicap, SmallChange, Variant};
use serde::Deserialize;

/// The percentage of games with each ending.
const ENDINGS: [usize; 7] = [41, 29, 15, 11, 1, 2, 1];
const FINAL_SCORING: u8 = 1;

/// The number of small changes. The last adds 15 points, and the others from −4 to 4.
const NUDGES: i64 = 200;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Rules {
    lean: i64,
    spread: i64,
    nudges: BTreeMap<String, i64>,
    #[serde(skip)]
    is_fitted: bool,
}

/// A table at which the US scores this many thousandths.
struct Odds {
    score: i64,
    /// The step between the fits' scores, if there are fits.
    spread: Option<i64>,
    reseeded: Option<Luck>,
}

impl Odds {
    fn row(&self, seed: u64, deal: u64, extras: Extras) -> Row {
        let score = self.score + self.spread.unwrap_or(0) * (deal.cast_signed() % 5 - 2);
        let mut luck = Chance::new(seed, deal).reseeded(self.reseeded);
        // Most deals meet the same luck in every arm, as in a real game some do.
        let channel = if luck.roll(0, 0, 3) == 0 { score.cast_unsigned() as u32 } else { 0 };
        let roll = luck.roll(channel, 1, 1000) as i64;
        // The judge sees which fifth the roll is in. In an even game, that explains 80% of the result.
        let dice = (score - roll / 200 * 200).clamp(0, 200) as f32 / 200.0
            - score.clamp(0, 1000) as f32 / 1000.0;
        let terms = LuckTerms { dice: [dice, -dice, 0.0, 0.0], ..LuckTerms::default() };
        let winner = match roll - score {
            ..-5 => Winner::Side(0),
            -5..5 => Winner::Draw,
            _ => Winner::Side(1),
        };
        let pick = luck.roll(0, 2, 100);
        let ending = (0..7).find(|&last| pick < ENDINGS[..=last].iter().sum()).unwrap() as u8;
        let early_end = luck.roll(0, 3, 10).max(luck.roll(0, 4, 10)) as u8 + 1;
        let end_turn = if ending == FINAL_SCORING { 10 } else { early_end };
        let outcome = Outcome::new(winner, ending, end_turn);
        let luck = (self.spread.is_some() && extras.luck).then_some(terms);
        Row { outcome, fingerprint: deal.cast_signed(), columns: [0; MAX_COLUMNS], luck }
    }
}

impl ArmRunner for Odds {
    fn play_with(
        &self,
        seed: u64,
        deals: Range<u64>,
        extras: Extras,
    ) -> (Vec<Result<Row, Failure>>, Tallies) {
        (deals.map(|deal| Ok(self.row(seed, deal, extras))).collect(), Tallies::default())
    }

    fn reseed(&mut self, part: Luck) {
        self.reseeded = Some(part);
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

    fn small_changes(&self) -> Vec<SmallChange> {
        let nudge = |number: i64| {
            let points = if number == NUDGES { 15 } else { number % 9 - 4 };
            let changes = Node::parse("a nudge", &format!("nudges.{number} = {points}")).unwrap();
            SmallChange {
                name: format!("nudge-{number}"),
                title: format!("nudge {number}"),
                changes,
                size: 1,
            }
        };
        (1..=NUDGES).filter(|_| self.is_fitted).map(nudge).collect()
    }

    fn uses_fits(&self, policy: usize) -> bool {
        self.is_fitted && policy == 1
    }

    fn runner(
        &self,
        policies: &[usize],
        handicap: Option<Handicap>,
        _: Option<&Adaptation>,
    ) -> Box<dyn ArmRunner> {
        let signed = handicap.map_or(0, |of| i64::from(of.amount) * [1, -1][of.side]);
        let (skill, lean) = (
            policies[0] as i64 - policies[1] as i64,
            self.lean + self.nudges.values().sum::<i64>(),
        );
        let spread = self.is_fitted.then_some(if policies.contains(&1) { self.spread } else { 0 });
        Box::new(Odds {
            score: 425 + 30 * signed + 10 * lean + 200 * skill,
            spread,
            reseeded: None,
        })
    }
}

pub(crate) struct DuelModule {
    pub(crate) is_fitted: bool,
}

impl GamePlugin for DuelModule {
    fn description(&self) -> &Description {
        static DESCRIPTIONS: LazyLock<[Description; 2]> = LazyLock::new(|| {
            let plain: Description =
                Node::parse("duel.toml", include_str!("duel.toml")).unwrap().decode().unwrap();
            [plain.clone(), Description { id: "fitted-duel".to_owned(), ..plain }]
        });
        &DESCRIPTIONS[usize::from(self.is_fitted)]
    }

    fn policies(&self) -> Vec<&str> {
        vec!["random", "standard"]
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        Ok(Box::new(Rules { is_fitted: self.is_fitted, ..rules.decode()? }))
    }

    fn fits(&self) -> Fits {
        if self.is_fitted { Fits { count: 5, spread: 0.016 } } else { Fits::default() }
    }

    fn benchmark(&self) -> Benchmark {
        Benchmark { rounds_column: "rounds", ..Benchmark::default() }
    }
}
