//! Finding sides, countries, areas and cards by name, in any case and as printed.

use brink_input::{Diagnostic, Node, fold_name};
use brink_kernel::Member;

use crate::card::{Card, CardSet, Deck};
use crate::map::{Country, CountrySet, Map};
use crate::side::Side;

/// Other ways in which people write a country's name, folded, with its id.
pub(super) const COUNTRY_ALIASES: [(&str, &str); 14] = [
    ("wgermany", "west-germany"),
    ("egermany", "east-germany"),
    ("nkorea", "north-korea"),
    ("skorea", "south-korea"),
    ("unitedkingdom", "uk"),
    ("spain", "spain-portugal"),
    ("portugal", "spain-portugal"),
    ("laos", "laos-cambodia"),
    ("cambodia", "laos-cambodia"),
    ("dominicanrep", "dominican-republic"),
    ("southeastafricanstates", "se-african-states"),
    ("wafricanstates", "west-african-states"),
    ("safrica", "south-africa"),
    ("czech", "czechoslovakia"),
];

/// The same for cards.
pub(super) const CARD_ALIASES: [(&str, &str); 5] = [
    ("mideastscoring", "middle-east-scoring"),
    ("asknotwhatyourcountry", "ask-not-what-your-country-can-do-for-you"),
    ("asknot", "ask-not-what-your-country-can-do-for-you"),
    ("grainsales", "grain-sales-to-soviets"),
    ("aldrichames", "aldrich-ames-remix"),
];

/// The index of the entry that `name` stands for. Each has an id, a printed name and perhaps a number.
pub(super) fn find<'a>(
    entries: impl Iterator<Item = ([&'a str; 2], Option<i64>)> + Clone,
    aliases: &[(&str, &'static str)],
    name: &str,
) -> Option<usize> {
    let names = entries.clone().map(|(names, _)| names);
    let by_number = || {
        let number = name.trim_start_matches('#').parse().ok()?;
        // Of two with one number, the later is an edition's or a study's stand-in for the earlier.
        let numbered =
            entries.clone().enumerate().filter(|(_, (_, printed))| *printed == Some(number));
        numbered.last().map(|(index, _)| index)
    };
    let by_alias = || {
        let folded = fold_name(name);
        position(names.clone(), aliases.iter().find(|(alias, _)| *alias == folded)?.1)
    };
    position(names.clone(), name)
        .or_else(by_number)
        .or_else(by_alias)
        .or_else(|| position(names.clone(), &format!("the {name}")))
}

/// The index of the entry whose id or printed name is `name`.
fn position<'a>(entries: impl Iterator<Item = [&'a str; 2]> + Clone, name: &str) -> Option<usize> {
    // Ids come first, since a copied card may keep the printed name of its model.
    let by = |matches: &dyn Fn([&str; 2]) -> bool| entries.clone().position(matches);
    by(&|[id, _]| id == name).or_else(|| by(&|[_, printed]| printed == name)).or_else(|| {
        let folded = fold_name(name);
        by(&|names| names.iter().any(|name| fold_name(name) == folded))
    })
}

impl Side {
    /// The side called `name`.
    pub fn named(name: &str) -> Option<Side> {
        match fold_name(name).as_str() {
            "us" | "usa" | "unitedstates" => Some(Side::Us),
            "ussr" | "sovietunion" => Some(Side::Ussr),
            _ => None,
        }
    }

    /// The side that `node` names.
    pub fn read(node: &Node) -> Result<Side, Diagnostic> {
        Side::named(node.text()?).ok_or_else(|| node.unknown("side", Side::BOTH.map(Side::id)))
    }
}

impl Map {
    /// The country called `name`.
    pub fn named(&self, name: &str) -> Option<Country> {
        let entries = self
            .countries
            .iter()
            .map(|country| ([country.id.as_str(), country.name.as_str()], None));
        find(entries, &COUNTRY_ALIASES, name).map(Country::from_index)
    }

    /// The country that `node` names.
    pub fn read(&self, node: &Node) -> Result<Country, Diagnostic> {
        self.named(node.text()?).ok_or_else(|| node.unknown("country", self.ids()))
    }

    /// The countries that `node` names: one name or a list, of countries, regions or parts of regions.
    pub(crate) fn read_area(&self, node: &Node) -> Result<CountrySet, Diagnostic> {
        node.one_or_many().iter().try_fold(CountrySet::EMPTY, |all, node| {
            let (name, areas) = (node.text()?, self.areas.iter().map(|(id, _)| id.as_str()));
            let area =
                position(areas.clone().map(|id| [id, id]), name).map(|index| self.areas[index].1);
            let found = area.or_else(|| {
                self.named(name).map(CountrySet::only).filter(|one| one.meets(self.world))
            });
            Ok(all
                | found
                    .ok_or_else(|| node.unknown("country or region", areas.chain(self.ids())))?)
        })
    }

    /// The index of the region that `node` names.
    pub(crate) fn read_region(&self, node: &Node) -> Result<usize, Diagnostic> {
        node.one_of("region", self.regions.iter().map(|region| region.id.as_str()))
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.countries.iter().map(|country| country.id.as_str())
    }
}

impl Deck {
    /// The card with this name or printed number.
    pub fn named(&self, name: &str) -> Option<Card> {
        let entries = self
            .cards
            .iter()
            .map(|card| ([card.id.as_str(), card.name.as_str()], card.number.map(i64::from)));
        find(entries, &CARD_ALIASES, name).map(Card::from_index)
    }

    /// The card that `node` names, or gives the number of.
    pub fn read(&self, node: &Node) -> Result<Card, Diagnostic> {
        match node.as_integer() {
            Some(number) => self
                .named(&number.to_string())
                .ok_or_else(|| node.error(format!("no card has the number {number}"))),
            None => self.named(node.text()?).ok_or_else(|| {
                node.unknown("card", self.cards.iter().map(|card| card.id.as_str()))
            }),
        }
    }

    /// The cards that `node` names: one, or a list.
    pub(crate) fn read_set(&self, node: &Node) -> Result<CardSet, Diagnostic> {
        node.one_or_many().iter().map(|node| self.read(node)).collect()
    }
}
