//! The limits that all games share. They bound the time and memory that any input can take. A
//! record that passes one is refused with a `limit` error.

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

/// The most problems on one sheet, which is a set that is handed out or marked together.
pub(crate) const PROBLEMS: usize = 1000;
/// The steps that a student's answer may take, so that an endless loop ends at once.
pub(crate) const ANSWER_STEPS: u64 = 5_000_000;
/// The further steps that an answer may take for each turn that its problem needs.
pub(crate) const ANSWER_STEPS_A_TURN: u64 = 100;

/// The most bytes that marking unpacks from one archive or workbook of students' answers.
pub(crate) const ARCHIVE_BYTES: u64 = 64 << 20;
/// The most files in one archive, with those of the archives within it.
pub(crate) const ARCHIVE_FILES: usize = 20_000;
/// The deepest nesting of archives. A class's archive may hold a student's own.
pub(crate) const ARCHIVE_DEPTH: usize = 2;
/// The most cells, empty or not, of one spreadsheet that marking reads: a form's answers, or a
/// class's roster.
pub(crate) const SPREADSHEET_CELLS: usize = 2_000_000;

/// The most steps that one record may take, unless the user allows more.
pub(crate) const STEPS: u64 = 1_000_000_000;
/// The most errors, and the most warnings, that are kept for one record. The rest are only counted.
pub(crate) const DIAGNOSTICS: usize = 100;
