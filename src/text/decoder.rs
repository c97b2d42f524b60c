use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::limits::RECORD_BYTES;
use super::{Remedy, Text, breaks, text};

/// Bytes read at a time.
const BLOCK: u64 = 64 << 10;
/// The bytes on which an encoding is chosen, from the first that is not plain ASCII.
const EVIDENCE: usize = 16 << 10;

/// Why a stream gave no more text.
#[derive(Debug)]
pub(crate) enum ReadError {
    Io(io::Error),
    /// Bytes that are not text in the encoding, on this line.
    Malformed {
        encoding: &'static str,
        line: usize,
    },
    /// Zero bytes, which no record holds.
    Binary,
}

impl ReadError {
    /// The decoder knows nothing of lines, so its callers fill that in.
    pub(super) fn on_line(self, line: usize) -> Self {
        match self {
            Self::Malformed { encoding, .. } => Self::Malformed { encoding, line },
            other => other,
        }
    }

    pub(crate) fn message(&self) -> Text {
        match self {
            Self::Io(error) => Text::verbatim(error),
            Self::Malformed { encoding, line } => text!(
                "line {line} is not valid {encoding}",
                "{line} 行目が {encoding} として正しくありません"
            )
            .advising(Remedy::NamedEncoding, |option| {
                text!(
                    "if the file has another encoding, name it with {option}",
                    "別の文字コードなら {option} で指定してください"
                )
            }),
            Self::Binary => text!("it is not text", "テキストではありません").advising(
                Remedy::NamedEncoding,
                |option| {
                    text!(
                        "for UTF-16 without a byte-order mark, use {option} utf-16le",
                        "BOM のない UTF-16 なら {option} utf-16le を指定してください"
                    )
                },
            ),
        }
    }
}

/// A whole stream as text, up to the size of a record, and its encoding if that was guessed.
pub(crate) fn decode(
    reader: impl Read,
    asked: Option<&'static Encoding>,
) -> Result<(String, Option<&'static str>), Text> {
    let (mut decoder, mut text) = (Decoder::new(reader, asked), String::new());
    loop {
        let start = text.len();
        let ended =
            decoder.read(&mut text).map_err(|error| error.on_line(1 + breaks(&text)).message())?;
        if text[start..].contains('\0') {
            return Err(ReadError::Binary.message());
        } else if text.len() > RECORD_BYTES {
            let limit = RECORD_BYTES >> 20;
            return Err(text!("it is larger than {limit} MiB", "{limit} MiB を超えています"));
        } else if ended {
            return Ok((text, decoder.guessed));
        }
    }
}

/// Decodes a stream block by block. The encoding stays open for as long as the text is ASCII.
pub(super) struct Decoder<R> {
    reader: R,
    bytes: Vec<u8>,
    asked: Option<&'static Encoding>,
    chosen: Option<encoding_rs::Decoder>,
    started: bool,
    /// A legacy encoding that was guessed, and not yet reported.
    pub(super) guessed: Option<&'static str>,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(reader: R, asked: Option<&'static Encoding>) -> Self {
        Self { reader, bytes: Vec::new(), asked, chosen: None, started: false, guessed: None }
    }

    /// Appends the next block to `text`, and says whether the stream has ended. The text before a
    /// malformed byte is appended too.
    pub(super) fn read(&mut self, text: &mut String) -> Result<bool, ReadError> {
        self.bytes.clear();
        let mut ended = self.fill()?;
        if self.chosen.is_none() {
            if !ended && !self.bytes.is_ascii() {
                // The first byte that is not ASCII may be this block's last: get more evidence.
                ended = self.fill()?;
            }
            self.chosen = self.choose(ended)?.map(|encoding| match self.started {
                true => encoding.new_decoder_without_bom_handling(),
                false => encoding.new_decoder(),
            });
        }
        self.started = true;
        let Some(decoder) = &mut self.chosen else {
            text.push_str(&String::from_utf8_lossy(&self.bytes));
            return Ok(ended);
        };
        // Decoding touches all spare capacity, so it must not be given the caller's large buffer.
        let mut block = String::with_capacity(3 * self.bytes.len() + 16);
        let (result, _) =
            decoder.decode_to_string_without_replacement(&self.bytes, &mut block, ended);
        text.push_str(&block);
        match result {
            DecoderResult::InputEmpty => Ok(ended),
            _ if self.guessed.is_some() && self.bytes.contains(&0) => Err(ReadError::Binary),
            _ => Err(ReadError::Malformed { encoding: decoder.encoding().name(), line: 0 }),
        }
    }

    pub(super) fn encoding(&self) -> Option<&'static Encoding> {
        self.chosen.as_ref().map(encoding_rs::Decoder::encoding)
    }

    fn fill(&mut self) -> Result<bool, ReadError> {
        let read = self.reader.by_ref().take(BLOCK).read_to_end(&mut self.bytes);
        Ok(read.map_err(ReadError::Io)? < BLOCK as usize)
    }

    fn choose(&mut self, ended: bool) -> Result<Option<&'static Encoding>, ReadError> {
        let bytes = &self.bytes[..];
        let marked = Encoding::for_bom(bytes).filter(|_| !self.started);
        if let Some(known) = marked.map(|(encoding, _)| encoding).or(self.asked) {
            return Ok(Some(known));
        }
        if !self.started && memchr::memchr_iter(0, bytes).count() * 8 > bytes.len() {
            return Err(ReadError::Binary);
        }
        // ISO-2022-JP is ASCII with escapes in it.
        let Some(first) = bytes.iter().position(|&byte| !byte.is_ascii() || byte == 0x1B) else {
            return Ok(None);
        };
        let evidence = &bytes[..bytes.len().min(first + EVIDENCE)];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(evidence, ended && evidence.len() == bytes.len());
        let encoding = detector.guess(Some(b"jp"), Utf8Detection::Allow);
        self.guessed = (encoding != UTF_8).then(|| encoding.name());
        Ok(Some(encoding))
    }
}
