//! House rules in combination: with a scenario, with a position, and with cards that share a name.

use brink_input::{Diagnostic, Node};
use brink_kernel::{Chance, Game, Uniform, conform, play};
use brink_twilight::{Decision, Rules, Side, State};
use brink_twilight_logs::{Positions, study_rules};

fn compiled(changes: &str) -> Result<Rules, Diagnostic> {
    study_rules(&Node::parse("rules.toml", changes).unwrap())
}

/// The rules, and their state at the first choice of a side.
fn dealt(changes: &str) -> (Rules, State) {
    let rules = compiled(changes).unwrap();
    let (mut state, mut luck) = (rules.start(), Chance::new(1, 0));
    while state.decision().chooser().is_none() {
        state.apply(&rules, rules.chance(&state, &mut luck), &mut ());
    }
    (rules, state)
}

/// The fingerprints of some random games, each of which must conform.
fn games(changes: &str) -> Vec<i64> {
    let rules = compiled(changes).unwrap();
    let play = |deal| conform(&rules, &[Uniform; 2], 1, deal, &mut ()).unwrap().fingerprint;
    (0..20).map(play).collect()
}

fn us_influence(rules: &Rules, state: &State, country: &str) -> i32 {
    state.board().influence(Side::Us, rules.map().named(country).unwrap())
}

#[test]
fn a_card_taken_out_drops_out_of_the_late_war() {
    let changes =
        "scenario = 'late-war'\ncards = { nato.in_deck = false, bear-trap.in_deck = false }";
    let (rules, state) = dealt(changes);
    let in_play = state.in_play(&rules, Side::Us);
    assert_eq!(in_play, ["marshall-plan", "us-japan-mutual-defense-pact"]);
    let cards = state.draw_pile() | state.hand(Side::Us) | state.hand(Side::Ussr) | state.removed();
    assert!(
        ["nato", "bear-trap"].iter().all(|id| !cards.contains(rules.deck().named(id).unwrap()))
    );
    games(changes);
}

/// A baseline may hold any of these for the sake of one of its variants.
#[test]
fn keys_that_do_not_apply_change_nothing() {
    for (base, idle) in [
        ("", "dice.crisis = [6]"),
        ("", "start.starred_kept = ['fidel']"),
        ("", "cards.duck-and-cover.stays_on_table = true"),
        ("cards.fidel.in_deck = false", "cards.fidel.deal_to = 'us'"),
        ("cards.shuttle-diplomacy.event = []", "cards.shuttle-diplomacy.stays_on_table = true"),
    ] {
        assert_eq!(games(base), games(&format!("{base}\n{idle}")), "{idle}");
    }
    let kept =
        |cards: &str| games(&format!("scenario = 'late-war'\nstart.starred_kept = [{cards}]"));
    assert_eq!(kept("'fidel'"), kept("'fidel', 'duck-and-cover'"));
}

#[test]
fn a_shared_name_or_number_means_the_id_or_else_the_one_card_in_the_deck() {
    let copy = |id: &str, name: &str| {
        format!(
            "new_cards.{id} = {{ name = '{name}', number = 8, period = 'mid', side = 'us', ops = 1 }}\n"
        )
    };
    let (twin, two) = (copy("twin", "FIDEL"), copy("one", "Raul") + &copy("two", "Raul"));
    for (changes, name, meant) in [
        (twin.clone(), "FIDEL", Some("fidel")),
        (twin.clone(), "8", None),
        (twin.clone() + "cards.fidel.in_deck = false", "8", Some("twin")),
        (twin.clone() + "cards.twin.in_deck = false", "8", Some("fidel")),
        (two, "Raul", None),
        (String::new(), "98", Some("aldrich-ames-remix")),
        ("edition = 'second'".to_owned(), "98", Some("aldrich-ames")),
    ] {
        let rules = compiled(&changes).unwrap();
        let found = rules.deck().named(name).map(|card| rules.card(card).id.as_str());
        assert_eq!(found, meant, "{name} under {changes}");
    }

    let file = Node::parse("position", "hands.ussr = ['fidel']\nmoves = ['event 8']").unwrap();
    let mistake = brink_position::play::<Positions>(&file, &Node::parse("rules", &twin).unwrap())
        .unwrap_err();
    assert!(mistake.message().contains("`fidel` or `twin`"), "{mistake}");
}

#[test]
fn a_position_replaces_the_start_of_the_late_war_and_keeps_its_victory_line() {
    let changes =
        "scenario = 'late-war'\nstart.position = { turn = 9, vp = 3, influence.iran.us = 1 }";
    let (rules, state) = dealt(changes);
    assert_eq!((state.turn(), state.vp(), state.space(Side::Us)), (9, 3, 0));
    assert_eq!(["iran", "uk"].map(|country| us_influence(&rules, &state, country)), [1, 0]);
    assert!(state.in_play(&rules, Side::Us).is_empty() && state.removed().is_empty());
    assert_eq!(rules.us_needs_vp(), Some(20));
    games(changes);
}

#[test]
fn a_new_game_position_changes_the_start_of_a_scenario() {
    let position = "start.position = { new_game = true, vp = 3, influence.iran.us = 1 }";
    let changes = format!("scenario = 'late-war'\n{position}");
    let (rules, state) = dealt(&changes);
    assert_eq!((state.turn(), state.vp(), state.space(Side::Us)), (8, 3, 6));
    assert_eq!(["iran", "uk"].map(|country| us_influence(&rules, &state, country)), [1, 5]);
    assert!(state.removed().contains(rules.deck().named("fidel").unwrap()));
    assert!(state.in_play(&rules, Side::Us).contains(&"nato".to_owned()));
    games(&changes);

    let changes = format!("scenario = 'turn-zero'\n{position}");
    let (_, state) = dealt(&changes);
    assert!(matches!(state.decision(), Decision::Statecraft(_)) && state.vp() == 3);
    games(&changes);
}

#[test]
fn a_later_position_skips_turn_zero_and_leaves_the_civil_war_open() {
    let changes = "scenario = 'turn-zero'\nchinese_civil_war = true\nstart.position.turn = 2";
    let (_, state) = dealt(changes);
    assert_eq!((state.decision(), state.china()), (Decision::Round(Side::Ussr), None));
    games(changes);
}

#[test]
fn a_start_laid_over_a_position_is_refused_where_it_would_be_ignored() {
    for (position, key, accepted) in [
        ("turn = 5", "vp = 2", false),
        ("turn = 5", "influence.iran.us = 3", false),
        ("new_game = true, vp = 1", "vp = 2", false),
        ("new_game = true", "vp = 2", true),
        ("turn = 5", "china.holder = 'us'", true),
        ("turn = 5, vp = 2", "vp = 2", true),
        ("turn = 5", "defcon = 5", true),
    ] {
        let (position, key) =
            (format!("start.position = {{ {position} }}"), format!("start.{key}"));
        let line = compiled(&format!("{position}\n{key}")).err().map(|mistake| mistake.line());
        assert_eq!(line, (!accepted).then_some(Some(2)), "{position} {key}");
        assert_eq!(compiled(&format!("{key}\n{position}")).is_ok(), accepted, "{key} {position}");
        // A variant's position may replace the baseline's start.
        let [baseline, variant] = [&key, &position].map(|text| Node::parse("rules", text).unwrap());
        assert!(study_rules(&baseline.merged(&variant)).is_ok(), "{key} {position}");
    }
}

#[test]
fn influence_past_255_fails_the_game_and_refuses_the_position() {
    // 64 influence is doubled twice, to 256.
    let file = |influence: u8, last: &str| {
        format!(
            "influence.cuba.ussr = {influence}\nhands.ussr = ['fidel']\n\
             rules.cards.fidel.event = [{{ double.in = 'cuba' }}, {{ double.in = 'cuba' }}, {last}]"
        )
    };
    let played = |text: String| {
        let file = Node::parse("position", &(text + "\nmoves = ['event fidel']")).unwrap();
        brink_position::play::<Positions>(&file, &Node::empty_table())
    };
    let full = played(file(63, "{ add = { amount = 3, in = 'cuba' } }")).unwrap();
    assert_eq!(full.json["influence"]["cuba"]["ussr"], 255);
    let mistake = played(file(64, "")).unwrap_err();
    assert!(mistake.message().contains("USSR influence in Cuba passed 255"), "{mistake}");
    assert_eq!(mistake.line(), Some(4));

    let many = "{ add = { in = 'iran', per_country = 'any', picks.influence = { side = 'ussr', in = 'world' } } }";
    let mistake = played(file(63, many) + "\ninfluence.iraq.ussr = 4").unwrap_err();
    assert!(mistake.message().contains("picks in an event passed 255"), "{mistake}");

    // The USSR's only headline does the same.
    let doubling = "when_played = [{ as = { side = 'ussr', do = [{ double.in = 'cuba' }, { double.in = 'cuba' }] } }]";
    let rules = compiled(&format!(
        "start.position = {{ round = 0, influence.cuba.ussr = 64, hands.ussr = ['nasser'] }}\n\
         cards.nasser.{doubling}"
    ))
    .unwrap();
    let failure = play(&rules, &[Uniform; 2], 1, 0, &mut ()).unwrap_err();
    assert!(failure.to_string().starts_with("USSR influence in Cuba passed 255"), "{failure}");
}

#[test]
fn a_study_deals_the_hand_that_its_position_does_not_give() {
    // In turn 5 a hand is 9 cards, less the headline and one for each round that its side has begun.
    for (position, us, ussr, decision) in [
        ("round = 0, hands.us = ['nato']", 1, 9, Decision::Headline(Side::Ussr)),
        ("round = 3, hands.USA = ['nato']", 1, 6, Decision::Round(Side::Ussr)),
        ("round = 3, to_play = 'us', hands.us = ['nato']", 1, 5, Decision::Round(Side::Us)),
        ("round = 3, hands = {}", 6, 6, Decision::Round(Side::Ussr)),
        (
            "round = 3, hands.ussr = ['fidel'], moves = 'event fidel'",
            6,
            0,
            Decision::Round(Side::Us),
        ),
        ("round = 3, hands.ussr = ['fidel'], moves = 'ops fidel'", 6, 0, Decision::Ops(Side::Ussr)),
        ("round = 3, moves = 'ops the-china-card'", 6, 5, Decision::Ops(Side::Ussr)),
        // These say what is to become of both hands.
        ("round = 3, hands = { us = ['nato'], ussr = [] }", 1, 0, Decision::Round(Side::Ussr)),
        ("round = 3, hands.us = ['nato'], deal = false", 1, 0, Decision::Round(Side::Ussr)),
        ("round = 3, hands.us = ['nato'], deal = true", 6, 6, Decision::Round(Side::Ussr)),
    ] {
        let changes = format!("start.position = {{ turn = 5, {position} }}");
        let (_, state) = dealt(&changes);
        let found = (state.hand(Side::Us).len(), state.hand(Side::Ussr).len(), state.decision());
        assert_eq!(found, (us, ussr, decision), "{position}");
        games(&changes);
    }

    // Each game has a deal of its own, after the moves too.
    let rules =
        compiled("start.position = { hands.ussr = ['fidel'], moves = 'ops fidel' }").unwrap();
    let first_card = |deal| rules.chance(&rules.start(), &mut Chance::new(1, deal));
    assert!((1..10).any(|deal| first_card(deal) != first_card(0)));
}

#[test]
fn a_move_that_depends_on_a_hand_yet_to_be_dealt_is_refused() {
    let changes = |card: &str, more: &str| {
        format!(
            "[start.position]\nturn = 7\nhands.ussr = ['{card}', 'comecon']\nmoves = [\n'event {card}']\n{more}"
        )
    };
    // The US would discard at random, show its hand, hand over a card, or show its scoring cards.
    for card in ["terrorism", "aldrich-ames-remix", "missile-envy", "the-cambridge-five"] {
        let mistake = compiled(&changes(card, "")).unwrap_err();
        assert!(mistake.message().contains("the hand of the US,"), "{card}: {mistake}");
        assert_eq!(mistake.line(), Some(5));
    }
    compiled(&changes("nasser", "")).unwrap();
    // The US has yet to answer, and does so from the hand that it is dealt.
    compiled(&changes("blockade", "")).unwrap();
    compiled(&changes("terrorism", "hands.us = []")).unwrap();
    let last =
        "turn = 2, round = 6, to_play = 'us', hands.us = ['nato'], moves = 'space nato', dice = 6";
    assert_eq!(dealt(&format!("start.position = {{ {last} }}")).1.turn(), 3);
}

#[test]
fn a_hand_to_be_dealt_and_an_empty_one_are_different_rules() {
    let hands = ["hands.us = []", "hands.ussr = []", "hands = { us = [], ussr = [] }", "vp = 0"];
    let encoding = |hands| compiled(&format!("start.position = {{ {hands} }}")).unwrap().encoding();
    assert_eq!(std::collections::BTreeSet::from(hands.map(encoding)).len(), hands.len());
}

/// Every key has a default, so a file whose text was lost would otherwise be an empty board.
#[test]
fn an_empty_position_is_refused() {
    let file = Node::parse("position", "# Nothing.\n").unwrap();
    let alone = brink_position::play::<Positions>(&file, &Node::empty_table()).unwrap_err();
    for mistake in [alone, compiled("start.position = {}").unwrap_err()] {
        assert!(mistake.message().contains("this position is empty"), "{mistake}");
    }
}

#[test]
fn an_event_that_needs_any_of_two_things_can_occur_with_either() {
    let can_occur = |verb: &str, controlled: &[&str]| {
        let needs = "[{ controls = 'cuba' }, { controls = 'haiti' }]";
        let start = controlled.iter().map(|id| format!("start.influence.{id}.ussr = 3\n"));
        let start: String = start.collect();
        let (rules, state) = dealt(&format!("{start}cards.fidel.needs.{verb} = {needs}"));
        state.can_occur(&rules, rules.deck().named("fidel").unwrap(), Side::Ussr)
    };
    let boards: [&[&str]; 4] = [&[], &["cuba"], &["haiti"], &["cuba", "haiti"]];
    assert_eq!(boards.map(|board| can_occur("any", board)), [false, true, true, true]);
    assert_eq!(boards.map(|board| can_occur("all", board)), [false, false, false, true]);
}
