//! The fixed words of a pack: pieces, tracks, missions, weapons and the like.

use brink_input::words;
use brink_superpowers::Side;

use super::Country;

words! {
    /// What can be put in a country.
    Piece "piece" {
        Influence "influence", Investment "investment", Spy "spy", Army "army", Nuke "nuclear-weapon",
        Unrest "unrest", CivilWar "civil-war", Occupation "occupation", Reparation "reparation",
        Destruction "destruction", FrenchArmy "french-army", TechTheft "tech-theft", Arsenal "arsenal"
    }
    /// A number that is kept off the map. Effects can test `Turn` and the tracks after it, but cannot move them.
    Track "track" {
        Progress "progress", Markers "markers", Owed "money-owed", Warheads "warheads",
        Conventional "conventional", Naval "naval", Intelligence "intelligence", Debt "debt",
        OilProduction "oil-production", OilPrice "oil-price", OilEquipment "oil-equipment", Embargo "embargo",
        ReformCubes "reform-cubes", LeaderRollsOff "leader-rolls-off",
        Turn "turn", Lead "lead", Nuclear "nuclear", Reforms "reforms"
    }
    Mission "mission" {
        Suppress "suppress-unrest", Steal "steal-technology", Secure "secure-secret",
        Confiscate "remove-trade-item", Unrest "place-unrest", Reform "place-reform-cube",
        Counter "counterintelligence"
    }
    Weapon "weapon" {
        Bomber "bomber", Icbm "icbm", Slbm "slbm", Mirv "mirv", MobileMissile "mobile-missile", Bunker "bunker"
    }
    Item "trade item" { Agriculture "agriculture", OilIndustry "oil-industry", Technology "technology" }
    Grade "aggression" { Minor "minor", Major "major" }
}

impl Piece {
    /// Whether a piece of this kind belongs to a side, as a spy does and unrest does not.
    pub(crate) fn is_owned(self) -> bool {
        self <= Piece::Nuke
    }
}

impl Track {
    /// Whether the track has a separate value for each side, as progress does and the oil price does not.
    pub(crate) fn is_owned(self) -> bool {
        self <= Track::Intelligence || matches!(self, Track::Lead | Track::Nuclear)
    }
}

impl Weapon {
    pub(crate) fn cancels(self, other: Weapon) -> bool {
        match self {
            Weapon::Bomber | Weapon::Icbm | Weapon::Slbm => other <= self,
            Weapon::Mirv | Weapon::MobileMissile => other == self,
            Weapon::Bunker => true,
        }
    }
}

/// The side that carries out a script, and the current country of any enclosing `pick` or `each`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Context {
    pub(crate) side: Side,
    pub(crate) here: Country,
}

impl Context {
    pub(crate) fn of(side: Side) -> Context {
        Context { side, here: Country::default() }
    }

    pub(crate) fn at(self, here: Country) -> Context {
        Context { here, ..self }
    }
}
