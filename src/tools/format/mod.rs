//! A record back to text, in the standard spelling.

mod diagram;
mod layout;
mod spelling;

use layout::Layout;
use spelling::Speller;

use crate::play::{Context, DIALECTS, Depth, Limits, record};
use crate::syntax::{Header, Items, Setting};
use crate::text::{Chunk, Diagnostic, Folded, Records, breaks};

/// A chunk in the standard spelling, or the errors of syntax that forbid rewriting it.
pub(crate) fn format(
    chunk: &Chunk,
    ascii: bool,
    limits: &Limits,
) -> Result<String, Vec<Diagnostic>> {
    match record::play(chunk, Context::new(limits, Depth::Syntax)) {
        Some(played) if played.errors > 0 => Err(played.diagnostics),
        _ => Ok(respell(chunk, ascii)),
    }
}

/// A text that is known to be free of errors of syntax, in the standard spelling.
pub(crate) fn tidy(text: &str, ascii: bool) -> String {
    Records::of(text).map(|chunk| respell(&chunk, ascii)).collect()
}

fn respell(chunk: &Chunk, ascii: bool) -> String {
    let source = Folded::new(&chunk.text);
    let header = Header::parse(&source, &DIALECTS).ok().filter(|_| chunk.number > 0);
    // Comments alone read the same in every dialect.
    let dialect = header.as_ref().map_or(DIALECTS[0], |header| header.dialect);
    let mut layout = Layout::new(Speller { source: &chunk.text, dialect, ascii });
    match header {
        Some(header) => {
            layout.header(&header);
            Items::after(&source, &header).for_each(|item| layout.item(&item));
        }
        None => Items::new(&source, dialect).for_each(|item| layout.item(&item)),
    }
    let (mut text, end) = layout.finish();
    if !text.is_empty() {
        text += if !chunk.is_last && breaks(&chunk.text[end..]) > 1 { "\n\n" } else { "\n" };
    }
    text
}

/// A setting in the standard spelling. It must hold no diagram.
pub(crate) fn setting(setting: &Setting) -> String {
    Speller { source: "", dialect: DIALECTS[0], ascii: false }.setting(setting)
}
