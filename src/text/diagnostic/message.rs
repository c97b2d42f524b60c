//! A diagnostic as the public library and JSON give it.

use super::Diagnostic;
use crate::text::{Locator, Style};

/// An error or a warning, in one language and with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The severity is `error`, which makes a record invalid, or `warning`.
    pub severity: &'static str,
    /// The kind is `syntax`, `rule`, `claim`, `limit`, `undecided` or `notice`.
    pub kind: &'static str,
    /// A name that never changes, such as `claim::false`.
    pub code: &'static str,
    /// The line at which the fault starts, counted from 1.
    pub line: usize,
    /// The column at which the fault starts, counted from 1, in characters.
    pub column: usize,
    /// What is wrong. The wording may change from one release to the next.
    pub message: String,
    /// How to put it right, where that can be said.
    pub help: Option<String>,
}

impl Message {
    /// Turns diagnostics into messages in the language of `style`. `locator` must be for the text
    /// that their spans refer to.
    pub(crate) fn all(
        diagnostics: &[Diagnostic],
        mut locator: Locator<'_>,
        style: Style,
    ) -> Vec<Self> {
        let word = |diagnostic: &Diagnostic| {
            let place = locator.locate(diagnostic.span.start());
            Self {
                severity: if diagnostic.kind().is_error() { "error" } else { "warning" },
                kind: diagnostic.kind().name(),
                code: diagnostic.code.name(),
                line: place.line,
                column: place.column,
                message: style.word(&diagnostic.message),
                help: diagnostic.help.as_ref().map(|help| style.word(help)),
            }
        };
        diagnostics.iter().map(word).collect()
    }
}

impl std::fmt::Display for Message {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}:{}: {}[{}]: {}",
            self.line, self.column, self.severity, self.code, self.message
        )
    }
}
