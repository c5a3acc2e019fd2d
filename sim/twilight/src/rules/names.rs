//! Finding sides, countries, areas and cards by name, in any case and as printed.

use brink_input::{Diagnostic, Node, fold_name};
use brink_kernel::Member;

use crate::card::{Card, CardSet, Deck};
use crate::map::{Country, CountrySet, Map};
use crate::side::Side;

/// Other ways in which people write a country's name, folded, with its id.
const COUNTRY_ALIASES: [(&str, &str); 14] = [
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
const CARD_ALIASES: [(&str, &str); 5] = [
    ("mideastscoring", "middle-east-scoring"),
    ("asknotwhatyourcountry", "ask-not-what-your-country-can-do-for-you"),
    ("asknot", "ask-not-what-your-country-can-do-for-you"),
    ("grainsales", "grain-sales-to-soviets"),
    ("aldrichames", "aldrich-ames-remix"),
];

/// The id that `aliases` give for `name`.
fn alias(aliases: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    let folded = fold_name(name);
    aliases.iter().find(|(alias, _)| *alias == folded).map(|&(_, id)| id)
}

/// The index of the entry whose id or printed name is `name`.
fn position<'a>(entries: impl Iterator<Item = [&'a str; 2]> + Clone, name: &str) -> Option<usize> {
    entries.clone().position(|names| names.contains(&name)).or_else(|| {
        let folded = fold_name(name);
        entries.into_iter().position(|names| names.iter().any(|name| fold_name(name) == folded))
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
        let names =
            self.countries.iter().map(|country| [country.id.as_str(), country.name.as_str()]);
        let by_alias = || position(names.clone(), alias(&COUNTRY_ALIASES, name)?);
        position(names.clone(), name).or_else(by_alias).map(Country::from_index)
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
            let found = area.or_else(|| self.named(name).map(CountrySet::only));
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
        let names = self.cards.iter().map(|card| [card.id.as_str(), card.name.as_str()]);
        let by_number = || {
            let number = name.trim_start_matches('#').parse().ok()?;
            self.cards.iter().position(|card| card.number == Some(number))
        };
        let by_alias = || position(names.clone(), alias(&CARD_ALIASES, name)?);
        let with_article = || position(names.clone(), &format!("the {name}"));
        position(names.clone(), name)
            .or_else(by_number)
            .or_else(by_alias)
            .or_else(with_article)
            .map(Card::from_index)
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
