//! Line charts by turn: of several sources, and of a mean within its band.

use plotters::style::RGBColor;

use super::canvas::{Canvas, Font, LINE, Point, Scale, Shape};
use super::{GREY, INK, LegendEntry, Plot, tint};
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
        for (index, (name, colour)) in self.sources.iter().enumerate() {
            // Each line is shifted sideways a little, so that its marks hide no other's.
            let offset = 5 * index as i32 - 5 * (self.sources.len() as i32 - 1) / 2;
            let points = self.turns.iter().filter_map(|(turn, values)| {
                let value = values[index]?;
                let tip = format!("{name}, turn {turn}: {}", self.unit.show(value, 1));
                Some(((x.at((*turn).into()) + offset, y.at(value)), tip))
            });
            line_with_markers(canvas, points, *colour);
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
        let tips = self
            .turns
            .iter()
            .map(|&(turn, mean, _)| format!("turn {turn}: {}", Unit::Worth.show(mean, 1)));
        line_with_markers(canvas, path(0.0).zip(tips), INK);
        for ((name, colour), height) in self.leaders.iter().zip([1.14 * reach, -1.14 * reach]) {
            let font = Font::NOTE.coloured(*colour).right_aligned();
            canvas.text((canvas.width - 4, y.at(height)), &format!("{name} ahead"), font);
        }
    }
}

/// Draws a line through `points`, each of which has a tip.
fn line_with_markers(
    canvas: &mut Canvas,
    points: impl Iterator<Item = (Point, String)>,
    colour: RGBColor,
) {
    let mut path = Vec::new();
    for (point, tip) in points {
        canvas.circle(point, colour, 3);
        canvas.point_tip(point, tip);
        path.push(point);
    }
    canvas.shapes.push(Shape::Path(path, colour, 2));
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
    let left = canvas.y_axis(&y.labelled_ticks(28, unit));
    let x = Scale::around(turns.map(f64::from), (left + 8, canvas.width - 8));
    canvas.line((left, y.at(0.0)), (canvas.width, y.at(0.0)), GREY, 1);
    let middle = canvas.grow(LINE + 4);
    for turn in x.whole_ticks(24) {
        canvas.text((x.at(turn as f64), middle), &turn.to_string(), Font::NOTE.centred());
    }
    let middle = canvas.grow(LINE);
    canvas.text((canvas.width - 1, middle), "after turn", Font::NOTE.right_aligned());
    (x, y)
}
