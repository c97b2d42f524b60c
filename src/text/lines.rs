//! Lines and columns of a text, and making any text safe to show. A line ends with LF, CRLF or CR.

use std::borrow::Cow;

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// Turns byte offsets into lines and columns, for diagnostics. It counts lines from the last offset
/// that it was asked about, so offsets that come in order take one pass over the text.
#[derive(Clone)]
pub(crate) struct Locator<'a> {
    text: &'a str,
    /// The offset at which the line that was last asked about starts.
    offset: usize,
    /// The number of that line.
    line: usize,
}

impl<'a> Locator<'a> {
    /// Makes a locator for a text whose first line has the number `first_line`.
    pub(crate) fn new(text: &'a str, first_line: usize) -> Self {
        Self { text, offset: 0, line: first_line }
    }

    /// Makes a locator for a text whose last line, numbered `line`, is empty. It counts lines back
    /// from there, which suits the workbench, whose errors are nearly always in its newest text.
    pub(crate) fn from_end(text: &'a str, line: usize) -> Self {
        Self { text, offset: text.len(), line }
    }

    /// Returns the location of an offset, which must be at the boundary of a character.
    pub(crate) fn locate(&mut self, offset: usize) -> Location {
        let start = self.line_start(offset);
        if start >= self.offset {
            self.line += breaks(&self.text[self.offset..start]);
        } else {
            self.line -= breaks(&self.text[start..self.offset]);
        }
        self.offset = start;
        Location { line: self.line, column: self.text[start..offset].chars().count() + 1 }
    }

    /// Returns the line that `offset` is in, as the part before `offset` and the part from it on.
    pub(crate) fn around(&self, offset: usize) -> (&'a str, &'a str) {
        let rest = &self.text[offset..];
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        (&self.text[self.line_start(offset)..offset], &rest[..length])
    }

    fn line_start(&self, offset: usize) -> usize {
        let (mut before, after) = self.text.split_at(offset);
        if after.starts_with('\n') {
            // Between the two characters of a CRLF, the line has not ended yet.
            before = before.strip_suffix('\r').unwrap_or(before);
        }
        match memchr::memrchr2(b'\n', b'\r', before.as_bytes()) {
            Some(line_break) => line_break + 1,
            None => 0,
        }
    }
}

/// Counts the line breaks in `text`.
pub(crate) fn breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    let line_feeds = memchr::memchr_iter(b'\n', bytes).count();
    let is_alone = |&offset: &usize| bytes.get(offset + 1) != Some(&b'\n');
    let lone_carriage_returns = memchr::memchr_iter(b'\r', bytes).filter(is_alone).count();
    line_feeds + lone_carriage_returns
}

/// Returns `text` with a visible stand-in for each character that would command a terminal, reorder
/// a line or break XML. Every character gives exactly one, so columns stay as they were.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().any(|c| stand_in(c).is_some()) {
        text.chars().map(|c| stand_in(c).unwrap_or(c)).collect()
    } else {
        text.into()
    }
}

/// Returns what to show in place of a character, or `None` if the character is safe to show.
fn stand_in(c: char) -> Option<char> {
    match c {
        '\t' => Some(' '),
        // Unicode has a picture of each of these controls, such as `␇`.
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(c)),
        // These are the other controls, the separators of lines, and the changes of direction.
        '\x7F'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => Some('\u{FFFD}'),
        // XML forbids these.
        '\u{FFFE}' | '\u{FFFF}' => Some('\u{FFFD}'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locations_are_found_in_any_order() {
        let text = "a\r\n●b\rc\nd";
        let mut locator = Locator::new(text, 10);
        let mut find = |c| locator.locate(text.find(c).unwrap());
        assert_eq!(find('d'), Location { line: 13, column: 1 });
        assert_eq!(find('b'), Location { line: 11, column: 2 });
        assert_eq!(find('\n'), Location { line: 10, column: 3 });
        assert_eq!(find('c'), Location { line: 12, column: 1 });
    }
}
