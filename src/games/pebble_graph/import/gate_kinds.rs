//! What the kinds of gate that several formats share compute.

use crate::syntax::{Connective, Formula};

/// The most inputs of a gate that is given by its truth table.
const MOST_TABLE_INPUTS: usize = 16;

/// Returns the output of the gate whose `kind` is this word in lower case, for these `inputs`. There
/// is none if the kind is unknown, or takes some other number of inputs.
pub(super) fn standard_gate<V>(kind: &str, inputs: Vec<Formula<V>>) -> Option<Formula<V>> {
    let (connective, is_negated) = match kind {
        "and" => (Connective::And, false),
        "nand" => (Connective::And, true),
        "or" => (Connective::Or, false),
        "nor" => (Connective::Or, true),
        "xor" => (Connective::Xor, false),
        "xnor" | "nxor" => (Connective::Xor, true),
        "buf" | "buff" if inputs.len() == 1 => (Connective::And, false),
        "not" | "inv" if inputs.len() == 1 => (Connective::And, true),
        _ => return None,
    };
    Some(Formula::joined(connective, inputs).negated_if(is_negated))
}

/// Returns the function of so many `inputs` whose truth table has these hexadecimal `digits`. The
/// first input is the lowest bit of a row's number, so `0x8` is AND and `0x2` is `a & !b`. There is
/// none if the table has a 1 beyond its last row.
pub(super) fn truth_table(digits: &str, inputs: usize) -> Option<Formula<usize>> {
    if inputs > MOST_TABLE_INPUTS {
        return None;
    }
    let digits = digits.strip_prefix("0x").or(digits.strip_prefix("0X")).unwrap_or(digits);
    let mut rows = Vec::new();
    for digit in digits.chars().rev() {
        let digit = digit.to_digit(16)?;
        rows.extend((0..4).map(|bit| digit >> bit & 1 == 1));
    }
    // ABC writes a constant with a whole digit.
    if inputs > 0 && rows.iter().skip(1 << inputs).any(|&row| row) {
        return None;
    }
    rows.resize(1 << inputs, false);
    Some(expanded(&rows))
}

/// Returns a formula for the `rows` of a truth table, by Davio's expansion on the last input x:
/// f = f₀ ^ (x & (f₀ ^ f₁)).
fn expanded(rows: &[bool]) -> Formula<usize> {
    if rows.iter().all(|&row| row == rows[0]) {
        return Formula::Constant(rows[0]);
    }
    let (low, high) = rows.split_at(rows.len() / 2);
    let input = Formula::Variable(low.len().ilog2() as usize);
    let difference = Vec::from_iter(low.iter().zip(high).map(|(low, high)| low != high));
    let change = match expanded(&difference) {
        Formula::Constant(false) => return expanded(low),
        Formula::Constant(true) => input,
        difference => Formula::Joined(Connective::And, vec![difference, input]),
    };
    match expanded(low) {
        Formula::Constant(value) => change.negated_if(value),
        low => Formula::Joined(Connective::Xor, vec![low, change]),
    }
}
