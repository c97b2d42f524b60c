//! The value of an expression of Verilog, as a formula for each bit.

use super::super::netlist::WireMention;
use crate::syntax::{Connective, Formula};

pub(super) type Bit = Formula<WireMention>;

/// The bits of an expression.
///
/// Verilog widens the operands of an expression with zeros before it applies their operators, so
/// `~a` has ones above the bits of `a`. All the bits above an expression's own are alike.
#[derive(Clone)]
pub(super) struct Bits {
    /// The bits of the expression's own width, from the least significant.
    pub(super) own: Vec<Bit>,
    /// The bit with which it is widened, or `None` if that depends on the rules for signed values.
    pub(super) above: Option<Bit>,
}

impl Bits {
    pub(super) fn unsigned(own: Vec<Bit>) -> Self {
        Self { own, above: Some(Formula::Constant(false)) }
    }

    pub(super) fn width(&self) -> usize {
        self.own.len()
    }

    pub(super) fn negated(self) -> Self {
        Self {
            own: self.own.into_iter().map(Bit::negated).collect(),
            above: self.above.map(Bit::negated),
        }
    }

    /// Returns the one bit that joins all of these, as `&a` does.
    pub(super) fn reduced(self, connective: Connective) -> Bit {
        Formula::joined(connective, self.own)
    }

    /// Applies a `function` bit by bit to some `operands`, which must all have one width.
    pub(super) fn bitwise(operands: Vec<Self>, function: impl Fn(Vec<Bit>) -> Bit) -> Self {
        let mut columns = vec![Vec::with_capacity(operands.len()); operands[0].width()];
        let mut above = Vec::with_capacity(operands.len());
        for operand in operands {
            for (column, bit) in columns.iter_mut().zip(operand.own) {
                column.push(bit);
            }
            above.push(operand.above);
        }
        let above: Option<Vec<Bit>> = above.into_iter().collect();
        let above = above.map(|bits| simplest(function(bits)));
        Self { own: columns.into_iter().map(function).collect(), above }
    }
}

/// Returns `bit` as a plain constant, if it has at most one wire and does not depend on that.
fn simplest(bit: Bit) -> Bit {
    let mentions = bit.variables();
    let has_one_wire = mentions.iter().all(|mention| mention.wire == mentions[0].wire);
    let [at_zero, at_one] = [0, 1].map(|value| bit.evaluate(&|_| value) & 1 == 1);
    if has_one_wire && at_zero == at_one { Formula::Constant(at_zero) } else { bit }
}
