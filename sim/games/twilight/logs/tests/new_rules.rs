//! The house rules that have keys of their own, over many deals; and the mistakes that can be made in writing a rule.

use brink_input::{Diagnostic, Node};
use brink_kernel::{Game, Observer, Visibility, conform};
use brink_twilight::{BySide, CardPurpose, Choice, Decision, Die, Roll, Rules, Side, State};
use brink_twilight_players::Player;

fn compiled(changes: &str) -> Result<Rules, Diagnostic> {
    Rules::with_changes(&Node::parse("rules.toml", changes).unwrap())
}

/// Shows `watch` every choice of 30 long games, with the state before it.
fn watch_games(changes: &str, watch: impl FnMut(&Rules, &State, Choice, u64)) {
    struct Watcher<F>(F, u64);
    impl<F: FnMut(&Rules, &State, Choice, u64)> Observer<Rules> for Watcher<F> {
        fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
            self.0(rules, state, choice, self.1);
        }
    }
    let (rules, mut watcher) = (compiled(changes).unwrap(), Watcher(watch, 0));
    for deal in 0..30 {
        watcher.1 = deal;
        conform(
            &rules,
            &[Player::cautious_random(), Player::cautious_random()],
            1,
            deal,
            &mut watcher,
        )
        .unwrap();
    }
}

#[test]
fn every_twelve_rolls_of_a_side_are_two_of_each_face() {
    let mut rolls = vec![BySide::<Vec<u8>>::default(); 30];
    watch_games("dice.decks = 2\nrerolls.us = 3", |_, state, choice, deal| {
        if let (Decision::Roll(side, _), Choice::Roll(face)) = (state.decision(), choice) {
            rolls[deal as usize][side].push(face);
        }
    });
    let decks = rolls.iter().flat_map(|game| Side::BOTH.map(|side| game[side].chunks_exact(12)));
    let mut decks: Vec<Vec<u8>> = decks.flatten().map(<[u8]>::to_vec).collect();
    assert!(decks.len() > 100 && decks[0] != decks[1]);
    for deck in &mut decks {
        deck.sort_unstable();
        assert_eq!(deck, &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]);
    }
}

#[test]
fn a_die_of_one_side_has_its_own_faces_and_its_own_deck() {
    for decks in ["", "dice.decks = 1"] {
        let mut seen = BySide::<[bool; 10]>::default();
        watch_games(&format!("dice.us.coup = [8, 9]\n{decks}"), |rules, state, choice, _| {
            if let (Decision::Roll(side, roll), Choice::Roll(face)) = (state.decision(), choice) {
                assert_eq!(face > 6, side == Side::Us && matches!(roll, Roll::Coup(_)));
                assert!(state.faces(rules, Side::Us, Die::War).iter().all(|&face| face <= 6));
                seen[side][usize::from(face)] = true;
            }
        });
        assert!(seen[Side::Us][8] && seen[Side::Us][9] && seen[Side::Ussr][6]);
    }
}

#[test]
fn no_deal_leaves_more_scoring_cards_than_the_cap_whatever_else_is_played() {
    for others in ["", "draft = true", "mulligan = 'both'", "scenario = 'late-war'"] {
        let (mut most, mut full_hands) = (0, true);
        watch_games(&format!("max_scoring_cards = 1\n{others}"), |rules, state, _, _| {
            if let Decision::Headline(side) = state.decision() {
                most = most.max((state.hand(side) & rules.deck().scoring()).len());
                full_hands &= state.hand(side).len() >= if state.turn() < 4 { 8 } else { 9 };
            }
        });
        assert_eq!((most, full_hands), (1, true), "{others}");
    }
}

#[test]
fn a_pick_in_the_draft_and_a_new_hand_are_hidden_from_the_foe() {
    let mut hidden = 0;
    watch_games("draft = true\nmulligan = 'both'\nturns = 2", |rules, state, choice, _| {
        if let Decision::Card(side, CardPurpose::Draft)
        | Decision::Draw(side, brink_twilight::Draw::Move) = state.decision()
        {
            assert_eq!(rules.visibility(state, choice, side as usize), Visibility::Open);
            assert_eq!(rules.visibility(state, choice, side.foe() as usize), Visibility::Hidden);
            hidden += 1;
        }
    });
    assert!(hidden > 30 * 16);
}

#[test]
fn a_handicap_in_vp_moves_the_marker_and_cannot_win_the_game() {
    let rules = compiled("handicap_in = 'VP'\nstart.vp = 3").unwrap();
    assert_eq!(Side::BOTH.map(|side| rules.room_for_handicap(side)), [Some(16), Some(22)]);
    let rules = rules.with_handicap(Side::Us, 2).with_handicap(Side::Ussr, 5);
    assert_eq!(rules.start().vp(), -2);
}

#[test]
fn keys_at_their_defaults_are_the_published_rules() {
    let idle = "rerolls.us = 0\ndice.decks = 0\ndice.us.coup = [1, 2, 3, 4, 5, 6]\nmulligan = false\ndraft = false\n\
                start.effects = []\ncountries.peru.on_map = true\nhandicap_in = 'influence'";
    assert_eq!(compiled(idle).unwrap().encoding(), Rules::official().encoding());
}

#[test]
fn a_mistake_in_a_house_rule_is_named_at_its_line() {
    let rule =
        |effect: &str| format!("start.effects = [{{ as = {{ side = 'us', do = [{effect}] }} }}]");
    let on = |trigger: &str, effect: &str| {
        rule(&format!("{{ lasting.trigger = {{ on = {trigger}, do = [{effect}] }} }}"))
    };
    let counters = (0..7).map(|at| format!("c{at}.max = 1")).collect::<Vec<_>>().join(", ");
    let country = |at| format!("n{at} = {{ region = 'asia', stability = 1, links = [] }}");
    let countries = (0..5).map(country).collect::<Vec<_>>().join(", ");
    for (changes, cause) in [
        ("rerolls = 2".to_owned(), "a table"),
        ("rerolls.us = -1".to_owned(), "0 to 100"),
        ("mulligan = 'all'".to_owned(), "side"),
        ("max_scoring_cards = 'one'".to_owned(), "0 to 16"),
        ("dice.us.crisis = [1]".to_owned(), "crisis"),
        ("dice = { decks = 16, coup = [1, 2, 3] }".to_owned(), "keep track"),
        ("dice = { us.contest = [3], ussr.contest = [1] }".to_owned(), "for ever"),
        ("counters.fuel = {}".to_owned(), "at which it stops"),
        ("counters.fuel = { max = 3, start = 4 }".to_owned(), "0 to 3"),
        (format!("counters = {{ {counters} }}"), "at most 6 counters"),
        (format!("new_countries = {{ {countries} }}"), "at most 88 countries"),
        (
            "new_countries.Iran = { region = 'asia', stability = 1, links = [] }".to_owned(),
            "already a country",
        ),
        (
            "new_countries.africa = { region = 'asia', stability = 1, links = [] }".to_owned(),
            "already names",
        ),
        (
            "new_countries.atlantis = { region = 'asia', stability = 1, links = ['mu'] }"
                .to_owned(),
            "`mu`",
        ),
        (
            "new_countries.gaul = { name = 'france', region = 'europe', stability = 1, links = [] }".to_owned(),
            "both called",
        ),
        ("start.influence.peru.us = 1\ncountries.peru.on_map = false".to_owned(), "not on the map"),
        ("start.effects = [{ vp = 1 }]".to_owned(), "needs a side"),
        (
            "start.effects = [{ name = 'Fidel', as = { side = 'us', do.vp = 1 } }]".to_owned(),
            "already a card",
        ),
        (rule("{ vp = 20 }"), "end the game"),
        (rule("'take-round'"), "only an event"),
        (rule("{ add_counter.fuel = 1 }"), "`fuel`"),
        (rule("'reroll'"), "trigger on `roll`"),
        (rule("{ lasting.ops = { amount = -1, ceiling = 2 } }"), "never meets"),
        (rule("{ move_cards = { from = 'hand', to = 'hand', count = 1 } }"), "stay where"),
        (
            rule("{ move_cards = { from = 'draw-pile', to = 'hand', count = 1, may = true } }"),
            "cannot stop early",
        ),
        (on("'turn-start'", "{ vp = 'amount' }"), "has an amount"),
        (on("'turn-start'", "{ add.where = 'triggering' }"), "has a country"),
        (on("'war'", "{ lasting.ban = { on = 'coup', where = 'triggering' } }"), "has a country"),
        (on("'turn-start', in = 'asia'", "{ vp = 1 }"), "means nothing"),
        (on("'roll'", "{ ops = 1 }"), "for ever"),
        (on("'round-end'", "'take-round'"), "for ever"),
    ] {
        let mistake = compiled(&format!("turns = 9\n{changes}")).unwrap_err();
        assert!(mistake.message().contains(cause), "{changes}: {mistake}");
        assert_eq!(
            (mistake.file(), mistake.line()),
            (Some("rules.toml"), Some(2)),
            "{changes}: {mistake}"
        );
    }
}

#[test]
fn a_game_in_which_too_many_triggers_wait_fails_and_says_so() {
    let changes = "start.effects = [{ as = { side = 'us', do = [\
        { lasting.trigger = { on = 'influence-gained', do.milops = 1 } }, \
        { lasting.trigger = { on = 'round-end', do.add.in = 'world' } }] } }]";
    let players = [Player::cautious_random(), Player::cautious_random()];
    let failure = conform(&compiled(changes).unwrap(), &players, 1, 0, &mut ()).unwrap_err();
    assert!(failure.to_string().contains("waiting at once passed"), "{failure}");
}

#[test]
fn a_position_does_not_silently_drop_what_a_rule_does_at_the_start() {
    for effect in ["{ vp = 10 }", "{ lasting = { for_rounds = 3, ops = 1 } }"] {
        let rule = format!(
            "{{ name = 'Mixed', as = {{ side = 'us', do = [{effect}, {{ lasting.ops = 1 }}] }} }}"
        );
        let from = |position: &str| {
            let rules = compiled(&format!("start.effects = [{rule}]")).unwrap();
            rules.starting_from(&Node::parse("position.toml", position).unwrap())
        };
        assert!(
            from("turn = 4").unwrap_err().message().contains("“Mixed” acts when a game begins")
        );
        assert!(from("new_game = true").is_ok());
        assert_eq!(from("vp = 3\nafter_start_effects = true").unwrap().start().vp(), 3);
    }
}
