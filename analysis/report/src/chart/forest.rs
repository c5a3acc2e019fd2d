//! Forest plots: estimates with their intervals, one a row, against a line of reference.

use brink_stats::{Bounds, Interval};
use plotters::style::RGBColor;

use super::canvas::{Canvas, Font, LINE, Scale, Shape};
use super::{GREY, GRID, INK, LegendEntry, Plot};
use crate::findings::Effect;
use crate::words::{self, Unit};

/// The font of the estimates, and of a ranking's labels.
const COMPACT: Font = Font { size: 12.0, ..Font::LABEL };

/// The length of an arrow.
const ARROW: i32 = 26;

/// The colours of the uses of a card. Adjacent ones differ in lightness as well as hue, and none is the blue or the red
/// that sides tend to have.
const USE_COLOURS: [RGBColor; 7] = [
    RGBColor(0x1f, 0x26, 0x30),
    RGBColor(0xd5, 0xd9, 0xdf),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0xf0, 0xe4, 0x42),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0x6b, 0x74, 0x80),
    RGBColor(0xcc, 0x79, 0xa7),
];

pub(crate) struct ForestPlot {
    pub(crate) unit: Unit<'static>,
    pub(crate) reference: f64,
    pub(crate) rows: Vec<Estimate>,
}

pub(crate) struct Estimate {
    pub(crate) label: String,
    pub(crate) interval: Interval,
    /// A second interval, at least as wide as `interval`, which is drawn as a thinner line.
    pub(crate) outer: Interval,
    pub(crate) colour: RGBColor,
}

impl Estimate {
    pub(crate) fn new(label: impl Into<String>, interval: Interval, colour: RGBColor) -> Estimate {
        Estimate { label: label.into(), interval, outer: interval, colour }
    }

    /// The row for an effect, whose outer interval is the one that allows for the number of comparisons.
    pub(crate) fn of_effect(label: &str, effect: &Effect, colour: RGBColor) -> Estimate {
        Estimate { outer: effect.simultaneous, ..Estimate::new(label, effect.interval, colour) }
    }
}

impl Plot for ForestPlot {
    fn lay_out(&self, canvas: &mut Canvas) {
        const HEIGHT: i32 = 26;
        canvas.grow(10);
        let (left, middles) = canvas.rows(self.rows.iter().map(|row| &row.label), HEIGHT);
        let ticks = self.draw(canvas, (left, canvas.width - 1), &middles, HEIGHT);
        canvas.x_axis(&ticks);
    }
}

impl ForestPlot {
    /// Draws the rows without labels, each `height` pixels tall and centred on a y in `middles`. Returns the ticks.
    fn draw(
        &self,
        canvas: &mut Canvas,
        (left, right): (i32, i32),
        middles: &[i32],
        height: i32,
    ) -> Vec<(i32, String)> {
        // Where there is little room, the bars need it more than the numbers do.
        let has_values = right - left > 180;
        let values = self.rows.iter().map(|row| self.unit.show(row.interval.estimate, 1));
        let values: Vec<_> = values.map(|of| if has_values { of } else { String::new() }).collect();
        let room = COMPACT.widest(values.iter()) + 10;
        let ends = self.rows.iter().flat_map(|row| [row.outer.low, row.outer.high]);
        let x = Scale::around(ends.chain([self.reference]), (left + 14, right - room));
        let ticks = x.labelled_ticks(if has_values { 44 } else { 28 }, self.unit);

        // Long labels are drawn above their rows, so the grid leaves gaps for them.
        for run in middles.chunk_by(|one, next| next - one <= height) {
            let span = (run[0] - height / 2, run[run.len() - 1] + height / 2);
            grid(canvas, &ticks, x.at(self.reference), span);
        }
        for ((row, value), &y) in self.rows.iter().zip(&values).zip(middles) {
            let inner_width = if row.outer == row.interval { 2 } else { 3 };
            for (Interval { low, high, .. }, width) in [(row.outer, 1), (row.interval, inner_width)]
            {
                canvas.line((x.at(low), y), (x.at(high), y), row.colour, width);
            }
            canvas.circle((x.at(row.interval.estimate), y), row.colour, 4);
            canvas.text((right, y), value, COMPACT.right_aligned());
        }
        ticks
    }
}

/// A long forest plot of cards, with a stacked bar beside each for how it gets used.
pub(crate) struct CardRanking {
    pub(crate) forest: ForestPlot,
    /// What the colours of the estimates mean.
    pub(crate) owners: Vec<LegendEntry>,
    pub(crate) uses: Vec<String>,
    /// Each row's plays, by use.
    pub(crate) plays: Vec<Vec<u64>>,
}

impl Plot for CardRanking {
    fn lay_out(&self, canvas: &mut Canvas) {
        const HEIGHT: i32 = 18;
        let uses: Vec<_> = self.uses.iter().cloned().zip(USE_COLOURS.into_iter().cycle()).collect();
        canvas.legend(&self.owners);
        let has_uses = self.plays.iter().flatten().any(|&plays| plays > 0);
        if has_uses {
            canvas.paragraph("The bar on the right shows how the card gets used:", Font::NOTE);
            canvas.height -= 8;
            canvas.legend(&uses);
        }
        let (rows, bar) = (&self.forest.rows, if has_uses { canvas.width / 8 } else { 0 });
        let left = (COMPACT.widest(rows.iter().map(|row| &row.label)) + 6).min(canvas.width / 2);
        let above = canvas.grow(LINE);
        let middles: Vec<i32> = rows.iter().map(|_| canvas.grow(HEIGHT)).collect();
        for ((row, plays), &middle) in rows.iter().zip(&self.plays).zip(&middles) {
            canvas.text_within((0, middle), &row.label, COMPACT, left - 4);
            let (start, total) = (canvas.width - 1 - bar, plays.iter().sum::<u64>().max(1) as f64);
            let x = |plays: u64| start + (f64::from(bar) * plays as f64 / total).round() as i32;
            canvas.stacked_bar(plays, &uses, x, (middle - 6, middle + 6));
        }
        let right = canvas.width - bar - if has_uses { 8 } else { 1 };
        let ticks = self.forest.draw(canvas, (left, right), &middles, HEIGHT);
        canvas.tick_labels(&ticks, above);
        canvas.x_axis(&ticks);
    }
}

/// Each player's name and rating. A rating that has only one bound is drawn as an arrow from that bound.
pub(crate) struct RatingPlot(pub(crate) Vec<(String, Bounds)>);

impl Plot for RatingPlot {
    fn lay_out(&self, canvas: &mut Canvas) {
        const HEIGHT: i32 = 28;
        canvas.grow(10);
        let (left, middles) = canvas.rows(self.0.iter().map(|(name, _)| name), HEIGHT);
        let shown: Vec<_> = self.0.iter().map(|&(_, rating)| words::rating(rating).0).collect();
        let right = canvas.width - Font::LABEL.widest(shown.iter());
        let ends = self.0.iter().flat_map(|(_, rating)| [rating.low, rating.high]).flatten();
        let x = Scale::around(ends.chain([-10.0, 10.0]), (left + ARROW, right - ARROW));
        let ticks = x.labelled_ticks(52, Unit::Rating);

        for (((_, rating), shown), y) in self.0.iter().zip(shown).zip(middles) {
            grid(canvas, &ticks, x.at(0.0), (y - HEIGHT / 2, y + HEIGHT / 2));
            match [rating.estimate, rating.low, rating.high].map(|of| of.map(|value| x.at(value))) {
                [Some(estimate), Some(low), Some(high)] => {
                    canvas.line((low, y), (high, y), INK, 2);
                    canvas.circle((estimate, y), INK, 4);
                }
                [_, Some(low), _] => arrow(canvas, low, y, 1),
                [_, _, Some(high)] => arrow(canvas, high, y, -1),
                _ => {}
            }
            canvas.text((canvas.width - 1, y), &shown, Font::LABEL.right_aligned());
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
