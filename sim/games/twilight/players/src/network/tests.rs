//! The short cuts of the network, against working a state out from nothing.

use brink_input::Node;
use brink_kernel::{Observer, Stream, play};
use brink_twilight::{Choice, Decision, Rules, Side, State};

use super::{Facts, Network, Outlook, Weights};
use crate::Player;

/// Follows a game with one outlook, and checks it at every action round.
struct Auditor {
    network: Network,
    outlook: Outlook,
    stream: Stream,
    exact: usize,
}

impl Observer<Rules> for Auditor {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, _: Choice) {
        let Decision::Round(_) = state.decision() else { return };
        let (network, side) = (&self.network, Side::BOTH[self.stream.below(2)]);
        let facts = Facts::between_rounds(rules, state, side);
        let afresh = |board| {
            let mut outlook = Outlook::new(network, rules);
            outlook.see(network, rules, Some(&board), &facts);
            outlook.value(side)
        };
        self.outlook.see(network, rules, Some(state.board()), &facts);
        let value = afresh(*state.board());
        assert_eq!(self.outlook.value(side), value);
        for card in facts.hand - rules.deck().scoring() {
            let supposed = self.outlook.suppose(network, side, &facts.without(rules, card));
            assert_eq!(self.outlook.without(network, card), supposed);
        }
        for ops in 1..=5 {
            let is_enough = |card| state.ops_value(rules, side, rules.card(card).ops) >= ops;
            let cards = (facts.hand | facts.unseen) - rules.deck().scoring();
            assert!(state.worth_at_least(rules, side, ops) & cards == cards.filter(is_enough));
        }

        let some = rules.map().spaces().filter(|_| self.stream.below(8) == 0);
        self.outlook.survey(network, rules, side).over(some, |lens| {
            let (mut board, country) = (*state.board(), lens.country);
            let [own, foe] = [(); 2].map(|()| self.stream.below(5) as i32);
            board.set_influence(side, country, own);
            board.set_influence(side.foe(), country, foe);
            // A lens prices a change of reach apart from the country itself, which is not quite the same.
            let reach = |board: &brink_twilight::Board| {
                Side::BOTH
                    .map(|side| rules.map().beside(board.presence(side)) & board.battlegrounds())
            };
            if reach(&board) == reach(state.board()) {
                assert_eq!(lens.gain(own, foe), afresh(board) - value);
                self.exact += 1;
            }
        });
    }
}

#[test]
fn following_a_game_and_pricing_a_change_agree_with_a_fresh_look() {
    for changes in ["", "chinese_civil_war = true", "scenario = 'turn-zero'\npromo_cards = true"] {
        let rules = Rules::with_changes(&Node::parse("rules", changes).unwrap()).unwrap();
        let network = Network::new(&rules, &Weights::shipped());
        let outlook = Outlook::new(&network, &rules);
        let mut auditor = Auditor { network, outlook, stream: Stream::new(1), exact: 0 };
        for deal in 0..6 {
            play(&rules, &[Player::enduring(), Player::enduring()], 1, deal, &mut auditor).unwrap();
        }
        assert!(auditor.exact > 2_000);
    }
}

#[test]
fn weights_come_back_from_their_file_and_a_damaged_file_is_refused() {
    let read = |text: &str| Weights::read(&Node::parse("weights", text).unwrap());
    let text = Weights::shipped().to_toml("Two lines\nof comment");
    assert!(read(&text).unwrap() == Weights::shipped());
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
