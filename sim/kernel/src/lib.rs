//! What every game shares. Nothing here knows of files, threads or a number of sides.
//!
//! - [`Game`] is the contract that a game's rules fulfil, and [`Policy`] the one for its players.
//! - [`Chance`] is the luck of one deal. It follows from the seed and the deal's number alone.
//! - [`play()`] plays one game to its [`Row`] of results, and [`conform`] does so while checking the contract.
//! - [`ArmRunner`] hides a game's types from the code that runs studies, and [`Description`] tells a report about it.
//!
//! An algorithm that is written against [`Game`] runs on every game:
//!
//! ```
//! use brink_kernel::{Game, Uniform, Winner, play};
//!
//! /// How many of 100 games between random players are drawn.
//! fn draws<G: Game>(game: &G) -> usize {
//!     let players = vec![Uniform; game.seats()];
//!     let rows = (0..100).filter_map(|deal| play(game, &players, 1, deal, &mut ()).ok());
//!     rows.filter(|row| row.outcome.winner == Winner::Draw).count()
//! }
//! ```

mod adaptation;
mod arm_runner;
mod array;
mod chance;
mod conformance;
mod cpu;
mod description;
mod failure;
mod game;
pub mod harness;
mod hash;
mod history;
mod luck;
mod odds;
mod play;
mod probe;
pub mod reference;
mod row;
mod script;
mod set;
mod shard;
mod spaces;
mod tally;
pub mod timeline;

pub use adaptation::{Adaptation, Habit, RivalResult};
pub use arm_runner::{ArmRunner, Extras, Lineup, Match, Narrator, Transcript, of_deal};
pub use array::DefaultArray;
pub use chance::{Chance, Luck, Stream, weighted_faces};
pub use conformance::conform;
pub use cpu::simd_dispatch;
pub use description::{Column, Description, Named, SideInfo, TallyInfo};
pub use failure::{Failure, panic_message};
pub use game::{Choices, Game, Observer, Pending, Policy, Uniform, Visibility};
pub use hash::{Fingerprint, mix, name_key};
pub use luck::{Judge, LuckTerms};
pub use odds::{OddsRow, OddsTable};
pub use play::{MAX_SEATS, play};
pub use probe::{CardName, Probe};
pub use row::{MAX_COLUMNS, Outcome, Row, Winner};
pub use script::{ScriptPart, SeatedPart};
pub use set::{Member, Members, Set};
pub use shard::{BLOCK, Shard, Split};
pub use spaces::{ObservationSpace, Spaces};
pub use tally::{Counter, Slot, Tallies};
