//! A drawing in pixels that grows downward, so that a chart is as tall as its contents need.

use std::ops::Range;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::{INK, LegendEntry, MUTED, render};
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

    /// `text`, cut short if it is wider than `room`.
    fn fit(self, text: &str, room: i32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let cuts = text.char_indices().map(|(end, _)| format!("{}…", &text[..end]));
        cuts.take_while(|cut| self.width(cut) <= room).last().unwrap_or_default()
    }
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
}

impl Canvas {
    pub(super) fn new(width: i32) -> Canvas {
        Canvas { width, height: 0, shapes: Vec::new() }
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

    /// Draws `amounts` end to end, in the colours of `parts`. `x` maps a running total to its x coordinate.
    pub(super) fn stacked_bar(
        &mut self,
        amounts: &[u64],
        parts: &[LegendEntry],
        x: impl Fn(u64) -> i32,
        (top, bottom): (i32, i32),
    ) {
        let mut total = 0;
        for (amount, &(_, colour)) in amounts.iter().zip(parts) {
            if x(total + amount) > x(total) {
                self.rectangle((x(total), top), (x(total + amount), bottom), colour);
            }
            total += amount;
        }
    }

    pub(super) fn text(&mut self, at: Point, text: &str, font: Font) {
        self.text_within(at, text, font, self.width);
    }

    pub(super) fn text_within(&mut self, at: Point, text: &str, font: Font, room: i32) {
        if !text.is_empty() {
            self.shapes.push(Shape::Text(at, font.fit(text, room), font));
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
        for line in words::wrap(text, |line| font.width(line) <= self.width) {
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
            let name = Font::LABEL.fit(name, self.width - SWATCH);
            let width = SWATCH + Font::LABEL.width(&name);
            if x + width > self.width {
                (x, middle) = (0, self.grow(LINE));
            }
            self.rectangle((x, middle - 5), (x + 10, middle + 5), *colour);
            self.text((x + SWATCH, middle), &name, Font::LABEL);
            x += width + 12;
        }
        self.grow(6);
    }

    /// Adds a labelled row for each of `labels`. Gives the left edge of the room beside the labels, and
    /// the middle of each row. Labels that would take too much of the width go above their rows.
    pub(super) fn rows<'a>(
        &mut self,
        labels: impl Iterator<Item = &'a String> + Clone,
        height: i32,
    ) -> (i32, Vec<i32>) {
        let widest = Font::LABEL.widest(labels.clone());
        let is_beside = widest < self.width * 2 / 5;
        let middles = labels.map(|label| {
            let above = (!is_beside).then(|| self.grow(LINE) + 3);
            let middle = self.grow(height);
            self.text((0, above.unwrap_or(middle)), label, Font::LABEL);
            middle
        });
        (if is_beside { widest + 8 } else { 0 }, middles.collect())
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
        let step = [1, 2, 5, 10, 20, 50].into_iter().find(is_wide_enough).unwrap_or(100);
        (start.ceil() as i64..=end.floor() as i64).filter(move |tick| tick % step == 0)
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
