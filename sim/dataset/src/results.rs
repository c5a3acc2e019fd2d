//! Reading a results folder, a file at a time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::aside::{self, MovedFiles};
use crate::batch_dir::BatchDir;
use crate::columns::StoredGame;
use crate::coverage::Coverage;
use crate::error::Error;
use crate::inventory::{Fault, Inventory};
use crate::lock::Lock;
use crate::metadata::{BatchMetadata, Kind};
use crate::parquet::BatchFile;
use crate::run::Run;
use crate::tallies::StoredSum;
use crate::{owner, packs, report_files, samples};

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

    /// Its study's file, if that lies where it did from this folder. In a copy of a project, it is the copy's.
    pub fn study_file(&self) -> Option<PathBuf> {
        let name = Path::new(&self.run.study.file).file_name();
        owner::study_file(&self.dir).filter(|file| file.file_name() == name)
    }

    /// The text of each of its study's content packs, under the path that the study gives.
    pub fn packs(&self) -> Result<BTreeMap<String, String>, Error> {
        packs::read(&self.dir, &self.run.study)
    }

    /// Moves aside the hidden files among its batches that other programs would try to read as results.
    pub fn move_hidden_files(&self) -> Result<Option<MovedFiles>, Error> {
        aside::move_hidden_files(&self.dir)
    }

    /// What it holds and lacks. This reads only the batches' metadata, so it is quick but may miss damage.
    pub fn inventory(&self) -> Result<Inventory, Error> {
        Inventory::take(&self.dir, &self.run, false)
    }

    /// As [`inventory`](Self::inventory), with every batch checked against its hash.
    pub fn verify(&self) -> Result<Inventory, Error> {
        Inventory::take(&self.dir, &self.run, true)
    }

    /// Shows `visit` every stored game, in no promised order, holding one file in memory at a time.
    pub fn for_each_game(&self, visit: impl FnMut(StoredGame)) -> Result<(), Error> {
        if let Some((_, path)) = samples::conflicts(&self.dir, &self.run)?.pop_first() {
            return Err(Error::Faulty { path, fault: Fault::MixedPrograms });
        }
        self.games_where(|_| true, visit)
    }

    /// One deal of the arm at index `arm`, if it is stored.
    pub fn game(&self, arm: usize, deal: u64) -> Result<Option<StoredGame>, Error> {
        let (key, mut found) = (&self.run.arms[arm].key, None);
        let holds = |meta: BatchMetadata| {
            meta.pieces.iter().any(|of| of.key == *key && of.deals.contains(deal))
        };
        let may_hold =
            |path: &Path| BatchMetadata::peek(path).is_ok_and(|meta| meta.is_ok_and(holds));
        self.games_where(may_hold, |game| {
            if (game.arm, game.deal) == (arm, deal) {
                found = Some(game);
            }
        })?;
        Ok(found)
    }

    /// Shows `visit` every sum in the tallies, holding one file in memory at a time. A folder may have none.
    pub fn for_each_sum(&self, mut visit: impl FnMut(StoredSum)) -> Result<(), Error> {
        self.for_each_batch(Kind::Tallies, |_| true, |file| file.sums(&self.run, &mut visit))
    }

    fn games_where(
        &self,
        is_read: impl Fn(&Path) -> bool,
        mut visit: impl FnMut(StoredGame),
    ) -> Result<(), Error> {
        let arms = self.run.arms_by_name();
        let pick =
            |name: &str, deal| arms.get(name).copied().filter(|&at| deal < self.run.arms[at].games);
        self.for_each_batch(Kind::Games, is_read, |file| file.games(&self.run, pick, &mut visit))
    }

    /// Fails at the first batch that is damaged, or that holds deals which the run does not ask for or already has.
    fn for_each_batch(
        &self,
        kind: Kind,
        is_read: impl Fn(&Path) -> bool,
        mut visit: impl FnMut(&BatchFile) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut coverage = Coverage::new(&self.run, kind);
        for path in BatchDir::live(&self.dir, kind).paths()?.iter().filter(|path| is_read(path)) {
            let faulty = |fault| Error::Faulty { path: path.clone(), fault };
            let file = BatchFile::read(path)?.map_err(Fault::Damaged).map_err(faulty)?;
            coverage.admit(&file.meta).map_err(Fault::Mismatch).map_err(faulty)?;
            visit(&file)?;
        }
        Ok(())
    }

    /// Puts these files, each a name and its contents, in place of the folder's last report. Any file in
    /// the way that is not just as Brink wrote it is moved aside.
    ///
    /// # Panics
    /// If a name is not `index.html`, `summary.json`, `summary.md`, or a plain one in `charts/` or `tables/`.
    pub fn replace_report(&self, files: &[(String, Vec<u8>)]) -> Result<Option<MovedFiles>, Error> {
        let _lock = Lock::exclusive(&self.dir)?;
        // Another study may have taken the folder since it was read.
        if Run::read(&self.dir)?.is_none_or(|run| run.id != self.run.id) {
            return Err(Error::Busy(self.dir.clone()));
        }
        report_files::replace(&self.dir, files)
    }
}
