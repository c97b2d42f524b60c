//! Spells the walls and strategies of a proof, and keeps their size within the budget.
//!
//! A line of a strategy is a board and what to play there, such as `../.. a1 2` for a win within 2
//! stones. In a draw the move may come with a *guard*: pairs of cells and perhaps an earlier wall,
//! which together block the other player for good, as in `b2 a2-a3 #7`.

use std::fmt::Write;

use super::reader::MOST_LINES;
use crate::games::gttt::solver::{Guard, Wall};
use crate::search::{Bits, Decided, Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::text;

/// The bytes that it takes to remember a line, beyond its text.
const BYTES_PER_LINE: usize = 100;

/// The lines that a proof may need besides its walls, strategies or entries.
const OTHER_LINES: usize = 10;

/// The stones of a board of at most 128 cells, with a bit for each cell in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct StoneSets {
    pub(super) black: u128,
    pub(super) white: u128,
}

/// What follows the board in a line of a strategy.
pub(super) enum StrategyMove {
    /// A stone on `cell`. For a win, `within` is the most stones that it takes.
    Stone { cell: u128, within: Option<u32> },
    /// A reply and its guard, after which no more lines are needed.
    Guarded(Guard),
}

/// The walls and strategies of a proof, as far as they have been written. They are found together,
/// but the walls must come first, so each has its own text.
pub(super) struct ProofDraft<'a> {
    search: &'a Search,
    speller: CellSpeller,
    walls: String,
    strategies: String,
    line_count: usize,
}

impl<'a> ProofDraft<'a> {
    pub(super) fn new(width: usize, height: usize, search: &'a Search) -> Self {
        let speller = CellSpeller { width, height };
        Self { search, speller, walls: String::new(), strategies: String::new(), line_count: 0 }
    }

    /// Adds the walls and then the strategies to `proof`.
    pub(super) fn append_to(self, proof: &mut String) {
        // A long proof must not be given room to double when only its last line follows.
        proof.reserve_exact(self.walls.len() + self.strategies.len() + "walls\nend\n".len());
        if !self.walls.is_empty() {
            *proof += "walls\n";
        }
        *proof += &self.walls;
        *proof += &self.strategies;
    }

    /// Writes the heading of a strategy for `player`. A draw may need one for each player.
    pub(super) fn begin_strategy(&mut self, player: Colour) {
        self.strategies += &format!("strategy {}\n", player.letter());
    }

    /// Adds a line to the strategy that was begun last.
    pub(super) fn add_line(&mut self, stones: StoneSets, play: &StrategyMove) -> Decided<()> {
        let text = &mut self.strategies;
        self.speller.board(text, stones);
        match play {
            StrategyMove::Stone { cell, within } => {
                self.speller.cell(text, ' ', cell.first());
                if let Some(moves) = within {
                    let _ = write!(text, " {moves}");
                }
            }
            StrategyMove::Guarded(guard) => self.speller.guard(text, guard),
        }
        text.push('\n');
        self.count_line()
    }

    /// Adds a wall, as if Black attacked and White had every cell that is out of play. Its line is
    /// `BOARD | ATTACK REPLY GUARD | …`.
    pub(super) fn add_wall(&mut self, wall: &Wall) -> Decided<()> {
        let text = &mut self.walls;
        let white = !(wall.live | wall.attacker);
        self.speller.board(text, StoneSets { black: wall.attacker, white });
        for (attack, guard) in &wall.answers {
            text.push_str(" |");
            self.speller.cell(text, ' ', attack.first());
            self.speller.guard(text, guard);
        }
        text.push('\n');
        self.count_line()
    }

    /// Counts the line that has just been added, and fails if the proof has passed a limit.
    fn count_line(&mut self) -> Decided<()> {
        self.line_count += 1;
        let lines = self.line_count;
        if lines.is_multiple_of(64) {
            self.search.report(|| {
                text!("writing the proof: {lines} positions", "証明を作成中（{lines} 局面）")
            });
            self.search.check()?;
        }
        check_line_count(lines)?;
        let bytes = self.walls.len() + self.strategies.len() + lines * BYTES_PER_LINE;
        if bytes > self.search.memory() { Err(Undecided::out_of_memory()) } else { Ok(()) }
    }
}

/// Fails if a proof with so many walls, positions or entries would have too many lines to be read.
pub(super) fn check_line_count(lines: usize) -> Decided<()> {
    if lines + OTHER_LINES > MOST_LINES { Err(too_long()) } else { Ok(()) }
}

/// Says that no proof is given, since the checker would refuse so many lines or so long a line.
pub(super) fn too_long() -> Undecided {
    Undecided(text!("the proof would pass the limit on its lines", "証明が行の上限を超えます"))
}

/// Spells the cells of a board of one size. Each method adds to `text`.
struct CellSpeller {
    width: usize,
    height: usize,
}

impl CellSpeller {
    /// Adds a board such as `B../.W./...`.
    fn board(&self, text: &mut String, stones: StoneSets) {
        for index in 0..self.width * self.height {
            if index > 0 && index % self.width == 0 {
                text.push('/');
            }
            if stones.black.has(index) {
                text.push('B');
            } else if stones.white.has(index) {
                text.push('W');
            } else {
                text.push('.');
            }
        }
    }

    /// Adds a `separator`, and the name of the cell that has this `index`.
    fn cell(&self, text: &mut String, separator: char, index: usize) {
        let _ = write!(text, "{separator}{}", Cell::from_index(index, self.width));
    }

    /// Adds ` REPLY CELL-CELL … [#N [CELL …]]`.
    fn guard(&self, text: &mut String, guard: &Guard) {
        self.cell(text, ' ', guard.reply.first());
        for pair in &guard.pairs {
            self.cell(text, ' ', pair.first());
            self.cell(text, '-', pair.without_first().first());
        }
        if let Some(wall) = &guard.wall {
            let _ = write!(text, " #{}", wall.number);
            for &cell in &wall.renaming {
                self.cell(text, ' ', cell);
            }
        }
    }
}
