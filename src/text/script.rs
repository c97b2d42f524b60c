use std::io::{BufRead, Read};

use encoding_rs::{Encoding, UTF_8};

use super::ReadError;
use super::decoder::Decoder;
use super::limits::RECORD_BYTES;

/// A stream's lines, each given as soon as it arrives. Text that is not UTF-8 has to be decoded
/// as a whole, so from there on the stream is read to its end first.
pub(crate) struct LineReader<R> {
    reader: R,
    asked: Option<&'static Encoding>,
    ready: std::vec::IntoIter<String>,
    line: usize,
}

impl<R: BufRead> LineReader<R> {
    pub(crate) fn new(reader: R, encoding: Option<&'static Encoding>) -> Self {
        Self { reader, asked: encoding, ready: Vec::new().into_iter(), line: 0 }
    }

    fn read(&mut self) -> Result<String, ReadError> {
        let mut bytes = Vec::new();
        self.reader
            .by_ref()
            .take(RECORD_BYTES as u64 + 2)
            .read_until(b'\n', &mut bytes)
            .map_err(ReadError::Io)?;
        if bytes.len() > RECORD_BYTES && !bytes.ends_with(b"\n") {
            self.reader.skip_until(b'\n').map_err(ReadError::Io)?;
        }
        if let (Ok(text), true) =
            (str::from_utf8(&bytes), self.asked.is_none_or(|asked| asked == UTF_8))
        {
            return Ok(text.trim_start_matches('\u{FEFF}').to_owned());
        }
        let (mut decoder, mut text) =
            (Decoder::new(bytes.chain(&mut self.reader), self.asked), String::new());
        loop {
            match decoder.read(&mut text) {
                Ok(true) => return Ok(text),
                Ok(false) => {}
                Err(error) => return Err(error.on_line(self.line + 1 + super::breaks(&text))),
            }
        }
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = Result<String, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 {
            let text = match self.read() {
                Ok(text) => text.replace("\r\n", "\n"),
                Err(error) => return Some(Err(error)),
            };
            self.ready = text
                .split_terminator(['\n', '\r'])
                .map(str::to_owned)
                .collect::<Vec<_>>()
                .into_iter();
        }
        self.line += 1;
        self.ready.next().map(Ok)
    }
}
