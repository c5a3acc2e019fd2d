//! A heat map: a grid of numbers, with each cell shaded by its value.

use plotters::style::{RGBColor, WHITE};

use super::canvas::{Canvas, Font, LINE, Shape};
use super::{INK, LegendEntry, Plot, tint};

const HEIGHT: i32 = 26;
const WIDEST: i32 = 64;
const EMPTY: RGBColor = RGBColor(0xfa, 0xfb, 0xfc);

pub(crate) struct HeatMap {
    /// The title of the rows' axis, and then that of the columns' axis.
    pub(crate) axes: [&'static str; 2],
    /// Each group of columns: the group's heading, and the label of each column in it.
    pub(crate) columns: Vec<(LegendEntry, Vec<String>)>,
    pub(crate) rows: Vec<(LegendEntry, Vec<Option<HeatCell>>)>,
}

pub(crate) struct HeatCell {
    pub(crate) text: String,
    pub(crate) colour: RGBColor,
    /// The strength of the shading, from 0 for white to 1 for the full colour.
    pub(crate) depth: f64,
    pub(crate) is_boxed: bool,
}

impl Plot for HeatMap {
    fn lay_out(&self, canvas: &mut Canvas) {
        let count = self.columns.iter().map(|(_, run)| run.len() as i32).sum::<i32>().max(1);
        let widest = Font::NOTE.widest(self.rows.iter().map(|((label, _), _)| label));
        let left = (widest.max(Font::NOTE.width(self.axes[0]) + 12) + 8).min(canvas.width / 3);
        let width = ((canvas.width - left - 2) / count).min(WIDEST);
        let x = |column: usize| left + width * column as i32;
        let font = Font::SMALL.centred();

        canvas.grow(6);
        let (middle, [down, across]) = (canvas.grow(LINE), self.axes);
        canvas.text((left, middle), &format!("{across} →"), Font::NOTE);
        let has_runs = self.columns.iter().any(|((name, _), _)| !name.is_empty());
        let (above, middle) = (canvas.grow(if has_runs { LINE } else { 0 }), canvas.grow(LINE));
        canvas.text((0, middle), &format!("{down} ↓"), Font::NOTE);
        let mut column = 0;
        for ((name, colour), run) in &self.columns {
            let (from, to) = (x(column), x(column + run.len()));
            if !name.is_empty() {
                let centre = ((from + to) / 2, above);
                canvas.text(centre, name, font.coloured(*colour));
                canvas.line((from + 2, above + 9), (to - 2, above + 9), *colour, 1);
            }
            for label in run {
                canvas.text((x(column) + width / 2, middle), label, font);
                column += 1;
            }
        }

        let mut boxes = Vec::new();
        for ((label, colour), cells) in &self.rows {
            let top = canvas.height;
            let middle = canvas.grow(HEIGHT.max(Font::NOTE.height(label, left - 4) + 2));
            let bottom = canvas.height;
            canvas.label((0, middle), label, Font::NOTE.coloured(*colour), left - 4);
            for (column, cell) in cells.iter().enumerate() {
                let (from, to) = (x(column), x(column + 1));
                let (fill, ink) = cell.as_ref().map_or((EMPTY, INK), HeatCell::colours);
                canvas.rectangle((from + 1, top + 1), (to - 1, bottom - 1), fill);
                let Some(cell) = cell else { continue };
                canvas.tip((from, top), (to, bottom), format!("{label}: {}%", cell.text));
                // A number too wide for its cell loses its decimals. If it is still too wide, it is left out.
                let whole = cell.text.parse().map_or(String::new(), |number: f64| {
                    if number < 0.5 { "<1".to_owned() } else { format!("{number:.0}") }
                });
                let text = [&cell.text, &whole].into_iter().find(|of| font.width(of) < width - 2);
                canvas.text(
                    (from + width / 2, middle),
                    text.map_or("", |of| of),
                    font.coloured(ink),
                );
                let corners = [(from, top), (to, top), (to, bottom), (from, bottom), (from, top)];
                boxes.extend(cell.is_boxed.then(|| Shape::Path(corners.into(), INK, 2)));
            }
        }
        canvas.shapes.extend(boxes);
        canvas.grow(4);
    }
}

impl HeatCell {
    /// The cell's fill colour and text colour. Medium shades are skipped, since no text reads well on them.
    fn colours(&self) -> (RGBColor, RGBColor) {
        if self.depth > 0.8 {
            (tint(self.colour, self.depth.clamp(0.9, 1.0)), WHITE)
        } else {
            (tint(self.colour, 0.04 + 0.65 * self.depth), INK)
        }
    }
}
