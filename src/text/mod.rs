//! Text, before it means anything: decoding, folding and places, wording in two languages, and
//! diagnostics.
//!
//! In this folder a *place* is somewhere in a text, and never a cell of a board. Input passes
//! through `decoder`, is cut into chunks by `records`, and is folded by `folded` for the grammar.

mod decoder;
mod diagnostic;
mod file_kind;
mod folded;
mod foreign_file;
mod invisible;
mod language;
pub(crate) mod limits;
mod line_reader;
mod lines;
mod records;
mod remedy;
mod span;
mod style;

pub(crate) use decoder::{ReadError, decode};
pub use diagnostic::Message;
pub(crate) use diagnostic::{Code, Diagnostic, Kind, Log, Snippets, quoted};
pub(crate) use file_kind::FileKind;
pub(crate) use folded::Folded;
pub(crate) use foreign_file::ForeignFile;
pub(crate) use invisible::{is_invisible, without_invisible};
pub use language::Language;
pub(crate) use language::{Text, counted, in_prose, joined, plural, text};
pub(crate) use line_reader::LineReader;
pub(crate) use lines::{Locator, breaks, printable};
pub(crate) use records::{Chunk, Records, starts_record};
pub(crate) use remedy::{Remedy, RemedyNames};
pub(crate) use span::{Span, Spanned};
pub(crate) use style::{Style, asciify};
