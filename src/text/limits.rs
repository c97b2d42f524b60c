//! The limits that all games share. Input past one is refused with a `limit` error.

/// The most bytes of one record, as UTF-8.
pub(crate) const RECORD_BYTES: usize = 32 << 20;
/// The most bytes of one statement, other than a comment, a title, a tag or a claim of a list.
pub(crate) const STATEMENT_BYTES: usize = 128 << 10;

/// The deepest nesting of blocks or of parentheses, and the most operators in one expression.
pub(crate) const NESTING: usize = 256;
/// The most calls and blocks that are open at once while a strategy plays.
pub(crate) const OPEN_FRAMES: usize = 10_000;
/// The most goals of one problem.
pub(crate) const GOALS: usize = 100;

/// The most problems on one sheet.
pub(crate) const PROBLEMS: usize = 1000;

/// The most steps that one record may take, unless the user allows more.
pub(crate) const STEPS: u64 = 1_000_000_000;
/// The most errors, and the most warnings, that are kept for one record. The rest are only counted.
pub(crate) const DIAGNOSTICS: usize = 100;
