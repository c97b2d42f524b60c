//! The formats in which a figure can be written.

use std::path::Path;

use crate::text::{Text, text};

/// The kind of file that a figure goes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Svg,
    Html,
    Pdf,
    Png,
    /// A file for LaTeX to `\input`.
    Tikz,
}

impl Medium {
    /// Returns the medium that a file's extension asks for, in either case of letters.
    pub(crate) fn of(path: &Path) -> Result<Self, Text> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "svg" => Ok(Self::Svg),
            "html" | "htm" => Ok(Self::Html),
            "pdf" => Ok(Self::Pdf),
            "png" => Ok(Self::Png),
            "tex" => Ok(Self::Tikz),
            _ => Err(text!(
                "the file's name must end in .svg, .pdf, .png, .tex or .html",
                "ファイル名は .svg、.pdf、.png、.tex、.html のどれかで終わるようにしてください"
            )),
        }
    }
}
