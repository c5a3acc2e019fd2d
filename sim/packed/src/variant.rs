//! A game under one set of rules, with the packs that it is played with.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use brink_agents::adapted;
use brink_agents::external::Program;
use brink_agents::network::Weights;
use brink_input::{Diagnostic, Node, Provenance, encode};
use brink_kernel::{Adaptation, ArmRunner, CardName, ScriptPart, name_key};
use brink_study::analysis::Analysis;
use brink_study::stepping::{DynGame, Stepped};
use brink_study::{CardProbeRules, Handicap, OwnPolicy, PilotTrainer, SmallChange, Variant};

use crate::players::{NAMES, Script};
use crate::{PackedRules, adapting, analysis, lineups, stand_in, stand_ins};

pub(crate) struct Compiled<R> {
    /// The rules with the pack as it is written.
    pub(crate) rules: R,
    /// The TOML that they were compiled from.
    pub(crate) written: Node,
    pub(crate) provenance: Provenance,
    pub(crate) packs: usize,
    /// The study's own policies, whose indices follow those of the shipped ones.
    own: Vec<StudyPolicy>,
}

#[derive(Clone)]
pub(crate) enum StudyPolicy {
    Script(Arc<Script>),
    Program(Arc<Program>),
}

impl<R: PackedRules> Compiled<R> {
    pub(crate) fn new(changes: &Node) -> Result<Compiled<R>, Diagnostic> {
        let (rules, provenance) = R::with_changes(changes)?;
        let packs = stand_ins::count(changes, &*stand_ins::pack_of::<R>(changes)?)?;
        Ok(Compiled { rules, written: changes.clone(), provenance, packs, own: Vec::new() })
    }

    /// The rules with each pack. They are compiled when they are needed, since a race has hundreds of variants.
    pub(crate) fn each_pack(&self, handicap: Option<Handicap>) -> Vec<R> {
        each_pack(&self.written, self.packs, handicap)
    }

    /// The weights of each fit, with what a pilot has `learned`.
    pub(crate) fn fits(learned: Option<&Adaptation>) -> Vec<Weights> {
        let fit = |weights: &Weights| {
            learned.map_or(weights.clone(), |learned| adapted(weights, &learned.terms))
        };
        R::shipped().fits().iter().map(fit).collect()
    }

    fn policy(&self, index: usize) -> StudyPolicy {
        match index.checked_sub(NAMES.len()) {
            Some(own) => self.own[own].clone(),
            None => StudyPolicy::Script(Arc::new(Script::shipped::<R>(index))),
        }
    }

    fn probe(&self, number: usize, card: CardName) -> Option<CardProbeRules> {
        let keys =
            Node::parse("the change that measures a card", &self.rules.blanking(number)?).ok()?;
        let blank = Node::table("cards", Node::table(&card.id, keys));
        // A card that another needs, as by a flag that only it sets, cannot be measured alone.
        R::with_changes(&self.written.merged(&blank)).ok()?;
        Some(CardProbeRules { card, blank: Some(blank), dealt: Vec::new() })
    }
}

/// The rules that `written` makes with each of this many `packs`. It must be known to compile.
pub(crate) fn each_pack<R: PackedRules>(
    written: &Node,
    packs: usize,
    handicap: Option<Handicap>,
) -> Vec<R> {
    let Handicap { side, amount } = handicap.unwrap_or_default();
    let rules =
        |number| stand_in::<R>(written, number).expect("these rules have been compiled before");
    (0..packs as u64).map(|number| rules(number).with_handicap(side, amount)).collect()
}

impl<R: PackedRules> Variant for Compiled<R> {
    fn seats(&self) -> Vec<&str> {
        R::description().sides[..self.rules.seats()].iter().map(|side| side.id.as_str()).collect()
    }

    fn contenders(&self) -> Option<usize> {
        Some(self.rules.seats()).filter(|&seats| seats < R::description().sides.len())
    }

    fn provenance(&self) -> Option<&Provenance> {
        Some(&self.provenance)
    }

    fn random_packs(&self) -> u32 {
        if self.packs > 1 { self.packs as u32 } else { 0 }
    }

    /// A house rule that repeats a value of the written pack still fixes it in the drawn ones, so its key is hashed too.
    fn digest(&self) -> Option<u64> {
        let drawn = (self.packs > 1).then(|| stand_in::<R>(&self.written, 1).ok()).flatten();
        let (pack, mut text) = (
            stand_ins::pack_of::<R>(&self.written).ok()?,
            encode(&(&self.rules, drawn, self.packs)),
        );
        let leaves = self.written.leaves().into_iter().filter(|_| self.packs > 1);
        let restated = leaves.filter(|(path, value)| pack.values().at(path) == Some(value));
        text.extend(BTreeSet::from_iter(restated.map(|(path, _)| format!(" {}", path.join(".")))));
        Some(name_key(&text))
    }

    fn largest_handicap(&self, side: usize) -> u32 {
        self.rules.largest_handicap(side)
    }

    fn add_policy(&mut self, policy: &OwnPolicy) -> Result<(), Diagnostic> {
        self.own.push(match policy {
            OwnPolicy::Script(keys) => StudyPolicy::Script(Arc::new(Script::read::<R>(keys)?)),
            OwnPolicy::Program(program) => StudyPolicy::Program(Arc::clone(program)),
        });
        Ok(())
    }

    fn script_parts(&self, policy: usize, _seat: usize) -> Vec<(ScriptPart, String)> {
        let StudyPolicy::Script(script) = self.policy(policy) else { return Vec::new() };
        script.parts::<R>()
    }

    fn card_probes(&self, named: Option<&Node>) -> Result<Vec<CardProbeRules>, Diagnostic> {
        let cards = self.rules.cards();
        let Some(name) = named else {
            return Ok(cards
                .into_iter()
                .enumerate()
                .filter_map(|(number, card)| self.probe(number, card))
                .collect());
        };
        let by_name = || name.one_of("card", cards.iter().map(|card| card.name.as_str())).ok();
        let number = name
            .one_of("card", cards.iter().map(|card| card.id.as_str()))
            .or_else(|unknown| by_name().ok_or(unknown))?;
        let fault = || {
            name.error("this card cannot be measured: it has no effect, or the rules or another card need it")
        };
        self.probe(number, cards[number].clone()).map(|probe| vec![probe]).ok_or_else(fault)
    }

    fn small_changes(&self) -> Vec<SmallChange> {
        self.rules.small_changes()
    }

    fn runner(
        &self,
        policies: &[usize],
        handicap: Option<Handicap>,
        learned: Option<&Adaptation>,
    ) -> Box<dyn ArmRunner> {
        let policies = Vec::from_iter(policies.iter().map(|&index| self.policy(index)));
        lineups::runner(self.each_pack(handicap), &Self::fits(learned), &policies)
    }

    fn analyse(&self, file: &Node, learned: Option<&Adaptation>) -> Result<Analysis, Diagnostic> {
        analysis::analyse::<R>(file, &self.written, &Self::fits(learned))
    }

    fn stepped(self: Arc<Self>, handicap: Option<Handicap>) -> Option<Arc<dyn DynGame>> {
        let Handicap { side, amount } = handicap.unwrap_or_default();
        Some(Arc::new(Stepped::<R, _>::new(
            self.rules.clone().with_handicap(side, amount),
            self,
            NAMES.len(),
        )))
    }

    fn trainer(&self, baseline: Option<&dyn Variant>) -> Option<Box<dyn PilotTrainer>> {
        let baseline = baseline
            .map(|of| (of as &dyn Any).downcast_ref().expect("a study's variants are of one game"));
        adapting::trainer(self, baseline)
    }

    fn uses_fits(&self, policy: usize) -> bool {
        matches!(self.policy(policy), StudyPolicy::Script(script) if script.uses_fits())
    }
}
