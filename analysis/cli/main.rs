//! The `brink-report` command.

use brink::cli;

fn main() -> cli::Outcome {
    cli::handle_interrupts();
    cli::execute_report(std::env::args_os())
}
