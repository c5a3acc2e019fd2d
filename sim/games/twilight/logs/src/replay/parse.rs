//! Reading a log's text, in either dialect, into its set-up and a list of statements.

use std::str::FromStr;

use brink_twilight::{Action, BySide, Card, Country, Ending, Rules, Side};

use super::format::{TERMINAL_CODE, Unreadable};
use super::normalise::normalise;
use super::statement::{Statement, Verdict};

const ENDINGS: [(&str, Verdict); 9] = [
    ("Victory Points", Verdict::By(Ending::VictoryPoints)),
    ("Europe Control", Verdict::By(Ending::EuropeControl)),
    ("Final Scoring", Verdict::By(Ending::FinalScoring)),
    ("DEFCON", Verdict::By(Ending::Defcon)),
    ("Held Scoring Card", Verdict::By(Ending::HeldScoringCard)),
    ("Cuban Missile Crisis", Verdict::By(Ending::CubanMissileCrisis)),
    ("WarGames", Verdict::By(Ending::Wargames)),
    ("Forfeit", Verdict::Forfeit),
    ("Unknown", Verdict::Unstated),
];

/// One statement, with the number of its line. A header's line usually holds a second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) statement: Statement,
}

pub(super) struct Log {
    pub(super) optional_cards: bool,
    pub(super) handicap: Option<(Side, u8)>,
    pub(super) lines: Vec<Line>,
}

impl Log {
    /// Reads `text`, using `rules` only for its names. What is not understood becomes [`Statement::Unknown`].
    pub(super) fn parse(text: &str, rules: &Rules) -> Result<Log, Unreadable> {
        let mut log = Log { optional_cards: false, handicap: None, lines: Vec::new() };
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
            match Parser(rules).line(&line) {
                None if in_setup && !is_move(&line) => options.push((line, number)),
                read => {
                    let statements = read.unwrap_or_else(|| vec![Statement::Unknown]);
                    log.lines
                        .extend(statements.into_iter().map(|statement| Line { number, statement }));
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

    /// A player's name may be anything, so the lines that start with one are known by how they end.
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

/// What stands for each `_` of `shape` in `text`.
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

/// Small enough that sums of them cannot overflow.
fn number(text: &str) -> Option<i32> {
    i16::from_str(text).ok().map(i32::from)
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

fn score(text: &str) -> Option<i32> {
    match blanks(text, "_ _") {
        Some([leader, lead]) => {
            Some(side(leader)?.sign() * number(lead).filter(|&lead| lead >= 0)?)
        }
        None => (text == "even").then_some(0),
    }
}

struct Parser<'a>(&'a Rules);

impl Parser<'_> {
    fn card(&self, name: &str) -> Option<Card> {
        self.0.deck().named(name.trim_end_matches('*'))
    }

    fn country(&self, name: &str) -> Option<Country> {
        self.0.map().named(name)
    }

    fn line(&self, text: &str) -> Option<Vec<Statement>> {
        let (header, detail) =
            self.header(text).map_or((None, text), |(header, detail)| (Some(header), detail));
        let mut statements = Vec::from_iter(header);
        // Chernobyl's region is sometimes lost, and the next line runs on.
        if let Some([who, card]) = blanks(detail, "_ chooses _ is now in play.") {
            statements.extend([
                Statement::Chooses(side(who)?, None),
                Statement::InPlay(self.card(card)?),
            ]);
        } else if !detail.is_empty() {
            statements.push(self.detail(detail)?);
        }
        Some(statements)
    }

    /// The header that `text` starts with, and the rest of it. The old dialect leaves empty fields in.
    fn header<'t>(&self, text: &'t str) -> Option<(Statement, &'t str)> {
        let field = |text: &'t str| {
            text.split_once(':').map_or((text, ""), |(field, rest)| (field.trim(), rest.trim()))
        };
        if let Some(rest) = text.strip_prefix(": :") {
            return Some((Statement::LastEntry, rest.trim()));
        }
        let [turn, rest] = blanks(text, "Turn _, _")?;
        let (turn, (phase, rest)) = (number(turn)?, field(rest));
        if phase == "Cleanup" {
            // Its number is left aside: every one in a log carries the last one's.
            return Some((Statement::Cleanup, rest.trim_start_matches([' ', ':'])));
        }
        let (cards, detail) = field(rest);
        let cards = cards.split(" & ").filter(|name| !name.is_empty()).map(|name| self.card(name));
        // The new dialect has no field for the card of a side that passes.
        let (cards, detail) = cards
            .collect::<Option<Vec<Card>>>()
            .map_or((Vec::new(), rest), |cards| (cards, detail));
        if phase == "Headline Phase" {
            return Some((Statement::HeadlinePhase(turn, cards.into_iter().collect()), detail));
        }
        let [who, round] = blanks(phase, "_ AR_").filter(|_| cards.len() <= 1)?;
        Some((
            Statement::Round {
                turn,
                round: number(round)?,
                side: side(who)?,
                card: cards.first().copied(),
            },
            detail,
        ))
    }

    fn detail(&self, text: &str) -> Option<Statement> {
        let by_side =
            || text.split_once(' ').and_then(|(who, rest)| self.by_side(side(who)?, rest));
        by_side().or_else(|| self.report(text)).or_else(|| roll(text)).or_else(|| result(text))
    }

    /// The lines that start with a side.
    fn by_side(&self, side: Side, text: &str) -> Option<Statement> {
        let one = |shape: &str| blanks(text, shape).map(|[blank]| blank);
        let card = |shape: &str| self.card(one(shape)?);
        if let Some([change, country, us, ussr]) = blanks(text, "_ in _ [_][_]") {
            let totals = BySide::new(number(us)?, number(ussr)?);
            return Some(Statement::Influence {
                side,
                country: self.country(country)?,
                change: number(change)?,
                totals,
            });
        }
        if let Some([gain, total]) = blanks(text, "gains _ VP. Score is _.") {
            return Some(Statement::Vp {
                change: side.sign() * number(gain)?,
                score: score(total)?,
            });
        }
        if let Some(roll) = one("rolls _") {
            let (roll, total) = roll.split_once(" = ").unwrap_or((roll, roll));
            let (die, modifier) = modified(roll)?;
            return Some(Statement::Realignment { side, die, modifier, total: number(total)? });
        }
        if let Some(option) = one("chooses to _ in the Olympics")
            .or(one("chooses to _ the Olympics"))
            .or(one("chooses _"))
        {
            return Some(Statement::Chooses(
                side,
                Some(self.0.read_move(&format!("option {option}"))?),
            ));
        }
        match text {
            "has no cards to discard" => Some(Statement::NothingToDiscard(side)),
            "has no cards to reveal" => Some(Statement::NothingToReveal(side)),
            _ => None
                .or_else(|| card("Headlines _").map(|card| Statement::Headlines(side, card)))
                .or_else(|| card("plays _").map(|card| Statement::Plays(side, card)))
                .or_else(|| card("discards _").map(|card| Statement::Discards(side, card)))
                .or_else(|| {
                    card("reveals _ from hand")
                        .or_else(|| card("reveals _"))
                        .map(|card| Statement::Reveals(side, card))
                })
                .or_else(|| {
                    card(&format!("returns _ to {}", side.foe()))
                        .map(|card| Statement::Returns(side, card))
                })
                .or_else(|| {
                    number(one("Military Ops to _")?).map(|milops| Statement::MilOps(side, milops))
                })
                .or_else(|| {
                    number(one("advances to _ in the Space Race.")?)
                        .map(|reached| Statement::Space(side, reached))
                }),
        }
    }

    fn report(&self, text: &str) -> Option<Statement> {
        let one = |shape: &str| blanks(text, shape).map(|[blank]| blank);
        let ops = |shape: &str, action: Action| Some(Statement::Ops(action, number(one(shape)?)?));
        let defcon = |shape: &str, improves: bool| {
            Some(Statement::Defcon { improves, level: number(one(shape)?)? })
        };
        (text == "*RESHUFFLE*")
            .then_some(Statement::Reshuffle)
            .or_else(|| self.card(one("Event: _")?).map(Statement::Event))
            .or_else(|| self.country(one("Target: _")?).map(Statement::Target))
            .or_else(|| self.country(one("War in _")?).map(Statement::WarIn))
            .or_else(|| ops("Place Influence (_ Ops):", Action::Place))
            .or_else(|| ops("Coup (_ Ops):", Action::Coup))
            .or_else(|| ops("Realignment (_ Ops):", Action::Realign))
            .or_else(|| number(one("Space Race (_ Ops):")?).map(Statement::SpaceRace))
            .or_else(|| defcon("DEFCON improves to _", true))
            .or_else(|| defcon("DEFCON degrades to _", false))
            .or_else(|| {
                score(one("No VP awarded. Score is _.")?)
                    .map(|score| Statement::Vp { change: 0, score })
            })
            .or_else(|| self.card(one("_ is now in play.")?).map(Statement::InPlay))
            .or_else(|| self.card(one("_ is no longer in play.")?).map(Statement::NoLongerInPlay))
    }
}

fn roll(text: &str) -> Option<Statement> {
    [true, false].into_iter().find_map(|success| {
        let shape = |yes: &'static str, no: &'static str| if success { yes } else { no };
        if let Some([die, ops, stability, margin]) =
            blanks(text, shape("SUCCESS: _ [ + _ - 2x_ = _ ]", "FAILURE: _ [ + _ - 2x_ = _ ]"))
        {
            let (ops, modifier) = modified(ops)?;
            return Some(Statement::Coup {
                success,
                die: number(die)?,
                ops,
                modifier,
                stability: number(stability)?,
                margin: number(margin)?,
            });
        }
        if let Some([roll, needed]) = blanks(text, shape("VICTORY: _ >= _", "DEFEAT: _ < _")) {
            let (die, modifier) = modified(roll)?;
            return Some(Statement::War {
                victory: success,
                die,
                modifier,
                needed: number(needed)?,
            });
        }
        let space = shape(
            "Die roll: _ -- Success! (Needed _ or less)",
            "Die roll: _ -- Failed! (Needed _ or less)",
        );
        if let Some([die, needed]) = blanks(text, space) {
            return Some(Statement::SpaceRoll {
                success,
                die: number(die)?,
                needed: number(needed)?,
            });
        }
        let [die, needed] = blanks(
            text,
            shape(
                "Trap Roll: _ <= _ -- Trap Escaped",
                "Trap Roll: _ > _ -- Trap Remains in Effect",
            ),
        )?;
        Some(Statement::TrapRoll { escaped: success, die: number(die)?, needed: number(needed)? })
    })
}

fn result(text: &str) -> Option<Statement> {
    let [winner, how] = blanks(text, "_ wins by _")?;
    let (_, verdict) = ENDINGS
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(how.trim_end_matches('.')))?;
    Some(Statement::Result(if winner == "Unknown" { None } else { Some(side(winner)?) }, verdict))
}
