//! Drawing a canvas with plotters, as SVG or PNG, in a font that is built into the program.

use std::sync::Once;

use brink_input::printable;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{Pos, VPos};

use super::canvas::{Canvas, Font, Point, Shape};
use crate::Rendered;

/// The adjustments for drawing a canvas in one image format.
#[derive(Clone, Copy)]
struct Format {
    /// Image pixels per canvas pixel.
    zoom: i32,
    /// How far text must be lowered to look centred, in canvas pixels.
    text_drop: i32,
}

const SVG: Format = Format { zoom: 1, text_drop: 0 };

/// Doubled, to stay sharp on dense screens.
const PNG: Format = Format { zoom: 2, text_drop: 2 };

/// plotters sizes a font by its line height, which it takes to be this many ems.
const EMS_IN_A_LINE: f64 = 1.24;

/// Text is measured in DejaVu Sans. A browser may use a font of its own, which is usually narrower, so text still fits.
fn typeface(font: Font, zoom: i32) -> FontDesc<'static> {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        let faces =
            [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())];
        for (style, face) in faces {
            assert!(register_font("sans-serif", style, face).is_ok(), "the built-in font is valid");
        }
    });
    let style = if font.is_bold { FontStyle::Bold } else { FontStyle::Normal };
    FontDesc::new(FontFamily::SansSerif, font.size * EMS_IN_A_LINE * f64::from(zoom), style)
}

pub(super) fn text_width(text: &str, font: Font) -> i32 {
    typeface(font, 1).box_size(&printable(text)).map_or(0, |(width, _)| width.cast_signed())
}

pub(super) fn svg(canvas: &Canvas, margin: i32) -> Rendered<String> {
    let mut svg = String::new();
    let backend = SVGBackend::with_string(&mut svg, size(canvas, margin, SVG));
    draw(canvas, backend.into_drawing_area(), margin, SVG)?;
    Ok(svg)
}

pub(super) fn png(canvas: &Canvas, margin: i32) -> Rendered<Vec<u8>> {
    let (width, height) = size(canvas, margin, PNG);
    let mut pixels = vec![0; width as usize * height as usize * 3];
    let backend = BitMapBackend::with_buffer(&mut pixels, (width, height));
    draw(canvas, backend.into_drawing_area(), margin, PNG)?;

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(png)
}

fn size(canvas: &Canvas, margin: i32, Format { zoom, .. }: Format) -> (u32, u32) {
    let outer = |inner: i32| ((inner + 2 * margin) * zoom).cast_unsigned();
    (outer(canvas.width), outer(canvas.height))
}

fn draw<B: DrawingBackend>(
    canvas: &Canvas,
    area: DrawingArea<B, Shift>,
    margin: i32,
    Format { zoom, text_drop }: Format,
) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
    let place = |&(x, y): &Point| ((x + margin) * zoom, (y + margin) * zoom);
    let places = |points: &[Point]| points.iter().map(place).collect::<Vec<_>>();
    area.fill(&WHITE)?;
    for shape in &canvas.shapes {
        match shape {
            Shape::Path(points, colour, width) => {
                let stroke = colour.stroke_width(width * zoom.cast_unsigned());
                area.draw(&PathElement::new(places(points), stroke))
            }
            Shape::Rectangle(from, to, colour) => {
                area.draw(&Rectangle::new([place(from), place(to)], colour.filled()))
            }
            Shape::Polygon(ring, colour) => area.draw(&Polygon::new(places(ring), colour.filled())),
            Shape::Circle(centre, colour, radius) => {
                area.draw(&Circle::new(place(centre), radius * zoom, colour.filled()))
            }
            Shape::Text((x, y), text, font) => {
                let style = typeface(*font, zoom).color(&font.colour);
                let style = style.pos(Pos::new(font.anchor, VPos::Center));
                area.draw_text(&printable(text), &style, place(&(*x, y + text_drop)))
            }
        }?;
    }
    area.present()
}
