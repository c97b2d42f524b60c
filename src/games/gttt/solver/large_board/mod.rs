//! Boards that are too large to search whole, the infinite one among them.
//!
//! Two searches close in on a win's length, and each is sound on its own: [`zone_search`] shows
//! that there is a win within so many moves, and [`refuter`] that there is none. Both give bits to
//! the few cells that matter, with a [`cell_bits::CellBits`], and leave the rest of the work to the
//! tree search, which [`engine`] runs. For a proof, [`entries`](mod@entries) then spells a win out.

mod cell_bits;
mod engine;
mod entries;
mod motion;
mod open_placements;
mod refuter;
mod window;
mod zone_search;

pub(super) use engine::{LargeBoardEngine, Share};
pub(super) use entries::{EntryClaim, entries};
pub(crate) use entries::{EntryUse, ZoneEntry};
pub(crate) use motion::Motion;
pub(super) use refuter::refutes;
pub(super) use window::likeliest_site;
pub(super) use zone_search::{ZonePlan, find_win};
