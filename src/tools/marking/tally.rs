//! Settles each student's mark for each problem, and sums up how the class did.
//!
//! Each answer has been marked already, but a student may have given several to one problem, or
//! none. `MarkSheet` makes a tally for each problem, and passes every student through it.

use std::collections::BTreeMap;

use super::notice::{Notice, label, listed};
use super::students::Student;
use crate::text::{Remedy, Text, counted, quoted, text};
use crate::tools::problem::{Grade, Legibility, Mark, MarkedAnswer, no_answer, several_answers};

/// So many of the commonest wrong answers are given for each problem.
const COMMONEST: usize = 3;
/// The most strays that the note for a blank answer names. A stray is something that the student
/// handed in and that answers no problem, such as a line with no label.
const STRAYS_NOTED: usize = 3;

/// How the class did on one problem. Its `index` is that problem's place on the sheet, from 0.
pub(super) struct ProblemTally<'a> {
    index: usize,
    /// Whether the later of two different answers counts. Otherwise neither does.
    takes_latest: bool,
    students: usize,
    solved: usize,
    /// How many students gave each wrong answer.
    wrong: BTreeMap<&'a str, usize>,
    /// The students who gave two different answers.
    changed_their_minds: Vec<&'a str>,
    /// The students whose answer could not be read, each with that answer.
    unreadable: Vec<String>,
}

impl<'a> ProblemTally<'a> {
    pub(super) fn new(index: usize, takes_latest: bool) -> Self {
        Self {
            index,
            takes_latest,
            students: 0,
            solved: 0,
            wrong: BTreeMap::new(),
            changed_their_minds: Vec::new(),
            unreadable: Vec::new(),
        }
    }

    /// Gives a student's mark for the problem, and counts it.
    pub(super) fn settle(&mut self, student: &Student<'a>) -> Mark {
        self.students += 1;
        let answers = self.answers_of(student);
        let Some(&latest) = answers.last() else { return self.mark_for_blank(student) };

        let is_same = |other: &&MarkedAnswer| {
            other.spelling == latest.spelling && other.mark.grade == latest.mark.grade
        };
        if !answers.iter().all(is_same) {
            self.changed_their_minds.push(student.name);
            if !self.takes_latest {
                return Mark::wrong(several_answers());
            }
        }

        match latest.mark.grade {
            Grade::Right => self.solved += 1,
            Grade::Wrong | Grade::Unfinished => {
                *self.wrong.entry(&latest.spelling).or_default() += 1
            }
            Grade::Undecided => {}
        }
        if latest.legibility != Legibility::Read {
            self.unreadable.push(format!("{} {}", student.name, quoted(&latest.spelling)));
        }
        latest.mark.clone()
    }

    /// A student's answers to the problem, from the earliest to the latest. A remark such as
    /// `Q2 was hard` counts as an answer only if there is no other.
    fn answers_of(&self, student: &Student<'a>) -> Vec<&'a MarkedAnswer> {
        let mut submissions = student.submissions.clone();
        submissions.sort_by(|one, other| one.order.cmp(&other.order));
        let all = submissions.into_iter().flat_map(|submission| &submission.answers);
        let own = all.filter(|(index, _)| *index == self.index).map(|(_, answer)| answer);
        let (remarks, answers): (Vec<_>, Vec<_>) =
            own.partition(|answer| answer.legibility == Legibility::Remark);
        if answers.is_empty() { Vec::from_iter(remarks.last().copied()) } else { answers }
    }

    /// The mark for a problem that a student has not answered. Its note names whatever they handed
    /// in that may have been meant for it.
    fn mark_for_blank(&self, student: &Student<'_>) -> Mark {
        let submissions = &student.submissions;
        if submissions.is_empty() {
            return Mark::wrong(text!("nothing was handed in", "提出がありません"));
        }
        // A miss is a record that seems meant for the problem but cannot count. Its note says why.
        let mut misses = submissions.iter().flat_map(|submission| &submission.misses);
        if let Some((_, mark)) = misses.find(|(index, _)| *index == self.index) {
            return mark.clone();
        }
        let strays = submissions.iter().flat_map(|submission| &submission.strays);
        let parts = [no_answer()].into_iter().chain(strays.take(STRAYS_NOTED).cloned());
        Mark::wrong(Text::join(parts, &text!("; ", "。")))
    }

    /// Names the students whose marks a teacher may want to look at.
    pub(super) fn notices(&self) -> Vec<Notice> {
        let label = label(self.index);
        let mut notices = Vec::new();
        if !self.unreadable.is_empty() {
            let answers = listed(&self.unreadable);
            notices.push(Notice::warning(text!(
                "these answers to {label} cannot be read, and earn nothing: {answers}",
                "{label} の次の解答は読めないため、0 点にしました: {answers}";
                label, answers
            )));
        }
        if self.changed_their_minds.is_empty() {
            return notices;
        }
        let names = listed(&self.changed_their_minds);
        if self.takes_latest {
            notices.push(Notice::info(text!(
                "{label} has different answers from {names}, and the latest counts",
                "{label} に異なる解答があるため、最後のものを採点しました（{names}）";
                label, names
            )));
        } else {
            let warning = text!(
                "{label} has different answers from {names}, which earn nothing",
                "{label} に異なる解答があるため、0 点にしました（{names}）";
                label, names
            );
            notices.push(Notice::warning(warning.advising(Remedy::LatestAnswer, |option| {
                text!("`{option}` takes the later", "`{option}` を付けると後の解答を採点します")
            })));
        }
        notices
    }

    /// A line that says how many solved the problem, and gives its commonest wrong answers.
    pub(super) fn summary(&self) -> Text {
        let label = label(self.index);
        let solved = self.solved;
        let students = counted(self.students as u64, "student", "人");
        let summary = text!(
            "{label}: solved by {solved} of {students}",
            "{label}: {students}中 {solved} 人が正解";
            label, students
        );

        let mut wrong: Vec<_> =
            self.wrong.iter().filter(|(answer, _)| !answer.is_empty()).collect();
        if wrong.is_empty() {
            return summary;
        }
        wrong.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let with_count = |(answer, count): (&&str, &usize)| {
            let answer = quoted(answer);
            text!("{answer} ({count})", "{answer}（{count} 人）")
        };
        let commonest =
            Text::join(wrong.into_iter().take(COMMONEST).map(with_count), &text!(", ", "、"));
        text!(
            "{summary}; commonest wrong answers: {commonest}",
            "{summary}。多かった誤答: {commonest}";
            summary, commonest
        )
    }
}
