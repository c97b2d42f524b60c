//! Compiles the statements of a strategy, and reports the errors that need no play to find.
//!
//! The interpreter makes a `Compiler` for each `def`, and for each call, `if`, `for`, `reverse` or
//! expression that stands outside one. A block's *head* is the words before its `{`.

use std::collections::BTreeMap;

use super::{
    Body, Conditional, Formula, Function, FunctionOrigin, Instruction, Library, Loop, Operation,
};
use crate::play::Context;
use crate::syntax::{
    Action, Call, Expression, Form, Head, Items, MoveBody, MoveStatement, Operand, Operator,
    Statement, Statements, Term,
};
use crate::text::limits::DIAGNOSTICS;
use crate::text::{Code, Diagnostic, Folded, Span, Spanned, counted, quoted, text};

/// The most names that an unknown one is compared with, in looking for a "did you mean".
const SUGGESTED: usize = 200;

/// Turns one statement, and the block that streams in after it, into instructions. Its errors go
/// straight to the context.
pub(in crate::play) struct Compiler<'a, 'c> {
    library: &'a mut Library,
    context: &'a mut Context<'c>,
    /// The variables in scope, innermost last. A name's index here becomes its `Formula::Variable`.
    variables: Vec<String>,
    /// Whether this is inside a block with an unreadable head, which may have declared any name.
    is_headless: bool,
    /// Whether no error has been found so far.
    is_sound: bool,
}

/// The instructions between two braces.
struct CompiledBranch {
    body: Body,
    /// Whether an `else` follows the closing brace.
    has_else: bool,
}

impl<'a, 'c> Compiler<'a, 'c> {
    pub(in crate::play) fn new(library: &'a mut Library, context: &'a mut Context<'c>) -> Self {
        Self { library, context, variables: Vec::new(), is_headless: false, is_sound: true }
    }

    /// Adds a `def`, and says whether it is free of errors. It is added even if not, lest each call
    /// be an error too.
    pub(in crate::play) fn define(
        mut self,
        name: &Spanned<String>,
        parameters: &[Spanned<String>],
        rest: &mut Statements<'_>,
    ) -> bool {
        self.check_name(name);
        // A record may redefine a built-in, but not a `def` of its own.
        if let Some(&index) = self.library.names.get(&name.value)
            && let FunctionOrigin::Record(earlier) = self.library.functions[index].origin
        {
            self.fail(repeated(name, earlier));
        }
        let mut seen = BTreeMap::new();
        for parameter in parameters {
            if let Some(earlier) = seen.insert(&parameter.value, parameter.span) {
                self.fail(repeated(parameter, earlier));
            }
            self.declare(parameter);
        }

        // The function is added before its body is compiled, so that it can call itself.
        let index = self.library.functions.len();
        self.library.functions.push(Function {
            name: name.value.clone(),
            arity: parameters.len(),
            body: Body::default(),
            origin: FunctionOrigin::Record(name.span),
        });
        self.library.names.insert(name.value.clone(), index);
        self.library.functions[index].body = self.branch(rest).body;
        self.is_sound
    }

    /// Compiles a call or block that stands outside any `def`, as the program for a `Machine`. It
    /// gives `None` if that has errors.
    pub(in crate::play) fn program(
        mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
    ) -> Option<[Instruction; 1]> {
        let instruction = self.instruction(statement, rest)?;
        self.is_sound.then_some([instruction])
    }

    /// Compiles the expression of a move that stands outside any strategy, as in `A (1 + 2)`. It
    /// gives `None` if that has errors.
    pub(in crate::play) fn formula(mut self, expression: &Expression) -> Option<Formula> {
        let formula = self.expression(expression);
        self.is_sound.then_some(formula)
    }

    /// Reports an error, unless it is about a name that an unreadable head may have declared.
    fn fail(&mut self, error: Diagnostic) {
        if self.is_headless && error.code == Code::UNKNOWN_NAME {
            return;
        }
        self.is_sound = false;
        self.context.report(error);
    }

    /// Gives how many names to compare an unknown one with. An error past the log's limit will not
    /// be shown, and so needs none.
    fn suggestions(&self) -> usize {
        if self.context.log.errors() < DIAGNOSTICS { SUGGESTED } else { 0 }
    }

    /// Reports a `name` that cannot be declared, since it is a keyword, a constant or a move.
    fn check_name(&mut self, name: &Spanned<String>) {
        if self.library.is_reserved(&name.value) {
            let word = quoted(&name.value);
            let message = text!(
                "{word} is reserved, and cannot be a name",
                "{word} は予約語なので名前にできません"
            );
            self.fail(Diagnostic::new(Code::RESERVED_NAME, name.span, message));
        }
    }

    fn declare(&mut self, name: &Spanned<String>) {
        self.check_name(name);
        self.variables.push(name.value.clone());
    }

    /// Compiles the statements up to the end of a branch.
    fn branch(&mut self, rest: &mut Statements<'_>) -> CompiledBranch {
        let mut instructions = Vec::new();
        loop {
            match rest.in_branch() {
                Ok(statement) => instructions.extend(self.instruction(&statement, rest)),
                Err(edge) => {
                    let has_else = matches!(edge, Form::Else);
                    return CompiledBranch { body: instructions.into(), has_else };
                }
            }
        }
    }

    /// Compiles one statement. It gives `None` for one that does nothing, or cannot be compiled.
    fn instruction(
        &mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
    ) -> Option<Instruction> {
        let span = statement.span;
        let operation = match &statement.form {
            Form::Comment | Form::Else | Form::End => None,
            Form::Invalid(error) => {
                self.fail((**error).clone());
                None
            }
            Form::Move(written) => self.one_move(written),
            Form::Call(call) => self.call(call, span),
            Form::Begin(head) => self.block(head, span, rest),
            Form::Remark(_)
            | Form::Setting(_)
            | Form::Show(_)
            | Form::Claim(_)
            | Form::Illegal(_)
            | Form::Ask(_)
            | Form::Goal(_) => self.misplaced(span),
        };
        operation.map(|operation| Instruction { span, operation })
    }

    /// Reports a statement that a strategy cannot hold, and gives `None` for the caller to return.
    fn misplaced(&mut self, span: Span) -> Option<Operation> {
        let message = text!(
            "a strategy can hold only moves, calls, `if`, `for` and `reverse`",
            "戦略の中に書けるのは、手、呼び出し、`if`、`for`、`reverse` だけです"
        );
        self.fail(Diagnostic::new(Code::MISPLACED, span, message));
        None
    }

    /// Compiles a move. A strategy can make only those whose operand is a number or an expression.
    fn one_move(&mut self, written: &MoveStatement) -> Option<Operation> {
        if written.number.is_some() {
            let message =
                text!("a move in a strategy takes no number", "戦略の中の手には番号を付けません");
            self.fail(
                Diagnostic::new(Code::MISPLACED, written.span, message).fix(written.label(), ""),
            );
        }
        match written.body.value {
            MoveBody::Plain(Action { form, operands: [Operand::Number(value), _] }) => {
                Some(Operation::Move(form, Formula::Constant(value)))
            }
            MoveBody::Plain(_) => self.misplaced(written.span),
            MoveBody::Computed(form, ref argument) => {
                Some(Operation::Move(form, self.expression(argument)))
            }
        }
    }

    /// Compiles the block that has this head, and takes its statements from `rest`.
    fn block(&mut self, head: &Head, span: Span, rest: &mut Statements<'_>) -> Option<Operation> {
        Some(match head {
            Head::Reverse => Operation::Reverse(self.branch(rest).body),
            Head::If(condition) => {
                let condition = self.expression(condition);
                let CompiledBranch { body: then, has_else } = self.branch(rest);
                let otherwise = if has_else { self.branch(rest).body } else { Body::default() };
                Operation::If(Box::new(Conditional { condition, then, otherwise }))
            }
            Head::For { variable, from, to, down } => {
                let from = self.expression(from);
                let to = self.expression(to);
                self.declare(variable);
                let body = self.branch(rest).body;
                self.variables.pop();
                Operation::For(Box::new(Loop { from, to, down: *down, body }))
            }
            Head::Try | Head::Def { .. } => {
                rest.rest_of_block().for_each(drop);
                return self.misplaced(span);
            }
            Head::Unknown => {
                // The branches are compiled only to find their errors.
                let was_headless = std::mem::replace(&mut self.is_headless, true);
                while self.branch(rest).has_else {}
                self.is_headless = was_headless;
                return None;
            }
        })
    }

    /// Compiles a call. A built-in is compiled here at its first call, unless a `def` has its name.
    fn call(&mut self, call: &Call, span: Span) -> Option<Operation> {
        let arguments: Vec<_> =
            call.arguments.iter().map(|argument| self.expression(argument)).collect();
        let name = &call.name.value;
        let Some(index) =
            self.library.names.get(name).copied().or_else(|| self.load_built_in(name))
        else {
            self.unknown_function(&call.name);
            return None;
        };
        let Function { arity, origin, .. } = self.library.functions[index];
        if arity != arguments.len() {
            let written = quoted(name);
            let wanted = counted(arity as u64, "argument", "個");
            let given = arguments.len();
            let message = text!(
                "{written} takes {wanted}, not {given}",
                "{written} の引数は {given} 個ではなく {wanted}です";
                wanted
            );
            let place = match origin {
                FunctionOrigin::Record(place) => Some(place),
                FunctionOrigin::BuiltIn(_) | FunctionOrigin::Helper => None,
            };
            self.fail(
                Diagnostic::new(Code::ARGUMENT_COUNT, span, message)
                    .related(place, text!("defined here", "定義はここです")),
            );
        }
        Some(Operation::Call(index as u32, arguments.into()))
    }

    /// Reports a call of an unknown name, and suggests the `def`s and built-ins that could be
    /// meant.
    fn unknown_function(&mut self, Spanned { value: name, span }: &Spanned<String>) {
        let Library { names, built_ins, .. } = &*self.library;
        let written = quoted(name);
        let message = text!(
            "no `def` before this is called {written}",
            "これより前に {written} という `def` はありません"
        );
        let unused = built_ins
            .iter()
            .map(|built_in| built_in.name)
            .filter(|name| !names.contains_key(*name));
        let known: Vec<_> =
            unused.chain(names.keys().map(String::as_str)).take(self.suggestions()).collect();
        self.fail(Diagnostic::new(Code::UNKNOWN_NAME, *span, message).one_of(name, &known));
    }

    /// Compiles the built-in called `name`, if the game has one, and gives its index.
    fn load_built_in(&mut self, name: &str) -> Option<usize> {
        let library = &mut *self.library;
        let built_in = library.built_ins.iter().find(|built_in| built_in.name == name)?;

        // The record's names are set aside, so that neither can see the other's.
        let record_names = std::mem::take(&mut library.names);
        let first_new = library.functions.len();
        let source = Folded::new(built_in.source);
        let mut statements = Statements::new(Items::new(&source, library.dialect));
        while let Some(statement) = statements.next() {
            if let Form::Begin(head) = statement.form
                && let Head::Def { name, parameters } = *head
            {
                let compiler = Compiler::new(library, self.context);
                let is_sound = compiler.define(&name, &parameters, &mut statements);
                assert!(is_sound, "the built-in strategy {} has an error", name.value);
            }
        }
        let own_names = std::mem::replace(&mut library.names, record_names);

        let index = *own_names.get(name)?;
        for function in &mut library.functions[first_new..] {
            function.origin = FunctionOrigin::Helper;
        }
        library.functions[index].origin = FunctionOrigin::BuiltIn(built_in);
        library.names.insert(name.to_owned(), index);
        Some(index)
    }

    fn expression(&mut self, expression: &Expression) -> Formula {
        // `-x` is compiled as `0 - x`, and `not x` as `0 == x`, so every operator is binary.
        let from_zero = |operator, operand| {
            Formula::Binary(operator, Box::new([Formula::Constant(0), operand]))
        };
        match &expression.value {
            Term::Number(value) => Formula::Constant(*value),
            Term::Name(name) => self.variable_or_constant(name, expression.span),
            Term::Group(inner) => self.expression(inner),
            Term::Negative(operand) => from_zero(Operator::Subtract, self.expression(operand)),
            Term::Not(operand) => from_zero(Operator::Equal, self.expression(operand)),
            Term::Binary(operator, operands) => Formula::Binary(
                *operator,
                Box::new(operands.each_ref().map(|operand| self.expression(operand))),
            ),
        }
    }

    /// Resolves a name in an expression. An unknown one is reported, and stands as 0.
    fn variable_or_constant(&mut self, name: &str, span: Span) -> Formula {
        if let Some(index) = self.variables.iter().rposition(|variable| variable == name) {
            return Formula::Variable(index);
        }
        if let Some(value) = self.library.constant(name) {
            return Formula::Constant(value);
        }

        let written = quoted(name);
        let message =
            text!("nothing here is called {written}", "ここに {written} という名前はありません");
        let nearest_first = self.variables.iter().rev().map(String::as_str);
        let constants = self.library.constants.iter().map(|(constant, _)| *constant);
        let known: Vec<_> = nearest_first.chain(constants).take(self.suggestions()).collect();
        self.fail(Diagnostic::new(Code::UNKNOWN_NAME, span, message).one_of(name, &known));
        Formula::Constant(0)
    }
}

/// The error for a `def` or a parameter whose name was given before, at `earlier`.
fn repeated(name: &Spanned<String>, earlier: Span) -> Diagnostic {
    let word = quoted(&name.value);
    Diagnostic::new(
        Code::REPEATED_NAME,
        name.span,
        text!("{word} is defined twice", "{word} が二度定義されています"),
    )
    .related(earlier, text!("first defined here", "最初の定義はここです"))
}
