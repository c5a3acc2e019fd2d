//! Tools around the rules of Twilight Struggle: transcripts, position files and the replay of real games.

mod position;
mod replay;
mod transcript;
mod words;

pub use position::{Played, study_rules};
pub use replay::{Disagreement, Replay, Replayer};
pub use transcript::Story;
