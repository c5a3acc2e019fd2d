//! Playing a game to learn from, and keeping what each side saw of it.

use brink_kernel::Observer;
use brink_twilight::{Decision, GameEvent, Rules, Side, State};

use super::game::{Game, Step};
use crate::network::{ChosenTerms, Facts, INPUTS, LOGIT, Network, Slopes, UNIT, event_input};
use crate::standard::Play;

/// Which weights each input feeds: their indices, each with a factor. The linear layer's inputs come first, and the
/// network's chosen terms after them.
pub(super) type Wiring = Vec<Vec<(u32, f32)>>;

/// The first weights stand for the turns. They soak up whatever the rules do to the balance as a whole, which the
/// others would otherwise be blamed for. No player uses them.
pub(super) const TURNS: usize = 10;

/// One game as one side saw it, between the action rounds.
#[derive(Default)]
pub(super) struct Trace {
    pub(super) states: Vec<Seen>,
    /// The inputs of every state, one state after another: a weight's index, and the input's size.
    inputs: Vec<(u32, f32)>,
    pub(super) events: Vec<Event>,
    /// The US's score.
    pub(super) result: f32,
}

pub(super) struct Seen {
    /// Its worth to the US in logits, by the weights that played.
    pub(super) worth: f32,
    inputs_end: usize,
    /// Whether a side explored on the way here, so that this state says nothing of the last.
    pub(super) follows_exploration: bool,
}

/// An event that this side played.
pub(super) struct Event {
    /// The index of the state that followed, which is past the last if the game ended.
    pub(super) next: usize,
    /// What the player expected that state to be worth to the US, in logits.
    pub(super) expected: f32,
    /// The weights that correct this expectation, each with its factor.
    pub(super) weights: Vec<(u32, f32)>,
}

impl Trace {
    pub(super) fn inputs(&self, state: usize) -> &[(u32, f32)] {
        let from = state.checked_sub(1).map_or(0, |last| self.states[last].inputs_end);
        &self.inputs[from..self.states[state].inputs_end]
    }
}

struct Recorder<'a> {
    network: &'a Network,
    wiring: &'a Wiring,
    seats: [(Slopes<'a>, Trace); 2],
    has_explored: bool,
}

impl Recorder<'_> {
    fn look(&mut self, rules: &Rules, state: &State) {
        let follows_exploration = std::mem::take(&mut self.has_explored);
        for (side, (slopes, trace)) in Side::BOTH.into_iter().zip(&mut self.seats) {
            let facts = Facts::between_rounds(rules, state, side);
            trace
                .inputs
                .push(((state.turn() - 1) as u32 * TURNS as u32 / rules.turns() as u32, 1.0));
            let mut add = |input: usize, size: i32| {
                let fed = self.wiring[input].iter().filter(|_| size != 0);
                trace
                    .inputs
                    .extend(fed.map(|&(at, factor)| (at, factor * size as f32 / UNIT as f32)));
            };
            self.network.linear.inputs(&facts, &mut add);
            let worth =
                slopes.see(rules, state.board(), &facts, |term, size| add(INPUTS + term, size));
            let (worth, inputs_end) = (worth as f32 / LOGIT as f32, trace.inputs.len());
            trace.states.push(Seen { worth, inputs_end, follows_exploration });
        }
    }

    fn note(&mut self, side: Side, play: Play) {
        self.has_explored |= play.is_exploring;
        let Some(((card, is_headline), row)) = play.event().zip(play.correction()) else { return };
        let input = event_input(card, side, is_headline);
        let corrections = self.network.correction(row) + self.network.linear.weights[input];
        let expected = (side.sign() * play.promise() + corrections) as f32 / LOGIT as f32;
        let (trace, weights) = (&mut self.seats[side as usize].1, &self.wiring[input]);
        if !weights.is_empty() {
            trace.events.push(Event {
                next: trace.states.len(),
                expected,
                weights: weights.clone(),
            });
        }
    }
}

impl Observer<Rules> for Recorder<'_> {
    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        if game_event == GameEvent::TurnEnds {
            self.look(rules, state);
        }
    }
}

/// Plays `game`, whose players judge by `network`, and gives each side's trace.
pub(super) fn record(
    rules: &Rules,
    mut game: Game,
    network: &Network,
    chosen: &ChosenTerms,
    wiring: &Wiring,
) -> Option<[Trace; 2]> {
    let seats = [(); 2].map(|()| (Slopes::new(network, chosen, rules), Trace::default()));
    let mut recorder = Recorder { network, wiring, seats, has_explored: false };
    loop {
        let decision = game.state.decision();
        if matches!(decision, Decision::Round(_)) {
            recorder.look(rules, &game.state);
        }
        let choice = match game.choose(rules) {
            Step::Chose(choice) => choice,
            Step::Over(score) => {
                let result = score?;
                return Some(recorder.seats.map(|(_, trace)| Trace { result, ..trace }));
            }
        };
        if let Decision::Headline(side) | Decision::Round(side) = decision {
            game.players[side as usize]
                .played
                .into_iter()
                .for_each(|play| recorder.note(side, play));
        }
        game.apply(rules, choice, &mut recorder);
    }
}
