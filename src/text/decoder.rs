//! Turns a stream of bytes into text, in the encoding that it has or appears to have.
//!
//! Records may come from Japanese editors that save Shift_JIS or another legacy encoding. A
//! byte-order mark decides first, then the encoding that the user named, and otherwise chardetng
//! guesses.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::limits::RECORD_BYTES;
use super::{FileKind, Remedy, Text, breaks, text};

/// So many bytes are read at a time.
const BLOCK_BYTES: usize = 64 << 10;
/// An encoding is chosen on so many bytes, counted from the first that is not plain ASCII.
const EVIDENCE_BYTES: usize = 16 << 10;
/// The escape byte. ISO-2022-JP uses only ASCII bytes, so this is the one sign that a text may be
/// in it.
const ESCAPE: u8 = 0x1B;

/// Why a stream gave no more text.
#[derive(Debug)]
pub(crate) enum ReadError {
    Io(io::Error),
    /// Some bytes on this line are not text in the encoding.
    Malformed {
        encoding: &'static str,
        line: usize,
    },
    /// The stream has zero bytes, which no record does.
    Binary,
    /// The stream is not text, and its first bytes say what it is.
    OtherKind(FileKind),
}

impl ReadError {
    /// Fills in the line, which the decoder itself does not know.
    pub(super) fn on_line(self, line: usize) -> Self {
        match self {
            Self::Malformed { encoding, .. } => Self::Malformed { encoding, line },
            other => other,
        }
    }

    pub(crate) fn message(&self) -> Text {
        match self {
            Self::Io(error) => Text::verbatim(error),
            Self::Malformed { encoding, line } => {
                let message = text!(
                    "line {line} is not valid {encoding}",
                    "{line} 行目が {encoding} として正しくありません"
                );
                message.advising(Remedy::NamedEncoding, |option| {
                    text!(
                        "if the file has another encoding, name it with {option}",
                        "別の文字コードなら {option} で指定してください"
                    )
                })
            }
            Self::Binary => {
                let message = text!("it is not text", "テキストではありません");
                message.advising(Remedy::NamedEncoding, |option| {
                    text!(
                        "for UTF-16 without a byte-order mark, use {option} utf-16le",
                        "BOM のない UTF-16 なら {option} utf-16le を指定してください"
                    )
                })
            }
            Self::OtherKind(kind) => kind.message(),
        }
    }
}

/// Reads a whole stream as text, up to the size of a record. Gives the name of its encoding too, if
/// that was guessed and is not UTF-8. `asked` is the encoding that the user named, if any. This is
/// for a file that is needed whole, such as one to import; `Records` streams the others.
pub(crate) fn decode(
    reader: impl Read,
    asked: Option<&'static Encoding>,
) -> Result<(String, Option<&'static str>), Text> {
    let mut decoder = Decoder::new(reader, asked);
    let mut text = String::new();
    loop {
        let start = text.len();
        let read = decoder.read(&mut text);
        let has_ended = read.map_err(|error| error.on_line(1 + breaks(&text)).message())?;
        if text[start..].contains('\0') {
            return Err(ReadError::Binary.message());
        }
        if text.len() > RECORD_BYTES {
            let limit = RECORD_BYTES >> 20;
            return Err(text!("it is larger than {limit} MiB", "{limit} MiB を超えています"));
        }
        if has_ended {
            return Ok((text, decoder.guessed));
        }
    }
}

/// Decodes a stream block by block. No encoding is guessed for as long as the text is plain ASCII,
/// which reads alike in all the candidates.
pub(super) struct Decoder<R> {
    reader: R,
    /// The block that is being decoded.
    bytes: Vec<u8>,
    /// The encoding that the user named, which only a byte-order mark overrules.
    asked: Option<&'static Encoding>,
    chosen: Option<encoding_rs::Decoder>,
    is_first_block: bool,
    /// Whether the stream is known to be text, whatever its first bytes look like.
    pub(super) is_text: bool,
    /// The name of a legacy encoding that was guessed, until it has been reported.
    pub(super) guessed: Option<&'static str>,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(reader: R, asked: Option<&'static Encoding>) -> Self {
        Self {
            reader,
            bytes: Vec::new(),
            asked,
            chosen: None,
            is_first_block: true,
            is_text: false,
            guessed: None,
        }
    }

    /// Appends the next block to `text`, and says whether the stream has ended. The text before a
    /// malformed byte is appended too.
    pub(super) fn read(&mut self, text: &mut String) -> Result<bool, ReadError> {
        self.bytes.clear();
        let mut has_ended = self.read_block()?;
        if self.is_first_block && !self.is_text {
            self.refuse_other_kinds()?;
        }
        if self.chosen.is_none() {
            if !has_ended && !self.bytes.is_ascii() {
                // The first byte that is not ASCII may be this block's last, so more are read.
                has_ended = self.read_block()?;
            }
            self.chosen = self.choose_encoding(has_ended)?.map(|encoding| {
                if self.is_first_block {
                    encoding.new_decoder()
                } else {
                    encoding.new_decoder_without_bom_handling()
                }
            });
        }
        self.is_first_block = false;

        // With no encoding chosen, the block is plain ASCII, so nothing is lost in copying it.
        let Some(decoder) = &mut self.chosen else {
            text.push_str(&String::from_utf8_lossy(&self.bytes));
            return Ok(has_ended);
        };
        // Decoding touches all spare capacity, so it must not be given the caller's large buffer.
        let mut block = String::with_capacity(3 * self.bytes.len() + 16);
        let (result, _) =
            decoder.decode_to_string_without_replacement(&self.bytes, &mut block, has_ended);
        text.push_str(&block);
        match result {
            DecoderResult::InputEmpty => Ok(has_ended),
            _ if self.guessed.is_some() && self.bytes.contains(&0) => Err(ReadError::Binary),
            _ => Err(ReadError::Malformed { encoding: decoder.encoding().name(), line: 0 }),
        }
    }

    /// The encoding, once one has been chosen.
    pub(super) fn encoding(&self) -> Option<&'static Encoding> {
        self.chosen.as_ref().map(encoding_rs::Decoder::encoding)
    }

    /// Adds a block to `bytes`, and says whether the stream has ended.
    fn read_block(&mut self) -> Result<bool, ReadError> {
        let mut block = self.reader.by_ref().take(BLOCK_BYTES as u64);
        let length = block.read_to_end(&mut self.bytes).map_err(ReadError::Io)?;
        Ok(length < BLOCK_BYTES)
    }

    /// Refuses a picture, an archive or the like, with an error that says which it is. A kind of
    /// file that is text after all, as a proof is, goes on to whatever reads the text.
    fn refuse_other_kinds(&self) -> Result<(), ReadError> {
        let Some(kind) = FileKind::of(&self.bytes) else { return Ok(()) };
        // The block may end in the middle of a character.
        let is_utf8 = str::from_utf8(&self.bytes).err().is_none_or(|bad| bad.error_len().is_none());
        if is_utf8 && !self.bytes.contains(&0) { Ok(()) } else { Err(ReadError::OtherKind(kind)) }
    }

    /// Chooses the encoding, or gives `None` while the text is plain ASCII.
    fn choose_encoding(&mut self, has_ended: bool) -> Result<Option<&'static Encoding>, ReadError> {
        let bytes = &self.bytes[..];
        if self.is_first_block
            && let Some((marked, _)) = Encoding::for_bom(bytes)
        {
            return Ok(Some(marked));
        }
        if self.asked.is_some() {
            return Ok(self.asked);
        }
        // Many zero bytes mean a binary file, or UTF-16 without a byte-order mark.
        let zeros = memchr::memchr_iter(0, bytes);
        if self.is_first_block && zeros.count() > bytes.len() / 8 {
            return Err(ReadError::Binary);
        }
        let Some(first) = bytes.iter().position(|&byte| !byte.is_ascii() || byte == ESCAPE) else {
            return Ok(None);
        };

        let evidence = &bytes[..bytes.len().min(first + EVIDENCE_BYTES)];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(evidence, has_ended && evidence.len() == bytes.len());
        // The hint is a top-level domain, and `jp` favours the Japanese encodings.
        let encoding = detector.guess(Some(b"jp"), Utf8Detection::Allow);
        if encoding != UTF_8 {
            self.guessed = Some(encoding.name());
        }
        Ok(Some(encoding))
    }
}
