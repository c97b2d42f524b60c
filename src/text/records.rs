use std::io::Read;

use encoding_rs::Encoding;

use super::breaks;
use super::decoder::{Decoder, ReadError};
use super::folded::fold;
use super::limits::RECORD_BYTES;

/// How much of a line is read to decide whether it starts a record.
const LOOKAHEAD: usize = 4096;
/// The bytes after which a record that may come in pieces is cut: first, so that its settings stay
/// together, and from then on.
const PIECES: [usize; 2] = [RECORD_BYTES - (1 << 20), 1 << 20];

/// One record's text, or the text before a file's first record.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub(crate) text: String,
    /// The comments directly above its `game` line. They are the record's, though they stand at the
    /// end of the chunk before.
    pub(crate) lead: String,
    /// The length of `text` without the next record's `lead`.
    pub(crate) own_length: usize,
    pub(crate) first_line: usize,
    /// The record's number, counted from 1; 0 for the text before the first.
    pub(crate) number: usize,
    /// Whether the stream ends with this chunk.
    pub(crate) is_last: bool,
    /// Whether the text was cut at the size limit.
    pub(crate) oversized: bool,
    /// Whether the next chunk is more of the same record.
    pub(crate) goes_on: bool,
    /// The legacy encoding guessed for the stream. One chunk of a stream has it.
    pub(crate) guessed_encoding: Option<&'static str>,
}

impl Chunk {
    /// Its text without the next record's comments.
    pub(crate) fn own_text(&self) -> &str {
        &self.text[..self.own_length]
    }
}

/// Whether the first word of the line that `text` begins with is `game`.
pub(crate) fn starts_record(text: &str) -> bool {
    if text.as_bytes().first().is_some_and(|&byte| byte.is_ascii_graphic() && byte | 0x20 != b'g') {
        return false;
    }
    let mut folded = text.chars().take(LOOKAHEAD / 4).filter_map(fold).skip_while(|&c| c == ' ');
    "game".chars().all(|letter| folded.next().is_some_and(|c| c.eq_ignore_ascii_case(&letter)))
        && !folded.next().is_some_and(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Where the first line ends, or a later one if no record can start on the way. A `g` is a byte of
/// its own, or at full width starts with 0xEF.
fn last_plain_line_end(text: &[u8]) -> Option<usize> {
    let near = &text[..text.len().min(LOOKAHEAD)];
    let plain = &near[..memchr::memchr3(b'g', b'G', 0xEF, near).unwrap_or(near.len())];
    memchr::memrchr(b'\n', plain)
        .or_else(|| memchr::memrchr(b'\r', plain))
        .or_else(|| memchr::memchr2(b'\n', b'\r', text))
}

/// Where the lines of comment that `text` ends with start.
fn last_comments(text: &str) -> usize {
    let mut start = text.len();
    loop {
        let before = &text[..start];
        let before =
            before.strip_suffix("\r\n").or(before.strip_suffix(['\n', '\r'])).unwrap_or(before);
        let line = memchr::memrchr2(b'\n', b'\r', before.as_bytes()).map_or(0, |end| end + 1);
        if before[line..].chars().filter_map(fold).find(|&c| c != ' ') != Some('#') {
            return start;
        }
        start = line;
    }
}

/// How many more blocks some lines open than they close.
fn opened(lines: &str) -> i64 {
    let code = lines
        .split(['\n', '\r'])
        .flat_map(|line| line.chars().filter_map(fold).take_while(|&c| c != '#'));
    code.map(|c| i64::from(c == '{') - i64::from(c == '}')).sum()
}

/// Cuts a stream into chunks, holding one at a time. The first is always the text before the first
/// record, even when that is empty.
pub(crate) struct Records<R> {
    decoder: Decoder<R>,
    buffer: String,
    /// Where in `buffer` the current chunk starts.
    start: usize,
    /// How far `buffer` has been searched for the chunk's end.
    scanned: usize,
    /// Whether `scanned` is at a line that has not been looked at.
    at_new_line: bool,
    line: usize,
    number: usize,
    /// That of the next chunk.
    lead: String,
    ended: bool,
    failure: Option<ReadError>,
    done: bool,
    /// Whether the record that starts so may come in pieces.
    may_cut: fn(&str) -> bool,
    goes_on: bool,
}

impl<'a> Records<&'a [u8]> {
    /// The chunks of a text that is already in memory.
    pub(crate) fn of(text: &'a str) -> impl Iterator<Item = Chunk> + 'a {
        Self::new(text.as_bytes(), Some(encoding_rs::UTF_8)).flatten()
    }
}

impl<R: Read> Records<R> {
    /// Reads `reader` in `encoding`, or in the encoding that it appears to have.
    pub(crate) fn new(reader: R, encoding: Option<&'static Encoding>) -> Self {
        Self {
            decoder: Decoder::new(reader, encoding),
            buffer: String::new(),
            start: 0,
            scanned: 0,
            at_new_line: true,
            line: 1,
            number: 0,
            lead: String::new(),
            ended: false,
            failure: None,
            done: false,
            may_cut: |_| false,
            goes_on: false,
        }
    }

    /// Gives a very long record in pieces, if `may_cut` says so of its start. Each ends at a line
    /// outside all blocks.
    pub(crate) fn in_pieces(self, may_cut: fn(&str) -> bool) -> Self {
        Self { may_cut, ..self }
    }

    /// The encoding of what has been read, unless that is UTF-8.
    pub(crate) fn other_encoding(&self) -> Option<&'static str> {
        self.decoder
            .encoding()
            .filter(|&encoding| encoding != encoding_rs::UTF_8)
            .map(Encoding::name)
    }

    fn refill(&mut self) {
        self.buffer.drain(..self.start);
        self.scanned -= self.start;
        self.start = 0;
        match self.decoder.read(&mut self.buffer) {
            Ok(ended) => self.ended = ended,
            Err(error) => (self.ended, self.failure) = (true, Some(error)),
        }
    }

    /// Moves to the next line that may start a record, or as far as is safe without more text.
    fn advance(&mut self) {
        let rest = &self.buffer[self.scanned..];
        let Some(end) = last_plain_line_end(rest.as_bytes()) else {
            self.scanned = self.buffer.len();
            return;
        };
        let width = match &rest.as_bytes()[end..] {
            [b'\r'] if !self.ended => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        self.scanned += end + width;
        self.at_new_line = width > 0;
        self.line += breaks(&rest[..end + width]);
    }

    fn chunk(&mut self) -> Result<Chunk, ReadError> {
        let (first_line, number) = (self.line, self.number);
        let mut cut: Option<String> = None;
        let was_cut = std::mem::take(&mut self.goes_on);
        // The length at which a cut is next considered, and the blocks that are open up to some
        // length.
        let (mut piece, mut open) = (PIECES[usize::from(was_cut)], (0, 0));
        let is_last = loop {
            if self.scanned - self.start > RECORD_BYTES {
                let end = self.buffer.floor_char_boundary(self.start + RECORD_BYTES);
                cut.get_or_insert_with(|| self.buffer[self.start..end].to_owned());
            }
            if cut.is_some() {
                self.start = self.scanned;
            }
            let rest = &self.buffer[self.scanned..];
            if rest.len() < LOOKAHEAD && !self.ended {
                self.refill();
            } else if rest.is_empty() {
                break true;
            } else if self.at_new_line && starts_record(rest) {
                self.at_new_line = false;
                break false;
            } else {
                let text = &self.buffer[self.start..self.scanned];
                if std::mem::take(&mut self.at_new_line) && text.len() > piece {
                    open = (open.0 + opened(&text[open.1..]), text.len());
                    if !was_cut && !(self.may_cut)(text) {
                        piece = usize::MAX;
                    } else if open.0 <= 0 {
                        self.goes_on = true;
                        break false;
                    }
                }
                self.advance();
            }
        };
        self.done = is_last;
        if let Some(error) = self.failure.take_if(|_| is_last) {
            return Err(error.on_line(self.line));
        }
        let oversized = cut.is_some();
        let text = cut.unwrap_or_else(|| self.buffer[self.start..self.scanned].to_owned());
        (self.start, self.number) = (self.scanned, number + usize::from(!self.goes_on));
        let guessed_encoding = self.decoder.guessed.take_if(|_| number > 0 || is_last);
        let own_length =
            if is_last || oversized || self.goes_on { text.len() } else { last_comments(&text) };
        let lead = std::mem::replace(&mut self.lead, text[own_length..].to_owned());
        Ok(Chunk {
            text,
            lead,
            own_length,
            first_line,
            number,
            is_last,
            oversized,
            goes_on: self.goes_on,
            guessed_encoding,
        })
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Chunk, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.done).then(|| self.chunk())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_starts_at_a_line_whose_first_word_is_game() {
        let text = "# a\r\n  GAME x\rgames\nｇａｍｅ y";
        let chunks: Vec<_> = Records::of(text).map(|c| (c.first_line, c.text)).collect();
        let wanted = [(1, "# a\r\n"), (2, "  GAME x\rgames\n"), (4, "ｇａｍｅ y")];
        assert_eq!(chunks, wanted.map(|(line, text)| (line, text.to_owned())));
    }

    #[test]
    fn lines_are_counted_and_records_found_whatever_is_skipped() {
        let long = "x".repeat(LOOKAHEAD - 3);
        let pieces =
            ["\n", "\r", "\r\n", "\n\n", " ", "a1", "game ", "Ｇame ", "g", "\u{FEFF}", &long];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let text: String = ["#"]
                .into_iter()
                .chain((0..200).map(|_| pieces[random.usize(..pieces.len())]))
                .collect();
            let lines = text.replace("\r\n", "\n");
            let starts =
                (1..).zip(lines.split(['\n', '\r'])).filter(|(_, line)| starts_record(line));
            let found = Records::of(&text).skip(1).map(|chunk| chunk.first_line);
            assert!(found.eq(starts.map(|(number, _)| number)));
        }
    }

    #[test]
    fn comments_directly_above_a_game_line_are_that_records() {
        let text = "# a\n\n# b\r\ngame x # c\n# d\n\n ＃ e\n# f\ngame y\n# g";
        let chunks: Vec<_> = Records::of(text).collect();
        let parts: Vec<_> = chunks.iter().map(|chunk| (&*chunk.lead, chunk.own_text())).collect();
        assert_eq!(
            parts,
            [("", "# a\n\n"), ("# b\r\n", "game x # c\n# d\n\n"), (" ＃ e\n# f\n", "game y\n# g")]
        );
    }

    #[test]
    fn block_boundaries_change_nothing() {
        for padding in 65_520..65_545 {
            let text = format!("game a\r\n#{}\r\ngame ●\r\n", "x".repeat(padding));
            let chunks: Vec<_> = Records::new(text.as_bytes(), None).map(Result::unwrap).collect();
            assert_eq!((chunks[2].first_line, &*chunks[2].text), (3, "game ●\r\n"));
        }
    }

    #[test]
    fn a_legacy_encoding_is_found_after_a_long_stretch_of_ascii() {
        let text = format!("game a\n{}game b # 量子石を置きます\n", "#\n".repeat(100_000));
        let (bytes, ..) = encoding_rs::SHIFT_JIS.encode(&text);
        let chunks: Vec<_> = Records::new(&*bytes, None).map(Result::unwrap).collect();
        assert_eq!(chunks[2].text, "game b # 量子石を置きます\n");
        assert_eq!(
            Vec::from_iter(chunks.iter().filter_map(|chunk| chunk.guessed_encoding)),
            ["Shift_JIS"]
        );
    }

    #[test]
    fn damaged_utf8_is_an_error_on_its_line() {
        let bytes = ["\u{FEFF}game a\ngame ●○●\n".as_bytes(), b"\xff\n"].concat();
        let chunks: Vec<_> = Records::new(&*bytes, None).collect();
        assert!(matches!(chunks[..], [Ok(_), Ok(_), Err(ReadError::Malformed { line: 3, .. })]));
    }
}
