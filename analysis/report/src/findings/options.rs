//! Several ways to play one side, each against the same opponent.

use super::{Effect, Findings, ScriptUse, Series};

pub(crate) struct Options<'a> {
    pub(crate) side: usize,
    pub(crate) opponent: &'a str,
    /// From the highest score.
    pub(crate) ranked: Vec<SideOption<'a>>,
    /// The one that the study lists first.
    pub(crate) first: &'a str,
}

pub(crate) struct SideOption<'a> {
    pub(crate) name: &'a str,
    /// An index into the run's arms.
    pub(crate) arm: usize,
    /// The side's score less that with the first listed option, and less that with the best. `None` against itself.
    pub(crate) over_first: Option<Effect>,
    pub(crate) over_best: Option<Effect>,
}

/// The baseline's seatings, if there are three or more at one handicap and they differ in one seat alone.
/// A script that never fired there is no way to play, and is left out.
pub(super) fn of<'a>(findings: &Findings<'a>) -> Option<Options<'a>> {
    let seated = |series: &Series<'a>| match series.arms[..] {
        [arm] => Some((arm, findings.seated(series.first)?)),
        _ => None,
    };
    let mut arms = findings.baselines().map(seated).collect::<Option<Vec<_>>>()?;
    let &(_, players) = arms.first().filter(|_| arms.len() > 2)?;
    let side =
        (0..2).find(|side| arms.iter().all(|(_, own)| own[1 - side] == players[1 - side]))?;
    arms.retain(|&(arm, _)| {
        let (arm, seat) = (&findings.run.arms[arm], &findings.run.game.sides[side].id);
        let mut scripts = findings.scripts.iter();
        scripts.find(|of| of.arm.arm == arm.arm && of.seat == seat).is_none_or(ScriptUse::has_fired)
    });
    let &(first, players) = arms.first().filter(|_| arms.len() > 1)?;
    let score = |arm: usize| findings.arms[arm].score(side).estimate;
    let best = arms.iter().map(|&(arm, _)| arm).max_by(|&a, &b| score(a).total_cmp(&score(b)))?;
    // The best is picked after the fact, so every pair counts as compared.
    let family = findings.family(arms.len() * (arms.len() - 1) / 2);
    let over = |arm: usize, other: usize| {
        family.effect(&findings.counts(&[(arm, other)]), side).filter(|_| arm != other)
    };
    let way = |&(arm, own): &(usize, [&'a str; 2])| SideOption {
        name: own[side],
        arm,
        over_first: over(arm, first),
        over_best: over(arm, best),
    };
    let mut ranked: Vec<_> = arms.iter().map(way).collect();
    ranked.sort_by(|a, b| {
        score(b.arm).total_cmp(&score(a.arm)).then((b.arm == best).cmp(&(a.arm == best)))
    });
    Some(Options { side, opponent: players[1 - side], ranked, first: players[side] })
}
