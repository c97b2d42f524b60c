//! Hover, completion, formatting and highlighting, as the protocol writes them.
//!
//! `LanguageService` works out the answers, and this file only puts them into JSON.

use serde_json::{Value, json};

use super::client::ClientCapabilities;
use crate::text::Span;
use crate::tools::complete::CompletionKind;
use crate::tools::editor::{Caret, Document, LanguageService, TextRange};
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

/// The protocol's kinds of completion.
const PROPERTY: u8 = 10;
const VALUE: u8 = 12;
const KEYWORD: u8 = 14;
const ENUM_MEMBER: u8 = 20;

/// Answers an editor's requests, in the forms that it understands.
#[derive(Clone, Copy)]
pub(super) struct LspFeatures<'a> {
    pub(super) service: LanguageService<'a>,
    pub(super) client: ClientCapabilities,
}

/// What this server can do, for its reply to `initialize`. A `change` of 1 asks the editor to send
/// the whole text at each change.
pub(super) fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": 1 },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": ["(", ">"] },
        "codeActionProvider": true,
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "semanticTokensProvider": {
            "full": true,
            "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": [] },
        },
    })
}

impl LspFeatures<'_> {
    /// The board after the statement at `offset`.
    pub(super) fn hover(self, document: &Document, offset: usize) -> Option<Value> {
        let (range, position) = self.service.position_after(document, offset)?;
        let board = position_text(&*position, self.service.style);
        let contents = if self.client.markdown {
            json!({ "kind": "markdown", "value": format!("```text\n{board}```") })
        } else {
            json!({ "kind": "plaintext", "value": board })
        };
        Some(json!({ "contents": contents, "range": range }))
    }

    /// What could be typed at `offset`. An editor sorts the items by `sortText`, so that holds each
    /// one's index, padded with zeros, to keep them in this order.
    pub(super) fn completion(self, document: &Document, offset: usize) -> Option<Value> {
        let mut items = Vec::new();
        for (order, placed) in self.service.completion(document, offset)?.iter().enumerate() {
            let kind = match placed.candidate.kind {
                CompletionKind::Keyword => KEYWORD,
                // The protocol's first version has no `ENUM_MEMBER`, so an old editor gets `VALUE`.
                CompletionKind::Name if self.client.later_kinds => ENUM_MEMBER,
                CompletionKind::Fact => PROPERTY,
                CompletionKind::Name | CompletionKind::Move => VALUE,
            };
            items.push(json!({
                "label": placed.candidate.text,
                "kind": kind,
                "sortText": format!("{order:05}"),
                "textEdit": text_edit(placed.range, &placed.candidate.text),
            }));
        }
        Some(items.into())
    }

    /// The edits that give the standard spelling: one for the whole text, or none if it differs by
    /// no more than a byte-order mark. An error of syntax gives `None`, since the diagnostics
    /// already show it.
    pub(super) fn formatting(self, document: &Document) -> Option<Value> {
        let text = self.service.formatted(document).ok()?;
        if text == document.text.trim_start_matches('\u{FEFF}') {
            return Some(json!([]));
        }
        let whole = document.range(0, Span::new(0, document.text.len()));
        Some(json!([text_edit(whole, &text)]))
    }
}

/// The edit that replaces `range` by `text`.
pub(super) fn text_edit(range: TextRange, text: &str) -> Value {
    json!({ "range": range, "newText": text })
}

/// The tokens by which an editor colours a document. Each is five numbers: its line and column
/// counted from the token before it, its length, its type, and its modifiers. On a new line, the
/// column counts from the line's start.
pub(super) fn semantic_tokens(document: &Document) -> Value {
    let mut data = Vec::new();
    let mut last = Caret::default();
    for placed in document.tokens() {
        let start = placed.start;
        let lines = start.line - last.line;
        let columns = if lines == 0 { start.character - last.character } else { start.character };
        data.extend([lines, columns, placed.length, placed.token as u32, 0]);
        last = start;
    }
    json!({ "data": data })
}
