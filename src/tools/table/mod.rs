//! Computes one of the games' tables, and writes it as text, Markdown, LaTeX, CSV, JSON or a figure.
//!
//! A front end makes a [`TableRequest`], starts a [`Tabulation`] from it, adds the rows of any
//! records, and is left with a [`Printout`]. A [`ResumedTable`] does the same for a table that goes on
//! from an earlier run.

mod aligned;
mod printout;
mod request;
mod resumed;
mod tabulation;

pub(crate) use printout::{Printout, TableFormat};
pub(crate) use request::{RecordRows, TableNetlist, TableRequest};
pub(crate) use resumed::{ResumedTable, TableFile};
pub(crate) use tabulation::Tabulation;
