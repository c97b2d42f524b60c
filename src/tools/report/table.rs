use std::collections::HashMap;

use serde_json::{Map, Value as Json, json};
use unicode_width::UnicodeWidthStr;

use super::csv_row;
use crate::text::{joined, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TableFormat {
    Text,
    Csv,
    Markdown,
    Json,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Datum {
    Number(u64),
    Word(String),
    Blank,
}

impl Datum {
    pub(crate) fn word(word: impl ToString) -> Self {
        Self::Word(word.to_string())
    }

    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word(word) => word.clone(),
            Self::Blank => String::new(),
        }
    }
}

/// Rows of data, and how a paper would lay them out.
pub(crate) struct Table {
    pub(crate) columns: Vec<&'static str>,
    pub(crate) rows: Vec<Vec<Datum>>,
    /// For a table of two keys: each row's entry in a grid of the first key against the second.
    pub(crate) entries: Option<Vec<String>>,
    /// What the grid's signs mean.
    pub(crate) legend: Option<String>,
}

impl Table {
    pub(crate) fn new(columns: &[&'static str]) -> Self {
        Self { columns: columns.to_vec(), rows: Vec::new(), entries: None, legend: None }
    }

    pub(crate) fn push(&mut self, row: Vec<Datum>, entry: impl ToString) {
        self.rows.push(row);
        self.entries.get_or_insert_default().push(entry.to_string());
    }

    pub(crate) fn render(&self, format: TableFormat) -> String {
        let object = |row: &Vec<Datum>| {
            let value = |datum: &Datum| match datum {
                Datum::Number(number) => json!(number),
                Datum::Word(word) => json!(word),
                Datum::Blank => Json::Null,
            };
            let pairs = self
                .columns
                .iter()
                .zip(row)
                .map(|(name, datum)| ((*name).to_owned(), value(datum)));
            format!("{}\n", Json::Object(pairs.collect::<Map<_, _>>()))
        };
        match format {
            TableFormat::Json => self.rows.iter().map(object).collect(),
            TableFormat::Csv => {
                csv_row(&self.columns)
                    + &self
                        .rows
                        .iter()
                        .map(|row| csv_row(row.iter().map(Datum::text)))
                        .collect::<String>()
            }
            TableFormat::Text | TableFormat::Markdown => {
                self.aligned(format == TableFormat::Markdown)
            }
        }
    }

    /// The heading, and then the rows.
    fn grid(&self) -> Vec<Vec<String>> {
        let Some(entries) = &self.entries else {
            let heading = self.columns.iter().map(|name| (*name).to_owned()).collect();
            return [heading]
                .into_iter()
                .chain(self.rows.iter().map(|row| row.iter().map(Datum::text).collect()))
                .collect();
        };
        let mut grid = vec![vec![format!("{} \\ {}", self.columns[0], self.columns[1])]];
        let mut seen = HashMap::new();
        for (row, entry) in self.rows.iter().zip(entries) {
            let column = *seen.entry(row[1].text()).or_insert_with_key(|heading| {
                grid[0].push(heading.clone());
                grid[0].len() - 1
            });
            if column == 1 {
                grid.push(vec![row[0].text()]);
            }
            grid.last_mut().into_iter().for_each(|line| line.push(entry.clone()));
        }
        grid
    }

    fn aligned(&self, markdown: bool) -> String {
        let escape = |c: char| [(markdown && "\\|<>&*_[]`".contains(c)).then_some('\\'), Some(c)];
        let mut grid = self.grid();
        grid.iter_mut()
            .flatten()
            .for_each(|text| *text = printable(text).chars().flat_map(escape).flatten().collect());
        let width = |column: usize| {
            grid.iter()
                .filter_map(|line| line.get(column))
                .map(|text| text.width())
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<_> = (0..grid[0].len())
            .map(|column| width(column).max(if markdown { 3 } else { 1 }))
            .collect();
        if markdown {
            grid.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
        }
        let line = |line: &Vec<String>| {
            let cells = line.iter().zip(&widths).enumerate().map(|(column, (text, width))| {
                let padding = " ".repeat(width - text.width());
                if column > 0 && self.entries.is_some() {
                    padding + text
                } else {
                    format!("{text}{padding}")
                }
            });
            if markdown {
                format!("| {} |\n", joined(cells, " | "))
            } else {
                format!("{}\n", joined(cells, "  ").trim_end())
            }
        };
        grid.iter()
            .map(line)
            .chain(self.legend.iter().map(|legend| format!("\n{legend}\n")))
            .collect()
    }
}
