//! Reads the integer expressions of strategies.
//!
//! The grammar gives an expression as a flat run of operands and operators, such as `1`, `+`, `2`,
//! `*`, `n`. This file builds the tree, here `1 + (2 * n)`, by the order of `OperatorRule`.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Peekable;

use super::node::{Children, SyntaxNode};
use super::unparsed::too_deep;
use super::{OperatorRule, Parsed, PartRule, Role, ValueRule};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Spanned, text};

/// An expression as it is written, with its names not yet resolved.
pub(crate) type Expression = Spanned<Term>;

/// The outermost operation of an [`Expression`].
#[derive(Clone, Debug)]
pub(crate) enum Term {
    Number(i64),
    Name(String),
    /// Parentheses, which the formatter keeps.
    Group(Box<Expression>),
    Negative(Box<Expression>),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
}

/// A binary operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

/// How each operator is written. The order must be that of `Operator`, since `Display` indexes this
/// by the variant.
const SPELLINGS: [(Operator, &str); 14] = [
    (Operator::Or, "or"),
    (Operator::And, "and"),
    (Operator::Equal, "=="),
    (Operator::Unequal, "!="),
    (Operator::Less, "<"),
    (Operator::AtMost, "<="),
    (Operator::Greater, ">"),
    (Operator::AtLeast, ">="),
    (Operator::Add, "+"),
    (Operator::Subtract, "-"),
    (Operator::Multiply, "*"),
    (Operator::Divide, "/"),
    (Operator::Remainder, "%"),
    (Operator::Power, "^"),
];

impl Operator {
    /// Says whether this is a comparison that holds between two values that stand in `order`.
    pub(crate) fn holds(self, order: Ordering) -> bool {
        match order {
            Ordering::Less => matches!(self, Self::Less | Self::AtMost | Self::Unequal),
            Ordering::Equal => matches!(self, Self::Equal | Self::AtMost | Self::AtLeast),
            Ordering::Greater => matches!(self, Self::Greater | Self::AtLeast | Self::Unequal),
        }
    }

    /// Gives the operator that the grammar has matched as `token`.
    pub(super) fn spelled(token: &str) -> Self {
        let found = SPELLINGS.iter().find(|(_, spelling)| spelling.eq_ignore_ascii_case(token));
        let (operator, _) = found.expect("the grammar lists the same operators");
        *operator
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SPELLINGS[*self as usize].1)
    }
}

impl SyntaxNode<'_> {
    /// Reads a whole expression, or a move's argument. The limits on parentheses and operators are
    /// checked first, since they bound the recursion of all that later walks the tree.
    pub(super) fn expression(self) -> Parsed<Expression> {
        self.check_parentheses()?;
        let mut operators =
            self.descendants().filter(|part| matches!(part.role(), Role::Operator(_)));
        let Some(excess) = operators.nth(NESTING) else { return self.term() };
        let message = text!(
            "an expression can have at most {NESTING} operators",
            "一つの式に書ける演算子は {NESTING} 個までです"
        );
        Err(Diagnostic::new(Code::NESTING, excess.span(), message))
    }

    /// Refuses a node whose parentheses are nested past the limit.
    pub(super) fn check_parentheses(self) -> Parsed<()> {
        let mut depth = 0_usize;
        for (offset, byte) in self.text().bytes().enumerate() {
            match byte {
                b'(' => depth += 1,
                b')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > NESTING {
                return Err(too_deep(self.subspan(offset, offset + 1)));
            }
        }
        Ok(())
    }

    /// Reads an operand or an expression, whose limits `Self::expression` has checked.
    fn term(self) -> Parsed<Expression> {
        let value = match self.role() {
            Role::Value(ValueRule::Number) => Term::Number(self.number()? as i64),
            Role::Part(PartRule::Name) => Term::Name(self.text().into()),
            Role::Part(PartRule::Group) => {
                Term::Group(Box::new(self.children().required().term()?))
            }
            Role::Part(PartRule::Expression) => {
                return climb(&mut self.children().peekable(), None);
            }
            _ => self.out_of_place(),
        };
        Ok(self.spanned(value))
    }
}

/// Reads an operand, and the operators after it that bind more tightly than `floor`, by precedence
/// climbing. With no floor, it reads them all.
fn climb(parts: &mut Peekable<Children<'_>>, floor: Option<OperatorRule>) -> Parsed<Expression> {
    let first = parts.next().expect("the grammar requires an operand");
    let mut left = match *first.role() {
        Role::Operator(prefix) => {
            let operand = Box::new(climb(parts, Some(prefix))?);
            let span = first.span().to(operand.span);
            let value = match prefix {
                OperatorRule::Not => Term::Not(operand),
                _ => Term::Negative(operand),
            };
            Spanned { value, span }
        }
        _ => first.term()?,
    };
    // `^` binds most tightly and groups to the right, so it is taken even after another `^`.
    while let Some(&operator) = parts.peek()
        && let Role::Operator(rule) = *operator.role()
        && (Some(rule) > floor || rule == OperatorRule::Power)
    {
        parts.next();
        let operands = Box::new([left, climb(parts, Some(rule))?]);
        let span = operands[0].span.to(operands[1].span);
        left = Spanned { value: Term::Binary(Operator::spelled(operator.text()), operands), span };
    }
    Ok(left)
}
