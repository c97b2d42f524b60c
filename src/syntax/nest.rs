//! Matches the braces of a flat run of items.
//!
//! This is the last stage of parsing, whose statements the interpreter plays. They are still a flat
//! stream. For example, `if c { a } else { b }` gives `Begin`, `a`, `Else`, `b` and `End`. A
//! block's *head* is the words before its `{`, and a *branch* is what stands between one pair of
//! braces.

use std::collections::VecDeque;

use super::{Form, Head, Item, Items, Statement, unparsed};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Span, text};

/// The most items that are kept from looking ahead for a closing brace. Any more are parsed a
/// second time instead.
const KEPT_AHEAD: usize = 4096;

/// A record's statements, in which each [`Form::Begin`] has its [`Form::End`]. A fault in the
/// braces becomes an invalid statement in front of the block that it spoils.
///
/// No block is ever held in memory: whoever takes its head goes on to take its statements.
pub(crate) struct Statements<'a> {
    items: Items<'a>,
    /// The items that were looked at and put back.
    ahead: VecDeque<Item>,
    /// The statements that have been made and not yet taken.
    ready: VecDeque<Statement>,
    /// The blocks that have begun and not ended, outermost first.
    open: Vec<OpenBranch>,
    /// The braces ahead that are known never to close.
    unclosed: Vec<Span>,
    /// Whether the last item was unreadable. It may have been the head of a block.
    after_invalid: bool,
    /// Whether the nesting limit has been passed, after which nothing is read.
    is_too_deep: bool,
    /// The last statement or brace that has been read.
    last: Span,
}

/// The part of an open block that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OpenBranch {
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

    /// Gives the span of a statement together with its block, which must just have been read to its
    /// end.
    pub(crate) fn extent(&self, statement: &Statement) -> Span {
        match statement.form {
            Form::Begin(_) => statement.span.to(self.last.max(statement.span)),
            _ => statement.span,
        }
    }

    /// Gives the brace of the block that has just begun or ended. The interpreter tells an observer
    /// where a `try` opens and closes by this.
    pub(crate) fn brace(&self) -> Span {
        self.last
    }

    /// Takes the next statement of the branch that is being read. At the end of the branch, the
    /// error is the [`Form::Else`] or [`Form::End`] that ends it.
    pub(crate) fn in_branch(&mut self) -> Result<Statement, Form> {
        match self.next() {
            Some(Statement { form: edge @ (Form::Else | Form::End), .. }) => Err(edge),
            Some(statement) => Ok(statement),
            None => Err(Form::End),
        }
    }

    /// Gives the form of the next statement, which stays to be taken. The interpreter looks at the
    /// move after a refused one, in case the two were meant as one.
    pub(crate) fn peek(&mut self) -> Option<&Form> {
        let next = self.next()?;
        self.ready.push_front(next);
        self.ready.front().map(|next| &next.form)
    }

    /// Reads to the end of the block that has just begun, and gives its statements at any depth.
    pub(crate) fn rest_of_block(&mut self) -> impl Iterator<Item = Statement> {
        let mut depth = 1_usize;
        std::iter::from_fn(move || {
            if depth == 0 {
                return None;
            }
            let statement = self.next()?;
            match statement.form {
                Form::Begin(_) => depth += 1,
                Form::End => depth -= 1,
                _ => {}
            }
            Some(statement)
        })
    }

    #[inline]
    fn take_item(&mut self) -> Option<Item> {
        if self.is_too_deep {
            return None;
        }
        self.ahead.pop_front().or_else(|| self.items.next())
    }

    /// Takes the next item that is not a comment, if it is `wanted`. The comments stay ahead. So a
    /// comment may stand between a head and its `{`, or before an `else`.
    fn take_item_if(&mut self, wanted: fn(&Item) -> bool) -> Option<Item> {
        if self.is_too_deep {
            return None;
        }
        if let Some(index) = self.ahead.iter().position(|item| !is_comment(item)) {
            return if wanted(&self.ahead[index]) { self.ahead.remove(index) } else { None };
        }
        loop {
            let item = self.items.next()?;
            if is_comment(&item) {
                self.put_back_comment(item);
            } else if wanted(&item) {
                return Some(item);
            } else {
                self.ahead.push_back(item);
                return None;
            }
        }
    }

    /// Adds a comment to those ahead. Very many are kept as one, to bound their memory.
    fn put_back_comment(&mut self, comment: Item) {
        if self.ahead.len() > KEPT_AHEAD
            && let Some(Item::Statement(run)) = self.ahead.back_mut()
        {
            run.span = run.span.to(comment.span());
        } else {
            self.ahead.push_back(comment);
        }
    }

    /// Takes a `{`, if that comes next.
    fn take_brace(&mut self) -> Option<Span> {
        self.take_item_if(|item| matches!(item, Item::Open(_))).map(|brace| brace.span())
    }

    fn emit(&mut self, span: Span, form: Form) {
        self.ready.push_back(Statement { span, form });
    }

    fn emit_error(&mut self, error: Diagnostic) {
        self.ready.push_back(Statement::invalid(error.span, error));
    }

    /// Makes ready whatever `item` is, starts or ends.
    fn read(&mut self, item: Item) {
        let after_invalid = std::mem::replace(&mut self.after_invalid, is_invalid(&item));
        match item {
            Item::Statement(statement) => self.ready.push_back(statement),
            Item::Head(span, head) => {
                let brace = self.take_brace();
                self.begin_block(span, head, brace);
            }
            Item::Close(span) if self.open.is_empty() => {
                let message =
                    text!("this `}}` closes nothing", "この `}}` に対応する `{{` がありません");
                self.emit_error(Diagnostic::new(Code::STRAY_BRACE, span, message));
            }
            Item::Close(span) => self.end_branch(span),
            Item::Else(span) => {
                let message =
                    text!("this `else` follows no `if`", "この `else` の前に `if` がありません");
                self.emit_error(Diagnostic::new(Code::MISPLACED, span, message));
                if let Some(brace) = self.take_brace() {
                    self.begin_block(span, Box::new(Head::Unknown), Some(brace));
                }
            }
            Item::Open(span) => {
                // Unreadable text before the brace was probably its head, and has been reported.
                if !after_invalid {
                    let message = text!(
                        "a block needs a word such as `try` before its `{{`",
                        "`{{` の前には `try` などの語が必要です"
                    );
                    self.emit_error(Diagnostic::new(Code::STRAY_BRACE, span, message));
                }
                self.begin_block(span, Box::new(Head::Unknown), Some(span));
            }
        }
    }

    /// Begins the block whose head is at `span`. A block with no `brace` ends at once.
    fn begin_block(&mut self, span: Span, head: Box<Head>, brace: Option<Span>) {
        if self.open.len() == NESTING {
            self.is_too_deep = true;
            self.emit_error(unparsed::too_deep(span));
            return;
        }
        let branch = match *head {
            Head::If(_) | Head::Unknown => OpenBranch::Then,
            _ => OpenBranch::Last,
        };
        self.check_brace(span, brace);
        self.last = brace.unwrap_or(span);
        self.emit(span, Form::Begin(head));
        self.open.push(branch);
        if brace.is_none() {
            self.end_branch(span);
        }
    }

    /// Reports a `brace` that is missing after `head`, or is never closed.
    fn check_brace(&mut self, head: Span, brace: Option<Span>) {
        let Some(brace) = brace else {
            let message = text!(
                "a block in `{{ }}` must follow this",
                "この後には `{{ }}` のブロックが必要です"
            );
            self.emit_error(Diagnostic::new(Code::MISSING_BLOCK, head, message));
            return;
        };
        // Looking ahead from an outer brace has covered the inner ones.
        let is_outermost = self.open.iter().all(|&branch| branch == OpenBranch::ElseIf);
        if is_outermost {
            self.unclosed = self.find_unclosed(brace);
        }
        if self.unclosed.contains(&brace) {
            let message = text!("this `{{` is never closed", "この `{{` が閉じられていません");
            let help =
                text!("add `}}` where the block ends", "ブロックの終わりに `}}` を書いてください");
            self.emit_error(Diagnostic::new(Code::UNCLOSED_BLOCK, brace, message).help(help));
        }
    }

    /// Looks ahead from an opening brace. If the record ends before it closes, this gives it and
    /// the unclosed braces inside it. If a limit ends the record, it gives none. Looking ahead lets
    /// the error come before the block, whose statements would otherwise be played first.
    fn find_unclosed(&mut self, brace: Span) -> Vec<Span> {
        let mut braces = vec![brace];
        // The look is over once the first brace closes, or the nesting passes its limit.
        let mut ends_the_look = |item: &Item| {
            match item {
                Item::Open(span) => braces.push(*span),
                Item::Close(_) => drop(braces.pop()),
                Item::Statement(_) | Item::Head(..) | Item::Else(_) => {}
            }
            braces.is_empty() || braces.len() > NESTING
        };

        // First come the items that are ahead already, and then as many more as may be kept.
        if self.ahead.iter().any(&mut ends_the_look) {
            return Vec::new();
        }
        while self.ahead.len() < KEPT_AHEAD
            && let Some(item) = self.items.next()
        {
            let is_over = ends_the_look(&item);
            self.ahead.push_back(item);
            if is_over {
                return Vec::new();
            }
        }

        // The rest are read from a copy of the stream, and thrown away.
        let mut further = self.items.clone();
        if further.any(|item| ends_the_look(&item)) || further.hit_limit() {
            return Vec::new();
        }
        braces
    }

    /// Ends the innermost braces at `span`, and goes on to an `else` or ends the block.
    fn end_branch(&mut self, span: Span) {
        self.last = span;
        let branch = self.open.pop();
        if branch == Some(OpenBranch::Then)
            && let Some(keyword) = self.take_item_if(|item| matches!(item, Item::Else(_)))
        {
            self.begin_else(keyword.span());
            return;
        }
        self.emit(span, Form::End);
        if self.open.last() == Some(&OpenBranch::ElseIf) {
            self.end_branch(span);
        }
    }

    /// Begins the branch after the `else` at `keyword`, which is another `if` or a block.
    fn begin_else(&mut self, keyword: Span) {
        self.emit(keyword, Form::Else);
        if let Some(item) = self.take_item_if(may_be_if) {
            let span = item.span();
            let is_unreadable = is_invalid(&item);
            self.open.push(OpenBranch::ElseIf);
            self.read(item);
            if is_unreadable {
                self.end_branch(span);
            }
        } else {
            let brace = self.take_brace();
            self.check_brace(keyword, brace);
            self.open.push(OpenBranch::Last);
            if brace.is_none() {
                self.end_branch(keyword);
            }
        }
    }
}

fn is_comment(item: &Item) -> bool {
    matches!(item, Item::Statement(Statement { form: Form::Comment, .. }))
}

fn is_invalid(item: &Item) -> bool {
    matches!(item, Item::Statement(Statement { form: Form::Invalid(_), .. }))
}

/// Says whether an item is the head of an `if`, or unreadable text that may have been meant as one.
fn may_be_if(item: &Item) -> bool {
    match item {
        Item::Head(_, head) => matches!(**head, Head::If(_)),
        other => is_invalid(other),
    }
}

impl Iterator for Statements<'_> {
    type Item = Statement;

    #[inline]
    fn next(&mut self) -> Option<Statement> {
        if self.ready.is_empty() {
            match self.take_item() {
                // Nearly every item is a statement, and skips the queue.
                Some(Item::Statement(statement)) => {
                    self.after_invalid = matches!(statement.form, Form::Invalid(_));
                    self.last = statement.span;
                    return Some(statement);
                }
                Some(item) => self.read(item),
                // The end of the record ends each block that is still open.
                None => {
                    self.open.pop()?;
                    self.emit(self.last, Form::End);
                }
            }
        }
        self.ready.pop_front()
    }
}
