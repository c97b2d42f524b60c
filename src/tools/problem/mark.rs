//! The verdict on one answer.

use crate::search::Undecided;
use crate::text::{Remedy, Text, text};

/// Whether an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Right,
    Wrong,
    /// The answer is not right as it stands, though more moves might make it so.
    Unfinished,
    /// The solver could not tell within its budget.
    Undecided,
}

/// A grade, with a note for the student. No note says what would have been right.
#[derive(Clone)]
pub(crate) struct Mark {
    pub(crate) grade: Grade,
    /// The note says what went wrong, so a right answer has none.
    pub(crate) note: Option<Text>,
}

impl Mark {
    pub(super) const RIGHT: Self = Self { grade: Grade::Right, note: None };

    pub(crate) fn wrong(note: Text) -> Self {
        Self { grade: Grade::Wrong, note: Some(note) }
    }

    pub(super) fn unfinished(note: Text) -> Self {
        Self { grade: Grade::Unfinished, note: Some(note) }
    }
}

/// What the search did establish could give the answer away, so the note leaves that out.
impl From<Undecided> for Mark {
    fn from(_: Undecided) -> Self {
        let note = text!("kifu could not decide this", "決定できませんでした");
        let note = note.advising(Remedy::MoreTime, |option| {
            text!("`{option}` gives it longer", "`{option}` で時間を延ばせます")
        });
        Self { grade: Grade::Undecided, note: Some(note) }
    }
}

/// The note for a problem that was left blank.
pub(crate) fn no_answer() -> Text {
    text!("no answer", "解答がありません")
}

/// The note for a problem that was given two different answers.
pub(crate) fn several_answers() -> Text {
    text!("more than one answer", "解答が複数あります")
}
