//! Starting a run in a folder, and adding its games.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use brink_kernel::{Failure, Row, Tallies};
use polars::prelude::{DataFrame, ParquetWriter, PolarsResult};

use crate::columns;
use crate::error::Error;
use crate::files;
use crate::report_files::{self, ReportFiles};
use crate::run::Run;
use crate::tallies;

/// A results folder that is being filled.
#[derive(Debug)]
pub struct Recorder {
    dir: PathBuf,
    run: Run,
    batches: u64,
}

impl Recorder {
    /// Makes `dir` the folder of `run`, with no games yet and no report.
    ///
    /// Earlier results are deleted if `run` plays all their games again, or if `fresh` is set. Where
    /// this refuses, it has changed nothing.
    pub fn start(dir: &Path, run: Run, fresh: bool) -> Result<Recorder, Error> {
        if dir.exists() && !dir.is_dir() {
            return Err(Error::InTheWay(dir.to_owned()));
        }
        let earlier = Run::read(dir).map_err(|error| match error {
            // Without a record there is no telling whose files these are.
            Error::Damaged { path, .. } => Error::InTheWay(path),
            other => other,
        })?;
        let old_batches = files::batches(dir, earlier.as_ref())?;
        let old_tallies = earlier.as_ref().map(|earlier| files::tallies(dir, earlier));
        let old_tallies = old_tallies.transpose()?.unwrap_or_default();
        files::check_room_for_tallies(dir, &run, &old_tallies)?;
        let old_report = ReportFiles::read(dir)?;
        old_report.check_room_for(report_files::ALWAYS)?;
        if !fresh
            && !old_batches.is_empty()
            && let Some(difference) = earlier.and_then(|earlier| run.falls_short_of(&earlier))
        {
            return Err(Error::OtherGames { dir: dir.to_owned(), difference });
        }

        // In this order, whatever a crash leaves is still described by the run.json beside it.
        old_report.delete()?;
        old_batches.iter().chain(&old_tallies).try_for_each(|path| files::delete(path))?;
        files::sweep(dir)?;
        run.write(dir)?;
        Ok(Recorder { dir: dir.to_owned(), run, batches: 0 })
    }

    /// Stores one batch as one file. Each game is an index into the run's arms, a deal and its result.
    ///
    /// # Panics
    /// If a game's arm, winner or ending is not one of the run's.
    pub fn add<'a>(
        &mut self,
        games: impl IntoIterator<Item = (usize, u64, &'a Result<Row, Failure>)>,
    ) -> Result<(), Error> {
        let games: Vec<_> = games.into_iter().collect();
        files::write(&self.dir, files::batch_name(&self.run, self.batches), |file| {
            let frame = columns::encode(&self.run, &games);
            frame.and_then(|frame| write_parquet(file, &frame)).map_err(io::Error::other)
        })?;
        self.batches += 1;
        Ok(())
    }

    /// As [`add`](Self::add), with the tallies of those games, each under the index of its arm.
    ///
    /// # Panics
    /// If a game or a tally does not fit the run's description.
    pub fn add_with_tallies<'a>(
        &mut self,
        games: impl IntoIterator<Item = (usize, u64, &'a Result<Row, Failure>)>,
        tallies: impl IntoIterator<Item = (usize, &'a Tallies)>,
    ) -> Result<(), Error> {
        let arms: Vec<_> = tallies.into_iter().collect();
        // The file of games is what commits a batch, so it comes last.
        if !arms.is_empty() && !self.run.game.tallies.is_empty() {
            files::write(&self.dir, files::tallies_name(&self.run, self.batches), |file| {
                let frame = tallies::encode(&self.run, self.batches, &arms);
                frame.and_then(|frame| write_parquet(file, &frame)).map_err(io::Error::other)
            })?;
        }
        self.add(games)
    }
}

fn write_parquet(file: &mut File, frame: &DataFrame) -> PolarsResult<()> {
    // One thread, because the cores are busy playing.
    let mut writer = ParquetWriter::new(file).set_parallel(false).batched(frame.schema())?;
    writer.write_batch(frame)?;
    // polars' own `finish` would label the text as Arrow string views, which pyarrow cannot filter.
    let mut file = writer.get_writer().lock().unwrap_or_else(PoisonError::into_inner);
    file.end(Some(Vec::new())).map(drop)
}
