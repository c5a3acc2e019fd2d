//! Reading a results folder, a file at a time.

use std::fs::File;
use std::path::{Path, PathBuf};

use polars::prelude::{ParquetReader, SerReader};

use crate::columns::{self, StoredGame};
use crate::error::Error;
use crate::files;
use crate::report_files::ReportFiles;
use crate::run::Run;
use crate::tallies::{self, StoredSum};

/// A results folder, open for reading. Its run may be unfinished.
#[derive(Debug)]
pub struct Results {
    dir: PathBuf,
    run: Run,
}

impl Results {
    /// Opens the folder `dir`.
    pub fn open(dir: &Path) -> Result<Results, Error> {
        let run = Run::read(dir)?.ok_or_else(|| Error::NotResults(dir.to_owned()))?;
        Ok(Results { dir: dir.to_owned(), run })
    }

    /// The folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The record of its run.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Shows `visit` every stored game, in the order played, holding one file in memory at a time.
    pub fn for_each_game(&self, mut visit: impl FnMut(StoredGame)) -> Result<(), Error> {
        for path in files::batches(&self.dir, Some(&self.run))? {
            self.read_batch(&path, &mut visit)?;
        }
        Ok(())
    }

    /// Shows `visit` every sum in the tallies of the stored games, holding one file in memory at a time.
    /// A folder may have none.
    pub fn for_each_sum(&self, mut visit: impl FnMut(StoredSum)) -> Result<(), Error> {
        // A run that was cut short may have stored a batch's tallies and not its games.
        let is_committed = |path: &PathBuf| files::games_of(&self.dir, path).exists();
        for path in files::tallies(&self.dir, &self.run)?.into_iter().filter(is_committed) {
            let file = File::open(&path).map_err(Error::io("read", &path))?;
            let frame = ParquetReader::new(file).finish();
            let decoded = frame.and_then(|frame| tallies::decode(&self.run, &frame, &mut visit));
            decoded.map_err(|cause| Error::damaged(&path, cause))?;
        }
        Ok(())
    }

    /// One deal of the arm at index `arm`, if it is stored.
    pub fn game(&self, arm: usize, deal: u64) -> Result<Option<StoredGame>, Error> {
        let mut found = None;
        for path in files::batches(&self.dir, Some(&self.run))? {
            self.read_batch(&path, &mut |game| {
                if (game.arm, game.deal) == (arm, deal) {
                    found = Some(game);
                }
            })?;
            if found.is_some() {
                break;
            }
        }
        Ok(found)
    }

    fn read_batch(&self, path: &Path, visit: &mut dyn FnMut(StoredGame)) -> Result<(), Error> {
        let file = File::open(path).map_err(Error::io("read", path))?;
        let reader = ParquetReader::new(file).with_columns(Some(columns::to_decode(&self.run)));
        let decoded = reader.finish().and_then(|frame| columns::decode(&self.run, &frame, visit));
        decoded.map_err(|cause| Error::damaged(path, cause))
    }

    /// Puts these files, each a name and its contents, in place of the folder's last report.
    ///
    /// # Panics
    /// If a name is not `index.html`, `summary.json`, `summary.md`, or a plain one in `charts/` or `tables/`.
    pub fn replace_report(&self, files: &[(String, Vec<u8>)]) -> Result<(), Error> {
        ReportFiles::read(&self.dir)?.replace(files)
    }
}
