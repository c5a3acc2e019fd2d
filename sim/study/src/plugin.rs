//! How a game plugs in. Past these two traits, nothing knows which game is being played.

use std::any::Any;
use std::sync::Arc;

use brink_input::{Diagnostic, Node, Provenance, Setting};
use brink_kernel::{Adaptation, ArmRunner, CardName, Description, OddsTable, ScriptPart};
use brink_position::PlayedPosition;

use crate::analysis::{Analysis, RoundName};
use crate::stepping::DynGame;
use crate::{
    CardProbeRules, Fits, Handicap, Listing, OwnPolicy, PackTools, SmallChange, Topic, Tuning,
};

/// A game with its players.
pub trait GamePlugin: Sync {
    /// Its names, sides, endings and columns.
    fn description(&self) -> &Description;

    /// The names of its policies. A study that names none gets `standard`.
    fn policies(&self) -> Vec<&str>;

    /// Compiles a table of rules: a study's `[rules]` with one variant's changes merged in.
    ///
    /// The empty table means the game as published. A key that the game does not know must be refused.
    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic>;

    /// The dotted keys of the rules that may name a TOML file. [`compile`](Self::compile) is given the
    /// file's table in place of its name.
    fn file_keys(&self) -> &[&str] {
        &[]
    }

    /// As [`file_keys`](Self::file_keys), for the keys of a study's own policy.
    fn policy_file_keys(&self) -> &[&str] {
        &[]
    }

    /// Its help with content packs, if it uses them. [`compile`](Self::compile) then finds the table of a study's own
    /// pack under `pack`, and the study's `packs` beside it.
    fn packs(&self) -> Option<&dyn PackTools> {
        None
    }

    /// The exact odds of its dice, under the published rules.
    fn odds(&self) -> Vec<OddsTable> {
        Vec::new()
    }

    /// What `brink list` shows for a topic, or for the one entry of that name. `None` if the game has no such list.
    fn list(&self, _topic: Topic, _name: Option<&str>) -> Result<Option<Listing>, Diagnostic> {
        Ok(None)
    }

    /// Plays a position file under `rules`, a table such as [`compile`](Self::compile) takes.
    fn play_position(&self, file: &Node, _rules: &Node) -> Result<PlayedPosition, Diagnostic> {
        Err(file.error(format!("{} has no position files", self.description().name)))
    }

    /// The shipped fits of its players' network, which take turns at the deals.
    fn fits(&self) -> Fits {
        Fits::default()
    }

    /// How its players' weights are fitted, if they have any.
    fn tuning(&self) -> Option<&dyn Tuning> {
        None
    }

    /// The fixed games that measure the engine's speed and give its signature.
    fn benchmark(&self) -> Benchmark;
}

/// A game under one set of rules.
pub trait Variant: Any + Send + Sync {
    /// The names of the seats, in order. They need not be the game's sides.
    fn seats(&self) -> Vec<&str>;

    /// How many of the game's sides can win, if not all. A count of N means the first N sides.
    fn contenders(&self) -> Option<usize> {
        None
    }

    /// Where the values of its content pack come from, if it has one.
    fn provenance(&self) -> Option<&Provenance> {
        None
    }

    /// The number of content packs, drawn at random, that take turns at its deals. 0 if it has one pack, or none.
    fn random_packs(&self) -> u32 {
        0
    }

    /// A hash of the rules, the same however they were spelt. Without one, their text is hashed.
    fn digest(&self) -> Option<u64> {
        None
    }

    /// The largest handicap that the side at this index has room for, at most 255. If a game can leave part of a
    /// handicap unplaced, it must count that part in the column that its [`Timeline`](brink_kernel::timeline::Timeline)
    /// names.
    fn largest_handicap(&self, side: usize) -> u32;

    /// What a handicap is counted in, if that is not the unit of the game's description.
    fn handicap_unit(&self) -> Option<&str> {
        None
    }

    /// Why these rules can take no handicap at all, if they cannot: a clause, like "there is no set-up".
    fn no_handicap(&self) -> Option<&str> {
        None
    }

    /// Checks a study's own policy against these rules, and keeps it under the next index after
    /// [`GamePlugin::policies`] and any added before. Slow preparation should wait for [`runner`](Self::runner).
    fn add_policy(&mut self, _policy: &OwnPolicy) -> Result<(), Diagnostic> {
        Err(Diagnostic::new("this game takes only its shipped policies"))
    }

    /// A hash of an added policy, the same however it was spelt. Without one, its text is hashed.
    fn policy_digest(&self, _policy: usize) -> Option<u64> {
        None
    }

    /// If the policy at this index is a script, the parts of it that apply in `seat`, each with its TOML.
    fn script_parts(&self, _policy: usize, _seat: usize) -> Vec<(ScriptPart, String)> {
        Vec::new()
    }

    /// For each rule of the script at this index, an error if the rule can never fire under these rules.
    fn impossible_rules(&self, _policy: usize) -> Vec<Option<Diagnostic>> {
        Vec::new()
    }

    /// How to measure the card `named`, or else every card that is dealt.
    fn card_probes(&self, _named: Option<&Node>) -> Result<Vec<CardProbeRules>, Diagnostic> {
        Err(Diagnostic::new("this game has no cards to measure"))
    }

    /// The small changes to these rules that `brink balance` tries, where a study has no variants.
    fn small_changes(&self) -> Vec<SmallChange> {
        Vec::new()
    }

    /// One of the settings that made these rules, in words that can follow "with". Without any, its TOML is shown.
    fn in_words(&self, _setting: &Setting) -> Option<String> {
        None
    }

    /// Checks that the policies can play at this handicap, before [`runner`](Self::runner) is given the same.
    fn check_seating(
        &self,
        _policies: &[usize],
        _handicap: Option<Handicap>,
    ) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Builds the players of one arm. `policies` holds the index of a policy for each seat, counting those of
    /// [`GamePlugin::policies`] and then those added. The handicap is at most
    /// [`largest_handicap`](Self::largest_handicap). `learned` is the result of the variant's pilot, if they use one.
    fn runner(
        &self,
        policies: &[usize],
        handicap: Option<Handicap>,
        learned: Option<&Adaptation>,
    ) -> Box<dyn ArmRunner>;

    /// Ranks the plays in a position `file`, whose own `rules` are already among these. `learned` is the result of their
    /// pilot, if they need one.
    fn analyse(&self, file: &Node, _learned: Option<&Adaptation>) -> Result<Analysis, Diagnostic> {
        Err(file.error("this game's players cannot analyse a position"))
    }

    /// The game at this handicap, to be played a move at a time. `None` if it cannot be.
    fn stepped(self: Arc<Self>, _handicap: Option<Handicap>) -> Option<Arc<dyn DynGame>> {
        None
    }

    /// The position file of a game at the start of a `round`. The game had this `handicap`, and these `moves` of the
    /// seats and of chance.
    fn position_at(
        &self,
        _handicap: Option<Handicap>,
        _moves: &[String],
        _round: &RoundName,
    ) -> Result<Node, Diagnostic> {
        Err(Diagnostic::new("this game cannot write the position at a round"))
    }

    /// The cards that are new or changed: from `baseline`, or else from the published game.
    fn changed_cards(&self, _baseline: Option<&dyn Variant>) -> Vec<CardName> {
        Vec::new()
    }

    /// For each change from `baseline` that can never affect a game, a sentence that says why.
    fn unused_changes(&self, _baseline: &dyn Variant) -> Vec<String> {
        Vec::new()
    }

    /// The trainer that adapts players to these rules, starting from what they learned for `baseline`, or else from the
    /// shipped weights. `None` if there is nothing to learn.
    fn trainer(&self, _baseline: Option<&dyn Variant>) -> Option<Box<dyn PilotTrainer>> {
        None
    }

    /// Whether the policy at this index plays by the shipped [fits](GamePlugin::fits), and so uses what a
    /// [`trainer`](Self::trainer) learns.
    fn uses_fits(&self, _policy: usize) -> bool {
        false
    }
}

/// A game's way to adapt its players to one variant. A [`PlannedPilot`](crate::PlannedPilot) runs it.
pub trait PilotTrainer: Send + Sync {
    /// A hash of the rules, of what is to be learned of them, and of the method.
    fn digest(&self) -> u64;

    /// The most games that it may take, unless the study says otherwise.
    fn usual_budget(&self) -> u64 {
        crate::PILOT_BUDGET
    }

    /// About how many games it will take, given at most `budget`.
    fn likely_games(&self, budget: u64) -> u64;

    /// Trains for at most `budget` games, starting from `start`, and calls `played` with the size of each batch. The
    /// result must be the same on every CPU and with any number of threads.
    fn train(
        &self,
        start: Option<&Adaptation>,
        seed: u64,
        budget: u64,
        played: &mut (dyn FnMut(u64) + Send),
    ) -> Adaptation;
}

/// The fixed games that measure a [`GamePlugin`]'s speed and give its signature.
#[derive(Clone, Debug, Default)]
pub struct Benchmark {
    /// The handicap that they are played at.
    pub handicap: Option<Handicap>,
    /// The id of the game's column that counts the rounds played.
    pub rounds_column: &'static str,
    /// The rules that the signature covers besides the published ones, each as a TOML document.
    pub variants: &'static [&'static str],
    /// The policies that are too slow to play the signature's usual games. They play `short_variants` instead.
    pub slow_policies: &'static [&'static str],
    /// Rules that make games very short. For the signature, each slow policy plays one deal under each of them.
    pub short_variants: &'static [&'static str],
}
