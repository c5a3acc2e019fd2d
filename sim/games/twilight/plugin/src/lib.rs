//! Joins the rules, players and transcripts of Twilight Struggle into a game that a study can name.
//!
//! [`PLUGIN`] compiles a study's rules into a [`Variant`], which seats the players.
//!
//! ```
//! let rules = brink_input::Node::parse("rules.toml", "turns = 3")?;
//! assert_eq!(brink_twilight_plugin::PLUGIN.compile(&rules)?.seats(), ["us", "ussr"]);
//! # Ok::<(), brink_input::Diagnostic>(())
//! ```

mod adapting;
mod advisers;
mod analysis;
mod card_probes;
mod lineups;
mod lists;
mod review;
mod rounds;
mod small_changes;
mod tuning;
mod unused;
mod wording;

use std::any::Any;
use std::sync::{Arc, OnceLock};

use brink_agents::external::Program;
use brink_input::{Diagnostic, Node, Setting};
use brink_kernel::{Adaptation, ArmRunner, CardName, Description, ScriptPart, name_key};
use brink_position::PlayedPosition;
use brink_study::analysis::{Analysis, RoundName};
use brink_study::stepping::{DynGame, Stepped};
use brink_study::{
    Benchmark, CardProbeRules, Fits, GamePlugin, Handicap, Listing, OwnPolicy, PilotTrainer,
    SmallChange, Topic, Tuning, Variant,
};
use brink_twilight::{Rules, Side};
use brink_twilight_logs::{Positions, study_rules};
use brink_twilight_players::{FIT_COUNT, Player, SPREAD_BETWEEN_FITS, Script};

use self::adapting::Profiles;
use self::lineups::SharedModels;
pub use self::review::Reviewer;

/// The largest handicap where the rules set no limit.
const LARGEST_HANDICAP: u32 = 99;

/// The rule variants played for the engine's signature, besides the published rules.
const VARIANTS: &[&str] = &[
    "optional_cards = false",
    "chinese_civil_war = true",
    "scenario = 'late-war'",
    "scenario = 'turn-zero'",
    "edition = 'second'",
    "edition = 'first'",
    "promo_cards = true",
    "rulebook = 'glass'",
    "rulebook = 'glass-early'",
    "realignment_ignores_defcon = true\nrealignment_spares_phasing_side = true",
    "mix_placement_and_realignment = true\nspace_roll_is_optional = true",
    // A new card, which has no weights of its own, so the players judge it by the kinds of its effects.
    "new_cards.new = { period = 'early', side = 'neutral', ops = 2, deal_to = 'us', event = [\
     'see-hand', { lasting = { coup_roll = { amount = 1 } } }, { lasting = { until = 'turn-end', ops = 1 } }] }",
];

/// Variants that last one turn, in which the slow policies play for the signature: turn 1, and the Late War's first.
const SHORT_VARIANTS: &[&str] = &["turns = 1", "scenario = 'late-war'\nturns = 8"];

/// The game, as a study names and plays it.
pub const PLUGIN: &dyn GamePlugin = &Twilight;

struct Twilight;

impl GamePlugin for Twilight {
    fn description(&self) -> &Description {
        brink_twilight::description()
    }

    fn policies(&self) -> Vec<&str> {
        Player::NAMES.to_vec()
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        Ok(Box::new(Compiled {
            rules: study_rules(rules)?,
            written: rules.clone(),
            own: Vec::new(),
            profiles: OnceLock::new(),
            shipped: SharedModels::default(),
            adapted: SharedModels::default(),
        }))
    }

    fn file_keys(&self) -> &[&str] {
        &["start.position"]
    }

    fn policy_file_keys(&self) -> &[&str] {
        &["weights"]
    }

    fn list(&self, topic: Topic, name: Option<&str>) -> Result<Option<Listing>, Diagnostic> {
        lists::list(topic, name)
    }

    fn play_position(&self, file: &Node, rules: &Node) -> Result<PlayedPosition, Diagnostic> {
        // The file takes the place of any position that the study starts from.
        let start = ["start", "position"].map(String::from);
        brink_position::play::<Positions>(file, &rules.with_at(&start, None))
    }

    fn fits(&self) -> Fits {
        Fits { count: FIT_COUNT as u32, spread: SPREAD_BETWEEN_FITS }
    }

    fn tuning(&self) -> Option<&dyn Tuning> {
        Some(self)
    }

    fn benchmark(&self) -> Benchmark {
        Benchmark {
            handicap: Some(Handicap { side: Side::Us as usize, amount: 2 }),
            rounds_column: "action_rounds",
            variants: VARIANTS,
            slow_policies: &["expert"],
            short_variants: SHORT_VARIANTS,
        }
    }
}

struct Compiled {
    rules: Rules,
    /// The TOML that `rules` were compiled from.
    written: Node,
    /// The study's own policies, whose indices follow those of the shipped ones.
    own: Vec<StudyPolicy>,
    profiles: OnceLock<Profiles>,
    /// The fits as they ship, and as the pilot of these rules has adapted them.
    shipped: SharedModels,
    adapted: SharedModels,
}

/// A policy that the study defines.
enum StudyPolicy {
    Script(Arc<Script>),
    Program(Arc<Program>),
}

impl Compiled {
    fn own(&self, policy: usize) -> Option<&StudyPolicy> {
        self.own.get(policy.checked_sub(Player::NAMES.len())?)
    }

    fn at_handicap(&self, handicap: Option<Handicap>) -> Rules {
        let Handicap { side, amount } = handicap.unwrap_or_default();
        self.rules.clone().with_handicap(Side::BOTH[side], amount as u8)
    }

    fn profiles(&self) -> &Profiles {
        self.profiles.get_or_init(|| Profiles::new(&self.rules, &self.written))
    }

    fn rules_digest(&self) -> u64 {
        // `Rules::encoding` already covers a position's board, tracks and piles, and `title` and `expect` do not affect
        // play. The position's other keys, such as `moves`, are hashed as they are written.
        const UNHASHED_KEYS: [&str; 16] = [
            "title",
            "expect",
            "rules",
            "turn",
            "round",
            "defcon",
            "vp",
            "milops",
            "space",
            "china",
            "influence",
            "hands",
            "discards",
            "removed",
            "draw",
            "in_play",
        ];
        let others =
            |file: &Node| UNHASHED_KEYS.iter().fold(file.clone(), |file, key| file.without(key));
        let position = self.written.get_dotted("start.position");
        let position = position.map(|file| others(file).to_toml());
        name_key(&(self.rules.encoding() + &position.unwrap_or_default()))
    }
}

impl Variant for Compiled {
    fn seats(&self) -> Vec<&str> {
        Side::BOTH.map(Side::id).to_vec()
    }

    fn digest(&self) -> Option<u64> {
        Some(self.rules_digest())
    }

    fn largest_handicap(&self, side: usize) -> u32 {
        let room = self.rules.room_for_handicap(Side::BOTH[side]);
        room.map_or(LARGEST_HANDICAP, |room| room.cast_unsigned().min(LARGEST_HANDICAP))
    }

    fn handicap_unit(&self) -> Option<&str> {
        self.rules.handicap_in_vp().then_some("VP")
    }

    fn no_handicap(&self) -> Option<&str> {
        (!self.rules.starts_before_setup() && !self.rules.handicap_in_vp())
            .then_some("its games start after the set-up")
    }

    fn add_policy(&mut self, policy: &OwnPolicy) -> Result<(), Diagnostic> {
        self.own.push(match policy {
            OwnPolicy::Script(keys) => {
                StudyPolicy::Script(Arc::new(Script::read(keys, &self.rules)?))
            }
            OwnPolicy::Program(program) => StudyPolicy::Program(Arc::clone(program)),
        });
        Ok(())
    }

    fn policy_digest(&self, policy: usize) -> Option<u64> {
        let StudyPolicy::Script(script) = self.own(policy)? else { return None };
        Some(name_key(&script.encoding(&self.rules)))
    }

    fn script_parts(&self, policy: usize, seat: usize) -> Vec<(ScriptPart, String)> {
        let Some(StudyPolicy::Script(script)) = self.own(policy) else { return Vec::new() };
        script.parts(Side::BOTH[seat])
    }

    fn impossible_rules(&self, policy: usize) -> Vec<Option<Diagnostic>> {
        let Some(StudyPolicy::Script(script)) = self.own(policy) else { return Vec::new() };
        script.impossible_rules(&self.rules)
    }

    fn card_probes(&self, named: Option<&Node>) -> Result<Vec<CardProbeRules>, Diagnostic> {
        card_probes::probes(&self.rules, &self.written, named)
    }

    fn small_changes(&self) -> Vec<SmallChange> {
        small_changes::all(&self.rules, &self.written)
    }

    fn in_words(&self, setting: &Setting) -> Option<String> {
        wording::setting(&self.rules, &setting.key, setting.value)
    }

    fn check_seating(
        &self,
        policies: &[usize],
        handicap: Option<Handicap>,
    ) -> Result<(), Diagnostic> {
        let Some(Handicap { side, amount }) = handicap else { return Ok(()) };
        match self.own(policies[side]) {
            Some(StudyPolicy::Script(script)) => script.check_handicap(Side::BOTH[side], amount),
            _ => Ok(()),
        }
    }

    fn runner(
        &self,
        policies: &[usize],
        handicap: Option<Handicap>,
        learned: Option<&Adaptation>,
    ) -> Box<dyn ArmRunner> {
        self.seat(self.at_handicap(handicap), policies, learned)
    }

    fn stepped(self: Arc<Self>, handicap: Option<Handicap>) -> Option<Arc<dyn DynGame>> {
        Some(Arc::new(Stepped::<Positions, _>::new(
            self.at_handicap(handicap),
            self,
            Player::NAMES.len(),
        )))
    }

    fn analyse(&self, file: &Node, learned: Option<&Adaptation>) -> Result<Analysis, Diagnostic> {
        analysis::analyse(file, &self.written, || self.models(learned))
    }

    fn position_at(
        &self,
        handicap: Option<Handicap>,
        moves: &[String],
        round: &RoundName,
    ) -> Result<Node, Diagnostic> {
        rounds::position_at(self, handicap.unwrap_or_default(), moves, round)
    }

    fn changed_cards(&self, baseline: Option<&dyn Variant>) -> Vec<CardName> {
        self.profiles().changed_cards(baseline.map(profiles_of))
    }

    fn unused_changes(&self, baseline: &dyn Variant) -> Vec<String> {
        unused::changes(self, compiled(baseline))
    }

    fn trainer(&self, baseline: Option<&dyn Variant>) -> Option<Box<dyn PilotTrainer>> {
        self.profiles().trainer(&self.rules, baseline.map(profiles_of), || self.rules_digest())
    }

    fn uses_fits(&self, policy: usize) -> bool {
        match self.own(policy) {
            None => Player::is_fitted(Player::NAMES[policy]),
            Some(StudyPolicy::Script(script)) => script.uses_fits(),
            Some(StudyPolicy::Program(_)) => false,
        }
    }
}

fn compiled(variant: &dyn Variant) -> &Compiled {
    (variant as &dyn Any).downcast_ref().expect("a study's variants are of one game")
}

fn profiles_of(variant: &dyn Variant) -> &Profiles {
    compiled(variant).profiles()
}
