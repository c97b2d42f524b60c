//! A table that goes on from the CSV file of an earlier run, and keeps that file up to date.
//!
//! A *saved* row is one that the file has. It is kept if it is decided, and is otherwise computed
//! again. While the table runs, the file has its rows in the order in which they were finished.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::tabulation::{ROW_WEIGHT, blank_printout};
use super::{Printout, TableRequest};
use crate::model::{Datum, Resumable, Row, Work};
use crate::search::Budget;
use crate::text::{Style, Text, joined, quoted, text};
use crate::tools::pipeline;
use crate::tools::report::csv_row;

/// Where a resumed table keeps its CSV.
pub(crate) trait TableFile: Sync {
    /// Replaces all of the file, or leaves it as it was.
    fn replace(&self, csv: &str) -> Result<(), Text>;
    /// Adds one line at the end.
    fn append(&self, line: &str) -> Result<(), Text>;
}

/// A table with the rows that an earlier run has saved.
pub(crate) struct ResumedTable {
    /// The table's headings. Its rows are added once they are all there.
    printout: Printout,
    cells: Arc<dyn Resumable>,
    /// The work for every row, saved or not.
    work: Box<dyn Iterator<Item = Work>>,
    /// The rows that the file has, by their places in the table.
    rows: BTreeMap<usize, Row>,
    budget: Budget,
}

impl ResumedTable {
    /// Reads the request's options, and computes nothing yet. There is no such table if its subject
    /// cannot be resumed.
    pub(crate) fn start(
        request: &TableRequest,
        budget: &Budget,
        style: Style,
    ) -> Result<Option<Self>, Text> {
        let table = (request.subject.table)(&request.options, budget)?;
        let printout = blank_printout(&table, style);
        let Some(cells) = table.resumable else { return Ok(None) };
        let budget = budget.clone();
        Ok(Some(Self { printout, cells, work: table.rows, rows: BTreeMap::new(), budget }))
    }

    /// Takes the rows of an earlier run's `csv`. It is an error if that has other columns, or a row
    /// for which this table has no place, since going on would lose those.
    pub(crate) fn restore(&mut self, csv: &str) -> Result<(), Text> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut reader = builder.from_reader(csv.as_bytes());
        let mut lines = reader.records();
        let Some(headings) = lines.next() else { return Ok(()) };
        if headings.map_err(Text::verbatim)? != self.printout.columns {
            let columns = joined(&self.printout.columns, ",");
            return Err(text!(
                "its first line is not this table's, which is `{columns}`",
                "1 行目が、この表の見出し `{columns}` と違います"
            ));
        }

        for line in lines {
            let line = line.map_err(Text::verbatim)?;
            let entries = Vec::from_iter(&line);
            let Some((place, row)) = self.cells.restore(&entries) else {
                let row = quoted(&joined(entries, ","));
                return Err(text!(
                    "its row {row} is not one of this table's",
                    "{row} は、この表の行ではありません"
                ));
            };
            if self.rows.get(&place).is_none_or(|earlier| self.cells.adds_to(&row, earlier)) {
                self.rows.insert(place, row);
            }
        }
        Ok(())
    }

    /// Computes the rows that are missing or undecided, side by side. Each reaches `file` as soon as
    /// it is finished, even while an earlier one is still being computed.
    pub(crate) fn compute(self, file: &dyn TableFile) -> Result<Printout, Text> {
        let Self { mut printout, cells, work, rows, budget } = self;
        let mut saved = SavedRows { columns: &printout.columns, rows, file };
        saved.rewrite()?;

        let is_decided = |place| saved.rows.get(&place).is_some_and(|row| row.is_decided);
        let wanted = Vec::from_iter(work.enumerate().filter(|&(place, _)| !is_decided(place)));
        let shared = Mutex::new(&mut saved);
        let compute_row = |_: &(), (place, work): (usize, Work)| {
            let row = work();
            shared.lock().unwrap_or_else(PoisonError::into_inner).add(place, row, &*cells)
        };
        let wanted = wanted.into_iter().take_while(|_| !budget.interrupted());
        pipeline::in_order(wanted, |_| ROW_WEIGHT, budget.threads, compute_row, |added| added)?;

        saved.rewrite()?;
        printout.rows = saved.rows.into_values().collect();
        Ok(printout)
    }
}

/// A table's rows so far, all of which are in its file too.
struct SavedRows<'a> {
    columns: &'a [String],
    rows: BTreeMap<usize, Row>,
    file: &'a dyn TableFile,
}

impl SavedRows<'_> {
    /// Saves the `row` that has this `place`, unless the row that is there says as much.
    fn add(&mut self, place: usize, row: Row, cells: &dyn Resumable) -> Result<(), Text> {
        match self.rows.get(&place) {
            None => {
                self.file.append(&line_of(&row))?;
                self.rows.insert(place, row);
            }
            Some(saved) if cells.adds_to(&row, saved) => {
                self.rows.insert(place, row);
                self.rewrite()?;
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Writes the whole file afresh, with its rows in the table's order.
    fn rewrite(&self) -> Result<(), Text> {
        let mut csv = csv_row(self.columns);
        csv.extend(self.rows.values().map(line_of));
        self.file.replace(&csv)
    }
}

fn line_of(row: &Row) -> String {
    csv_row(row.data.iter().map(Datum::text))
}
