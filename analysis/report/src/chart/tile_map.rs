//! A schematic map: a tile for each place, with a bar for each period that shows who controls it how often.

use brink_kernel::timeline::{Place, Region};

use super::canvas::{Canvas, Font, LINE, Point};
use super::{GRID, INK, LegendEntry, MUTED, Plot};
use crate::words::Unit;

/// The columns of a region's grid.
const COLUMNS: i32 = 6;

/// The height of a bar with the gap below it, and that of a tile's label.
const PITCH: i32 = 6;
const LABEL: i32 = 21;

pub(crate) struct TileMap {
    pub(crate) sides: Vec<LegendEntry>,
    pub(crate) regions: Vec<Region>,
    /// Each side's share, by period, for each place of each region in turn.
    pub(crate) shares: Vec<Vec<Vec<f64>>>,
}

impl Plot for TileMap {
    fn lay_out(&self, canvas: &mut Canvas) {
        canvas.legend(self.sides.iter().chain([&("nobody".to_owned(), GRID)]));
        let (abreast, gap) = if canvas.width > 600 { (2, 28) } else { (1, 0) };
        let width = (canvas.width - gap + 4) / abreast / COLUMNS;
        let height = LABEL + PITCH * self.shares.first().map_or(0, Vec::len) as i32;
        let (mut shares, bold) = (self.shares.iter(), Font { is_bold: true, ..Font::LABEL });
        for regions in self.regions.chunks(abreast as usize) {
            let (middle, top) = (canvas.grow(LINE + 8), canvas.height);
            for (region, left) in regions.iter().zip([0, COLUMNS * width + gap]) {
                let right = left + COLUMNS * width - 8;
                canvas.text((left, middle + 2), &region.name, bold);
                canvas.line((left, top - 1), (right, top - 1), GRID, 1);
                let tiles = region.places.iter().zip(&mut shares);
                for (place, shares) in tiles.filter(|(place, _)| i32::from(place.at[0]) < COLUMNS) {
                    let [column, row] = place.at.map(i32::from);
                    let corner = (left + column * width, top + row * height);
                    self.tile(canvas, place, shares, corner, width - 8);
                    canvas.height = canvas.height.max(corner.1 + height + 4);
                }
            }
        }
    }
}

impl TileMap {
    /// Draws one place's tile. The last side's share is drawn from the right edge, so that two sides face each other.
    fn tile(&self, canvas: &mut Canvas, place: &Place, shares: &[Vec<f64>], at: Point, width: i32) {
        let ((left, top), colour) = (at, if place.is_key { INK } else { MUTED });
        let font = Font { size: 10.0, colour, is_bold: place.is_key, ..Font::LABEL };
        canvas.text((left, top + LABEL - 8), &place.label, font);
        let of_side = |(side, (name, _)): (usize, &LegendEntry)| {
            let by_period = shares.iter().map(|shares| Unit::Share.show(shares[side], 0));
            format!("{name} {}", Vec::from_iter(by_period).join(", "))
        };
        let tip = format!(
            "{}: {}",
            place.label,
            Vec::from_iter(self.sides.iter().enumerate().map(of_side)).join("; ")
        );
        canvas.tip(at, (left + width, top + LABEL + PITCH * shares.len() as i32), tip);
        let x = |share: f64| left + (share.min(1.0) * f64::from(width)).round() as i32;
        for (shares, y) in shares.iter().zip((top + LABEL..).step_by(PITCH as usize)) {
            let mut bar = |from: f64, to: f64, colour| {
                if x(to) > x(from) {
                    canvas.rectangle((x(from), y), (x(to), y + PITCH - 2), colour);
                }
            };
            bar(0.0, 1.0, GRID);
            let mut so_far = 0.0;
            for (index, (&share, &(_, colour))) in shares.iter().zip(&self.sides).enumerate() {
                let from = if index + 1 == shares.len() { 1.0 - share } else { so_far };
                bar(from, from + share, colour);
                so_far += share;
            }
        }
    }
}
