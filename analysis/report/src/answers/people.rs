//! Where the bots' games differ most from people's.

use crate::findings::{Figure, Findings, Topic, sort_descending};
use crate::words::{Unit, quoted};

/// The fewest games needed to compare with people.
const ENOUGH: u64 = 250;

/// The most gaps that a remark names.
const MOST_NAMED: usize = 2;

/// A remark on the main players' endings and use of cards. Their score stands beside people's on the first screen.
pub(super) fn gaps(findings: &Findings) -> Vec<String> {
    let main = findings.main_series().map(|main| &main.first.players);
    let mut comparisons =
        findings.beside_people().into_iter().filter(|of| of.arm.record.games() >= ENOUGH);
    let Some(comparison) = comparisons.find(|of| Some(&of.arm.arm.players) == main) else {
        return Vec::new();
    };
    let is_main = |figure: &&Figure| matches!(figure.topic, Topic::Ending | Topic::Use(None));
    let mut marked = Vec::from_iter(
        comparison.figures.iter().filter(is_main).filter(|figure| figure.is_marked()),
    );
    sort_descending(&mut marked, |figure| figure.gap().unwrap_or_default().abs());
    let told =
        Vec::from_iter(marked.iter().take(MOST_NAMED).filter_map(|figure| gap(findings, figure)));
    (!told.is_empty()).then(|| told.join(" ")).into_iter().collect()
}

fn gap(findings: &Findings, figure: &Figure) -> Option<String> {
    let values = [figure.players?.value, figure.people.value];
    let show =
        |share: f64| if share < 0.005 { "under 1%".to_owned() } else { Unit::Share.show(share, 0) };
    let ([bots, people], name) = (values.map(show), quoted(&figure.name));
    Some(match figure.side.map(|side| findings.words().the_by_id(side)) {
        Some(side) => format!(
            "As {side}, the bots play {bots} of their cards for {name}, against people's {people}."
        ),
        None => format!("{name} ends {bots} of the bots' games, and {people} of people's."),
    })
}
