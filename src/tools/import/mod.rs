//! Makes a record from another program's file, such as a netlist.

use crate::model::{ImportDetail, Imported};
use crate::play::{Context, Depth, GameKind, Limits, Played, record};
use crate::text::limits::DIAGNOSTICS;
use crate::text::{Chunk, Diagnostic, ForeignFile, Records};

/// What came of importing a file.
pub(crate) struct ImportResult {
    /// The first warnings about the file, or the error that stopped its reading. They point into
    /// the file's text.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The record, unless the file has an error.
    pub(crate) record: Option<ImportedRecord>,
}

/// The record of an imported file. It has been checked, because a sound file can still make a
/// record that passes one of kifu's limits. Such a record is not to be handed on.
pub(crate) struct ImportedRecord {
    pub(crate) text: String,
    /// The part of the text that the record's own diagnostics point into.
    pub(crate) chunk: Chunk,
    pub(crate) played: Played,
}

/// Gives a file to the game that can read it, and checks the record that comes back.
pub(crate) fn import(file: &ForeignFile, detail: ImportDetail, limits: &Limits) -> ImportResult {
    match GameKind::import(file, detail) {
        Ok(Imported { record, mut warnings }) => {
            warnings.truncate(DIAGNOSTICS);
            ImportResult { diagnostics: warnings, record: check(record, limits) }
        }
        Err(error) => ImportResult { diagnostics: vec![error], record: None },
    }
}

fn check(text: String, limits: &Limits) -> Option<ImportedRecord> {
    let chunk = Records::of(&text).last()?;
    let played = record::play(&chunk, Context::new(limits, Depth::Claims))?;
    Some(ImportedRecord { text, chunk, played })
}
