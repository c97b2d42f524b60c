//! A record back to text, in the standard spelling.

mod diagram;
mod layout;
mod spelling;

use layout::Layout;

use crate::play::{Context, Depth, Limits, record};
use crate::syntax::{Dialect, Header, Items};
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
    let mut layout = Layout::new(&chunk.text, ascii);
    match Header::parse(&source).ok().filter(|_| chunk.number > 0) {
        Some(header) => {
            layout.header(&header);
            Items::after(&source, &header).for_each(|item| layout.item(&item));
        }
        // Comments alone, which read the same in every dialect.
        None => Items::new(&source, Dialect::PEBBLE).for_each(|item| layout.item(&item)),
    }
    let (mut text, end) = layout.finish();
    if !text.is_empty() {
        text += if !chunk.is_last && breaks(&chunk.text[end..]) > 1 { "\n\n" } else { "\n" };
    }
    text
}
