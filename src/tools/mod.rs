//! What people do with records, a job in each folder.
//!
//! A tool takes typed input and returns a result. The program, the playground and the libraries
//! only move bytes and show that result. `tool.rs` is the interface of the tools that turn each
//! record into a text, and `pipeline.rs` spreads a long job over threads.

pub(crate) mod annotate;
pub(crate) mod compile;
pub(crate) mod complete;
pub(crate) mod compose;
pub(crate) mod editor;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod figure;
pub(crate) mod find;
pub(crate) mod format;
pub(crate) mod import;
pub(crate) mod marking;
pub(crate) mod pipeline;
pub(crate) mod problem;
pub(crate) mod report;
pub(crate) mod solve;
pub(crate) mod table;
mod tool;
pub(crate) mod tree;
pub(crate) mod workbench;

pub(crate) use tool::{Tool, ToolOutput};
