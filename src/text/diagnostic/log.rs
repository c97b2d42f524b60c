//! Collects a record's diagnostics, in bounded space however many there are.

use super::{Code, Diagnostic};
use crate::text::limits::DIAGNOSTICS;
use crate::text::text;

/// One record's diagnostics. Errors and warnings each have a limit, past which they are only counted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    kept: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    /// The first diagnostic past a limit, at whose place the count of the rest is given.
    first_dropped: Option<Diagnostic>,
}

impl Log {
    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        let count =
            if diagnostic.kind().is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count <= DIAGNOSTICS {
            self.kept.push(diagnostic);
        } else {
            self.first_dropped.get_or_insert(diagnostic);
        }
    }

    /// Returns the number of errors, whether they were kept or not.
    pub(crate) fn errors(&self) -> usize {
        self.errors
    }

    /// Returns the diagnostics in the order of the text, and then one that counts those left out.
    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        let dropped = self.errors + self.warnings - self.kept.len();
        self.kept.sort_by_key(|diagnostic| diagnostic.span.start());
        if let Some(first) = self.first_dropped {
            let message = text!(
                "{dropped} more in this record, from here on, are not shown",
                "この棋譜にはここから先にあと {dropped} 件ありますが、表示しません"
            );
            self.kept.push(Diagnostic::new(Code::MORE_ERRORS, first.span, message));
        }
        self.kept
    }
}
