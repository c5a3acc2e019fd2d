//! From one row of a table to a game.

use std::collections::HashSet;

use brink_input::fold_name;
use brink_twilight::{Ending, Side};

use crate::cells::{self, Finish};
use crate::columns::{Columns, ResultOf};
use crate::headings::Role;
use crate::sheets::Row;
use crate::{BidSide, WinnerNumbers};

/// The most characters of a cell that a reason quotes.
const QUOTED: usize = 60;

/// How the reason begins for a row whose winner cannot be read.
pub(crate) const UNREAD: &str = "its winner, ";

/// A game as its row gives it.
pub(crate) struct Entry<'a> {
    /// The US's player and the USSR's, and whether the US's is listed first.
    pub(crate) players: Option<([&'a str; 2], bool)>,
    pub(crate) winner: Option<Side>,
    pub(crate) handicap: Option<i64>,
    pub(crate) ending: Option<Ending>,
    pub(crate) turn: Option<u8>,
}

/// What two rows of one game share: the players, the winner and the last turn.
pub(crate) type GameKey = ([String; 2], Option<u8>, Option<u8>);

impl Entry<'_> {
    pub(crate) fn key(&self) -> Option<GameKey> {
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

/// The game in `row`, or why it is skipped.
pub(crate) fn entry<'a>(columns: &Columns, row: &'a Row) -> Result<Entry<'a>, String> {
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
    if cells::is_ticked(cell(Role::IsForfeit)) {
        return Err("it was forfeited".to_owned());
    }
    if let Some((heading, text)) = columns.remarks(row).find(|of| cells::says_unplayed(of.1)) {
        return Err(format!("it has {} under {}", quoted(text), quoted(heading)));
    }
    if row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1 && columns.used().len() > 1 {
        return Err(format!("it holds only {}", quoted(&row.cells[row.cells.len() - 1])));
    }
    match names {
        Some(names) if names.iter().any(|name| cells::is_nobody(name)) => {
            return Err("a player is not named".to_owned());
        }
        Some(names) if names.iter().any(|name| matches!(&*fold_name(name), "bye" | "freewin")) => {
            return Err("it is a bye".to_owned());
        }
        Some([label, sum])
            if matches!(&*fold_name(label), "total" | "totals" | "wins" | "games")
                && cells::number(sum).is_some() =>
        {
            return Err("it is a total".to_owned());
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
    // A table of winners and losers can show a draw only in another column.
    let is_drawn = cells::is_tie(cell(Role::Ending)) || cells::is_ticked(cell(Role::IsDraw));
    let winner = if is_drawn { None } else { won(claims.first().ok_or("it names no winner")?) };
    if !is_drawn && claims.iter().any(|claim| won(claim) != winner) {
        return Err("its winner is not on its winning side".to_owned());
    }

    let written = Some(cell(Role::Handicap)).filter(|text| !cells::is_blank(text));
    let handicap = written.map(|text| {
        signed(
            text,
            cells::side(cell(Role::HandicapSide)).or(columns.handicap_side),
            columns.bid_side,
        )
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
    let is_own_row = columns.result_of.is_some();
    let by_order = |has_won: bool| match columns.result_of.or(names.map(|_| ResultOf::Player(0)))? {
        ResultOf::Side(side) => Some(StatedWinner::Side(if has_won { side } else { side.foe() })),
        ResultOf::Player(player) => Some(StatedWinner::Player(player ^ usize::from(!has_won))),
    };
    let claim = match (columns.winner_numbers.zip(cells::number(text)), named) {
        _ if text.is_empty() => return Ok(None),
        (Some((WinnerNumbers::Sides, side @ (1.0 | 2.0))), _) => {
            Some(StatedWinner::Side(Side::BOTH[usize::from(side == 2.0)]))
        }
        (Some((WinnerNumbers::Players, player @ (1.0 | 2.0))), _) => {
            names.map(|_| StatedWinner::Player(usize::from(player == 2.0)))
        }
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
    // Under a side's own heading, one "(USA)" is where the player lives.
    let heeds_brackets = columns.of_role(Role::UsPlayer).is_none()
        || listed[0].1.is_some_and(|side| listed[1].1 == Some(side.foe()));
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
            .filter(|_| heeds_brackets)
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
pub(crate) fn signed(text: &str, heading: Option<Side>, bid_side: BidSide) -> Option<i64> {
    let (amount, side) = cells::handicap(text)?;
    // “US +2” is a handicap wherever it stands.
    let gets = bid_side == BidSide::Gets || side.is_some() && text.contains('+');
    let receiver = side.or(heading).map_or(Side::Us, |side| if gets { side } else { side.foe() });
    Some(amount * i64::from(receiver.sign()))
}

fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

pub(crate) fn quoted(text: &str) -> String {
    format!("“{}”", String::from_iter(text.chars().take(QUOTED)))
}
