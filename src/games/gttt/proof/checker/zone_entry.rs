//! An entry of a proof by zones, as it is written:
//!
//! ```text
//! TURN MOVES SPARE | OWN | OTHER | ZONE | CELL | NEXT
//! ```
//!
//! For one, `B1 2 any |  |  | -1,0 0,0 1,0 | 0,0 |` says that Black, with one stone left in this
//! turn, completes a placement within 2 stones by playing `0,0`, if the three cells of the zone are
//! empty. `NEXT` cites the earlier entries that show how the win goes on.

use std::collections::BTreeSet;

use super::game::{Coord, ProofGame};
use crate::hypergraph::proof::checker::{Player, Turn};

/// The largest absolute value of a coordinate or a shift, which keeps their sums from overflowing.
const FARTHEST: i64 = 1 << 40;

/// The most stones of a win, the most spare stones, and the most stones of a turn. The checker
/// counts through a win stone by stone, so these must be small.
const LARGEST_COUNT: u64 = 1000;

/// The claim that the winner completes a placement within `moves` more stones, in every position
/// that fits this description.
#[derive(Clone)]
pub(crate) struct ZoneClaim {
    /// Whose turn it is.
    pub(crate) turn: Turn,
    pub(crate) moves: u64,
    /// How many stones the other player may have beyond `other`. The claim is then also that they
    /// complete no placement first. `None` is written `any`: they may have any number, and their
    /// placements do not count.
    pub(crate) spare: Option<u64>,
    /// Cells that the winner has.
    pub(crate) own: BTreeSet<Coord>,
    /// Cells that the other player may have.
    pub(crate) other: BTreeSet<Coord>,
    /// Cells that are empty.
    pub(crate) zone: BTreeSet<Coord>,
}

/// An entry that has been read but not checked.
pub(crate) struct WrittenEntry {
    pub(crate) claim: ZoneClaim,
    /// The winner's move, if the entry has one.
    pub(crate) cell: Option<Coord>,
    /// The earlier entries that this one rests on.
    pub(crate) citations: Vec<Citation>,
}

/// An earlier entry, turned and then shifted. It holds no copy of that entry's cells, since one
/// line may cite thousands of large entries.
pub(crate) struct Citation {
    /// The index of the entry, from 0.
    pub(crate) index: usize,
    /// How the entry is turned, as for [`Coord::turned`].
    kind: u8,
    shift: Coord,
}

impl WrittenEntry {
    /// Reads the entry on `line`, which comes after so many `earlier` ones.
    pub(crate) fn read(line: &str, game: &ProofGame, earlier: usize) -> Option<Self> {
        let parts: Vec<&str> = line.split('|').collect();
        let [head, own, other, zone, cell, next] = parts[..] else { return None };
        let head: Vec<&str> = head.split_ascii_whitespace().collect();
        let [turn, moves, spare] = head[..] else { return None };
        let claim = ZoneClaim {
            turn: read_turn(turn)?,
            moves: read_count(moves)?,
            spare: if spare == "any" { None } else { Some(read_count(spare)?) },
            own: read_cells(game, own)?,
            other: read_cells(game, other)?,
            zone: read_cells(game, zone)?,
        };

        let cells = read_cells(game, cell)?;
        if cells.len() > 1 {
            return None;
        }
        let mut citations = Vec::new();
        for word in next.split_ascii_whitespace() {
            citations.push(Citation::read(word, game, earlier)?);
        }
        Some(Self { claim, cell: cells.first().copied(), citations })
    }
}

impl Citation {
    /// Reads `N` or `N:KIND:X,Y`, where N is the number of one of so many `earlier` entries. Only
    /// the infinite board allows the second form, since every motion keeps its placements.
    fn read(word: &str, game: &ProofGame, earlier: usize) -> Option<Self> {
        let parts: Vec<&str> = word.split(':').collect();
        let (number, kind, shift) = match parts[..] {
            [number] => (number, 0, Coord::ORIGIN),
            [number, kind, shift] if game.size.is_none() => {
                (number, kind.parse().ok()?, read_point(shift)?)
            }
            _ => return None,
        };
        let number: usize = number.parse().ok()?;
        if !(1..=earlier).contains(&number) || kind >= 8 {
            return None;
        }
        Some(Self { index: number - 1, kind, shift })
    }

    /// Where this citation puts a cell of the entry that it cites.
    pub(crate) fn image(&self, cell: Coord) -> Coord {
        // The motion applies to cells as they are written, which is from 1.
        let written = cell.shifted(1, 1);
        let moved = written.turned(self.kind).shifted(self.shift.x, self.shift.y);
        moved.shifted(-1, -1)
    }
}

/// Reads a player and the stones left in their turn, such as `B2`.
fn read_turn(word: &str) -> Option<Turn> {
    let (player, stones_left) = word.split_at_checked(1)?;
    let turn = Turn { player: Player::read(player)?, stones_left: read_count(stones_left)? };
    (turn.stones_left > 0).then_some(turn)
}

fn read_count(word: &str) -> Option<u64> {
    let count = word.parse().ok()?;
    (count <= LARGEST_COUNT).then_some(count)
}

/// Reads `X,Y`.
fn read_point(word: &str) -> Option<Coord> {
    let (x, y) = word.split_once(',')?;
    let point = Coord { x: x.parse().ok()?, y: y.parse().ok()? };
    let allowed = -FARTHEST..=FARTHEST;
    (allowed.contains(&point.x) && allowed.contains(&point.y)).then_some(point)
}

/// Reads cells of the board, which are written as `X,Y` and counted from 1.
pub(crate) fn read_cells(game: &ProofGame, words: &str) -> Option<BTreeSet<Coord>> {
    let mut cells = BTreeSet::new();
    for word in words.split_ascii_whitespace() {
        let cell = read_point(word)?.shifted(-1, -1);
        if game.locate(cell) != Some(cell) {
            return None;
        }
        cells.insert(cell);
    }
    Some(cells)
}
