//! Tools around the rules of Twilight Struggle that read or write whole games.
//!
//! - [`Transcriber`] writes a game out in words, and [`Scorekeeper`] counts what happens in it.
//! - [`Positions`] is the format of its position files, and [`study_rules`] starts a study's games from one.
//! - [`Replayer`] checks a log of a real game against the rules, and reads it as a [`RealGame`].
//!
//! ```
//! use brink_input::Node;
//! use brink_twilight_logs::Positions;
//!
//! let file = Node::parse("fidel.toml", "hands.ussr = ['fidel']\nmoves = ['event fidel']")?;
//! let played = brink_position::play::<Positions>(&file, &Node::empty_table())?;
//! assert_eq!(played.json["influence"]["cuba"]["ussr"], 3);
//! # Ok::<(), brink_input::Diagnostic>(())
//! ```

mod position;
mod replay;
mod scorekeeper;
mod transcript;
mod usage;
mod words;

pub use position::{Positions, position_rules, study_rules};
pub use replay::{Disagreement, RealGame, Replay, Replayer, Unreadable};
pub use scorekeeper::Scorekeeper;
pub use transcript::Transcriber;
