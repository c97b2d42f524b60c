//! The sheet of marks, as text, CSV or JSON.
//!
//! This is the last step of marking. It has a row for each student, with their points and a note on
//! what went wrong for each problem. `FileContent::is_sheet_of_marks` knows an earlier sheet by the
//! headings that are written here.

use std::collections::{BTreeMap, BTreeSet};

use super::notice::{Notice, label};
use super::students::Student;
use super::tally::ProblemTally;
use crate::model::{Datum, Row};
use crate::text::{Style, Text, joined, printable, text};
use crate::tools::problem::{Grade, Problem};
use crate::tools::table::{Printout, TableFormat};

/// How the sheet is written. CSV and JSON have the notes in columns, and text has them below.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetFormat {
    Text,
    Csv,
    Json,
}

/// The result of marking a class.
pub(crate) struct MarkSheet {
    rows: Vec<StudentMarks>,
    /// For each problem, a line on how the class did.
    pub(crate) summaries: Vec<Text>,
    /// What the teacher should read before the marks.
    pub(crate) notices: Vec<Notice>,
    /// Whether every form and archive that the teacher named could be read as they asked.
    pub(crate) is_complete: bool,
}

/// One student's row.
struct StudentMarks {
    name: String,
    /// The name for the text sheet, with an id after it if a namesake has a row too.
    distinct_name: String,
    /// One mark for each problem, in the order of the problems.
    marks: Vec<ProblemPoints>,
    files: Vec<String>,
    /// The heading and the cell of each of a form's other columns.
    carried: Vec<(String, String)>,
}

/// One student's mark for one problem.
struct ProblemPoints {
    /// The points are `None` if the solver could not decide.
    points: Option<u64>,
    note: Option<Text>,
}

impl MarkSheet {
    /// Settles each student's mark for each problem, and adds to `notices` what that turns up. With
    /// `takes_latest`, the later of two different answers counts, and otherwise neither does.
    pub(super) fn new(
        problems: &[Problem],
        students: &[Student<'_>],
        takes_latest: bool,
        mut notices: Vec<Notice>,
        is_complete: bool,
    ) -> Self {
        let mut rows: Vec<StudentMarks> = students.iter().map(StudentMarks::unmarked).collect();
        tell_namesakes_apart(&mut rows, students);
        let mut summaries = Vec::new();
        for (index, problem) in problems.iter().enumerate() {
            let mut tally = ProblemTally::new(index, takes_latest);
            for (student, row) in students.iter().zip(&mut rows) {
                let mark = tally.settle(student);
                let points = match mark.grade {
                    Grade::Right => Some(problem.points),
                    Grade::Wrong | Grade::Unfinished => Some(0),
                    Grade::Undecided => None,
                };
                row.marks.push(ProblemPoints { points, note: mark.note });
            }
            notices.extend(tally.notices());
            summaries.push(tally.summary());
        }
        Self { rows, summaries, notices, is_complete }
    }

    /// Why there is no sheet when the problems themselves are wrong.
    pub(crate) fn problems_have_errors() -> Text {
        text!(
            "the problems have errors, so nothing was marked",
            "問題に誤りがあるため、採点しません"
        )
    }

    /// Whether the solver decided every mark.
    pub(crate) fn is_decided(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.marks).all(|mark| mark.points.is_some())
    }

    pub(crate) fn render(&self, format: SheetFormat, style: Style) -> String {
        match format {
            SheetFormat::Text => {
                let mut table = self.points(&Datum::word("?"));
                for (row, student) in table.rows.iter_mut().zip(&self.rows) {
                    row.data[0] = Datum::word(&student.distinct_name);
                }
                table.columns = self.headings_in_words(style);
                table.legend = Some(self.notes_and_summaries(style));
                table.render(TableFormat::Text)
            }
            SheetFormat::Csv => self.in_full(&Datum::word("?"), style).render(TableFormat::Csv),
            SheetFormat::Json => self.in_full(&Datum::Blank, style).render(TableFormat::Json),
        }
    }

    /// The table of each student's points and total. `undecided` stands for a mark that is not
    /// known, which the total leaves out.
    fn points(&self, undecided: &Datum) -> Printout {
        let mut columns = vec!["student".to_owned()];
        columns.extend((1..=self.summaries.len()).map(|number| format!("Q{number}")));
        columns.push("total".to_owned());

        let mut rows = Vec::new();
        for student in &self.rows {
            let mut data = vec![Datum::word(&student.name)];
            for mark in &student.marks {
                data.push(mark.points.map_or_else(|| undecided.clone(), Datum::Number));
            }
            let points = student.marks.iter().filter_map(|mark| mark.points);
            data.push(Datum::Number(points.fold(0, u64::saturating_add)));
            rows.push(Row::new(data));
        }
        Printout { columns, legend: None, shape: |_| None, rows }
    }

    /// The headings of [`Self::points`] in the reader's language. CSV and JSON keep the English ones, as keys.
    fn headings_in_words(&self, style: Style) -> Vec<String> {
        let mut headings = vec![text!("student", "氏名")];
        headings.extend((0..self.summaries.len()).map(label));
        headings.push(text!("total", "合計"));
        headings.iter().map(|heading| style.say(heading)).collect()
    }

    /// The table of points, with columns for the notes, the files and all that forms carry over. A
    /// form's heading that the sheet already has, such as `total`, gets `(form)` after it.
    fn in_full(&self, undecided: &Datum, style: Style) -> Printout {
        let mut table = self.points(undecided);
        table.columns.extend((1..=self.summaries.len()).map(|number| format!("Q{number} note")));
        table.columns.push("file".to_owned());

        let mut seen = BTreeSet::new();
        let carried = self.rows.iter().flat_map(|row| &row.carried).map(|(heading, _)| heading);
        let carried: Vec<&String> = carried.filter(|heading| seen.insert(*heading)).collect();
        for &heading in &carried {
            let is_taken = table.columns.contains(heading);
            table.columns.push(if is_taken {
                format!("{heading} (form)")
            } else {
                heading.clone()
            });
        }

        for (row, student) in table.rows.iter_mut().zip(&self.rows) {
            for mark in &student.marks {
                let note = mark.note.as_ref().map(|note| style.say(note));
                row.data.push(Datum::Word(note.unwrap_or_default()));
            }
            row.data.push(Datum::Word(student.files.join("; ")));
            row.data.extend(carried.iter().map(|heading| Datum::Word(student.cell(heading))));
        }
        table
    }

    /// What follows the table in text: each student's notes, and then a line for each problem.
    fn notes_and_summaries(&self, style: Style) -> String {
        let mut lines: Vec<String> = self.rows.iter().flat_map(|row| row.notes(style)).collect();
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.extend(self.summaries.iter().map(|summary| style.say(summary)));
        joined(lines.iter().map(|line| printable(line)), "\n")
    }
}

/// Adds an id to the name of each student who shares that name with another.
fn tell_namesakes_apart(rows: &mut [StudentMarks], students: &[Student<'_>]) {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for student in students {
        *counts.entry(student.name).or_default() += 1;
    }
    for (row, student) in rows.iter_mut().zip(students) {
        if counts[student.name] > 1
            && let Some(id) = student.ids.iter().min_by_key(|id| id.kind)
        {
            row.distinct_name = format!("{} ({})", student.name, id.value);
        }
    }
}

impl StudentMarks {
    /// A student's row with their name, files and carried cells. The marks are added later.
    fn unmarked(student: &Student<'_>) -> Self {
        let mut files: Vec<String> = Vec::new();
        let mut carried = Vec::new();
        for submission in &student.submissions {
            if !files.contains(&submission.file) {
                files.push(submission.file.clone());
            }
            carried.extend(submission.carried.iter().cloned());
        }
        let name = student.name.to_owned();
        Self { distinct_name: name.clone(), name, marks: Vec::new(), files, carried }
    }

    /// What the student's rows have under one heading of a form, joined by `;`. A value that
    /// repeats the one before it is given once.
    fn cell(&self, heading: &str) -> String {
        let under = self.carried.iter().filter(|(own, cell)| own == heading && !cell.is_empty());
        let mut cells: Vec<&str> = under.map(|(_, cell)| cell.as_str()).collect();
        cells.dedup();
        cells.join("; ")
    }

    /// A line for each of the student's notes. Problems in a row that have the same note share one.
    fn notes(&self, style: Style) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, mark) in self.marks.iter().enumerate() {
            if let Some(note) = &mark.note {
                notes.push((style.say(&label(index)), style.say(note)));
            }
        }
        let mut lines = Vec::new();
        for alike in notes.chunk_by(|(_, one), (_, other)| one == other) {
            let labels = joined(alike.iter().map(|(label, _)| label), " ");
            let (_, note) = &alike[0];
            lines.push(format!("{}, {labels}: {note}", self.distinct_name));
        }
        lines
    }
}
