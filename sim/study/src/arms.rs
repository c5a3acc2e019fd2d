//! Making a variant's arms: one for each combination of the study's seatings and handicaps.

use std::sync::{Arc, Mutex};

use brink_agents::external::Program;
use brink_input::{Diagnostic, Node};
use brink_kernel::{ArmRunner, BLOCK, Extras, Probe, SeatedPart, name_key};
use brink_stats::Precision;

use crate::file::{self, MAX_ARMS, StudyFile, VariantEntry};
use crate::lazy_arm::{LazyArm, RunnerCache};
use crate::policy::PolicyEntry;
use crate::record::{Arm, Seat};
use crate::seating::{Roster, Seating};
use crate::{
    Fits, GamePlugin, Handicap, Overrides, OwnPolicy, PlannedPilot, Variant, handicap, pilot,
};

/// An [`Arm`], with everything needed to play it.
pub struct PlannedArm {
    /// The arm's record, as stored in `run.json`.
    pub record: Arm,
    /// Its rules, as a tree. Unlike those in its record, they hold any pack itself.
    pub rules: Node,
    /// Its rules, compiled.
    pub variant: Arc<dyn Variant>,
    /// The keys by which its variant differs from the baseline, as they are written.
    pub change: Node,
    /// The size of that change, if it is one of the game's own small changes.
    pub size: Option<u32>,
    /// The pilot that adapts its players, if they need one.
    pub pilot: Option<Arc<PlannedPilot>>,
    /// A hash of the arm's compiled rules, players, handicap and pilot, and of how its luck is seeded and measured. No name
    /// that the study chose is part of it.
    pub digest: u64,
    /// The handicap.
    pub handicap: Option<Handicap>,
    /// The outside programs that playing it would start, one for each seat that has one.
    pub programs: Vec<Arc<Program>>,
    /// What is measured of its games. A probe keeps no tallies, since a study may have hundreds of probes.
    pub extras: Extras,
    /// What plays its games.
    pub runner: Arc<dyn ArmRunner>,
}

/// Makes the arms of a study, one variant after another.
pub(crate) struct Planner<'a> {
    pub(crate) study: &'a StudyFile,
    pub(crate) plugin: &'a dyn GamePlugin,
    /// The study's own policies.
    pub(crate) own: &'a [PolicyEntry],
    pub(crate) overrides: Overrides,
    pub(crate) arms: Vec<PlannedArm>,
    pub(crate) cache: RunnerCache,
    /// The first variant, once it has been added.
    pub(crate) baseline: Option<Baseline>,
}

pub(crate) struct Baseline {
    variant: Arc<dyn Variant>,
    /// The hash of its rules.
    digest: u64,
    pilot: Option<Arc<PlannedPilot>>,
}

impl Planner<'_> {
    /// Adds an arm for each seating and handicap of `entry`, whose compiled rules are `variant`.
    pub(crate) fn add(
        &mut self,
        entry: &VariantEntry,
        variant: &Arc<dyn Variant>,
    ) -> Result<(), Diagnostic> {
        let rules_digest = variant.digest().unwrap_or_else(|| name_key(&entry.rules.to_toml()));
        let (mut record, pilot) = self.compare(entry, variant, rules_digest)?;
        let Planner { study, plugin, own, .. } = *self;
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
        let (mut seatings, is_probe) =
            (roster.read(study.players.as_ref())?, entry.probe.is_some());
        // Cards and luck are measured in self-play where there is any, since one-sided games say little about them.
        if is_probe && seatings.iter().any(Seating::is_self_play) {
            seatings.retain(Seating::is_self_play);
        }
        let precision = file::share(study.precision.as_ref())?;
        let handicaps = handicap::read(entry, &**variant, sides)?;
        if self.arms.len() + seatings.len() * handicaps.len() > MAX_ARMS {
            return Err(too_many_arms(entry));
        }

        // An arm records only a pack's hash. The pack itself is long, and is stored once with the study's files.
        let mut rules = entry.rules.clone();
        if let Some(hash) = rules.get("pack").map(|pack| name_key(&pack.to_toml())) {
            rules = rules.merged(&Node::parse("", &format!("pack = '{hash:016x}'"))?);
        }
        record.rules = rules.to_toml();
        let reseeded =
            if let Some(Probe::Reseeded(part)) = entry.probe { Some(part) } else { None };
        let extras = Extras { tallies: !is_probe, luck: study.adjust_for_luck.unwrap_or(true) };
        let unjudged = if extras.luck { "" } else { " unjudged" };
        let luck = reseeded.map_or("", |part| part.id()).to_owned() + unjudged;
        for seating in &seatings {
            let programs: Vec<_> = seating.policies.iter().filter_map(program).collect();
            let seat = |(&seat, &of): (&&str, &usize)| Seat {
                seat: seat.into(),
                policy: policies[of].into(),
            };
            let uses_fits = seating.policies.iter().any(|&of| variant.uses_fits(of));
            let fits = if uses_fits { plugin.fits() } else { Fits::default() };
            let enough = precision.map_or(u64::MAX, |precision| games_for(precision, fits));
            let record = Arm {
                fits: fits.count,
                players: seating.name.clone(),
                seats: roster.seats.iter().zip(&seating.policies).map(seat).collect(),
                script_parts: if is_probe { Vec::new() } else { script_parts(&**variant, seating) },
                own_policies: seating.policies.iter().filter_map(digest).collect(),
                has_program: !programs.is_empty(),
                has_version: !programs.is_empty() && programs.iter().all(|of| of.has_version),
                games: self.overrides.games.or(seating.games).unwrap_or(games).min(enough),
                ..record.clone()
            };
            let player = |index| digest(index).unwrap_or_else(|| policies[*index].to_owned());
            let players = seating.policies.iter().map(player).collect::<Vec<_>>().join(" ");
            let pilot = pilot.clone().filter(|_| uses_fits);
            let learned =
                pilot.as_ref().map_or(String::new(), |pilot| format!(" {}", pilot.digest));
            for &handicap in &handicaps {
                variant.check_seating(&seating.policies, handicap)?;
                let name = handicap::name(handicap, sides);
                self.arms.push(PlannedArm {
                    record: Arm {
                        arm: format!("{}/{}/{name}", entry.name, seating.name),
                        handicap_side: handicap.map(|handicap| sides[handicap.side].id.clone()),
                        handicap: handicap.unwrap_or_default().amount,
                        ..record.clone()
                    },
                    rules: entry.rules.clone(),
                    variant: Arc::clone(variant),
                    change: entry.change.clone(),
                    size: entry.size,
                    pilot: pilot.clone(),
                    digest: name_key(&format!("{rules_digest} {players} {name} {luck}{learned}")),
                    handicap,
                    programs: programs.clone(),
                    extras,
                    runner: Arc::new(LazyArm {
                        variant: Arc::clone(variant),
                        policies: seating.policies.clone(),
                        handicap,
                        pilot: pilot.clone(),
                        reseeded,
                        runner: Mutex::default(),
                        cache: Arc::clone(&self.cache),
                    }),
                });
            }
        }
        Ok(())
    }

    /// Compares a variant, whose rules have the hash `digest`, with the baseline. Returns a record with the fields that
    /// all the variant's arms share, and the variant's pilot.
    fn compare(
        &mut self,
        entry: &VariantEntry,
        variant: &Arc<dyn Variant>,
        digest: u64,
    ) -> Result<(Arm, Option<Arc<PlannedPilot>>), Diagnostic> {
        let mut record = Arm {
            variant: entry.name.clone(),
            title: entry.title.clone(),
            sweep: entry.sweep.clone(),
            probe: entry.probe.clone(),
            contenders: variant.contenders(),
            packs: variant.random_packs(),
            handicap_unit: variant.handicap_unit().map(str::to_owned),
            ..Arm::default()
        };
        if let Some(baseline) = &self.baseline {
            // A probe is played by the baseline's players, and so is a candidate until it is a finalist.
            if entry.probe.is_some() || self.overrides.is_race {
                return Ok((record, baseline.pilot.clone()));
            }
            record.unused_changes = variant.unused_changes(&*baseline.variant);
            if record.unused_changes.is_empty() && baseline.digest == digest {
                record.unused_changes.push(Arm::SAME_RULES.into());
            }
        }
        let is_published = || {
            let published = self.plugin.compile(&Node::empty_table());
            published.is_ok_and(|published| published.digest() == Some(digest))
        };
        record.changes = Some(match &self.baseline {
            Some(_) => in_words(&entry.change, &**variant),
            None if entry.rules.without("packs").settings().is_empty() || is_published() => {
                Vec::new()
            }
            None => in_words(&entry.rules.without("packs"), &**variant),
        });
        let baseline = self.baseline.as_ref().map(|of| (&*of.variant, of.pilot.as_ref()));
        let budget = pilot::budget(self.study.adapt.as_ref())?;
        let pilot = PlannedPilot::of(&entry.name, &**variant, baseline, budget);
        record.changed_cards = variant.changed_cards(baseline.map(|(rules, _)| rules));
        self.baseline.get_or_insert(Baseline {
            variant: variant.clone(),
            digest,
            pilot: pilot.clone(),
        });
        Ok((record, pilot))
    }
}

/// The settings of `changes` in words, each said once. They are among those that made `variant`.
fn in_words(changes: &Node, variant: &dyn Variant) -> Vec<String> {
    const LONGEST: usize = 60;
    let mut phrases = Vec::new();
    for setting in changes.settings() {
        let phrase = variant.in_words(&setting).unwrap_or_else(|| match setting.to_line() {
            _ if setting.key[0] == "pack" => "its own content pack".to_owned(),
            line if line.chars().count() <= LONGEST => line,
            _ => format!("its own {}", setting.key.join(".")),
        });
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    phrases
}

fn script_parts(variant: &dyn Variant, seating: &Seating) -> Vec<SeatedPart> {
    let seats = variant.seats().into_iter().zip(&seating.policies).enumerate();
    let parts = seats.flat_map(|(index, (seat, &policy))| {
        let parts = variant.script_parts(policy, index).into_iter();
        parts.map(move |(part, text)| SeatedPart { seat: seat.to_owned(), id: part.id(), text })
    });
    parts.collect()
}

/// The most games, in whole blocks, that it can take to reach this precision or to give up on it.
fn games_for(precision: f64, fits: Fits) -> u64 {
    Precision::new(precision, fits.floor()).most_games().next_multiple_of(BLOCK)
}

pub(crate) fn too_many_arms(last: &VariantEntry) -> Diagnostic {
    last.rules
        .error(format!("with `{}` the study has more than {MAX_ARMS} arms", last.name))
        .with_help("every variant is played with every seating at every handicap")
}
