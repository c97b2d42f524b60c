//! The rules of the game that a proof is about: its board, its turns and its placements.
//!
//! The rest of kifu has these rules too. They are written again because the checker imports nothing
//! from it, so that a fault there cannot make a false proof pass.

use std::collections::BTreeMap;

use crate::hypergraph::proof::checker::{Player, TurnOrder};

/// A column and a row of the plane, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Coord {
    pub(crate) x: i64,
    pub(crate) y: i64,
}

impl Coord {
    pub(crate) const ORIGIN: Self = Self { x: 0, y: 0 };

    pub(crate) fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    /// The image under one of the eight ways to turn or mirror the plane about the origin. In
    /// `kind`, 1 negates x, 2 negates y, and 4 then swaps them.
    pub(crate) fn turned(self, kind: u8) -> Self {
        let x = if kind & 1 == 0 { self.x } else { -self.x };
        let y = if kind & 2 == 0 { self.y } else { -self.y };
        if kind & 4 == 0 { Self { x, y } } else { Self { x: y, y: x } }
    }
}

/// The size of a board, or of a pairing's tile.
#[derive(Clone, Copy)]
pub(crate) struct Dimensions {
    pub(crate) width: i64,
    pub(crate) height: i64,
}

impl Dimensions {
    pub(crate) const ONE_CELL: Self = Self { width: 1, height: 1 };

    /// Every cell, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Coord> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Coord { x, y }))
    }
}

/// Which edges of a finite board are joined.
#[derive(Clone, Copy)]
pub(crate) enum Topology {
    Plane,
    Torus,
    Cylinder,
    Mobius,
    Klein,
}

/// A game and its starting position.
pub(crate) struct ProofGame {
    /// The size of the board, or `None` if it is infinite.
    pub(crate) size: Option<Dimensions>,
    pub(crate) topology: Topology,
    /// The shapes that win, in each orientation, and with each of their cells at the origin in
    /// turn. The cells of each are sorted.
    pub(crate) shapes: Vec<Vec<Coord>>,
    /// The number of cells of the smallest shape.
    pub(crate) smallest_shape: u64,
    /// The number of cells of all the shapes, which is the work of [`Self::placements_through`].
    pub(crate) cells_of_shapes: usize,
    /// Whether only Black can win.
    pub(crate) is_weak: bool,
    pub(crate) turns: TurnOrder,
    /// The stones of the starting position.
    pub(crate) setup: BTreeMap<Coord, Player>,
}

impl ProofGame {
    /// Whether the game starts from an empty board, and every turn has one stone. Only then may a
    /// proof use a pairing, Theorem 2 or strategy stealing.
    pub(crate) fn is_fresh(&self) -> bool {
        self.setup.is_empty() && self.turns.alternates_from(self.turns.first)
    }

    pub(crate) fn can_win(&self, player: Player) -> bool {
        player == Player::Black || !self.is_weak
    }

    /// The cell of the board that `point` is, or is a copy of across joined edges. There is none if
    /// the point is off the board.
    pub(crate) fn locate(&self, point: Coord) -> Option<Coord> {
        let Some(Dimensions { width, height }) = self.size else { return Some(point) };
        let Coord { x, y } = point;
        // On a twisted surface, every other copy of the board is upside down.
        let twisted_y = if x.div_euclid(width) % 2 == 0 { y } else { height - 1 - y };
        let cell = match self.topology {
            Topology::Plane => point,
            Topology::Torus => Coord { x: x.rem_euclid(width), y: y.rem_euclid(height) },
            Topology::Cylinder => Coord { x: x.rem_euclid(width), y },
            Topology::Mobius => Coord { x: x.rem_euclid(width), y: twisted_y },
            Topology::Klein => Coord { x: x.rem_euclid(width), y: twisted_y.rem_euclid(height) },
        };
        let is_on_board = (0..width).contains(&cell.x) && (0..height).contains(&cell.y);
        is_on_board.then_some(cell)
    }

    /// The cells that `shape` covers with its origin on `cell`, sorted. There are none if it leaves
    /// the board or overlaps itself.
    fn place(&self, shape: &[Coord], cell: Coord) -> Option<Vec<Coord>> {
        let mut cells = Vec::with_capacity(shape.len());
        for part in shape {
            cells.push(self.locate(cell.shifted(part.x, part.y))?);
        }
        cells.sort_unstable();
        cells.dedup();
        (cells.len() == shape.len()).then_some(cells)
    }

    /// Every placement that contains `cell`.
    pub(crate) fn placements_through(&self, cell: Coord) -> impl Iterator<Item = Vec<Coord>> {
        self.shapes.iter().filter_map(move |shape| self.place(shape, cell))
    }

    /// Every placement of a finite board. For the infinite board it gives those that start in
    /// `tile`, of which every other placement is a copy moved by whole tiles.
    pub(crate) fn placements(&self, tile: Dimensions) -> impl Iterator<Item = Vec<Coord>> {
        let area = self.size.unwrap_or(tile);
        // Each orientation is needed only once here: with its first cell at the origin.
        let shapes = self.shapes.iter().filter(|shape| shape[0] == Coord::ORIGIN);
        shapes.flat_map(move |shape| area.cells().filter_map(move |cell| self.place(shape, cell)))
    }
}
