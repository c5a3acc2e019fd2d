//! Joins a study's pilots to the network's player.

use std::marker::PhantomData;
use std::sync::Arc;

use brink_agents::Pilot;
use brink_agents::train::Budget;
use brink_input::{Node, encode};
use brink_kernel::{Adaptation, name_key};
use brink_study::{PILOT_BUDGET, PilotTrainer, Variant};

use crate::PackedRules;
use crate::variant::{Compiled, each_pack};

/// The games that a pilot may take for a pack that is all new, beyond those for a house rule.
const WHOLE_PACK: u64 = 50_000;

/// Names the method. It is part of every pilot's digest, so that a change of method keeps new games apart from stored ones.
const METHOD: &str = "raised factors 2";

/// The pilot for `variant`, unless the shipped fits or the pilot of `baseline` have learned its rules already.
pub(crate) fn trainer<R: PackedRules>(
    variant: &Compiled<R>,
    baseline: Option<&Compiled<R>>,
) -> Option<Box<dyn PilotTrainer>> {
    let (shipped, own) = (R::shipped(), encode(&variant.rules));
    let is_new_pack = variant.written.get("pack") != baseline.and_then(|of| of.written.get("pack"));
    let (left, all) = (
        variant.provenance.invented as u64,
        shipped.rulebook.stand_in().provenance().invented as u64,
    );
    let for_pack = if is_new_pack { WHOLE_PACK * all.saturating_sub(left) / all } else { 0 };
    // The fits know every mixture of the published modes.
    let modes = shipped.data.modes.iter().map(|(mode, _)| Node::built_in("a mode", mode));
    let modes = modes.fold(Node::empty_table(), |all, mode| all.merged(&mode));
    // They know a pack too, while little of it has been entered.
    let is_known =
        |key: &str| modes.get(key).is_some() || key == "pack" && for_pack < WHOLE_PACK / 10;
    let others = variant.written.keys().into_iter().filter(|key| !is_known(key));
    let published =
        R::with_changes(&others.fold(variant.written.clone(), |rest, key| rest.without(key)));
    if published.is_ok_and(|(rules, _)| encode(&rules) == own)
        || baseline.is_some_and(|of| encode(&of.rules) == own)
    {
        return None;
    }
    let (written, packs) = (variant.written.clone(), variant.packs);
    let digest = name_key(&format!("{METHOD} {} {for_pack}", variant.digest()?));
    Some(Box::new(Training::<R> { written, packs, for_pack, digest, game: PhantomData }))
}

struct Training<R> {
    written: Node,
    packs: usize,
    /// The games that it may take for what its pack has that the stand-in does not.
    for_pack: u64,
    digest: u64,
    game: PhantomData<R>,
}

impl<R: PackedRules> PilotTrainer for Training<R> {
    fn digest(&self) -> u64 {
        self.digest
    }

    fn usual_budget(&self) -> u64 {
        PILOT_BUDGET + self.for_pack
    }

    fn likely_games(&self, budget: u64) -> u64 {
        budget - budget / (2 * Budget::SHARE)
    }

    fn train(
        &self,
        start: Option<&Adaptation>,
        seed: u64,
        most: u64,
        played: &mut (dyn FnMut(u64) + Send),
    ) -> Adaptation {
        let games = Vec::from_iter(
            each_pack::<R>(&self.written, self.packs, None).into_iter().map(Arc::new),
        );
        let knows_components = self.for_pack > 0 && self.packs == 1;
        let pilot =
            Pilot::<R::Features> { games: &games, fits: R::shipped().fits(), knows_components };
        pilot.run(start, seed, &mut Budget { spent: 0, most, played })
    }
}
