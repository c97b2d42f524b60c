//! One input, which is a file, standard input or the text of `-e`, as a stream of records.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::cli::files::cannot_read;
use crate::text::{Chunk, ForeignFile, Records, Text, counted, text};

/// Where some text comes from.
pub(in crate::cli) enum Input {
    File(PathBuf),
    Standard,
    /// Standard input or another pipe, by its name, once it has been read to its end.
    Piped(Arc<str>, Vec<u8>),
    Inline(String),
}

/// An input that could not be read, or not to its end.
pub(in crate::cli) struct Unread {
    pub(in crate::cli) file: Arc<str>,
    /// The whole message, which names the file.
    pub(in crate::cli) why: Text,
}

/// A record's text, and the name of the input that it is from. The text before an input's first
/// record comes as one of these too, with the chunk number 0.
pub(in crate::cli) struct Record {
    pub(in crate::cli) file: Arc<str>,
    pub(in crate::cli) chunk: Chunk,
}

/// Says, from the start of a record's text, whether a very long one may come in pieces.
/// `kifu check` plays such a record a piece at a time, and so can take one that is too long to
/// hold.
pub(in crate::cli) type MayCut = fn(&str) -> bool;

/// Has every record come whole.
pub(in crate::cli) const NEVER_CUT: MayCut = |_| false;

impl Input {
    /// The input that a path on the command line names. `-` is standard input.
    pub(in crate::cli) fn at(path: &Path) -> Self {
        if path == Path::new("-") { Self::Standard } else { Self::File(path.to_owned()) }
    }

    /// What messages call the input.
    pub(in crate::cli) fn name(&self) -> Arc<str> {
        match self {
            Self::File(path) => path.to_string_lossy().into(),
            Self::Standard => "-".into(),
            Self::Piped(name, _) => name.clone(),
            Self::Inline(_) => "-e".into(),
        }
    }

    /// The error that says why this input cannot be read.
    pub(in crate::cli) fn unread(&self, why: &Text) -> Unread {
        Unread { file: self.name(), why: cannot_read(self.name(), why) }
    }

    /// The error for asking an input that has `count` records for a later one.
    pub(in crate::cli) fn no_such_record(&self, wanted: usize, count: usize) -> Unread {
        let count = counted(count as u64, "record", "件");
        self.unread(&text!(
            "it has {count}, and so no record {wanted}",
            "棋譜は {count}なので、{wanted} 件目はありません";
            count
        ))
    }

    pub(in crate::cli) fn open(&self) -> Result<Box<dyn Read>, Unread> {
        match self {
            Self::File(path) => match File::open(path) {
                Ok(file) => Ok(Box::new(file)),
                Err(error) => Err(self.unread(&Text::verbatim(error))),
            },
            Self::Standard => Ok(Box::new(io::stdin())),
            Self::Piped(_, bytes) => Ok(Box::new(io::Cursor::new(bytes.clone()))),
            Self::Inline(text) => Ok(Box::new(io::Cursor::new(text.clone()))),
        }
    }

    /// Returns the input in a form that can be opened more than once.
    pub(in crate::cli) fn rereadable(self) -> Result<Self, Unread> {
        let is_stream = match &self {
            Self::File(path) => path.exists() && !path.is_file(),
            other => matches!(other, Self::Standard),
        };
        if !is_stream {
            return Ok(self);
        }
        let mut bytes = Vec::new();
        self.open()?
            .read_to_end(&mut bytes)
            .map_err(|error| self.unread(&Text::verbatim(error)))?;
        Ok(Self::Piped(self.name(), bytes))
    }

    /// Reads all of the input, as another program's file.
    pub(in crate::cli) fn foreign_file(
        &self,
        encoding: Option<&'static Encoding>,
    ) -> Result<ForeignFile, Unread> {
        if let Self::Inline(text) = self {
            return Ok(ForeignFile::of_text(text));
        }
        ForeignFile::read(self.open()?, encoding).map_err(|why| self.unread(&why))
    }

    /// Opens the input, to be read a record at a time. The text of `-e` is always UTF-8. `kifu fmt`
    /// calls this directly, since it also asks the reader which encoding it found.
    pub(in crate::cli) fn chunks(
        &self,
        encoding: Option<&'static Encoding>,
    ) -> Result<Records<Box<dyn Read>>, Unread> {
        let encoding = match self {
            Self::Inline(_) => Some(encoding_rs::UTF_8),
            Self::File(_) | Self::Standard | Self::Piped(..) => encoding,
        };
        Ok(Records::new(self.open()?, encoding))
    }

    /// The input's records, or only number `wanted`.
    pub(in crate::cli) fn records(
        self,
        encoding: Option<&'static Encoding>,
        wanted: Option<usize>,
    ) -> InputRecords {
        self.pieces(encoding, wanted, NEVER_CUT)
    }

    /// As [`Self::records`], but a very long record comes in pieces if `may_cut` allows that.
    pub(super) fn pieces(
        self,
        encoding: Option<&'static Encoding>,
        wanted: Option<usize>,
        may_cut: MayCut,
    ) -> InputRecords {
        let chunks = self.chunks(encoding).map(|chunks| chunks.in_pieces(may_cut));
        InputRecords { file: self.name(), input: self, wanted, chunks: Some(chunks) }
    }
}

/// The records of one input. An error is the last item.
pub(in crate::cli) struct InputRecords {
    input: Input,
    file: Arc<str>,
    /// The number of the only record that is given, if not all are.
    wanted: Option<usize>,
    /// The rest of the input, or why it could not be opened. It is `None` once all has been given.
    chunks: Option<Result<Records<Box<dyn Read>>, Unread>>,
}

impl Iterator for InputRecords {
    type Item = Result<Record, Unread>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut chunks = match self.chunks.take()? {
            Ok(chunks) => chunks,
            Err(unread) => return Some(Err(unread)),
        };
        // The notice of a guessed encoding must not be lost with a record that is skipped.
        let mut guessed_encoding = None;
        loop {
            let mut chunk = match chunks.next()? {
                Ok(chunk) => chunk,
                Err(error) => return Some(Err(self.input.unread(&error.message()))),
            };
            guessed_encoding = guessed_encoding.or(chunk.guessed_encoding);
            if let Some(wanted) = self.wanted
                && wanted != chunk.number
            {
                if chunk.is_last {
                    return Some(Err(self.input.no_such_record(wanted, chunk.number)));
                }
                continue;
            }

            // The input is put back only if more of it is wanted. Otherwise reading ends here.
            if self.wanted.is_none() || chunk.goes_on {
                self.chunks = Some(Ok(chunks));
            }
            chunk.guessed_encoding = guessed_encoding;
            return Some(Ok(Record { file: self.file.clone(), chunk }));
        }
    }
}
