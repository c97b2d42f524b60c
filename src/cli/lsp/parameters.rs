//! The parameters of the messages that the server takes. Each type has only the fields that are read.

use serde::Deserialize;

use crate::tools::editor::{Caret, TextRange};

/// How a message names a document.
#[derive(Deserialize)]
pub(super) struct DocumentId {
    pub(super) uri: String,
}

/// A message about a whole document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AboutDocument {
    pub(super) text_document: DocumentId,
}

/// A request about one place in a document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AboutPlace {
    pub(super) text_document: DocumentId,
    pub(super) position: Caret,
}

/// A request about a range of a document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AboutRange {
    pub(super) text_document: DocumentId,
    pub(super) range: TextRange,
}

/// The notification that a document has been opened.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Opened {
    pub(super) text_document: FirstVersion,
}

/// A document as it is opened.
#[derive(Deserialize)]
pub(super) struct FirstVersion {
    pub(super) uri: String,
    pub(super) version: i32,
    pub(super) text: String,
}

/// The notification that a document has been changed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Changed {
    pub(super) text_document: NextVersion,
    pub(super) content_changes: Vec<Change>,
}

/// A document that has been changed, and the number of its new version.
#[derive(Deserialize)]
pub(super) struct NextVersion {
    pub(super) uri: String,
    pub(super) version: i32,
}

/// The new text of a range, or else of the whole document.
#[derive(Deserialize)]
pub(super) struct Change {
    pub(super) range: Option<TextRange>,
    pub(super) text: String,
}
