//! What every game shares: the [`Game`] and [`Policy`] traits, keyed chance, the loop that plays one
//! game, the rows and tallies it yields and the conformance check.
//!
//! Nothing here knows of files, threads or a number of sides.

mod adaptation;
mod arm_runner;
mod chance;
mod conformance;
mod cpu;
mod description;
mod game;
pub mod harness;
mod hash;
mod odds;
mod play;
mod probe;
pub mod reference;
mod row;
mod script;
mod set;
mod shard;
mod tally;
pub mod timeline;

pub use adaptation::{Adaptation, Audit, Habit};
pub use arm_runner::{ArmRunner, Match, Narrator, Transcript};
pub use chance::{Chance, Luck, Stream};
pub use conformance::conform;
pub use cpu::simd_dispatch;
pub use description::{Column, Description, Ending, Measure, PeriodInfo, SideInfo, TallyInfo};
pub use game::{Choices, Game, Observer, Pending, Policy, Uniform};
pub use hash::{Fingerprint, mix, name_key};
pub use odds::{OddsRow, OddsTable};
pub use play::{Failure, play};
pub use probe::{CardName, Probe};
pub use row::{MAX_COLUMNS, Outcome, Row, Winner};
pub use script::{ScriptPart, SeatedPart};
pub use set::{Member, Members, Set};
pub use shard::{BLOCK, Shard, Split};
pub use tally::{Counter, Slot, Tallies};
