//! The games and the studies that Brink ships with.

mod components;
mod midnight;
mod packed;
mod siege;
mod twilight;

use std::marker::PhantomData;

use brink_study::GamePlugin;

use self::packed::Packed;
use self::twilight::Twilight;

/// Every game. A study that names none is about the first.
pub(crate) const GAMES: &[&dyn GamePlugin] = &[
    &Twilight,
    &Packed::<brink_siege::Rules>(PhantomData),
    &Packed::<brink_midnight::Rules>(PhantomData),
];

macro_rules! configs {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../../configs/", $path)))),*] };
}

/// The files of `configs/`, built in so that they work in any folder: the studies, in the order that
/// `brink init` lists them, and the files in folders that they refer to.
pub(crate) const CONFIGS: &[(&str, &str)] = configs! {
    "handicap.toml",
    "handicap-in-depth.toml",
    "bidding.toml",
    "cards.toml",
    "luck.toml",
    "variants.toml",
    "optional-cards.toml",
    "chinese-civil-war.toml",
    "glass.toml",
    "editions.toml",
    "turn-zero.toml",
    "late-war.toml",
    "designers-rules.toml",
    "coup-dice.toml",
    "red-scare-purge.toml",
    "new-card.toml",
    "ussr-openings.toml",
    "handicap-placement.toml",
    "ladder.toml",
    "outside-program.toml",
    "tuning.toml",
    "tuning-deluxe.toml",
    "democracy-under-siege.toml",
    "siege-two-players.toml",
    "two-minutes-to-midnight.toml",
    "midnight-variants.toml",
    "bots/greedy.py",
};
