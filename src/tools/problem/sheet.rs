//! The marks sheet.

use std::collections::BTreeSet;

use crate::model::{Datum, Row};
use crate::text::{Text, joined, printable, text};
use crate::tools::table::{Printout, TableFormat};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetFormat {
    Text,
    Csv,
    Json,
}

pub(crate) struct Sheet {
    pub(super) problems: usize,
    pub(super) rows: Vec<SheetRow>,
}

pub(super) struct SheetRow {
    pub(super) student: String,
    /// For each problem the points, unless they are undecided, and the note.
    pub(super) marks: Vec<(Option<u64>, String)>,
    pub(super) file: String,
    /// The headings and cells of a form's other columns.
    pub(super) carried: Vec<(String, String)>,
}

impl Sheet {
    /// How a sheet in CSV starts, so that one is not taken for answers.
    pub(crate) const OPENING: &str = "student,Q1,";

    /// Why there is none.
    pub(crate) fn unsound() -> Text {
        text!(
            "the problems have errors, so nothing was marked",
            "問題に誤りがあるため、採点しません"
        )
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.marks).all(|(points, _)| points.is_some())
    }

    pub(crate) fn render(&self, format: SheetFormat) -> String {
        let labels = |suffix: &'static str| {
            (1..=self.problems).map(move |number| format!("Q{number}{suffix}"))
        };
        let mut columns: Vec<_> =
            ["student".into()].into_iter().chain(labels("")).chain(["total".into()]).collect();
        let undecided = if format == SheetFormat::Json { Datum::Blank } else { Datum::word("?") };
        let scores = |row: &SheetRow| {
            let points =
                row.marks.iter().map(|(points, _)| points.map_or(undecided.clone(), Datum::Number));
            let total = Datum::Number(row.marks.iter().filter_map(|(points, _)| *points).sum());
            Row::new(Vec::from_iter(
                [Datum::word(&row.student)].into_iter().chain(points).chain([total]),
            ))
        };
        let mut rows: Vec<_> = self.rows.iter().map(scores).collect();
        if format == SheetFormat::Text {
            return Printout { columns, legend: self.notes(), shape: |_| None, rows }
                .render(TableFormat::Text);
        }
        columns.extend(labels(" note").chain(["file".into()]));
        let mut seen = BTreeSet::new();
        let carried = self.rows.iter().flat_map(|row| &row.carried).map(|(heading, _)| heading);
        let carried: Vec<_> = carried.filter(|heading| seen.insert(*heading)).collect();
        for &heading in &carried {
            columns.push(if columns.contains(heading) {
                format!("{heading} (form)")
            } else {
                heading.clone()
            });
        }
        for (Row { data, .. }, row) in rows.iter_mut().zip(&self.rows) {
            let cells = |heading: &String| {
                joined(
                    row.carried
                        .iter()
                        .filter(|cell| cell.0 == *heading && !cell.1.is_empty())
                        .map(|cell| &cell.1),
                    "; ",
                )
            };
            let notes = row.marks.iter().map(|(_, note)| note.clone());
            data.extend(
                notes
                    .chain([row.file.clone()])
                    .chain(carried.iter().copied().map(cells))
                    .map(Datum::Word),
            );
        }
        Printout { columns, legend: None, shape: |_| None, rows }
            .render(if format == SheetFormat::Csv { TableFormat::Csv } else { TableFormat::Json })
    }

    /// Each student's notes, with those that are alike given once.
    fn notes(&self) -> Option<String> {
        let mut lines = Vec::new();
        for row in &self.rows {
            let numbered: Vec<_> =
                (1..).zip(&row.marks).filter(|(_, mark)| !mark.1.is_empty()).collect();
            for alike in numbered.chunk_by(|one: &(usize, _), other| one.1.1 == other.1.1) {
                let labels = joined(alike.iter().map(|(number, _)| format!("Q{number}")), " ");
                lines.push(
                    printable(&format!("{}, {labels}: {}", row.student, alike[0].1.1)).into_owned(),
                );
            }
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
