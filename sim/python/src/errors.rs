//! Brink's errors as Python exceptions, with the command line's messages.

use brink::api;
use pyo3::exceptions::PyException;
use pyo3::{PyErr, create_exception};

create_exception!(brink, Error, PyException, "Brink could not do what was asked.");
create_exception!(brink, InputError, Error, "A study, a position, a name or a move is wrong.");

pub(crate) fn to_python(error: impl Into<api::Error>) -> PyErr {
    let (raise, diagnostic): (fn(String) -> PyErr, _) = match error.into() {
        api::Error::BadInput(diagnostic) => (InputError::new_err, diagnostic),
        api::Error::Failed(diagnostic) => (Error::new_err, diagnostic),
    };
    raise(diagnostic.render(false).trim_start_matches("error: ").trim_end().to_owned())
}
