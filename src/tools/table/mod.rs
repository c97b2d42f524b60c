//! Computes one of the games' tables, and writes it as text, Markdown, LaTeX, CSV, JSON or a figure.
//!
//! A front end makes a [`TableRequest`], starts a [`Tabulation`] from it, adds the rows of any
//! records, and is left with a [`Printout`].

mod aligned;
mod printout;
mod request;
mod tabulation;

pub(crate) use printout::{Printout, TableFormat};
pub(crate) use request::{RecordRows, TableNetlist, TableRequest};
pub(crate) use tabulation::Tabulation;
