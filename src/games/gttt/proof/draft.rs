//! The walls and strategies of a proof, as they are written.

use std::fmt::Write;

use super::super::solver::{Guard, Wall};
use super::reader::LINES;
use crate::search::{Bits, Decided, Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::text;

/// Bytes that remembering a line takes, beyond its text.
const LINE_BYTES: usize = 100;

pub(super) struct Draft<'a> {
    search: &'a Search,
    size: (usize, usize),
    walls: String,
    strategies: String,
    lines: usize,
}

/// What follows the board in a line of a strategy.
pub(super) enum Play {
    /// A cell, and for a win, the most stones that it takes.
    Move(u128, Option<u32>),
    Guard(Guard),
}

impl<'a> Draft<'a> {
    pub(super) fn new(size: (usize, usize), search: &'a Search) -> Self {
        Self { search, size, walls: String::new(), strategies: String::new(), lines: 0 }
    }

    pub(super) fn finish(self) -> String {
        let heading = if self.walls.is_empty() { "" } else { "walls\n" };
        [heading, &self.walls, &self.strategies].concat()
    }

    pub(super) fn begin_strategy(&mut self, player: Colour) {
        let _ = writeln!(self.strategies, "strategy {}", player.letter());
    }

    /// `stones` are Black's and White's.
    pub(super) fn line(&mut self, stones: [u128; 2], play: &Play) -> Decided<()> {
        let (text, width) = (&mut self.strategies, self.size.0);
        board(stones, self.size, text);
        match play {
            Play::Move(cell, moves) => {
                name(' ', cell.first(), width, text);
                text.extend(moves.map(|moves| format!(" {moves}")));
            }
            Play::Guard(held) => guard(held, width, text),
        }
        text.push('\n');
        self.count()
    }

    pub(super) fn wall(&mut self, Wall { attacker, live, answers }: &Wall) -> Decided<()> {
        let (text, width) = (&mut self.walls, self.size.0);
        board([*attacker, !live], self.size, text);
        for (attack, held) in answers {
            text.push_str(" |");
            name(' ', attack.first(), width, text);
            guard(held, width, text);
        }
        text.push('\n');
        self.count()
    }

    fn count(&mut self) -> Decided<()> {
        self.lines += 1;
        let lines = self.lines;
        if lines.is_multiple_of(64) {
            self.search.report(|| {
                text!("writing the proof: {lines} positions", "証明を作成中（{lines} 局面）")
            });
            self.search.check()?;
        }
        if lines + 10 > LINES {
            return Err(too_long());
        }
        let bytes = self.walls.len() + self.strategies.len() + lines * LINE_BYTES;
        if bytes > self.search.memory() { Err(Undecided::out_of_memory()) } else { Ok(()) }
    }
}

pub(super) fn too_long() -> Undecided {
    Undecided(text!("the proof would pass the limit on its lines", "証明が行の上限を超えます"))
}

fn board([black, white]: [u128; 2], (width, height): (usize, usize), text: &mut String) {
    for index in 0..width * height {
        text.extend((index > 0 && index % width == 0).then_some('/'));
        text.push(if black.has(index) {
            'B'
        } else if white.has(index) {
            'W'
        } else {
            '.'
        });
    }
}

fn name(before: char, cell: usize, width: usize, text: &mut String) {
    let _ = write!(text, "{before}{}", Cell::from_index(cell, width));
}

fn guard(Guard { reply, pairs, wall }: &Guard, width: usize, text: &mut String) {
    name(' ', reply.first(), width, text);
    for (cell, before) in pairs.iter().flat_map(|pair| pair.cells().zip([' ', '-'])) {
        name(before, cell, width, text);
    }
    if let Some((number, cells)) = wall {
        let _ = write!(text, " #{number}");
        cells.iter().for_each(|&cell| name(' ', cell, width, text));
    }
}
