//! The text: what the language server does for an editor, and reading a file.

use serde_json::{Value as Json, json};

use super::{Engine, Reply};
use crate::play::{Context, Depth, record};
use crate::text::{Diagnostic, Records, Text, decode};
use crate::tools::editor::{Caret, Document};
use crate::tools::report::{Checked, Narrator};

pub(super) fn decoded(bytes: &[u8]) -> Reply {
    let (text, guessed) = decode(bytes, None)?;
    Ok(json!({ "text": text, "guessed": guessed }))
}

pub(super) fn highlight(text: String) -> Json {
    let tokens = Document::new(text).tokens().into_iter();
    tokens.map(|(start, length, token)| json!([start, length, format!("{token:?}")])).collect()
}

impl Engine {
    /// Each record's game and title.
    pub(super) fn outline(&self, text: &str) -> Json {
        let record = |chunk| {
            let played = record::play(&chunk, Context::new(&self.limits, Depth::Syntax))?;
            Some(json!({ "game": self.say(&(played.dialect()?.title)()), "title": played.title() }))
        };
        Records::of(text).filter_map(record).collect()
    }

    pub(super) fn findings(&self, text: String) -> Json {
        json!(self.assistant().findings(&Document::new(text)))
    }

    pub(super) fn complete(&self, text: String, caret: Caret) -> Json {
        let document = Document::new(text);
        let found =
            self.assistant().completion(&document, document.offset(caret)).unwrap_or_default();
        found
            .into_iter()
            .map(|(candidate, range)| json!({ "text": candidate.text, "range": range }))
            .collect()
    }

    pub(super) fn format(&self, text: String) -> Reply {
        let first = |errors: Vec<Diagnostic>| {
            errors.first().map_or_else(|| Text::verbatim(""), Diagnostic::in_words)
        };
        Ok(self.assistant().formatted(&Document::new(text)).map_err(first)?.into())
    }

    /// Each `show`, error and verdict, with the whole budget.
    pub(super) fn check(&self, text: &str) -> Json {
        let (mut said, mut holds) = (String::new(), true);
        for chunk in &Vec::from_iter(Records::of(text)) {
            let mut narrator = Narrator::new(self.style(), false, |piece: &str| said += piece);
            let context = Context::new(&self.limits, Depth::Shows).watched_by(&mut narrator);
            let Some(played) = &record::play(chunk, context) else { continue };
            let checked = Checked { file: "input", chunk, played, answer: None };
            said.extend([checked.snippets(self.style()), checked.line(self.style())]);
            holds &= played.errors == 0;
        }
        json!({ "said": said, "holds": holds })
    }
}
