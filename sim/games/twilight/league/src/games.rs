//! From the rows of a table to games.

use std::collections::{HashMap, HashSet};

use brink_input::Diagnostic;
use brink_kernel::Winner;
use brink_study::season::{Season, SeasonGame, SkippedRow};
use brink_twilight::{Ending, Side};

use crate::cells::{self, Finish};
use crate::columns::Columns;
use crate::headings::Role;
use crate::sheets::{Row, Sheet};
use crate::{BidSide, Hints, WinnerNumbers};

/// The most characters of a cell that a reason quotes.
const QUOTED: usize = 60;

/// How the reason begins for a row whose winner cannot be read.
const UNREAD: &str = "its winner, ";

#[derive(Default)]
pub(crate) struct SeasonBuilder {
    season: Season,
    /// Each player's index, by their name in small letters.
    players: HashMap<String, usize>,
}

/// A game as its row gives it.
struct Entry<'a> {
    /// The US's player and the USSR's, and whether the US's is listed first.
    players: Option<([&'a str; 2], bool)>,
    winner: Option<Side>,
    handicap: Option<i64>,
    ending: Option<Ending>,
    turn: Option<u8>,
}

/// What two rows of one game share: the players, the winner and the last turn.
type GameKey = ([String; 2], Option<u8>, Option<u8>);

impl Entry<'_> {
    fn key(&self) -> Option<GameKey> {
        Some((
            self.players?.0.map(str::to_lowercase),
            self.winner.map(|side| side as u8),
            self.turn,
        ))
    }
}

/// Who won, as far as one cell tells.
#[derive(Clone, Copy, PartialEq)]
enum StatedWinner {
    Side(Side),
    /// The player in the earlier column, or in the later.
    Player(usize),
    Tie,
}

impl SeasonBuilder {
    pub(crate) fn add(&mut self, sheet: &Sheet, columns: &Columns, names_sheet: bool) {
        let title = columns.above.iter().find(|row| !row.cell(0).starts_with("sep="));
        let title = title.map(|row| {
            Vec::from_iter(row.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| &**cell))
                .join(", ")
        });
        if self.season.columns.is_empty() {
            (self.season.title, self.season.columns) =
                (title.map(|text| text.chars().take(200).collect()), columns.used());
        }
        let rows = || columns.body.iter().filter(|row| row.cells != columns.header.cells);
        let (mut doubles, mut seen) = (doubles(columns, rows()), HashMap::new());
        for row in rows() {
            let has_id = !columns.cell(row, Role::GameId).is_empty();
            let first =
                if has_id { *seen.entry(&row.cells).or_insert(row.number) } else { row.number };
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
            match entry {
                Ok(entry) => self.add_game(&entry),
                Err(reason) => {
                    let sheet = names_sheet.then(|| sheet.name.clone());
                    self.season.skipped.push(SkippedRow { row: row.number, sheet, reason });
                }
            }
        }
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

    fn add_game(&mut self, entry: &Entry) {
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
        self.season.games.push(SeasonGame { players, winner, handicap, ending, turn });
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

/// How many pairs of rows each game has, if the table lists nearly every game once for each player. Otherwise empty.
fn doubles<'a>(columns: &Columns, rows: impl Iterator<Item = &'a Row>) -> HashMap<GameKey, usize> {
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
    pairs.filter(|_| 4 * unmatched <= by_chance).collect()
}

/// The game in `row`, or why it is skipped.
fn entry<'a>(columns: &Columns, row: &'a Row) -> Result<Entry<'a>, String> {
    let cell = |role| columns.cell(row, role);
    let listed = columns.players().map(|both| both.map(|at| cells::player(row.cell(at))));
    let names = listed.map(|both| both.map(|(name, _)| name));
    let claims =
        [Role::Winner, Role::WinningSide].map(|role| claim(columns, cell(role), role, names));
    let unread = [Role::Winner, Role::WinningSide]
        .into_iter()
        .zip(&claims)
        .filter(|of| of.1.is_err())
        .map(|of| of.0);
    for role in [Role::Ending, Role::Turn].into_iter().chain(unread) {
        if let Some(Finish::Unplayed(reason)) = cells::finish(cell(role)) {
            return Err(reason.to_owned());
        }
    }
    if row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1 && columns.used().len() > 1 {
        return Err(format!("it holds only {}", quoted(&row.cells[row.cells.len() - 1])));
    }
    match names {
        Some(names) if names.iter().any(|name| name.is_empty()) => {
            return Err("a player is not named".to_owned());
        }
        Some(names) if names.iter().any(|name| name.eq_ignore_ascii_case("bye")) => {
            return Err("it is a bye".to_owned());
        }
        Some([one, other]) if is_same(one, other) => {
            return Err(format!("{} is on both sides", quoted(one)));
        }
        _ => {}
    }
    let [winner, winning_side] = claims;
    let claims = Vec::from_iter(winner?.into_iter().chain(winning_side?));
    let first_side =
        listed.map(|listed| side_of_first(columns, row, listed, &claims)).transpose()?;
    let won = |claim: &StatedWinner| match *claim {
        StatedWinner::Side(side) => Some(side),
        StatedWinner::Player(player) => {
            first_side.map(|first| if player == 0 { first } else { first.foe() })
        }
        StatedWinner::Tie => None,
    };
    // A table of winners and losers can show a draw only by its ending.
    let is_drawn = cells::is_tie(cell(Role::Ending));
    let winner = if is_drawn { None } else { won(claims.first().ok_or("it names no winner")?) };
    if !is_drawn && claims.iter().any(|claim| won(claim) != winner) {
        return Err("its winner is not on its winning side".to_owned());
    }

    let written = Some(cell(Role::Handicap)).filter(|text| !cells::is_blank(text));
    let handicap = written.map(|text| {
        signed(text, columns.handicap_side, columns.bid_side)
            .ok_or_else(|| format!("{} is not a handicap", quoted(text)))
    });
    let turn = cells::turn(cell(Role::Turn));
    let ending = match cells::finish(cell(Role::Ending)) {
        Some(Finish::Played(ending)) => Some(ending),
        _ => turn.and_then(|(_, is_final)| is_final.then_some(Ending::FinalScoring)),
    };
    let players = names.zip(first_side).map(|([one, other], first)| {
        if first == Side::Us { ([one, other], true) } else { ([other, one], false) }
    });
    Ok(Entry {
        players,
        winner,
        handicap: handicap.transpose()?,
        ending,
        turn: turn.map(|(turn, _)| turn),
    })
}

/// Who won by `text`, a cell that has this `role`. `names` are the row's players.
fn claim(
    columns: &Columns,
    text: &str,
    role: Role,
    names: Option<[&str; 2]>,
) -> Result<Option<StatedWinner>, String> {
    let named = names
        .filter(|_| role == Role::Winner)
        .and_then(|both| both.iter().position(|name| is_same(name, cells::player(text).0)));
    let is_own_row =
        columns.players().is_some_and(|[first, _]| columns.role(first) == Some(Role::FirstPlayer));
    let by_order = |first_won: bool| names.map(|_| StatedWinner::Player(usize::from(!first_won)));
    let claim = match (columns.winner_numbers.zip(cells::number(text)), named) {
        _ if text.is_empty() => return Ok(None),
        (Some((WinnerNumbers::Sides, side @ (1.0 | 2.0))), _) => {
            Some(StatedWinner::Side(Side::BOTH[usize::from(side == 2.0)]))
        }
        (Some((WinnerNumbers::Players, player @ (1.0 | 2.0))), _) => by_order(player == 1.0),
        (Some((WinnerNumbers::Score, score @ (0.0 | 1.0))), _) => by_order(score == 1.0)
            .or(Some(StatedWinner::Side(Side::BOTH[usize::from(score == 0.0)]))),
        (
            Some(
                (WinnerNumbers::Sides | WinnerNumbers::Players, 0.0 | 3.0)
                | (WinnerNumbers::Score, 0.5),
            ),
            _,
        ) => Some(StatedWinner::Tie),
        (Some(_), _) => None,
        (None, Some(_)) if cells::side(text).is_some() || cells::is_tie(text) => {
            return Err(format!("{UNREAD}{}, could be a player or a result", quoted(text)));
        }
        (None, Some(player)) => Some(StatedWinner::Player(player)),
        _ if cells::is_tie(text) || is_own_row && matches!(text, "D" | "d" | "T" | "t") => {
            Some(StatedWinner::Tie)
        }
        _ if cells::is_blank(text) => return Ok(None),
        _ => cells::side(text).map(StatedWinner::Side).or(cells::first_won(text)
            .or(cells::own_win(text).filter(|_| is_own_row))
            .and_then(by_order)),
    };
    claim.map(Some).ok_or_else(|| {
        format!("{UNREAD}{}, is neither a side nor one of its players", quoted(text))
    })
}

/// The side of the player in the earlier column. All that the row says of it must agree.
fn side_of_first(
    columns: &Columns,
    row: &Row,
    listed: [(&str, Option<Side>); 2],
    claims: &[StatedWinner],
) -> Result<Side, String> {
    let (both, mut told) = (columns.players().unwrap_or_default(), Vec::new());
    let mut tell =
        |player: usize, side: Side| told.push(if player == 0 { side } else { side.foe() });
    for (player, (name, in_brackets)) in listed.into_iter().enumerate() {
        let own_column = match columns.role(both[player]) {
            Some(Role::FirstPlayer) => cells::side(columns.cell(row, Role::FirstSide)),
            Some(Role::SecondPlayer) => cells::side(columns.cell(row, Role::SecondSide)),
            _ => None,
        };
        let headed = [Role::UsPlayer, Role::UssrPlayer]
            .into_iter()
            .position(|role| is_same(cells::player(columns.cell(row, role)).0, name));
        in_brackets
            .into_iter()
            .chain(own_column)
            .chain(headed.map(|side| Side::BOTH[side]))
            .for_each(|side| tell(player, side));
    }
    if let (&[StatedWinner::Player(player), StatedWinner::Side(side)], true) =
        (claims, told.is_empty())
    {
        told.push(if player == 0 { side } else { side.foe() });
    }
    match Vec::from_iter(HashSet::<u8>::from_iter(told.iter().map(|&side| side as u8)))[..] {
        [side] => Ok(Side::BOTH[usize::from(side)]),
        [] => Err("it does not say who took which side".to_owned()),
        _ => Err("it puts both players on one side".to_owned()),
    }
}

/// The handicap in `text`, positive for the US. If it names no side, the side in its column's `heading` is used. With
/// neither, it goes to the US, since players bid to play the USSR.
fn signed(text: &str, heading: Option<Side>, bid_side: BidSide) -> Option<i64> {
    let (amount, side) = cells::handicap(text)?;
    // “US +2” is a handicap wherever it stands.
    let gets = bid_side == BidSide::Gets || side.is_some() && text.contains('+');
    let receiver = side.or(heading).map_or(Side::Us, |side| if gets { side } else { side.foe() });
    Some(amount * i64::from(receiver.sign()))
}

fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn quoted(text: &str) -> String {
    format!("“{}”", String::from_iter(text.chars().take(QUOTED)))
}
