//! What looks like a slip in a table, and only its keeper can settle.

use std::collections::{BTreeMap, HashMap};

use brink_input::fold_name;
use brink_study::season::{Season, SeasonGame};

use crate::entry::quoted;

/// A handicap is taken for a slip if at most `RARE` games have it, and it lies `FAR` beyond all the commoner ones.
const RARE: usize = 2;
const FAR: i64 = 5;

/// So few pairs of rows may be alike by chance.
const FEW_DOUBLES: usize = 4;

#[derive(Default)]
pub(crate) struct Doubts {
    /// The pairs of rows that may each be one game, as both of its players reported it.
    pub(crate) possible_doubles: usize,
    /// The first row of each game's id and players.
    first_rows: HashMap<(String, [usize; 2]), usize>,
    /// The pairs of rows that share those.
    same_ids: Vec<[usize; 2]>,
    /// Each handicap's number of games, and its first row.
    handicaps: BTreeMap<i64, (usize, usize)>,
}

impl Doubts {
    /// Hears of a `game` that is counted, from this `row`. Its `id` may be empty.
    pub(crate) fn note(&mut self, row: usize, id: &str, game: SeasonGame) {
        if let Some(players) = game.players.filter(|_| !id.is_empty()) {
            let first = *self.first_rows.entry((id.to_owned(), players)).or_insert(row);
            self.same_ids.extend((first != row).then_some([first, row]));
        }
        if let Some(handicap) = game.handicap {
            self.handicaps.entry(handicap).or_insert((0, row)).0 += 1;
        }
    }

    /// Writes the doubts into `season`, and takes away any handicap that looks like a slip.
    pub(crate) fn settle(&self, season: &mut Season) {
        let doubles = (self.possible_doubles > FEW_DOUBLES).then(|| {
            format!(
                "{} pairs of rows may each be one game, reported by both of its players. Both rows are counted.",
                self.possible_doubles
            )
        });
        let same_id = self.same_ids.first().map(|[one, other]| {
            let more = Some(self.same_ids.len()).filter(|&pairs| pairs > 1);
            let more = more.map(|pairs| format!(" There are {pairs} such pairs."));
            format!(
                "Rows {one} and {other} have the same id and players, and both are counted.{}",
                more.unwrap_or_default()
            )
        });
        let slips = self.forget_slips(&mut season.games);
        season
            .doubts
            .extend([doubles, same_id, slips, like_names(&season.players)].into_iter().flatten());
    }

    /// Makes the handicaps that look like slips unknown, since one of them would bend the line through all the rest.
    fn forget_slips(&self, games: &mut [SeasonGame]) -> Option<String> {
        let common = || self.handicaps.iter().filter(|(_, of)| of.0 > RARE).map(|of| *of.0);
        let usual = common().min()? - FAR + 1..common().max()? + FAR;
        let (slip, (_, row)) = self.handicaps.iter().find(|(of, _)| !usual.contains(of))?;
        let is_slip = |of: &i64| !usual.contains(of) && self.handicaps.contains_key(of);
        games.iter_mut().for_each(|game| game.handicap = game.handicap.filter(|of| !is_slip(of)));
        Some(format!(
            "Row {row} has a handicap of {}. One so far from all the others is taken as unknown.",
            slip.abs()
        ))
    }
}

/// A sentence on the first two names that differ only in their spaces and punctuation.
fn like_names(names: &[String]) -> Option<String> {
    let mut seen = HashMap::new();
    let (one, other) = names.iter().find_map(|name| {
        let folded = Some(fold_name(name)).filter(|folded| !folded.is_empty())?;
        Some((seen.insert(folded, name)?, name))
    })?;
    Some(format!("{} and {} are counted as two players.", quoted(one), quoted(other)))
}
