//! Reading the regions and the countries.

use brink_input::{Diagnostic, Node, fold_name};
use brink_kernel::Member;

use crate::board::Board;
use crate::map::{Country, CountryInfo, CountrySet, MAX_COUNTRIES, Map, REGIONS, Region};
use crate::side::Side;
use crate::state::PEACE;

const COUNTRY_KEYS: [&str; 7] =
    ["name", "region", "subregions", "stability", "battleground", "links", "on_map"];
pub(super) const MAX_STABILITY: i32 = 9;
pub(super) const CIVIL_WAR_STABILITY: u8 = 3;
const SUBREGIONS: [&str; 3] = ["western-europe", "eastern-europe", "southeast-asia"];

/// The map, and a board with no influence on it.
pub(super) fn read(
    regions: &Node,
    countries: &Node,
    civil_war: bool,
) -> Result<(Map, Board), Diagnostic> {
    let (region_entries, country_entries) = (regions.entries()?, countries.entries()?);
    if region_entries.len() != REGIONS {
        return Err(regions.error(format!("the map must have exactly {REGIONS} regions")));
    }
    if let Some((_, extra)) = country_entries.get(MAX_COUNTRIES - usize::from(civil_war)) {
        return Err(extra.error(format!("the engine holds at most {MAX_COUNTRIES} countries")).with_help(
            "the 84 of the printed map always count, and so does the space of the Chinese Civil War",
        ));
    }
    let mut map = Map {
        countries: Vec::new(),
        regions: region_entries
            .iter()
            .map(|(id, region)| read_region(id, region))
            .collect::<Result<_, _>>()?,
        areas: Vec::new(),
        world: CountrySet::EMPTY,
        civil_war: None,
        closed: Default::default(),
        neighbour_table: Default::default(),
    };
    let mut board = Board::EMPTY;
    for (id, country) in country_entries {
        add_country(&mut map, &mut board, id.text()?, country.fields(&COUNTRY_KEYS)?)?;
    }
    let (all, mut shipped) = (CountrySet::first_n(country_entries.len()), CountrySet::EMPTY);
    for (country, (_, node)) in all.iter().zip(country_entries) {
        shipped.set(country, node.need("links")?.is_built_in());
    }
    for (country, (_, node)) in all.iter().zip(country_entries) {
        for link in node.need("links")?.list()? {
            add_link(&mut map, &mut board, country, link, shipped)?;
        }
    }
    for (region, (_, node)) in map.regions.iter().zip(region_entries) {
        let closed_at = node.number_or("closed_at", 1..=PEACE, 1)?;
        map.closed[..=closed_at as usize].iter_mut().for_each(|closed| *closed |= region.countries);
        map.areas.push((region.id.clone(), region.countries));
    }
    map.index_links();
    map.areas.push(("world".to_owned(), map.world));
    if civil_war {
        add_civil_war(&mut map, &mut board);
    }
    Ok((map, board))
}

fn add_civil_war(map: &mut Map, board: &mut Board) {
    let space = Country::from_index(map.countries.len());
    let region = map.regions.iter().position(|region| region.id == "asia").unwrap_or_default();
    let (id, name) = ("chinese-civil-war".to_owned(), "Chinese Civil War".to_owned());
    map.countries.push(CountryInfo { id, name, region, neighbours: CountrySet::EMPTY });
    map.civil_war = Some(space);
    board.set_stability(space, CIVIL_WAR_STABILITY);
}

fn read_region(id: &Node, node: &Node) -> Result<Region, Diagnostic> {
    let fields = node.fields(&["name", "presence", "domination", "control", "closed_at"])?;
    let (id, name) = (id.text()?.to_owned(), fields.need("name")?.text()?.to_owned());
    with_scores(
        Region {
            id,
            name,
            countries: CountrySet::EMPTY,
            presence: 0,
            domination: 0,
            control: None,
        },
        fields,
    )
}

/// `region` with the three scores that `fields` gives.
pub(super) fn with_scores(region: Region, fields: &Node) -> Result<Region, Diagnostic> {
    let control = fields.need("control")?;
    Ok(Region {
        presence: fields.need_number("presence", 0..=100)?,
        domination: fields.need_number("domination", 0..=100)?,
        control: match control.as_str() {
            Some("win") => None,
            Some(_) => return Err(control.expected("a number of VP, or \"win\"")),
            None => Some(control.number(0..=100)?),
        },
        ..region
    })
}

fn add_country(
    map: &mut Map,
    board: &mut Board,
    id: &str,
    fields: &Node,
) -> Result<(), Diagnostic> {
    let country = Country::from_index(map.countries.len());
    let (region, is_on_map) =
        (map.read_region(fields.need("region")?)?, fields.flag_or("on_map", true)?);
    let reserved = SUBREGIONS.into_iter().chain(["world", "chinese-civil-war"]);
    let taken =
        Vec::from_iter(reserved.chain(map.regions.iter().map(|of| of.id.as_str())).map(fold_name));
    if Side::named(id).is_some() || taken.contains(&fold_name(id)) {
        return Err(fields.error(format!("`{id}` already names a superpower or a part of the map")));
    }
    // A country that is off the map keeps its number and its name, so that events can still name it, to no effect.
    let placed = CountrySet::only(country).filter(|_| is_on_map);
    map.world |= placed;
    map.regions[region].countries |= placed;
    for part in fields.optional("subregions", Node::list)?.unwrap_or_default() {
        let part = SUBREGIONS[part.one_of("subregion", SUBREGIONS)?];
        match map.areas.iter_mut().find(|(id, _)| id == part) {
            Some((_, area)) => *area |= placed,
            None => map.areas.push((part.to_owned(), placed)),
        }
    }
    board.set_stability(country, fields.need_number("stability", 1..=MAX_STABILITY)? as u8);
    board.battlegrounds.set(country, fields.flag_or("battleground", false)? && is_on_map);
    let name = fields.optional("name", Node::text)?.unwrap_or(id).to_owned();
    if let Some(twin) = map.countries.iter().find(|of| fold_name(&of.name) == fold_name(&name)) {
        let place = fields.get("name").unwrap_or(fields);
        return Err(place.error(format!("`{}` and `{id}` are both called {name}", twin.id)));
    }
    map.countries.push(CountryInfo {
        id: id.to_owned(),
        name,
        region,
        neighbours: CountrySet::EMPTY,
    });
    Ok(())
}

/// Links two countries both ways, or a country to a superpower. `shipped` holds the countries whose `links` the study
/// left alone. A link from one of these to a country whose `links` the study set is skipped, so the study's list wins.
fn add_link(
    map: &mut Map,
    board: &mut Board,
    country: Country,
    link: &Node,
    shipped: CountrySet,
) -> Result<(), Diagnostic> {
    if let Some(side) = Side::named(link.text()?) {
        board.beside_superpower[side] |= CountrySet::only(country) & map.world;
        return Ok(());
    }
    let other = map.read(link)?;
    if other == country {
        return Err(link.error("a country cannot be linked to itself"));
    }
    let is_on_map = map.world.contains(country) && map.world.contains(other);
    if !is_on_map || shipped.contains(country) && !shipped.contains(other) {
        return Ok(());
    }
    map.countries[country.index()].neighbours.insert(other);
    map.countries[other.index()].neighbours.insert(country);
    Ok(())
}
