//! Joins the rules, players and transcripts of Twilight Struggle into a game that a study can name.

use brink_input::{Diagnostic, Node};
use brink_kernel::{Description, Match, Table};
use brink_study::{Benchmark, Handicap, Listing, Module, Topic, Variant};
use brink_twilight::{Rules, Side};
use brink_twilight_players::Player;
use brink_twilight_tools::{Story, study_rules};

use crate::twilight_lists;

/// More than the cap lets either side place on the printed board.
const LARGEST_HANDICAP: u32 = 99;

/// The variants that the signature covers.
const VARIANTS: &[&str] = &[
    "optional_cards = false",
    "chinese_civil_war = true",
    "scenario = 'late-war'",
    "scenario = 'turn-zero'",
    "edition = 'second'",
    "edition = 'first'",
    "promo_cards = true",
    "rulebook = 'glass'",
    "rulebook = 'glass-early'",
    "realignment_ignores_defcon = true\nrealignment_spares_phasing_side = true",
    "mix_placement_and_realignment = true\nspace_roll_is_optional = true",
];

pub(crate) struct Twilight;

impl Module for Twilight {
    fn description(&self) -> &Description {
        brink_twilight::description()
    }

    fn policies(&self) -> Vec<&str> {
        Player::NAMES.to_vec()
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        Ok(Box::new(Compiled(study_rules(rules)?)))
    }

    fn file_keys(&self) -> &[&str] {
        &["start.position"]
    }

    fn list(&self, topic: Topic, name: Option<&str>) -> Result<Option<Listing>, Diagnostic> {
        twilight_lists::list(topic, name)
    }

    fn benchmark(&self) -> Benchmark {
        Benchmark::new(
            Some(Handicap { side: Side::Us as usize, amount: 2 }),
            "action_rounds",
            VARIANTS,
        )
    }
}

struct Compiled(Rules);

impl Variant for Compiled {
    fn seats(&self) -> Vec<&str> {
        Side::BOTH.map(Side::id).to_vec()
    }

    fn largest_handicap(&self) -> u32 {
        LARGEST_HANDICAP
    }

    fn no_handicap(&self) -> Option<&str> {
        (!self.0.starts_before_setup()).then_some("its games start after the set-up")
    }

    fn table(&self, policies: &[usize], handicap: Option<Handicap>) -> Box<dyn Table> {
        let Handicap { side, amount } = handicap.unwrap_or(Handicap { side: 0, amount: 0 });
        let rules = self.0.clone().with_handicap(Side::BOTH[side], amount as u8);
        let players = policies
            .iter()
            .filter_map(|&policy| Player::named(Player::NAMES[policy], &rules))
            .collect();
        Box::new(Match::<_, _, Story>::new(rules, players))
    }
}
