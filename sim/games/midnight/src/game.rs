//! Implements the kernel's `Game` trait for [`Rules`].

use brink_kernel::{
    Chance, Fingerprint, Game, MAX_COLUMNS, Member, Observer, Outcome, Pending, Stream, Visibility,
    Winner, mix,
};
use brink_superpowers::Side;
use serde_json::Value;

use crate::json;
use crate::pack::Card;
use crate::{
    Answer, Choices, Counts, Decision, Engine, GameEvent, Place, Roll, Rules, State, Task,
};

/// What a side may know, which is everything: there are no hands, and the deck has no order until it is drawn from.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) state: &'a State,
}

impl Game for Rules {
    type State = State;
    type View<'a> = View<'a>;
    type GameEvent = GameEvent;
    type Choice = Answer;
    type Choices = Choices;

    fn seats(&self) -> usize {
        2
    }

    /// A game opens with a chance decision that has one outcome, so that observers see the first turn begin.
    fn start(&self) -> State {
        let (board, agenda) = (self.scenario.start, [Task::BeginTurn].into_iter().collect());
        let counts =
            Counts { leader: Side::favoured_by(board.lead(Side::Us)), ..Counts::default() };
        State { board, agenda, counts, ..State::default() }
    }

    fn pending(&self, state: &State) -> Pending<Choices> {
        match state.decision {
            Decision::Begin | Decision::Draw | Decision::Die(_) => Pending::Chance,
            Decision::Over(ending) => {
                let winner =
                    state.board.winner(self).map_or(Winner::Draw, |side| Winner::Side(side as u8));
                Pending::Over(Outcome::new(winner, ending as u8, state.board.turn))
            }
            Decision::Ask(side, question) => {
                let mut answers = Choices::default();
                state.list(self, side, question, &mut answers);
                Pending::Seat(side as usize, answers)
            }
        }
    }

    fn chance(&self, State { board, decision, throw, .. }: &State, luck: &mut Chance) -> Answer {
        match decision {
            Decision::Draw => {
                let pile = self.deck.cards().flat_map(|(card, info)| {
                    let copies = 0..u64::from(board.deck[card.index()]);
                    copies.map(move |copy| (card, mix(info.key ^ copy)))
                });
                luck.draw(board.turn.into(), 0, pile).map_or(Answer::Pass, Answer::Card)
            }
            Decision::Die(_) => {
                let kind = match throw.roll {
                    Roll::Event(..) => 0,
                    Roll::Influence(_) | Roll::Trade(_) => 1,
                    Roll::Mission(..) => 2,
                    Roll::Coup(_) | Roll::Mad(_) | Roll::Aggression(_) | Roll::Navy => 3,
                    Roll::Government(_) | Roll::Rebels(..) => 4,
                    Roll::Plan | Roll::TradeItem | Roll::President | Roll::OilSale(_) => 5,
                    Roll::Leader(_) => 6,
                    _ => 7,
                };
                let channel = 2 * kind + throw.side as usize;
                Answer::Number(1 + luck.roll(board.turn.into(), channel, 6) as u8)
            }
            _ => Answer::Pass,
        }
    }

    fn chance_outcomes(&self, state: &State) -> impl Iterator<Item = (Answer, u32)> {
        let State { board, decision, .. } = state;
        let faces = (1..=6).filter(move |_| matches!(decision, Decision::Die(_)));
        let cards = self.deck.ids.all::<Card>().filter(move |_| *decision == Decision::Draw);
        let rolls = faces.map(|face| (Answer::Number(face), 1));
        let draws = cards.map(|card| (Answer::Card(card), u32::from(board.deck[card.index()])));
        let begin = (*decision == Decision::Begin).then_some((Answer::Pass, 1));
        rolls.chain(draws).chain(begin).filter(|&(_, weight)| weight > 0)
    }

    fn view<'a>(&'a self, state: &'a State, _: usize) -> View<'a> {
        View { state }
    }

    fn determinize(&self, view: View<'_>, _: &mut Stream) -> State {
        *view.state
    }

    fn apply(&self, state: &mut State, choice: Answer, observer: &mut impl Observer<Rules>) {
        Engine { rules: self, state, observer }.apply(choice);
    }

    fn code(&self, answer: Answer) -> u64 {
        answer.code()
    }

    fn move_to_text(&self, state: &State, answer: Answer) -> String {
        self.notation(state.decision, answer)
    }

    fn visibility(&self, state: &State, _: Answer, _: usize) -> Visibility {
        // The chance decision that opens a game is not a real move, so players are not told of it.
        if state.decision == Decision::Begin { Visibility::Hidden } else { Visibility::Open }
    }

    fn view_to_json(&self, view: View<'_>) -> Value {
        json::view(self, view.state)
    }

    fn rules_to_json(&self) -> Value {
        json::rules(self)
    }

    fn validate(&self, state: &State) -> Result<(), String> {
        state.validate(self)
    }

    fn digest(&self, State { board, .. }: &State) -> u64 {
        let mut digest = Fingerprint::default();
        for side in Side::BOTH {
            digest.add_bytes(&[board.markers[side], board.progress[side]]);
            digest.add(board.techs[side].bits() as u64);
        }
        for country in self.scenario.area {
            let Place { influence, government, unrest, worth, .. } = *board.place(country);
            digest.add_bytes(&[influence as u8, government as u8, unrest, worth]);
        }
        digest.finish()
    }

    fn columns(&self, State { board, counts, .. }: &State) -> [i32; MAX_COLUMNS] {
        let Counts { progress, actions, lead_changes, coups, aggressions, borrowed, .. } = *counts;
        let lead = board.lead(Side::Us);
        let scores = [lead, lead.abs(), progress[Side::Us], progress[Side::Ussr]];
        let events = [actions, lead_changes, coups, aggressions, borrowed, board.reforms.into()];
        let mut values = scores.into_iter().chain(events);
        std::array::from_fn(|_| values.next().unwrap_or(0))
    }
}
