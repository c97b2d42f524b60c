//! Follows the strategies of a proof on a board of at most 128 cells. Every position here is as the
//! *strategist* sees it, who is the player that follows the strategy.
//!
//! A position is *covered* if the strategist is to move and knows what to do, or if the other player
//! is to move and every reply leads to a covered one. The strategist knows what to do where the
//! checker takes that to be so, and after that for as long as a guard holds.

use rustc_hash::FxHashMap;

use super::CHECKED;
use super::guards::{Siege, WallBook, preimage};
use crate::hypergraph::proof::checker::{
    BitPosition, Bitboard, Player, ProofResult, StrategyLine, Turn, UNLIMITED, attacker_of_walls,
    cells_of, is_subset,
};
use crate::search::{Decided, Guarantee, Pacer};

/// The walls and strategies of a proof.
pub(crate) struct StrategyBook {
    /// The game as the checker has read it.
    pub(super) board: Bitboard,
    /// Whether the strategy wins. Otherwise each one only stops the other player.
    pub(super) is_win: bool,
    pub(super) walls: WallBook,
    pub(super) tables: Vec<StrategyTable>,
}

/// The lines of one player's strategy. They are kept as text, which takes far less memory than their
/// guards would, and are read again when they are wanted.
pub(super) struct StrategyTable {
    pub(super) player: Player,
    pub(super) lines: Vec<String>,
    /// The index of the line for each position.
    listed: FxHashMap<[u128; 2], usize>,
    /// The position of each line that has a guard.
    guarded: Vec<BitPosition>,
}

/// What the strategist is promised, with the move that keeps it. The `cell` is the empty set in the
/// other player's turn, or if every move will do.
#[derive(Clone, Copy)]
pub(crate) struct BitInstruction {
    pub(crate) guarantee: Guarantee,
    pub(crate) cell: u128,
}

impl BitInstruction {
    fn holding(cell: u128) -> Self {
        Self { guarantee: Guarantee::NoLoss, cell }
    }
}

impl StrategyBook {
    /// Reads the `lines` between the `result` line and `end` of a true proof about `board`.
    pub(crate) fn read(lines: Vec<String>, board: Bitboard, result: ProofResult) -> Self {
        let mut walls = WallBook::default();
        let mut tables: Vec<StrategyTable> = Vec::new();
        let mut attacker = Player::Black;
        for text in lines {
            if let Some(player) = text.strip_prefix("strategy ") {
                tables.push(StrategyTable::new(Player::read(player).expect(CHECKED)));
            } else if let Some(table) = tables.last_mut() {
                table.add(text, &board, &walls);
            } else if let Some(player) = attacker_of_walls(&text) {
                attacker = player;
            } else {
                walls.add(text, attacker, &board);
            }
        }
        Self { board, is_win: matches!(result, ProofResult::Win { .. }), walls, tables }
    }

    /// Whether the result holds from the start, so that no strategy has a line.
    pub(super) fn lists_no_move(&self) -> bool {
        self.tables.iter().all(|table| table.lines.is_empty())
    }

    /// The strategy that the proof lists for `player`, if it lists one.
    pub(super) fn table_of(&self, player: Player) -> Option<&StrategyTable> {
        self.tables.iter().find(|table| table.player == player)
    }

    /// What the strategies promise the player who sees `position` in this `turn`, if they cover it.
    pub(crate) fn follow(
        &self,
        position: BitPosition,
        turn: Turn,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<BitInstruction>> {
        let board = &self.board;
        if let Some(table) = self.table_of(position.player) {
            return StrategyFollower { book: self, board, table, pacer }.follow(position, turn);
        }
        // The second player's draw from the empty board can serve the first player too.
        let second = board.turns.first.player.other();
        let can_be_stolen =
            !self.is_win && board.allows_stealing() && board.turns.alternates_from(turn);
        match self.table_of(second) {
            Some(table) if can_be_stolen => {
                // The thief plays the part of the table's player.
                let position = BitPosition { player: second, ..position };
                let turn = Turn { player: turn.player.other(), ..turn };
                StrategyFollower { book: self, board, table, pacer }.steal(position, turn)
            }
            _ => Ok(None),
        }
    }
}

impl StrategyTable {
    fn new(player: Player) -> Self {
        Self { player, lines: Vec::new(), listed: FxHashMap::default(), guarded: Vec::new() }
    }

    fn add(&mut self, text: String, board: &Bitboard, walls: &WallBook) {
        let index = self.lines.len();
        self.lines.push(text);
        let line = self.line(index, board, walls);
        self.listed.insert(line.position.stones(), index);
        if line.guard.is_some() {
            self.guarded.push(line.position);
        }
    }

    /// The line of this `index`, from 0.
    pub(super) fn line(&self, index: usize, board: &Bitboard, walls: &WallBook) -> StrategyLine {
        StrategyLine::read(&self.lines[index], self.player, board, &walls.positions).expect(CHECKED)
    }
}

/// Looks positions up in one strategy.
struct StrategyFollower<'a, 's> {
    book: &'a StrategyBook,
    board: &'a Bitboard,
    table: &'a StrategyTable,
    pacer: &'a mut Pacer<'s>,
}

impl StrategyFollower<'_, '_> {
    /// What the strategy promises in an unfinished `position`, if that is covered.
    fn follow(&mut self, position: BitPosition, turn: Turn) -> Decided<Option<BitInstruction>> {
        if turn.player == self.table.player {
            return self.own_turn(position, turn);
        }
        // One look at the guards is much quicker than one for each reply.
        if let Some(held) = self.guarded(position, turn)? {
            return Ok(Some(held));
        }
        let guarantee = self.worst_reply(position, turn, self.board.all)?;
        Ok(guarantee.map(|guarantee| BitInstruction { guarantee, cell: 0 }))
    }

    /// What the first player is promised by the second player's strategy, as in the fact *strategy
    /// stealing*: they play anywhere, and then go on as if one of their stones were not there.
    fn steal(&mut self, position: BitPosition, turn: Turn) -> Decided<Option<BitInstruction>> {
        if turn.player == self.table.player {
            if position.occupied() == 0 {
                return Ok(Some(BitInstruction::holding(0)));
            }
            if let Some(win) = self.win_in_this_turn(position, turn) {
                return Ok(Some(win));
            }
        }
        for extra in cells_of(position.own) {
            let imagined = BitPosition { own: position.own & !extra, ..position };
            if let Some(found) = self.follow(imagined, turn)? {
                // If the strategy calls for the extra stone, any move is the new extra one.
                return Ok(Some(BitInstruction::holding(found.cell & !extra)));
            }
        }
        Ok(None)
    }

    /// The weakest promise that the rest of the other player's turn can lead to, unless it can lead
    /// to a position that is not covered. By the fact *order within a turn*, their next stone need
    /// be tried only on the cells of `later`.
    fn worst_reply(
        &mut self,
        position: BitPosition,
        turn: Turn,
        later: u128,
    ) -> Decided<Option<Guarantee>> {
        self.pacer.add(self.board.most_placements())?;
        if self.board.is_won(position.swapped()) {
            return Ok(None);
        }
        if position.occupied() == self.board.all {
            return Ok((!self.book.is_win).then_some(Guarantee::NoLoss));
        }
        if turn.player == self.table.player {
            return Ok(self.own_turn(position, turn)?.map(|found| found.guarantee));
        }
        let mut worst = Guarantee::WinWithin(0);
        let mut later = later & !position.occupied();
        for reply in cells_of(later) {
            later ^= reply;
            match self.worst_reply(
                position.with_other(reply),
                self.board.turns.next(turn),
                later,
            )? {
                Some(guarantee) => worst = worst.max(guarantee),
                None => return Ok(None),
            }
        }
        Ok(Some(worst))
    }

    /// What the strategist, who is to move, should do.
    fn own_turn(&mut self, position: BitPosition, turn: Turn) -> Decided<Option<BitInstruction>> {
        if let Some(win) = self.win_in_this_turn(position, turn) {
            return Ok(Some(win));
        }
        if let Some(listed) = self.listed(position, turn)? {
            return Ok(Some(listed));
        }
        self.guarded(position, turn)
    }

    /// The quickest win that the stones of this turn are enough for, if there is one.
    fn win_in_this_turn(&self, position: BitPosition, turn: Turn) -> Option<BitInstruction> {
        let need = self.board.needs(position).min_by_key(|need| need.count_ones())?;
        let stones = u64::from(need.count_ones());
        if stones > turn.stones_left {
            return None;
        }
        let cell = cells_of(need).next()?;
        Some(BitInstruction { guarantee: Guarantee::WinWithin(stones), cell })
    }

    /// The quickest line for `position` or a symmetric one.
    fn listed(&mut self, position: BitPosition, turn: Turn) -> Decided<Option<BitInstruction>> {
        // The checker takes the turn of a line from the number of its stones. So a line says nothing
        // of the same stones in another turn, or of fewer stones than the start has.
        let stones = position.occupied().count_ones();
        if stones < self.board.start.occupied().count_ones() || turn != self.board.turn_in(position)
        {
            return Ok(None);
        }

        let mut quickest: Option<BitInstruction> = None;
        for map in &self.board.symmetries {
            self.pacer.add(stones as usize + 1)?;
            let Some(&index) = self.table.listed.get(&position.image(map).stones()) else {
                continue;
            };
            let line = self.table.line(index, self.board, &self.book.walls);
            let guarantee = match line.moves {
                _ if !self.book.is_win => Guarantee::NoLoss,
                UNLIMITED => Guarantee::Win,
                moves => Guarantee::WinWithin(moves),
            };
            if quickest.is_none_or(|quickest| guarantee < quickest.guarantee) {
                quickest = Some(BitInstruction { guarantee, cell: preimage(map, line.cell) });
            }
        }
        Ok(quickest)
    }

    /// How the strategist of a draw stops the other player by blocking alone: because that player's
    /// needs are too light, or by the guard of a line that play has passed.
    fn guarded(&mut self, position: BitPosition, turn: Turn) -> Decided<Option<BitInstruction>> {
        if self.book.is_win {
            return Ok(None);
        }
        let threats: Vec<u128> = self.board.needs(position.swapped()).collect();
        if threats.is_empty() {
            return Ok(Some(BitInstruction::holding(0)));
        }
        // Each argument below answers one stone with one.
        let may_reply = turn.player == self.table.player;
        if !self.board.turns.has_single_stones() || (turn.stones_left > 1 && !may_reply) {
            return Ok(None);
        }
        if let Some(owed) = Siege::new(position, may_reply).against_light_needs(&threats) {
            return Ok(Some(BitInstruction::holding(owed)));
        }

        for map in &self.board.symmetries {
            self.pacer.add(self.table.guarded.len())?;
            let seen = position.image(map);
            for earlier in &self.table.guarded {
                if !is_subset(earlier.own, seen.own) || !is_subset(earlier.other, seen.other) {
                    continue;
                }
                let walls = &self.book.walls;
                let line = self.table.line(self.table.listed[&earlier.stones()], self.board, walls);
                let siege = Siege::new(seen, may_reply);
                if let Some(owed) = walls.follow_line(&line, siege, self.board, self.pacer)? {
                    return Ok(Some(BitInstruction::holding(preimage(map, owed))));
                }
            }
        }
        Ok(None)
    }
}
