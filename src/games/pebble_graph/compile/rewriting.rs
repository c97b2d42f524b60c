//! Lowers the number of ANDs in an XAG, by resubstitution.
//!
//! Each node in turn is seen through a small `window`, and computed afresh from the other nodes there
//! if `resynthesis` can do that with fewer ANDs than it frees. This finds the XORs that an and-inverter
//! graph spells with three ANDs each, and gives a multiplexer or a full adder just one AND.

use super::resynthesis::{Divisors, Replacement};
use super::window::{Members, Neighbours, Window};
use super::xag::{Signal, Xag, XagNode};
use crate::search::Search;
use crate::text::text;

/// The most leaves of a window, in each pass by turns. Small windows are quick, and find the plainest
/// forms, so they go first.
const LEAVES: [usize; 4] = [2, 3, 5, 8];

/// Returns the same function with fewer ANDs, if that is found. It stops once the time is up.
pub(super) fn with_fewer_ands(mut xag: Xag, search: &Search) -> Xag {
    let mut fruitless_passes = 0;
    for most_leaves in LEAVES.into_iter().cycle() {
        if fruitless_passes == LEAVES.len() || search.check().is_err() {
            break;
        }
        let ands = xag.ands();
        search.report(|| {
            text!("simplifying {ands} AND gates", "AND ゲート {ands} 個を簡単化しています")
        });
        let mut rewriter = Rewriter::new(xag);
        for node in 0..rewriter.xag.nodes.len() {
            if node % 256 == 0 && search.check().is_err() {
                break;
            }
            rewriter.rewrite(node, most_leaves);
        }
        xag = rewriter.xag.tidied();
        fruitless_passes = if xag.ands() < ands { 0 } else { fruitless_passes + 1 };
    }
    xag
}

/// An XAG whose nodes are given new operands in place. New nodes go at its end, and dead ones stay.
struct Rewriter {
    xag: Xag,
    /// These are as in [`Neighbours`].
    users: Vec<Vec<u32>>,
    uses: Vec<u32>,
}

impl Rewriter {
    /// Takes an `xag` with no dead node.
    fn new(xag: Xag) -> Self {
        let count = xag.nodes.len();
        let mut rewriter = Self { xag, users: vec![Vec::new(); count], uses: vec![0; count] };
        for node in 0..count {
            rewriter.use_operands(node);
        }
        for output in &rewriter.xag.outputs {
            rewriter.uses[output.node()] += 1;
        }
        rewriter
    }

    /// Computes `node` in some other way, if that saves an AND.
    fn rewrite(&mut self, node: usize, most_leaves: usize) {
        let gate = self.xag.nodes[node];
        if gate == XagNode::Source || self.uses[node] == 0 {
            return;
        }
        let graph = Neighbours { nodes: &self.xag.nodes, users: &self.users, uses: &self.uses };
        let mut window = Window::new(&graph, node, most_leaves);
        if !gate.is_and() && window.own_ands.is_empty() {
            return;
        }
        window.add_bystanders(&graph, node);
        if let Some(replacement) = find_replacement(&window, gate.is_and()) {
            self.replace(node, replacement);
        }
    }

    fn replace(&mut self, node: usize, Replacement { factors, mut parity }: Replacement) {
        if factors.iter().all(|factor| !factor.is_empty()) {
            let factors = factors.map(|factor| self.xor_of(&factor));
            parity.push(self.add(XagNode::And(factors)));
        }
        let last = parity.pop().unwrap_or(Signal::FALSE);
        let gate = XagNode::Xor([self.xor_of(&parity), last]);
        let old_gate = std::mem::replace(&mut self.xag.nodes[node], gate);
        self.use_operands(node);

        let mut released = Vec::from_iter(old_gate.needs());
        while let Some(need) = released.pop() {
            self.uses[need] -= 1;
            if self.uses[need] == 0 {
                released.extend(self.xag.nodes[need].needs());
            }
        }
    }

    fn xor_of(&mut self, signals: &[Signal]) -> Signal {
        let sum =
            signals.iter().copied().reduce(|sum, signal| self.add(XagNode::Xor([sum, signal])));
        sum.unwrap_or(Signal::FALSE)
    }

    fn add(&mut self, gate: XagNode) -> Signal {
        let node = self.xag.nodes.len();
        self.xag.nodes.push(gate);
        self.users.push(Vec::new());
        self.uses.push(0);
        self.use_operands(node);
        Signal::of(node)
    }

    fn use_operands(&mut self, node: usize) {
        for need in self.xag.nodes[node].needs() {
            self.users[need].push(node as u32);
            self.uses[need] += 1;
        }
    }
}

/// Finds a value for the root of `window` that takes fewer ANDs than it frees. It first tries to free
/// all the root's own ANDs, and then just enough of them.
fn find_replacement(window: &Window, root_is_and: bool) -> Option<Replacement> {
    let own = &window.own_ands;
    let all: Members = own.iter().sum();
    let freed = own.len() + usize::from(root_is_and);
    let target = window.root_table;
    let divisors = Divisors::new(window.divisors(all));
    if let Some(replacement) = divisors.without_and(target) {
        return Some(replacement);
    }
    if freed < 2 {
        return None;
    }
    if let Some(replacement) = divisors.with_one_and(target, window.leaves) {
        return Some(replacement);
    }

    // An AND at the root is freed in any case. Below an XOR, the nearest AND takes that part.
    let (first, others) = if root_is_and { (0, &own[..]) } else { (own[0], &own[1..]) };
    if let Some(replacement) = Divisors::new(window.divisors(first)).without_and(target) {
        return Some(replacement);
    }
    if freed == 2 {
        return None;
    }
    let with_second_freed = |second: &Members| {
        Divisors::new(window.divisors(first | second)).with_one_and(target, window.leaves)
    };
    others.iter().take(2).find_map(with_second_freed)
}
