//! The search of the game tree, on one thread.
//!
//! Every question has one form: can the *attacker* force a win within so many moves of their own?
//! The search sees no board. It sees only each player's *needs*, which are the empty cells of each
//! of their sets that the other player has not touched. A position of any game is just two
//! [`Families`] of needs. The files here call a need a *set*, and call one of the game's own sets a
//! *placement*. In three in a row, a row that reads `B..` is a placement that gives Black a set of two
//! cells, and gives White none.
//!
//! | file | answers the question when |
//! | --- | --- |
//! | [`weak`] | the defender only blocks, and the attacker's moves are limited |
//! | [`unlimited`] | the defender only blocks, and they are not |
//! | [`strong`] | the defender can win too |
//! | [`several`] | a turn has several stones |
//! | [`proof_numbers`] | the moves are not limited, and a long win is likely |
//!
//! Each is written as numbered steps. Their comments cite the facts that the book's page "How the
//! solvers work" proves. The other files are their tools: [`family`] updates the needs, [`tactics`]
//! sees wins in three moves, [`pairs`] looks for a pairing, [`weights`] and [`move_picker`] order
//! the moves, and [`searcher`] and [`labels`] use the transposition table.

pub(crate) mod family;
mod labels;
mod move_picker;
mod pairs;
mod proof_numbers;
mod searcher;
mod several;
mod strong;
mod tactics;
pub(super) mod unlimited;
mod weak;
mod weights;

pub(crate) use family::Families;
pub(super) use labels::CanonicalLabels;
pub(crate) use proof_numbers::ProofGraph;
pub(crate) use searcher::{TableBits, TreeSearcher, UNLIMITED};
pub(crate) use weights::CellWeights;

/// The most cells that can be searched in a `u128`, as they are for a proof.
pub(crate) const MOST_CELLS: usize = 128;

/// The most sets of one player that can be searched, since a node can cost the square of their
/// number.
pub(crate) const MOST_SETS: usize = 1 << 15;
