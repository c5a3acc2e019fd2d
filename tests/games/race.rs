//! A toy game for three sides. Each rolls a secret bonus, then turn by turn walks two steps or leaps a
//! die's worth. The first to the goal wins, or else whoever leads at dusk, bonus included.

mod agents;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use brink_agents::external::{Program, Seating};
use brink_input::{Diagnostic, Node};
use brink_kernel::{
    Adaptation, ArmRunner, Chance, Choices, Counter, Description, Game, Lineup, MAX_COLUMNS, Match,
    Narrator, Observer, Outcome, Pending, Policy, Slot, Stream, Uniform, Visibility, Winner,
};
use brink_study::{Benchmark, GamePlugin, Handicap, OwnPolicy, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

const SIDES: usize = 3;
const FACES: usize = 6;
const WALK: u8 = 0;
const LEAP: u8 = 1;

/// The games begun under each `counter`, by which a test tells what was played. Each test takes its own.
pub(crate) static STARTED: [AtomicU64; 8] = [const { AtomicU64::new(0) }; 8];

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Race {
    goal: u8,
    turns: u8,
    /// With two seats, the first player moves the fox as well.
    two_seats: bool,
    /// Makes a game panic when the hare's bonus is 0.
    faulty: bool,
    /// Picks one of [`STARTED`], and changes no play.
    counter: usize,
    start: Start,
    #[serde(skip)]
    handicaps: [u8; SIDES],
    #[serde(skip)]
    programs: Vec<Arc<Program>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Start {
    position: Option<Position>,
}

/// The steps that each side has already taken.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Position {
    hare: u8,
    tortoise: u8,
    fox: u8,
}

impl Default for Race {
    fn default() -> Race {
        Race {
            goal: 20,
            turns: 8,
            two_seats: false,
            faulty: false,
            counter: 0,
            start: Start::default(),
            handicaps: [0; SIDES],
            programs: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct State {
    steps: [u8; SIDES],
    bonuses: [Option<u8>; SIDES],
    moves: u8,
    is_leaping: bool,
}

#[derive(PartialEq)]
pub(crate) struct WalkOrLeap;

impl Choices<u8> for WalkOrLeap {
    fn count(&self) -> usize {
        2
    }

    fn nth(&self, index: usize) -> u8 {
        [WALK, LEAP][index]
    }

    fn contains(&self, choice: u8) -> bool {
        choice <= LEAP
    }
}

impl State {
    fn mover(&self) -> usize {
        usize::from(self.moves) % SIDES
    }

    fn winner_at_dusk(&self) -> Winner {
        let total = |side: usize| self.steps[side] + self.bonuses[side].unwrap();
        let leader = (0..SIDES).find(|&a| (0..SIDES).all(|b| a == b || total(a) > total(b)));
        leader.map_or(Winner::Draw, |side| Winner::Side(side as u8))
    }
}

impl Game for Race {
    type State = State;
    type Choice = u8;
    type Choices = WalkOrLeap;
    type View<'a> = State;
    type GameEvent = ();

    fn seats(&self) -> usize {
        Variant::seats(self).len()
    }

    fn start(&self) -> State {
        STARTED[self.counter].fetch_add(1, Ordering::Relaxed);
        State {
            steps: self.start.position.map_or(self.handicaps, |at| [at.hare, at.tortoise, at.fox]),
            bonuses: [None; SIDES],
            moves: 0,
            is_leaping: false,
        }
    }

    fn pending(&self, state: &State) -> Pending<WalkOrLeap> {
        let turn = state.moves.div_ceil(SIDES as u8);
        if state.is_leaping || state.bonuses.contains(&None) {
            Pending::Chance
        } else if let Some(side) = state.steps.iter().position(|&steps| steps >= self.goal) {
            Pending::Over(Outcome::new(Winner::Side(side as u8), 0, turn))
        } else if state.moves == self.turns * SIDES as u8 {
            Pending::Over(Outcome::new(state.winner_at_dusk(), 1, turn))
        } else {
            Pending::Seat(state.mover() % Game::seats(self), WalkOrLeap)
        }
    }

    fn chance(&self, state: &State, luck: &mut Chance) -> u8 {
        let channel = if state.is_leaping { state.mover() } else { SIDES };
        luck.roll(u32::from(state.moves) / SIDES as u32, channel, FACES) as u8
    }

    fn chance_outcomes(&self, state: &State) -> impl Iterator<Item = (u8, u32)> {
        let faces = if self.pending(state) == Pending::Chance { FACES as u8 } else { 0 };
        (0..faces).map(|face| (face, 1))
    }

    fn apply(&self, state: &mut State, choice: u8, _: &mut impl Observer<Race>) {
        assert!(!self.faulty || state.bonuses[0] != Some(0), "the hare fell asleep");
        if let Some(bonus) = state.bonuses.iter_mut().find(|bonus| bonus.is_none()) {
            *bonus = Some(choice);
        } else if choice == LEAP && !state.is_leaping {
            state.is_leaping = true;
        } else {
            state.steps[state.mover()] += if state.is_leaping { choice } else { 2 };
            (state.moves, state.is_leaping) = (state.moves + 1, false);
        }
    }

    fn view(&self, state: &State, seat: usize) -> State {
        let known = |side: usize| state.bonuses[side].filter(|_| side % Game::seats(self) == seat);
        State { bonuses: std::array::from_fn(known), ..*state }
    }

    fn determinize(&self, view: State, stream: &mut Stream) -> State {
        let bonuses = view.bonuses.map(|bonus| bonus.or_else(|| Some(stream.below(FACES) as u8)));
        State { bonuses, ..view }
    }

    fn move_to_text(&self, state: &State, choice: u8) -> String {
        match self.pending(state) {
            Pending::Chance => format!("roll {choice}"),
            _ => ["walk", "leap"][usize::from(choice)].to_owned(),
        }
    }

    fn visibility(&self, state: &State, _: u8, seat: usize) -> Visibility {
        match state.bonuses.iter().position(Option::is_none) {
            Some(side) if side % Game::seats(self) != seat => Visibility::Hidden,
            _ => Visibility::Open,
        }
    }

    fn view_to_json(&self, view: State) -> Value {
        json!({ "steps": view.steps, "bonuses": view.bonuses, "mover": view.mover() })
    }

    fn rules_to_json(&self) -> Value {
        json!({ "seats": Variant::seats(self), "goal": self.goal, "turns": self.turns })
    }

    fn validate(&self, state: &State) -> Result<(), String> {
        let finishers = state.steps.iter().filter(|&&steps| steps >= self.goal).count();
        if finishers > 1 { Err("two sides have reached the goal".into()) } else { Ok(()) }
    }

    fn code(&self, choice: u8) -> u64 {
        choice.into()
    }

    fn digest(&self, state: &State) -> u64 {
        state.steps.iter().fold(0, |digest, &steps| digest << 8 | u64::from(steps))
    }

    fn columns(&self, state: &State) -> [i32; MAX_COLUMNS] {
        std::array::from_fn(|column| if column == 0 { state.moves.into() } else { 0 })
    }
}

#[derive(Clone, Copy)]
enum Player {
    Random,
    Always(u8),
}

impl Policy<Race> for Player {
    fn choose(&mut self, view: State, legal: &WalkOrLeap, stream: &mut Stream) -> u8 {
        match *self {
            Player::Random => Policy::<Race>::choose(&mut Uniform, view, legal, stream),
            Player::Always(choice) => choice,
        }
    }
}

#[derive(Default)]
struct Commentary(Vec<String>);

impl Observer<Race> for Commentary {
    fn chose(&mut self, _: &Race, _: &State, seat: Option<usize>, choice: u8) {
        self.0.push(match seat {
            Some(seat) => format!("Seat {seat} {}", if choice == LEAP { "leaps" } else { "walks" }),
            None => format!("The die shows {choice}"),
        });
    }
}

impl Narrator<Race> for Commentary {
    fn into_lines(self) -> Vec<String> {
        self.0
    }
}

/// Counts each side's moves by turn and gait. It counts the bonuses too, which a game that fails has rolled.
#[derive(Default)]
struct Odometer(Vec<(Slot, i64)>);

impl Observer<Race> for Odometer {
    fn chose(&mut self, _: &Race, state: &State, seat: Option<usize>, choice: u8) {
        if seat.is_some() {
            let slot = Slot::new(0, state.moves / SIDES as u8 + 1, 0);
            self.0.push((slot.of_side(state.mover() as u8).of_item(choice.into()), 1));
        } else if !state.is_leaping {
            self.0.push((Slot::new(0, 0, 1), 1));
        }
    }
}

impl Counter<Race> for Odometer {
    fn items(_: &Race) -> Vec<String> {
        vec!["walk".into(), "leap".into()]
    }

    fn into_counts(self) -> Vec<(Slot, i64)> {
        self.0
    }
}

impl Variant for Race {
    fn seats(&self) -> Vec<&str> {
        if self.two_seats { vec!["left", "right"] } else { vec!["hare", "tortoise", "fox"] }
    }

    fn largest_handicap(&self, _side: usize) -> u32 {
        u32::from(self.goal) - 1
    }

    fn no_handicap(&self) -> Option<&str> {
        self.start.position.map(|_| "the race has already begun")
    }

    fn add_policy(&mut self, policy: &OwnPolicy) -> Result<(), Diagnostic> {
        let OwnPolicy::Program(program) = policy else {
            return Err(Diagnostic::new("this game takes only its shipped policies, and programs"));
        };
        self.programs.push(Arc::clone(program));
        Ok(())
    }

    fn runner(
        &self,
        policies: &[usize],
        handicap: Option<Handicap>,
        _: Option<&Adaptation>,
    ) -> Box<dyn ArmRunner> {
        let mut race = self.clone();
        if let Some(Handicap { side, amount }) = handicap {
            race.handicaps[side] = amount as u8;
        }
        let seating = Seating {
            description: RaceModule.description(),
            names: RaceModule.policies(),
            build: Arc::new(|_: &Race, index| {
                [Player::Random, Player::Always(LEAP), Player::Always(WALK)][index]
            }),
        };
        let players = seating.seats(&race, policies, &self.programs);
        Box::new(Match::<_, _, _, Commentary, Odometer>::new(
            race,
            vec![Lineup { players, judge: () }],
        ))
    }
}

pub(crate) struct RaceModule;

impl GamePlugin for RaceModule {
    fn description(&self) -> &Description {
        static DESCRIPTION: LazyLock<Description> = LazyLock::new(|| {
            Node::parse("race.toml", include_str!("race.toml")).unwrap().decode().unwrap()
        });
        &DESCRIPTION
    }

    fn policies(&self) -> Vec<&str> {
        vec!["random", "standard", "walker"]
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        Ok(Box::new(rules.decode::<Race>()?))
    }

    fn file_keys(&self) -> &[&str] {
        &["start.position"]
    }

    fn benchmark(&self) -> Benchmark {
        Benchmark {
            handicap: Some(Handicap { side: 2, amount: 1 }),
            rounds_column: "moves",
            variants: &["two_seats = true"],
            ..Benchmark::default()
        }
    }
}

#[test]
fn it_conforms_with_two_seats_and_with_three() {
    for race in [Race::default(), Race { two_seats: true, ..Race::default() }] {
        let players = vec![Uniform; Game::seats(&race)];
        for deal in 0..300 {
            let checked = brink_kernel::conform(&race, &players, 1, deal, &mut ()).unwrap();
            assert_eq!(brink_kernel::play(&race, &players, 1, deal, &mut ()), Ok(checked));
        }
    }
}
