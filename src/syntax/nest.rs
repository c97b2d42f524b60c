//! Matches the braces of a flat run of items.

use std::collections::VecDeque;

use super::{Form, Head, Item, Items, Statement, unparsed};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Span, Text, text};

/// The most items that are kept from looking ahead. Any more are parsed a second time instead.
const KEPT_AHEAD: usize = 4096;

/// A record's statements, in which each [`Form::Begin`] has its [`Form::End`]. A fault in the
/// braces becomes an invalid statement in front of the block that it spoils.
///
/// No block is ever held in memory: whoever takes its head goes on to take its statements.
pub(crate) struct Statements<'a> {
    items: Items<'a>,
    /// Items that were looked at and put back.
    ahead: VecDeque<Item>,
    ready: VecDeque<Statement>,
    /// The blocks that have begun and not ended, outermost first.
    open: Vec<Branch>,
    /// The braces ahead that are known never to close.
    unclosed: Vec<Span>,
    after_invalid: bool,
    /// Whether the nesting limit has been passed, after which nothing is read.
    is_too_deep: bool,
    /// The last piece that has been read.
    last: Span,
}

/// The part of an open block that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    /// Braces that `else` may follow.
    Then,
    /// Braces that end the block.
    Last,
    /// The `if` after an `else`, whose end is this block's too.
    ElseIf,
}

impl<'a> Statements<'a> {
    pub(crate) fn new(items: Items<'a>) -> Self {
        Self {
            items,
            ahead: VecDeque::new(),
            ready: VecDeque::new(),
            open: Vec::new(),
            unclosed: Vec::new(),
            after_invalid: false,
            is_too_deep: false,
            last: Span::default(),
        }
    }

    /// The span of a statement whose block, if it has one, has just been read to its end.
    pub(crate) fn extent(&self, statement: &Statement) -> Span {
        match statement.form {
            Form::Begin(_) => statement.span.to(self.last.max(statement.span)),
            _ => statement.span,
        }
    }

    /// The brace of the block that has just begun or ended.
    pub(crate) fn brace(&self) -> Span {
        self.last
    }

    /// The next statement of the branch that is being read, or else the `Else` or `End` that ends
    /// it.
    pub(crate) fn in_branch(&mut self) -> Result<Statement, Form> {
        match self.next() {
            Some(Statement { form: edge @ (Form::Else | Form::End), .. }) => Err(edge),
            statement => statement.ok_or(Form::End),
        }
    }

    /// The form of the next statement, which stays to be taken.
    pub(crate) fn peek(&mut self) -> Option<&Form> {
        let next = self.next()?;
        self.ready.push_front(next);
        self.ready.front().map(|next| &next.form)
    }

    /// Reads to the end of the block that has just begun, and gives its statements at any depth.
    pub(crate) fn rest_of_block(&mut self) -> impl Iterator<Item = Statement> {
        let mut depth = 1_usize;
        std::iter::from_fn(move || {
            let statement = (depth > 0).then(|| self.next())??;
            depth += usize::from(matches!(statement.form, Form::Begin(_)));
            depth -= usize::from(matches!(statement.form, Form::End));
            Some(statement)
        })
    }

    #[inline]
    fn take(&mut self) -> Option<Item> {
        if self.is_too_deep {
            return None;
        }
        self.ahead.pop_front().or_else(|| self.items.next())
    }

    /// Takes the next item that is not a comment, if it is `wanted`.
    fn take_if(&mut self, wanted: fn(&Item) -> bool) -> Option<Item> {
        let is_code =
            |item: &Item| !matches!(item, Item::Statement(Statement { form: Form::Comment, .. }));
        if self.is_too_deep {
            return None;
        }
        if let Some(index) = self.ahead.iter().position(is_code) {
            return wanted(&self.ahead[index]).then(|| self.ahead.remove(index))?;
        }
        loop {
            match self.items.next()? {
                // So many comments are kept as one, to bound the memory that they take.
                item if !is_code(&item)
                    && self.ahead.len() > KEPT_AHEAD
                    && let Some(Item::Statement(run)) = self.ahead.back_mut() =>
                {
                    run.span = run.span.to(item.span())
                }
                item if !is_code(&item) => self.ahead.push_back(item),
                item if wanted(&item) => return Some(item),
                item => {
                    self.ahead.push_back(item);
                    return None;
                }
            }
        }
    }

    fn emit(&mut self, span: Span, form: Form) {
        self.ready.push_back(Statement { span, form });
    }

    fn fault(&mut self, code: Code, span: Span, message: Text) {
        self.ready.push_back(Statement::invalid(span, Diagnostic::new(code, span, message)));
    }

    /// Makes ready whatever `item` starts or ends.
    fn read(&mut self, item: Item) {
        let after_invalid = std::mem::replace(&mut self.after_invalid, is_invalid(&item));
        match item {
            Item::Statement(statement) => self.ready.push_back(statement),
            Item::Head(span, head) => {
                let brace = self.take_if(is_open);
                self.begin(span, head, brace);
            }
            Item::Close(span) if self.open.is_empty() => self.fault(
                Code::STRAY_BRACE,
                span,
                text!("this `}}` closes nothing", "この `}}` に対応する `{{` がありません"),
            ),
            Item::Close(span) => self.end_branch(span),
            Item::Else(span) => {
                let message =
                    text!("this `else` follows no `if`", "この `else` の前に `if` がありません");
                self.fault(Code::MISPLACED, span, message);
                if let Some(brace) = self.take_if(is_open) {
                    self.begin(span, Box::new(Head::Unknown), Some(brace));
                }
            }
            Item::Open(span) => {
                if !after_invalid {
                    let message = text!(
                        "a block needs a word such as `try` before its `{{`",
                        "`{{` の前には `try` などの語が必要です"
                    );
                    self.fault(Code::STRAY_BRACE, span, message);
                }
                self.begin(span, Box::new(Head::Unknown), Some(item));
            }
        }
    }

    fn begin(&mut self, span: Span, head: Box<Head>, brace: Option<Item>) {
        if self.open.len() == NESTING {
            self.is_too_deep = true;
            return self.ready.push_back(Statement::invalid(span, unparsed::too_deep(span)));
        }
        let may_branch = matches!(*head, Head::If(_) | Head::Unknown);
        self.check_brace(span, brace.as_ref());
        self.last = brace.as_ref().map_or(span, Item::span);
        self.emit(span, Form::Begin(head));
        self.open.push(if may_branch { Branch::Then } else { Branch::Last });
        if brace.is_none() {
            self.end_branch(span);
        }
    }

    /// Reports a `brace` that is missing after `head`, or is never closed.
    fn check_brace(&mut self, head: Span, brace: Option<&Item>) {
        let Some(brace) = brace else {
            let message = text!(
                "a block in `{{ }}` must follow this",
                "この後には `{{ }}` のブロックが必要です"
            );
            return self.fault(Code::MISSING_BLOCK, head, message);
        };
        // The look from an outer brace has covered the inner ones.
        let span = brace.span();
        if self.open.iter().all(|&branch| branch == Branch::ElseIf) {
            self.unclosed = self.look_ahead(span);
        }
        if self.unclosed.contains(&span) {
            let message = text!("this `{{` is never closed", "この `{{` が閉じられていません");
            let help =
                text!("add `}}` where the block ends", "ブロックの終わりに `}}` を書いてください");
            let error = Diagnostic::new(Code::UNCLOSED_BLOCK, span, message).help(help);
            self.ready.push_back(Statement::invalid(span, error));
        }
    }

    /// Looks ahead from an opening brace. Gives it, and any inside it, if the record ends before
    /// they close; but none if a limit ends it.
    fn look_ahead(&mut self, brace: Span) -> Vec<Span> {
        let mut braces = vec![brace];
        let mut is_settled = |item: &Item| {
            match item {
                Item::Open(span) => braces.push(*span),
                Item::Close(_) => drop(braces.pop()),
                Item::Statement(_) | Item::Head(..) | Item::Else(_) => {}
            }
            !(1..=NESTING).contains(&braces.len())
        };
        if self.ahead.iter().any(&mut is_settled) {
            return Vec::new();
        }
        while self.ahead.len() < KEPT_AHEAD
            && let Some(item) = self.items.next()
        {
            let settles = is_settled(&item);
            self.ahead.push_back(item);
            if settles {
                return Vec::new();
            }
        }
        let mut further = self.items.clone();
        if further.any(|item| is_settled(&item)) || further.hit_limit() {
            Vec::new()
        } else {
            braces
        }
    }

    /// Ends the innermost braces at `span`, and goes on to an `else` or ends the block.
    fn end_branch(&mut self, span: Span) {
        self.last = span;
        let branch = self.open.pop();
        let keyword = (branch == Some(Branch::Then))
            .then(|| self.take_if(|item| matches!(item, Item::Else(_))))
            .flatten();
        let Some(keyword) = keyword.map(|keyword| keyword.span()) else {
            self.emit(span, Form::End);
            if self.open.last() == Some(&Branch::ElseIf) {
                self.end_branch(span);
            }
            return;
        };
        self.emit(keyword, Form::Else);
        let continues = |item: &Item| match item {
            Item::Head(_, head) => matches!(**head, Head::If(_)),
            other => is_invalid(other),
        };
        if let Some(item) = self.take_if(continues) {
            let (span, is_whole) = (item.span(), is_invalid(&item));
            self.open.push(Branch::ElseIf);
            self.read(item);
            if is_whole {
                self.end_branch(span);
            }
        } else {
            let brace = self.take_if(is_open);
            self.check_brace(keyword, brace.as_ref());
            self.open.push(Branch::Last);
            if brace.is_none() {
                self.end_branch(keyword);
            }
        }
    }
}

fn is_open(item: &Item) -> bool {
    matches!(item, Item::Open(_))
}

fn is_invalid(item: &Item) -> bool {
    matches!(item, Item::Statement(Statement { form: Form::Invalid(_), .. }))
}

impl Iterator for Statements<'_> {
    type Item = Statement;

    #[inline]
    fn next(&mut self) -> Option<Statement> {
        if self.ready.is_empty() {
            match self.take() {
                Some(Item::Statement(statement)) => {
                    self.after_invalid = matches!(statement.form, Form::Invalid(_));
                    self.last = statement.span;
                    return Some(statement);
                }
                Some(item) => self.read(item),
                None => {
                    self.open.pop()?;
                    self.emit(self.last, Form::End);
                }
            }
        }
        self.ready.pop_front()
    }
}
