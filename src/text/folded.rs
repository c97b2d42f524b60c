use std::borrow::Cow;

use super::Span;

/// What the grammar sees in place of `c`, or `None` if it is ignored.
///
/// Only what the notation lists is folded: NFKC would also turn `①` and `²` into digits. `＂` and
/// `＼` stay, since inside a title they are text and neither a closer nor an escape.
pub(super) fn fold(c: char) -> Option<char> {
    match c {
        '＂' | '＼' => Some(c),
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0),
        '、' => Some(','),
        '−' | 'ー' | '\u{2010}'..='\u{2015}' => Some('-'),
        '\t' | '\u{A0}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '\r' => Some('\n'),
        '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' | '\u{FEFF}' => None,
        _ => Some(c),
    }
}

/// Text with its spellings folded, and the way back to the original's offsets.
pub(crate) struct Folded<'a> {
    original: &'a str,
    text: Cow<'a, str>,
    /// Pairs of a folded and an original offset, one wherever their difference changes.
    anchors: Vec<(u32, u32)>,
    base: usize,
}

impl<'a> Folded<'a> {
    pub(crate) fn new(original: &'a str) -> Self {
        Self::after(original, 0)
    }

    /// Folds `whole[start..]`. Spans still count from the beginning of `whole`.
    pub(crate) fn after(whole: &'a str, start: usize) -> Self {
        let rest = &whole[start..];
        let mut folded =
            Self { original: whole, text: Cow::Borrowed(rest), anchors: Vec::new(), base: start };
        if might_fold(rest.as_bytes()) {
            folded.rewrite(rest);
        }
        folded
    }

    fn rewrite(&mut self, original: &str) {
        let mut text = String::with_capacity(original.len());
        for (offset, c) in original.char_indices() {
            let before_line_feed = c == '\r' && original[offset + 1..].starts_with('\n');
            let folded = if before_line_feed { Some(' ') } else { fold(c) };
            text.extend(folded);
            if folded.map_or(0, char::len_utf8) != c.len_utf8() {
                self.anchors.push((text.len() as u32, (offset + c.len_utf8()) as u32));
            }
        }
        self.text = Cow::Owned(text);
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn original(&self) -> &'a str {
        self.original
    }

    /// Whether every character is as far from the start as it was.
    pub(crate) fn keeps_offsets(&self) -> bool {
        self.anchors.is_empty()
    }

    /// The original span of a range of the folded text.
    #[inline]
    pub(crate) fn span(&self, start: usize, end: usize) -> Span {
        if self.anchors.is_empty() {
            return Span::new(self.base + start, self.base + end);
        }
        Span::new(self.unfold(start), self.unfold(end))
    }

    fn unfold(&self, offset: usize) -> usize {
        let passed = self.anchors.partition_point(|&(folded, _)| folded as usize <= offset);
        let (folded, original) = passed.checked_sub(1).map_or((0, 0), |last| self.anchors[last]);
        self.base + original as usize + (offset - folded as usize)
    }
}

/// A quick test that passes plain ASCII with `●` and `○`, which is what most records hold.
fn might_fold(bytes: &[u8]) -> bool {
    let foreign = |byte: u8| byte == b'\t' || byte == b'\r' || (byte >= 0xC0 && byte != 0xE2);
    bytes.iter().fold(false, |seen, &byte| seen | foreign(byte))
        || memchr::memchr2(0x88, 0x80, bytes).is_some()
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
