//! Settles a new position at once if that is easy, and otherwise lists its moves with a guess for each.
//!
//! A *set* is the empty cells of a placement that is still open to a player, and a *threat* is a set of
//! one cell. The guesses come from each cell's *urgency*, to which every set through it adds 3⁻ⁿ if it has
//! n cells. *Domination*, *composition* and the bound of Erdős and Selfridge are facts that the book's page
//! "How the solvers work" proves.

use super::node::{Finding, Node, OpenNode};
use super::{Position, ProofGraph, Win};
use crate::hypergraph::solver::steering::{Edge, Numbers, OpenMoves};
use crate::hypergraph::solver::tree_search::family::{self, Families, has_several};
use crate::hypergraph::solver::tree_search::{
    CellWeights, TableBits, TreeSearcher, tactics, unlimited,
};
use crate::search::Stopped;

/// How much a set's urgency falls with each further cell.
const URGENCY_RATIO: f32 = 3.0;

/// An attack that has beaten another reply looks this much cheaper to prove.
const DISCOUNT_OF_A_HINT: f32 = 0.3;

/// The guess for the reply that looks best, and for a pass.
const BEST_REPLY: Numbers = Numbers { proof: 3.0, disproof: 1.0 };

/// A threat looks this much dearer to prove, since the search for a win by threats has just failed.
const DOUBT_OF_A_THREAT: f32 = 30.0;

/// An attack that lets the defender pass leaves about this many replies to be searched.
const REPLIES_PER_PASS: f32 = 60.0;

/// How urgent each of `N` cells is.
struct Urgency<const N: usize> {
    by_cell: [f32; N],
    /// The urgencies of the attacker's sets, added up.
    attackers_total: f32,
}

impl<const N: usize> Urgency<N> {
    /// The urgencies where each of the defender's sets counts for so much of one of the attacker's.
    fn new<S: TableBits>(sets: Families<'_, S>, defenders_share: f32) -> Self {
        let mut by_cell = [0.0; N];
        let mut add = |family: &[S], share: f32| {
            let mut total = 0.0;
            for set in family {
                let urgency = share / URGENCY_RATIO.powi(set.count().min(16) as i32);
                total += urgency;
                set.cells().for_each(|cell| by_cell[cell] += urgency);
            }
            total
        };
        let attackers_total = add(sets.ours, 1.0);
        add(sets.theirs, defenders_share);
        Self { by_cell, attackers_total }
    }

    /// An edge for each of `cells`. `guess` is given the cell, and how many times more urgent the most
    /// urgent of them is.
    fn edges<S: TableBits>(&self, cells: S, guess: impl Fn(usize, f32) -> Numbers) -> Vec<Edge> {
        let most = cells.cells().map(|cell| self.by_cell[cell]).fold(0.0, f32::max);
        let edge = |cell: usize| Edge::new(Some(cell), guess(cell, most / self.by_cell[cell]));
        cells.cells().map(edge).collect()
    }
}

/// Those of `cells` that are left by domination, since no other is as good for either player.
fn undominated<S: TableBits>(sets: Families<'_, S>, cells: S) -> S {
    S::of(cells.cells().filter(|&cell| !sets.is_dominated(S::one(cell))))
}

/// The node of a `position` whose mover may still make the moves of `edges`, and must block the attacker's
/// `threats`.
fn open_node<S: TableBits>(position: Position<'_, S>, edges: Vec<Edge>, threats: S) -> Node<S> {
    let is_attack = position.is_attack;
    Node::Open(OpenNode {
        moves: OpenMoves { is_attack, edges, replies_per_pass: REPLIES_PER_PASS },
        is_weak: position.is_weak(),
        beaten: Win { zone: threats, first: S::NONE },
    })
}

impl<S: TableBits, const N: usize, const W: usize> TreeSearcher<'_, '_, S, N, W> {
    /// The node of a position that has not been seen before.
    pub(super) fn expand(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
    ) -> Result<Node<S>, Stopped> {
        let mut node = if position.is_attack {
            self.expand_attack(graph, position)?
        } else {
            self.expand_defence(graph, position)?
        };
        node.settle_if_no_move_is_left();
        Ok(node)
    }

    fn expand_attack(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
    ) -> Result<Node<S>, Stopped> {
        // Step 1. The attacker may have a win that is known, or is quick to find. A proof will need its
        // first move, which only a quick win can do without.
        let live = position.sets.cells();
        let serving = graph.lemmas.serving(position).into_iter();
        let known = serving.filter(|win| win.first.meets(live)).min_by_key(|win| win.zone.count());
        if let Some(win) = known {
            return Ok(Node::Won(win));
        }
        if let Some(win) = self.quick_win(graph, position)? {
            return Ok(Node::Won(win));
        }

        // Step 2. One stone cannot block two threats of the defender's, and must block one. By Erdős and
        // Selfridge, an attacker with no promising cell fails even if the defender only blocks.
        let sets = position.sets;
        let threats = family::threats(sets.theirs);
        let promising = CellWeights::<S, N>::new(sets.ours).promising();
        if has_several(threats) || promising == S::NONE {
            return Ok(Node::Lost);
        }
        let useful = if position.is_weak() { promising } else { live };
        let attacks = if threats == S::NONE { undominated(sets, useful) } else { threats };

        // Step 3. An attack looks far cheaper to prove, the more urgent it is and the more the attacker
        // has in all. These powers did best on the torus tables and on Qubic.
        let urgency = Urgency::<N>::new(sets, 0.5);
        let forcing = if threats == S::NONE { family::forcing_cells(sets.ours) } else { S::NONE };
        let edges = urgency.edges(attacks, |cell, shortfall| {
            let mut doubt = shortfall.powi(5);
            if position.hint.has(cell) {
                doubt *= DISCOUNT_OF_A_HINT;
            }
            if forcing.has(cell) {
                doubt *= DOUBT_OF_A_THREAT;
            }
            Numbers { proof: doubt / urgency.attackers_total.powi(3), disproof: 1.0 / doubt }
        });
        Ok(open_node(position, edges, S::NONE))
    }

    fn expand_defence(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
    ) -> Result<Node<S>, Stopped> {
        // Step 1. The defender wins by a threat, or by a fork unless the attacker has a threat to carry out
        // in between. One stone cannot block two threats of the attacker's.
        let sets = position.sets;
        let threats = family::threats(sets.ours);
        if tactics::win::<S, N>(sets.theirs, if threats == S::NONE { 2 } else { 1 }).is_some() {
            return Ok(Node::Lost);
        }
        if has_several(threats) {
            return Ok(Node::Won(Win { zone: threats, first: S::NONE }));
        }

        // Step 2. The defender wins by threats of their own, or else holds by Erdős and Selfridge, or by
        // composition with a reply and pairs.
        let swapped = Families { ours: sets.theirs, theirs: sets.ours };
        if threats == S::NONE && self.win_by_threats(swapped)?.is_some() {
            return Ok(Node::Lost);
        }
        let weights = CellWeights::<S, N>::new(sets.ours);
        let has_guard =
            |list: &mut _| unlimited::find_guard(sets.ours, &weights, list, drop).is_some();
        if weights.is_safe() || self.with_list(|_, list| has_guard(list)) {
            return Ok(Node::Lost);
        }

        // Step 3. List the replies. A zone must answer for every cell, so the weak game leaves none out.
        let is_weak = position.is_weak();
        let replies = match threats == S::NONE {
            true if is_weak => sets.cells(),
            true => undominated(sets, sets.cells()),
            false => threats,
        };
        let mut edges = Urgency::<N>::new(sets, 1.0).edges(replies, |_, shortfall| Numbers {
            proof: BEST_REPLY.proof / shortfall,
            disproof: BEST_REPLY.disproof * shortfall.powi(2),
        });
        if threats != S::NONE {
            return Ok(open_node(position, edges, threats));
        }
        edges.insert(0, Edge::new(None, BEST_REPLY));
        let mut node = open_node(position, edges, S::NONE);

        // Step 4. If a pass loses quickly, then so do most replies.
        let passed = Position { is_attack: true, ..position };
        let mut win_after_pass =
            graph.lemmas.serving(passed).into_iter().min_by_key(|win| win.zone.count());
        if win_after_pass.is_none() {
            win_after_pass = self.quick_win(graph, passed)?;
        }
        if let Some(win) = win_after_pass {
            node.update(S::NONE, Finding::Won(win));
            let left = if is_weak { replies & win.zone } else { replies };
            for (reply, win) in self.refuted_replies(graph, position, left)? {
                node.update(reply, Finding::Won(win));
            }
        }
        Ok(node)
    }
}
