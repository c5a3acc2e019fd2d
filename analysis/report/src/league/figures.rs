//! The numbers of a league. A score is the first side's.

use std::collections::BTreeMap;

use brink_kernel::Winner;
use brink_stats::{Interval, LeagueFit, Pairing, Verdict, mean, wilson};
use brink_study::season::{Season, SeasonGame};

use crate::findings::sort_descending;
use crate::words::Words;

/// A score within this of 50% is even.
pub(super) const MARGIN: f64 = 0.02;

/// The interval of a fair handicap may reach this far beyond the handicaps played.
const BEYOND: f64 = 2.0;

pub(super) struct League<'a> {
    pub(super) words: Words<'a>,
    pub(super) season: &'a Season,
    pub(super) raw: Interval,
    /// `None` if the table names no players.
    pub(super) between_equals: Option<Interval>,
    pub(super) fair_handicap: Option<Interval>,
    /// From the handicap that helps the first side least.
    pub(super) by_handicap: Vec<AtHandicap>,
    /// From the highest rating.
    pub(super) players: Vec<Rated<'a>>,
    /// For each ending: the games won by each side, and those drawn.
    pub(super) endings: Vec<[u64; 3]>,
    /// The number of games that ended on each turn, from 0.
    pub(super) turns: Vec<u64>,
}

pub(super) struct AtHandicap {
    pub(super) handicap: i64,
    pub(super) games: u64,
    pub(super) raw: Interval,
    pub(super) between_equals: Option<Interval>,
}

pub(super) struct Rated<'a> {
    pub(super) name: &'a str,
    pub(super) rating: Interval,
    /// The games played as each side, and the points scored in all.
    pub(super) games: [u64; 2],
    pub(super) points: f64,
}

fn score(game: &SeasonGame) -> f64 {
    if let Winner::Side(side) = game.winner { f64::from(side == 0) } else { 0.5 }
}

impl<'a> League<'a> {
    /// `season` has at least one game.
    pub(super) fn of(words: Words<'a>, season: &'a Season) -> League<'a> {
        let pairing = |game: &SeasonGame| {
            Some(Pairing {
                players: game.players?,
                handicap: game.handicap.map(|at| at as f64),
                score: score(game),
            })
        };
        let fit = LeagueFit::new(
            &Vec::from_iter(season.games.iter().filter_map(pairing)),
            season.players.len(),
        );
        let rated = |(name, &rating): (&'a String, &Interval)| Rated {
            name,
            rating,
            games: [0; 2],
            points: 0.0,
        };
        let mut players = Vec::from_iter(
            season.players.iter().zip(fit.iter().flat_map(|fit| &fit.ratings)).map(rated),
        );
        let (mut endings, mut turns) = (vec![[0; 3]; words.0.endings.len()], Vec::new());
        let mut handicaps = BTreeMap::<i64, (f64, u64)>::new();
        for game in &season.games {
            for (side, &player) in game.players.iter().flatten().enumerate() {
                players[player].games[side] += 1;
                players[player].points += if side == 0 { score(game) } else { 1.0 - score(game) };
            }
            if let Some(ending) = game.ending {
                endings[ending]
                    [if let Winner::Side(side) = game.winner { side.into() } else { 2 }] += 1;
            }
            if let Some(turn) = game.turn.map(usize::from) {
                turns.resize(turns.len().max(turn + 1), 0);
                turns[turn] += 1;
            }
            if let Some(handicap) = game.handicap {
                let (points, games) = handicaps.entry(handicap).or_default();
                (*points, *games) = (*points + score(game), *games + 1);
            }
        }
        sort_descending(&mut players, |player| player.rating.estimate);
        let by_handicap = handicaps.into_iter().filter_map(|(handicap, (points, games))| {
            let between_equals = fit.as_ref().map(|fit| fit.between_equals(Some(handicap as f64)));
            Some(AtHandicap { handicap, games, raw: wilson(points, games)?, between_equals })
        });
        let by_handicap = Vec::from_iter(by_handicap);
        let tried = by_handicap
            .first()
            .zip(by_handicap.last())
            .map(|(low, high)| [low.handicap as f64, high.handicap as f64]);
        let is_placed = |fair: &Interval| {
            tried.is_some_and(|[low, high]| {
                (low..=high).contains(&fair.estimate)
                    && low - BEYOND <= fair.low
                    && fair.high <= high + BEYOND
            })
        };
        League {
            words,
            season,
            raw: wilson(season.games.iter().map(score).sum(), season.games.len() as u64)
                .expect("there is a game"),
            between_equals: fit.as_ref().map(|fit| fit.between_equals(None)),
            fair_handicap: fit.as_ref().and_then(LeagueFit::fair_handicap).filter(is_placed),
            by_handicap,
            players,
            endings,
            turns,
        }
    }

    /// The score that the verdict goes by.
    pub(super) fn balance(&self) -> Interval {
        self.between_equals.unwrap_or(self.raw)
    }

    pub(super) fn verdict(&self) -> Verdict {
        self.balance().verdict(0.5, MARGIN)
    }

    /// About how many such games, in all, would be sure to show either that a side is ahead or that the game is even.
    pub(super) fn games_to_settle(&self) -> Option<u64> {
        let games = self.season.games.len() as u64;
        // Few games measure the players poorly, so their interval says little of how many it would take.
        let usual = (2.0 * 1.1 / MARGIN).powi(2) as u64;
        let needed =
            if games < 1000 { usual } else { self.balance().games_to_decide(games, MARGIN) };
        (self.verdict() == Verdict::TooFewGames && !self.has_fixed_sides()).then_some(needed)
    }

    /// Whether players are named, and none of them has taken both sides.
    pub(super) fn has_fixed_sides(&self) -> bool {
        !self.players.is_empty() && self.players.iter().all(|player| player.games.contains(&0))
    }

    /// Whether every game is known to have had the same handicap.
    pub(super) fn has_one_handicap(&self) -> bool {
        self.by_handicap.len() == 1 && self.without_handicap() == 0
    }

    pub(super) fn draws(&self) -> u64 {
        self.season.games.iter().filter(|game| game.winner == Winner::Draw).count() as u64
    }

    pub(super) fn mean_turn(&self) -> Option<Interval> {
        mean(&self.turns)
    }

    /// The games that give no handicap.
    pub(super) fn without_handicap(&self) -> u64 {
        self.season.games.iter().filter(|game| game.handicap.is_none()).count() as u64
    }
}
