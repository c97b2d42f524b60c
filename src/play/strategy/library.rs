use std::collections::BTreeMap;

use super::{Formula, Function, Instruction, Operation, Origin};
use crate::model::BuiltIn;
use crate::syntax::{
    Action, Block, Call, Deed, Dialect, Expression, Form, Head, Items, Move, Operator, Statement,
    Statements, Term,
};
use crate::text::limits::DIAGNOSTICS;
use crate::text::{Code, Diagnostic, Folded, Span, Spanned, Text, counted, quoted, text};

/// The most names that an unknown one is compared with.
const SUGGESTED: usize = 200;

/// Words that cannot be names, in any letter case. Records rely on no word ever being added.
const RESERVED: [&str; 21] = [
    "a", "b", "and", "cells", "def", "downto", "else", "expect", "for", "game", "if", "in", "not",
    "or", "pebbles", "reverse", "show", "tag", "title", "to", "try",
];

fn is_reserved(name: &str) -> bool {
    let is_move = name.starts_with(['a', 'b', 'A', 'B'])
        && name[1..].bytes().all(|byte| byte.is_ascii_digit());
    is_move || RESERVED.iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// The strategies that a record can call so far.
#[derive(Clone)]
pub(in crate::play) struct Library {
    pub(in crate::play) constants: Vec<(&'static str, i64)>,
    pub(super) functions: Vec<Function>,
    names: BTreeMap<String, usize>,
    dialect: &'static Dialect,
    built_ins: &'static [BuiltIn],
}

/// The variables in reach, and the errors found so far.
#[derive(Default)]
struct Scope<'a> {
    variables: Vec<&'a str>,
    errors: Vec<Diagnostic>,
}

impl<'a> Scope<'a> {
    fn fail(&mut self, code: Code, span: Span, message: Text) {
        self.errors.push(Diagnostic::new(code, span, message));
    }

    /// Reports a name that is not among `known`. Errors that will not be shown get no suggestion.
    fn unknown<'k>(
        &mut self,
        name: &str,
        span: Span,
        message: Text,
        known: impl Iterator<Item = &'k str>,
    ) {
        let known: Vec<_> =
            known.take(if self.errors.len() < DIAGNOSTICS { SUGGESTED } else { 0 }).collect();
        self.errors.push(Diagnostic::new(Code::UnknownName, span, message).one_of(name, &known));
    }

    fn check_name(&mut self, name: &Spanned<String>) {
        if is_reserved(&name.value) {
            let word = quoted(&name.value);
            self.fail(
                Code::ReservedName,
                name.span,
                text!(
                    "{word} is reserved, and cannot be a name",
                    "{word} は予約語なので名前にできません"
                ),
            );
        }
    }

    fn declare(&mut self, name: &'a Spanned<String>) {
        self.check_name(name);
        self.variables.push(&name.value);
    }
}

impl Library {
    pub(in crate::play) fn new(dialect: &'static Dialect, built_ins: &'static [BuiltIn]) -> Self {
        Self {
            constants: Vec::new(),
            functions: Vec::new(),
            names: BTreeMap::new(),
            dialect,
            built_ins,
        }
    }

    /// Adds a `def`, and gives its errors. It is added even so, lest each call be an error too.
    pub(in crate::play) fn define(
        &mut self,
        name: &Spanned<String>,
        parameters: &[Spanned<String>],
        body: &[Statement],
    ) -> Vec<Diagnostic> {
        let mut scope = Scope::default();
        scope.check_name(name);
        if let Some(Origin::Record(earlier)) =
            self.names.get(&name.value).map(|&index| self.functions[index].origin)
        {
            scope.errors.push(repeated(name, earlier));
        }
        let mut seen = BTreeMap::new();
        for parameter in parameters {
            scope.errors.extend(
                seen.insert(&parameter.value, parameter.span)
                    .map(|earlier| repeated(parameter, earlier)),
            );
            scope.declare(parameter);
        }
        let index = self.functions.len();
        let origin = Origin::Record(name.span);
        self.functions.push(Function {
            name: name.value.clone(),
            arity: parameters.len(),
            body: Vec::new(),
            origin,
        });
        self.names.insert(name.value.clone(), index);
        self.functions[index].body = self.instructions(body, &mut scope);
        scope.errors
    }

    /// Compiles a statement that stands in the record itself.
    pub(in crate::play) fn compile(
        &mut self,
        statement: &Statement,
    ) -> (Vec<Instruction>, Vec<Diagnostic>) {
        let mut scope = Scope::default();
        (self.instructions(std::slice::from_ref(statement), &mut scope), scope.errors)
    }

    /// Compiles an expression that stands in the record itself.
    pub(in crate::play) fn formula(
        &self,
        expression: &Expression,
    ) -> Result<Formula, Vec<Diagnostic>> {
        let mut scope = Scope::default();
        let formula = self.expression(expression, &mut scope);
        if scope.errors.is_empty() { Ok(formula) } else { Err(scope.errors) }
    }

    fn instructions<'a>(
        &mut self,
        statements: &'a [Statement],
        scope: &mut Scope<'a>,
    ) -> Vec<Instruction> {
        let mut instructions = Vec::new();
        for statement in statements {
            let (span, operation) = match &statement.form {
                Form::Comment => continue,
                Form::Invalid(error) => {
                    scope.errors.push((**error).clone());
                    continue;
                }
                Form::Move(written) => (statement.span, self.step(written, scope)),
                Form::Call(call) => (statement.span, self.call(call, statement.span, scope)),
                Form::Block(block) => (block.head.span, self.block(block, scope)),
                _ => (statement.span, misplaced(statement.span, scope)),
            };
            instructions.extend(operation.map(|operation| Instruction { span, operation }));
        }
        instructions
    }

    fn step(&self, written: &Move, scope: &mut Scope<'_>) -> Option<Operation> {
        if written.number.is_some() {
            let message =
                text!("a move in a strategy takes no number", "戦略の中の手には番号を付けません");
            let label = Span::new(written.span.start(), written.deed.span.start());
            scope
                .errors
                .push(Diagnostic::new(Code::Misplaced, written.span, message).fix(label, ""));
        }
        match &written.deed.value {
            Deed::Plain(Action::Step(verb, value)) => {
                Some(Operation::Move(*verb, Formula::Constant(*value)))
            }
            Deed::Computed(verb, argument) => {
                Some(Operation::Move(*verb, self.expression(argument, scope)))
            }
            _ => misplaced(written.span, scope),
        }
    }

    fn block<'a>(&mut self, block: &'a Block, scope: &mut Scope<'a>) -> Option<Operation> {
        Some(match &block.head.value {
            Head::Reverse => Operation::Reverse(self.instructions(&block.body, scope)),
            Head::If(condition) => Operation::If(
                self.expression(condition, scope),
                self.instructions(&block.body, scope),
                self.instructions(&block.otherwise, scope),
            ),
            Head::For { variable, from, to, down } => {
                let (from, to) = (self.expression(from, scope), self.expression(to, scope));
                scope.declare(variable);
                let body = self.instructions(&block.body, scope);
                scope.variables.pop();
                Operation::For { from, to, down: *down, body }
            }
            Head::Try | Head::Def { .. } => return misplaced(block.head.span, scope),
            Head::Unknown => {
                let known = scope.errors.len();
                self.instructions(&block.body, scope);
                let inner = scope.errors.split_off(known);
                scope
                    .errors
                    .extend(inner.into_iter().filter(|error| error.code != Code::UnknownName));
                return None;
            }
        })
    }

    fn call(&mut self, call: &Call, span: Span, scope: &mut Scope<'_>) -> Option<Operation> {
        let arguments: Vec<_> =
            call.arguments.iter().map(|argument| self.expression(argument, scope)).collect();
        let (name, written) = (&call.name.value, quoted(&call.name.value));
        let Some(index) = self.names.get(name).copied().or_else(|| self.load(name)) else {
            let message = text!(
                "no `def` before this is called {written}",
                "これより前に {written} という `def` はありません"
            );
            let built_ins = self
                .built_ins
                .iter()
                .map(|built_in| built_in.name)
                .filter(|name| !self.names.contains_key(*name));
            scope.unknown(
                name,
                call.name.span,
                message,
                built_ins.chain(self.names.keys().map(String::as_str)),
            );
            return None;
        };
        let Function { arity, origin, .. } = self.functions[index];
        if arity != arguments.len() {
            let (wanted, given) = (counted(arity as u64, "argument", "個"), arguments.len());
            let message = text!("{written} takes {wanted}, not {given}", "{written} の引数は {given} 個ではなく {wanted}です"; wanted);
            let place = if let Origin::Record(place) = origin { Some(place) } else { None };
            scope.errors.push(
                Diagnostic::new(Code::ArgumentCount, span, message)
                    .related(place, text!("defined here", "定義はここです")),
            );
        }
        Some(Operation::Call(index, arguments))
    }

    /// Compiles the built-in called `name`, out of sight of the record's own names.
    fn load(&mut self, name: &str) -> Option<usize> {
        let built_in = self.built_ins.iter().find(|built_in| built_in.name == name)?;
        let (outer, first) = (std::mem::take(&mut self.names), self.functions.len());
        let source = Folded::new(built_in.source);
        for statement in Statements::new(Items::new(&source, self.dialect)) {
            if let Form::Block(block) = &statement.form
                && let Head::Def { name, parameters } = &block.head.value
            {
                let errors = self.define(name, parameters, &block.body);
                debug_assert!(errors.is_empty(), "{errors:?}");
            }
        }
        let index = *std::mem::replace(&mut self.names, outer).get(name)?;
        self.functions[first..].iter_mut().for_each(|function| function.origin = Origin::Helper);
        self.functions[index].origin = Origin::BuiltIn(built_in);
        self.names.insert(name.to_owned(), index);
        Some(index)
    }

    fn expression(&self, expression: &Expression, scope: &mut Scope<'_>) -> Formula {
        let from_zero = |operator, operand| {
            Formula::Binary(operator, Box::new([Formula::Constant(0), operand]))
        };
        match &expression.value {
            Term::Number(value) => Formula::Constant(*value),
            Term::Name(name) => self.name(name, expression.span, scope),
            Term::Group(inner) => self.expression(inner, scope),
            Term::Negative(operand) => {
                from_zero(Operator::Subtract, self.expression(operand, scope))
            }
            Term::Not(operand) => from_zero(Operator::Equal, self.expression(operand, scope)),
            Term::Binary(operator, operands) => Formula::Binary(
                *operator,
                Box::new(operands.each_ref().map(|operand| self.expression(operand, scope))),
            ),
        }
    }

    fn name(&self, name: &str, span: Span, scope: &mut Scope<'_>) -> Formula {
        if let Some(index) = scope.variables.iter().rposition(|variable| *variable == name) {
            return Formula::Variable(index);
        }
        let constant =
            self.constants.iter().find(|(constant, _)| constant.eq_ignore_ascii_case(name));
        if constant.is_none() {
            let written = quoted(name);
            let message = text!(
                "nothing here is called {written}",
                "ここに {written} という名前はありません"
            );
            let nearest: Vec<_> = scope.variables.iter().rev().take(SUGGESTED).copied().collect();
            let known = nearest.into_iter().chain(self.constants.iter().map(|constant| constant.0));
            scope.unknown(name, span, message, known);
        }
        Formula::Constant(constant.map_or(0, |constant| constant.1))
    }
}

fn misplaced(span: Span, scope: &mut Scope<'_>) -> Option<Operation> {
    let message = text!(
        "a strategy can hold only moves, calls, `if`, `for` and `reverse`",
        "戦略の中に書けるのは、手、呼び出し、`if`、`for`、`reverse` だけです"
    );
    scope.fail(Code::Misplaced, span, message);
    None
}

fn repeated(name: &Spanned<String>, earlier: Span) -> Diagnostic {
    let word = quoted(&name.value);
    Diagnostic::new(
        Code::RepeatedName,
        name.span,
        text!("{word} is defined twice", "{word} が二度定義されています"),
    )
    .related(earlier, text!("first defined here", "最初の定義はここです"))
}
