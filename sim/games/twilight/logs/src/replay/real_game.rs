//! A real game, as far as its log agrees with the rules, and the deals that it may have had.

use brink_kernel::{Game, Stream};
use brink_twilight::{BySide, CardSet, Choice, Decision, Rules, Side};

use super::deal::{self, Clue};
use super::parse::Log;
use super::search::{Dealer, search};
use super::statement::Statement;
use super::{Replay, Replayer, Unreadable, verdict};

/// The most random deals that are tried for each one that is wanted.
const TRIES: usize = 8;

/// A game that was read from a log.
pub struct RealGame {
    /// The digital edition's rules, with the game's options and its handicap.
    pub rules: Rules,
    /// Whether the optional cards were in the deck.
    pub optional_cards: bool,
    /// Who had a handicap, and how much.
    pub handicap: Option<(Side, u8)>,
    /// The players' names, where the log gives them.
    pub players: BySide<Option<String>>,
    /// How far the rules agree with the whole log.
    pub replay: Replay,
    /// The winner that the log's last line names, as after a forfeit.
    pub named_winner: Option<Side>,
    /// The entries that agree with the rules, and what they show of the hands.
    statements: Vec<Statement>,
    clues: Vec<Clue>,
    /// The answers to every decision, with one deal that fits.
    choices: Vec<Choice>,
}

impl Replayer {
    /// Reads the log in `text`, up to the first entry that disagrees with the rules.
    pub fn read(&self, text: &str) -> Result<RealGame, Unreadable> {
        let log = Log::parse(text, &self.rules[1][0])?;
        let mut statements = log.statements();
        let (mut rules, mut reach) = self.furthest(&log, &statements);
        let replay = verdict(text, &log, &reach);
        let named_winner = if let Some(&Statement::GameOver(winner, _)) = statements.last() {
            winner
        } else {
            None
        };
        while reach.obstacle.is_some() && !statements.is_empty() {
            let entry =
                statements[..=reach.settled].iter().rposition(|statement| statement.is_header());
            statements.truncate(entry.unwrap_or(0));
            (rules, reach) = self.furthest(&log, &statements);
        }
        let Log { optional_cards, handicap, players, .. } = log;
        let (clues, choices) =
            (reach.clues.into_iter().map(|(clue, _)| clue).collect(), reach.choices);
        Ok(RealGame {
            rules,
            optional_cards,
            handicap,
            players,
            replay,
            named_winner,
            statements,
            clues,
            choices,
        })
    }
}

impl RealGame {
    /// Up to `most` ways that the game may have gone, and at least one. Each is the answer to every decision, with a
    /// random deal that fits the log. The sides' own choices are the same in all.
    pub fn histories(&self, most: usize) -> Vec<Vec<Choice>> {
        let own = |choices: &[Choice]| {
            Vec::from_iter(
                choices
                    .iter()
                    .copied()
                    .filter(|choice| !matches!(choice, Choice::Draw(_) | Choice::Roll(_))),
            )
        };
        let (first, made) =
            (deal::solve(&self.rules, &self.clues).unwrap_or_default(), own(&self.choices));
        let deals =
            deal::shuffled(&self.clues, &first, Stream::new(1)).take(most * TRIES).flatten();
        let played =
            deals.map(|deal| search(&self.rules, &self.statements, Dealer::Fixed(&deal), &[]));
        let fitting = played.filter(|of| of.obstacle.is_none() && own(&of.choices) == made);
        match Vec::from_iter(fitting.map(|of| of.choices).take(most)) {
            none if none.is_empty() => vec![self.choices.clone()],
            some => some,
        }
    }

    /// The number of headlines and action rounds whose card the log shows being played.
    pub fn rounds_begun(&self) -> usize {
        let mut state = self.rules.start();
        let begins = |&&choice: &&Choice| {
            let is_first = matches!(state.decision(), Decision::Headline(_) | Decision::Round(_));
            state.try_choice(&self.rules, choice);
            is_first && !matches!(choice, Choice::LiftCrisis(_))
        };
        self.choices.iter().filter(begins).count()
    }

    /// Those of the hidden `cards` that `side` has received among the first `dealt` cards, in every deal that fits the log.
    pub fn surely_dealt(&self, side: Side, dealt: usize, cards: CardSet) -> CardSet {
        let deals =
            self.clues.iter().enumerate().filter(|(_, clue)| matches!(clue, Clue::Dealt(_)));
        let now = deals.take(dealt).last().map_or(0, |(at, _)| at + 1);
        let (before, after) = self.clues.split_at(now);
        cards.filter(|card| {
            let lacking = [before, &[Clue::Lacks(side, CardSet::only(card))], after].concat();
            deal::solve(&self.rules, &lacking).is_none()
        })
    }
}
