//! Players, and the ways to make them, for any game.

pub mod external;
