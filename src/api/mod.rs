//! The library's public interface, which is small because nothing can be taken back from it.
//!
//! `notebook` and `playground` hold what only Python and the browser need. They are not public.

mod error;
mod game;
#[cfg(any(test, feature = "bindings"))]
mod marking;
#[cfg(feature = "bindings")]
pub(crate) mod notebook;
mod options;
#[cfg(any(test, feature = "bindings"))]
pub(crate) mod playground;
mod value;

pub use error::Error;
pub use game::Game;
pub use options::{Cancel, Options, Progress};
pub use value::{Move, Value};

use crate::model::VerifyError;
use crate::play::{Context, Depth, record};
use crate::search::Undecided;
use crate::syntax::LineMemo;
use crate::text::{Chunk, Message, Records, Text};
use crate::tools::ToolOutput;
use crate::tools::format::RecordFormatter;
use crate::tools::solve::Solution;

/// What [`check`] found in one record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The number of the record's first line in the text, counted from 1.
    pub line: usize,
    /// The name of the record's game, such as `gttt`, or `None` if it names no game that kifu has.
    pub game: Option<&'static str>,
    /// The record's `title`, if it has one.
    pub title: Option<String>,
    /// The record's errors and warnings, in the order of the text.
    pub messages: Vec<Message>,
}

impl Report {
    /// Whether the record has no error. A claim may still be undecided, which is a warning.
    pub fn is_valid(&self) -> bool {
        self.messages.iter().all(|message| message.severity != "error")
    }
}

/// Plays every record of a text and judges its claims, and gives a report for each.
///
/// Text before the first record gets a report too, unless it is only comments. Each record has the
/// whole budget of `options` to itself.
pub fn check(text: &str, options: &Options) -> Vec<Report> {
    let limits = options.limits();
    // The records share a memo of the lines that have been parsed, since many lines recur.
    let memo = LineMemo::default();
    let mut reports = Vec::new();
    for chunk in Records::of(text) {
        let context = Context::new(&limits, Depth::Claims).remembering(&memo);
        if let Some(played) = record::play(&chunk, context) {
            reports.push(Report {
                line: chunk.first_line,
                game: played.game(),
                title: played.title().map(str::to_owned),
                messages: options.messages(&played.diagnostics, &chunk),
            });
        }
    }
    reports
}

/// Rewrites a text in the standard spelling, and keeps its lines and comments.
///
/// Moves are not played and claims are not judged, so it fails only on an error of syntax, or on a
/// text that passes a limit.
///
/// ```
/// let tidy = kifu::format("GAME 量子リバーシ\n１手目 黒（Ａ１、ｂ４）", &kifu::Options::default())?;
/// assert_eq!(tidy, "game quantum-reversi\n1. ● (a1, b4)\n");
/// # Ok::<(), kifu::Error>(())
/// ```
pub fn format(text: &str, options: &Options) -> Result<String, Error> {
    let limits = options.limits();
    let formatter = RecordFormatter::new(&limits, options.style());
    let mut formatted = String::new();
    for chunk in Records::of(text) {
        formatted += &formatter.format(&chunk).map_err(|errors| options.error(&errors, &chunk))?;
    }
    Ok(formatted)
}

/// Solves each record of a text, and gives its main line followed by `expect best …` and best play
/// to the end.
///
/// Play that is endless or too long is left out, and a problem is followed by a model answer
/// instead. It fails on the first record that is invalid or undecided, and [`Error::is_undecided`]
/// tells which.
///
/// ```
/// let solved = kifu::solve("game pebble cells 2", &kifu::Options::default())?;
/// assert_eq!(solved, "game pebble cells 2\nexpect best 3\nA 0 A 1 B 0\n");
/// # Ok::<(), kifu::Error>(())
/// ```
pub fn solve(text: &str, options: &Options) -> Result<String, Error> {
    let limits = options.limits();
    let mut solved = String::new();
    for chunk in Records::of(text) {
        if let Some(mut solution) = Solution::find(&chunk, &limits, options.style()) {
            solution.play_out();
            append_output(&solution, &chunk, options, &mut solved)?;
        }
    }
    Ok(solved)
}

/// Adds what a tool made of a record to `text`, and returns the notices that go with it. If the
/// tool gave no result, the record's diagnostics are the error.
fn append_output(
    output: &impl ToolOutput,
    chunk: &Chunk,
    options: &Options,
    text: &mut String,
) -> Result<Vec<Text>, Error> {
    if !output.has_result() {
        return Err(options.error(&output.played().diagnostics, chunk));
    }
    Ok(output.write_text(text).expect("writing to a string does not fail"))
}

/// Checks a proof that `kifu solve --proof` or [`Game::proof`] wrote, and gives a sentence that
/// says what it proves, or else why it is wrong.
///
/// A true proof may take very long to check, so [`Options::time`] does not apply. [`Options::cancel`]
/// stops the check, with an error that says so.
///
/// ```
/// let proof = "kifu-proof 1\ngame gttt animal Fatty\nresult draw\npairing ></<>\nend\n";
/// let options = kifu::Options::default();
/// assert!(kifu::verify(proof, &options).is_ok());
/// assert!(kifu::verify(&proof.replace("Fatty", "Skinny"), &options).is_err());
/// ```
pub fn verify(proof: &str, options: &Options) -> Result<String, String> {
    let say = |text: Text| options.style().say(&text);
    let search = options.limits().budget.search().without_time_limit();
    match crate::tools::solve::verify(&mut proof.as_bytes(), &search) {
        Ok(proved) => Ok(say(proved)),
        Err(VerifyError::Wrong(why)) => Err(say(why)),
        Err(VerifyError::Undecided(Undecided(why))) => Err(say(why)),
        Err(VerifyError::Unreadable(error)) => Err(error.to_string()),
    }
}
