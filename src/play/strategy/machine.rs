use std::ops::ControlFlow;

use super::{Formula, Function, Instruction, Library, Loop, Operation, Origin};
use crate::play::Context;
use crate::syntax::{Action, Operand};
use crate::text::limits::OPEN_FRAMES;
use crate::text::{Code, Diagnostic, Kind, Span, joined, text};

/// How many calls at each end of a long chain an error names.
const CHAIN_ENDS: usize = 4;

/// Runs compiled strategies. `reverse` needs no buffer: its statements and loops run backwards.
pub(in crate::play) struct Machine<'a> {
    functions: &'a [Function],
    frames: Vec<Frame<'a>>,
    /// The parameters and loop variables of every open call.
    variables: Vec<i64>,
}

struct Frame<'a> {
    /// What is left to run.
    rest: &'a [Instruction],
    reversed: bool,
    /// Where the variables of the running call start.
    base: usize,
    /// The statement that opened the frame.
    span: Span,
    role: Role<'a>,
}

enum Role<'a> {
    Block,
    /// Its variable is the last one.
    Loop {
        body: &'a [Instruction],
        last: i64,
    },
    Call(&'a Function),
}

impl<'a> Machine<'a> {
    pub(in crate::play) fn new(library: &'a Library, program: &'a [Instruction]) -> Self {
        let root = Frame {
            rest: program,
            reversed: false,
            base: 0,
            span: Span::default(),
            role: Role::Block,
        };
        Self { functions: &library.functions, frames: vec![root], variables: Vec::new() }
    }

    /// The value of a formula that has no variables.
    pub(in crate::play) fn evaluate(
        formula: &Formula,
        span: Span,
        context: &mut Context<'_>,
    ) -> Result<i64, Diagnostic> {
        let mut steps = 0;
        let value = value(formula, &[], span, &mut steps)?;
        context.charge(steps, span).map(|()| value)
    }

    /// Gives each move to `play`, which may end the run early. After an error the calls stay open,
    /// for [`Self::trace`].
    pub(in crate::play) fn run(
        &mut self,
        context: &mut Context<'_>,
        mut play: impl FnMut(Action, Span, &mut Context<'_>) -> Result<ControlFlow<()>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        while let Some(frame) = self.frames.last_mut() {
            let next =
                if frame.reversed { frame.rest.split_last() } else { frame.rest.split_first() };
            let Some((instruction, rest)) = next else {
                self.end_of_body(context)?;
                continue;
            };
            frame.rest = rest;
            let (reversed, base, span) = (frame.reversed, frame.base, instruction.span);
            let mut steps = 1;
            if let Operation::Move(form, argument) = &instruction.operation {
                let argument = value(argument, &self.variables[base..], span, &mut steps)?;
                context.charge(steps, span)?;
                let form = form.reverse.filter(|_| reversed).unwrap_or(form);
                if play(Action::new(form, Operand::Number(argument)), span, context)?.is_break() {
                    break;
                }
            } else {
                self.enter(instruction, reversed, base, &mut steps)?;
                context.charge(steps, span)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn end_of_body(&mut self, context: &mut Context<'_>) -> Result<(), Diagnostic> {
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        match (&frame.role, self.variables.last_mut()) {
            (&Role::Loop { body, last }, Some(variable)) if *variable != last => {
                *variable += if *variable < last { 1 } else { -1 };
                frame.rest = body;
                return context.charge(1, frame.span);
            }
            (Role::Loop { .. }, _) => drop(self.variables.pop()),
            (Role::Call(_), _) => self.variables.truncate(frame.base),
            (Role::Block, _) => {}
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
        let block = Frame { rest: &[], reversed, base, span, role: Role::Block };
        match &instruction.operation {
            Operation::Move(..) => {}
            Operation::Reverse(body) => {
                self.frames.push(Frame { rest: body, reversed: !reversed, ..block })
            }
            Operation::If(parts) => {
                let (condition, then, otherwise) = &**parts;
                let holds = value(condition, &self.variables[base..], span, steps)? != 0;
                self.frames.push(Frame { rest: if holds { then } else { otherwise }, ..block });
            }
            Operation::For(parts) => {
                let Loop { from, to, down, body } = &**parts;
                let from = value(from, &self.variables[base..], span, steps)?;
                let to = value(to, &self.variables[base..], span, steps)?;
                if from == to || (from > to) == *down {
                    let (first, last) = if reversed { (to, from) } else { (from, to) };
                    self.variables.push(first);
                    self.frames.push(Frame {
                        rest: body,
                        role: Role::Loop { body, last },
                        ..block
                    });
                }
            }
            Operation::Call(index, arguments) => {
                let (function, inner) = (&self.functions[*index as usize], self.variables.len());
                for argument in arguments {
                    self.variables.push(value(argument, &self.variables[base..], span, steps)?);
                }
                check_arguments(function, &self.variables[inner..], span)?;
                self.frames.push(Frame {
                    rest: &function.body,
                    base: inner,
                    role: Role::Call(function),
                    ..block
                });
            }
        }
        Ok(())
    }

    /// Adds the turn and the open calls to an error from [`Self::run`]. One inside a built-in is
    /// moved to its call.
    pub(in crate::play) fn trace(&self, mut error: Diagnostic, turn: u64) -> Diagnostic {
        let mut calls = Vec::new();
        let mut outermost = None;
        for frame in &self.frames {
            let Role::Call(function) = frame.role else { continue };
            let arguments = &self.variables[frame.base..frame.base + function.arity];
            calls.push(format!("{}({})", function.name, joined(arguments.iter().take(8), ", ")));
            outermost.get_or_insert(frame.span);
            if let Origin::BuiltIn(_) = function.origin {
                error.span = frame.span;
                break;
            }
        }
        if calls.len() > 2 * CHAIN_ENDS + 1 {
            calls.splice(CHAIN_ENDS..calls.len() - CHAIN_ENDS, ["…".to_owned()]);
        }
        let chain = calls.join(" > ");
        let outermost = outermost.filter(|&span| span != error.span);
        let place = match (error.kind(), chain.is_empty()) {
            (Kind::Rule, true) => text!("this happens at turn {turn}", "{turn} 手目で起きました"),
            (_, false) => text!(
                "this happens at turn {turn}, in {chain}",
                "{turn} 手目、{chain} の中で起きました"
            ),
            (_, true) => return error,
        };
        error.related(outermost, text!("called from here", "ここから呼び出されました")).help(place)
    }
}

#[inline(always)]
fn value(
    formula: &Formula,
    variables: &[i64],
    span: Span,
    steps: &mut u64,
) -> Result<i64, Diagnostic> {
    formula.value(variables, steps).map_err(|fault| fault.at(span))
}

#[inline]
fn check_arguments(function: &Function, arguments: &[i64], span: Span) -> Result<(), Diagnostic> {
    let Origin::BuiltIn(built_in) = function.origin else { return Ok(()) };
    match built_in.least.iter().zip(arguments).find(|((_, least), value)| *value < least) {
        None => Ok(()),
        Some(((parameter, least), value)) => {
            let name = built_in.name;
            let message = text!(
                "`{name}` needs {parameter} to be at least {least}, and it is {value}",
                "`{name}` の {parameter} は {least} 以上ですが、{value} になっています"
            );
            Err(Diagnostic::new(Code::BAD_ARGUMENT, span, message))
        }
    }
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
