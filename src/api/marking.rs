//! Marking a class whose files are all at hand.

use super::error::{CallError, Error};
use crate::play::Limits;
use crate::text::limits::PROBLEMS;
use crate::text::{Locator, Message, Records, Style, Text, text};
use crate::tools::problem::{Class, Problem, Sheet};

/// The marks, and a note for whatever a file held that was left out. A paper is a file's name, and
/// its text or why it has none. The teacher's own files may be among them.
pub(super) fn mark<'a>(
    sheet: &str,
    roster: &str,
    papers: impl Iterator<Item = (&'a str, Result<String, Text>)>,
    limits: &Limits,
    style: Style,
) -> Result<(Sheet, Vec<String>), CallError> {
    let (name, mut messages) = (style.say(&text!("problems", "問題")), Vec::new());
    let chunks = Vec::from_iter(Records::of(sheet).take(PROBLEMS + 2));
    let problems = Problem::set(chunks.iter().map(|chunk| (&*name, chunk)), limits, |checked| {
        let locator = Locator::new(&checked.chunk.text, checked.chunk.first_line);
        messages.extend(Message::all(&checked.played.diagnostics, locator, style));
    });
    let problems = problems.map_err(|why| CallError::Because(style.say(&why)))?;
    let mut class = Class::new(problems.ok_or(Error { messages })?, roster);
    let is_teachers = |text: &str| {
        !text.is_empty() && (text == sheet || text == roster || text.starts_with(Sheet::OPENING))
    };
    let mut strays = Vec::new();
    for (file, text) in papers.filter(|(_, text)| !text.as_deref().is_ok_and(is_teachers)) {
        let left_out = class.hand_in(file, text.as_deref());
        strays.extend(left_out.iter().map(|stray| format!("{file}: {}", style.say(stray))));
    }
    Ok((class.sheet(style), strays))
}
