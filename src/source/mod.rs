//! Bytes to text: decodes a stream, cuts it into records, folds spellings, and finds lines.

mod decoder;
mod folded;
mod lines;
mod records;
mod script;
mod span;

pub(crate) use decoder::ReadError;
pub(crate) use folded::Folded;
pub(crate) use lines::{Locator, breaks, printable};
pub(crate) use records::{Chunk, Records, starts_record};
pub(crate) use script::Lines;
pub(crate) use span::{Span, Spanned};
