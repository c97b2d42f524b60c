//! A drawing as a grey PNG that records its resolution.

use std::io::Write;

use png::{ColorType, Encoder, EncodingError, PixelDimensions, Unit};
use resvg::tiny_skia::{BYTES_PER_PIXEL, IntSize, Pixmap, Transform};

use super::typeset::Typesetter;
use super::{PIXELS_PER_INCH, Rendered, cannot_make, reserve};
use crate::draw::Length;
use crate::draw::vector::Drawing;
use crate::text::{Text, text};

/// Dots an inch for a figure of its own size: two to a pixel.
const USUAL_RESOLUTION: f64 = 2.0 * PIXELS_PER_INCH;
/// Dots an inch for a figure that is given a width on paper.
const PRINT_RESOLUTION: f64 = 300.0;
/// A picture that would have more dots than this gets a lower resolution.
const MOST_DOTS: f64 = 64e6;
const INCHES_PER_METRE: f64 = 1.0 / 0.0254;

/// Makes the PNG of a drawing. `width` includes the drawing's blank border, and if it is in pixels,
/// it is the number of dots across.
pub(super) fn figure(drawing: &Drawing, width: Option<Length>) -> Result<Rendered, Text> {
    let (own_width, own_height) = drawing.size();
    let (inches, wanted_resolution) = match width {
        None => (own_width / PIXELS_PER_INCH, USUAL_RESOLUTION),
        Some(width) if width.is_in_pixels() => (width.inches(), PIXELS_PER_INCH),
        Some(width) => (width.inches(), PRINT_RESOLUTION),
    };
    let wanted_across = (inches * wanted_resolution).round();
    let most_across = (MOST_DOTS * own_width / own_height).sqrt().ceil();
    if wanted_across > most_across && width.is_some_and(Length::is_in_pixels) {
        return Err(text!(
            "a PNG of this figure can be at most {most_across}px wide",
            "この図の PNG は、幅 {most_across}px までです"
        ));
    }
    let across = wanted_across.min(most_across);
    let scale = across / own_width;

    let mut typesetter = Typesetter::new(std::slice::from_ref(drawing))?;
    let tree = typesetter.typeset(drawing)?;
    let mut pixmap = white_pixmap(across as u32, (own_height * scale).ceil() as u32)?;
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());

    // Compressed, a figure seldom takes as much as a bit for each dot.
    let mut bytes = reserve(pixmap.pixels().len() / 8 + (1 << 20))?;
    encode(&pixmap, across / inches, &mut bytes).map_err(cannot_make)?;
    Ok(Rendered { bytes, notices: typesetter.notices() })
}

/// Makes a white canvas. Its memory comes from `reserve`, so that too large a figure is an error,
/// where `Pixmap::new` would abort the program.
fn white_pixmap(width: u32, height: u32) -> Result<Pixmap, Text> {
    let length = width as usize * height as usize * BYTES_PER_PIXEL;
    let mut data = reserve(length)?;
    data.resize(length, 0xFF);
    let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(data, size));
    pixmap.ok_or_else(|| cannot_make(format!("{width}x{height}")))
}

/// Encodes a row at a time, so that no second copy of a large picture is needed.
fn encode(pixmap: &Pixmap, dots_per_inch: f64, file: &mut Vec<u8>) -> Result<(), EncodingError> {
    let dots_per_metre = (dots_per_inch * INCHES_PER_METRE).round() as u32;
    let mut encoder = Encoder::new(file, pixmap.width(), pixmap.height());
    encoder.set_color(ColorType::Grayscale);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: dots_per_metre,
        yppu: dots_per_metre,
        unit: Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for row in pixmap.pixels().chunks(pixmap.width() as usize) {
        // A figure is all greys, so any one channel will do.
        let greys: Vec<u8> = row.iter().map(|dot| dot.green()).collect();
        stream.write_all(&greys)?;
    }
    stream.finish()?;
    writer.finish()
}
