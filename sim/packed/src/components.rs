//! What `brink list` says of the components in a game's stand-in pack.

use brink_input::{Diagnostic, Node, fold_name};

use brink_study::Listing;

use crate::PackedRules;

/// How to list one table of a pack, such as its cards.
pub struct Components {
    /// The table's key in the pack.
    pub key: &'static str,
    /// The word for one entry, like "card".
    pub kind: &'static str,
    /// The keys to show as columns, each with the text for an entry that lacks it.
    pub columns: &'static [(&'static str, &'static str)],
}

impl Components {
    /// A table of every entry, or else the entry called `name` as TOML.
    pub(crate) fn list<R: PackedRules>(&self, name: Option<&str>) -> Result<Listing, Diagnostic> {
        let &Components { key, kind, columns } = self;
        let (file, pack) = (
            Node::parse("the stand-in pack", R::shipped().data.stand_in)?,
            R::shipped().rulebook.stand_in(),
        );
        let things = pack.values().need(key)?.things(key, usize::MAX)?;
        let Some(name) = name else {
            let word = |one: &Node| one.as_str().map_or_else(|| one.to_toml(), str::to_owned);
            let cell =
                |value: &Node| Vec::from_iter(value.one_or_many().iter().map(word)).join(" ");
            let invented =
                |id: &str| match file.get(key).and_then(|all| all.get(id)?.get("invented")) {
                    Some(mark) if mark.as_bool() == Some(true) => "all".to_owned(),
                    mark => mark.map(cell).unwrap_or_default(),
                };
            let row = |(id, thing): &(String, Node)| {
                let cells = columns
                    .iter()
                    .map(|&(key, blank)| thing.get(key).map_or(blank.to_owned(), cell));
                [id.clone()].into_iter().chain(cells).chain([invented(id)]).collect()
            };
            let headings = ["id"].into_iter().chain(columns.iter().map(|of| of.0));
            let mut rows = vec![headings.chain(["invented"]).map(str::to_owned).collect()];
            rows.extend(things.iter().map(row));
            return Ok(Listing::Table(rows));
        };
        let is_meant = |known: &str| fold_name(known) == fold_name(name);
        // Studies name components by id, so a matching id wins over another component's printed name.
        let by_id = things.iter().find(|(id, _)| is_meant(id));
        let by_name = things
            .iter()
            .find(|(_, thing)| thing.get("name").and_then(Node::as_str).is_some_and(is_meant));
        let unknown = || Diagnostic::unknown(kind, name, things.iter().map(|(id, _)| id.as_str()));
        let (id, thing) = by_id.or(by_name).ok_or_else(unknown)?;
        Ok(Listing::Text(format!(
            "# From the stand-in pack, in which most values are invented.\n{}",
            thing.to_dotted_toml(&format!("{key}.{id}"))
        )))
    }
}
