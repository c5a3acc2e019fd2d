//! Checking a study, and making a plan of it.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

use brink_input::{Diagnostic, Node, Provenance};

use crate::arms::{Arm, Arms, add_arms, too_many_arms};
use crate::bidding::{self, FieldBid};
use crate::file::{self, MAX_ARMS, MAX_GAMES, MAX_SEED, Overrides, StudyFile, VariantEntry};
use crate::includes::{Files, Includes};
use crate::measure;
use crate::pilot::Pilot;
use crate::plugin::{GamePlugin, Variant};
use crate::policy::{self, PolicyEntry};

const MAX_TOTAL_GAMES: u64 = 10 * MAX_GAMES;

/// The most variants that are compiled only to explain a mistake.
const MOST_COMPARED: usize = 50;

/// A study that has been checked, and is ready to play.
pub struct Plan<'a> {
    /// The study's title, or else the stem of its file's name.
    pub title: String,
    /// The game played.
    pub plugin: &'a dyn GamePlugin,
    /// The seed of every arm.
    pub seed: u64,
    /// The arms, by variant, then seating, then handicap. The baseline's come first.
    pub arms: Vec<Arm>,
    /// Every file that the rules and the policies refer to.
    pub files: Files,
    /// The names of those of the files that are content packs.
    pub packs: BTreeSet<String>,
    /// Play stops after the first block at which every arm's interval is within this each way.
    pub precision: Option<f64>,
    /// The least difference in score that matters, if the study says.
    pub margin: Option<f64>,
    /// What opponents bid, if the study says.
    pub field: Vec<FieldBid>,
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
        let plugin = plugin(root.get("game"), plugins)?;
        let study: StudyFile =
            root.decode().map_err(|mistake| file::explain_stray_rule(mistake, &root, plugin))?;
        let stem = || Path::new(file_name).file_stem().unwrap_or_default().display().to_string();
        let title = study.title()?.unwrap_or_else(stem);

        if let Some(pack) = study.pack.as_ref().filter(|_| plugin.stand_in().is_none()) {
            return Err(pack
                .error(format!("{} takes no pack", plugin.description().name))
                .with_help("name the pack's game with `game`"));
        }
        let file_keys = [plugin.file_keys(), &["pack"][..plugin.stand_in().iter().len()]].concat();
        let mut files = Includes::new(file_name, files, &file_keys);
        let mut arms = Arms::default();
        let variants = study.variants(&mut files)?;
        check_size(&study, &variants)?;
        let own = policy::read(study.policies.as_ref(), plugin, &mut files, overrides)?;
        let mut add = |entry: &VariantEntry| {
            let variant = compile(plugin, entry, &variants, &own)?;
            add_arms(&mut arms, &study, plugin, entry, &variant, &own, overrides).map(|()| variant)
        };
        let compiled = variants
            .iter()
            .map(|entry| add(entry).map_err(|mistake| root.locate(name_if_swept(mistake, entry))));
        let compiled = compiled.collect::<Result<Vec<_>, _>>()?;
        let (baseline, shipped) = (&*compiled[0], plugin.policies().len());
        (shipped..shipped + own.len()).try_for_each(|own| policy::check_rules(own, &compiled))?;

        let sides = &plugin.description().sides;
        if let Some(key) = &study.measure {
            for entry in measure::variants(key, &variants, baseline, sides)? {
                add(&entry).map_err(|mistake| {
                    key.error(format!(
                        "the variant `{}` that this adds cannot be played: {}",
                        entry.name,
                        mistake.message()
                    ))
                })?;
            }
        }
        let largest = || (0..sides.len()).map(|side| baseline.largest_handicap(side)).min();
        let field =
            study.bidding.as_ref().map(|key| bidding::field(key, sides, largest().unwrap_or(0)));
        let (files, packs) = files.into_files();
        let plan = Plan {
            title,
            plugin,
            seed: overrides.seed.or(study.seed).unwrap_or(1),
            arms: arms.all,
            files,
            packs,
            precision: study.precision()?,
            margin: study.margin()?,
            field: field.transpose()?.unwrap_or_default(),
        };
        if plan.games() > MAX_TOTAL_GAMES {
            return Err(root.get("games").unwrap_or(&root).error(format!(
                "the study has {} games in all, and the most is {MAX_TOTAL_GAMES}",
                plan.games()
            )));
        }
        Ok(plan)
    }

    /// A warning, if any arm plays with components that are not the published game's.
    pub fn stand_in(&self) -> Option<String> {
        let provenance = self
            .arms
            .iter()
            .filter_map(|arm| arm.provenance.as_ref())
            .find(|of| of.is_stand_in())?;
        let Provenance { invented, values, .. } = provenance;
        let invented = (*invented > 0)
            .then(|| format!("{invented} of the content pack's {values} values are invented"));
        let unsupported = (!provenance.unsupported.is_empty()).then(|| {
            format!("these do not play as printed: {}", provenance.unsupported.join(", "))
        });
        let causes: Vec<_> = invented.into_iter().chain(unsupported).collect();
        Some(format!(
            "This is not the balance of the published {}. The rules are its own, but the components are stand-ins: {}.",
            self.plugin.description().name,
            causes.join(", and ")
        ))
    }

    /// The pilots that its arms need, each once, and each after any that it goes on from.
    pub fn pilots(&self) -> Vec<Arc<Pilot>> {
        let mut listed = HashSet::new();
        let needed = self.arms.iter().filter_map(|arm| arm.pilot.as_ref());
        let needed = needed.flat_map(|pilot| pilot.after.iter().chain([pilot]));
        needed.filter(|pilot| listed.insert(Arc::as_ptr(pilot))).cloned().collect()
    }

    /// The number of games in all the arms together.
    pub fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.games).sum()
    }
}

/// Names the swept variant in an error, whose line may be another than the one that lists the values.
fn name_if_swept(mistake: Diagnostic, variant: &VariantEntry) -> Diagnostic {
    if variant.is_swept && mistake.help().is_none() {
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

/// Counts the arms that are sure to come, since compiling thousands of variants only to refuse them takes long.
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

fn plugin<'a>(
    game: Option<&Node>,
    plugins: &[&'a dyn GamePlugin],
) -> Result<&'a dyn GamePlugin, Diagnostic> {
    let ids = plugins.iter().map(|plugin| plugin.description().id.as_str());
    let index = game.map_or(Ok(0), |name| name.one_of("game", ids))?;
    plugins.get(index).copied().ok_or_else(|| Diagnostic::new("there are no games to play"))
}

/// The variant of `entry`, which is one of `all`, with the study's own policies added.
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
