//! A record back to text, in the standard spelling.

mod diagram;
mod layout;
mod spelling;

use layout::Layout;
use spelling::Speller;

use crate::play::{Context, DIALECTS, Depth, Limits, record};
use crate::syntax::{Header, Items, Setting};
use crate::text::limits::{RECORD_BYTES, STATEMENT_BYTES};
use crate::text::{Chunk, Code, Diagnostic, Folded, Records, breaks, text};

/// A chunk in the standard spelling, or the errors of syntax that forbid rewriting it.
pub(crate) fn format(
    chunk: &Chunk,
    ascii: bool,
    limits: &Limits,
) -> Result<String, Vec<Diagnostic>> {
    match record::play(chunk, Context::new(limits, Depth::Syntax)) {
        Some(played) if played.errors > 0 => Err(played.diagnostics),
        played => respell(chunk, ascii).filter(|text| stays_sound(text, limits)).ok_or_else(|| {
            let message = text!(
                "in the standard spelling this record would pass a limit on size, so it is left as it is",
                "標準の書き方にすると大きさの上限を超えるため、この棋譜はそのままにします"
            );
            vec![Diagnostic::new(
                Code::RECORD_SIZE,
                played.map(|played| played.header).unwrap_or_default(),
                message,
            )]
        }),
    }
}

/// Spaces and stones can take a long statement past its limit.
fn stays_sound(text: &str, limits: &Limits) -> bool {
    let has_errors = |chunk: Chunk| {
        chunk.number > 0
            && record::play(&chunk, Context::new(limits, Depth::Syntax))
                .is_some_and(|played| played.errors > 0)
    };
    text.len() <= STATEMENT_BYTES || !Records::of(text).any(has_errors)
}

/// A text that is known to be free of errors of syntax, in the standard spelling. A record that
/// would then be too large stays as it is.
pub(crate) fn tidy(text: &str, ascii: bool) -> String {
    Records::of(text).map(|chunk| respell(&chunk, ascii).unwrap_or(chunk.text)).collect()
}

/// `None` if the result would pass the limit on size.
fn respell(chunk: &Chunk, ascii: bool) -> Option<String> {
    let source = Folded::new(&chunk.text);
    let header = Header::parse(&source, &DIALECTS).ok().filter(|_| chunk.number > 0);
    // Comments alone read the same in every dialect.
    let dialect = header.as_ref().map_or(DIALECTS[0], |header| header.dialect);
    let mut layout = Layout::new(Speller { source: &chunk.text, dialect, ascii });
    match header {
        Some(header) => {
            layout.header(&header);
            Items::after(&source, &header).try_for_each(|item| layout.item(&item))?;
        }
        None => Items::new(&source, dialect).try_for_each(|item| layout.item(&item))?,
    }
    let (mut text, end) = layout.finish();
    if !text.is_empty() {
        text += if !chunk.is_last && breaks(&chunk.text[end..]) > 1 { "\n\n" } else { "\n" };
    }
    (text.len() <= RECORD_BYTES).then_some(text)
}

/// A setting in the standard spelling. It must hold no diagram.
pub(crate) fn setting(setting: &Setting) -> String {
    Speller { source: "", dialect: DIALECTS[0], ascii: false }.setting(setting)
}
