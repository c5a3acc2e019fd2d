//! Horizontal bar charts, stacked and grouped.

use super::canvas::{Canvas, Font, LINE};
use super::{LegendEntry, Plot};
use crate::words::Unit;

/// The height of one of a group's bars, with the gap below it.
const PITCH: i32 = 13;

/// Shares of games, with each bar split into parts.
pub(crate) struct StackedBars {
    pub(crate) parts: Vec<LegendEntry>,
    /// Each bar's label, and the games in each part.
    pub(crate) bars: Vec<(String, Vec<u64>)>,
}

impl Plot for StackedBars {
    fn lay_out(&self, canvas: &mut Canvas) {
        canvas.legend(&self.parts);
        let (left, middles) = canvas.rows(self.bars.iter().map(|(label, _)| label), 24);
        let sizes = || self.bars.iter().map(|(_, games)| games.iter().sum::<u64>());
        let (total, longest) = (sizes().sum::<u64>() as f64, sizes().max().unwrap_or(0) as f64);
        let room = f64::from(canvas.width - left - Font::NOTE.width(" 100.0%"));
        let x = |games: u64| left + (room * games as f64 / longest).round() as i32;
        for (((label, games), size), middle) in self.bars.iter().zip(sizes()).zip(middles) {
            let mut so_far = 0;
            for (&games, (name, colour)) in games.iter().zip(&self.parts) {
                let (from, to) = ((x(so_far), middle - 8), (x(so_far + games), middle + 8));
                if to.0 > from.0 {
                    canvas.rectangle(from, to, *colour);
                    canvas.tip(
                        from,
                        to,
                        format!("{label}, {name}: {}", Unit::Share.show(games as f64 / total, 1)),
                    );
                }
                so_far += games;
            }
            let share = match size as f64 / total {
                share if size > 0 && share < 0.0005 => "<0.1%".to_owned(),
                share => Unit::Share.show(share, 1),
            };
            canvas.text((x(size) + 6, middle), &share, Font::NOTE);
        }
    }
}

/// A bar for each side in every row.
pub(crate) struct GroupedBars {
    pub(crate) sides: Vec<LegendEntry>,
    /// Each group of rows, with a heading that may be empty.
    pub(crate) groups: Vec<(String, Vec<Row>)>,
}

/// A label, and each side's value.
type Row = (String, Vec<f64>);

impl Plot for GroupedBars {
    fn lay_out(&self, canvas: &mut Canvas) {
        canvas.legend(&self.sides);
        let rows = || self.groups.iter().flat_map(|(_, rows)| rows);
        let widest = Font::LABEL.widest(rows().map(|(label, _)| label));
        let left = (widest + 10).min(canvas.width * 2 / 5);
        let most = rows().flat_map(|(_, values)| values).copied().fold(1e-9, f64::max);
        let room = f64::from(canvas.width - left - Font::SMALL.width(&format!("  {most:.1}")));
        let height = PITCH * self.sides.len() as i32;
        for (heading, rows) in &self.groups {
            let middle = canvas.grow(if heading.is_empty() { 8 } else { LINE + 8 });
            canvas.text((0, middle + 4), heading, Font { is_bold: true, ..Font::NOTE });
            for (label, values) in rows {
                let middle = canvas.grow(height.max(Font::LABEL.height(label, left - 6)) + 6);
                canvas.label((0, middle), label, Font::LABEL, left - 6);
                let heights = (middle - height / 2 + PITCH / 2..).step_by(PITCH as usize);
                for ((&value, (side, colour)), y) in values.iter().zip(&self.sides).zip(heights) {
                    let right = left + (room * value.max(0.0) / most).round() as i32;
                    canvas.rectangle((left, y - 5), (right, y + 5), *colour);
                    canvas.row_tip(
                        y,
                        PITCH,
                        format!("{label}, {side}: {}", Unit::Plain.show(value, 2)),
                    );
                    canvas.text((right + 4, y), &Unit::Plain.show(value, 1), Font::SMALL);
                }
            }
        }
    }
}
