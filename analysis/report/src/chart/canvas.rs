//! A drawing in pixels that grows downward, so that a chart is as tall as its contents need.

use std::ops::Range;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;
use serde::Serialize;

use super::{GRID, INK, LegendEntry, MUTED, render};
use crate::words::{self, Unit};

pub(super) type Point = (i32, i32);

/// The distance between lines of text.
pub(super) const LINE: i32 = 20;

#[derive(Clone, Copy)]
pub(super) struct Font {
    /// The size of an em, in pixels.
    pub(super) size: f64,
    pub(super) colour: RGBColor,
    pub(super) is_bold: bool,
    pub(super) anchor: HPos,
}

impl Font {
    pub(super) const LABEL: Font =
        Font { size: 13.0, colour: INK, is_bold: false, anchor: HPos::Left };
    pub(super) const NOTE: Font = Font { size: 12.0, colour: MUTED, ..Font::LABEL };
    pub(super) const SMALL: Font = Font { size: 11.0, ..Font::NOTE };
    pub(super) const TITLE: Font = Font { size: 16.0, is_bold: true, ..Font::LABEL };

    pub(super) fn coloured(self, colour: RGBColor) -> Font {
        Font { colour, ..self }
    }

    pub(super) fn centred(self) -> Font {
        Font { anchor: HPos::Center, ..self }
    }

    pub(super) fn right_aligned(self) -> Font {
        Font { anchor: HPos::Right, ..self }
    }

    pub(super) fn width(self, text: &str) -> i32 {
        render::text_width(text, self)
    }

    pub(super) fn widest<'a>(self, texts: impl Iterator<Item = &'a String>) -> i32 {
        texts.map(|text| self.width(text)).max().unwrap_or(0)
    }

    fn wrap(self, text: &str, room: i32) -> Vec<String> {
        if self.width(text) <= room {
            return vec![text.to_owned()];
        }
        words::wrap(text, |line| self.width(line) <= room)
    }

    fn leading(self) -> i32 {
        self.size as i32 + 2
    }

    /// The height of `text` as a [label](Canvas::label) that is no wider than `room`.
    pub(super) fn height(self, text: &str, room: i32) -> i32 {
        self.leading() * self.wrap(text, room).len() as i32
    }
}

/// A part of a chart, and the words that show when a reader points at it.
#[derive(Serialize)]
pub(super) struct Tip {
    /// Its left edge, its top, its width and its height.
    area: [i32; 4],
    text: String,
}

pub(super) enum Shape {
    /// A line through these points, this wide.
    Path(Vec<Point>, RGBColor, u32),
    /// Filled, between two corners.
    Rectangle(Point, Point, RGBColor),
    Polygon(Vec<Point>, RGBColor),
    /// Filled, and of this radius.
    Circle(Point, RGBColor, i32),
    /// Text, centred vertically on its point.
    Text(Point, String, Font),
}

pub(crate) struct Canvas {
    pub(super) width: i32,
    /// The height used so far.
    pub(super) height: i32,
    pub(super) shapes: Vec<Shape>,
    pub(super) tips: Vec<Tip>,
}

impl Canvas {
    pub(super) fn new(width: i32) -> Canvas {
        Canvas { width, height: 0, shapes: Vec::new(), tips: Vec::new() }
    }

    /// Adds a strip of this height at the bottom, and gives the y of its middle.
    pub(super) fn grow(&mut self, height: i32) -> i32 {
        self.height += height;
        self.height - height / 2
    }

    pub(super) fn line(&mut self, from: Point, to: Point, colour: RGBColor, width: u32) {
        self.shapes.push(Shape::Path(vec![from, to], colour, width));
    }

    pub(super) fn rectangle(&mut self, from: Point, to: Point, colour: RGBColor) {
        self.shapes.push(Shape::Rectangle(from, to, colour));
    }

    pub(super) fn circle(&mut self, centre: Point, colour: RGBColor, radius: i32) {
        self.shapes.push(Shape::Circle(centre, colour, radius));
    }

    pub(super) fn text(&mut self, at: Point, text: &str, font: Font) {
        if !text.is_empty() {
            self.shapes.push(Shape::Text(at, text.to_owned(), font));
        }
    }

    /// Draws `text` on as many lines as it needs to be no wider than `room`, centred vertically on its point.
    pub(super) fn label(&mut self, (x, y): Point, text: &str, font: Font, room: i32) {
        let lines = font.wrap(text, room);
        let first = y - font.leading() * (lines.len() as i32 - 1) / 2;
        (0..)
            .zip(&lines)
            .for_each(|(at, line)| self.text((x, first + at * font.leading()), line, font));
    }

    pub(super) fn tip(&mut self, (left, top): Point, (right, bottom): Point, text: String) {
        self.tips.push(Tip { area: [left, top, right - left, bottom - top], text });
    }

    /// A tip for a whole row, whose middle is at `y`.
    pub(super) fn row_tip(&mut self, y: i32, height: i32, text: String) {
        self.tip((0, y - height / 2), (self.width, y + height / 2), text);
    }

    pub(super) fn point_tip(&mut self, (x, y): Point, text: String) {
        self.tip((x - 5, y - 9), (x + 5, y + 9), text);
    }

    /// Draws a label and a grid line at each tick. Gives the left edge of the room beside the labels.
    pub(super) fn y_axis(&mut self, ticks: &[(i32, String)]) -> i32 {
        let left = Font::NOTE.widest(ticks.iter().map(|(_, label)| label)) + 6;
        for (at, label) in ticks {
            self.line((left, *at), (self.width, *at), GRID, 1);
            self.text((left - 6, *at), label, Font::NOTE.right_aligned());
        }
        left
    }

    /// Adds a line that says what the low end of the axis means, which is at `left`, and what its high end does.
    pub(super) fn axis_ends(&mut self, [low, high]: [Option<&LegendEntry>; 2], left: i32) {
        let low = low.map(|(text, colour)| (format!("← {text}"), Font::NOTE.coloured(*colour)));
        let high = high.map(|(text, colour)| {
            (format!("{text} →"), Font::NOTE.coloured(*colour).right_aligned())
        });
        let texts = || low.iter().chain(&high);
        let room = (self.width - 12) / texts().count().max(1) as i32;
        let spare =
            self.width - 12 - texts().map(|(text, font)| font.width(text).min(room)).sum::<i32>();
        let middle =
            self.grow(texts().map(|(text, font)| font.height(text, room) + 4).max().unwrap_or(0));
        for (x, end) in [(left.min(spare), &low), (self.width - 1, &high)] {
            end.iter().for_each(|(text, font)| self.label((x, middle), text, *font, room));
        }
    }

    /// Adds a line of tick labels at the bottom.
    pub(super) fn x_axis(&mut self, ticks: &[(i32, String)]) {
        let middle = self.grow(LINE + 4);
        self.tick_labels(ticks, middle);
    }

    /// Labels a horizontal scale. A label that would touch the last, or leave the canvas, is left out.
    pub(super) fn tick_labels(&mut self, ticks: &[(i32, String)], middle: i32) {
        let mut free = 0;
        for (at, label) in ticks {
            let reach = Font::NOTE.width(label) / 2;
            if at - reach >= free && at + reach <= self.width {
                self.text((*at, middle), label, Font::NOTE.centred());
                free = at + reach + 6;
            }
        }
    }

    pub(super) fn paragraph(&mut self, text: &str, font: Font) {
        for line in font.wrap(text, self.width) {
            let middle = self.grow(font.size as i32 + 7);
            self.text((0, middle), &line, font);
        }
    }

    /// Adds a key to the colours, on as many lines as it needs.
    pub(super) fn legend<'a>(&mut self, entries: impl IntoIterator<Item = &'a LegendEntry>) {
        const SWATCH: i32 = 16;
        self.grow(8);
        let (mut x, mut middle) = (self.width, 0);
        for (name, colour) in entries {
            let room = self.width - SWATCH;
            let (width, height) =
                (SWATCH + Font::LABEL.width(name), Font::LABEL.height(name, room));
            if x + width > self.width {
                (x, middle) = (0, self.grow(height + 5));
            }
            self.rectangle((x, middle - 5), (x + 10, middle + 5), *colour);
            self.label((x + SWATCH, middle), name, Font::LABEL, room);
            x += width + 12;
        }
        self.grow(6);
    }

    /// Adds a labelled row for each of `labels`, at least `height` tall. Gives the left edge of the room beside the
    /// labels, and the middle of each row.
    pub(super) fn rows<'a>(
        &mut self,
        labels: impl Iterator<Item = &'a String> + Clone,
        height: i32,
    ) -> (i32, Vec<i32>) {
        let font = if self.width > 600 { Font::LABEL } else { Font { size: 12.0, ..Font::LABEL } };
        let room = font.widest(labels.clone()).min(self.width * 2 / 5);
        let middles = labels.map(|label| {
            let middle = self.grow(height.max(font.height(label, room) + 4));
            self.label((0, middle), label, font, room);
            middle
        });
        (room + 8, middles.collect())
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
        let least = values.clone().fold(f64::MAX, f64::min);
        let most = values.fold(f64::MIN, f64::max);
        let spare = ((most - least) * 0.04).max(1e-4);
        Scale { values: (least - spare..most + spare).into(), pixels }
    }

    pub(super) fn at(&self, value: f64) -> i32 {
        self.values.map(&value, self.pixels)
    }

    /// Whole numbers at least `gap` pixels apart.
    pub(super) fn whole_ticks(&self, gap: i32) -> impl Iterator<Item = i64> + use<> {
        let Range { start, end } = self.values.range();
        let per_unit = f64::from(self.pixels.0.abs_diff(self.pixels.1)) / (end - start);
        let is_wide_enough = |&step: &i64| step as f64 * per_unit >= gap.into();
        let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|step| step * 10_i64.pow(power)));
        let step = steps.find(is_wide_enough).unwrap_or(i64::MAX);
        let multiples = (start / step as f64).ceil() as i64..=(end / step as f64).floor() as i64;
        multiples.map(move |multiple| multiple.saturating_mul(step))
    }

    /// The pixel position and the label of each tick. The ticks are round values, at least `gap` pixels apart.
    pub(super) fn labelled_ticks(&self, gap: u32, unit: Unit) -> Vec<(i32, String)> {
        let most = (self.pixels.0.abs_diff(self.pixels.1) / gap).max(2);
        let ticks = self.values.key_points(most as usize);
        let step = if let [first, second, ..] = ticks[..] { second - first } else { 0.01 };
        let decimals = (-(step * unit.scale()).log10() - 1e-6).ceil().max(0.0) as usize;
        ticks.iter().map(|&tick| (self.at(tick), unit.show(tick, decimals))).collect()
    }
}
