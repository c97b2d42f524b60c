//! A file for each command that needs one. `tool.rs` drives those that only print a text for each
//! record.

mod check;
mod compile;
mod compose;
mod draw;
mod find;
mod fmt;
mod import;
mod mark;
mod proof;
mod run;
mod solve;
mod split;
mod table;
mod tool;
