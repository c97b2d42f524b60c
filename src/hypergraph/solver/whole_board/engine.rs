//! Answers questions about the positions of one board: who wins, how soon, and by which moves.
//!
//! The *attacker* is the player whose win is in question. In the *weak* game the defender only
//! blocks, and in the *strong* game they can win too. A player's *family* has a *set* for each
//! placement that is still open to them, which is its empty cells, and the search sees nothing else
//! of a position. A *share* is the nodes that each thread may search in one try.

use std::iter::successors;

use super::table::{Attempt, EngineTable, Method, Report};
use super::{Hypergraph, SearchRounds, WinQuestion};
use crate::hypergraph::solver::tree_search::{
    CellWeights, Families, MOST_CELLS, TableBits, UNLIMITED, family,
};
use crate::hypergraph::{TurnState, messages};
use crate::search::{Decided, Pacer, Search, Undecided, positions_in_words};
use crate::text::{Text, text};

/// The nodes that each thread gets for a first try.
pub(super) const FIRST_SHARE: u64 = 1 << 9;

/// A share grows no further than this, since the table can grow only between two tries.
pub(super) const LARGEST_SHARE: u64 = 1 << 24;

/// The solver of the positions of one game. A set of its board's cells is a `B`.
pub(crate) struct WholeBoardEngine<'a, B = u128> {
    pub(crate) board: Hypergraph<B>,
    /// The table, which is there until the engine is dropped and leaves it for the next search.
    table: Option<EngineTable>,
    /// The bytes to which the table may grow.
    pub(crate) memory: usize,
    search: &'a Search,
    /// Counts the work that is done between searches. A proof asks many questions that are each too
    /// small to look at the clock.
    pub(crate) pacer: Pacer<'a>,
    /// The nodes that this engine has searched.
    pub(crate) nodes: u64,
    /// The last of the board's parts that an attacker was shown to be unable to make.
    pub(crate) stopping_part: Option<usize>,
    /// For Black and for White, the last question that was deepened, and the moves within which it
    /// has no win.
    bounds: [Option<(WinQuestion<B>, u32)>; 2],
}

impl<'a, B: TableBits> WholeBoardEngine<'a, B> {
    /// No win takes more moves. A board of more cells than this has one stone a turn.
    pub(crate) const MOST_MOVES: u32 = MOST_CELLS as u32;

    pub(crate) fn new(board: Hypergraph<B>, search: &'a Search) -> Self {
        Self {
            table: Some(EngineTable::take(board.cell_count(), search)),
            board,
            memory: search.memory(),
            search,
            pacer: Pacer::new(search),
            nodes: 0,
            stopping_part: None,
            bounds: [None; 2],
        }
    }

    /// Whether the attacker wins at all.
    pub(crate) fn wins(&mut self, question: WinQuestion<B>) -> Decided<bool> {
        self.wins_within(question, UNLIMITED)
    }

    /// Whether the attacker wins within `most` moves of their own, where either answer is likely.
    pub(crate) fn wins_within(&mut self, question: WinQuestion<B>, most: u32) -> Decided<bool> {
        // Along a line of play, the table often has the answer.
        if most == UNLIMITED
            && let Some(wins) = self.attempt(question, UNLIMITED, FIRST_SHARE)?
        {
            return Ok(wins);
        }
        let mut rounds = SearchRounds::new(question, most);
        loop {
            if let Some(wins) = rounds.next(self)? {
                return Ok(wins);
            }
        }
    }

    /// The moves within which the attacker has been shown to have no win, if `question` is the last
    /// one about them that was deepened.
    pub(crate) fn no_win_within(&self, question: WinQuestion<B>) -> Option<u32> {
        let (asked, moves) = self.bounds[question.player as usize]?;
        (asked == question).then_some(moves)
    }

    pub(super) fn note_no_win_within(&mut self, question: WinQuestion<B>, moves: u32) {
        if question.part.is_none() && self.no_win_within(question) < Some(moves) {
            self.bounds[question.player as usize] = Some((question, moves));
        }
    }

    /// Adds to `why` how long any win must be. A search that runs out of its budget then still tells
    /// the user what it has shown.
    pub(super) fn with_bound(&self, why: Undecided, question: WinQuestion<B>) -> Undecided {
        let Some(moves) = self.no_win_within(question) else { return why };
        why.knowing(&text!(
            "proved so far: no win takes {moves} moves or fewer",
            "ここまでの証明: {moves} 手以内の勝ちはありません"
        ))
    }

    /// Whether the attacker wins within `moves`, by one search with just that limit. It suits a
    /// caller who knows about how long the win is, and so has no use for the deepening of
    /// `wins_within`.
    pub(crate) fn wins_with_limit(
        &mut self,
        question: WinQuestion<B>,
        moves: u32,
    ) -> Decided<bool> {
        let [ours, theirs] = &self.families(question, moves);
        self.settle(Families { ours, theirs }, moves, question.turn)
    }

    /// Whether the defender can stop the attacker, where that is the likely answer.
    pub(crate) fn holds(&mut self, question: WinQuestion<B>) -> Decided<bool> {
        Ok(!self.wins_with_limit(question, UNLIMITED)?)
    }

    /// The fewest moves in which the attacker wins, given that they do.
    pub(crate) fn length(&mut self, question: WinQuestion<B>) -> Decided<u32> {
        let mut moves = 0;
        while moves < UNLIMITED && !self.wins_with_limit(question, moves)? {
            self.note_no_win_within(question, moves);
            moves += 1;
        }
        Ok(moves)
    }

    /// Does as [`Self::length`] does, if `share` nodes on each thread are enough for each limit on moves.
    pub(crate) fn attempt_length(
        &mut self,
        question: WinQuestion<B>,
        share: u64,
    ) -> Decided<Option<u32>> {
        for moves in 0..UNLIMITED {
            let mut tries =
                successors(Some(FIRST_SHARE), |&last| (last < share).then_some(4 * last));
            let answer = tries.find_map(|share| self.attempt(question, moves, share).transpose());
            match answer.transpose()? {
                Some(true) => return Ok(Some(moves)),
                Some(false) => {}
                None => break,
            }
        }
        Ok(None)
    }

    /// Does as [`Self::length`] does, and says who wins even if the length is left undecided.
    pub(crate) fn length_of_known_win(&mut self, question: WinQuestion<B>) -> Decided<u32> {
        let known = messages::win_of_unknown_length(question.player);
        self.length(question).map_err(|why| self.with_bound(why.knowing(&known), question))
    }

    /// Whether the attacker wins within `moves`, if `share` nodes on each thread are enough to
    /// tell.
    pub(crate) fn attempt(
        &mut self,
        question: WinQuestion<B>,
        moves: u32,
        share: u64,
    ) -> Decided<Option<bool>> {
        let [ours, theirs] = &self.families(question, moves);
        self.attempt_on(Families { ours, theirs }, moves, question.turn, share)
    }

    /// The attacker's family and the defender's, as far as they matter within `moves`.
    fn families(&self, question: WinQuestion<B>, moves: u32) -> [Vec<B>; 2] {
        let WinQuestion { player, attacker, defender, turn, is_strong, .. } = question;
        let ours = family::of(self.board.sets_wanted(question), attacker, defender, moves);
        if !is_strong {
            return [ours, Vec::new()];
        }
        let their_sets = self.board.sets_of(player.other());
        let theirs = family::of(their_sets, defender, attacker, turn.replies(moves));
        [ours, theirs]
    }

    /// Whether the attacker wins within `moves`. It tries with ever larger shares of nodes, and the
    /// table grows between them.
    fn settle(&mut self, sets: Families<'_, B>, moves: u32, turn: TurnState) -> Decided<bool> {
        let mut share = FIRST_SHARE;
        loop {
            if let Some(wins) = self.attempt_on(sets, moves, turn, share)? {
                return Ok(wins);
            }
            share = (4 * share).min(LARGEST_SHARE);
        }
    }

    /// Does as [`Self::attempt`] does, for a position that is given by its families.
    fn attempt_on(
        &mut self,
        sets: Families<'_, B>,
        moves: u32,
        turn: TurnState,
        share: u64,
    ) -> Decided<Option<bool>> {
        Ok(self.run(sets, Method::Within(moves), turn, share)?.wins)
    }

    /// Searches by proof numbers whether the attacker wins at all, with `share` nodes on each thread. Every
    /// turn must have one stone.
    pub(super) fn attempt_by_proof_numbers(
        &mut self,
        question: WinQuestion<B>,
        share: u64,
    ) -> Decided<Report> {
        let [ours, theirs] = &self.families(question, UNLIMITED);
        self.run(Families { ours, theirs }, Method::ProofNumbers, question.turn, share)
    }

    fn run(
        &mut self,
        sets: Families<'_, B>,
        method: Method,
        turn: TurnState,
        share: u64,
    ) -> Decided<Report> {
        // Making the families compared each placement with each of their sets.
        self.pacer.add(self.board.most_sets() * (1 + sets.count() / 8))?;
        if sets.ours.first().is_none_or(|&smallest| smallest == B::NONE) {
            let wins = Some(!sets.ours.is_empty());
            return Ok(Report { wins, first_move: None, proof_number: None, nodes: 0 });
        }
        let table = self.table.as_mut().expect("only `drop` takes the table");
        let report =
            table.run(sets, Attempt { method, turn, share, memory: self.memory }, self.search);
        self.nodes += report.nodes;
        if report.wins.is_none() {
            self.search.check()?;
            self.search.report(|| self.progress());
        }
        Ok(report)
    }

    /// Says how far the engine has got.
    fn progress(&self) -> Text {
        let positions = positions_in_words(self.nodes);
        let bounds = self.bounds.iter().flatten().map(|&(question, moves)| {
            let player = question.player;
            text!("no win for {player} within {moves}", "{player} に {moves} 手以内の勝ちなし")
        });
        Text::join(bounds.chain([positions]), &text!(", ", "、"))
    }
}

impl WholeBoardEngine<'_> {
    /// Whether an attacker who is to move can be kept from all of these `sets`. The finder of walls
    /// asks this of what is left of a family once pairs have blocked the rest.
    pub(super) fn stops(&mut self, sets: &[u128]) -> Decided<bool> {
        Ok(!self.settle(Families::weak(sets), UNLIMITED, TurnState::ATTACK)?)
    }

    /// The first move of some win by the attacker, who is to move and must have one. Every turn must have
    /// one stone. There is none if the win is so short that the search has not kept its move.
    pub(crate) fn first_move_of_a_win(&mut self, question: WinQuestion) -> Decided<Option<u128>> {
        let mut share = FIRST_SHARE;
        loop {
            let report = self.attempt_by_proof_numbers(question, share)?;
            if report.wins.is_some() {
                return Ok(report.first_move.map(|cell| 1 << cell));
            }
            share = (4 * share).min(LARGEST_SHARE);
        }
    }

    /// The empty cells, in the order in which a search would try them, with a limit of `moves` if
    /// there is one. Proofs and perfect play try moves in this order, since the table is likeliest
    /// to know the first ones.
    pub(crate) fn ranked_moves(&self, question: WinQuestion, moves: Option<u32>) -> Vec<u128> {
        let [ours, theirs] = &self.families(question, moves.unwrap_or(UNLIMITED));
        let sets =
            if question.turn.is_ours { Families::weak(ours) } else { Families { ours, theirs } };
        let empty = self.board.all_cells() & !(question.attacker | question.defender);
        CellWeights::<u128, MOST_CELLS>::for_race(sets).ranked(empty).collect()
    }
}

impl<B> Drop for WholeBoardEngine<'_, B> {
    fn drop(&mut self) {
        if let Some(table) = self.table.take() {
            table.leave(self.search);
        }
    }
}
