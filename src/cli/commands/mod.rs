//! A file for each command.

mod check;
mod draw;
pub(super) mod export;
mod fmt;
mod mark;
mod run;
mod solve;
pub(super) mod table;
