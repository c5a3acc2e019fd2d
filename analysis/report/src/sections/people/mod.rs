//! Self-play beside people's games.

mod charts;
mod tables;

use brink_kernel::reference::Citation;

use super::{Note, Section};
use crate::chart::VARIANT_COLOURS;
use crate::findings::{FEWEST, Figure, Findings, HumanComparison, MOST_ARMS, NOTABLE};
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
        "Each bot against itself with {}, the handicap that people use. The tables mark a share that is more than {} \
         from people's, and an ending that is over twice or under half as common, unless it rests on under {FEWEST} games \
         or plays. A gap may be a weakness of the bot, a habit of people, or luck in a small sample of their games.",
        findings.words().handicap(panel.arms[0].1.arm),
        words::points(NOTABLE),
    );
    if findings.beside_people().len() > panel.arms.len() {
        introduction +=
            &format!(" Only the first few arms are shown; the CSV files have up to {MOST_ARMS}.");
    }
    let mut section = Section::new("people", "Beside people", introduction)
        .charts(charts::outcomes(&panel))
        .charts(charts::turns(&panel))
        .charts(charts::uses(&panel));
    section.tables = tables::all(&panel);
    section.cautions = panel.cautions();
    for Citation { covers, origin, limits, .. } in &people.sources {
        section.sources.push(Note { subject: covers.clone(), text: format!("{origin} {limits}") });
    }
    Some(section)
}

impl<'a> Panel<'a> {
    fn of(findings: &'a Findings) -> Option<Panel<'a>> {
        let (words, all) = (findings.words(), findings.beside_people());
        let first = all.first()?.arm;
        let setting =
            format!("{} · bots in self-play · {}", words::label(first.arm), words.handicap(first));
        let arms =
            all.into_iter().take(VARIANT_COLOURS.len()).map(|of| (of.arm.arm.players.clone(), of));
        Some(Panel { findings, arms: arms.collect(), setting })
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
            notes.extend(
                (tallied != games).then(|| Note { subject: name.clone(), text: untallied }),
            );
        }
        notes
    }
}
