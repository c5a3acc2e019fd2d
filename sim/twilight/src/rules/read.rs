//! From the shipped data and a study's changes to a [`Rules`].

use std::sync::LazyLock;

use brink_input::{Diagnostic, Node};

use super::effects::Program;
use super::fields::{Fields, number};
use super::{PeriodRules, Rules, SpaceBox, cards, map};
use crate::map::Map;
use crate::side::{BySide, Side};
use crate::state::State;
use crate::vocabulary::{Address, Change, Countries, Filter, Influence, Quantity, Step, Who};

const KEYS: [&str; 18] = [
    "optional_cards",
    "turns",
    "victory_vp",
    "first_side",
    "max_milops",
    "max_ops",
    "china_vp",
    "crisis_coup_is_rolled",
    "exchanged_card_may_go_to_space",
    "lost_battleground_keeps_doorstep",
    "periods",
    "setup",
    "dice",
    "space_track",
    "start",
    "regions",
    "countries",
    "cards",
];

const DICE: [&str; 6] = ["coup", "realignment", "war", "space", "trap", "contest"];
const PERIODS: [&str; 3] = ["early", "mid", "late"];
const MAX_TURNS: i32 = 30;

static DELUXE: LazyLock<Node> = LazyLock::new(|| {
    let files = [
        ("rules.toml", include_str!("../../data/rules.toml")),
        ("map.toml", include_str!("../../data/map.toml")),
        ("cards.toml", include_str!("../../data/cards.toml")),
    ];
    files.iter().fold(Node::empty_table(), |tree, (name, text)| {
        tree.merged(&Node::parse(name, text).expect("the shipped data is valid TOML"))
    })
});

impl Rules {
    /// The Deluxe edition with its optional cards, and no handicap.
    pub fn official() -> Rules {
        Rules::with_changes(&Node::empty_table()).expect("the shipped data is valid")
    }

    /// Everything that [`with_changes`](Self::with_changes) compiles, as one table: the shipped data, the
    /// published variants that `changes` selects, and `changes` itself.
    pub fn source(changes: &Node) -> Result<Node, Diagnostic> {
        changes.check_keys(&KEYS)?;
        Ok(DELUXE.merged(changes))
    }

    /// The Deluxe edition with `changes`, a table such as a study's `[rules]`.
    pub fn with_changes(changes: &Node) -> Result<Rules, Diagnostic> {
        let tree = Rules::source(changes)?;
        let fields = Fields(&tree);
        let (map, board) = map::read(fields.need("regions")?, fields.need("countries")?)?;
        let mut program = Program::new();
        let deck = cards::read(
            fields.need("cards")?,
            &map,
            fields.flag_or("optional_cards", true)?,
            &mut program,
        )?;
        let (setup_scripts, handicap_script) =
            read_setup(fields.need("setup")?, &map, &mut program)?;
        let space_track = read_space_track(fields.need("space_track")?)?;
        let mut ability_boxes = [0; 4];
        for (index, space_box) in space_track.iter().enumerate().rev() {
            if let Some(ability) = space_box.ability {
                ability_boxes[ability as usize] = index + 1;
            }
        }
        let mut rules = Rules {
            map,
            deck,
            lasting: program.lasting,
            start: State::blank(board),
            handicap: BySide::default(),
            turns: fields.number("turns", 1..=MAX_TURNS)?,
            victory_vp: fields.number("victory_vp", 1..=1000)?,
            first_side: Side::read(fields.need("first_side")?)?,
            max_milops: fields.number("max_milops", 0..=20)?,
            max_ops: fields.number("max_ops", 1..=9)?,
            china_vp: fields.number("china_vp", 0..=100)?,
            crisis_coup_is_rolled: fields.flag_or("crisis_coup_is_rolled", false)?,
            exchanged_card_may_go_to_space: fields
                .flag_or("exchanged_card_may_go_to_space", false)?,
            lost_battleground_keeps_doorstep: fields
                .flag_or("lost_battleground_keeps_doorstep", false)?,
            setup_scripts,
            handicap_script,
            ability_boxes,
            steps: program.steps,
            option_names: program.option_names,
            periods: read_each(fields.need("periods")?, PERIODS, read_period)?,
            dice: read_each(fields.need("dice")?, DICE, read_die)?,
            space_track,
        };
        check_periods(&rules, fields.need("periods")?)?;
        rules.start = rules.new_game(Fields::new(
            fields.need("start")?,
            &["vp", "defcon", "space", "china", "influence"],
        )?)?;
        Ok(rules)
    }
}

/// The values of a table that has exactly these keys.
fn read_each<T: std::fmt::Debug, const N: usize>(
    node: &Node,
    keys: [&str; N],
    read: fn(&Node) -> Result<T, Diagnostic>,
) -> Result<[T; N], Diagnostic> {
    node.check_keys(&keys)?;
    let values: Vec<T> = keys.iter().map(|key| read(node.need(key)?)).collect::<Result<_, _>>()?;
    Ok(values.try_into().expect("there is one value a key"))
}

fn read_period(node: &Node) -> Result<PeriodRules, Diagnostic> {
    let fields = Fields::new(node, &["turn", "hand", "rounds"])?;
    Ok(PeriodRules {
        turn: fields.number("turn", 1..=99)?,
        hand: fields.number("hand", 1..=16)? as usize,
        rounds: fields.number("rounds", 1..=15)?,
    })
}

fn check_periods(rules: &Rules, node: &Node) -> Result<(), Diagnostic> {
    let turns = rules.periods.map(|period| period.turn);
    if turns[0] != 1 {
        return Err(node.need("early")?.need("turn")?.error("the Early War must begin on turn 1"));
    }
    if turns[1] > turns[2] {
        return Err(node.error(format!(
            "the Late War (turn {}) cannot begin before the Mid War (turn {})",
            turns[2], turns[1]
        )));
    }
    Ok(())
}

fn read_die(node: &Node) -> Result<Vec<u8>, Diagnostic> {
    match node.list()? {
        [] => Err(node.error("a die needs at least one face")),
        faces => faces.iter().map(|face| Ok(number(face, 0..=100)? as u8)).collect(),
    }
}

fn read_space_track(node: &Node) -> Result<Vec<SpaceBox>, Diagnostic> {
    let read_box = |(index, (key, node)): (usize, &(Node, Node))| {
        if key.text()? != (index + 1).to_string() || index >= 20 {
            return Err(key.error("the boxes must be numbered from 1 without a gap, up to 20"));
        }
        let fields = Fields::new(node, &["name", "ops", "roll", "vp", "ability"])?;
        let vp = fields.optional("vp", |vp| match vp.list()? {
            [first, second] => Ok([number(first, 0..=100)?, number(second, 0..=100)?]),
            _ => Err(vp.error(
                "this takes two numbers: the VP for the first side there, and for the second",
            )),
        })?;
        let ability = fields.get("ability").filter(|ability| ability.as_str() != Some("none"));
        Ok(SpaceBox {
            name: fields.need("name")?.text()?.to_owned(),
            ops: fields.number("ops", 1..=9)?,
            roll: fields.number("roll", 0..=100)?,
            vp: vp.unwrap_or_default(),
            ability: ability.map(Node::decode).transpose()?,
        })
    };
    node.entries()?.iter().enumerate().map(read_box).collect()
}

/// Compiles each side's free set-up, and the placing of a handicap, as if they were events.
fn read_setup(
    node: &Node,
    map: &Map,
    program: &mut Program,
) -> Result<(BySide<Address>, Address), Diagnostic> {
    let fields = Fields::new(node, &["us", "ussr", "handicap_cap"])?;
    let mut placement = |picks: Quantity, countries: Countries| {
        let change = Change::Add(1);
        let effect = Influence {
            change,
            whose: Who::Actor,
            countries,
            picks: Some(picks),
            per_country: u8::MAX,
            may: false,
        };
        let address = program.emit(Step::Influence(effect));
        program.emit(Step::End);
        address
    };
    let mut free = |side: Side| {
        let fields = Fields::new(fields.need(side.id())?, &["influence", "in"])?;
        let countries = Countries { area: map.read_area(fields.need("in")?)?, filters: Vec::new() };
        Ok::<_, Diagnostic>(placement(
            Quantity::Fixed(fields.number("influence", 0..=100)?),
            countries,
        ))
    };
    let scripts = BySide::new(free(Side::Us)?, free(Side::Ussr)?);
    let filters =
        vec![Filter::ActorPresent, Filter::BelowCap(fields.number("handicap_cap", 0..=100)?)];
    Ok((scripts, placement(Quantity::Handicap, Countries { area: map.world, filters })))
}
