//! What an editor does with a text that is being written. The language server and the playground
//! are views of it.

mod assistant;
mod bookmark;
mod document;
mod finding;
mod tour;

pub(crate) use assistant::Assistant;
pub(crate) use bookmark::{Bookmark, Edit};
pub(crate) use document::{Caret, Document, Range};
pub(crate) use finding::Finding;
pub(crate) use tour::Stop;
