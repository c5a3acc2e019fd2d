//! What the tallies count, in positions played by the rules.

use brink_input::Node;
use brink_kernel::Counter;
use brink_twilight::{Rules, description};
use brink_twilight_logs::{Positions, Scorekeeper};

const MID_WAR: &str = "turn = 5
round = 2
to_play = 'ussr'
defcon = 4
influence = { cuba = { ussr = 3 }, canada = { us = 1 }, angola = { us = 1, ussr = 1 } }
";

/// What playing `script` from a position in the Mid War adds to one tally, in words.
fn counted(tally: &str, script: &str) -> Vec<String> {
    let [position, script] = [MID_WAR, script].map(|text| Node::parse("test.toml", text).unwrap());
    let mut keeper = Scorekeeper::default();
    brink_position::play_observed::<Positions>(
        &position.merged(&script),
        &Node::empty_table(),
        &mut keeper,
    )
    .unwrap();
    let (game, cards) = (description(), Scorekeeper::items(&Rules::official()));
    let counts = keeper.into_counts().into_iter().filter_map(|(slot, count)| {
        let info = Some(&game.tallies[usize::from(slot.tally)]).filter(|info| info.id == tally)?;
        let period = info.periods.get(usize::from(slot.time));
        let words = [
            Some(period.map_or(slot.time.to_string(), |period| period.id.clone())),
            slot.side.map(|side| game.sides[usize::from(side)].id.clone()),
            slot.item.map(|card| cards[usize::from(card)].clone()),
            Some(info.measures[usize::from(slot.measure)].id.clone()),
            (tally == "turns" || count != 1).then(|| count.to_string()),
        ];
        Some(words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    });
    counts.collect()
}

#[test]
fn a_round_counts_once_for_the_card_that_begins_it() {
    for (hand, moves, uses) in [
        ("fidel", "'ops fidel', 'place cuba', 'place cuba'", "fidel influence"),
        ("fidel", "'ops fidel', 'coup angola'", "fidel coup"),
        ("fidel", "'ops fidel', 'realign angola', 'realign angola'", "fidel realign"),
        ("fidel", "'event fidel'", "fidel event"),
        ("fidel", "'space fidel'", "fidel space"),
        ("fidel", "'ops the-china-card', 'place cuba'", "the-china-card influence"),
        ("asia-scoring", "'event asia-scoring'", "asia-scoring scoring"),
        // The ops that an event grants are not a use of the card, whoever spends them.
        ("abm-treaty", "'event abm-treaty', 'coup angola'", "abm-treaty event"),
        (
            "cia-created",
            "'event-first cia-created', 'coup angola', 'place cuba'",
            "cia-created influence",
        ),
        ("cia-created", "'ops cia-created', 'place cuba', 'coup angola'", "cia-created influence"),
        // Nor is a card counted that is played through another.
        (
            "un-intervention', 'nato",
            "'event un-intervention', 'card nato', 'place cuba'",
            "un-intervention event",
        ),
        (
            "grain-sales-to-soviets', 'nato",
            "'event-first grain-sales-to-soviets', 'ops nato', 'coup angola', 'place cuba'",
            "grain-sales-to-soviets influence",
        ),
    ] {
        let script = format!(
            "hands = {{ us = ['norad'], ussr = ['{hand}'] }}\nmoves = [{moves}]\ndice = [1, 1, 1, 1]"
        );
        assert_eq!(counted("cards", &script), [format!("mid ussr {uses}")], "{moves}");
    }
}

#[test]
fn a_discard_to_a_trap_and_a_round_cut_short_do_not_count() {
    for script in [
        "in_play.us = ['bear-trap']\nhands.ussr = ['fidel']\nmoves = ['card fidel']\ndice = [1]",
        "defcon = 2\nhands.ussr = ['duck-and-cover']\nmoves = ['event-first duck-and-cover']",
    ] {
        assert_eq!(counted("cards", script), [""; 0], "{script}");
    }
}

#[test]
fn a_headline_counts_even_if_it_scores_or_is_cancelled() {
    for (turn, period) in [(3, "early"), (4, "mid"), (7, "mid"), (8, "late")] {
        let script = format!(
            "turn = {turn}
             round = 0
             hands = {{ us = ['defectors', 'nato'], ussr = ['asia-scoring', 'fidel'] }}
             moves = ['headline asia-scoring', 'headline defectors']"
        );
        let expected =
            ["ussr asia-scoring", "us defectors"].map(|of| format!("{period} {of} headline"));
        assert_eq!(counted("cards", &script), expected);
    }
}

#[test]
fn an_event_counts_for_its_cards_play_only_if_that_play_set_it_off() {
    let played = |card: &str| format!("game {card} plays");
    let occurred = |card: &str| format!("game {card} times, game {card} times-squared");
    let both =
        |card: &str| format!("{}, {}, game {card} event-plays", occurred(card), played(card));
    for (hand, moves, expected) in [
        ("fidel", "'event fidel'", both("fidel")),
        ("fidel", "'ops fidel', 'place cuba', 'place cuba'", played("fidel")),
        // The foe's event comes with its card's ops, and not with a space attempt.
        ("duck-and-cover", "'event-first duck-and-cover'", both("duck-and-cover")),
        ("duck-and-cover", "'space duck-and-cover'", played("duck-and-cover")),
        // Five Year Plan makes the USSR discard its one other card, whose event is the US's and so occurs.
        (
            "five-year-plan', 'duck-and-cover",
            "'event-first five-year-plan'",
            format!("{}, {}", occurred("duck-and-cover"), both("five-year-plan")),
        ),
    ] {
        let script = format!(
            "hands = {{ us = ['norad'], ussr = ['{hand}'] }}\nmoves = [{moves}]\ndice = [6]"
        );
        assert_eq!(counted("events", &script).join(", "), expected, "{moves}");
    }
}

#[test]
fn each_roll_of_a_realignment_is_an_action() {
    let script = "hands.ussr = ['fidel']\nmoves = ['ops fidel', 'realign angola', 'realign angola']\n\
                  dice = [1, 1, 1, 1]";
    let expected = ["game realignments times 2", "game realignments times-squared 4"];
    assert_eq!(counted("actions", script), expected);
}

const LAST_ROUND: &str = "round = 7
to_play = 'us'
defcon = 2
milops = { us = 0, ussr = 2 }
space = { us = 1, ussr = 3 }
hands.us = ['truman-doctrine']
moves = ['ops truman-doctrine', 'place canada']
";

/// The US is two short of its military operations, and only the USSR controls a battleground, Cuba.
#[test]
fn a_turn_counts_after_military_operations_and_before_defcon_improves() {
    assert_eq!(
        counted("turns", &format!("{LAST_ROUND}vp = -3")).join(", "),
        "5 games 1, 5 vp -5, 5 vp-squared 25, 5 defcon 2, 5 defcon-2 1, \
         5 us space 1, 5 us battlegrounds 0, 5 us short-of-milops 1, \
         5 ussr space 3, 5 ussr battlegrounds 1, 5 ussr short-of-milops 0"
    );
}

#[test]
fn a_turn_that_ends_the_game_does_not_count() {
    for ending in ["vp = -18", "turn = 10"] {
        assert_eq!(counted("turns", &format!("{LAST_ROUND}{ending}")), [""; 0], "{ending}");
    }
}

#[test]
fn the_figures_of_human_play_name_only_what_the_game_has() {
    let (game, ids) = (description(), Scorekeeper::items(&Rules::official()));
    let people = game.reference.as_ref().unwrap();
    let (turns, cards) = (people.turns.as_ref().unwrap(), people.cards.as_ref().unwrap());
    let has = |tally: &str, measure: &String| {
        let tally = game.tallies.iter().find(|info| info.id == tally).unwrap();
        tally.measures.iter().any(|known| known.id == *measure)
    };
    let endings = people.outcomes.endings.iter();
    assert!(endings.clone().flat_map(|of| &of.ids).eq(game.endings.iter().map(|of| &of.id)));
    assert!((endings.map(|of| of.share).sum::<f64>() - 1.0).abs() < 1e-4);
    for track in &turns.tracks {
        assert!(track.squares.iter().chain([&track.measure]).all(|id| has(&turns.tally, id)));
        assert_eq!(track.values.len(), turns.games.len());
    }
    for mix in &cards.mixes {
        assert!(mix.shares.keys().all(|id| has(&cards.tally, id)));
        assert!((mix.shares.values().sum::<f64>() - 1.0).abs() < 0.003);
    }
    assert!(cards.each.keys().all(|id| ids.contains(id)));
}
