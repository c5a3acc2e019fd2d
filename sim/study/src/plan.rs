//! Checking a study, and making a plan of it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use brink_input::{Diagnostic, Node, Provenance};

use crate::arms::{Planner, too_many_arms};
use crate::file::{self, MAX_ARMS, MAX_GAMES, MAX_SEED, StudyFile, VariantEntry};
use crate::includes::Includes;
use crate::policy::{self, PolicyEntry};
use crate::record::{Study, pack_file};
use crate::{
    Files, GamePlugin, Overrides, PlannedArm, PlannedPilot, Variant, bidding, measure, pilot,
};

const MAX_TOTAL_GAMES: u64 = 10 * MAX_GAMES;

/// The most variants that are compiled only to explain a mistake.
const MOST_COMPARED: usize = 50;

/// A study that has been checked, and is ready to play.
pub struct Plan<'a> {
    /// The study's record, as stored in `run.json`.
    pub study: Study,
    /// The game played.
    pub plugin: &'a dyn GamePlugin,
    /// The arms, by variant, then seating, then handicap. The baseline's come first.
    pub arms: Vec<PlannedArm>,
    /// Every file that the rules and the policies refer to, even a content pack.
    pub files: Files,
    /// The most games that a pilot may take, if the study says. It is 0 where the players are not to adapt.
    pub pilot_budget: Option<u64>,
}

impl<'a> Plan<'a> {
    /// Checks the study in `text`. One that names no game is about the first of `plugins`.
    ///
    /// The files that its rules refer to are taken from `files` alone or, given none, are read from the
    /// folder of `file_name`.
    pub fn new(
        file_name: &str,
        text: &str,
        files: Option<&Files>,
        plugins: &[&'a dyn GamePlugin],
        overrides: Overrides,
    ) -> Result<Plan<'a>, Diagnostic> {
        check(overrides)?;
        let root = Node::parse(file_name, text)?;
        if text.trim().is_empty() {
            return Err(Diagnostic::new(format!("{file_name} is empty"))
                .with_help("`brink init` lists studies to start from"));
        }
        if let Some(key) = root.get("pack_format") {
            let help = "write a study with the pack's `game`, and `pack = \"FILE\"`";
            return Err(key.error("this file is a content pack, and not a study").with_help(help));
        }
        let ids = plugins.iter().map(|plugin| plugin.description().id.as_str());
        let index = root.get("game").map_or(Ok(0), |name| name.one_of("game", ids))?;
        let plugin =
            *plugins.get(index).ok_or_else(|| Diagnostic::new("there are no games to play"))?;
        let study: StudyFile =
            root.decode().map_err(|mistake| file::explain_stray_rule(mistake, &root, plugin))?;
        let stem = || Path::new(file_name).file_stem().unwrap_or_default().display().to_string();
        let name =
            || if file_name == Study::UNSAVED { plugin.description().name.clone() } else { stem() };
        let title = study.title()?.unwrap_or_else(name);

        let mut file_keys = plugin.file_keys().to_vec();
        if plugin.packs().is_some() {
            file_keys.push("pack");
        } else if let Some(pack) = study.pack.as_ref().or(study.packs.as_ref()) {
            let mistake = pack.error(format!("{} takes no pack", plugin.description().name));
            return Err(mistake.with_help("name the pack's game with `game`"));
        }
        let folder = Path::new(file_name).parent().unwrap_or(Path::new("")).to_owned();
        let mut files = Includes { folder, given: files, ..Includes::default() };
        let variants = study.variants(&mut files, &file_keys)?;
        check_size(&study, &variants)?;
        let pilot_budget = pilot::budget(study.adapt.as_ref())?;
        let own = &policy::read(study.policies.as_ref(), plugin, &mut files, overrides)?;
        let (arms, cache, baseline) = Default::default();
        let mut planner = Planner { study: &study, plugin, own, overrides, arms, cache, baseline };
        let add = |planner: &mut Planner, entry: &VariantEntry| {
            let variant = compile(plugin, entry, &variants, own)?;
            planner.add(entry, &variant).map(|()| variant)
        };
        let mut compiled = Vec::new();
        for entry in &variants {
            compiled.push(
                add(&mut planner, entry).map_err(|why| root.locate(name_if_swept(why, entry)))?,
            );
        }
        let (baseline, shipped) = (&*compiled[0], plugin.policies().len());
        (shipped..shipped + own.len()).try_for_each(|own| policy::check_rules(own, &compiled))?;

        let is_entered =
            |arm: &PlannedArm| arm.variant.provenance().is_none_or(|of| of.invented == 0);
        let races_handicaps = planner.arms.iter().all(is_entered)
            && planner.arms.iter().any(|of| of.handicap != planner.arms[0].handicap);
        if overrides.is_race && variants.len() == 1 && !races_handicaps {
            for change in baseline.small_changes() {
                // A change that clashes with the study's rules or scripts is simply not tried.
                let _ = add(&mut planner, &variants[0].with(change));
            }
        }
        let sides = &plugin.description().sides;
        if let Some(key) = study.measure.as_ref().filter(|_| !overrides.is_race) {
            for entry in measure::variants(key, &variants, baseline, sides)? {
                let cause = format!("the variant `{}` that this adds cannot be played", entry.name);
                add(&mut planner, &entry)
                    .map_err(|why| key.error(format!("{cause}: {}", why.message())))?;
            }
        }
        let largest = || (0..sides.len()).map(|side| baseline.largest_handicap(side)).min();
        let field =
            study.bidding.as_ref().map(|key| bidding::field(key, sides, largest().unwrap_or(0)));
        let (arms, mut others) = (planner.arms, files.texts.clone());
        let packs = others.extract_if(.., |name, _| files.packs.contains(name));
        let stand_in = stand_in_warning(plugin, &arms);
        let programs = || arms.iter().flat_map(|arm| &arm.programs);
        let study = Study {
            title,
            file: file_name.to_owned(),
            folder: None,
            text: text.to_owned(),
            packs: packs.map(|(name, text)| (name, pack_file(&text))).collect(),
            files: others,
            seed: overrides.seed.or(study.seed).unwrap_or(1),
            games_override: overrides.games,
            is_fully_entered: stand_in.is_some() && arms.iter().all(is_entered),
            odds: if stand_in.is_some() { plugin.odds() } else { Vec::new() },
            stand_in,
            starts_programs: programs().any(|program| program.function.is_none()),
            calls_functions: programs().any(|program| program.function.is_some()),
            precision: file::share(study.precision.as_ref())?,
            floor: plugin.fits().floor().filter(|_| arms.iter().any(|arm| arm.record.fits > 1)),
            margin: file::share(study.margin.as_ref())?,
            field: field.transpose()?.unwrap_or_default(),
        };
        let plan = Plan { study, plugin, arms, files: files.texts, pilot_budget };
        let games = plan.games();
        if games > MAX_TOTAL_GAMES {
            let cause =
                format!("the study has {games} games in all, and the most is {MAX_TOTAL_GAMES}");
            return Err(root.get("games").unwrap_or(&root).error(cause));
        }
        Ok(plan)
    }

    /// The pilots that the arms need, each listed once. A pilot comes after the one whose result it starts from.
    pub fn pilots(&self) -> Vec<Arc<PlannedPilot>> {
        let mut listed = HashSet::new();
        let needed = self.arms.iter().filter_map(|arm| arm.pilot.as_ref());
        let needed = needed.flat_map(|pilot| pilot.after.iter().chain([pilot]));
        needed.filter(|pilot| listed.insert(Arc::as_ptr(pilot))).cloned().collect()
    }

    /// The number of games in all the arms together.
    pub fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.record.games).sum()
    }
}

/// A warning, if any arm plays with components that are not the published game's.
fn stand_in_warning(plugin: &dyn GamePlugin, arms: &[PlannedArm]) -> Option<String> {
    let mut packs = arms.iter().filter_map(|arm| arm.variant.provenance());
    let Provenance { invented, values, unsupported, copied, without_effects, .. } =
        packs.find(|of| of.is_stand_in())?;
    let mut causes = Vec::new();
    if *invented > 0 {
        causes.push(format!("{invented} of the content pack's {values} values are invented"));
    }
    if !copied.is_empty() {
        causes.push(format!(
            "these are the shipped stand-in's, though not marked so: {}",
            copied.join(", ")
        ));
    }
    if !unsupported.is_empty() {
        causes.push(format!("these do not play as printed: {}", unsupported.join(", ")));
    }
    if !without_effects.is_empty() {
        causes.push(format!("these cards have no effects entered: {}", without_effects.join(", ")));
    }
    Some(format!(
        "This is not the balance of the published {}. The rules are the real game's, but the components are stand-ins: {}.",
        plugin.description().name,
        causes.join(", and ")
    ))
}

/// Adds the name of a sweep's variant to an error, since the error may point at a line other than the sweep's values.
fn name_if_swept(mistake: Diagnostic, variant: &VariantEntry) -> Diagnostic {
    if variant.sweep.is_some() && mistake.help().is_none() {
        return mistake.with_help(format!("this is in the variant `{}`", variant.name));
    }
    mistake
}

fn check(overrides: Overrides) -> Result<(), Diagnostic> {
    if overrides.games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)) {
        return Err(Diagnostic::new(format!("the number of games must be from 1 to {MAX_GAMES}")));
    }
    if overrides.seed.is_some_and(|seed| seed > MAX_SEED) {
        return Err(Diagnostic::new(format!("the seed must be from 0 to {MAX_SEED}")));
    }
    Ok(())
}

/// Refuses a study with too many arms before anything is compiled, since compiling thousands of variants is slow.
fn check_size(study: &StudyFile, variants: &[VariantEntry]) -> Result<(), Diagnostic> {
    let seatings = study.players.as_ref().map_or(1, |players| players.one_or_many().len());
    let mut arms = 0;
    for entry in variants {
        let sides = entry.handicap.iter().flat_map(|table| table.entries().unwrap_or_default());
        arms +=
            seatings * sides.map(|(_, amounts)| amounts.one_or_many().len()).sum::<usize>().max(1);
        if arms > MAX_ARMS {
            return Err(too_many_arms(entry));
        }
    }
    Ok(())
}

/// Compiles `entry`, and adds the study's own policies. `all` has every variant, and serves only to explain an error.
fn compile(
    plugin: &dyn GamePlugin,
    entry: &VariantEntry,
    all: &[VariantEntry],
    own: &[PolicyEntry],
) -> Result<Arc<dyn Variant>, Diagnostic> {
    let mut variant = plugin
        .compile(&entry.rules)
        .map_err(|mistake| file::explain_stray_key(mistake, &entry.rules))?;
    for PolicyEntry { key, policy, .. } in own {
        let Err(mistake) = variant.add_policy(policy) else { continue };
        // If the policy fits some other variant, say so: the fault may be in this variant's rules.
        let fits = |other: &&VariantEntry| {
            plugin.compile(&other.rules).is_ok_and(|mut other| other.add_policy(policy).is_ok())
        };
        return Err(key.locate(match all.iter().take(MOST_COMPARED).find(fits) {
            Some(other) => mistake.with_help(format!(
                "a policy must fit every variant, and this one fits `{}` but not `{}`",
                other.name, entry.name
            )),
            None => mistake,
        }));
    }
    Ok(variant.into())
}
