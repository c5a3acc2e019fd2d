//! Brink driven as a user would drive it.

mod binaries;
mod folder;
mod games;
mod golden;
mod init;
mod list;
mod people;
mod plan;
mod players;
mod policies;
mod position;
#[cfg(unix)]
mod programs;
mod referred;
mod report;
mod run;
mod sandbox;
mod show;
mod study;
mod sweeps;
mod tallies;
mod tune;
mod twilight;
