//! The limits that all games share. Input past one is refused with a `limit` error.

/// Bytes of one record, as UTF-8.
pub(crate) const RECORD_BYTES: usize = 32 << 20;
/// Bytes of one statement, other than a comment, a title, a tag or a claim of a list.
pub(crate) const STATEMENT_BYTES: usize = 128 << 10;

/// Nested blocks, nested parentheses, and operators in one expression.
pub(crate) const NESTING: usize = 256;
/// Calls and blocks open at once while a strategy plays.
pub(crate) const OPEN_FRAMES: usize = 10_000;
/// Goals of one problem.
pub(crate) const GOALS: usize = 100;

/// Problems on one sheet.
pub(crate) const PROBLEMS: usize = 1000;

/// The default for `--max-steps`.
pub(crate) const STEPS: u64 = 1_000_000_000;
/// Diagnostics kept for one record; the rest are counted.
pub(crate) const DIAGNOSTICS: usize = 100;
