//! Where the figures come from, and how to see the games behind them.

use std::cmp::Reverse;

use super::{Note, Section};
use crate::findings::{Counts, Findings, Finish, Kind};
use crate::table::Table;
use crate::words::{counted, shell_word};
use crate::{paths, redact};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (engine, study) = (&findings.run.engine, &findings.run.study);
    let introduction = format!(
        "Brink {} played these games from seed {}. The engine's signature is {}, and any build that has it plays \
         the same ones again. A run keeps every game as a row in the folder `games`.",
        engine.version, study.seed, engine.signature,
    );
    let mut section = Section::new("provenance", "Provenance", introduction);
    section
        .commands
        .push(Note { subject: "To play them all again".to_owned(), text: command(findings) });
    section.listings.extend(
        redact::study(&paths::hidden_in(study))
            .map(|text| Note { subject: "The study".to_owned(), text }),
    );
    Some(section.parts(examples(findings)).parts(failures(findings)))
}

/// The command that plays the run again.
fn command(findings: &Findings) -> String {
    let study = &findings.run.study;
    let games = study.games_override.map(|games| format!(" --games {games}")).unwrap_or_default();
    format!(
        "brink run {} --seed {}{games}{}",
        shell_word(paths::shown(&study.file)),
        study.seed,
        permission(findings)
    )
}

fn permission(findings: &Findings) -> &'static str {
    if findings.run.study.starts_programs { " --allow-commands" } else { "" }
}

fn show(findings: &Findings, counts: &Counts, deal: u64) -> String {
    format!(
        "brink show . --arm {} --deal {deal}{}",
        shell_word(&counts.arm.arm),
        permission(findings)
    )
}

fn examples(findings: &Findings) -> Option<Section> {
    let (words, counts) = (findings.words(), findings.most_even(findings.typical().next()?));
    let told = |name: String, (finish, &(_, deal)): (&Finish, &(u64, u64))| {
        (format!("{name}: “{}” on turn {}", words.0.endings[finish.ending].name, finish.turn), deal)
    };
    let typical = (0..findings.sides()).filter_map(|side| {
        let wins = counts.finishes.iter().filter(|(finish, _)| finish.winner == side);
        Some(told(
            format!("The commonest kind of win for {}", words.the(side)),
            wins.max_by_key(|(_, (games, _))| games)?,
        ))
    });
    let shortest =
        counts.finishes.first_key_value().map(|first| told("The shortest game".to_owned(), first));
    let extremes = findings.metrics.iter().zip(&counts.extremes).filter_map(|(metric, extreme)| {
        match (metric.kind, *extreme) {
            (Kind::Trait(own, _), Some((value @ 1.., Reverse(deal)))) => {
                Some((format!("{}: {value}", own.extreme), deal))
            }
            _ => None,
        }
    });
    let introduction = format!(
        "Run one of these in the report's folder to read a game move by move ({}).",
        words.setting(counts)
    );
    let mut section = Section::new("examples", "Games to read", introduction);
    let command = |(subject, deal)| Note { subject, text: show(findings, counts, deal) };
    section.commands = typical.chain(shortest).chain(extremes).map(command).collect();
    Some(section)
}

fn failures(findings: &Findings) -> Option<Section> {
    let rows = findings
        .arms
        .iter()
        .flat_map(|counts| counts.failures.iter().map(move |(&deal, cause)| (counts, deal, cause)));
    let table = Table::of("failed", "The first in each arm", rows)
        .text("Command", |&(counts, deal, _)| show(findings, counts, deal))
        .text("Cause", |(.., cause)| (*cause).clone());
    let introduction = format!(
        "Every range allows for any result of the {} that failed. Each can be played again up to its fault, which \
         also shows anything that an outside program wrote.",
        counted(findings.failed(), "game")
    );
    (findings.failed() > 0)
        .then(|| Section::new("failed", "Failed games", introduction).table(table.done()))
}
