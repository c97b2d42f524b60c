use crate::text::{Diagnostic, Locator, Message, Snippets, Style, Text};

/// The warnings of a change that was made, or the errors of one that was not.
#[derive(Default)]
pub(crate) struct Remarks {
    pub(crate) messages: Vec<Message>,
    /// Each with the line that it points at.
    pub(crate) drawn: String,
}

impl Remarks {
    pub(crate) fn new(diagnostics: &[Diagnostic], locator: Locator<'_>, style: Style) -> Self {
        let messages = Message::all(diagnostics, locator.clone(), style);
        let mut snippets = Snippets::new("input", locator, style);
        Self {
            messages,
            drawn: diagnostics.iter().map(|diagnostic| snippets.render(diagnostic)).collect(),
        }
    }
}

/// Why a workbench did not do as it was asked. It has not changed.
pub(crate) enum Objection {
    /// What is wrong with some text.
    Remarks(Remarks),
    Because(Text),
}

impl From<Remarks> for Objection {
    fn from(remarks: Remarks) -> Self {
        Self::Remarks(remarks)
    }
}

impl From<Text> for Objection {
    fn from(why: Text) -> Self {
        Self::Because(why)
    }
}
