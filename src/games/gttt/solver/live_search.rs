//! The search of the *live* cells of one position of a large board, which are the empty cells of the
//! placements that are still open. It settles the position either way, if those cells are few enough.

use crate::games::gttt::Gttt;
use crate::hypergraph::solver::tree_search::{MOST_CELLS, UNLIMITED};
use crate::hypergraph::solver::{LiveAnalysis, SearchRounds, WholeBoardEngine};
use crate::model::Facts;
use crate::search::{Decided, Search, Wide};
use crate::syntax::Colour;

/// An engine whose board is the live cells, and how far it has got with whether the attacker wins.
pub(super) struct LiveSearch<'a> {
    engine: WholeBoardEngine<'a, Wide>,
    rounds: SearchRounds<Wide>,
}

impl<'a> LiveSearch<'a> {
    /// No win takes more moves.
    pub(super) const MOST_MOVES: u32 = WholeBoardEngine::<Wide>::MOST_MOVES;

    /// The search of the cells that matter to whether `attacker` wins within `moves`, unless there are
    /// too many. It takes half of the memory, since it never runs without another search.
    pub(super) fn new(
        game: &Gttt,
        attacker: Colour,
        moves: u32,
        search: &'a Search,
    ) -> Decided<Option<Self>> {
        if game.is_endless() {
            return Ok(None);
        }
        let live = LiveAnalysis::new(search).engine(game, attacker, moves)?;
        let Some((mut engine, question)) = live else { return Ok(None) };
        engine.memory /= 2;
        Ok(Some(Self { engine, rounds: SearchRounds::new(question, UNLIMITED) }))
    }

    /// The bytes that this search may take.
    pub(super) fn memory(&self) -> usize {
        self.engine.memory
    }

    /// Whether so few cells are live that zones, which need not try every reply, would gain nothing.
    pub(super) fn has_few_cells(&self) -> bool {
        self.engine.board.cell_count() <= MOST_CELLS
    }

    /// Goes on until it has searched `most_nodes` in all. Gives whether the attacker wins, if that is known.
    pub(super) fn resume(&mut self, most_nodes: u64) -> Decided<Option<bool>> {
        while self.engine.nodes < most_nodes {
            if let Some(wins) = self.rounds.next(&mut self.engine)? {
                return Ok(Some(wins));
            }
        }
        Ok(None)
    }

    /// Whether the attacker wins within `moves` of their own.
    pub(super) fn wins_within(&mut self, moves: u32) -> Decided<bool> {
        self.engine.wins_within(self.rounds.question(), moves)
    }

    /// The fewest moves in which the attacker wins, given that they do.
    pub(super) fn length(&mut self) -> Decided<u32> {
        self.engine.length_of_known_win(self.rounds.question())
    }

    /// The moves within which the attacker has been shown to have no win.
    pub(super) fn bound(&self) -> Option<u32> {
        self.engine.no_win_within(self.rounds.question())
    }
}
