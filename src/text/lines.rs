use std::borrow::Cow;

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// Turns offsets into locations, in time proportional to the distance from the last one asked.
#[derive(Clone)]
pub(crate) struct Locator<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(text: &'a str, first_line: usize) -> Self {
        Self { text, offset: 0, line: first_line }
    }

    /// A locator for a text whose last line, numbered `line`, is empty.
    pub(crate) fn from_end(text: &'a str, line: usize) -> Self {
        Self { text, offset: text.len(), line }
    }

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

    /// The text of the line before `offset`, and from `offset` on.
    pub(crate) fn around(&self, offset: usize) -> (&'a str, &'a str) {
        let rest = &self.text[offset..];
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        (&self.text[self.line_start(offset)..offset], &rest[..length])
    }

    fn line_start(&self, offset: usize) -> usize {
        let inside_crlf =
            self.text[..offset].ends_with('\r') && self.text[offset..].starts_with('\n');
        let before = &self.text.as_bytes()[..offset - usize::from(inside_crlf)];
        memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)
    }
}

/// The number of line ends in `text`: LF, CRLF or CR.
pub(crate) fn breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    let lone = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', bytes).count() + lone.count()
}

/// `text` with a visible stand-in for each character that would command a terminal, reorder a line
/// or break XML. Every character gives exactly one.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let stand_in = |c: char| match c {
        '\t' => Some(' '),
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(c)),
        '\x7F'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => Some('\u{FFFD}'),
        '\u{FFFE}' | '\u{FFFF}' => Some('\u{FFFD}'),
        _ => None,
    };
    if text.chars().any(|c| stand_in(c).is_some()) {
        text.chars().map(|c| stand_in(c).unwrap_or(c)).collect()
    } else {
        text.into()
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
