//! Checking answers to a problem.

mod against;
mod answer;

pub(crate) use against::Problem;
pub(crate) use answer::judge_answer;
