//! A position, and the rules by which a move changes it.

use std::sync::Arc;

use super::animal::neighbours;
use super::limits::COORDINATE;
use super::stones::{PlacedStone, Stones};
use super::{Animal, GtttBoard, Target, Terms};
use crate::hypergraph::StoneGame;
use crate::model::{Outcome, Rules};
use crate::search::Key;
use crate::syntax::{Cell, Colour};

/// A position of generalized tic-tac-toe.
#[derive(Clone, Debug)]
pub(crate) struct Gttt {
    pub(super) terms: Arc<Terms>,
    pub(super) stones: Stones,
    /// The player who had the first turn.
    pub(super) first: Colour,
    /// The number of moves so far. Each stone is a move, but for those of the setup.
    turns: u64,
    pub(super) win: Option<CompletedAnimal>,
}

/// The placement that ended a game.
#[derive(Clone, Debug)]
pub(super) struct CompletedAnimal {
    pub(super) winner: Colour,
    pub(super) cells: Vec<Cell>,
}

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalGtttMove {
    GameOver,
    /// The cell is off the board, though it may be a copy of one across joined edges.
    OffBoard {
        cell: Cell,
    },
    /// A coordinate on the infinite board is past the limit.
    TooFar,
    /// The cell has had a stone of this `colour` since that move, which is 0 for the setup.
    Occupied {
        colour: Colour,
        since: u64,
    },
}

impl Gttt {
    /// The empty board, with `first` to move.
    pub(super) fn new(terms: Terms, first: Colour) -> Self {
        let stones = Stones::new(terms.board);
        Self { terms: Arc::new(terms), stones, first, turns: 0, win: None }
    }

    /// Adds stones that are not moves. There is no such position if both players then have a placement.
    /// On the infinite board the stones must come in reading order.
    pub(super) fn with_setup(
        mut self,
        stones: impl IntoIterator<Item = (Cell, Colour)>,
    ) -> Option<Self> {
        for (cell, colour) in stones {
            self.stones.insert(cell, PlacedStone { colour, turn: 0 });
            if self.won_by() == Some(self.winner_by_set_of(colour)) {
                continue;
            }
            let win = match self.terms.board {
                GtttBoard::Finite { .. } => self.completed_by(cell, colour),
                // There may be very many stones, so each is tried only as the last cell of a
                // placement, in reading order.
                GtttBoard::Infinite => {
                    self.first_covered(colour, self.terms.shapes_ending_on(cell))
                }
            };
            if let Some(win) = win {
                if self.win.is_some() {
                    return None;
                }
                self.win = Some(win);
            }
        }
        Some(self)
    }

    /// A later position of this game, which has just these `stones`. There is none if they are
    /// fewer than this position has, or if both players would have won. A job of a split proof is
    /// named by its stones alone, and gets its position from this.
    pub(super) fn later_position(&self, stones: &[(Cell, Colour)]) -> Option<Self> {
        let new_stones = stones.len().checked_sub(self.stones.len())?;
        let empty = Self {
            terms: self.terms.clone(),
            stones: Stones::new(self.terms.board),
            first: self.first,
            turns: self.turns + new_stones as u64,
            win: None,
        };
        empty.with_setup(stones.iter().copied())
    }

    /// The position if the player to move gave up one stone, which never helps them. No record can
    /// pass. The solver does so for a defender who has no reply worth trying.
    pub(super) fn after_pass(&self) -> Self {
        Self { turns: self.turns + 1, ..self.clone() }
    }

    /// The colour of the stone on `cell`, or on the cell that it is a copy of.
    #[inline(always)]
    pub(super) fn stone(&self, cell: Cell) -> Option<Colour> {
        let stone = self.stones.get(self.terms.board.locate(cell)?)?;
        Some(stone.colour)
    }

    /// The cells of `placement` that `player` still needs, unless the other player has a stone in
    /// it.
    pub(super) fn need(&self, player: Colour, placement: &[Cell]) -> Option<Vec<Cell>> {
        if placement.iter().any(|&cell| self.stone(cell) == Some(player.other())) {
            return None;
        }
        Some(placement.iter().copied().filter(|&cell| self.stone(cell).is_none()).collect())
    }

    /// The player who has won, if either has.
    pub(super) fn won_by(&self) -> Option<Colour> {
        self.win.as_ref().map(|win| win.winner)
    }

    /// The placement that the stone of `colour` on `cell` completes, if there is one and it counts.
    fn completed_by(&self, cell: Cell, colour: Colour) -> Option<CompletedAnimal> {
        // An animal is connected, so a stone with no friend beside it can only be one by itself.
        if let Target::Animals(animals) = &self.terms.target
            && animals.iter().all(|animal| animal.cells.len() > 1)
            && !neighbours(cell).any(|neighbour| self.stone(neighbour) == Some(colour))
        {
            return None;
        }
        self.first_covered(colour, self.terms.shapes_through(cell))
    }

    /// The first of `shapes` that the stones of `colour` cover, if that player's placements count.
    /// Each shape comes with the cell on which its top left corner lies.
    #[inline]
    fn first_covered<'a>(
        &self,
        colour: Colour,
        mut shapes: impl Iterator<Item = (&'a Animal, Cell)>,
    ) -> Option<CompletedAnimal> {
        if !self.has_sets(colour) {
            return None;
        }
        let owns = |cell| self.stone(cell) == Some(colour);
        shapes.find_map(|(shape, corner)| {
            if !shape.cells.iter().all(|part| owns(corner.offset(part.x, part.y))) {
                return None;
            }
            let cells = self.terms.board.place(shape, corner)?;
            Some(CompletedAnimal { winner: self.winner_by_set_of(colour), cells })
        })
    }
}

/// Whether a cell is near enough to the origin to take a stone.
#[inline]
pub(super) fn is_within_limit(cell: Cell) -> bool {
    cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= COORDINATE
}

impl Rules for Gttt {
    type Move = Cell;
    type IllegalMove = IllegalGtttMove;
    type Event = Cell;

    fn play(
        &mut self,
        cell: Cell,
        observe: &mut impl FnMut(&Self, Cell),
    ) -> Result<(), IllegalGtttMove> {
        if self.outcome() != Outcome::Open {
            return Err(IllegalGtttMove::GameOver);
        }
        if self.terms.board.locate(cell) != Some(cell) {
            return Err(IllegalGtttMove::OffBoard { cell });
        }
        if !is_within_limit(cell) {
            return Err(IllegalGtttMove::TooFar);
        }
        if let Some(stone) = self.stones.get(cell) {
            return Err(IllegalGtttMove::Occupied { colour: stone.colour, since: stone.turn });
        }
        let colour = self.player();
        self.turns += 1;
        self.stones.insert(cell, PlacedStone { colour, turn: self.turns });
        self.win = self.completed_by(cell, colour);
        observe(self, cell);
        Ok(())
    }

    /// The infinite board has too many moves to list.
    fn legal_moves(&self) -> Option<Vec<Cell>> {
        self.terms.board.size()?;
        if self.win.is_some() {
            return Some(Vec::new());
        }
        Some(self.terms.board.cells().filter(|&cell| self.stones.get(cell).is_none()).collect())
    }

    /// A hash of the stones, in any order. Whose turn it is follows from their number.
    fn key(&self) -> Key {
        let mut key = Key::default();
        for (cell, stone) in self.stones.iter() {
            let cell_key = Key::default().then(cell.x as u64).then(cell.y as u64);
            key = key.with(cell_key.then(stone.colour as u64));
        }
        key
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        if let Some(winner) = self.won_by() {
            Outcome::Won(winner)
        } else if self.terms.board.cell_count() == Some(self.stones.len()) {
            Outcome::Draw
        } else {
            Outcome::Open
        }
    }

    fn mover(&self) -> Option<Colour> {
        Some(self.player())
    }

    /// The steps that the interpreter charges for a move. Each placement through the new stone is
    /// looked at, but that costs extra only for a target with 256 or more of them.
    fn move_cost(&self) -> u64 {
        1 + self.terms.placements_per_cell as u64 / 256 * 64
    }

    /// The steps that the interpreter charges for a copy of the position. They are about its bytes,
    /// so that the limit on steps also bounds the memory of nested copies.
    fn size(&self) -> u64 {
        32 * (self.stones.len() as u64 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gttt::settings::from_line;

    /// The number of ways to play `game` to its end.
    fn games(game: &Gttt) -> u64 {
        let moves = game.legal_moves().unwrap();
        if moves.is_empty() {
            return 1;
        }
        moves.into_iter().map(|cell| games(&game.after(cell).unwrap())).sum()
    }

    #[test]
    fn a_setup_is_won_on_the_infinite_board_just_as_on_a_finite_one() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut wins = 0;
        for target in ["animal Tippy or Skinny", "line 4", "animal F rules weak"].repeat(60) {
            let mut row = || (0..5).map(|_| random.choice(['.', 'B', 'W']).unwrap()).collect();
            let rows = [(); 5].map(|()| -> String { row() }).join("/");
            let [finite, infinite] = ["5x5", "infinite"].map(|board| {
                let game =
                    from_line(&format!("game gttt board {board} {target} setup \"{rows}\""))?;
                Some(game.win.map(|win| (win.winner, win.cells)))
            });
            assert_eq!(finite, infinite, "{target} {rows}");
            wins += usize::from(matches!(finite, Some(Some(_))));
        }
        assert!(wins > 30, "{wins}");
    }

    #[test]
    fn tic_tac_toe_has_255168_games() {
        let terms = Terms::new(GtttBoard::plane(3, 3), Target::Line(3));
        assert_eq!(games(&Gttt::new(terms, Colour::Black)), 255_168);
    }
}
