//! The pages of `brink review`: one for each real game, and one on the players of several.

mod game;
mod players;
mod viewer;

use std::path::Path;

use brink_kernel::Description;
use brink_study::analysis::Play;
use brink_study::review::{Fault, Judgement, Review, ReviewedPlay, Round};
use serde_json::{Value, json};

pub(crate) use self::viewer::Viewer;
use crate::words::Words;
use crate::{Digest, Error};

/// People's play counts as one of the bot's own if it ranks this high.
const TOP: usize = 3;

const GLOSSARY: &str = "A point is one percentage point of the chance of winning, as a bot would play the game on. A range \
    holds the bot's own figure 95 times in 100. A play is a mistake if it loses 5 points or more against the best that the \
    bot found, and surely at least half of that. A blunder loses 10. The bot sees only what the player could, and suggests \
    no card that the player is not known to have held.";

const TRUST: &str = "The judge is a bot, which is weaker than the best people and may miss the point of a long plan.";

/// A log, with its review.
#[derive(Clone, Debug)]
pub struct ReviewedLog {
    /// The log's file, as it was named.
    pub file: String,
    /// If there are several logs, the name of this one's folder within their report's.
    pub folder: String,
    /// The review.
    pub review: Review,
}

/// Writes the page of one game into `out`.
pub fn write_review(game: &Description, log: &ReviewedLog, out: &Path) -> Result<Digest, Error> {
    game::document(Words(game), log).without_repeats().write(out)
}

/// Writes the page on the players of several games into `out`. It links to each game's own folder there.
pub fn write_players(
    game: &Description,
    logs: &[ReviewedLog],
    out: &Path,
) -> Result<Digest, Error> {
    players::document(Words(game), logs).without_repeats().write(out)
}

impl ReviewedLog {
    /// Its entry in the output of `brink review --json`.
    pub fn to_json(&self, game: &Description) -> Value {
        let (review, id) = (&self.review, |side: usize| game.sides[side].id.as_str());
        let play = |of: &ReviewedPlay| {
            let judged = of.judgement.as_ref();
            json!({
                "side": id(of.side),
                "played": of.played.moves,
                "best": judged.map(|of| &of.best.moves),
                "best_in_words": judged.map(|of| &of.best.words),
                "lost": judged.map(|of| of.loss),
                "rank": judged.map(|of| of.rank.0),
                "plays_tried": judged.map(|of| of.rank.1),
                "fault": judged.and_then(Judgement::fault).map(fault_name),
            })
        };
        let round = |round: &Round| {
            let losses =
                round.own_plays().filter_map(|of| Some(of.judgement.as_ref()?.loss.estimate));
            let (made, better) = (played(round), best(round));
            let mut entry = json!({
                "turn": round.turn,
                "round": round.round,
                "side": id(round.side),
                "played": made.moves,
                "played_in_words": made.words,
                "best": better.moves,
                "best_in_words": better.words,
                "lost": losses.fold(0.0, |sum, loss| sum + loss),
                "luck": for_side(round.dice + round.cards, round.side),
                "plays": Value::from_iter(round.plays.iter().map(play)),
            });
            for (name, value) in
                [("score", round.chance), ("luck_dice", round.dice), ("luck_cards", round.cards)]
            {
                entry[format!("{name}_{}", id(0))] = json!(value);
            }
            entry
        };
        json!({
            "file": self.file,
            "players": Value::from_iter([0, 1].map(|side| (id(side), json!(review.players[side])))),
            "winner": review.winner.map(|winner| game.winner_id(winner)),
            "ending": review.ending.map(|ending| &game.endings[ending].id),
            "line": review.disagreement.as_ref().map(|(line, _)| line),
            "reason": review.disagreement.as_ref().map(|(_, reason)| reason),
            "rounds": Value::from_iter(review.rounds.iter().map(round)),
        })
    }
}

/// One side's play and luck, over one game or several.
#[derive(Clone, Copy, Default)]
struct Tally {
    judged: u64,
    /// The plays that rank among the bot's [`TOP`].
    top: u64,
    mistakes: u64,
    blunders: u64,
    /// What those mistakes and blunders lost.
    lost: f64,
    dice: f64,
    cards: f64,
}

impl Tally {
    fn add(&mut self, review: &Review, side: usize) {
        for round in &review.rounds {
            self.dice += for_side(round.dice, side);
            self.cards += for_side(round.cards, side);
            for judgement in round
                .plays
                .iter()
                .filter(|of| of.side == side)
                .filter_map(|of| of.judgement.as_ref())
            {
                let fault = judgement.fault();
                self.judged += 1;
                self.top += u64::from(judgement.rank.0 <= TOP);
                self.mistakes += u64::from(fault == Some(Fault::Mistake));
                self.blunders += u64::from(fault == Some(Fault::Blunder));
                self.lost += fault.map_or(0.0, |_| judgement.loss.estimate);
            }
        }
    }
}

/// A change in the first side's chance, as one in that of `side`.
fn for_side(change: f64, side: usize) -> f64 {
    if side == 0 { change } else { 0.0 - change }
}

fn fault_name(fault: Fault) -> &'static str {
    match fault {
        Fault::Mistake => "mistake",
        Fault::Blunder => "blunder",
    }
}

/// Like "turn 3, round 2".
fn place_in_game(round: &Round) -> String {
    match (round.turn, round.round) {
        (0, _) => "the set-up".to_owned(),
        (turn, 0) => format!("turn {turn}'s headlines"),
        (turn, round) => format!("turn {turn}, round {round}"),
    }
}

/// All that the side did in its own `round`.
fn played(round: &Round) -> Play {
    joined(round.own_plays().map(|of| &of.played))
}

/// The round as it was played up to its worst play, and then with the better one.
fn best(round: &Round) -> Play {
    let loss = |of: &ReviewedPlay| of.judgement.as_ref().map_or(0.0, |of| of.loss.estimate);
    let own = Vec::from_iter(round.own_plays());
    let worst = (0..own.len())
        .filter(|&at| loss(own[at]) > 0.0)
        .max_by(|&one, &other| loss(own[one]).total_cmp(&loss(own[other])));
    let Some(worst) = worst else { return played(round) };
    joined(
        own[..worst]
            .iter()
            .map(|of| &of.played)
            .chain(own[worst].judgement.as_ref().map(|of| &of.best)),
    )
}

fn joined<'a>(plays: impl Iterator<Item = &'a Play>) -> Play {
    let (moves, words): (Vec<_>, Vec<_>) =
        plays.map(|play| (play.moves.clone(), play.words.as_str())).unzip();
    Play { moves: moves.concat(), words: words.join(". ") }
}
