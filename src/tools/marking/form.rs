//! Reads a form's responses: a spreadsheet with a row for each student, as Google Forms, Microsoft
//! Forms and Moodle export it.
//!
//! `columns` says what each column holds. This file turns each row into a marked `Submission` for
//! `Class`, and words the notices that tell the teacher how the form was read.

use super::columns::{ColumnChoice, Columns, NameColumns};
use super::headings::{ColumnKind, HeadingFit, normalised};
use super::identity::Identity;
use super::notice::{Notice, label, listed};
use super::paper::{PaperReader, PaperSource, response_label};
use super::roster::Roster;
use super::spreadsheet::{Spreadsheet, cell};
use super::submission::{Submission, SubmissionOrder};
use super::time::sortable_time;
use crate::text::{Language, Remedy, Text, quoted, text};
use crate::tools::problem::Problem;

/// A row with one of these for a name sums up the others. Moodle ends its reports with one.
const SUMMARY_NAMES: [&str; 8] =
    ["total", "average", "overall average", "group average", "合計", "平均", "全平均", "全体平均"];

/// A spreadsheet whose columns have been made out.
pub(super) struct ResponseForm<'a> {
    problems: &'a [Problem],
    reader: &'a PaperReader,
    columns: Columns<'a>,
    /// The ways to name a row. The later ones serve where the first is left blank.
    names: Vec<NameColumns>,
    /// For each problem, the columns that answer it.
    answers: Vec<Vec<usize>>,
    /// The columns into which students have pasted a whole text, with labels such as `Q1` in it.
    pasted: Vec<usize>,
    /// The columns that are copied to the sheet of marks.
    carried: Vec<usize>,
}

impl<'a> ResponseForm<'a> {
    /// Makes out the columns. An error says that none of them holds answers.
    pub(super) fn new(
        sheet: &'a Spreadsheet,
        problems: &'a [Problem],
        reader: &'a PaperReader,
        choices: &[ColumnChoice],
        roster: &Roster,
    ) -> Result<Self, Text> {
        let columns = Columns::of(sheet, problems, choices);
        let answers = problems.iter().enumerate();
        let answers: Vec<_> =
            answers.map(|(index, problem)| columns.answers(index, problem)).collect();
        let pasted = columns.pasted(problems, reader);
        if pasted.is_empty() && answers.iter().all(Vec::is_empty) {
            return Err(no_answers(sheet));
        }

        // The roster knows best which of two columns has the real names.
        let mut names = columns.names();
        names.sort_by_cached_key(|way| {
            let identities = sheet.rows.iter().map(|row| columns.identity(row, way));
            std::cmp::Reverse(identities.filter(|identity| roster.has_name(identity)).count())
        });

        let mut form =
            Self { problems, reader, columns, names, answers, pasted, carried: Vec::new() };
        form.carried =
            (0..sheet.headings.len()).filter(|&column| form.is_carried(column)).collect();
        Ok(form)
    }

    /// Whether a column is copied to the sheet of marks. The answers and the main column of names
    /// are not, nor are a learning system's own marks, its model answers, or the text of a
    /// question.
    fn is_carried(&self, column: usize) -> bool {
        if self.is_marked(column) || self.names.first() == Some(&vec![column]) {
            return false;
        }
        match self.columns.kinds[column] {
            ColumnKind::Grading => false,
            ColumnKind::Problem(index, HeadingFit::Exact) => {
                let response = ColumnKind::Problem(index, HeadingFit::Response);
                !self.columns.kinds.contains(&response)
            }
            _ => true,
        }
    }

    /// Whether a column's cells are marked as answers.
    fn is_marked(&self, column: usize) -> bool {
        let answers_problem = match self.columns.kinds[column] {
            ColumnKind::Problem(index, _) => self.answers[index].contains(&column),
            _ => false,
        };
        answers_problem || self.pasted.contains(&column)
    }

    /// Marks each row. One that gives no name has an empty one, for the caller to fill in. `order`
    /// is the form's place among all that was handed in, and each row gets a place within it.
    pub(super) fn submissions(
        &self,
        order: &SubmissionOrder,
        notices: &mut Vec<Notice>,
    ) -> Vec<Submission> {
        let times = self.times();
        let mut submissions = Vec::new();
        for (index, row) in self.columns.sheet.rows.iter().enumerate() {
            let identity = self.identity(row);
            if SUMMARY_NAMES.contains(&normalised(&identity.name).as_str()) {
                let name = quoted(&identity.name);
                notices.push(Notice::info(text!(
                    "the row {name} is no student, and is passed over",
                    "{name} の行は生徒ではないため、読み飛ばしました"
                )));
                continue;
            }
            if row.iter().skip(self.columns.kinds.len()).any(|cell| !cell.is_empty()) {
                let name = quoted(&identity.name);
                notices.push(Notice::warning(text!(
                    "the row of {name} has more cells than there are headings, and those are not marked",
                    "{name} の行には見出しより多くのセルがあり、余った分は採点していません"
                )));
            }
            let time = times.as_ref().map_or(0, |(_, times)| times[index]);
            let order = order.of_part(time, index);
            let mut submission = Submission { identity, order, ..Submission::default() };
            self.mark_row(row, &mut submission);
            self.carry_row(row, &mut submission);
            if submission.identity.name.is_empty() {
                submission.identity.name = self.id_for_a_name(row).to_owned();
            }
            submissions.push(submission);
        }
        submissions
    }

    /// A row's ids, and its name from the first of `names` that the student filled in.
    fn identity(&self, row: &[String]) -> Identity {
        let mut ways = self.names.iter().map(|way| self.columns.identity(row, way));
        let named = ways.find(|identity| !identity.name.is_empty());
        named.unwrap_or_else(|| self.columns.identity(row, &[]))
    }

    /// The number or address that stands in for a row's missing name. It is empty if there is none.
    fn id_for_a_name<'r>(&self, row: &'r [String]) -> &'r str {
        let mut ids = self.columns.ids().into_iter().map(|column| cell(row, column));
        ids.find(|id| Identity::is_real_id(id)).unwrap_or_default()
    }

    /// Marks a row's answers into `submission`. If that has no name, a `name` line in one of the
    /// cells gives it one.
    fn mark_row(&self, row: &[String], submission: &mut Submission) {
        let mut papers = Vec::new();
        for (index, columns) in self.answers.iter().enumerate() {
            for &column in columns {
                // A cell may repeat its own label, as in `Answer 2: 25`.
                let typed = match response_label(cell(row, column)) {
                    Some(own) if own.number == index + 1 && !own.rest.trim().is_empty() => own.rest,
                    _ => cell(row, column),
                };
                for paper in self.reader.read(typed, PaperSource::Cell) {
                    submission.add_cell(&paper, index, self.problems);
                    papers.push(paper);
                }
            }
        }
        for &column in &self.pasted {
            for paper in self.reader.read(cell(row, column), PaperSource::File) {
                submission.add_paper(&paper, self.problems);
                papers.push(paper);
            }
        }

        let pasted_name = papers.iter().find_map(|paper| paper.name.as_deref());
        if let Some(name) = pasted_name
            && submission.identity.name.is_empty()
        {
            let ids = std::mem::take(&mut submission.identity.ids);
            submission.identity = Identity { ids, ..Identity::named(name) };
        }
    }

    /// Copies the cells that go on to the sheet of marks. A filled cell with no heading goes under
    /// one such as `column 7`.
    fn carry_row(&self, row: &[String], submission: &mut Submission) {
        let headings = &self.columns.sheet.headings;
        for column in self.carried.iter().copied().chain(headings.len()..row.len()) {
            let content = row.get(column).cloned().unwrap_or_default();
            match headings.get(column).filter(|heading| !heading.is_empty()) {
                Some(heading) => submission.carried.push((heading.clone(), content)),
                None if content.is_empty() => {}
                None => submission.carried.push((format!("column {}", column + 1), content)),
            }
        }
    }

    /// The last column that gives every row a time in a form that sorts, and those times.
    fn times(&self) -> Option<(usize, Vec<u64>)> {
        let rows = &self.columns.sheet.rows;
        for column in self.columns.of_kind(ColumnKind::Time).into_iter().rev() {
            // An unfinished attempt and a row of averages have no time, and count as earliest.
            let time = |row: &Vec<String>| match cell(row, column) {
                "" => Some(0),
                written => sortable_time(written),
            };
            if let Some(times) = rows.iter().map(time).collect::<Option<Vec<u64>>>()
                && times.iter().any(|&time| time > 0)
            {
                return Some((column, times));
            }
        }
        None
    }

    /// Says what decides which of two rows is the later. It is given only when the later of two
    /// answers counts.
    pub(super) fn order_notice(&self) -> Notice {
        match self.times() {
            Some((column, _)) => {
                let heading = self.columns.sheet.quoted_heading(column);
                Notice::info(text!(
                    "the later of two rows is told by {heading}",
                    "どの行が後かは {heading} の列で判断しました"
                ))
            }
            None => Notice::info(text!(
                "it has no times whose order is certain, so a lower row counts as later",
                "順序の確かな日時がないため、下の行ほど後の解答とみなしました"
            )),
        }
    }

    /// Says which column was taken for what, and warns of what was not found.
    pub(super) fn notices(&self, submissions: &[Submission]) -> Vec<Notice> {
        let mut notices = vec![Notice::info(self.reading())];
        let unnamed = submissions.iter().filter(|row| row.identity.name.is_empty()).count();
        if unnamed > 0 {
            let warning = text!(
                "no name is given in {unnamed} of its rows, so the sheet numbers those",
                "氏名のない行が {unnamed} 行あり、代わりに番号を付けました"
            );
            notices.push(Notice::warning(warning.advising(Remedy::NamedColumn, |option| {
                text!(
                    "`{option}` can give the heading for `name`",
                    "`{option}` で `name` の列の見出しを指定できます"
                )
            })));
        }
        notices
            .extend(self.answers.iter().filter_map(|columns| self.rival_notice(*columns.first()?)));
        let unanswered = (0..self.problems.len()).filter(|&index| {
            let mut answers = submissions.iter().flat_map(|row| &row.answers);
            self.answers[index].is_empty() && !answers.any(|(answered, _)| *answered == index)
        });
        let labels: Vec<Text> = unanswered.map(label).collect();
        if let Some(first) = labels.first() {
            let [english, japanese] = [Language::English, Language::Japanese].map(|language| {
                let labels: Vec<&str> = labels.iter().map(|label| label.get(language)).collect();
                listed(&labels).get(language).to_owned()
            });
            let labels = Text::new(english, japanese);
            let warning =
                text!("no column answers {labels}", "{labels} の解答の列がありません"; labels);
            notices.push(Notice::warning(warning.advising(Remedy::NamedColumn, |option| {
                text!(
                                   "`{option}` can give the heading for `{first}`",
                                   "`{option}` で `{first}` の列の見出しを指定できます";
                first
                               )
            })));
        }
        notices
    }

    /// Warns if another column's heading fits a problem just as well as the one that was taken.
    fn rival_notice(&self, taken: usize) -> Option<Notice> {
        let rival = self.columns.rival_of(taken)?;
        let taken = self.columns.sheet.quoted_heading(taken);
        let rival = self.columns.sheet.quoted_heading(rival);
        let warning = text!(
            "{taken} is marked, but the answers could as well be in {rival}",
            "{taken} の列を採点しましたが、解答は {rival} の列かもしれません"
        );
        Some(Notice::warning(warning.advising(Remedy::NamedColumn, |option| {
            text!("`{option}` can say which", "`{option}` で列を指定できます")
        })))
    }

    /// Tells the teacher how the form was read: a line for the names, one for each problem, and one
    /// for the columns that are not marked.
    fn reading(&self) -> Text {
        let columns = &self.columns;
        let mut lines = vec![text!("this is read as a form", "フォームの回答として読みました")];
        let names = self.names.first().cloned().unwrap_or_else(|| columns.ids());
        if !names.is_empty() {
            let headings = columns.quoted(&names);
            lines.push(text!("names are in {headings}", "氏名は {headings} の列"; headings));
        }
        for (index, answers) in self.answers.iter().enumerate() {
            if let Some(&column) = answers.first() {
                let label = label(index);
                let heading = columns.sheet.quoted_heading(column);
                lines.push(text!("{label} is answered in {heading}", "{label} の解答は {heading} の列"; label));
            }
        }
        if !self.pasted.is_empty() {
            let headings = columns.quoted(&self.pasted);
            lines.push(text!(
                "answers with their labels are in {headings}",
                "番号付きの解答は {headings} の列";
                headings
            ));
        }
        let unmarked: Vec<String> = (0..columns.kinds.len())
            .filter(|column| !self.is_marked(*column) && !names.contains(column))
            .filter(|&column| !columns.sheet.headings[column].is_empty())
            .map(|column| columns.sheet.quoted_heading(column))
            .collect();
        if !unmarked.is_empty() {
            let headings = listed(&unmarked);
            lines.push(
                text!("these are not marked: {headings}", "採点しない列は {headings}"; headings),
            );
        }
        Text::join(lines, &Text::verbatim("\n"))
    }
}

/// Why a spreadsheet with no column of answers cannot be read.
fn no_answers(sheet: &Spreadsheet) -> Text {
    let headings: Vec<String> =
        (0..sheet.headings.len()).map(|column| sheet.quoted_heading(column)).collect();
    let headings = listed(&headings);
    let why = text!(
        "none of its headings ({headings}) is a label such as `Q1`, or a problem's title",
        "見出し（{headings}）の中に、`問1` のような番号も問題の題名もありません";
        headings
    );
    why.advising(Remedy::NamedColumn, |option| {
        text!(
            "`{option}` can give the headings for `name`, `Q1` and so on",
            "`{option}` で、`name` や `Q1` の列の見出しを指定できます"
        )
    })
}
