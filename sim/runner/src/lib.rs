//! Plays a Brink plan on every core, in batches of rows
