//! Runs the SAT solver within a count of steps, and within the budget of a search.

use batsat::{Callbacks, Solver, SolverInterface, SolverOpts, lbool};

use crate::search::{Decided, Search};

/// How often the SAT solver may ask whether to stop, before it is told to. A count, unlike a clock,
/// gives the same result each run.
pub(crate) const MOST_SAT_STEPS: u64 = 4000;

/// A SAT solver with no clauses yet, which gives up after `most_steps`.
pub(crate) fn new_solver(most_steps: u64, search: &Search) -> Solver<SatLimit<'_>> {
    let limit = SatLimit { steps_left: std::cell::Cell::new(most_steps), search };
    Solver::new(SolverOpts::default(), limit)
}

/// Whether `solver` satisfies its clauses within its steps. It is undecided only if the budget has
/// run out.
pub(crate) fn finds_solution(solver: &mut Solver<SatLimit<'_>>, search: &Search) -> Decided<bool> {
    let found = solver.solve_limited(&[]);
    if found == lbool::UNDEF {
        // The solver was stopped, either by its count of steps or by the budget.
        search.check()?;
    }
    Ok(found == lbool::TRUE)
}

/// Stops the SAT solver after so many steps, or when the search must stop.
pub(crate) struct SatLimit<'a> {
    steps_left: std::cell::Cell<u64>,
    search: &'a Search,
}

impl Callbacks for SatLimit<'_> {
    /// The solver takes one `true` for a restart, and stops only if the next answer is `true` too.
    fn stop(&self) -> bool {
        let steps_left = self.steps_left.get();
        let is_check_due = steps_left.is_multiple_of(256);
        let must_stop = steps_left == 0 || (is_check_due && self.search.check().is_err());
        self.steps_left.set(if must_stop { 0 } else { steps_left - 1 });
        must_stop
    }
}
