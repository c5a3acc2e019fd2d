//! The `brink` command.

mod games;

fn main() -> brink::Outcome {
    brink::handle_interrupts();
    brink_runner::silence_game_panics();
    brink::execute(std::env::args_os(), games::GAMES, games::CONFIGS)
}
