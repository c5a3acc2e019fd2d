//! Reading the TOML files that a study's rules and policies name, and putting their contents in place of the names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use brink_input::{Diagnostic, Node, SHEETS, read_text};

/// The text of files, each under its path as a study writes it.
pub type Files = BTreeMap<String, String>;

/// Reads the files that a study names, and keeps their text so that it can be stored with the results.
#[derive(Default)]
pub(crate) struct Includes<'a> {
    /// The study's folder.
    pub(crate) folder: PathBuf,
    /// The files to use in place of those on disk.
    pub(crate) given: Option<&'a Files>,
    /// Every file that has been read.
    pub(crate) texts: Files,
    /// The names of the files read that are content packs.
    pub(crate) packs: BTreeSet<String>,
    /// The parsed files.
    pub(crate) tables: BTreeMap<String, Node>,
}

impl Includes<'_> {
    /// Returns `tree`, with each file name under one of `keys` replaced by that file's table.
    pub(crate) fn inline(&mut self, keys: &[&str], mut tree: Node) -> Result<Node, Diagnostic> {
        for key in keys {
            if let Some(node) = tree.get_dotted(key)
                && let Some(name) = node.as_str()
            {
                let table = self.table(name).map_err(|mistake| node.locate(mistake))?;
                let table = if *key == "pack" { self.with_sheets(name, table)? } else { table };
                tree =
                    tree.with_at(&Vec::from_iter(key.split('.').map(String::from)), Some(&table));
            }
        }
        Ok(tree)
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

    /// The table of the pack in the file `name`, with each of its sheets in place of that sheet's name.
    fn with_sheets(&mut self, name: &str, pack: Node) -> Result<Node, Diagnostic> {
        self.packs.insert(name.to_owned());
        let (mut whole, mut mistakes) = (pack.clone(), Vec::new());
        pack.optional(SHEETS, Node::entries)?;
        for (table, file) in pack.get(SHEETS).into_iter().flat_map(Node::named_entries) {
            let name = Path::new(name).with_file_name(file.text()?).display().to_string();
            let text = self.text(&name).map_err(|mistake| file.locate(mistake))?;
            match Node::from_sheet(&self.folder.join(&name).display().to_string(), &text, table) {
                Ok(sheet) => {
                    whole = whole.with_at(&[SHEETS.to_owned(), table.to_owned()], Some(&sheet))
                }
                Err(mistake) => mistakes.push(mistake),
            }
            self.packs.insert(name);
        }
        Diagnostic::all(mistakes).map(|()| whole)
    }

    fn table(&mut self, name: &str) -> Result<Node, Diagnostic> {
        if let Some(table) = self.tables.get(name) {
            return Ok(table.clone());
        }
        let table = Node::parse(&self.folder.join(name).display().to_string(), &self.text(name)?)?;
        self.tables.insert(name.to_owned(), table.clone());
        Ok(table)
    }

    /// Each file is read only once, so that all the arms agree with the text that is stored.
    fn text(&mut self, name: &str) -> Result<String, Diagnostic> {
        let text = match (self.texts.get(name), self.given) {
            (Some(text), _) => text.clone(),
            (None, Some(files)) => files.get(name).cloned().ok_or_else(|| {
                Diagnostic::new(format!("the file `{name}` did not come with the study"))
            })?,
            (None, None) => {
                read_text(self.folder.join(name)).map_err(|mistake| match mistake.help() {
                    Some(_) => mistake,
                    None => {
                        mistake.with_help("a path starts from the folder of the file that names it")
                    }
                })?
            }
        };
        self.texts.insert(name.to_owned(), text.clone());
        Ok(text)
    }
}

/// The table of the pack in the file at `path`, with its sheets.
pub fn read_pack(path: &Path) -> Result<Node, Diagnostic> {
    Includes::default().with_sheets(&path.display().to_string(), Node::read(path)?)
}
