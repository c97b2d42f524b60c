//! Strategies: `def`, calls, `if`, `for`, `reverse` and expressions.
//!
//! A [`Compiler`] resolves names ahead of time, so that they are checked even in code that never
//! runs. A [`Machine`] then streams the moves from an explicit stack.

mod arithmetic;
mod compiler;
mod library;
mod machine;

pub(super) use compiler::Compiler;
pub(super) use library::Library;
pub(super) use machine::Machine;

use crate::model::BuiltIn;
use crate::syntax::{MoveForm, Operator};
use crate::text::Span;

/// An expression with its names resolved.
#[derive(Clone)]
pub(super) enum Formula {
    Constant(i64),
    /// An index among the parameters and loop variables of the running call.
    Variable(usize),
    Binary(Operator, Box<[Formula; 2]>),
}

#[derive(Clone)]
pub(super) struct Instruction {
    span: Span,
    operation: Operation,
}

/// The larger ones are boxed, since a long strategy is nearly all moves.
#[derive(Clone)]
enum Operation {
    Move(&'static MoveForm, Formula),
    Call(u32, Box<[Formula]>),
    If(Box<(Formula, Body, Body)>),
    For(Box<Loop>),
    Reverse(Body),
}

type Body = Box<[Instruction]>;

#[derive(Clone)]
struct Loop {
    from: Formula,
    to: Formula,
    down: bool,
    body: Body,
}

#[derive(Clone)]
struct Function {
    name: String,
    arity: usize,
    body: Body,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// A `def` of the record, and the place of its name.
    Record(Span),
    /// A built-in. Its spans are not in the record's text.
    BuiltIn(&'static BuiltIn),
    /// A `def` that only a built-in can call.
    Helper,
}
