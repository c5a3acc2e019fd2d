//! Crossing one variant with a study's seatings and handicaps.

use std::sync::{Arc, Mutex};

use brink_agents::external::Program;
use brink_input::{Diagnostic, Node, Provenance};
use brink_kernel::{ArmRunner, BLOCK, CardName, Probe, SeatedPart, name_key};

use crate::file::{MAX_ARMS, Overrides, StudyFile, VariantEntry};
use crate::handicap::{self, Handicap};
use crate::lazy_arm::{LazyArm, RunnerCache};
use crate::pilot::{self, Pilot};
use crate::plugin::{GamePlugin, Variant};
use crate::policy::{OwnPolicy, PolicyEntry};
use crate::seating::{Roster, Seating};

/// One variant, one seating and one handicap.
pub struct Arm {
    /// Its name, like `baseline/standard/us+2`.
    pub name: String,
    /// The variant's name.
    pub variant: String,
    /// The variant's rules, merged with the baseline's, with each file's table in place of its name, or a pack's hash.
    pub rules: Node,
    /// Where the values of its content pack come from.
    pub provenance: Option<Provenance>,
    /// How many of the game's sides can win, if not all. They are the first so many.
    pub contenders: Option<usize>,
    /// What it measures, if the study added it by itself.
    pub probe: Option<Probe>,
    /// The cards that are new or changed: from the baseline's rules or, in the baseline, from the published ones.
    pub changed_cards: Vec<CardName>,
    /// What is known to keep its variant's changes from mattering, in sentences.
    pub unused_changes: Vec<String>,
    /// The parts of the scripts in its seats. A probe lists none, since it keeps no tallies.
    pub script_parts: Vec<SeatedPart>,
    /// The pilot that adapts its players, if they need one.
    pub pilot: Option<Arc<Pilot>>,
    /// The seating's name.
    pub players: String,
    /// Each seat's name with its policy's.
    pub seats: Vec<(String, String)>,
    /// A hash of the study's own policy in each seat that has one.
    pub own_policies: Vec<String>,
    /// A hash of what its rules, players and handicap resolve to. No name is part of it.
    pub digest: u64,
    /// The handicap.
    pub handicap: Option<Handicap>,
    /// The most deals to play, counted from 0.
    pub games: u64,
    /// The outside programs that playing it would start, one for each seat that has one.
    pub programs: Vec<Arc<Program>>,
    /// What plays its games.
    pub runner: Arc<dyn ArmRunner>,
}

/// The first variant, with its pilot.
type Baseline = (Arc<dyn Variant>, Option<Arc<Pilot>>);

/// The arms planned so far, with what later variants need to know of the baseline.
#[derive(Default)]
pub(crate) struct Arms {
    pub(crate) all: Vec<Arm>,
    cache: RunnerCache,
    baseline: Option<Baseline>,
    /// The hash of the first variant's rules.
    baseline_digest: Option<u64>,
}

impl Arms {
    /// The pilot of `variant` and the cards that it changes. A probe is played by the baseline's players.
    fn changes(
        &mut self,
        entry: &VariantEntry,
        variant: &Arc<dyn Variant>,
        budget: u64,
    ) -> (Option<Arc<Pilot>>, Vec<CardName>) {
        let baseline = self.baseline.as_ref().map(|(rules, pilot)| (&**rules, pilot.as_ref()));
        if entry.probe.is_some() {
            return (baseline.and_then(|(_, pilot)| pilot.cloned()), Vec::new());
        }
        let pilot = Pilot::of(&entry.name, &**variant, baseline, budget);
        let cards = variant.changed_cards(baseline.map(|(rules, _)| rules));
        self.baseline.get_or_insert_with(|| (Arc::clone(variant), pilot.clone()));
        (pilot, cards)
    }

    /// Why the changes of `variant`, whose rules have the hash `digest`, cannot matter, as far as that is known.
    fn unused_changes(&self, variant: &dyn Variant, digest: u64) -> Vec<String> {
        let Some((baseline, _)) = &self.baseline else { return Vec::new() };
        let causes = variant.unused_changes(&**baseline);
        if causes.is_empty() && self.baseline_digest == Some(digest) {
            return vec!["Its rules come to the same as the baseline's.".to_owned()];
        }
        causes
    }
}

pub(crate) fn add_arms(
    arms: &mut Arms,
    study: &StudyFile,
    plugin: &dyn GamePlugin,
    entry: &VariantEntry,
    variant: &Arc<dyn Variant>,
    own: &[PolicyEntry],
    overrides: Overrides,
) -> Result<(), Diagnostic> {
    let rules = variant.digest().unwrap_or_else(|| name_key(&entry.rules.to_toml()));
    let is_probe = entry.probe.is_some();
    let unused_changes = if is_probe { Vec::new() } else { arms.unused_changes(&**variant, rules) };
    arms.baseline_digest.get_or_insert(rules);
    let (pilot, changed_cards) = arms.changes(entry, variant, pilot::budget(study.adapt.as_ref())?);
    let Arms { all: arms, cache, .. } = arms;
    let (sides, games) = (&plugin.description().sides, study.games()?);
    let mut policies = plugin.policies();
    let shipped = policies.len();
    policies.extend(own.iter().map(|entry| entry.name.as_str()));
    let program = |&index: &usize| match &own[index.checked_sub(shipped)?].policy {
        OwnPolicy::Program(program) => Some(Arc::clone(program)),
        OwnPolicy::Script(_) => None,
    };
    let digest = |&index: &usize| {
        let as_written = own[index.checked_sub(shipped)?].digest;
        Some(format!("{:016x}", variant.policy_digest(index).unwrap_or(as_written)))
    };
    let roster = Roster { seats: &variant.seats(), sides, policies: &policies };
    let mut seatings = roster.read(study.players.as_ref())?;
    // Cards and luck are measured in self-play where there is any, since one-sided games say little about them.
    if is_probe && seatings.iter().any(Seating::is_self_play) {
        seatings.retain(Seating::is_self_play);
    }
    let enough = study.precision()?.map_or(u64::MAX, games_for);
    let handicaps = handicap::read(entry, &**variant, sides)?;
    if arms.len() + seatings.len() * handicaps.len() > MAX_ARMS {
        return Err(too_many_arms(entry));
    }

    // An arm records only a pack's hash. The pack itself is long, and is stored once with the study's files.
    let hash =
        |pack: &Node| Node::parse("", &format!("pack = '{:016x}'", name_key(&pack.to_toml())));
    let written = entry.rules.get("pack").map(hash).transpose()?;
    let written = written.map_or_else(|| entry.rules.clone(), |hash| entry.rules.merged(&hash));
    let reseeded = if let Some(Probe::Reseeded(part)) = entry.probe { Some(part) } else { None };
    for seating in &seatings {
        for &handicap in &handicaps {
            variant.check_seating(&seating.policies, handicap)?;
        }
        let seats = roster.seats.iter().zip(&seating.policies);
        let seats: Vec<_> =
            seats.map(|(&seat, &policy)| (seat.into(), roster.policies[policy].into())).collect();
        let player = |index| digest(index).unwrap_or_else(|| policies[*index].to_owned());
        let players = seating.policies.iter().map(player).collect::<Vec<_>>().join(" ");
        let script_parts = if is_probe { Vec::new() } else { script_parts(&**variant, seating) };
        let luck = reseeded.map_or("", |part| part.id());
        let adapts = seating.policies.iter().any(|&policy| variant.adapts(policy));
        let pilot = pilot.clone().filter(|_| adapts);
        let learned = pilot.as_ref().map_or(String::new(), |pilot| format!(" {}", pilot.digest));
        arms.extend(handicaps.iter().map(|&handicap| Arm {
            digest: name_key(&format!(
                "{rules} {players} {} {luck}{learned}",
                handicap::name(handicap, sides)
            )),
            name: format!("{}/{}/{}", entry.name, seating.name, handicap::name(handicap, sides)),
            variant: entry.name.clone(),
            rules: written.clone(),
            provenance: variant.provenance().cloned(),
            contenders: variant.contenders(),
            probe: entry.probe.clone(),
            changed_cards: changed_cards.clone(),
            unused_changes: unused_changes.clone(),
            script_parts: script_parts.clone(),
            pilot: pilot.clone(),
            players: seating.name.clone(),
            seats: seats.clone(),
            own_policies: seating.policies.iter().filter_map(digest).collect(),
            handicap,
            games: overrides.games.or(seating.games).unwrap_or(games).min(enough),
            programs: seating.policies.iter().filter_map(program).collect(),
            runner: Arc::new(LazyArm {
                variant: Arc::clone(variant),
                policies: seating.policies.clone(),
                handicap,
                pilot: pilot.clone(),
                reseeded,
                keeps_tallies: !is_probe,
                runner: Mutex::default(),
                cache: Arc::clone(cache),
            }),
        }));
    }
    Ok(())
}

fn script_parts(variant: &dyn Variant, seating: &Seating) -> Vec<SeatedPart> {
    let seats = variant.seats().into_iter().zip(&seating.policies).enumerate();
    let parts = seats.flat_map(|(index, (seat, &policy))| {
        let parts = variant.script_parts(policy, index).into_iter();
        parts.map(move |(part, text)| SeatedPart { seat: seat.to_owned(), id: part.id(), text })
    });
    parts.collect()
}

/// The games, in whole blocks, that give any score this precision. Wilson's interval is widest at a score of ½.
fn games_for(precision: f64) -> u64 {
    ((0.98 / precision).powi(2).ceil() as u64).next_multiple_of(BLOCK)
}

pub(crate) fn too_many_arms(last: &VariantEntry) -> Diagnostic {
    last.rules
        .error(format!("with `{}` the study has more than {MAX_ARMS} arms", last.name))
        .with_help("every variant is played with every seating at every handicap")
}
