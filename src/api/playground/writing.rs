//! Jobs on the text as a whole: what the language server does for an editor, and reading a file.

use serde::Serialize;

use super::play::RecordChange;
use super::protocol::RecordState;
use super::{Playground, Served};
use crate::play::{Context, Depth, Played, record};
use crate::text::{
    Chunk, Diagnostic, FileKind, Locator, Message, Records, Style, Text, decode, text,
};
use crate::tools::editor::{Caret, Document, EditorDiagnostic, TextRange};
use crate::tools::report::{Checked, Narrator};

/// The text of a file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DecodedFile {
    text: String,
    /// The file's encoding, if that had to be guessed.
    guessed: Option<&'static str>,
    /// Whether the file is a proof, and not a record.
    proof: bool,
}

/// A token to be coloured.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HighlightedToken {
    start: Caret,
    /// The token's length in UTF-16 units.
    length: u32,
    /// The class that the style sheet gives this kind of token.
    kind: String,
}

/// What a list of examples says of one record.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RecordHeading {
    /// The game, as people call it.
    game: String,
    title: Option<String>,
}

/// A text that could take the place of `range`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PageCompletion {
    text: String,
    range: TextRange,
}

/// What checking a whole text found.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CheckResult {
    /// Each `show`, error and verdict, as the program prints them.
    said: String,
    /// The verdict on the whole text, in a sentence or two.
    headline: String,
    /// Whether no record has an error.
    holds: bool,
}

pub(super) fn decode_file(bytes: &[u8]) -> Served<DecodedFile> {
    let (text, guessed) = decode(bytes, None)?;
    let proof = matches!(FileKind::of(text.as_bytes()), Some(FileKind::Proof));
    Ok(DecodedFile { text, guessed, proof })
}

pub(super) fn highlight(text: String) -> Vec<HighlightedToken> {
    let mut tokens = Vec::new();
    for placed in Document::new(text).tokens() {
        let kind = format!("{:?}", placed.token);
        tokens.push(HighlightedToken { start: placed.start, length: placed.length, kind });
    }
    tokens
}

impl Playground {
    /// The game and the title of each record that names a game.
    pub(super) fn outline(&self, text: &str) -> Vec<RecordHeading> {
        let mut records = Vec::new();
        for chunk in Records::of(text) {
            if let Some(played) = record::play(&chunk, Context::new(&self.limits, Depth::Syntax))
                && let Some(dialect) = played.dialect()
            {
                let game = self.say(&(dialect.title)());
                records.push(RecordHeading { game, title: played.title().map(str::to_owned) });
            }
        }
        records
    }

    pub(super) fn diagnostics(&self, text: String) -> Vec<EditorDiagnostic> {
        self.language_service().diagnostics(&Document::new(text))
    }

    pub(super) fn complete(&self, text: String, caret: Caret) -> Vec<PageCompletion> {
        let document = Document::new(text);
        let found = self.language_service().completion(&document, document.offset(caret));
        let mut options = Vec::new();
        for placed in found.unwrap_or_default() {
            options.push(PageCompletion { text: placed.candidate.text, range: placed.range });
        }
        options
    }

    /// The text in the standard spelling with the cursor at the same position, or else the first
    /// error that forbids rewriting it.
    pub(super) fn format(&self, state: &RecordState) -> Result<RecordChange, Text> {
        let formatted = self.language_service().formatted(&state.text).map_err(|errors| {
            errors.first().map_or_else(|| Text::verbatim(""), Diagnostic::in_words)
        })?;
        let edit = state.record().in_formatted(formatted, &self.reading_limits());
        let mut change = RecordChange::from(edit);
        change.cursor.turn = state.cursor.turn;
        Ok(change)
    }

    /// Checks every record, with the whole budget.
    pub(super) fn check(&self, text: &str) -> CheckResult {
        let mut said = String::new();
        let mut tally = CheckTally::default();
        for chunk in Records::of(text) {
            let mut narrator = Narrator::new(self.style(), |piece: &str| said += piece);
            let context = Context::new(&self.limits, Depth::Shows).watched_by(&mut narrator);
            let Some(played) = record::play(&chunk, context) else { continue };
            let checked = Checked::new("input", &chunk, &played);
            said += &checked.snippets(self.style());
            said += &checked.line(self.style());
            tally.add(&chunk, &played, self.style());
        }
        CheckResult { said, headline: self.say(&tally.headline()), holds: tally.invalid == 0 }
    }
}

/// The verdicts on the records of a text, from which one headline is made.
#[derive(Default)]
struct CheckTally {
    records: u64,
    invalid: u64,
    first_error: Option<Message>,
    first_undecided: Option<Message>,
}

impl CheckTally {
    fn add(&mut self, chunk: &Chunk, played: &Played, style: Style) {
        self.records += 1;
        self.invalid += u64::from(played.errors > 0);
        let locator = Locator::new(&chunk.text, chunk.first_line);
        for message in Message::all(&played.diagnostics, locator, style) {
            if message.severity == "error" {
                self.first_error.get_or_insert(message);
            } else if message.kind == "undecided" {
                self.first_undecided.get_or_insert(message);
            }
        }
    }

    fn headline(&self) -> Text {
        let Self { records, invalid, .. } = *self;
        let verdict = match (invalid, records) {
            (0, _) if self.first_undecided.is_some() => text!(
                "No error was found, but not every claim was decided.",
                "誤りは見つかりませんでしたが、決定できなかった主張があります。"
            ),
            (0, 1) => text!("The record is valid.", "棋譜は正常です。"),
            (0, _) => {
                text!("All {records} records are valid.", "{records} 件の棋譜はすべて正常です。")
            }
            (_, 1) => text!("The record is not valid.", "棋譜に誤りがあります。"),
            (1, _) => text!(
                "One of the {records} records is not valid.",
                "{records} 件のうち 1 件の棋譜に誤りがあります。"
            ),
            _ => text!(
                "{invalid} of the {records} records are not valid.",
                "{records} 件のうち {invalid} 件の棋譜に誤りがあります。"
            ),
        };
        match self.first_error.as_ref().or(self.first_undecided.as_ref()) {
            Some(Message { line, message, .. }) => {
                verdict.then(&text!("Line {line}: {message}", "{line} 行目: {message}"))
            }
            None => verdict,
        }
    }
}
