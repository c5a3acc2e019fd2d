//! The shipped players, and the scripts that a study can make of them.

use std::collections::HashSet;
use std::sync::Arc;

use brink_agents::network::{Features, Weights};
use brink_agents::search::Search;
use brink_agents::{Lookahead, NetworkPlayer};
use brink_input::{Diagnostic, Node, read_each};
use brink_kernel::{Choices, Named, Policy, ScriptPart, Stream, Uniform};

use crate::PackedRules;
use crate::lineups::shipped_player;

/// The names of the shipped players, the weakest first.
pub(crate) const NAMES: [&str; 4] = ["random", "novice", "standard", "expert"];
const NOVICE: usize = 1;
const STANDARD: usize = 2;
const EXPERT: usize = 3;

/// A shipped player, perhaps with other weights or with some kinds of action forced or forbidden.
#[derive(Clone)]
pub(crate) struct Script {
    base: usize,
    weights: Option<Weights>,
    simulations: u32,
    /// The kinds of action that it takes whenever it can, and those that it avoids.
    always: Vec<usize>,
    never: Vec<usize>,
}

impl Script {
    /// The shipped player at this index of [`NAMES`].
    pub(crate) fn shipped<R: PackedRules>(base: usize) -> Script {
        let (weights, simulations) = (
            (base == NOVICE).then(|| R::shipped().novice().clone()),
            R::shipped().data.simulations,
        );
        Script { base, weights, simulations, always: Vec::new(), never: Vec::new() }
    }

    /// Reads the `keys` of a `[policies.NAME]`.
    pub(crate) fn read<R: PackedRules>(keys: &Node) -> Result<Script, Diagnostic> {
        keys.check_keys(&["base", "weights", "simulations", "always", "never"])?;
        let base = keys.optional("base", |name| name.one_of("player", NAMES))?.unwrap_or(STANDARD);
        keys.ensure_at(
            "weights",
            base >= STANDARD,
            "only `standard` and `expert` take other weights",
        )?;
        keys.ensure_at("simulations", base == EXPERT, "only `expert` searches")?;
        let actions = |key: &str| {
            let mut actions = read_each(keys.items(key), |name| {
                let kinds = action_kinds::<R>();
                let action = name.one_of("action", kinds.iter().map(|kind| kind.id.as_str()))?;
                if R::shipped().data.only_counted.contains(&kinds[action].id.as_str()) {
                    return Err(
                        name.error("this is only counted: it is no move that a player can make")
                    );
                }
                Ok(action)
            })?;
            let mut seen = HashSet::new();
            actions.retain(|&action| seen.insert(action));
            Ok::<_, Diagnostic>(actions)
        };
        let (shipped, always, never) =
            (Script::shipped::<R>(base), actions("always")?, actions("never")?);
        keys.ensure_at(
            "never",
            !never.iter().any(|of| always.contains(of)),
            "an action cannot be under both `always` and `never`",
        )?;
        let simulations =
            keys.number_or("simulations", 1..=100_000, shipped.simulations as i32)? as u32;
        let weights = keys.optional("weights", read_weights::<R>)?.or(shipped.weights);
        Ok(Script { base, weights, simulations, always, never })
    }

    /// The weights that it plays by, unless those are the shipped fits'.
    pub(crate) fn own_weights(&self) -> Option<&Weights> {
        self.weights.as_ref()
    }

    /// Its rules, each with its kind of action: those under `always`, and then those under `never`.
    fn rules(&self) -> impl Iterator<Item = (ScriptPart, usize)> {
        (0..=u8::MAX).map(ScriptPart::Rule).zip(self.always.iter().chain(&self.never).copied())
    }

    /// Its rules, each as a study would write it.
    pub(crate) fn parts<R: PackedRules>(&self) -> Vec<(ScriptPart, String)> {
        let written = |(part, action): (ScriptPart, usize)| {
            let key = if self.always.contains(&action) { "always" } else { "never" };
            (part, format!("{key} = [\"{}\"]", action_kinds::<R>()[action].id))
        };
        self.rules().map(written).collect()
    }

    pub(crate) fn uses_fits(&self) -> bool {
        self.base >= STANDARD && self.weights.is_none()
    }
}

/// The game's kinds of action: the measures of its tally of uses.
pub(crate) fn action_kinds<R: PackedRules>() -> &'static [Named] {
    let game = R::description();
    game.tallies
        .iter()
        .find(|of| Some(&of.id) == game.timeline.uses.as_ref())
        .map_or(&[], |of| &of.measures)
}

/// Reads the table of a weights file, and checks that it is for this game.
pub(crate) fn read_weights<R: PackedRules>(file: &Node) -> Result<Weights, Diagnostic> {
    let weights = Weights::decode(file)?;
    let fits = |(mode, _): &(&str, usize)| {
        let (rules, _) = R::with_changes(&Node::built_in("a mode", mode))?;
        weights.check_against(R::Features::new(&rules).set(), file)
    };
    let modes = R::shipped().data.modes;
    modes
        .iter()
        .find_map(|mode| fits(mode).ok())
        .map_or_else(|| fits(&modes[0]), Ok)
        .map(|()| weights.clone())
}

/// A player of the game `R`.
pub struct Player<R: PackedRules> {
    chooser: Chooser<NetworkPlayer<R::Features>>,
    /// The rules and the script, if that forces or forbids anything.
    restriction: Option<(Arc<R>, Arc<Script>)>,
    /// How often each rule of that script has taken a choice away in this game.
    times_fired: Vec<u32>,
}

#[derive(Clone)]
enum Chooser<P> {
    Random,
    Network(P),
    Search(Search<P>),
}

impl<R: PackedRules> Clone for Player<R> {
    fn clone(&self) -> Self {
        let (chooser, restriction) = (self.chooser.clone(), self.restriction.clone());
        Player { chooser, restriction, times_fired: self.times_fired.clone() }
    }
}

impl<R: PackedRules> Player<R> {
    /// The shipped player called `name`, as the first fit plays it.
    pub fn named(name: &str, rules: &R) -> Option<Player<R>> {
        let index = NAMES.iter().position(|of| *of == name)?;
        Some(shipped_player(rules, index, &R::shipped().fits()[0]))
    }

    /// The player of `script`, which judges as `network` does.
    pub(crate) fn new(
        script: &Arc<Script>,
        rules: &Arc<R>,
        network: NetworkPlayer<R::Features>,
    ) -> Player<R> {
        let chooser = match script.base {
            NOVICE | STANDARD => Chooser::Network(network),
            EXPERT => Chooser::Search(Search::new(network, script.simulations)),
            _ => Chooser::Random,
        };
        let last = script.rules().last().map(|(part, _)| part.index());
        let restriction = last.map(|_| (rules.clone(), script.clone()));
        Player { chooser, restriction, times_fired: vec![0; last.map_or(0, |last| last + 1)] }
    }

    /// Those of `legal` that the script allows. `None` if it would leave all of them, or none.
    fn narrowed(&mut self, view: R::View<'_>, legal: &R::Choices) -> Option<R::Choices> {
        let (rules, script) = self.restriction.as_ref()?;
        let state = rules.determinize(view, &mut Stream::new(0));
        let is_among = |actions: &[usize], choice| {
            R::Features::action_of(rules, &state, choice).is_some_and(|of| actions.contains(&of))
        };
        let legal = legal.to_vec();
        let is_offered = |actions: &[usize]| legal.iter().any(|&choice| is_among(actions, choice));
        let is_forced = is_offered(&script.always);
        let actions = if is_forced { &script.always } else { &script.never };
        let allowed = legal.iter().copied().filter(|&of| is_among(actions, of) == is_forced);
        let allowed = Vec::from_iter(allowed);
        if allowed.is_empty() || allowed.len() == legal.len() {
            return None;
        }
        for (part, action) in script.rules() {
            self.times_fired[part.index()] +=
                u32::from(actions.contains(&action) && is_offered(&[action]));
        }
        Some(allowed.into_iter().collect())
    }
}

impl<R: PackedRules> Policy<R> for Player<R> {
    fn choose(&mut self, view: R::View<'_>, legal: &R::Choices, stream: &mut Stream) -> R::Choice {
        let narrowed = self.narrowed(view, legal);
        let legal = narrowed.as_ref().unwrap_or(legal);
        match &mut self.chooser {
            _ if legal.count() == 1 => legal.nth(0),
            Chooser::Random => Policy::<R>::choose(&mut Uniform, view, legal, stream),
            Chooser::Network(player) => player.choose(view, legal, stream),
            Chooser::Search(player) => player.choose(view, legal, stream),
        }
    }

    fn times_fired(&self) -> &[u32] {
        &self.times_fired
    }
}
