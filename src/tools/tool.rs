//! What a front end needs to know of a tool that turns each record into a text.
//!
//! The program and the libraries each have one driver for all such tools, which reads the records,
//! reports their diagnostics and moves the text. So a new tool brings no loop of its own.

use std::fmt;

use serde::Serialize;

use crate::play::{Limits, Played};
use crate::text::{Chunk, Style, Text};

/// A job that is done on one record at a time. The type that implements it is the job's input.
pub(crate) trait Tool {
    type Output: ToolOutput;

    /// Whether the comments before a file's first record belong in the output.
    const KEEPS_PREAMBLE: bool = false;

    /// Whether the output is a whole file, to which a second record could not be added.
    fn takes_one_record(&self) -> bool {
        false
    }

    /// Does the job for one record. The comments before a file's first record give `None`.
    ///
    /// What is wrong with the record, or is left undecided, is in the output's diagnostics. An
    /// error says that the request does not suit the record's game.
    fn run(
        &self,
        chunk: &Chunk,
        limits: &Limits,
        style: Style,
    ) -> Result<Option<Self::Output>, Text>;
}

/// What a [`Tool`] made of one record. It serializes as the keys that it adds to the record's
/// report in JSON.
pub(crate) trait ToolOutput: Serialize {
    /// The record as it was played, with its diagnostics.
    fn played(&self) -> &Played;

    /// Whether the tool gave what it was asked for. If not, the diagnostics say why.
    fn has_result(&self) -> bool {
        self.played().errors == 0
    }

    /// Writes a valid record's result piece by piece, since it may be too long to hold. Returns the
    /// notices that the user should be given with it.
    fn write_text(&self, out: &mut dyn fmt::Write) -> Result<Vec<Text>, fmt::Error>;
}
