//! Runs compiled strategies from an explicit stack, and gives their moves one at a time.
//!
//! The stack is the machine's own, so that deep recursion in a record ends at a limit and cannot
//! overflow the thread's stack, and so that an error can list the open calls.

use std::ops::ControlFlow;

use super::{
    Conditional, Formula, Function, FunctionOrigin, Instruction, Library, Loop, Operation,
};
use crate::play::Context;
use crate::syntax::{Action, Operand};
use crate::text::limits::OPEN_FRAMES;
use crate::text::{Code, Diagnostic, Kind, Span, joined, text};

/// How many calls at each end of a long chain an error names.
const CHAIN_ENDS: usize = 4;
/// How many arguments of each call an error gives.
const SHOWN_ARGUMENTS: usize = 8;

/// One run of a strategy. `reverse` needs no buffer: its statements and loops run backwards, and
/// each move is replaced by the one that undoes it.
pub(in crate::play) struct Machine<'a> {
    functions: &'a [Function],
    /// The blocks, loops and calls that are open, outermost first.
    frames: Vec<StackFrame<'a>>,
    /// The parameters and loop variables of every open call.
    variables: Vec<i64>,
}

/// A block, loop or call that is being run.
struct StackFrame<'a> {
    /// The instructions that are left to run.
    rest: &'a [Instruction],
    /// Whether an odd number of `reverse` blocks enclose the frame.
    reversed: bool,
    /// The index in `Machine::variables` at which the variables of the running call start.
    base: usize,
    /// The statement that opened the frame.
    span: Span,
    kind: FrameKind<'a>,
}

/// What opened a frame, which decides what happens at the end of its body.
enum FrameKind<'a> {
    Block,
    /// A loop, whose variable is the last of the machine's, and runs until it has been `last`.
    Loop {
        body: &'a [Instruction],
        last: i64,
    },
    Call(&'a Function),
}

impl<'a> Machine<'a> {
    pub(in crate::play) fn new(library: &'a Library, program: &'a [Instruction]) -> Self {
        let root = StackFrame {
            rest: program,
            reversed: false,
            base: 0,
            span: Span::default(),
            kind: FrameKind::Block,
        };
        Self { functions: &library.functions, frames: vec![root], variables: Vec::new() }
    }

    /// Works out a formula that has no variables, such as that of `A (1 + 2)` outside any strategy,
    /// and charges its steps.
    pub(in crate::play) fn evaluate(
        formula: &Formula,
        span: Span,
        context: &mut Context<'_>,
    ) -> Result<i64, Diagnostic> {
        let mut steps = 0;
        let value = value_at(formula, &[], span, &mut steps)?;
        context.charge(steps, span)?;
        Ok(value)
    }

    /// Runs the program, and gives each move to `play`, which may end the run early. After an error
    /// the calls stay open, for [`Self::trace`].
    pub(in crate::play) fn run(
        &mut self,
        context: &mut Context<'_>,
        mut play: impl FnMut(&Action, Span, &mut Context<'_>) -> Result<ControlFlow<()>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        while let Some(frame) = self.frames.last_mut() {
            let next =
                if frame.reversed { frame.rest.split_last() } else { frame.rest.split_first() };
            let Some((instruction, rest)) = next else {
                self.end_of_body(context)?;
                continue;
            };
            frame.rest = rest;
            let StackFrame { reversed, base, .. } = *frame;
            let span = instruction.span;
            let mut steps = 1;
            if let Operation::Move(form, argument) = &instruction.operation {
                let argument = value_at(argument, &self.variables[base..], span, &mut steps)?;
                context.charge(steps, span)?;
                let form = if reversed { form.reverse.unwrap_or(form) } else { form };
                if play(&Action::new(form, Operand::Number(argument)), span, context)?.is_break() {
                    break;
                }
            } else {
                self.enter(instruction, reversed, base, &mut steps)?;
                context.charge(steps, span)?;
            }
        }
        Ok(())
    }

    /// Starts the next round of the innermost frame if it is a loop that has one, or else closes it.
    #[inline]
    fn end_of_body(&mut self, context: &mut Context<'_>) -> Result<(), Diagnostic> {
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        match (&frame.kind, self.variables.last_mut()) {
            (&FrameKind::Loop { body, last }, Some(variable)) if *variable != last => {
                *variable += if *variable < last { 1 } else { -1 };
                frame.rest = body;
                return context.charge(1, frame.span);
            }
            (FrameKind::Loop { .. }, _) => drop(self.variables.pop()),
            (FrameKind::Call(_), _) => self.variables.truncate(frame.base),
            (FrameKind::Block, _) => {}
        }
        self.frames.pop();
        Ok(())
    }

    /// Opens a frame for a block, a loop or a call, inside one with this direction and `base`.
    #[inline(always)]
    fn enter(
        &mut self,
        instruction: &'a Instruction,
        reversed: bool,
        base: usize,
        steps: &mut u64,
    ) -> Result<(), Diagnostic> {
        let span = instruction.span;
        if self.frames.len() > OPEN_FRAMES {
            return Err(too_deep(span));
        }
        let block = StackFrame { rest: &[], reversed, base, span, kind: FrameKind::Block };
        match &instruction.operation {
            // A move opens no frame, and `run` has played it.
            Operation::Move(..) => {}
            Operation::Reverse(body) => {
                self.frames.push(StackFrame { rest: body, reversed: !reversed, ..block })
            }
            Operation::If(parts) => {
                let Conditional { condition, then, otherwise } = &**parts;
                let holds = value_at(condition, &self.variables[base..], span, steps)? != 0;
                self.frames
                    .push(StackFrame { rest: if holds { then } else { otherwise }, ..block });
            }
            Operation::For(parts) => {
                let Loop { from, to, down, body } = &**parts;
                let from = value_at(from, &self.variables[base..], span, steps)?;
                let to = value_at(to, &self.variables[base..], span, steps)?;
                let has_rounds = if *down { from >= to } else { from <= to };
                if has_rounds {
                    let first = if reversed { to } else { from };
                    let last = if reversed { from } else { to };
                    self.variables.push(first);
                    self.frames.push(StackFrame {
                        rest: body,
                        kind: FrameKind::Loop { body, last },
                        ..block
                    });
                }
            }
            Operation::Call(index, arguments) => {
                let function = &self.functions[*index as usize];
                let inner = self.variables.len();
                for argument in arguments {
                    self.variables.push(value_at(argument, &self.variables[base..], span, steps)?);
                }
                check_arguments(function, &self.variables[inner..], span)?;
                self.frames.push(StackFrame {
                    rest: &function.body,
                    base: inner,
                    kind: FrameKind::Call(function),
                    ..block
                });
            }
        }
        Ok(())
    }

    /// Adds the turn and the open calls to an error from [`Self::run`], as in "this happens at turn
    /// 5, in climb(0, 2) > climb(0, 1)". An error inside a built-in is moved to its call, since the
    /// built-in is not in the record.
    pub(in crate::play) fn trace(&self, mut error: Diagnostic, turn: u64) -> Diagnostic {
        let mut calls = Vec::new();
        let mut outermost = None;
        for frame in &self.frames {
            let FrameKind::Call(function) = frame.kind else { continue };
            let arguments = &self.variables[frame.base..frame.base + function.arity];
            calls.push(format!(
                "{}({})",
                function.name,
                joined(arguments.iter().take(SHOWN_ARGUMENTS), ", ")
            ));
            outermost.get_or_insert(frame.span);
            if let FunctionOrigin::BuiltIn(_) = function.origin {
                error.span = frame.span;
                break;
            }
        }
        if calls.len() > 2 * CHAIN_ENDS + 1 {
            calls.splice(CHAIN_ENDS..calls.len() - CHAIN_ENDS, ["…".to_owned()]);
        }
        let chain = calls.join(" > ");
        let outermost = outermost.filter(|&span| span != error.span);
        let place = if !chain.is_empty() {
            text!(
                "this happens at turn {turn}, in {chain}",
                "{turn} 手目、{chain} の中で起きました"
            )
        } else if error.kind() == Kind::Rule {
            text!("this happens at turn {turn}", "{turn} 手目で起きました")
        } else {
            return error;
        };
        error.related(outermost, text!("called from here", "ここから呼び出されました")).help(place)
    }
}

/// Works out a formula in the statement at `span`.
#[inline(always)]
fn value_at(
    formula: &Formula,
    variables: &[i64],
    span: Span,
    steps: &mut u64,
) -> Result<i64, Diagnostic> {
    formula.value(variables, steps).map_err(|error| error.at(span))
}

/// Refuses a call of a built-in with an argument that is too small.
#[inline]
fn check_arguments(function: &Function, arguments: &[i64], span: Span) -> Result<(), Diagnostic> {
    let FunctionOrigin::BuiltIn(built_in) = function.origin else { return Ok(()) };
    for ((parameter, least), value) in built_in.least.iter().zip(arguments) {
        if value < least {
            let name = built_in.name;
            let message = text!(
                "`{name}` needs {parameter} to be at least {least}, and it is {value}",
                "`{name}` の {parameter} は {least} 以上ですが、{value} になっています"
            );
            return Err(Diagnostic::new(Code::BAD_ARGUMENT, span, message));
        }
    }
    Ok(())
}

#[cold]
fn too_deep(span: Span) -> Diagnostic {
    let message = text!(
        "more than {OPEN_FRAMES} calls and blocks are open at once",
        "同時に開いている呼び出しとブロックが {OPEN_FRAMES} を超えました"
    );
    Diagnostic::new(Code::RECURSION, span, message).help(text!(
        "a `def` that calls itself needs an `if` that stops it",
        "自分を呼び出す `def` には、止めるための `if` が必要です"
    ))
}
