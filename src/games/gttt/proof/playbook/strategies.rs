//! Follows the strategies of a proof on a board of at most 128 cells. Every position here is as the
//! *strategist* sees it, who is the player that follows the strategy.
//!
//! A position is *covered* if the strategist is to move and knows what to do, or if the other player
//! is to move and every reply leads to a covered one. The strategist knows what to do where the
//! checker takes that to be so, and after that for as long as a guard holds.

use rustc_hash::FxHashMap;

use super::super::checker::{
    BitPosition, Bitboard, CellMap, Deadline, Player, ProofGame, ProofResult, StrategyLine, Turn,
    UNLIMITED, cells_of, is_subset,
};
use super::guards::{Siege, WallBook, preimage};
use super::position::{CoordPosition, coord_of};
use super::{CHECKED, Instruction};
use crate::search::{Decided, Guarantee, Pacer};
use crate::syntax::Cell;

/// The walls and strategies of a proof.
pub(super) struct StrategyBook {
    /// Whether the strategy wins. Otherwise each one only stops the other player.
    pub(super) is_win: bool,
    pub(super) walls: WallBook,
    pub(super) tables: Vec<StrategyTable>,
    /// The symmetries that the checker used, with the identity first.
    symmetries: Vec<CellMap>,
}

/// The lines of one player's strategy. They are kept as text, which takes far less memory than their
/// guards would, and are read again when they are wanted.
pub(super) struct StrategyTable {
    pub(super) player: Player,
    pub(super) lines: Vec<String>,
    /// The index of the line for each position.
    listed: FxHashMap<BitPosition, usize>,
    /// The position of each line that has a guard.
    guarded: Vec<BitPosition>,
}

/// What the strategist is promised, with the move that keeps it. The `cell` is the empty set in the
/// other player's turn, or if every move will do.
#[derive(Clone, Copy)]
struct BitInstruction {
    guarantee: Guarantee,
    cell: u128,
}

impl BitInstruction {
    fn holding(cell: u128) -> Self {
        Self { guarantee: Guarantee::NoLoss, cell }
    }
}

/// The cell of `board` that a set of one stands for.
pub(super) fn cell_of_bit(bit: u128, board: &Bitboard<'_>) -> Cell {
    Cell::from_index(bit.trailing_zeros() as usize, board.size.width as usize)
}

impl StrategyBook {
    /// Reads the `lines` from `walls`, or else from the first `strategy`, to before `end`.
    pub(super) fn read(lines: Vec<String>, rules: &ProofGame, result: ProofResult) -> Self {
        let board = Bitboard::new(rules).expect(CHECKED);
        let Ok(symmetries) = board.symmetries(&Deadline::new(&|| false)) else {
            unreachable!("only a deadline can stop the search for symmetries");
        };
        let mut book = Self {
            is_win: matches!(result, ProofResult::Win { .. }),
            walls: WallBook::default(),
            tables: Vec::new(),
            symmetries,
        };
        for text in lines {
            if let Some(player) = text.strip_prefix("strategy ") {
                book.tables.push(StrategyTable::new(Player::read(player).expect(CHECKED)));
            } else if let Some(table) = book.tables.last_mut() {
                table.add(text, &board, &book.walls);
            } else if text != "walls" {
                book.walls.add(text, &board);
            }
        }
        book
    }

    /// Whether the result holds from the start, so that no strategy has a line.
    pub(super) fn lists_no_move(&self) -> bool {
        self.tables.iter().all(|table| table.lines.is_empty())
    }

    /// The strategy that the proof lists for `player`, if it lists one.
    pub(super) fn table_of(&self, player: Player) -> Option<&StrategyTable> {
        self.tables.iter().find(|table| table.player == player)
    }

    /// What the strategies promise `player` in `position`, if they cover it.
    pub(super) fn follow(
        &self,
        rules: &ProofGame,
        position: &CoordPosition,
        player: Player,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<Instruction>> {
        let board = &Bitboard::new(rules).expect(CHECKED);
        let stones = board.position(position.stones.clone(), player);
        let found = if let Some(table) = self.table_of(player) {
            StrategyFollower { book: self, board, table, pacer }.follow(stones, position.turn)?
        } else if self.can_be_stolen(rules) && rules.alternates_from(position.turn) {
            let table = &self.tables[0];
            // The thief plays the part of the table's player.
            let turn = Turn { player: position.turn.player.other(), ..position.turn };
            StrategyFollower { book: self, board, table, pacer }.steal(stones, turn)?
        } else {
            None
        };
        Ok(found.map(|BitInstruction { guarantee, cell }| {
            let cell = cells_of(cell).next().map(|bit| coord_of(cell_of_bit(bit, board)));
            Instruction { guarantee, cell }
        }))
    }

    /// Whether the one strategy is a draw for the second player from the empty board of the strong
    /// game, which the first player can then use too.
    fn can_be_stolen(&self, rules: &ProofGame) -> bool {
        let is_for_the_second = self.tables[0].player != rules.first_turn.player;
        !self.is_win && !rules.is_weak && rules.is_fresh() && is_for_the_second
    }
}

impl StrategyTable {
    fn new(player: Player) -> Self {
        Self { player, lines: Vec::new(), listed: FxHashMap::default(), guarded: Vec::new() }
    }

    fn add(&mut self, text: String, board: &Bitboard<'_>, walls: &WallBook) {
        let index = self.lines.len();
        self.lines.push(text);
        let line = self.line(index, board, walls);
        self.listed.insert(line.position, index);
        if line.guard.is_some() {
            self.guarded.push(line.position);
        }
    }

    /// The line of this `index`, from 0.
    pub(super) fn line(
        &self,
        index: usize,
        board: &Bitboard<'_>,
        walls: &WallBook,
    ) -> StrategyLine {
        StrategyLine::read(&self.lines[index], self.player, board, &walls.positions).expect(CHECKED)
    }
}

/// Looks positions up in one strategy.
struct StrategyFollower<'a, 's> {
    book: &'a StrategyBook,
    board: &'a Bitboard<'a>,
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
        self.pacer.add(self.board.placements.len())?;
        let rules = self.board.game;
        let other = self.table.player.other();
        if rules.can_win(other) && self.board.needs(position.swapped()).any(|need| need == 0) {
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
            match self.worst_reply(position.with_other(reply), rules.next(turn), later)? {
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
        if stones > turn.stones_left || !self.board.game.can_win(self.table.player) {
            return None;
        }
        let cell = cells_of(need).next()?;
        Some(BitInstruction { guarantee: Guarantee::WinWithin(stones), cell })
    }

    /// The quickest line for `position` or a symmetric one.
    fn listed(&mut self, position: BitPosition, turn: Turn) -> Decided<Option<BitInstruction>> {
        // The checker takes the turn of a line from the number of its stones. So a line says nothing
        // of the same stones in another turn, or of fewer stones than the start has.
        let rules = self.board.game;
        let stones = position.occupied().count_ones() as usize;
        if stones < rules.setup.len() || turn != rules.turn_with(stones) {
            return Ok(None);
        }

        let mut quickest: Option<BitInstruction> = None;
        for map in &self.book.symmetries {
            self.pacer.add(stones + 1)?;
            let Some(&index) = self.table.listed.get(&image(map, position)) else { continue };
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
        if self.board.game.stones_per_turn > 1 || (turn.stones_left > 1 && !may_reply) {
            return Ok(None);
        }
        if let Some(owed) = Siege::new(position, may_reply).against_light_needs(&threats) {
            return Ok(Some(BitInstruction::holding(owed)));
        }

        for map in &self.book.symmetries {
            self.pacer.add(self.table.guarded.len())?;
            let seen = image(map, position);
            for earlier in &self.table.guarded {
                if !is_subset(earlier.own, seen.own) || !is_subset(earlier.other, seen.other) {
                    continue;
                }
                let walls = &self.book.walls;
                let line = self.table.line(self.table.listed[earlier], self.board, walls);
                let siege = Siege::new(seen, may_reply);
                if let Some(owed) = walls.follow_line(&line, siege, self.board, self.pacer)? {
                    return Ok(Some(BitInstruction::holding(preimage(map, owed))));
                }
            }
        }
        Ok(None)
    }
}

/// The position in which each stone of `position` stands on its image under `map`.
fn image(map: &CellMap, position: BitPosition) -> BitPosition {
    BitPosition { own: map.image(position.own), other: map.image(position.other) }
}
