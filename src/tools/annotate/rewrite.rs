//! Puts new notes into a record's text, in place of the old ones.

use std::collections::{BTreeMap, HashMap};

use super::old_notes::{OldNote, OldNotes, is_at_line_start};
use super::wording;
use crate::text::{Chunk, Span};

/// The note that is to stand above one mistake.
pub(super) struct NewNote {
    /// Where the mistaken move starts.
    pub(super) offset: usize,
    pub(super) comment: String,
    /// A `try` of a better move, if one was found.
    pub(super) variation: Option<String>,
    /// A `try` of the mistake and of what follows it, if there is anything to show.
    pub(super) punishment: Option<String>,
}

/// The new text for each of some spans of a record. An empty text removes the span's line.
type Replacements = BTreeMap<Span, String>;

/// The record, with the comments above its `game` line, without its old notes and with the new.
pub(super) fn replace_notes(chunk: &Chunk, old: &OldNotes, new: Vec<NewNote>) -> String {
    let source = chunk.own_text();
    let mut replacements: Replacements = old.spans().map(|span| (span, String::new())).collect();
    let old_by_move: HashMap<usize, &OldNote> =
        old.notes.iter().filter_map(|note| Some((note.next_move?, note))).collect();
    for note in new {
        let old_note = old_by_move.get(&note.offset).copied();
        place(note, old_note, source, &mut replacements);
    }
    let mut text = lead_without_summary(chunk);
    apply(&replacements, source, &mut text);
    text
}

/// Writes a note over the same move's old note, so that the user's remarks on that one stay beside
/// it. Whatever has no such place goes directly above the move.
fn place(note: NewNote, old: Option<&OldNote>, source: &str, replacements: &mut Replacements) {
    let mut above_move = String::new();
    match old {
        Some(old) if !old.is_edited => {
            replacements.insert(old.comment, note.comment);
        }
        // The user has added to a comment that is still true.
        Some(old) if old.comment.of(source).starts_with(&note.comment) => {}
        _ => above_move = note.comment + "\n",
    }
    let variations = [
        (note.variation, old.and_then(|old| old.variation)),
        (note.punishment, old.and_then(|old| old.punishment)),
    ];
    for (variation, old_span) in variations {
        let Some(variation) = variation else { continue };
        match old_span {
            Some(span) if above_move.is_empty() => {
                replacements.insert(span, variation);
            }
            _ => above_move += &(variation + "\n"),
        }
    }
    if !above_move.is_empty() {
        replacements.insert(Span::new(note.offset, note.offset), above_move);
    }
}

/// Adds `source` to `text`, with the replacements made. Each of them starts a line.
fn apply(replacements: &Replacements, source: &str, text: &mut String) {
    let mut copied = 0;
    for (span, replacement) in replacements {
        *text += &source[copied..span.start()];
        copied = span.end();
        if replacement.is_empty() {
            copied = source.len() - skip_empty_line_end(&source[copied..]).len();
            continue;
        }
        if !is_at_line_start(text) {
            text.push('\n');
        }
        *text += replacement;
    }
    *text += &source[copied..];
}

/// Skips the separators at the start of `text`, and the line end too if nothing else is before it.
fn skip_empty_line_end(text: &str) -> &str {
    let rest = text.trim_start_matches([' ', '\t', ';', ',']);
    rest.strip_prefix("\r\n").or(rest.strip_prefix(['\n', '\r'])).unwrap_or(rest)
}

/// The comments above the record's `game` line. Where no blank line parts two records, the first
/// one's old summary is among the second one's comments, and is left out here.
fn lead_without_summary(chunk: &Chunk) -> String {
    let follows_a_record = chunk.number > 1;
    let lines = chunk.lead.split_inclusive('\n');
    lines.filter(|line| !(follows_a_record && wording::is_summary(line.trim()))).collect()
}
