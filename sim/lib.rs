//! Brink plays board games by the hundred thousand, and reports how balanced they are.
//!
//! [`api`] has a function for each thing that Brink does, and [`cli`] is the command line over those functions.
//!
//! ```no_run
//! use brink::api::{self, BUILT_IN, RunOptions, Silent};
//!
//! let mut options = RunOptions::default();
//! options.request.study = "handicap".into();
//! options.request.games = Some(200);
//! let run = api::run(BUILT_IN, &options, &Silent)?;
//! println!("The games are in {}", run.results.dir().display());
//! # Ok::<(), api::Error>(())
//! ```

pub mod api;
pub mod cli;
