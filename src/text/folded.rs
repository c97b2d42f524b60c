//! Folding, which gives each sign one spelling before the grammar sees it. A Japanese keyboard types
//! `（ａ１、b4）`, and the grammar reads `(a1,b4)`.

use std::borrow::Cow;

use super::Span;

/// Returns what the grammar sees in place of `c`, or `None` if `c` is ignored.
///
/// Only what the notation lists is folded: NFKC would also turn `①` and `²` into digits. `＂` and
/// `＼` stay, since inside a title they are text and neither a closer nor an escape.
pub(super) fn fold(c: char) -> Option<char> {
    match c {
        '＂' | '＼' => Some(c),
        // The full-width forms of ASCII are in ASCII's order.
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0),
        '、' => Some(','),
        '−' | 'ー' | '\u{2010}'..='\u{2015}' => Some('-'),
        '\t' | '\u{A0}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '\r' => Some('\n'),
        // These are the variation selectors and the byte-order mark.
        '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' | '\u{FEFF}' => None,
        _ => Some(c),
    }
}

/// Text with its spellings folded, and the way back to the offsets of the original.
pub(crate) struct Folded<'a> {
    original: &'a str,
    /// The offset in `original` at which the folded part starts.
    base: usize,
    text: Cow<'a, str>,
    /// The way back from folded offsets to original ones. There is an entry for the end of each
    /// character whose length folding has changed, in ascending order. For example, `ａ1` folds to
    /// `a1`, with one entry: folded offset 1 is original offset 3.
    alignments: Vec<OffsetAlignment>,
}

/// One place, as an offset in the folded text and in the part of the original that was folded.
#[derive(Clone, Copy, Default)]
struct OffsetAlignment {
    folded: u32,
    original: u32,
}

impl<'a> Folded<'a> {
    pub(crate) fn new(original: &'a str) -> Self {
        Self::after(original, 0)
    }

    /// Folds `whole[start..]`. Spans still count from the beginning of `whole`. The workbench keeps
    /// all its statements in one text, and reads or replays some of them in this way.
    pub(crate) fn after(whole: &'a str, start: usize) -> Self {
        let rest = &whole[start..];
        let mut folded = Self {
            original: whole,
            base: start,
            text: Cow::Borrowed(rest),
            alignments: Vec::new(),
        };
        if might_fold(rest.as_bytes()) {
            folded.rewrite(rest);
        }
        folded
    }

    /// Replaces the text by a folded copy of `original`.
    fn rewrite(&mut self, original: &str) {
        let mut text = String::with_capacity(original.len());
        for (offset, c) in original.char_indices() {
            // CRLF becomes a space and a line feed, which is one line break of the same length.
            let starts_crlf = c == '\r' && original[offset + 1..].starts_with('\n');
            let folded = if starts_crlf { Some(' ') } else { fold(c) };
            text.extend(folded);
            if folded.map_or(0, char::len_utf8) != c.len_utf8() {
                self.alignments.push(OffsetAlignment {
                    folded: text.len() as u32,
                    original: (offset + c.len_utf8()) as u32,
                });
            }
        }
        self.text = Cow::Owned(text);
    }

    /// Returns the folded text.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Returns the whole text as it was written, to which spans refer.
    pub(crate) fn original(&self) -> &'a str {
        self.original
    }

    /// Whether every character is as far from the start as it was before folding. It is false once
    /// a full-width `ａ`, of three bytes, has become an `a` of one.
    pub(crate) fn keeps_offsets(&self) -> bool {
        self.alignments.is_empty()
    }

    /// Returns the span of the original that a range of the folded text came from.
    #[inline]
    pub(crate) fn span(&self, start: usize, end: usize) -> Span {
        if self.keeps_offsets() {
            return Span::new(self.base + start, self.base + end);
        }
        Span::new(self.original_offset(start), self.original_offset(end))
    }

    /// Turns an offset of the folded text into one of the whole original, by counting on from the
    /// last alignment at or before it.
    fn original_offset(&self, offset: usize) -> usize {
        let passed = self.alignments.partition_point(|place| place.folded as usize <= offset);
        let latest = self.alignments[..passed].last().copied().unwrap_or_default();
        self.base + latest.original as usize + (offset - latest.folded as usize)
    }
}

/// Whether folding might change some UTF-8. This quick test passes plain ASCII with `●` and `○`,
/// which is what most records hold.
fn might_fold(bytes: &[u8]) -> bool {
    // A byte from 0xC0 up starts a character, and 0xE2 starts the stones.
    let is_suspect = |byte: u8| byte == b'\t' || byte == b'\r' || (byte >= 0xC0 && byte != 0xE2);
    // With no early exit, this loop is compiled to vector instructions.
    let has_suspect = bytes.iter().fold(false, |seen, &byte| seen | is_suspect(byte));
    // The dashes and the narrow space also start with 0xE2, and go on with one of these bytes.
    has_suspect || memchr::memchr2(0x88, 0x80, bytes).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_lead_back_to_the_original() {
        let original = "１。⚫\u{FE0F}（ａ１、b4）\r\nx";
        let folded = Folded::new(original);
        assert_eq!(folded.text(), "1。⚫(a1,b4) \nx");
        let start = folded.text().find("a1").unwrap();
        assert_eq!(folded.span(start, start + 5).of(original), "ａ１、b4");
    }

    #[test]
    fn the_quick_test_misses_nothing() {
        for c in (char::MIN..=char::MAX).filter(|&c| fold(c) != Some(c)) {
            assert!(might_fold(c.to_string().as_bytes()), "{c:?}");
        }
    }
}
