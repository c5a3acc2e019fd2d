//! Finding sides, countries, areas and cards by name, in any case and as printed.

use brink_input::{Diagnostic, Node, fold_name};
use brink_kernel::Member;

use crate::card::{Card, CardSet, Deck};
use crate::map::{Country, CountrySet, Map};

/// Other spellings of countries, as `(alias, id)`. An alias is in lower case, without spaces or punctuation.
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

/// Other spellings of cards, in the same form.
pub(super) const CARD_ALIASES: [(&str, &str); 5] = [
    ("mideastscoring", "middle-east-scoring"),
    ("asknotwhatyourcountry", "ask-not-what-your-country-can-do-for-you"),
    ("asknot", "ask-not-what-your-country-can-do-for-you"),
    ("grainsales", "grain-sales-to-soviets"),
    ("aldrichames", "aldrich-ames-remix"),
];

/// Reads an id, allowing only characters that can appear in a move. `what` names it in errors, like "a card's id".
pub(super) fn read_id<'a>(node: &'a Node, what: &str) -> Result<&'a str, Diagnostic> {
    let id = node.text()?;
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if id.is_empty() || !id.chars().all(is_allowed) {
        let mistake = node.error(format!("this cannot be {what}"));
        return Err(mistake.with_help("use letters, digits, `-` and `_`"));
    }
    Ok(id)
}

/// A card, a country or a region, with the names by which it can be looked up.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) id: &'a str,
    /// As printed.
    pub(super) name: &'a str,
    pub(super) number: Option<i64>,
    /// False for a card left out of the deck, so that its replacement can take its name and number.
    pub(super) in_use: bool,
}

impl<'a> Entry<'a> {
    fn new(id: &'a str, name: &'a str) -> Entry<'a> {
        Entry { id, name, number: None, in_use: true }
    }
}

/// The indices of the entries that `name` could stand for.
pub(super) fn find<'a>(
    entries: impl Iterator<Item = Entry<'a>> + Clone,
    aliases: &[(&str, &'static str)],
    name: &str,
) -> Vec<usize> {
    let (folded, number) = (fold_name(name), name.trim_start_matches('#').parse().ok());
    let alias = aliases.iter().find(|(alias, _)| *alias == folded).map(|&(_, id)| id);
    let with_article = format!("the{folded}");
    // Ids come first, since a copied card may keep the printed name and the number of its model.
    let tests: [&dyn Fn(Entry) -> bool; 8] = [
        &|entry| entry.id == name,
        &|entry| fold_name(entry.id) == folded,
        &|entry| entry.name == name,
        &|entry| fold_name(entry.name) == folded,
        &|entry| number.is_some() && entry.number == number,
        &|entry| Some(entry.id) == alias,
        &|entry| fold_name(entry.id) == with_article,
        &|entry| fold_name(entry.name) == with_article,
    ];
    for test in tests {
        let found: Vec<_> = entries.clone().enumerate().filter(|&(_, entry)| test(entry)).collect();
        if let Some(in_use) = found.iter().map(|(_, entry)| entry.in_use).max() {
            let found = found.into_iter().filter(|(_, entry)| entry.in_use == in_use);
            return found.map(|(index, _)| index).collect();
        }
    }
    Vec::new()
}

fn single(found: &[usize]) -> Option<usize> {
    found.first().copied().filter(|_| found.len() == 1)
}

/// The only index in `found`, or else an error that `node` is unknown or ambiguous. `kind` and `ids` word the error.
pub(super) fn only(
    found: &[usize],
    kind: &str,
    node: &Node,
    ids: &[&str],
) -> Result<usize, Diagnostic> {
    match *found {
        [] => Err(node.unknown(kind, ids.iter().copied())),
        [index] => Ok(index),
        _ => {
            let ids: Vec<&str> = found.iter().map(|&index| ids[index]).collect();
            Err(node
                .error(format!("this could mean `{}`", ids.join("` or `")))
                .with_help(format!("write the {kind}'s id")))
        }
    }
}

impl Map {
    /// The country called `name`.
    pub fn named(&self, name: &str) -> Option<Country> {
        single(&self.find(name)).map(Country::from_index)
    }

    /// The country that `node` names.
    pub fn read(&self, node: &Node) -> Result<Country, Diagnostic> {
        let ids: Vec<&str> = self.ids().collect();
        only(&self.find(node.text()?), "country", node, &ids).map(Country::from_index)
    }

    fn find(&self, name: &str) -> Vec<usize> {
        let entries = self.countries.iter().map(|country| Entry::new(&country.id, &country.name));
        find(entries, &COUNTRY_ALIASES, name)
    }

    /// The countries that `node` names: one name or a list, of countries, regions or parts of regions.
    pub(crate) fn read_area(&self, node: &Node) -> Result<CountrySet, Diagnostic> {
        node.one_or_many().iter().try_fold(CountrySet::EMPTY, |all, node| {
            let (name, areas) = (node.text()?, self.areas.iter().map(|(id, _)| id.as_str()));
            let area = areas
                .clone()
                .position(|id| fold_name(id) == fold_name(name))
                .map(|index| self.areas[index].1);
            let found = area.or_else(|| {
                let country = self.named(name).filter(|&one| self.civil_war != Some(one))?;
                Some(CountrySet::only(country) & self.world)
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
    /// The card with this name or printed number, unless several could be meant.
    pub fn named(&self, name: &str) -> Option<Card> {
        single(&self.find(name)).map(Card::from_index)
    }

    /// Every card that `name` could mean.
    pub fn all_named(&self, name: &str) -> CardSet {
        self.find(name).into_iter().map(Card::from_index).collect()
    }

    /// The card that `node` names, or gives the number of.
    pub fn read(&self, node: &Node) -> Result<Card, Diagnostic> {
        let found = match node.as_integer() {
            Some(number) => Some(self.find(&number.to_string()))
                .filter(|found| !found.is_empty())
                .ok_or_else(|| node.error(format!("no card has the number {number}")))?,
            None => self.find(node.text()?),
        };
        let ids: Vec<&str> = self.cards.iter().map(|card| card.id.as_str()).collect();
        only(&found, "card", node, &ids).map(Card::from_index)
    }

    fn find(&self, name: &str) -> Vec<usize> {
        let china: CardSet = self.china.into_iter().collect();
        let in_use = self.periods.iter().chain(&self.crises).fold(china, |all, &some| all | some);
        let entries = self.cards.iter().enumerate().map(|(index, card)| Entry {
            number: card.number.map(i64::from),
            in_use: in_use.contains(Card::from_index(index)),
            ..Entry::new(&card.id, &card.name)
        });
        find(entries, &CARD_ALIASES, name)
    }

    /// The cards that `node` names: one, or a list.
    pub(crate) fn read_set(&self, node: &Node) -> Result<CardSet, Diagnostic> {
        node.one_or_many().iter().map(|node| self.read(node)).collect()
    }
}
