//! Tools around the rules of Twilight Struggle: transcripts, tallies, position files, the replay of real games,
//! and what outside programs are told.

mod briefing;
mod position;
mod replay;
mod scorekeeper;
mod transcript;
mod usage;
mod words;

pub use briefing::{rules_to_json, view_to_json};
pub use position::{Played, study_rules};
pub use replay::{Disagreement, Replay, Replayer, Unreadable};
pub use scorekeeper::Scorekeeper;
pub use transcript::Transcriber;
