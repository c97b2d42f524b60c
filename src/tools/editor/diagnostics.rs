//! Diagnostics as an editor shows them, with their quick fixes.

use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use super::{Document, LanguageService, PlacedChunk, TextRange};
use crate::play::{Context, Depth, Limits, record};
use crate::text::{Code, Diagnostic, Kind, Span, quoted, text};

/// The solvers' time for a whole document.
const SOLVING_TIME: Duration = Duration::from_secs(1);
/// After this long, the rest of a document is checked for syntax only.
const PLAYING_TIME: Duration = Duration::from_secs(5);
/// The number of diagnostics after which no further record of a document is checked.
const MAX_DIAGNOSTICS: usize = 1000;
/// The most records that are checked for the diagnostics of one range. They share the solvers' time.
const MAX_RECORDS_IN_RANGE: u32 = 20;

/// A diagnostic in one language, at its place in a document.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct EditorDiagnostic {
    pub(crate) range: TextRange,
    pub(crate) severity: Severity,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) related: Vec<RelatedPlace>,
    pub(crate) fixes: Vec<QuickFix>,
}

/// How much a diagnostic matters, numbered as the Language Server Protocol numbers it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Severity {
    Error = 1,
    Warning,
    Info,
}

/// Another place that a diagnostic speaks of.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RelatedPlace {
    pub(crate) range: TextRange,
    pub(crate) message: String,
}

/// A change that would put a fault right: `range` is replaced by `text`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct QuickFix {
    pub(crate) title: String,
    pub(crate) range: TextRange,
    pub(crate) text: String,
}

impl LanguageService<'_> {
    /// The diagnostics of a whole document. If it goes stale first, they are only some of them.
    pub(crate) fn diagnostics(self, document: &Document) -> Vec<EditorDiagnostic> {
        let start = Instant::now();
        let mut all = Vec::new();
        for placed in document.chunks() {
            if all.len() >= MAX_DIAGNOSTICS || document.is_stale() {
                break;
            }
            let depth = if start.elapsed() < PLAYING_TIME { Depth::Claims } else { Depth::Syntax };
            let time = SOLVING_TIME.saturating_sub(start.elapsed());
            all.extend(self.diagnose(document, &placed, depth, time));
        }
        all
    }

    /// The diagnostics that touch a range, found with little time for the solvers. The language
    /// server takes its quick fixes from them.
    pub(crate) fn diagnostics_at(
        self,
        document: &Document,
        range: TextRange,
    ) -> Vec<EditorDiagnostic> {
        let from = document.offset(range.start);
        let to = document.offset(range.end);
        let touches = |start: usize, end: usize| start <= to && from <= end;
        let chunks = document
            .chunks()
            .filter(|placed| touches(placed.start, placed.start + placed.chunk.text.len()));
        let mut all = Vec::new();
        for placed in chunks.take(MAX_RECORDS_IN_RANGE as usize) {
            let time = SOLVING_TIME / MAX_RECORDS_IN_RANGE;
            all.extend(self.diagnose(document, &placed, Depth::Claims, time));
        }
        all.retain(|found| {
            touches(document.offset(found.range.start), document.offset(found.range.end))
        });
        all
    }

    /// Checks one chunk.
    fn diagnose(
        self,
        document: &Document,
        placed: &PlacedChunk,
        depth: Depth,
        time: Duration,
    ) -> Vec<EditorDiagnostic> {
        let limits = self.limits_for(document, time);
        let Some(played) = record::play(&placed.chunk, Context::new(&limits, depth)) else {
            return Vec::new();
        };
        let mut all = Vec::new();
        for mut diagnostic in played.diagnostics {
            let severity = self.severity(&diagnostic, &limits);
            // The editor's own budget says nothing against the record.
            if severity != Severity::Error && diagnostic.kind() != Kind::Notice {
                diagnostic.help = Some(text!(
                    "the editor gives up early; a full check goes further",
                    "エディタでは早めに打ち切ります。検査を実行すればさらに調べます"
                ));
            }
            all.push(self.place(document, placed.start, &diagnostic, severity));
        }
        all
    }

    /// The severity of a diagnostic that was found within the editor's `limits`. A record that runs
    /// out of the editor's few steps may pass a full check, so that is only a warning.
    fn severity(self, diagnostic: &Diagnostic, limits: &Limits) -> Severity {
        let had_fewer_steps = limits.steps < self.limits.steps;
        match diagnostic.kind() {
            Kind::Undecided => Severity::Info,
            Kind::Notice => Severity::Warning,
            _ if diagnostic.code == Code::STEPS && had_fewer_steps => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// Words a diagnostic of the chunk that starts at `chunk_start`, and places it in the document.
    fn place(
        self,
        document: &Document,
        chunk_start: usize,
        diagnostic: &Diagnostic,
        severity: Severity,
    ) -> EditorDiagnostic {
        let fix = diagnostic.fix.as_ref().map(|fix| {
            let written = quoted(fix.replacement.trim());
            let title = if fix.replacement.is_empty() {
                text!("Remove it", "削除する")
            } else {
                text!("Write {written}", "{written} と書く")
            };
            QuickFix {
                title: self.style.say(&title),
                range: document.range(chunk_start, fix.span),
                text: document.with_own_line_ends(&self.style.notation(&fix.replacement)),
            }
        });
        let comment_fix = self.comment_fix(document, chunk_start, diagnostic);
        let related = diagnostic.related.iter().map(|(span, label)| RelatedPlace {
            range: document.range(chunk_start, *span),
            message: self.style.say(label),
        });
        EditorDiagnostic {
            range: document.range(chunk_start, diagnostic.span),
            severity,
            code: diagnostic.code.name(),
            message: self.style.say(&diagnostic.in_words()),
            related: related.collect(),
            fixes: fix.into_iter().chain(comment_fix).collect(),
        }
    }

    /// The fix for text that cannot be read, which is often a note that lacks its `#`. It is not
    /// offered if the comment would swallow a brace, and so break a block.
    fn comment_fix(
        self,
        document: &Document,
        chunk_start: usize,
        diagnostic: &Diagnostic,
    ) -> Option<QuickFix> {
        if ![Code::UNREADABLE, Code::NO_GAME].contains(&diagnostic.code) {
            return None;
        }
        let start = diagnostic.span.start();
        let rest_of_line = document.text[chunk_start + start..].split(['\n', '\r']).next()?;
        if rest_of_line.contains(['{', '}', '｛', '｝']) {
            return None;
        }
        Some(QuickFix {
            title: self.style.say(&text!("Make this a comment", "コメントにする")),
            range: document.range(chunk_start, Span::new(start, start)),
            text: "# ".to_owned(),
        })
    }
}
