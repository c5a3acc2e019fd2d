//! What a line of a log can state. The engine's side of a replay is put in the same terms.

use brink_twilight::{Action, BySide, Card, CardSet, Choice, Country, Ending, Rules, Side};

use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement {
    /// The headline phase of this turn begins, with these cards.
    HeadlinePhase(i32, CardSet),
    /// This side's action round begins, with a card unless it passes or the log stops.
    Round {
        turn: i32,
        round: i32,
        side: Side,
        card: Option<Card>,
    },
    Cleanup,
    /// The nameless entry with which the old dialect follows the last turn shown.
    LastEntry,
    Result(Option<Side>, Verdict),

    Headlines(Side, Card),
    Event(Card),
    /// Ops are about to be spent in this way, and are said to number this many.
    Ops(Action, i32),
    SpaceRace(i32),
    Target(Country),
    WarIn(Country),
    /// This side takes an option, whose name the log may have lost.
    Chooses(Side, Option<Choice>),
    Plays(Side, Card),
    Returns(Side, Card),
    Discards(Side, Card),
    Reveals(Side, Card),
    NothingToDiscard(Side),
    NothingToReveal(Side),

    Coup {
        success: bool,
        die: i32,
        ops: i32,
        modifier: i32,
        stability: i32,
        margin: i32,
    },
    Realignment {
        side: Side,
        die: i32,
        modifier: i32,
        total: i32,
    },
    War {
        victory: bool,
        die: i32,
        modifier: i32,
        needed: i32,
    },
    SpaceRoll {
        success: bool,
        die: i32,
        needed: i32,
    },
    TrapRoll {
        escaped: bool,
        die: i32,
        needed: i32,
    },

    Influence {
        side: Side,
        country: Country,
        change: i32,
        totals: BySide<i32>,
    },
    /// Both are positive for the US.
    Vp {
        change: i32,
        score: i32,
    },
    Defcon {
        improves: bool,
        level: i32,
    },
    MilOps(Side, i32),
    Space(Side, i32),
    InPlay(Card),
    NoLongerInPlay(Card),
    Reshuffle,

    /// A line that is not understood. Nothing ever accounts for it.
    Unknown,
}

/// How a log says that its game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    By(Ending),
    /// A resignation or a time-out, of which the rules know nothing.
    Forfeit,
    Unstated,
}

impl Statement {
    /// Whether this starts a new entry of the log.
    pub(super) fn is_header(self) -> bool {
        use Statement::{Cleanup, HeadlinePhase, LastEntry, Result, Round};
        matches!(self, HeadlinePhase(..) | Round { .. } | Cleanup | LastEntry | Result(..))
    }

    /// Whether this only reports a marker or an effect, and so tells nothing of what was chosen next.
    pub(super) fn is_aside(self) -> bool {
        use Statement::{Defcon, InPlay, MilOps, NoLongerInPlay, Reshuffle, Vp};
        matches!(
            self,
            Vp { .. } | Defcon { .. } | MilOps(..) | InPlay(_) | NoLongerInPlay(_) | Reshuffle
        )
    }

    /// The card that this says has come from a hand or a pile.
    pub(super) fn card(self) -> Option<Card> {
        match self {
            Statement::Round { card, .. } => card,
            Statement::Headlines(_, card)
            | Statement::Plays(_, card)
            | Statement::Discards(_, card)
            | Statement::Reveals(_, card) => Some(card),
            _ => None,
        }
    }

    /// The number on the die, if this is a roll.
    pub(super) fn die(self) -> Option<i32> {
        match self {
            Statement::Coup { die, .. }
            | Statement::Realignment { die, .. }
            | Statement::War { die, .. }
            | Statement::SpaceRoll { die, .. }
            | Statement::TrapRoll { die, .. } => Some(die),
            _ => None,
        }
    }

    /// This statement as part of a sentence, for saying what the engine has.
    pub(super) fn describe(self, rules: &Rules) -> String {
        let card = |card: Card| &rules.card(card).name;
        let country = |country: Country| &rules.map().country(country).name;
        let result = |success: bool| if success { "succeeds" } else { "fails" };
        match self {
            Statement::HeadlinePhase(turn, _) => format!("the headline phase of turn {turn}"),
            Statement::Cleanup => "the end of the turn".to_owned(),
            Statement::Event(event) => format!("the event of {}", card(event)),
            Statement::SpaceRace(ops) => format!("a space race attempt with {ops} ops"),
            Statement::WarIn(target) => format!("a war in {}", country(target)),
            Statement::Discards(side, lost) => format!("the {side} discarding {}", card(lost)),
            Statement::Reveals(side, shown) => format!("the {side} revealing {}", card(shown)),
            Statement::Coup { success, die, ops, modifier, stability, margin } => format!(
                "a coup that {}: die {die} + {ops} ops {modifier:+} - 2 x stability {stability} = {margin}",
                result(success)
            ),
            Statement::Realignment { side, die, modifier, total } => {
                format!("the {side} rolling {die} {modifier:+} = {total}")
            }
            Statement::War { victory, die, modifier, needed } => {
                format!("a war that {}: die {die} {modifier:+}, needing {needed}", result(victory))
            }
            Statement::SpaceRoll { success, die, needed }
            | Statement::TrapRoll { escaped: success, die, needed } => {
                format!("a roll of {die} that {}, needing {needed} or less", result(success))
            }
            Statement::Influence { side, country: place, change, totals } => {
                format!(
                    "{side} {change:+} in {} [{}][{}]",
                    country(place),
                    totals[Side::Us],
                    totals[Side::Ussr]
                )
            }
            Statement::Vp { change, score } => match Side::favoured_by(change) {
                Some(side) => format!(
                    "{} VP to the {side} and a score of {}",
                    change.abs(),
                    words::score(score)
                ),
                None => format!("no VP and a score of {}", words::score(score)),
            },
            Statement::Defcon { level, .. } => format!("DEFCON moving to {level}"),
            Statement::MilOps(side, milops) => format!("{side} military operations at {milops}"),
            Statement::Space(side, reached) => {
                format!("the {side} reaching box {reached} in space")
            }
            Statement::Reshuffle => "a reshuffle".to_owned(),
            other => format!("{other:?}"),
        }
    }
}
