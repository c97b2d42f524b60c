//! Looks for a way to compute a function from others that are at hand, its *divisors*, with XORs and
//! at most one AND.
//!
//! With no AND, that is linear algebra. With one, the function is (d & p) ^ q for some XORs d, p and q
//! of divisors, and once d is chosen it is linear algebra again: p is found from the products of d with
//! each divisor. So `s ? a : b` is found to be (s & (a ^ b)) ^ b, and the majority of three to be
//! ((a ^ b) & (a ^ c)) ^ a.

use super::truth_table::{Combination, LinearSpan, Terms, TruthTable};
use super::xag::Signal;

/// The most independent divisors that are used. A term is one of those, or its product with d.
const MOST_DIVISORS: usize = 40;

/// The value (d & p) ^ q, as the lists of signals whose XORs are d, p and q. If p is empty, there is no
/// AND.
pub(super) struct Replacement {
    pub(super) factors: [Vec<Signal>; 2],
    pub(super) parity: Vec<Signal>,
}

/// Some divisors, ready for questions about what they can compute.
pub(super) struct Divisors {
    /// The divisors that are no XOR of earlier ones. The first is the constant 1.
    independent: Vec<(Signal, TruthTable)>,
    /// The span of those, each as the term with its own number.
    span: LinearSpan,
    /// Each divisor, with the terms whose XOR it is.
    all: Vec<(Signal, Terms)>,
}

impl Divisors {
    /// Takes some `divisors`, of which the earlier will be used in preference.
    pub(super) fn new(divisors: impl Iterator<Item = (Signal, TruthTable)>) -> Self {
        let mut known =
            Self { independent: Vec::new(), span: LinearSpan::default(), all: Vec::new() };
        for (signal, table) in [(!Signal::FALSE, TruthTable::TRUE)].into_iter().chain(divisors) {
            let rest = known.span.reduced(Combination { table, terms: 0 });
            let term = known.independent.len();
            if rest.table == TruthTable::FALSE {
                known.all.push((signal, rest.terms));
            } else if term < MOST_DIVISORS {
                known.span.add(Combination::of_term(term, table));
                known.independent.push((signal, table));
                known.all.push((signal, 1 << term));
            }
        }
        known
    }

    /// Finds `target` as an XOR of divisors.
    pub(super) fn without_and(&self, target: TruthTable) -> Option<Replacement> {
        let rest = self.span.reduced(Combination { table: target, terms: 0 });
        let factors = [Vec::new(), Vec::new()];
        (rest.table == TruthTable::FALSE)
            .then(|| Replacement { factors, parity: self.signals(rest.terms) })
    }

    /// Finds `target` with one AND, and with as few XORs as it can. The factor d is a divisor, or the
    /// XOR of two of the first `paired` ones.
    pub(super) fn with_one_and(&self, target: TruthTable, paired: usize) -> Option<Replacement> {
        // All that follows is modulo the span, so each combination's terms say what must go into q.
        let target = self.span.reduced(Combination { table: target, terms: 0 });
        let count = self.independent.len();
        let mut products = vec![Combination::default(); count * count];
        for one in 1..count {
            for other in 1..=one {
                let table = self.independent[one].1 & self.independent[other].1;
                let product = self.span.reduced(Combination { table, terms: 0 });
                products[one * count + other] = product;
                products[other * count + one] = product;
            }
        }

        // A constant in d would only move a term from p to q.
        let mut factors = Vec::from_iter(self.all.iter().map(|(_, terms)| terms & !1));
        for one in 1..count.min(paired + 1) {
            factors.extend((1..one).map(|other| 1 << one | 1 << other));
        }
        factors.sort_unstable();
        factors.dedup();

        let mut solutions = Vec::new();
        let mut span = LinearSpan::default();
        for factor in factors {
            span.clear();
            for other in 1..count {
                let own_term = Combination::of_term(MOST_DIVISORS + other, TruthTable::FALSE);
                span.add(
                    members(factor).fold(own_term, |sum, one| sum ^ products[one * count + other]),
                );
            }
            let rest = span.reduced(target);
            if rest.table == TruthTable::FALSE {
                solutions.push((factor, rest.terms));
            }
        }
        let size = |&(factor, terms): &(Terms, Terms)| factor.count_ones() + terms.count_ones();
        let (factor, terms) = solutions.into_iter().min_by_key(size)?;
        Some(Replacement {
            factors: [self.signals(factor), self.signals(terms >> MOST_DIVISORS)],
            parity: self.signals(terms % (1 << MOST_DIVISORS)),
        })
    }

    /// Returns signals whose XOR is that of some `terms`: one, if a divisor is just that.
    fn signals(&self, terms: Terms) -> Vec<Signal> {
        match self.all.iter().find(|(_, own)| own | 1 == terms | 1) {
            Some(&(signal, own)) => vec![signal.negated_if(own != terms)],
            None => members(terms).map(|term| self.independent[term].0).collect(),
        }
    }
}

/// Gives the numbers of some `terms`.
fn members(mut terms: Terms) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (terms != 0).then(|| terms.trailing_zeros() as usize)?;
        terms &= terms - 1;
        Some(lowest)
    })
}
