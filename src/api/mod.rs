//! The public interface. It can only ever grow, so it is small.

mod error;
mod game;
mod marking;
pub(crate) mod notebook;
mod options;
pub(crate) mod playground;
mod value;

pub use error::Error;
pub use game::Game;
pub use options::{Cancel, Options, Progress};
pub use value::{Move, Value};

use crate::play::{Context, Depth, Limits, record};
use crate::syntax::LineMemo;
use crate::text::{Chunk, Message, Records, Text};
use crate::tools::solve::Solution;

/// What [`check`] found in one record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The record's first line, counted from 1.
    pub line: usize,
    /// The game's name, unless the text named none.
    pub game: Option<&'static str>,
    /// The record's `title`.
    pub title: Option<String>,
    /// Errors and warnings, in the order of the text.
    pub messages: Vec<Message>,
}

impl Report {
    /// Whether there is no error. A claim may still be undecided, which is a warning.
    pub fn is_valid(&self) -> bool {
        self.messages.iter().all(|message| message.severity != "error")
    }
}

/// Checks every record of a text. Text before the first record gets a report too, unless it is only
/// comments.
pub fn check(text: &str, options: &Options) -> Vec<Report> {
    let limits = options.limits();
    let memo = LineMemo::default();
    let report = |chunk: Chunk| {
        let context = Context::new(&limits, Depth::Claims).remembering(&memo);
        let played = record::play(&chunk, context)?;
        let (game, title) = (played.game(), played.title().map(str::to_owned));
        Some(Report {
            line: chunk.first_line,
            game,
            title,
            messages: options.messages(&played.diagnostics, &chunk),
        })
    };
    Records::of(text).filter_map(report).collect()
}

/// A text in the standard spelling. Moves are not played, so only an error of syntax, or a limit,
/// is refused.
///
/// ```
/// let tidy = kifu::format("GAME 量子リバーシ\n１手目 黒（Ａ１、ｂ４）", &kifu::Options::default())?;
/// assert_eq!(tidy, "game quantum-reversi\n1. ● (a1, b4)\n");
/// # Ok::<(), kifu::Error>(())
/// ```
pub fn format(text: &str, options: &Options) -> Result<String, Error> {
    let limits = options.limits();
    let format = |chunk| {
        crate::tools::format::format(&chunk, false, &limits)
            .map_err(|errors| Error { messages: options.messages(&errors, &chunk) })
    };
    Records::of(text).map(format).collect()
}

/// Each record's main line, followed by `expect best …` and best play to the end. Play that is
/// endless or too long is left out, and a problem is followed by a model answer instead.
/// A record that is invalid or undecided is an error.
///
/// ```
/// let solved = kifu::solve("game pebble cells 2", &kifu::Options::default())?;
/// assert_eq!(solved, "game pebble cells 2\nexpect best 3\nA 0 A 1 B 0\n");
/// # Ok::<(), kifu::Error>(())
/// ```
pub fn solve(text: &str, options: &Options) -> Result<String, Error> {
    let style = options.style();
    solved(text, options, |chunk, limits| Ok::<_, Error>(Solution::find(chunk, limits, style)))
}

/// What `find` makes of each record, played out.
fn solved<E: From<Error>>(
    text: &str,
    options: &Options,
    find: impl Fn(&Chunk, &Limits) -> Result<Option<Solution>, E>,
) -> Result<String, E> {
    let (limits, mut solved) = (options.limits(), String::new());
    for chunk in Records::of(text) {
        let Some(mut solution) = find(&chunk, &limits)? else { continue };
        if !solution.is_found() {
            let messages = options.messages(&solution.played.diagnostics, &chunk);
            return Err(Error { messages }.into());
        }
        solution.play_out();
        solution.write(|piece| {
            solved += piece;
            Ok::<_, E>(())
        })?;
    }
    Ok(solved)
}

/// Checks a proof that `kifu solve --proof` wrote. Gives what it proves, or why it is wrong.
///
/// ```
/// let proof = "kifu-proof 1\ngame gttt animal Fatty\nresult draw\npairing ></<>\nend\n";
/// let options = kifu::Options::default();
/// assert!(kifu::verify(proof, &options).is_ok());
/// assert!(kifu::verify(&proof.replace("Fatty", "Skinny"), &options).is_err());
/// ```
pub fn verify(proof: &str, options: &Options) -> Result<String, String> {
    let say = |text: Text| text.get(options.language).to_owned();
    crate::tools::solve::verify(&mut proof.as_bytes())
        .map_err(|error| error.to_string())?
        .map(say)
        .map_err(say)
}
