//! A file for each command.

mod check;
mod draw;
mod export;
mod fmt;
mod import;
mod mark;
mod run;
mod solve;
mod split;
mod table;
