//! Score against handicap: a line for each variant or seating, with its intervals and where it crosses an even score.

use brink_stats::Interval;
use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use super::sheet::{LINE, Mark, Pen, Scale, Sheet};
use super::{GRID, MUTED, Plot};
use crate::words::Unit;

pub(crate) struct Curves {
    pub(crate) lines: Vec<Line>,
    /// The score of a fair game.
    pub(crate) even: f64,
    /// The name and the colour of the side that a handicap above zero is for, and of the side that one
    /// below zero is for.
    pub(crate) beneficiaries: [(String, RGBColor); 2],
}

pub(crate) struct Line {
    pub(crate) label: String,
    pub(crate) colour: RGBColor,
    /// The score at each handicap, in order.
    pub(crate) points: Vec<(i64, Interval)>,
    pub(crate) fair: Option<Interval>,
}

impl Plot for Curves {
    fn lay_out(&self, sheet: &mut Sheet) {
        sheet.legend(self.lines.iter().map(|line| (line.label.as_str(), line.colour)));
        let top = sheet.foot + 8;
        sheet.take((sheet.width / 2).clamp(270, 350));
        let points = self.lines.iter().flat_map(|line| &line.points);
        let ends = points.clone().flat_map(|(_, score)| [score.low, score.high]);
        let y = Scale::around(ends.chain([self.even]), (sheet.foot, top));
        let ticks = y.labelled_ticks(32, Unit::Share);
        let left = ticks.iter().map(|(_, label)| Pen::NOTE.width(label)).max().unwrap_or(0) + 6;
        let x = Scale::around(points.map(|&(at, _)| at as f64), (left + 4, sheet.width - 4));

        for (at, label) in ticks {
            sheet.line((left, at), (sheet.width, at), GRID, 1);
            sheet.text((left - 6, at), &label, Pen::NOTE.anchored(HPos::Right));
        }
        let even = y.at(self.even);
        sheet.line((left, even), (sheet.width, even), MUTED, 1);
        self.label_handicaps(sheet, &x, left);
        // The baseline is drawn last, so that nothing hides it.
        for (index, line) in self.lines.iter().enumerate().rev() {
            // Set a little apart, so that their intervals can be told from one another.
            line.draw(sheet, &x, &y, 2 * (2 * index as i32 + 1 - self.lines.len() as i32));
        }
        for line in self.lines.iter().rev() {
            line.mark_fair_handicap(sheet, &x, even);
        }
    }
}

impl Curves {
    fn label_handicaps(&self, sheet: &mut Sheet, x: &Scale, left: i32) {
        let pen = |side: usize| Pen { colour: self.beneficiaries[side].1, ..Pen::NOTE };
        let middle = sheet.take(LINE + 4);
        for tick in x.whole_ticks(24) {
            let (label, pen) = match tick {
                0 => ("0".to_owned(), Pen::NOTE),
                _ => (format!("+{}", tick.abs()), pen(usize::from(tick < 0))),
            };
            sheet.text((x.at(tick as f64), middle), &label, pen.anchored(HPos::Center));
        }

        let handicaps = || self.lines.iter().flat_map(|line| &line.points).map(|&(at, _)| at);
        let middle = sheet.take(LINE);
        if handicaps().any(|handicap| handicap > 0) {
            let label = format!("handicap for {} →", self.beneficiaries[0].0);
            sheet.text((sheet.width - 1, middle), &label, pen(0).anchored(HPos::Right));
        }
        if handicaps().any(|handicap| handicap < 0) {
            sheet.text((left, middle), &format!("← for {}", self.beneficiaries[1].0), pen(1));
        }
    }
}

impl Line {
    fn draw(&self, sheet: &mut Sheet, x: &Scale, y: &Scale, offset: i32) {
        let mut path = Vec::new();
        for &(handicap, Interval { estimate, low, high }) in &self.points {
            let at = x.at(handicap as f64) + offset;
            sheet.line((at, y.at(low)), (at, y.at(high)), self.colour, 1);
            for end in [y.at(low), y.at(high)] {
                sheet.line((at - 3, end), (at + 3, end), self.colour, 1);
            }
            sheet.marks.push(Mark::Dot((at, y.at(estimate)), self.colour, 3));
            path.push((at, y.at(estimate)));
        }
        sheet.marks.push(Mark::Line(path, self.colour, 2));
    }

    fn mark_fair_handicap(&self, sheet: &mut Sheet, x: &Scale, even: i32) {
        let Some(Interval { estimate, low, high }) = self.fair else { return };
        sheet.line((x.at(low), even), (x.at(high), even), self.colour, 3);
        let centre = (x.at(estimate), even);
        sheet.marks.extend([Mark::Dot(centre, self.colour, 6), Mark::Dot(centre, WHITE, 4)]);
    }
}
