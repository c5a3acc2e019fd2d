//! Self-play beside people's games.

mod charts;
mod tables;

use brink_kernel::reference::Source;

use super::{Note, Section};
use crate::answers::{departures, notable};
use crate::chart::SOURCE_COLOURS;
use crate::findings::{FEWEST, Figure, Findings, HumanComparison, MOST_ARMS};
use crate::words::{count, counted};

/// The arms that the page has room for, each with the name that tells it from the others.
struct Panel<'a> {
    findings: &'a Findings<'a>,
    arms: Vec<(String, &'a HumanComparison<'a>)>,
}

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (people, panel) = (findings.run.game.reference.as_ref()?, Panel::of(findings)?);
    let mut introduction = format!(
        "Each player against itself with {}, the handicap that people use. The main figures are the \
         score, the endings and each side's use of cards. The tables mark a share that is more than {} \
         from people's, unless it rests on under {FEWEST} games or plays. A gap may be a weakness of the \
         player, a habit of people, or luck in a small sample of their games.",
        panel.handicap(),
        notable(),
    );
    if findings.human_comparisons.len() > panel.arms.len() {
        introduction +=
            &format!(" Only the first few arms are shown; the CSV files have up to {MOST_ARMS}.");
    }
    let mut section = Section::new("people", "Beside people", introduction)
        .charts(charts::outcomes(&panel))
        .charts(charts::turns(&panel))
        .charts(charts::uses(&panel));
    section.tables = tables::all(&panel);
    section.cautions = panel.cautions();
    let source = |source: &Source| Note {
        subject: source.covers.clone(),
        text: format!("{} {}", source.origin, source.limits),
    };
    section.sources = people.sources.iter().map(source).collect();
    Some(section)
}

impl<'a> Panel<'a> {
    fn of(findings: &'a Findings) -> Option<Panel<'a>> {
        let arm = |human_comparison: &HumanComparison| findings.arms[human_comparison.arm].arm;
        let first = arm(findings.human_comparisons.first()?);
        let shown = findings.human_comparisons.iter().take(SOURCE_COLOURS.len() - 1);
        let has_variants = shown.clone().any(|other| arm(other).variant != first.variant);
        let has_players = shown.clone().any(|other| arm(other).players != first.players);
        let name = |human_comparison: &HumanComparison| match (
            has_variants,
            has_players,
            arm(human_comparison),
        ) {
            (true, true, arm) => format!("{}, {}", arm.players, arm.variant),
            (true, false, arm) => arm.variant.clone(),
            (false, _, arm) => arm.players.clone(),
        };
        Some(Panel {
            findings,
            arms: shown
                .map(|human_comparison| (name(human_comparison), human_comparison))
                .collect(),
        })
    }

    fn handicap(&self) -> String {
        self.findings.words().handicap(&self.findings.arms[self.arms[0].1.arm])
    }

    /// What all its arms have in common.
    fn setting(&self) -> String {
        let arms = || {
            self.arms
                .iter()
                .map(|(_, human_comparison)| self.findings.arms[human_comparison.arm].arm)
        };
        let (words, first) = (self.findings.words(), self.findings.arms[self.arms[0].1.arm].arm);
        let players = arms().all(|arm| arm.players == first.players).then(|| words.players(first));
        let rules = arms().all(|arm| arm.variant == first.variant);
        let rules = rules.then(|| format!("{} rules", first.variant));
        let parts = [players.or(Some("self-play".to_owned())), rules, Some(self.handicap())];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// The figures that `is_wanted` picks, each with its place among every arm's.
    fn figures(&self, is_wanted: impl Fn(&Figure) -> bool) -> Vec<(usize, &'a Figure<'a>)> {
        self.arms[0].1.figures.iter().enumerate().filter(|(_, figure)| is_wanted(figure)).collect()
    }

    fn cautions(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for (name, human_comparison) in &self.arms {
            let games = self.findings.arms[human_comparison.arm].record.games();
            let shortfall = (human_comparison.tallied != games).then(|| {
                format!(
                    "The folder's tallies, which give the figures for turns and cards, cover {} of its {}.",
                    count(human_comparison.tallied),
                    counted(games, "game"),
                )
            });
            let texts = departures(human_comparison).into_iter().chain(shortfall);
            notes.extend(texts.map(|text| Note { subject: name.clone(), text }));
        }
        notes
    }
}
