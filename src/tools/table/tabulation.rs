//! A table while its rows are being computed.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Printout, TableFormat, TableRequest};
use crate::model::{Row, Table, Work, check_table_size};
use crate::search::Budget;
use crate::text::{Style, Text};
use crate::tools::pipeline;

/// About how many bytes a row holds while it waits for a thread.
pub(super) const ROW_WEIGHT: usize = 64;

/// A table that is being filled in, row by row.
pub(crate) struct Tabulation {
    table: PartialTable,
    /// The work that gives each of the rows which are yet to be computed.
    work: Box<dyn Iterator<Item = Work>>,
    budget: Budget,
}

/// The rows that a [`Tabulation`] has so far. Another thread may hold a clone, so that the hours
/// spent on a table are not lost if the program is told to end.
#[derive(Clone)]
pub(crate) struct PartialTable(Arc<Mutex<Printout>>);

impl Tabulation {
    /// Reads the request's options, and computes nothing yet. Each cell will have all of `budget`.
    pub(crate) fn start(
        request: &TableRequest,
        budget: &Budget,
        style: Style,
    ) -> Result<Self, Text> {
        let table = (request.subject.table)(&request.options, budget)?;
        let printout = blank_printout(&table, style);
        Ok(Self {
            table: PartialTable(Arc::new(Mutex::new(printout))),
            work: table.rows,
            budget: budget.clone(),
        })
    }

    /// A handle on the rows, which also sees those that are added later.
    pub(crate) fn so_far(&self) -> PartialTable {
        self.table.clone()
    }

    /// Computes the rows that need no record, side by side, until the budget is interrupted.
    pub(crate) fn compute(&mut self) {
        let work = self.work.by_ref().take_while(|_| !self.budget.interrupted());
        let compute_row = |_: &(), work: Work| work();
        let keep = |row| {
            self.table.lock().rows.push(row);
            Ok::<_, Infallible>(())
        };
        let Ok(()) =
            pipeline::in_order(work, |_| ROW_WEIGHT, self.budget.threads, compute_row, keep);
    }

    /// Adds the rows of a record. It is an error if the table then passes the limit on its size.
    pub(crate) fn add(&mut self, rows: Vec<Row>) -> Result<(), Text> {
        let mut table = self.table.lock();
        table.rows.extend(rows);
        check_table_size(table.rows.len() as u64)
    }

    /// The finished table. Any [`PartialTable`] is left with no rows.
    pub(crate) fn finish(self) -> Printout {
        let mut table = self.table.lock();
        Printout {
            columns: table.columns.clone(),
            legend: table.legend.clone(),
            shape: table.shape,
            rows: std::mem::take(&mut table.rows),
        }
    }
}

/// The printout of `table`, before it has any row.
pub(super) fn blank_printout(table: &Table, style: Style) -> Printout {
    Printout {
        columns: table.columns.iter().map(|&name| name.to_owned()).collect(),
        legend: table.legend.as_ref().map(|legend| style.say(legend)),
        shape: table.shape,
        rows: Vec::new(),
    }
}

impl PartialTable {
    fn lock(&self) -> MutexGuard<'_, Printout> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The table as far as it goes, unless it has no row yet.
    pub(crate) fn render(&self, format: TableFormat) -> Option<String> {
        let table = self.lock();
        (!table.rows.is_empty()).then(|| table.render(format))
    }
}
