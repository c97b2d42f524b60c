//! A whole record through its game's interpreter.

use std::time::Duration;

use super::{DIALECTS, Depth, GameKind, Limits, Task};
use crate::play::{Context, Interpreter, Position};
use crate::syntax::{Dialect, Header, Items, Statement, check_preamble};
use crate::text::limits::RECORD_BYTES;
use crate::text::{Chunk, Code, Diagnostic, Folded, Kind, Span, text};

/// What came of playing a record.
pub(crate) struct Played {
    /// `None` where no game could be named.
    pub(crate) interpreter: Option<Box<dyn Interpreter>>,
    /// The record's `game NAME`.
    pub(crate) header: Span,
    /// In the order of the text.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The later pieces of a very long record that have diagnostics, with those.
    pub(crate) later: Vec<(Chunk, Vec<Diagnostic>)>,
    /// All the errors, shown or not.
    pub(crate) errors: usize,
    /// Claims that hold.
    pub(crate) claims: u64,
    /// The solver's time that is left.
    pub(crate) time: Duration,
}

impl Played {
    pub(crate) fn position(&self) -> Option<&dyn Position> {
        self.interpreter.as_ref()?.position()
    }

    pub(crate) fn dialect(&self) -> Option<&'static Dialect> {
        self.interpreter.as_ref().map(|interpreter| interpreter.dialect())
    }

    pub(crate) fn game(&self) -> Option<&'static str> {
        self.dialect().map(|dialect| dialect.name)
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.interpreter.as_ref()?.caption().title.as_deref()
    }

    /// What the record asks, if it ends with a problem.
    pub(crate) fn task(&self) -> Option<&Task> {
        self.interpreter
            .as_ref()?
            .task()
            .filter(|task| self.position().is_some_and(|end| task.stands_at(end)))
    }

    pub(crate) fn is_undecided(&self) -> bool {
        let later = self.later.iter().flat_map(|(_, diagnostics)| diagnostics);
        self.diagnostics.iter().chain(later).any(|diagnostic| diagnostic.kind() == Kind::Undecided)
    }

    /// Plays the next piece of a very long record, unless an earlier one has an error. Each has its
    /// own count of steps.
    pub(crate) fn go_on(&mut self, piece: Chunk, limits: &Limits) {
        let Some(interpreter) = self.interpreter.as_mut().filter(|_| self.errors == 0) else {
            return;
        };
        let (source, mut context) = (Folded::new(&piece.text), Context::new(limits, Depth::Claims));
        context.budget.time = self.time;
        too_large(&piece).into_iter().for_each(|error| context.report(error));
        interpreter.forget_places();
        interpreter.run(Items::new(&source, interpreter.dialect()), &mut context, |_, _| ());
        (self.errors, self.claims, self.time) =
            (context.log.errors(), self.claims + context.claims, context.budget.time);
        let diagnostics = context.log.finish();
        if !diagnostics.is_empty() && (self.errors > 0 || self.later.is_empty()) {
            self.later.push((piece, diagnostics));
        }
    }

    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.kind().is_error());
        self.diagnostics.push(diagnostic);
    }

    /// The last position, if nothing is wrong.
    pub(crate) fn valid_position(&self) -> Option<&dyn Position> {
        self.position().filter(|_| self.errors == 0)
    }
}

/// Whether the record that `text` starts may pass the limit on size, when it is only checked. A
/// game that names its own places has no strategies to stand for long play.
pub(crate) fn may_be_long(text: &str) -> bool {
    let start = Folded::new(&text[..text.floor_char_boundary(4096)]);
    Header::parse(&start, &DIALECTS).is_ok_and(|header| header.dialect.declares_names())
}

/// Plays a chunk. Comments before a file's first record give `None`.
pub(crate) fn play(chunk: &Chunk, context: Context<'_>) -> Option<Played> {
    play_with(chunk, context, |_, _| ())
}

/// As [`play`], and gives `visit` each top-level statement, with the interpreter after it.
pub(crate) fn play_with(
    chunk: &Chunk,
    mut context: Context<'_>,
    visit: impl FnMut(&Statement, &(dyn Interpreter + 'static)),
) -> Option<Played> {
    let source = Folded::new(&chunk.text);
    let header = match chunk.number {
        0 => Err(check_preamble(&source, &DIALECTS)
            .err()
            .or_else(|| chunk.is_last.then(no_record))
            .or_else(|| too_large(chunk))?),
        _ => Header::parse(&source, &DIALECTS),
    };
    let span = header.as_ref().map_or_else(|error| error.span, |header| header.span);
    if let Some(encoding) = chunk.guessed_encoding {
        let message = text!(
            "this file is not UTF-8, and was read as {encoding}",
            "このファイルは UTF-8 ではないため、{encoding} として読みました"
        );
        let help = text!(
            "if that is right, `kifu fmt --encoding {encoding}` converts it; if not, name another",
            "正しければ `kifu fmt --encoding {encoding}` で変換できます。違うときは別の文字コードを指定してください"
        );
        context.report(Diagnostic::new(Code::ENCODING, span, message).help(help));
    }
    let interpreter = header.map_err(|error| context.report(error)).ok().map(|header| {
        let mut interpreter = (GameKind::of(header.dialect).open)(&header);
        too_large(chunk).into_iter().for_each(|error| context.report(error));
        interpreter.run(Items::after(&source, &header), &mut context, visit);
        if !context.is_halted() {
            interpreter.start(&mut context);
        }
        let task = interpreter
            .task()
            .filter(|_| context.depth >= Depth::Claims && !interpreter.has_stopped());
        if let Some(Err(fault)) = task.map(|task| task.check(&mut context.budget)) {
            context.report(fault);
        }
        interpreter
    });
    let (errors, claims) = (context.log.errors(), context.claims);
    Some(Played {
        interpreter,
        header: span,
        diagnostics: context.log.finish(),
        later: Vec::new(),
        errors,
        claims,
        time: context.budget.time,
    })
}

fn no_record() -> Diagnostic {
    let header = Dialect::shortest_header(&DIALECTS);
    Diagnostic::new(
        Code::NO_RECORD,
        Span::default(),
        text!("there is no record here", "棋譜がありません"),
    )
    .help(text!(
        "a record starts with a line such as `{header}`",
        "棋譜は `{header}` のような行で始めます"
    ))
}

fn too_large(chunk: &Chunk) -> Option<Diagnostic> {
    let (end, limit) = (chunk.text.len(), RECORD_BYTES >> 20);
    chunk.oversized.then(|| {
        let message = text!(
            "a record can be at most {limit} MiB, and this one passes that here",
            "棋譜は {limit} MiB までですが、ここでそれを超えました"
        );
        Diagnostic::new(Code::RECORD_SIZE, Span::new(end, end), message)
    })
}
