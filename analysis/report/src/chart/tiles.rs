//! A schematic map: a tile for each place, with a bar for each period that shows who controls it how often.

use super::sheet::{LINE, Mark, Pen, Point, Sheet};
use super::{GRID, INK, Key, Plot};

/// The columns of a region's grid.
const COLUMNS: i32 = 6;

/// The height of a bar with the gap below it, and that of a tile's label.
const PITCH: i32 = 6;
const LABEL: i32 = 21;

pub(crate) struct Tiles {
    pub(crate) sides: Vec<Key>,
    /// Each region's name and tiles.
    pub(crate) regions: Vec<(String, Vec<Tile>)>,
}

pub(crate) struct Tile {
    pub(crate) label: String,
    pub(crate) at: [u8; 2],
    pub(crate) is_key: bool,
    /// By period, each side's share.
    pub(crate) shares: Vec<Vec<f64>>,
}

impl Plot for Tiles {
    fn lay_out(&self, sheet: &mut Sheet) {
        let sides = self.sides.iter().map(|(name, colour)| (name.as_str(), *colour));
        sheet.legend(sides.chain([("nobody", GRID)]));
        let (abreast, gap) = if sheet.width > 600 { (2, 28) } else { (1, 0) };
        let width = (sheet.width - gap + 4) / abreast / COLUMNS;
        let periods =
            self.regions.iter().flat_map(|(_, tiles)| tiles).map(|tile| tile.shares.len());
        let height = LABEL + PITCH * periods.max().unwrap_or(0) as i32;
        for regions in self.regions.chunks(abreast as usize) {
            let (middle, top) = (sheet.take(LINE + 8), sheet.foot);
            for ((name, tiles), left) in regions.iter().zip([0, COLUMNS * width + gap]) {
                let right = left + COLUMNS * width - 8;
                sheet.text_within(
                    (left, middle + 2),
                    name,
                    Pen { is_bold: true, ..Pen::LABEL },
                    right - left,
                );
                sheet.line((left, top - 1), (right, top - 1), GRID, 1);
                for tile in tiles.iter().filter(|tile| i32::from(tile.at[0]) < COLUMNS) {
                    let [column, row] = tile.at.map(i32::from);
                    self.draw(sheet, tile, (left + column * width, top + row * height), width - 8);
                    sheet.foot = sheet.foot.max(top + (row + 1) * height + 4);
                }
            }
        }
    }
}

impl Tiles {
    /// The last side's share runs in from the right, so that two sides face each other.
    fn draw(&self, sheet: &mut Sheet, tile: &Tile, (left, top): Point, width: i32) {
        let pen = Pen { size: 10.0, is_bold: tile.is_key, ..Pen::SMALL };
        let pen = if tile.is_key { Pen { colour: INK, ..pen } } else { pen };
        sheet.text_within((left, top + LABEL - 8), &tile.label, pen, width + 6);
        for (shares, y) in tile.shares.iter().zip((top + LABEL..).step_by(PITCH as usize)) {
            let mut bar = |from: f64, to: f64, colour| {
                let [from, to] = [from, to]
                    .map(|share| left + (share.min(1.0) * f64::from(width)).round() as i32);
                if to > from {
                    sheet.marks.push(Mark::Block((from, y), (to, y + PITCH - 2), colour));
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
