//! Marks a class's answers for Python and the playground, which have all the files in memory.
//! `kifu mark` has a loop of its own, which reads one file at a time.

use super::error::{CallError, Error};
use crate::play::Limits;
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Locator, Message, Records, Style, text};
use crate::tools::marking::{
    Class, FileContent, HandedFile, MarkSheet, MarkingOptions, TeachersFile,
};
use crate::tools::problem::Problem;

/// What a teacher gives, besides the students' files.
pub(super) struct TeachersTexts<'a> {
    /// The problems, as the students were given them.
    pub(super) problems: &'a str,
    /// The teacher's own file of them, which may hold more, and may lie among the answers.
    pub(super) problems_file: &'a str,
    pub(super) roster: Option<FileContent>,
}

/// Marks `files` against some problems. The teacher's own files may be among them.
pub(super) fn mark(
    teachers: TeachersTexts<'_>,
    files: impl Iterator<Item = HandedFile>,
    options: MarkingOptions,
    limits: &Limits,
    style: Style,
) -> Result<MarkSheet, CallError> {
    let content = FileContent::text(teachers.problems_file);
    let problems_file = TeachersFile { path: None, content };
    let roster_file = teachers.roster.map(|content| TeachersFile { path: None, content });
    let problems = read_problems(teachers.problems, limits, style)?;
    let class = Class::new(problems, problems_file, roster_file, options);
    let mut class = class.map_err(|why| CallError::Because(style.say(&why)))?;
    for file in files {
        class.hand_in(file);
    }
    Ok(class.sheet())
}

/// Reads the problems that a class is marked against. If any has an error, the call fails with the
/// diagnostics of them all.
fn read_problems(text: &str, limits: &Limits, style: Style) -> Result<Vec<Problem>, CallError> {
    // The text before the first record counts too, and one record more shows that there are too many.
    let chunks: Vec<Chunk> = Records::of(text).take(PROBLEMS + 2).collect();
    // The text has no file, so this word stands for a file's name.
    let name = style.say(&text!("problems", "問題"));
    let mut messages = Vec::new();
    let problems = Problem::set(chunks.iter().map(|chunk| (&*name, chunk)), limits, |checked| {
        let locator = Locator::new(&checked.chunk.text, checked.chunk.first_line);
        messages.extend(Message::all(&checked.played.diagnostics, locator, style));
    });
    match problems {
        Ok(Some(problems)) => Ok(problems),
        Ok(None) => Err(Error { messages }.into()),
        Err(why) => Err(CallError::Because(style.say(&why))),
    }
}
