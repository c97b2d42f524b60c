//! The weak game with no limit on moves, which is how most draws are shown.
//!
//! A line ends when a reply and some pairs block every set. That *guard* also answers each other
//! attack that is on none of its cells, and so those are never searched.
//!
//! In the *weak* game the defender only blocks. A *set* is the empty cells of a placement that is
//! still open to the attacker, a *threat* is a set of one cell, and a *live* cell is one that is in
//! some set. *Twins* are two cells that are in the same sets. A set of n cells *weighs* 2⁻ⁿ.
//! *Composition*, *domination* and the bound of Erdős and Selfridge are facts that the book's page
//! "How the solvers work" proves.

use super::family::{self, Families, has_several};
use super::move_picker::MovePicker;
use super::pairs::pair_up;
use super::searcher::{NodeAnswer, SearchNode, TableBits, TreeSearcher, UNLIMITED};
use super::tactics;
use super::weights::CellWeights;
use crate::hypergraph::TurnState;

/// So many of the likeliest replies are tried with pairs, before any is searched.
const REPLIES_TRIED_WITH_PAIRS: usize = 6;

/// The replies that are worth trying: the block of a threat, or else any live cell.
pub(crate) fn replies<S: TableBits>(sets: &[S]) -> S {
    let threats = family::threats(sets);
    if threats == S::NONE { family::union(sets) } else { threats }
}

/// Looks for a reply after which pairs block every set. The pairs are given to `found`. The finder
/// of a proof's walls calls this too, and so writes down the guards that the search relies on.
pub(crate) fn find_guard<S: TableBits, const N: usize>(
    sets: &[S],
    weights: &CellWeights<S, N>,
    list: &mut Vec<S>,
    mut found: impl FnMut(S),
) -> Option<S> {
    let mut likeliest = weights.ranked(replies(sets)).take(REPLIES_TRIED_WITH_PAIRS);
    likeliest.find(|&reply| pair_up::<S, N>(family::block(sets, reply, list), &mut found))
}

impl<S: TableBits, const N: usize, const W: usize> TreeSearcher<'_, '_, S, N, W> {
    /// Whether the attacker, who is to move and has these `sets`, ever wins the weak game.
    pub(super) fn unlimited_attack(&mut self, sets: &mut [S], node: SearchNode) -> NodeAnswer<S> {
        self.meter.tick()?;

        // Step 1. Wins in up to three moves are read off the sets.
        if let Some(zone) = tactics::win::<S, N>(sets, 3) {
            return Ok(Some(zone));
        }

        // Step 2. Twins are a pair that blocks its sets and is in no others. By composition, the
        // attacker wins only if they win without those sets.
        let sets = &*family::without_twins(sets, drop);

        // Step 3. By Erdős and Selfridge, a move that leaves a weight below 1 does not win.
        let weights = CellWeights::<S, N>::new(sets);
        let attacks = weights.promising();
        if attacks == S::NONE {
            return Ok(None);
        }

        // Step 4. Try each move. By domination, one that is no better than another is left out, and
        // so is one that an earlier move's guard answers.
        let families = Families::weak(sets);
        self.through_table(families, node, TurnState::ATTACK, |this| {
            this.with_list(|this, list| {
                let mut picker = MovePicker::new(attacks);
                loop {
                    let mut guard_cells = !S::NONE;
                    let attack = |cell, child| {
                        if families.is_dominated(cell) {
                            return Ok(None);
                        }
                        let after = family::advance(sets, cell, UNLIMITED, list);
                        this.unlimited_defence(after, child, &mut guard_cells)
                    };
                    let Some(tried) = picker.search_next(node, &weights, attack)? else {
                        return Ok(None);
                    };
                    if let Some(zone) = tried.win {
                        return Ok(Some(zone | tried.cell));
                    }
                    picker.keep_only(guard_cells);
                }
            })
        })
    }

    /// Whether the attacker ever wins the weak game, where the defender is to move. If a guard is
    /// found, `guard_cells` become its reply and its pairs.
    pub(super) fn unlimited_defence(
        &mut self,
        sets: &[S],
        node: SearchNode,
        guard_cells: &mut S,
    ) -> NodeAnswer<S> {
        self.meter.tick()?;

        // Step 1. One stone cannot block two threats.
        let threats = family::threats(sets);
        if has_several(threats) {
            return Ok(Some(S::of(threats.cells().take(2))));
        }

        // Step 2. By Erdős and Selfridge, the defender holds if the sets weigh less than 1.
        let weights = CellWeights::<S, N>::new(sets);
        if weights.is_safe() {
            return Ok(None);
        }

        self.through_table(Families::weak(sets), node, TurnState::DEFENCE, |this| {
            // Step 3. By composition, the defender holds if a reply and pairs block every set.
            let mut paired = S::NONE;
            let add_pair = |pair| paired = paired | pair;
            let guard = this.with_list(|_, list| find_guard(sets, &weights, list, add_pair));
            if let Some(reply) = guard {
                *guard_cells = reply | paired;
                return Ok(None);
            }

            // Step 4. Try the replies. A threat that forced the reply is part of the zone.
            let win = this.weak_replies(sets, node, &weights, replies(sets))?;
            Ok(win.map(|zone| zone | threats))
        })
    }
}
