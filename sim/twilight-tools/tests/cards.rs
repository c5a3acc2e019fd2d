//! The cards and the rules, against cases whose results were worked out from the rules.
//!
//! Each file under `cards/` and `rules/` is a table of lists of position files: `[[fidel]]` starts one.
//! Each file under the repository's `tests/positions/` is one position file, as a user would write it.

use std::path::{Path, PathBuf};

use brink_input::Node;
use brink_kernel::{Chance, Game, Observer};
use brink_twilight::{CardSet, Choice, Decision, Happening, Rules, Side, State};
use brink_twilight_tools::Played;

/// What watching a case shows, beyond where it ends.
#[derive(Default)]
struct Watch {
    fired: CardSet,
    rolls: usize,
    broken_invariant: Option<String>,
}

impl Observer<Rules> for Watch {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        self.rolls += usize::from(matches!(choice, Choice::Roll(_)));
        self.broken_invariant = self.broken_invariant.take().or(state.validate(rules).err());
    }

    fn saw(&mut self, _: &Rules, _: &State, happening: Happening) {
        if let Happening::Event(_, card) = happening {
            self.fired.insert(card);
        }
    }
}

/// Plays `case`, adds what is wrong with it to `failures`, and gives the events that it fired.
fn play(case: &Node, failures: &mut Vec<String>) -> CardSet {
    let mut watch = Watch::default();
    let mut found = Vec::new();
    match Played::observed(case, &Node::empty_table(), &mut watch) {
        Ok(played) => {
            found.extend(played.failures().iter().map(ToString::to_string));
            if let Some(dice) = case.get("dice")
                && dice.one_or_many().len() > watch.rolls
            {
                found.push(dice.error("some of these dice were never rolled").to_string());
            }
        }
        Err(mistake) => found.push(mistake.to_string()),
    }
    if case.get("expect").is_none() {
        found.push(case.error("this case expects nothing").to_string());
    }
    found.extend(watch.broken_invariant.map(|broken| case.error(broken).to_string()));

    let title = case.get("title").and_then(Node::as_str).unwrap_or("A case without a title");
    failures.extend(found.iter().map(|failure| format!("{title}\n{failure}")));
    watch.fired
}

/// Every TOML file in or below `folder`, which is relative to this package.
fn files(folder: &str) -> Vec<Node> {
    let mut paths = Vec::new();
    collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut paths);
    assert!(!paths.is_empty(), "{folder} holds no cases");
    paths.sort();
    paths
        .iter()
        .map(|path| Node::read(path).unwrap_or_else(|mistake| panic!("{mistake}")))
        .collect()
}

fn collect(folder: &Path, paths: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect(&path, paths);
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            paths.push(path);
        }
    }
}

/// Plays every case listed in `folder`, and gives each one's name with the events that it fired.
fn play_lists(folder: &str) -> Vec<(String, CardSet)> {
    let (mut played, mut failures) = (Vec::new(), Vec::new());
    for file in files(folder) {
        for (name, cases) in file.entries().unwrap() {
            for case in cases.list().unwrap() {
                played.push((name.text().unwrap().to_owned(), play(case, &mut failures)));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    played
}

#[test]
fn every_event_does_what_its_card_says() {
    let (played, rules) = (play_lists("tests/cards"), Rules::official());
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
    play_lists("tests/rules");
}

#[test]
fn every_position_file_ends_as_it_expects() {
    let mut failures = Vec::new();
    for file in files("../../tests/positions") {
        play(&file, &mut failures);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// A new game with a handicap, which a position file cannot give, after each run of placements.
fn set_up(side: Side, handicap: u8, placements: &[(&str, usize)]) -> (Rules, State) {
    let rules = Rules::official().with_handicap(side, handicap);
    let (mut state, mut luck) = (rules.start(), Chance::new(1, 0));
    while matches!(state.decision(), Decision::Draw(..)) {
        state.apply(&rules, rules.chance(&state, &mut luck), &mut ());
    }
    for &(country, times) in placements {
        for _ in 0..times {
            assert!(may_place(&rules, &state, country), "nothing can be placed in {country}");
            state.apply(&rules, placement(&rules, country), &mut ());
        }
    }
    (rules, state)
}

fn placement(rules: &Rules, country: &str) -> Choice {
    rules.read_move(&format!("place {country}")).unwrap()
}

fn may_place(rules: &Rules, state: &State, country: &str) -> bool {
    state.choices(rules).contains(placement(rules, country))
}

#[test]
fn a_handicap_comes_last_and_goes_only_where_its_side_already_is() {
    let (rules, state) = set_up(Side::Ussr, 1, &[("hungary", 4), ("poland", 2), ("italy", 7)]);
    assert_eq!(state.decision().chooser(), Some(Side::Ussr));
    for (country, open) in [("hungary", true), ("iraq", true), ("romania", false), ("iran", false)]
    {
        assert_eq!(may_place(&rules, &state, country), open, "{country}");
    }

    let (_, state) = set_up(Side::Us, 2, &[("poland", 6), ("italy", 7), ("iran", 2)]);
    assert_eq!(state.decision(), Decision::Headline(Side::Ussr));
}

#[test]
fn a_handicap_stops_two_beyond_what_control_needs() {
    // Iran has stability 2, so its limit is 4. Finland has 4, and 2 Soviet influence raise its limit to 8.
    let opening = [("poland", 5), ("finland", 1), ("finland", 7), ("iran", 3)];
    let (rules, state) = set_up(Side::Us, 9, &opening);
    assert!(!may_place(&rules, &state, "iran") && may_place(&rules, &state, "finland"));

    let (rules, state) = set_up(Side::Us, 9, &[&opening[..], &[("finland", 1)]].concat());
    assert!(!may_place(&rules, &state, "finland") && may_place(&rules, &state, "uk"));
}
