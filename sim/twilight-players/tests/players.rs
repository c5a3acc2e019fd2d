//! The rules under many games, and what every player must do.

use brink_input::Node;
use brink_kernel::{Game, Observer, Policy, Stream, Winner, conform, play};
use brink_twilight::{Choice, Decision, Rules, Side, State, View};
use brink_twilight_players::Player;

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
    assert!(conforms(&rules(), Player::enduring(), 1_500) > 750);
}

#[test]
fn standard_games_conform_under_any_handicap_and_deck() {
    let base_deck =
        Rules::with_changes(&Node::parse("rules", "optional_cards = false").unwrap()).unwrap();
    for rules in [rules(), base_deck.with_handicap(Side::Ussr, 99)] {
        conforms(&rules, named("standard", &rules), 100);
    }
}

#[test]
fn standard_beats_random_from_each_seat() {
    let rules = rules();
    for seat in 0..2 {
        let players =
            [0, 1].map(|other| named(if other == seat { "standard" } else { "random" }, &rules));
        let winners =
            (0..500).map(|deal| play(&rules, &players, 1, deal, &mut ()).unwrap().outcome.winner);
        assert!(winners.filter(|&winner| winner == Winner::Side(seat)).count() >= 495);
    }
}

/// At every decision of a game, asks a player with the real hidden cards and with others.
struct Redrawer {
    player: Player,
    stream: Stream,
    redrawn_differently: usize,
}

impl Observer<Rules> for Redrawer {
    fn chose(&mut self, rules: &Rules, state: &State, seat: Option<usize>, _: Choice) {
        let Some(seat) = seat else { return };
        let redrawn = rules.view(state, seat).imagine(&mut self.stream);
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
            player: named(name, &rules),
            stream: Stream::new(1),
            redrawn_differently: 0,
        };
        for (deal, player) in
            (0..40).zip([Player::enduring(), named("standard", &rules)].iter().cycle())
        {
            play(&rules, &[player.clone(), player.clone()], 1, deal, &mut redrawer).unwrap();
        }
        assert!(redrawer.redrawn_differently > 5_000);
    }
}

/// The moves that `standard` makes from a position until the other side or a die is to act.
fn opening_moves(position: &str, seed: u64) -> Vec<String> {
    let rules =
        Rules::official().starting_from(&Node::parse("position", position).unwrap()).unwrap();
    let (mut state, mut player, mut stream) =
        (rules.start(), named("standard", &rules), Stream::new(seed));
    let (side, mut moves) = (state.decision().chooser().unwrap(), Vec::new());
    while state.decision().chooser() == Some(side)
        && (moves.is_empty() || !matches!(state.decision(), Decision::Round(_)))
    {
        let choice =
            player.choose(View::new(&rules, &state, side), &state.choices(&rules), &mut stream);
        moves.push(rules.notation(choice));
        state.apply(&rules, choice, &mut ());
    }
    moves
}

#[track_caller]
fn always(position: &str, test: impl Fn(&[String]) -> bool) {
    for seed in 0..10 {
        let moves = opening_moves(position, seed);
        assert!(test(&moves), "{moves:?}");
    }
}

#[test]
fn standard_ends_the_game_with_wargames_only_when_that_wins() {
    let position = |vp: i32| {
        format!(
            "turn = 9\nto_play = 'us'\ndefcon = 2\nvp = {vp}\nhands.us = ['wargames', 'duck-and-cover']"
        )
    };
    always(&position(7), |moves| moves == ["event wargames", "option end-game"]);
    always(&position(5), |moves| !moves.contains(&"option end-game".to_owned()));
}

#[test]
fn standard_plays_a_scoring_card_in_time_however_bad() {
    let position = "round = 6\ninfluence.japan.us = 4\nhands.ussr = ['asia-scoring', 'comecon']";
    always(position, |moves| moves == ["event asia-scoring"]);
}

#[test]
fn standard_sends_a_fatal_card_to_space() {
    let position = "round = 6\ndefcon = 2\nchina.holder = 'us'\ninfluence.cuba.ussr = 3\nhands.ussr = ['duck-and-cover', 'cia-created']";
    always(position, |moves| moves == ["space duck-and-cover"]);
}

#[test]
fn standard_never_coups_a_battleground_at_defcon_2() {
    let position = "defcon = 2\ninfluence = { angola.us = 1, nigeria.us = 1 }\nhands.ussr = ['comecon', 'suez-crisis']";
    always(position, |moves| moves.iter().all(|one| !one.starts_with("coup")));
}

#[test]
fn standard_is_rid_of_a_fatal_card_while_defcon_allows() {
    let position = "round = 5\ndefcon = 3\nchina.holder = 'us'\ninfluence.cuba.ussr = 3\nhands.ussr = ['cia-created', 'comecon']";
    always(position, |moves| moves[0].ends_with("cia-created"));
}
