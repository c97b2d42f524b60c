//! Finds long wins of the weak game on a large board, by proving lemmas that serve anywhere on the plane.
//!
//! A *lemma* says that the attacker, who is to move, wins if they have certain *stones* and the defender
//! has none in a certain *envelope*, which includes those stones. It stays true when it is turned or shifted,
//! and it *fits* each position that meets its conditions. The first lemmas are the placements that lack
//! one stone. Every later one combines earlier ones: a move wins if the lemmas that fit after it have no
//! empty cell in all their envelopes, since each reply then leaves one of them. This is the calculus of
//! OpenAI's *Snaky in 21 Maker moves*.
//!
//! The search only chooses where to look for lemmas. It cannot show that there is no win.
//!
//! | file | job |
//! | --- | --- |
//! | [`frame`] | lays a square of 16 by 16 cells on the board, to which the attacker keeps |
//! | [`library`] | keeps the lemmas, and finds those that fit a position |
//! | [`combination`] | makes a new lemma from those that fit after a move |
//! | [`search`] | walks through the game by proof numbers |
//! | [`guesses`] | gives each move its first numbers |
//! | [`entries`] | writes the lemmas of a win as a proof by zones |

mod combination;
mod entries;
mod frame;
mod guesses;
mod library;
mod search;
#[cfg(test)]
mod tests;

pub(super) use search::{LemmaSearch, Progress};
