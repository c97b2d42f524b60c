//! Why a line did not take effect, or why the session ends.

use crate::cli::console::CommandError;
use crate::text::Text;
use crate::tools::workbench::{RenderedDiagnostics, WorkbenchError};

/// Why a line did not take effect. The last three kinds end the session.
pub(super) enum ReplError {
    /// Diagnostics that have been drawn with their lines.
    Snippets(String),
    /// A reason that points at no place in the text.
    Message(Text),
    /// The user has answered no to a question, so there is nothing to report.
    Declined,
    /// The user has chosen to leave.
    Quit,
    /// The terminal has gone, or a signal has ended the session.
    Disconnected,
    /// Input or output has failed, and the program ends with this error.
    Fatal(CommandError),
}

pub(super) type ReplResult<T = ()> = Result<T, ReplError>;

impl From<Text> for ReplError {
    fn from(reason: Text) -> Self {
        Self::Message(reason)
    }
}

impl From<RenderedDiagnostics> for ReplError {
    fn from(diagnostics: RenderedDiagnostics) -> Self {
        Self::Snippets(diagnostics.snippets)
    }
}

impl From<WorkbenchError> for ReplError {
    fn from(error: WorkbenchError) -> Self {
        match error {
            WorkbenchError::Diagnostics(diagnostics) => diagnostics.into(),
            WorkbenchError::Message(reason) => reason.into(),
        }
    }
}

impl From<CommandError> for ReplError {
    fn from(error: CommandError) -> Self {
        Self::Fatal(error)
    }
}
