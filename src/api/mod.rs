//! The public interface. It can only ever grow, so it is small, and speaks in the notation's own text.

use std::fmt;
use std::time::Duration;

use crate::play::{Context, Depth, Interpreter, Limits, Note, Observer, Played, record};
use crate::syntax::Items;
use crate::text::{
    Chunk, Diagnostic, Folded, Language, Locator, Message, Records, Style, Text, joined,
};
use crate::tools::report::position_text;
use crate::tools::solve::Solution;

/// How to word things, and how hard to try. The default is the `kifu` program's, in English.
///
/// ```
/// let mut options = kifu::Options::default();
/// options.language = kifu::Language::Japanese;
/// let reports = kifu::check("game pebble cells 2\nA 1", &options);
/// assert!(reports[0].messages[0].message.contains("石がない"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The language of messages.
    pub language: Language,
    /// The most steps that one record may take.
    pub max_steps: u64,
    /// The solver's time for one record.
    pub time: Duration,
    /// The solver's memory, in bytes.
    pub memory: usize,
    /// The solver's threads.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        let Limits { steps, budget } = Limits::default();
        Self {
            language: Language::default(),
            max_steps: steps,
            time: budget.time,
            memory: budget.memory,
            threads: budget.threads,
        }
    }
}

impl Options {
    fn limits(&self) -> Limits {
        let mut limits = Limits { steps: self.max_steps, ..Limits::default() };
        (limits.budget.time, limits.budget.memory, limits.budget.threads) =
            (self.time, self.memory, self.threads);
        limits
    }

    fn messages(&self, diagnostics: &[Diagnostic], chunk: &Chunk) -> Vec<Message> {
        Message::all(diagnostics, Locator::new(&chunk.text, chunk.first_line), self.language)
    }
}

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

/// Why a text could not be played, formatted or solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Error {
    /// At least one.
    pub messages: Vec<Message>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.messages, "\n"))
    }
}

impl std::error::Error for Error {}

/// Checks every record of a text. Text before the first record gets a report too, unless it is only
/// comments.
pub fn check(text: &str, options: &Options) -> Vec<Report> {
    let limits = options.limits();
    let report = |chunk: Chunk| {
        let played = record::play(&chunk, Context::new(&limits, Depth::Claims))?;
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
/// endless or too long is left out. A record that is invalid or undecided is an error.
///
/// ```
/// let solved = kifu::solve("game pebble cells 2", &kifu::Options::default())?;
/// assert_eq!(solved, "game pebble cells 2\nexpect best 3\nA 0 A 1 B 0\n");
/// # Ok::<(), kifu::Error>(())
/// ```
pub fn solve(text: &str, options: &Options) -> Result<String, Error> {
    let (limits, mut solved) = (options.limits(), String::new());
    for chunk in Records::of(text) {
        let Some(solution) = Solution::find(&chunk, &limits, true, Style::plain(options.language))
        else {
            continue;
        };
        if solution.best.is_none() {
            return Err(Error { messages: options.messages(&solution.played.diagnostics, &chunk) });
        }
        solution.write(|piece| {
            solved += piece;
            Ok(())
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

/// A game in progress. It displays as its board.
///
/// ```
/// let mut game = kifu::Game::new("game gttt board 3x3 line 3", &kifu::Options::default())?;
/// game.play("b2 b1")?;
/// assert_eq!(game.play("show best")?, ["● in 3"]);
///
/// let refused = game.play("a1 b2").unwrap_err();
/// assert_eq!(refused.messages[0].code, "rule::occupied");
/// assert_eq!(game.play("show turns")?, ["2"]);
/// # Ok::<(), kifu::Error>(())
/// ```
pub struct Game {
    interpreter: Box<dyn Interpreter>,
    /// Every line played so far, since an error can point into an earlier `def`.
    text: String,
    limits: Limits,
    language: Language,
}

/// Gathers the value of each `show`.
struct Shown(Vec<String>);

impl Observer for Shown {
    fn note(&mut self, note: Note<'_>) {
        if let Note::Shown(_, Ok(answer)) = note {
            self.0.push(answer.value.to_string());
        }
    }
}

impl Game {
    /// Starts from the end of a record, which needs all its settings and may have moves. Of several
    /// records, it takes the first.
    pub fn new(record: &str, options: &Options) -> Result<Self, Error> {
        let limits = options.limits();
        let first = Records::of(record).find_map(|chunk| {
            Some((record::play(&chunk, Context::new(&limits, Depth::Claims))?, chunk))
        });
        match first.expect("a text has a record, or an error for having none") {
            (Played { interpreter: Some(interpreter), errors: 0, .. }, chunk) => {
                Ok(Self { interpreter, text: chunk.text, limits, language: options.language })
            }
            (played, chunk) => {
                Err(Error { messages: options.messages(&played.diagnostics, &chunk) })
            }
        }
    }

    /// Plays statements, and gives the value of each `show` among them as the notation writes it. If
    /// any is wrong or undecided, nothing changes. Lines count from the `game` line, through all that
    /// has been played.
    pub fn play(&mut self, statements: &str) -> Result<Vec<String>, Error> {
        let start = self.text.len();
        self.text.extend([if self.text.ends_with('\n') { "" } else { "\n" }, statements]);
        let (mut interpreter, mut shown, source) =
            (self.interpreter.fork(), Shown(Vec::new()), Folded::after(&self.text, start));
        let mut context = Context::new(&self.limits, Depth::Shows).watched_by(&mut shown);
        interpreter.run(Items::new(&source, self.interpreter.dialect()), &mut context, |_, _| ());
        let diagnostics = context.log.finish();
        if diagnostics.is_empty() {
            self.interpreter = interpreter;
            return Ok(shown.0);
        }
        let messages = Message::all(&diagnostics, Locator::new(&self.text, 1), self.language);
        self.text.truncate(start);
        Err(Error { messages })
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            interpreter: self.interpreter.fork(),
            text: self.text.clone(),
            limits: self.limits.clone(),
            language: self.language,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.interpreter.position().map_or(Ok(()), |position| {
            f.write_str(&position_text(position, Style::plain(self.language)))
        })
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("game", &self.interpreter.dialect().name)
            .finish_non_exhaustive()
    }
}
