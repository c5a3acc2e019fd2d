//! A drawing in pixels that grows downward, so that a chart is as tall as its contents need.

use std::ops::Range;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::{INK, MUTED, paint};
use crate::words::{self, Unit};

pub(super) type Point = (i32, i32);

/// The distance between lines of text.
pub(super) const LINE: i32 = 20;

/// How text is written.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    /// The size of an em, in pixels.
    pub(super) size: f64,
    pub(super) colour: RGBColor,
    pub(super) is_bold: bool,
    pub(super) anchor: HPos,
}

impl Pen {
    pub(super) const LABEL: Pen =
        Pen { size: 13.0, colour: INK, is_bold: false, anchor: HPos::Left };
    pub(super) const NOTE: Pen = Pen { size: 12.0, colour: MUTED, ..Pen::LABEL };
    pub(super) const SMALL: Pen = Pen { size: 11.0, ..Pen::NOTE };
    pub(super) const TITLE: Pen = Pen { size: 16.0, is_bold: true, ..Pen::LABEL };

    pub(super) fn anchored(self, anchor: HPos) -> Pen {
        Pen { anchor, ..self }
    }

    pub(super) fn width(self, text: &str) -> i32 {
        paint::text_width(text, self)
    }

    /// `text`, cut short if it is wider than `room`.
    fn fit(self, text: &str, room: i32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let cuts = text.char_indices().map(|(end, _)| format!("{}…", &text[..end]));
        cuts.take_while(|cut| self.width(cut) <= room).last().unwrap_or_default()
    }
}

pub(super) enum Mark {
    /// A line through these points, this wide.
    Line(Vec<Point>, RGBColor, u32),
    /// A filled rectangle between two corners.
    Block(Point, Point, RGBColor),
    /// A filled shape with these corners.
    Area(Vec<Point>, RGBColor),
    /// A filled circle of this radius.
    Dot(Point, RGBColor, i32),
    /// Text, centred vertically on its point.
    Text(Point, String, Pen),
}

pub(crate) struct Sheet {
    pub(super) width: i32,
    /// The height used so far.
    pub(super) foot: i32,
    pub(super) marks: Vec<Mark>,
}

impl Sheet {
    pub(super) fn new(width: i32) -> Sheet {
        Sheet { width, foot: 0, marks: Vec::new() }
    }

    /// Makes room at the foot, and gives the height of its middle.
    pub(super) fn take(&mut self, height: i32) -> i32 {
        self.foot += height;
        self.foot - height / 2
    }

    pub(super) fn line(&mut self, from: Point, to: Point, colour: RGBColor, width: u32) {
        self.marks.push(Mark::Line(vec![from, to], colour, width));
    }

    pub(super) fn text(&mut self, at: Point, text: &str, pen: Pen) {
        self.text_within(at, text, pen, self.width);
    }

    pub(super) fn text_within(&mut self, at: Point, text: &str, pen: Pen, room: i32) {
        if !text.is_empty() {
            self.marks.push(Mark::Text(at, pen.fit(text, room), pen));
        }
    }

    /// Labels a horizontal scale. A label that would touch the last, or leave the sheet, is left out.
    pub(super) fn tick_labels(&mut self, ticks: &[(i32, String)], middle: i32) {
        let mut free = 0;
        for (at, label) in ticks {
            let reach = Pen::NOTE.width(label) / 2;
            if at - reach >= free && at + reach <= self.width {
                self.text((*at, middle), label, Pen::NOTE.anchored(HPos::Center));
                free = at + reach + 6;
            }
        }
    }

    pub(super) fn paragraph(&mut self, text: &str, pen: Pen) {
        for line in words::wrap(text, |line| pen.width(line) <= self.width) {
            let middle = self.take(pen.size as i32 + 7);
            self.text((0, middle), &line, pen);
        }
    }

    /// Adds a key to the colours, on as many lines as it needs.
    pub(super) fn legend<'a>(&mut self, entries: impl Iterator<Item = (&'a str, RGBColor)>) {
        const SWATCH: i32 = 16;
        self.take(8);
        let (mut x, mut middle) = (self.width, 0);
        for (name, colour) in entries {
            let name = Pen::LABEL.fit(name, self.width - SWATCH);
            let width = SWATCH + Pen::LABEL.width(&name);
            if x + width > self.width {
                (x, middle) = (0, self.take(LINE));
            }
            self.marks.push(Mark::Block((x, middle - 5), (x + 10, middle + 5), colour));
            self.text((x + SWATCH, middle), &name, Pen::LABEL);
            x += width + 12;
        }
        self.take(6);
    }

    /// Adds a labelled row for each of `labels`. Gives the left edge of the room beside the labels, and
    /// the middle of each row. Labels that would take too much of the width go above their rows.
    pub(super) fn rows(&mut self, labels: &[&str], height: i32) -> (i32, Vec<i32>) {
        let widest = labels.iter().map(|label| Pen::LABEL.width(label)).max().unwrap_or(0);
        let is_beside = widest < self.width * 2 / 5;
        let row = |label: &&str| {
            let above = if is_beside { None } else { Some(self.take(LINE) + 3) };
            let middle = self.take(height);
            self.text((0, above.unwrap_or(middle)), label, Pen::LABEL);
            middle
        };
        (if is_beside { widest + 8 } else { 0 }, labels.iter().map(row).collect())
    }
}

/// A span of values, spread over a span of pixels.
pub(super) struct Scale {
    values: RangedCoordf64,
    pixels: (i32, i32),
}

impl Scale {
    /// A scale that holds all of `values` with some room to spare.
    pub(super) fn around(values: impl Iterator<Item = f64> + Clone, pixels: (i32, i32)) -> Scale {
        let (least, most) =
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        let spare = ((most - least) * 0.04).max(1e-4);
        Scale { values: (least - spare..most + spare).into(), pixels }
    }

    pub(super) fn at(&self, value: f64) -> i32 {
        self.values.map(&value, self.pixels)
    }

    /// Round values at least `gap` pixels apart.
    fn ticks(&self, gap: i32) -> Vec<f64> {
        self.values
            .key_points((self.pixels.0.abs_diff(self.pixels.1) as usize / gap as usize).max(2))
    }

    /// Whole numbers at least `gap` pixels apart.
    pub(super) fn whole_ticks(&self, gap: i32) -> impl Iterator<Item = i64> + use<> {
        let Range { start, end } = self.values.range();
        let per_unit = f64::from(self.pixels.0.abs_diff(self.pixels.1)) / (end - start);
        let step = [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|&step| step as f64 * per_unit >= gap.into())
            .unwrap_or(100);
        (start.ceil() as i64..=end.floor() as i64).filter(move |tick| tick % step == 0)
    }

    /// The place and the label of each tick.
    pub(super) fn labelled_ticks(&self, gap: i32, unit: Unit) -> Vec<(i32, String)> {
        let ticks = self.ticks(gap);
        let step = if let [first, second, ..] = ticks[..] { second - first } else { 0.01 };
        let decimals = (-(step * unit.scale()).log10() - 1e-6).ceil().max(0.0) as usize;
        ticks.iter().map(|&tick| (self.at(tick), unit.show(tick, decimals))).collect()
    }
}
