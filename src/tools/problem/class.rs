//! Gathers a class's papers by student.

use std::collections::BTreeMap;
use std::path::Path;

use super::paper::Paper;
use super::sheet::SheetRow;
use super::{Grade, Mark, Problem, Sheet, form};
use crate::text::{Folded, Style, Text, text};

/// Everyone who is on the roster or has handed something in, in that order.
pub(crate) struct Class {
    problems: Vec<Problem>,
    students: Vec<Student>,
    /// The indices of the students who have each name, as [`spelling`] gives it.
    by_name: BTreeMap<String, Vec<usize>>,
}

struct Student {
    name: String,
    /// For one who is known only by a file's name, that file's folder. The same name in another
    /// folder is then another student, as when each has an `answers.txt`.
    folder: Option<String>,
    files: Vec<String>,
    paper: Paper,
}

/// A name without its spaces, and in one width and case.
fn spelling(name: &str) -> String {
    Folded::new(name).text().to_lowercase().replace([' ', '_'], "")
}

impl Class {
    /// `roster` is a name a line, or a spreadsheet with a column of names.
    pub(crate) fn new(problems: Vec<Problem>, roster: &str) -> Self {
        let mut class = Self { problems, students: Vec::new(), by_name: BTreeMap::new() };
        for name in form::names(roster) {
            class.student(name, None);
        }
        class
    }

    /// Marks a file, given its text or why it has none. Gives what its owner should be told was
    /// left out.
    pub(crate) fn hand_in(&mut self, file: &str, content: Result<&str, &Text>) -> Vec<Text> {
        let path = Path::new(file);
        let is_form = path.extension().is_some_and(|ending| {
            ["csv", "tsv"].iter().any(|form| ending.eq_ignore_ascii_case(form))
        });
        let (papers, is_form) = match content
            .map(|text| (text, is_form.then(|| form::responses(text, &self.problems))))
        {
            Ok((_, Some(Some(rows)))) if !rows.is_empty() => (rows, true),
            Ok((_, Some(_))) => {
                let why = text!(
                    "it has no rows under a heading such as `Q1`, or a problem's title",
                    "`問1` や問題の題名を見出しとする列に、解答の行がありません"
                );
                (vec![Paper::unreadable(&why)], false)
            }
            Ok((text, None)) => (vec![Paper::read(text, &self.problems)], false),
            Err(why) => (vec![Paper::unreadable(why)], false),
        };
        let stem = path.file_stem().map_or(file.into(), |stem| stem.to_string_lossy());
        let (stem, folder) = (
            stem.strip_suffix(".kifr").unwrap_or(&stem),
            path.parent().unwrap_or(path).to_string_lossy(),
        );
        let mut strays = Vec::new();
        for (mut paper, row) in papers.into_iter().zip(1..) {
            strays.extend(paper.strays.iter().take(3).cloned());
            let student = match paper.name.take() {
                Some(name) => self.student(name, None),
                None if is_form => self.student(format!("{stem} #{row}"), Some(&folder)),
                None => self.student(stem.to_owned(), Some(&folder)),
            };
            if !student.files.iter().any(|known| known == file) {
                student.files.push(file.to_owned());
            }
            student.paper.absorb(paper);
        }
        strays
    }

    fn student(&mut self, name: String, folder: Option<&str>) -> &mut Student {
        let namesakes = self.by_name.entry(spelling(&name)).or_default();
        let is_same = |&index: &usize| {
            self.students[index]
                .folder
                .as_deref()
                .zip(folder)
                .is_none_or(|(one, other)| one == other)
        };
        let index = namesakes.iter().copied().find(is_same).unwrap_or(self.students.len());
        if index == self.students.len() {
            namesakes.push(index);
            self.students.push(Student {
                name,
                folder: folder.map(str::to_owned),
                files: Vec::new(),
                paper: Paper::default(),
            });
        }
        &mut self.students[index]
    }

    pub(crate) fn sheet(&self, style: Style) -> Sheet {
        let absent = Mark::wrong(text!("nothing was handed in", "提出がありません"));
        let row = |student: &Student| {
            let mark = |index| {
                if student.files.is_empty() { absent.clone() } else { student.paper.mark(index) }
            };
            let score = |(index, problem): (usize, &Problem)| {
                let Mark { grade, note } = mark(index);
                let points = (grade != Grade::Undecided).then_some(if grade == Grade::Right {
                    problem.points
                } else {
                    0
                });
                (points, note.map(|note| style.say(&note)).unwrap_or_default())
            };
            SheetRow {
                student: student.name.clone(),
                marks: self.problems.iter().enumerate().map(score).collect(),
                file: student.files.join("; "),
                carried: student.paper.carried.clone(),
            }
        };
        Sheet { problems: self.problems.len(), rows: self.students.iter().map(row).collect() }
    }
}
