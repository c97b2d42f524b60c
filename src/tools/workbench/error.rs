//! What a workbench has to say against what it is asked to do.

use crate::text::{Diagnostic, Locator, Message, Snippets, Style, Text};

/// The warnings of a change that was made, or the errors of one that was not. They are rendered at
/// once, since the text of a change that fails is not kept.
#[derive(Default)]
pub(crate) struct RenderedDiagnostics {
    pub(crate) messages: Vec<Message>,
    /// Each diagnostic drawn with the line that it points at.
    pub(crate) snippets: String,
}

impl RenderedDiagnostics {
    pub(crate) fn new(diagnostics: &[Diagnostic], locator: Locator<'_>, style: Style) -> Self {
        let messages = Message::all(diagnostics, locator.clone(), style);
        let mut renderer = Snippets::new("input", locator, style);
        let snippets = diagnostics.iter().map(|diagnostic| renderer.render(diagnostic)).collect();
        Self { messages, snippets }
    }
}

/// Why a workbench did not do as it was asked. It has not changed.
pub(crate) enum WorkbenchError {
    /// What is wrong with some text.
    Diagnostics(RenderedDiagnostics),
    /// A reason that has no place in a text.
    Message(Text),
}

impl From<RenderedDiagnostics> for WorkbenchError {
    fn from(diagnostics: RenderedDiagnostics) -> Self {
        Self::Diagnostics(diagnostics)
    }
}

impl From<Text> for WorkbenchError {
    fn from(reason: Text) -> Self {
        Self::Message(reason)
    }
}
