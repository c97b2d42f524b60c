//! The settings of a game, and its *placements*: the sets of cells that win.
//!
//! The *target* is what the record names, such as `line 3`. Its *figures* are its animals or lines,
//! each in one orientation: here a straight line and a diagonal. The *shapes* are the figures in
//! every orientation: here four. A placement is a shape that has been put on the board.

use std::collections::BTreeSet;

use super::{Animal, GtttBoard, Pairing, StoneRules, TurnSizes};
use crate::search::{Decided, Pacer, Search, Undecided};
use crate::syntax::Cell;

/// What a player must cover to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// Any one of these animals.
    Animals(Vec<Animal>),
    /// So many cells in a row, a column or a diagonal.
    Line(usize),
}

impl Target {
    /// The animals, or else a straight line and a diagonal, each in one orientation. These figures
    /// are sets of cells, and not drawings.
    pub(super) fn figures(&self) -> Vec<Animal> {
        match self {
            Self::Animals(animals) => animals.clone(),
            Self::Line(length) => {
                let steps = 0..*length as i64;
                let straight = Animal::new(steps.clone().map(|step| Cell::new(step, 0)));
                let diagonal = Animal::new(steps.map(|step| Cell::new(step, step)));
                vec![straight, diagonal]
            }
        }
    }
}

/// The settings of a game, which all its positions share.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(super) board: GtttBoard,
    pub(super) target: Target,
    pub(super) rules: StoneRules,
    pub(super) turns: TurnSizes,
    /// The pairing that the record offers. It is an argument, and no part of the rules.
    pub(super) pairing: Option<Pairing>,
    /// Every orientation of the target that the board admits.
    pub(super) shapes: Vec<Animal>,
    /// The most placements that pass through one cell, which is the number of cells of all the
    /// shapes.
    pub(super) placements_per_cell: usize,
}

impl Terms {
    /// The strong game with one stone a turn, and no pairing.
    pub(super) fn new(board: GtttBoard, target: Target) -> Self {
        let mut shapes: Vec<Animal> =
            target.figures().iter().flat_map(Animal::orientations).collect();
        shapes.retain(|shape| board.admits(shape));
        shapes.sort_unstable();
        shapes.dedup();
        Self {
            board,
            target,
            rules: StoneRules::Strong,
            turns: TurnSizes::ONE_STONE,
            pairing: None,
            placements_per_cell: shapes.iter().map(|shape| shape.cells.len()).sum(),
            shapes,
        }
    }

    /// The number of cells of the smallest placement, or `u32::MAX` if no shape fits the board.
    pub(super) fn smallest_shape(&self) -> u32 {
        self.shapes.iter().map(|shape| shape.cells.len() as u32).min().unwrap_or(u32::MAX)
    }

    /// The most columns or rows between two cells of one placement. On a large board, the solver
    /// takes this as how far a stone's effect can reach.
    pub(super) fn span(&self) -> i64 {
        let cells = self.shapes.iter().flat_map(|shape| &shape.cells);
        cells.map(|cell| cell.x.max(cell.y)).max().unwrap_or(0)
    }

    /// Each shape, with each corner at which it would cover `cell`. It may not fit there.
    pub(super) fn shapes_through(&self, cell: Cell) -> impl Iterator<Item = (&Animal, Cell)> {
        self.shapes.iter().flat_map(move |shape| {
            shape.cells.iter().map(move |part| (shape, cell.offset(-part.x, -part.y)))
        })
    }

    /// Each shape, with the corner at which its last cell in reading order would be `cell`. A setup
    /// that is laid in reading order can complete a placement only at that cell.
    pub(super) fn shapes_ending_on(&self, cell: Cell) -> impl Iterator<Item = (&Animal, Cell)> {
        self.shapes.iter().filter_map(move |shape| {
            let last = shape.cells.last()?;
            Some((shape, cell.offset(-last.x, -last.y)))
        })
    }

    /// Each placement once, sorted and with its cells sorted. The infinite board gives none. It
    /// fails if the list would pass the budget.
    pub(super) fn placements(&self, search: &Search) -> Decided<Vec<Vec<Cell>>> {
        let cells = self.board.cell_count().unwrap_or(0);
        if cells * self.placements_per_cell * size_of::<Cell>() > search.memory().max(1 << 20) {
            return Err(Undecided::out_of_memory());
        }
        let mut placements = BTreeSet::new();
        let mut pacer = Pacer::new(search);
        for mut placement in self.placements_from(self.board) {
            pacer.add(100 * placement.len())?;
            placement.sort_unstable();
            placements.insert(placement);
        }
        Ok(placements.into_iter().collect())
    }

    /// Each placement whose top left corner is a cell of `corners`. Across joined edges some may
    /// come twice.
    pub(super) fn placements_from(&self, corners: GtttBoard) -> impl Iterator<Item = Vec<Cell>> {
        corners.cells().flat_map(move |corner| {
            self.shapes.iter().filter_map(move |shape| self.board.place(shape, corner))
        })
    }

    /// Some placements, of which every other is a copy moved by whole tiles of this width and
    /// height. The tile must fit the board. A twist breaks the pattern, so there it gives them all.
    /// A pairing with such a tile blocks every placement if it blocks these, even on the infinite
    /// board.
    pub(super) fn placements_up_to_shifts(
        &self,
        (width, height): (usize, usize),
    ) -> impl Iterator<Item = Vec<Cell>> {
        let is_twisted = self.board.surface().is_twisted();
        self.placements_from(if is_twisted { self.board } else { GtttBoard::plane(width, height) })
    }

    /// A placement that covers no whole pair of `pairing`, if there is one.
    pub(super) fn unblocked_placement(
        &self,
        pairing: &Pairing,
        search: &Search,
    ) -> Decided<Option<Vec<Cell>>> {
        let mut pacer = Pacer::new(search);
        for placement in self.placements_up_to_shifts(pairing.unit) {
            pacer.add(placement.len().pow(2))?;
            if !pairing.has_pair_in(&placement, self.board) {
                return Ok(Some(placement));
            }
        }
        Ok(None)
    }
}
