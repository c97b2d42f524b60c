//! Ways to stop an attacker that need no search of the game tree, and so work on a board of any
//! size. Each answers one stone with one, and is used only where the players alternate.

pub(crate) mod pairings;
pub(crate) mod three_in_a_row;
