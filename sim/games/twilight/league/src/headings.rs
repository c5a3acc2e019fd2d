//! Finding a table's header, and what each of its headings may mean.

use brink_input::fold_name;

use crate::Hints;
use crate::sheets::Row;

/// The header is among this many rows, and the columns that are read among this many.
pub(crate) const SEARCHED: usize = 50;
pub(crate) const MOST_COLUMNS: usize = 200;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    UsPlayer,
    UssrPlayer,
    FirstPlayer,
    SecondPlayer,
    /// A side, where the heading does not say whose.
    Side,
    FirstSide,
    SecondSide,
    WinningSide,
    Winner,
    Loser,
    /// The winner or the ending, which only its cells can tell.
    Result,
    Handicap,
    /// The side that gets the handicap.
    HandicapSide,
    /// A tick for a game that was forfeited, or drawn.
    IsForfeit,
    IsDraw,
    Turn,
    Ending,
    GameId,
}

/// Words that say nothing of what a column holds.
const FILLERS: [&str; 8] = ["the", "game", "of", "name", "names", "id", "s", "as"];

/// Each role's headings, without their fillers and their spaces.
const HEADINGS: [(Role, &str); 14] = [
    (
        Role::UsPlayer,
        "us usa usplayer usaplayer playerus playerusa unitedstates unitedstatesplayer usside american",
    ),
    (
        Role::UssrPlayer,
        "ussr ussrplayer playerussr soviet sovietplayer sovietunion sovietunionplayer ussrside",
    ),
    (Role::FirstPlayer, "player player1 playera playerone p1 firstplayer home"),
    (Role::SecondPlayer, "opponent player2 playerb playertwo p2 secondplayer away"),
    (Role::Side, "side plays played faction"),
    (
        Role::FirstSide,
        "side1 sidea playerside player1side playeraside p1side sidep1 sideplayer1 sideplayera",
    ),
    (
        Role::SecondSide,
        "side2 sideb opponentside player2side playerbside p2side sidep2 sideplayer2 sideplayerb",
    ),
    (Role::WinningSide, "winningside winnerside sidewinner sidewon"),
    (Role::Winner, "winner winningplayer victor whowon"),
    (Role::Loser, "loser losingplayer"),
    (Role::Result, "result outcome wonby win won victory"),
    (Role::Turn, "turn turns endturn endingturn lastturn finalturn turnended endedturn"),
    (
        Role::Ending,
        "ending end endmode endtype how howend howends howended howitended howwon victorytype wintype victorycondition wincondition method",
    ),
    (Role::GameId, "code number no match"),
];

/// A table's header.
pub(crate) struct Header {
    /// Its index among the rows.
    pub(crate) at: usize,
    /// The number of its headings that are known.
    pub(crate) known: usize,
}

/// The row with the most known headings, among those that have one for the winner.
pub(crate) fn find(rows: &[Row], hints: &Hints) -> Option<Header> {
    let hinted =
        [&hints.us, &hints.ussr, &hints.winner, &hints.handicap, &hints.turn, &hints.ending];
    let header = |(at, row): (usize, &Row)| {
        let is_winner = |cell: &str| {
            matches!(role(cell), Some(Role::Winner | Role::WinningSide | Role::Result))
        };
        let has_winner =
            hints.winner.as_ref().is_some_and(|name| column_named(row, name).is_some());
        let named = hinted.iter().filter_map(|name| column_named(row, name.as_ref()?)).count();
        let roles = row.cells.iter().take(MOST_COLUMNS).filter_map(|cell| role(cell));
        // A row of results has sides' names too, so those do not count.
        let known =
            roles.filter(|role| !matches!(role, Role::UsPlayer | Role::UssrPlayer)).count() + named;
        (has_winner || row.cells.iter().any(|cell| is_winner(cell)))
            .then_some(Header { at, known: known + usize::from(row.cells.len() > 1) })
    };
    rows.iter()
        .take(SEARCHED)
        .enumerate()
        .rev()
        .filter_map(header)
        .max_by_key(|header| header.known)
}

/// Whether `row` is a header too: most of its cells are those of `header`, the heading of the winner among them. It is also
/// one if it names the two sides in the columns of their players.
pub(crate) fn is_header_like(row: &Row, header: &Row, players: Option<[usize; 2]>) -> bool {
    let sides = players.and_then(|both| role(row.cell(both[0])).map(|first| (first, both[1])));
    if let Some((first, second)) = sides
        && let (Role::UsPlayer, Some(Role::UssrPlayer)) | (Role::UssrPlayer, Some(Role::UsPlayer)) =
            (first, role(row.cell(second)))
    {
        return true;
    }
    let is_heading = |cell: &&str| {
        !cell.is_empty()
            && header.cells.iter().take(MOST_COLUMNS).any(|of| of.eq_ignore_ascii_case(cell))
    };
    let shared = || row.cells.iter().take(MOST_COLUMNS).map(|cell| &**cell).filter(is_heading);
    2 * shared().count() > row.cells.len().min(MOST_COLUMNS)
        && shared()
            .any(|cell| matches!(role(cell), Some(Role::Winner | Role::WinningSide | Role::Result)))
}

/// The columns that `header` gives to the US's player and the USSR's.
pub(crate) fn side_columns(header: &Row) -> Option<[usize; 2]> {
    let column = |wanted| header.cells.iter().position(|cell| role(cell) == Some(wanted));
    Some([column(Role::UsPlayer)?, column(Role::UssrPlayer)?])
}

/// The column of `header` that a user means by `name`: its heading, or its number.
pub(crate) fn column_named(header: &Row, name: &str) -> Option<usize> {
    let by_heading =
        header.cells.iter().position(|cell| !cell.is_empty() && fold_name(cell) == fold_name(name));
    by_heading.or(name
        .trim()
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .filter(|&at| at < header.cells.len()))
}

/// What a column with this `heading` holds, if that is known.
pub(crate) fn role(heading: &str) -> Option<Role> {
    let words = words(heading);
    if words.iter().any(|word| ["bid", "bids", "handicap", "hcp"].contains(&word.as_str()))
        || words.concat() == "extrainfluence"
    {
        return Some(Role::Handicap);
    }
    // A whole heading is tried first, since "U.S." has a word that is a filler.
    let meant =
        String::from_iter(words.iter().map(String::as_str).filter(|word| !FILLERS.contains(word)));
    let known = |text: &str| {
        HEADINGS.iter().find(|(_, all)| all.split(' ').any(|known| known == text)).map(|of| of.0)
    };
    known(&words.concat())
        .or(known(&meant))
        .or(is_id(heading).then_some(Role::GameId).filter(|_| meant.is_empty()))
}

pub(crate) fn is_id(heading: &str) -> bool {
    words(heading).last().is_some_and(|word| word == "id")
}

/// The words of a heading in lower case. A remark in brackets is dropped, unless it is a side's name. A capital after a
/// small letter begins a word.
pub(crate) fn words(heading: &str) -> Vec<String> {
    let heading = heading
        .split_once('(')
        .filter(|(_, remark)| crate::cells::side(remark).is_none())
        .map_or(heading, |(before, _)| before);
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in heading.chars().take(100) {
        spaced.extend((last.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    spaced
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}
