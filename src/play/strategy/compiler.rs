use std::collections::BTreeMap;

use super::{Body, Formula, Function, Instruction, Library, Loop, Operation, Origin};
use crate::play::Context;
use crate::syntax::{
    Action, Call, Expression, Form, Head, Items, MoveBody, MoveStatement, Operand, Operator,
    Statement, Statements, Term,
};
use crate::text::limits::DIAGNOSTICS;
use crate::text::{Code, Diagnostic, Folded, Span, Spanned, counted, quoted, text};

/// The most names that an unknown one is compared with.
const SUGGESTED: usize = 200;

/// Turns one statement, and the block that streams in after it, into instructions. Its errors go
/// straight to the context.
pub(in crate::play) struct Compiler<'a, 'c> {
    library: &'a mut Library,
    context: &'a mut Context<'c>,
    /// The variables in reach, innermost last.
    variables: Vec<String>,
    /// Inside a block with an unreadable head, which may have declared any name.
    is_headless: bool,
    is_sound: bool,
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
        let known = self.library.names.get(&name.value);
        if let Some(Origin::Record(earlier)) =
            known.map(|&index| self.library.functions[index].origin)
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
        let (index, origin) = (self.library.functions.len(), Origin::Record(name.span));
        self.library.functions.push(Function {
            name: name.value.clone(),
            arity: parameters.len(),
            body: Body::default(),
            origin,
        });
        self.library.names.insert(name.value.clone(), index);
        self.library.functions[index].body = self.branch(rest).0;
        self.is_sound
    }

    /// A statement that stands in the record itself, if it is free of errors.
    pub(in crate::play) fn program(
        mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
    ) -> Option<[Instruction; 1]> {
        self.instruction(statement, rest).filter(|_| self.is_sound).map(|only| [only])
    }

    /// An expression that stands in the record itself, if it is free of errors.
    pub(in crate::play) fn formula(mut self, expression: &Expression) -> Option<Formula> {
        Some(self.expression(expression)).filter(|_| self.is_sound)
    }

    fn fail(&mut self, error: Diagnostic) {
        if !(self.is_headless && error.code == Code::UNKNOWN_NAME) {
            self.is_sound = false;
            self.context.report(error);
        }
    }

    /// How many names to compare an unknown one with. An error that will not be shown needs none.
    fn suggestions(&self) -> usize {
        if self.context.log.errors() < DIAGNOSTICS { SUGGESTED } else { 0 }
    }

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

    /// The instructions up to the end of a branch, and whether an `else` follows it.
    fn branch(&mut self, rest: &mut Statements<'_>) -> (Body, bool) {
        let mut instructions = Vec::new();
        loop {
            match rest.in_branch() {
                Ok(statement) => instructions.extend(self.instruction(&statement, rest)),
                Err(edge) => return (instructions.into(), matches!(edge, Form::Else)),
            }
        }
    }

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
            Form::Move(written) => self.step(written),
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

    fn misplaced(&mut self, span: Span) -> Option<Operation> {
        let message = text!(
            "a strategy can hold only moves, calls, `if`, `for` and `reverse`",
            "戦略の中に書けるのは、手、呼び出し、`if`、`for`、`reverse` だけです"
        );
        self.fail(Diagnostic::new(Code::MISPLACED, span, message));
        None
    }

    fn step(&mut self, written: &MoveStatement) -> Option<Operation> {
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

    fn block(&mut self, head: &Head, span: Span, rest: &mut Statements<'_>) -> Option<Operation> {
        Some(match head {
            Head::Reverse => Operation::Reverse(self.branch(rest).0),
            Head::If(condition) => {
                let (condition, (then, has_else)) = (self.expression(condition), self.branch(rest));
                let otherwise = if has_else { self.branch(rest).0 } else { Body::default() };
                Operation::If(Box::new((condition, then, otherwise)))
            }
            Head::For { variable, from, to, down } => {
                let (from, to) = (self.expression(from), self.expression(to));
                self.declare(variable);
                let body = self.branch(rest).0;
                self.variables.pop();
                Operation::For(Box::new(Loop { from, to, down: *down, body }))
            }
            Head::Try | Head::Def { .. } => {
                rest.rest_of_block().for_each(drop);
                return self.misplaced(span);
            }
            Head::Unknown => {
                let was_headless = std::mem::replace(&mut self.is_headless, true);
                while self.branch(rest).1 {}
                self.is_headless = was_headless;
                return None;
            }
        })
    }

    fn call(&mut self, call: &Call, span: Span) -> Option<Operation> {
        let arguments: Vec<_> =
            call.arguments.iter().map(|argument| self.expression(argument)).collect();
        let name = &call.name.value;
        let Some(index) = self.library.names.get(name).copied().or_else(|| self.load(name)) else {
            self.unknown_function(&call.name);
            return None;
        };
        let Function { arity, origin, .. } = self.library.functions[index];
        if arity != arguments.len() {
            let (written, wanted, given) =
                (quoted(name), counted(arity as u64, "argument", "個"), arguments.len());
            let message = text!(
                "{written} takes {wanted}, not {given}",
                "{written} の引数は {given} 個ではなく {wanted}です";
                wanted
            );
            let place = if let Origin::Record(place) = origin { Some(place) } else { None };
            self.fail(
                Diagnostic::new(Code::ARGUMENT_COUNT, span, message)
                    .related(place, text!("defined here", "定義はここです")),
            );
        }
        Some(Operation::Call(index as u32, arguments.into()))
    }

    fn unknown_function(&mut self, Spanned { value: name, span }: &Spanned<String>) {
        let (written, Library { names, built_ins, .. }) = (quoted(name), &*self.library);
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

    /// Compiles the built-in called `name`, out of sight of the record's own names.
    fn load(&mut self, name: &str) -> Option<usize> {
        let library = &mut *self.library;
        let built_in = library.built_ins.iter().find(|built_in| built_in.name == name)?;
        let (outer, first) = (std::mem::take(&mut library.names), library.functions.len());
        let source = Folded::new(built_in.source);
        let mut statements = Statements::new(Items::new(&source, library.dialect));
        while let Some(statement) = statements.next() {
            if let Form::Begin(head) = statement.form
                && let Head::Def { name, parameters } = *head
            {
                let is_sound = Compiler::new(library, self.context).define(
                    &name,
                    &parameters,
                    &mut statements,
                );
                debug_assert!(is_sound, "{}", name.value);
            }
        }
        let index = *std::mem::replace(&mut library.names, outer).get(name)?;
        library.functions[first..].iter_mut().for_each(|function| function.origin = Origin::Helper);
        library.functions[index].origin = Origin::BuiltIn(built_in);
        library.names.insert(name.to_owned(), index);
        Some(index)
    }

    fn expression(&mut self, expression: &Expression) -> Formula {
        let from_zero = |operator, operand| {
            Formula::Binary(operator, Box::new([Formula::Constant(0), operand]))
        };
        match &expression.value {
            Term::Number(value) => Formula::Constant(*value),
            Term::Name(name) => self.name(name, expression.span),
            Term::Group(inner) => self.expression(inner),
            Term::Negative(operand) => from_zero(Operator::Subtract, self.expression(operand)),
            Term::Not(operand) => from_zero(Operator::Equal, self.expression(operand)),
            Term::Binary(operator, operands) => Formula::Binary(
                *operator,
                Box::new(operands.each_ref().map(|operand| self.expression(operand))),
            ),
        }
    }

    fn name(&mut self, name: &str, span: Span) -> Formula {
        if let Some(index) = self.variables.iter().rposition(|variable| variable == name) {
            return Formula::Variable(index);
        }
        Formula::Constant(self.library.constant(name).unwrap_or_else(|| {
            let written = quoted(name);
            let message = text!(
                "nothing here is called {written}",
                "ここに {written} という名前はありません"
            );
            let nearest = self.variables.iter().rev().map(String::as_str);
            let constants = self.library.constants.iter().map(|constant| constant.0);
            let known: Vec<_> = nearest.chain(constants).take(self.suggestions()).collect();
            self.fail(Diagnostic::new(Code::UNKNOWN_NAME, span, message).one_of(name, &known));
            0
        }))
    }
}

fn repeated(name: &Spanned<String>, earlier: Span) -> Diagnostic {
    let word = quoted(&name.value);
    Diagnostic::new(
        Code::REPEATED_NAME,
        name.span,
        text!("{word} is defined twice", "{word} が二度定義されています"),
    )
    .related(earlier, text!("first defined here", "最初の定義はここです"))
}
