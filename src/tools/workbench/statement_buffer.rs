//! Gathers typed lines until they make whole statements.

use crate::play::DIALECTS;
use crate::syntax::{Dialect, Form, Head, Header, Item, Items, SETUP, Statement};
use crate::text::{Folded, starts_record};

/// What the lines so far are waiting for, apart from the `}` of each open block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Awaited {
    #[default]
    Nothing,
    /// A `{` after its head.
    Brace,
    /// A diagram's rows, or more of them.
    Rows,
    /// The `else` that may follow an `if`.
    Else,
}

/// What kind of statement a block belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum BlockOwner {
    If,
    #[default]
    Other,
}

/// The lines of a block or a diagram that is still being typed.
#[derive(Default)]
pub(crate) struct StatementBuffer {
    text: String,
    dialect: Option<&'static Dialect>,
    /// The blocks that are open, outermost first.
    open_blocks: Vec<BlockOwner>,
    /// What a `{` would belong to if it came next.
    next_block: BlockOwner,
    awaited: Awaited,
    /// The number of rows that the latest diagram has so far.
    rows: usize,
}

impl StatementBuffer {
    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(crate) fn starts_record(&self) -> bool {
        starts_record(&self.text)
    }

    /// Whether the text is whole, so that no later line can be part of it.
    pub(crate) fn is_whole(&self) -> bool {
        self.open_blocks.is_empty() && self.awaited == Awaited::Nothing
    }

    /// Whether the text could stand as it is, though an `else` or more rows might follow.
    pub(crate) fn may_end(&self) -> bool {
        let has_rows = self.awaited == Awaited::Rows && self.rows > 0;
        self.open_blocks.is_empty() && (self.awaited == Awaited::Else || has_rows)
    }

    /// Whether `line` carries on from the lines so far. The REPL asks this so that a line which
    /// does not, such as a move after a diagram's last row, can end the statement.
    pub(crate) fn accepts(&self, line: &str) -> bool {
        let source = Folded::new(line);
        let folded = source.text().trim();
        if starts_record(line) || folded.starts_with(':') {
            return false;
        }
        if folded.is_empty() || folded.starts_with('#') || !self.open_blocks.is_empty() {
            return true;
        }
        match self.awaited {
            Awaited::Nothing | Awaited::Brace => true,
            Awaited::Rows => is_row(folded) || (self.rows == 0 && is_column_letters(folded)),
            Awaited::Else => folded.to_ascii_lowercase().starts_with("else"),
        }
    }

    /// Adds a line of a record of `dialect`. A claim of the board is whole once it has as many rows
    /// as the board, if `board_height` gives that number.
    pub(crate) fn push(
        &mut self,
        line: &str,
        dialect: Option<&'static Dialect>,
        board_height: Option<usize>,
    ) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text += line;

        let source = Folded::new(line);
        if starts_record(line)
            && let Ok(header) = Header::parse(&source, &DIALECTS)
        {
            self.dialect = Some(header.dialect);
            self.scan(Items::after(&source, &header), line);
            return;
        }
        self.dialect = self.dialect.or(dialect);
        let awaits_rows = self.awaited == Awaited::Rows;
        if awaits_rows && is_row(source.text()) {
            self.rows += 1;
            if Some(self.rows) == board_height && self.text.trim_start().starts_with("expect") {
                self.awaited = Awaited::Nothing;
            }
            // What follows a row on its line can close a block.
            self.scan_text(source.text().rsplit('|').next().unwrap_or_default());
        } else if !(awaits_rows && is_column_letters(source.text())) {
            self.scan_text(line);
        }
    }

    /// Gives the text, and starts afresh.
    pub(crate) fn take(&mut self) -> String {
        std::mem::take(self).text
    }

    fn scan_text(&mut self, text: &str) {
        if let Some(dialect) = self.dialect {
            self.scan(Items::new(&Folded::new(text), dialect), text);
        }
    }

    /// Follows the braces of the items of `text`, and notes what the last of them waits for.
    fn scan(&mut self, items: Items<'_>, text: &str) {
        for item in items {
            self.awaited = match &item {
                Item::Statement(Statement { form: Form::Comment, .. }) => continue,
                Item::Statement(statement) if self.lacks_diagram(statement, text) => Awaited::Rows,
                Item::Statement(_) => Awaited::Nothing,
                Item::Head(..) | Item::Else(_) => Awaited::Brace,
                Item::Open(_) => {
                    self.open_blocks.push(self.next_block);
                    Awaited::Nothing
                }
                Item::Close(_) => match self.open_blocks.pop() {
                    Some(BlockOwner::If) => Awaited::Else,
                    _ => Awaited::Nothing,
                },
            };
            self.next_block = match &item {
                Item::Head(_, head) if matches!(**head, Head::If(_)) => BlockOwner::If,
                _ => BlockOwner::Other,
            };
            self.rows = 0;
        }
    }

    /// Whether a statement of `text` is the start of one whose diagram is still to come. An example
    /// is `expect board` alone on a line, with its rows on the lines below.
    fn lacks_diagram(&self, statement: &Statement, text: &str) -> bool {
        let Some(dialect) = self.dialect else { return false };
        match &statement.form {
            Form::Claim(claim) => {
                let has_diagrams = dialect.key(SETUP.name).is_some();
                has_diagrams && claim.value.is_none() && claim.query.name.value == "board"
            }
            // The keyword of a setting that takes a diagram is unreadable alone. It is known, in
            // whichever spelling, by making a setting once a row follows it.
            Form::Invalid(_) => {
                let keyword = Folded::new(statement.span.of(text)).text().to_ascii_lowercase();
                let with_row = format!("{keyword}\n|.|");
                let first = Items::new(&Folded::new(&with_row), dialect).next();
                matches!(first, Some(Item::Statement(Statement { form: Form::Setting(_), .. })))
            }
            _ => false,
        }
    }
}

/// Whether a folded line is a row of a diagram, with or without its number.
fn is_row(folded: &str) -> bool {
    folded.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
}

/// Whether a folded line is the letters above a diagram's columns.
fn is_column_letters(folded: &str) -> bool {
    let code = folded.split('#').next().unwrap_or_default();
    let letters = code.replace(' ', "").to_ascii_lowercase();
    !letters.is_empty() && "abcdefghijklmnopqrstuvwxyz".starts_with(&letters)
}
