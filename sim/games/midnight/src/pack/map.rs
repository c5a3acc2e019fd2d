//! The map: what is printed in each country, and the links between them.

use brink_input::{Node, Result, read_each};
use brink_kernel::{Member, Set};
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use super::{Country, CountrySet, Ids, MAX_COUNTRIES, MAX_FACTORIES, MAX_LINKS, small};
use crate::Government;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CountryInfo {
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) government: Government,
    /// The worth of each symbol, from the left.
    pub(crate) factories: Vec<u8>,
    pub(crate) oil: u8,
    pub(crate) coup_at: Option<u8>,
    /// The side whose icon the country bears. The other side gains intelligence while it holds the country.
    pub(crate) objective: Option<Side>,
    pub(crate) is_waterway: bool,
    /// Whether the country gives -1 to any aggression against a neighbour, by either side.
    pub(crate) deters: bool,
    pub(crate) links: CountrySet,
    /// The linked countries that are reached by land.
    pub(crate) borders: CountrySet,
    /// The other countries within the range of a nuclear weapon.
    pub(crate) in_range: CountrySet,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Map {
    pub(crate) ids: Ids,
    pub(super) countries: Vec<CountryInfo>,
    #[serde(skip)]
    pub(super) regions: Vec<(String, CountrySet)>,
    pub(crate) homeland: BySide<Country>,
    pub(crate) homelands: CountrySet,
    /// Where the French army's casualties go.
    pub(crate) france: Country,
}

impl Map {
    pub(crate) fn read(table: &Node, range: i32) -> Result<Map> {
        let (ids, tables) = Ids::of(table, "country", MAX_COUNTRIES)?;
        let homeland = BySide::new(ids.need("usa", table)?, ids.need("ussr", table)?);
        let mut map = Map {
            countries: read_each(&tables, read_country)?,
            regions: Vec::new(),
            homelands: Side::BOTH.map(|side| homeland[side]).into_iter().collect(),
            homeland,
            france: ids.need("france", table)?,
            ids,
        };
        for (country, node) in map.ids.all().zip(&tables) {
            for (key, is_land) in [("land", true), ("sea", false)] {
                for name in node.items(key) {
                    map.link(country, name, is_land)?;
                }
            }
            node.optional("region", |name| map.add_to_region(country, name))?;
        }
        for country in map.ids.all::<Country>() {
            let reach =
                (0..range).fold(Set::only(country), |reached, _| reached | map.beside(reached));
            map.countries[country.index()].in_range = reach - Set::only(country);
        }
        Ok(map)
    }

    /// Adds a two-way link. A pack may list it under either country, or under both if they agree on land or sea.
    fn link(&mut self, own: Country, name: &Node, is_land: bool) -> Result<()> {
        let other = self.ids.read(name)?;
        name.ensure(other != own, "a country cannot link to itself")?;
        for (from, to) in [(own, other), (other, own)] {
            let info = &mut self.countries[from.index()];
            let agrees = !info.links.contains(to) || info.borders.contains(to) == is_land;
            name.ensure(agrees, "this link is given both by land and by sea")?;
            info.links.insert(to);
            info.borders.set(to, is_land);
            let fits = info.links.len() <= MAX_LINKS;
            name.ensure(fits, format!("{} may have at most {MAX_LINKS} links", info.name))?;
        }
        Ok(())
    }

    fn add_to_region(&mut self, country: Country, name: &Node) -> Result<()> {
        name.ensure(self.ids.read::<Country>(name).is_err(), "this is a country's id already")?;
        match name.one_of("region", self.regions.iter().map(|of| of.0.as_str())) {
            Ok(known) => self.regions[known].1.insert(country),
            Err(_) => self.regions.push((name.text()?.to_owned(), Set::only(country))),
        }
        Ok(())
    }

    /// One or more countries and regions.
    pub(crate) fn read_countries(&self, names: &Node) -> Result<CountrySet> {
        let alone = self.ids.all().map(|country| (self.ids.id(country), Set::only(country)));
        let known: Vec<_> =
            alone.chain(self.regions.iter().map(|(id, all)| (id.as_str(), *all))).collect();
        let mut all = Set::EMPTY;
        for name in names.one_or_many() {
            all |= known[name.one_of("country or region", known.iter().map(|of| of.0))?].1;
        }
        Ok(all)
    }

    pub(crate) fn country(&self, country: Country) -> &CountryInfo {
        &self.countries[country.index()]
    }

    /// The countries that are linked to any of these.
    pub(crate) fn beside(&self, countries: CountrySet) -> CountrySet {
        countries.iter().fold(Set::EMPTY, |all, one| all | self.country(one).links)
    }
}

fn read_country(node: &Node) -> Result<CountryInfo> {
    let printed = ["name", "region", "government", "factories", "oil", "coup_at"];
    let place = ["objective", "waterway", "deters", "land", "sea"];
    let fields = node.fields(&[&printed[..], &place].concat())?;
    let symbols = fields.items("factories");
    if let Some(extra) = symbols.get(MAX_FACTORIES) {
        let fault = format!("a country may have at most {MAX_FACTORIES} factory symbols");
        return Err(extra.error(fault));
    }
    Ok(CountryInfo {
        name: fields.need("name")?.text()?.to_owned(),
        government: Government::read(fields.need("government")?)?,
        factories: read_each(symbols, |worth| Ok(worth.number(1..=3)? as u8))?,
        oil: small(fields, "oil", 9)?,
        coup_at: fields.optional("coup_at", |unrest| Ok(unrest.number(2..=9)? as u8))?,
        objective: fields.optional("objective", Side::read)?,
        is_waterway: fields.flag_or("waterway", false)?,
        deters: fields.flag_or("deters", false)?,
        links: Set::EMPTY,
        borders: Set::EMPTY,
        in_range: Set::EMPTY,
    })
}
