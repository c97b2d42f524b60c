//! Marks a class whose files the page has read.

use std::io::Cursor;

use serde::{Deserialize, Serialize};

use super::{Playground, Served};
use crate::api::error::CallError;
use crate::api::marking::{self, TeachersTexts};
use crate::search::ProgressSink;
use crate::text::{Text, quoted, text};
use crate::tools::marking::{
    ColumnChoice, FileContent, HandedFile, MarkSheet, MarkingOptions, SheetFormat,
};

/// The files of a class, and how they are to be read. Their bytes go with the request, one file
/// after another: the roster first, and then the papers in order.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ClassFiles {
    roster: Option<FileHeading>,
    papers: Vec<FileHeading>,
    /// The teacher's choices of column, a line for each, as in `Q1=First question`.
    columns: String,
    /// Whether the later of two different answers counts.
    latest: bool,
}

/// All that is known of a file besides its bytes.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FileHeading {
    path: String,
    /// How many of the request's bytes are this file's.
    length: usize,
    /// When the file was last changed, in milliseconds.
    modified: u64,
}

/// The marks of a class.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ClassMarks {
    csv: String,
    /// A line of JSON for each student.
    rows: String,
    /// Where someone may have lost marks.
    warnings: Vec<String>,
    /// How the class was read.
    notices: Vec<String>,
    /// For each question, how the class did.
    summaries: Vec<String>,
}

impl FileHeading {
    /// Reads the file from the start of `bytes`, and leaves there what follows it.
    fn take_content(&self, bytes: &mut &[u8]) -> FileContent {
        let (own, rest) = bytes.split_at(self.length.min(bytes.len()));
        *bytes = rest;
        FileContent::read(Cursor::new(own), None)
    }
}

impl Playground {
    /// Marks a class against the questions of `text`, as its students were given them.
    pub(super) fn mark(
        &self,
        text: &str,
        class: &ClassFiles,
        mut bytes: &[u8],
    ) -> Served<ClassMarks> {
        let sheet = self.questions(text);
        let options =
            MarkingOptions { columns: column_choices(&class.columns)?, takes_latest: class.latest };
        let roster = class.roster.as_ref().map(|roster| roster.take_content(&mut bytes));
        let files = class.papers.iter().map(|paper| {
            self.progress.update(&Text::verbatim(&paper.path));
            let content = paper.take_content(&mut bytes);
            HandedFile {
                path: paper.path.clone(),
                content,
                modified: paper.modified,
                is_named: false,
            }
        });

        let style = self.style();
        let teachers = TeachersTexts { problems: &sheet.for_students, problems_file: text, roster };
        let marks = marking::mark(teachers, files, options, &self.limits, style);
        let marks = marks.map_err(why_not_marked)?;
        let mut warnings = sheet.left_out;
        let mut notices = Vec::new();
        for notice in &marks.notices {
            let list = if notice.is_warning { &mut warnings } else { &mut notices };
            list.push(style.say(&notice.text));
        }
        Ok(ClassMarks {
            csv: marks.render(SheetFormat::Csv, style),
            rows: marks.render(SheetFormat::Json, style),
            warnings,
            notices,
            summaries: marks.summaries.iter().map(|summary| style.say(summary)).collect(),
        })
    }
}

/// Reads lines such as `name=Full name`.
fn column_choices(lines: &str) -> Result<Vec<ColumnChoice>, Text> {
    let mut choices = Vec::new();
    for line in lines.lines().filter(|line| !line.trim().is_empty()) {
        let Some((role, heading)) = line.split_once(['=', '＝']) else {
            let line = quoted(line);
            return Err(text!(
                "{line} chooses no column; write a line such as `Q1=First question`",
                "{line} は列の指定として読めません。`問1=見出し` のように書いてください"
            ));
        };
        choices.push(ColumnChoice::new(role.trim(), heading.trim())?);
    }
    Ok(choices)
}

/// Says why a class could not be marked, with the first error if the problems have any.
fn why_not_marked(error: CallError) -> Text {
    match error {
        CallError::Because(why) => Text::verbatim(why),
        CallError::Messages(error) => {
            let first = error.messages.iter().find(|found| found.severity == "error");
            let first = first.map_or("", |found| &found.message);
            MarkSheet::problems_have_errors().then(&Text::verbatim(first))
        }
    }
}
