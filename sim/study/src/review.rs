//! A bot's review of a real game between two sides. Chances of winning and luck are from the first side's point of view.

use brink_kernel::Winner;
use brink_stats::Interval;

use crate::analysis::Play;

/// A play is a mistake if its estimated loss is at least this, and the loss's lower bound at least half of it. A blunder
/// needs twice both.
const MISTAKE: f64 = 0.05;

/// One game.
#[derive(Clone, Debug)]
pub struct Review {
    /// Each side's player, if the log names one.
    pub players: [Option<String>; 2],
    /// The rules and the handicap, in words that can follow "under".
    pub rules: String,
    /// Who won, if the log shows it.
    pub winner: Option<Winner>,
    /// The index of the ending, if the rules ended the game.
    pub ending: Option<usize>,
    /// If the log disagrees with the rules: the line's number, and how. The review stops before that entry.
    pub disagreement: Option<(usize, String)>,
    /// The chance before the first deal.
    pub start: f64,
    /// Each side's set-up, headlines and action rounds, in order.
    pub rounds: Vec<Round>,
    /// The number of fits that took turns to judge.
    pub fits: usize,
}

/// One side's set-up, headline or action round.
#[derive(Clone, Debug)]
pub struct Round {
    /// The turn, where 0 is the set-up.
    pub turn: i32,
    /// The round, where 0 is the headline.
    pub round: i32,
    /// Whose it is.
    pub side: usize,
    /// The plays that were made in it, in order. In an action round some may be the other side's.
    pub plays: Vec<ReviewedPlay>,
    /// The chance after it. The two set-ups, and the two headlines, have the same.
    pub chance: f64,
    /// What the dice gave. The second of two set-ups or headlines has the luck of both.
    pub dice: f64,
    /// What the cards gave, including any deal before it.
    pub cards: f64,
    /// The board after it.
    pub board: Board,
}

/// A play, against the best that its player could see.
#[derive(Clone, Debug)]
pub struct ReviewedPlay {
    /// Who made it.
    pub side: usize,
    /// What was played.
    pub played: Play,
    /// `None` if the player is not known to have had another, or if the log stops in the middle of it.
    pub judgement: Option<Judgement>,
}

/// The bot's opinion of a play.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The best play that it found, which may be the one made.
    pub best: Play,
    /// How much less its player scores than with that.
    pub loss: Interval,
    /// Its place among the plays tried, from 1, and the number of those.
    pub rank: (usize, usize),
}

/// How bad a play surely is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// It loses about five points or more.
    Mistake,
    /// It loses about ten points or more.
    Blunder,
}

/// What can be seen on the table.
#[derive(Clone, Debug)]
pub struct Board {
    /// The tracks, in words.
    pub markers: String,
    /// For each place of the game's schematic map, in its order: each side's influence, and who controls it.
    pub places: Vec<([i32; 2], Option<usize>)>,
}

impl Judgement {
    /// How bad the play is, if the rollouts leave no doubt that it is bad.
    pub fn fault(&self) -> Option<Fault> {
        let loses = |size: f64| self.loss.estimate >= size && self.loss.low >= size / 2.0;
        [(Fault::Blunder, 2.0 * MISTAKE), (Fault::Mistake, MISTAKE)]
            .into_iter()
            .find_map(|(fault, size)| loses(size).then_some(fault))
    }
}

impl Round {
    /// The plays of the side whose round it is.
    pub fn own_plays(&self) -> impl Iterator<Item = &ReviewedPlay> {
        self.plays.iter().filter(|play| play.side == self.side)
    }
}
