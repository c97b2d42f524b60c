//! Marks a whole class, from the files that students, forms and learning systems hand in.
//!
//! The rule is that a right answer never becomes a silent 0: whatever is chosen, doubted or passed
//! over on the way is told to the teacher in a [`notice`].
//!
//! 1. A file's bytes become [`FileContent`]: a text, a [`workbook`], or an [`archive`] of more.
//! 2. A spreadsheet is a [`form`], whose [`columns`] are found from its [`headings`]. Any other
//!    text is a [`paper`].
//! 3. Each row or paper is a [`submission`], whose answers `tools::problem` marks one by one.
//! 4. The submissions are gathered into [`students`], with the help of the [`roster`].
//! 5. The [`sheet`] gives each student one mark for each problem.
//!
//! A *paper* is what one student wrote, and a *label* in it, such as `Q1`, says which problem an
//! answer is for. The *roster* is the teacher's list of students. A front end drives all five steps
//! through `Class`.

mod archive;
mod class;
mod columns;
mod content;
mod delimited;
mod form;
mod headings;
mod html;
mod identity;
mod notice;
mod owner;
mod paper;
mod paths;
mod roster;
mod sheet;
mod spreadsheet;
mod students;
mod submission;
mod tally;
mod time;
mod workbook;

pub(crate) use class::{Class, HandedFile, MarkingOptions, TeachersFile};
pub(crate) use columns::ColumnChoice;
pub(crate) use content::FileContent;
pub(crate) use sheet::{MarkSheet, SheetFormat};
