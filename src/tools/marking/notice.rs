//! What a teacher is told of how a class was read.

use crate::text::{Text, joined, printable, text};

/// The most names that one notice lists.
const MOST_LISTED: usize = 30;

/// One thing that a teacher should know before trusting the sheet.
#[derive(Clone)]
pub(crate) struct Notice {
    pub(crate) text: Text,
    /// Whether someone may have lost marks. Otherwise the notice only says what was done.
    pub(crate) is_warning: bool,
}

impl Notice {
    pub(super) fn info(text: Text) -> Self {
        Self { text, is_warning: false }
    }

    pub(super) fn warning(text: Text) -> Self {
        Self { text, is_warning: true }
    }

    /// The same notice, said of a file.
    pub(super) fn about(self, file: &str) -> Self {
        let file = printable(file);
        let what = self.text;
        Self { text: text!("{file}: {what}", "{file}: {what}"; what), ..self }
    }
}

/// Names as a list for a notice, such as `Ada, Ben`. A long list ends with how many more there are.
pub(super) fn listed<S: AsRef<str>>(names: &[S]) -> Text {
    let shown = names.iter().take(MOST_LISTED).map(|name| printable(name.as_ref()));
    let shown: Vec<_> = shown.collect();
    let list = Text::new(joined(&shown, ", "), joined(&shown, "、"));
    match names.len() - shown.len() {
        0 => list,
        more => text!("{list} and {more} more", "{list} ほか {more} 件"; list),
    }
}

/// A problem's label, which is `Q1` for index 0.
pub(super) fn label(index: usize) -> Text {
    let number = index + 1;
    text!("Q{number}", "問{number}")
}
