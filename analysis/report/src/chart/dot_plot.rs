//! A dot plot of shares from several sources. In each row, a line joins every source's dot to the first source's value.

use super::canvas::{Canvas, Scale};
use super::{GRID, LegendEntry, Plot};
use crate::words::Unit;

/// The distance between the sources within a row.
const PITCH: i32 = 9;

pub(crate) struct DotPlot {
    pub(crate) sources: Vec<LegendEntry>,
    /// Each row's label, and its value from each source.
    pub(crate) rows: Vec<(String, Vec<Option<f64>>)>,
}

impl Plot for DotPlot {
    fn lay_out(&self, canvas: &mut Canvas) {
        canvas.legend(&self.sources);
        let others = self.sources.len() as i32 - 1;
        let reach = (PITCH * others + 20) / 2;
        let (left, middles) = canvas.rows(self.rows.iter().map(|(label, _)| label), 2 * reach);
        let values = self.rows.iter().flat_map(|(_, values)| values).flatten().copied();
        let x = Scale::around(values.chain([0.0]), (left + 6, canvas.width - 14));
        let ticks = x.labelled_ticks(36, Unit::Share);

        for ((label, values), middle) in self.rows.iter().zip(middles) {
            let each = values.iter().zip(&self.sources);
            let each = each.filter_map(|(value, (name, _))| {
                Some(format!("{name} {}", Unit::Share.show((*value)?, 1)))
            });
            canvas.row_tip(
                middle,
                2 * reach,
                format!("{label}: {}", Vec::from_iter(each).join(", ")),
            );
            for &(at, _) in &ticks {
                canvas.line((at, middle - reach + 3), (at, middle + reach - 3), GRID, 1);
            }
            let Some(from) = values[0].map(|value| x.at(value)) else { continue };
            let (top, bottom) = (middle - reach + 5, middle + reach - 5);
            canvas.rectangle((from - 1, top), (from + 1, bottom), self.sources[0].1);
            let heights = (0..).map(|index| middle + PITCH * index - PITCH * (others - 1) / 2);
            for ((value, (_, colour)), y) in values.iter().zip(&self.sources).skip(1).zip(heights) {
                let Some(to) = value.map(|value| x.at(value)) else { continue };
                canvas.line((from, y), (to, y), *colour, 2);
                canvas.circle((to, y), *colour, 4);
            }
        }
        canvas.x_axis(&ticks);
    }
}
