//! Self-play beside people's games.

mod charts;
mod tables;

use brink_dataset::Arm;
use brink_kernel::reference::Source;

use super::{Note, Section};
use crate::answers::{departures, notable};
use crate::chart::VARIANT_COLOURS;
use crate::findings::{FEWEST, Figure, Findings, HumanComparison, MOST_ARMS};
use crate::words::{self, count, counted};

/// The arms that the page has room for, each with the name that tells it from the others.
struct Panel<'a> {
    findings: &'a Findings<'a>,
    arms: Vec<(String, &'a HumanComparison<'a>)>,
    /// The players, rules and handicap that all these arms share, in words.
    setting: String,
}

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (people, panel) = (findings.run.game.reference.as_ref()?, Panel::of(findings)?);
    let mut introduction = format!(
        "Each player against itself with {}, the handicap that people use. The main figures are the \
         score, the endings and each side's use of cards. The tables mark a share that is more than {} \
         from people's, unless it rests on under {FEWEST} games or plays. A gap may be a weakness of the \
         player, a habit of people, or luck in a small sample of their games.",
        findings.words().handicap(findings.human_comparisons[0].arm),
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
    for Source { covers, origin, limits, .. } in &people.sources {
        section.sources.push(Note { subject: covers.clone(), text: format!("{origin} {limits}") });
    }
    Some(section)
}

impl<'a> Panel<'a> {
    fn of(findings: &'a Findings) -> Option<Panel<'a>> {
        let (words, first) = (findings.words(), findings.human_comparisons.first()?.arm);
        let shown = || findings.human_comparisons.iter().take(VARIANT_COLOURS.len());
        let has_variants = shown().any(|other| other.arm.arm.variant != first.arm.variant);
        let has_players = shown().any(|other| other.arm.arm.players != first.arm.players);
        let name = |arm: &Arm| match (has_variants, has_players) {
            (true, true) => format!("{}, {}", arm.players, arm.label()),
            (true, false) => arm.label().to_owned(),
            (false, _) => arm.players.clone(),
        };
        let players = if has_players { "self-play" } else { &words.players(first.arm) };
        let rules = if has_variants { "" } else { &format!(" · {}", words::rules(first.arm)) };
        let setting = format!("{players}{rules} · {}", words.handicap(first));
        Some(Panel { findings, arms: shown().map(|of| (name(of.arm.arm), of)).collect(), setting })
    }

    /// The figures that `is_wanted` picks, each with its index, which is the same in every arm's list of figures.
    fn figures(&self, is_wanted: impl Fn(&Figure) -> bool) -> Vec<(usize, &'a Figure<'a>)> {
        self.arms[0].1.figures.iter().enumerate().filter(|(_, figure)| is_wanted(figure)).collect()
    }

    fn cautions(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for (name, comparison) in &self.arms {
            let (games, tallied) = (comparison.arm.record.games(), comparison.tallied);
            let untallied = format!(
                "The folder's tallies, which give the figures for turns and cards, cover {} of its {}.",
                count(tallied),
                counted(games, "game"),
            );
            let texts = [departures(comparison), (tallied != games).then_some(untallied)];
            notes.extend(
                texts.into_iter().flatten().map(|text| Note { subject: name.clone(), text }),
            );
        }
        notes
    }
}
