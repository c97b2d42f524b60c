//! The outline of a document: each record, with its `def`s inside it.

use serde::Serialize;
use serde_json::{Value, json};

use super::OpenDocument;
use super::features::LspFeatures;
use crate::play::{Context, Depth, record};
use crate::syntax::{Form, Head};
use crate::text::Span;
use crate::tools::editor::{Document, PlacedChunk, TextRange};

/// The protocol's kind of symbol for a record.
const MODULE: u8 = 2;
/// The protocol's kind of symbol for a `def`.
const FUNCTION: u8 = 12;

/// A record or a `def`, as the protocol writes it in a tree.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OutlineSymbol {
    name: String,
    kind: u8,
    range: TextRange,
    /// The part of `range` that names the symbol.
    selection_range: TextRange,
    children: Vec<OutlineSymbol>,
}

impl OutlineSymbol {
    /// The symbol as the protocol writes it in a flat list.
    fn flat(&self, uri: &str) -> Value {
        json!({
            "name": self.name,
            "kind": self.kind,
            "location": { "uri": uri, "range": self.range },
        })
    }
}

impl LspFeatures<'_> {
    /// The outline as a tree, or as a flat list if the editor takes no tree.
    pub(super) fn outline(self, open: &OpenDocument) -> Value {
        let document = &open.document;
        let records: Vec<_> =
            document.chunks().filter_map(|placed| self.record_symbol(document, &placed)).collect();
        if self.client.nested_symbols {
            return json!(records);
        }
        let mut symbols = Vec::new();
        for record in records {
            symbols.push(record.flat(&open.uri));
            for definition in &record.children {
                let mut symbol = definition.flat(&open.uri);
                symbol["containerName"] = record.name.as_str().into();
                symbols.push(symbol);
            }
        }
        symbols.into()
    }

    /// The symbol of a record, which is named by its title or else by its game. A chunk with
    /// neither, such as the text before the first record, has none.
    fn record_symbol(self, document: &Document, placed: &PlacedChunk) -> Option<OutlineSymbol> {
        let range = |span| document.range(placed.start, span);
        let mut definitions = Vec::new();
        let context = Context::new(self.service.limits, Depth::Syntax);
        let played = record::play_with(&placed.chunk, context, |statement, _| {
            if let Form::Begin(head) = &statement.form
                && let Head::Def { name, .. } = &**head
            {
                definitions.push(OutlineSymbol {
                    name: name.value.clone(),
                    kind: FUNCTION,
                    range: range(statement.span),
                    selection_range: range(name.span),
                    children: Vec::new(),
                });
            }
        })?;
        let title = played.title().filter(|title| !title.trim().is_empty());
        Some(OutlineSymbol {
            name: title.or(played.game())?.to_owned(),
            kind: MODULE,
            range: range(Span::new(0, placed.chunk.text.trim_end().len())),
            selection_range: range(played.header),
            children: definitions,
        })
    }
}
