//! An error or warning as data: a code, a place, and what to say about it.

mod code;
mod log;
mod message;
mod snippet;
mod suggest;

pub(crate) use code::{Code, Kind};
pub(crate) use log::Log;
pub use message::Message;
pub(crate) use snippet::Snippets;
pub(crate) use suggest::quoted;

use super::Span;
use crate::text::Text;

/// An error or a warning about one place in a record. A front end shows it through [`Snippets`] or
/// as a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub(crate) code: Code,
    pub(crate) span: Span,
    pub(crate) message: Text,
    /// How to put the fault right, where that can be said.
    pub(crate) help: Option<Text>,
    /// Other places that explain this one, each with its label.
    pub(crate) related: Vec<(Span, Text)>,
    pub(crate) fix: Option<Box<Fix>>,
}

/// An edit that an editor can offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    pub(crate) span: Span,
    pub(crate) replacement: String,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, message: Text) -> Self {
        Self { code, span, message, help: None, related: Vec::new(), fix: None }
    }

    /// Adds a line of help.
    pub(crate) fn help(mut self, help: Text) -> Self {
        self.help = Some(match self.help {
            Some(earlier) => earlier.then(&help),
            None => help,
        });
        self
    }

    /// Points at another place too, if it is known.
    pub(crate) fn related(mut self, span: impl Into<Option<Span>>, label: Text) -> Self {
        if let Some(span) = span.into() {
            self.related.push((span, label));
        }
        self
    }

    /// Offers to replace the text at `span`.
    pub(crate) fn fix(mut self, span: Span, replacement: impl ToString) -> Self {
        self.fix = Some(Box::new(Fix { span, replacement: replacement.to_string() }));
        self
    }

    /// Returns the message and the help, for where there is no source to point at.
    pub(crate) fn in_words(&self) -> Text {
        match &self.help {
            Some(help) => self.message.then(help),
            None => self.message.clone(),
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.code.kind()
    }
}
