//! Spells the walls and strategies of a proof, and keeps their size within the budget.
//!
//! A line of a strategy is a board and what to play there, such as `../.. a1 2` for a win within 2
//! stones. In a draw the move may come with a *guard*: pairs of cells and perhaps an earlier wall,
//! which together block the other player for good, as in `b2 a2-a3 #7`.

use std::fmt::Write;

use super::checker::{BitPosition, CellNames, LATER_SIGNATURE, Player, SIGNATURE};
use super::reader::{LINE_BYTES, MOST_LINES, player_of};
use crate::hypergraph::solver::{Guard, Wall};
use crate::search::{Bits, Decided, Search, Undecided};
use crate::syntax::Colour;
use crate::text::text;

/// The bytes that it takes to remember a line, beyond its text.
const BYTES_PER_LINE: usize = 100;

/// The lines that a proof may need besides its walls, strategies or entries.
const OTHER_LINES: usize = 10;

/// The stones of a board of at most 128 cells, with a bit for each cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StoneSets {
    pub(crate) black: u128,
    pub(crate) white: u128,
}

/// What follows the board in a line of a strategy.
pub(crate) enum StrategyMove {
    /// A stone on `cell`. For a win, `within` is the most stones that it takes.
    Stone { cell: u128, within: Option<u32> },
    /// A reply and its guard, after which no more lines are needed.
    Guarded(Guard),
}

/// The walls and strategies of a proof, as far as they have been written. They are found together,
/// but the walls must come first, so each has its own text.
pub(crate) struct ProofDraft<'a> {
    search: &'a Search,
    names: CellNames,
    /// The player who attacks in the walls under the last heading.
    attacker_of_walls: Option<Colour>,
    /// The name of the part that the walls are about, if they are not about the game's own sets.
    pub(crate) part: Option<String>,
    walls: String,
    strategies: String,
    line_count: usize,
}

impl<'a> ProofDraft<'a> {
    pub(crate) fn new(names: CellNames, search: &'a Search) -> Self {
        Self {
            search,
            names,
            attacker_of_walls: None,
            part: None,
            walls: String::new(),
            strategies: String::new(),
            line_count: 0,
        }
    }

    /// Adds the walls and then the strategies to `proof`.
    pub(crate) fn append_to(self, proof: &mut String) {
        if let Some(part) = self.part.filter(|_| !self.walls.is_empty()) {
            require_later_format(proof);
            *proof += &format!("part {part}\n");
        }
        // A long proof must not be given room to double when only its last line follows.
        proof.reserve_exact(self.walls.len() + self.strategies.len() + "end\n".len());
        *proof += &self.walls;
        *proof += &self.strategies;
    }

    /// Writes the heading of a strategy for `player`. A draw may need one for each player.
    pub(crate) fn begin_strategy(&mut self, player: Colour) {
        self.strategies += &format!("strategy {}\n", player.letter());
    }

    /// Adds a line to the strategy that was begun last.
    pub(crate) fn add_line(&mut self, stones: StoneSets, play: &StrategyMove) -> Decided<()> {
        let text = &mut self.strategies;
        let position =
            BitPosition { player: Player::Black, own: stones.black, other: stones.white };
        *text += &self.names.write_position(position);
        match play {
            StrategyMove::Stone { cell, within } => {
                text.extend([" ", self.names.name(*cell)]);
                if let Some(moves) = within {
                    let _ = write!(text, " {moves}");
                }
            }
            StrategyMove::Guarded(guard) => spell_guard(text, guard, &self.names),
        }
        text.push('\n');
        self.count_line()
    }

    /// Adds a wall in which `attacker` is to move, as if the other player had every cell that is out
    /// of play. Its line is `BOARD | ATTACK REPLY GUARD | …`.
    pub(crate) fn add_wall(&mut self, wall: &Wall, attacker: Colour) -> Decided<()> {
        let text = &mut self.walls;
        if self.attacker_of_walls.replace(attacker) != Some(attacker) {
            *text += if attacker == Colour::Black { "walls\n" } else { "walls W\n" };
        }
        let other = !(wall.live | wall.attacker);
        let position = BitPosition { player: player_of(attacker), own: wall.attacker, other };
        *text += &self.names.write_position(position);
        for (attack, guard) in &wall.answers {
            text.extend([" | ", self.names.name(*attack)]);
            spell_guard(text, guard, &self.names);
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

/// Changes the first line of `proof`, which has something that only format 3 allows.
pub(crate) fn require_later_format(proof: &mut String) {
    proof.replace_range(..SIGNATURE.len(), LATER_SIGNATURE);
}

/// Fails if a proof with so many walls, positions or entries would have too many lines to be read.
pub(crate) fn check_line_count(lines: usize) -> Decided<()> {
    if lines + OTHER_LINES > MOST_LINES { Err(too_long()) } else { Ok(()) }
}

/// Fails if a line of `proof` would be too long to be read.
pub(crate) fn check_line_lengths(proof: &str) -> Decided<()> {
    // The two bytes leave room for a line's end on any system.
    if proof.lines().any(|line| line.len() + 2 > LINE_BYTES) { Err(too_long()) } else { Ok(()) }
}

/// Says that no proof is given, since the checker would refuse so many lines or so long a line.
fn too_long() -> Undecided {
    Undecided(text!("the proof would pass the limit on its lines", "証明が行の上限を超えます"))
}

/// Adds ` REPLY CELL-CELL … [#N [CELL …]]` to `text`.
fn spell_guard(text: &mut String, guard: &Guard, names: &CellNames) {
    text.extend([" ", names.name(guard.reply)]);
    for &pair in &guard.pairs {
        text.extend([" ", names.name(pair), "-", names.name(pair.without_first())]);
    }
    if let Some(wall) = &guard.wall {
        let _ = write!(text, " #{}", wall.number);
        for &cell in &wall.renaming {
            text.extend([" ", names.name(u128::one(cell))]);
        }
    }
}
