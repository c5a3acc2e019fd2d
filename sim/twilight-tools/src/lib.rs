//! Tools around the rules of Twilight Struggle: transcripts and position files.

mod position;
mod transcript;
mod words;

pub use position::Played;
pub use transcript::Story;
