//! The square of 16 by 16 cells to which the attacker keeps.
//!
//! A set of the frame's cells has a bit for each, in reading order. A *point* is a cell that is counted
//! from 0 at the frame's top left. Where the frame is laid affects only whether a win is found, and never
//! whether it is one. It crosses no edge of the board, even where edges are joined.

use crate::games::gttt::Gttt;
use crate::games::gttt::solver::large_board;
use crate::search::{Bits, Decided, Pacer, Wide};
use crate::syntax::{Cell, Colour};

/// The columns of a frame, and its rows.
pub(super) const SIDE: i64 = 16;

/// The cells of a frame.
pub(super) const CELLS: usize = 256;

/// A position within the frame.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// The attacker's stones.
    pub(super) stones: Wide,
    /// Those stones, and the empty cells.
    pub(super) free: Wide,
}

/// A frame that has been laid on the board of one position.
pub(super) struct Frame {
    /// The board's cell at the top left of the frame.
    pub(super) origin: Cell,
    pub(super) start: Position,
    /// For each cell, the placements through it that are open to the attacker at the start.
    pub(super) placements_through: Vec<Vec<Wide>>,
}

/// The point of the bit that has this `index`.
pub(super) fn point(index: usize) -> Cell {
    Cell::new(index as i64 % SIDE, index as i64 / SIDE)
}

/// The index of the bit for a `point` of the frame.
pub(super) fn index_of(point: Cell) -> usize {
    (point.y * SIDE + point.x) as usize
}

/// The set that has these `points` of the frame.
pub(super) fn set_of(points: impl IntoIterator<Item = Cell>) -> Wide {
    Wide::of(points.into_iter().map(index_of))
}

/// Moves `set` right and down by the coordinates of `step`. It must stay within the frame.
pub(super) fn shifted(Wide(low, high): Wide, step: Cell) -> Wide {
    match index_of(step) as u32 {
        bits @ ..128 => Wide(low << bits, high << bits | low.unbounded_shr(128 - bits)),
        bits => Wide(0, low << (bits - 128)),
    }
}

/// The cells of `set` in a square of 8 by 8 that has `anchor` in its third row and fourth column. A lemma's
/// anchor is one of its topmost stones, so that square has most of the cells that it needs most.
pub(super) fn neighbourhood(set: Wide, anchor: Cell) -> u64 {
    let mut square = 0;
    for row in 0..8 {
        let y = anchor.y - 2 + row;
        if (0..SIDE).contains(&y) {
            let first_byte = 2 * y as usize;
            let whole_row = u16::from_le_bytes([set.byte(first_byte), set.byte(first_byte + 1)]);
            let part = (u64::from(whole_row) << 3 >> anchor.x) & 0xFF;
            square |= part << (8 * row);
        }
    }
    square
}

impl Position {
    pub(super) fn empty(self) -> Wide {
        self.free & !self.stones
    }

    /// The position after the attacker's stone on the set of one `cell`.
    pub(super) fn after_attack(self, cell: Wide) -> Self {
        Self { stones: self.stones | cell, ..self }
    }

    /// The position after the defender's stone on the set of one `cell`, or of none for a pass.
    pub(super) fn after_reply(self, cell: Wide) -> Self {
        Self { free: self.free & !cell, ..self }
    }
}

impl Frame {
    /// Lays a frame where `attacker` has got furthest in `game`.
    pub(super) fn new(game: &Gttt, attacker: Colour, pacer: &mut Pacer<'_>) -> Decided<Self> {
        let centre = large_board::likeliest_site(game, attacker, pacer)?;
        let mut origin = centre.offset(1 - SIDE / 2, 1 - SIDE / 2);
        let mut last = origin.offset(SIDE - 1, SIDE - 1);
        if let Some((width, height)) = game.terms.board.size() {
            last = Cell::new(width as i64, height as i64);
            origin.x = origin.x.min(last.x - SIDE + 1).max(1);
            origin.y = origin.y.min(last.y - SIDE + 1).max(1);
        }

        let mut start = Position { stones: Wide::NONE, free: Wide::NONE };
        for index in 0..CELLS {
            let cell = point(index).offset(origin.x, origin.y);
            let stone = game.stone(cell);
            let is_free = cell.x <= last.x && cell.y <= last.y && stone != Some(attacker.other());
            start.free = start.free | Wide::one(index).when(is_free);
            start.stones = start.stones | Wide::one(index).when(is_free && stone.is_some());
        }

        let mut placements_through = vec![Vec::new(); CELLS];
        for shape in &game.terms.shapes {
            let (width, height) = Cell::extent(&shape.cells);
            let at_top_left = set_of(shape.cells.iter().copied());
            let has_room = |corner: &Cell| corner.x + width <= SIDE && corner.y + height <= SIDE;
            for corner in (0..CELLS).map(point).filter(has_room) {
                let placement = shifted(at_top_left, corner);
                if !placement.meets(!start.free) {
                    placement.cells().for_each(|cell| placements_through[cell].push(placement));
                }
            }
            pacer.add(CELLS * shape.cells.len())?;
        }
        Ok(Self { origin, start, placements_through })
    }
}
