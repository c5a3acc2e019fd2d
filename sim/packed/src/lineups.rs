//! Seating an arm's players, once for each pack and each fit.

use std::ops::Range;
use std::sync::Arc;

use brink_agents::external::{Seat, Seating};
use brink_agents::network::{Features, NarrowNetwork, Weights};
use brink_agents::{NetworkJudge, NetworkPlayer};
use brink_kernel::{ArmRunner, Extras, Failure, Lineup, Luck, Match, Row, Tallies, Transcript};
use brink_stats::Rotation;

use crate::players::{NAMES, Script};
use crate::script_counter::ScriptCounter;
use crate::variant::StudyPolicy;
use crate::{PackedRules, Player};

/// Builds the runner of an arm whose deals are shared among `packs` and `fits`, with one of `policies` in each seat.
pub(crate) fn runner<R: PackedRules>(
    packs: Vec<R>,
    fits: &[Weights],
    policies: &[StudyPolicy],
) -> Box<dyn ArmRunner> {
    // The features describe a component by what it does, so all the packs share them, and each network.
    let features = Arc::new(R::Features::new(&packs[0]));
    let network = |weights: &Weights| Arc::new(NarrowNetwork::new(features.set(), weights));
    let fitted = Vec::from_iter(fits.iter().map(network));
    let own = |policy: &StudyPolicy| match policy {
        StudyPolicy::Script(script) => script.own_weights().map(network),
        StudyPolicy::Program(_) => None,
    };
    let own = Vec::from_iter(policies.iter().map(own));
    let of_pack = |rules: R| {
        let shared = Arc::new(rules.clone());
        let lineup = |(fit, network): (usize, &'_ Arc<NarrowNetwork>)| {
            let seat = |(policy, own): (&StudyPolicy, &Option<Arc<NarrowNetwork>>)| match policy {
                StudyPolicy::Script(script) => {
                    let network =
                        NetworkPlayer::sharing(&shared, &features, own.as_ref().unwrap_or(network));
                    Seat::for_policy(Player::new(script, &shared, network))
                }
                StudyPolicy::Program(program) => delegates(fit).seat_program(&rules, program),
            };
            Lineup {
                players: policies.iter().zip(&own).map(seat).collect(),
                judge: NetworkJudge::new(&NetworkPlayer::sharing(&shared, &features, network)),
            }
        };
        let lineups = fitted.iter().enumerate().map(lineup).collect();
        Match::<_, _, _, R::Narrator, ScriptCounter<R::Counter>>::new(rules, lineups)
    };
    Box::new(AcrossPacks(packs.into_iter().map(of_pack).collect()))
}

/// The players of one fit to which a program may hand a decision.
fn delegates<R: PackedRules>(fit: usize) -> Seating<R, Player<R>> {
    let build = Arc::new(move |rules: &R, index: usize| {
        shipped_player(rules, index, &R::shipped().fits()[fit])
    });
    Seating { description: R::description(), names: NAMES.to_vec(), build }
}

/// The shipped player at this `index`. It plays by `fit`, unless it has weights of its own.
pub(crate) fn shipped_player<R: PackedRules>(rules: &R, index: usize, fit: &Weights) -> Player<R> {
    let script = Arc::new(Script::shipped::<R>(index));
    let network = NetworkPlayer::new(rules, script.own_weights().unwrap_or(fit));
    Player::new(&script, &Arc::new(rules.clone()), network)
}

/// A runner for each pack. They take turns at the deals.
struct AcrossPacks<M>(Vec<M>);

impl<M> AcrossPacks<M> {
    fn of_deal(&self, deal: u64) -> &M {
        &self.0[Rotation::Packs(self.0.len()).of_deal(deal)]
    }
}

impl<M: ArmRunner> ArmRunner for AcrossPacks<M> {
    fn play_with(
        &self,
        seed: u64,
        deals: Range<u64>,
        extras: Extras,
    ) -> (Vec<Result<Row, Failure>>, Tallies) {
        let (mut rows, mut tallies) = (Vec::new(), Tallies::default());
        for deal in deals {
            let (row, counts) = self.of_deal(deal).play_with(seed, deal..deal + 1, extras);
            rows.extend(row);
            tallies.merge(counts);
        }
        (rows, tallies)
    }

    fn reseed(&mut self, part: Luck) {
        self.0.iter_mut().for_each(|pack| pack.reseed(part));
    }

    fn transcript(&self, seed: u64, deal: u64) -> Transcript {
        self.of_deal(deal).transcript(seed, deal)
    }
}
