//! What the solvers of all games share. Nothing here knows a game.
//!
//! | file | job |
//! | --- | --- |
//! | `budget` | the time, memory and threads that a search may use, and how it learns that it must stop |
//! | `proofs` | the verified proofs that a budget carries, and what they can be asked |
//! | `queue` | lets one large search run at a time, and keeps a table from one for the next |
//! | `race` | runs a search on several threads |
//! | `transpositions`, `key` | the transposition table, and the hash by which it knows a position |
//! | `shared` | what the threads of a search have in common |
//! | `bits` | sets of cells, and the symmetries of a rectangle |

mod bits;
mod budget;
mod key;
mod proofs;
mod queue;
mod race;
mod shared;
mod transpositions;

pub(crate) use bits::{Bits, Wide, reflections, with_bit_instructions};
pub(crate) use budget::{
    Budget, Decided, Pacer, ProgressSink, Search, Undecided, check_system_memory,
    positions_in_words,
};
pub(crate) use key::Key;
pub(crate) use proofs::{Assurance, Guarantee, PlainPosition, ProvedStrategy};
pub(crate) use race::{Busy, Meter, STACK_BYTES, Stopped, on_this_thread, parallel_map, race};
pub(crate) use shared::{SavedTable, SharedSearch};
pub(crate) use transpositions::Transpositions;
