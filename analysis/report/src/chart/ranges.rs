//! Estimates with their intervals, one a row, against a line of reference.

use brink_stats::Interval;
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::sheet::{LINE, Mark, Pen, Scale, Sheet};
use super::{GREY, GRID, Plot};
use crate::words::Unit;

/// Half the height of a row.
const REACH: i32 = 13;

pub(crate) struct Ranges {
    pub(crate) unit: Unit<'static>,
    pub(crate) reference: f64,
    pub(crate) rows: Vec<Range>,
}

pub(crate) struct Range {
    pub(crate) label: String,
    pub(crate) interval: Interval,
    /// The same or wider, and drawn thinner.
    pub(crate) outer: Interval,
    pub(crate) colour: RGBColor,
}

impl Range {
    pub(crate) fn new(label: impl Into<String>, interval: Interval, colour: RGBColor) -> Range {
        Range { label: label.into(), interval, outer: interval, colour }
    }
}

impl Plot for Ranges {
    fn lay_out(&self, sheet: &mut Sheet) {
        sheet.take(10);
        let labels: Vec<_> = self.rows.iter().map(|row| row.label.as_str()).collect();
        let (left, middles) = sheet.rows(&labels, 2 * REACH);
        let ticks = self.draw(sheet, (left, sheet.width - 1), &middles, REACH);
        let middle = sheet.take(LINE + 4);
        sheet.tick_labels(&ticks, middle);
    }
}

impl Ranges {
    /// Draws the rows, all but their labels, at these heights. Gives the ticks.
    pub(super) fn draw(
        &self,
        sheet: &mut Sheet,
        (left, right): (i32, i32),
        middles: &[i32],
        reach: i32,
    ) -> Vec<(i32, String)> {
        let (values, pen) = (
            self.rows.iter().map(|row| self.unit.show(row.interval.estimate, 1)),
            Pen { size: 12.0, ..Pen::LABEL },
        );
        // Where there is little room, the bars need it more than the numbers do.
        let has_values = right - left > 180;
        let values = values.map(|value| if has_values { value } else { String::new() });
        let room = values.clone().map(|value| pen.width(&value)).max().unwrap_or(0) + 10;
        let ends = self.rows.iter().flat_map(|row| [row.outer.low, row.outer.high]);
        let x = Scale::around(ends.chain([self.reference]), (left + 14, right - room));
        let ticks = x.labelled_ticks(if has_values { 44 } else { 28 }, self.unit);

        // The grid breaks where a label lies between two rows.
        for run in middles.chunk_by(|one, next| next - one <= 2 * reach) {
            let grid = ticks.iter().map(|&(at, _)| (at, GRID));
            for (at, colour) in grid.chain([(x.at(self.reference), GREY)]) {
                sheet.line((at, run[0] - reach), (at, run[run.len() - 1] + reach), colour, 1);
            }
        }
        for ((row, value), &middle) in self.rows.iter().zip(values).zip(middles) {
            let has_outer = row.outer != row.interval;
            for (Interval { low, high, .. }, width) in
                [(row.outer, 1), (row.interval, 2 + u32::from(has_outer))]
            {
                sheet.line((x.at(low), middle), (x.at(high), middle), row.colour, width);
            }
            sheet.marks.push(Mark::Dot((x.at(row.interval.estimate), middle), row.colour, 4));
            sheet.text((right, middle), &value, pen.anchored(HPos::Right));
        }
        ticks
    }
}
