//! The short cuts of the network, against working a state out from nothing.

use brink_agents::network::Features;
use brink_input::Node;
use brink_kernel::{Game, Observer, Stream, play};
use brink_twilight::{BySide, Choice, Decision, Rules, Side, State};

use super::{Accumulators, Model, Observation};
use crate::{Player, read_weights, shipped_fits};

/// Follows a game with one set of accumulators, and checks it at every action round.
struct Checker {
    model: Model,
    accumulators: Accumulators,
    stream: Stream,
    exact: usize,
}

impl Observer<Rules> for Checker {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, _: Choice) {
        let Decision::Round(_) = state.decision() else { return };
        let (model, side) = (&self.model, Side::BOTH[self.stream.below(2)]);
        let obs = Observation::between_rounds(rules, state, side);
        let afresh = |board| {
            let mut accumulators = Accumulators::new(model, rules);
            accumulators.see(model, rules, Some(&board), &obs);
            accumulators.value(side)
        };
        self.accumulators.see(model, rules, Some(state.board()), &obs);
        let value = afresh(*state.board());
        assert_eq!(self.accumulators.value(side), value);
        let mut inputs = Vec::new();
        model.features.write(rules, rules.view(state, side as usize), &mut inputs);
        let generic = model.network.evaluate(&inputs, side as usize);
        assert_eq!(generic + side.sign() * model.linear.value(&obs), value);
        for card in obs.hand - rules.deck().scoring() {
            let supposed = self.accumulators.suppose(model, side, &obs.without(rules, card));
            assert_eq!(self.accumulators.without(model, card), supposed);
        }
        for ops in 1..=5 {
            let is_enough = |card| state.ops_value(rules, side, rules.card(card).ops) >= ops;
            let cards = (obs.hand | obs.unseen) - rules.deck().scoring();
            assert!(state.worth_at_least(rules, side, ops) & cards == cards.filter(is_enough));
        }

        let some = rules.map().spaces().filter(|_| self.stream.below(8) == 0);
        let access = self.accumulators.access_gains(model, rules, BySide::new(some, some));
        self.accumulators.for_each_delta(model, side, &access, some, |delta| {
            let (mut board, country) = (*state.board(), delta.country);
            let [own, foe] = [(); 2].map(|()| self.stream.below(5) as i32);
            board.set_influence(side, country, own);
            board.set_influence(side.foe(), country, foe);
            // A delta prices a change of reach apart from the country itself, which is not quite the same.
            let reach = |board: &brink_twilight::Board| {
                Side::BOTH
                    .map(|side| rules.map().beside(board.presence(side)) & board.battlegrounds())
            };
            if reach(&board) == reach(state.board()) {
                assert_eq!(delta.gain(own, foe), afresh(board) - value);
                self.exact += 1;
            }
        });
    }
}

#[test]
fn following_a_game_and_pricing_a_change_agree_with_a_fresh_look() {
    for changes in ["", "chinese_civil_war = true", "scenario = 'turn-zero'\npromo_cards = true"] {
        let rules = Rules::with_changes(&Node::parse("rules", changes).unwrap()).unwrap();
        let model = Model::new(&rules, &shipped_fits()[0]);
        let accumulators = Accumulators::new(&model, &rules);
        let mut checker = Checker { model, accumulators, stream: Stream::new(1), exact: 0 };
        for deal in 0..6 {
            play(
                &rules,
                &[Player::cautious_random(), Player::cautious_random()],
                1,
                deal,
                &mut checker,
            )
            .unwrap();
        }
        assert!(checker.exact > 2_000);
    }
}

#[test]
fn weights_come_back_from_their_file_and_a_damaged_file_is_refused() {
    let read = |text: &str| read_weights(&Node::parse("weights", text).unwrap());
    let text = shipped_fits()[0].to_toml("Two lines\nof comment");
    assert!(read(&text).unwrap() == shipped_fits()[0]);
    let cut = &text[..text.trim_end().rfind('\n').unwrap()];
    for (text, cause) in [
        (cut, "cut or edited"),
        ("games = 5", "not a file of weights"),
        ("weights_format = 4", "formats 2 to 3"),
        ("weights_format = 2\ncount = 1\nterms.a = '?'", "damaged"),
        ("weights_format = 2\ncount = 1\nterms.a = 'AA'", "damaged"),
    ] {
        assert!(read(text).unwrap_err().message().contains(cause), "{cause}");
    }
}
