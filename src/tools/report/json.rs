//! A record's report as one JSON object. Keys may be added, and never changed.

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::Checked;
use crate::model::{FactValue, Next, Outcome};
use crate::text::{Message, Style};

/// The object for one record. `T` has the keys that the command adds.
#[derive(Serialize)]
struct JsonReport<'a, T> {
    file: &'a str,
    line: usize,
    game: Option<&'static str>,
    title: Option<&'a str>,
    tags: OrderedMap<&'a str, &'a str>,
    valid: bool,
    facts: Option<OrderedMap<&'static str, Option<FactValue>>>,
    diagnostics: Vec<Json>,
    #[serde(flatten)]
    more: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Option<bool>>,
}

/// An object whose keys keep their order.
struct OrderedMap<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for OrderedMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

fn message_object(message: Message) -> Json {
    json!({
        "severity": message.severity,
        "kind": message.kind,
        "code": message.code,
        "line": message.line,
        "column": message.column,
        "message": message.message,
        "help": message.help,
    })
}

impl Checked<'_> {
    /// The record's line of JSON. The keys of `more`, which is a tool's output or `()`, are added
    /// to it.
    pub(crate) fn json(&self, style: Style, more: impl Serialize) -> String {
        let played = self.played;
        let tags =
            played.interpreter.iter().flat_map(|interpreter| &interpreter.common_settings().tags);
        let facts = match played.position() {
            // The facts would give away the answer that is being checked.
            Some(position) if self.answer.is_none() => Some(OrderedMap(position.reported_facts())),
            _ => None,
        };
        let messages = self
            .pieces()
            .flat_map(|(locator, diagnostics)| Message::all(diagnostics, locator, style));
        let report = JsonReport {
            file: self.file,
            line: self.chunk.first_line,
            game: played.game(),
            title: played.title(),
            tags: OrderedMap(tags.map(|(key, value)| (key.as_str(), value.as_str())).collect()),
            valid: !self.verdict().is_failure(),
            facts,
            diagnostics: messages.map(message_object).collect(),
            more,
            answer: self.answer,
        };
        json_line(&report)
    }
}

/// A value as one line of JSON, with its line end.
pub(crate) fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

/// A value that JSON has no form for is written as in the notation.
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
