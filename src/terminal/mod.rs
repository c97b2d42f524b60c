//! What the front ends share: the terminal, and files.

mod console;
mod files;
mod progress;

pub(crate) use console::{Console, Failure, Status};
pub(crate) use files::{cannot_read, cannot_write, hold_writes, write_atomically};
pub(crate) use progress::Spinner;
