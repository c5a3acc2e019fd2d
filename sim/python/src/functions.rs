//! Python functions as players.

use std::sync::Arc;

use brink_agents::external::{Function, Responder};
use pyo3::prelude::*;

use crate::worker::Cancellation;

/// The player whose responders `factory` makes. Each takes a line of JSON, and returns one.
///
/// An exception cancels the whole call, so that the user gets its traceback, and no game is stored as failed.
pub(crate) fn function(factory: Py<PyAny>, cancellation: Arc<Cancellation>) -> Function {
    let shared = Arc::new((factory, cancellation));
    Arc::new(move || -> Responder {
        let (shared, mut responder) = (Arc::clone(&shared), None::<Py<PyAny>>);
        Box::new(move |question| {
            let (factory, cancellation) = &*shared;
            let answer = |py: Python| {
                let responder = match &responder {
                    Some(responder) => responder,
                    None => responder.insert(factory.call0(py)?),
                };
                responder.call1(py, (question,))?.extract::<String>(py)
            };
            let answer =
                if cancellation.is_cancelled() { None } else { Python::try_attach(answer) };
            let answer =
                answer.and_then(|answer| answer.map_err(|error| cancellation.cancel(error)).ok());
            answer.ok_or_else(|| "gave no answer".to_owned())
        })
    })
}
