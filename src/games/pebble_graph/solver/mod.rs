//! Perfect play on small graphs, and good play on any.
//!
//! A position is first cut down to the nodes that matter (`problem`). Then there are two solvers:
//!
//! - The **heuristic** (`heuristic`) gives a good schedule at any size. It constructs several, with
//!   checkpoints and eager clean-up, and improves the best by simulated annealing.
//! - The **exact search** (`bidirectional`) goes breadth first from both ends through the positions
//!   as bits (`space`), and takes symmetric positions as one (`symmetry`).
//!
//! An exact question asks the heuristic first. Its schedule is the answer if it is as short as a
//! clearing could be with no limit on pebbles, and otherwise it bounds the search.
//!
//! A *clearing*, or *schedule*, is a list of moves that ends with pebbles on just the outputs. Its
//! *peak* is the most pebbles that it has on the board at once, and the *supply* is the most that
//! it may have. The *straight* schedule pebbles no node twice, so none is shorter.

mod bidirectional;
mod heuristic;
mod problem;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;

use std::rc::Rc;
use std::time::Duration;

use bidirectional::{SearchDetail, ShortestClearings, shortest_clearings};
use heuristic::{good_schedule, nearest_schedule, quick_schedule};
use problem::{NodeMove, Objective, PebblingProblem, Schedule, peak_of};

pub(super) use heuristic::Effort;
pub(super) use problem::MovePrices;

use super::rules::{GraphMove, PebbleGraph};
use crate::model::{Best, Continuation, Outcome, Reasoned, Rules, Solver};
use crate::search::{Decided, Pacer, Search, Undecided};
use crate::text::text;

/// About how long it takes to replay one move of a schedule by the rules and to print it. The
/// heuristic leaves this much of its time for each move, since a schedule can have millions.
const TIME_TO_PRINT_A_MOVE: Duration = Duration::from_nanos(800);

/// The most nodes of a graph on which a clearing under prices may fall back on the exact search.
const SMALL_GRAPH_NODES: usize = 40;

/// What a clearing costs.
#[derive(Clone, Copy)]
pub(super) struct ClearingCost {
    /// The most pebbles that it has on the board at once.
    pub(super) peak: u64,
    pub(super) turns: u64,
}

/// A clearing that was found under [`MovePrices`].
pub(super) struct PricedClearing {
    /// The most pebbles that it has on the board at once, which may be more than the supply.
    pub(super) peak: usize,
    /// The sum of its moves' prices.
    pub(super) cost: u64,
    moves: Vec<NodeMove>,
}

impl PricedClearing {
    /// Gives the moves, on the graph of the `game` for which they were found.
    pub(super) fn moves(&self, game: &PebbleGraph) -> impl Iterator<Item = GraphMove> {
        self.moves
            .iter()
            .map(|mv| GraphMove { node: game.graph.names[mv.node()].clone(), to: mv.to })
    }
}

impl ClearingCost {
    fn of(schedule: &Schedule) -> Self {
        Self { peak: schedule.peak as u64, turns: schedule.turns() as u64 }
    }
}

impl PebbleGraph {
    /// Returns whether the board has been cleared in the fewest turns that its settings allow.
    pub(super) fn is_optimal(&self, search: &Search) -> Decided<bool> {
        if self.outcome() != Outcome::Cleared {
            return Ok(false);
        }
        let start = self.emptied(self.supply);
        let shorter = start.shortest(self.turns() as usize, SearchDetail::Turns, search)?;
        Ok(shorter.is_none())
    }

    /// Returns the least supply that clears the empty board, with this game's ghosts. The heuristic
    /// gives a supply that is enough, and the exact search tries each smaller one, from the lowest
    /// up.
    pub(super) fn fewest_pebbles(&self, search: &Search) -> Decided<u64> {
        let mut problem = PebblingProblem::new(&self.emptied(None));
        let enough = quick_schedule(&problem, Objective::FewestPebbles, search).peak;
        for supply in problem.least_peak()..enough {
            problem.supply = supply;
            let found = shortest_clearings(&problem, usize::MAX, SearchDetail::Turns, search);
            let found = found.map_err(|why| {
                why.knowing(&text!(
                    "it is from {supply} to {enough}",
                    "{supply} 以上 {enough} 以下です"
                ))
            })?;
            if found.is_some() {
                return Ok(supply as u64);
            }
        }
        Ok(enough as u64)
    }

    /// Returns a supply below which the board is known to be impossible, with no search. The table
    /// of turns against pebbles spends no time on smaller supplies.
    pub(super) fn least_peak(&self) -> u64 {
        PebblingProblem::new(self).least_peak() as u64
    }

    /// Returns the cost of the clearing that pebbles no node twice. No clearing has fewer turns.
    pub(super) fn straight_cost(&self) -> ClearingCost {
        ClearingCost::of(&PebblingProblem::new(self).straight_schedule())
    }

    /// Returns the cost of the best clearing that the heuristic finds in the search's time. The
    /// table of turns against pebbles falls back on it where the exact search does not end.
    pub(super) fn good_cost(&self, search: &Search) -> Decided<ClearingCost> {
        let schedule = self.good_clearing(Duration::ZERO, search)?;
        Ok(ClearingCost::of(&schedule))
    }

    /// Returns the cheapest clearing that is found, given the `prices` of each node's moves. With a
    /// supply, it is the one that passes that by least. With none, no price is paid to lower the peak.
    pub(super) fn priced_clearing(
        &self,
        prices: &[MovePrices],
        effort: Effort,
        search: &Search,
    ) -> Decided<PricedClearing> {
        let problem = PebblingProblem::new(self).with_prices(prices);
        let objective = match self.supply {
            Some(_) => Objective::LeastCost,
            None => Objective::FewestPebblesAtLeastCost,
        };
        let Schedule { moves, peak, cost } = nearest_schedule(&problem, objective, effort, search)?;
        // On a small graph, the exact search may meet a supply that the heuristic cannot.
        if peak > problem.supply
            && effort == Effort::Improve
            && problem.len() <= SMALL_GRAPH_NODES
            && let Ok(Some(ShortestClearings { moves, .. })) =
                self.shortest(usize::MAX, SearchDetail::Moves, search)
        {
            let cost = moves.iter().map(|mv| prices[mv.node()].of(mv.to)).sum();
            return Ok(PricedClearing {
                peak: peak_of(&moves, problem.pebbles_at_start()),
                cost,
                moves,
            });
        }
        Ok(PricedClearing { peak, cost, moves: problem.on_whole_graph(moves) })
    }

    /// Finds the shortest clearings, if there are any and they take fewer turns than `limit`.
    /// `detail` says whether the moves of one are wanted.
    fn shortest(
        &self,
        limit: usize,
        detail: SearchDetail,
        search: &Search,
    ) -> Decided<Option<ShortestClearings>> {
        // 1. Bounds may show that there is no such clearing.
        let problem = PebblingProblem::new(self);
        let least_turns = problem.straight_schedule().turns();
        if problem.lacks_pebbles() || least_turns >= limit {
            return Ok(None);
        }

        // 2. If the heuristic finds none, the search has only the limit to go by.
        let known = quick_schedule(&problem, Objective::LeastCost, search);
        let turns = known.turns();
        if known.peak > problem.supply || turns >= limit {
            return shortest_clearings(&problem, limit - 1, detail, search);
        }

        // 3. Otherwise the search need only look for a shorter one. With no ghosts, the turns of
        // all clearings are even, or all are odd.
        if turns > least_turns {
            let bound = if problem.ghosts == 0 { turns - 2 } else { turns - 1 };
            let shorter = shortest_clearings(&problem, bound, detail, search).map_err(|why| {
                why.knowing(&text!(
                    "some clearing takes {turns} turns",
                    "{turns} 手でクリアする手順はあります"
                ))
            })?;
            if shorter.is_some() {
                return Ok(shorter);
            }
        }
        let moves = problem.on_whole_graph(known.moves);
        Ok(Some(ShortestClearings { turns: turns as u64, moves, first_moves: Vec::new() }))
    }

    /// Returns those of the `legal` moves that begin a clearing in `turns`, which is the fewest, if
    /// bounds settle every one of them. They usually do when the supply is generous. A move is
    /// ruled out if even an unlimited supply could not finish in time after it, and ruled in if the
    /// heuristic does. That spares an exact search.
    fn best_moves_by_bounds(
        &self,
        legal: &[GraphMove],
        turns: usize,
        search: &Search,
    ) -> Decided<Option<Vec<GraphMove>>> {
        let mut pacer = Pacer::new(search);
        let mut best_moves = Vec::new();
        for mv in legal {
            pacer.add(100 * self.graph.len())?;
            let Some(after) = self.after(mv.clone()) else { continue };
            let rest = PebblingProblem::new(&after);
            if rest.straight_schedule().turns() >= turns {
                continue;
            }
            let known = quick_schedule(&rest, Objective::LeastCost, search);
            if known.peak > rest.supply || known.turns() >= turns {
                return Ok(None);
            }
            best_moves.push(mv.clone());
        }
        Ok(Some(best_moves))
    }

    /// Returns the heuristic's best clearing, with the graph's own numbers for its nodes: a short
    /// one if there is a supply, and otherwise one with a low peak. The search leaves
    /// `time_per_move` unspent for each of its moves.
    fn good_clearing(&self, time_per_move: Duration, search: &Search) -> Decided<Schedule> {
        let problem = PebblingProblem::new(self);
        if problem.lacks_pebbles() {
            let least = problem.least_peak();
            return Err(Undecided(text!(
                "this graph needs at least {least} pebbles",
                "このグラフには石が {least} 個以上必要です"
            )));
        }
        let objective = match self.supply {
            Some(_) => Objective::LeastCost,
            None => Objective::FewestPebbles,
        };
        let schedule = good_schedule(&problem, objective, time_per_move, search)?;
        Ok(Schedule { moves: problem.on_whole_graph(schedule.moves), ..schedule })
    }

    /// Turns moves on numbered nodes into the game's own. A move is given its node's name only as
    /// it is read, since that takes four times the room.
    fn continuation(&self, moves: Vec<NodeMove>) -> Continuation<GraphMove> {
        let names = self.graph.names.clone();
        let moves = Rc::new(moves);
        Continuation::lazy((0..moves.len()).map(move |index| {
            let mv = moves[index];
            GraphMove { node: names[mv.node()].clone(), to: mv.to }
        }))
    }
}

impl Solver for PebbleGraph {
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let best = match self.shortest(usize::MAX, SearchDetail::Turns, search)? {
            Some(shortest) => Best::Turns(shortest.turns),
            None => Best::Impossible,
        };
        Ok(Reasoned::plain(best))
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<GraphMove>> {
        let Best::Turns(turns @ 1..) = self.best(search)?.value else { return Ok(Vec::new()) };
        let turns = turns as usize;
        let mut moves = self.legal_moves().unwrap_or_default();
        if let Some(best_moves) = self.best_moves_by_bounds(&moves, turns, search)? {
            return Ok(best_moves);
        }
        // One search settles all the moves at once.
        let problem = PebblingProblem::new(self);
        let shortest = shortest_clearings(&problem, turns, SearchDetail::FirstMoves, search)?;
        let first_moves = shortest.map(|shortest| shortest.first_moves).unwrap_or_default();
        let first_moves = Vec::from_iter(self.continuation(first_moves));
        moves.retain(|mv| first_moves.contains(mv));
        Ok(moves)
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<GraphMove>>> {
        let shortest = self.shortest(usize::MAX, SearchDetail::Moves, search)?;
        // A board that cannot be cleared has no moves to give.
        let moves = shortest.map(|shortest| shortest.moves).unwrap_or_default();
        Ok(Some(self.continuation(moves)))
    }

    /// Gives the first move of the heuristic's clearing, for a hint when the exact search does not
    /// end.
    fn guess(&self, search: &Search) -> Option<GraphMove> {
        let schedule = self.good_clearing(Duration::ZERO, search).ok()?;
        self.continuation(schedule.moves).next()
    }

    /// Gives the heuristic's whole clearing, for a solution that need not be proved shortest.
    fn good_play(&self, search: &Search) -> Option<Decided<Continuation<GraphMove>>> {
        let found = self.good_clearing(TIME_TO_PRINT_A_MOVE, search);
        Some(found.map(|schedule| self.continuation(schedule.moves)))
    }
}
