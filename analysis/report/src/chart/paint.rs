//! Painting a sheet with plotters, as SVG or PNG, in a font that is built into the program.

use std::sync::Once;

use brink_input::printable;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{Pos, VPos};

use super::sheet::{Mark, Pen, Point, Sheet};
use crate::Rendered;

/// How one kind of file differs from the sheet.
#[derive(Clone, Copy)]
struct Medium {
    /// Its pixels to each of the sheet's.
    zoom: i32,
    /// How far its text must be lowered to be centred.
    text_drop: i32,
}

const SVG: Medium = Medium { zoom: 1, text_drop: 0 };

/// Doubled, to stay sharp on dense screens.
const PNG: Medium = Medium { zoom: 2, text_drop: 2 };

/// plotters measures a font by its line, which it takes to be this many ems.
const EMS_IN_A_LINE: f64 = 1.24;

/// A browser puts a font of its own in place of DejaVu Sans. Few are wider, so text still fits.
fn font(pen: Pen, zoom: i32) -> FontDesc<'static> {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        let faces =
            [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())];
        for (style, face) in faces {
            assert!(register_font("sans-serif", style, face).is_ok(), "the built-in font is valid");
        }
    });
    let style = if pen.is_bold { FontStyle::Bold } else { FontStyle::Normal };
    FontDesc::new(FontFamily::SansSerif, pen.size * EMS_IN_A_LINE * f64::from(zoom), style)
}

pub(super) fn text_width(text: &str, pen: Pen) -> i32 {
    font(pen, 1).box_size(&printable(text)).map_or(0, |(width, _)| width.cast_signed())
}

pub(super) fn svg(sheet: &Sheet, margin: i32) -> Rendered<String> {
    let mut svg = String::new();
    let backend = SVGBackend::with_string(&mut svg, size(sheet, margin, SVG));
    paint(sheet, backend.into_drawing_area(), margin, SVG)?;
    Ok(svg)
}

pub(super) fn png(sheet: &Sheet, margin: i32) -> Rendered<Vec<u8>> {
    let (width, height) = size(sheet, margin, PNG);
    let mut pixels = vec![0; width as usize * height as usize * 3];
    let backend = BitMapBackend::with_buffer(&mut pixels, (width, height));
    paint(sheet, backend.into_drawing_area(), margin, PNG)?;

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(png)
}

fn size(sheet: &Sheet, margin: i32, Medium { zoom, .. }: Medium) -> (u32, u32) {
    let outer = |inner: i32| ((inner + 2 * margin) * zoom).cast_unsigned();
    (outer(sheet.width), outer(sheet.foot))
}

fn paint<B: DrawingBackend>(
    sheet: &Sheet,
    area: DrawingArea<B, Shift>,
    margin: i32,
    Medium { zoom, text_drop }: Medium,
) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
    let place = |&(x, y): &Point| ((x + margin) * zoom, (y + margin) * zoom);
    area.fill(&WHITE)?;
    for mark in &sheet.marks {
        match mark {
            Mark::Line(points, colour, width) => area.draw(&PathElement::new(
                points.iter().map(place).collect::<Vec<_>>(),
                colour.stroke_width(width * zoom.cast_unsigned()),
            )),
            Mark::Block(from, to, colour) => {
                area.draw(&Rectangle::new([place(from), place(to)], colour.filled()))
            }
            Mark::Area(corners, colour) => area.draw(&Polygon::new(
                corners.iter().map(place).collect::<Vec<_>>(),
                colour.filled(),
            )),
            Mark::Dot(centre, colour, radius) => {
                area.draw(&Circle::new(place(centre), radius * zoom, colour.filled()))
            }
            Mark::Text((x, y), text, pen) => {
                let style = font(*pen, zoom).color(&pen.colour);
                area.draw_text(
                    &printable(text),
                    &style.pos(Pos::new(pen.anchor, VPos::Center)),
                    place(&(*x, y + text_drop)),
                )
            }
        }?;
    }
    area.present()
}
