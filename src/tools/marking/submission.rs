//! What one file, or one row of a form, hands in, with each answer marked.
//!
//! `paper` has cut the student's text into sections, each with a label such as `Q1` or with none.
//! Here each section is taken to its problem and marked. Which of several answers counts is settled
//! later, in `tally`.

use super::identity::Identity;
use super::paper::{Paper, PaperSection};
use crate::text::{Text, quoted, text};
use crate::tools::problem::{Mark, MarkedAnswer, Problem, RecordMatch, match_record};

/// When something was handed in, as far as that can be told. It has a time and an index for the
/// file, and then for each part that leads to the submission, such as a file in an archive or a row
/// of a form. Orders sort from early to late, so that the latest of two answers can be found.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SubmissionOrder(Vec<(u64, usize)>);

impl SubmissionOrder {
    /// The order of a part of this file or archive. `time` is 0 if it is not known, and `index`,
    /// the part's place among the others, decides between equal times.
    pub(super) fn of_part(&self, time: u64, index: usize) -> Self {
        Self([&self.0[..], &[(time, index)]].concat())
    }
}

/// The marked answers of one student's text, or of one row of a form.
#[derive(Default)]
pub(super) struct Submission {
    pub(super) identity: Identity,
    pub(super) file: String,
    pub(super) order: SubmissionOrder,
    /// Each answer, with the index of its problem, in the order in which they were written.
    pub(super) answers: Vec<(usize, MarkedAnswer)>,
    /// The records that seem meant for a problem but cannot count. Each gives only a note.
    pub(super) misses: Vec<(usize, Mark)>,
    /// What answers no problem, or why nothing could be read.
    pub(super) strays: Vec<Text>,
    /// The heading and the cell of each of a form's other columns.
    pub(super) carried: Vec<(String, String)>,
}

impl Submission {
    /// Marks a file's answers. If there is only one problem, its answer needs no label.
    pub(super) fn add_paper(&mut self, paper: &Paper, problems: &[Problem]) {
        let needs_no_label = problems.len() == 1 && paper.sections.len() == 1;
        for section in &paper.sections {
            let is_the_answer = needs_no_label && !section.is_record;
            self.add_section(section, is_the_answer.then_some(1), problems);
        }
    }

    /// Marks a cell of the column for the problem with this index. Labels in it are heeded.
    pub(super) fn add_cell(&mut self, paper: &Paper, index: usize, problems: &[Problem]) {
        // Several records in one cell are a student's whole file, and each finds its own problem.
        let records = paper.sections.iter().filter(|section| section.is_record).count();
        for section in &paper.sections {
            let is_for_column = !section.is_record || records == 1;
            self.add_section(section, is_for_column.then_some(index + 1), problems);
        }
    }

    /// Marks a section as an answer to the problem of its label, or else to number `default`.
    fn add_section(
        &mut self,
        section: &PaperSection,
        default: Option<usize>,
        problems: &[Problem],
    ) {
        match section.label.or(default) {
            Some(number) if (1..=problems.len()).contains(&number) => {
                self.add_answer(&section.text, number - 1, problems);
            }
            Some(number) => {
                let stray =
                    text!("there is no problem {number}", "問{number} という問題はありません");
                self.strays.push(stray);
            }
            None if section.is_record => self.add_record(&section.text, problems),
            None => {
                let first_line = quoted(section.text.trim().lines().next().unwrap_or_default());
                self.strays.push(text!(
                    "{first_line} has no label such as `Q1`",
                    "{first_line} には `問1` のような番号がありません"
                ));
            }
        }
    }

    /// Marks `typed` as an answer to the problem with this index.
    fn add_answer(&mut self, typed: &str, index: usize, problems: &[Problem]) {
        let problem = &problems[index];
        // Students copy the title after the label, as in `Q2. Fewest turns: 9`. A very short title
        // is left on, since it could as well be the start of the answer.
        let title = problem.title.as_deref().filter(|title| title.chars().count() > 3);
        let after_title = title.and_then(|title| typed.trim_start().strip_prefix(title));
        let typed = match after_title {
            Some(rest) if !rest.trim().is_empty() => rest.trim_start_matches([':', '：']),
            _ => typed,
        };
        self.answers.push((index, problem.mark_answer(typed)));
    }

    /// Marks a whole record that has no label, for each problem that it is found to answer.
    fn add_record(&mut self, record: &str, problems: &[Problem]) {
        match match_record(record, problems) {
            Err(why) => self.strays.push(why),
            Ok(matches) => {
                for found in matches {
                    match found {
                        RecordMatch::Answers(index) => self.add_answer(record, index, problems),
                        RecordMatch::Misses(index, mark) => self.misses.push((index, mark)),
                    }
                }
            }
        }
    }
}
