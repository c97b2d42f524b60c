//! Settles a new position at once if that is easy, and otherwise lists its moves with a guess for each.
//!
//! A *set* is the empty cells of a placement that is still open to a player, and a *threat* is a set of
//! one cell. The guesses come from each cell's *urgency*, to which every set through it adds 3⁻ⁿ if it has
//! n cells. *Domination*, *composition* and the bound of Erdős and Selfridge are facts that the book's page
//! "How the solvers work" proves.

use super::node::{Edge, Finding, Node, Numbers, OpenNode};
use super::{Position, ProofGraph, Win};
use crate::hypergraph::TurnState;
use crate::hypergraph::solver::tree_search::family::{self, Families, has_several};
use crate::hypergraph::solver::tree_search::{
    CellWeights, TableBits, TreeSearcher, tactics, unlimited,
};
use crate::search::Stopped;

/// A win of at most this many moves is never missed in a new position.
const QUICK_MOVES: u32 = 4;

/// How much a set's urgency falls with each further cell.
const URGENCY_RATIO: f32 = 3.0;

/// An attack that has beaten another reply looks this much cheaper to prove.
const DISCOUNT_OF_A_HINT: f32 = 0.3;

/// The guess for the reply that looks best, and for a pass.
const BEST_REPLY: Numbers = Numbers { proof: 3.0, disproof: 1.0 };

/// No guess is further from 1 than by this factor, so that sums of them stay finite.
const WIDEST_GUESS: f32 = 1e12;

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
        let bounded = |number: f32| number.clamp(1.0 / WIDEST_GUESS, WIDEST_GUESS);
        let edge = |cell: usize| {
            let Numbers { proof, disproof } = guess(cell, most / self.by_cell[cell]);
            let numbers = Numbers { proof: bounded(proof), disproof: bounded(disproof) };
            Edge { cell: Some(cell as u8), numbers, visitors: 0 }
        };
        cells.cells().map(edge).collect()
    }
}

/// Those of `cells` that are left by domination, since no other is as good for either player.
fn undominated<S: TableBits>(sets: Families<'_, S>, cells: S) -> S {
    S::of(cells.cells().filter(|&cell| !sets.is_dominated(S::one(cell))))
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
        // has in all. Fourth powers did best on the torus tables and on positions of Snaky.
        let urgency = Urgency::<N>::new(sets, 0.5);
        let edges = urgency.edges(attacks, |cell, shortfall| {
            let discount = if position.hint.has(cell) { DISCOUNT_OF_A_HINT } else { 1.0 };
            let doubt = discount * shortfall.powi(4);
            Numbers { proof: doubt / urgency.attackers_total.powi(4), disproof: 1.0 / doubt }
        });
        let beaten = Win { zone: S::NONE, first: S::NONE };
        Ok(Node::Open(OpenNode { is_attack: true, is_weak: position.is_weak(), edges, beaten }))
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
        let beaten = Win { zone: threats, first: S::NONE };
        if has_several(threats) {
            return Ok(Node::Won(beaten));
        }

        // Step 2. The defender holds by Erdős and Selfridge, or by composition with a reply and pairs.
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
            return Ok(Node::Open(OpenNode { is_attack: false, is_weak, edges, beaten }));
        }
        edges.insert(0, Edge { cell: None, numbers: BEST_REPLY, visitors: 0 });
        let mut node = Node::Open(OpenNode { is_attack: false, is_weak, edges, beaten });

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

    /// Those of the defender's `replies` against which a win is known or is quick to find, each with that
    /// win. In the weak game a reply is left out if the win against an earlier one beats it too.
    pub(super) fn refuted_replies(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
        mut replies: S,
    ) -> Result<Vec<(S, Win<S>)>, Stopped> {
        let mut refuted = Vec::new();

        // A lemma beats every reply outside its zone. Each next one is that which leaves the fewest.
        let known = graph.lemmas.serving(position);
        while let Some(&win) =
            known.iter().min_by_key(|win| ((replies & win.zone).count(), win.zone.count()))
            && let Some(reply) = (replies & !win.zone).cells().next()
        {
            refuted.push((S::one(reply), win));
            replies = replies & win.zone;
        }

        while let Some(reply) = replies.cells().next().map(S::one) {
            replies = replies ^ reply;
            let win = self.with_lists(|this, our_list, their_list| {
                this.quick_win(graph, position.after(reply, our_list, their_list))
            })?;
            let Some(win) = win else { continue };
            refuted.push((reply, win));
            if position.is_weak() {
                replies = replies & win.zone;
            }
        }
        Ok(refuted)
    }

    /// A win by the attacker, who is to move, that is short or has only threats. It becomes a lemma.
    fn quick_win(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
    ) -> Result<Option<Win<S>>, Stopped> {
        let mut win = self.win_within(position.sets, QUICK_MOVES - 1)?;
        if win.is_none() {
            win = self.win_by_threats(position.sets)?;
        }
        if win.is_none() {
            win = self.win_within(position.sets, QUICK_MOVES)?;
        }
        if let Some(win) = win {
            graph.lemmas.add(position, win);
        }
        Ok(win)
    }

    /// A win within `moves` by the attacker, who is to move. Its first move is not known.
    fn win_within(&mut self, sets: Families<'_, S>, moves: u32) -> Result<Option<Win<S>>, Stopped> {
        let zone = self.with_lists(|this, our_list, their_list| {
            let ours = family::within(sets.ours, moves, our_list);
            let theirs = family::within(sets.theirs, moves - 1, their_list);
            this.ask(Families { ours, theirs }, moves, TurnState::ATTACK)
        })?;
        Ok(zone.map(|zone| Win { zone, first: S::NONE }))
    }
}
