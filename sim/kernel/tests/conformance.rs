//! The conformance check passes a sound game, and catches each fault planted in it.

use std::ops::Range;

use brink_kernel::{
    Chance, Choices, Failure, Game, MAX_COLUMNS, Observer, Outcome, Pending, Policy, Row, Stream,
    Uniform, Visibility, Winner, conform,
};
use serde_json::{Value, json};

const NUMBERS: u8 = 100;

/// One seat has one guess at a secret number.
#[derive(Clone, Copy, PartialEq)]
enum Guessing {
    Sound,
    /// The view shows the secret, and a determinized state depends on it.
    LeakingView,
    /// The guesses on offer start at the secret.
    LeakingChoices,
    NoChoices,
    /// The guess is forgotten, so the game never ends.
    Stalling,
    /// The guess is stored out of range.
    Corrupting,
    /// The view shows the secret, and only its JSON makes use of it.
    LeakingJson,
    /// Chance can pick numbers that are not among its outcomes.
    MissingOutcomes,
    /// Every guess is written the same.
    AmbiguousText,
    /// Every text is read as 0.
    Misreading,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct State {
    secret: Option<u8>,
    guess: Option<u8>,
}

#[derive(PartialEq)]
struct Guesses(Range<u8>);

impl Choices<u8> for Guesses {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn nth(&self, index: usize) -> u8 {
        self.0.start + index as u8
    }

    fn contains(&self, choice: u8) -> bool {
        self.0.contains(&choice)
    }
}

impl Game for Guessing {
    type State = State;
    type Choice = u8;
    type Choices = Guesses;
    type View<'a> = Option<u8>;
    type GameEvent = ();

    fn seats(&self) -> usize {
        1
    }

    fn start(&self) -> State {
        State::default()
    }

    fn pending(&self, state: &State) -> Pending<Guesses> {
        let Some(secret) = state.secret else { return Pending::Chance };
        match (state.guess, self) {
            (Some(guess), _) => {
                Pending::Over(Outcome::new(Winner::Side((guess != secret).into()), 0, 1))
            }
            (None, Guessing::LeakingChoices) => Pending::Seat(0, Guesses(secret..NUMBERS)),
            (None, Guessing::NoChoices) => Pending::Seat(0, Guesses(0..0)),
            (None, _) => Pending::Seat(0, Guesses(0..NUMBERS)),
        }
    }

    fn chance(&self, _: &State, luck: &mut Chance) -> u8 {
        luck.roll(1, 0, NUMBERS.into()) as u8
    }

    fn chance_outcomes(&self, _: &State) -> impl Iterator<Item = (u8, u32)> {
        let count = if *self == Guessing::MissingOutcomes { 1 } else { NUMBERS };
        (0..count).map(|number| (number, 1))
    }

    fn move_to_text(&self, state: &State, choice: u8) -> String {
        let is_guess = state.secret.is_some();
        if is_guess && *self == Guessing::AmbiguousText { 0 } else { choice }.to_string()
    }

    fn move_from_text(&self, _: &State, text: &str) -> Option<u8> {
        if *self == Guessing::Misreading { Some(0) } else { text.parse().ok() }
    }

    fn visibility(&self, state: &State, _: u8, _: usize) -> Visibility {
        if state.secret.is_none() { Visibility::Hidden } else { Visibility::Open }
    }

    fn view_to_json(&self, view: Option<u8>) -> Value {
        json!({ "secret": view })
    }

    fn rules_to_json(&self) -> Value {
        json!({ "numbers": NUMBERS })
    }

    fn apply(&self, state: &mut State, choice: u8, _: &mut impl Observer<Self>) {
        match (state.secret, self) {
            (None, _) => state.secret = Some(choice),
            (_, Guessing::Stalling) => {}
            (_, Guessing::Corrupting) => state.guess = Some(NUMBERS),
            _ => state.guess = Some(choice),
        }
    }

    fn view(&self, state: &State, _: usize) -> Option<u8> {
        state.secret.filter(|_| matches!(self, Guessing::LeakingView | Guessing::LeakingJson))
    }

    fn determinize(&self, view: Option<u8>, stream: &mut Stream) -> State {
        let leaked = view.filter(|_| *self == Guessing::LeakingView);
        let drawn = stream.below(NUMBERS.into()) as u8;
        State { secret: Some((drawn + leaked.unwrap_or(0)) % NUMBERS), guess: None }
    }

    fn validate(&self, state: &State) -> Result<(), String> {
        if state.guess < Some(NUMBERS) { Ok(()) } else { Err("the guess is out of range".into()) }
    }

    fn code(&self, choice: u8) -> u64 {
        choice.into()
    }

    fn digest(&self, _: &State) -> u64 {
        0
    }

    fn columns(&self, _: &State) -> [i32; MAX_COLUMNS] {
        [0; MAX_COLUMNS]
    }
}

fn check(game: Guessing, policy: impl Policy<Guessing>) -> Result<Vec<Row>, Failure> {
    (0..20).map(|deal| conform(&game, std::slice::from_ref(&policy), 1, deal, &mut ())).collect()
}

#[test]
fn a_sound_game_passes() {
    assert_eq!(check(Guessing::Sound, Uniform).unwrap().len(), 20);
}

#[test]
fn each_fault_of_a_game_is_named() {
    for (game, fault) in [
        (Guessing::LeakingView, "step 2: the view of seat 0 depends on what it cannot see"),
        (Guessing::LeakingChoices, "step 2: the choices of seat 0 depend on what it cannot see"),
        (Guessing::NoChoices, "step 2: seat 0 has no legal choice"),
        (Guessing::Corrupting, "step 3: the guess is out of range"),
        (
            Guessing::LeakingJson,
            "step 2: the JSON or the moves of seat 0 depend on what it cannot see",
        ),
        (Guessing::MissingOutcomes, "which is not among its weighted outcomes"),
        (Guessing::AmbiguousText, "step 2: two moves are written `0`"),
        (Guessing::Misreading, "step 1: `1` does not read back as 1"),
        (Guessing::Stalling, "had not ended"),
    ] {
        let failure = check(game, Uniform).unwrap_err().to_string();
        assert!(failure.contains(fault), "{failure}");
    }
}

#[test]
fn an_illegal_choice_is_caught() {
    #[derive(Clone)]
    struct Cheat;

    impl Policy<Guessing> for Cheat {
        fn choose(&mut self, _: Option<u8>, _: &Guesses, _: &mut Stream) -> u8 {
            NUMBERS
        }
    }

    assert_eq!(
        check(Guessing::Sound, Cheat),
        Err(Failure::Illegal { seat: 0, choice: "100".into() })
    );
}
