//! What the games of stones on a hypergraph share.
//!
//! A *hypergraph* is some cells and some *sets* of them. In such a game two players take turns to
//! put stones on empty cells, and it ends when one of them holds every cell of one of their sets.
//! Nothing here knows what a cell looks like. A game implements [`StoneGame`], and gets its solver,
//! its explanations and some of its facts from this folder.
//!
//! | files | job |
//! | --- | --- |
//! | `game` | what such a game must say of itself, and what follows from that |
//! | `turns`, `settings` | who places which stone, and the settings that say so |
//! | `facts`, `paired`, `composition` | the facts that these games share, and help in composing problems |
//! | `messages`, `pg` | their common sentences, and the `.pg` format |
//! | `solver`, `proof`, `explanation` | perfect play, proofs of it, and reasons for it |

pub(crate) mod composition;
pub(crate) mod explanation;
pub(crate) mod facts;
mod game;
pub(crate) mod messages;
mod paired;
pub(crate) mod pg;
pub(crate) mod proof;
pub(crate) mod settings;
pub(crate) mod solver;
mod turns;

pub(crate) use game::StoneGame;
pub(crate) use paired::flaw_in_pairs;
pub(crate) use turns::{MOST_STONES, TurnSizes, TurnState};
