//! Evaluates formulas in 64-bit integers. Division rounds down, and 0 is false.

use super::Formula;
use crate::syntax::Operator;
use crate::text::{Code, Diagnostic, Span, Text, text};

/// An operation that has no 64-bit result.
pub(super) struct ArithmeticError {
    left: i64,
    operator: Operator,
    right: i64,
}

impl ArithmeticError {
    /// Makes the diagnostic for the statement at `span`.
    #[cold]
    pub(super) fn at(&self, span: Span) -> Diagnostic {
        Diagnostic::new(Code::ARITHMETIC, span, self.message())
    }

    fn message(&self) -> Text {
        let Self { left, operator, right } = *self;
        match operator {
            Operator::Divide | Operator::Remainder if right == 0 => {
                text!(
                    "`{left} {operator} 0` divides by zero",
                    "`{left} {operator} 0` は 0 での割り算です"
                )
            }
            Operator::Power if right < 0 => {
                text!("`{left}^{right}` has a negative exponent", "`{left}^{right}` の指数が負です")
            }
            _ => text!(
                "`{left} {operator} {right}` overflows 64 bits",
                "`{left} {operator} {right}` は 64 ビットに収まりません"
            ),
        }
    }
}

impl Formula {
    /// Works out the formula's value, and adds one to `steps` for each operator that it applies.
    /// `variables` holds the parameters and loop variables of the running call.
    #[inline(always)]
    pub(super) fn value(
        &self,
        variables: &[i64],
        steps: &mut u64,
    ) -> Result<i64, Box<ArithmeticError>> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(index) => Ok(variables[*index]),
            Self::Binary(operator, operands) => binary(*operator, operands, variables, steps),
        }
    }
}

/// Evaluates a binary operation. The recursion is here, so that a constant or a variable costs no call.
#[inline(never)]
fn binary(
    operator: Operator,
    operands: &[Formula; 2],
    variables: &[i64],
    steps: &mut u64,
) -> Result<i64, Box<ArithmeticError>> {
    *steps += 1;
    let left = operands[0].value(variables, steps)?;
    // `or` and `and` skip their right side once the left decides.
    if (operator == Operator::Or && left != 0) || (operator == Operator::And && left == 0) {
        return Ok(i64::from(left != 0));
    }
    let right = operands[1].value(variables, steps)?;
    apply(operator, left, right).ok_or_else(|| Box::new(ArithmeticError { left, operator, right }))
}

/// Applies an operator, or gives `None` if there is no 64-bit result.
#[inline]
fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    // Rust rounds toward zero, which is one too high where an inexact quotient is negative.
    let rounds_up = || left.wrapping_rem(right) != 0 && (left < 0) != (right < 0);
    match operator {
        // `binary` comes here only if the left side has not decided, so the right one does.
        Operator::Or | Operator::And => Some(i64::from(right != 0)),
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => {
            let quotient = left.checked_div(right)?;
            Some(if rounds_up() { quotient - 1 } else { quotient })
        }
        Operator::Remainder if right == 0 => None,
        Operator::Remainder => {
            let remainder = left.wrapping_rem(right);
            Some(if rounds_up() { remainder + right } else { remainder })
        }
        Operator::Power if right < 0 => None,
        Operator::Power => {
            // Past 64, only 0, 1 and -1 have powers, and those depend on the exponent's parity alone.
            let exponent = right.min(64 + right % 2);
            left.checked_pow(exponent as u32)
        }
        comparison => Some(i64::from(comparison.holds(left.cmp(&right)))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_rounds_down_and_the_remainder_takes_the_divisors_sign() {
        for (left, right, quotient, remainder) in
            [(7, 2, 3, 1), (-7, 2, -4, 1), (7, -2, -4, -1), (-7, -2, 3, -1), (-6, 2, -3, 0)]
        {
            assert_eq!(apply(Operator::Divide, left, right), Some(quotient));
            assert_eq!(apply(Operator::Remainder, left, right), Some(remainder));
        }
        assert_eq!(apply(Operator::Divide, i64::MIN, -1), None);
        assert_eq!(apply(Operator::Remainder, i64::MIN, -1), Some(0));
    }

    #[test]
    fn powers_at_the_edges() {
        let power = |base, exponent| apply(Operator::Power, base, exponent);
        assert_eq!(
            [power(0, 0), power(-1, i64::MAX), power(-2, 63)],
            [Some(1), Some(-1), Some(i64::MIN)]
        );
        assert_eq!([power(2, 63), power(2, 1 << 32), power(2, -1)], [None; 3]);
    }
}
