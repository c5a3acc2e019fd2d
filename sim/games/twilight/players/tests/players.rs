//! The rules under many games, and what every player must do.

mod common;

use brink_input::Node;
use brink_kernel::{Game, Observer, Policy, Stream, Winner, conform, play};
use brink_twilight::{Choice, Rules, Side, State};
use brink_twilight_players::{Player, Scripted};

use self::common::brisk;

fn rules() -> Rules {
    Rules::official().with_handicap(Side::Us, 2)
}

fn named(name: &str, rules: &Rules) -> Player {
    Player::named(name, rules).unwrap()
}

/// The number of games that reached turn 10.
fn conforms(rules: &Rules, player: Player, games: u64) -> usize {
    let players = [player.clone(), player];
    let rows = (0..games).map(|deal| conform(rules, &players, 1, deal, &mut ()).unwrap());
    rows.filter(|row| row.outcome.end_turn == 10).count()
}

#[test]
fn uniform_games_conform() {
    conforms(&rules(), named("random", &rules()), 1_500);
}

#[test]
fn long_random_games_conform_and_mostly_reach_the_last_turn() {
    assert!(conforms(&rules(), Player::cautious_random(), 1_500) > 750);
}

#[test]
fn standard_games_conform_under_any_handicap_and_deck() {
    let base_deck =
        Rules::with_changes(&Node::parse("rules", "optional_cards = false").unwrap()).unwrap();
    for rules in [rules(), base_deck.with_handicap(Side::Ussr, 99)] {
        conforms(&rules, named("standard", &rules), 100);
    }
}

/// The games that `name` wins of `games` against `foe`, from each seat.
fn wins(name: &str, foe: &str, games: u64) -> [usize; 2] {
    let rules = rules();
    [0, 1].map(|seat| {
        let players = [0, 1].map(|other| named(if other == seat { name } else { foe }, &rules));
        let winner = |deal| play(&rules, &players, 1, deal, &mut ()).unwrap().outcome.winner;
        (0..games).filter(|&deal| winner(deal) == Winner::Side(seat)).count()
    })
}

#[test]
fn each_rung_of_the_ladder_beats_those_below_from_each_seat() {
    for (name, foe, least) in [
        ("novice", "random", 297),
        ("standard", "random", 297),
        ("fast", "novice", 240),
        ("standard", "novice", 240),
    ] {
        let wins = wins(name, foe, 300);
        assert!(wins.iter().all(|&wins| wins >= least), "{name} against {foe}: {wins:?}");
    }
}

/// Players are measured against it, so a change to its games must be meant. Its weights never change.
#[test]
fn novice_is_frozen() {
    let fingerprint = |rules: &Rules, deal| {
        play(rules, &[(); 2].map(|()| named("novice", rules)), 1, deal, &mut ())
            .unwrap()
            .fingerprint
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(|deal| fingerprint(&rules(), deal)),
        [
            8486642560991044182,
            1788317918493696928,
            3888293468490653539,
            -5882893763257403824,
            -8664584807626996355,
        ]
    );
    let turn_zero = Rules::with_changes(&Node::parse("rules", "scenario = 'turn-zero'").unwrap());
    assert_eq!(
        fingerprint(&turn_zero.unwrap().with_handicap(Side::Us, 2), 0),
        -4539405946718282836
    );
}

/// At every decision of a game, asks a player with the real hidden cards and with others.
struct Redrawer {
    player: Scripted,
    stream: Stream,
    redrawn_differently: usize,
}

impl Observer<Rules> for Redrawer {
    fn chose(&mut self, rules: &Rules, state: &State, seat: Option<usize>, _: Choice) {
        let Some(seat) = seat else { return };
        let redrawn = rules.view(state, seat).determinize(&mut self.stream);
        let foe = Side::BOTH[seat].foe();
        self.redrawn_differently += usize::from(redrawn.hand(foe) != state.hand(foe));
        let choose = |state: &State| {
            self.player.clone().choose(
                rules.view(state, seat),
                &state.choices(rules),
                &mut self.stream.clone(),
            )
        };
        assert_eq!(choose(state), choose(&redrawn));
    }
}

#[test]
fn a_choice_does_not_change_when_the_hidden_cards_are_redrawn() {
    let rules = rules();
    for name in Player::NAMES {
        let mut redrawer = Redrawer {
            player: brisk(name, &rules),
            stream: Stream::new(1),
            redrawn_differently: 0,
        };
        for (deal, player) in
            (0..24).zip([Player::cautious_random(), named("standard", &rules)].iter().cycle())
        {
            play(&rules, &[player.clone(), player.clone()], 1, deal, &mut redrawer).unwrap();
        }
        assert!(redrawer.redrawn_differently > 3_000);
    }
}
