//! Diagnostics as an editor shows them, with their quick fixes.

use std::sync::atomic::Ordering;
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use super::{Assistant, Document, Range};
use crate::play::{Context, Depth, record};
use crate::text::{Chunk, Code, Diagnostic, Kind, quoted, text};

/// The solvers' time for a whole document.
const SOLVING: Duration = Duration::from_secs(1);
/// After this long, the rest of a document is checked for syntax only.
const PLAYING: Duration = Duration::from_secs(5);
/// The most diagnostics of one document.
const SHOWN: usize = 1000;

#[derive(Serialize)]
pub(crate) struct Finding {
    pub(crate) range: Range,
    pub(crate) severity: Severity,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) related: Vec<(Range, String)>,
    pub(crate) fix: Option<QuickFix>,
}

/// Numbered as the Language Server Protocol numbers them.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error = 1,
    Warning,
    Info,
}

#[derive(Serialize)]
pub(crate) struct QuickFix {
    pub(crate) title: String,
    pub(crate) range: Range,
    pub(crate) text: String,
}

impl Assistant<'_> {
    /// All of a document's, unless it goes stale first.
    pub(crate) fn findings(self, document: &Document) -> Vec<Finding> {
        let (start, mut all) = (Instant::now(), Vec::new());
        for (base, chunk) in document.chunks() {
            if all.len() >= SHOWN || document.stale.load(Ordering::Relaxed) {
                break;
            }
            let depth = if start.elapsed() < PLAYING { Depth::Claims } else { Depth::Syntax };
            let time = SOLVING.saturating_sub(start.elapsed());
            all.extend(self.diagnose(document, (base, &chunk), depth, time));
        }
        all
    }

    /// Those that touch a range, found in haste.
    pub(crate) fn findings_at(self, document: &Document, range: Range) -> Vec<Finding> {
        let (from, to) = (document.offset(range.start), document.offset(range.end));
        let chunks = document
            .chunks()
            .filter(|(base, chunk)| *base <= to && from <= base + chunk.text.len());
        let diagnose =
            |(base, chunk)| self.diagnose(document, (base, &chunk), Depth::Claims, SOLVING / 20);
        let touches = |Finding { range, .. }: &Finding| {
            document.offset(range.start) <= to && from <= document.offset(range.end)
        };
        chunks.take(20).flat_map(diagnose).filter(touches).collect()
    }

    fn diagnose(
        self,
        document: &Document,
        (base, chunk): (usize, &Chunk),
        depth: Depth,
        time: Duration,
    ) -> Vec<Finding> {
        let limits = self.small_limits(document, time);
        let word = |mut found: Diagnostic| {
            let severity = match found.kind() {
                Kind::Undecided => Severity::Info,
                Kind::Notice => Severity::Warning,
                _ if found.code == Code::STEPS && limits.steps < self.limits.steps => {
                    Severity::Warning
                }
                _ => Severity::Error,
            };
            // The editor's own budget says nothing against the record.
            if found.kind() != Kind::Notice && !matches!(severity, Severity::Error) {
                found.help = Some(text!(
                    "the editor gives up early; a full check goes further",
                    "エディタでは早めに打ち切ります。検査を実行すればさらに調べます"
                ));
            }
            let fix = found.fix.as_ref().map(|fix| {
                let written = quoted(fix.replacement.trim());
                let title = match fix.replacement.is_empty() {
                    true => text!("Remove it", "削除する"),
                    false => text!("Write {written}", "{written} と書く"),
                };
                QuickFix {
                    title: self.style.say(&title),
                    range: document.range(base, fix.span),
                    text: document.with_own_line_ends(&self.style.notation(&fix.replacement)),
                }
            });
            let related = found
                .related
                .iter()
                .map(|(span, label)| (document.range(base, *span), self.style.say(label)));
            Finding {
                range: document.range(base, found.span),
                severity,
                code: found.code.name(),
                message: self.style.say(&found.in_words()),
                related: related.collect(),
                fix,
            }
        };
        let played = record::play(chunk, Context::new(&limits, depth));
        played.into_iter().flat_map(|played| played.diagnostics).map(word).collect()
    }
}
