//! Brink driven as a user would drive it.

mod adapting;
mod analyse;
mod api;
mod balance;
mod bidding;
mod binaries;
mod comparing;
mod crashes;
mod edited_reports;
mod edits;
#[cfg(unix)]
mod failed_games;
mod faults;
mod file_systems;
mod fits;
mod folder;
mod games;
mod golden;
mod handicaps;
mod house_rules;
mod inert;
mod init;
mod key_tables;
mod league;
mod list;
mod measure;
mod midnight;
mod owners;
mod pack_identity;
mod packs;
mod people;
mod plan;
mod players;
mod policies;
mod position;
mod posts;
mod precision;
mod process;
#[cfg(unix)]
mod programs;
mod protocol;
#[cfg(unix)]
mod query;
mod referred;
mod released;
mod report;
#[cfg(unix)]
mod reuse;
mod review;
mod run;
mod sandbox;
mod scripts;
mod shards;
mod show;
mod siege;
mod spelling;
mod stand_ins;
mod stepping;
mod stored_packs;
mod study;
#[cfg(unix)]
mod submit;
mod summary_schema;
mod sweeps;
mod tallies;
mod timeline;
mod tune;
mod twilight;
mod users_text;
mod verify;
mod weights;
