//! Charts. A [`Plot`] is laid out on a [`Sheet`] of any width, which plotters then paints.

mod bars;
mod curves;
mod dots;
mod gains;
mod grid;
mod paint;
mod ranges;
mod ranking;
mod rungs;
mod sheet;
mod spread;
mod tiles;
mod trends;

use brink_kernel::SideInfo;
use plotters::style::RGBColor;

pub(crate) use self::bars::{Bar, Bars};
pub(crate) use self::curves::{Curves, Line};
pub(crate) use self::dots::Dots;
pub(crate) use self::gains::Gains;
pub(crate) use self::grid::{Grid, Shade};
pub(crate) use self::ranges::{Range, Ranges};
pub(crate) use self::ranking::Ranking;
pub(crate) use self::rungs::Rungs;
use self::sheet::{Pen, Sheet};
pub(crate) use self::spread::Spread;
pub(crate) use self::tiles::{Tile, Tiles};
pub(crate) use self::trends::Trends;
use crate::Rendered;

pub(crate) const INK: RGBColor = RGBColor(0x1f, 0x26, 0x30);
pub(crate) const GREY: RGBColor = RGBColor(0x9a, 0xa2, 0xad);
pub(crate) const MUTED: RGBColor = RGBColor(0x5d, 0x66, 0x73);
const GRID: RGBColor = RGBColor(0xe8, 0xea, 0xee);

const WASH: RGBColor = RGBColor(0xfa, 0xfb, 0xfc);

/// A gain for a player and a loss. Green and purple stay apart for colour-blind readers, and are no side's.
pub(crate) const GAIN: RGBColor = RGBColor(0x1b, 0x78, 0x37);
pub(crate) const LOSS: RGBColor = RGBColor(0x76, 0x2a, 0x83);

/// The colours of variants: from Okabe and Ito's set for colour-blind readers, less the blues and reds
/// that sides tend to have.
pub(crate) const VARIANT_COLOURS: [RGBColor; 4] =
    [INK, RGBColor(0x00, 0x9e, 0x73), RGBColor(0xe6, 0x9f, 0x00), RGBColor(0xcc, 0x79, 0xa7)];

/// The colours of people, in the set's sky blue, and of the arms set beside them.
pub(crate) const SOURCE_COLOURS: [RGBColor; 5] = {
    let [ink, green, orange, purple] = VARIANT_COLOURS;
    [RGBColor(0x56, 0xb4, 0xe9), ink, green, orange, purple]
};

/// A name in a legend, with its colour.
pub(crate) type Key = (String, RGBColor);

/// The width of a chart in a file of its own, and the margin around it.
const FILE_WIDTH: i32 = 760;
const FILE_MARGIN: i32 = 20;

pub(crate) fn side_colour(side: &SideInfo) -> RGBColor {
    let rgb = side.colour.strip_prefix('#').and_then(|hex| u32::from_str_radix(hex, 16).ok());
    rgb.map(u32::to_be_bytes).map_or(INK, |[_, red, green, blue]| RGBColor(red, green, blue))
}

/// `colour` thinned with white, down to none of it at a `depth` of 0.
fn tint(RGBColor(red, green, blue): RGBColor, depth: f64) -> RGBColor {
    let thin = |part: u8| (255.0 - depth * f64::from(255 - part)).round() as u8;
    RGBColor(thin(red), thin(green), thin(blue))
}

/// The part of a chart that shows data.
pub(crate) trait Plot {
    /// Adds the plot to the foot of `sheet`.
    fn lay_out(&self, sheet: &mut Sheet);
}

pub(crate) struct Chart {
    /// The stem of its files' names.
    pub(crate) name: String,
    pub(crate) title: String,
    /// The players and the rules that it holds for.
    pub(crate) setting: String,
    pub(crate) plot: Box<dyn Plot>,
}

impl Chart {
    /// The plot alone, for a page that gives it a caption.
    pub(crate) fn bare_svg(&self, width: i32) -> Rendered<String> {
        let mut sheet = Sheet::new(width);
        self.plot.lay_out(&mut sheet);
        paint::svg(&sheet, 0)
    }

    pub(crate) fn svg(&self) -> Rendered<String> {
        paint::svg(&self.captioned(), FILE_MARGIN)
    }

    pub(crate) fn png(&self) -> Rendered<Vec<u8>> {
        paint::png(&self.captioned(), FILE_MARGIN)
    }

    fn captioned(&self) -> Sheet {
        let mut sheet = Sheet::new(FILE_WIDTH);
        sheet.paragraph(&self.title, Pen::TITLE);
        sheet.paragraph(&self.setting, Pen::NOTE);
        self.plot.lay_out(&mut sheet);
        sheet
    }
}
