//! The lines of strategies and of walls, as they are written:
//!
//! ```text
//! BOARD CELL [MOVES | GUARD]
//! BOARD | ATTACK REPLY GUARD | …
//! ```
//!
//! A *guard* such as `a1-b1 c2-c3 #7` is some pairs of cells, and perhaps an earlier *wall*, which
//! is a position that the defender can hold. This file only reads, and `strategy` and `walls` check.
//! Wherever it takes `walls`, those are the positions of the walls that may be cited.

use super::UNLIMITED;
use super::bitboard::{BitPosition, Bitboard, CellMap, cells_of};
use super::turns::Player;

/// A line of a strategy. Its position is as the player whose strategy it is sees it.
pub(crate) struct StrategyLine {
    pub(crate) position: BitPosition,
    pub(crate) cell: u128,
    /// The most stones that the win takes, this one included.
    pub(crate) moves: u64,
    pub(crate) guard: Option<WrittenGuard>,
}

/// A wall: a position in which the attacker is to move, and the answers to their attacks.
pub(crate) struct WrittenWall {
    /// The position, as the attacker sees it.
    pub(crate) position: BitPosition,
    pub(crate) answers: Vec<AnsweredAttack>,
}

/// One attack on a wall, the defender's reply, and why that holds.
pub(crate) struct AnsweredAttack {
    pub(crate) attack: u128,
    pub(crate) reply: u128,
    pub(crate) guard: WrittenGuard,
}

/// A guard. The defender answers each cell of a pair with the other, and plays on the rest of the
/// board as in the wall.
pub(crate) struct WrittenGuard {
    pub(crate) pairs: Vec<u128>,
    pub(crate) wall: Option<CitedWall>,
}

/// An earlier wall, as a guard uses it. Its needs are worked out only when the guard is checked,
/// since one line may cite thousands of walls.
pub(crate) struct CitedWall {
    /// The index of the wall, from 0.
    pub(crate) index: usize,
    /// The cell here that stands for each empty cell of the wall. It is one-to-one on those.
    pub(crate) renaming: CellMap,
}

/// The player who attacks in the walls that follow `line`, if it is a heading of walls.
pub(crate) fn attacker_of_walls(line: &str) -> Option<Player> {
    match line {
        "walls" => Some(Player::Black),
        "walls W" => Some(Player::White),
        _ => None,
    }
}

impl StrategyLine {
    /// Reads `BOARD CELL [MOVES | GUARD]`, which is a line of the strategy of `player`.
    pub(crate) fn read(
        text: &str,
        player: Player,
        board: &Bitboard,
        walls: &[BitPosition],
    ) -> Option<Self> {
        let (rows, rest) = text.split_once(char::is_whitespace)?;
        let rest = rest.trim();
        let (cell, ending) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let mut line = Self {
            position: board.names.read_position(rows, player)?,
            cell: board.names.read_cell(cell)?,
            moves: UNLIMITED,
            guard: None,
        };
        if let Ok(moves) = ending.trim().parse() {
            line.moves = moves;
        } else if !ending.is_empty() {
            line.guard = Some(WrittenGuard::read(ending, board, walls)?);
        }
        Some(line)
    }
}

impl WrittenWall {
    /// Reads `BOARD | ATTACK REPLY GUARD | …`.
    pub(crate) fn read(
        text: &str,
        attacker: Player,
        board: &Bitboard,
        walls: &[BitPosition],
    ) -> Option<Self> {
        let mut parts = text.split('|').map(str::trim);
        let position = board.names.read_position(parts.next()?, attacker)?;
        let mut answers = Vec::new();
        for part in parts {
            let mut words = part.splitn(3, ' ');
            let attack = board.names.read_cell(words.next()?)?;
            let reply = board.names.read_cell(words.next()?)?;
            let guard = WrittenGuard::read(words.next().unwrap_or(""), board, walls)?;
            answers.push(AnsweredAttack { attack, reply, guard });
        }
        Some(Self { position, answers })
    }
}

impl WrittenGuard {
    /// Reads `CELL-CELL … [#N [CELL …]]`.
    fn read(text: &str, board: &Bitboard, walls: &[BitPosition]) -> Option<Self> {
        let (pairs, citation) = text.split_once('#').unwrap_or((text, ""));
        let mut guard = Self { pairs: Vec::new(), wall: None };
        for pair in pairs.split_ascii_whitespace() {
            let (one, other) = pair.split_once('-')?;
            guard.pairs.push(board.names.read_cell(one)? | board.names.read_cell(other)?);
        }
        if !citation.trim_ascii().is_empty() {
            guard.wall = Some(CitedWall::read(citation, board, walls)?);
        }
        Some(guard)
    }
}

impl CitedWall {
    /// Reads `N [CELL …]`. The cells stand for the wall's empty ones, in reading order, and each
    /// empty cell after those stands for itself.
    fn read(text: &str, board: &Bitboard, walls: &[BitPosition]) -> Option<Self> {
        let mut words = text.split_ascii_whitespace();
        let number: usize = words.next()?.parse().ok()?;
        let index = number.checked_sub(1)?;
        let empty = board.all & !walls.get(index)?.occupied();
        let mut renaming = CellMap(vec![0; board.all.count_ones() as usize]);
        for cell in cells_of(empty) {
            renaming.0[cell.trailing_zeros() as usize] = match words.next() {
                Some(name) => board.names.read_cell(name)?,
                None => cell,
            };
        }
        let is_one_to_one = renaming.image(empty).count_ones() == empty.count_ones();
        if !is_one_to_one || words.next().is_some() {
            return None;
        }
        Some(Self { index, renaming })
    }
}
