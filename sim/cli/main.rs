//! The `brink` command.

use brink::{api, cli};

fn main() -> cli::Outcome {
    cli::handle_interrupts();
    brink_runner::silence_game_panics();
    cli::execute(std::env::args_os(), api::BUILT_IN)
}
