//! Jobs on the text as a whole: what the language server does for an editor, and reading a file.

use serde::Serialize;

use super::{Playground, Served};
use crate::play::{Context, Depth, record};
use crate::text::{Records, Text, decode};
use crate::tools::editor::{Caret, Document, EditorDiagnostic, TextRange};
use crate::tools::report::{Checked, Narrator};

/// The text of a file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DecodedFile {
    text: String,
    /// The file's encoding, if that had to be guessed.
    guessed: Option<&'static str>,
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
    /// Whether no record has an error.
    holds: bool,
}

pub(super) fn decode_file(bytes: &[u8]) -> Served<DecodedFile> {
    let (text, guessed) = decode(bytes, None)?;
    Ok(DecodedFile { text, guessed })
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

    /// The text in the standard spelling, or the first error that forbids rewriting it.
    pub(super) fn format(&self, text: String) -> Result<String, Text> {
        let formatted = self.language_service().formatted(&Document::new(text));
        formatted.map_err(|errors| match errors.first() {
            Some(error) => error.in_words(),
            None => Text::verbatim(""),
        })
    }

    /// Checks every record, with the whole budget.
    pub(super) fn check(&self, text: &str) -> CheckResult {
        let mut said = String::new();
        let mut holds = true;
        for chunk in Records::of(text) {
            let mut narrator = Narrator::new(self.style(), |piece: &str| said += piece);
            let context = Context::new(&self.limits, Depth::Shows).watched_by(&mut narrator);
            let Some(played) = record::play(&chunk, context) else { continue };
            let checked = Checked { file: "input", chunk: &chunk, played: &played, answer: None };
            said += &checked.snippets(self.style());
            said += &checked.line(self.style());
            holds &= played.errors == 0;
        }
        CheckResult { said, holds }
    }
}
