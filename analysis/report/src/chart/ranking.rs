//! A long ranking of cards, with a bar beside each for how it gets used.

use plotters::style::RGBColor;

use super::ranges::Ranges;
use super::sheet::{LINE, Mark, Pen, Sheet};
use super::{Key, Plot};

const HEIGHT: i32 = 18;

/// Neighbours differ in lightness as well as hue, and none is the blue or the red that sides tend to have.
const USE_COLOURS: [RGBColor; 7] = [
    RGBColor(0x1f, 0x26, 0x30),
    RGBColor(0xd5, 0xd9, 0xdf),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0xf0, 0xe4, 0x42),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0x6b, 0x74, 0x80),
    RGBColor(0xcc, 0x79, 0xa7),
];

pub(crate) struct Ranking {
    pub(crate) ranges: Ranges,
    /// What the colours of the ranges mean.
    pub(crate) owners: Vec<Key>,
    pub(crate) uses: Vec<String>,
    /// Each row's plays, by use.
    pub(crate) plays: Vec<Vec<u64>>,
}

impl Plot for Ranking {
    fn lay_out(&self, sheet: &mut Sheet) {
        let colours = || USE_COLOURS.into_iter().cycle();
        sheet.legend(self.owners.iter().map(|(name, colour)| (name.as_str(), *colour)));
        let has_uses = self.plays.iter().flatten().any(|&plays| plays > 0);
        if has_uses {
            sheet.paragraph("The bar on the right shows how the card gets used:", Pen::NOTE);
            sheet.foot -= 8;
            sheet.legend(self.uses.iter().map(String::as_str).zip(colours()));
        }
        let bar = if has_uses { sheet.width / 8 } else { 0 };
        let widest =
            self.ranges.rows.iter().map(|row| Pen::NOTE.width(&row.label)).max().unwrap_or(0);
        let left = (widest + 6).min(sheet.width / 2);
        let above = sheet.take(LINE);
        let middles: Vec<i32> = self.ranges.rows.iter().map(|_| sheet.take(HEIGHT)).collect();
        for ((row, plays), &middle) in self.ranges.rows.iter().zip(&self.plays).zip(&middles) {
            sheet.text_within((0, middle), &row.label, Pen { size: 12.0, ..Pen::LABEL }, left - 4);
            let (total, mut so_far) = (plays.iter().sum::<u64>().max(1) as f64, 0);
            let x = |plays: u64| {
                sheet.width - 1 - bar + (f64::from(bar) * plays as f64 / total).round() as i32
            };
            let mut blocks = Vec::new();
            for (&plays, colour) in plays.iter().zip(colours()) {
                let (from, to) = (x(so_far), x(so_far + plays));
                blocks.extend((to > from).then_some(Mark::Block(
                    (from, middle - 6),
                    (to, middle + 6),
                    colour,
                )));
                so_far += plays;
            }
            sheet.marks.extend(blocks);
        }
        let right = sheet.width - bar - if has_uses { 8 } else { 1 };
        let ticks = self.ranges.draw(sheet, (left, right), &middles, HEIGHT / 2);
        let below = sheet.take(LINE + 4);
        [above, below].into_iter().for_each(|middle| sheet.tick_labels(&ticks, middle));
    }
}
