//! A fit's weights file and checkpoint, and the checks that keep them from overwriting other files.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use brink_dataset::write_whole;
use brink_input::{Diagnostic, Node};
use brink_study::{Tuner, Tuning};

use super::Error;

/// The first bytes of every checkpoint, which distinguish it from a user's file.
const MARK: &[u8] = b"Brink's checkpoint of a fit\n";

/// The output and its checkpoint. A fit may replace the output only while its checkpoint exists.
pub(super) struct TuneFiles<'a> {
    pub(super) out: &'a Path,
    pub(super) checkpoint: PathBuf,
    /// A hash of the fit's inputs, which distinguishes its checkpoint from another fit's.
    pub(super) key: u64,
}

impl TuneFiles<'_> {
    /// Restores `tuner` from the checkpoint. If there is none to restore, checks that a new fit may write both files.
    pub(super) fn resume(
        &self,
        tuning: &dyn Tuning,
        tuner: &mut dyn Tuner,
        fresh: bool,
    ) -> Result<(), Error> {
        let refuse = |path: &Path, what: &str, help: &str| {
            Err(Diagnostic::new(format!("{} {what}", path.display())).with_help(help).into())
        };
        let (out, checkpoint) = (self.out, &*self.checkpoint);
        let elsewhere = "choose another --out";
        let weights = || tuning.weights(Some(&Node::read(out)?));
        if out.file_name().is_none() || out.to_string_lossy().ends_with(std::path::is_separator) {
            return refuse(out, "is not the name of a file", elsewhere);
        }
        if out.symlink_metadata().is_ok_and(|file| !file.is_file() || weights().is_err()) {
            return refuse(out, "is there already, and is not a file of weights", elsewhere);
        }
        let help = "choose another --out, or start again here with --fresh";
        match fs::read(checkpoint).as_deref().map(|bytes| bytes.strip_prefix(MARK)) {
            Ok(None) => return refuse(checkpoint, "is in the way of the checkpoint", elsewhere),
            Ok(Some(bytes)) if tuner.resume(self.key, bytes) => return Ok(()),
            Ok(Some(_)) if !fresh => {
                let what = "is the checkpoint of another fit or of another version of Brink, or is damaged";
                return refuse(checkpoint, what, help);
            }
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return refuse(checkpoint, &format!("cannot be read: {error}"), elsewhere);
            }
            _ if !fresh && out.exists() => return refuse(out, "holds weights already", help),
            _ => {}
        }
        // Written at once, so that a folder which cannot be written to is found before any work.
        self.save_checkpoint(tuner)
    }

    pub(super) fn save_checkpoint(&self, tuner: &dyn Tuner) -> Result<(), Error> {
        Ok(write_whole(&self.checkpoint, &[MARK, &tuner.checkpoint(self.key)].concat())?)
    }

    pub(super) fn delete_checkpoint(&self) -> Result<(), Error> {
        fs::remove_file(&self.checkpoint).map_err(|error| {
            Error::failed(format!("cannot delete {}: {error}", self.checkpoint.display()))
        })
    }
}
