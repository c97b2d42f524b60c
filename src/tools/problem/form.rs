//! Reads a spreadsheet: a form's responses, or a roster.

use std::collections::BTreeSet;

use super::Problem;
use super::paper::{Paper, label};
use crate::text::Folded;

/// The rows above the headings that are looked through.
const TITLE_ROWS: usize = 20;

type Rows = Vec<Vec<String>>;

/// The rows that are not empty, from the headings on, under whichever separator gives the row with
/// the best `score`. None if no row scores.
fn table(text: &str, score: impl Fn(&[String]) -> usize) -> Rows {
    let read = |separator: u8| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let rows = reader
            .into_records()
            .flatten()
            .map(|row| row.iter().map(|cell| cell.trim().to_owned()).collect::<Vec<_>>());
        rows.filter(|row| row.iter().any(|cell| !cell.is_empty()))
    };
    let headings = [b',', b'\t', b';'].into_iter().flat_map(|separator| {
        read(separator)
            .take(TITLE_ROWS)
            .enumerate()
            .map(move |(index, row)| (row, separator, index))
    });
    let best = headings.min_by_key(|(row, _, index)| (std::cmp::Reverse(score(row)), *index));
    best.filter(|(row, ..)| score(row) > 0)
        .map(|(_, separator, index)| read(separator).skip(index).collect())
        .unwrap_or_default()
}

fn is_name(heading: &str) -> bool {
    ["name", "氏名", "名前", "お名前"]
        .contains(&Folded::new(heading).text().trim().to_lowercase().as_str())
}

/// The problem that a heading speaks of: by a label anywhere in it, or else by the longest title.
fn problem_of(heading: &str, problems: &[Problem]) -> Option<usize> {
    let starts = heading
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| !heading[..at].ends_with(|c: char| c.is_ascii_alphanumeric()));
    let mut labels = starts.filter_map(|at| label(&heading[at..])).map(|(number, _)| number);
    let lower = heading.to_lowercase();
    let titled = problems.iter().filter(|problem| {
        problem.title.as_ref().is_some_and(|title| {
            !title.trim().is_empty() && lower.contains(&title.trim().to_lowercase())
        })
    });
    let titled = titled.max_by_key(|problem| problem.title.as_ref().map(String::len));
    labels
        .find(|number| (1..=problems.len()).contains(number))
        .or(titled.map(|problem| problem.number))
}

/// A paper for each row; `None` if no heading is that of a problem.
pub(super) fn responses(text: &str, problems: &[Problem]) -> Option<Vec<Paper>> {
    let rows = table(text, |row| {
        let numbers: BTreeSet<_> =
            row.iter().filter_map(|heading| problem_of(heading, problems)).collect();
        if numbers.is_empty() {
            0
        } else {
            numbers.len() + usize::from(row.iter().any(|heading| is_name(heading)))
        }
    });
    let (headings, rows) = rows.split_first()?;
    let (name, numbers) = (
        headings.iter().position(|heading| is_name(heading)),
        Vec::from_iter(headings.iter().map(|heading| problem_of(heading, problems))),
    );
    let paper = |row: &Vec<String>| {
        let mut paper = Paper::default();
        for (column, cell) in row.iter().enumerate() {
            match (
                numbers.get(column).copied().flatten(),
                headings.get(column).filter(|heading| !heading.is_empty()),
            ) {
                _ if Some(column) == name => {
                    paper.name = Some(cell.clone()).filter(|name| !name.is_empty())
                }
                // A spreadsheet puts `'` before what it would take for a formula.
                (Some(number), _) => {
                    paper.add(number, cell.strip_prefix('\'').unwrap_or(cell), problems)
                }
                (None, Some(heading)) => paper.carried.push((heading.clone(), cell.clone())),
                (None, None) if cell.is_empty() => {}
                (None, None) => {
                    paper.carried.push((format!("column {}", column + 1), cell.clone()))
                }
            }
        }
        paper
    };
    Some(rows.iter().filter(|row| *row != headings).map(paper).collect())
}

/// The column of a roster that is headed as names, or else each of its lines.
pub(super) fn names(text: &str) -> Vec<String> {
    let rows = table(text, |row| usize::from(row.iter().any(|heading| is_name(heading))));
    let names: Vec<_> = match rows
        .first()
        .and_then(|headings| headings.iter().position(|heading| is_name(heading)))
    {
        Some(column) => {
            rows[1..].iter().filter_map(|row| row.get(column)).map(String::as_str).collect()
        }
        None => text.split(['\n', '\r']).map(|line| line.trim().trim_matches('"')).collect(),
    };
    names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
