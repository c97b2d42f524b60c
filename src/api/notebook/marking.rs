//! Marks a class whose files Python has read.

use std::io::Cursor;

use super::{CallError, WithWarnings};
use crate::api::{Options, marking};
use crate::tools::marking::{ColumnChoice, FileContent, HandedFile, MarkingOptions, SheetFormat};

/// A class's files, and how they are to be read.
#[derive(Default)]
pub struct MarkRequest<'a> {
    /// The text of the problems.
    pub problems: &'a str,
    /// The bytes of the roster. There are none if the class has no roster.
    pub roster: &'a [u8],
    /// The files of answers.
    pub files: Vec<AnswerFile<'a>>,
    /// Pairs of what a column holds, such as `name` or `Q1`, and its heading.
    pub columns: &'a [(String, String)],
    /// Whether the later of two different answers counts.
    pub latest: bool,
}

/// A file of answers.
pub struct AnswerFile<'a> {
    /// The file's name, with any folders.
    pub path: &'a str,
    /// All that the file holds.
    pub bytes: &'a [u8],
    /// A number that is greater for a file that was changed later.
    pub modified: u64,
}

/// Gives a line of JSON for each student, and a warning wherever someone may have lost marks.
pub fn mark(request: &MarkRequest<'_>, options: &Options) -> Result<WithWarnings, CallError> {
    let mut columns = Vec::new();
    for (role, heading) in request.columns {
        columns.push(ColumnChoice::new(role, heading).map_err(|why| options.because(&why))?);
    }
    let choices = MarkingOptions { columns, takes_latest: request.latest };

    let read = |bytes: &[u8]| FileContent::read(Cursor::new(bytes), None);
    let roster = (!request.roster.is_empty()).then(|| read(request.roster));
    let limits = options.limits();
    let files = request.files.iter().take_while(|_| !limits.budget.interrupted());
    let files = files.map(|file| HandedFile {
        path: file.path.to_owned(),
        content: read(file.bytes),
        modified: file.modified,
        is_named: false,
    });

    let style = options.style();
    let problems = request.problems;
    let teachers = marking::TeachersTexts { problems, problems_file: problems, roster };
    let sheet = marking::mark(teachers, files, choices, &limits, style)?;
    let warnings = sheet.notices.iter().filter(|notice| notice.is_warning);
    Ok(WithWarnings {
        text: sheet.render(SheetFormat::Json, style),
        warnings: warnings.map(|warning| style.say(&warning.text)).collect(),
    })
}
