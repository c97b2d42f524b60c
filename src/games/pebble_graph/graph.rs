//! The directed acyclic graph that is pebbled.
//!
//! A node *needs* the nodes that it is computed from, and is one of their *users*. A *source* needs
//! nothing. The *outputs* are the nodes that must end with a pebble.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::circuit::{Logic, Network};
use crate::syntax::Name;

/// The most nodes that a graph can have.
pub(super) const MOST_NODES: u64 = 1_000_000;

/// A graph whose nodes are numbered from 0, each after all that it needs.
#[derive(Debug)]
pub(super) struct Graph {
    pub(super) names: Arc<[Name]>,
    numbers: FxHashMap<Name, usize>,
    /// For each node, those that must have a pebble for it to gain one or give one back.
    pub(super) needs: AdjacencyLists,
    /// For each node, those that need it. Only the picture of a large graph asks for them, so they
    /// are found on first use.
    users: OnceLock<AdjacencyLists>,
    pub(super) is_output: Vec<bool>,
    pub(super) output_count: u64,
    /// The most needs that any one node has. It sets the steps that a move costs.
    pub(super) most_needs: usize,
    /// The names of the `inputs`, which are no nodes.
    pub(super) inputs: Vec<Name>,
    /// What the nodes compute, if every one of them has a function.
    pub(super) logic: Option<Logic>,
}

impl Graph {
    /// Makes a graph with the usual outputs, which are the nodes that nothing needs.
    pub(super) fn new(names: Vec<Name>, needs: AdjacencyLists) -> Self {
        let is_output = needs.unlisted();
        let graph = Self {
            numbers: names.iter().cloned().zip(0..).collect(),
            names: names.into(),
            most_needs: needs.longest(),
            needs,
            users: OnceLock::new(),
            is_output: Vec::new(),
            output_count: 0,
            inputs: Vec::new(),
            logic: None,
        };
        graph.with_outputs(is_output)
    }

    /// Returns the graph with these outputs, as the setting `outputs` lists them.
    pub(super) fn with_outputs(self, is_output: Vec<bool>) -> Self {
        let output_count = is_output.iter().filter(|&&is_output| is_output).count() as u64;
        Self { is_output, output_count, ..self }
    }

    /// Makes the graph of a `network`, whose inputs and then gates have these `names`.
    pub(super) fn of_network(network: Network, mut names: Vec<Name>) -> Self {
        let node_names = names.split_off(network.inputs.len());
        let needs = network.gates.iter().map(|gate| network.gates_in(&gate.formula)).collect();
        let mut is_output = vec![false; node_names.len()];
        for node in network.outputs.iter().flat_map(|output| network.gates_in(&output.formula)) {
            is_output[node] = true;
        }
        let graph = Self::new(node_names, needs).with_outputs(is_output);
        Self { inputs: names, logic: Some(Logic::new(network)), ..graph }
    }

    /// Returns the number of nodes.
    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    /// Returns the number of the node with this `name`, if there is one.
    #[inline]
    pub(super) fn number(&self, name: &Name) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// Returns, for each node, those that need it.
    pub(super) fn users(&self) -> &AdjacencyLists {
        self.users.get_or_init(|| self.needs.reversed())
    }
}

/// A list of nodes for each node, all kept in one array. The lists `[]`, `[0]` and `[0, 1]` have
/// the `entries` 0, 0, 1 and the `ends` 0, 1, 3. A million nodes then take two allocations, and not
/// a million.
#[derive(Clone, Debug, Default)]
pub(super) struct AdjacencyLists {
    /// Where each node's list ends in `entries`, and so where the next one starts.
    ends: Vec<u32>,
    entries: Vec<u32>,
}

impl AdjacencyLists {
    /// Returns the number of nodes.
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Returns how much memory the lists take.
    pub(super) fn bytes(&self) -> usize {
        (self.ends.len() + self.entries.len()) * size_of::<u32>()
    }

    /// Returns the length of all the lists together.
    pub(super) fn total(&self) -> usize {
        self.entries.len()
    }

    /// Returns the list of `node`.
    #[inline]
    pub(super) fn of(
        &self,
        node: usize,
    ) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        let start = if node == 0 { 0 } else { self.ends[node - 1] };
        let end = self.ends[node];
        self.entries[start as usize..end as usize].iter().map(|&entry| entry as usize)
    }

    /// Returns the length of the longest list.
    pub(super) fn longest(&self) -> usize {
        (0..self.len()).map(|node| self.of(node).len()).max().unwrap_or(0)
    }

    /// Returns, for each node, the nodes whose lists have it, in ascending order. That turns needs
    /// into users.
    pub(super) fn reversed(&self) -> Self {
        // This is a counting sort. Each of `ends` begins as the start of its list, and moves on as
        // the list is filled.
        let mut lengths = vec![0; self.len()];
        for &entry in &self.entries {
            lengths[entry as usize] += 1;
        }
        let mut ends = Vec::with_capacity(self.len());
        let mut start = 0;
        for length in lengths {
            ends.push(start);
            start += length;
        }
        let mut entries = vec![0; self.entries.len()];
        for node in 0..self.len() {
            for entry in self.of(node) {
                entries[ends[entry] as usize] = node as u32;
                ends[entry] += 1;
            }
        }
        Self { ends, entries }
    }

    /// Returns the lists of the nodes in `order` alone, with each node numbered by its place there.
    /// Every node of those lists must be in `order` too. A solver uses this to leave out the nodes
    /// that do not matter.
    pub(super) fn renumbered(&self, order: &[usize]) -> Self {
        let mut numbers = vec![0; self.len()];
        for (number, &node) in order.iter().enumerate() {
            numbers[node] = number;
        }
        order.iter().map(|&node| self.of(node).map(|entry| numbers[entry])).collect()
    }

    /// Returns, for each node, whether it is in no list. Where the lists are needs, those are the
    /// nodes that nothing needs, which are the usual outputs.
    pub(super) fn unlisted(&self) -> Vec<bool> {
        let mut is_unlisted = vec![true; self.len()];
        for &entry in &self.entries {
            is_unlisted[entry as usize] = false;
        }
        is_unlisted
    }

    /// Returns the nodes that can be reached from `roots`, in depth-first postorder. Unless there
    /// is a cycle, each comes after all those in its list.
    pub(super) fn postorder(&self, roots: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut is_new = vec![true; self.len()];
        self.postorder_where(roots, |node| std::mem::take(&mut is_new[node]))
    }

    /// Does as [`Self::postorder`], but enters only the nodes for which `may_enter` is true, which
    /// it must be at most once for each. Bennett's strategy uses it to stop at nodes that already
    /// have a pebble.
    pub(super) fn postorder_where(
        &self,
        roots: impl IntoIterator<Item = usize>,
        mut may_enter: impl FnMut(usize) -> bool,
    ) -> Vec<usize> {
        let mut order = Vec::new();
        // Each node on the way down from the root, with the rest of its list.
        let mut path = Vec::new();
        for root in roots {
            if may_enter(root) {
                path.push((root, self.of(root)));
            }
            while let Some((node, rest)) = path.last_mut() {
                match rest.find(|&next| may_enter(next)) {
                    Some(next) => path.push((next, self.of(next))),
                    None => {
                        order.push(*node);
                        path.pop();
                    }
                }
            }
        }
        order
    }
}

impl<L: IntoIterator<Item = usize>> FromIterator<L> for AdjacencyLists {
    fn from_iter<I: IntoIterator<Item = L>>(all: I) -> Self {
        let mut lists = Self::default();
        for list in all {
            lists.entries.extend(list.into_iter().map(|entry| entry as u32));
            lists.ends.push(lists.entries.len() as u32);
        }
        lists
    }
}

/// A kind of graph that the setting `graph` builds from a number of levels. Its nodes are numbered
/// level by level from the sources, and the last level has one node.
#[derive(Clone, Copy)]
pub(super) enum GraphFamily {
    /// Each node needs the one before it.
    Path,
    /// Each node needs two of the level below, which no other node needs.
    Tree,
    /// Each node needs two of the level below, and shares one with each of its neighbours.
    Pyramid,
}

impl GraphFamily {
    /// The words that the setting takes.
    pub(super) const NAMES: [&str; 3] = ["path", "tree", "pyramid"];

    /// Returns the family with this `name`, which must be one of the [`Self::NAMES`].
    pub(super) fn named(name: &str) -> Self {
        match name {
            "path" => Self::Path,
            "tree" => Self::Tree,
            _ => Self::Pyramid,
        }
    }

    /// Returns the number of nodes with so many `levels`, unless that is more than [`MOST_NODES`].
    pub(super) fn node_count(self, levels: u64) -> Option<u64> {
        let mut count = 0;
        for width in self.widths(levels) {
            count += width;
            if count > MOST_NODES {
                return None;
            }
        }
        Some(count)
    }

    /// Returns what each node needs, in the graph with so many `levels`.
    pub(super) fn needs(self, levels: u64) -> AdjacencyLists {
        let stride = if matches!(self, Self::Tree) { 2 } else { 1 };
        let needs_each = if matches!(self, Self::Path) { 1 } else { 2 };
        let mut needs = Vec::new();
        let mut start_below = None;
        for width in self.widths(levels) {
            let start = needs.len();
            for place in 0..width as usize {
                needs.push(match start_below {
                    Some(below) => below + stride * place..below + stride * place + needs_each,
                    None => 0..0,
                });
            }
            start_below = Some(start);
        }
        needs.into_iter().collect()
    }

    /// Returns the number of nodes in each of so many `levels`, from the sources up. A tree's width
    /// is capped so that the shift cannot overflow; `node_count` refuses such a tree anyway.
    fn widths(self, levels: u64) -> impl Iterator<Item = u64> {
        (0..levels).rev().map(move |levels_above| match self {
            Self::Path => 1,
            Self::Tree => 1 << levels_above.min(60),
            Self::Pyramid => levels_above + 1,
        })
    }
}
