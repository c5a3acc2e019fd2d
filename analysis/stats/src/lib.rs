//! The statistics of balance: numbers in, numbers out.
//!
//! The independent unit is the deal, which every arm of a study shares. A [`Record`] keeps one arm's results by deal,
//! in bounded memory. From records, a [`Difference`] compares arms, a [`Curve`] finds the fair handicap, an
//! [`AuctionModel`] solves the auctions for sides, and a [`Ladder`] rates players. [`LuckShares`] measure luck,
//! and a [`LeagueFit`] finds the balance in real games between unequal players.
//! Resampling is seeded, so equal records give equal answers.
//!
//! A score has each game's luck taken out, where that was measured. Its interval covers chance and, where several fits
//! of a player or several packs took turns, the differences between them.
//!
//! A game that failed has no result, and may have failed because of how it was going. An estimate is of the games
//! that finished, but every interval and every confidence allows for any result of those that did not.
//!
//! ```
//! let mut record = brink_stats::Record::new(2);
//! (0..1000).for_each(|deal| record.add(deal, brink_kernel::Winner::Side(u8::from(deal >= 600))));
//! let score = record.score(0).unwrap();
//! assert!(score.estimate == 0.6 && score.low > 0.5);
//! ```

mod auction;
mod bootstrap;
mod bucket;
mod curve;
mod difference;
mod fits;
mod interval;
mod isotonic;
mod league;
mod logistic;
mod luck;
mod moments;
mod pooling;
mod precision;
mod ratings;
mod record;
mod rematch;
mod rotation;
mod totals;
mod zero_sum;

pub use auction::{
    Auction, AuctionFormat, AuctionModel, BestResponse, Bid, BidChoice, FixedHandicap, TwoGames,
};
pub use bucket::BUCKETS;
pub use curve::{Curve, NoCrossing};
pub use difference::{Difference, head_to_head};
pub use fits::{Agreement, mean_over_fits, reach_between_fits};
pub use interval::{Interval, Verdict, mean, mean_of_sums, wilson};
pub use league::{LeagueFit, Pairing};
pub use logistic::Bounds;
pub use luck::{LuckShares, LuckSource};
pub use pooling::PooledSpread;
pub use precision::Precision;
pub use ratings::{Ladder, MatchUp, Rung};
pub use record::Record;
pub use rematch::Rematch;
pub use rotation::{Breakdown, Rotation};
pub use totals::Totals;
