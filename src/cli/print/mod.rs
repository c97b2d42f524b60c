//! Figures as files. SVG, HTML and LaTeX are text that the library makes. PDF and PNG are made here
//! from the SVG, since they need the system's fonts.

mod pdf;
mod png;
mod typeset;

use super::console::Console;
use super::files::Output;
use crate::draw::vector::Drawing;
use crate::draw::{Length, html, latex};
use crate::text::{Text, text};
use crate::tools::figure::{Figure, Medium};

/// A drawing's pixels are those of CSS.
const PIXELS_PER_INCH: f64 = 96.0;

/// The content of a figure's file.
pub(crate) struct Rendered {
    pub(crate) bytes: Vec<u8>,
    /// What the user should be told about the fonts that it needs.
    pub(crate) notices: Vec<Text>,
}

/// Writes a figure to `output`, and passes on any notices.
pub(super) fn write(
    figure: &Figure,
    medium: Medium,
    width: Option<Length>,
    output: &Output,
    console: &mut Console,
) -> Result<(), Text> {
    let Rendered { bytes, notices } = render(figure, medium, width)?;
    for notice in &notices {
        console.notice(notice);
    }
    output.write(&bytes[..])
}

/// Makes the file for a figure that was drawn for `medium`. A drawing is scaled to `width`, which
/// includes its blank border, except in TikZ, where it has none. A handout in SVG or PNG is such a
/// drawing. For an HTML page, or a handout in PDF or LaTeX, `width` is that of the text alone.
pub(crate) fn render(
    figure: &Figure,
    medium: Medium,
    width: Option<Length>,
) -> Result<Rendered, Text> {
    match (figure, medium) {
        (Figure::Page(page), _) => Ok(Rendered::page(page.clone(), width)),
        (Figure::Drawing(drawing), _) => render_drawing(drawing, medium, width),
        (Figure::Handout(handout), Medium::Html) => Ok(Rendered::page(handout.html(), width)),
        (Figure::Handout(handout), Medium::Tikz) => Ok(Rendered::latex(handout.latex(width))),
        (Figure::Handout(handout), Medium::Pdf) => pdf::handout(handout, width),
        (Figure::Handout(handout), Medium::Svg | Medium::Png) => {
            render_drawing(&handout.drawing(), medium, width)
        }
    }
}

fn render_drawing(
    drawing: &Drawing,
    medium: Medium,
    width: Option<Length>,
) -> Result<Rendered, Text> {
    if let Some(width) = width {
        check_height(drawing, width)?;
    }
    match (medium, width) {
        (Medium::Svg | Medium::Html, None) => Ok(Rendered::text(drawing.document())),
        (Medium::Svg | Medium::Html, Some(width)) => {
            Ok(Rendered::text(drawing.document_of_width(width)))
        }
        (Medium::Tikz, _) => Ok(Rendered::latex(drawing.tikz(width))),
        (Medium::Pdf, _) => pdf::figure(drawing, width),
        (Medium::Png, _) => png::figure(drawing, width),
    }
}

/// Refuses a width at which a drawing would be taller than PDF and TeX allow.
fn check_height(drawing: &Drawing, width: Length) -> Result<(), Text> {
    let (own_width, own_height) = drawing.size();
    let limit = Length::LONGEST_INCHES;
    if width.inches() * own_height / own_width > limit {
        return Err(text!(
            "at a width of {width} this figure would be more than {limit}in tall",
            "幅を {width} にすると、この図の高さが {limit}in を超えます"
        ));
    }
    Ok(())
}

impl Rendered {
    fn text(text: String) -> Self {
        Self { bytes: text.into_bytes(), notices: Vec::new() }
    }

    /// An HTML page, whose body is at most `width` wide if that is given.
    fn page(page: String, width: Option<Length>) -> Self {
        match width {
            Some(width) => Self::text(html::with_width(&page, width)),
            None => Self::text(page),
        }
    }

    fn latex(file: String) -> Self {
        Self { notices: latex::font_notices(&file), bytes: file.into_bytes() }
    }
}

fn cannot_make(why: impl ToString) -> Text {
    let why = why.to_string();
    text!("cannot make the figure: {why}", "図を作れません: {why}")
}

/// Allocates an empty buffer with room for `bytes`. An ordinary allocation would abort the program
/// where this one gives an error.
fn reserve(bytes: usize) -> Result<Vec<u8>, Text> {
    let mut buffer = Vec::new();
    if buffer.try_reserve_exact(bytes).is_err() {
        let megabytes = bytes.div_ceil(1 << 20);
        return Err(text!(
            "there is not enough memory for this figure, which needs {megabytes} MiB more; draw less, make it narrower, or write it as .svg",
            "この図にはあと {megabytes} MiB のメモリが必要ですが、確保できません。描く量か幅を減らすか、.svg で書き出してください"
        ));
    }
    Ok(buffer)
}
