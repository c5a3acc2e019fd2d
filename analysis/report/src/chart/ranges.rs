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
    pub(crate) colour: RGBColor,
}

impl Plot for Ranges {
    fn lay_out(&self, sheet: &mut Sheet) {
        sheet.take(10);
        let labels: Vec<_> = self.rows.iter().map(|row| row.label.as_str()).collect();
        let (left, middles) = sheet.rows(&labels, 2 * REACH);
        let ends = self.rows.iter().flat_map(|row| [row.interval.low, row.interval.high]);
        let right = sheet.width - Pen::LABEL.width("  100.0%");
        let x = Scale::around(ends.chain([self.reference]), (left + 14, right));
        let ticks = x.labelled_ticks(44, self.unit);

        for (row, middle) in self.rows.iter().zip(middles) {
            let grid = ticks.iter().map(|&(at, _)| (at, GRID));
            for (at, colour) in grid.chain([(x.at(self.reference), GREY)]) {
                sheet.line((at, middle - REACH), (at, middle + REACH), colour, 1);
            }
            let Interval { estimate, low, high } = row.interval;
            sheet.line((x.at(low), middle), (x.at(high), middle), row.colour, 2);
            sheet.marks.push(Mark::Dot((x.at(estimate), middle), row.colour, 4));
            let value = self.unit.show(estimate, 1);
            sheet.text((sheet.width - 1, middle), &value, Pen::LABEL.anchored(HPos::Right));
        }
        let middle = sheet.take(LINE + 4);
        for (at, label) in ticks {
            sheet.text((at, middle), &label, Pen::NOTE.anchored(HPos::Center));
        }
    }
}
