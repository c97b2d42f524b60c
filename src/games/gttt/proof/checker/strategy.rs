//! One player's strategy on a board of at most 128 cells.

use rustc_hash::FxHashMap;

use super::bitboard::{Bitboard, Stones, bits, image, is_light};
use super::game::{Game, Turn};
use super::walls::Walls;
use super::{Fault, Flaw, Player, other};

/// What the strategist does in one position.
struct Entry {
    line: usize,
    cell: u128,
    /// The most stones that the win takes, this one included.
    moves: u64,
    /// Whether a guard ends the line here.
    is_guarded: bool,
}

/// A way for one player to win, or at least not to lose. In its [`Stones`], theirs come first.
pub(super) struct Strategy<'a> {
    game: &'a Game,
    board: &'a Bitboard<'a>,
    walls: &'a Walls<'a>,
    player: Player,
    must_win: bool,
    symmetries: Vec<Vec<u128>>,
    entries: FxHashMap<Stones, Entry>,
}

impl<'a> Strategy<'a> {
    /// One with no entries yet.
    pub(super) fn new(walls: &'a Walls<'a>, player: Player, must_win: bool) -> Self {
        let (board, entries) = (&walls.board, FxHashMap::default());
        Self {
            game: board.game,
            board,
            walls,
            player,
            must_win,
            symmetries: board.symmetries(),
            entries,
        }
    }

    /// Adds `BOARD CELL [MOVES | GUARD]`; `None` if it cannot be read.
    pub(super) fn add(&mut self, text: &str, line: usize) -> Option<Result<(), Flaw>> {
        let (rows, rest) = text.split_once(char::is_whitespace)?;
        let (cell, rest) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
        let ((own, theirs), cell) = (self.board.read(rows, self.player)?, self.board.cell(cell)?);
        let (moves, is_guarded) =
            rest.trim().parse().map_or((u64::MAX, !rest.is_empty()), |moves| (moves, false));
        if is_guarded {
            let holds = self
                .walls
                .guard(rest)?
                .holds(own | theirs | cell, self.board.needs((theirs, own | cell)));
            let is_plain = self.game.is_plain(self.game.next(self.turn((own, theirs))));
            if self.must_win || !is_plain || !holds {
                return Some(Err(Flaw::BadPairs));
            }
        }
        let earlier = self.entries.insert((own, theirs), Entry { line, cell, moves, is_guarded });
        Some(earlier.map_or(Ok(()), |_| Err(Flaw::Repeated)))
    }

    /// Whose turn it is, which follows from the number of stones.
    fn turn(&self, (own, theirs): Stones) -> Turn {
        let placed = self.game.setup.len()..(own | theirs).count_ones() as usize;
        placed.fold(self.game.first, |turn, _| self.game.next(turn))
    }

    /// Checks that it works from the game's start, `within` so many stones, and puts the start's
    /// faults on the line `heading`. Each entry leads only to entries with more stones, so checking
    /// them one by one proves them all.
    pub(super) fn check(&self, heading: usize, within: u64) -> Result<(), Fault> {
        let setup = self.game.setup.iter().map(|(&cell, &player)| (cell, player));
        let start = self.board.stones(setup, self.player);
        self.holds(start, self.game.first, within, self.board.all)
            .map_err(|flaw| (heading, flaw))?;
        for (&(own, theirs), Entry { line, cell, moves, is_guarded }) in &self.entries {
            let (after, turn) = ((own | cell, theirs), self.game.next(self.turn((own, theirs))));
            if cell & (own | theirs) != 0 || *moves == 0 {
                return Err((*line, Flaw::Illegal));
            } else if !is_guarded {
                let left = if *moves == u64::MAX { *moves } else { moves - 1 };
                self.holds(after, turn, left, self.board.all).map_err(|flaw| (*line, flaw))?;
            }
        }
        Ok(())
    }

    /// Whether the game has ended well for the strategist; an error if it has ended badly.
    fn is_over(&self, (own, theirs): Stones) -> Result<bool, Flaw> {
        let has_won = |player, own, theirs| {
            self.game.can_win(player) && self.board.needs((own, theirs)).any(|need| need == 0)
        };
        let (won, full) = (has_won(self.player, own, theirs), own | theirs == self.board.all);
        if has_won(other(self.player), theirs, own) || (full && self.must_win && !won) {
            return Err(Flaw::Lost(self.board.rows((own, theirs), self.player)));
        }
        Ok(won || full)
    }

    /// Whether the claim holds here, with `moves` stones left for a win. The order of a turn's
    /// stones does not matter, so the opponent's next is tried only on the `later` cells.
    fn holds(
        &self,
        (own, theirs): Stones,
        turn: Turn,
        moves: u64,
        later: u128,
    ) -> Result<(), Flaw> {
        if self.is_over((own, theirs))? {
            Ok(())
        } else if turn.0 == self.player {
            self.own_turn((own, theirs), turn, moves)
        } else {
            bits(later & !(own | theirs)).try_for_each(|reply| {
                self.holds((own, theirs | reply), self.game.next(turn), moves, later & !(reply - 1))
            })
        }
    }

    fn own_turn(&self, (own, theirs): Stones, turn: Turn, moves: u64) -> Result<(), Flaw> {
        let wins_at_once = || {
            self.game.can_win(self.player)
                && self
                    .board
                    .needs((own, theirs))
                    .any(|need| u64::from(need.count_ones()) <= turn.1.min(moves))
        };
        let threats = || self.board.needs((theirs, own));
        let is_safe = || {
            if self.game.is_plain(turn) { is_light(threats()) } else { threats().next().is_none() }
        };
        let is_listed = || {
            self.symmetries
                .iter()
                .filter_map(|map| self.entries.get(&(image(map, own), image(map, theirs))))
                .any(|entry| entry.moves <= moves)
        };
        if wins_at_once() || (!self.must_win && is_safe()) || is_listed() {
            Ok(())
        } else {
            Err(Flaw::Missing(self.board.rows((own, theirs), self.player)))
        }
    }
}
