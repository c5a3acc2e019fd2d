//! Reads what users write: studies, house rules, content packs and positions.
//!
//! - [`Node`] is a TOML value that remembers its file and line. All reading goes through its methods,
//!   such as [`need`](Node::need) and [`number`](Node::number). [`decode`](Node::decode) has serde call
//!   them to fill a struct.
//! - [`Diagnostic`] is a mistake in the input, with its place, its cause and advice.
//! - [`Rulebook`] lays a [`Pack`] and a study's house rules over a game's shipped numbers.
//! - [`effects`] has the control flow that every game's card effects share.
//!
//! Trees are merged first and read afterwards, so a mistake is reported at its own line, whichever
//! file it came from.
//!
//! ```
//! use brink_input::Node;
//!
//! let defaults = Node::parse("defaults.toml", "turns = 10\nhand = 8")?;
//! let rules = defaults.merged(&Node::parse("mine.toml", "\nturns = 0")?);
//! let mistake = rules.need("turns")?.integer_in(1..=20).unwrap_err();
//! assert_eq!(
//!     mistake.to_string(),
//!     "mine.toml:2:9: in `turns`: expected a whole number from 1 to 20, found 0"
//! );
//! # Ok::<(), brink_input::Diagnostic>(())
//! ```

mod checks;
mod count;
mod decode;
mod diagnostic;
mod dotted;
pub mod effects;
mod encode;
mod expect;
mod file;
mod json;
mod layers;
mod macros;
mod names;
mod node;
mod pack;
mod parse;
mod printable;
mod rulebook;
mod settings;
mod sheet;
mod shell;
mod syntax;
mod table;
mod words;
mod write;

pub use checks::{Result, read_each};
pub use count::parse_count;
pub use diagnostic::Diagnostic;
pub use encode::encode;
pub use file::{read_bytes, read_text, text_of};
pub use names::fold_name;
pub use node::Node;
pub use pack::{Pack, Path, Provenance, SHEETS};
pub use parse::MAX_KEYS;
pub use printable::{printable, printable_lines};
pub use rulebook::Rulebook;
pub use settings::{Setting, quoted};
pub use shell::shell_word;
pub use words::{capitalised, listed};
