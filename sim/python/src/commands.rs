//! Running a study, reporting on one, analysing a position, and the two command lines.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{self, PathBuf};

use brink::api::{self, BUILT_IN, PositionOptions, Report, Request, RunOptions, UnsavedStudy};
use brink::cli;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::errors::{InputError, to_python};
use crate::functions::function;
use crate::worker::Worker;

/// A report's folder, its text, and the error for any failed games.
type Written = (PathBuf, String, Option<PyErr>);

/// What `brink.run` and `brink.balance` were given. The study is a path or else `text`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct RunArguments {
    study: PathBuf,
    text: Option<String>,
    functions: HashMap<String, Py<PyAny>>,
    out: Option<PathBuf>,
    games: Option<i128>,
    seed: Option<i128>,
    threads: Option<i128>,
    fresh: bool,
    allow_commands: bool,
    quiet: bool,
    is_race: bool,
}

#[pyfunction]
pub(crate) fn run(py: Python, arguments: RunArguments) -> PyResult<Written> {
    let RunArguments {
        study,
        text,
        functions,
        out,
        games,
        seed,
        threads,
        fresh,
        allow_commands,
        quiet,
        is_race,
    } = arguments;
    let worker = Worker { shows_progress: !quiet, writes_files: true, ..Worker::default() };
    let functions = functions
        .into_iter()
        .map(|(policy, factory)| (policy, function(factory, worker.cancellation.clone())));
    let unsaved = text.map(|text| UnsavedStudy { text, functions: functions.collect() });
    // The plan refuses a number that is too large, and says what the range is.
    let [games, seed] =
        [games, seed].map(|number| number.map(|number| number.try_into().unwrap_or(u64::MAX)));
    let threads = threads.map(|threads| api::threads(&threads.to_string())).transpose();
    let threads = threads.map_err(|cause| InputError::new_err(format!("`threads`: {cause}")))?;
    let request = Request { study, out, games, seed, allow_commands, unsaved };
    let result = worker.run(py, move |monitor| match is_race {
        true => api::balance(BUILT_IN, &request, threads, monitor),
        false => api::run(
            BUILT_IN,
            &RunOptions { request, threads, fresh, ..RunOptions::default() },
            monitor,
        ),
    })?;
    let unfinished = || {
        crate::errors::Error::new_err("the folder lacks games after the run, so it has no report")
    };
    result.report.map(written).ok_or_else(unfinished)
}

#[pyfunction]
pub(crate) fn report(py: Python, folder: PathBuf) -> PyResult<Written> {
    let worker = Worker { writes_files: true, ..Worker::default() };
    worker.run(py, move |monitor| api::report(&folder, None, monitor)).map(written)
}

fn written(Report { dir, text, failure }: Report) -> Written {
    (dir, text, failure.map(to_python))
}

#[pyfunction]
pub(crate) fn analyse(
    py: Python,
    file: PathBuf,
    unsaved: Option<String>,
    study: Option<PathBuf>,
    variant: Option<String>,
) -> PyResult<Bound<PyAny>> {
    let options = PositionOptions { file, study, variant, unsaved };
    let json = Worker::with_progress()
        .run(py, move |monitor| Ok(api::analyse(BUILT_IN, &options, None, monitor)?.to_json()))?;
    Ok(pythonize(py, &json)?)
}

/// The `brink` command. It takes over the process's signals.
#[pyfunction]
pub(crate) fn main(py: Python, command_line: Vec<OsString>) -> u8 {
    cli::handle_interrupts();
    let script = command_line.first().cloned().unwrap_or_default();
    py.detach(|| cli::execute_as(|| path::absolute(script), command_line, BUILT_IN).print())
}

/// The `brink-report` command. It takes over the process's signals.
#[pyfunction]
pub(crate) fn main_report(py: Python, command_line: Vec<OsString>) -> u8 {
    cli::handle_interrupts();
    py.detach(|| cli::execute_report(command_line).print())
}
