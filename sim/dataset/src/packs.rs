//! `packs/`: the content packs that a run was played with.
//!
//! A pack with a game's real components is the publisher's content. It is therefore kept apart from `run.json` and the
//! report, which get shared. Only playing needs it.

use std::collections::BTreeMap;
use std::path::Path;

use crate::{Error, MoveNotice, Results, Study, disk, move_aside, pack_file};

const FOLDER: &str = "packs";

impl Results {
    /// The text of each of its study's content packs, under the path that the study gives.
    pub fn packs(&self) -> Result<BTreeMap<String, String>, Error> {
        let read = |(name, file): (&String, &String)| {
            // A folder may come from anyone, so `run.json` is not trusted to name a path outside `packs/`.
            let path = self.dir.join(FOLDER).join(disk::name_of(Path::new(file)));
            let text = disk::read_if_present(&path)?.filter(|text| pack_file(text) == *file);
            Ok((name.clone(), text.ok_or(Error::NoPack(path))?))
        };
        self.run.study.packs.iter().map(read).collect()
    }
}

/// Stores the packs that the folder lacks. A stored one that has been edited is moved aside within `packs/`, since
/// the rest of the folder gets shared.
pub(crate) fn store(dir: &Path, texts: &[String]) -> Result<Vec<MoveNotice>, Error> {
    let folder = dir.join(FOLDER);
    let (ignore, mut moved) = (folder.join(".gitignore"), Vec::new());
    if !texts.is_empty() && !disk::is_taken(&ignore) {
        disk::write(dir, &ignore, b"# A filled-in pack belongs to the game's publisher.\n*\n")?;
    }
    for text in texts {
        let name = pack_file(text);
        let path = folder.join(&name);
        match disk::read_if_present(&path)? {
            Some(stored) if stored == *text => continue,
            Some(_) => moved.extend(move_aside(&folder, vec![name], "it has been edited")?),
            None => {}
        }
        disk::write(dir, &path, text.as_bytes())?;
    }
    Ok(moved)
}

/// Deletes the stored packs that `study` does not use, unless they have been edited.
pub(crate) fn prune(dir: &Path, study: &Study) -> Result<(), Error> {
    for path in disk::list(&dir.join(FOLDER))? {
        let name = disk::name_of(&path);
        if path.is_file()
            && !study.packs.values().any(|used| *used == name)
            && disk::read_if_present(&path)?.is_some_and(|text| pack_file(&text) == name)
        {
            disk::delete(&path)?;
        }
    }
    Ok(())
}
