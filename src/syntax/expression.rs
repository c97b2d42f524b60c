use std::cmp::Ordering;
use std::fmt;
use std::iter::Peekable;

use super::node::{Children, Node};
use super::unparsed::too_deep;
use super::{OperatorRule, PartRule, Read, Role, ValueRule};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Spanned, text};

pub(crate) type Expression = Spanned<Term>;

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
    /// Whether this is a comparison that holds between two values that stand in this order.
    pub(crate) fn holds(self, order: Ordering) -> bool {
        match order {
            Ordering::Less => matches!(self, Self::Less | Self::AtMost | Self::Unequal),
            Ordering::Equal => matches!(self, Self::Equal | Self::AtMost | Self::AtLeast),
            Ordering::Greater => matches!(self, Self::Greater | Self::AtLeast | Self::Unequal),
        }
    }

    pub(super) fn spelled(token: &str) -> Self {
        let found = SPELLINGS.iter().find(|(_, spelling)| spelling.eq_ignore_ascii_case(token));
        found.expect("the grammar lists the same operators").0
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SPELLINGS[*self as usize].1)
    }
}

impl Node<'_> {
    /// Reads a whole expression, or a move's argument. The limits are checked first, since they
    /// bound the recursion of all that follows.
    pub(super) fn expression(self) -> Read<Expression> {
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

    pub(super) fn check_parentheses(self) -> Read<()> {
        let mut depth = 0_usize;
        let excess = self.text().bytes().position(|byte| {
            depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
            depth > NESTING
        });
        excess.map_or(Ok(()), |at| Err(too_deep(self.within(at, at + 1))))
    }

    fn term(self) -> Read<Expression> {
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
        Ok(Spanned { value, span: self.span() })
    }
}

/// Precedence climbing: reads an operand, and the operators after it that bind more tightly than
/// `floor`.
fn climb(parts: &mut Peekable<Children<'_>>, floor: Option<OperatorRule>) -> Read<Expression> {
    let first = parts.next().expect("the grammar requires an operand");
    let mut left = match *first.role() {
        Role::Operator(prefix) => {
            let operand = Box::new(climb(parts, Some(prefix))?);
            let wrap = if prefix == OperatorRule::Not { Term::Not } else { Term::Negative };
            Spanned { span: first.span().to(operand.span), value: wrap(operand) }
        }
        _ => first.term()?,
    };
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
