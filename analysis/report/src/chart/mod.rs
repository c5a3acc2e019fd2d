//! Charts. A [`Chart`] is a title, a setting and a [`Plot`]. The plot lays itself out in pixels on a [`Canvas`], once
//! for each width, and `render` has plotters draw that as SVG or PNG.
//!
//! To add a chart:
//!
//! 1. Pick a kind of plot from those exported below. [`ForestPlot`] suits most estimates with intervals.
//! 2. Fill it from the findings, in a file of `sections`, and pass `Chart::new(title, setting, plot)` to
//!    `Section::charts`. That puts it on the page and in `charts/`. `sections/luck.rs` is a short example.
//!    A section shows its first six charts.
//! 3. If the section is new, list it in `sections::all`.
//!
//! If no kind fits, add a struct that holds the numbers, implement [`Plot`] for it, and export it here.
//! `dot_plot.rs` is a short example. Take every position from the canvas's width, since a phone's is 350 pixels.

mod bars;
mod canvas;
mod chances;
mod curves;
mod dot_plot;
mod forest;
mod heat_map;
mod lines;
mod render;
mod tile_map;

use plotters::style::RGBColor;
use serde::ser::{Error, Serialize, Serializer};
use serde_json::json;

pub(crate) use self::bars::{GroupedBars, StackedBars};
use self::canvas::{Canvas, Font};
pub(crate) use self::chances::{ChanceChart, ChancePoint};
pub(crate) use self::curves::{Axis, Crossing, CurveChart, ScoreCurve};
pub(crate) use self::dot_plot::DotPlot;
pub(crate) use self::forest::{Estimate, ForestPlot, RatingPlot};
pub(crate) use self::heat_map::{HeatCell, HeatMap};
pub(crate) use self::lines::{BandChart, LineChart};
pub(crate) use self::tile_map::TileMap;
use crate::Rendered;

pub(crate) const INK: RGBColor = RGBColor(0x1f, 0x26, 0x30);
pub(crate) const GREY: RGBColor = RGBColor(0x9a, 0xa2, 0xad);
pub(crate) const MUTED: RGBColor = RGBColor(0x5d, 0x66, 0x73);
const GRID: RGBColor = RGBColor(0xe8, 0xea, 0xee);

/// The colours of a gain and of a loss. Colour-blind readers can tell green from purple, and no side uses either.
pub(crate) const GAIN: RGBColor = RGBColor(0x1b, 0x78, 0x37);
pub(crate) const LOSS: RGBColor = RGBColor(0x76, 0x2a, 0x83);

/// The colours of variants: from Okabe and Ito's set for colour-blind readers, less the blues and reds
/// that sides tend to have.
pub(crate) const VARIANT_COLOURS: [RGBColor; 4] =
    [INK, RGBColor(0x00, 0x9e, 0x73), RGBColor(0xe6, 0x9f, 0x00), RGBColor(0xcc, 0x79, 0xa7)];

/// The colour of human play, when charted beside variants: the sky blue of the same set.
pub(crate) const PEOPLE: RGBColor = RGBColor(0x56, 0xb4, 0xe9);

/// A name, with its colour.
pub(crate) type LegendEntry = (String, RGBColor);

/// The widths, in pixels, at which each chart is laid out. Scaling the desktop layout down would shrink its text.
const DESKTOP: i32 = 760;
const PHONE: i32 = 350;

/// The margin around a chart in a file of its own.
const FILE_MARGIN: i32 = 20;

/// A colour mixed with white. A `depth` of 0 gives white, and 1 gives the full colour.
fn tint(RGBColor(red, green, blue): RGBColor, depth: f64) -> RGBColor {
    let thin = |part: u8| (255.0 - depth * f64::from(255 - part)).round() as u8;
    RGBColor(thin(red), thin(green), thin(blue))
}

/// The part of a chart that shows data.
pub(crate) trait Plot {
    /// Adds the plot to the bottom of `canvas`.
    fn lay_out(&self, canvas: &mut Canvas);
}

/// The page's template sees a plot as two SVG images, for a desktop and for a phone, each with its size and with what
/// a reader sees on pointing at its parts.
impl Serialize for dyn Plot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let svg = |width| {
            let mut canvas = Canvas::new(width);
            self.lay_out(&mut canvas);
            let svg = render::svg(&canvas, 0).map_err(S::Error::custom)?;
            Ok(json!({ "svg": svg, "width": width, "height": canvas.height, "tips": canvas.tips }))
        };
        [svg(DESKTOP)?, svg(PHONE)?].serialize(serializer)
    }
}

#[derive(serde::Serialize)]
pub(crate) struct Chart {
    /// The chart's file name, without `.svg` or `.png`. The section sets it when the chart is added.
    pub(crate) name: String,
    pub(crate) title: String,
    /// The players and the rules that the chart applies to.
    pub(crate) setting: String,
    /// Whether it is worked out from the rules, and not from games.
    #[serde(skip)]
    is_exact: bool,
    plot: Box<dyn Plot>,
}

impl Chart {
    pub(crate) fn new(
        title: impl Into<String>,
        setting: String,
        plot: impl Plot + 'static,
    ) -> Chart {
        Chart {
            name: String::new(),
            title: title.into(),
            setting,
            is_exact: false,
            plot: Box::new(plot),
        }
    }

    /// This chart, as one that is worked out from the rules, and not from games.
    pub(crate) fn exact(self) -> Chart {
        Chart { is_exact: true, ..self }
    }

    /// Says in the title that the games had stand-in components, so that a copy of the chart says so too.
    pub(crate) fn mark_as_stand_in(&mut self) {
        if !self.is_exact {
            self.title += ", with stand-in components";
        }
    }

    pub(crate) fn svg(&self) -> Rendered<String> {
        render::svg(&self.captioned(), FILE_MARGIN)
    }

    pub(crate) fn png(&self) -> Rendered<Vec<u8>> {
        render::png(&self.captioned(), FILE_MARGIN)
    }

    fn captioned(&self) -> Canvas {
        let mut canvas = Canvas::new(DESKTOP);
        canvas.paragraph(&self.title, Font::TITLE);
        canvas.paragraph(&self.setting, Font::NOTE);
        self.plot.lay_out(&mut canvas);
        canvas
    }
}
