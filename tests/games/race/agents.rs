//! The race, played by the generic network, trainer and search. All that they need of it is its features.

use std::sync::LazyLock;

use brink_agents::network::{Feature, FeatureSet, FeatureSink, Features, LOGIT, Weights, index};
use brink_agents::search::{Planner, Search};
use brink_agents::train::{Fit, GatingMatch, Trainer};
use brink_agents::{Lookahead, NetworkPlayer};
use brink_kernel::{Game, Policy, Stream, Uniform, conform, play};

use super::{FACES, LEAP, Race, SIDES, State, WalkOrLeap};

/// By side, and how far it is ahead of the next side to move, from -16.
const LEADS: [usize; 2] = [SIDES, 33];

/// By side, and its bonus, which is past the die's last face if it is hidden.
const BONUSES: [usize; 2] = [SIDES, FACES + 1];

struct RaceFeatures {
    set: FeatureSet,
    /// The first feature of each family.
    movers: Feature,
    leads: Feature,
    bonuses: Feature,
}

impl Features for RaceFeatures {
    type Game = Race;

    fn new(_: &Race) -> RaceFeatures {
        let mut set = FeatureSet::new(SIDES);
        let movers = set.family([SIDES], |set, [mover]| {
            set.factor(format_args!("always"));
            set.factor(format_args!("mover/{mover}"));
        });
        let leads = set.family(LEADS, |set, [side, lead]| {
            set.share(16 * (lead as i32 - 16), format_args!("lead/{side}"));
        });
        let bonuses = set.family(BONUSES, |set, [side, bonus]| {
            if bonus < FACES {
                set.share(16 * bonus as i32 - 40, format_args!("bonus/{side}"));
            }
        });
        RaceFeatures { set, movers, leads, bonuses }
    }

    fn set(&self) -> &FeatureSet {
        &self.set
    }

    fn write(&self, _: &Race, view: State, sink: &mut impl FeatureSink) {
        sink.add(0, self.movers + view.mover() as Feature);
        for side in 0..SIDES {
            let bonus = view.bonuses[side].map_or(FACES, usize::from);
            let lead = (16 + view.steps[side]).saturating_sub(view.steps[(side + 1) % SIDES]);
            sink.add(0, self.leads + index(LEADS, [side, lead.into()]));
            sink.add(0, self.bonuses + index(BONUSES, [side, bonus]));
        }
    }
}

impl Lookahead for RaceFeatures {
    type Memory = ();
}

type Learner = NetworkPlayer<RaceFeatures>;

/// A short race keeps the tests quick.
fn short_race() -> Race {
    Race { turns: 4, goal: 10, ..Race::default() }
}

/// The weights that self-play finds from nothing, and their gating match against no weights at all.
static TRAINED: LazyLock<(Weights, GatingMatch)> = LazyLock::new(|| {
    let mut trainer = Trainer::<Learner>::new(vec![short_race()], Fit::new(None, 2_048, 1));
    let gating = std::iter::repeat_with(|| trainer.stage(|_| {})).flatten().next().unwrap();
    (trainer.weights(), gating)
});

#[derive(Clone)]
enum Entrant {
    Random,
    Network(Learner),
    Search(Search<Learner>),
}

impl Policy<Race> for Entrant {
    fn choose(&mut self, view: State, legal: &WalkOrLeap, stream: &mut Stream) -> u8 {
        match self {
            Entrant::Random => Policy::<Race>::choose(&mut Uniform, view, legal, stream),
            Entrant::Network(player) => player.choose(view, legal, stream),
            Entrant::Search(player) => player.choose(view, legal, stream),
        }
    }
}

/// The score of `player`, which takes each seat in turn against random players.
fn score(race: &Race, player: &Entrant, deals: u64) -> f32 {
    let features = RaceFeatures::new(race);
    let score = |deal: u64| {
        let (seat, mut players) =
            (deal as usize % race.seats(), vec![Entrant::Random; race.seats()]);
        players[seat] = player.clone();
        features.set().score(play(race, &players, 1, deal, &mut ()).unwrap().outcome.winner, seat)
    };
    (0..deals).map(score).sum::<f32>() / deals as f32
}

#[test]
fn self_play_from_nothing_learns_the_race() {
    let (race, (weights, gating)) = (short_race(), &*TRAINED);
    let mut player = Learner::new(&race, weights);
    for leader in 0..SIDES {
        let steps = std::array::from_fn(|side| if side == leader { 9 } else { 2 });
        let state = State { steps, bonuses: [Some(2); SIDES], moves: 6, is_leaping: false };
        let favourite = (0..SIDES).max_by_key(|&seat| (1e4 * player.chance(&state, seat)) as u32);
        assert_eq!(favourite, Some(leader));
    }
    let [before, after] = [&Weights::default(), weights]
        .map(|weights| score(&race, &Entrant::Network(Learner::new(&race, weights)), 1_800));
    assert!(after > before + 0.02, "{before} {after}");
    // The gating match seated the challenger in each of the three seats.
    assert_eq!((gating.gains.len(), gating.failed), (SIDES, 0));
}

#[test]
fn a_leap_is_worth_the_mean_of_all_six_faces() {
    let race = short_race();
    let mut player = Learner::new(&race, &Weights::default());
    let view =
        State { steps: [6, 0, 0], bonuses: [Some(0), None, None], moves: 3, is_leaping: false };
    // Two faces reach the goal. After the other four, a network with no weights gives each side a third.
    let chance = 2.0 / 6.0 + 4.0 / 6.0 / 3.0_f64;
    for key in 0..20 {
        let mut logits = f64::NAN;
        player.candidates(&race, view, &WalkOrLeap, &mut Stream::new(key), |choice, value| {
            logits = if choice == LEAP { f64::from(value) / f64::from(LOGIT) } else { logits };
        });
        assert!((logits - (chance / (1.0 - chance)).ln()).abs() < 0.005, "{key}: {logits}");
    }
}

#[test]
fn search_does_no_worse_than_its_base_player() {
    let race = short_race();
    let base = Learner::new(&race, &TRAINED.0);
    let searching = score(&race, &Entrant::Search(Search::new(base.clone(), 32)), 900);
    let plain = score(&race, &Entrant::Network(base), 900);
    // The race leaves little to gain, and chance alone moves the gap by about a point.
    assert!(searching >= plain - 0.01, "{plain} {searching}");
}

#[test]
fn search_beats_a_base_player_that_knows_nothing() {
    let race = short_race();
    let base = Learner::new(&race, &Weights::default());
    let searching = score(&race, &Entrant::Search(Search::new(base.clone(), 32)), 900);
    let plain = score(&race, &Entrant::Network(base), 900);
    assert!(searching > plain + 0.02, "{plain} {searching}");
}

#[test]
fn the_generic_players_conform_with_two_seats_and_with_three() {
    for race in [short_race(), Race { two_seats: true, ..short_race() }] {
        let base = Learner::new(&race, &TRAINED.0);
        let mut players = vec![Entrant::Network(base.clone()); race.seats()];
        players[0] = Entrant::Search(Search::new(base, 4));
        for deal in 0..10 {
            let checked = conform(&race, &players, 1, deal, &mut ()).unwrap();
            assert_eq!(play(&race, &players, 1, deal, &mut ()), Ok(checked));
        }
    }
}
