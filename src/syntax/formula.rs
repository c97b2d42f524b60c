//! Boolean formulas, such as the `(a ^ b) & !c` that gives a node its function.
//!
//! The grammar gives a formula as a flat run of operands and signs. As in Verilog and in C, `!` binds
//! most tightly, and then come `&`, `^` and `|`.

use std::convert::Infallible;
use std::fmt;

use super::node::SyntaxNode;
use super::unparsed::too_deep;
use super::{Name, Parsed, PartRule, Role, ValueRule};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Spanned, text};

/// A Boolean function of some variables, each of which is a `V`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Formula<V> {
    Constant(bool),
    Variable(V),
    Not(Box<Self>),
    /// Two or more terms, with one connective between them all.
    Joined(Connective, Vec<Self>),
}

/// A formula as a record has it.
pub(crate) type WrittenFormula = Formula<Spanned<Name>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Xor,
    Or,
}

impl Connective {
    /// The connectives, from the one that binds most loosely.
    const LOOSEST_FIRST: [Self; 3] = [Self::Or, Self::Xor, Self::And];

    fn sign(self) -> &'static str {
        match self {
            Self::And => "&",
            Self::Xor => "^",
            Self::Or => "|",
        }
    }
}

impl<V> Formula<V> {
    /// Joins any number of `terms`. With none, an AND is true, and the others are false.
    pub(crate) fn joined(connective: Connective, mut terms: Vec<Self>) -> Self {
        if terms.len() > 1 {
            return Self::Joined(connective, terms);
        }
        terms.pop().unwrap_or(Self::Constant(connective == Connective::And))
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(!value),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub(crate) fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { self.negated() } else { self }
    }

    /// Lists each mention of a variable, from left to right.
    pub(crate) fn variables(&self) -> Vec<&V> {
        let mut variables = Vec::new();
        let mut unvisited = vec![self];
        while let Some(formula) = unvisited.pop() {
            match formula {
                Self::Constant(_) => {}
                Self::Variable(variable) => variables.push(variable),
                Self::Not(inner) => unvisited.push(inner),
                Self::Joined(_, terms) => unvisited.extend(terms.iter().rev()),
            }
        }
        variables
    }

    /// Returns the formula with a `replacement` for each variable, from left to right.
    pub(crate) fn substituted<W>(
        &self,
        replacement: &mut impl FnMut(&V) -> Formula<W>,
    ) -> Formula<W> {
        let Ok(formula) =
            self.try_substituted(&mut |variable| Ok::<_, Infallible>(replacement(variable)));
        formula
    }

    /// Does as [`Self::substituted`], unless some variable has no `replacement`.
    pub(crate) fn try_substituted<W, E>(
        &self,
        replacement: &mut impl FnMut(&V) -> Result<Formula<W>, E>,
    ) -> Result<Formula<W>, E> {
        Ok(match self {
            Self::Constant(value) => Formula::Constant(*value),
            Self::Variable(variable) => replacement(variable)?,
            Self::Not(inner) => inner.try_substituted(replacement)?.negated(),
            Self::Joined(connective, terms) => {
                let terms = terms.iter().map(|term| term.try_substituted(replacement));
                Formula::Joined(*connective, terms.collect::<Result<_, _>>()?)
            }
        })
    }

    /// Evaluates the formula for 64 assignments at once, each in one bit of a word.
    pub(crate) fn evaluate(&self, value_of: &impl Fn(&V) -> u64) -> u64 {
        match self {
            Self::Constant(false) => 0,
            Self::Constant(true) => u64::MAX,
            Self::Variable(variable) => value_of(variable),
            Self::Not(inner) => !inner.evaluate(value_of),
            Self::Joined(connective, terms) => {
                let values = terms.iter().map(|term| term.evaluate(value_of));
                match connective {
                    Connective::And => values.fold(u64::MAX, |all, value| all & value),
                    Connective::Xor => values.fold(0, |sum, value| sum ^ value),
                    Connective::Or => values.fold(0, |any, value| any | value),
                }
            }
        }
    }

    /// Counts the connectives on the longest way down to a variable.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Variable(_) => 0,
            Self::Not(inner) => inner.depth(),
            Self::Joined(_, terms) => 1 + terms.iter().map(Self::depth).max().unwrap_or(0),
        }
    }
}

impl WrittenFormula {
    /// Gives the standard spelling.
    pub(crate) fn spelled(&self) -> String {
        self.substituted(&mut |name| Formula::Variable(name.value.clone())).to_string()
    }
}

impl<V: fmt::Display> Formula<V> {
    /// Writes the formula as a part of another. Every connective within another gets parentheses, so
    /// that no reader need know which binds more tightly.
    fn write_as_term(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Joined(..) => write!(f, "({self})"),
            _ => write!(f, "{self}"),
        }
    }
}

impl<V: fmt::Display> fmt::Display for Formula<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(value) => write!(f, "{}", u8::from(*value)),
            Self::Variable(variable) => write!(f, "{variable}"),
            Self::Not(inner) => {
                f.write_str("!")?;
                inner.write_as_term(f)
            }
            Self::Joined(connective, terms) => {
                for (index, term) in terms.iter().enumerate() {
                    if index > 0 {
                        write!(f, " {} ", connective.sign())?;
                    }
                    term.write_as_term(f)?;
                }
                Ok(())
            }
        }
    }
}

impl SyntaxNode<'_> {
    /// Reads a whole formula. The limit on nesting holds for its standard spelling too, which may
    /// have more parentheses.
    pub(super) fn formula(self) -> Parsed<WrittenFormula> {
        self.check_parentheses()?;
        let formula = self.operand()?;
        if formula.depth() > NESTING {
            return Err(too_deep(self.span()));
        }
        Ok(formula)
    }

    /// Reads a name, a constant, or a formula whose parentheses have been checked.
    fn operand(self) -> Parsed<WrittenFormula> {
        match self.role() {
            Role::Part(PartRule::Name) => {
                Ok(Formula::Variable(self.spanned(Name::new(self.text()))))
            }
            Role::Value(ValueRule::Number) => match self.text() {
                "0" => Ok(Formula::Constant(false)),
                "1" => Ok(Formula::Constant(true)),
                _ => {
                    let message = text!("a constant is 0 or 1", "定数は 0 か 1 です");
                    Err(Diagnostic::new(Code::BAD_SETTING, self.span(), message))
                }
            },
            _ => joined_parts(&Vec::from_iter(self.children()), &Connective::LOOSEST_FIRST),
        }
    }
}

/// Reads a run of operands and signs, which has no other connectives than these. They are given from
/// the loosest on.
fn joined_parts(parts: &[SyntaxNode<'_>], connectives: &[Connective]) -> Parsed<WrittenFormula> {
    let [loosest, tighter @ ..] = connectives else {
        let (operand, negations) = parts.split_last().expect("the grammar requires an operand");
        return Ok(operand.operand()?.negated_if(negations.len() % 2 == 1));
    };
    let runs = parts.split(|part| part.text() == loosest.sign());
    let terms = runs.map(|run| joined_parts(run, tighter)).collect::<Parsed<_>>()?;
    Ok(Formula::joined(*loosest, terms))
}
