//! Gathers lines until they make whole statements.

use crate::play::DIALECTS;
use crate::syntax::{Dialect, Form, Head, Header, Item, Items, SETUP, Statement};
use crate::text::{Folded, starts_record};

/// What the lines so far are waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Waiting {
    #[default]
    Nothing,
    /// A `{` after its head.
    Brace,
    /// A diagram's rows, or more of them.
    Rows,
    /// The `else` that may follow an `if`.
    Else,
}

#[derive(Default)]
pub(crate) struct Buffer {
    text: String,
    dialect: Option<&'static Dialect>,
    /// For each open block, whether it belongs to an `if`.
    blocks: Vec<bool>,
    after_if: bool,
    waiting: Waiting,
    rows: usize,
}

fn is_row(folded: &str) -> bool {
    folded.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
}

fn is_letters(folded: &str) -> bool {
    let line = folded.split('#').next().unwrap_or_default().replace(' ', "").to_ascii_lowercase();
    !line.is_empty() && "abcdefghijklmnopqrstuvwxyz".starts_with(&line)
}

impl Buffer {
    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(crate) fn starts_record(&self) -> bool {
        starts_record(&self.text)
    }

    /// Whether the text could stand as it is, though more might follow.
    pub(crate) fn may_end(&self) -> bool {
        self.blocks.is_empty()
            && (self.waiting == Waiting::Else || (self.waiting == Waiting::Rows && self.rows > 0))
    }

    /// Whether `line` carries on from the lines so far.
    pub(crate) fn accepts(&self, line: &str) -> bool {
        let source = Folded::new(line);
        let folded = source.text().trim();
        let is_empty = folded.is_empty() || folded.starts_with('#');
        match self.waiting {
            _ if starts_record(line) || folded.starts_with(':') => false,
            _ if is_empty || !self.blocks.is_empty() => true,
            Waiting::Nothing | Waiting::Brace => true,
            Waiting::Rows => is_row(folded) || (self.rows == 0 && is_letters(folded)),
            Waiting::Else => folded.to_ascii_lowercase().starts_with("else"),
        }
    }

    /// Adds a line, and says whether the text is now whole. A board of `height` rows is.
    pub(crate) fn push(
        &mut self,
        line: &str,
        dialect: Option<&'static Dialect>,
        height: Option<usize>,
    ) -> bool {
        self.text.extend([if self.text.is_empty() { "" } else { "\n" }, line]);
        let source = Folded::new(line);
        let header = starts_record(line).then(|| Header::parse(&source, &DIALECTS).ok()).flatten();
        self.dialect = header.as_ref().map(|header| header.dialect).or(self.dialect).or(dialect);
        if self.waiting == Waiting::Rows && is_row(source.text()) {
            self.rows += 1;
            if Some(self.rows) == height && self.text.trim_start().starts_with("expect") {
                self.waiting = Waiting::Nothing;
            }
            // What follows a row on its line can close a block.
            self.scan(Folded::new(source.text().rsplit('|').next().unwrap_or_default()), None);
        } else if !(self.waiting == Waiting::Rows && is_letters(source.text())) {
            self.scan(source, header.as_ref());
        }
        self.blocks.is_empty() && self.waiting == Waiting::Nothing
    }

    fn scan(&mut self, source: Folded<'_>, header: Option<&Header>) {
        let Some(dialect) = self.dialect else { return };
        for item in header
            .map_or_else(|| Items::new(&source, dialect), |header| Items::after(&source, header))
        {
            let wants_rows = |form: &Form| match form {
                Form::Claim(claim) => {
                    claim.value.is_none()
                        && claim.query.name.value == "board"
                        && dialect.key(SETUP.name).is_some()
                }
                Form::Invalid(_) => {
                    let text =
                        Folded::new(item.span().of(source.original())).text().to_ascii_lowercase();
                    // It is the keyword of a setting that takes a diagram, in whichever spelling.
                    let probe = format!("{text}\n|.|");
                    let first = Items::new(&Folded::new(&probe), dialect).next();
                    matches!(first, Some(Item::Statement(Statement { form: Form::Setting(_), .. })))
                }
                _ => false,
            };
            self.waiting = match &item {
                Item::Statement(statement) if matches!(statement.form, Form::Comment) => continue,
                Item::Statement(statement) if wants_rows(&statement.form) => Waiting::Rows,
                Item::Statement(_) => Waiting::Nothing,
                Item::Head(..) | Item::Else(_) => Waiting::Brace,
                Item::Open(_) => {
                    self.blocks.push(self.after_if);
                    Waiting::Nothing
                }
                Item::Close(_) if self.blocks.pop() == Some(true) => Waiting::Else,
                Item::Close(_) => Waiting::Nothing,
            };
            self.after_if = matches!(&item, Item::Head(_, head) if matches!(**head, Head::If(_)));
            self.rows = 0;
        }
    }

    pub(crate) fn take(&mut self) -> String {
        std::mem::take(self).text
    }
}
