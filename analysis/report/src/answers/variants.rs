//! Which variants move the balance, and which gives the most even game.

use brink_stats::{Rotation, Verdict};

use super::{ANSWER_ROWS, Answer};
use crate::findings::{Comparison, Counts, Effect, Evenness, Findings, sort_descending};
use crate::sections::{handicap, scores};
use crate::table::Table;
use crate::words::{self, Unit, capitalised, first_few, percent, quoted};

/// The most variants that the verdict names as helping one side, and the most that a remark names.
pub(super) const MOST_IN_VERDICT: usize = 2;
const MOST_NAMED: usize = 8;

/// The share of drawn games from which a verdict mentions them.
const MANY_DRAWS: f64 = 0.1;

pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let main = findings.main_series().filter(|_| findings.race.is_none())?;
    let seated =
        findings.comparisons.iter().filter(|of| of.series.first.players == main.first.players);
    let mut acted = Vec::from_iter(seated.clone().filter(|of| !of.is_inert()));
    sort_descending(&mut acted, |of| of.overall.size());
    let standings = findings.by_evenness();
    let mut answer = match (&standings[..], seated.count()) {
        (_, 0) => return None,
        ([_], _) if findings.inert_variants().len() + 1 == findings.variants().count() => {
            Answer::new(
                "variants",
                "No variant ever acted: every game went just as it did without it.",
            )
        }
        ([_], _) => Answer::new(
            "variants",
            format!(
                "With {}, no variant acted at the handicaps that it shares with the baseline.",
                quoted(&main.first.players)
            ),
        ),
        ([one, other], _) => {
            let [variant, baseline] =
                if one.series.is_baseline { [other, one] } else { [one, other] };
            let verdict = format!(
                "{} {}",
                effects(findings, &acted, MOST_IN_VERDICT),
                figure(findings, variant, baseline)
            );
            Answer::new("variants", verdict)
        }
        _ => {
            let verdict = format!(
                "{} {}",
                effects(findings, &acted, MOST_IN_VERDICT),
                most_even(findings, &standings)
            );
            Answer::new("variants", verdict.trim_end()).and(rest(findings, &acted))
        }
    };
    if let [best, next, ..] = &standings[..]
        && best.surely_beats(next)
        && !has_better_handicap(findings, &standings)
        && (!best.is_uneven() || best.gap <= findings.margin())
    {
        answer.advice = Some(format!("For the most even game, play {}.", name(findings, best)));
    }
    let open = why_open("every variant", &Vec::from_iter(acted.iter().map(|of| of.overall)));
    Some(shown(findings, answer.and(open), &standings))
}

/// Whether some larger handicap gave a more even game than the first of `standings`, which are each at their smallest.
fn has_better_handicap(findings: &Findings, standings: &[Evenness]) -> bool {
    let is_nearer = |arm: &Counts, side| {
        (arm.score(side).estimate - findings.even_score()).abs() < standings[0].gap
    };
    let mut arms = standings.iter().flat_map(|of| &of.series.arms);
    arms.any(|arm| findings.reported_sides().all(|side| is_nearer(arm, side)))
}

/// The handicap that all of `standings` have, if it is the same and the study also played others.
fn one_of_several_handicaps(findings: &Findings, standings: &[Evenness]) -> Option<String> {
    let handicap = |of: &Evenness| findings.words().handicap(of.arm);
    let has_others = standings.iter().any(|of| of.series.arms.len() > 1);
    Some(handicap(standings.first()?))
        .filter(|first| has_others && standings.iter().all(|of| handicap(of) == *first))
}

/// `answer`, with the chart and the table of the baseline, the most even variant and those that matter most.
pub(super) fn shown(findings: &Findings, answer: Answer, standings: &[Evenness]) -> Answer {
    let (words, mut rows) = (findings.words(), Vec::from_iter(standings.iter().enumerate()));
    let size = |of: &Evenness| of.comparison.map_or(f64::MAX, |of| of.overall.size());
    sort_descending(&mut rows, |&(place, of)| if place == 0 { f64::MAX } else { size(of) });
    let has_fair =
        |of: &Evenness| of.series.fair_handicap().is_some() && findings.has_usual_unit(of.series);
    // Fair handicaps are shown if most have one, including all that the verdict may name.
    let matters = |of: &&Evenness| of.comparison.is_none_or(|of| of.overall.is_finding());
    let by_handicap = standings.iter().filter(matters).all(has_fair)
        && 4 * standings.iter().filter(|of| has_fair(of)).count() >= 3 * standings.len();
    let rows = rows.into_iter().map(|(_, of)| of).filter(|of| !by_handicap || has_fair(of));
    let rows = Vec::from_iter(rows.take(ANSWER_ROWS));
    let mut chart = match by_handicap {
        true => handicap::fair_chart(findings, rows.iter().map(|of| of.series)),
        false => scores::chart_of(findings, rows.iter().map(|of| of.arm), ANSWER_ROWS),
    };
    if let Some(chart) = chart.as_mut().filter(|_| rows.len() < standings.len()) {
        chart.title += &format!(", for {} of {} sets of rules", rows.len(), standings.len());
    }
    let mut importance = Vec::from_iter(0..rows.len());
    importance.sort_by(|&one, &other| rows[one].gap.total_cmp(&rows[other].gap));
    let mut table = Table::of("arms", "From the most even", importance.iter().map(|&at| rows[at]))
        .text("Rules", |of| words::label(of.arm.arm))
        .context("Handicap", |of| words.handicap(of.arm));
    let handicap = one_of_several_handicaps(findings, standings);
    let handicap = handicap.map_or(String::new(), |handicap| format!(" with {handicap}"));
    for side in findings.reported_sides() {
        table =
            table.interval(&format!("{} wins{handicap}", words.side(side)), Unit::Share, |of| {
                of.arm.score(side)
            });
    }
    if by_handicap {
        table = table.shown_as(
            "Fair handicap",
            |fair| Unit::Handicap(words).show(fair, 1),
            |of| Some(of.series.fair_handicap()?.estimate),
        );
    }
    answer.shown_by(chart, Table { importance, ..table.done() })
}

fn title(findings: &Findings, comparison: &Comparison) -> String {
    quoted(words::label(comparison.series.first)) + &findings.words().own_handicap(comparison)
}

/// For each side, a clause on which of the `acted` comparisons help it; and then, of three sides, on which hurt it. A clause
/// names about `most`.
pub(super) fn clauses(findings: &Findings, acted: &[&Comparison], most: usize) -> [Vec<String>; 2] {
    let (words, has_two_sides) = (findings.words(), findings.contenders() == 2);
    let clause = |side: usize, verdict: Verdict, verb: &str| {
        // Of two sides, what hurts the first helps the second.
        let (measured, verdict) =
            if has_two_sides && side == 1 { (0, Verdict::Hurts) } else { (side, verdict) };
        let found = acted.iter().filter(|of| of.side == measured && of.overall.verdict == verdict);
        let names = Vec::from_iter(found.map(|of| title(findings, of)));
        let (ending, most) = (
            if names.len() == 1 { "s" } else { "" },
            if names.len() == most + 1 { names.len() } else { most },
        );
        (!names.is_empty())
            .then(|| format!("{} {verb}{ending} {}", first_few(names, most), words.the(side)))
    };
    let clauses = |verdict, verb| {
        Vec::from_iter((0..findings.contenders()).filter_map(|side| clause(side, verdict, verb)))
    };
    [
        clauses(Verdict::Helps, "help"),
        if has_two_sides { Vec::new() } else { clauses(Verdict::Hurts, "hurt") },
    ]
}

/// A sentence on which of the `acted` comparisons move the balance, and which way.
fn effects(findings: &Findings, acted: &[&Comparison], most: usize) -> String {
    let found = clauses(findings, acted, most);
    let subject = match acted.iter().all(|of| of.series.first.arm == acted[0].series.first.arm) {
        true => acted.first().map(|only| title(findings, only)),
        false => None,
    };
    let margin = words::points(findings.margin());
    let is_settled = acted.iter().all(|of| of.overall.verdict == Verdict::NoEffect);
    match (found.iter().find(|clauses| !clauses.is_empty()), subject) {
        (Some(clauses), _) => format!("In the bots' games, {}.", clauses.join(", while ")),
        (None, Some(name)) if is_settled => {
            format!("{name} moves the balance of the bots' games by less than {margin}.")
        }
        (None, None) if is_settled => {
            format!("No variant moves the balance of the bots' games by {margin}.")
        }
        (None, Some(name)) => format!("These games cannot tell whether {name} moves the balance."),
        (None, None) => "These games show no variant that surely moves the balance.".to_owned(),
    }
}

/// A sentence on how a single variant compares with the baseline.
pub(super) fn figure(findings: &Findings, variant: &Evenness, baseline: &Evenness) -> String {
    let words = findings.words();
    if let [Some(before), Some(after)] = [baseline, variant].map(|of| of.series.fair_handicap()) {
        let [before, after] = [before, after].map(|fair| Unit::Handicap(words).parts(fair).0);
        return match findings.has_usual_unit(variant.series) {
            true => {
                format!("The fair handicap is {after} with that change, and {before} before it.")
            }
            false => format!(
                "The fair handicap is {after} with that change, in {}.",
                words.unit(variant.series.first)
            ),
        };
    }
    let change = |&side: &usize| {
        (variant.arm.score(side).estimate - baseline.arm.score(side).estimate).abs()
    };
    let side = findings
        .reported_sides()
        .max_by(|one, other| change(one).total_cmp(&change(other)))
        .unwrap_or(0);
    let [with, without] = [variant, baseline].map(|of| percent(of.arm.score(side)));
    format!(
        "{} wins {with} with that change, and {without} before it.{}",
        capitalised(&words.the(side)),
        many_draws(variant)
    )
}

/// A sentence to follow a score, if much of that score comes from draws.
pub(super) fn many_draws(Evenness { arm, .. }: &Evenness) -> String {
    let draws = arm.record.share(arm.record.draws() as f64).filter(|of| of.estimate >= MANY_DRAWS);
    draws.map_or(String::new(), |of| {
        format!(" That counts a draw as a shared win, and {} of the games are drawn.", percent(of))
    })
}

/// Like "“Turn Zero” with no handicap".
fn name(findings: &Findings, of: &Evenness) -> String {
    format!("{} with {}", rules(of), findings.words().handicap(of.arm))
}

fn rules(of: &Evenness) -> String {
    match words::label(of.arm.arm) {
        label if of.series.is_baseline => format!("the {}", label.to_lowercase()),
        label => quoted(label),
    }
}

/// A sentence on the most even rules, unless the games cannot tell those from the least even.
fn most_even(findings: &Findings, standings: &[Evenness]) -> String {
    let (best, others) = (&standings[0], &standings[1..]);
    let (subject, name) = match one_of_several_handicaps(findings, standings) {
        Some(handicap) => (format!("With {handicap}, the most even game"), rules(best)),
        None if has_better_handicap(findings, standings) => {
            ("At the smallest handicaps, the most even game".to_owned(), name(findings, best))
        }
        None => ("The most even game".to_owned(), name(findings, best)),
    };
    let unbeaten_baseline =
        others.iter().find(|of| of.series.is_baseline && !best.surely_beats(of));
    match others.iter().filter(|other| best.surely_beats(other)).count() {
        0 => String::new(),
        _ if let Some(baseline) = unbeaten_baseline => {
            format!("No variant is surely more even than {}.", rules(baseline))
        }
        beaten if beaten == others.len() => format!("{subject} is {name}."),
        _ => format!("{subject} looks to be {name}, but others come close."),
    }
}

/// Remarks that name the variants which the verdict does not.
fn rest(findings: &Findings, acted: &[&Comparison]) -> Vec<String> {
    let margin = words::points(findings.margin());
    let told = |is_wanted: &dyn Fn(&[Verdict]) -> bool, opening: &str| {
        let of_variant = |of: &&&Comparison| {
            let sides = acted.iter().filter(|other| other.series.first.arm == of.series.first.arm);
            of.side == 0 && is_wanted(&Vec::from_iter(sides.map(|other| other.overall.verdict)))
        };
        let names = Vec::from_iter(acted.iter().filter(of_variant).map(|of| title(findings, of)));
        (!names.is_empty()).then(|| format!("{opening} {}.", first_few(names, MOST_NAMED)))
    };
    let is_finding = |verdict: &Verdict| matches!(verdict, Verdict::Helps | Verdict::Hurts);
    let in_full = Some(effects(findings, acted, MOST_NAMED))
        .filter(|all| *all != effects(findings, acted, MOST_IN_VERDICT));
    let idle = told(
        &|all| all.iter().all(|&of| of == Verdict::NoEffect),
        &format!("The balance moves by less than {margin} with"),
    );
    let open = told(
        &|all| all.contains(&Verdict::TooFewGames) && !all.iter().any(is_finding),
        "These games cannot tell whether the balance moves with",
    );
    [in_full, idle, open].into_iter().flatten().collect()
}

/// Why some of `effects` have no verdict, and what would give them one. `what` names them, as in "To settle every card".
pub(crate) fn why_open(what: &str, effects: &[Effect]) -> Option<String> {
    let depends_on_packs =
        effects.iter().any(|of| matches!(of.disagreeing, Some(Rotation::Packs(_))));
    let needed =
        effects.iter().filter_map(|of| of.games_needed).max().filter(|_| !depends_on_packs);
    let needed = needed.map(|games| {
        format!("To settle {what} would take {} games of each, or more.", words::roughly(games))
    });
    let disagree = effects.iter().find_map(|effect| effect.disagreeing);
    let disagree =
        disagree.map(|of| format!("Where the {}s disagree, more games cannot help.", of.noun()));
    let failed = effects.iter().any(|effect| effect.has_too_many_failures);
    let failed = failed.then(|| "Too many games failed for more games to settle it.".to_owned());
    Some(Vec::from_iter([needed, disagree, failed].into_iter().flatten()).join(" "))
        .filter(|text| !text.is_empty())
}
