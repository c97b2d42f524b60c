//! Improves a long schedule one *window* at a time. A window is a run of its moves, and getting from
//! the position before it to the position after it is a small problem, which annealing can take on.

use super::super::problem::{NodeMove, Objective, PebblingProblem, Schedule};
use super::annealing::Annealer;
use crate::draw::Holding;
use crate::search::{Search, parallel_map};

/// The sweeps of annealing for one window.
const SWEEPS: u32 = 300;
/// The share of a whole run's cooling that is skipped, since a window starts out good.
const WARM_START: f32 = 0.7;

/// One window, as a problem of its own.
struct MoveWindow {
    problem: PebblingProblem,
    /// The window's moves, on the nodes as its problem numbers them.
    schedule: Schedule,
}

/// Returns `schedule`, which must be within the supply, with each window of `length` moves replaced
/// by a cheaper one if annealing finds that in time. `seed` also shifts the windows.
pub(super) fn annealed_by_windows(
    problem: &PebblingProblem,
    schedule: &Schedule,
    length: usize,
    seed: u64,
    search: &Search,
) -> Schedule {
    let shift = fastrand::Rng::with_seed(seed).usize(1..=length.min(schedule.turns()));
    let (first, rest) = schedule.moves.split_at(shift);
    let runs = Vec::from_iter([first].into_iter().chain(rest.chunks(length)));
    let mut holdings = problem.start.clone();
    let mut moves = Vec::with_capacity(schedule.turns());
    for batch in runs.chunks(4 * search.threads()) {
        if search.check().is_err() {
            moves.extend(batch.concat());
            continue;
        }
        let windows =
            batch.iter().map(|run| MoveWindow::new(problem, run, &mut holdings)).collect();
        moves.extend(
            parallel_map(search, windows, |window| window.best_moves(seed, search)).concat(),
        );
    }
    problem.schedule(moves)
}

impl MoveWindow {
    /// Makes the window of some `moves`, and plays them on the `holdings` of the whole problem.
    fn new(whole: &PebblingProblem, moves: &[NodeMove], holdings: &mut [Holding]) -> Self {
        let before = holdings.to_vec();
        for mv in moves {
            holdings[mv.node()] = mv.to;
        }
        let mut nodes = Vec::from_iter(moves.iter().map(|mv| mv.node()));
        nodes.sort_unstable();
        nodes.dedup();
        let renumbered =
            |mv: &NodeMove| NodeMove::new(nodes.partition_point(|&node| node < mv.node()), mv.to);
        let moves = moves.iter().map(renumbered).collect();
        let problem = whole.part(nodes, &before, holdings);
        Self { schedule: problem.schedule(moves), problem }
    }

    /// Returns the cheapest moves that are found for the window, on the whole problem's nodes.
    fn best_moves(self, seed: u64, search: &Search) -> Vec<NodeMove> {
        let Self { problem, mut schedule } = self;
        // If no node has more moves than one to come and one to go, there is little to save.
        let mut move_counts = vec![0; problem.len()];
        for mv in &schedule.moves {
            move_counts[mv.node()] += 1;
        }
        let repeats = |node: usize| {
            move_counts[node] > if problem.start[node] == Holding::Pebble { 1 } else { 2 }
        };
        if (0..problem.len()).any(repeats) {
            let annealer = Annealer {
                problem: &problem,
                users: &problem.needs.reversed(),
                first: &schedule,
                least_cost: 0,
                objective: Objective::LeastCost,
                memory: search.memory(),
                search,
            };
            let progress = |sweeps| WARM_START + (1.0 - WARM_START) * sweeps as f32 / SWEEPS as f32;
            let annealed = annealer.run(seed, progress);
            if annealed.peak <= problem.supply && annealed.cost < schedule.cost {
                schedule = annealed;
            }
        }
        problem.on_whole_graph(schedule.moves)
    }
}
