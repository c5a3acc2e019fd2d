//! A player that is a function of the program which runs Brink, such as a Python function.

use std::sync::Arc;

/// Takes a question as a line of JSON, and gives the line that answers it. An error is a clause, like "gave no answer".
pub type Responder = Box<dyn FnMut(&str) -> Result<String, String> + Send + Sync>;

/// Makes a [`Responder`]. Like a process, each plays one seat of one game at a time.
pub type Function = Arc<dyn Fn() -> Responder + Send + Sync>;
