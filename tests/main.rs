//! Brink driven as a user would drive it.

mod binaries;
mod folder;
mod games;
mod golden;
mod position;
mod report;
mod run;
mod sandbox;
mod show;
mod study;
mod twilight;
