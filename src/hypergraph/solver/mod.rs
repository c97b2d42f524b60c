//! Perfect play, and a guess where that is out of reach.
//!
//! The solver has four layers, and each calls only those below it. The book's page "How the solvers
//! work" proves that each pruning is sound.
//!
//! | layer | part | job |
//! | --- | --- | --- |
//! | 1 | [`perfect_play`] | gives the answers of a `Solver`: the best result, the best moves, and perfect play |
//! | 2 | [`live_cells`], [`avoidance`], or a game's own [`Analysis`] | decides one position |
//! | 3 | [`whole_board`] | searches at most 256 cells, on every thread, for exact answers |
//! | 4 | [`tree_search`] | does the searching: can a player win within so many moves? |
//!
//! Three parts stand apart. [`steering`] picks the next move of any search by proof numbers.
//! [`guess`] ranks moves by rule of thumb, and no exact answer rests on it.
//! [`free_pairs`] finds the pairs of the fact `paired`, with the SAT solver that [`sat`] runs.
//!
//! Throughout, the player whose win is in question is the *attacker*, and the other is the
//! *defender*. In the *weak* game only the attacker can win, and in the *strong* game either can.

mod avoidance;
pub(crate) mod free_pairs;
pub(crate) mod guess;
mod live_cells;
mod perfect_play;
pub(crate) mod sat;
pub(crate) mod steering;
pub(crate) mod tree_search;
mod whole_board;

pub(crate) use live_cells::LiveAnalysis;
pub(super) use whole_board::{Guard, Wall, WallFinder};
pub(crate) use whole_board::{
    Hypergraph, Part, SearchRounds, WholeBoardEngine, WholeBoardGame, WinQuestion,
};

use super::StoneGame;
use crate::model::{Best, Reasoned};
use crate::search::Decided;
use crate::syntax::Colour;

/// Answers questions about the unfinished positions of one game, and may keep what it learns from one
/// question for the next.
pub(crate) trait Analysis<G: StoneGame> {
    /// Which of `attackers` can force a win, if either can, and why.
    fn winner_among(&mut self, game: &G, attackers: &[Colour])
    -> Decided<Reasoned<Option<Colour>>>;

    /// The value of `game`, given that [`Self::winner_among`] has just found that `winner` wins.
    fn value_of_win(&mut self, game: &G, winner: Colour) -> Decided<Best>;

    /// Whether `attacker` can force a win within `moves` of their own.
    fn wins_within(&mut self, game: &G, attacker: Colour, moves: u32) -> Decided<bool>;

    /// Some moves, of which one keeps the `value` of `game`, with the likeliest first.
    fn likely_moves(&mut self, game: &G, value: Best) -> Decided<Vec<G::Move>>;
}
