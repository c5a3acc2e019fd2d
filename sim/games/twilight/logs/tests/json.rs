//! What an outside program is told of the rules and of each decision, against the printed cards and map.

use brink_input::Node;
use brink_kernel::{Game, Observer, Uniform, play};
use brink_position::play_observed;
use brink_twilight::{Choice, Decision, Rules, Side, State};
use brink_twilight_logs::Positions;
use serde_json::{Value, json};

fn rules(changes: &str) -> Rules {
    Rules::with_changes(&Node::parse("rules", changes).unwrap()).unwrap()
}

/// The `decision` of the side that is to choose once the moves of `position` have been made.
fn decision(position: &str) -> Value {
    let file = Node::parse("position", position).unwrap();
    let (_, rules, state) =
        play_observed::<Positions>(&file, &Node::empty_table(), &mut ()).unwrap();
    let seat = state.decision().chooser().unwrap() as usize;
    rules.view_to_json(rules.view(&state, seat))["decision"].take()
}

#[test]
fn a_pick_names_its_card_and_its_amount() {
    let pick = |card: &str, left: i32, whose: &str, change: &str, amount: Value| json!({ "kind": "pick", "card": card, "left": left, "whose": whose, "change": change, "amount": amount });
    let by_ussr = |card: &str, verb: &str| {
        decision(&format!(
            "turn = 8\ninfluence = {{ italy.us = 2, poland = {{ us = 1, ussr = 3 }} }}
            hands = {{ us = ['nato'], ussr = ['{card}'] }}\nmoves = ['{verb} {card}']"
        ))
    };
    assert_eq!(
        by_ussr("marshall-plan", "event-first"),
        pick("marshall-plan", 7, "us", "add", json!(1))
    );
    // It removes 2 in the Late War.
    let unrest = "east-european-unrest";
    assert_eq!(by_ussr(unrest, "event-first"), pick(unrest, 3, "ussr", "remove", json!(2)));
    assert_eq!(by_ussr("brush-war", "event"), json!({ "kind": "war", "card": "brush-war" }));
    assert_eq!(
        by_ussr("blockade", "event"),
        json!({ "kind": "card", "card": "blockade", "purpose": "demand", "amount": 3 })
    );
    assert_eq!(by_ussr("cia-created", "event-first")["granted_by"], "cia-created");
    assert_eq!(by_ussr("cia-created", "ops")["granted_by"], Value::Null);

    // Five Year Plan makes the USSR discard Truman Doctrine, whose event then occurs.
    let within = "influence.finland.ussr = 1\nhands.ussr = ['five-year-plan', 'truman-doctrine']
        moves = ['event-first five-year-plan']";
    assert_eq!(decision(within), pick("truman-doctrine", 1, "ussr", "remove-all", Value::Null));
}

/// Checks that the card named for each pick is one whose event has occurred or whose lasting effect has been set off.
#[derive(Default)]
struct PickChecker {
    events: Vec<String>,
    picks: usize,
}

impl Observer<Rules> for PickChecker {
    fn chose(&mut self, rules: &Rules, state: &State, seat: Option<usize>, _: Choice) {
        let (Some(seat), Decision::Pick(_) | Decision::War(..) | Decision::Card(..)) =
            (seat, state.decision())
        else {
            return;
        };
        let decision = &rules.view_to_json(rules.view(state, seat))["decision"];
        if decision["kind"] != "setup" && decision["purpose"] != "held" {
            assert!(self.events.iter().any(|event| decision["card"] == *event), "{decision}");
            self.picks += 1;
        }
    }

    fn saw(&mut self, rules: &Rules, state: &State, game_event: brink_twilight::GameEvent) {
        use brink_twilight::GameEvent::{Event, Triggered, TurnBegins};
        match game_event {
            Event(_, card) | Triggered(card) => self.events.push(rules.card(card).id.clone()),
            TurnBegins if state.turn() > 1 => self.events.clear(),
            _ => {}
        }
    }
}

#[test]
fn every_pick_of_whole_games_names_a_card_of_that_turn() {
    let mut picks = 0;
    for rules in ["", "scenario = 'late-war'", "scenario = 'turn-zero'"].map(rules) {
        for deal in 0..30 {
            let mut checker = PickChecker::default();
            play(&rules, &[Uniform; 2], 1, deal, &mut checker).unwrap();
            picks += checker.picks;
        }
    }
    assert!(picks > 300, "{picks}");
}

#[test]
fn the_rules_have_card_numbers_subregions_superpower_links_and_scoring_values() {
    let json = rules("").rules_to_json();
    let (countries, cards) = (&json["countries"], &json["cards"]);
    assert_eq!(cards["fidel"]["number"], 8);
    let mut halves = countries["austria"]["subregions"].as_array().unwrap().clone();
    halves.sort_by_key(Value::to_string);
    assert_eq!(halves, ["eastern-europe", "western-europe"]);
    assert_eq!(countries["thailand"]["subregions"], json!(["southeast-asia"]));
    assert_eq!(countries["cuba"]["subregions"], json!([]));
    let links = ["cuba", "poland", "iran"].map(|id| &countries[id]["superpower_links"]);
    assert_eq!(json!(links), json!([["us"], ["ussr"], []]));
    assert_eq!(json["regions"]["asia"], json!({ "presence": 3, "domination": 7, "control": 9 }));
    assert_eq!(json["regions"]["europe"]["control"], Value::Null);
    let vp = &cards["southeast-asia-scoring"]["country_vp"];
    assert_eq!([&vp["thailand"], &vp["vietnam"]], [2, 1]);
}

#[test]
fn a_weighted_die_has_each_number_once_with_its_count_of_faces() {
    let position =
        Node::parse("position", "influence.iran.us = 1\nhands.ussr = ['nasser']").unwrap();
    let rules = &rules("dice.coup = [1, 6, 6]").starting_from(&position).unwrap();
    let mut state = rules.start();
    for text in ["ops nasser", "coup iran"] {
        state.apply(rules, rules.read_move(text).unwrap(), &mut ());
    }
    assert!(rules.chance_outcomes(&state).eq([(Choice::Roll(1), 1), (Choice::Roll(6), 2)]));
}

#[test]
fn the_manual_lists_every_option() {
    let page = include_str!("../../../../../docs/policies.md");
    let section = page.split("\n### ").find(|section| section.starts_with("Options")).unwrap();
    let mut names = vec!["return".to_owned(), "roll".to_owned()];
    for changes in [
        "",
        "promo_cards = true",
        "scenario = 'turn-zero'",
        "scenario = 'late-war'",
        "chinese_civil_war = true",
        "edition = 'first'",
        "edition = 'second'",
        "rulebook = 'glass'",
        "rulebook = 'glass-early'",
    ] {
        let (rules, mut options) = (rules(changes), Vec::new());
        for choice in rules.deck().all().iter().flat_map(|card| rules.options_of(card)) {
            options.extend(if let Choice::Option(option) = choice { Some(option) } else { None });
        }
        for side in Side::BOTH {
            options.extend(rules.start().statecraft(&rules, side).map(|card| card.option));
        }
        names.extend(options.into_iter().map(|option| rules.option_name(option).to_owned()));
    }
    assert!(
        names.iter().any(|name| name == "boycott") && names.iter().any(|name| name == "kennan")
    );
    names.retain(|name| !section.contains(&format!("`{name}`")));
    assert_eq!(names, [""; 0]);
}
