//! A proof that is too long for one machine, as independent jobs.
//!
//! A [`job`] proves whether one player wins one position. The [`planner`] checks the results so far
//! and names the jobs that must run next, and the [`assembly`] joins their proofs into one.

mod assembly;
mod job;
mod planner;

pub(super) use job::{ProofJob, WHOLE_JOB};
pub(super) use planner::plan;
