//! Checks a study, and estimates what running it would give and cost.

use std::num::NonZeroUsize;

use brink_input::Diagnostic;
use brink_runner::Runner;
use brink_study::Plan;

use super::timing::seconds_to_play;
use super::{Catalog, Error, Request, Silent, consent};

/// How long a plan will take to play.
#[derive(Debug)]
pub enum Timing {
    /// About this many seconds, on this many threads.
    Seconds(f64, usize),
    /// It was not timed, because its outside programs may not be started.
    Refused(Diagnostic),
    /// A game of the timed sample failed.
    Failed(Error),
}

/// Checks a study and times a sample of its games, on `threads` or else on every core. Nothing is stored.
pub fn plan<'a>(
    catalog: Catalog<'a>,
    request: &Request,
    threads: Option<NonZeroUsize>,
) -> Result<(Plan<'a>, Timing), Error> {
    let (source, plan) = request.plan(catalog)?;
    if let Err(refusal) = consent::check(&source, &plan.arms, request.allow_commands) {
        return Ok((plan, Timing::Refused(refusal)));
    }
    let timing = Runner::new(threads, &Silent)?.pool.install(|| {
        let timed = |seconds| Timing::Seconds(seconds, rayon::current_num_threads());
        seconds_to_play(&plan).map_or_else(Timing::Failed, timed)
    });
    Ok((plan, timing))
}

/// Half the width of the 95% Wilson interval for a score from this many games. The score is taken to be a half,
/// where the interval is widest.
pub fn score_margin(games: u64) -> f64 {
    const Z: f64 = 1.96;
    0.5 * Z / (games as f64 + Z * Z).sqrt()
}
