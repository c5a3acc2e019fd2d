//! What the text of one cell means.

use brink_input::fold_name;
use brink_study::side_named;
use brink_twilight::{Ending, Side};

/// The largest handicap that a set-up has room for.
const MOST_HANDICAP: i64 = 48;

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finish {
    Played(Ending),
    /// A result that says nothing of the sides, such as a forfeit.
    Unplayed(&'static str),
}

/// Parts of the words for each finish, in the order in which they are tried.
const FINISHES: [(Finish, &str); 10] = [
    (Finish::Unplayed("it was forfeited"), "forfeit walkover noshow default disqualif"),
    (Finish::Unplayed("it was not finished"), "void cancel abandon"),
    (Finish::Unplayed("it was lost on time"), "timer timeout timedout ontime clock"),
    (Finish::Played(Ending::HeldScoringCard), "held scoringcard"),
    (Finish::Played(Ending::EuropeControl), "europe"),
    (Finish::Played(Ending::CubanMissileCrisis), "cuba missilecrisis cmc"),
    (Finish::Played(Ending::Wargames), "wargame"),
    (Finish::Played(Ending::FinalScoring), "final"),
    (Finish::Played(Ending::Defcon), "defcon nuclear"),
    (Finish::Played(Ending::VictoryPoints), "vp victorypoint auto"),
];

/// How `text` says that a game ended. If it names both an ending and a forfeit, as in "DEFCON, no forfeit", the first counts.
pub(crate) fn finish(text: &str) -> Option<Finish> {
    let folded = fold_name(text);
    let folded = match folded.as_str() {
        "fs" => "final",
        "ff" | "wo" | "dq" => "forfeit",
        "time" => "timer",
        folded => folded,
    };
    let found = FINISHES.iter().filter_map(|&(finish, parts)| {
        Some((parts.split(' ').filter_map(|part| folded.find(part)).min()?, finish))
    });
    let first_of = |is_played: bool| {
        found.clone().find(|(_, finish)| matches!(finish, Finish::Played(_)) == is_played)
    };
    first_of(true).into_iter().chain(first_of(false)).min_by_key(|of| of.0).map(|of| of.1)
}

/// Whether a remark, in a column that may say anything, says that the game was not played out.
pub(crate) fn says_unplayed(text: &str) -> bool {
    let folded = fold_name(text);
    let says = |word: &str| {
        let denials = ["no", "not", "nota", "almost", "nearly"];
        folded.find(word).is_some_and(|at| !denials.iter().any(|of| folded[..at].ends_with(of)))
    };
    let alone = "void cancelled canceled abandoned disqualified dq timeout timedout timerexpired lostontime";
    ["forfeit", "walkover", "noshow"].into_iter().any(says)
        || alone.split(' ').any(|word| word == folded)
        || text.eq_ignore_ascii_case("w/o")
}

/// Whether a cell under a heading like "Forfeit?" is ticked.
pub(crate) fn is_ticked(text: &str) -> bool {
    text.starts_with(['✓', '✔'])
        || !is_blank(text) && !matches!(&*fold_name(text), "n" | "no" | "false" | "0" | "none")
}

/// Whether `name` only stands in for a player, as a dash does.
pub(crate) fn is_nobody(name: &str) -> bool {
    let is_plain = name.chars().all(|letter| letter.is_ascii() || "–—".contains(letter));
    is_plain && is_blank(name) && name != "Na"
}

/// Whether a cell says that its value is not known.
pub(crate) fn is_blank(text: &str) -> bool {
    matches!(fold_name(text).as_str(), "" | "na" | "null" | "unknown" | "tbd")
}

/// The side that `text` names, perhaps as in "US wins".
pub(crate) fn side(text: &str) -> Option<Side> {
    let folded = fold_name(text);
    let name = ["wins", "win", "won", "victory"]
        .iter()
        .find_map(|word| folded.strip_suffix(word))
        .unwrap_or(&folded);
    match name {
        "soviet" | "soviets" | "su" | "cccp" | "urss" | "udssr" => Some(Side::Ussr),
        "american" | "america" => Some(Side::Us),
        _ => side_named(name, &brink_twilight::description().sides).map(|side| Side::BOTH[side]),
    }
}

/// The first side that `text` names among other words, as "Handicap (USSR)" does.
pub(crate) fn side_in(text: &str) -> Option<Side> {
    text.split(|letter: char| !letter.is_alphabetic()).find_map(side)
}

/// A player's name, and any side that follows it in brackets.
pub(crate) fn player(text: &str) -> (&str, Option<Side>) {
    let with_side = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    with_side
        .and_then(|(name, named)| Some((name.trim_end(), Some(side(named)?))))
        .unwrap_or((text, None))
}

pub(crate) fn is_tie(text: &str) -> bool {
    matches!(fold_name(text).as_str(), "tie" | "tied" | "draw" | "drawn")
        || matches!(&*text.replace(' ', ""), "½-½" | "1/2-1/2" | "0.5-0.5")
}

/// For a result like "1-0": whether the player listed first won.
pub(crate) fn first_won(text: &str) -> Option<bool> {
    match &*text.replace(' ', "").replace(['–', ':'], "-") {
        "1-0" => Some(true),
        "0-1" => Some(false),
        _ => None,
    }
}

/// For a result like "loss": whether the row's own player won.
pub(crate) fn own_win(text: &str) -> Option<bool> {
    match fold_name(text).as_str() {
        "w" | "win" | "won" => Some(true),
        "l" | "loss" | "lose" | "lost" => Some(false),
        _ => None,
    }
}

/// A number, with a point or a comma before any fraction.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").replace('½', ".5").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The last turn played, and whether the game went on to final scoring.
pub(crate) fn turn(text: &str) -> Option<(u8, bool)> {
    if finish(text) == Some(Finish::Played(Ending::FinalScoring)) {
        return Some((10, true));
    }
    let lower = text.to_lowercase();
    let first =
        lower.trim_start_matches("turn").trim_start_matches('t').split_whitespace().next()?;
    let turn =
        number(first).filter(|turn| turn.fract() == 0.0 && (1.0..=11.0).contains(turn))? as u8;
    Some((turn.min(10), turn == 11))
}

/// A handicap as it is written: its amount, and any side that it names. Only one with no side may be below zero.
pub(crate) fn handicap(text: &str) -> Option<(i64, Option<Side>)> {
    // A remark in brackets, such as where the influence went, is dropped unless it names a side.
    let remark = text.split_once('(').filter(|(before, _)| before.contains(char::is_numeric));
    let text = remark.filter(|of| side_in(of.1).is_none()).map_or(text, |(before, _)| before);
    let text = text.to_lowercase().replace(['−', '–'], "-");
    if matches!(fold_name(&text).as_str(), "none" | "no" | "nobid" | "nohandicap" | "even") {
        return Some((0, None));
    }
    let start = text.find(|letter: char| letter.is_ascii_digit())?;
    let end = text.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let amount = number(&text[start..end])
        .filter(|amount| amount.fract() == 0.0 && *amount <= MOST_HANDICAP as f64)?
        as i64;
    let is_below_zero = text[..start].ends_with('-');
    let rest = format!("{} {}", &text[..start], &text[end..]);
    let is_filler = |word: &&str| ["influence", "inf", "ip", "to", "for", "the"].contains(word);
    match String::from_iter(
        rest.split(|letter: char| !letter.is_alphabetic()).filter(|word| !is_filler(word)),
    ) {
        none if none.is_empty() => Some((if is_below_zero { -amount } else { amount }, None)),
        name => Some((amount, Some(side(&name)?))).filter(|_| !is_below_zero),
    }
}
