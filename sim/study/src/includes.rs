//! Reading the TOML files that a study's rules and policies name, and putting their contents in place of the names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use brink_input::{Diagnostic, Node, read_text};

/// The text of files, each under its path as a study writes it.
pub type Files = BTreeMap<String, String>;

/// Reads the files that a study names, and keeps their text so that it can be stored with the results.
pub(crate) struct Includes<'a> {
    /// The study's folder.
    folder: &'a Path,
    /// The files to use in place of those on disk.
    given: Option<&'a Files>,
    /// The keys that may name a file.
    keys: &'a [&'a str],
    texts: Files,
    /// Those of the files that are content packs.
    packs: BTreeSet<String>,
    /// Each file is read once, so that all the arms agree with the text that is stored.
    tables: BTreeMap<String, Node>,
}

impl<'a> Includes<'a> {
    pub(crate) fn new(
        study: &'a str,
        given: Option<&'a Files>,
        keys: &'a [&'a str],
    ) -> Includes<'a> {
        let folder = Path::new(study).parent().unwrap_or(Path::new(""));
        let (texts, packs, tables) = Default::default();
        Includes { folder, given, keys, texts, packs, tables }
    }

    /// `rules`, with each file's table where its name was.
    pub(crate) fn inline(&mut self, rules: Node) -> Result<Node, Diagnostic> {
        self.inline_at(self.keys, rules)
    }

    /// `tree`, with each file's table where one of `keys` named it.
    pub(crate) fn inline_at(&mut self, keys: &[&str], mut tree: Node) -> Result<Node, Diagnostic> {
        for key in keys {
            if let Some(node) = tree.get_dotted(key)
                && let Some(name) = node.as_str()
            {
                let table = self.table(name).map_err(|mistake| node.locate(mistake))?;
                self.packs.extend((*key == "pack").then(|| name.to_owned()));
                tree = tree.replaced(key, &table);
            }
        }
        Ok(tree)
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder
    }

    /// Refuses a pack that is written inline in `rules`, because the report publishes the study's text. A study that is
    /// already stored with results is not checked.
    pub(crate) fn check_no_pack_in(&self, rules: &Node) -> Result<(), Diagnostic> {
        match rules.get_dotted("pack.pack_format").filter(|_| self.given.is_none()) {
            Some(pack) => Err(pack
                .error("a pack cannot be written into the study, which the report shows")
                .with_help("keep it in a file of its own, and name that with `pack = \"FILE\"`")),
            None => Ok(()),
        }
    }

    /// Every file that has been read, and the names of those that are content packs.
    pub(crate) fn into_files(self) -> (Files, BTreeSet<String>) {
        (self.texts, self.packs)
    }

    fn table(&mut self, name: &str) -> Result<Node, Diagnostic> {
        if let Some(table) = self.tables.get(name) {
            return Ok(table.clone());
        }
        let path = self.folder.join(name);
        let text = match self.given {
            Some(files) => files.get(name).cloned().ok_or_else(|| {
                Diagnostic::new(format!("the file `{name}` did not come with the study"))
            })?,
            None => read_text(&path).map_err(|mistake| match mistake.help() {
                Some(_) => mistake,
                None => mistake.with_help("a path starts from the study's own folder"),
            })?,
        };
        let table = Node::parse(&path.display().to_string(), &text)?;
        self.texts.insert(name.to_owned(), text);
        self.tables.insert(name.to_owned(), table.clone());
        Ok(table)
    }
}
