//! Where each item goes: the author's lines, indented, with single blank lines kept.

use super::spelling::Speller;
use crate::syntax::{Colour, FIRST, Form, Header, Item, Literal, MoveBody, MoveStatement};
use crate::text::{Span, breaks};

const INDENT: &str = "  ";

/// What an item is, as far as the space between it and its neighbours depends on that.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Setting,
    Move,
    NumberedMove,
    Comment,
    /// The head of a block, or its `{`.
    Opening,
    Close,
    Else,
    Other,
}

/// The item that was written last.
#[derive(Clone, Copy)]
struct PreviousItem {
    spacing: Spacing,
    /// Where it ends in the source.
    end: usize,
}

/// Builds the formatted text of one record from its items, which are added in order.
pub(super) struct RecordLayout<'a> {
    speller: Speller<'a>,
    text: String,
    previous: Option<PreviousItem>,
    /// The turns that have been written on the current line of play.
    turns: u64,
    /// For each open block, the turns that had been written before it.
    turns_before_blocks: Vec<u64>,
    first_player: Colour,
}

impl<'a> RecordLayout<'a> {
    pub(super) fn new(speller: Speller<'a>) -> Self {
        Self {
            speller,
            text: String::new(),
            previous: None,
            turns: 0,
            turns_before_blocks: Vec::new(),
            first_player: Colour::Black,
        }
    }

    /// Adds the `game` line's name. A shorthand such as `TorusGTTT(4,3)` is kept, since it also
    /// stands for a setting.
    pub(super) fn add_header(&mut self, header: &Header) {
        let name = match &header.implied {
            Some((shorthand, _)) => shorthand,
            None => header.dialect.name,
        };
        self.put(header.span, Spacing::Setting, &format!("game {name}"));
    }

    pub(super) fn add(&mut self, item: &Item) {
        match item {
            Item::Statement(statement) => self.add_statement(&statement.form, statement.span),
            Item::Head(span, head) => self.put(*span, Spacing::Opening, &self.speller.head(head)),
            Item::Else(span) => self.put(*span, Spacing::Else, "else"),
            Item::Open(span) => {
                self.put(*span, Spacing::Opening, "{");
                self.turns_before_blocks.push(self.turns);
            }
            Item::Close(span) => {
                self.turns = self.turns_before_blocks.pop().unwrap_or(self.turns);
                self.put(*span, Spacing::Close, "}");
            }
        }
    }

    /// The length of the text so far.
    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Where the last item ends in the source.
    pub(super) fn source_end(&self) -> usize {
        self.previous.map_or(0, |previous| previous.end)
    }

    /// The text, with no line end after it.
    pub(super) fn into_text(self) -> String {
        self.text
    }

    fn add_statement(&mut self, form: &Form, span: Span) {
        let speller = self.speller;
        let text = match form {
            Form::Comment => speller.comment(span),
            Form::Remark(spelling) => (*spelling).to_owned(),
            Form::Setting(setting) => speller.setting(setting),
            Form::Move(written) => self.spell_move(written),
            Form::Show(query) => format!("show {query}"),
            Form::Claim(claim) => format!("expect {}", speller.claim(claim)),
            Form::Ask(query) => format!("ask {query}"),
            Form::Goal(goal) => format!("goal {}", speller.goal(goal)),
            Form::Illegal(written) => format!("expect illegal {}", self.spell_move(written)),
            Form::Call(call) => speller.call(call),
            Form::Begin(_) | Form::Else | Form::End | Form::Invalid(_) => {
                span.of(speller.source).to_owned()
            }
        };
        self.put(span, Spacing::of(form), &text);
        self.follow_turns(form);
    }

    /// Keeps track of whose turn it is, which decides whether a move describes itself rightly.
    fn follow_turns(&mut self, form: &Form) {
        match form {
            Form::Setting(setting) if setting.key.name == FIRST.name => {
                if let Literal::Colour(first) = setting.values[0].value {
                    self.first_player = first;
                }
            }
            Form::Move(written) => {
                if let MoveBody::Plain(action) = &written.body.value {
                    self.turns += u64::from(action.is_turn());
                }
            }
            _ => {}
        }
    }

    /// Spells a move. One that also describes itself takes its plain form only if the description
    /// is right, since otherwise an invalid record would become valid. The sentences in which
    /// quantum reversi's rule sheet tells a move are such descriptions.
    fn spell_move(&self, written: &MoveStatement) -> String {
        if let MoveBody::Plain(action) = &written.body.value
            && action.form.plain.is_some()
            && (action.form.describes)(action, self.turns, self.first_player)
        {
            return action.plain().to_string();
        }
        self.speller.move_statement(written)
    }

    /// Adds the text of the item that stood at `span`, on a new line if the author began one.
    fn put(&mut self, span: Span, spacing: Spacing, text: &str) {
        let new_line = format!("\n{}", INDENT.repeat(self.turns_before_blocks.len()));
        if let Some(previous) = self.previous {
            let gap = &self.speller.source[previous.end..span.start()];
            match breaks(gap) {
                0 => self.text += previous.spacing.separator(spacing),
                1 => self.text += &new_line,
                _ => self.text.extend(["\n", &new_line]),
            }
        }
        self.text += &text.replace('\n', &new_line);
        self.previous = Some(PreviousItem { spacing, end: span.end() });
    }
}

impl Spacing {
    fn of(form: &Form) -> Self {
        match form {
            Form::Comment => Self::Comment,
            Form::Setting(_) => Self::Setting,
            Form::Move(written) if written.number.is_some() => Self::NumberedMove,
            Form::Move(_) => Self::Move,
            _ => Self::Other,
        }
    }

    /// What parts an item of this kind from the `next` one on the same line.
    fn separator(self, next: Self) -> &'static str {
        match (self, next) {
            (_, Self::Comment) | (Self::Move | Self::NumberedMove, Self::NumberedMove) => "  ",
            (Self::Opening | Self::Else, _) | (_, Self::Close | Self::Else) => " ",
            (Self::Setting, Self::Setting) | (Self::Move | Self::NumberedMove, Self::Move) => " ",
            _ => "; ",
        }
    }
}
