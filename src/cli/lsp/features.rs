//! Hover, completion, formatting, highlighting and the outline.

use std::time::Duration;

use gen_lsp_types::{Position as Place, TextEdit};
use serde_json::{Value, json};

use super::client::Client;
use super::document::Document;
use crate::play::{Context, DIALECTS, Depth, Limits, Note, Observer, Position, record};
use crate::syntax::{Form, Head, Header, Item, Items, tokens};
use crate::text::{Chunk, Folded, Locator, Span, Style};
use crate::tools::complete::{Sort, complete, unfinished_start};
use crate::tools::format::format;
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
    pub(super) limits: &'a Limits,
    pub(super) style: Style,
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

/// Finds the statement at an offset, and the position after it.
struct Probe {
    offset: usize,
    statement: Option<Span>,
    after: Option<Box<dyn Position>>,
}

impl Observer for Probe {
    fn note(&mut self, note: Note<'_>) {
        match note {
            Note::Before(_, position) | Note::Leave(_, position) if self.statement.is_some() => {
                self.after.get_or_insert_with(|| position.copy());
            }
            Note::Before(span, _) if span.touches(self.offset) => self.statement = Some(span),
            _ => {}
        }
    }
}

impl Features<'_> {
    /// The most steps that one record is played for.
    pub(super) const STEPS: u64 = 20_000_000;

    pub(super) fn small_limits(self, document: &Document, time: Duration) -> Limits {
        let mut budget = self.limits.budget.at_most(time).apart();
        (budget.interrupt, budget.progress, budget.memory) =
            (document.stale.clone(), None, budget.memory.min(128 << 20));
        Limits { steps: self.limits.steps.min(Self::STEPS), budget }
    }

    /// The statement at `offset` and the position after it, if it can be played.
    fn probe(
        self,
        document: &Document,
        chunk: &Chunk,
        offset: usize,
    ) -> Option<(Span, Box<dyn Position>)> {
        let mut probe = Probe { offset, statement: None, after: None };
        let played = record::play(
            chunk,
            Context::new(&self.small_limits(document, Duration::ZERO), Depth::Moves)
                .watched_by(&mut probe),
        )?;
        let statement = probe.statement?;
        let failed = played
            .diagnostics
            .iter()
            .any(|found| found.kind().is_error() && found.span.start() == statement.start());
        Some((
            statement,
            probe.after.or_else(|| played.position().map(Position::copy)).filter(|_| !failed)?,
        ))
    }

    pub(super) fn hover(self, document: &Document, offset: usize) -> Option<Value> {
        let (base, chunk, offset) = document.chunk_at(offset)?;
        let (statement, position) = self.probe(document, &chunk, offset)?;
        let board = position_text(&*position, self.style);
        let (kind, board) = if self.client.markdown {
            ("markdown", format!("```text\n{board}```"))
        } else {
            ("plaintext", board)
        };
        Some(
            json!({ "contents": { "kind": kind, "value": board }, "range": document.range(base, statement) }),
        )
    }

    pub(super) fn completion(self, document: &Document, offset: usize) -> Option<Value> {
        let (base, mut chunk, offset) = document.chunk_at(offset)?;
        let line = Locator::new(&chunk.text, 1).around(offset).0.to_owned();
        let line_start = offset - line.len();
        // The moves on offer are those after the statements before the cursor, so the record is cut
        // there, and ended with one more statement to probe.
        let dialect =
            Header::parse(&Folded::new(&chunk.text), &DIALECTS).ok().map(|header| header.dialect);
        let mut before = line[..unfinished_start(&line, dialect)].trim_end();
        while let Some(word) = before
            .rsplit(' ')
            .next()
            .filter(|word| word.ends_with('.') || DIALECTS[0].colour(word).is_some())
        {
            before = before[..before.len() - word.len()].trim_end();
        }
        chunk.text.truncate(line_start + before.len());
        let source = Folded::new(&chunk.text);
        let header = Header::parse(&source, &DIALECTS).ok().filter(|_| chunk.number > 0);
        let open = header.iter().flat_map(|header| Items::after(&source, header)).fold(
            0_usize,
            |open, item| match item {
                Item::Open(_) => open + 1,
                Item::Close(_) => open.saturating_sub(1),
                _ => open,
            },
        );
        let end = chunk.text.len() + 1;
        chunk.text += &format!("\nshow turns\n{}", "}".repeat(open));
        let position = self.probe(document, &chunk, end).map(|(_, position)| position);
        let found =
            complete(&line, header.map(|header| header.dialect), position.as_deref(), false)
                .into_iter()
                .zip(0..);
        let items = found.map(|(candidate, order): (_, usize)| {
            let kind = match candidate.sort {
                Sort::Keyword => 14,
                Sort::Name if self.client.later_kinds => 20,
                Sort::Fact => 10,
                Sort::Name | Sort::Move => 12,
            };
            let range = document.range(base, Span::new(line_start + candidate.start, offset));
            let edit = TextEdit { range, new_text: candidate.text.clone() };
            let order = format!("{order:05}");
            json!({ "label": candidate.text, "kind": kind, "sortText": order, "textEdit": edit })
        });
        Some(items.collect())
    }

    /// `None` if there is an error of syntax, which the diagnostics already show.
    pub(super) fn formatting(self, document: &Document) -> Option<Value> {
        let text: String = document
            .chunks()
            .map(|(_, chunk)| format(&chunk, self.style.ascii, self.limits).ok())
            .collect::<Option<_>>()?;
        let text = document.with_own_line_ends(&text);
        let edit = (text != document.text.trim_start_matches('\u{FEFF}')).then(|| TextEdit {
            range: document.range(0, Span::new(0, document.text.len())),
            new_text: text,
        });
        Some(json!(Vec::from_iter(edit)))
    }

    /// Each record, with its `def`s inside it.
    pub(super) fn outline(self, document: &Document) -> Value {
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
                Context::new(self.limits, Depth::Syntax),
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
                "location": { "uri": document.uri, "range": symbol["range"] },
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

pub(super) fn highlighting(document: &Document) -> Value {
    let (mut data, mut last) = (Vec::new(), (0, Place::default()));
    for (base, chunk) in document.chunks() {
        for (span, token) in tokens(&chunk.text, &DIALECTS, None) {
            let start = document.position_after(last, base + span.start());
            let column =
                start.character - if start.line == last.1.line { last.1.character } else { 0 };
            data.extend([
                start.line - last.1.line,
                column,
                span.of(&chunk.text).encode_utf16().count() as u32,
                token as u32,
                0,
            ]);
            last = (base + span.start(), start);
        }
    }
    json!({ "data": data })
}
