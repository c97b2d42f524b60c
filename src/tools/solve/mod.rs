//! What the solvers say of a record or a position: solutions, hints, the computer's moves, and
//! whether a proof holds.

mod hint;
mod move_list;
mod opponent;
mod outline;
mod perfect_play;
mod problem;
mod proof;
mod solution;
mod tree;

pub(crate) use hint::{Hint, HintError, MoveGroup, THINKING, alternatives, hint, value_of};
pub(crate) use move_list::MoveList;
pub(crate) use opponent::{ChosenMove, Strength};
pub(crate) use outline::{RecordOutline, keep_statements, outline, settings_of};
pub(crate) use perfect_play::{PerfectPlay, PlayLimit};
pub(crate) use problem::model_answer;
pub(crate) use proof::{load_proof, no_proofs, verify};
pub(crate) use solution::{Solution, SolveRequest, with_setting};
