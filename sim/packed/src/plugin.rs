//! The plug-in that a study names.

use std::marker::PhantomData;

use brink_agents::NetworkPlayer;
use brink_agents::network::Weights;
use brink_agents::train::{Fit, Trainer};
use brink_input::{Diagnostic, Node};
use brink_kernel::{Description, Named, OddsTable};
use brink_position::PlayedPosition;
use brink_study::{
    Benchmark, Fits, GamePlugin, Key, KeyTable, Listing, PackTools, PlannedArm, Topic, Tuner,
    Tuning, Variant, list_keys,
};

use crate::PackedRules;
use crate::players::{NAMES, action_kinds, read_weights};
use crate::variant::Compiled;

/// The plug-in of the game whose rules are `R`.
pub struct Packed<R>(pub PhantomData<R>);

impl<R: PackedRules> GamePlugin for Packed<R> {
    fn description(&self) -> &Description {
        R::description()
    }

    fn policies(&self) -> Vec<&str> {
        NAMES.to_vec()
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        Ok(Box::new(Compiled::<R>::new(rules)?))
    }

    fn policy_file_keys(&self) -> &[&str] {
        &["weights"]
    }

    fn packs(&self) -> Option<&dyn PackTools> {
        Some(self)
    }

    fn odds(&self) -> Vec<OddsTable> {
        R::with_changes(&Node::empty_table()).map(|(rules, _)| rules.odds()).unwrap_or_default()
    }

    fn list(&self, topic: Topic, name: Option<&str>) -> Result<Option<Listing>, Diagnostic> {
        let data = R::shipped().data;
        Ok(Some(match topic {
            Topic::Cards => data.cards.list::<R>(name)?,
            Topic::Countries => data.countries.list::<R>(name)?,
            Topic::Rules => Listing::Keys(list_keys(data.keys, "rule", name)?),
            Topic::Policies => Listing::Keys(
                [
                    list_keys(include_str!("../data/keys.toml"), "policy", name)?,
                    Vec::from_iter(name.is_none().then(kinds_of_action::<R>)),
                ]
                .concat(),
            ),
        }))
    }

    fn play_position(&self, file: &Node, rules: &Node) -> Result<PlayedPosition, Diagnostic> {
        let mut played = brink_position::play::<R>(file, rules)?;
        let notice = match rules.get("pack") {
            None => {
                "The components are invented stand-ins. To use your own pack, give --study.\n\n"
            }
            Some(_) if R::with_changes(rules)?.1.is_stand_in() => {
                "Some of the components are not yet the real ones. `brink pack check` lists them.\n\n"
            }
            Some(_) => "",
        };
        played.text.insert_str(0, notice);
        Ok(played)
    }

    fn fits(&self) -> Fits {
        let data = R::shipped().data;
        Fits { count: data.fits.len() as u32, spread: data.spread_between_fits }
    }

    fn tuning(&self) -> Option<&dyn Tuning> {
        Some(self)
    }

    fn benchmark(&self) -> Benchmark {
        let (variants, short_variants) =
            (R::shipped().data.variants, R::shipped().data.short_variants);
        Benchmark {
            handicap: None,
            rounds_column: "action_rounds",
            variants,
            slow_policies: &["expert"],
            short_variants,
        }
    }
}

/// The table of the kinds of action. A script's `always` and `never` may name any but those that are only counted.
fn kinds_of_action<R: PackedRules>() -> KeyTable {
    let key = |kind: &Named| Key {
        names: vec![kind.id.clone()],
        cells: vec![format!("`{}`", kind.id), kind.name.clone()],
    };
    let (columns, keys) = (
        ["Action", "Meaning"].map(String::from).into(),
        action_kinds::<R>().iter().map(key).collect(),
    );
    KeyTable { title: "Kinds of action".to_owned(), about: None, columns, keys }
}

impl<R: PackedRules> Tuning for Packed<R> {
    fn untrained(&self) -> &str {
        "a player with no weights"
    }

    fn weights(&self, file: Option<&Node>) -> Result<Weights, Diagnostic> {
        file.map_or_else(|| Ok(R::shipped().fits()[0].clone()), read_weights::<R>)
    }

    fn start(&self, arms: &[&PlannedArm], fit: Fit) -> Result<Box<dyn Tuner>, Diagnostic> {
        let mut rules = Vec::new();
        for arm in arms {
            rules.extend(Compiled::<R>::new(&arm.rules)?.each_pack(arm.handicap));
        }
        Ok(Box::new(Trainer::<NetworkPlayer<R::Features>>::new(rules, fit)))
    }
}
