//! The score against a handicap or another number, and where that makes the game even.

use brink_stats::Interval;
use plotters::style::{RGBColor, WHITE};

use super::canvas::{Canvas, Font, LINE, Scale, Shape};
use super::{INK, LegendEntry, MUTED, PEOPLE, Plot};
use crate::words::Unit;

/// The distance between the marks of two curves at the same handicap.
const PITCH: i32 = 7;

pub(crate) struct CurveChart {
    pub(crate) curves: Vec<ScoreCurve>,
    /// The score of an even game.
    pub(crate) even: f64,
    pub(crate) axis: Axis,
    /// Where the first curve is even, if it stands alone.
    pub(crate) crossing: Option<Crossing>,
    /// People's score, and the handicap at which they play.
    pub(crate) people: Option<(i64, f64)>,
}

/// What runs along the bottom.
pub(crate) enum Axis {
    /// A handicap, with the words for one below zero and for one above.
    Handicap([LegendEntry; 2]),
    /// A number with this name.
    Number(String),
}

pub(crate) struct ScoreCurve {
    pub(crate) legend: LegendEntry,
    /// The score at each number, in order, with the words for that number.
    pub(crate) points: Vec<(i64, Interval, String)>,
}

pub(crate) struct Crossing {
    pub(crate) at: Interval,
    pub(crate) by_fit: Vec<Option<f64>>,
    /// Like "even at US +1.1 (US +0.8 to +1.4)".
    pub(crate) caption: String,
}

impl Plot for CurveChart {
    fn lay_out(&self, canvas: &mut Canvas) {
        let people = self.people.map(|_| ("people".to_owned(), PEOPLE));
        if self.curves.len() > 1 || people.is_some() {
            canvas.legend(self.curves.iter().map(|curve| &curve.legend).chain(&people));
        }
        let top = canvas.height + 10;
        canvas.grow((canvas.width * 3 / 8).clamp(190, 270));
        let points = self.curves.iter().flat_map(|curve| &curve.points);
        let scores = points.clone().flat_map(|(_, score, _)| [score.low, score.high]);
        let y = Scale::around(
            scores.chain([self.even]).chain(self.people.map(|of| of.1)),
            (canvas.height, top),
        );
        let left = canvas.y_axis(&y.labelled_ticks(30, Unit::Share));
        let numbers = points.map(|&(at, ..)| at as f64).chain(self.people.map(|of| of.0 as f64));
        let reaches = self.crossing.iter().flat_map(|of| [of.at.low, of.at.high]);
        let x = Scale::around(numbers.chain(reaches), (left + 10, canvas.width - 12));
        let even = y.at(self.even);
        canvas.line((left, even), (canvas.width, even), MUTED, 1);

        if let Some((handicap, score)) = self.people {
            // People's mark is large and lies beneath, so that both show where the bots' score is the same.
            let at = (x.at(handicap as f64), y.at(score));
            canvas.circle(at, PEOPLE, 7);
            canvas.point_tip(at, format!("people: {}", Unit::Share.show(score, 1)));
        }
        for (index, ScoreCurve { legend: (name, colour), points }) in (0..).zip(&self.curves) {
            // Each curve is shifted sideways a little, so that its marks hide no other's.
            let offset = PITCH * index - PITCH * (self.curves.len() as i32 - 1) / 2;
            let place = |number: i64, score: f64| (x.at(number as f64) + offset, y.at(score));
            let path = points.iter().map(|(at, score, _)| place(*at, score.estimate));
            canvas.shapes.push(Shape::Path(path.collect(), *colour, 2));
            for (at, score, words) in points {
                canvas.line(place(*at, score.low), place(*at, score.high), *colour, 1);
                canvas.circle(place(*at, score.estimate), *colour, 3);
                canvas.point_tip(
                    place(*at, score.estimate),
                    format!("{name}, {words}: {}", Unit::Share.with_range(*score)),
                );
            }
        }
        self.label_axis(canvas, &x, left, even);
    }
}

impl CurveChart {
    fn label_axis(&self, canvas: &mut Canvas, x: &Scale, left: i32, even: i32) {
        // The crossing has a strip of its own below the curve, where it hides no mark.
        if let Some(Crossing { at, by_fit, caption }) = &self.crossing {
            let (middle, colour) = (canvas.grow(22) - 3, self.curves[0].legend.1);
            for dash in (even + 8..middle - 8).step_by(7) {
                canvas.line((x.at(at.estimate), dash), (x.at(at.estimate), dash + 3), MUTED, 1);
            }
            canvas.line((x.at(at.low), middle), (x.at(at.high), middle), colour, 3);
            ring(canvas, (x.at(at.estimate), middle), colour);
            for &fit in by_fit.iter().flatten().filter(|_| by_fit.len() > 1) {
                canvas.line((x.at(fit), middle + 7), (x.at(fit), middle + 12), INK, 1);
            }
            canvas.row_tip(middle, 22, caption.clone());
        }
        let is_handicap = matches!(self.axis, Axis::Handicap(_));
        let label = |tick: i64| match tick {
            _ if is_handicap && tick != 0 => format!("+{}", tick.abs()),
            _ => Unit::Plain.show(tick as f64, 0),
        };
        canvas.x_axis(&Vec::from_iter(
            x.whole_ticks(26).map(|tick| (x.at(tick as f64), label(tick))),
        ));
        match &self.axis {
            Axis::Handicap([below, above]) => {
                let mut numbers =
                    self.curves.iter().flat_map(|curve| &curve.points).map(|&(at, ..)| at);
                let has_below = numbers.clone().any(|at| at < 0);
                canvas.axis_ends(
                    [has_below.then_some(below), numbers.any(|at| at > 0).then_some(above)],
                    left,
                );
            }
            Axis::Number(name) => {
                let middle = canvas.grow(LINE.max(Font::NOTE.height(name, canvas.width)));
                canvas.label(
                    (canvas.width - 1, middle),
                    name,
                    Font::NOTE.right_aligned(),
                    canvas.width,
                );
            }
        }
        if let Some(Crossing { by_fit, caption, .. }) = &self.crossing {
            let ticks =
                if by_fit.len() > 1 { " Each tick below it is a version of the bot." } else { "" };
            canvas.paragraph(&format!("Upright lines are 95% ranges. The hollow dot shows that the game is {caption}.{ticks}"), Font::SMALL);
        }
    }
}

fn ring(canvas: &mut Canvas, at: (i32, i32), colour: RGBColor) {
    canvas.circle(at, colour, 5);
    canvas.circle(at, WHITE, 3);
}
