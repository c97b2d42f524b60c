//! Finds the pairs of the fact `paired` with a SAT solver.
//!
//! A *need* is the empty cells of a set that is open to the player to move. The pairs must be
//! disjoint, and every need must hold one. They are *free*: they follow no pattern, and may join
//! cells that are far apart.

use std::collections::BTreeMap;

use batsat::{Lit, SolverInterface, lbool};

use super::sat::{self, MOST_SAT_STEPS};
use crate::hypergraph::StoneGame;
use crate::search::{Decided, Pacer, Search};

/// About how many bytes the SAT solver and this file take for each pair in each need.
const BYTES_PER_CHOICE: usize = 256;

/// How hard to look for pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Look briefly for pairs of neighbours, which are the easiest to read.
    Neighbours,
    /// Then look briefly for any pairs.
    Brief,
    /// Go on until pairs are found, or it is shown that there are none.
    Exhaustive,
}

/// Pairs that stop the player to move on a finite board, sorted, with none to spare.
pub(crate) fn find<G: StoneGame>(
    game: &G,
    effort: Effort,
    search: &Search,
) -> Decided<Option<Vec<[G::Move; 2]>>> {
    let needs = game.open_needs(game.player(), search)?;
    let are_neighbours = |one: &G::Move, other: &G::Move| game.are_neighbours(one, other);
    let found = Choices::new(&needs, are_neighbours, search)?.solve(MOST_SAT_STEPS, search)?;
    let most_steps = match effort {
        _ if found.is_some() => return Ok(found),
        Effort::Neighbours => return Ok(None),
        Effort::Brief => MOST_SAT_STEPS,
        Effort::Exhaustive => u64::MAX,
    };
    Choices::new(&needs, |_, _| true, search)?.solve(most_steps, search)
}

/// The pairs that might be chosen, and the needs that each lies in.
struct Choices<C> {
    /// For each pair, the indices of the needs that hold it.
    needs_of_pair: BTreeMap<[C; 2], Vec<usize>>,
    need_count: usize,
}

impl<C: Clone + Ord> Choices<C> {
    fn new(
        needs: &[Vec<C>],
        is_allowed: impl Fn(&C, &C) -> bool,
        search: &Search,
    ) -> Decided<Self> {
        let mut needs_of_pair: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut pacer = Pacer::new(search);
        let mut bytes = 0;
        for (index, need) in needs.iter().enumerate() {
            pacer.add(100 * need.len().pow(2))?;
            for (position, one) in need.iter().enumerate() {
                for other in need[position + 1..].iter().filter(|other| is_allowed(one, other)) {
                    needs_of_pair.entry([one.clone(), other.clone()]).or_default().push(index);
                    bytes += BYTES_PER_CHOICE;
                }
                pacer.hold(bytes)?;
            }
        }
        Ok(Self { needs_of_pair, need_count: needs.len() })
    }

    /// Whether counting shows that the cells are too few, which a SAT solver is slow to see.
    ///
    /// Give each need the weight 1/n, where n is the most needs that one of its pairs lies in. No
    /// pair then serves a weight of more than 1, so there must be as many pairs as all needs weigh.
    fn has_too_few_cells(&self) -> bool {
        let mut most_served = vec![0; self.need_count];
        for needs in self.needs_of_pair.values() {
            for &need in needs {
                most_served[need] = needs.len().max(most_served[need]);
            }
        }
        let mut cells: Vec<&C> = self.needs_of_pair.keys().flatten().collect();
        cells.sort_unstable();
        cells.dedup();
        // A need with no pair weighs infinitely much. The margin is far more than rounding can add.
        let weight: f64 = most_served.iter().map(|&served| 1.0 / served as f64).sum();
        weight > (cells.len() / 2) as f64 + 1e-3
    }

    /// Disjoint pairs that serve every need, if the SAT solver finds some within `most_steps`.
    fn solve(&self, most_steps: u64, search: &Search) -> Decided<Option<Vec<[C; 2]>>> {
        if self.has_too_few_cells() {
            return Ok(None);
        }
        let mut solver = sat::new_solver(most_steps, search);
        let mut variables = Vec::new();
        let mut clauses = vec![Vec::new(); self.need_count];
        // For each cell, a variable that is true if any of its pairs so far is chosen.
        let mut is_taken: BTreeMap<&C, Lit> = BTreeMap::new();
        for (pair, needs) in &self.needs_of_pair {
            let is_chosen = Lit::new(solver.new_var_default(), true);
            variables.push(is_chosen);
            for &need in needs {
                clauses[need].push(is_chosen);
            }
            // No cell is in two pairs: this is Sinz's sequential encoding of "at most one".
            for cell in pair {
                let now_taken = Lit::new(solver.new_var_default(), true);
                solver.add_clause_reuse(&mut vec![!is_chosen, now_taken]);
                if let Some(was_taken) = is_taken.insert(cell, now_taken) {
                    solver.add_clause_reuse(&mut vec![!was_taken, now_taken]);
                    solver.add_clause_reuse(&mut vec![!was_taken, !is_chosen]);
                }
            }
        }
        for clause in &mut clauses {
            solver.add_clause_reuse(clause);
        }

        if !sat::finds_solution(&mut solver, search)? {
            return Ok(None);
        }
        let mut chosen = Vec::new();
        for (pair, variable) in self.needs_of_pair.keys().zip(variables) {
            if solver.value_lit(variable) == lbool::TRUE {
                chosen.push(pair.clone());
            }
        }
        Ok(Some(self.without_spares(chosen)))
    }

    /// Drops each pair whose needs are all served by others.
    fn without_spares(&self, mut pairs: Vec<[C; 2]>) -> Vec<[C; 2]> {
        let mut servers = vec![0; self.need_count];
        for &need in pairs.iter().flat_map(|pair| &self.needs_of_pair[pair]) {
            servers[need] += 1;
        }
        pairs.retain(|pair| {
            let needs = &self.needs_of_pair[pair];
            let is_spare = needs.iter().all(|&need| servers[need] > 1);
            if is_spare {
                for &need in needs {
                    servers[need] -= 1;
                }
            }
            !is_spare
        });
        pairs
    }
}
