use std::collections::VecDeque;

use super::{Block, Form, Head, Item, Items, Statement, unparsed};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Span, Spanned, Text, text};

/// A record's top-level statements, each with its blocks nested. A fault in the braces becomes an
/// invalid statement in front of the block that it spoils.
pub(crate) struct Statements<'a> {
    items: Items<'a>,
    /// Items that were looked at and put back.
    ahead: VecDeque<Item>,
    ready: VecDeque<Statement>,
    after_invalid: bool,
    /// Set where the nesting limit is passed; nothing is read after it.
    too_deep: Option<Span>,
}

impl<'a> Statements<'a> {
    pub(crate) fn new(items: Items<'a>) -> Self {
        Self {
            items,
            ahead: VecDeque::new(),
            ready: VecDeque::new(),
            after_invalid: false,
            too_deep: None,
        }
    }

    #[inline]
    fn take(&mut self) -> Option<Item> {
        if self.too_deep.is_some() {
            return None;
        }
        self.ahead.pop_front().or_else(|| self.items.next())
    }

    /// Takes the next item that is not a comment, if it is `wanted`, and moves the comments before it
    /// to `comments`.
    fn take_if(
        &mut self,
        comments: &mut Vec<Statement>,
        wanted: fn(&Item) -> bool,
    ) -> Option<Item> {
        let mut passed = Vec::new();
        let next = loop {
            match self.take() {
                Some(Item::Statement(comment @ Statement { form: Form::Comment, .. })) => {
                    passed.push(comment)
                }
                other => break other,
            }
        };
        if next.as_ref().is_some_and(wanted) {
            comments.append(&mut passed);
            return next;
        }
        for item in passed.into_iter().map(Item::Statement).chain(next).rev() {
            self.ahead.push_front(item);
        }
        None
    }

    /// Adds the statement that `item` starts to `out`.
    fn statement(&mut self, item: Item, depth: usize, out: &mut Vec<Statement>) {
        let after_invalid = std::mem::replace(&mut self.after_invalid, is_invalid(&item));
        let unknown = |span| Spanned { value: Head::Unknown, span };
        match item {
            Item::Statement(statement) => out.push(statement),
            Item::Head(span, head) => self.block(Spanned { value: *head, span }, depth, out),
            Item::Close(span) => {
                out.push(fault(
                    Code::StrayBrace,
                    span,
                    text!("this `}}` closes nothing", "この `}}` に対応する `{{` がありません"),
                ));
            }
            Item::Else(span) => {
                out.push(fault(
                    Code::Misplaced,
                    span,
                    text!("this `else` follows no `if`", "この `else` の前に `if` がありません"),
                ));
                if let Some(open) = self.take_if(out, |item| matches!(item, Item::Open(_))) {
                    self.ahead.push_front(open);
                    self.block(unknown(span), depth, out);
                }
            }
            Item::Open(span) => {
                if !after_invalid {
                    let message = text!(
                        "a block needs a word such as `try` before its `{{`",
                        "`{{` の前には `try` などの語が必要です"
                    );
                    out.push(fault(Code::StrayBrace, span, message));
                }
                self.ahead.push_front(item);
                self.block(unknown(span), depth, out);
            }
        }
    }

    fn block(&mut self, head: Spanned<Head>, depth: usize, out: &mut Vec<Statement>) {
        if depth == NESTING {
            self.too_deep = Some(head.span);
            return out.push(Statement::invalid(head.span, unparsed::too_deep(head.span)));
        }
        let mut block = Block { head, body: Vec::new(), otherwise: Vec::new() };
        let mut end = self.braces(block.head.span, depth, &mut block.body, out);
        if matches!(block.head.value, Head::If(_) | Head::Unknown)
            && let Some(keyword) =
                self.take_if(&mut block.otherwise, |item| matches!(item, Item::Else(_)))
        {
            let continues = |item: &Item| match item {
                Item::Head(_, head) => matches!(**head, Head::If(_)),
                other => is_invalid(other),
            };
            end = match self.take_if(&mut block.otherwise, continues) {
                Some(item) => self.else_if(item, depth + 1, &mut block.otherwise),
                None => self.braces(keyword.span(), depth, &mut block.otherwise, out),
            };
        }
        out.push(Statement { span: block.head.span.to(end), form: Form::Block(Box::new(block)) });
    }

    fn else_if(&mut self, head: Item, depth: usize, out: &mut Vec<Statement>) -> Span {
        let span = head.span();
        self.statement(head, depth, out);
        out.last().map_or(span, |last| last.span)
    }

    /// Reads `{ … }` into `body`, and returns the span of its last part. Faults go to `faults`.
    fn braces(
        &mut self,
        head: Span,
        depth: usize,
        body: &mut Vec<Statement>,
        faults: &mut Vec<Statement>,
    ) -> Span {
        let Some(open) = self.take_if(body, |item| matches!(item, Item::Open(_))) else {
            let message = text!(
                "a block in `{{ }}` must follow this",
                "この後には `{{ }}` のブロックが必要です"
            );
            faults.push(fault(Code::MissingBlock, head, message));
            return head;
        };
        while let Some(item) = self.take() {
            match item {
                Item::Close(span) => return span,
                other => self.statement(other, depth + 1, body),
            }
        }
        if self.too_deep.is_none() && !self.items.hit_limit() {
            let message = text!("this `{{` is never closed", "この `{{` が閉じられていません");
            let error = Diagnostic::new(Code::UnclosedBlock, open.span(), message).help(text!(
                "add `}}` where the block ends",
                "ブロックの終わりに `}}` を書いてください"
            ));
            faults.push(Statement::invalid(open.span(), error));
        }
        body.last().map_or(open.span(), |last| last.span)
    }
}

fn is_invalid(item: &Item) -> bool {
    matches!(item, Item::Statement(Statement { form: Form::Invalid(_), .. }))
}

fn fault(code: Code, span: Span, message: Text) -> Statement {
    Statement::invalid(span, Diagnostic::new(code, span, message))
}

impl Iterator for Statements<'_> {
    type Item = Statement;

    fn next(&mut self) -> Option<Statement> {
        if let Some(statement) = self.ready.pop_front() {
            return Some(statement);
        }
        let item = self.take()?;
        if let Item::Statement(statement) = item {
            self.after_invalid = matches!(statement.form, Form::Invalid(_));
            return Some(statement);
        }
        let mut out = Vec::new();
        self.statement(item, 0, &mut out);
        self.ready = out.into();
        self.ready.pop_front()
    }
}
