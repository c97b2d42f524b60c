//! One problem and one answer to it: reading both, posing the problem in words, and judging.
//!
//! An answer is read before it is judged. [`value`] reads a value, in the notation or in ordinary
//! [`words`], and a [`Transcript`] is a record of moves. [`answer`] puts those together for a
//! student's text, and [`judge`] gives the mark. [`claim`] and [`against`] use the same readers for
//! `kifu check --answer` and `--against`, which need no `ask` or `goal`. A whole class is marked in
//! `tools::marking`.

mod against;
mod answer;
mod claim;
mod excerpt;
mod judge;
mod mark;
mod posed;
mod remarks;
mod start;
mod transcript;
mod unlabelled;
mod value;
mod wording;
mod words;

pub(crate) use against::Template;
pub(crate) use answer::{Legibility, MarkedAnswer};
pub(crate) use claim::judge_answer;
pub(crate) use excerpt::{NoProblem, game_alone, position_alone, problem_alone, problem_identity};
pub(crate) use mark::{Grade, Mark, no_answer, several_answers};
pub(crate) use posed::Problem;
use transcript::Transcript;
pub(crate) use unlabelled::{RecordMatch, match_record};
