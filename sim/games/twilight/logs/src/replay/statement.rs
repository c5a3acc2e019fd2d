//! What a line of a log can state. The engine's actions are turned into the same statements, to compare the two.

use brink_twilight::{Action, BySide, Card, CardSet, Choice, Country, Ending, Rules, Side};

use self::Statement::*;
use crate::words;

/// One thing that a log says. Most cases are shown here with an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement {
    /// `Turn 1, Headline Phase: Fidel* & Containment*`
    HeadlinePhase(i32, CardSet),
    /// `Turn 1, USSR AR2: Fidel*`. There is no card if the side passes, or the log stops.
    Round { turn: i32, round: i32, side: Side, card: Option<Card> },
    /// `Turn 1, Cleanup`
    Cleanup,
    /// `: :`, a header with no text, which logs in the old format print after their last turn.
    LastEntry,
    /// `US wins by DEFCON`. The winner may be unknown. So may the ending, or it may be a forfeit, which no rule causes.
    GameOver(Option<Side>, Option<Ending>),

    /// `USSR Headlines Fidel*`
    Headlines(Side, Card),
    /// `Event: Fidel*`
    Event(Card),
    /// `Coup (3 Ops):`
    Ops(Action, i32),
    /// `Space Race (2 Ops):`
    SpaceRace(i32),
    /// `Target: Iran`
    Target(Country),
    /// `War in Israel`
    WarIn(Country),
    /// `US chooses Europe`. The log may have lost the option's name.
    Chooses(Side, Option<Choice>),
    /// `US plays Fidel*`
    Plays(Side, Card),
    /// `US returns Fidel* to USSR`
    Returns(Side, Card),
    /// `US discards Fidel*`
    Discards(Side, Card),
    /// `US reveals Fidel*`
    Reveals(Side, Card),
    /// `US has no cards to discard`
    NothingToDiscard(Side),
    /// `US has no cards to reveal`
    NothingToReveal(Side),

    /// `SUCCESS: 3 [ + 4 (+1) - 2x2 = 4 ]`
    Coup { success: bool, die: i32, ops: i32, modifier: i32, stability: i32, margin: i32 },
    /// `USSR rolls 2 (+2) = 4`
    Realignment { side: Side, die: i32, modifier: i32, total: i32 },
    /// `VICTORY: 6 (-1) >= 4`
    War { success: bool, die: i32, modifier: i32, needed: i32 },
    /// `Die roll: 2 -- Success! (Needed 3 or less)`
    SpaceRoll { success: bool, die: i32, needed: i32 },
    /// `Trap Roll: 2 <= 4 -- Trap Escaped`
    TrapRoll { success: bool, die: i32, needed: i32 },

    /// `USSR +3 in India [0][3]`
    Influence { side: Side, country: Country, change: i32, totals: BySide<i32> },
    /// `USSR gains 6 VP. Score is USSR 7.` Both numbers are kept positive for the US.
    Vp { change: i32, score: i32 },
    /// `DEFCON degrades to 4`
    Defcon { improves: bool, level: i32 },
    /// `USSR Military Ops to 4`
    MilOps(Side, i32),
    /// `US advances to 1 in the Space Race.`
    Space(Side, i32),
    /// `NATO* is now in play.`
    InPlay(Card),
    /// `Containment* is no longer in play.`
    NoLongerInPlay(Card),
    /// `*RESHUFFLE*`
    Reshuffle,

    /// A line that is not understood. Nothing ever accounts for it.
    Unknown,
}

/// The statements of `ahead` up to the next header, leaving out [asides](Statement::is_aside) such as a change of VP.
pub(super) fn rest_of_entry(ahead: &[Statement]) -> impl Iterator<Item = Statement> {
    ahead.iter().copied().take_while(|next| !next.is_header()).filter(|next| !next.is_aside())
}

impl Statement {
    /// Whether this starts a new entry of the log.
    pub(super) fn is_header(self) -> bool {
        matches!(self, HeadlinePhase(..) | Round { .. } | Cleanup | LastEntry | GameOver(..))
    }

    /// Whether this only reports a marker or an effect, and so tells nothing of what was chosen next.
    pub(super) fn is_aside(self) -> bool {
        matches!(
            self,
            Vp { .. } | Defcon { .. } | MilOps(..) | InPlay(_) | NoLongerInPlay(_) | Reshuffle
        )
    }

    /// The card that this says has come from a hand or a pile.
    pub(super) fn card(self) -> Option<Card> {
        match self {
            Round { card, .. } => card,
            Headlines(_, card) | Plays(_, card) | Discards(_, card) | Reveals(_, card) => {
                Some(card)
            }
            _ => None,
        }
    }

    /// The number on the die, if this is a roll.
    pub(super) fn die(self) -> Option<i32> {
        match self {
            Coup { die, .. } | Realignment { die, .. } | War { die, .. } => Some(die),
            SpaceRoll { die, .. } | TrapRoll { die, .. } => Some(die),
            _ => None,
        }
    }

    /// This statement as a phrase, for an error message that says what the engine expected.
    pub(super) fn describe(self, rules: &Rules) -> String {
        let card = |card: Card| &rules.card(card).name;
        let country = |country: Country| &rules.map().country(country).name;
        let result = |success: bool| if success { "succeeds" } else { "fails" };
        match self {
            HeadlinePhase(turn, _) => format!("the headline phase of turn {turn}"),
            Cleanup => "the end of the turn".to_owned(),
            Event(event) => format!("the event of {}", card(event)),
            SpaceRace(ops) => format!("a space race attempt with {ops} ops"),
            WarIn(target) => format!("a war in {}", country(target)),
            Discards(side, lost) => format!("the {side} discarding {}", card(lost)),
            Reveals(side, shown) => format!("the {side} revealing {}", card(shown)),
            Coup { success, die, ops, modifier, stability, margin } => format!(
                "a coup that {}: die {die} + {ops} ops {modifier:+} - 2 x stability {stability} = {margin}",
                result(success)
            ),
            Realignment { side, die, modifier, total } => {
                format!("the {side} rolling {die} {modifier:+} = {total}")
            }
            War { success, die, modifier, needed } => {
                format!("a war that {}: die {die} {modifier:+}, needing {needed}", result(success))
            }
            SpaceRoll { success, die, needed } | TrapRoll { success, die, needed } => {
                format!("a roll of {die} that {}, needing {needed} or less", result(success))
            }
            Influence { side, country: place, change, totals } => {
                let [us, ussr] = Side::BOTH.map(|side| totals[side]);
                format!("{side} {change:+} in {} [{us}][{ussr}]", country(place))
            }
            Vp { change, score } => {
                let gain = |side| format!("{} VP to the {side}", change.abs());
                let gain = Side::favoured_by(change).map_or("no VP".to_owned(), gain);
                format!("{gain} and a score of {}", words::score(score))
            }
            Defcon { level, .. } => format!("DEFCON moving to {level}"),
            MilOps(side, milops) => format!("{side} military operations at {milops}"),
            Space(side, reached) => format!("the {side} reaching box {reached} in space"),
            NothingToReveal(side) => format!("the {side} with nothing to reveal"),
            NoLongerInPlay(ended) => format!("{} leaving play", card(ended)),
            Reshuffle => "a reshuffle".to_owned(),
            // The engine never owes any other line.
            other => format!("{other:?}"),
        }
    }
}
