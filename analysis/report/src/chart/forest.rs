//! Forest plots: estimates with their intervals, one a row, against a line of reference.

use brink_stats::{Bounds, Breakdown, Interval, Rotation};
use plotters::style::RGBColor;

use super::canvas::{Canvas, Font, Scale, Shape};
use super::{GREY, GRID, INK, LegendEntry, Plot};
use crate::findings::Effect;
use crate::words::{self, Unit};

/// The height of a row whose label takes one line.
const ROW: i32 = 24;

/// A plot with more rows than this has its scale at the top too.
const LONG: usize = 20;

/// The length of an arrow.
const ARROW: i32 = 26;

pub(crate) struct ForestPlot {
    unit: Unit<'static>,
    reference: f64,
    pub(crate) rows: Vec<Estimate>,
    /// What the low end of the axis means, and what the high end does.
    ends: Option<[LegendEntry; 2]>,
}

pub(crate) struct Estimate {
    pub(crate) label: String,
    pub(crate) interval: Interval,
    /// A second interval, at least as wide as `interval`, which is drawn as a thinner line.
    outer: Interval,
    pub(crate) colour: RGBColor,
    /// The value that each of several fits or packs gives, and which those are.
    ticks: Vec<f64>,
    rotation: Rotation,
    /// What stands beside it, if not its plain value.
    caption: Option<String>,
}

impl Estimate {
    pub(crate) fn new(label: impl Into<String>, interval: Interval, colour: RGBColor) -> Estimate {
        Estimate {
            label: label.into(),
            interval,
            outer: interval,
            colour,
            ticks: Vec::new(),
            rotation: Rotation::default(),
            caption: None,
        }
    }

    /// The row for an effect, whose outer interval is the one that allows for the number of comparisons.
    pub(crate) fn of_effect(label: &str, effect: &Effect, colour: RGBColor) -> Estimate {
        Estimate { outer: effect.simultaneous, ..Estimate::new(label, effect.interval, colour) }
    }

    pub(crate) fn with_ticks(self, Breakdown { by, values }: &Breakdown) -> Estimate {
        let ticks = values.iter().flatten().copied().filter(|_| values.len() > 1).collect();
        Estimate { ticks, rotation: *by, ..self }
    }

    pub(crate) fn captioned(self, caption: String) -> Estimate {
        Estimate { caption: Some(caption), ..self }
    }

    /// What a reader sees on pointing at the row.
    fn tip(&self, unit: Unit) -> String {
        let fits = Vec::from_iter(self.ticks.iter().map(|&value| unit.show(value, 1))).join(", ");
        let fits =
            if fits.is_empty() { fits } else { format!(". By {}: {fits}", self.rotation.noun()) };
        format!("{}: {}{fits}", self.label, unit.with_range(self.interval))
    }
}

impl ForestPlot {
    pub(crate) fn new(
        unit: Unit<'static>,
        reference: f64,
        rows: impl IntoIterator<Item = Estimate>,
    ) -> ForestPlot {
        ForestPlot { unit, reference, rows: rows.into_iter().collect(), ends: None }
    }

    pub(crate) fn with_ends(self, ends: Option<[LegendEntry; 2]>) -> ForestPlot {
        ForestPlot { ends, ..self }
    }

    /// What the marks mean.
    fn key(&self) -> String {
        let has_outer = self.rows.iter().any(|row| row.outer != row.interval);
        if self.rows.iter().all(|row| row.outer.half_width() == 0.0 && row.caption.is_some()) {
            return "These figures are exact.".to_owned();
        }
        let mut key = "Bars show how far each figure may be off (95% ranges)".to_owned();
        key.extend(
            has_outer
                .then_some(". Thin bars go further, since among so many a few will be off by luck"),
        );
        key += match self
            .rows
            .iter()
            .filter(|row| !row.ticks.is_empty())
            .map(|row| row.rotation)
            .max()
        {
            Some(Rotation::Fits(_)) => ". Each tick under a bar is one version of the bot",
            Some(Rotation::Packs(_)) => ". Each tick under a bar is one invented pack",
            None => "",
        };
        let is_unsure = |row: &Estimate| row.colour == GREY && row.outer != row.interval;
        key.extend(
            self.rows.iter().any(is_unsure).then_some(". A grey figure may be no effect at all"),
        );
        key + "."
    }
}

impl Plot for ForestPlot {
    fn lay_out(&self, canvas: &mut Canvas) {
        let above = canvas.grow(if self.rows.len() > LONG { 24 } else { 6 });
        let top = canvas.height;
        let (left, middles) = canvas.rows(self.rows.iter().map(|row| &row.label), ROW);
        let decimals = self.unit.decimals(self.rows.iter().map(|row| row.interval));
        let value = |row: &Estimate| {
            row.caption.clone().unwrap_or_else(|| self.unit.show(row.interval.estimate, decimals))
        };
        let values = Vec::from_iter(self.rows.iter().map(value));
        let right = canvas.width - Font::LABEL.widest(values.iter()) - 10;
        let ends = self
            .rows
            .iter()
            .flat_map(|row| row.ticks.iter().chain([&row.outer.low, &row.outer.high]));
        let x = Scale::around(ends.copied().chain([self.reference]), (left + 4, right));
        let ticks = x.labelled_ticks(36, self.unit);
        grid(canvas, &ticks, x.at(self.reference), (top, canvas.height));

        for ((row, value), y) in self.rows.iter().zip(&values).zip(middles) {
            for (Interval { low, high, .. }, width) in [(row.outer, 1), (row.interval, 3)] {
                canvas.line((x.at(low), y), (x.at(high), y), row.colour, width);
            }
            canvas.circle((x.at(row.interval.estimate), y), row.colour, 4);
            row.ticks
                .iter()
                .for_each(|&fit| canvas.line((x.at(fit), y + 6), (x.at(fit), y + 11), INK, 1));
            canvas.text((canvas.width - 1, y), value, Font::LABEL.right_aligned());
            canvas.row_tip(y, ROW, row.tip(self.unit));
        }
        if self.rows.len() > LONG {
            canvas.tick_labels(&ticks, above);
        }
        canvas.x_axis(&ticks);
        self.ends.iter().for_each(|ends| canvas.axis_ends(ends.each_ref().map(Some), left));
        canvas.paragraph(&self.key(), Font::SMALL);
    }
}

/// Each player's name and rating. A rating that has only one bound is drawn as an arrow from that bound.
pub(crate) struct RatingPlot(pub(crate) Vec<(String, Bounds)>);

impl Plot for RatingPlot {
    fn lay_out(&self, canvas: &mut Canvas) {
        canvas.grow(6);
        let top = canvas.height;
        let (left, middles) = canvas.rows(self.0.iter().map(|(name, _)| name), ROW);
        let shown: Vec<_> = self.0.iter().map(|&(_, rating)| words::rating(rating)).collect();
        let right = canvas.width - Font::LABEL.widest(shown.iter().map(|(estimate, _)| estimate));
        let ends = self.0.iter().flat_map(|(_, rating)| [rating.low, rating.high]).flatten();
        let x = Scale::around(ends.chain([-10.0, 10.0]), (left + ARROW, right - ARROW));
        let ticks = x.labelled_ticks(52, Unit::Rating);
        grid(canvas, &ticks, x.at(0.0), (top, canvas.height));

        for (((name, rating), (shown, range)), y) in self.0.iter().zip(shown).zip(middles) {
            match [rating.estimate, rating.low, rating.high].map(|of| of.map(|value| x.at(value))) {
                [Some(estimate), Some(low), Some(high)] => {
                    canvas.line((low, y), (high, y), INK, 3);
                    canvas.circle((estimate, y), INK, 4);
                }
                [_, Some(low), _] => arrow(canvas, low, y, 1),
                [_, _, Some(high)] => arrow(canvas, high, y, -1),
                _ => {}
            }
            canvas.text((canvas.width - 1, y), &shown, Font::LABEL.right_aligned());
            let range = range.map_or(String::new(), |range| format!(" ({range})"));
            canvas.row_tip(y, ROW, format!("{name}: {shown}{range}"));
        }
        canvas.x_axis(&ticks);
    }
}

/// Draws a vertical line at each tick, and a darker one at the reference.
fn grid(canvas: &mut Canvas, ticks: &[(i32, String)], reference: i32, (top, bottom): (i32, i32)) {
    for (x, colour) in ticks.iter().map(|&(x, _)| (x, GRID)).chain([(reference, GREY)]) {
        canvas.line((x, top), (x, bottom), colour, 1);
    }
}

fn arrow(canvas: &mut Canvas, from: i32, y: i32, direction: i32) {
    let (tip, barb) = (from + direction * ARROW, from + direction * (ARROW - 6));
    canvas.line((from, y - 5), (from, y + 5), INK, 2);
    canvas.line((from, y), (tip, y), INK, 2);
    canvas.shapes.push(Shape::Path(vec![(barb, y - 4), (tip, y), (barb, y + 4)], INK, 2));
}
