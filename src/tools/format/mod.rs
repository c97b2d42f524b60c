//! Writes a record again in the standard spelling.
//!
//! `spelling` says how each statement is written, and `layout` where it goes. The author's lines
//! and comments are kept.

mod diagram;
mod layout;
mod spelling;

use layout::RecordLayout;
use spelling::Speller;
pub(crate) use spelling::quoted_text;

use crate::play::{Context, DIALECTS, Depth, Limits, Played, record};
use crate::syntax::{Header, Items, LineMemo, Setting};
use crate::text::limits::{RECORD_BYTES, STATEMENT_BYTES};
use crate::text::{Chunk, Code, Diagnostic, Folded, Records, Span, Style, breaks, text};

/// Formats the records of a text, one chunk at a time.
pub(crate) struct RecordFormatter<'a> {
    limits: &'a Limits,
    style: Style,
    memo: LineMemo,
}

impl<'a> RecordFormatter<'a> {
    pub(crate) fn new(limits: &'a Limits, style: Style) -> Self {
        Self { limits, style, memo: LineMemo::default() }
    }

    /// A chunk in the standard spelling, or the errors that forbid rewriting it. Moves are not
    /// played, so those are errors of syntax, or limits.
    pub(crate) fn format(&self, chunk: &Chunk) -> Result<String, Vec<Diagnostic>> {
        let header = match self.read(chunk) {
            Some(played) if played.errors > 0 => return Err(played.diagnostics),
            Some(played) => played.header,
            None => Span::default(),
        };
        match respell(chunk, self.style, &self.memo) {
            Some(text) if self.is_still_readable(&text) => Ok(text),
            _ => {
                let message = text!(
                    "in the standard spelling this record would pass a limit on size, so it is left as it is",
                    "標準の書き方にすると大きさの上限を超えるため、この棋譜はそのままにします"
                );
                Err(vec![Diagnostic::new(Code::RECORD_SIZE, header, message)])
            }
        }
    }

    /// As [`Self::format`], but changes only what belongs to the record numbered `wanted`. The
    /// comments above that record's `game` line are its own, though they end the chunk before it.
    /// `kifu fmt` uses it when it is asked for one record of a file.
    pub(crate) fn format_only(
        &self,
        wanted: usize,
        chunk: &Chunk,
    ) -> Result<String, Vec<Diagnostic>> {
        if chunk.oversized {
            // Its text was cut at the limit, so it must be refused, and never copied.
            return self.format(chunk);
        }
        let (own_text, next_comments) = chunk.text.split_at(chunk.own_length);
        if chunk.number == wanted {
            let own = Chunk { text: own_text.to_owned(), ..chunk.clone() };
            Ok(self.format(&own)? + next_comments)
        } else if chunk.number + 1 == wanted {
            Ok(own_text.to_owned() + &tidy(next_comments, self.style))
        } else {
            Ok(chunk.text.clone())
        }
    }

    /// Checks a chunk's syntax.
    fn read(&self, chunk: &Chunk) -> Option<Played> {
        record::play(chunk, Context::new(self.limits, Depth::Syntax).remembering(&self.memo))
    }

    /// Whether a respelled text is still free of errors. The spaces and stones of the standard
    /// spelling can take a long statement past its limit.
    fn is_still_readable(&self, text: &str) -> bool {
        if text.len() <= STATEMENT_BYTES {
            return true;
        }
        let records = Records::of(text).filter(|chunk| chunk.number > 0);
        records.filter_map(|chunk| self.read(&chunk)).all(|played| played.errors == 0)
    }
}

/// A text that is known to be free of errors of syntax, in the standard spelling. A record that
/// would then be too large stays as it is.
pub(crate) fn tidy(text: &str, style: Style) -> String {
    let memo = LineMemo::default();
    Records::of(text).map(|chunk| respell(&chunk, style, &memo).unwrap_or(chunk.text)).collect()
}

/// A chunk in the standard spelling, unless that would pass the limit on a record's size.
fn respell(chunk: &Chunk, style: Style, memo: &LineMemo) -> Option<String> {
    let source = Folded::new(&chunk.text);
    let speller = |dialect| Speller { source: &chunk.text, dialect, ascii: style.ascii };
    let mut layout;
    let items;
    if chunk.number > 0
        && let Ok(header) = Header::parse(&source, &DIALECTS)
    {
        layout = RecordLayout::new(speller(header.dialect));
        layout.add_header(&header);
        items = Items::after(&source, &header);
    } else {
        // Comments alone read the same in every dialect.
        layout = RecordLayout::new(speller(DIALECTS[0]));
        items = Items::new(&source, DIALECTS[0]);
    }
    for item in items.remembering(memo) {
        layout.add(&item);
        if layout.bytes() > RECORD_BYTES {
            return None;
        }
    }

    let after_last_item = &chunk.text[layout.source_end()..];
    let keeps_blank_line = !chunk.is_last && breaks(after_last_item) > 1;
    let mut text = layout.into_text();
    if !text.is_empty() {
        text += if keeps_blank_line { "\n\n" } else { "\n" };
    }
    (text.len() <= RECORD_BYTES).then_some(text)
}

/// A setting in the standard spelling. It must hold no diagram, whose comments need their source.
/// The tree uses it to write out the setting that a shorthand such as `TorusGTTT(4,3)` stands for.
pub(crate) fn setting(setting: &Setting) -> String {
    Speller { source: "", dialect: DIALECTS[0], ascii: false }.setting(setting)
}
