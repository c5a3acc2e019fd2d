//! The chance of winning through one game.

use super::canvas::{Canvas, Font, LINE, Scale, Shape};
use super::{GREY, GRID, INK, LegendEntry, Plot, tint};
use crate::words::Unit;
use plotters::style::WHITE;

pub(crate) struct ChanceChart {
    /// The side whose chance is drawn, and the other.
    pub(crate) sides: [LegendEntry; 2],
    pub(crate) points: Vec<ChancePoint>,
}

pub(crate) struct ChancePoint {
    pub(crate) turn: i32,
    pub(crate) chance: f64,
    /// The side that made a mistake here, if one did.
    pub(crate) mistake: Option<usize>,
    pub(crate) tip: String,
}

impl Plot for ChanceChart {
    fn lay_out(&self, canvas: &mut Canvas) {
        let top = canvas.height + 8;
        canvas.grow((canvas.width * 3 / 8).clamp(200, 260));
        let y = Scale::around([0.0, 1.0].into_iter(), (canvas.height, top));
        let under_grid = canvas.shapes.len();
        let left = canvas
            .y_axis(&[0.0, 0.25, 0.5, 0.75, 1.0].map(|at| (y.at(at), Unit::Share.show(at, 0))));
        let (room, last) = (canvas.width - left - 6, (self.points.len() as i32 - 1).max(1));
        let x = |at: usize| left + room * at as i32 / last;
        for (side, (_, colour)) in self.sides.iter().enumerate() {
            let lead = |chance: f64| if side == 0 { chance.max(0.5) } else { chance.min(0.5) };
            let edge =
                self.points.iter().enumerate().map(|(at, of)| (x(at), y.at(lead(of.chance))));
            let outline = edge.chain([self.points.len() - 1, 0].map(|at| (x(at), y.at(0.5))));
            canvas.shapes.insert(under_grid, Shape::Polygon(outline.collect(), tint(*colour, 0.3)));
        }
        let (mut turns, mut first) = (Vec::new(), 0);
        for points in self.points.chunk_by(|one, next| one.turn.max(1) == next.turn.max(1)) {
            canvas.line((x(first), y.at(0.0)), (x(first), y.at(1.0)), GRID, 1);
            turns.push((x(first + points.len() / 2), points[0].turn.max(1).to_string()));
            first += points.len();
        }
        canvas.line((left, y.at(0.5)), (canvas.width, y.at(0.5)), GREY, 1);
        let path =
            Vec::from_iter(self.points.iter().enumerate().map(|(at, of)| (x(at), y.at(of.chance))));
        canvas.shapes.push(Shape::Path(path.clone(), INK, 2));
        for (point, &(across, down)) in self.points.iter().zip(&path) {
            if let Some(side) = point.mistake {
                canvas.circle((across, down), WHITE, 5);
                canvas.circle((across, down), self.sides[side].1, 4);
            }
            let reach = (room / last / 2).max(1);
            canvas.tip(
                (across - reach, y.at(1.0)),
                (across + reach + 1, y.at(0.0)),
                point.tip.clone(),
            );
        }
        canvas.x_axis(&turns);
        let middle = canvas.grow(LINE - 6);
        canvas.text((canvas.width - 1, middle), "turn", Font::NOTE.right_aligned());
        if self.points.iter().any(|point| point.mistake.is_some()) {
            canvas.legend(
                &self.sides.clone().map(|(name, colour)| (format!("{name} mistake"), colour)),
            );
        }
    }
}
