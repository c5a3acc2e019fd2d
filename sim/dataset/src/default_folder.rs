//! Choosing the results folder of a study or a comparison when there is no `--out`.

use std::path::{Path, PathBuf};

use crate::owner::{OwnerRecord, Ownership, Place, REPORTS, resolve};
use crate::{Error, Owner, disk};

impl Owner {
    /// The default results folder of this study or comparison. No other owner has the same one.
    ///
    /// It first looks for a folder that it already owns, under the `reports/` of the working folder and of each folder
    /// above its own files. Otherwise it takes `reports/{usual}` in the working folder, or another name if that is
    /// taken.
    pub fn default_folder(&self, usual: &str) -> Result<PathBuf, Error> {
        if let Some(own) = self.find_own_folder(usual) {
            return Ok(own);
        }
        // Two studies of one name are best told apart by the folders that they lie in.
        let longer = match &self.place {
            Place::Study(path) => path.parent().map(disk::name_of).filter(|name| !name.is_empty()),
            _ => None,
        };
        let longer = longer.map(|parent| format!("{}-{usual}", parent.trim_start_matches('.')));
        let numbered = (2u64..).map(|number| format!("{usual}-{number}"));
        for name in [usual.to_owned()].into_iter().chain(longer).chain(numbered) {
            let dir = Path::new(REPORTS).join(&name);
            // Another shard of the same study may have just taken it.
            let may_take = match self.ownership(&dir) {
                Ownership::Free => true,
                Ownership::Own | Ownership::Moved => is_default(&dir, usual),
                Ownership::Taken => false,
            };
            if may_take && self.take_if_free(&dir, usual)? {
                return Ok(dir);
            }
        }
        unreachable!("numbers do not run out")
    }

    fn find_own_folder(&self, usual: &str) -> Option<PathBuf> {
        let own_files = match &self.place {
            Place::Study(path) => std::slice::from_ref(path),
            Place::Comparison(dirs) => dirs,
            Place::ShippedStudy(_) => &[],
        };
        let here = resolve(Path::new(""));
        let above = own_files.iter().flat_map(|path| path.ancestors().skip(1));
        let above = above.filter_map(|dir| pathdiff::diff_paths(dir, &here));
        let folders = [PathBuf::new()].into_iter().chain(above);
        let folders = folders.flat_map(|dir| disk::list(&dir.join(REPORTS)).unwrap_or_default());
        let ownerships =
            folders.filter(|dir| is_default(dir, usual)).map(|dir| (self.ownership(&dir), dir));
        let own = ownerships.filter(|&(ownership, _)| ownership < Ownership::Free);
        own.min_by_key(|&(ownership, _)| ownership).map(|(_, dir)| dir)
    }
}

/// Whether `dir` has a name that Brink chose. A folder that the user named or renamed is never used as a default.
fn is_default(dir: &Path, usual: &str) -> bool {
    let name = disk::name_of(dir);
    name == usual
        || OwnerRecord::read(dir).and_then(|of| of.renamed) == Some([usual.to_owned(), name])
}
