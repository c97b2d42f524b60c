//! One player's strategy on a board of at most 128 cells. That player is the *strategist*, and
//! every position here is as they see it.
//!
//! Each line says what to play in one position. A line is checked by trying every reply to its
//! move, which must lead to an end or to another line. That other line has more stones, so by
//! induction on the empty cells, checking the lines one by one proves them all.
//!
//! In a win, the line `../.. a1 2` says to play `a1` on that board and win within 2 stones. In a
//! draw, a line may end with a *guard*, as in `a2-a3 #7`: pairs of cells and perhaps a wall, which
//! together block the other player for good. A *need* is the empty cells of a placement that is
//! still open to a player.
//!
//! Each *fact* that a comment names is proved on the book's page "How the solvers work".

use rustc_hash::FxHashMap;

use super::bitboard::{BitPosition, Bitboard, cells_of, weighs_less_than_one};
use super::deadline::Deadline;
use super::strategy_line::{StrategyLine, WrittenGuard};
use super::turns::{Player, Turn};
use super::walls::CheckedWalls;
use super::{LineError, ProofError, UNLIMITED};

/// What a strategy must achieve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StrategyGoal {
    /// The strategist wins, and places no more than so many stones.
    Win { within: u64 },
    /// The other player does not win.
    NotLose,
}

/// What is remembered of the line for a position.
struct ListedMove {
    line: usize,
    cell: u128,
    /// The most stones that the win takes, this one included.
    moves: u64,
    /// Whether a guard has been seen to hold after the move, so that no reply need be tried.
    is_guarded: bool,
}

/// A strategy that is being checked.
pub(super) struct CheckedStrategy<'a> {
    board: &'a Bitboard,
    walls: &'a CheckedWalls<'a>,
    deadline: &'a Deadline<'a>,
    strategist: Player,
    goal: StrategyGoal,
    listed: FxHashMap<[u128; 2], ListedMove>,
}

impl<'a> CheckedStrategy<'a> {
    /// A strategy with no lines yet.
    pub(super) fn new(
        board: &'a Bitboard,
        walls: &'a CheckedWalls<'a>,
        strategist: Player,
        goal: StrategyGoal,
        deadline: &'a Deadline<'a>,
    ) -> Self {
        Self { board, walls, deadline, strategist, goal, listed: FxHashMap::default() }
    }

    /// Adds the line of this `number`. Its guard is checked now, and its move once all the lines are
    /// there.
    pub(super) fn add(&mut self, line: StrategyLine, number: usize) -> Result<(), LineError> {
        let StrategyLine { position, cell, moves, guard } = line;
        if let Some(guard) = &guard {
            self.check_guard(position, cell, guard)?;
        }
        let listed = ListedMove { line: number, cell, moves, is_guarded: guard.is_some() };
        if self.listed.insert(position.stones(), listed).is_some() {
            return Err(LineError::Repeated);
        }
        Ok(())
    }

    /// Checks that `guard` stops the other player for good after the strategist's stone on `cell`.
    fn check_guard(
        &self,
        position: BitPosition,
        cell: u128,
        guard: &WrittenGuard,
    ) -> Result<(), LineError> {
        // A guard only blocks, and it answers one stone with one.
        let next_turn = self.board.turns.next(self.board.turn_in(position));
        if self.goal != StrategyGoal::NotLose || !self.board.turns.alternates_from(next_turn) {
            return Err(LineError::BadGuard);
        }
        let after = position.with_own(cell);
        self.walls.check_guard(guard, after.occupied(), self.board.needs(after.swapped()))
    }

    /// Checks that the starting position leads to an end or to a line.
    pub(super) fn check_the_start(&self) -> Result<(), LineError> {
        let start = self.board.start.seen_by(self.strategist);
        let moves = match self.goal {
            StrategyGoal::Win { within } => within,
            StrategyGoal::NotLose => UNLIMITED,
        };
        self.check_position(start, self.board.turns.first, moves, self.board.all)
    }

    /// Checks that the move of each line leads to an end or to another line.
    pub(super) fn check_each_move(&self) -> Result<(), ProofError> {
        for (&[own, other], listed) in &self.listed {
            let position = BitPosition { player: self.strategist, own, other };
            self.check_move(position, listed).map_err(|error| error.on_line(listed.line))?;
        }
        Ok(())
    }

    /// Checks that the move of one line is legal, and that every reply to it is dealt with. A guard
    /// has shown that already.
    fn check_move(&self, position: BitPosition, listed: &ListedMove) -> Result<(), LineError> {
        if listed.cell & position.occupied() != 0 {
            return Err(LineError::OnAStone);
        }
        if listed.moves == 0 {
            return Err(LineError::NoMoves);
        }
        if listed.is_guarded {
            return Ok(());
        }
        let turn = self.board.turns.next(self.board.turn_in(position));
        let moves = if listed.moves == UNLIMITED { UNLIMITED } else { listed.moves - 1 };
        self.check_position(position.with_own(listed.cell), turn, moves, self.board.all)
    }

    /// Checks that whatever the other player does in the rest of their turn, the game ends well or
    /// the strategist knows what to do. The strategist has `moves` stones left for a win.
    ///
    /// By the fact *order within a turn*, the stones of a turn need be tried only in reading order.
    /// So the other player's next stone is tried only on the cells of `later`.
    fn check_position(
        &self,
        position: BitPosition,
        turn: Turn,
        moves: u64,
        later: u128,
    ) -> Result<(), LineError> {
        self.deadline.spend(self.board.most_placements())?;
        if self.has_ended_well(position)? {
            return Ok(());
        }
        if turn.player == self.strategist {
            return self.check_own_turn(position, turn, moves);
        }
        let mut later = later & !position.occupied();
        for reply in cells_of(later) {
            later ^= reply;
            self.check_position(
                position.with_other(reply),
                self.board.turns.next(turn),
                moves,
                later,
            )?;
        }
        Ok(())
    }

    /// Whether the game has ended as the goal asks. It is an error if it has ended otherwise.
    fn has_ended_well(&self, position: BitPosition) -> Result<bool, LineError> {
        let has_won = self.board.is_won(position);
        let has_lost = self.board.is_won(position.swapped());
        let is_full = position.occupied() == self.board.all;
        let has_missed_the_win = is_full && !has_won && self.goal != StrategyGoal::NotLose;
        if has_lost || has_missed_the_win {
            let board = self.board.names.write_position(position);
            return Err(LineError::Lost { board });
        }
        Ok(has_won || is_full)
    }

    /// Checks that the strategist, who is to move, knows what to do.
    fn check_own_turn(
        &self,
        position: BitPosition,
        turn: Turn,
        moves: u64,
    ) -> Result<(), LineError> {
        if self.can_win_with(position, turn.stones_left.min(moves)) {
            return Ok(());
        }
        if self.goal == StrategyGoal::NotLose && self.is_safe(position, turn) {
            return Ok(());
        }
        if self.is_listed(position, moves)? {
            return Ok(());
        }
        Err(LineError::Missing { board: self.board.names.write_position(position) })
    }

    /// Whether the strategist can complete a placement with so many `stones` in a row.
    fn can_win_with(&self, position: BitPosition, stones: u64) -> bool {
        let is_in_reach = |need: u128| u64::from(need.count_ones()) <= stones;
        self.board.needs(position).any(is_in_reach)
    }

    /// Whether the strategist, who is to move, can stop the other player with no more help. With
    /// one stone a turn, the bound of Erdős and Selfridge shows that. Otherwise the other player
    /// must have no open placement.
    fn is_safe(&self, position: BitPosition, turn: Turn) -> bool {
        let mut threats = self.board.needs(position.swapped());
        if self.board.turns.alternates_from(turn) {
            weighs_less_than_one(threats)
        } else {
            threats.next().is_none()
        }
    }

    /// Whether `position` or a symmetric one has a line that takes no more than `moves`. The
    /// identity is among the symmetries.
    fn is_listed(&self, position: BitPosition, moves: u64) -> Result<bool, LineError> {
        for map in &self.board.symmetries {
            self.deadline.spend(position.occupied().count_ones() as usize)?;
            let listed = self.listed.get(&position.image(map).stones());
            if listed.is_some_and(|listed| listed.moves <= moves) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
