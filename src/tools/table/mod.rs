//! A game's table as text, Markdown, LaTeX, CSV, JSON or a figure.

use std::collections::HashMap;

use serde_json::{Map, Value as Json, json};
use unicode_width::UnicodeWidthStr;

use crate::draw::Length;
use crate::draw::latex::Tabular;
use crate::draw::vector::{self, Drawing};
use crate::model::{Datum, Row, Table, Work};
use crate::syntax::Cell;
use crate::text::{Remedy, Style, Text, joined, printable, text};
use crate::tools::report::csv_row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Text,
    Csv,
    Markdown,
    Latex,
    Json,
}

/// The rows of a table, as far as they are known.
pub(crate) struct Printout {
    pub(crate) columns: Vec<String>,
    pub(crate) legend: Option<String>,
    /// The shape that a heading names, for the formats that can draw it.
    pub(crate) shape: fn(&str) -> Option<Vec<Cell>>,
    pub(crate) rows: Vec<Row>,
}

impl Printout {
    /// A table with no row yet, and the work that gives each.
    pub(crate) fn of(table: Table, style: Style) -> (Self, impl Iterator<Item = Work>) {
        let columns = table.columns.iter().map(|&name| name.to_owned()).collect();
        let legend = table.legend.map(|legend| style.say(&legend));
        (Self { columns, legend, shape: table.shape, rows: Vec::new() }, table.rows)
    }

    /// What to say if some cell is undecided.
    pub(crate) fn undecided(&self) -> Option<Text> {
        self.rows.iter().any(|row| !row.is_decided).then(|| {
            text!("some cells are undecided", "未決定のマスがあります").advising(
                Remedy::MoreTime,
                |option| {
                    text!(
                        "`{option}` gives each one longer",
                        "`{option}` で各マスの時間を延ばせます"
                    )
                },
            )
        })
    }

    pub(crate) fn render(&self, format: TableFormat) -> String {
        match format {
            TableFormat::Json => self.rows.iter().map(|row| self.object(row)).collect(),
            TableFormat::Latex => self.latex(None),
            TableFormat::Csv => {
                let rows = self.rows.iter().map(|row| csv_row(row.data.iter().map(Datum::text)));
                [csv_row(&self.columns)].into_iter().chain(rows).collect()
            }
            TableFormat::Text | TableFormat::Markdown => {
                self.aligned(format == TableFormat::Markdown)
            }
        }
    }

    fn object(&self, row: &Row) -> String {
        let value = |datum: &Datum| match datum {
            Datum::Number(number) => json!(number),
            Datum::Word(word) => json!(word),
            Datum::Blank => Json::Null,
        };
        let pairs =
            self.columns.iter().zip(&row.data).map(|(name, datum)| (name.clone(), value(datum)));
        format!("{}\n", Json::Object(pairs.collect::<Map<_, _>>()))
    }

    /// Whether it is laid out with the first key against the second.
    fn is_grid(&self) -> bool {
        self.rows.first().is_some_and(|row| row.sign.is_some())
    }

    /// The heading, and then the rows.
    fn grid(&self) -> Vec<Vec<String>> {
        if !self.is_grid() {
            let heading = self.columns.clone();
            let rows = self.rows.iter().map(|row| row.data.iter().map(Datum::text).collect());
            return [heading].into_iter().chain(rows).collect();
        }
        let mut grid = vec![vec![format!("{} \\ {}", self.columns[0], self.columns[1])]];
        let mut seen = HashMap::new();
        for Row { data, sign, .. } in &self.rows {
            let column = *seen.entry(data[1].text()).or_insert_with_key(|heading| {
                grid[0].push(heading.clone());
                grid[0].len() - 1
            });
            if column == 1 {
                grid.push(vec![data[0].text()]);
            }
            grid.last_mut().into_iter().for_each(|line| line.extend(sign.clone()));
        }
        grid
    }

    pub(crate) fn drawing(&self) -> Drawing {
        let grid = self.grid();
        let pictures =
            grid[0].iter().map(|heading| Some(vector::shape(&(self.shape)(heading)?).scaled(0.4)));
        let table = vector::table(&grid, &Vec::from_iter(pictures));
        let legend = self
            .legend
            .iter()
            .map(|legend| Drawing::paragraph(legend, 12.0, table.size().0.max(400.0)));
        Drawing::column(&Vec::from_iter([table.clone()].into_iter().chain(legend)))
    }

    /// Makes a table for LaTeX, which is scaled to `width` or else fits the document's line.
    pub(crate) fn latex(&self, width: Option<Length>) -> String {
        let rows = &self.grid();
        let shapes = &Vec::from_iter(rows[0].iter().map(|heading| (self.shape)(heading)));
        Tabular { rows, shapes, is_grid: self.is_grid(), legend: self.legend.as_deref() }
            .file(width)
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
                if column > 0 && self.is_grid() {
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
