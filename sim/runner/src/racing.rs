//! Racing candidate changes of rules by successive halving, to find those that make a game most even.

use std::path::Path;

use brink_dataset::{Entrant, Error, Race};
use brink_kernel::Extras;
use brink_stats::Record;
use brink_study::{Plan, PlannedArm};
use rayon::prelude::*;

use crate::{Progress, Runner, counted};

/// The candidates that are left at the end.
const FINALISTS: usize = 5;

/// A round's budget, as a multiple of one arm's games. Each candidate gets an equal share, but at least `FEWEST` games
/// and at most one arm's.
const ARMS_A_ROUND: u64 = 6;
const FEWEST: u64 = 10;

/// Round N starts at deal (N + 1) × this. No study reaches such deals, so the finalists are confirmed on fresh ones.
const FIRST_DEAL: u64 = 1 << 40;

/// The deals that one thread plays at a time.
const SLICE: u64 = 40;

/// The penalty, in score, for each unit of a change's size, up to `MOST_STEPS` units. It favours the smaller of two
/// changes that are about equally even.
const STEP: f64 = 0.002;
const MOST_STEPS: u32 = 5;

const MILLION: f64 = 1e6;

impl Runner<'_> {
    /// Plays `race` to its end, storing it in `dir` as it goes. `arms` has the arm of each entrant, from `plan`.
    pub fn race(
        &self,
        plan: &Plan,
        arms: &[&PlannedArm],
        race: &mut Race,
        dir: &Path,
    ) -> Result<(), Error> {
        let usual = &plan.arm_to_even().record;
        let sides = usual.contenders.unwrap_or(plan.plugin.description().sides.len());
        // Every fit plays as many games as the others.
        let games_each = |entrants: usize| {
            let games = (ARMS_A_ROUND * usual.games / entrants as u64).min(usual.games).max(FEWEST);
            games.next_multiple_of(usual.fits.max(1).into())
        };
        let survivors = |entrants: usize| entrants.div_ceil(2).max(FINALISTS);
        let racing =
            |race: &Race| Vec::from_iter((0..arms.len()).filter(|&at| race.entrants[at].is_racing));

        let sizes = std::iter::successors(Some(racing(race).len()), |&size| Some(survivors(size)));
        let games =
            sizes.take_while(|&size| size > FINALISTS).map(|size| size as u64 * games_each(size));
        let done = race.entrants.iter().filter(|of| of.rounds > race.rounds).count() as u64;
        let games = games.sum::<u64>().saturating_sub(done * games_each(racing(race).len().max(1)));
        let doing = format!("Racing {}, in", counted(racing(race).len() as u64, "candidate"));
        let progress = Progress::new(&doing, games, self.monitor);

        while let mut field = racing(race)
            && field.len() > FINALISTS
        {
            let first = (u64::from(race.rounds) + 1) * FIRST_DEAL;
            let deals = first..first + games_each(field.len());
            let due = Vec::from_iter(
                field.iter().copied().filter(|&at| race.entrants[at].rounds == race.rounds),
            );
            for some in due.chunks(self.pool.current_num_threads()) {
                let play = |&at: &usize| {
                    record(arms[at], sides, plan.study.seed, deals.clone(), &progress)
                };
                let records: Vec<_> = self.pool.install(|| some.par_iter().map(play).collect());
                some.iter()
                    .zip(&records)
                    .for_each(|(&at, record)| add(&mut race.entrants[at], record));
                race.write(dir)?;
            }
            field.sort_by(|&one, &other| {
                rank(&race.entrants[one]).total_cmp(&rank(&race.entrants[other]))
            });
            field[survivors(field.len())..]
                .iter()
                .for_each(|&at| race.entrants[at].is_racing = false);
            race.rounds += 1;
        }
        progress.finish();
        Ok(())
    }
}

/// The results of these `deals` of `arm`. A game that fails is left out.
fn record(
    arm: &PlannedArm,
    sides: usize,
    seed: u64,
    deals: std::ops::Range<u64>,
    progress: &Progress,
) -> Record {
    let play = |slice: u64| {
        let first = deals.start + slice * SLICE;
        let (some, mut record) = (first..deals.end.min(first + SLICE), Record::new(sides));
        let (rows, _) = arm.runner.play_with(seed, some, Extras { tallies: false, ..arm.extras });
        progress.advance(rows.len() as u64);
        rows.iter()
            .flatten()
            .for_each(|row| record.add_with_luck(0, row.outcome.winner, row.luck.as_ref()));
        record
    };
    let slices = (0..(deals.end - deals.start).div_ceil(SLICE)).into_par_iter();
    slices.map(play).reduce(
        || Record::new(sides),
        |mut all, more| {
            all.merge(&more);
            all
        },
    )
}

fn add(entrant: &mut Entrant, record: &Record) {
    entrant.points.resize(record.sides(), 0);
    for (side, points) in entrant.points.iter_mut().enumerate() {
        let score = record.score(side).map_or(0.0, |score| score.estimate);
        *points += (score * record.games() as f64 * MILLION) as u64;
    }
    (entrant.rounds, entrant.games) = (entrant.rounds + 1, entrant.games + record.games());
}

/// How far any side's score is from an even share, with a little added for the change's size. Lower is better.
fn rank(entrant: &Entrant) -> f64 {
    let (even, all) = (1.0 / entrant.points.len() as f64, entrant.games.max(1) as f64 * MILLION);
    let gaps = entrant.points.iter().map(|&points| (points as f64 / all - even).abs());
    gaps.fold(0.0, f64::max) + STEP * f64::from(entrant.candidate.size.min(MOST_STEPS))
}
