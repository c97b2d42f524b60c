//! What a file that is handed in holds.
//!
//! This is the first step of marking. A front end reads each file into a `FileContent` and gives
//! that to `Class`, which decides whose answers are in it.

use std::io::{Read, Seek};

use encoding_rs::Encoding;

use super::archive::Unpacker;
use super::spreadsheet::Worksheet;
use crate::text::{FileKind, Text, decode};

/// The content of a file, as far as it can be read.
#[derive(Clone, PartialEq)]
pub(crate) enum FileContent {
    Text {
        text: String,
        /// The name of the encoding, if it was only guessed.
        guessed: Option<&'static str>,
    },
    /// The visible sheets of an `.xlsx` file.
    Workbook(Vec<Worksheet>),
    /// The files of any other zip file, sorted by path.
    Archive(Vec<ArchivedFile>),
    /// The message says why the file cannot be read.
    Unreadable(Text),
}

/// A file in an archive.
#[derive(Clone, PartialEq)]
pub(crate) struct ArchivedFile {
    /// The path within the archive, with `/` between its parts.
    pub(super) path: String,
    /// A number that is greater for a file that was changed later.
    pub(super) modified: u64,
    pub(super) content: FileContent,
}

impl FileContent {
    /// Reads a file of any kind. Its first bytes say what it is, whatever its name. An `encoding`
    /// that is given is used for texts, in place of a guess.
    pub(crate) fn read(mut file: impl Read + Seek, encoding: Option<&'static Encoding>) -> Self {
        let content = first_bytes(&mut file).and_then(|start| match FileKind::of(&start) {
            Some(FileKind::Zip) => Unpacker::new(encoding).unpack(&mut file),
            _ => Self::decode(start.chain(file), encoding),
        });
        content.unwrap_or_else(Self::Unreadable)
    }

    /// A text that a front end has already decoded.
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into(), guessed: None }
    }

    /// Whether this is a sheet of marks that kifu wrote, in any format. A teacher's own form may
    /// well start with `student,Q1`, so the total must be there too. Such a sheet is passed over
    /// among the answers, and the program may write a new one over it.
    pub(crate) fn is_sheet_of_marks(&self) -> bool {
        let Self::Text { text, .. } = self else { return false };
        let first = text.lines().next().unwrap_or_default();
        let is_csv = first.starts_with("student,Q1,") && first.contains(",total,Q1 note,");
        let is_json = first.starts_with("{\"student\":") && first.contains("\"Q1 note\":");
        let is_text = [("student  ", "  total"), ("氏名  ", "  合計")]
            .iter()
            .any(|(start, end)| first.starts_with(start) && first.ends_with(end));
        is_csv || is_json || is_text
    }

    /// Whether two files hold the same, whatever their encodings. This finds copies of the problems
    /// or the roster among the answers.
    pub(super) fn holds_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text { text, .. }, Self::Text { text: other, .. }) => text == other,
            _ => self == other,
        }
    }

    /// Reads a whole file as text, in `encoding` if that is given.
    pub(super) fn decode(
        file: impl Read,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Text> {
        let (text, guessed) = decode(file, encoding)?;
        Ok(Self::Text { text, guessed })
    }
}

/// Reads as much of a file as it takes to tell its kind.
pub(super) fn first_bytes(file: &mut impl Read) -> Result<Vec<u8>, Text> {
    let mut start = Vec::new();
    file.take(FileKind::SIGNATURE_BYTES).read_to_end(&mut start).map_err(Text::verbatim)?;
    Ok(start)
}
