//! Parses a log's text, in its old or its new format ("dialect"), into its set-up and a list of statements.

use brink_twilight::{Action, BySide, Card, Ending, Rules, Side};

use super::format::{TERMINAL_CODE, Unreadable};
use super::normalise::normalise;
use super::statement::Statement::{self, *};

const ENDINGS: [(&str, Option<Ending>); 9] = [
    ("Victory Points", Some(Ending::VictoryPoints)),
    ("Europe Control", Some(Ending::EuropeControl)),
    ("Final Scoring", Some(Ending::FinalScoring)),
    ("DEFCON", Some(Ending::Defcon)),
    ("Held Scoring Card", Some(Ending::HeldScoringCard)),
    ("Cuban Missile Crisis", Some(Ending::CubanMissileCrisis)),
    ("WarGames", Some(Ending::Wargames)),
    ("Forfeit", None),
    ("Unknown", None),
];

/// How each kind of roll is printed when it fails, and when it succeeds.
const COUP: [&str; 2] = ["FAILURE: _ [ + _ - 2x_ = _ ]", "SUCCESS: _ [ + _ - 2x_ = _ ]"];
const WAR: [&str; 2] = ["DEFEAT: _ < _", "VICTORY: _ >= _"];
const SPACE: [&str; 2] =
    ["Die roll: _ -- Failed! (Needed _ or less)", "Die roll: _ -- Success! (Needed _ or less)"];
const TRAP: [&str; 2] =
    ["Trap Roll: _ > _ -- Trap Remains in Effect", "Trap Roll: _ <= _ -- Trap Escaped"];

/// One statement, with the number of its line. A line that starts with a header usually yields two statements.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) statement: Statement,
}

#[derive(Default)]
pub(super) struct Log {
    pub(super) optional_cards: bool,
    pub(super) handicap: Option<(Side, u8)>,
    pub(super) players: BySide<Option<String>>,
    pub(super) lines: Vec<Line>,
}

impl Log {
    /// Reads `text`, using `rules` only for its names. What is not understood becomes [`Statement::Unknown`].
    pub(super) fn parse(text: &str, rules: &Rules) -> Result<Log, Unreadable> {
        let mut log = Log::default();
        // The spacing varies, and means nothing. A line that starts with `#` is somebody's note.
        let spaced = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let mut lines =
            spaced.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));

        let (first, number) = lines.next().unwrap_or((String::new(), 1));
        let Some(detail) = first.strip_prefix("SETUP:") else {
            return Err(match first.contains(TERMINAL_CODE) && first.contains("SETUP:") {
                true => Unreadable::control_character(number, &first),
                false => Unreadable::no_log(text, number, &first),
            });
        };
        let detail = (detail.trim_start_matches([' ', ':']).to_owned(), number);
        let mut options = Vec::new();
        for (line, number) in std::iter::once(detail).chain(lines) {
            if line.contains(char::is_control) {
                return Err(Unreadable::control_character(number, &line));
            }
            let in_setup = log.lines.is_empty();
            if line.is_empty() || in_setup && log.read_setup(&line).is_some() {
                continue;
            }
            match read_line(rules, &line) {
                None if in_setup && !is_move(&line) => options.push((line, number)),
                None => log.lines.push(Line { number, statement: Unknown }),
                Some(read) => {
                    log.lines.extend(read.into_iter().map(|statement| Line { number, statement }))
                }
            }
        }
        let scenario = options.iter().find(|(line, _)| line.starts_with("Scenario:"));
        if let Some((line, number)) = scenario.or(options.first()) {
            return Err(Unreadable::other_game(*number, line));
        }
        normalise(rules, &mut log.lines);
        Ok(log)
    }

    pub(super) fn statements(&self) -> Vec<Statement> {
        self.lines.iter().map(|line| line.statement).collect()
    }

    /// Reads one line of the set-up, or returns `None` if it is not one. A player's name may be anything, so the lines
    /// that start with a name are recognised by how they end.
    fn read_setup(&mut self, text: &str) -> Option<()> {
        let handicap = text
            .strip_prefix("Handicap influence: ")
            .or(text.strip_prefix("Additional Influence from bidding: "));
        if let Some([side, amount]) = handicap.and_then(|handicap| blanks(handicap, "_ +_")) {
            self.handicap = Some((Side::named(side)?, amount.parse().ok()?));
            return Some(());
        }
        self.optional_cards |= text == "Optional Cards Added";
        let side_after = |words: &str| Side::named(text.rsplit_once(words)?.1);
        if let Some(((name, _), side)) =
            text.rsplit_once("will play as ").zip(side_after("will play as "))
        {
            self.players[side] = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
        }
        let known = matches!(text, "Optional Cards Added" | "Scenario: Standard")
            || text.starts_with("Time per Player:")
            || side_after("will play as ").is_some()
            || text.contains("bids ") && side_after(" Influence for ").is_some();
        known.then_some(())
    }
}

/// Whether `text` starts as the lines of play do, and so is no option of the set-up.
fn is_move(text: &str) -> bool {
    text.split_once(' ').is_some_and(|(word, rest)| {
        side(word).is_some()
            || word == "Turn" && rest.starts_with(|first: char| first.is_ascii_digit())
    })
}

/// Matches `text` against `shape`, and returns what fills each `_`: "US +2" with the shape "_ +_" gives "US" and "2".
fn blanks<'a, const N: usize>(text: &'a str, shape: &str) -> Option<[&'a str; N]> {
    let mut fixed = shape.split('_');
    let mut rest = text.strip_prefix(fixed.next()?)?;
    let mut found = [""; N];
    for (index, blank) in found.iter_mut().enumerate() {
        let next = fixed.next()?;
        (*blank, rest) =
            if index + 1 == N { (rest.strip_suffix(next)?, "") } else { rest.split_once(next)? };
    }
    Some(found)
}

/// Parses a number that fits in 16 bits, so that sums of such numbers cannot overflow.
fn number(text: &str) -> Option<i32> {
    text.parse::<i16>().ok().map(i32::from)
}

/// A number, with a modifier in brackets after it unless that is 0.
fn modified(text: &str) -> Option<(i32, i32)> {
    match blanks(text, "_ (_)") {
        Some([base, modifier]) => Some((number(base)?, number(modifier)?)),
        None => Some((number(text)?, 0)),
    }
}

fn side(text: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| side.id().eq_ignore_ascii_case(text))
}

fn card(rules: &Rules, name: &str) -> Option<Card> {
    rules.deck().named(name.trim_end_matches('*'))
}

fn score(text: &str) -> Option<i32> {
    let Some((leader, lead)) = text.split_once(' ') else { return (text == "even").then_some(0) };
    Some(side(leader)?.sign() * number(lead).filter(|&lead| lead >= 0)?)
}

fn read_line(rules: &Rules, text: &str) -> Option<Vec<Statement>> {
    let (mut read, detail) =
        header(rules, text).map_or((vec![], text), |(header, detail)| (vec![header], detail));
    // The log sometimes omits the region chosen for Chernobyl, and joins the next line onto this one.
    if let Some([who, name]) = blanks(detail, "_ chooses _ is now in play.") {
        read.extend([Chooses(side(who)?, None), InPlay(card(rules, name)?)]);
    } else if !detail.is_empty() {
        let any_roll = || roll(detail, true).or_else(|| roll(detail, false));
        read.push(side_action(rules, detail).or_else(|| report(rules, detail)).or_else(any_roll)?);
    }
    Some(read)
}

/// The header that `text` starts with, and the rest of it. The old dialect leaves empty fields in.
fn header<'t>(rules: &Rules, text: &'t str) -> Option<(Statement, &'t str)> {
    let field = |text: &'t str| {
        text.split_once(':').map_or((text, ""), |(field, rest)| (field.trim(), rest.trim()))
    };
    if let Some(rest) = text.strip_prefix(": :") {
        return Some((LastEntry, rest.trim()));
    }
    let [turn, rest] = blanks(text, "Turn _, _")?;
    let (turn, (phase, rest)) = (number(turn)?, field(rest));
    if phase == "Cleanup" {
        // Its turn is ignored, since a log gives every cleanup the number of the last turn.
        return Some((Cleanup, rest.trim_start_matches([' ', ':'])));
    }
    let (names, detail) = field(rest);
    let names = names.split(" & ").filter(|name| !name.is_empty());
    let cards: Option<Vec<Card>> = names.map(|name| card(rules, name)).collect();
    // The new dialect has no field for the card of a side that passes.
    let (cards, detail) = cards.map_or((Vec::new(), rest), |cards| (cards, detail));
    if phase == "Headline Phase" {
        return Some((HeadlinePhase(turn, cards.into_iter().collect()), detail));
    }
    let [who, round] = blanks(phase, "_ AR_").filter(|_| cards.len() <= 1)?;
    let card = cards.first().copied();
    Some((Round { turn, round: number(round)?, side: side(who)?, card }, detail))
}

/// Reads a line that starts with a side, and says what that side does.
fn side_action(rules: &Rules, text: &str) -> Option<Statement> {
    let (who, text) = text.split_once(' ')?;
    let (side, card) = (side(who)?, |name| card(rules, name));
    let blank = |shape: &str| blanks(text, shape).map(|[blank]| blank);
    let olympics = blank("chooses to _ in the Olympics").or(blank("chooses to _ the Olympics"));
    Some(match text {
        "has no cards to discard" => NothingToDiscard(side),
        "has no cards to reveal" => NothingToReveal(side),
        _ if let Some([change, country, us, ussr]) = blanks(text, "_ in _ [_][_]") => {
            let totals = BySide::new(number(us)?, number(ussr)?);
            Influence {
                side,
                country: rules.map().named(country)?,
                change: number(change)?,
                totals,
            }
        }
        _ if let Some([gain, total]) = blanks(text, "gains _ VP. Score is _.") => {
            Vp { change: side.sign() * number(gain)?, score: score(total)? }
        }
        _ if let Some(roll) = blank("rolls _") => {
            let (roll, total) = roll.split_once(" = ").unwrap_or((roll, roll));
            let (die, modifier) = modified(roll)?;
            Realignment { side, die, modifier, total: number(total)? }
        }
        _ if let Some(option) = olympics.or(blank("chooses _")) => {
            Chooses(side, Some(rules.read_move(&format!("option {option}"))?))
        }
        _ if let Some(name) = blank("Headlines _") => Headlines(side, card(name)?),
        _ if let Some(name) = blank("plays _") => Plays(side, card(name)?),
        _ if let Some(name) = blank("discards _") => Discards(side, card(name)?),
        _ if let Some(name) = blank("reveals _ from hand") => Reveals(side, card(name)?),
        _ if let Some(name) = blank("reveals _") => Reveals(side, card(name)?),
        _ if let Some(milops) = blank("Military Ops to _") => MilOps(side, number(milops)?),
        _ if let Some(to) = blank("advances to _ in the Space Race.") => Space(side, number(to)?),
        _ => Returns(side, card(blank(&format!("returns _ to {}", side.foe()))?)?),
    })
}

/// Reads a line that says what happens, unless it is a roll.
fn report(rules: &Rules, text: &str) -> Option<Statement> {
    let blank = |shape| blanks(text, shape).map(|[blank]| blank);
    let card = |shape| card(rules, blank(shape)?);
    let country = |shape| rules.map().named(blank(shape)?);
    let figure = |shape| number(blank(shape)?);
    Some(match text {
        "*RESHUFFLE*" => Reshuffle,
        _ if let Some(card) = card("Event: _") => Event(card),
        _ if let Some(card) = card("_ is now in play.") => InPlay(card),
        _ if let Some(card) = card("_ is no longer in play.") => NoLongerInPlay(card),
        _ if let Some(country) = country("Target: _") => Target(country),
        _ if let Some(country) = country("War in _") => WarIn(country),
        _ if let Some(ops) = figure("Place Influence (_ Ops):") => Ops(Action::Place, ops),
        _ if let Some(ops) = figure("Coup (_ Ops):") => Ops(Action::Coup, ops),
        _ if let Some(ops) = figure("Realignment (_ Ops):") => Ops(Action::Realign, ops),
        _ if let Some(ops) = figure("Space Race (_ Ops):") => SpaceRace(ops),
        _ if let Some(level) = figure("DEFCON improves to _") => Defcon { improves: true, level },
        _ if let Some(level) = figure("DEFCON degrades to _") => Defcon { improves: false, level },
        _ if let Some([winner, how]) = blanks(text, "_ wins by _") => {
            let how = how.trim_end_matches('.');
            let (_, ending) =
                ENDINGS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(how))?;
            GameOver(if winner == "Unknown" { None } else { Some(side(winner)?) }, ending)
        }
        _ => Vp { change: 0, score: score(blank("No VP awarded. Score is _.")?)? },
    })
}

/// Reads a roll that is printed as a `success`, or as a failure.
fn roll(text: &str, success: bool) -> Option<Statement> {
    let way = usize::from(success);
    if let Some([die, ops, stability, margin]) = blanks(text, COUP[way]) {
        let (die, (ops, modifier), margin) = (number(die)?, modified(ops)?, number(margin)?);
        Some(Coup { success, die, ops, modifier, stability: number(stability)?, margin })
    } else if let Some([roll, needed]) = blanks(text, WAR[way]) {
        let (die, modifier) = modified(roll)?;
        Some(War { success, die, modifier, needed: number(needed)? })
    } else if let Some([die, needed]) = blanks(text, SPACE[way]) {
        Some(SpaceRoll { success, die: number(die)?, needed: number(needed)? })
    } else {
        let [die, needed] = blanks(text, TRAP[way])?;
        Some(TrapRoll { success, die: number(die)?, needed: number(needed)? })
    }
}
