//! The `brink` command.

mod components;
mod games;
mod midnight;
mod packed;
mod siege;
mod twilight;
mod twilight_lists;
mod twilight_trials;

fn main() -> brink::Outcome {
    brink::handle_interrupts();
    brink_runner::silence_game_panics();
    brink::execute(std::env::args_os(), games::GAMES, games::CONFIGS)
}
