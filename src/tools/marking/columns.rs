//! Decides which columns of a spreadsheet give names, ids and answers.
//!
//! `headings` judges one heading alone. This file weighs the columns against each other, by their
//! headings, their cells and the teacher's choices. Forms of answers and rosters are both read so.

use std::collections::BTreeSet;

use super::headings::{ColumnKind, HeadingFit, classify, normalised};
use super::identity::{IdKind, Identity};
use super::paper::{PaperReader, PaperSource, is_whole_paper, question_label};
use super::spreadsheet::{Spreadsheet, cell};
use crate::text::{Text, quoted, text};
use crate::tools::problem::Problem;

/// So many cells of a column are read to see whether it holds answers.
const SAMPLED_CELLS: usize = 30;

/// A teacher's own word on what a column holds, which overrules its heading.
#[derive(Clone)]
pub(crate) struct ColumnChoice {
    pub(super) kind: ColumnKind,
    pub(super) heading: String,
}

impl ColumnChoice {
    /// Reads a choice such as that of `--column Q1=first`. `role` is `name`, `id`, or a problem's
    /// label such as `Q1`, and `heading` is the column's heading or the start of it.
    pub(crate) fn new(role: &str, heading: &str) -> Result<Self, Text> {
        let kind = match (normalised(role).as_str(), question_label(role)) {
            ("name" | "氏名", _) => ColumnKind::Name,
            ("id", _) => ColumnKind::Id(IdKind::Number),
            (_, Some(label)) if label.number > 0 && label.rest.trim().is_empty() => {
                ColumnKind::Problem(label.number - 1, HeadingFit::Exact)
            }
            _ => {
                let role = quoted(role);
                return Err(text!(
                    "a column can be chosen for `name`, `id` or a problem such as `Q1`, and not for {role}",
                    "列を指定できるのは `name`、`id` と `Q1` のような問題で、{role} には指定できません"
                ));
            }
        };
        Ok(Self { kind, heading: heading.to_owned() })
    }

    /// The indices of the `choices` that name one of these headings. A choice that no spreadsheet
    /// meets is reported to the teacher.
    pub(super) fn met_by(choices: &[Self], headings: &[String]) -> Vec<usize> {
        let is_met = |index: &usize| !choices[*index].columns_in(headings).is_empty();
        (0..choices.len()).filter(is_met).collect()
    }

    /// The columns that have this heading, or else the only one whose heading starts so.
    pub(super) fn columns_in(&self, headings: &[String]) -> Vec<usize> {
        let wanted = normalised(&self.heading);
        let headings: Vec<String> = headings.iter().map(|heading| normalised(heading)).collect();
        let all = 0..headings.len();
        let equal: Vec<usize> = all.clone().filter(|&column| headings[column] == wanted).collect();
        if !equal.is_empty() {
            return equal;
        }
        let longer: Vec<usize> = all
            .filter(|&column| headings[column].starts_with(&wanted))
            .filter(|&column| !is_derived(&headings[column], &headings))
            .collect();
        if longer.len() == 1 { longer } else { Vec::new() }
    }
}

/// How well a row would serve as the headings. Scores are compared field by field, so an earlier
/// field outweighs all the later ones. They find the headings below a title, and a CSV file's
/// separator.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HeadingScore {
    /// How many of the teacher's choices of column name a cell of the row.
    choices_met: usize,
    /// Whether some cell would head a column of names, student numbers or addresses.
    names_students: bool,
    /// How many different problems the cells mention.
    problems: usize,
    has_time: bool,
}

impl HeadingScore {
    pub(super) fn of(row: &[String], problems: &[Problem], choices: &[ColumnChoice]) -> Self {
        let mut names_students = false;
        let mut mentioned = BTreeSet::new();
        let mut has_time = false;
        for heading in row.iter().filter(|cell| !is_whole_paper(cell)) {
            match classify(heading, problems) {
                ColumnKind::Problem(index, _) => _ = mentioned.insert(index),
                ColumnKind::Name | ColumnKind::GivenName | ColumnKind::FamilyName => {
                    names_students = true;
                }
                ColumnKind::Id(IdKind::Number | IdKind::Email) => names_students = true,
                ColumnKind::Time => has_time = true,
                _ => {}
            }
        }
        let choices_met = ColumnChoice::met_by(choices, row).len();
        Self { choices_met, names_students, problems: mentioned.len(), has_time }
    }

    /// Whether the row must be a form's headings, even in a file that is not named as one.
    pub(super) fn is_surely_a_form(&self) -> bool {
        self.choices_met > 1 || (self.names_students && self.problems > 0)
    }
}

/// What each column of one spreadsheet is taken for.
pub(super) struct Columns<'a> {
    pub(super) sheet: &'a Spreadsheet,
    pub(super) kinds: Vec<ColumnKind>,
    /// Whether the teacher has said what the column holds.
    is_chosen: Vec<bool>,
}

/// One way in which a spreadsheet gives names: the index of one column, or of two whose cells are
/// joined in this order, such as `First name` and `Last name`.
pub(super) type NameColumns = Vec<usize>;

impl<'a> Columns<'a> {
    pub(super) fn of(
        sheet: &'a Spreadsheet,
        problems: &[Problem],
        choices: &[ColumnChoice],
    ) -> Self {
        let headings: Vec<String> =
            sheet.headings.iter().map(|heading| normalised(heading)).collect();
        let mut kinds = Vec::new();
        for heading in &headings {
            kinds.push(match classify(heading, problems) {
                ColumnKind::Problem(..) if is_derived(heading, &headings) => ColumnKind::Grading,
                _ if is_derived(heading, &headings) => ColumnKind::Other,
                kind => kind,
            });
        }
        // The `ID` of Microsoft Forms counts responses, and is no student's.
        if is_microsoft_form(&kinds, &headings) {
            kinds[0] = ColumnKind::Other;
        }

        let mut is_chosen = vec![false; kinds.len()];
        for choice in choices {
            for column in choice.columns_in(&sheet.headings) {
                kinds[column] = choice.kind;
                is_chosen[column] = true;
            }
        }
        Self { sheet, kinds, is_chosen }
    }

    /// The columns whose numbers or addresses can stand in for names.
    pub(super) fn ids(&self) -> Vec<usize> {
        let kinds = [IdKind::Number, IdKind::Email];
        kinds.into_iter().flat_map(|kind| self.of_kind(ColumnKind::Id(kind))).collect()
    }

    /// The indices of the columns of one kind, from left to right.
    pub(super) fn of_kind(&self, kind: ColumnKind) -> Vec<usize> {
        (0..self.kinds.len()).filter(|&column| self.kinds[column] == kind).collect()
    }

    /// Each way in which the spreadsheet gives names, from the likeliest on. If the teacher has
    /// chosen columns for the name, only those count, and two with different headings are the two
    /// parts of one name.
    pub(super) fn names(&self) -> Vec<NameColumns> {
        let mut whole = self.of_kind(ColumnKind::Name);
        let chosen: Vec<usize> = whole.iter().copied().filter(|&c| self.is_chosen[c]).collect();
        let is_one_heading =
            |pair: &[usize]| self.sheet.headings[pair[0]] == self.sheet.headings[pair[1]];
        match chosen.len() {
            0 => {}
            2 if !is_one_heading(&chosen) => return vec![chosen],
            _ => return chosen.into_iter().rev().map(|column| vec![column]).collect(),
        }

        let mut given = self.of_kind(ColumnKind::GivenName).first().copied();
        let family = self.of_kind(ColumnKind::FamilyName).first().copied();
        // Beside `名字` or `Surname`, a plain `名前` or `Name` is the given name.
        if given.is_none() && family.is_some() {
            given = whole.pop();
        }
        let mut ways: Vec<NameColumns> = whole.into_iter().map(|column| vec![column]).collect();
        // Under an English heading the given name comes first, and under a Japanese one last.
        match (given, family) {
            (Some(given), Some(family)) if self.sheet.headings[family].is_ascii() => {
                ways.push(vec![given, family]);
            }
            (Some(given), Some(family)) => ways.push(vec![family, given]),
            (Some(only), None) | (None, Some(only)) => ways.push(vec![only]),
            (None, None) => {}
        }
        ways.retain(|way| way.iter().any(|&column| self.sheet.filled(column).next().is_some()));

        // Microsoft Forms puts the account's name before the one that the teacher asked for.
        let is_accounts = |way: &NameColumns| {
            ["name", "名前"].contains(&normalised(&self.sheet.headings[way[0]]).as_str())
        };
        if ways.len() > 1 && is_accounts(&ways[0]) {
            ways.rotate_left(1);
        }
        ways
    }

    /// The name that some columns give in a row, with the row's ids. The name may be empty.
    pub(super) fn identity(&self, row: &[String], names: &[usize]) -> Identity {
        let mut identity = match *names {
            [column] => Identity::named(cell(row, column)),
            [first, second] => Identity::in_two_parts(cell(row, first), cell(row, second)),
            _ => Identity::default(),
        };
        for (column, kind) in self.kinds.iter().enumerate() {
            if let ColumnKind::Id(kind) = kind {
                identity.add_id(*kind, &self.sheet.headings[column], cell(row, column));
            }
        }
        identity
    }

    /// The headings of some columns, for a message.
    pub(super) fn quoted(&self, columns: &[usize]) -> Text {
        let headings =
            columns.iter().map(|&column| Text::verbatim(self.sheet.quoted_heading(column)));
        Text::join(headings, &text!(" and ", " と "))
    }

    /// The column that answers the problem with this index, and any others with the same heading.
    /// A form that branches repeats a question, and each student fills in one of them.
    pub(super) fn answers(&self, index: usize, problem: &Problem) -> Vec<usize> {
        let mut candidates = Vec::new();
        for (column, kind) in self.kinds.iter().enumerate() {
            if let ColumnKind::Problem(about, fit) = *kind
                && about == index
            {
                candidates.push((column, fit));
            }
        }
        if let [(column, fit)] = candidates[..]
            && fit != HeadingFit::AsksForComment
        {
            return vec![column];
        }

        let mut ranked = Vec::new();
        for (column, fit) in candidates {
            let cells: Vec<&str> = self.sheet.filled(column).take(SAMPLED_CELLS).collect();
            let filled = cells.len();
            let readable = cells.iter().filter(|cell| problem.can_read(cell)).count();
            // A column that seems to ask for comments counts only if most of it reads as answers.
            if fit == HeadingFit::AsksForComment && 2 * readable <= filled {
                continue;
            }
            let rank = AnswerRank {
                is_chosen: self.is_chosen[column],
                is_response: fit == HeadingFit::Response,
                is_filled_in: filled > 0 && fit != HeadingFit::AsksForComment,
                fit,
                readable,
                leftmost: std::cmp::Reverse(column),
            };
            ranked.push((rank, column));
        }
        let Some((_, best)) = ranked.into_iter().max() else { return Vec::new() };
        let headings = &self.sheet.headings;
        (0..headings.len()).filter(|&column| headings[column] == headings[best]).collect()
    }

    /// A column with another heading that fits the same problem just as well as the column `taken`
    /// for its answers. The teacher is warned of it, unless they chose `taken` themselves.
    pub(super) fn rival_of(&self, taken: usize) -> Option<usize> {
        if self.is_chosen[taken] {
            return None;
        }
        let headings = &self.sheet.headings;
        let alike = self.of_kind(self.kinds[taken]);
        alike.into_iter().find(|&column| headings[column] != headings[taken])
    }

    /// The columns that are no problem's own, but into which students have pasted whole records, or
    /// answers with labels such as `Q1 25`.
    pub(super) fn pasted(&self, problems: &[Problem], reader: &PaperReader) -> Vec<usize> {
        // Labels count from 1, so `Q0` wraps round to an index that no problem has.
        let has_answer = |cell: &str| {
            let papers = reader.read(cell, PaperSource::File);
            papers.iter().flat_map(|paper| &paper.sections).any(|section| {
                let labelled =
                    section.label.and_then(|number| problems.get(number.wrapping_sub(1)));
                section.is_record || labelled.is_some_and(|problem| problem.can_read(&section.text))
            })
        };
        let mut columns = self.of_kind(ColumnKind::Other);
        columns.retain(|&column| self.sheet.filled(column).take(SAMPLED_CELLS).any(has_answer));
        columns
    }
}

/// How likely a column is to be the one that answers its problem. The fields are in order of weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AnswerRank {
    is_chosen: bool,
    /// Whether the heading is like `Response 2`. Such a column wins even if it is empty, since the
    /// `Question 2` beside it is filled with the text of the question.
    is_response: bool,
    is_filled_in: bool,
    fit: HeadingFit,
    /// How many of its first cells can be read as answers.
    readable: usize,
    leftmost: std::cmp::Reverse<usize>,
}

/// Whether a quiz has made this heading from another of the `headings`, as Google Forms does for
/// `Q1 [Score]` and Microsoft Forms for `Points - Q1`. This holds in whatever language.
fn is_derived(heading: &str, headings: &[String]) -> bool {
    let is_heading = |base: &str| headings.iter().any(|other| other == base.trim());
    let has_suffix = heading.ends_with(']')
        && heading.rsplit_once('[').is_some_and(|(base, _)| !base.is_empty() && is_heading(base));
    let has_prefix = heading.split_once(" - ").is_some_and(|(_, base)| is_heading(base));
    has_suffix || has_prefix
}

/// Whether the columns start as those of Microsoft Forms do: `ID`, some times, `Email` and `Name`.
fn is_microsoft_form(kinds: &[ColumnKind], headings: &[String]) -> bool {
    let starts_with_id = headings.first().is_some_and(|first| first == "id");
    let goes_on = matches!(
        kinds,
        [_, ColumnKind::Time, ColumnKind::Time, ..]
            | [_, ColumnKind::Id(IdKind::Email), ColumnKind::Name, ..]
    );
    starts_with_id && goes_on
}
