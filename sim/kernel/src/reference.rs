//! How people play a game: published figures, which a report sets beside the simulated players'.
//!
//! Sides, endings, tallies, periods and measures are named by their ids in the game's description. Shares are fractions
//! from 0 to 1.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Figures from people's games, all under one set of rules and one handicap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// The side that had the handicap.
    pub handicap_side: Option<String>,
    /// The handicap, or 0.
    pub handicap: u32,
    /// The rules that they played, as TOML in the keys of a study.
    #[serde(default)]
    pub rules: String,
    /// Where the figures come from.
    pub sources: Vec<Citation>,
    /// Who won, how and when.
    pub outcomes: Outcomes,
    /// How the game stood after each turn.
    pub turns: Option<Turns>,
    /// How cards were used.
    pub cards: Option<Cards>,
}

impl Reference {
    /// The handicap of people's games, as a number that is positive if `side` got it.
    pub fn handicap_for(&self, side: &str) -> i64 {
        i64::from(self.handicap) * if self.handicap_side.as_deref() == Some(side) { 1 } else { -1 }
    }

    /// Whether every share lies from 0 to 1, and every other figure is of a size that a game could have.
    pub fn is_in_range(&self) -> bool {
        let mixes = self.cards.iter().flat_map(|cards| &cards.mixes);
        let endings = self.outcomes.endings.iter().map(|ending| &ending.share);
        let mut shares = endings.chain(mixes.flat_map(|mix| mix.shares.values()));
        let tracks = self.turns.iter().flat_map(|turns| &turns.tracks);
        let mut others = tracks.flat_map(|track| &track.values).chain([&self.outcomes.mean_turn]);
        shares.all(|share| (0.0..=1.0).contains(share)) && others.all(|value| value.abs() < 1e9)
    }
}

/// A published collection of human games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    /// Which of the figures come from this source.
    pub covers: String,
    /// What it is, and where it is published.
    pub origin: String,
    /// Why it should be read with care.
    pub limits: String,
}

/// The results of people's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcomes {
    /// The games that each side won.
    pub wins: BTreeMap<String, u64>,
    /// The games drawn.
    pub draws: u64,
    /// The share of games with each kind of ending.
    pub endings: Vec<EndingShare>,
    /// The mean turn on which a game ended.
    pub mean_turn: f64,
    /// An ending, such as final scoring, that the source counts as one more turn after the last one played.
    pub extra_turn: Option<String>,
}

impl Outcomes {
    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins.values().fold(self.draws, |total, &wins| total.saturating_add(wins))
    }

    /// The score of the side with this id, where this many `sides` share a draw.
    pub fn score(&self, side: &str, sides: usize) -> f64 {
        let wins = self.wins.get(side).copied().unwrap_or(0) as f64;
        (wins + self.draws as f64 / sides as f64) / self.games().max(1) as f64
    }
}

/// Endings that the source does not tell apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EndingShare {
    /// The endings. The first names the group in files.
    pub ids: Vec<String>,
    /// The group's name as printed.
    pub name: String,
    /// Its share of the games.
    pub share: f64,
}

/// Figures for each turn from the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turns {
    /// The id of the tally that has the same figures for simulated games.
    pub tally: String,
    /// The id of that tally's measure that counts the games in each turn's sums.
    pub per: String,
    /// The number of people's games behind each turn's figures.
    pub games: Vec<u64>,
    /// The quantities that are recorded after each turn.
    pub tracks: Vec<Track>,
}

/// One quantity that is recorded after each turn, such as the mean VP.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// Its name in files.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// Which statistic of the measure the `values` are.
    pub statistic: Statistic,
    /// The id of the tally's measure that sums the quantity.
    pub measure: String,
    /// The id of the measure that sums the quantity's squares, if there is one.
    pub squares: Option<String>,
    /// The side that it is about, if any.
    pub side: Option<String>,
    /// Whether the report charts it.
    #[serde(default)]
    pub charted: bool,
    /// Its value after each turn.
    pub values: Vec<f64>,
}

/// A summary statistic of a measure over games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Statistic {
    /// Its mean.
    Mean,
    /// Its standard deviation.
    Spread,
    /// The share of games in which it was 1, and not 0.
    Share,
}

/// Figures for the use of cards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cards {
    /// The id of the tally that has the same figures for simulated games. Its items are cards, and its measures are
    /// uses.
    pub tally: String,
    /// What the plays in `mixes` are called, in the plural.
    pub plays: String,
    /// How each side's plays divide among the uses.
    pub mixes: Vec<Mix>,
    /// The rates that are compared for each card, such as how often its owner plays it for the event.
    pub habits: Vec<UseRate>,
    /// The plays of each card, by its id.
    pub each: BTreeMap<String, CardPlays>,
}

/// How one side's plays divide among some uses. Plays for any other use are not counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mix {
    /// The side.
    pub side: String,
    /// The period, or none for the whole game.
    pub period: Option<String>,
    /// The number of plays.
    pub plays: u64,
    /// The share of each use.
    pub shares: BTreeMap<String, f64>,
}

/// The share of a card's plays, by its owner or by the others, that go to certain uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UseRate {
    /// Its name in files.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// True to count the plays by the card's owner, and false for those by the other sides. A card with no owner counts
    /// as every side's own.
    pub by_owner: bool,
    /// The ids of the uses that count towards the share.
    pub uses: Vec<String>,
}

/// People's plays of one card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardPlays {
    /// Its name as printed.
    pub name: String,
    /// The side that it belongs to, if any.
    pub owner: Option<String>,
    /// The number of plays, by side and then by use.
    pub plays: BTreeMap<String, BTreeMap<String, u64>>,
}
