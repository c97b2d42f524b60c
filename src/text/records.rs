//! Cuts a stream of text into its records, without parsing them.
//!
//! A record starts at each line whose first word is `game`. Only one record is held at a time, so a
//! file of any length can be read. All input passes through here, and so lines that cannot start a
//! record are skipped in bulk.
//!
//! The one exception to a chunk for each record is a record near the limit on size, which
//! `Records::in_pieces` can give as several chunks, called *pieces*.

use std::io::Read;
use std::mem;

use encoding_rs::Encoding;

use super::decoder::{Decoder, ReadError};
use super::folded::fold;
use super::limits::RECORD_BYTES;
use super::{FileKind, breaks};

/// How many bytes of a line are read to decide whether it starts a record.
const LOOKAHEAD: usize = 4096;
/// The least length of the first piece of a record that comes in pieces. It is nearly the limit of a
/// record, so that the settings stay together.
const FIRST_PIECE_BYTES: usize = RECORD_BYTES - (1 << 20);
/// The least length of each later piece, except the last.
const LATER_PIECE_BYTES: usize = 1 << 20;

/// One record's text, a piece of a very long record, or the text before a file's first record.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub(crate) text: String,
    /// The comments directly above the record's `game` line. They belong to this record, though they
    /// stand at the end of the `text` of the chunk before.
    pub(crate) lead: String,
    /// The length of `text` without the next record's `lead`.
    pub(crate) own_length: usize,
    /// The line of the stream at which `text` starts, counted from 1.
    pub(crate) first_line: usize,
    /// The record's number, counted from 1. The text before the first record has the number 0.
    pub(crate) number: usize,
    /// Whether the stream ends with this chunk.
    pub(crate) is_last: bool,
    /// Whether the record passes the limit on size, so that `text` is only its start.
    pub(crate) oversized: bool,
    /// Whether the next chunk is more of the same record.
    pub(crate) goes_on: bool,
    /// The legacy encoding that was guessed for the stream. Only one chunk of a stream has it, so
    /// that the user is told once.
    pub(crate) guessed_encoding: Option<&'static str>,
}

impl Chunk {
    /// Returns the chunk's text without the comments that belong to the next record.
    pub(crate) fn own_text(&self) -> &str {
        &self.text[..self.own_length]
    }
}

/// An iterator over the chunks of a stream. The first is always the text before the first record,
/// even when that is empty.
pub(crate) struct Records<R> {
    decoder: Decoder<R>,
    /// Decoded text, which reaches at least from `start` to `scanned`.
    buffer: String,
    /// The offset in `buffer` at which the current chunk starts.
    start: usize,
    /// The offset in `buffer` up to which the chunk's end has been searched for.
    scanned: usize,
    /// Whether `scanned` is at the start of a line that has not been looked at.
    at_new_line: bool,
    /// The line that `scanned` is in, counted from 1.
    line: usize,
    /// The [`Chunk::number`] of the current chunk.
    number: usize,
    /// The [`Chunk::lead`] of the current chunk.
    lead: String,
    /// Whether the current chunk is more of the record in the chunk before.
    is_later_piece: bool,
    /// Says, given the start of a record, whether that record may come in pieces.
    may_cut: fn(&str) -> bool,
    /// Whether the decoder has no more to give, because the stream has ended or failed.
    is_input_over: bool,
    /// Why the stream failed. It is reported only after the whole records before that place.
    read_error: Option<ReadError>,
    /// Whether the stream is a file of another kind. A proof has a `game` line, but is one chunk.
    is_other_kind: bool,
    /// Whether the last chunk has been given.
    is_finished: bool,
}

/// What a chunk ends at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ChunkEnd {
    NextRecord,
    NextPiece,
    EndOfStream,
}

impl<'a> Records<&'a [u8]> {
    /// Returns the chunks of a text that is already in memory. It is valid UTF-8, so reading it
    /// cannot fail.
    pub(crate) fn of(text: &'a str) -> impl Iterator<Item = Chunk> + 'a {
        let mut records = Self::new(text.as_bytes(), Some(encoding_rs::UTF_8));
        records.decoder.is_text = true;
        records.flatten()
    }
}

impl<R: Read> Records<R> {
    /// Reads `reader` in `encoding`, or else in the encoding that it appears to have.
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
            is_later_piece: false,
            may_cut: |_| false,
            is_input_over: false,
            read_error: None,
            is_other_kind: false,
            is_finished: false,
        }
    }

    /// Gives a very long record in pieces, if `may_cut` accepts the start of its text. Each piece
    /// ends at the end of a line, outside all blocks. A record that passes the limit on size can
    /// then be checked without being held whole.
    pub(crate) fn in_pieces(self, may_cut: fn(&str) -> bool) -> Self {
        Self { may_cut, ..self }
    }

    /// Returns the name of the encoding of what has been read, unless that is UTF-8. `kifu fmt`
    /// asks this, since it writes UTF-8 whatever it has read.
    pub(crate) fn other_encoding(&self) -> Option<&'static str> {
        let encoding = self.decoder.encoding()?;
        (encoding != encoding_rs::UTF_8).then(|| encoding.name())
    }

    fn next_chunk(&mut self) -> Result<Chunk, ReadError> {
        let first_line = self.line;
        let number = self.number;
        let mut truncated = None;
        let end = self.scan_chunk(&mut truncated);

        let is_last = end == ChunkEnd::EndOfStream;
        self.is_finished = is_last;
        if is_last && let Some(error) = self.read_error.take() {
            return Err(error.on_line(self.line));
        }

        let oversized = truncated.is_some();
        let text = truncated.unwrap_or_else(|| self.buffer[self.start..self.scanned].to_owned());
        let own_length = if end == ChunkEnd::NextRecord && !oversized {
            start_of_last_comments(&text)
        } else {
            text.len()
        };
        let lead = mem::replace(&mut self.lead, text[own_length..].to_owned());
        // The notice of a guess goes with the first record, if there is one.
        let guessed_encoding =
            if number > 0 || is_last { self.decoder.guessed.take() } else { None };

        let goes_on = end == ChunkEnd::NextPiece;
        self.start = self.scanned;
        self.is_later_piece = goes_on;
        if !goes_on {
            self.number += 1;
        }
        Ok(Chunk {
            text,
            lead,
            own_length,
            first_line,
            number,
            is_last,
            oversized,
            goes_on,
            guessed_encoding,
        })
    }

    /// Moves `scanned` to the end of the current chunk. If the chunk passes the limit on size, the
    /// part within the limit is put in `truncated`, and the rest is dropped as it is read.
    fn scan_chunk(&mut self, truncated: &mut Option<String>) -> ChunkEnd {
        let mut cutter = if self.is_later_piece {
            PieceCutter::new(LATER_PIECE_BYTES, |_| true)
        } else {
            PieceCutter::new(FIRST_PIECE_BYTES, self.may_cut)
        };
        loop {
            if truncated.is_none() && self.scanned - self.start > RECORD_BYTES {
                let end = self.buffer.floor_char_boundary(self.start + RECORD_BYTES);
                *truncated = Some(self.buffer[self.start..end].to_owned());
            }
            if truncated.is_some() {
                self.start = self.scanned;
            }

            let rest = &self.buffer[self.scanned..];
            if rest.len() < LOOKAHEAD && !self.is_input_over {
                self.refill();
                continue;
            }
            if rest.is_empty() {
                return ChunkEnd::EndOfStream;
            }
            if self.at_new_line {
                self.at_new_line = false;
                if self.line == 1 {
                    self.is_other_kind = FileKind::of(rest.as_bytes()).is_some();
                }
                if starts_record(rest) && !self.is_other_kind {
                    return ChunkEnd::NextRecord;
                }
                if cutter.cuts_after(&self.buffer[self.start..self.scanned]) {
                    return ChunkEnd::NextPiece;
                }
            }
            self.skip_lines();
        }
    }

    /// Drops the text before the current chunk, and decodes another block of the stream.
    fn refill(&mut self) {
        self.buffer.drain(..self.start);
        self.scanned -= self.start;
        self.start = 0;
        match self.decoder.read(&mut self.buffer) {
            Ok(has_ended) => self.is_input_over = has_ended,
            Err(error) => {
                self.is_input_over = true;
                self.read_error = Some(error);
            }
        }
    }

    /// Moves `scanned` to the next line that may start a record, or as far as is safe without more
    /// text.
    fn skip_lines(&mut self) {
        let rest = &self.buffer[self.scanned..];
        let Some(line_end) = end_of_skippable_lines(rest.as_bytes()) else {
            self.scanned = self.buffer.len();
            return;
        };
        let line_break_length = match &rest.as_bytes()[line_end..] {
            // The next block may start with the line feed of this carriage return.
            [b'\r'] if !self.is_input_over => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let skipped = &rest[..line_end + line_break_length];
        self.scanned += skipped.len();
        self.line += breaks(skipped);
        self.at_new_line = line_break_length > 0;
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Chunk, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished { None } else { Some(self.next_chunk()) }
    }
}

/// Finds where a piece of a very long record can end.
struct PieceCutter {
    /// A piece is cut only once it is longer than this.
    too_short: usize,
    may_cut: fn(&str) -> bool,
    /// The length of the text whose braces have been counted.
    counted: usize,
    /// How many blocks are open at the end of that text.
    open_blocks: i64,
}

impl PieceCutter {
    fn new(too_short: usize, may_cut: fn(&str) -> bool) -> Self {
        Self { too_short, may_cut, counted: 0, open_blocks: 0 }
    }

    /// Whether the piece should end after `text`, which is all of it so far and ends with a line.
    #[inline]
    fn cuts_after(&mut self, text: &str) -> bool {
        if text.len() <= self.too_short {
            return false;
        }
        if !(self.may_cut)(text) {
            // The answer depends on the record's start alone, so it need not be asked again.
            self.too_short = usize::MAX;
            return false;
        }
        self.open_blocks += blocks_opened(&text[self.counted..]);
        self.counted = text.len();
        self.open_blocks <= 0
    }
}

/// Whether the first word of the line that `text` begins with is `game`.
pub(crate) fn starts_record(text: &str) -> bool {
    // Nearly every line is settled by its first byte.
    if let Some(first) = text.bytes().next()
        && first.is_ascii_graphic()
        && !first.eq_ignore_ascii_case(&b'g')
    {
        return false;
    }
    // A character takes at most four bytes, so these all lie within the lookahead.
    let folded = text.chars().take(LOOKAHEAD / 4).filter_map(fold);
    let mut word = folded.skip_while(|&c| c == ' ');
    for letter in "game".chars() {
        if !word.next().is_some_and(|c| c.eq_ignore_ascii_case(&letter)) {
            return false;
        }
    }
    let word_goes_on = word.next().is_some_and(|c| c.is_ascii_alphanumeric() || c == '_');
    !word_goes_on
}

/// Returns the offset of the line break that ends the first line of `text`, or of a later one if no
/// record can start on the way. It is `None` if `text` has no line break.
fn end_of_skippable_lines(text: &[u8]) -> Option<usize> {
    // A line that starts a record has a `g` or a `G`, or one at full width, whose first byte is 0xEF.
    let near = &text[..text.len().min(LOOKAHEAD)];
    let first_g = memchr::memchr3(b'g', b'G', 0xEF, near).unwrap_or(near.len());
    let skippable = &near[..first_g];
    memchr::memrchr(b'\n', skippable)
        .or_else(|| memchr::memrchr(b'\r', skippable))
        .or_else(|| memchr::memchr2(b'\n', b'\r', text))
}

/// Returns the offset of the first of the lines of comment that `text` ends with, or the length of
/// `text` if its last line is no comment. Those comments stand directly above the next `game` line,
/// and so become that record's `lead`.
fn start_of_last_comments(text: &str) -> usize {
    let mut start = text.len();
    loop {
        let before = without_last_line_break(&text[..start]);
        let line_start = match memchr::memrchr2(b'\n', b'\r', before.as_bytes()) {
            Some(line_break) => line_break + 1,
            None => 0,
        };
        let first_sign = before[line_start..].chars().filter_map(fold).find(|&c| c != ' ');
        if first_sign != Some('#') {
            return start;
        }
        start = line_start;
    }
}

fn without_last_line_break(text: &str) -> &str {
    let text = text.strip_suffix('\n').unwrap_or(text);
    text.strip_suffix('\r').unwrap_or(text)
}

/// Counts how many more blocks some lines open than they close. Braces in comments and in quoted
/// text do not count.
fn blocks_opened(lines: &str) -> i64 {
    let mut opened = 0;
    for line in lines.split(['\n', '\r']) {
        let mut is_quoted = false;
        let mut signs = line.chars().filter_map(fold);
        while let Some(sign) = signs.next() {
            match sign {
                '"' => is_quoted = !is_quoted,
                '\\' if is_quoted => drop(signs.next()),
                _ if is_quoted => {}
                '#' => break,
                '{' => opened += 1,
                '}' => opened -= 1,
                _ => {}
            }
        }
    }
    opened
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_looks_like_another_kind_of_file_is_still_read() {
        assert_eq!(Records::of("%PDF-\0").count(), 1);
    }

    #[test]
    fn braces_in_quotes_and_comments_open_no_block() {
        assert_eq!(blocks_opened("title \"{ \\\" # {\" try { # {\n"), 1);
    }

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
