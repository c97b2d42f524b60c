//! What the Python package needs beyond the public interface. In Python each call has its own
//! budget, so every function here takes the options of one call.
//!
//! The extension in `bindings/python` reaches these items as `kifu::bindings`.

mod figure;
mod game;
mod marking;
mod netlists;
mod table;
mod tools;

pub(crate) use figure::draw_figure;
pub use game::{choose_move, fact, open, proof, quick_fact, resume, with_options};
pub use marking::{AnswerFile, MarkRequest, mark};
pub use netlists::convert;
pub use table::table;
pub use tools::call;

use super::Options;
pub use super::error::CallError;
use crate::text::{self, Remedy, RemedyNames, Text};

/// The result of a call, and what its user should be warned of.
#[derive(Default)]
pub struct WithWarnings {
    /// What the call made: records, an exported file, a sentence, or lines of JSON.
    pub text: String,
    /// Each warning, in the call's language.
    pub warnings: Vec<String>,
}

/// What Python calls each remedy that a message may recommend.
const KEYWORDS: RemedyNames = &[
    (Remedy::MoreTime, "time="),
    (Remedy::MoreMemory, "memory="),
    (Remedy::MoreSteps, "max_steps="),
    (Remedy::NamedColumn, "columns="),
    (Remedy::LatestAnswer, "latest=True"),
    (Remedy::Heuristic, "solve(…, heuristic=True)"),
];

/// Gives the default options, under which messages name Python's keyword arguments.
pub fn default_options() -> Options {
    Options { remedies: KEYWORDS, ..Options::default() }
}

impl Options {
    /// The error for a request that cannot be met.
    pub(crate) fn because(&self, why: &Text) -> CallError {
        CallError::Because(self.style().say(why))
    }
}

/// The text of a file, in whatever encoding the program would read it.
pub fn decode(bytes: &[u8], options: &Options) -> Result<String, CallError> {
    let (text, _) = text::decode(bytes, None).map_err(|why| unreadable_file(&why, options))?;
    Ok(text)
}

fn unreadable_file(why: &Text, options: &Options) -> CallError {
    options.because(&text::text!("cannot read the file: {why}", "ファイルを読めません: {why}"; why))
}
