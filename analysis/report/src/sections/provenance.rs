//! Where the figures come from, and how to see the games behind them.

use std::cmp::Reverse;

use brink_input::shell_word;

use super::{Note, Section, nested};
use brink_dataset::Study;

use crate::findings::{Counts, Findings, Finish, Kind};
use crate::redact;
use crate::table::Table;
use crate::words::counted;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (engine, study) = (&findings.run.engine, &findings.run.study);
    let introduction = format!(
        "Brink {} played these games from seed {}. The engine's signature is {}, and any build that has it plays \
         the same ones again. A run keeps every game as a row in the folder `games`.",
        engine.version, study.seed, engine.signature,
    );
    let games = study.games_override.map(|games| format!(" --games {games}")).unwrap_or_default();
    let file = shell_word(if study.file == Study::UNSAVED {
        "run.json"
    } else {
        redact::path(&study.file)
    });
    let verb = if findings.race.is_some() { "balance" } else { "run" };
    let command =
        format!("brink {verb} {file} --seed {}{games}{}", study.seed, permission(findings));
    let mut section = Section::new("provenance", "Where the figures come from", introduction);
    if !study.calls_functions {
        section.commands.push(Note { subject: "To play them all again".into(), text: command });
    }
    section
        .listings
        .extend(redact::study(study).map(|text| Note { subject: "The study".into(), text }));
    Some(
        section
            .parts(examples(findings).filter(|_| !study.calls_functions))
            .parts(failures(findings)),
    )
}

fn permission(findings: &Findings) -> &'static str {
    if findings.run.study.starts_programs { " --allow-commands" } else { "" }
}

/// The command that shows one game.
fn show(findings: &Findings, counts: &Counts, deal: u64) -> String {
    format!(
        "brink show . --arm {} --deal {deal}{}",
        shell_word(counts.name()),
        permission(findings)
    )
}

fn examples(findings: &Findings) -> Option<Section> {
    let (words, counts) = (findings.words(), findings.main_series()?.most_even);
    let told = |name: &str, (finish, &(_, deal)): (&Finish, &(u64, u64))| {
        (format!("{name}: “{}” on turn {}", words.0.endings[finish.ending].name, finish.turn), deal)
    };
    let mut games = Vec::new();
    for side in 0..findings.sides() {
        let wins = counts.finishes.iter().filter(|(finish, _)| finish.winner == side);
        let name = format!("The commonest kind of win for {}", words.the(side));
        games.extend(wins.max_by_key(|(_, (games, _))| games).map(|most| told(&name, most)));
    }
    games.extend(counts.finishes.first_key_value().map(|first| told("The shortest game", first)));
    for (metric, &extreme) in findings.metrics.iter().zip(&counts.extremes) {
        if let (Kind::Trait(own, _), Some((value @ 1.., Reverse(deal)))) = (metric.kind, extreme) {
            games.push((format!("{}: {value}", own.extreme), deal));
        }
    }
    let setting = words.setting(counts);
    let introduction =
        format!("Run one of these in the report's folder to read a game move by move ({setting}).");
    let command = |(subject, deal)| Note { subject, text: show(findings, counts, deal) };
    let commands = games.into_iter().map(command).collect();
    Some(Section { commands, ..Section::new("examples", "Games to read", introduction) })
}

fn failures(findings: &Findings) -> Option<Section> {
    let table =
        Table::of("failed", "The first in each arm", nested(findings.arms, |of| &of.failures))
            .text("Command", |(counts, (&deal, _))| show(findings, counts, deal))
            .text("Cause", |(_, (_, cause))| cause);
    let introduction = format!(
        "Every range allows for any result of the {} that failed. Each can be played again up to its fault, which \
         also shows anything that an outside program wrote.",
        counted(findings.failed(), "game")
    );
    (findings.failed() > 0)
        .then(|| Section::new("failed", "Failed games", introduction).table(table.done()))
}
