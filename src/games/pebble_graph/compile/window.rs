//! The part of an XAG round one node, its *root*, that is small enough to have truth tables.
//!
//! The window's *leaves* are a few nodes through which all that the root depends on passes. Its other
//! members are nodes whose values follow from the leaves alone.

use super::truth_table::{TruthTable, VARIABLES};
use super::xag::{Signal, XagNode};

/// The most nodes between the leaves and the root.
const MOST_INNER: usize = 32;
/// The most members in all.
const MOST_MEMBERS: usize = 64;
/// How many of a member's users are looked at, to see if they can be members too.
const MOST_USERS: usize = 64;

/// A set of members, with a bit for each.
pub(super) type Members = u64;

/// An XAG that is being rewritten, as a window needs to see it.
pub(super) struct Neighbours<'a> {
    pub(super) nodes: &'a [XagNode],
    /// For each node, those that have or once had it as an operand.
    pub(super) users: &'a [Vec<u32>],
    /// For each node, the operands and outputs that are that node. One with none is dead.
    pub(super) uses: &'a [u32],
}

pub(super) struct Member {
    pub(super) node: usize,
    pub(super) table: TruthTable,
    /// The members that this one is computed from, however indirectly, and itself.
    pub(super) cone: Members,
}

pub(super) struct Window {
    /// The leaves, and then the rest, each after its operands. The root is not among them.
    pub(super) members: Vec<Member>,
    pub(super) leaves: usize,
    pub(super) root_table: TruthTable,
    /// The ANDs among the members that nothing would use if the root did not, from the root down.
    pub(super) own_ands: Vec<Members>,
}

impl Window {
    /// Makes the window of `root`, with up to `most_leaves` leaves.
    pub(super) fn new(graph: &Neighbours<'_>, root: usize, most_leaves: usize) -> Self {
        let leaves = reconvergent_cut(graph.nodes, root, most_leaves.min(VARIABLES));
        let mut window = Self {
            members: Vec::with_capacity(MOST_MEMBERS),
            leaves: leaves.len(),
            root_table: TruthTable::FALSE,
            own_ands: Vec::new(),
        };
        for (variable, node) in leaves.into_iter().enumerate() {
            let table =
                if node == 0 { TruthTable::FALSE } else { TruthTable::of_variable(variable) };
            window.members.push(Member { node, table, cone: 1 << variable });
        }
        window.add_with_operands(graph.nodes, root);
        window.root_table = window.members.pop().expect("the root was added last").table;
        window.find_own_ands(graph, root);
        window
    }

    fn place_of(&self, node: usize) -> Option<usize> {
        self.members.iter().position(|member| member.node == node)
    }

    /// Makes `node` a member, after its operands. It must follow from the leaves.
    fn add_with_operands(&mut self, nodes: &[XagNode], node: usize) {
        for need in nodes[node].needs() {
            if self.place_of(need).is_none() {
                self.add_with_operands(nodes, need);
            }
        }
        self.try_to_add(nodes, node);
    }

    /// Makes `node` a member if both of its operands are.
    fn try_to_add(&mut self, nodes: &[XagNode], node: usize) -> Option<()> {
        let &[one, other] = nodes[node].operands() else { return None };
        let operand = |signal: Signal| {
            let member = &self.members[self.place_of(signal.node())?];
            Some((member.table.negated_if(signal.is_negated()), member.cone))
        };
        let (one_table, one_cone) = operand(one)?;
        let (other_table, other_cone) = operand(other)?;
        let table =
            if nodes[node].is_and() { one_table & other_table } else { one_table ^ other_table };
        let cone = one_cone | other_cone | 1 << self.members.len();
        self.members.push(Member { node, table, cone });
        Some(())
    }

    fn find_own_ands(&mut self, graph: &Neighbours<'_>, root: usize) {
        let mut lost_uses = [0; MOST_MEMBERS];
        let mut unused = vec![root];
        let mut next = 0;
        while let Some(&node) = unused.get(next) {
            next += 1;
            for need in graph.nodes[node].needs() {
                let place = self.place_of(need).expect("an inner node's operands are members");
                lost_uses[place] += 1;
                if place >= self.leaves && lost_uses[place] == graph.uses[need] {
                    unused.push(need);
                    if graph.nodes[need].is_and() {
                        self.own_ands.push(1 << place);
                    }
                }
            }
        }
    }

    /// Adds other nodes that follow from the members. None of them depends on the `root`, since that
    /// is no member.
    pub(super) fn add_bystanders(&mut self, graph: &Neighbours<'_>, root: usize) {
        let mut next = 0;
        while let Some(member) = self.members.get(next) {
            next += 1;
            for &user in graph.users[member.node].iter().rev().take(MOST_USERS) {
                let user = user as usize;
                if self.members.len() == MOST_MEMBERS {
                    return;
                }
                if user != root && graph.uses[user] > 0 && self.place_of(user).is_none() {
                    self.try_to_add(graph.nodes, user);
                }
            }
        }
    }

    /// Gives the members that do not depend on any of the `excluded` ones.
    pub(super) fn divisors(&self, excluded: Members) -> impl Iterator<Item = (Signal, TruthTable)> {
        let allowed = self.members.iter().filter(move |member| member.cone & excluded == 0);
        allowed.map(|member| (Signal::of(member.node), member.table))
    }
}

/// Returns leaves for `root`, by Mishchenko and Brayton's method. It starts from the root's operands,
/// and again and again replaces a leaf by its own operands, choosing one that adds the fewest leaves.
fn reconvergent_cut(nodes: &[XagNode], root: usize, most_leaves: usize) -> Vec<usize> {
    let mut leaves = vec![root];
    let mut seen = vec![root];
    for _ in 0..MOST_INNER {
        let new_needs =
            |leaf: usize| nodes[leaf].needs().filter(|need| !seen.contains(need)).count();
        let gates = leaves.iter().enumerate().filter(|&(_, &leaf)| nodes[leaf] != XagNode::Source);
        let Some((place, &leaf)) = gates.min_by_key(|&(_, &leaf)| new_needs(leaf)) else { break };
        if leaves.len() - 1 + new_needs(leaf) > most_leaves {
            break;
        }
        leaves.remove(place);
        for need in nodes[leaf].needs() {
            if !seen.contains(&need) {
                seen.push(need);
                leaves.push(need);
            }
        }
    }
    leaves
}
