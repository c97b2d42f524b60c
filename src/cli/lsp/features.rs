//! Hover, completion, formatting, highlighting and the outline.

use serde_json::{Value, json};

use super::Opened;
use super::client::Client;
use crate::play::{Context, Depth, record};
use crate::syntax::{Form, Head};
use crate::text::{Chunk, Span};
use crate::tools::complete::Sort;
use crate::tools::editor::{Assistant, Caret, Document, Range};
use crate::tools::report::position_text;

/// The protocol's name for each [`crate::syntax::Token`], in order.
const TOKEN_TYPES: [&str; 9] = [
    "keyword",
    "comment",
    "string",
    "number",
    "enumMember",
    "property",
    "function",
    "variable",
    "operator",
];

#[derive(Clone, Copy)]
pub(super) struct Features<'a> {
    pub(super) assistant: Assistant<'a>,
    pub(super) client: Client,
}

pub(super) fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": 1 },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": ["(", ">"] },
        "codeActionProvider": true,
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "semanticTokensProvider": { "full": true, "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": [] } },
    })
}

impl Features<'_> {
    pub(super) fn hover(self, document: &Document, offset: usize) -> Option<Value> {
        let (range, position) = self.assistant.after(document, offset)?;
        let board = position_text(&*position, self.assistant.style);
        let (kind, board) = if self.client.markdown {
            ("markdown", format!("```text\n{board}```"))
        } else {
            ("plaintext", board)
        };
        Some(json!({ "contents": { "kind": kind, "value": board }, "range": range }))
    }

    pub(super) fn completion(self, document: &Document, offset: usize) -> Option<Value> {
        let found = self.assistant.completion(document, offset)?.into_iter().zip(0..);
        let items = found.map(|((candidate, range), order): (_, usize)| {
            let kind = match candidate.sort {
                Sort::Keyword => 14,
                Sort::Name if self.client.later_kinds => 20,
                Sort::Fact => 10,
                Sort::Name | Sort::Move => 12,
            };
            let (edit, order) = (edit(range, &candidate.text), format!("{order:05}"));
            json!({ "label": candidate.text, "kind": kind, "sortText": order, "textEdit": edit })
        });
        Some(items.collect())
    }

    /// `None` if there is an error of syntax, which the diagnostics already show.
    pub(super) fn formatting(self, document: &Document) -> Option<Value> {
        let text = self.assistant.formatted(document).ok()?;
        let whole = document.range(0, Span::new(0, document.text.len()));
        let differs = text != document.text.trim_start_matches('\u{FEFF}');
        Some(differs.then(|| edit(whole, &text)).into_iter().collect())
    }

    /// Each record, with its `def`s inside it.
    pub(super) fn outline(self, Opened { uri, document, .. }: &Opened) -> Value {
        const MODULE: u8 = 2;
        const FUNCTION: u8 = 12;
        let record = |(base, chunk): (usize, Chunk)| {
            let symbol = |name: &str, kind, whole, named, children: Vec<Value>| {
                json!({
                    "name": name,
                    "kind": kind,
                    "range": document.range(base, whole),
                    "selectionRange": document.range(base, named),
                    "children": children,
                })
            };
            let mut definitions = Vec::new();
            let played = record::play_with(
                &chunk,
                Context::new(self.assistant.limits, Depth::Syntax),
                |statement, _| {
                    if let Form::Begin(head) = &statement.form
                        && let Head::Def { name, .. } = &**head
                    {
                        definitions.push(symbol(
                            &name.value,
                            FUNCTION,
                            statement.span,
                            name.span,
                            Vec::new(),
                        ));
                    }
                },
            )?;
            let name = played.title().filter(|title| !title.trim().is_empty()).or(played.game())?;
            Some(symbol(
                name,
                MODULE,
                Span::new(0, chunk.text.trim_end().len()),
                played.header,
                definitions,
            ))
        };
        let records = document.chunks().filter_map(record);
        if self.client.nested_symbols {
            return records.collect();
        }
        let flat = |symbol: &Value, container: Option<&Value>| {
            let mut flat = json!({
                "name": symbol["name"],
                "kind": symbol["kind"],
                "location": { "uri": uri, "range": symbol["range"] },
            });
            container
                .into_iter()
                .for_each(|container| flat["containerName"] = container["name"].clone());
            flat
        };
        let flatten = |record: Value| {
            let inner = record["children"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|symbol| flat(symbol, Some(&record)));
            [flat(&record, None)].into_iter().chain(inner).collect::<Vec<_>>()
        };
        records.flat_map(flatten).collect()
    }
}

pub(super) fn edit(range: Range, text: &str) -> Value {
    json!({ "range": range, "newText": text })
}

pub(super) fn highlighting(document: &Document) -> Value {
    let (mut data, mut last) = (Vec::new(), Caret::default());
    for (start, length, token) in document.tokens() {
        let column = start.character - if start.line == last.line { last.character } else { 0 };
        data.extend([start.line - last.line, column, length, token as u32, 0]);
        last = start;
    }
    json!({ "data": data })
}
