//! `brink._brink`, the compiled part of the Python package. It converts arguments and errors, and calls [`brink::api`].
//!
//! The package's own modules, in `../brink`, turn dicts into TOML and results into tables. `_brink.pyi` has the types.

mod commands;
mod errors;
mod functions;
mod stepping;
mod worker;

#[pyo3::pymodule]
mod _brink {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::commands::{analyse, main, main_report, report, run};
    #[pymodule_export]
    use crate::errors::{Error, InputError};
    #[pymodule_export]
    use crate::stepping::{CompiledGame, State};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        brink_runner::silence_game_panics();
        module.py().get_type::<Error>().setattr("results", module.py().None())
    }
}
