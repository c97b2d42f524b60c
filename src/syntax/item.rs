//! Reads one item: a statement, the head of a block, or a brace.
//!
//! `Items` calls this for each top-level node that the grammar matched. For example, `try { a1 }`
//! is four items: a head, an opening brace, a statement and a closing brace.

use super::node::{Parse, SyntaxNode};
use super::{
    Aim, Call, Claim, Dialect, Form, Goal, GoalRule, Head, HeadRule, ItemRule, Parsed, PartRule,
    Query, Role, StartRule, Statement,
};
use crate::text::{Folded, Span};

/// One piece of a record, before its braces are matched.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Statement(Statement),
    /// The words before a block, such as `try` or `if n == 0`.
    Head(Span, Box<Head>),
    Else(Span),
    /// A `{`.
    Open(Span),
    /// A `}`.
    Close(Span),
}

impl Item {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Statement(Statement { span, .. })
            | Self::Head(span, _)
            | Self::Else(span)
            | Self::Open(span)
            | Self::Close(span) => *span,
        }
    }
}

impl Query {
    /// Reads a fact's name, and any place after it, such as `at b2`. It gives `None` unless that is
    /// the whole text. The library's `Game` reads the fact that its caller names with this.
    pub(crate) fn parse(source: &Folded<'_>, dialect: &'static Dialect) -> Option<Parsed<Self>> {
        let length = source.text().len();
        let mut parse = Parse::new(source, dialect);
        let fact = parse.run(StartRule::Fact, 0, length)?;
        (fact.end() == length).then(|| fact.query())
    }
}

impl SyntaxNode<'_> {
    /// Reads an item. The error for unreadable text may say that a word belongs to one of `others`.
    #[inline]
    pub(super) fn item(self, others: &[&Dialect]) -> Parsed<Item> {
        let first_child = || self.children().required();
        let form = match *self.role() {
            Role::Item(ItemRule::Move) => {
                return Ok(Item::Statement(Statement::of_move(self.move_statement()?)));
            }
            Role::Item(ItemRule::Comment) => {
                return Ok(Item::Statement(Statement { span: self.span(), form: Form::Comment }));
            }
            Role::Item(ItemRule::Open) => return Ok(Item::Open(self.span())),
            Role::Item(ItemRule::Close) => return Ok(Item::Close(self.span())),
            Role::Item(ItemRule::Else) => return Ok(Item::Else(self.span())),
            Role::Item(ItemRule::Unparsed) => return Err(self.explain_unparsed(others)),
            Role::Head(rule) => {
                return Ok(Item::Head(self.trimmed_span(), Box::new(self.head(rule)?)));
            }

            Role::Item(ItemRule::Claim) => Form::Claim(Box::new(self.claim()?)),
            Role::Item(ItemRule::Illegal) => {
                Form::Illegal(Box::new(first_child().move_statement()?))
            }
            Role::Item(ItemRule::Show) => Form::Show(Box::new(first_child().query()?)),
            Role::Item(ItemRule::Ask) => Form::Ask(Box::new(first_child().query()?)),
            Role::Item(ItemRule::Goal) => Form::Goal(Box::new(first_child().goal()?)),
            Role::Item(ItemRule::Call) => Form::Call(Box::new(self.call()?)),
            Role::Setting(key) => Form::Setting(Box::new(self.setting(key)?)),
            Role::Item(ItemRule::LongSetting) => Form::Setting(Box::new(self.long_setting()?)),
            Role::Remark(spelling) => Form::Remark(spelling),

            Role::Goal(_)
            | Role::Value(_)
            | Role::Square(_)
            | Role::Operator(_)
            | Role::Part(_)
            | Role::Move(_)
            | Role::Word(_)
            | Role::Shorthand(_)
            | Role::Unseen => self.out_of_place(),
        };
        Ok(Item::Statement(Statement { span: self.trimmed_span(), form }))
    }

    fn head(self, rule: HeadRule) -> Parsed<Head> {
        let mut parts = self.children();
        Ok(match rule {
            HeadRule::Try => Head::Try,
            HeadRule::Reverse => Head::Reverse,
            HeadRule::If => Head::If(parts.required().expression()?),
            HeadRule::Def => Head::Def {
                name: parts.required().name(),
                parameters: parts.map(SyntaxNode::name).collect(),
            },
            HeadRule::For => Head::For {
                variable: parts.required().name(),
                from: parts.required().expression()?,
                down: parts.required().is_part(PartRule::DownTo),
                to: parts.required().expression()?,
            },
        })
    }

    fn call(self) -> Parsed<Call> {
        let mut parts = self.children();
        let name = parts.required().name();
        let arguments = parts.map(SyntaxNode::expression).collect::<Parsed<_>>()?;
        Ok(Call { name, arguments })
    }

    fn claim(self) -> Parsed<Claim> {
        let mut parts = self.children();
        let query = parts.required().query()?;
        let value = parts.next().map(SyntaxNode::literal).transpose()?;
        Ok(Claim { query, value })
    }

    fn goal(self) -> Parsed<Goal> {
        let Role::Goal(rule) = *self.role() else { self.out_of_place() };
        Ok(match rule {
            GoalRule::Win => {
                let most_moves = self.children().next().map(SyntaxNode::number).transpose()?;
                Goal::Keep(Aim::Win(most_moves))
            }
            GoalRule::Draw => Goal::Keep(Aim::Draw),
            GoalRule::ByHand => Goal::ByHand,
            GoalRule::Claim => Goal::Claim(self.claim()?),
            GoalRule::Illegal => Goal::Illegal(self.children().required().move_statement()?),
        })
    }

    fn query(self) -> Parsed<Query> {
        let mut parts = self.children();
        let mut name = parts.required().name();
        name.value.make_ascii_lowercase();
        let place = match parts.next() {
            Some(part) => Some(part.spanned(part.place()?)),
            None => None,
        };
        Ok(Query { name, place })
    }
}
