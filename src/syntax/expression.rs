use std::fmt;
use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::reader::{Read, Reader, child};
use super::{Pair, Rule, unparsed};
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

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    PrattParser::new()
        .op(Op::infix(Rule::or, Assoc::Left))
        .op(Op::infix(Rule::and, Assoc::Left))
        .op(Op::prefix(Rule::not))
        .op(Op::infix(Rule::comparison, Assoc::Left))
        .op(Op::infix(Rule::additive, Assoc::Left))
        .op(Op::infix(Rule::multiplicative, Assoc::Left))
        .op(Op::prefix(Rule::negative))
        .op(Op::infix(Rule::power, Assoc::Right))
});

impl Reader<'_> {
    /// Reads a whole expression, or a move's argument.
    pub(super) fn expression(self, pair: Pair<'_>) -> Read<Expression> {
        self.check_size(&pair)?;
        self.term(pair)
    }

    /// The limits are checked first, since they bound the recursion of all that follows.
    fn check_size(self, pair: &Pair<'_>) -> Read<()> {
        self.check_parentheses(pair)?;
        let is_operator = |part: &Pair<'_>| {
            !matches!(part.as_rule(), Rule::number | Rule::name | Rule::group | Rule::expression)
        };
        match pair.clone().into_inner().flatten().filter(is_operator).nth(NESTING) {
            None => Ok(()),
            Some(excess) => {
                let message = text!(
                    "an expression can have at most {NESTING} operators",
                    "一つの式に書ける演算子は {NESTING} 個までです"
                );
                Err(Diagnostic::new(Code::Nesting, self.span(&excess), message))
            }
        }
    }

    pub(super) fn check_parentheses(self, pair: &Pair<'_>) -> Read<()> {
        let mut depth = 0_usize;
        let excess = pair.as_str().bytes().position(|byte| {
            depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
            depth > NESTING
        });
        let excess = excess.map(|offset| pair.as_span().start() + offset);
        excess.map_or(Ok(()), |at| Err(unparsed::too_deep(self.range(at, at + 1))))
    }

    fn term(self, pair: Pair<'_>) -> Read<Expression> {
        let span = self.span(&pair);
        let value = match pair.as_rule() {
            Rule::number => Term::Number(self.number(&pair)? as i64),
            Rule::name => Term::Name(pair.as_str().into()),
            Rule::group => Term::Group(Box::new(self.term(child(&mut pair.into_inner()))?)),
            _ => return self.operations(pair),
        };
        Ok(Spanned { value, span })
    }

    fn operations(self, expression: Pair<'_>) -> Read<Expression> {
        PRECEDENCE
            .map_primary(|operand| self.term(operand))
            .map_prefix(|operator, operand| {
                let operand = Box::new(operand?);
                let span = self.span(&operator).to(operand.span);
                let wrap = if operator.as_rule() == Rule::not { Term::Not } else { Term::Negative };
                Ok(Spanned { value: wrap(operand), span })
            })
            .map_infix(|left, operator, right| {
                let operands = Box::new([left?, right?]);
                let span = operands[0].span.to(operands[1].span);
                Ok(Spanned {
                    value: Term::Binary(Operator::spelled(operator.as_str()), operands),
                    span,
                })
            })
            .parse(expression.into_inner())
    }
}
