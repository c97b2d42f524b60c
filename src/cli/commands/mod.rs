//! A file for each command.

mod annotate;
mod check;
mod compose;
mod draw;
mod export;
mod find;
mod fmt;
mod import;
mod mark;
mod run;
mod solve;
mod split;
mod table;
