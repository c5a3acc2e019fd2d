//! Countries and regions: the part of the map that never changes during a game.

use brink_kernel::{Member, Set, members};

/// The most countries that a map may have.
pub const MAX_COUNTRIES: usize = 88;

/// The number of regions.
pub const REGIONS: usize = 6;

members! {
    /// A country's number on its [`Map`].
    pub Country;
}

/// A set of countries.
pub type CountrySet = Set<Country>;

/// The fixed facts of one country. Those that an event can change are on the [`Board`](crate::Board).
#[derive(Clone, Debug)]
pub struct CountryInfo {
    /// Its name in files.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// An index into [`Map::regions`].
    pub region: usize,
    /// The countries linked to it.
    pub neighbours: CountrySet,
}

/// One of the six scoring regions.
#[derive(Clone, Debug)]
pub struct Region {
    /// Its name in files.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// Its countries.
    pub countries: CountrySet,
    /// The VP for presence.
    pub presence: i32,
    /// The VP for domination.
    pub domination: i32,
    /// The VP for control, or `None` where control wins the game.
    pub control: Option<i32>,
}

/// The countries and how they are grouped.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) countries: Vec<CountryInfo>,
    pub(crate) regions: Vec<Region>,
    /// Every name that stands for several countries: the regions, their parts and the world.
    pub(crate) areas: Vec<(String, CountrySet)>,
    pub(crate) world: CountrySet,
    pub(crate) civil_war: Option<Country>,
    /// By DEFCON level, the countries closed to coups and realignments.
    pub(crate) closed: [CountrySet; 6],
    /// A lookup table for [`Map::beside`]: for each group of four countries, the neighbours of each subset.
    pub(crate) neighbour_table: Box<[[CountrySet; 16]; MAX_COUNTRIES / 4]>,
}

impl Map {
    /// The facts of `country`.
    #[inline]
    pub fn country(&self, country: Country) -> &CountryInfo {
        &self.countries[country.index()]
    }

    /// The six regions.
    #[inline]
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// Every country, by index, even one that a house rule has taken off the map.
    pub fn countries(&self) -> &[CountryInfo] {
        &self.countries
    }

    /// Every country on the map.
    #[inline]
    pub fn world(&self) -> CountrySet {
        self.world
    }

    /// The space of the Chinese Civil War, if that is played. It is in no region or area, not even the world.
    #[inline]
    pub fn civil_war(&self) -> Option<Country> {
        self.civil_war
    }

    /// Wherever ops can be spent: the world, and the civil war's space.
    #[inline]
    pub fn spaces(&self) -> CountrySet {
        self.civil_war.map_or(self.world, |space| self.world | CountrySet::only(space))
    }

    /// The countries closed to coups and realignments at this level of DEFCON.
    #[inline]
    pub fn closed_at(&self, defcon: usize) -> CountrySet {
        self.closed.get(defcon).copied().unwrap_or_default()
    }

    /// The neighbours of `countries`.
    #[inline]
    pub fn beside(&self, countries: CountrySet) -> CountrySet {
        let bytes = countries.bits().to_le_bytes();
        let pairs = self.neighbour_table.as_chunks::<2>().0.iter().zip(bytes);
        pairs.fold(CountrySet::EMPTY, |all, ([low, high], byte)| {
            all | low[usize::from(byte & 15)] | high[usize::from(byte >> 4)]
        })
    }

    /// Works out the table behind [`beside`](Self::beside), once every link is in place.
    pub(crate) fn index_links(&mut self) {
        for (index, country) in self.countries.iter().enumerate() {
            for subset in (0..16).filter(|subset| subset >> (index % 4) & 1 != 0) {
                self.neighbour_table[index / 4][subset] |= country.neighbours;
            }
        }
    }

    /// `countries` and all their neighbours.
    #[inline]
    pub fn around(&self, countries: CountrySet) -> CountrySet {
        countries | self.beside(countries)
    }
}
