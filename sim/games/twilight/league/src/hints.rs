//! What a user can say about a table whose headings leave doubt. The doc comments are the command line's help.

use clap::{Args, ValueEnum};

/// Each is needed only where Brink asks for it. A column is named by its heading, by its number from 1, or as `none`.
#[derive(Args, Clone, Debug, Default)]
#[command(
    next_help_heading = "Where the table leaves doubt (a COLUMN is a heading, a number from 1, or `none`)"
)]
pub struct Hints {
    /// The column of the US's player
    #[arg(long, value_name = "COLUMN")]
    pub us: Option<String>,
    /// The column of the USSR's player
    #[arg(long, value_name = "COLUMN")]
    pub ussr: Option<String>,
    /// The column of the winner, as a side or a name
    #[arg(long, value_name = "COLUMN")]
    pub winner: Option<String>,
    /// The column of the handicap, or of the winning bid
    #[arg(long, value_name = "COLUMN")]
    pub handicap: Option<String>,
    /// The column of the last turn
    #[arg(long, value_name = "COLUMN")]
    pub turn: Option<String>,
    /// The column of how the game ended
    #[arg(long, value_name = "COLUMN")]
    pub ending: Option<String>,
    /// Whose side a lone column of sides gives
    #[arg(long, value_name = "WHOSE", ignore_case = true)]
    pub side_of: Option<SideOf>,
    /// What a side means in a bid such as `USSR 2`
    #[arg(long, value_name = "MEANING", ignore_case = true)]
    pub bid_side: Option<BidSide>,
    /// What numbers mean in the column of the winner
    #[arg(long, value_name = "MEANING", ignore_case = true)]
    pub winner_numbers: Option<WinnerNumbers>,
    /// How to count two rows that may be one game
    #[arg(long, value_name = "HOW", ignore_case = true)]
    pub repeats: Option<Repeats>,
    /// The handicap of every game that gives none, like `us+2` or `0`
    #[arg(long, value_name = "HANDICAP", allow_hyphen_values = true)]
    pub played_at: Option<String>,
    /// The sheet of a workbook to read, or `all`
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
}

/// Whose side a column gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SideOf {
    /// The first player's
    First,
    /// The second player's
    Second,
    /// The winner's
    Winner,
}

/// What the side in a bid means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BidSide {
    /// That side gets the influence
    Gets,
    /// The bid was to play that side, so the other gets the influence
    Wanted,
}

/// How to count two rows that may be one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Repeats {
    /// They are one game, listed twice
    Once,
    /// Each row is a game of its own
    Each,
}

/// What a number in the column of the winner means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum WinnerNumbers {
    /// 1 is the US, 2 the USSR, and 3 or 0 a tie
    Sides,
    /// 1 is the player in the earlier column, 2 the other, and 3 or 0 a tie
    Players,
    /// It is a score of 1, 0.5 or 0, for whoever the heading names or else the player in the earlier column
    Score,
}
