//! Reading a results folder, a file at a time.

use std::path::{Path, PathBuf};

use crate::batch_dir::BatchDir;
use crate::coverage::Coverage;
use crate::lock::Lock;
use crate::metadata::{ArmDeals, BatchMetadata, Kind};
use crate::parquet::BatchFile;
use crate::{
    Error, Fault, Inventory, MoveNotice, Run, StoredGame, StoredSum, columns, report_files,
    samples, tallies,
};

/// A results folder, open for reading. Its run may be unfinished.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) dir: PathBuf,
    pub(crate) run: Run,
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

    /// What it holds and lacks. This reads only the batches' metadata, so it is quick but may miss damage.
    pub fn inventory(&self) -> Result<Inventory, Error> {
        Inventory::take(self, false)
    }

    /// As [`inventory`](Self::inventory), with every batch checked against its hash.
    pub fn verify(&self) -> Result<Inventory, Error> {
        Inventory::take(self, true)
    }

    /// Calls `visit` with every stored game, in no particular order, holding one file in memory at a time.
    pub fn for_each_game(&self, mut visit: impl FnMut(StoredGame)) -> Result<(), Error> {
        if let Some((_, path)) = samples::conflicts(&self.dir, &self.run)?.pop_first() {
            return Err(Error::Faulty(path, Fault::MixedPrograms));
        }
        let (run, all) = (&self.run, self.run.select_all());
        let mut coverage = Coverage::new(run, Kind::Games);
        for path in BatchDir::live(&self.dir, Kind::Games).paths()? {
            columns::read(&admit(&path, &mut coverage)?, run, &all)?
                .into_iter()
                .for_each(&mut visit);
        }
        Ok(())
    }

    /// One deal of the arm at index `arm`, if it is stored.
    pub fn game(&self, arm: usize, deal: u64) -> Result<Option<StoredGame>, Error> {
        let (run, mut found) = (&self.run, None);
        let mut coverage = Coverage::new(run, Kind::Games);
        let holds = |of: &ArmDeals| of.key == run.arms[arm].key && of.deals.contains(deal);
        for path in BatchDir::live(&self.dir, Kind::Games).paths()? {
            if matches!(BatchMetadata::peek(&path), Ok(Ok(meta)) if meta.pieces.iter().any(holds)) {
                let games = columns::read(&admit(&path, &mut coverage)?, run, &run.select_all())?;
                found = games.into_iter().find(|game| (game.arm, game.deal) == (arm, deal));
            }
        }
        Ok(found)
    }

    /// Calls `visit` with every sum in the tallies, if there are any, holding one file in memory at a time.
    pub fn for_each_sum(&self, mut visit: impl FnMut(StoredSum)) -> Result<(), Error> {
        let (all, mut coverage) = (self.run.select_all(), Coverage::new(&self.run, Kind::Tallies));
        for path in BatchDir::live(&self.dir, Kind::Tallies).paths()? {
            let frame = admit(&path, &mut coverage)?.frame(None)?;
            tallies::decode(&frame, &all, &mut visit).map_err(|why| Error::damaged(&path, why))?;
        }
        Ok(())
    }

    /// Puts these files, each a name and its contents, in place of the folder's last report. Any file in
    /// the way that is not just as Brink wrote it is moved aside.
    ///
    /// # Panics
    /// If a name is not `index.html`, one of the three summaries, or a plain one in `charts/` or `tables/`.
    pub fn replace_report(&self, files: &[(String, Vec<u8>)]) -> Result<Option<MoveNotice>, Error> {
        let _lock = Lock::exclusive(&self.dir)?;
        // Another study may have taken the folder since it was read.
        if Run::read(&self.dir)?.is_none_or(|run| run.id != self.run.id) {
            return Err(Error::Busy(self.dir.clone()));
        }
        report_files::replace(&self.dir, files)
    }
}

/// Reads a batch, unless it is damaged or holds deals that the run does not ask for or already has.
fn admit<'a>(path: &'a Path, coverage: &mut Coverage) -> Result<BatchFile<'a>, Error> {
    let file = BatchFile::open(path)?;
    coverage.admit(&file.meta).map_err(|fault| Error::Faulty(path.to_owned(), fault))?;
    Ok(file)
}
