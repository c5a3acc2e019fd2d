//! The output of `brink pack`.

use brink_input::{Provenance, printable, printable_lines};
use brink_study::TableProgress;

use crate::api::{PackProgress, WrittenPack, quoted};
use crate::cli::Outcome;
use crate::cli::layout::{table, wrap};

/// The most entries that are named as next to do in one table.
const MOST_NAMED: usize = 4;

pub(crate) fn new_pack(written: &WrittenPack) -> Outcome {
    let (pack, study) = (quoted(&written.pack), quoted(&written.study));
    let wrote = written.files.iter().map(|path| format!("Wrote {}\n", path.display()));
    let next = format!(
        "\nFill in the CSV files and the pack from your copy of the game. At any time:\n  \
         brink pack check {pack}   lists every mistake, and says how much is done\n  \
         brink pack cards {pack}   prints your cards in English\n  \
         brink run {study}         plays with what you have so far\n"
    );
    Outcome::new(wrote.chain([next]).collect(), None)
}

pub(crate) fn check_pack(PackProgress { provenance, tables }: &PackProgress) -> Outcome {
    let row = |TableProgress { table, entries, left }: &TableProgress| {
        let mut next = left[..left.len().min(MOST_NAMED)].to_vec();
        next.extend((left.len() > MOST_NAMED).then(|| "…".to_owned()));
        vec![
            table.clone(),
            (entries - left.len()).to_string(),
            entries.to_string(),
            printable(&next.join(", ")),
        ]
    };
    let mut rows = vec![["table", "done", "of", "still to do"].map(String::from).to_vec()];
    rows.extend(tables.iter().map(row));
    let Provenance { values, invented, unsupported, copied, without_effects, .. } = provenance;
    let mut notes = vec![match invented {
        0 => "No value is invented.".to_owned(),
        _ => format!(
            "{invented} of its {values} values are still invented, so reports give no handicap or bid."
        ),
    }];
    if !copied.is_empty() {
        notes.push(format!(
            "These count as invented, since they are the same as the stand-in's: {}. If your copy of the game agrees, give each `checked = true`.",
            copied.join(", ")
        ));
    }
    if !unsupported.is_empty() {
        notes.push(format!("These do not play as printed: {}.", unsupported.join(", ")));
    }
    if !without_effects.is_empty() {
        notes.push(format!(
            "These cards have no effects entered, so reports keep their warning: {}. If one really does nothing, give it `effects = []`.",
            without_effects.join(", ")
        ));
    }
    let notes: String = notes.iter().map(|note| wrap(&printable(note), 0)).collect();
    Outcome::new(format!("The pack has no mistakes.\n\n{}\n{notes}", table(&rows)), None)
}

pub(crate) fn pack_cards(cards: &[String]) -> Outcome {
    let text = match cards {
        [] => "No card has been filled in yet. Name one to see what it does now.".to_owned(),
        _ => cards.join("\n\n"),
    };
    Outcome::new(printable_lines(&text) + "\n", None)
}
