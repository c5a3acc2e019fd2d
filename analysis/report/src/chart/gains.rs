//! What each side gets from each source: a bar for each, one above the other.

use super::sheet::{LINE, Mark, Pen, Sheet};
use super::{Key, Plot};
use crate::words::Unit;

/// The height of a bar, with the gap below it.
const PITCH: i32 = 13;

pub(crate) struct Gains {
    pub(crate) sides: Vec<Key>,
    /// Each run of rows, under a heading that may be empty.
    pub(crate) groups: Vec<(String, Vec<GainRow>)>,
}

/// A label, and each side's gain.
type GainRow = (String, Vec<f64>);

impl Plot for Gains {
    fn lay_out(&self, sheet: &mut Sheet) {
        sheet.legend(self.sides.iter().map(|(name, colour)| (name.as_str(), *colour)));
        let rows = || self.groups.iter().flat_map(|(_, rows)| rows);
        let widest = rows().map(|(label, _)| Pen::LABEL.width(label)).max().unwrap_or(0);
        let left = (widest + 10).min(sheet.width * 2 / 5);
        let most = rows().flat_map(|(_, gains)| gains).copied().fold(1e-9, f64::max);
        let room = f64::from(sheet.width - left - Pen::SMALL.width(&format!("  {most:.1}")));
        let height = PITCH * self.sides.len() as i32;
        for (heading, rows) in &self.groups {
            let middle = sheet.take(if heading.is_empty() { 8 } else { LINE + 8 });
            sheet.text((0, middle + 4), heading, Pen { is_bold: true, ..Pen::NOTE });
            for (label, gains) in rows {
                let middle = sheet.take(height + 6);
                sheet.text_within((0, middle), label, Pen::LABEL, left - 6);
                let heights = (middle - height / 2 + PITCH / 2..).step_by(PITCH as usize);
                for ((&gain, &(_, colour)), y) in gains.iter().zip(&self.sides).zip(heights) {
                    let right = left + (room * gain.max(0.0) / most).round() as i32;
                    sheet.marks.push(Mark::Block((left, y - 5), (right, y + 5), colour));
                    sheet.text((right + 4, y), &Unit::Plain.show(gain, 1), Pen::SMALL);
                }
            }
        }
    }
}
