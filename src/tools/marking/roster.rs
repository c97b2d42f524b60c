//! The list of a class's students.
//!
//! The teacher may give one. It sets the order of the sheet of marks, gives a row to those who
//! handed nothing in, and says which spellings of a name are one student. A student is known by
//! their index in `Roster::students`.

use std::collections::BTreeMap;

use super::columns::{ColumnChoice, Columns, HeadingScore};
use super::content::FileContent;
use super::delimited::{self, is_fence};
use super::headings::ColumnKind;
use super::identity::{IdKind, Identity, StudentId, id_key, name_key};
use super::notice::Notice;
use super::spreadsheet::{Spreadsheet, cell};
use crate::text::{FileKind, Text, counted, text};

/// The students who should hand something in. A class with no roster has an empty one.
#[derive(Default)]
pub(super) struct Roster {
    pub(super) students: Vec<Identity>,
    /// The indices of the teacher's choices of column that the roster's headings meet.
    pub(super) choices_met: Vec<usize>,
    /// The indices of the students, by the keys of their names as they are listed. A key is what
    /// `name_key` makes of a name, and namesakes share one.
    by_name: BTreeMap<String, Vec<usize>>,
    /// The indices of the students, by their names with the family name at the other end.
    by_reordered_name: BTreeMap<String, Vec<usize>>,
    /// The indices of the students, by each of their ids other than a class or a year.
    by_id: BTreeMap<String, Vec<usize>>,
}

impl Roster {
    /// Reads a spreadsheet that has a column of names, or else a name from each line.
    pub(super) fn read(
        content: &FileContent,
        choices: &[ColumnChoice],
        notices: &mut Vec<Notice>,
    ) -> Result<Self, Text> {
        let score = |row: &[String]| HeadingScore::of(row, &[], choices);

        let (sheet, lines) = match content {
            FileContent::Text { text, .. } => {
                let sheet = match delimited::best_separator(text, score) {
                    Some((separator, best)) if best > HeadingScore::default() => {
                        delimited::read(text, separator, score)?
                    }
                    _ => None,
                };
                (sheet, text.split(['\n', '\r']).map(str::to_owned).collect())
            }
            FileContent::Workbook(worksheets) => {
                let first = worksheets.iter().find(|worksheet| !worksheet.rows.is_empty());
                let rows = first.map(|worksheet| worksheet.rows.clone()).unwrap_or_default();
                let lines: Vec<String> = rows.iter().map(|row| row.join("\t")).collect();
                (Spreadsheet::under_headings(rows, score), lines)
            }
            FileContent::Archive(_) => return Err(FileKind::Zip.message()),
            FileContent::Unreadable(why) => return Err(why.clone()),
        };

        if let Some(sheet) = sheet
            && let Some(students) = students_in_columns(&sheet, choices, notices)
        {
            let choices_met = ColumnChoice::met_by(choices, &sheet.headings);
            return Ok(Self { choices_met, ..Self::of(students) });
        }
        Ok(Self::of(students_in_lines(&lines, notices)))
    }

    /// A roster of these students, indexed by name and by id.
    fn of(students: Vec<Identity>) -> Self {
        let mut roster = Self::default();
        for (index, student) in students.iter().enumerate() {
            roster.by_name.entry(name_key(&student.name)).or_default().push(index);
            if let Some(reordered) = &student.reordered {
                roster.by_reordered_name.entry(name_key(reordered)).or_default().push(index);
            }
            for id in student.ids.iter().filter(|id| id.kind != IdKind::Group) {
                roster.by_id.entry(id.value.clone()).or_default().push(index);
            }
        }
        Self { students, ..roster }
    }

    /// The indices of the students who have this name, in either order of its parts. A file may
    /// also be named with a student's number or address.
    pub(super) fn named(&self, identity: &Identity) -> &[usize] {
        let key = name_key(&identity.name);
        if let Some(students) = self.by_name.get(&key).or(self.by_reordered_name.get(&key)) {
            return students;
        }
        let reordered = identity.reordered.as_deref().map(name_key);
        if let Some(students) = reordered.and_then(|key| self.by_name.get(&key)) {
            return students;
        }
        // A short number is as likely to be the number of the homework.
        let can_be_id = identity.name.chars().count() >= 4;
        match self.by_id.get(&id_key(&identity.name)) {
            Some(students) if can_be_id && students.len() == 1 => students,
            _ => &[],
        }
    }

    pub(super) fn has_name(&self, identity: &Identity) -> bool {
        !self.named(identity).is_empty()
    }

    /// The one of the `candidates` who has the most of these ids, if there is just one. A candidate
    /// who has none of them never matches.
    pub(super) fn best_match(&self, candidates: &[usize], ids: &[StudentId]) -> Option<usize> {
        let shared = |index: usize| {
            let own = &self.students[index].ids;
            let is_own = |id: &&StudentId| {
                own.iter().any(|own| own.kind == id.kind && own.value == id.value)
            };
            ids.iter().filter(is_own).count()
        };
        let most = candidates.iter().map(|&index| shared(index)).max()?;
        let mut best = candidates.iter().copied().filter(|&index| shared(index) == most);
        match (best.next(), best.next()) {
            (Some(only), None) if most > 0 => Some(only),
            _ => None,
        }
    }

    /// The student who best matches these ids, among those whose number or address is one of them.
    /// It finds the owner of a submission whose name is misspelt.
    pub(super) fn with_id(&self, ids: &[StudentId]) -> Option<usize> {
        let personal = ids.iter().filter(|id| matches!(id.kind, IdKind::Number | IdKind::Email));
        let mut owners: Vec<usize> =
            personal.filter_map(|id| self.by_id.get(&id.value)).flatten().copied().collect();
        owners.sort_unstable();
        owners.dedup();
        self.best_match(&owners, ids)
    }
}

/// The students of a spreadsheet, if it has a column of names or of ids.
fn students_in_columns(
    sheet: &Spreadsheet,
    choices: &[ColumnChoice],
    notices: &mut Vec<Notice>,
) -> Option<Vec<Identity>> {
    let columns = Columns::of(sheet, &[], choices);
    // A heading for names with nothing under it is an empty roster, and not a student's name.
    let names = match columns.names().into_iter().next() {
        Some(names) => names,
        None if sheet.rows.is_empty() && columns.kinds.contains(&ColumnKind::Name) => {
            return Some(Vec::new());
        }
        None => vec![*columns.ids().first()?],
    };

    let mut students = Vec::new();
    for row in &sheet.rows {
        let mut student = columns.identity(row, &names);
        // Any other column may be what tells two namesakes apart.
        for column in columns.of_kind(ColumnKind::Other) {
            student.add_id(IdKind::Number, &sheet.headings[column], cell(row, column));
        }
        if !student.name.is_empty() {
            students.push(student);
        }
    }

    let count = counted(students.len() as u64, "student", "人");
    let headings = columns.quoted(&names);
    notices.extend(sheet.notices.iter().cloned());
    notices.push(Notice::info(text!(
        "the roster has {count}, whose names are in {headings}",
        "名簿は {count}で、氏名は {headings} の列から読みました";
        count, headings
    )));
    Some(students)
}

/// A student for each line. In a line of several cells, one with a digit or an `@` is an id.
fn students_in_lines(lines: &[String], notices: &mut Vec<Notice>) -> Vec<Identity> {
    let mut students = Vec::new();
    for line in lines.iter().filter(|line| !is_fence(line)) {
        let line = line.trim().trim_matches('"');
        let cells = line.split([',', '\t', ';']).map(|cell| cell.trim().trim_matches('"'));
        let is_id = |cell: &&str| {
            !cell.contains(' ') && cell.contains(|c: char| c.is_numeric() || c == '@')
        };
        let (ids, name): (Vec<&str>, Vec<&str>) =
            cells.filter(|cell| !cell.is_empty()).partition(is_id);

        let mut student = Identity::named(line.trim_end_matches([',', ';']));
        if !ids.is_empty() && !name.is_empty() {
            student = Identity::named(&name.join(" "));
            for id in ids {
                let kind = if id.contains('@') { IdKind::Email } else { IdKind::Number };
                student.add_id(kind, "", id);
            }
        }
        if !student.name.is_empty() {
            students.push(student);
        }
    }

    let count = counted(students.len() as u64, "student", "人");
    notices.push(Notice::info(text!(
        "the roster has {count}, one on each line",
        "名簿は {count}で、一行を一人として読みました";
        count
    )));
    students
}
