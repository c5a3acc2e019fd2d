//! Reads a table of real results as leagues and directors keep it, into a [`Season`].
//!
//! [`read`] takes the bytes of a CSV, Excel, OpenDocument or JSON file. It finds the header, and works out from the headings
//! what each column holds. Where a column could mean two things, the error names the field of [`Hints`] that settles it.
//!
//! ```
//! let table = "Spring league\n\nUS;USSR;Winner;Bid\nAnn;Ben;ben;US +2\nBen;Ann;;2";
//! let season = brink_twilight_league::read("spring.csv".as_ref(), table.as_bytes(), &Default::default())?;
//! assert_eq!((season.games.len(), season.games[0].handicap), (1, Some(2)));
//! assert_eq!((season.skipped[0].row, season.skipped[0].reason.as_str()), (5, "it names no winner"));
//! # Ok::<(), brink_input::Diagnostic>(())
//! ```

mod cells;
mod columns;
mod doubts;
mod entry;
mod games;
mod headings;
mod hints;
mod sheets;

use std::path::Path;

use brink_input::Diagnostic;
use brink_study::season::Season;

use crate::columns::Columns;
use crate::games::SeasonBuilder;
pub use crate::hints::{BidSide, Hints, Repeats, SideOf, WinnerNumbers};
pub use crate::sheets::MAX_BYTES;
use crate::sheets::Sheet;

/// Reads the `bytes` of the file at `path`.
pub fn read(path: &Path, bytes: &[u8], hints: &Hints) -> Result<Season, Diagnostic> {
    let in_file = |mistake: Diagnostic| {
        let located = Diagnostic::new(format!("in {}: {}", path.display(), mistake.message()));
        mistake.help().map_or(located.clone(), |help| located.with_help(help))
    };
    let [sheets, headless] = chosen(sheets::read(path, bytes, hints)?, hints).map_err(in_file)?;
    let (mut season, names_sheet) = (SeasonBuilder::default(), sheets.len() > 1);
    for table in sheets.into_iter().flat_map(|sheet| sheet.into_tables(hints)) {
        let columns = Columns::of(&table, hints).map_err(in_file)?;
        season.add(&table, &columns, names_sheet, hints.repeats).map_err(in_file)?;
    }
    headless.iter().for_each(|sheet| season.note_if_games(sheet));
    season.finish(hints).map_err(in_file)
}

/// The sheets that are to be read: the one that is named, or else the one that holds results. Then, unless one is named,
/// those that have no header.
fn chosen(mut sheets: Vec<Sheet>, hints: &Hints) -> Result<[Vec<Sheet>; 2], Diagnostic> {
    let is_named = |sheet: &Sheet| {
        hints.sheet.as_ref().is_some_and(|name| name.to_lowercase() == sheet.name.to_lowercase())
    };
    if sheets.iter().any(is_named) {
        sheets.retain(is_named);
        return Ok([sheets, Vec::new()]);
    }
    if let Some(name) = hints.sheet.as_ref().filter(|name| !name.eq_ignore_ascii_case("all")) {
        return Err(Diagnostic::unknown(
            "sheet",
            name,
            sheets.iter().map(|sheet| sheet.name.as_str()),
        ));
    }
    let has_results = |sheet: &Sheet| headings::find(&sheet.rows, hints).is_some();
    let (mut sheets, mut headless): (Vec<_>, Vec<_>) = sheets.into_iter().partition(has_results);
    if sheets.is_empty() {
        sheets.push(headless.remove(0));
    }
    if sheets.len() > 1 && hints.sheet.is_none() {
        let names =
            Vec::from_iter(sheets.iter().map(|sheet| format!("`{}`", sheet.name))).join(", ");
        let mistake = Diagnostic::new(format!("several sheets hold results: {names}"));
        return Err(mistake
            .with_help("give `--sheet NAME` for one, or `--sheet all` to read them as one table"));
    }
    Ok([sheets, headless])
}
