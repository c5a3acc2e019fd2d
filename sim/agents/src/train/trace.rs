//! The record of a game that [`Lstd`](super::Lstd) learns from.

/// One game as one seat saw it. Values and the result are all for one side, and values are in logits.
#[derive(Default)]
pub struct Trace {
    pub(super) states: Vec<TraceState>,
    /// The inputs of every state, one state after another.
    inputs: Vec<(u32, f32)>,
    /// Each forecast, with the index of the state that followed the play. If the game ended, that is `states.len()`.
    pub(super) forecasts: Vec<(usize, PredictedValue)>,
    /// The side's score.
    pub result: f32,
}

pub(super) struct TraceState {
    pub(super) value: f32,
    pub(super) follows_exploration: bool,
    /// What luck added to the side's chance between this state and the next.
    pub(super) luck: f32,
    inputs_end: usize,
}

/// What a player expected of a play that its look-ahead may misjudge.
pub struct PredictedValue {
    /// The value that it expected the next state to have.
    pub expected: f32,
    /// The weights that correct this expectation: each one's index, and the size of its input.
    pub weights: Vec<(u32, f32)>,
}

impl Trace {
    /// Adds an input to the state being recorded: the index of its `weight`, and its `size`.
    pub fn add_input(&mut self, weight: u32, size: f32) {
        self.inputs.push((weight, size));
    }

    /// Finishes the state being recorded. `value` is its evaluation by the weights that played the game. If it follows
    /// an exploratory move, it is not used as a target for the state before it.
    pub fn end_state(&mut self, value: f32, follows_exploration: bool) {
        let inputs_end = self.inputs.len();
        self.states.push(TraceState { value, follows_exploration, luck: 0.0, inputs_end });
    }

    /// Notes what luck has added to the side's chance since the last state. It is taken out of that state's error.
    pub fn add_luck(&mut self, luck: f32) {
        self.states.last_mut().into_iter().for_each(|last| last.luck += luck);
    }

    /// Notes a play that is made before the next state.
    pub fn add_forecast(&mut self, forecast: PredictedValue) {
        self.forecasts.push((self.states.len(), forecast));
    }

    /// Drops the forecasts made since the last state, because an exploratory move has changed their outcome.
    pub fn drop_open_forecasts(&mut self) {
        self.forecasts.retain(|&(next, _)| next < self.states.len());
    }

    pub(super) fn inputs(&self, state: usize) -> &[(u32, f32)] {
        let from = state.checked_sub(1).map_or(0, |last| self.states[last].inputs_end);
        &self.inputs[from..self.states[state].inputs_end]
    }
}
