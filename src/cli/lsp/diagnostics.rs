//! Diagnostics, and their quick fixes.

use std::io;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use gen_lsp_types::{Range, TextEdit};
use lsp_server::Notification;
use serde_json::{Value, json};

use super::document::Document;
use super::features::Features;
use super::send;
use crate::play::{Context, Depth, record};
use crate::text::{Chunk, Code, Diagnostic, Kind, quoted, text};

/// The solvers' time for a whole document.
const SOLVING: Duration = Duration::from_secs(1);
/// After this long, the rest of a document is checked for syntax only.
const PLAYING: Duration = Duration::from_secs(5);
/// The most diagnostics of one document.
const SHOWN: usize = 1000;

impl Features<'_> {
    fn diagnose(
        self,
        document: &Document,
        chunk: &Chunk,
        depth: Depth,
        time: Duration,
    ) -> Vec<Diagnostic> {
        let limits = self.small_limits(document, time);
        let mut found = record::play(chunk, Context::new(&limits, depth))
            .map(|played| played.diagnostics)
            .unwrap_or_default();
        // The editor's own budget says nothing against the record.
        for diagnostic in &mut found {
            if diagnostic.kind() == Kind::Undecided
                || (diagnostic.code == Code::STEPS && limits.steps < self.limits.steps)
            {
                diagnostic.help = Some(text!(
                    "the editor gives up early; `kifu check` goes further",
                    "エディタでは早めに打ち切ります。`kifu check` ならさらに調べます"
                ));
            }
        }
        found
    }

    fn worded(self, document: &Document, base: usize, diagnostic: &Diagnostic) -> Value {
        let severity = match diagnostic.kind() {
            Kind::Undecided => 3,
            Kind::Notice => 2,
            _ if diagnostic.code == Code::STEPS && Self::STEPS < self.limits.steps => 2,
            _ => 1,
        };
        let related = diagnostic.related.iter().map(|(span, label)| {
            json!({
                "location": { "uri": document.uri, "range": document.range(base, *span) },
                "message": self.style.say(label),
            })
        });
        let mut worded = json!({
            "range": document.range(base, diagnostic.span),
            "severity": severity,
            "code": diagnostic.code.name(),
            "source": "kifu",
            "message": self.style.say(&diagnostic.in_words()),
        });
        if self.client.related_information {
            worded["relatedInformation"] = related.collect();
        }
        worded
    }

    /// Sends a document's diagnostics, unless it changes first.
    pub(super) fn publish(self, document: &Document) -> io::Result<()> {
        let (start, mut all) = (Instant::now(), Vec::new());
        let is_stale = || document.stale.load(Ordering::Relaxed);
        for (base, chunk) in
            document.chunks().take_while(|_| document.version.is_some() && !is_stale())
        {
            let depth = if start.elapsed() < PLAYING { Depth::Claims } else { Depth::Syntax };
            let found =
                self.diagnose(document, &chunk, depth, SOLVING.saturating_sub(start.elapsed()));
            all.extend(found.iter().map(|diagnostic| self.worded(document, base, diagnostic)));
            if all.len() >= SHOWN {
                break;
            }
        }
        let mut parameters = json!({ "uri": document.uri, "diagnostics": all });
        if let Some(version) = document.version.filter(|_| self.client.versions) {
            parameters["version"] = version.into();
        }
        if is_stale() {
            Ok(())
        } else {
            send(Notification::new("textDocument/publishDiagnostics".into(), parameters))
        }
    }

    pub(super) fn fixes(self, document: &Document, range: Range) -> Value {
        let (from, to) = (document.offset(range.start), document.offset(range.end));
        let mut actions = Vec::new();
        for (base, chunk) in document
            .chunks()
            .filter(|(base, chunk)| *base <= to && from <= base + chunk.text.len())
            .take(20)
        {
            for diagnostic in self.diagnose(document, &chunk, Depth::Claims, SOLVING / 20) {
                let is_near =
                    base + diagnostic.span.start() <= to && from <= base + diagnostic.span.end();
                let Some(fix) = diagnostic.fix.as_ref().filter(|_| is_near) else { continue };
                let edit = TextEdit {
                    range: document.range(base, fix.span),
                    new_text: document.with_own_line_ends(&self.style.notation(&fix.replacement)),
                };
                let written = quoted(fix.replacement.trim());
                let title = if fix.replacement.is_empty() {
                    text!("Remove it", "削除する")
                } else {
                    text!("Write {written}", "{written} と書く")
                };
                actions.push(json!({
                    "title": self.style.say(&title),
                    "kind": "quickfix",
                    "diagnostics": [self.worded(document, base, &diagnostic)],
                    "edit": { "changes": { &document.uri: [edit] } },
                }));
            }
        }
        actions.into()
    }
}
