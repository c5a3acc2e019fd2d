//! What looks like a slip in a table, and only its keeper can settle.

use std::collections::{BTreeMap, HashMap};

use brink_input::fold_name;
use brink_study::season::{Season, SeasonGame};

use crate::entry::quoted;

/// A handicap is taken for a slip if at most `RARE` games have it, and it lies `FAR` beyond all the commoner ones.
const RARE: usize = 2;
const FAR: i64 = 5;

#[derive(Default)]
pub(crate) struct Doubts {
    /// The first row of each id and players, with its game.
    first_rows: HashMap<(String, [usize; 2]), (usize, SeasonGame)>,
    /// The pairs of rows that share those, and tell of different games.
    same_ids: Vec<[usize; 2]>,
    /// Each handicap's number of games, and its first row.
    handicaps: BTreeMap<i64, (usize, usize)>,
}

impl Doubts {
    /// The earlier row, if any, that has this `id` and tells of the same `game`. The `id` may be empty.
    pub(crate) fn earlier_row(&mut self, row: usize, id: &str, game: SeasonGame) -> Option<usize> {
        let key = (id.to_owned(), game.players.filter(|_| !id.is_empty())?);
        let (first, first_game) = *self.first_rows.entry(key).or_insert((row, game));
        self.same_ids.extend((first_game != game).then_some([first, row]));
        (first != row && first_game == game).then_some(first)
    }

    /// Hears of a `game` that is counted, from this `row`.
    pub(crate) fn note(&mut self, row: usize, game: SeasonGame) {
        if let Some(handicap) = game.handicap {
            self.handicaps.entry(handicap).or_insert((0, row)).0 += 1;
        }
    }

    /// Writes the doubts into `season`, and takes away any handicap that looks like a slip.
    pub(crate) fn settle(&self, season: &mut Season) {
        let same_id = self.same_ids.first().map(|[one, other]| {
            let more = Some(self.same_ids.len()).filter(|&pairs| pairs > 1);
            let more = more.map(|pairs| format!(" There are {pairs} such pairs."));
            format!(
                "Rows {one} and {other} have the same id and players, but tell of different games. Both are counted.{}",
                more.unwrap_or_default()
            )
        });
        let slips = self.forget_slips(season);
        season.doubts.extend([same_id, slips, like_names(&season.players)].into_iter().flatten());
    }

    /// Makes the handicaps that look like slips unknown, since one of them would bend the line through all the rest.
    fn forget_slips(&self, season: &mut Season) -> Option<String> {
        let common = || self.handicaps.iter().filter(|(_, of)| of.0 > RARE).map(|of| *of.0);
        let usual = common().min()? - FAR + 1..common().max()? + FAR;
        let (slip, (_, row)) = self.handicaps.iter().find(|(of, _)| !usual.contains(of))?;
        let is_slip = |of: &i64| !usual.contains(of) && self.handicaps.contains_key(of);
        for game in
            season.games.iter_mut().filter(|game| game.handicap.as_ref().is_some_and(is_slip))
        {
            game.handicap = None;
            season.slipped_handicaps += 1;
        }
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
