//! The candidates of `brink balance`, and the study in which the best of them are confirmed.

use std::fmt::Write;

use brink_input::Node;

use crate::file::{BASELINE, MAX_NAME, MAX_VARIANT_TITLE};
use crate::record::{Arm, Candidate};
use crate::{Plan, PlannedArm};

/// The keys of a study that its finals replace or have no use for.
const REPLACED: [&str; 8] =
    ["variants", "sweeps", "measure", "bidding", "precision", "players", "handicap", "games"];

/// One of a game's own small changes of rules.
#[derive(Clone, Debug)]
pub struct SmallChange {
    /// The name of its variant.
    pub name: String,
    /// What it is, in words that can follow "with".
    pub title: String,
    /// The keys that it sets.
    pub changes: Node,
    /// How large a change it is, from 1.
    pub size: u32,
}

fn has_same_handicap(one: &Arm, other: &Arm) -> bool {
    (&one.handicap_side, one.handicap) == (&other.handicap_side, other.handicap)
}

impl Plan<'_> {
    /// The arm that is to be evened: the baseline at its smallest handicap. Its players are `standard` on every side if
    /// the study has that seating, and otherwise the first.
    pub fn arm_to_even(&self) -> &PlannedArm {
        let baseline = self.arms.iter().filter(|arm| arm.record.variant == BASELINE);
        let is_default = |arm: &Arm| arm.players == "standard";
        let is_first = |arm: &Arm| arm.players == self.arms[0].record.players;
        let order =
            |of: &&PlannedArm| (!is_default(&of.record), !is_first(&of.record), of.record.handicap);
        baseline.min_by_key(order).expect("a study has a baseline")
    }

    /// Every other arm with the same players, as a change from the [`arm_to_even`](Self::arm_to_even). Invented
    /// components say nothing about the real game's handicap, so with them no other handicap is a candidate.
    pub fn candidates(&self) -> Vec<(Candidate, &PlannedArm)> {
        let usual = &self.arm_to_even().record;
        let is_rival = |PlannedArm { record: arm, .. }: &&PlannedArm| {
            (&arm.players, arm.contenders) == (&usual.players, usual.contenders)
                && arm.probe.is_none()
                && arm.arm != usual.arm
                && !self.leaves_out(arm, usual)
        };
        let rivals = self.arms.iter().filter(is_rival).enumerate();
        rivals.map(|(number, arm)| (self.candidate(number, arm, usual), arm)).collect()
    }

    /// Whether the study has handicaps that its invented components keep from being [`candidates`](Self::candidates).
    pub fn leaves_out_handicaps(&self) -> bool {
        let usual = &self.arm_to_even().record;
        self.arms.iter().any(|arm| self.leaves_out(&arm.record, usual))
    }

    fn leaves_out(&self, arm: &Arm, usual: &Arm) -> bool {
        self.study.has_invented_components() && !has_same_handicap(arm, usual)
    }

    fn candidate(&self, number: usize, planned: &PlannedArm, usual: &Arm) -> Candidate {
        let (arm, sides) = (&planned.record, &self.plugin.description().sides);
        let mut lines = Vec::from_iter(planned.change.settings().iter().map(|of| of.to_line()));
        let (mut name, mut size) =
            (arm.variant.clone(), planned.size.unwrap_or(lines.len() as u32));
        let mut title = Some(arm.label()).filter(|label| *label != name);
        if !has_same_handicap(arm, usual) {
            let side = &sides[planned.handicap.unwrap_or_default().side];
            lines.push(format!("handicap.{} = {}", side.id, arm.handicap));
            let handicap = match arm.handicap {
                0 => "0".to_owned(),
                amount => format!("{} +{amount}", side.name),
            };
            (name, title) = match name == BASELINE {
                true => ("handicap".to_owned(), Some(format!("A handicap of {handicap}"))),
                false => (name, Some(format!("{}, at a handicap of {handicap}", arm.label()))),
            };
            let _ = write!(name, "-{}-{}", side.id, arm.handicap);
            size += match arm.handicap_side == usual.handicap_side {
                true => arm.handicap.abs_diff(usual.handicap),
                false => arm.handicap + usual.handicap,
            };
        }
        Candidate {
            variant: if name.len() > MAX_NAME { format!("candidate-{number}") } else { name },
            title: title.filter(|title| title.chars().count() <= MAX_VARIANT_TITLE),
            change: lines.join("\n"),
            size,
        }
    }

    /// The text of a study that plays the [`arm_to_even`](Self::arm_to_even) and these `finalists`.
    pub fn finals(&self, finalists: &[&Candidate]) -> String {
        let arm = &self.arm_to_even().record;
        let root =
            Node::parse(&self.study.file, &self.study.text).expect("the study has been read");
        let mut text = REPLACED.iter().fold(root, |root, key| root.without(key)).to_toml();
        let seats = arm.seats.iter().map(|of| format!("{} = '{}'", of.seat, of.policy));
        let seats = Vec::from_iter(seats).join(", ");
        let _ = writeln!(text, "games = {}\nplayers = {{ {seats} }}", arm.games);
        if let Some(side) = &arm.handicap_side {
            let _ = writeln!(text, "handicap.{side} = {}", arm.handicap);
        }
        for Candidate { variant, title, change, .. } in finalists {
            let _ = writeln!(text, "\n[variants.{variant}]");
            if let Some(title) = title {
                let _ = writeln!(text, "title = {}", brink_input::quoted(title));
            }
            let _ = writeln!(text, "{change}");
        }
        text
    }
}
