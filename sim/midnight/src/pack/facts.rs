//! What the rulebook says of values that it does not give whole. The stand-in's marks cannot hold such facts.

use brink_input::{Diagnostic, Node};

use super::Country;
use crate::rules::Rules;

const LINKS: [[&str; 2]; 6] = [
    ["ukraine", "turkey"],
    ["georgia", "ussr"],
    ["west-germany", "uk"],
    ["west-germany", "france"],
    ["west-germany", "sweden"],
    ["sweden", "ussr"],
];

/// Checks the rules that `tree` gives, before any house rule is laid over it.
pub(crate) fn check(rules: &Rules, tree: &Node) -> Result<(), Diagnostic> {
    let (map, countries) = (&rules.map, tree.need("countries")?);
    let find = |id: &str| map.ids.need::<Country>(id, countries);
    let slip = |id: &str, fact: String| {
        countries.get(id).unwrap_or(countries).error(format!("in the rulebook, {fact}"))
    };
    for [one, other] in LINKS {
        if !map.country(find(one)?).links.contains(find(other)?) {
            return Err(slip(one, format!("`{one}` is linked to `{other}`")));
        }
    }
    if !map.country(find("cuba")?).in_range.contains(find("usa")?) {
        return Err(slip("cuba", "`cuba` is within two links of `usa`".to_owned()));
    }
    Ok(())
}
