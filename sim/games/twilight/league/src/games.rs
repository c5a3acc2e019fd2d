//! From the rows of a table to games.

use std::collections::HashMap;

use brink_input::Diagnostic;
use brink_kernel::Winner;
use brink_study::season::{Season, SeasonGame, SkippedRow};

use crate::columns::Columns;
use crate::doubts::Doubts;
use crate::entry::{Entry, GameKey, UNREAD, entry, signed};
use crate::headings::Role;
use crate::sheets::{Row, Sheet};
use crate::{BidSide, Hints, Repeats, cells};

/// So few pairs of rows may be alike by chance.
const FEW_DOUBLES: usize = 4;

#[derive(Default)]
pub(crate) struct SeasonBuilder {
    season: Season,
    /// Each player's index, by their name in small letters.
    players: HashMap<String, usize>,
    doubts: Doubts,
}

impl SeasonBuilder {
    pub(crate) fn add(
        &mut self,
        sheet: &Sheet,
        columns: &Columns,
        names_sheet: bool,
        repeats: Option<Repeats>,
    ) -> Result<(), Diagnostic> {
        let title = columns.above.iter().find(|row| !row.cell(0).starts_with("sep="));
        let title = title.map(|row| {
            Vec::from_iter(row.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| &**cell))
                .join(", ")
        });
        if self.season.columns.is_empty() {
            (self.season.title, self.season.columns) =
                (title.map(|text| text.chars().take(200).collect()), columns.used());
            let plain = signed("1", columns.handicap_side, columns.bid_side);
            self.season.plain_handicap_side = usize::from(plain < Some(0));
        }
        let rows = || columns.body.iter().filter(|row| row.cells != columns.header.cells);
        let (mut doubles, mut seen) = (doubles(columns, rows(), repeats)?, HashMap::new());
        for row in rows() {
            let id = columns.cell(row, Role::GameId);
            let first = if id.is_empty() || repeats == Some(Repeats::Each) {
                row.number
            } else {
                *seen.entry(&row.cells).or_insert(row.number)
            };
            let entry = match entry(columns, row) {
                _ if first != row.number => Err(format!("it repeats row {first}")),
                Ok(entry @ Entry { players: Some((_, false)), .. })
                    if let Some(left @ 1..) = entry.key().and_then(|key| doubles.get_mut(&key)) =>
                {
                    *left -= 1;
                    Err("its game is also listed for the US's player".to_owned())
                }
                entry => entry,
            };
            let game = entry.map(|entry| self.game_of(&entry));
            let earlier =
                game.as_ref().ok().and_then(|game| self.doubts.earlier_row(row.number, id, *game));
            let game = match (earlier, repeats) {
                (None, _) | (_, Some(Repeats::Each)) => game,
                (Some(first), Some(Repeats::Once)) => Err(format!("it repeats row {first}")),
                (Some(first), None) => {
                    return Err(maybe_repeats(format!(
                        "rows {first} and {} have the same id, players and result",
                        row.number
                    )));
                }
            };
            match game {
                Ok(game) => {
                    self.season.games.push(game);
                    self.doubts.note(row.number, game);
                }
                Err(reason) => {
                    let sheet = names_sheet.then(|| sheet.name.clone());
                    self.season.skipped.push(SkippedRow { row: row.number, sheet, reason });
                }
            }
        }
        Ok(())
    }

    /// Lists a `sheet` that has no header as skipped, if it looks like more games: most rows name a side or two known players.
    pub(crate) fn note_if_games(&mut self, sheet: &Sheet) {
        let is_game = |row: &&Row| {
            let players = row.cells.iter().filter(|cell| {
                cells::number(cell).is_none() && self.players.contains_key(&cell.to_lowercase())
            });
            players.count() > 1 || row.cells.iter().any(|cell| cells::side(cell).is_some())
        };
        if 2 * sheet.rows.iter().filter(is_game).count() > sheet.rows.len() {
            let reason = format!(
                "its sheet has no heading for the winner, so none of its {} rows is read",
                sheet.rows.len()
            );
            self.season.skipped.push(SkippedRow {
                row: sheet.rows[0].number,
                sheet: Some(sheet.name.clone()),
                reason,
            });
        }
    }

    /// The game of an `entry`, whose players are numbered if they are new.
    fn game_of(&mut self, entry: &Entry) -> SeasonGame {
        let mut index = |name: &str| {
            *self.players.entry(name.to_lowercase()).or_insert_with(|| {
                self.season.players.push(name.to_owned());
                self.season.players.len() - 1
            })
        };
        let players = entry.players.map(|(names, _)| names.map(&mut index));
        let winner = entry.winner.map_or(Winner::Draw, |side| Winner::Side(side as u8));
        let (handicap, ending, turn) =
            (entry.handicap, entry.ending.map(|ending| ending as usize), entry.turn);
        SeasonGame { players, winner, handicap, ending, turn }
    }

    pub(crate) fn finish(mut self, hints: &Hints) -> Result<Season, Diagnostic> {
        if let Some(text) = &hints.played_at {
            let mistake = || {
                Diagnostic::new(format!("`--played-at {text}` is not a handicap"))
                    .with_help("write it like `us+2`, or `0`")
            };
            let handicap = signed(text, None, BidSide::Gets).ok_or_else(mistake)?;
            self.season
                .games
                .iter_mut()
                .for_each(|game| game.handicap = game.handicap.or(Some(handicap)));
        }
        self.doubts.settle(&mut self.season);
        let unread = || self.season.skipped.iter().filter(|of| of.reason.starts_with(UNREAD));
        if let Some(SkippedRow { row, reason, .. }) =
            unread().next().filter(|_| (1..unread().count()).contains(&self.season.games.len()))
        {
            let mistake = Diagnostic::new(format!(
                "the winner cannot be read in {} rows, and can in only {}",
                unread().count(),
                self.season.games.len()
            ));
            return Err(mistake.with_help(format!("in row {row}, {reason}")));
        }
        match (&self.season.games[..], self.season.skipped.first()) {
            ([], Some(SkippedRow { row, reason, .. })) => {
                Err(Diagnostic::new("no row holds a game that can be counted")
                    .with_help(format!("row {row} is skipped because {reason}")))
            }
            ([], None) => Err(Diagnostic::new("there is no row below the header")),
            _ => Ok(self.season),
        }
    }
}

fn maybe_repeats(cause: String) -> Diagnostic {
    Diagnostic::new(cause).with_help(
        "give `--repeats once` if such rows are one game, or `--repeats each` if they are two",
    )
}

/// How many pairs of rows each game has, if the table lists games once for each player. Otherwise empty.
fn doubles<'a>(
    columns: &Columns,
    rows: impl Iterator<Item = &'a Row>,
    repeats: Option<Repeats>,
) -> Result<HashMap<GameKey, usize>, Diagnostic> {
    let has_opponent = columns
        .of_role(Role::SecondPlayer)
        .is_some_and(|at| columns.header.cell(at).to_lowercase().contains("opponent"));
    let mut counts = HashMap::<_, [usize; 2]>::new();
    for entry in rows.filter(|_| has_opponent).filter_map(|row| entry(columns, row).ok()) {
        let Some((key, (_, is_us_first))) = entry.key().zip(entry.players) else { continue };
        counts.entry(key).or_default()[usize::from(is_us_first)] += 1;
    }
    // If each game were listed only once, by either player, about the square root of each count would be unmatched.
    let unmatched: usize = counts.values().map(|[one, other]| one.abs_diff(*other)).sum();
    let by_chance: usize = counts.values().map(|[one, other]| (one + other).isqrt()).sum();
    let pairs = counts.into_iter().map(|(key, [one, other])| (key, one.min(other)));
    let pairs = HashMap::from_iter(pairs);
    let doubled: usize = pairs.values().sum();
    match repeats {
        Some(Repeats::Once) => Ok(pairs),
        None if 4 * unmatched <= by_chance => Ok(pairs),
        None if 3 * unmatched <= 2 * by_chance && doubled > FEW_DOUBLES => {
            Err(maybe_repeats(format!(
                "{doubled} pairs of rows may each be one game, reported by both of its players"
            )))
        }
        None | Some(Repeats::Each) => Ok(HashMap::new()),
    }
}
