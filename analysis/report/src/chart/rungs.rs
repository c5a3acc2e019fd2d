//! Ratings, one a row: a dot within its interval, or an arrow from the only bound that there is.

use brink_stats::Bounds;
use plotters::style::text_anchor::HPos;

use super::sheet::{LINE, Mark, Pen, Scale, Sheet};
use super::{GREY, GRID, INK, Plot};
use crate::words::{self, Unit};

/// Half the height of a row.
const REACH: i32 = 14;

/// The length of an arrow.
const ARROW: i32 = 26;

/// Each player's name and rating.
pub(crate) struct Rungs(pub(crate) Vec<(String, Bounds)>);

impl Plot for Rungs {
    fn lay_out(&self, sheet: &mut Sheet) {
        sheet.take(10);
        let labels: Vec<_> = self.0.iter().map(|(name, _)| name.as_str()).collect();
        let (left, middles) = sheet.rows(&labels, 2 * REACH);
        let shown: Vec<_> = self.0.iter().map(|&(_, rating)| words::rating(rating).0).collect();
        let right =
            sheet.width - shown.iter().map(|text| Pen::LABEL.width(text)).max().unwrap_or(0);
        let ends = self.0.iter().flat_map(|(_, rating)| [rating.low, rating.high]).flatten();
        let x = Scale::around(ends.chain([-10.0, 10.0]), (left + ARROW, right - ARROW));
        let ticks = x.labelled_ticks(52, Unit::Rating);

        for (((_, rating), shown), middle) in self.0.iter().zip(shown).zip(middles) {
            for (at, colour) in ticks.iter().map(|&(at, _)| (at, GRID)).chain([(x.at(0.0), GREY)]) {
                sheet.line((at, middle - REACH), (at, middle + REACH), colour, 1);
            }
            match [rating.estimate, rating.low, rating.high].map(|of| of.map(|value| x.at(value))) {
                [Some(estimate), Some(low), Some(high)] => {
                    sheet.line((low, middle), (high, middle), INK, 2);
                    sheet.marks.push(Mark::Dot((estimate, middle), INK, 4));
                }
                [_, Some(low), _] => arrow(sheet, low, middle, 1),
                [_, _, Some(high)] => arrow(sheet, high, middle, -1),
                _ => {}
            }
            sheet.text((sheet.width - 1, middle), &shown, Pen::LABEL.anchored(HPos::Right));
        }
        let middle = sheet.take(LINE + 4);
        sheet.tick_labels(&ticks, middle);
    }
}

fn arrow(sheet: &mut Sheet, from: i32, y: i32, direction: i32) {
    let (tip, barb) = (from + direction * ARROW, from + direction * (ARROW - 6));
    sheet.line((from, y - 5), (from, y + 5), INK, 2);
    sheet.line((from, y), (tip, y), INK, 2);
    sheet.marks.push(Mark::Line(vec![(barb, y - 4), (tip, y), (barb, y + 4)], INK, 2));
}
