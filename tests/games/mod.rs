//! Games that exist only for these tests, and show that the rest of Brink knows no game.

pub(crate) mod duel;
pub(crate) mod race;

use brink_study::GamePlugin;

pub(crate) const ALL: &[&dyn GamePlugin] = &[
    &race::RaceModule,
    &duel::DuelModule { is_fitted: false },
    &duel::DuelModule { is_fitted: true },
];
