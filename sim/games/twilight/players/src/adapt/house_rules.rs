//! Random house rules, to fit the shared weights on and to test adapting with.

use brink_kernel::{Stream, mix};
use brink_twilight::Side;

/// The kinds of random rule. They come in rotation, so this many consecutive rules have one of each.
pub const HOUSE_RULE_KINDS: u64 = 40;

/// This many kinds, at the end of the list, change the dice or the map, beside adding a card that uses them.
const BOARD_KINDS: u64 = 5;

/// The number of extra kinds, numbered from `HOUSE_RULE_KINDS` up, which serve only to fit the shared weights.
const TRAINING_ONLY_KINDS: u64 = 8;

const REGIONS: [&str; 6] =
    ["europe", "asia", "middle-east", "africa", "central-america", "south-america"];
const BATTLEGROUNDS: [&str; 8] =
    ["italy", "france", "iran", "egypt", "pakistan", "thailand", "angola", "chile"];
const OTHERS: [&str; 8] =
    ["turkey", "greece", "lebanon", "syria", "afghanistan", "vietnam", "kenya", "peru"];
const CARDS: [&str; 8] = [
    "decolonization",
    "de-stalinization",
    "socialist-governments",
    "liberation-theology",
    "marshall-plan",
    "colonial-rear-guards",
    "the-voice-of-america",
    "grain-sales-to-soviets",
];
const DICE: [&str; 4] = ["[1, 1, 2, 2, 3, 3]", "[3, 4]", "[1, 6]", "[4, 5, 6, 7]"];

/// One new card, and perhaps other changes that go with it.
#[derive(Clone, Debug)]
pub struct HouseRule {
    /// The keys of a study's `[rules]`, as TOML.
    pub changes: String,
    /// The card's event, as TOML.
    pub event: String,
    /// A side that can choose to play that event.
    pub player: Side,
}

struct Picker(Stream);

impl Picker {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.below(items.len())]
    }

    fn area(&mut self) -> &'static str {
        if self.0.below(3) == 0 { "world" } else { self.pick(&REGIONS) }
    }
}

impl HouseRule {
    /// The rule with this number under `seed`. Its card has this `id`.
    pub fn new(seed: u64, number: u64, id: &str) -> HouseRule {
        HouseRule::of_kind(seed, number, number % HOUSE_RULE_KINDS, id)
    }

    /// As [`new`](Self::new), but only from the kinds that just add a card, including the `TRAINING_ONLY_KINDS`.
    pub(crate) fn card(seed: u64, number: u64, id: &str) -> HouseRule {
        let cards = HOUSE_RULE_KINDS - BOARD_KINDS;
        let kind = mix(seed ^ mix(number)) % (cards + TRAINING_ONLY_KINDS);
        HouseRule::of_kind(seed, number, if kind < cards { kind } else { kind + BOARD_KINDS }, id)
    }

    fn of_kind(seed: u64, number: u64, kind: u64, id: &str) -> HouseRule {
        let dice = &mut Picker(Stream::new(mix(seed) ^ number));
        let (mut effects, board) = match kind {
            0..24 => (lasting(kind, dice), String::new()),
            24..35 => (hidden(kind - 24, dice), String::new()),
            35..HOUSE_RULE_KINDS => on_a_new_board(kind - 35, dice),
            _ => (training_only(kind - HOUSE_RULE_KINDS, dice), String::new()),
        };
        // A reward beside a harmful effect, or a price beside a helpful one, makes the choice a real one.
        effects +=
            dice.pick(&["", "", "", ", { vp = 2 }", ", { vp = -1 }", ", { add = { picks = 2 } }"]);
        let player = dice.pick(&Side::BOTH);
        let side = dice.pick(&[player.id(), "neutral"]);
        let deal = format!(", deal_to = '{}'", player.id());
        let event = format!("[{effects}]");
        let changes = format!(
            "{board}new_cards.{id} = {{ period = '{}', side = '{side}', ops = {}, removed_after_event = {}{}, event = {event} }}\n",
            dice.pick(&["early", "early", "early", "mid", "mid", "late"]),
            dice.pick(&[1, 2, 2, 3, 3, 4]),
            dice.pick(&[true, true, false]),
            dice.pick(&["", &deal]),
        );
        HouseRule { changes, event, player }
    }
}

/// A random lasting effect. The side that it applies to is random too, so about half harm the side that plays them.
fn lasting(kind: u64, dice: &mut Picker) -> String {
    let (area, region) = (dice.area(), dice.pick(&REGIONS));
    let amount: i32 = dice.pick(&[-2, -1, -1, 1, 1, 2]);
    let gift = dice.pick(&[
        "{ vp = 1 }",
        "{ vp = -1 }",
        "{ add = { picks = 1, where = 'actor-present' } }",
    ]);
    let mut until = dice.pick(&[
        "until = 'turn-end'",
        "until = 'game-end'",
        "until = 'game-end'",
        "through_turn = 7",
    ]);
    let effect = match kind {
        0 => format!("ops = {amount}"),
        1 => format!("bonus_ops = {{ amount = {}, in = '{area}' }}", amount.abs()),
        2 => format!("coup_roll = {{ amount = {amount}, in = '{area}' }}"),
        3 => format!("realignment_roll = {{ amount = {amount}, in = '{area}' }}"),
        4 => format!("ban = {{ on = 'place', in = '{region}' }}"),
        5 => {
            let actions = dice.pick(&["'coup'", "['coup', 'realign']", "'realign'", "'war'"]);
            format!("ban = {{ on = {actions}, in = '{area}' }}")
        }
        6 => {
            "exempt = { from = ['nato', 'us-japan-mutual-defense-pact'], in = 'world' }".to_owned()
        }
        7 => format!("coups_spare_defcon = '{area}'"),
        8 => format!("battleground = '{region}'"),
        9 => format!("lose_battleground = '{area}'"),
        10 => format!(
            "crisis = {{ cost = {}, us = ['uk', 'japan'], ussr = 'poland' }}",
            2 * amount.abs()
        ),
        11 => format!(
            "trap = {{ ops = {}, escape = {} }}",
            dice.pick(&[1, 2, 3]),
            dice.pick(&[2, 3, 5])
        ),
        12 => format!("rounds = {}", dice.pick(&[7, 8])),
        13 => "open_hand = true".to_owned(),
        14 => "scoring_only = true".to_owned(),
        15 => "goes_first = true".to_owned(),
        16 => "ignores_defcon = true".to_owned(),
        17 => format!("defcon_floor = {}", dice.pick(&[2, 3])),
        18 => format!("void = ['{}', '{}']", dice.pick(&CARDS[..4]), dice.pick(&CARDS[1..5])),
        19 => format!(
            "rescore = {{ region = '{region}', presence = 1, domination = 9, control = 12 }}"
        ),
        20 => format!("trigger = {{ on = 'action-round', do = [{gift}] }}"),
        21 => format!("trigger = {{ on = 'coup', do = [{gift}] }}"),
        22 => format!("trigger = {{ on = 'war-card', do = [{gift}] }}"),
        _ => format!("trigger = {{ on = {{ defcon = 2 }}, do = [{gift}] }}"),
    };
    if matches!(kind, 9 | 14 | 20..) && dice.0.below(3) == 0 {
        until = "until = 'used'";
    }
    let side = dice.pick(&["actor", "actor", "actor", "foe", "foe", "foe", "both"]);
    format!("{{ lasting = {{ side = '{side}', {until}, {effect} }} }}")
}

/// A random effect on the hands, the piles or another card.
fn hidden(kind: u64, dice: &mut Picker) -> String {
    let (card, count) = (dice.pick(&CARDS), dice.pick(&[1, 2, 3]));
    let effect = match kind {
        0 => dice.pick(&["'see-hand'", "'see-scoring-cards'"]).to_owned(),
        1 => format!(
            "{{ random_discard = {{ cards = {count}, fire_own = {} }} }}",
            dice.pick(&[true, false])
        ),
        2 => {
            format!("{{ demand_discard = {{ ops = {}, otherwise = [{{ vp = 3 }}] }} }}", count + 1)
        }
        3 => "{ borrow_card = {} }".to_owned(),
        4 => "'see-hand', 'pick-discard'".to_owned(),
        5 => "'redraw'".to_owned(),
        6 => dice.pick(&["'reclaim-discard'", "'replay-discard'"]).to_owned(),
        7 => dice.pick(&["{ sift_draw_pile = 8 }", "{ burn_cards = 8 }"]).to_owned(),
        8 => "'see-hand', 'order-hand'".to_owned(),
        9 => format!("{{ {} = '{card}' }}", dice.pick(&["take_card", "remove_card"])),
        _ => format!("{{ bar = '{card}' }}"),
    };
    // One in four is done to the side that plays it.
    if dice.0.below(4) == 0 {
        format!("{{ as = {{ side = 'foe', do = [{effect}] }} }}")
    } else {
        effect
    }
}

/// A random effect of one of the `TRAINING_ONLY_KINDS`. Most are triggers, such as on the end of a turn or on scoring.
fn training_only(kind: u64, dice: &mut Picker) -> String {
    let side = dice.pick(&["actor", "actor", "foe", "both"]);
    let lasting = |effect: String| format!("{{ lasting = {{ side = '{side}', {effect} }} }}");
    let (count, amount) = (dice.pick(&[1, 2, 3]), dice.pick(&[-1, 1]));
    match kind {
        0 => format!("{{ move_cards = {{ from = 'draw-pile', to = 'hand', count = {count} }} }}"),
        1 => lasting(format!(
            "until = 'turn-end', trigger = {{ on = 'roll', do.modify_roll = {amount} }}"
        )),
        _ => {
            let on = dice.pick(&[
                "turn-start",
                "turn-end",
                "round-end",
                "control-gained",
                "coup-result",
                "scoring",
                "space-attempt",
            ]);
            let gift = dice.pick(&[
                "{ vp = 1 }",
                "{ vp = -1 }",
                "{ add = { picks = 1, where = 'actor-present' } }",
            ]);
            let until = dice.pick(&["turn-end", "game-end", "game-end", "used"]);
            lasting(format!("until = '{until}', trigger = {{ on = '{on}', do = [{gift}] }}"))
        }
    }
}

/// A card's effects, and the changes to the dice or the map that they depend on.
fn on_a_new_board(kind: u64, dice: &mut Picker) -> (String, String) {
    let (faces, battleground, other) =
        (dice.pick(&DICE), dice.pick(&BATTLEGROUNDS), dice.pick(&OTHERS));
    match kind {
        0 => (
            "{ ops = { amount = 2, for = ['coup', 'realign'], free = true, where = 'non-battleground' } }".to_owned(),
            format!("dice.coup = {faces}\ndice.realignment = {}\n", dice.pick(&DICE)),
        ),
        1 => (
            format!("{{ war = {{ in = '{battleground}', wins_on = 3, vp = 2, milops = 2 }} }}"),
            format!("dice.war = {faces}\ndice.space = {}\n", dice.pick(&DICE)),
        ),
        2 => (
            format!("{{ add = {{ amount = 2, in = '{other}' }} }}"),
            format!("countries.{other}.battleground = true\ncountries.{battleground}.battleground = false\n"),
        ),
        3 => (
            format!("{{ remove = {{ amount = 2, in = '{battleground}' }} }}"),
            format!("countries.{battleground}.stability = {}\nregions.{}.domination = 9\n", dice.pick(&[1, 4]), dice.pick(&REGIONS)),
        ),
        _ => (
            format!("{{ add = {{ amount = 2, in = '{other}' }} }}, {{ set_country = {{ in = '{other}', stability = 3, battleground = true }} }}"),
            String::new(),
        ),
    }
}
