//! A script's fixed set-up and handicap.

use brink_input::{Diagnostic, Node};
use brink_kernel::Game;
use brink_twilight::{Board, BySide, Choice, Country, Picks, Rules, Side};

use super::{by_side, country_ids};

/// No set-up or handicap is larger.
const MAX_POINTS: i64 = 100;

/// Each placement lists a country once for each of its points.
#[derive(Default)]
pub(super) struct Placements {
    setup: BySide<Vec<Country>>,
    /// Each side's handicap placements, at most one for each size of handicap, with their TOML node for errors.
    handicaps: BySide<Option<(Node, Vec<Vec<Country>>)>>,
}

impl Placements {
    pub(super) fn read(keys: &Node, rules: &Rules) -> Result<Placements, Diagnostic> {
        let mut placements = Placements::default();
        for &(side, ref table) in &by_side(keys.get("setup"))? {
            placements.setup[side] = setup(table, rules, side)?;
        }
        for &(side, ref tables) in &by_side(keys.get("handicap"))? {
            // The foe's set-up is unknown here, so only this side's is added to the board.
            let mut board = *rules.start().board();
            placements.setup[side].iter().for_each(|&country| add(&mut board, side, country));
            placements.handicaps[side] =
                Some((tables.clone(), handicaps(tables, rules, side, &board)?));
        }
        Ok(placements)
    }

    /// A canonical text of the placements, which does not depend on how the study wrote them.
    pub(super) fn encoding(&self, rules: &Rules) -> Vec<String> {
        let mut lines = Vec::new();
        for side in Side::BOTH {
            let line = |key: &str, points: &Vec<Country>| {
                format!("{key} {} {}", side.id(), country_ids(rules, points.iter().copied()))
            };
            let handicaps = self.handicaps[side].iter().flat_map(|(_, all)| all);
            lines.extend(
                Some(&self.setup[side]).filter(|of| !of.is_empty()).map(|of| line("setup", of)),
            );
            lines.extend(handicaps.map(|points| line("handicap", points)));
        }
        lines
    }

    pub(super) fn check_handicap(&self, side: Side, amount: u32) -> Result<(), Diagnostic> {
        match &self.handicaps[side] {
            Some((node, _)) if self.handicap(side, amount as usize).is_none() => Err(node
                .error(format!(
                    "an arm gives the {side} a handicap of {amount}, and no placement here is of that size"
                ))
                .with_help("list one for each size, like [{ iran = 1 }, { iran = 1, israel = 1 }]")),
            _ => Ok(()),
        }
    }

    /// The next placement, if `picks` is a set-up or a handicap that the script fixes.
    pub(super) fn next(&self, rules: &Rules, side: Side, picks: &Picks) -> Option<Choice> {
        let points = if picks.is_setup(rules) {
            &self.setup[side]
        } else {
            self.handicap(side, (picks.made() + picks.left()) as usize)?
        };
        points.get(picks.made() as usize).copied().map(Choice::Place)
    }

    fn handicap(&self, side: Side, size: usize) -> Option<&Vec<Country>> {
        self.handicaps[side].as_ref()?.1.iter().find(|points| points.len() == size)
    }
}

fn setup(table: &Node, rules: &Rules, side: Side) -> Result<Vec<Country>, Diagnostic> {
    if !rules.starts_before_setup() {
        return Err(table.error("these games start after the set-up"));
    }
    let ((size, area), points) = (rules.free_setup(side), points(table, rules)?);
    if let Some((key, country)) = points.iter().find(|&&(_, country)| !area.contains(country)) {
        let ids: Vec<_> = area.iter().map(|open| rules.map().country(open).id.as_str()).collect();
        return Err(key
            .error(format!("the {side} cannot set up in {}", rules.map().country(*country).name))
            .with_help(format!("it sets up in {}", ids.join(", "))));
    }
    if points.len() != size as usize {
        return Err(table.error(format!(
            "this places {} influence, and the set-up of the {side} is {size}",
            points.len()
        )));
    }
    Ok(points.into_iter().map(|(_, country)| country).collect())
}

/// Each of `tables` must be legal on `board`, which holds as much of the set-up as is certain.
fn handicaps(
    tables: &Node,
    rules: &Rules,
    side: Side,
    board: &Board,
) -> Result<Vec<Vec<Country>>, Diagnostic> {
    let mut all: Vec<Vec<Country>> = Vec::new();
    for table in tables.one_or_many() {
        let (mut board, points) = (*board, points(table, rules)?);
        // Games that start after the set-up have no handicap, and another board.
        for &(key, country) in points.iter().filter(|_| rules.starts_before_setup()) {
            if !rules.handicap_targets(side, &board).contains(country) {
                return Err(key.locate(barred(rules, side, &board, country)));
            }
            add(&mut board, side, country);
        }
        if all.iter().any(|earlier| earlier.len() == points.len()) {
            return Err(table.error(format!("there is already a placement of {}", points.len())));
        }
        all.push(points.into_iter().map(|(_, country)| country).collect());
    }
    Ok(all)
}

fn barred(rules: &Rules, side: Side, board: &Board, country: Country) -> Diagnostic {
    let name = &rules.map().country(country).name;
    match board.influence(side, country) {
        0 => Diagnostic::new(format!("the {side} is not sure to have influence in {name}")).with_help(
            "a handicap goes where the side has influence at the start, or by this policy's `setup`",
        ),
        held => Diagnostic::new(format!("a handicap cannot raise the {side} above {held} in {name}"))
            .with_help("the limit is the rule `setup.handicap_cap`"),
    }
}

/// Each point of `table`, with the key that asks for it.
fn points<'a>(table: &'a Node, rules: &Rules) -> Result<Vec<(&'a Node, Country)>, Diagnostic> {
    let mut points: Vec<(&Node, Country)> = Vec::new();
    let entries = table.entries().map_err(|mistake| {
        mistake.with_help("give each country its points, like { poland = 4, austria = 2 }")
    })?;
    for (key, amount) in entries {
        let country = rules.map().read(key)?;
        if points.iter().any(|&(_, earlier)| earlier == country) {
            return Err(key.error(format!("{} is listed twice", rules.map().country(country).name)));
        }
        let amount = amount.integer_in(0..=MAX_POINTS)? as usize;
        points.extend(std::iter::repeat_n((key, country), amount));
    }
    Ok(points)
}

fn add(board: &mut Board, side: Side, country: Country) {
    board.set_influence(side, country, board.influence(side, country) + 1);
}
