//! The report of `brink league`: the balance in a table of real results.

mod answer;
mod beside;
mod figures;
mod sections;
mod summary;

use std::path::Path;

use brink_dataset::Results;
use brink_kernel::Description;
use brink_study::season::Season;

use self::beside::Beside;
use self::figures::League;
use crate::document::Document;
use crate::findings::{CountedRun, Findings};
use crate::words::{Words, counted};
use crate::{Digest, Error};

const GLOSSARY: &str = "A score is how often a side wins, with a draw shared. A point is one percentage point of that. A \
    range holds the truth 95 times in 100. The score between equal players is what is left once each player's own strength is \
    allowed for, which the table's games measure.";

/// Writes the report on a `season` of a two-sided `game` into the folder that `out` gives, once there is a report to write.
/// `file` names its table, and `beside` is a simulation to set it against.
pub fn write_league(
    game: &Description,
    (file, season): (&str, &Season),
    beside: Option<&Results>,
    out: impl FnOnce() -> Result<std::path::PathBuf, brink_dataset::Error>,
) -> Result<(std::path::PathBuf, Digest), Error> {
    let league = League::of(Words(game), season);
    let counted_run = beside.map(CountedRun::read).transpose()?;
    let findings = counted_run.as_ref().map(Findings::of).transpose()?;
    let beside = beside.zip(findings.as_ref()).map(|(results, findings)| {
        Beside::of(&league, findings)
            .map_err(|cause| Error::NotBeside(results.dir().to_owned(), cause))
    });
    let (beside, games) =
        (beside.transpose()?, counted(season.games.len() as u64, "recorded game"));
    let name = Path::new(file).file_name().map_or(file.into(), |name| name.to_string_lossy());
    let among = Some(season.players.len() as u64)
        .filter(|&players| players > 0)
        .map(|players| format!(" among {}", counted(players, "player")));
    let document = Document {
        title: season.title.clone().unwrap_or("Is the game even in this league?".to_owned()),
        scope: format!("{games} of {}{}, from {name}.", game.name, among.unwrap_or_default()),
        notices: answer::notices(&league, beside.as_ref()),
        answer: answer::answer(&league, beside.as_ref()),
        trust: answer::trust(&league),
        remarks: answer::remarks(&league, beside.as_ref()),
        exact: None,
        viewer: None,
        glossary: GLOSSARY,
        sections: sections::all(&league, beside.as_ref()),
        origin: format!("Brink {} read {name}.", env!("CARGO_PKG_VERSION")),
        summary: summary::of(&league, beside.as_ref()),
        failed_games: 0,
    }
    .without_repeats();
    let out = out()?;
    document.write(&out).map(|digest| (out, digest))
}
