//! Reports on a table of real results.

use brink_dataset::{Owner, Results};
use brink_input::read_bytes;
use brink_twilight_league::MAX_BYTES;

use super::report::{Report, folder_name};
use super::{Error, LeagueOptions, Monitor};

/// Reads a league's results, and writes the report on them.
pub fn league(options: &LeagueOptions, monitor: &dyn Monitor) -> Result<Report, Error> {
    let LeagueOptions { file, beside, out, hints } = options;
    let beside = beside.as_deref().map(Results::open).transpose()?;
    let season = brink_twilight_league::read(file, &read_bytes(file, MAX_BYTES)?, hints)?;
    let owner = Owner::of_files(std::slice::from_ref(file), season.games.len() as u64);
    let folder = || {
        out.clone()
            .map_or_else(|| owner.default_folder(&format!("league-{}", folder_name(file))), Ok)
    };
    let table = (&*file.to_string_lossy(), &season);
    let (out, digest) =
        brink_report::write_league(brink_twilight::description(), table, beside.as_ref(), folder)?;
    owner.take(&out)?;
    Ok(Report::new(&out, digest, monitor))
}
