//! Reading a results folder, a file at a time.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use polars::prelude::{DataFrame, PolarsResult};

use crate::aside::{self, MovedFiles};
use crate::batch_dir::BatchDir;
use crate::columns::{self, StoredGame};
use crate::coverage::Coverage;
use crate::error::Error;
use crate::inventory::{Fault, Inventory};
use crate::lock::Lock;
use crate::metadata::{BatchMetadata, Kind};
use crate::run::Run;
use crate::tallies::{self, StoredSum};
use crate::{packs, parquet, report_files};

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

    /// The text of each of its study's content packs, under the path that the study gives.
    pub fn packs(&self) -> Result<BTreeMap<String, String>, Error> {
        packs::read(&self.dir, &self.run.study)
    }

    /// Moves aside the hidden files among its batches that other programs would try to read as results.
    pub fn move_hidden_files(&self) -> Result<Option<MovedFiles>, Error> {
        aside::move_hidden_files(&self.dir)
    }

    /// What it holds and lacks, by its batches' labels. It takes no time, and may miss damage.
    pub fn inventory(&self) -> Result<Inventory, Error> {
        Inventory::take(&self.dir, &self.run, false)
    }

    /// As [`inventory`](Self::inventory), with every batch checked against its hash.
    pub fn verify(&self) -> Result<Inventory, Error> {
        Inventory::take(&self.dir, &self.run, true)
    }

    /// Shows `visit` every stored game, in no promised order, holding one file in memory at a time.
    pub fn for_each_game(&self, mut visit: impl FnMut(StoredGame)) -> Result<(), Error> {
        self.games_where(|_| true, &mut visit)
    }

    /// One deal of the arm at index `arm`, if it is stored.
    pub fn game(&self, arm: usize, deal: u64) -> Result<Option<StoredGame>, Error> {
        let (key, mut found) = (&self.run.arms[arm].key, None);
        let holds = |meta: BatchMetadata| {
            meta.pieces.iter().any(|of| of.key == *key && of.deals.contains(deal))
        };
        let may_hold =
            |path: &Path| BatchMetadata::peek(path).is_ok_and(|meta| meta.is_ok_and(holds));
        self.games_where(may_hold, &mut |game| {
            if (game.arm, game.deal) == (arm, deal) {
                found = Some(game);
            }
        })?;
        Ok(found)
    }

    /// Shows `visit` every sum in the tallies, holding one file in memory at a time. A folder may have none.
    pub fn for_each_sum(&self, mut visit: impl FnMut(StoredSum)) -> Result<(), Error> {
        let arms = self.arms();
        self.for_each_batch(
            Kind::Tallies,
            |_| true,
            |frame| tallies::decode(frame, |name| arms.get(name).copied(), &mut visit),
        )
    }

    fn games_where(
        &self,
        is_read: impl Fn(&Path) -> bool,
        visit: &mut dyn FnMut(StoredGame),
    ) -> Result<(), Error> {
        let arms = self.arms();
        let pick =
            |name: &str, deal| arms.get(name).copied().filter(|&at| deal < self.run.arms[at].games);
        self.for_each_batch(Kind::Games, is_read, |frame| {
            columns::decode(&self.run, frame, pick, visit)
        })
    }

    fn for_each_batch(
        &self,
        kind: Kind,
        is_read: impl Fn(&Path) -> bool,
        mut decode: impl FnMut(&DataFrame) -> PolarsResult<()>,
    ) -> Result<(), Error> {
        let mut coverage = Coverage::new(&self.run, kind);
        for path in
            BatchDir::live(&self.dir, kind).paths()?.into_iter().filter(|path| is_read(path))
        {
            let read = BatchMetadata::read(&path).map_err(Error::io("read", &path))?;
            let admitted = read.map_err(Fault::Damaged).and_then(|(meta, bytes)| {
                coverage.admit(&meta).map(|()| bytes).map_err(Fault::Mismatch)
            });
            let bytes = admitted.map_err(|fault| Error::Faulty { path: path.clone(), fault })?;
            let columns = (kind == Kind::Games).then(|| columns::to_decode(&self.run));
            let decoded = parquet::read(bytes, columns).and_then(|frame| decode(&frame));
            decoded.map_err(|cause| Error::damaged(&path, cause))?;
        }
        Ok(())
    }

    fn arms(&self) -> HashMap<&str, usize> {
        self.run.arms.iter().map(|arm| arm.arm.as_str()).zip(0..).collect()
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
