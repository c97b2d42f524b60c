//! What setters and solvers do with a record: check an answer, mark homework, solve, and hint.

mod answer;
mod hint;
mod problem;
mod solution;

pub(crate) use answer::judge_answer;
pub(crate) use hint::{Advice, advise, values};
pub(crate) use problem::Problem;
pub(crate) use solution::{MoveList, Solution, outline};
