//! The game as the kernel knows it.

use std::sync::LazyLock;

use brink_input::Node;
use brink_kernel::{
    Chance, Description, Fingerprint, Game, MAX_COLUMNS, Member, Observer, Outcome, Pending,
    Stream, Visibility, Winner, mix,
};
use brink_superpowers::Side;
use serde_json::Value;

use crate::choice::{Answer, Choice, Choices};
use crate::game_event::GameEvent;
use crate::json;
use crate::play::Engine;
use crate::rules::Rules;
use crate::state::{Counts, Decision, State, Task};
use crate::throw::Roll;

/// The game's sides, endings, columns and tallies, as stored with results.
pub fn description() -> &'static Description {
    static SHIPPED: LazyLock<Description> = LazyLock::new(|| {
        let file = Node::parse("game.toml", include_str!("../data/game.toml"));
        file.and_then(|file| file.decode()).expect("game.toml describes the game")
    });
    &SHIPPED
}

/// What a side may know, which is everything: there are no hands, and the deck has no order until it is drawn from.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a State,
}

impl Game for Rules {
    type State = State;
    type View<'a> = View<'a>;
    type GameEvent = GameEvent;
    type Choice = Choice;
    type Choices = Choices;

    fn seats(&self) -> usize {
        2
    }

    /// The first turn is begun by a choice with no alternative, so that observers hear of it.
    fn start(&self) -> State {
        let board = self.scenario.start;
        State {
            board,
            decision: Decision::Begin,
            agenda: [Task::BeginTurn].into_iter().collect(),
            card: None,
            is_turn_end: false,
            throw: Default::default(),
            pieces: Default::default(),
            picked: Default::default(),
            unsettled: Default::default(),
            invested: Default::default(),
            calmed: Default::default(),
            traded: Default::default(),
            trail: Default::default(),
            counts: Counts { leader: Side::favoured_by(board.lead(Side::Us)), ..Counts::default() },
        }
    }

    fn pending(&self, state: &State) -> Pending<Choices> {
        match state.decision {
            Decision::Begin | Decision::Draw | Decision::Die(_) => Pending::Chance,
            Decision::Over(ending) => {
                let leader = Side::favoured_by(state.board.lead(Side::Us));
                let winner = leader.map_or(Winner::Draw, |side| Winner::Side(side as u8));
                Pending::Over(Outcome::new(winner, ending as u8, state.board.turn))
            }
            Decision::Ask(side, question) => {
                let mut answers = Choices::default();
                state.list(self, side, question, &mut answers);
                Pending::Seat(side as usize, answers)
            }
        }
    }

    fn chance(&self, State { board, decision, throw, .. }: &State, luck: &mut Chance) -> Choice {
        Choice(match decision {
            Decision::Draw => {
                let present = self.deck.cards().filter(|(card, _)| board.deck[card.index()] > 0);
                let pile = present.flat_map(|(card, info)| {
                    (0..board.deck[card.index()])
                        .map(move |copy| (card, mix(info.key ^ u64::from(copy))))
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
                Answer::Number(
                    1 + luck.roll(board.turn.into(), 2 * kind + throw.side as usize, 6) as u8,
                )
            }
            _ => Answer::Pass,
        })
    }

    fn chance_outcomes(
        &self,
        State { board, decision, .. }: &State,
    ) -> impl Iterator<Item = (Choice, u32)> {
        let faces = (1..=6).filter(move |_| matches!(decision, Decision::Die(_)));
        let cards = self.deck.cards().filter(move |_| *decision == Decision::Draw);
        let outcomes =
            faces
                .map(|face| (Answer::Number(face), 1))
                .chain(cards.map(move |(card, _)| {
                    (Answer::Card(card), u32::from(board.deck[card.index()]))
                }))
                .chain((*decision == Decision::Begin).then_some((Answer::Pass, 1)));
        outcomes.filter(|&(_, weight)| weight > 0).map(|(answer, weight)| (Choice(answer), weight))
    }

    fn view<'a>(&'a self, state: &'a State, _: usize) -> View<'a> {
        View { rules: self, state }
    }

    fn determinize(&self, view: View<'_>, _: &mut Stream) -> State {
        *view.state
    }

    fn apply(
        &self,
        state: &mut State,
        Choice(answer): Choice,
        observer: &mut impl Observer<Rules>,
    ) {
        Engine { rules: self, state, observer }.apply(answer);
    }

    fn code(&self, Choice(answer): Choice) -> u64 {
        answer.code()
    }

    fn move_to_text(&self, state: &State, Choice(answer): Choice) -> String {
        self.notation(state.decision, answer)
    }

    fn visibility(&self, state: &State, _: Choice, _: usize) -> Visibility {
        // The choice that begins a game is no move.
        if state.decision == Decision::Begin { Visibility::Hidden } else { Visibility::Open }
    }

    fn view_to_json(&self, view: View<'_>) -> Value {
        json::state(self, view.state)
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
        for place in self.scenario.area.iter().map(|country| board.place(country)) {
            digest.add_bytes(&[
                place.influence as u8,
                place.government as u8,
                place.unrest,
                place.worth,
            ]);
        }
        digest.finish()
    }

    fn columns(&self, State { board, counts, .. }: &State) -> [i32; MAX_COLUMNS] {
        let (lead, mut columns) = (board.lead(Side::Us), [0; MAX_COLUMNS]);
        let Counts { progress, actions, lead_changes, coups, aggressions, borrowed, .. } = *counts;
        let values = [
            lead,
            lead.abs(),
            progress[Side::Us],
            progress[Side::Ussr],
            actions,
            lead_changes,
            coups,
            aggressions,
            borrowed,
            board.reforms.into(),
        ];
        columns[..values.len()].copy_from_slice(&values);
        columns
    }
}
