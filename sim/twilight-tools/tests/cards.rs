//! Every card's event, against cases written from the cards and the rulebook.
//!
//! Each file under `cards/` and `rules/` is a table of lists of position files: `[[fidel]]` starts one.

use std::path::Path;

use brink_input::Node;
use brink_kernel::Observer;
use brink_twilight::{CardSet, Happening, Rules, State};
use brink_twilight_tools::Played;

#[derive(Default)]
struct Fired(CardSet);

impl Observer<Rules> for Fired {
    fn saw(&mut self, _: &Rules, _: &State, happening: Happening) {
        if let Happening::Event(_, card) = happening {
            self.0.insert(card);
        }
    }
}

/// Plays every case in `folder`, and gives each one's name with the events that it fired.
fn play_cases(folder: &str) -> Vec<(String, CardSet)> {
    let (mut played, mut failures) = (Vec::new(), Vec::new());
    for entry in
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder).read_dir().unwrap()
    {
        let file = Node::read(entry.unwrap().path()).unwrap_or_else(|mistake| panic!("{mistake}"));
        for (name, cases) in file.entries().unwrap() {
            for case in cases.list().unwrap() {
                if case.get("expect").is_none() {
                    failures.push(case.error("this case expects nothing").to_string());
                }
                let mut fired = Fired::default();
                match Played::observed(case, &Node::empty_table(), &mut fired) {
                    Ok(result) => {
                        failures.extend(result.failures().iter().map(ToString::to_string))
                    }
                    Err(mistake) => failures.push(mistake.to_string()),
                }
                played.push((name.text().unwrap().to_owned(), fired.0));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    played
}

#[test]
fn every_event_does_what_its_card_says() {
    let (played, rules) = (play_cases("cards"), Rules::official());
    let untested: Vec<&str> = (rules.deck().all().iter())
        .filter(|&card| Some(card) != rules.deck().china())
        .filter(|&card| {
            !played.iter().any(|(name, fired)| *name == rules.card(card).id && fired.contains(card))
        })
        .map(|card| rules.card(card).id.as_str())
        .collect();
    assert!(untested.is_empty(), "no case fires {untested:?}");
}

#[test]
fn the_rules_outside_the_cards_hold() {
    assert!(!play_cases("rules").is_empty());
}
