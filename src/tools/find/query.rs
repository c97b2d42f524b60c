//! Reads the claims and facts of a query once for each game, before any record is seen.

use crate::play::{Context, DIALECTS, Depth, Limits, record};
use crate::syntax::{Dialect, Form, Items, Statement, Statements};
use crate::text::{Code, Diagnostic, Folded, Records, Span, Text, quoted, text};

/// A claim or a fact, as each game reads it. The records that are searched may be of any game, and
/// each game has its own grammar.
pub(super) struct QueryTerm {
    /// The statement in each game that can have it, with that game's name.
    forms: Vec<(&'static str, Form)>,
}

impl QueryTerm {
    /// Reads a claim, with or without its `expect`. It is an error if no game can read it.
    pub(super) fn claim(written: &str) -> Result<Self, Text> {
        Self::read("expect ", written)
    }

    /// Reads a fact, with or without its `show`. It is an error if no game can read it.
    pub(super) fn fact(written: &str) -> Result<Self, Text> {
        Self::read("show ", written)
    }

    /// The statement as a game reads it, if that game can have it.
    pub(super) fn in_game(&self, dialect: &Dialect) -> Option<&Form> {
        let (_, form) = self.forms.iter().find(|(game, _)| *game == dialect.name)?;
        Some(form)
    }

    fn read(keyword: &str, written: &str) -> Result<Self, Text> {
        let folded = Folded::new(written).text().trim_start().to_ascii_lowercase();
        let line = if folded.starts_with(keyword) {
            written.to_owned()
        } else {
            format!("{keyword}{written}")
        };
        let mut forms = Vec::new();
        let mut faults = Vec::new();
        for dialect in DIALECTS {
            match read_statement(&line, dialect) {
                Ok(form) => forms.push((dialect.name, form)),
                Err(fault) => faults.push(fault),
            }
        }
        // A game that has the fact knows best what is wrong.
        let clearest = faults.iter().min_by_key(|fault| fault.code == Code::UNKNOWN_FACT);
        match clearest {
            Some(fault) if forms.is_empty() => {
                let written = quoted(written);
                let why = fault.in_words();
                Err(text!(
                    "no game can read {written}: {why}",
                    "{written} はどのゲームでも読めません。{why}";
                    why
                ))
            }
            _ => Ok(Self { forms }),
        }
    }
}

/// The one statement that `line` must be, if some record of the game could have it.
fn read_statement(line: &str, dialect: &'static Dialect) -> Result<Form, Diagnostic> {
    let source = Folded::new(line);
    let mut statements = Statements::new(Items::new(&source, dialect));
    let (Some(statement), None) = (statements.next(), statements.next()) else {
        let message = text!("give one at a time", "一度に一つずつ指定してください");
        return Err(Diagnostic::new(Code::UNREADABLE, Span::default(), message));
    };
    match fault_in_sample_record(&statement, dialect) {
        Some(fault) => Err(fault),
        None => Ok(statement.form),
    }
}

/// What would be wrong with a statement after the game's sample `game` line. A fact that only the
/// sample's settings rule out is no fault, since other settings may give it. This check refuses a
/// misspelt fact at once, which would otherwise just match no record.
fn fault_in_sample_record(statement: &Statement, dialect: &Dialect) -> Option<Diagnostic> {
    let limits = Limits::default();
    let sample = Records::of(dialect.sample_header).last()?;
    let mut interpreter =
        record::play(&sample, Context::new(&limits, Depth::Syntax))?.interpreter?;
    let mut context = Context::new(&limits, Depth::Syntax);
    interpreter.execute_alone(statement, &mut context);
    context.log.finish().into_iter().find(|fault| fault.code != Code::UNAVAILABLE_FACT)
}
