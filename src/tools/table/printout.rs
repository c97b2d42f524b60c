//! A table's rows, and the forms in which they are written.

use std::collections::HashSet;

use serde_json::{Map, Value as Json, json};

use super::aligned::{self, Alignment};
use crate::draw::Length;
use crate::draw::latex::Tabular;
use crate::draw::vector::{self, Drawing};
use crate::model::{Datum, Row};
use crate::syntax::Cell;
use crate::text::{Remedy, Text, text};
use crate::tools::report::{csv_row, json_line};

/// In a figure, the size of a shape above its heading, as a fraction of its usual size.
const SHAPE_SCALE: f64 = 0.4;
/// In a figure, the size of the legend's type and the least width of its lines, in pixels.
const LEGEND_TYPE_SIZE: f64 = 12.0;
const LEGEND_LEAST_WIDTH: f64 = 400.0;

/// A form of text in which a table can be written. CSV and JSON have a line for each [`Row`], and
/// the others are laid out as a paper would print the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Text,
    Csv,
    Markdown,
    Latex,
    Json,
}

/// The rows of a table, with all that is needed to print them.
pub(crate) struct Printout {
    pub(crate) columns: Vec<String>,
    /// What the signs in the table mean.
    pub(crate) legend: Option<String>,
    /// Gives the shape that a heading names, for the formats that can draw it.
    pub(crate) shape: fn(&str) -> Option<Vec<Cell>>,
    pub(crate) rows: Vec<Row>,
}

impl Printout {
    /// What to tell the user if some cell is undecided.
    pub(crate) fn undecided(&self) -> Option<Text> {
        if self.rows.iter().all(|row| row.is_decided) {
            return None;
        }
        let notice = text!("some cells are undecided", "未決定のマスがあります");
        Some(notice.advising(Remedy::MoreTime, |option| {
            text!("`{option}` gives each one longer", "`{option}` で各マスの時間を延ばせます")
        }))
    }

    pub(crate) fn render(&self, format: TableFormat) -> String {
        let alignment = if self.is_grid() { Alignment::Right } else { Alignment::Left };
        match format {
            TableFormat::Json => self.rows.iter().map(|row| self.json_row(row)).collect(),
            TableFormat::Csv => self.csv(),
            TableFormat::Latex => self.latex(None),
            TableFormat::Text => self.with_legend(aligned::text(self.lines(), alignment)),
            TableFormat::Markdown => self.with_legend(aligned::markdown(self.lines(), alignment)),
        }
    }

    fn json_row(&self, row: &Row) -> String {
        let mut object = Map::new();
        for (column, datum) in self.columns.iter().zip(&row.data) {
            let value = match datum {
                Datum::Number(number) => json!(number),
                Datum::Word(word) => json!(word),
                Datum::Blank => Json::Null,
            };
            object.insert(column.clone(), value);
        }
        json_line(&object)
    }

    fn csv(&self) -> String {
        let mut csv = csv_row(&self.columns);
        for row in &self.rows {
            csv += &csv_row(row.data.iter().map(Datum::text));
        }
        csv
    }

    fn with_legend(&self, table: String) -> String {
        match &self.legend {
            Some(legend) => format!("{table}\n{legend}\n"),
            None => table,
        }
    }

    /// Makes a table for LaTeX, which is scaled to `width` or else fits the document's line.
    pub(crate) fn latex(&self, width: Option<Length>) -> String {
        let lines = self.lines();
        let shapes: Vec<_> = lines[0].iter().map(|heading| (self.shape)(heading)).collect();
        let legend = self.legend.as_deref();
        Tabular { rows: &lines, shapes: &shapes, is_grid: self.is_grid(), legend }.file(width)
    }

    /// Draws the table, with a picture above each heading that names a shape, and its legend below.
    pub(crate) fn drawing(&self) -> Drawing {
        let lines = self.lines();
        let mut pictures = Vec::new();
        for heading in &lines[0] {
            let shape = (self.shape)(heading);
            pictures.push(shape.map(|cells| vector::shape(&cells).scaled(SHAPE_SCALE)));
        }
        let table = vector::table(&lines, &pictures);
        let (width, _) = table.size();
        let mut parts = vec![table];
        if let Some(legend) = &self.legend {
            parts.push(Drawing::paragraph(legend, LEGEND_TYPE_SIZE, width.max(LEGEND_LEAST_WIDTH)));
        }
        Drawing::column(&parts)
    }

    /// Whether the table is printed as a grid of its first column against its second, in which each
    /// row is one sign. A sign is the short text that stands for a row's result where those two
    /// values cross.
    fn is_grid(&self) -> bool {
        self.rows.first().is_some_and(|row| row.sign.is_some())
    }

    /// The text of each cell as a paper would print the table, line by line. The first line has the
    /// headings.
    fn lines(&self) -> Vec<Vec<String>> {
        if self.is_grid() {
            return self.grid_lines();
        }
        let mut lines = vec![self.columns.clone()];
        lines.extend(self.rows.iter().map(|row| row.data.iter().map(Datum::text).collect()));
        lines
    }

    /// The lines of a grid. The rows must run along each line in turn, and a new line starts
    /// whenever the first heading comes round again.
    fn grid_lines(&self) -> Vec<Vec<String>> {
        let mut headings = vec![format!("{} \\ {}", self.columns[0], self.columns[1])];
        let mut seen = HashSet::new();
        let mut body: Vec<Vec<String>> = Vec::new();
        for row in &self.rows {
            let heading = row.data[1].text();
            if seen.insert(heading.clone()) {
                headings.push(heading.clone());
            }
            if heading == headings[1] {
                let mut line_heading = row.data[0].text();
                if let Some(qualifier) = row.qualifier {
                    line_heading += &format!(" {qualifier}");
                }
                body.push(vec![line_heading]);
            }
            if let Some(line) = body.last_mut() {
                line.extend(row.sign.clone());
            }
        }
        body.insert(0, headings);
        body
    }
}
