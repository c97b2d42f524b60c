//! What people do with records, a job in each folder.

pub(crate) mod annotate;
pub(crate) mod complete;
pub(crate) mod compose;
pub(crate) mod editor;
pub(crate) mod figure;
pub(crate) mod find;
pub(crate) mod format;
pub(crate) mod problem;
pub(crate) mod report;
pub(crate) mod solve;
pub(crate) mod table;
#[allow(dead_code)]
pub(crate) mod tree;
pub(crate) mod workbench;
