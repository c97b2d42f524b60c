//! A record that matches a query, as text, CSV or JSON.

use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use crate::model::FactValue;
use crate::text::{Style, printable, text};
use crate::tools::report::csv_row;

/// The columns that every match has, before those of the facts to show.
pub(super) const COLUMNS: [&str; 3] = ["file", "line", "turn"];

/// A record that matches. It serializes as an object with a key for each column.
pub(crate) struct FoundRecord {
    pub(super) file: String,
    /// The record's first line in its file.
    pub(super) line: usize,
    /// The first turn at which it matches.
    pub(super) turn: u64,
    /// Each fact to show as it was asked for, with its value there if the record has that fact.
    pub(super) facts: Vec<(String, Option<FactValue>)>,
    /// The record's text, with the comments above its `game` line.
    pub(crate) record: String,
}

impl FoundRecord {
    /// The record under a comment that says where it was found, and then a blank line.
    pub(crate) fn text(&self, style: Style) -> String {
        let Self { file, line, turn, .. } = self;
        let place = style.say(&text!("turn {turn}", "{turn} 手目"));
        let mut heading = format!("# {file}:{line}, {place}");
        for (fact, value) in &self.facts {
            if let Some(value) = value {
                heading += &format!("; {fact} {}", style.notation(value));
            }
        }
        let mut text = format!("{}\n", printable(&heading));
        for line in self.record.trim_end().replace("\r\n", "\n").split(['\n', '\r']) {
            text += &printable(line);
            text.push('\n');
        }
        text + "\n"
    }

    /// The record's row of CSV. A fact that it lacks has an empty cell.
    pub(crate) fn csv_row(&self, style: Style) -> String {
        let mut cells = vec![self.file.clone(), self.line.to_string(), self.turn.to_string()];
        for (_, value) in &self.facts {
            cells.push(value.as_ref().map(|value| style.notation(value)).unwrap_or_default());
        }
        csv_row(cells)
    }
}

impl Serialize for FoundRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A map gives a fact one key, however many times it was asked for.
        let mut object = Map::new();
        let place = [json!(self.file), json!(self.line), json!(self.turn)];
        for (column, value) in COLUMNS.into_iter().zip(place) {
            object.insert(column.to_owned(), value);
        }
        for (fact, value) in &self.facts {
            object.insert(fact.clone(), json!(value));
        }
        object.serialize(serializer)
    }
}
