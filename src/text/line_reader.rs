//! Reads a stream a line at a time, for a REPL whose input is a pipe or a file.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, UTF_8};

use super::decoder::Decoder;
use super::limits::RECORD_BYTES;
use super::{ReadError, breaks};

/// An iterator over a stream's lines, which gives each as soon as it arrives. Text that is not UTF-8
/// has to be decoded as a whole, so from there on the stream is read to its end first.
pub(crate) struct LineReader<R> {
    reader: R,
    /// The encoding that the user has named, if any.
    encoding: Option<&'static Encoding>,
    /// Lines that have been decoded, and not yet given.
    ready: VecDeque<String>,
    lines_given: usize,
}

impl<R: BufRead> LineReader<R> {
    /// Reads `reader` in `encoding`, or else in the encoding that it appears to have.
    pub(crate) fn new(reader: R, encoding: Option<&'static Encoding>) -> Self {
        Self { reader, encoding, ready: VecDeque::new(), lines_given: 0 }
    }

    /// Reads and decodes at least one line, unless the stream has ended. A line of UTF-8 bypasses
    /// the `Decoder`, which would wait for a whole block before the REPL could answer.
    fn read_text(&mut self) -> Result<String, ReadError> {
        let bytes = self.read_line_bytes().map_err(ReadError::Io)?;
        let may_be_utf8 = self.encoding.is_none_or(|encoding| encoding == UTF_8);
        if may_be_utf8 && let Ok(text) = str::from_utf8(&bytes) {
            return Ok(text.trim_start_matches('\u{FEFF}').to_owned());
        }
        self.decode_to_end(&bytes)
    }

    /// Reads up to the next line feed. Of a line that is longer than any record, only enough is kept
    /// to show that it is.
    fn read_line_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader.by_ref().take(RECORD_BYTES as u64 + 2).read_until(b'\n', &mut bytes)?;
        if bytes.len() > RECORD_BYTES && !bytes.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
        }
        Ok(bytes)
    }

    /// Decodes the bytes that have just been read, and all the rest of the stream.
    fn decode_to_end(&mut self, just_read: &[u8]) -> Result<String, ReadError> {
        let mut decoder = Decoder::new(just_read.chain(&mut self.reader), self.encoding);
        let mut text = String::new();
        loop {
            match decoder.read(&mut text) {
                Ok(true) => return Ok(text),
                Ok(false) => {}
                Err(error) => return Err(error.on_line(self.lines_given + breaks(&text) + 1)),
            }
        }
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = Result<String, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            let text = match self.read_text() {
                Ok(text) => text.replace("\r\n", "\n"),
                Err(error) => return Some(Err(error)),
            };
            self.ready.extend(text.split_terminator(['\n', '\r']).map(str::to_owned));
        }
        self.lines_given += 1;
        self.ready.pop_front().map(Ok)
    }
}
