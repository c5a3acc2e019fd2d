//! What each variant does.

use brink_stats::Verdict;

use super::{Answer, MOST, usage};
use crate::findings::{Change, Comparison, Effect, Findings, sort_descending};
use crate::words::{self, Unit, counted, listed};

/// The most changes besides the score that a sentence names. Even beyond this, it names every large change in the
/// endings, and one change of another kind.
const MOST_CHANGES: usize = 3;

pub(super) fn all(findings: &Findings) -> Vec<Answer> {
    // Where only two sides can win, the second's score mirrors the first's.
    let is_telling = |of: &&Comparison| of.side == 0 || findings.contenders() > 2;
    let mut comparisons: Vec<_> = findings.comparisons.iter().filter(is_telling).collect();
    comparisons.retain(|of| !of.is_inert());
    sort_descending(&mut comparisons, |of| of.overall.size());
    comparisons
        .sort_by_key(|of| (!of.overall.is_finding(), of.overall.verdict == Verdict::TooFewGames));
    let open = comparisons.iter().filter(|of| of.overall.verdict == Verdict::TooFewGames).count();
    if comparisons.len() <= MOST && open <= 2 {
        return comparisons.iter().map(|comparison| variant(findings, comparison)).collect();
    }
    // Among many comparisons, the largest effects are partly luck. So give an overview, and single out only sure ones.
    let found = comparisons.iter().filter(|of| of.overall.is_finding()).take(MOST);
    let effects: Vec<_> = comparisons.iter().map(|of| of.overall).collect();
    let (headline, detail) = count_verdicts(findings, &effects, "comparison", "with the baseline");
    let overview = Answer::new("variants", headline, detail, "every variant and seating");
    [overview].into_iter().chain(found.map(|comparison| variant(findings, comparison))).collect()
}

/// A headline and its detail on how many of `effects` have each verdict. `noun` and `rest` say what is counted: "card"
/// and "dealt to a side" give "Of 12 cards dealt to a side, …".
pub(crate) fn count_verdicts(
    findings: &Findings,
    effects: &[Effect],
    noun: &str,
    rest: &str,
) -> (String, String) {
    let having = |verdict| effects.iter().filter(|effect| effect.verdict == verdict).count();
    let [idle, open, inert] = [Verdict::NoEffect, Verdict::TooFewGames, Verdict::Inert].map(having);
    let all = format!("{} {rest}", counted(effects.len() as u64, noun));
    let (all, margin) = (all.trim_end(), words::points(findings.margin()));
    let headline = match effects.len() - idle - open - inert {
        0 if inert == effects.len() => format!("Of {all}, none ever changed a game."),
        0 if inert + open == 0 => format!("Of {all}, none shows as much as {margin}."),
        0 if inert + idle == 0 && open > 1 => {
            format!("There are too few games to judge any of {all}.")
        }
        0 if inert + idle == 0 => format!("There are too few games to judge {all}."),
        0 => format!("Of {all}, none shows a sure effect."),
        1 => format!("Of {all}, one shows a sure effect."),
        found => format!("Of {all}, {found} show a sure effect."),
    };
    let mut detail = String::new();
    if inert > 0 {
        detail += &format!("For {inert}, every game went the same either way. ");
    }
    if idle > 0 {
        detail += &format!("For {idle}, any effect is under {margin}. ");
    }
    let spoiled = effects.iter().filter(|effect| effect.has_too_many_failures).count();
    if spoiled > 0 {
        detail += &format!("For {spoiled}, too many games failed to tell. ");
    }
    if let Some(games) = effects.iter().filter_map(|effect| effect.games_needed).max() {
        let (games, open) = (words::roughly(games), open - spoiled);
        let which = match open {
            1 => "the one left",
            _ if open == effects.len() => "them",
            _ => &format!("the other {open}"),
        };
        detail += &format!("About {games} games an arm, or fewer, would settle {which}. ");
    }
    (headline, detail + "The verdicts allow for the number of comparisons.")
}

fn variant(findings: &Findings, comparison: &Comparison) -> Answer {
    let (words, series) = (findings.words(), &comparison.series);
    let (side, effect) = (words.the(comparison.side), comparison.overall);
    let name = format!("“{}”{}", series.first.label(), words.own_handicap(comparison));
    let margin = words::points(findings.margin());
    let headline = match effect.verdict {
        Verdict::Helps => format!("{name} helps {side}."),
        Verdict::Hurts => format!("{name} hurts {side}."),
        Verdict::NoEffect => format!("{name} makes less than {margin} of difference to {side}."),
        Verdict::Inert => format!("{name} never acted."),
        Verdict::TooFewGames => {
            format!("There are too few games to tell what {name} does to {side}.")
        }
    };
    let mut detail = measured(&side, effect, &basis(findings, comparison));
    let level = series.arms.iter().find(|of| of.handicap_side.is_none() || series.arms.len() == 1);
    if let Some(arm) = level {
        let at = if series.arms.len() > 1 { " with no handicap" } else { "" };
        let score = Unit::Share.with_range(arm.score(comparison.side));
        detail += &format!(" Under it{at}, {side} scores {score}.");
    }
    if let Some(reason) = words.no_fair_handicap(series)
        && series.arms.len() > 2
        && series.fair.is_some()
    {
        detail += &format!(" These games cannot place its fair handicap. {reason}");
    }
    if let Some((worth, fair)) = series.worth.zip(series.fair_handicap()) {
        detail += &format!(
            " In {} that is worth {}, and the fair handicap becomes {}.",
            words.unit(series.first),
            Unit::Worth.with_range(worth),
            Unit::Handicap(words).with_range(fair),
        );
    } else if let Some(fair) = series.fair_handicap().filter(|_| !findings.has_usual_unit(series)) {
        let (unit, fair) = (words.unit(series.first), Unit::Handicap(words).with_range(fair));
        detail += &format!(" Its fair handicap, in {unit}, is {fair}.");
    }
    detail.extend(usage::sentences(findings, series).iter().map(|text| format!(" {text}")));
    detail += &other_changes(&comparison.changes);
    let setting = format!("{} · against the baseline", words.players(series.first));
    Answer::new("variants", headline, detail, setting)
}

/// Sentences on the size of an effect on `side`. `basis` ends the first, like ", on average over 3 handicaps".
pub(crate) fn measured(side: &str, effect: Effect, basis: &str) -> String {
    let change = Unit::Change.with_range(effect.interval);
    let mut text = format!("The measured change in the score of {side} is {change}{basis}.");
    if effect.interval.excludes_zero() && effect.verdict == Verdict::TooFewGames {
        let (_, range) = Unit::Change.parts(effect.simultaneous);
        text += &format!(" Allowing for the other comparisons, it may be anything from {range}.");
    }
    if let Some(games) = effect.games_needed.map(words::roughly) {
        text += &format!(" About {games} games an arm, or fewer, would settle it.");
    } else if effect.has_too_many_failures {
        text += " Too many games failed for more games to settle it.";
    }
    text
}

/// A sentence on those of `changes` that are sure, if any are.
pub(crate) fn other_changes(changes: &[Change]) -> String {
    let sure = changes.iter().filter(|change| change.interval.excludes_zero());
    let (large, others): (Vec<&Change>, Vec<_>) = sure.partition(|of| of.is_large_ending());
    let others = others.into_iter().take(MOST_CHANGES.saturating_sub(large.len()).max(1));
    let told = listed(others.chain(large).map(|of| {
        format!("{} by {}", words::metric(of.metric), Unit::of_change(of).with_range(of.interval))
    }));
    if told.is_empty() { told } else { format!(" It changes {told}.") }
}

/// The handicaps at which a comparison was made, as the end of a sentence.
fn basis(findings: &Findings, comparison: &Comparison) -> String {
    let pairs =
        comparison.arms.iter().map(|(pair, _)| pair.map(|of| findings.words().handicap(of)));
    let pairs: Vec<_> = pairs.collect();
    let shared = pairs.iter().find(|[own, other]| own == other);
    match (comparison.shared_handicaps, shared, &pairs[..]) {
        (1, Some([both, _]), _) => format!(" with {both}"),
        (_, _, [[own, other]]) => format!(", playing with {own} where the baseline has {other}"),
        (0, ..) => ", setting each of its own handicaps against the baseline's nearest".to_owned(),
        (count, ..) => format!(", on average over {count} handicaps"),
    }
}
