//! Figures as files for the Python package. Only the program's code may use the system's fonts, so
//! this last step of drawing is here and not in the library.

use super::print;
use crate::api::Options;
use crate::api::notebook::{CallError, draw_figure};

/// The content of a figure's file, and what its user should be warned of.
pub struct FigureFile {
    /// The whole file. It is UTF-8 unless it is a PDF or a PNG.
    pub bytes: Vec<u8>,
    /// Each warning, in the call's language.
    pub warnings: Vec<String>,
}

/// Draws the records of a text as `kifu draw` does. `request` is a JSON object of its options.
pub fn draw(request: &str, text: &str, options: &Options) -> Result<FigureFile, CallError> {
    let drawn = draw_figure(request, text, options)?;
    let rendered = print::render(&drawn.figure, drawn.medium, drawn.width);
    let rendered = rendered.map_err(|why| options.because(&why))?;
    let mut warnings = drawn.warnings;
    warnings.extend(rendered.notices.iter().map(|notice| options.style().say(notice)));
    Ok(FigureFile { bytes: rendered.bytes, warnings })
}
