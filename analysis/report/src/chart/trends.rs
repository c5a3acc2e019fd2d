//! One figure from turn to turn: a line for each source.

use plotters::style::text_anchor::HPos;

use super::sheet::{LINE, Mark, Pen, Scale, Sheet};
use super::{GREY, GRID, Key, Plot};
use crate::words::Unit;

pub(crate) struct Trends {
    pub(crate) unit: Unit<'static>,
    pub(crate) sources: Vec<Key>,
    /// Each turn, and its value from each source.
    pub(crate) turns: Vec<(i32, Vec<Option<f64>>)>,
}

impl Plot for Trends {
    fn lay_out(&self, sheet: &mut Sheet) {
        sheet.legend(self.sources.iter().map(|(name, colour)| (name.as_str(), *colour)));
        let values = self.turns.iter().flat_map(|(_, values)| values).flatten().copied();
        let (x, y) = turn_axes(sheet, self.turns.iter().map(|&(turn, _)| turn), values, self.unit);

        // The first source is drawn last, so that nothing hides it.
        for (index, &(_, colour)) in self.sources.iter().enumerate().rev() {
            let point = |(turn, values): &(i32, Vec<Option<f64>>)| {
                Some((x.at(f64::from(*turn)), y.at(values[index]?)))
            };
            let path: Vec<_> = self.turns.iter().filter_map(point).collect();
            sheet.marks.extend(path.iter().map(|&point| Mark::Dot(point, colour, 3)));
            sheet.marks.push(Mark::Line(path, colour, 2));
        }
    }
}

/// Adds axes for these turns and values, and gives their scales.
pub(super) fn turn_axes(
    sheet: &mut Sheet,
    turns: impl Iterator<Item = i32> + Clone,
    values: impl Iterator<Item = f64> + Clone,
    unit: Unit,
) -> (Scale, Scale) {
    let top = sheet.foot + 8;
    sheet.take(220);
    let y = Scale::around(values.chain([0.0]), (sheet.foot, top));
    let ticks = y.labelled_ticks(28, unit);
    let left = ticks.iter().map(|(_, label)| Pen::NOTE.width(label)).max().unwrap_or(0) + 6;
    let turns = turns.map(f64::from);
    let x = Scale::around(turns, (left + 4, sheet.width - 4));

    for (at, label) in ticks {
        sheet.line((left, at), (sheet.width, at), GRID, 1);
        sheet.text((left - 6, at), &label, Pen::NOTE.anchored(HPos::Right));
    }
    sheet.line((left, y.at(0.0)), (sheet.width, y.at(0.0)), GREY, 1);
    let (middle, pen) = (sheet.take(LINE + 4), Pen::NOTE.anchored(HPos::Center));
    for turn in x.whole_ticks(24) {
        sheet.text((x.at(turn as f64), middle), &turn.to_string(), pen);
    }
    let middle = sheet.take(LINE);
    sheet.text((sheet.width - 1, middle), "after turn", pen.anchored(HPos::Right));
    (x, y)
}
