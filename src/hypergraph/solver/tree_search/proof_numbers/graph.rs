//! The positions that proof-number search has seen, which all its threads share.
//!
//! A position is known by its families in *labels*, which rename cells by the part that they play. So
//! every set of cells in the graph is in labels too. A move is a set of one cell, and a pass is the empty
//! set.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::lemmas::Lemmas;
use super::node::{Finding, Node, Step};
use crate::hypergraph::solver::steering::Numbers;
use crate::hypergraph::solver::tree_search::{CanonicalLabels, Families, TableBits};
use crate::search::{Key, Stopped};

/// All that proof-number search has found, about any positions whose sets of cells are `S`.
pub(crate) struct ProofGraph<S> {
    nodes: Mutex<Nodes<S>>,
    pub(super) lemmas: Lemmas<S>,
    /// The bytes that the nodes may take.
    memory: usize,
}

struct Nodes<S> {
    by_key: FxHashMap<Key, Node<S>>,
    /// About the bytes that they take.
    bytes: usize,
}

/// The key by which the graph knows a position, whose live cells have these `labels`.
pub(super) fn key_of<S: TableBits, const N: usize>(
    sets: Families<'_, S>,
    is_attack: bool,
    labels: &CanonicalLabels<N>,
) -> Key {
    labels.key(sets).then(is_attack.into())
}

impl<S: TableBits> Default for ProofGraph<S> {
    fn default() -> Self {
        let nodes = Nodes { by_key: FxHashMap::default(), bytes: 0 };
        Self { nodes: Mutex::new(nodes), lemmas: Lemmas::default(), memory: 0 }
    }
}

impl<S: TableBits> ProofGraph<S> {
    /// Gets ready for a search from `root`, within so many bytes of `memory`. If those are used up, it
    /// forgets the open positions, and then if need be the settled ones.
    pub(crate) fn start(&mut self, root: Families<'_, S>, memory: usize) {
        self.memory = memory;
        self.lemmas.start(root.ours);
        let nodes = self.nodes.get_mut().unwrap_or_else(PoisonError::into_inner);
        if nodes.bytes > memory {
            nodes.by_key.retain(|_, node| !matches!(node, Node::Open(_)));
            nodes.bytes = nodes.by_key.values().map(Node::bytes).sum();
            if nodes.bytes > memory / 2 {
                *nodes = Nodes { by_key: FxHashMap::default(), bytes: 0 };
            }
        }
    }

    /// The proof number of a position, if it has been seen and is still open.
    pub(crate) fn proof_number<const N: usize>(
        &self,
        sets: Families<'_, S>,
        is_attack: bool,
    ) -> Option<f32> {
        let key = key_of(sets, is_attack, &CanonicalLabels::<N>::new(sets));
        match self.lock().by_key.get(&key)? {
            Node::Open(node) => Some(node.moves.numbers().proof),
            Node::Won(_) | Node::Lost => None,
        }
    }

    /// About the memory that the graph holds.
    pub(crate) fn bytes(&self) -> usize {
        self.lock().bytes
    }

    fn lock(&self) -> MutexGuard<'_, Nodes<S>> {
        self.nodes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work` on the node of `key`. A node stays for as long as any thread is searching.
    fn at<T>(&self, key: Key, work: impl FnOnce(&mut Node<S>) -> T) -> T {
        work(self.lock().by_key.get_mut(&key).expect("a position is added before it is searched"))
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.lock().by_key.contains_key(&key)
    }

    /// Adds a position, unless another thread has just done so. The search must stop if that uses up the
    /// memory.
    pub(super) fn insert(&self, key: Key, node: Node<S>) -> Result<(), Stopped> {
        let mut nodes = self.lock();
        nodes.bytes += node.bytes();
        nodes.by_key.entry(key).or_insert(node);
        if nodes.bytes > self.memory { Err(Stopped) } else { Ok(()) }
    }

    /// What a thread is to do next at the position of `key`. If it goes below a move, it must
    /// [`leave`](Self::leave) that afterwards.
    pub(super) fn choose(&self, key: Key, limit: Numbers) -> Step<S> {
        self.at(key, |node| match node {
            Node::Won(win) => Step::Return(Finding::Won(*win)),
            Node::Lost => Step::Return(Finding::Lost),
            Node::Open(node) => node.choose(limit),
        })
    }

    pub(super) fn leave(&self, key: Key, cell: S) {
        self.at(key, |node| {
            if let Node::Open(node) = node
                && let Some(edge) = node.edge(cell)
            {
                edge.visitors -= 1;
            }
        });
    }

    /// Takes in what has been found after the mover's stone on `cell`, in the position of `key`.
    pub(super) fn update(&self, key: Key, cell: S, finding: Finding<S>) {
        self.at(key, |node| node.update(cell, finding));
    }

    /// The moves of the position of `key` that may still be good for the mover.
    pub(super) fn open_moves(&self, key: Key) -> S {
        self.at(key, |node| match node {
            Node::Open(node) => {
                node.moves.edges.iter().fold(S::NONE, |all, edge| all | edge.as_set())
            }
            Node::Won(_) | Node::Lost => S::NONE,
        })
    }
}
