//! Strategies: `def`, calls, `if`, `for`, `reverse` and expressions.
//!
//! A [`Compiler`] resolves names ahead of time, so that they are checked even in code that never
//! runs. A [`Machine`] then streams the moves from an explicit stack.
//!
//! For example, `for i in 0 to 2 { +i }` in the pebble game compiles to one `Operation::For`, which
//! plays `+0`, `+1` and `+2`. Inside `reverse { … }` it plays `-2`, `-1` and `-0`. This file has
//! the compiled form, which the compiler and the machine share.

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

/// An expression with its names resolved. `-x` has become `0 - x`, and `not x` has become `0 == x`.
#[derive(Clone)]
pub(super) enum Formula {
    Constant(i64),
    /// An index among the parameters and loop variables of the running call.
    Variable(usize),
    Binary(Operator, Box<[Formula; 2]>),
}

/// A compiled statement, and where it was written.
#[derive(Clone)]
pub(super) struct Instruction {
    span: Span,
    operation: Operation,
}

/// What an instruction does. The larger cases are boxed, since a long strategy is nearly all moves.
#[derive(Clone)]
enum Operation {
    Move(&'static MoveForm, Formula),
    /// The index of a function in the [`Library`], and the arguments.
    Call(u32, Box<[Formula]>),
    If(Box<Conditional>),
    For(Box<Loop>),
    Reverse(Body),
}

/// The instructions of a block, in order.
type Body = Box<[Instruction]>;

/// An `if`. Without an `else`, its second body is empty.
#[derive(Clone)]
struct Conditional {
    condition: Formula,
    then: Body,
    otherwise: Body,
}

/// A `for`, whose range includes both its ends.
#[derive(Clone)]
struct Loop {
    from: Formula,
    to: Formula,
    /// Whether the loop is written with `downto`.
    down: bool,
    body: Body,
}

/// A compiled `def`.
#[derive(Clone)]
struct Function {
    name: String,
    arity: usize,
    body: Body,
    origin: FunctionOrigin,
}

/// Where a function was defined, which decides where an error inside it points.
#[derive(Clone, Copy)]
enum FunctionOrigin {
    /// A `def` of the record, and the place of its name.
    Record(Span),
    /// A built-in. Its spans are not in the record's text.
    BuiltIn(&'static BuiltIn),
    /// A `def` that only a built-in can call.
    Helper,
}
