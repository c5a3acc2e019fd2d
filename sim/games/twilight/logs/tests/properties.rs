//! Properties that hold in any position, on seeded samples of them.

use std::sync::LazyLock;

use brink_input::Node;
use brink_kernel::{Member, Observer, Stream, play};
use brink_twilight::{Card, CardSet, Choice, Country, Rules, Side, State, View};
use brink_twilight_logs::Positions;
use brink_twilight_players::Player;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::official().with_handicap(Side::Us, 2));

const POSITION: &str = r#"turn = 9
round = 2
to_play = "us"
defcon = 3
vp = -4
milops = { us = 1, ussr = 2 }
space = { us = 4, ussr = 2 }
china = { holder = "us", face_up = true }
influence = { cuba = { ussr = 3 }, canada = { us = 1 }, angola = { us = 1, ussr = 2 }, turkey = { us = 2 } }
hands = { us = ["star-wars", "fidel", "un-intervention", "asia-scoring"], ussr = ["norad", "che", "nasser"] }
in_play = { us = ["containment", "chernobyl:asia"], ussr = ["flower-power", "cuban-missile-crisis"] }
discards = ["grain-sales-to-soviets", "missile-envy", "brush-war", "junta"]
removed = ["marshall-plan"]
dice = [4, 1, 6, 2, 3, 5, 4, 1, 6, 2, 3, 5, 4, 1, 6, 2, 3, 5, 4, 1, 6, 2, 3, 5]
"#;

const SCRIPT: &str = r#"draws = ["norad"]
moves = ["event star-wars", "card grain-sales-to-soviets", "ops norad", "place canada"]
rules = { optional_cards = true, dice.coup = [1, 2, 3, 4, 5, 6] }
expect = { influence.canada.us = 2, pending.side = "us", illegal = ["coup cuba"], located.norad = "table" }
"#;

/// Every state of one long game at which a side chooses.
fn states(deal: u64) -> Vec<State> {
    struct StateRecorder(Vec<State>);
    impl Observer<Rules> for StateRecorder {
        fn chose(&mut self, _: &Rules, state: &State, seat: Option<usize>, _: Choice) {
            self.0.extend(seat.map(|_| *state));
        }
    }
    let mut keeper = StateRecorder(Vec::new());
    play(&*RULES, &[Player::cautious_random(), Player::cautious_random()], 1, deal, &mut keeper)
        .unwrap();
    keeper.0
}

fn play_position(text: &str) -> Result<brink_position::PlayedPosition, brink_input::Diagnostic> {
    brink_position::play::<Positions>(&Node::parse("position.toml", text)?, &Node::empty_table())
}

/// Everything that a view answers.
fn observed(view: View, key: u64) -> impl PartialEq + std::fmt::Debug + use<> {
    (
        view.decision(),
        *view.board(),
        view.hand(),
        view.seen(),
        view.determinize(&mut Stream::new(key)),
    )
}

fn any_move() -> impl Strategy<Value = Choice> {
    let cards = [
        Choice::Headline,
        Choice::Event,
        Choice::Ops,
        Choice::EventFirst,
        Choice::Space,
        Choice::Card,
    ];
    let countries = [
        Choice::Place,
        Choice::Remove,
        Choice::Coup,
        Choice::Realign,
        Choice::Target,
        Choice::LiftCrisis,
    ];
    prop_oneof![
        (0..6usize, 0..110usize).prop_map(move |(verb, card)| cards[verb](Card::from_index(card))),
        (0..6usize, 0..84usize)
            .prop_map(move |(verb, country)| countries[verb](Country::from_index(country))),
        Just(Choice::Pass),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_choice_on_offer_can_be_written_read_back_and_played(deal in 0..10_000u64) {
        for state in states(deal).into_iter().step_by(23) {
            for choice in state.choices(&RULES).iter() {
                prop_assert_eq!(RULES.read_move(&RULES.notation(choice)), Some(choice));
                let mut after = state;
                after.apply(&RULES, choice, &mut ());
                prop_assert_eq!(after.validate(&RULES), Ok(()));
            }
        }
    }

    #[test]
    fn a_position_file_accepts_exactly_the_moves_that_it_lists(path in prop::collection::vec(any::<Index>(), 0..5), other in any_move()) {
        let after = |moves: &[String]| play_position(&format!("{POSITION}moves = {moves:?}"));
        let (mut moves, mut listed) = (Vec::new(), Vec::new());
        for pick in path.into_iter().map(Some).chain([None]) {
            let pending = after(&moves).unwrap().json["pending"]["choices"].clone();
            listed = serde_json::from_value::<Vec<String>>(pending).unwrap_or_default();
            moves.extend(pick.filter(|_| !listed.is_empty()).map(|pick| pick.get(&listed).clone()));
        }
        moves.push(RULES.notation(other));
        prop_assert_eq!(after(&moves).is_ok(), listed.contains(&RULES.notation(other)));
    }

    /// The hidden cards are exchanged here without the help of `determinize`, which is under test.
    #[test]
    fn a_view_never_depends_on_what_its_side_cannot_see(deal in 0..10_000u64, held: Index, other: Index) {
        let mut exchanges = 0;
        for state in states(deal).into_iter().step_by(7) {
            let side = state.decision().chooser().unwrap();
            let (view, foe) = (View::new(&RULES, &state, side), side.foe());
            let hidden: Vec<Card> = (state.hand(foe) - view.seen() - state.headline(foe).into_iter().collect()).iter().collect();
            let pile: Vec<Card> = (state.draw_pile() - view.ruled_out()).iter().collect();
            if hidden.is_empty() || pile.is_empty() {
                continue;
            }
            let swapped = state.hand(foe) ^ CardSet::from_iter([*held.get(&hidden), *other.get(&pile)]);
            let mut exchanged = state;
            exchanged.redeal(brink_twilight::BySide::with(side, state.hand(side), swapped));
            prop_assert_eq!(observed(View::new(&RULES, &exchanged, side), deal), observed(view, deal));
            prop_assert_eq!(exchanged.choices(&RULES), state.choices(&RULES));
            exchanges += 1;
        }
        prop_assert!(exchanges > 0);
    }

    #[test]
    fn a_mangled_position_gets_a_result_or_an_error_and_no_panic(
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), "\\PC{0,5}|-?[0-9]{1,20}|\\[\\]|\\{\\}|true"), 1..4),
    ) {
        let text = POSITION.to_owned() + SCRIPT;
        prop_assert!(play_position(&text).unwrap().failures.is_empty());
        for (here, there, new) in edits {
            let mut words: Vec<&str> = text.split_inclusive([' ', '"', '\n', ',', '[']).collect();
            let (index, other) = (here.index(words.len()), *there.get(&words));
            let kept = words[index].chars().last().unwrap();
            for replacement in [other.to_owned(), format!("{new}{kept}"), new.clone()] {
                let original = std::mem::replace(&mut words[index], replacement.leak());
                if let Err(mistake) = play_position(&words.concat()) {
                    prop_assert!(mistake.line().is_some(), "{mistake}");
                }
                words[index] = original;
            }
        }
    }
}
