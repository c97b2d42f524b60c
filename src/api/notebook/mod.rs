//! What the Python package needs beyond the public interface. In Python each call has its own
//! budget, so every function here takes the options of one call.

mod game;
mod table;
mod tools;

pub use game::{change, choose_move, fact, open, proof};
pub use table::table;
pub use tools::call;

pub use super::error::CallError;
use super::{Options, marking};
use crate::text::{self, Remedy, RemedyNames, Text};
use crate::tools::problem::SheetFormat;

/// The result of a call, and what its user should be warned of.
#[derive(Default)]
pub struct WithWarnings {
    /// A record, or a line of JSON for each row of a table.
    pub text: String,
    /// Each warning, in the call's language.
    pub warnings: Vec<String>,
}

/// What Python calls each remedy that a message may recommend.
const KEYWORDS: RemedyNames = &[
    (Remedy::MoreTime, "time="),
    (Remedy::MoreMemory, "memory="),
    (Remedy::MoreSteps, "max_steps="),
    (Remedy::Heuristic, "solve(…, heuristic=True)"),
];

/// Gives the default options, under which messages name Python's keyword arguments.
pub fn default_options() -> Options {
    Options { remedies: KEYWORDS, ..Options::default() }
}

impl Options {
    /// The error for a request that cannot be met.
    fn because(&self, why: &Text) -> CallError {
        CallError::Because(self.style().say(why))
    }
}

/// The text of a file, in whatever encoding the program would read it.
pub fn decode(bytes: &[u8], options: &Options) -> Result<String, CallError> {
    match text::decode(bytes, None) {
        Ok((text, _)) => Ok(text),
        Err(why) => {
            let why =
                text::text!("cannot read the file: {why}", "ファイルを読めません: {why}"; why);
            Err(options.because(&why))
        }
    }
}

/// The marks as lines of JSON. A paper is a file's name and its bytes.
pub fn mark<'a>(
    problems: &str,
    roster: &str,
    papers: impl Iterator<Item = (&'a str, &'a [u8])>,
    options: &Options,
) -> Result<WithWarnings, CallError> {
    let limits = options.limits();
    let papers = papers
        .take_while(|_| !limits.budget.interrupted())
        .map(|(file, bytes)| (file, text::decode(bytes, None).map(|(text, _)| text)));
    let (marks, strays) = marking::mark(problems, roster, papers, &limits, options.style())?;
    Ok(WithWarnings { text: marks.render(SheetFormat::Json), warnings: strays })
}
