//! The kernel's `Game` trait, implemented for Twilight Struggle.

use std::sync::LazyLock;

use brink_input::{Diagnostic, Node};
use brink_kernel::reference::Reference;
use brink_kernel::{
    Chance, Description, Fingerprint, Game, MAX_COLUMNS, Member, Observer, Outcome, Pending,
    Stream, Visibility, Winner, name_key, weighted_faces,
};
use serde_json::Value;

use crate::card::CardSet;
use crate::choice::{Choice, Choices};
use crate::decision::{CardPurpose, Decision, Die, Draw, Ending, Roll};
use crate::dice::Faces;
use crate::game_event::GameEvent;
use crate::json;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::view::View;

/// The game's sides, endings, columns, tallies and figures from human play, as stored with results.
pub fn description() -> &'static Description {
    static DESCRIPTION: LazyLock<Description> =
        LazyLock::new(|| read_description().expect("the shipped description is valid"));
    &DESCRIPTION
}

fn read_description() -> Result<Description, Diagnostic> {
    let mut game: Description =
        Node::parse("game.toml", include_str!("../data/game.toml"))?.decode()?;
    game.timeline =
        Node::parse("timeline.toml", include_str!("../data/timeline.toml"))?.decode()?;
    let mut people: Reference =
        Node::parse("human-play.toml", include_str!("../data/human-play.toml"))?.decode()?;
    // The figures from human play come from games under the default rules.
    people.rules = Node::parse("rules.toml", include_str!("../data/rules.toml"))?.to_toml();
    game.reference = Some(people);
    Ok(game)
}

impl Ending {
    /// Its name in files.
    pub fn id(self) -> &'static str {
        &description().endings[self as usize].id
    }

    /// Its name as printed.
    pub fn name(self) -> &'static str {
        &description().endings[self as usize].name
    }
}

impl Game for Rules {
    type State = State;
    type Choice = Choice;
    type Choices = Choices;
    type View<'a> = View<'a>;
    type GameEvent = GameEvent;

    const READS_ILLEGAL_MOVES: bool = true;

    fn seats(&self) -> usize {
        Side::BOTH.len()
    }

    #[inline]
    fn start(&self) -> State {
        self.start
    }

    #[inline(always)]
    fn pending(&self, state: &State) -> Pending<Choices> {
        match (state.decision, state.decision.chooser()) {
            (_, Some(side)) => Pending::Seat(side as usize, state.choices(self)),
            (Decision::Over(winner, ending), _) => {
                let winner = winner.map_or(Winner::Draw, |side| Winner::Side(side as u8));
                Pending::Over(Outcome::new(winner, ending as u8, state.tracks.turn))
            }
            _ => Pending::Chance,
        }
    }

    /// Each side has its own random stream for each kind of die and draw, so that the arms of a study share the same
    /// luck for as long as possible.
    #[inline(always)]
    fn chance(&self, state: &State, luck: &mut Chance) -> Choice {
        let turn = u32::from(state.tracks.turn);
        match state.decision {
            Decision::Roll(side, roll) => {
                // A re-roll uses the Turn Zero die's stream, so that it does not shift the side's later rolls.
                let die = if let Roll::Again(_) = roll { Die::Crisis } else { roll.die() };
                let faces = state.faces(self, side, roll.die());
                Choice::Roll(faces[luck.roll(turn, 2 * die.index() + side as usize, faces.len())])
            }
            Decision::Draw(side, draw) => {
                let keys = &self.deck.deal_keys;
                let pile =
                    state.source_of(self, side, draw).iter().map(|card| (card, keys[card.index()]));
                let card = luck.draw(turn, 2 * draw as usize + side as usize, pile);
                Choice::Draw(card.expect("a draw is asked for only from a pile with cards"))
            }
            decision => unreachable!("{decision:?} is not for chance"),
        }
    }

    fn chance_outcomes(&self, state: &State) -> impl Iterator<Item = (Choice, u32)> {
        let (faces, pile) = match state.decision {
            Decision::Roll(side, roll) => (state.faces(self, side, roll.die()), CardSet::EMPTY),
            Decision::Draw(side, draw) => (Faces::Die(&[]), state.source_of(self, side, draw)),
            _ => (Faces::Die(&[]), CardSet::EMPTY),
        };
        let rolls = weighted_faces(&faces).map(|(face, weight)| (Choice::Roll(face), weight));
        Vec::from_iter(rolls).into_iter().chain(pile.iter().map(|card| (Choice::Draw(card), 1)))
    }

    #[inline]
    fn apply(&self, state: &mut State, choice: Choice, observer: &mut impl Observer<Rules>) {
        state.apply(self, choice, observer);
    }

    #[inline]
    fn view<'a>(&'a self, state: &'a State, seat: usize) -> View<'a> {
        View::new(self, state, Side::BOTH[seat])
    }

    fn determinize(&self, view: View<'_>, stream: &mut Stream) -> State {
        view.determinize(stream)
    }

    fn move_to_text(&self, _: &State, choice: Choice) -> String {
        self.notation(choice)
    }

    fn move_from_text(&self, _: &State, text: &str) -> Option<Choice> {
        match text.split_once(' ') {
            Some(("roll", face)) => face.parse().ok().map(Choice::Roll),
            Some(("draw", card)) => self.deck.named(card).map(Choice::Draw),
            _ => self.read_move(text),
        }
    }

    fn visibility(&self, state: &State, _: Choice, seat: usize) -> Visibility {
        match state.decision {
            Decision::Headline(side) | Decision::Statecraft(side) if side as usize != seat => {
                Visibility::Sealed
            }
            Decision::Draw(side, Draw::Deal | Draw::Lift)
            | Decision::Roll(side, Roll::LostStatecraft)
                if side as usize != seat =>
            {
                Visibility::Hidden
            }
            Decision::Card(side, CardPurpose::Draft) if side as usize != seat => Visibility::Hidden,
            moving @ (Decision::Card(_, CardPurpose::Move) | Decision::Draw(_, Draw::Move)) => {
                let ((from, to), side) = (state.card_route(self), Side::BOTH[seat]);
                let sees =
                    from.is_seen_by(side) || to.is_seen_by(side) || moving.chooser() == Some(side);
                if sees { Visibility::Open } else { Visibility::Hidden }
            }
            _ => Visibility::Open,
        }
    }

    fn has_sealed_moves(&self, state: &State) -> bool {
        // A headline stays in its side's hand until it is shown.
        let is_sealed =
            |side| state.headline(side).is_some_and(|card| state.hand(side).contains(card));
        matches!(state.decision, Decision::Statecraft(_)) || Side::BOTH.into_iter().any(is_sealed)
    }

    fn view_to_json(&self, view: View<'_>) -> Value {
        json::view(view)
    }

    fn rules_to_json(&self) -> Value {
        json::rules(self)
    }

    fn validate(&self, state: &State) -> Result<(), String> {
        state.validate(self)
    }

    fn overflow(&self, state: &State) -> Option<String> {
        state.describe_overflow(self)
    }

    #[inline(always)]
    fn code(&self, choice: Choice) -> u64 {
        match choice {
            // An option's number depends on the other cards in the deck; its name does not.
            Choice::Option(option) => name_key(self.option_name(option)),
            _ => {
                let (verb, object) = choice.parts();
                (verb as u64) << 8 | object as u64
            }
        }
    }

    fn digest(&self, state: &State) -> u64 {
        let mut digest = Fingerprint::default();
        for side in Side::BOTH {
            digest.add_bytes(state.board.influence_bytes(side));
            digest.add_bytes(&[state.tracks.milops[side], state.tracks.space[side]]);
        }
        for place in state.piles.places() {
            digest.add_bytes(&place.bits().to_le_bytes());
        }
        digest.add_bytes(&state.tracks.vp.to_le_bytes());
        digest.add_bytes(&[state.tracks.turn, state.tracks.round, state.tracks.defcon]);
        digest.finish()
    }

    fn columns(&self, state: &State) -> [i32; MAX_COLUMNS] {
        let mut columns = [0; MAX_COLUMNS];
        let mut lead = state.lead;
        lead.note(state.vp());
        let deficit = match state.decision() {
            Decision::Over(Some(winner), _) => lead.greatest[winner.foe()],
            _ => 0,
        };
        let own = [
            state.vp(),
            state.action_rounds.into(),
            lead.changes.into(),
            deficit.into(),
            state.unplaced_handicap.into(),
        ];
        columns[..own.len()].copy_from_slice(&own);
        columns
    }
}
