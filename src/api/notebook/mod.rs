//! What the Python package needs beyond the public interface. There, each call has its own budget.

mod game;
mod table;

pub use game::{change, choose_move, fact, open, proof};
pub use table::table;

pub use super::error::Refusal;
use super::{Error, Options, marking};
use crate::play::GameKind;
use crate::text::limits::DIAGNOSTICS;
use crate::text::{self, Diagnostic, Locator, Message, Remedy, RemedyNames, Text};
use crate::tools::problem::SheetFormat;
use crate::tools::solve::Solution;

/// A result, and what its user should be warned of.
pub type Noted = (String, Vec<String>);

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
    fn because(&self, why: &Text) -> Refusal {
        Refusal::Because(self.style().say(why))
    }
}

/// The text of a file.
pub fn decode(bytes: &[u8], options: &Options) -> Result<String, Refusal> {
    text::decode(bytes, None).map(|(text, _)| text).map_err(|why| {
        options.because(
            &text::text!("cannot read the file: {why}", "ファイルを読めません: {why}"; why),
        )
    })
}

/// As [`crate::solve`], with good play in place of the best.
pub fn solve_roughly(text: &str, options: &Options) -> Result<String, Refusal> {
    super::solved(text, options, |chunk, limits| {
        Solution::guess(chunk, limits, options.style()).map_err(|why| options.because(&why))
    })
}

/// The record for another program's file.
pub fn import(text: &str, options: &Options) -> Result<Noted, Refusal> {
    let word = |found: &[Diagnostic]| {
        Message::all(
            &found[..found.len().min(DIAGNOSTICS)],
            Locator::new(text, 1),
            options.language,
        )
    };
    let (record, warnings) =
        GameKind::import(text).map_err(|fault| Error { messages: word(&[fault]) })?;
    match super::check(&record, options).into_iter().find(|report| !report.is_valid()) {
        Some(report) => Err(Error { messages: report.messages }.into()),
        None => Ok((record, word(&warnings).iter().map(Message::to_string).collect())),
    }
}

/// The marks as lines of JSON. A paper is a file's name and its bytes.
pub fn mark<'a>(
    problems: &str,
    roster: &str,
    papers: impl Iterator<Item = (&'a str, &'a [u8])>,
    options: &Options,
) -> Result<Noted, Refusal> {
    let limits = options.limits();
    let papers = papers
        .take_while(|_| !limits.budget.interrupted())
        .map(|(file, bytes)| (file, text::decode(bytes, None).map(|(text, _)| text)));
    let (marks, strays) = marking::mark(problems, roster, papers, &limits, options.style())?;
    Ok((marks.render(SheetFormat::Json), strays))
}
