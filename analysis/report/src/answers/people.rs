//! How closely the simulated players' games resemble human games.

use super::Answer;
use crate::findings::{Figure, Findings, HumanComparison, NOTABLE, Topic, sort_descending};
use crate::words::{self, Unit, capitalised, counted, listed};

/// The fewest games needed to compare with people. With fewer, luck alone often moves a share by [`NOTABLE`].
const ENOUGH: u64 = 250;

/// The most gaps that a sentence names.
const MOST_NAMED: usize = 3;

pub(super) fn answer(findings: &Findings, comparison: &HumanComparison) -> Answer {
    let (words, counts) = (findings.words(), comparison.arm);
    let is_main = |figure: &&Figure| {
        matches!(figure.topic, Topic::Score | Topic::Ending | Topic::Use(None))
            && figure.players.is_some()
    };
    let main: Vec<_> = comparison.figures.iter().filter(is_main).collect();
    let mut marked: Vec<_> = main.iter().filter(|figure| figure.is_marked()).collect();
    sort_descending(&mut marked, |figure| figure.gap().unwrap_or_default().abs());

    let (name, all, games) = (&counts.arm.players, main.len(), counts.record.games());
    let headline = match marked.len() {
        _ if games < ENOUGH => format!("There are too few games to compare “{name}” with people."),
        0 => format!("“{name}” is close to people on all {all} main figures."),
        some => format!("“{name}” differs from people on {some} of {all} main figures."),
    };
    let overall = comparison.figures.iter().filter_map(|figure| overall(findings, figure));
    let mut detail = overall.map(|clause| capitalised(&clause) + ".").collect::<Vec<_>>().join(" ");
    marked.retain(|figure| figure.topic != Topic::Score && games >= ENOUGH);
    if !marked.is_empty() {
        let gaps = marked.iter().take(MOST_NAMED).map(|figure| gap(findings, figure));
        detail += &format!(" Gaps of over {} include {}.", notable(), listed(gaps));
    }
    detail.extend(departures(comparison).map(|sentence| format!(" {sentence}")));
    Answer::new("people", headline, detail, words.setting(counts))
}

/// [`NOTABLE`] in words, like "6 points".
pub(crate) fn notable() -> String {
    counted((NOTABLE * 100.0).round() as u64, "point")
}

/// A sentence on how an arm's rules differ from people's, if they do.
pub(crate) fn departures(comparison: &HumanComparison) -> Option<String> {
    let settings = words::settings(&comparison.departures)?;
    Some(format!("People did not play these rules, which set {settings}."))
}

fn overall(findings: &Findings, figure: &Figure) -> Option<String> {
    let (people, players) = (figure.people.value, figure.players?);
    match figure.topic {
        Topic::Score => Some(format!(
            "{} scores {}, against {} among people",
            findings.words().the_by_id(figure.side?),
            Unit::Share.with_range(players.interval?),
            Unit::Share.show(people, 1),
        )),
        Topic::Length => Some(format!(
            "a game has {:.1} turns against their {people:.1}{}",
            players.value,
            findings.words().extra_turn().map(|rule| format!(", {rule}")).unwrap_or_default(),
        )),
        _ => None,
    }
}

fn gap(findings: &Findings, figure: &Figure) -> String {
    let subject = match figure.side {
        Some(side) => format!("{} plays for “{}”", findings.words().side_by_id(side), figure.name),
        None => format!("the ending “{}”", figure.name),
    };
    let [players, people] = [figure.players.unwrap_or(figure.people), figure.people]
        .map(|measured| Unit::Share.show(measured.value, 0));
    format!("{subject} ({players} against {people})")
}
