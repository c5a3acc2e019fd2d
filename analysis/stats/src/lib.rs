//! The statistics of balance: numbers in, numbers out.
//!
//! The independent unit is the deal, which every arm of a study shares. A [`Record`] keeps an arm's
//! results by deal in bounded memory, a [`Difference`] compares arms, and a [`Curve`] finds the fair
//! handicap and from it the [`Auction`]'s equilibrium. Resampling is seeded, so equal records give equal
//! answers.

mod auction;
mod bootstrap;
mod curve;
mod difference;
mod fit;
mod interval;
mod record;

pub use auction::{Auction, Bid};
pub use curve::{Curve, NoCrossing};
pub use difference::Difference;
pub use interval::{Interval, Verdict, mean, wilson};
pub use record::Record;
