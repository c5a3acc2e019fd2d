//! Games that a caller plays a move at a time.

use std::collections::HashSet;
use std::sync::Arc;

use brink::api::{BUILT_IN, Request, SteppedGame, UnsavedStudy};
use brink_kernel::Stream;
use brink_study::stepping::Turn;
use brink_study::{Overrides, Plan};

fn stepped(study: &str) -> SteppedGame<'static> {
    let unsaved = Some(UnsavedStudy { text: study.to_owned(), ..UnsavedStudy::default() });
    SteppedGame::new(BUILT_IN, &Request { unsaved, ..Request::default() }).unwrap()
}

/// The first arm of each variant of each shipped study.
#[test]
fn every_legal_move_is_an_action_and_every_view_fits_the_observation_space() {
    let files = BUILT_IN.configs.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    let mut seen = HashSet::new();
    for (name, text) in BUILT_IN.configs.iter().filter(|(name, _)| name.ends_with(".toml")) {
        let plan =
            Plan::new(name, text, Some(&files), BUILT_IN.games, Overrides::default()).unwrap();
        for arm in plan.arms.iter().filter(|arm| arm.record.probe.is_none()) {
            if !seen.insert((plan.plugin.description().id.clone(), arm.variant.digest())) {
                continue;
            }
            let game = Arc::clone(&arm.variant).stepped(arm.handicap).unwrap();
            let distinct = HashSet::<_>::from_iter(game.actions());
            assert_eq!(distinct.len(), game.actions().len(), "{name}");
            let (mut state, mut stream) =
                (Arc::clone(&game).start(1, 0), Stream::new(seen.len() as u64));
            let mut deals = 1..3;
            for _ in 0..400 {
                let Turn::Seat(seat) = state.turn() else {
                    let Some(deal) = deals.next() else { break };
                    state = Arc::clone(&game).start(1, deal);
                    continue;
                };
                let encoded = game.observation_space().encode(&state.view(seat));
                assert_eq!(encoded.err(), None, "{name}: {}", arm.record.arm);
                let legal = state.legal_actions();
                state.play(&game.actions()[legal[stream.below(legal.len())] as usize]).unwrap();
            }
        }
    }
    assert!(seen.len() > 40);
}

#[test]
fn the_moves_of_a_studys_game_lead_to_its_result_by_the_same_luck() {
    for game in BUILT_IN.games {
        let id = &game.description().id;
        let packs = if game.packs().is_some() { "packs = 1" } else { "handicap.us = 2" };
        let study = format!("game = '{id}'\n{packs}");
        let plan =
            Plan::new("study.toml", &study, None, BUILT_IN.games, Overrides::default()).unwrap();
        let (played, mut state) =
            (plan.arms[0].runner.transcript(7, 3), stepped(&study).game.start(7, 3));
        let is_chance =
            |text: &str| ["roll ", "draw ", "begin"].iter().any(|verb| text.starts_with(verb));
        played
            .moves
            .iter()
            .filter(|text| !is_chance(text))
            .for_each(|text| state.play(text).unwrap());
        let Turn::Over(outcome) = state.turn() else { panic!("{id} has not ended") };
        assert_eq!(outcome, played.result.unwrap().outcome, "{id}");
    }
}

#[test]
fn a_determinized_state_looks_the_same_to_its_seat_and_hides_the_real_hand() {
    let state = stepped("games = 1").game.start(1, 0);
    let other = state.determinize(1, 5);
    assert_eq!(other.view(1), state.view(1));
    assert_ne!(other.view(0)["hand"], state.view(0)["hand"]);
}

#[test]
fn only_the_seat_to_move_sees_the_question_and_a_determinized_state_still_has_a_move() {
    for study in ["rules.draft = true", "game = 'democracy-under-siege'"] {
        let (game, mut stream) = (stepped(study), Stream::new(1));
        let mut state = Arc::clone(&game.game).start(1, 0);
        for seed in 0..300 {
            let Turn::Seat(seat) = state.turn() else { break };
            let other = (seat + 1) % game.seats().len();
            assert!(
                state.view(seat)["decision"].is_object() && state.view(other)["decision"].is_null()
            );
            assert!(!state.determinize(other, seed).legal_actions().is_empty());
            let legal = state.legal_actions();
            state.play(&game.game.actions()[legal[stream.below(legal.len())] as usize]).unwrap();
        }
    }
}
