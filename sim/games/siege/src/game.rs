//! Implements the kernel's `Game` trait for [`Rules`].

use brink_kernel::{
    Chance, Fingerprint, Game, MAX_COLUMNS, Member, Observer, Outcome, Pending, Set, Stream,
    Visibility, Winner, weighted_faces,
};
use serde_json::Value;

use crate::json::Json;
use crate::{
    Answer, Board, Choices, Decision, Engine, GameEvent, Question, Roll, Rules, Side, State, Task,
    View,
};

impl Game for Rules {
    type State = State;
    type Choice = Answer;
    type Choices = Choices;
    type View<'a> = View<'a>;
    type GameEvent = GameEvent;

    fn seats(&self) -> usize {
        if self.two_players { 2 } else { 3 }
    }

    /// A game opens with a chance decision that has one outcome, so that observers see the first turn begin.
    fn start(&self) -> State {
        let agenda = [Task::BeginTurn].into_iter().collect();
        State { board: Board::new(self), agenda, ..State::default() }
    }

    fn pending(&self, state: &State) -> Pending<Choices> {
        match state.decision {
            Decision::Ask(side, question) => {
                let mut legal = Choices::default();
                state.list(self, side, question, &mut legal);
                Pending::Seat(state.board.player_of(self, side) as usize, legal)
            }
            Decision::Begin | Decision::Draw(_) | Decision::Roll(..) => Pending::Chance,
            Decision::Over(winner, ending) => {
                let winner = winner.map_or(Winner::Draw, |side| Winner::Side(side as u8));
                Pending::Over(Outcome::new(winner, ending as u8, state.board.turn))
            }
        }
    }

    fn chance(&self, state: &State, luck: &mut Chance) -> Answer {
        let turn = state.board.turn.into();
        match state.decision {
            Decision::Draw(side) => {
                let pile = state.piles & self.deck.of[side];
                let pile = pile.iter().map(|card| (card, self.deck.card(card).key));
                luck.draw(turn, side as usize, pile).map_or(Answer::Pass, Answer::Card)
            }
            Decision::Roll(side, roll) => {
                let channel = match roll {
                    Roll::Attempt => side as usize,
                    Roll::Coup(_) => 3 + side as usize,
                    Roll::Fight(front) => {
                        6 + (Answer::Fight(front).code() >> 8) as usize % (Chance::CHANNELS - 6)
                    }
                };
                Answer::Number(self.dice.faces[luck.roll(turn, channel, self.dice.faces.len())])
            }
            _ => Answer::Pass,
        }
    }

    fn chance_outcomes(&self, state: &State) -> impl Iterator<Item = (Answer, u32)> {
        let (faces, pile) = match state.decision {
            Decision::Roll(..) => (&self.dice.faces[..], Set::EMPTY),
            Decision::Draw(side) => (&[][..], state.piles & self.deck.of[side]),
            Decision::Begin | Decision::Ask(..) | Decision::Over(..) => (&[][..], Set::EMPTY),
        };
        let rolls = weighted_faces(faces).map(|(face, weight)| (Answer::Number(face), weight));
        let draws = pile.iter().map(|card| (Answer::Card(card), 1));
        let begin = (state.decision == Decision::Begin).then_some((Answer::Pass, 1));
        rolls.chain(draws).chain(begin)
    }

    fn apply(&self, state: &mut State, choice: Answer, observer: &mut impl Observer<Rules>) {
        Engine { rules: self, state, observer }.apply(choice);
    }

    fn view<'a>(&'a self, state: &'a State, seat: usize) -> View<'a> {
        View::new(self, state, Side::ALL[seat])
    }

    fn determinize(&self, view: View<'_>, stream: &mut Stream) -> State {
        brink_kernel::simd_dispatch(
            #[inline(always)]
            || view.determinize(stream),
        )
    }

    fn move_to_text(&self, state: &State, choice: Answer) -> String {
        self.notation(state.decision, choice)
    }

    /// Choices from a hand are hidden from other seats. A side is asked only if it has several legal answers, so even
    /// seeing that it was asked would reveal something of its hand. The played cards appear in views instead.
    fn visibility(&self, state: &State, choice: Answer, seat: usize) -> Visibility {
        let owner = match (state.decision, choice) {
            (Decision::Draw(side), _)
            | (Decision::Ask(side, Question::Action | Question::Event(_) | Question::Overdue), _)
            | (Decision::Ask(side, Question::Reserve | Question::Replace), Answer::Pass) => side,
            (Decision::Begin, _) => return Visibility::Hidden,
            _ => return Visibility::Open,
        };
        let is_own = state.board.player_of(self, owner) as usize == seat;
        if is_own { Visibility::Open } else { Visibility::Hidden }
    }

    fn view_to_json(&self, view: View<'_>) -> Value {
        Json(self).view(view)
    }

    fn rules_to_json(&self) -> Value {
        Json(self).rules()
    }

    fn validate(&self, state: &State) -> Result<(), String> {
        state.validate(self)
    }

    fn code(&self, choice: Answer) -> u64 {
        choice.code()
    }

    fn digest(&self, State { board, .. }: &State) -> u64 {
        let mut digest = Fingerprint::default();
        for track in [board.vp, board.military_vp, board.prestige, board.mr, board.cubes] {
            digest.add_bytes(&track.0);
        }
        for area in self.map.all() {
            digest.add(board.regime(area).map_or(0, |at| 1 + at.index() as u64));
        }
        digest.finish()
    }

    fn columns(&self, State { board, counts, .. }: &State) -> [i32; MAX_COLUMNS] {
        let others = [counts.impulses, counts.lead_changes.into(), counts.wars, counts.coups];
        let values = board.vp.0.map(u16::from).into_iter().chain(others);
        let mut values = values.chain([board.communism_turns[Side::Democracy].into()]);
        std::array::from_fn(|_| values.next().map_or(0, i32::from))
    }
}
