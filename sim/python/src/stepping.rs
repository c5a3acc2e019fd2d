//! Games that Python plays a move at a time.

use std::sync::Arc;

use brink::api::{BUILT_IN, Request, SteppedGame, UnsavedStudy};
use brink_study::stepping::{DynState, Turn};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyString};
use pythonize::pythonize;

use crate::errors::{Error, InputError, to_python};
use crate::worker::Worker;

/// The rules of a study with one arm. `brink.Game` writes that study.
#[pyclass(frozen, module = "brink._brink")]
pub(crate) struct CompiledGame {
    stepped: Arc<SteppedGame<'static>>,
    /// Every move and every seat is made into a Python string just once.
    #[pyo3(get)]
    actions: Vec<Py<PyString>>,
    #[pyo3(get)]
    seats: Vec<Py<PyString>>,
}

#[pymethods]
impl CompiledGame {
    #[new]
    fn new(py: Python, text: String) -> PyResult<CompiledGame> {
        let request = Request {
            unsaved: Some(UnsavedStudy { text, ..UnsavedStudy::default() }),
            ..Request::default()
        };
        let stepped = Worker::default().run(py, move |_| SteppedGame::new(BUILT_IN, &request))?;
        let string = |text: &str| PyString::new(py, text).unbind();
        let actions = stepped.game.actions().iter().map(|text| string(text)).collect();
        let seats = stepped.seats().into_iter().map(string).collect();
        Ok(CompiledGame { stepped: Arc::new(stepped), actions, seats })
    }

    #[getter]
    fn id(&self) -> &str {
        &self.stepped.description().id
    }

    #[getter]
    fn observation_names(&self) -> &[String] {
        self.stepped.game.observation_space().names()
    }

    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.stepped.game.rules_to_json())?)
    }

    fn start(this: Py<Self>, seed: i128, deal: i128) -> PyResult<State> {
        let state = Arc::clone(&this.get().stepped.game)
            .start(natural("seed", seed)?, natural("deal", deal)?);
        Ok(State { game: this, state })
    }
}

/// A game in progress. Dice are rolled and cards are dealt on the way, so a side is to move unless the game is over.
#[pyclass(module = "brink")]
pub(crate) struct State {
    game: Py<CompiledGame>,
    state: Box<dyn DynState>,
}

#[pymethods]
impl State {
    /// Whether the game has ended.
    #[getter]
    fn over(&self) -> bool {
        matches!(self.state.turn(), Turn::Over(_))
    }

    /// The side that must choose, or None if the game is over.
    #[getter]
    fn to_move(&self, py: Python) -> Option<Py<PyString>> {
        let Turn::Seat(seat) = self.state.turn() else { return None };
        Some(self.game.get().seats[seat].clone_ref(py))
    }

    /// The side that won, or "draw". None until the game is over.
    #[getter]
    fn winner(&self) -> Option<&str> {
        let Turn::Over(outcome) = self.state.turn() else { return None };
        Some(self.stepped().description().winner_id(outcome.winner))
    }

    /// How the game ended, as in the `ending` column of results. None until it is over.
    #[getter]
    fn ending(&self) -> Option<&str> {
        let Turn::Over(outcome) = self.state.turn() else { return None };
        Some(&self.stepped().description().endings[usize::from(outcome.ending)].id)
    }

    /// The legal moves, like "coup iran".
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let actions = &self.game.get().actions;
        PyList::new(
            py,
            self.state.legal_actions().iter().map(|&action| actions[action as usize].bind(py)),
        )
    }

    /// Makes a move. One that is not legal raises InputError, and changes nothing.
    #[pyo3(signature = (text, /))]
    fn play(&mut self, text: &str) -> PyResult<()> {
        self.state.play(text).map_err(to_python)
    }

    /// The same game, with the same hidden cards and the same luck to come.
    fn copy(&self, py: Python) -> State {
        State { game: self.game.clone_ref(py), state: self.state.copy() }
    }

    /// A game that `side` cannot tell from this one, with its hidden cards and its luck to come drawn from `seed`.
    fn determinize(&self, py: Python, side: &str, seed: i128) -> PyResult<State> {
        let state = self.state.determinize(self.seat(side)?, natural("seed", seed)?);
        Ok(State { game: self.game.clone_ref(py), state })
    }

    /// All that `side` may know.
    fn view<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.state.view(self.seat(side)?))?)
    }

    /// The move that a shipped player would make, knowing only what the side to move knows.
    #[pyo3(signature = (player = "standard"))]
    fn suggest(&self, py: Python, player: &str) -> PyResult<Py<PyString>> {
        let (stepped, state, player) =
            (Arc::clone(self.stepped()), self.state.copy(), player.to_owned());
        let action = Worker::with_progress()
            .run(py, move |monitor| stepped.suggest(&*state, &player, monitor))?;
        Ok(self.game.get().actions[action as usize].clone_ref(py))
    }

    /// The chance of winning and the best plays, as `brink analyse --json` gives them.
    fn analyse<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (stepped, state) = (Arc::clone(self.stepped()), self.state.copy());
        let json = Worker::with_progress()
            .run(py, move |monitor| Ok(stepped.analyse(&*state, monitor)?.to_json()))?;
        Ok(pythonize(py, &json)?)
    }

    /// The numbers of a view, as 32-bit floats in the machine's byte order.
    fn _observation<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyByteArray>> {
        let numbers =
            self.stepped().game.observation_space().encode(&self.state.view(self.seat(side)?));
        let numbers = numbers
            .map_err(|path| Error::new_err(format!("an observation has no place for `{path}`")))?;
        Ok(PyByteArray::new(
            py,
            numbers.into_iter().map(f32::to_ne_bytes).collect::<Vec<_>>().as_flattened(),
        ))
    }

    /// The place of each legal move among the game's actions.
    fn _legal_actions(&self) -> &[u32] {
        self.state.legal_actions()
    }

    fn __copy__(&self, py: Python) -> State {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: Bound<PyAny>) -> State {
        self.copy(py)
    }

    fn __str__(&self) -> String {
        self.state.to_text()
    }

    fn __repr__(&self) -> String {
        let stage = match self.state.turn() {
            Turn::Seat(seat) => format!("{} to move", self.stepped().seats()[seat]),
            Turn::Over(_) => format!("over, winner {}", self.winner().unwrap_or_default()),
        };
        format!("<brink.State of {}: {stage}>", self.stepped().description().id)
    }
}

impl State {
    fn stepped(&self) -> &Arc<SteppedGame<'static>> {
        &self.game.get().stepped
    }

    fn seat(&self, side: &str) -> PyResult<usize> {
        self.stepped().seat(side).map_err(to_python)
    }
}

fn natural(name: &str, number: i128) -> PyResult<u64> {
    number
        .try_into()
        .map_err(|_| InputError::new_err(format!("the {name} must be from 0 to {}", u64::MAX)))
}
