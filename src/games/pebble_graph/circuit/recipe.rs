//! How a node's formula is computed by reversible gates, and what that costs.
//!
//! A *product* is the AND of two parities, and takes one Toffoli gate: each parity is *gathered* on
//! one of its own qubits by CNOT gates, which are undone afterwards. So `((a ^ b) & !c) ^ d` takes one
//! Toffoli gate and no qubit but its own. An AND within another, as in `a & b & c`, is first computed
//! on a *scratch* qubit, which is clean again by the end of the move.

use super::Parity;
use crate::draw::Holding;
use crate::syntax::{Connective, Formula};

/// The XOR of some products and a parity.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProductSum {
    pub(crate) products: Vec<[Parity; 2]>,
    pub(crate) parity: Parity,
}

/// The steps that compute one formula. In each of its products, both parities have wires, and not
/// the same ones.
#[derive(Debug)]
pub(crate) struct Recipe {
    /// What each scratch qubit holds. They count as wires, numbered after all of the network's.
    pub(crate) scratch: Vec<ProductSum>,
    pub(crate) value: ProductSum,
    /// The costs of putting a pebble and of taking it back, without measurement and with it.
    costs: [[GateCount; 2]; 2],
}

/// The gates that a move takes, before any of them cancel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GateCount {
    pub(crate) toffolis: u64,
    pub(crate) cnots: u64,
}

/// The two parities of a product, as they are gathered in turn.
pub(super) struct Gathering {
    /// Each parity's wires, as they stand when its turn comes.
    pub(super) parities: [Parity; 2],
    /// The wire on whose qubit each is gathered.
    pub(super) pivots: [u32; 2],
}

impl Gathering {
    /// Plans the gathering of a product. The narrower parity goes first. If it shares most of its
    /// wires with the other, its pivot then stands for all of those.
    pub(super) fn of([one, other]: &[Parity; 2]) -> Self {
        let (first, second) =
            if one.wires.len() <= other.wires.len() { (one, other) } else { (other, one) };
        let difference = first ^ second;
        let latest = |parity: &Parity, is_wanted: &dyn Fn(u32) -> bool| {
            parity.wires.iter().copied().rfind(|&wire| is_wanted(wire))
        };
        let shared = latest(first, &|wire| second.has(wire));
        let own = latest(first, &|wire| !second.has(wire));
        let (pivot, second) = match (own, shared) {
            (Some(own), _) if second.wires.len() <= difference.wires.len() + 1 => {
                (own, second.clone())
            }
            (_, Some(shared)) => (shared, &difference ^ &Parity::of_wire(shared as usize)),
            (_, None) => unreachable!("parities that share no wire differ in all of them"),
        };
        let second_pivot = latest(&second, &|wire| wire != pivot).expect("the parities differ");
        Self { parities: [first.clone(), second], pivots: [pivot, second_pivot] }
    }
}

impl ProductSum {
    pub(crate) fn formula(&self) -> Formula<usize> {
        let product = |factors: &[Parity; 2]| {
            Formula::Joined(Connective::And, factors.iter().map(Parity::formula).collect())
        };
        self.parity.formula_with(self.products.iter().map(product).collect())
    }

    /// Returns the gates that XOR the sum into a qubit.
    fn cost(&self) -> GateCount {
        let cnots = self.gathering_cnots() + self.parity.wires.len() as u64;
        GateCount { toffolis: self.products.len() as u64, cnots }
    }

    /// Returns the gates that clean a qubit which holds the sum. With measurement, gates that only
    /// mend a phase take the place of the Toffoli gates.
    fn cost_to_clean(&self, may_measure: bool) -> GateCount {
        if self.is_measured(may_measure) {
            GateCount { toffolis: 0, cnots: self.gathering_cnots() }
        } else {
            self.cost()
        }
    }

    /// Returns whether a qubit that holds the sum is cleaned by measurement. One that holds just a
    /// parity never is, since that would save no Toffoli gate.
    pub(super) fn is_measured(&self, may_measure: bool) -> bool {
        may_measure && !self.products.is_empty()
    }

    fn gathering_cnots(&self) -> u64 {
        let parities = self.products.iter().flat_map(|product| Gathering::of(product).parities);
        parities.map(|parity| 2 * (parity.wires.len() as u64 - 1)).sum()
    }

    fn negated_if(self, is_negated: bool) -> Self {
        Self { parity: self.parity.negated_if(is_negated), ..self }
    }
}

impl From<Parity> for ProductSum {
    fn from(parity: Parity) -> Self {
        Self { products: Vec::new(), parity }
    }
}

impl Recipe {
    /// Makes the recipe of a `formula` in a network of so many `wires`.
    pub(super) fn new(formula: &Formula<usize>, wires: usize) -> Self {
        let mut writer = RecipeWriter { first_scratch: wires, scratch: Vec::new() };
        let value = writer.sum(formula);
        let scratch = writer.scratch;
        let costs = [false, true].map(|may_measure| {
            [value.cost(), value.cost_to_clean(may_measure)].map(|mut total| {
                for sum in &scratch {
                    for cost in [sum.cost(), sum.cost_to_clean(may_measure)] {
                        total.toffolis += cost.toffolis;
                        total.cnots += cost.cnots;
                    }
                }
                total
            })
        });
        Self { scratch, value, costs }
    }

    /// Returns the gates of the move that leaves the node with this `holding`.
    #[inline]
    pub(crate) fn cost(&self, holding: Holding, may_measure: bool) -> GateCount {
        let [put, take] = self.costs[usize::from(may_measure)];
        match holding {
            Holding::Pebble => put,
            Holding::Nothing => take,
            Holding::Ghost => GateCount::default(),
        }
    }
}

/// Turns formulas into sums, and keeps the scratch qubits that they call for.
struct RecipeWriter {
    first_scratch: usize,
    scratch: Vec<ProductSum>,
}

impl RecipeWriter {
    fn sum(&mut self, formula: &Formula<usize>) -> ProductSum {
        match formula {
            Formula::Constant(value) => Parity::constant(*value).into(),
            Formula::Variable(wire) => Parity::of_wire(*wire).into(),
            Formula::Not(inner) => self.sum(inner).negated_if(true),
            Formula::Joined(Connective::Xor, terms) => self.xor(terms),
            Formula::Joined(Connective::And, terms) => self.and(terms, false),
            // This is De Morgan's law.
            Formula::Joined(Connective::Or, terms) => self.and(terms, true).negated_if(true),
        }
    }

    fn xor(&mut self, terms: &[Formula<usize>]) -> ProductSum {
        let mut products = Vec::new();
        let mut wires = Vec::new();
        let mut is_negated = false;
        for term in terms {
            let sum = self.sum(term);
            products.extend(sum.products);
            wires.extend(sum.parity.wires);
            is_negated ^= sum.parity.is_negated;
        }
        ProductSum { products, parity: Parity::of_wires(wires, is_negated) }
    }

    /// Returns the AND of the `terms`, or of their negations.
    fn and(&mut self, terms: &[Formula<usize>], negates_terms: bool) -> ProductSum {
        let mut all = ProductSum::from(Parity::constant(true));
        for term in terms {
            let term = self.sum(term).negated_if(negates_terms);
            all = self.product(all, term);
        }
        all
    }

    fn product(&mut self, one: ProductSum, other: ProductSum) -> ProductSum {
        let is_constant = |sum: &ProductSum| sum.products.is_empty() && sum.parity.wires.is_empty();
        if is_constant(&one) {
            return if one.parity.is_negated { other } else { one };
        }
        if is_constant(&other) {
            return if other.parity.is_negated { one } else { other };
        }
        let one = self.as_parity(one);
        let other = self.as_parity(other);
        if one.wires == other.wires {
            // These are `p & p` and `p & !p`.
            return if one == other { one.into() } else { ProductSum::default() };
        }
        ProductSum { products: vec![[one, other]], parity: Parity::default() }
    }

    /// Returns `sum` as a parity, for which it is put on a scratch qubit if it has products.
    fn as_parity(&mut self, sum: ProductSum) -> Parity {
        if sum.products.is_empty() {
            return sum.parity;
        }
        self.scratch.push(sum);
        Parity::of_wire(self.first_scratch + self.scratch.len() - 1)
    }
}
