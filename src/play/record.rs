//! Plays a whole record through its game's interpreter.
//!
//! `play` is the entry for every tool. A record that passes the limit on size may come in *pieces*,
//! each a chunk of whole lines: `play` takes the first, and `Played::play_next_piece` each later
//! one.

use std::time::Duration;

use super::{DIALECTS, Depth, GameKind, Limits, Task};
use crate::play::{Context, Interpreter, Position};
use crate::syntax::{Dialect, Header, Items, Statement, check_preamble};
use crate::text::limits::RECORD_BYTES;
use crate::text::{Chunk, Code, Diagnostic, Folded, Kind, Remedy, Span, text};

/// How many bytes at the start of a record are enough to hold its header.
const HEADER_BYTES: usize = 4096;

/// What came of playing a record.
pub(crate) struct Played {
    /// The interpreter after the record's last statement, or `None` if the record names no game.
    pub(crate) interpreter: Option<Box<dyn Interpreter>>,
    /// The span of the record's `game NAME`.
    pub(crate) header: Span,
    /// The errors and warnings, in the order of the text.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Each later piece of a very long record that has diagnostics, and its diagnostics.
    pub(crate) later: Vec<(Chunk, Vec<Diagnostic>)>,
    /// How many errors there are, whether or not they were kept.
    pub(crate) errors: usize,
    /// How many claims hold.
    pub(crate) claims: u64,
    /// The solvers' time that is left, for later pieces or for a tool that goes on to solve.
    pub(crate) time: Duration,
}

impl Played {
    /// Gives the last position that the main line reached, even if an error stopped it there.
    pub(crate) fn position(&self) -> Option<&dyn Position> {
        self.interpreter.as_ref()?.position()
    }

    pub(crate) fn dialect(&self) -> Option<&'static Dialect> {
        self.interpreter.as_ref().map(|interpreter| interpreter.dialect())
    }

    /// Gives the standard name of the record's game.
    pub(crate) fn game(&self) -> Option<&'static str> {
        self.dialect().map(|dialect| dialect.name)
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.interpreter.as_ref()?.common_settings().title.as_deref()
    }

    /// Gives what the record asks, if it ends with a problem.
    pub(crate) fn task(&self) -> Option<&Task> {
        let task = self.interpreter.as_ref()?.task()?;
        task.stands_at(self.position()?).then_some(task)
    }

    /// Says whether some claim or goal could not be settled.
    pub(crate) fn is_undecided(&self) -> bool {
        let later = self.later.iter().flat_map(|(_, diagnostics)| diagnostics);
        self.diagnostics.iter().chain(later).any(|diagnostic| diagnostic.kind() == Kind::Undecided)
    }

    /// Plays the next piece of a very long record, unless an earlier one has an error. Each piece
    /// has its own count of steps, and all share the solver's time.
    pub(crate) fn play_next_piece(&mut self, piece: Chunk, limits: &Limits) {
        if self.errors > 0 {
            return;
        }
        let Some(interpreter) = &mut self.interpreter else { return };
        let mut context = Context::new(limits, Depth::Claims);
        context.budget.time = self.time;
        if piece.oversized {
            context.report(too_large(&piece));
        }

        interpreter.forget_spans();
        let source = Folded::new(&piece.text);
        interpreter.run(Items::new(&source, interpreter.dialect()), &mut context, |_, _| ());

        self.errors = context.log.errors();
        self.claims += context.claims;
        self.time = context.budget.time;
        // A piece is large, so only the first with warnings and the one with errors are kept.
        let diagnostics = context.log.finish();
        if !diagnostics.is_empty() && (self.errors > 0 || self.later.is_empty()) {
            self.later.push((piece, diagnostics));
        }
    }

    /// Adds a diagnostic that was found after play.
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.kind().is_error());
        self.diagnostics.push(diagnostic);
    }

    /// Gives the last position, if the record has no error.
    pub(crate) fn valid_position(&self) -> Option<&dyn Position> {
        if self.errors == 0 { self.position() } else { None }
    }
}

/// Says whether the record that `text` starts may pass the limit on size, and be checked in pieces.
/// That is so for a game that names its own places, as the pebble game on a graph does. It has no
/// strategies to stand for long play, so its records must list every move.
pub(crate) fn may_be_long(text: &str) -> bool {
    let start = Folded::new(&text[..text.floor_char_boundary(HEADER_BYTES)]);
    Header::parse(&start, &DIALECTS).is_ok_and(|header| header.dialect.declares_names())
}

/// Plays a chunk, which is a record or the text before a file's first record. The result is `None`
/// only for that text, and only if nothing is wrong with it.
pub(crate) fn play(chunk: &Chunk, context: Context<'_>) -> Option<Played> {
    play_with(chunk, context, |_, _| ())
}

/// Does as [`play`] does, and gives `visit` each top-level statement with the interpreter after it.
pub(crate) fn play_with(
    chunk: &Chunk,
    mut context: Context<'_>,
    visit: impl FnMut(&Statement, &(dyn Interpreter + 'static)),
) -> Option<Played> {
    let source = Folded::new(&chunk.text);
    let header = match chunk.number {
        // Chunk 0 is the text before the first record. If it has no fault, `?` gives `None`.
        0 => Err(preamble_error(chunk, &source)?),
        _ => Header::parse(&source, &DIALECTS),
    };
    let header_span = match &header {
        Ok(header) => header.span,
        Err(error) => error.span,
    };
    if let Some(encoding) = chunk.guessed_encoding {
        context.report(guessed_encoding(encoding, header_span));
    }

    let interpreter = match header {
        Ok(header) => {
            if chunk.oversized {
                context.report(too_large(chunk));
            }
            Some(play_statements(&source, &header, &mut context, visit))
        }
        Err(error) => {
            context.report(error);
            None
        }
    };
    Some(Played {
        interpreter,
        header: header_span,
        errors: context.log.errors(),
        diagnostics: context.log.finish(),
        later: Vec::new(),
        claims: context.claims,
        time: context.budget.time,
    })
}

/// Plays all that follows a header, and then checks that any problem which was posed can be solved.
fn play_statements(
    source: &Folded<'_>,
    header: &Header,
    context: &mut Context<'_>,
    visit: impl FnMut(&Statement, &(dyn Interpreter + 'static)),
) -> Box<dyn Interpreter> {
    let mut interpreter = (GameKind::of(header.dialect).open)(header);
    interpreter.run(Items::after(source, header), context, visit);
    // A record that has only settings has not set its game up yet.
    if !context.is_halted() {
        interpreter.start(context);
    }
    if context.depth >= Depth::Claims
        && !interpreter.has_stopped()
        && let Some(task) = interpreter.task()
        && let Err(error) = task.check(&mut context.budget)
    {
        context.report(error);
    }
    interpreter
}

/// Finds what is wrong with the text before a file's first record, if anything is. If that text is
/// the whole file, the fault is that there is no record.
fn preamble_error(chunk: &Chunk, source: &Folded<'_>) -> Option<Diagnostic> {
    if let Err(error) = check_preamble(source, &DIALECTS) {
        Some(error)
    } else if chunk.is_last {
        Some(no_record())
    } else if chunk.oversized {
        Some(too_large(chunk))
    } else {
        None
    }
}

fn guessed_encoding(encoding: &str, span: Span) -> Diagnostic {
    let message = text!(
        "this file is not UTF-8, and was read as {encoding}",
        "このファイルは UTF-8 ではないため、{encoding} として読みました"
    );
    let help = text!("that is a guess", "これは推測です").advising(Remedy::Conversion, |command| {
        text!(
            "if it is right, `{command} {encoding}` converts the file; if not, name another",
            "正しければ `{command} {encoding}` で変換できます。違うときは別の文字コードを指定してください"
        )
    });
    Diagnostic::new(Code::ENCODING, span, message).help(help)
}

fn no_record() -> Diagnostic {
    let header = Dialect::shortest_header(&DIALECTS);
    let message = text!("there is no record here", "棋譜がありません");
    let help = text!(
        "a record starts with a line such as `{header}`",
        "棋譜は `{header}` のような行で始めます"
    );
    Diagnostic::new(Code::NO_RECORD, Span::default(), message).help(help)
}

/// The error for a chunk that was cut off at the limit on size.
fn too_large(chunk: &Chunk) -> Diagnostic {
    let limit = RECORD_BYTES >> 20;
    let message = text!(
        "a record can be at most {limit} MiB, and this one passes that here",
        "棋譜は {limit} MiB までですが、ここでそれを超えました"
    );
    let end = chunk.text.len();
    Diagnostic::new(Code::RECORD_SIZE, Span::new(end, end), message)
}
