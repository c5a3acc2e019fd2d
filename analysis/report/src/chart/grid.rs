//! A heat map: a number in each cell, on a colour that says the same.

use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use super::sheet::{LINE, Mark, Pen, Sheet};
use super::{INK, Key, Plot, WASH};

const HEIGHT: i32 = 26;
const WIDEST: i32 = 64;

pub(crate) struct Grid {
    /// What the rows stand for, and what the columns do.
    pub(crate) axes: [String; 2],
    /// Each run of columns: its heading, and theirs.
    pub(crate) columns: Vec<(Key, Vec<String>)>,
    pub(crate) rows: Vec<(Key, Vec<Option<Shade>>)>,
}

pub(crate) struct Shade {
    pub(crate) text: String,
    pub(crate) colour: RGBColor,
    /// From 0 for white to 1.
    pub(crate) depth: f64,
    pub(crate) is_boxed: bool,
}

impl Plot for Grid {
    fn lay_out(&self, sheet: &mut Sheet) {
        let count = self.columns.iter().map(|(_, run)| run.len() as i32).sum::<i32>().max(1);
        let widest =
            self.rows.iter().map(|((label, _), _)| Pen::NOTE.width(label)).max().unwrap_or(0);
        let left = (widest + 8).min(sheet.width / 3);
        let width = ((sheet.width - left - 2) / count).min(WIDEST);
        let x = |column: usize| left + width * column as i32;
        let centred = Pen::SMALL.anchored(HPos::Center);

        sheet.take(6);
        let middle = sheet.take(LINE);
        sheet.text_within(
            (left, middle),
            &format!("{} →", self.axes[1]),
            Pen::NOTE,
            sheet.width - left,
        );
        let has_runs = self.columns.iter().any(|((name, _), _)| !name.is_empty());
        let (above, middle) = (sheet.take(if has_runs { LINE } else { 0 }), sheet.take(LINE));
        sheet.text_within((0, middle), &format!("{} ↓", self.axes[0]), Pen::NOTE, left - 2);
        let mut column = 0;
        for ((name, colour), run) in &self.columns {
            let (from, to) = (x(column), x(column + run.len()));
            if !name.is_empty() {
                sheet.text_within(
                    ((from + to) / 2, above),
                    name,
                    Pen { colour: *colour, ..centred },
                    to - from + 4,
                );
                sheet.line((from + 2, above + 9), (to - 2, above + 9), *colour, 1);
            }
            for label in run {
                sheet.text_within((x(column) + width / 2, middle), label, centred, width + 6);
                column += 1;
            }
        }

        let mut boxes = Vec::new();
        for ((label, colour), cells) in &self.rows {
            let middle = sheet.take(HEIGHT);
            let (top, foot) = (middle - HEIGHT / 2, middle + HEIGHT / 2);
            sheet.text_within((0, middle), label, Pen { colour: *colour, ..Pen::NOTE }, left - 4);
            for (column, cell) in cells.iter().enumerate() {
                let (from, to) = (x(column), x(column + 1));
                let fill = cell.as_ref().map_or(WASH, Shade::fill);
                sheet.marks.push(Mark::Block((from + 1, top + 1), (to - 1, foot - 1), fill));
                let Some(cell) = cell else { continue };
                let pen = Pen { colour: if cell.depth > 0.8 { WHITE } else { INK }, ..centred };
                // A number that has no room loses its decimals, and then leaves the colour to speak.
                let whole = cell.text.parse().map_or(String::new(), |number: f64| {
                    if number < 0.5 { "<1".to_owned() } else { format!("{number:.0}") }
                });
                if let Some(text) =
                    [&cell.text, &whole].into_iter().find(|text| pen.width(text) < width - 2)
                {
                    sheet.text((from + width / 2, middle), text, pen);
                }
                if cell.is_boxed {
                    boxes.push(Mark::Line(
                        vec![(from, top), (to, top), (to, foot), (from, foot), (from, top)],
                        INK,
                        2,
                    ));
                }
            }
        }
        sheet.marks.extend(boxes);
        sheet.take(4);
    }
}

impl Shade {
    /// Middling depths are skipped, since neither dark nor white text reads well on them.
    fn fill(&self) -> RGBColor {
        super::tint(
            self.colour,
            if self.depth > 0.8 { self.depth.clamp(0.9, 1.0) } else { 0.04 + 0.65 * self.depth },
        )
    }
}
