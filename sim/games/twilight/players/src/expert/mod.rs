//! The `expert` player: `standard`'s likeliest plays, each [played on](simulation) in many imagined games.
//!
//! Every play meets the same imagined hands and dice, so a few dozen simulations can tell close plays apart.

mod simulation;

use brink_kernel::{Policy, Stream};
use brink_twilight::{Choice, Choices, Decision, Rules, View};

use self::simulation::World;
use crate::network::{LOGIT, Mean};
use crate::standard::{Play, Standard};

/// The simulations for each choice of a card or of a use for ops, unless a study sets its own.
pub(crate) const SIMULATIONS: u32 = 96;
pub(crate) const MAX_SIMULATIONS: u64 = 100_000;

/// The most plays that are searched, and how much worse than the best one may look.
const FIELD: usize = 8;
const MARGIN: i32 = LOGIT / 5;

/// `standard` knows one best placement and one best coup. For others it is asked this many more times, for
/// this many plays each, with this much taste in countries.
const SECOND_OPINIONS: usize = 3;
const PLAYS_EACH: usize = 3;
const TASTE: i32 = LOGIT / 33;

/// What `standard` thinks of a play counts for this many simulations of it.
const PRIOR: i64 = 3;

#[derive(Clone)]
pub(crate) struct Expert {
    standard: Standard,
    /// Plays the foe's part in simulations.
    shadow: Standard,
    simulations: u32,
}

struct Candidate {
    play: Play,
    results: Mean,
}

impl Expert {
    pub(crate) fn new(standard: Standard, simulations: u32) -> Expert {
        Expert { shadow: standard.clone(), standard, simulations }
    }

    /// The plays to search, the likeliest first.
    fn candidates(
        &mut self,
        view: View<'_>,
        legal: &Choices,
        stream: &mut Stream,
    ) -> [Option<Candidate>; FIELD] {
        let mut plays = [None::<Play>; FIELD + SECOND_OPINIONS * PLAYS_EACH];
        let mut offer = |play: Play| {
            if let Some(slot) =
                plays.iter_mut().find(|slot| slot.is_none_or(|other| other.is_like(&play)))
            {
                slot.get_or_insert(play);
            }
        };
        self.standard.best_plays(view, legal, stream, FIELD, &mut offer);
        for _ in 0..SECOND_OPINIONS {
            self.standard
                .with_taste(TASTE, stream)
                .best_plays(view, legal, stream, PLAYS_EACH, &mut offer);
        }
        plays.sort_by_key(|play| play.map_or(i32::MAX, |play| -play.worth));
        let least = plays[0].map_or(0, |best| best.worth - MARGIN);
        std::array::from_fn(|at| {
            let play = plays[at].filter(|play| play.worth >= least)?;
            Some(Candidate { play, results: Mean::NONE })
        })
    }

    /// Successive halving: an equal share of the simulations goes on each field, and its worse half drops out.
    fn search(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Option<Play> {
        let mut candidates = self.candidates(view, legal, stream);
        let stages = |field: usize| field.next_power_of_two().ilog2();
        // A small budget goes on fewer plays, so that each is simulated.
        let is_affordable = |&field: &usize| field as u32 * stages(field) <= self.simulations;
        let mut field = (1..=candidates.iter().flatten().count()).rfind(is_affordable)?;
        let (mut left, mut each) = (self.simulations, 0);
        for stages in (1..=stages(field)).rev() {
            let worlds = left / stages / field as u32;
            for _ in 0..worlds {
                let world = World::determinize(view, &self.standard, &mut self.shadow, stream);
                for candidate in candidates[..field].iter_mut().flatten() {
                    candidate.results.add(1, world.simulate(&candidate.play, legal));
                }
            }
            (left, each) = (left - worlds * field as u32, each + i64::from(worlds));
            let worth = |one: &Candidate| {
                PRIOR * i64::from(one.play.worth) + each * i64::from(one.results.value())
            };
            candidates[..field].sort_by_key(|one| one.as_ref().map(|one| -worth(one)));
            field = field.div_ceil(2);
        }
        candidates[0].take().map(|best| best.play)
    }
}

impl Policy<Rules> for Expert {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        if let Some(choice) = self.standard.recall(view, legal) {
            return choice;
        }
        let searches = matches!(view.decision(), Decision::Round(_) | Decision::Ops(_));
        let play = if searches { self.search(view, legal, stream) } else { None };
        let choice = play.map(|play| self.standard.commit(&play, view, legal));
        let choice = choice.filter(|&choice| legal.contains(choice));
        choice.unwrap_or_else(|| self.standard.choose(view, legal, stream))
    }
}
