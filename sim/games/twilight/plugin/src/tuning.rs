//! Joins `brink tune` to the players of Twilight Struggle.

use brink_agents::network::Weights;
use brink_agents::train::{Fit, Trainer};
use brink_input::{Diagnostic, Node};
use brink_study::{Handicap, PlannedArm, Tuner, Tuning};
use brink_twilight::Side;
use brink_twilight_logs::study_rules;
use brink_twilight_players::{Player, read_weights, shipped_fits};

impl Tuning for crate::Twilight {
    fn untrained(&self) -> &str {
        "`novice`"
    }

    fn weights(&self, file: Option<&Node>) -> Result<Weights, Diagnostic> {
        file.map_or_else(|| Ok(shipped_fits()[0].clone()), read_weights)
    }

    fn start(&self, arms: &[&PlannedArm], fit: Fit) -> Result<Box<dyn Tuner>, Diagnostic> {
        let mut rules = Vec::new();
        for arm in arms {
            let Handicap { side, amount } = arm.handicap.unwrap_or_default();
            rules.push(study_rules(&arm.rules)?.with_handicap(Side::BOTH[side], amount as u8));
        }
        Ok(Box::new(Trainer::<Player>::new(rules, fit)))
    }
}
