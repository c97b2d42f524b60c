use std::collections::BTreeSet;
use std::sync::Arc;

use super::limits::COORDINATE;
use super::pairing::Pairing;
use super::stones::Stones;
use super::{Animal, Board, Pace, Turns};
use crate::model::{Outcome, Rules};
use crate::search::{Decided, Key, Pacer, Search, Undecided};
use crate::syntax::{Cell, Colour};

/// What a player must cover to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Target {
    /// Any one of these.
    Animals(Vec<Animal>),
    /// So many in a row, diagonals too.
    Line(usize),
}

impl Target {
    /// The shapes that count, each in one orientation.
    pub(super) fn figures(&self) -> Vec<Animal> {
        match *self {
            Self::Animals(ref animals) => animals.clone(),
            Self::Line(length) => [0, 1]
                .map(|slope| Animal::new((0..length as i64).map(|n| Cell::new(n, n * slope))))
                .into(),
        }
    }
}

/// The settings of a game, which all its positions share.
#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub(super) board: Board,
    pub(super) target: Target,
    /// Whether only Black can win.
    pub(super) weak: bool,
    pub(super) turns: Turns,
    pub(super) pairing: Option<Pairing>,
    /// Every orientation of the target that the board admits.
    pub(super) shapes: Vec<Animal>,
    /// The cells of all those shapes, which is how many placements pass through a cell.
    pub(super) bulk: usize,
}

impl Terms {
    /// With one stone a turn, and no pairing.
    pub(super) fn new(board: Board, target: Target, weak: bool) -> Self {
        let mut shapes: Vec<_> = target
            .figures()
            .iter()
            .flat_map(Animal::orientations)
            .filter(|shape| board.admits(shape))
            .collect();
        shapes.sort_unstable();
        shapes.dedup();
        let bulk = shapes.iter().map(|shape| shape.cells.len()).sum();
        Self { board, target, weak, turns: Turns::PLAIN, pairing: None, shapes, bulk }
    }

    /// Each placement whose corner is a cell of `corners`. Across joined edges some may come twice.
    pub(super) fn placed(&self, corners: Board) -> impl Iterator<Item = Vec<Cell>> {
        corners.cells().flat_map(move |corner| {
            self.shapes.iter().filter_map(move |shape| self.board.place(shape, corner))
        })
    }

    /// Some placements, of which every other is a copy moved by whole `unit`s that suit the board.
    pub(super) fn repeating(
        &self,
        (width, height): (usize, usize),
    ) -> impl Iterator<Item = Vec<Cell>> {
        self.placed(if self.board.surface().is_twisted() {
            self.board
        } else {
            Board::plane(width, height)
        })
    }

    /// A placement that covers no whole pair of `pairing`, if there is one.
    pub(super) fn escape(&self, pairing: &Pairing, search: &Search) -> Decided<Option<Vec<Cell>>> {
        let mut pacer = Pacer::new(search);
        for cells in self.repeating(pairing.unit) {
            pacer.add(cells.len().pow(2))?;
            if !pairing.is_covered_by(&cells, self.board) {
                return Ok(Some(cells));
            }
        }
        Ok(None)
    }

    /// Each set of cells that wins, once and sorted; none on the infinite board.
    pub(super) fn placements(&self, search: &Search) -> Decided<Vec<Vec<Cell>>> {
        if self.board.cells().count() * self.bulk * size_of::<Cell>() > search.memory().max(1 << 20)
        {
            return Err(Undecided::out_of_memory());
        }
        let (mut all, mut pacer) = (BTreeSet::new(), Pacer::new(search));
        for mut cells in self.placed(self.board) {
            pacer.add(100 * cells.len())?;
            cells.sort_unstable();
            all.insert(cells);
        }
        Ok(Vec::from_iter(all))
    }

    /// Each shape, with each corner at which it would cover `cell`.
    pub(super) fn through(&self, cell: Cell) -> impl Iterator<Item = (&Animal, Cell)> {
        self.shapes.iter().flat_map(move |shape| {
            shape.cells.iter().map(move |part| (shape, cell.offset(-part.x, -part.y)))
        })
    }

    pub(super) fn can_win(&self, colour: Colour) -> bool {
        colour == Colour::Black || !self.weak
    }
}

/// A position of generalized tic-tac-toe.
#[derive(Clone, Debug)]
pub(crate) struct Gttt {
    pub(super) terms: Arc<Terms>,
    pub(super) stones: Stones,
    first: Colour,
    turns: u64,
    /// The winner, and the cells of their animal.
    pub(super) win: Option<(Colour, Vec<Cell>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalGtttMove {
    GameOver,
    OffBoard { cell: Cell },
    TooFar,
    Occupied { colour: Colour, since: u64 },
}

impl Gttt {
    /// The empty board, with Black to move and one stone a turn.
    pub(crate) fn empty(board: Board, animal: Animal, weak: bool) -> Self {
        Self::blank(Terms::new(board, Target::Animals(vec![animal]), weak), Colour::Black)
    }

    pub(super) fn blank(terms: Terms, first: Colour) -> Self {
        let stones = Stones::new(terms.board);
        Self { terms: Arc::new(terms), stones, first, turns: 0, win: None }
    }

    /// Adds stones that are not turns. There is no such position if both players then have a win.
    pub(super) fn with_setup(
        mut self,
        stones: impl IntoIterator<Item = (Cell, Colour)>,
    ) -> Option<Self> {
        for (cell, colour) in stones {
            self.stones.insert(cell, (colour, 0));
            match (self.completed(cell, colour), &self.win) {
                (Some(_), Some((winner, _))) if *winner != colour => return None,
                (Some(cells), None) => self.win = Some((colour, cells)),
                _ => {}
            }
        }
        Some(self)
    }

    /// The stone on `cell`, or on the cell that it is a copy of.
    #[inline(always)]
    pub(super) fn stone(&self, cell: Cell) -> Option<Colour> {
        self.stones.get(self.terms.board.locate(cell)?).map(|stone| stone.0)
    }

    /// Whose turn it is.
    pub(super) fn player(&self) -> Colour {
        if self.terms.turns.after(self.turns).is_ours { self.first } else { self.first.other() }
    }

    pub(super) fn pace(&self, player: Colour) -> Pace {
        Pace { is_ours: self.player() == player, ..self.terms.turns.after(self.turns) }
    }

    /// Whether the players alternate from here on.
    pub(super) fn is_plain(&self) -> bool {
        self.pace(self.first).is_plain()
    }

    /// The position if the player to move gave up one stone, which never helps them.
    pub(super) fn passed(&self) -> Self {
        Self { turns: self.turns + 1, ..self.clone() }
    }

    /// A later position, which has just these stones; `None` if it would have fewer than this one.
    pub(super) fn later(&self, stones: &[(Cell, Colour)]) -> Option<Self> {
        let turns = self.turns + stones.len().checked_sub(self.stones.len())? as u64;
        let (terms, blank) = (self.terms.clone(), Stones::new(self.terms.board));
        Self { terms, stones: blank, first: self.first, turns, win: None }
            .with_setup(stones.iter().copied())
    }

    /// The animal that a stone of `colour` on `cell` completes, if any.
    fn completed(&self, cell: Cell, colour: Colour) -> Option<Vec<Cell>> {
        let owns = |cell| self.stone(cell) == Some(colour);
        // An animal is connected, so a stone with no friend beside it can only be one by itself.
        let alone = || {
            [(1, 0), (0, 1), (-1, 0), (0, -1)].iter().all(|&(dx, dy)| !owns(cell.offset(dx, dy)))
        };
        let connected = match &self.terms.target {
            Target::Animals(animals) => animals.iter().all(|animal| animal.cells.len() > 1),
            Target::Line(_) => false,
        };
        if !self.terms.can_win(colour) || (connected && alone()) {
            return None;
        }
        let covered = |(shape, corner): &(&Animal, Cell)| {
            shape.cells.iter().all(|part| owns(corner.offset(part.x, part.y)))
        };
        self.terms
            .through(cell)
            .filter(covered)
            .find_map(|(shape, corner)| self.terms.board.place(shape, corner))
    }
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
        if cell.x.unsigned_abs().max(cell.y.unsigned_abs()) > COORDINATE {
            return Err(IllegalGtttMove::TooFar);
        }
        if let Some((colour, since)) = self.stones.get(cell) {
            return Err(IllegalGtttMove::Occupied { colour, since });
        }
        let colour = self.player();
        self.turns += 1;
        self.stones.insert(cell, (colour, self.turns));
        self.win = self.completed(cell, colour).map(|cells| (colour, cells));
        observe(self, cell);
        Ok(())
    }

    fn legal_moves(&self) -> Option<Vec<Cell>> {
        let empty = self
            .terms
            .board
            .cells()
            .filter(|&cell| self.win.is_none() && self.stones.get(cell).is_none());
        self.terms.board.size().map(|_| empty.collect())
    }

    fn key(&self) -> Key {
        let stone = |(cell, (colour, _)): (Cell, (Colour, u64))| {
            Key::default().then(cell.x as u64).then(cell.y as u64).then(colour as u64)
        };
        self.stones.iter().map(stone).fold(Key::default(), Key::with)
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        match (&self.win, self.terms.board.size()) {
            (Some((winner, _)), _) => Outcome::Won(*winner),
            (None, Some((width, height))) if self.stones.len() == width * height => Outcome::Draw,
            _ => Outcome::Open,
        }
    }

    fn mover(&self) -> Option<Colour> {
        Some(self.player())
    }

    /// Each placement through the new stone is looked at, which for most targets takes no time.
    fn move_cost(&self) -> u64 {
        1 + self.terms.bulk as u64 / 256 * 64
    }

    /// In bytes, so that the limit on steps also bounds the memory of nested copies.
    fn size(&self) -> u64 {
        32 * (self.stones.len() as u64 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tic_tac_toe_has_255168_games() {
        fn games(game: &Gttt) -> u64 {
            game.legal_moves()
                .unwrap()
                .into_iter()
                .map(|cell| games(&game.after(cell).unwrap()))
                .sum::<u64>()
                .max(1)
        }
        let terms = Terms::new(Board::plane(3, 3), Target::Line(3), false);
        assert_eq!(games(&Gttt::blank(terms, Colour::Black)), 255_168);
    }
}
