//! Shares from several sources, one row a share, each measured from the first source's.

use super::sheet::{LINE, Mark, Scale, Sheet};
use super::{GRID, Key, Plot};
use crate::words::Unit;

/// The distance between the sources within a row.
const PITCH: i32 = 7;

pub(crate) struct Dots {
    /// The first is the one that the others are measured from.
    pub(crate) sources: Vec<Key>,
    /// Each row's label, and its value from each source.
    pub(crate) rows: Vec<(String, Vec<Option<f64>>)>,
}

impl Plot for Dots {
    fn lay_out(&self, sheet: &mut Sheet) {
        sheet.legend(self.sources.iter().map(|(name, colour)| (name.as_str(), *colour)));
        let others = self.sources.len() as i32 - 1;
        let reach = (PITCH * others + 20) / 2;
        let labels: Vec<_> = self.rows.iter().map(|(label, _)| label.as_str()).collect();
        let (left, middles) = sheet.rows(&labels, 2 * reach);
        let values = self.rows.iter().flat_map(|(_, values)| values).flatten().copied();
        let x = Scale::around(values.chain([0.0]), (left + 6, sheet.width - 14));
        let ticks = x.labelled_ticks(36, Unit::Share);

        for ((_, values), middle) in self.rows.iter().zip(middles) {
            for &(at, _) in &ticks {
                sheet.line((at, middle - reach + 3), (at, middle + reach - 3), GRID, 1);
            }
            let Some(from) = values[0].map(|value| x.at(value)) else { continue };
            let heights = (0..).map(|index| middle + PITCH * index - PITCH * (others - 1) / 2);
            for ((value, &(_, colour)), y) in values.iter().zip(&self.sources).skip(1).zip(heights)
            {
                let Some(to) = value.map(|value| x.at(value)) else { continue };
                sheet.line((from, y), (to, y), colour, 2);
                sheet.marks.push(Mark::Dot((to, y), colour, 4));
            }
            let (top, foot) = (middle - reach + 5, middle + reach - 5);
            sheet.marks.push(Mark::Block((from - 1, top), (from + 1, foot), self.sources[0].1));
        }
        let middle = sheet.take(LINE + 4);
        sheet.tick_labels(&ticks, middle);
    }
}
