//! The lead from turn to turn: its mean, within a band that holds most games.

use plotters::style::text_anchor::HPos;

use super::sheet::{Mark, Pen, Sheet};
use super::trends::turn_axes;
use super::{GREY, INK, Key, Plot, tint};
use crate::words::Unit;

pub(crate) struct Spread {
    /// Each turn, with its mean and its standard deviation.
    pub(crate) turns: Vec<(i32, f64, f64)>,
    /// The side that is ahead above zero, and the one that is below.
    pub(crate) leaders: [Key; 2],
}

impl Plot for Spread {
    fn lay_out(&self, sheet: &mut Sheet) {
        let band = tint(GREY, 0.3);
        sheet.legend([("mean", INK), ("± one standard deviation", band)].into_iter());
        let reach = self
            .turns
            .iter()
            .map(|&(_, mean, deviation)| mean.abs() + deviation)
            .fold(1.0, f64::max);
        // Room is left above and below the band for the sides' names.
        let ends = [-1.2 * reach, 1.2 * reach].into_iter();
        let first = sheet.marks.len();
        let (x, y) = turn_axes(sheet, self.turns.iter().map(|&(turn, ..)| turn), ends, Unit::Worth);
        let path = |deviations: f64| -> Vec<_> {
            let point = |&(turn, mean, deviation): &(i32, f64, f64)| {
                (x.at(turn.into()), y.at(mean + deviations * deviation))
            };
            self.turns.iter().map(point).collect()
        };
        sheet.marks.insert(
            first,
            Mark::Area(path(1.0).into_iter().chain(path(-1.0).into_iter().rev()).collect(), band),
        );
        sheet.marks.extend(path(0.0).into_iter().map(|point| Mark::Dot(point, INK, 3)));
        sheet.marks.push(Mark::Line(path(0.0), INK, 2));
        for ((name, colour), height) in self.leaders.iter().zip([1.14 * reach, -1.14 * reach]) {
            let pen = Pen { colour: *colour, ..Pen::NOTE.anchored(HPos::Right) };
            sheet.text((sheet.width - 4, y.at(height)), &format!("{name} ahead"), pen);
        }
    }
}
