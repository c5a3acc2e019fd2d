//! Seating an arm's players, once for each of the shipped fits.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use brink_agents::external::{Seat, Seating};
use brink_kernel::{Adaptation, ArmRunner, Lineup, Match, Policy};
use brink_twilight::Rules;
use brink_twilight_logs::{Scorekeeper, Transcriber};
use brink_twilight_players::{LuckJudge, Model, Player, Scripted, shipped_fits};

use crate::{Compiled, StudyPolicy};

/// The model of each fit, for as long as any arm uses it. Models are most of an arm's memory, and a variant's arms can
/// all share them.
#[derive(Default)]
pub(super) struct SharedModels(Mutex<Vec<Weak<Model>>>);

impl SharedModels {
    fn get_or_build(&self, build: impl FnOnce() -> Vec<Arc<Model>>) -> Vec<Arc<Model>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let alive: Option<Vec<_>> = known.iter().map(Weak::upgrade).collect();
        let models = alive.filter(|models| !models.is_empty()).unwrap_or_else(build);
        *known = models.iter().map(Arc::downgrade).collect();
        models
    }
}

impl Compiled {
    /// The model of each fit, with what a pilot has `learned`.
    pub(super) fn models(&self, learned: Option<&Adaptation>) -> Vec<Arc<Model>> {
        match learned {
            Some(learned) => self
                .adapted
                .get_or_build(|| Model::of_each(&self.rules, &self.profiles().fits(learned))),
            None => self.shipped.get_or_build(|| Model::of_each(&self.rules, shipped_fits())),
        }
    }

    /// Builds the runner of one arm, whose `rules` have its handicap.
    pub(super) fn seat(
        &self,
        rules: Rules,
        policies: &[usize],
        learned: Option<&Adaptation>,
    ) -> Box<dyn ArmRunner> {
        let models = self.models(learned);
        let shipped = |policy: usize, fit: usize| {
            Player::with_model(Player::NAMES[policy], &rules, &models[fit]).expect("it is shipped")
        };
        // An arm with only shipped players gets its own game loop, free of the cost of supporting scripts and programs.
        if policies.iter().all(|&policy| self.own(policy).is_none()) {
            let lineups = self.lineups(&rules, policies, &models, shipped);
            return runner(rules, lineups);
        }
        let seat = |policy: usize, fit: usize| match self.own(policy) {
            None => Seat::for_policy(Scripted::from(shipped(policy, fit))),
            Some(StudyPolicy::Script(script)) => {
                Seat::for_policy(Scripted::new(script, &rules, &models[fit]))
            }
            Some(StudyPolicy::Program(program)) => delegates(fit).seat_program(&rules, program),
        };
        let lineups = self.lineups(&rules, policies, &models, seat);
        runner(rules, lineups)
    }

    /// A line-up for each of `models`, where `build` makes a policy's player for a fit.
    fn lineups<P: Clone>(
        &self,
        rules: &Rules,
        policies: &[usize],
        models: &[Arc<Model>],
        build: impl Fn(usize, usize) -> P,
    ) -> Vec<Lineup<P, LuckJudge>> {
        let mut lineups = Vec::<Lineup<P, _>>::new();
        for (fit, model) in models.iter().enumerate() {
            // A player with weights of its own is built only once, since its clones share its network.
            let mut players = Vec::<P>::new();
            for (seat, &policy) in policies.iter().enumerate() {
                let twin = policies[..seat].iter().position(|&other| other == policy);
                let first = lineups.first().filter(|_| !self.differs_by_fit(policy));
                let built = twin.map(|seat| &players[seat]).or(first.map(|of| &of.players[seat]));
                players.push(built.cloned().unwrap_or_else(|| build(policy, fit)));
            }
            lineups.push(Lineup { players, judge: LuckJudge::new(model, rules) });
        }
        lineups
    }

    fn differs_by_fit(&self, policy: usize) -> bool {
        brink_study::Variant::uses_fits(self, policy)
            || matches!(self.own(policy), Some(StudyPolicy::Program(_)))
    }
}

/// The players of one fit to which a program may hand a decision.
fn delegates(fit: usize) -> Seating<Rules, Scripted> {
    let build = Arc::new(move |rules: &Rules, index: usize| {
        let player = Player::with_weights(Player::NAMES[index], rules, &shipped_fits()[fit]);
        Scripted::from(player.expect("it is shipped"))
    });
    Seating { description: brink_twilight::description(), names: Player::NAMES.to_vec(), build }
}

fn runner<P: Policy<Rules> + 'static>(
    rules: Rules,
    lineups: Vec<Lineup<P, LuckJudge>>,
) -> Box<dyn ArmRunner> {
    Box::new(Match::<_, _, _, Transcriber, Scorekeeper>::new(rules, lineups))
}
