//! A figure for Python's `draw`, which passes its request as JSON. `src/cli/notebook.rs` calls
//! this, and then turns the figure into a file.

use std::path::Path;

use serde::Deserialize;

use super::CallError;
use super::tools::warning;
use crate::api::{Error, Options};
use crate::draw::Length;
use crate::text::{Chunk, Records, Text, quoted, text};
use crate::tools::figure::{self, Figure, FigureKind, FigureRequest, MOST_CHUNKS, Medium};
use crate::tools::report::Checked;

/// The arguments of Python's `draw`, which are the options of `kifu draw`.
#[derive(Deserialize)]
struct DrawCall {
    /// The extension that the figure's file would have.
    format: String,
    turn: Option<u64>,
    steps: bool,
    tree: bool,
    answers: bool,
    copies: bool,
    width: Option<String>,
}

/// A figure that has yet to be made into a file, which may take the system's fonts.
pub(crate) struct UnrenderedFigure {
    pub(crate) figure: Figure,
    pub(crate) medium: Medium,
    pub(crate) width: Option<Length>,
    pub(crate) warnings: Vec<String>,
}

/// Draws the records of a text. An error that stops play fails the call, but a record with a false
/// claim is still drawn, with a warning.
pub(crate) fn draw_figure(
    request: &str,
    text: &str,
    options: &Options,
) -> Result<UnrenderedFigure, CallError> {
    let refuse = |why: Text| options.because(&why);
    let call: DrawCall = serde_json::from_str(request)?;
    let request = FigureRequest {
        medium: call.medium().map_err(refuse)?,
        kind: call.kind().map_err(refuse)?,
        copies: call.copies,
        language: options.language,
    };
    let width = call.width.map(|width| width.parse()).transpose().map_err(refuse)?;

    let chunks: Vec<Chunk> = Records::of(text).take(MOST_CHUNKS).collect();
    let records: Vec<_> = chunks.iter().map(|chunk| ("records", chunk)).collect();
    let mut messages = Vec::new();
    let gather = |checked: &Checked<'_>| {
        messages.extend(options.messages(&checked.played.diagnostics, checked.chunk));
    };
    let drawn = figure::draw(&records, &request, &options.limits(), gather).map_err(refuse)?;
    let Some(figure) = drawn.figures.into_iter().next() else {
        return Err(Error { messages }.into());
    };

    let mut warnings: Vec<String> = messages.iter().map(warning).collect();
    if drawn.hides_answers {
        warnings.push(options.style().say(&text!(
            "this handout leaves out the claims after its problems; `answers=True` prints them as model answers",
            "このプリントには、問題の後の主張を載せていません。`answers=True` を付けると模範解答として載せます"
        )));
    }
    Ok(UnrenderedFigure { figure, medium: request.medium, width, warnings })
}

impl DrawCall {
    /// The medium that `format` names. `Medium::of` reads a file's extension, so it is given a
    /// made-up name, and its error is replaced by one that speaks of no file.
    fn medium(&self) -> Result<Medium, Text> {
        Medium::of(Path::new(&format!("figure.{}", self.format))).map_err(|_| {
            let format = quoted(&self.format);
            text!(
                "there is no format {format}; the formats are svg, pdf, png, tex and html",
                "{format} という形式はありません。あるのは svg、pdf、png、tex、html です"
            )
        })
    }

    /// What is to be drawn. The arguments that choose this exclude one another.
    fn kind(&self) -> Result<FigureKind, Text> {
        let mut chosen = Vec::from_iter(self.turn.map(FigureKind::Turn));
        if self.steps {
            chosen.push(FigureKind::Steps);
        }
        if self.tree {
            chosen.push(FigureKind::Tree);
        }
        if self.answers {
            chosen.push(FigureKind::Answers);
        }
        match chosen[..] {
            [] => Ok(FigureKind::Usual),
            [kind] => Ok(kind),
            _ => Err(text!(
                "give at most one of `turn=`, `steps=`, `tree=` and `answers=`",
                "`turn=`、`steps=`、`tree=`、`answers=` はどれか一つだけ指定してください"
            )),
        }
    }
}
