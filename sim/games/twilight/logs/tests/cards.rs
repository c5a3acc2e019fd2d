//! The cards and the rules, against cases whose results were worked out from the rules.
//!
//! Each file under `cards/` and `rules/` is a table of lists of position files: `[[fidel]]` starts one.
//! Each file under the repository's `tests/positions/` is one position file, as a user would write it.

use std::path::{Path, PathBuf};

use brink_input::{Diagnostic, Node};
use brink_kernel::{Chance, Game, Observer};
use brink_twilight::{CardSet, Choice, Decision, GameEvent, Rules, Side, State};
use brink_twilight_logs::Positions;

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

    fn saw(&mut self, _: &Rules, _: &State, game_event: GameEvent) {
        if let GameEvent::Event(_, card) = game_event {
            self.fired.insert(card);
        }
    }
}

/// Plays `case`, adds what is wrong with it to `failures`, and gives the events that it fired.
fn play(case: &Node, failures: &mut Vec<String>) -> CardSet {
    let mut watch = Watch::default();
    let mut found = Vec::new();
    match brink_position::play_observed::<Positions>(case, &Node::empty_table(), &mut watch) {
        Ok((played, ..)) => {
            found.extend(played.failures.iter().map(ToString::to_string));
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
fn each_rule_of_the_shipped_study_does_what_the_cookbook_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../..");
    let study = Node::read(root.join("configs/house-rules.toml")).unwrap();
    let cookbook = std::fs::read_to_string(root.join("docs/house-rules.md")).unwrap();
    let recipes = cookbook.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let recipes: Vec<_> = recipes.filter(|lines| lines.lines().count() <= 5).collect();
    let (cases, mut failures) = (&files("tests/house_rules")[0], Vec::new());
    for (name, variant) in study.need("variants").unwrap().entries().unwrap() {
        let (name, rules) = (name.text().unwrap(), variant.without("title"));
        let is_recipe = |lines: &&str| Node::parse("recipe", lines).unwrap() == rules;
        assert!(recipes.iter().any(is_recipe), "the cookbook lacks {name} in five lines");
        for case in cases.need(name).unwrap().list().unwrap() {
            play(&Node::table("rules", rules.clone()).merged(case), &mut failures);
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_position_file_ends_as_it_expects() {
    let mut failures = Vec::new();
    for file in files("../../../../tests/positions") {
        play(&file, &mut failures);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// A new game with a handicap, which a position file cannot give, after each run of placements.
fn set_up(side: Side, handicap: u8, placements: &[(&str, usize)]) -> (Rules, State) {
    set_up_under("", side, handicap, placements)
}

fn changed(changes: &str) -> Result<Rules, Diagnostic> {
    Rules::with_changes(&Node::parse("rules.toml", changes).unwrap())
}

fn set_up_under(
    changes: &str,
    side: Side,
    handicap: u8,
    placements: &[(&str, usize)],
) -> (Rules, State) {
    let rules = changed(changes).unwrap().with_handicap(side, handicap);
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

#[test]
fn the_handicap_cap_can_be_moved_or_lifted() {
    // Iran has stability 2, and starts with 1.
    for (cap, placed, open) in
        [("0", 1, false), ("3", 3, true), ("3", 4, false), ("false", 8, true)]
    {
        let opening = [("poland", 6), ("italy", 7), ("iran", placed)];
        let (rules, state) =
            set_up_under(&format!("setup.handicap_cap = {cap}"), Side::Us, 9, &opening);
        assert_eq!(may_place(&rules, &state, "iran"), open, "cap {cap}, {placed} placed");
    }
}

#[test]
fn the_handicap_cap_can_ignore_the_foe() {
    // Either set-up ends with 6 US influence in Finland, which has stability 4 and 1 Soviet influence.
    for (changes, opening, open) in [
        ("", &[("poland", 6), ("italy", 1), ("finland", 6)][..], true),
        (
            "setup.handicap_cap_counts_foe = false",
            &[("poland", 6), ("italy", 1), ("finland", 6)],
            false,
        ),
        ("rulebook = 'glass'", &[("poland", 7), ("finland", 6)], false),
    ] {
        let (rules, state) = set_up_under(changes, Side::Us, 2, opening);
        assert_eq!(may_place(&rules, &state, "finland"), open, "{changes}");
    }
}

#[test]
fn a_handicap_can_be_made_optional() {
    for (changes, may_stop) in [("", false), ("setup.handicap_may_stop = true", true)] {
        let (rules, state) = set_up_under(changes, Side::Us, 2, &[("poland", 6), ("italy", 7)]);
        assert_eq!(state.choices(&rules).contains(Choice::Pass), may_stop, "{changes}");
    }
}

#[test]
fn impossible_rules_are_refused_at_their_key() {
    let card = |id: &str, event: &str| {
        format!(
            "new_cards.{id} = {{ period = 'early', side = 'us', ops = 1, event = [{event}] }}\n"
        )
    };
    let crowd: String = (0..30).map(|number| card(&format!("extra-{number}"), "")).collect();
    let trigger = |on: &str, effect: &str| {
        card("echo", &format!("{{ lasting.trigger = {{ on = {on}, do = [{effect}] }} }}"))
    };
    let twin = "new_cards.twin = { number = 8, period = 'early', side = 'us', ops = 1 }\n";
    let mut failures = Vec::new();
    for (changes, key) in [
        ("countries.iran.stability = 0", "countries.iran.stability"),
        ("dice.coup = []", "dice.coup"),
        ("dice.contest = [3, 3]", "dice.contest"),
        (
            "periods.early.hand = 16\ncards = { 7.in_deck = false, 8.in_deck = false, 9.in_deck = false, 10.in_deck = false, 11.in_deck = false, 12.in_deck = false, 13.in_deck = false }",
            "periods.early.hand",
        ),
        (&crowd, "new_cards.extra-"),
        (&card("envy", "'exchange-for-highest'"), "new_cards.envy"),
        (&trigger("'coup'", "{ ops = 1 }"), "new_cards.echo"),
        (&trigger("{ event = 'fidel' }", "'replay-discard'"), "new_cards.echo"),
        ("scenario = 'late-war'\nchinese_civil_war = true", "chinese_civil_war"),
        ("chinese_civil_war = true\nstart.china.holder = 'ussr'", "start.china.holder"),
        (
            "chinese_civil_war = true\nstart.influence.chinese-civil-war.ussr = 3",
            "won before the game starts",
        ),
        ("countries.poland.subregions = ['estern-europe']", "`eastern-europe`"),
        ("cards.fiddle.ops = 2", "unknown card `fiddle`"),
        ("cards.fidel.opps = 2", "unknown key `opps`"),
        ("cards.fidel.ops = 0", "cards.fidel.ops"),
        ("victory_points = 10", "victory_points"),
        ("countries.iran.links = ['narnia']", "countries.iran.links"),
        ("countries.iran.links = ['iran']", "countries.iran.links"),
        ("start.defcon = 1", "start.defcon"),
        ("start.vp = 20", "start.vp"),
        ("start.space.us = 9", "start.space.us"),
        ("scenario = 'late-war'\nturns = 5", "turns"),
        (
            "victory_vp = 4\nscenario = 'late-war'",
            "1:14: in `victory_vp`: this does not fit `start.vp`",
        ),
        (
            "scenario = 'late-war'\ncards.nato = { ops = 3, side = 'ussr', number = 21 }",
            "in `cards.nato.side`",
        ),
        ("scenario = 'late-war'\nstart.in_play.us = ['an-evil-empire']", "in `start.in_play.us`"),
        ("scenario = 'late-war'\nstart.starred_kept = ['nato']", "in `start.starred_kept`"),
        ("cards.nato.in_deck = false\nstart.in_play.us = ['nato']", "in `start.in_play.us`"),
        ("cards.fidel.scoring = true", "in `cards.fidel.scoring`"),
        ("cards.fidel.china = true", "in `cards.fidel.china`"),
        (&format!("{twin}cards.8.ops = 3"), "`fidel` or `twin`"),
        (&format!("{twin}start.in_play.ussr = [8]"), "`fidel` or `twin`"),
        (&format!("{twin}cards.nato.event = [{{ bar = 8 }}]"), "`fidel` or `twin`"),
        ("statecraft.lose_one = true", "statecraft"),
        ("new_cards.idea = { side = 'us', ops = 1 }", "period"),
    ] {
        match changed(changes).map_err(|mistake| mistake.to_string()) {
            Ok(_) => failures.push(format!("accepted: {changes}")),
            Err(message) if !message.starts_with("rules.toml:") => {
                failures.push(format!("not in the user's file: {message}"))
            }
            Err(message) if !message.contains(key) => {
                failures.push(format!("`{key}` is not named: {message}"))
            }
            Err(_) => {}
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
