use std::path::Path;

use crate::draw::vector::Drawing;
use crate::text::{Text, text};

/// The kind of file that a figure goes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Svg,
    Html,
    Pdf,
    Png,
    Tikz,
}

/// What has been drawn, for a front end to write.
pub(crate) enum Figure {
    Page(String),
    Drawing(Drawing),
    /// Parts that follow one another, and between which a page may end.
    Sheets(Vec<Drawing>),
}

impl Medium {
    pub(crate) fn of(path: &Path) -> Result<Self, Text> {
        Ok(match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "svg" => Self::Svg,
            "html" | "htm" => Self::Html,
            "pdf" => Self::Pdf,
            "png" => Self::Png,
            "tex" => Self::Tikz,
            _ => {
                return Err(text!(
                    "the file's name must end in .svg, .pdf, .png, .tex or .html",
                    "ファイル名は .svg、.pdf、.png、.tex、.html のどれかで終わるようにしてください"
                ));
            }
        })
    }
}
