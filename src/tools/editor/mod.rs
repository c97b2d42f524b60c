//! What an editor does with a text that is being written. The language server and the playground
//! are views of it.
//!
//! A [`Document`] is one version of the text. The [`LanguageService`] diagnoses, completes and
//! formats it, and a [`DocumentRecord`] opens the record at the caret for play.

mod diagnostics;
mod document;
mod record;
mod service;

pub(crate) use diagnostics::EditorDiagnostic;
pub(crate) use document::{Caret, Document, PlacedChunk, TextRange};
pub(crate) use record::{DocumentEdit, DocumentRecord, OpenRecord, TreeAtCaret};
pub(crate) use service::LanguageService;
