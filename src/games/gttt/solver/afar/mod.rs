//! Boards that are too large to search whole, the infinite one among them.
//!
//! Two searches close in on a win's length, and each is sound on its own: [`planner`] shows that
//! there is a win within so many moves, and [`refuter`] that there is none. Both give bits to the
//! few cells that matter, and leave the rest of the work to the searcher of small boards.

mod atlas;
mod oracle;
mod planner;
mod refuter;
mod sketcher;
mod window;

pub(super) use oracle::Oracle;
pub(in crate::games::gttt) use planner::Plan;
pub(super) use planner::plan;
pub(super) use refuter::refute;
pub(super) use sketcher::entries;
pub(in crate::games::gttt) use sketcher::{Entry, Motion};
