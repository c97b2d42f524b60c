//! Where each item goes: the author's lines, indented, with single blank lines kept.

use super::spelling::Speller;
use crate::syntax::{Colour, FIRST, Form, Header, Item, Literal, MoveBody, MoveStatement};
use crate::text::limits::RECORD_BYTES;
use crate::text::{Span, breaks};

const INDENT: &str = "  ";

/// What an item is, as far as spacing cares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Setting,
    Move,
    Numbered,
    Comment,
    /// Ends with the `{` or the start of the block that is to come.
    Opening,
    Close,
    Else,
    Other,
}

pub(super) struct Layout<'a> {
    speller: Speller<'a>,
    out: String,
    /// The last item's role, and where it ended.
    last: Option<(Role, usize)>,
    /// The turns played so far, for the main line and each open block.
    turns: Vec<u64>,
    first: Colour,
}

impl<'a> Layout<'a> {
    pub(super) fn new(speller: Speller<'a>) -> Self {
        Self { speller, out: String::new(), last: None, turns: vec![0], first: Colour::Black }
    }

    pub(super) fn header(&mut self, header: &Header) {
        let name = header.implied.as_ref().map_or(header.dialect.name, |(shorthand, _)| shorthand);
        self.put(header.span, Role::Setting, &format!("game {name}"));
    }

    /// Adds an item; `None` once the text is past the limit on size.
    pub(super) fn item(&mut self, item: &Item) -> Option<()> {
        let (role, text) = match item {
            Item::Statement(statement) => self.statement(&statement.form, statement.span),
            Item::Head(_, head) => (Role::Opening, self.speller.head(head)),
            Item::Else(_) => (Role::Else, "else".into()),
            Item::Open(_) => (Role::Opening, "{".into()),
            Item::Close(_) => {
                self.turns.truncate((self.turns.len() - 1).max(1));
                (Role::Close, "}".into())
            }
        };
        self.put(item.span(), role, &text);
        if let Item::Open(_) = item {
            self.turns.push(self.turn());
        }
        (self.out.len() <= RECORD_BYTES).then_some(())
    }

    /// The text, with no line end after it, and where the last item ended in the source.
    pub(super) fn finish(self) -> (String, usize) {
        (self.out, self.last.map_or(0, |(_, end)| end))
    }

    fn turn(&self) -> u64 {
        self.turns.last().copied().unwrap_or_default()
    }

    fn statement(&mut self, form: &Form, span: Span) -> (Role, String) {
        let speller = self.speller;
        match form {
            Form::Comment => (Role::Comment, speller.comment(span)),
            Form::Remark(spelling) => (Role::Other, (*spelling).into()),
            Form::Setting(setting) => {
                if let (Literal::Colour(first), true) =
                    (&setting.values[0].value, setting.key.name == FIRST.name)
                {
                    self.first = *first;
                }
                (Role::Setting, speller.setting(setting))
            }
            Form::Move(written) => {
                let text = self.written(written);
                if let (MoveBody::Plain(action), Some(turns)) =
                    (&written.body.value, self.turns.last_mut())
                {
                    *turns += u64::from(action.is_turn());
                }
                (if written.number.is_some() { Role::Numbered } else { Role::Move }, text)
            }
            Form::Show(query) => (Role::Other, format!("show {query}")),
            Form::Claim(claim) => (Role::Other, format!("expect {}", speller.claim(claim))),
            Form::Ask(query) => (Role::Other, format!("ask {query}")),
            Form::Goal(goal) => (Role::Other, format!("goal {}", speller.goal(goal))),
            Form::Illegal(written) => {
                (Role::Other, format!("expect illegal {}", self.written(written)))
            }
            Form::Call(call) => (Role::Other, speller.call(call)),
            Form::Begin(_) | Form::Else | Form::End | Form::Invalid(_) => {
                (Role::Other, span.of(speller.source).into())
            }
        }
    }

    /// A move that also describes itself takes its plain form only if the description is right,
    /// since otherwise an invalid record would become valid.
    fn written(&self, written: &MoveStatement) -> String {
        match written.body.value {
            MoveBody::Plain(action)
                if action.form.plain.is_some()
                    && (action.form.describes)(action, self.turn(), self.first) =>
            {
                action.plain().to_string()
            }
            _ => self.speller.written(written),
        }
    }

    fn put(&mut self, span: Span, role: Role, text: &str) {
        let indent = format!("\n{}", INDENT.repeat(self.turns.len() - 1));
        if let Some((last, end)) = self.last {
            match breaks(&self.speller.source[end..span.start()]) {
                0 => self.out += separator(last, role),
                1 => self.out += &indent,
                _ => self.out.extend(["\n", &indent]),
            }
        }
        self.out += &text.replace('\n', &indent);
        self.last = Some((role, span.end()));
    }
}

fn separator(before: Role, after: Role) -> &'static str {
    match (before, after) {
        (_, Role::Comment) | (Role::Move | Role::Numbered, Role::Numbered) => "  ",
        (Role::Opening | Role::Else, _) | (_, Role::Close | Role::Else) => " ",
        (Role::Setting, Role::Setting) | (Role::Move | Role::Numbered, Role::Move) => " ",
        _ => "; ",
    }
}
