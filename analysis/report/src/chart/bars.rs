//! Shares of games as horizontal bars, each split by who won.

use plotters::style::RGBColor;

use super::Plot;
use super::sheet::{Mark, Pen, Sheet};
use crate::words::Unit;

pub(crate) struct Bars {
    /// The name and the colour of each part of a bar.
    pub(crate) parts: Vec<(String, RGBColor)>,
    pub(crate) bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub(crate) label: String,
    /// The games in each part.
    pub(crate) games: Vec<u64>,
}

impl Plot for Bars {
    fn lay_out(&self, sheet: &mut Sheet) {
        sheet.legend(self.parts.iter().map(|(name, colour)| (name.as_str(), *colour)));
        let labels: Vec<_> = self.bars.iter().map(|bar| bar.label.as_str()).collect();
        let (left, middles) = sheet.rows(&labels, 24);
        let sizes = || self.bars.iter().map(|bar| bar.games.iter().sum::<u64>());
        let (total, longest) = (sizes().sum::<u64>() as f64, sizes().max().unwrap_or(0) as f64);
        let room = f64::from(sheet.width - left - Pen::NOTE.width(" 100.0%"));
        let x = |games: u64| left + (room * games as f64 / longest).round() as i32;

        for (bar, middle) in self.bars.iter().zip(middles) {
            let mut so_far = 0;
            for (&games, &(_, colour)) in bar.games.iter().zip(&self.parts) {
                let (from, to) = (x(so_far), x(so_far + games));
                if to > from {
                    sheet.marks.push(Mark::Block((from, middle - 8), (to, middle + 8), colour));
                }
                so_far += games;
            }
            let share = match so_far as f64 / total {
                share if so_far > 0 && share < 0.0005 => "<0.1%".to_owned(),
                share => Unit::Share.show(share, 1),
            };
            sheet.text((x(so_far) + 6, middle), &share, Pen::NOTE);
        }
    }
}
