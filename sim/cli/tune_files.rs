//! The two files of a fit, and what keeps them from replacing anything else.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use brink_agents::train::Trainer;
use brink_input::{Diagnostic, Node, read_text};
use brink_twilight_players::{Player, Weights, read_weights};

use crate::outcome::Problem;

/// A checkpoint opens with this, which tells it from a file of the user's.
const MARK: &[u8] = b"Brink's checkpoint of a fit\n";

/// The output and its checkpoint. The output is the fit's own to replace only while the checkpoint is there.
pub(crate) struct Files<'a> {
    out: &'a Path,
    checkpoint: PathBuf,
}

impl Files<'_> {
    pub(crate) fn new(out: &Path) -> Files<'_> {
        Files { out, checkpoint: out.with_added_extension("checkpoint") }
    }

    /// Moves `tuner` on to the checkpoint, or else makes sure that a new fit would lose nothing.
    pub(crate) fn resume(
        &self,
        tuner: &mut Trainer<Player>,
        key: u64,
        fresh: bool,
    ) -> Result<(), Problem> {
        let refuse = |path: &Path, what: &str, help: &str| {
            Err(Diagnostic::new(format!("{} {what}", path.display())).with_help(help).into())
        };
        let (out, checkpoint) = (self.out, &*self.checkpoint);
        let elsewhere = "choose another --out";
        let weights = || read_weights(&Node::parse("", &read_text(out)?)?);
        if out.file_name().is_none() || out.to_string_lossy().ends_with(std::path::is_separator) {
            return refuse(out, "is not the name of a file", elsewhere);
        }
        if out.symlink_metadata().is_ok_and(|file| !file.is_file() || weights().is_err()) {
            return refuse(out, "is there already, and is not a file of weights", elsewhere);
        }
        let help = "choose another --out, or start again here with --fresh";
        match fs::read(checkpoint).as_deref().map(|bytes| bytes.strip_prefix(MARK)) {
            Ok(None) => return refuse(checkpoint, "is in the way of the checkpoint", elsewhere),
            Ok(Some(bytes)) if tuner.resume(key, bytes) => return Ok(()),
            Ok(Some(_)) if !fresh => {
                return refuse(checkpoint, "is the checkpoint of another fit, or is damaged", help);
            }
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return refuse(checkpoint, &format!("cannot be read: {error}"), elsewhere);
            }
            _ if !fresh && out.exists() => return refuse(out, "holds weights already", help),
            _ => {}
        }
        // Written at once, so that a folder which cannot be written to is found before any work.
        self.keep(&tuner.checkpoint(key))
    }

    pub(crate) fn keep(&self, checkpoint: &[u8]) -> Result<(), Problem> {
        write(&self.checkpoint, &[MARK, checkpoint].concat())
    }

    pub(crate) fn store(&self, weights: &Weights, header: &str) -> Result<(), Problem> {
        write(self.out, weights.to_toml(header).as_bytes())
    }

    pub(crate) fn finish(&self) -> Result<(), Problem> {
        fs::remove_file(&self.checkpoint).map_err(|error| {
            Problem::failed(format!("cannot delete {}: {error}", self.checkpoint.display()))
        })
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    Ok(brink_dataset::write_whole(path, bytes)?)
}
