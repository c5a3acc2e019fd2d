//! Several ways to play one side, each against the same opponent.

use super::{Counts, Effect, Findings, ScriptUse, Series, sort_descending};

pub(crate) struct Options<'a> {
    pub(crate) side: usize,
    pub(crate) opponent: &'a str,
    /// The policies tried for `side`, from the highest score down.
    pub(crate) ranked: Vec<SideOption<'a>>,
    /// The policy that the study lists first.
    pub(crate) first: &'a str,
}

pub(crate) struct SideOption<'a> {
    pub(crate) name: &'a str,
    /// What readers see: the name, or "the bot's free choice" if this is the only policy that is not a script.
    pub(crate) label: &'a str,
    pub(crate) arm: &'a Counts<'a>,
    /// The side's score minus its score with the first listed policy, and (`over_best`) minus its score with the best
    /// one. `None` where that would compare a policy with itself.
    pub(crate) over_first: Option<Effect>,
    pub(crate) over_best: Option<Effect>,
}

/// Ranks the baseline's seatings, if there are three or more, each with a single handicap, that differ in one seat
/// only. A script that never fired is left out, since it played just as its base player does.
pub(super) fn of<'a>(findings: &Findings<'a>) -> Option<Options<'a>> {
    let seated = |series: &Series<'a>| match series.arms[..] {
        [arm] => Some((arm, findings.seated(series.first)?)),
        _ => None,
    };
    let mut arms = findings.baselines().map(seated).collect::<Option<Vec<_>>>()?;
    let &(_, players) = arms.first().filter(|_| arms.len() > 2)?;
    let side =
        (0..2).find(|side| arms.iter().all(|(_, own)| own[1 - side] == players[1 - side]))?;
    let seat = &findings.run.game.sides[side].id;
    let script = |arm: &Counts| {
        findings.scripts.iter().find(|of| of.arm.arm == arm.name() && of.seat == seat)
    };
    let is_scripted = |arm: &Counts| script(arm).is_some();
    arms.retain(|(arm, _)| script(arm).is_none_or(ScriptUse::has_fired));
    let &(first, players) = arms.first().filter(|_| arms.len() > 1)?;
    let score = |arm: &Counts| arm.score(side).estimate;
    let &(best, _) = arms.iter().max_by(|a, b| score(a.0).total_cmp(&score(b.0)))?;
    // The best is picked after seeing the results, so the intervals allow for comparing every pair.
    let family = findings.family(arms.len() * (arms.len() - 1) / 2);
    let family = family.pooling(arms[1..].iter().map(|&(arm, _)| vec![[arm, first]]), side);
    let ranked = arms.iter().map(|&(arm, own)| {
        let over =
            |other| family.effect(&[[arm, other]], side).filter(|_| arm.index != other.index);
        let is_free = !is_scripted(arm) && arms.iter().filter(|of| !is_scripted(of.0)).count() == 1;
        let label = if is_free { "the bot's free choice" } else { own[side] };
        SideOption { name: own[side], label, arm, over_first: over(first), over_best: over(best) }
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|way| way.arm.index != best.index);
    sort_descending(&mut ranked, |way| score(way.arm));
    Some(Options { side, opponent: players[1 - side], ranked, first: players[side] })
}
