//! Whatever rules are accepted must play to an end, and `standard` must play by the rules that it is given.

mod common;

use brink_input::Node;
use brink_kernel::{Observer, Row, conform, play};
use brink_twilight::{Choice, GameEvent, Rules, Side, State};
use brink_twilight_players::Player;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn rules(changes: &str) -> Result<Rules, brink_input::Diagnostic> {
    Rules::with_changes(&Node::parse("rules", changes)?)
}

fn self_play(rules: &Rules, player: &str, deal: u64, observer: &mut impl Observer<Rules>) -> Row {
    let player = Player::named(player, rules).unwrap();
    play(rules, &[player.clone(), player], 1, deal, observer).unwrap()
}

/// One of `choices`, which are separated by `|`.
fn one_of(choices: &'static str) -> impl Strategy<Value = String> {
    select(choices.split('|').map(|choice| choice.trim().to_owned()).collect::<Vec<_>>())
}

fn name_of(pick: fn(&Rules) -> Vec<String>) -> impl Strategy<Value = String> {
    select(pick(&Rules::official()))
}

fn card() -> impl Strategy<Value = String> {
    name_of(|rules| rules.deck().all().iter().map(|card| rules.card(card).id.clone()).collect())
}

fn country() -> impl Strategy<Value = String> {
    name_of(|rules| {
        rules.map().world().iter().map(|country| rules.map().country(country).id.clone()).collect()
    })
}

/// Effects with no effects within them. `#` stands for a small number, `@` for an area and `$` for a card.
const SIMPLE_EFFECTS: &str = "
    { add = { amount = #, in = '@' } } | { add = { picks = #, per_country = 2, in = '@', where = 'not-foe-controlled' } } |
    { remove = { picks = #, amount = 'all', may = true } } | { remove = { side = 'actor', amount = 'half', in = '@' } } |
    { take_control = { picks = 1, where = { within_links = 2 } } } | { double = { in = '@' } } | { match = { picks = #, in = '@' } } |
    { set = { amount = #, picks = 1, where = 'actor-leads' } } | { vp = # } | { vp = -# } | { vp = { hand = 'foe' } } |
    { defcon = -1 } | { defcon = # } | { set_milops = { foe = # } } | { space = # } | { space = { side = 'foe', vp = false } } |
    { take_china = 'face-up' } | { ops = # } | { ops = { amount = #, for = 'coup', free = true, in = '@' } } |
    { war = { in = '@', wins_on = #, vp = 1, milops = # } } | { score = 'africa' } | { bar = '$' } | { cancel = '$' } |
    { set_country = { in = '@', stability = #, battleground = true } } | { random_discard = { cards = # } } |
    { random_discard = { cards = #, fire_own = true } } | { borrow_card = {} } | { sift_draw_pile = # } | { burn_cards = # } |
    { take_card = '$' } | { remove_card = '$' } | { add_card = '$' } | { postpone = '$' } | 'see-hand' | 'pick-discard' | 'redraw' |
    'reclaim-discard' | 'replay-discard' | 'suppress-event' | 'order-hand' | 'cancel-headline' |
    { lasting = { side = 'foe', ops = -# } } | { lasting = { until = 'turn-end', ops = # } } |
    { lasting = { bonus_ops = { amount = 2, in = '@' } } } | { lasting = { side = 'both', coup_roll = { amount = # } } } |
    { lasting = { side = 'both', until = 'turn-end', ban = { on = ['place', 'coup', 'realign', 'war'] } } } |
    { lasting = { side = 'foe', trap = { ops = #, escape = # } } } | { lasting = { rounds = 9, through_turn = 5 } } |
    { lasting = { side = 'both', until = 'turn-end', crisis = { cost = 1, us = '@', ussr = '@' } } } |
    { lasting = { side = 'foe', until = 'used', scoring_only = true } } | { lasting = { until = 'turn-end', goes_first = true } } |
    { lasting = { defcon_floor = 3 } } | { lasting = { void = '$' } } | { lasting = { side = 'foe', open_hand = true } } |
    { milops = # } | { add_counter.fuel = # } | { set_counter.fuel = { foe_counter = 'fuel' } } | 'take-round' |
    { as = { side = 'foe', do = 'take-round' } } | { vp.product = [{ counter = 'fuel' }, { sum = [#, -3] }] } |
    { lasting = { side = 'foe', for_rounds = #, ops = { amount = -#, floor = 0 } } } |
    { lasting = { side = 'both', for_rounds = #, ops = { amount = #, ceiling = 9 } } } |
    { move_cards = { from = 'draw-pile', to = 'hand', count = # } } | { move_cards = { from = 'hand', to = 'draw-pile', count = #, may = true } } |
    { move_cards = { from = 'foe-hand', to = 'hand', count = 1, by = 'actor', only = { ops_at_least = # } } } |
    { move_cards = { from = 'hand', to = 'foe-hand', count = #, by = 'chance', except = 'scoring' } } |
    { move_cards = { from = 'foe-hand', to = 'draw-pile', count = # } } | { move_cards = { from = 'foe-hand', to = 'discards', count = 1, by = 'foe' } } |
    { move_cards = { from = 'draw-pile', to = 'foe-hand', count = 1, by = 'actor', only = ['actor-events', '$'] } } |
    { move_cards = { from = 'discards', to = 'removed', count = 'cards-moved', only = 'neutral-events' } } |
    { move_cards = { from = 'removed', to = 'draw-pile', count = 'all', only = 'foe-events' } } |
    { vp.cards = { in = 'foe-hand', only = 'scoring' } }";

/// Effects that mean something only in some triggers.
const TRIGGER_EFFECTS: &str = "
    'reroll' | { modify_roll = -# } | { if.die = 'coup', then.modify_roll = 'roll' } | { choose.options = { keep = [], again = 'reroll' } } |
    { add_counter.fuel = 'amount' } | { add = { picks = 1, where = 'triggering' } } | { if = 'coup-lowered-defcon', then.vp = 1 }";

/// Effects with a list of effects, `%`, within them.
const COMPOUND_EFFECTS: &str = "
    { if = { more = ['vp-lead', 0] }, then = %, else = % } | { choose = { by = 'foe', may = true, options = { a = %, b = [] } } } |
    { contest = { replay_ties = true, winner = % } } | { as = { side = 'foe', do = % } } | { demand_discard = { ops = #, otherwise = % } } |
    { lasting = { side = 'both', until = 'turn-end', trigger = { on = 'action-round', do = % } } } |
    { lasting = { side = 'foe', trigger = { on = 'coup', do = % } } } | { lasting = { until = 'used', trigger = { on = { event = '$' }, do = % } } } |
    { if.multiple_of = ['turn', 2], then = % } | { as = { side = 'both', do = % } } |
    { lasting = { side = 'both', for_rounds = #, trigger = { on = 'round-end', do = % } } } |
    { lasting.trigger = { on = 'counter-change', counter = 'fuel', do = % } }";

const CHANGES: &str = "
    rulebook = 'glass' | rulebook = 'glass-early' | edition = 'first' | edition = 'second' | scenario = 'late-war' |
    scenario = 'turn-zero' | chinese_civil_war = true | promo_cards = true | optional_cards = false | turns = # | turns = 1# |
    victory_vp = #0 | victory_vp = # | us_needs_vp = # | draw_goes_to = 'china-card' | first_side = 'us' | max_ops = # | max_milops = # |
    realignment_ignores_defcon = true | realignment_spares_phasing_side = true | mix_placement_and_realignment = true |
    space_roll_is_optional = true | realignment_needs_foe_influence = false | held_discard_before_check = true |
    bans_beat_exemptions = true | crisis_coup_is_rolled = true | exchanged_card_may_go_to_space = true |
    periods.early.hand = # | periods.mid.hand = 1# | periods.early.rounds = # | periods.late.rounds = 1# | periods.mid.turn = # |
    setup.us = { influence = 1#, in = '@' } | setup.handicap_cap = false | start.vp = -# | start.defcon = 2 | start.turn = # |
    start.space = { us = #, ussr = 8 } | start.china.holder = 'none' | start.influence.& = { us = #, ussr = 9# } |
    countries.&.stability = # | countries.&.battleground = true | countries.&.links = ['us', 'ussr'] | regions.europe.control = # |
    regions.africa.control = 'win' | regions.africa.closed_at = 5 | space_track.1 = { ops = 1, roll = 6, vp = [#, #] } |
    dice.coup = [#, #0] | dice.realignment = [#] | dice.war = [0, #] | dice.trap = [6] | dice.contest = [#, 9] | dice.space = [#] |
    cards.$.ops = # | cards.$.side = 'us' | cards.$.period = 'early' | cards.$.in_deck = false | cards.$.deal_to = 'ussr' |
    cards.$.removed_after_event = false | cards.$.event = [] | cards.$.event = % | cards.$.when_played = % | cards.$.stays_on_table = true |
    new_cards.one = { period = 'early', side = 'neutral', ops = #, event = % } |
    new_cards.two = { period = 'early', side = 'us', ops = #, deal_to = 'ussr', event = % } |
    new_cards.three = { period = 'early', side = 'ussr', ops = #, deal_to = 'ussr', event = % } |
    rerolls.us = # | rerolls.ussr = # | dice.decks = # | dice.us.coup = [#, 6] | dice.ussr.realignment = [0, #] | mulligan = 'both' |
    draft = true | max_scoring_cards = 0 | max_scoring_cards = 1 | handicap_in = 'vp' | countries.&.on_map = false |
    new_countries.new-# = { region = 'africa', stability = #, battleground = true, links = ['&', 'us'] } |
    start.effects = [{ as = { side = 'both', do = % } }]";

/// `shape` with its placeholders filled in.
fn filled(
    shape: impl Strategy<Value = String>,
    effects: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    let area = one_of("world | europe | southeast-asia | africa | cuba");
    (shape, 1..=5u8, area, card(), country(), effects).prop_map(
        |(shape, number, area, card, country, effects)| {
            shape
                .replace('#', &number.to_string())
                .replace('@', &area)
                .replace('$', &card)
                .replace('&', &country)
                .replace('%', &effects)
        },
    )
}

fn effects() -> impl Strategy<Value = String> {
    let list = |effects: Vec<String>| format!("[{}]", effects.join(", "));
    let simple = filled(one_of(SIMPLE_EFFECTS), Just(String::new())).boxed();
    let effect = simple.prop_recursive(2, 6, 2, move |inner| {
        filled(one_of(COMPOUND_EFFECTS), prop::collection::vec(inner, 1..3).prop_map(list))
    });
    prop::collection::vec(effect, 1..4).prop_map(list)
}

/// A rule for the whole game, on any of the triggers that are written as a word.
fn house_rule() -> impl Strategy<Value = String> {
    let is_trigger = |word: &&str| {
        rules(&format!("cards.fidel.event.lasting.trigger = {{ on = '{word}', do = [] }}")).is_ok()
    };
    let triggers: Vec<_> = Rules::vocabulary().into_iter().filter(is_trigger).collect();
    assert!(triggers.len() > 30);
    let own = filled(one_of(TRIGGER_EFFECTS), Just(String::new())).boxed();
    let trigger = prop_oneof![3 => select(triggers), 1 => Just("roll")];
    let rule = (trigger, prop_oneof![effects(), own]).prop_map(|(on, effects)| {
        format!(
            "{{ as = {{ side = 'both', do.lasting.trigger = {{ on = '{on}', do = {effects} }} }} }}"
        )
    });
    let is_valid = |rule: &String| rules(&format!("{FUEL}\nstart.effects = {rule}")).is_ok();
    prop::collection::vec(rule, 1..8).prop_map(move |rules| {
        format!(
            "start.effects = [{}]",
            rules.into_iter().filter(is_valid).collect::<Vec<_>>().join(", ")
        )
    })
}

const FUEL: &str = "counters.fuel = { start = 1, min = -3, max = 9 }";

/// Each change is laid over the last, and one that is refused is left out.
fn valid_rules() -> impl Strategy<Value = String> {
    let new_card = filled(
        one_of("new_cards.card-#-& = { period = 'early', side = 'neutral', ops = #, event = % }"),
        effects(),
    );
    let change =
        prop_oneof![3 => filled(one_of(CHANGES), effects()), 1 => new_card, 1 => house_rule()];
    prop::collection::vec(change, 1..14).prop_map(|changes| {
        let add = |valid: Node, change: &String| {
            let changed = valid.merged(&Node::parse("change", change).unwrap());
            if Rules::with_changes(&changed).is_ok() { changed } else { valid }
        };
        changes.iter().fold(Node::parse("change", FUEL).unwrap(), add).to_toml()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn any_valid_rules_conform_with_every_player(changes in valid_rules(), side in select(&Side::BOTH[..]), handicap in 0..6u8) {
        let rules = rules(&changes).unwrap().with_handicap(side, handicap);
        // Even a brisk search is slow, so `expert` plays one case in six.
        let names = Player::NAMES.iter().filter(|&&name| name != "expert" || handicap == 0);
        let named = names.map(|name| common::brisk(name, &rules));
        for player in named.chain([Player::cautious_random().into()]) {
            for deal in 0..2 {
                // Doubling influence over and over, or a flood of triggers, can pass what a game can count, and then it rightly fails.
                let failure = conform(&rules, &[player.clone(), player.clone()], 1, deal, &mut ()).err();
                prop_assert_eq!(failure.filter(|failure| !failure.to_string().contains("the most that Brink can count")), None);
            }
        }
    }
}

/// Counts the choices and the happenings that pass a test.
struct Counter<C, H>(C, H, usize);

impl<C: Fn(&Rules, Choice) -> bool, H: Fn(&State, GameEvent) -> bool> Observer<Rules>
    for Counter<C, H>
{
    fn chose(&mut self, rules: &Rules, _: &State, _: Option<usize>, choice: Choice) {
        self.2 += usize::from(self.0(rules, choice));
    }

    fn saw(&mut self, _: &Rules, state: &State, game_event: GameEvent) {
        self.2 += usize::from(self.1(state, game_event));
    }
}

/// How often `standard` makes any of `moves` in 40 games.
fn times_played(changes: &str, moves: &[&str]) -> usize {
    let rules = rules(changes).unwrap();
    let mut counter = Counter(
        |rules: &Rules, choice| moves.contains(&rules.notation(choice).as_str()),
        |_: &State, _| false,
        0,
    );
    (0..40).for_each(|deal| _ = self_play(&rules, "standard", deal, &mut counter));
    counter.2
}

#[test]
fn standard_values_a_new_card_by_what_it_does() {
    let with_event = |event: &str| {
        let card = format!(
            "turns = 1\nnew_cards.new = {{ period = 'early', side = 'us', ops = 1, deal_to = 'us', event = [{event}] }}"
        );
        times_played(&card, &["event new", "headline new"])
    };
    assert!(with_event("{ vp = 6 }") >= 36);
    assert!(with_event("{ lasting = { side = 'foe', until = 'turn-end', ops = -3 } }") >= 36);
    assert!(with_event("{ vp = -6 }") <= 1);
}

#[test]
fn standard_spends_one_op_to_win_the_chinese_civil_war_and_the_china_card() {
    let all_but_won =
        "chinese_civil_war = true\nturns = 3\nstart.influence.chinese-civil-war.ussr = 2";
    assert!(times_played(all_but_won, &["place chinese-civil-war"]) >= 36);
}

#[test]
fn standard_never_uses_wargames_short_of_the_late_wars_line() {
    let rules = rules(
        "scenario = 'late-war'\nstart.vp = 10\ncards.wargames.deal_to = 'us'\nstart.defcon = 2",
    )
    .unwrap();
    let us_stops = |state: &State, game_event| {
        matches!(game_event, GameEvent::Over(_, brink_twilight::Ending::Wargames))
            && state.phasing() == Side::Us
    };
    let mut counter = Counter(|_: &Rules, _| false, us_stops, 0);
    (0..40).for_each(|deal| _ = self_play(&rules, "standard", deal, &mut counter));
    assert_eq!(counter.2, 0);
    let without_line = "scenario = 'late-war'\nstart.vp = 10\ncards.wargames.deal_to = 'us'\nstart.defcon = 2\nus_needs_vp = false";
    assert!(times_played(without_line, &["option end-game"]) >= 36);
}

#[test]
fn rules_that_change_nothing_give_the_same_games() {
    let same = rules("turns = 10\ncards.'Red Scare/Purge'.ops = 4\ncountries.'W. Germany'.stability = 4\nedition = 'Deluxe'").unwrap();
    for deal in 0..10 {
        assert_eq!(
            self_play(&same, "standard", deal, &mut ()),
            self_play(&Rules::official(), "standard", deal, &mut ())
        );
    }
}
