//! From the merged data to a [`Rules`].

use brink_input::{Diagnostic, Node};

use super::feasible::{self, PERIODS};
use super::layers::SELECTORS;
use super::program::Program;
use super::switches::Switches;
use super::{DrawRule, PeriodRules, Rules, SpaceBox, cards, counters, dice, house_rules, map};
use crate::map::Map;
use crate::side::{BySide, Side};
use crate::state::State;
use crate::turn_zero::{MAX_STATECRAFT, Statecraft};
use crate::vocabulary::{Address, Change, Countries, Filter, Influence, Quantity, Step, Who};

const MAX_TURNS: i32 = 30;

impl Rules {
    /// The Deluxe edition with its optional cards, and no handicap.
    pub fn official() -> Rules {
        Rules::with_changes(&Node::empty_table()).expect("the shipped data is valid")
    }

    /// The Deluxe edition with `changes`, a table such as a study's `[rules]`.
    pub fn with_changes(changes: &Node) -> Result<Rules, Diagnostic> {
        Rules::compile(changes)
            .map_err(|mistake| mistake.blamed_on(changes, &SELECTORS, Rules::compile))
    }

    fn compile(changes: &Node) -> Result<Rules, Diagnostic> {
        let tree = Rules::source(changes)?;
        let fields = &tree;
        let switches = Switches::read(fields)?;
        let (map, board) = map::read(
            fields.need("regions")?,
            fields.need("countries")?,
            switches.chinese_civil_war,
        )?;
        let mut program = Program::new();
        let dice = dice::read(fields.need("dice")?)?;
        counters::read(&house_rules::counters(fields)?, &mut program)?;
        let (cards, house_rules) = (fields.need("cards")?, house_rules::read(fields)?);
        let deck = cards::read(cards, &house_rules, &map, switches.optional_cards, &mut program)?;
        let (setup_scripts, handicap_script) =
            read_setup(fields.need("setup")?, &map, &mut program)?;
        let (statecraft, lose_statecraft) = fields
            .optional("statecraft", |node| read_statecraft(node, &mut program))?
            .unwrap_or_default();
        let space_track = read_space_track(fields.need("space_track")?)?;
        let us_needs_vp = fields.get("us_needs_vp").filter(|node| node.as_bool() != Some(false));
        let mut unstarted = State::blank(board);
        for (counts, counter) in unstarted.counters.iter_mut().zip(&program.counters) {
            *counts = BySide::from_fn(|side| counter.start[side] as i8);
        }
        let mut rules = Rules {
            map,
            deck,
            lasting: program.lasting,
            switches,
            unstarted,
            start: unstarted,
            handicap_in_vp: fields.need("handicap_in")?.one_of("unit", ["influence", "vp"])? == 1,
            max_scoring_cards: super::house_rules::max_scoring_cards(fields)?,
            counters: program.counters,
            resumes_at: None,
            handicap: BySide::default(),
            turns: fields.need_number("turns", 1..=MAX_TURNS)?,
            victory_vp: fields.need_number("victory_vp", 1..=1000)?,
            us_needs_vp: us_needs_vp.map(|node| node.number(-1000..=1000)).transpose()?,
            draw_rule: fields.need("draw_goes_to")?.decode::<DrawRule>()?,
            first_side: Side::read(fields.need("first_side")?)?,
            max_milops: fields.need_number("max_milops", 0..=20)?,
            max_ops: fields.need_number("max_ops", 1..=9)?,
            china_vp: fields.need_number("china_vp", 0..=100)?,
            setup_scripts,
            handicap_script,
            statecraft,
            lose_statecraft,
            ability_boxes: ability_boxes(&space_track, fields.need("space_track")?)?,
            steps: program.steps.all,
            option_names: program.option_names,
            periods: read_periods(fields.need("periods")?)?,
            dice,
            space_track,
        };
        rules.read_start(fields.need("start")?)?;
        feasible::check(&rules, &tree, changes)?;
        Ok(rules)
    }
}

fn read_periods(node: &Node) -> Result<[PeriodRules; 3], Diagnostic> {
    node.check_keys(&PERIODS)?;
    let [early, mid, late] = PERIODS.map(|key| read_period(node.need(key)?));
    Ok([early?, mid?, late?])
}

fn read_period(node: &Node) -> Result<PeriodRules, Diagnostic> {
    let fields = node.fields(&["turn", "hand", "rounds"])?;
    Ok(PeriodRules {
        turn: fields.need_number("turn", 1..=99)?,
        hand: fields.need_number("hand", 1..=16)? as usize,
        rounds: fields.need_number("rounds", 1..=15)?,
    })
}

fn read_space_track(node: &Node) -> Result<Vec<SpaceBox>, Diagnostic> {
    let read_box = |(index, (key, node)): (usize, &(Node, Node))| {
        if key.text()? != (index + 1).to_string() || index >= 20 {
            return Err(key.error("the boxes must be numbered from 1 without a gap, up to 20"));
        }
        let fields = node.fields(&["name", "ops", "roll", "vp", "ability"])?;
        let vp = fields.optional("vp", |vp| match vp.list()? {
            [first, second] => Ok([first.number(0..=100)?, second.number(0..=100)?]),
            _ => Err(vp.error(
                "this takes two numbers: the VP for the first side there, and for the second",
            )),
        })?;
        let ability = fields.get("ability").filter(|ability| ability.as_str() != Some("none"));
        Ok(SpaceBox {
            name: fields.need("name")?.text()?.to_owned(),
            ops: fields.need_number("ops", 1..=9)?,
            roll: fields.need_number("roll", 0..=100)?,
            vp: vp.unwrap_or_default(),
            ability: ability.map(Node::decode).transpose()?,
        })
    };
    node.entries()?.iter().enumerate().map(read_box).collect()
}

fn ability_boxes(track: &[SpaceBox], node: &Node) -> Result<[usize; 4], Diagnostic> {
    let mut boxes = [0; 4];
    for (number, ability) in
        (1..).zip(track).filter_map(|(number, space_box)| Some((number, space_box.ability?)))
    {
        let earlier = std::mem::replace(&mut boxes[ability as usize], number);
        if earlier != 0 {
            return Err(node
                .error(format!("boxes {earlier} and {number} have the same ability"))
                .with_help("give one of them `ability = \"none\"`"));
        }
    }
    Ok(boxes)
}

/// Compiles each side's free set-up, and the placing of a handicap, as if they were events.
fn read_setup(
    node: &Node,
    map: &Map,
    program: &mut Program,
) -> Result<(BySide<Address>, Address), Diagnostic> {
    let fields = node.fields(&[
        "us",
        "ussr",
        "handicap_cap",
        "handicap_cap_counts_foe",
        "handicap_may_stop",
    ])?;
    let mut placement = |picks: Quantity, countries: Countries, may: bool, then: Step| {
        let effect = Influence {
            change: Change::Add(1),
            whose: Who::Actor,
            countries,
            picks: Some(picks),
            per_country: u8::MAX,
            may,
        };
        [Step::Influence(effect), then, Step::End].map(|step| program.emit(step))[0]
    };
    let mut free = |side: Side| {
        let fields = fields.need(side.id())?.fields(&["influence", "in"])?;
        let countries = Countries { area: map.read_area(fields.need("in")?)?, filters: Vec::new() };
        Ok::<_, Diagnostic>(placement(
            Quantity::Fixed(fields.need_number("influence", 0..=100)?),
            countries,
            false,
            Step::SetUpDone,
        ))
    };
    let scripts = BySide::new(free(Side::Us)?, free(Side::Ussr)?);

    let (mut filters, cap) = (vec![Filter::ActorPresent], fields.need("handicap_cap")?);
    let counts_foe = fields.flag_or("handicap_cap_counts_foe", true)?;
    if cap.as_bool() != Some(false) {
        filters.push(Filter::BelowCap { cap: cap.number(0..=100)?, counts_foe });
    }
    let may = fields.flag_or("handicap_may_stop", false)?;
    Ok((
        scripts,
        placement(Quantity::Handicap, Countries { area: map.world, filters }, may, Step::End),
    ))
}

/// Each side's statecraft cards, and whether each loses one before the first crisis.
fn read_statecraft(
    node: &Node,
    program: &mut Program,
) -> Result<(BySide<Vec<Statecraft>>, bool), Diagnostic> {
    let (fields, mut cards) =
        (node.fields(&["us", "ussr", "lose_one"])?, BySide::<Vec<Statecraft>>::default());
    for side in Side::BOTH {
        for (name, card) in fields.need(side.id())?.entries()? {
            if cards[side].len() == MAX_STATECRAFT {
                return Err(
                    name.error(format!("a side has at most {MAX_STATECRAFT} statecraft cards"))
                );
            }
            let card = card.fields(&["modifier", "voids", "returns"])?;
            cards[side].push(Statecraft {
                option: program.option_id(name)?,
                modifier: card.number_or("modifier", -9..=9, 0)?,
                voids: card.flag_or("voids", false)?,
                returns: card.flag_or("returns", false)?,
            });
        }
    }
    Ok((cards, fields.flag_or("lose_one", false)?))
}
