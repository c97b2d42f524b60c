//! A record's report as one JSON object. Keys may be added, and never changed.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};

use super::Checked;
use crate::model::{FactValue, Next, Outcome};
use crate::text::{Language, Message};

#[derive(Serialize)]
struct Object<'a> {
    file: &'a str,
    line: usize,
    game: Option<&'static str>,
    title: Option<&'a str>,
    tags: Pairs<&'a str, &'a str>,
    valid: bool,
    facts: Option<Pairs<&'static str, Option<FactValue>>>,
    diagnostics: Vec<Json>,
    #[serde(flatten)]
    more: Map<String, Json>,
}

/// An object whose keys keep their order.
struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

fn message(Message { severity, kind, code, line, column, message, help }: Message) -> Json {
    json!({ "severity": severity, "kind": kind, "code": code, "line": line, "column": column, "message": message, "help": help })
}

impl Checked<'_> {
    /// The record's line of JSON, with `more` keys that its command adds.
    pub(crate) fn json(
        &self,
        language: Language,

        more: impl IntoIterator<Item = (&'static str, Json)>,
    ) -> String {
        let played = self.played;
        let tags = played.interpreter.iter().flat_map(|interpreter| &interpreter.caption().tags);
        let more = more.into_iter().chain(self.answer.map(|answer| ("answer", json!(answer))));
        let object = Object {
            file: self.file,
            line: self.chunk.first_line,
            game: played.game(),
            title: played.title(),
            tags: Pairs(tags.map(|(key, value)| (key.as_str(), value.as_str())).collect()),
            valid: !self.verdict().is_failure(),
            facts: played
                .position()
                .filter(|_| self.answer.is_none())
                .map(|position| Pairs(position.reported_facts())),
            diagnostics: self
                .pieces()
                .flat_map(|(locator, diagnostics)| Message::all(diagnostics, locator, language))
                .map(message)
                .collect(),
            more: more.map(|(key, value)| (key.to_owned(), value)).collect(),
        };
        serde_json::to_string(&object).expect("every key is a string") + "\n"
    }
}

impl Serialize for FactValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Count(count) => count.serialize(serializer),
            Self::Outcome(Outcome::Won(colour)) | Self::Next(Next::Player(colour)) => {
                colour.name().serialize(serializer)
            }
            Self::Score { black, white } => {
                serializer.collect_map([("black", black), ("white", white)])
            }
            Self::Numbers(cells) => cells.serialize(serializer),
            Self::Names(names) => serializer.collect_seq(names.iter().map(|name| name.as_str())),
            Self::Board(grid) => grid.sketch().serialize(serializer),
            other => serializer.collect_str(other),
        }
    }
}
