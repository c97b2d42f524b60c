//! A record reduced to what makes its position, without its claims, variations and comments.

use crate::play::{Context, Played, record};
use crate::syntax::{Form, Head};
use crate::text::{Chunk, Style};
use crate::tools::format::tidy;

/// A record that has been played, and some of its statements.
pub(crate) struct RecordOutline {
    pub(crate) played: Played,
    /// The `game` line and the statements that were kept, in the standard spelling. It is empty if
    /// the record has an error.
    pub(crate) text: String,
}

/// Plays a record, and keeps its settings, its main line with the strategies that it needs, and the
/// problem that it poses. The comments before a file's first record give `None`. A solution or a
/// student's answer is written on from this text.
pub(crate) fn outline(chunk: &Chunk, context: Context<'_>, style: Style) -> Option<RecordOutline> {
    keep_statements(chunk, context, style, |form| match form {
        Form::Begin(head) => !matches!(**head, Head::Try),
        Form::Setting(_) | Form::Move(_) | Form::Call(_) | Form::Ask(_) | Form::Goal(_) => true,
        _ => false,
    })
}

/// As [`outline`], but keeps only the settings. Export writes the plain moves after them.
pub(crate) fn settings_of(
    chunk: &Chunk,
    context: Context<'_>,
    style: Style,
) -> Option<RecordOutline> {
    keep_statements(chunk, context, style, |form| matches!(form, Form::Setting(_)))
}

/// Plays a record, and keeps those of its top-level statements that are wanted.
pub(crate) fn keep_statements(
    chunk: &Chunk,
    context: Context<'_>,
    style: Style,
    is_wanted: impl Fn(&Form) -> bool,
) -> Option<RecordOutline> {
    let mut kept = String::new();
    let mut end_of_last_kept = 0;
    let played = record::play_with(chunk, context, |statement, _| {
        if is_wanted(&statement.form) {
            // Statements that shared a line still do.
            let gap = &chunk.text[end_of_last_kept..statement.span.start()];
            kept += if gap.contains(['\n', '\r']) { "\n" } else { ";" };
            kept += statement.span.of(&chunk.text);
            end_of_last_kept = statement.span.end();
        }
    })?;
    let mut text = String::new();
    if played.errors == 0 {
        text = tidy(&format!("{}{kept}", played.header.of(&chunk.text)), style);
    }
    Some(RecordOutline { played, text })
}
