//! Users' TOML as a tree that remembers where everything was written.
//!
//! Trees are merged first and decoded afterwards, so a mistake is reported at its own line whichever
//! file or table it came from.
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

mod count;
mod decode;
mod diagnostic;
mod dotted;
mod expect;
mod fields;
mod file;
mod names;
mod node;
mod pack;
mod parse;
mod printable;
mod rulebook;
mod syntax;
mod write;

pub use count::parse_count;
pub use diagnostic::Diagnostic;
pub use fields::Fields;
pub use file::{read_prose, read_text};
pub use names::fold_name;
pub use node::Node;
pub use pack::{Pack, Provenance};
pub use printable::{printable, printable_lines};
pub use rulebook::Rulebook;
