//! Turns a Brink study file into a checked plan of arms, for any game
