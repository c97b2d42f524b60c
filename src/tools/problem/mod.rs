//! Problems: reading them, posing them in words, and marking answers to them.

mod against;
mod answer;
mod class;
mod form;
mod marker;
mod paper;
mod posed;
mod script;
mod sheet;
mod short;
mod wording;

pub(crate) use against::Template;
pub(crate) use answer::judge_answer;
pub(crate) use class::Class;
pub(crate) use marker::{Grade, Mark};
pub(crate) use posed::Problem;
use script::Script;
pub(crate) use sheet::{Sheet, SheetFormat};
