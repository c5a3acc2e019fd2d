//! Line charts: of several sources by turn, of a mean within its band, and of the score against the handicap.

use brink_stats::Interval;
use plotters::style::{RGBColor, WHITE};

use super::canvas::{Canvas, Font, LINE, Point, Scale, Shape};
use super::{GREY, GRID, INK, LegendEntry, MUTED, Plot, tint};
use crate::words::Unit;

/// One figure from turn to turn, with a line for each source.
pub(crate) struct LineChart {
    pub(crate) unit: Unit<'static>,
    pub(crate) sources: Vec<LegendEntry>,
    /// Each turn, and its value from each source.
    pub(crate) turns: Vec<(i32, Vec<Option<f64>>)>,
}

impl Plot for LineChart {
    fn lay_out(&self, canvas: &mut Canvas) {
        canvas.legend(&self.sources);
        let values = self.turns.iter().flat_map(|(_, values)| values).flatten().copied();
        let (x, y) = turn_axes(canvas, self.turns.iter().map(|&(turn, _)| turn), values, self.unit);
        // The first source is drawn last, so that nothing hides it.
        for (index, &(_, colour)) in self.sources.iter().enumerate().rev() {
            let points =
                self.turns.iter().filter_map(|(turn, values)| Some((*turn, values[index]?)));
            let path = points.map(|(turn, value)| (x.at(turn.into()), y.at(value)));
            line_with_markers(canvas, path.collect(), colour);
        }
    }
}

/// The lead from turn to turn: its mean, within a band of one standard deviation.
pub(crate) struct BandChart {
    /// Each turn, with its mean and its standard deviation.
    pub(crate) turns: Vec<(i32, f64, f64)>,
    /// The side that leads when the value is above zero, and then the side that leads when it is below.
    pub(crate) leaders: Vec<LegendEntry>,
}

impl Plot for BandChart {
    fn lay_out(&self, canvas: &mut Canvas) {
        let band = tint(GREY, 0.3);
        canvas.legend(&[("mean".into(), INK), ("± one standard deviation".into(), band)]);
        let edges = self.turns.iter().map(|&(_, mean, deviation)| mean.abs() + deviation);
        let reach = edges.fold(1.0, f64::max);
        // Room is left above and below the band for the sides' names.
        let ends = [-1.2 * reach, 1.2 * reach].into_iter();
        let under_grid = canvas.shapes.len();
        let (x, y) = turn_axes(canvas, self.turns.iter().map(|of| of.0), ends, Unit::Worth);
        let path = |deviations: f64| {
            let point = |(turn, value): (i32, f64)| (x.at(turn.into()), y.at(value));
            self.turns.iter().map(move |&(turn, mean, of)| point((turn, mean + deviations * of)))
        };
        let outline = path(1.0).chain(path(-1.0).rev()).collect();
        canvas.shapes.insert(under_grid, Shape::Polygon(outline, band));
        line_with_markers(canvas, path(0.0).collect(), INK);
        for ((name, colour), height) in self.leaders.iter().zip([1.14 * reach, -1.14 * reach]) {
            let font = Font::NOTE.coloured(*colour).right_aligned();
            canvas.text((canvas.width - 4, y.at(height)), &format!("{name} ahead"), font);
        }
    }
}

/// The score against the handicap, with error bars, and a ring where each curve crosses an even score.
pub(crate) struct HandicapChart {
    pub(crate) curves: Vec<HandicapCurve>,
    /// The score of a fair game.
    pub(crate) even: f64,
    /// The side that a handicap above zero is for, and the side that one below zero is for.
    pub(crate) sides: [LegendEntry; 2],
}

pub(crate) struct HandicapCurve {
    pub(crate) legend: LegendEntry,
    /// The score at each handicap, in order.
    pub(crate) points: Vec<(i64, Interval)>,
    pub(crate) fair: Option<Interval>,
}

impl Plot for HandicapChart {
    fn lay_out(&self, canvas: &mut Canvas) {
        canvas.legend(self.curves.iter().map(|curve| &curve.legend));
        let top = canvas.height + 8;
        canvas.grow((canvas.width / 2).clamp(270, 350));
        let points = self.curves.iter().flat_map(|curve| &curve.points);
        let ends = points.clone().flat_map(|(_, score)| [score.low, score.high]);
        let y = Scale::around(ends.chain([self.even]), (canvas.height, top));
        let left = y_axis(canvas, &y.labelled_ticks(32, Unit::Share));
        let x = Scale::around(points.map(|&(at, _)| at as f64), (left + 4, canvas.width - 4));
        let even = y.at(self.even);
        canvas.line((left, even), (canvas.width, even), MUTED, 1);
        self.label_handicaps(canvas, &x, left);

        // The baseline is drawn last, so that nothing hides it.
        for (index, curve) in self.curves.iter().enumerate().rev() {
            // Each curve is shifted sideways a little, so that the error bars do not overlap.
            let offset = 2 * (2 * index as i32 + 1 - self.curves.len() as i32);
            let (mut path, (_, colour)) = (Vec::new(), curve.legend.clone());
            for &(handicap, Interval { estimate, low, high }) in &curve.points {
                let at = x.at(handicap as f64) + offset;
                canvas.line((at, y.at(low)), (at, y.at(high)), colour, 1);
                for end in [y.at(low), y.at(high)] {
                    canvas.line((at - 3, end), (at + 3, end), colour, 1);
                }
                canvas.circle((at, y.at(estimate)), colour, 3);
                path.push((at, y.at(estimate)));
            }
            canvas.shapes.push(Shape::Path(path, colour, 2));
        }
        for &HandicapCurve { legend: (_, colour), fair, .. } in self.curves.iter().rev() {
            let Some(Interval { estimate, low, high }) = fair else { continue };
            canvas.line((x.at(low), even), (x.at(high), even), colour, 3);
            canvas.circle((x.at(estimate), even), colour, 6);
            canvas.circle((x.at(estimate), even), WHITE, 4);
        }
    }
}

impl HandicapChart {
    fn label_handicaps(&self, canvas: &mut Canvas, x: &Scale, left: i32) {
        let font = |side: usize| Font::NOTE.coloured(self.sides[side].1);
        let middle = canvas.grow(LINE + 4);
        for tick in x.whole_ticks(24) {
            let (label, font) = match tick {
                0 => ("0".to_owned(), Font::NOTE),
                _ => (format!("+{}", tick.abs()), font(usize::from(tick < 0))),
            };
            canvas.text((x.at(tick as f64), middle), &label, font.centred());
        }

        let handicaps = || self.curves.iter().flat_map(|curve| &curve.points).map(|&(at, _)| at);
        let middle = canvas.grow(LINE);
        if handicaps().any(|handicap| handicap > 0) {
            let label = format!("handicap for {} →", self.sides[0].0);
            canvas.text((canvas.width - 1, middle), &label, font(0).right_aligned());
        }
        if handicaps().any(|handicap| handicap < 0) {
            canvas.text((left, middle), &format!("← for {}", self.sides[1].0), font(1));
        }
    }
}

fn line_with_markers(canvas: &mut Canvas, path: Vec<Point>, colour: RGBColor) {
    path.iter().for_each(|&point| canvas.circle(point, colour, 3));
    canvas.shapes.push(Shape::Path(path, colour, 2));
}

/// Draws a label and a grid line at each tick. Gives the left edge of the room beside the labels.
fn y_axis(canvas: &mut Canvas, ticks: &[(i32, String)]) -> i32 {
    let left = Font::NOTE.widest(ticks.iter().map(|(_, label)| label)) + 6;
    for (at, label) in ticks {
        canvas.line((left, *at), (canvas.width, *at), GRID, 1);
        canvas.text((left - 6, *at), label, Font::NOTE.right_aligned());
    }
    left
}

/// Adds axes for these turns and values, and gives their scales.
fn turn_axes(
    canvas: &mut Canvas,
    turns: impl Iterator<Item = i32> + Clone,
    values: impl Iterator<Item = f64> + Clone,
    unit: Unit,
) -> (Scale, Scale) {
    let top = canvas.height + 8;
    canvas.grow(220);
    let y = Scale::around(values.chain([0.0]), (canvas.height, top));
    let left = y_axis(canvas, &y.labelled_ticks(28, unit));
    let x = Scale::around(turns.map(f64::from), (left + 4, canvas.width - 4));
    canvas.line((left, y.at(0.0)), (canvas.width, y.at(0.0)), GREY, 1);
    let middle = canvas.grow(LINE + 4);
    for turn in x.whole_ticks(24) {
        canvas.text((x.at(turn as f64), middle), &turn.to_string(), Font::NOTE.centred());
    }
    let middle = canvas.grow(LINE);
    canvas.text((canvas.width - 1, middle), "after turn", Font::NOTE.right_aligned());
    (x, y)
}
