//! The games and the studies that Brink ships with.

use brink_study::Module;

use crate::twilight::Twilight;

/// Every game. A study that names none is about the first.
pub(crate) const GAMES: &[&dyn Module] = &[&Twilight];

/// The name and the text of each study in `configs/`, so that `brink run NAME` works in any folder.
pub(crate) const STUDIES: &[(&str, &str)] =
    &[("handicap", include_str!("../../configs/handicap.toml"))];
