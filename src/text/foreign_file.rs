//! A file in another program's format, such as a netlist, which is read whole.

use std::io::Read;

use encoding_rs::Encoding;

use super::limits::RECORD_BYTES;
use super::{FileKind, Records, Text, decode, text};

/// The content of a file that kifu imports or compiles.
pub(crate) struct ForeignFile {
    /// The text that diagnostics point into. For a binary file it is the first line.
    pub(crate) text: String,
    /// The whole file, if it is binary AIGER. That is the only such format that kifu reads.
    pub(crate) binary: Option<Vec<u8>>,
}

impl ForeignFile {
    pub(crate) fn of_text(text: impl Into<String>) -> Self {
        Self { text: text.into(), binary: None }
    }

    /// Whether the file is one of kifu's own after all.
    pub(crate) fn has_record(&self) -> bool {
        Records::of(&self.text).any(|chunk| chunk.number > 0)
    }

    /// Reads a file of up to the size of a record. `encoding` is the one that the user named.
    pub(crate) fn read(
        mut reader: impl Read,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Text> {
        let mut bytes = Vec::new();
        let mut start = reader.by_ref().take(FileKind::SIGNATURE_BYTES);
        start.read_to_end(&mut bytes).map_err(Text::verbatim)?;
        if !(bytes.starts_with(b"aig") && FileKind::of(&bytes) == Some(FileKind::Aiger)) {
            let (text, _) = decode(bytes.chain(reader), encoding)?;
            return Ok(Self::of_text(text));
        }

        reader.take(RECORD_BYTES as u64).read_to_end(&mut bytes).map_err(Text::verbatim)?;
        if bytes.len() > RECORD_BYTES {
            let limit = RECORD_BYTES >> 20;
            return Err(text!("it is larger than {limit} MiB", "{limit} MiB を超えています"));
        }
        let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        Ok(Self { text: String::from_utf8_lossy(first_line).into_owned(), binary: Some(bytes) })
    }
}
