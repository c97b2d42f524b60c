//! Runs searches on a board of up to 128 cells: how deep, for how long, and on how many threads.
//!
//! The *attacker* is the player whose win is in question. In the *weak* game the defender only
//! blocks, and in the *strong* game they can win too. A player's *family* has a *set* for each
//! placement that is still open to them, which is its empty cells, and the search sees nothing else
//! of a position. A *share* is the nodes that each thread may search in one try.

use super::{Hypergraph, WholeBoardGame};
use crate::hypergraph::TurnState;
use crate::hypergraph::solver::tree_search::{
    CellWeights, Families, MOST_CELLS, TableBits, TreeSearcher, UNLIMITED, family,
};
use crate::search::{Decided, Key, Pacer, SavedTable, Search, SharedSearch, Undecided, race};
use crate::syntax::Colour;
use crate::text::text;

/// The nodes that each thread gets for a first try.
const FIRST_SHARE: u64 = 1 << 9;

/// The search for the likelier answer, a win or a draw, gets so many times the nodes of the other.
const ODDS: u64 = 8;

/// The question whether the attacker can force a win from one position.
#[derive(Clone, Copy)]
pub(crate) struct WinQuestion {
    /// The attacker's colour.
    pub(crate) player: Colour,
    /// The attacker's stones.
    pub(crate) attacker: u128,
    /// The defender's stones.
    pub(crate) defender: u128,
    /// Whose turn it is, as the attacker sees it.
    pub(crate) turn: TurnState,
    /// Whether the defender can win too.
    pub(crate) is_strong: bool,
}

impl WinQuestion {
    /// The question whether `attacker` wins `game`, whose board must have at most 128 cells.
    pub(crate) fn new(game: &impl WholeBoardGame, attacker: Colour) -> Self {
        Self {
            player: attacker,
            attacker: game.bits_of(attacker),
            defender: game.bits_of(attacker.other()),
            turn: game.turn_state(attacker),
            is_strong: game.has_sets(attacker.other()),
        }
    }

    /// The same question, where the defender cannot win. It is easier to answer, and an attacker
    /// who fails there fails in the strong game too.
    pub(crate) fn weakened(self) -> Self {
        Self { is_strong: false, ..self }
    }

    /// The question after the mover's stone on `cell`.
    pub(crate) fn after(self, cell: u128) -> Self {
        let mut after = Self { turn: self.turn.next(), ..self };
        if self.turn.is_ours {
            after.attacker |= cell;
        } else {
            after.defender |= cell;
        }
        after
    }
}

/// The transposition table, whose entries are as wide as the board's sets of cells need.
enum EngineTable {
    UpTo64Cells(SharedSearch<2>),
    UpTo128Cells(SharedSearch<3>),
}

/// What the keys of an [`EngineTable`] mean. It knows positions by their families alone, and so a
/// table that one game leaves serves any other.
fn table_meaning() -> Key {
    Key::default().then(u64::from_le_bytes(*b"families"))
}

/// The solver of the positions of one game.
pub(crate) struct WholeBoardEngine<'a> {
    pub(crate) board: Hypergraph,
    /// The table, which is there until the engine is dropped and leaves it for the next search.
    table: Option<EngineTable>,
    search: &'a Search,
    /// Counts the work that is done between searches. A proof asks many questions that are each too
    /// small to look at the clock.
    pub(crate) pacer: Pacer<'a>,
    /// The nodes that this engine has searched, for reports of progress.
    nodes: u64,
}

impl<'a> WholeBoardEngine<'a> {
    pub(crate) fn new(board: Hypergraph, search: &'a Search) -> Self {
        let is_narrow = board.cell_count() <= 64;
        let table = match search.take_table(table_meaning()) {
            Some(SavedTable::TwoWords(table)) if is_narrow => EngineTable::UpTo64Cells(table),
            Some(SavedTable::ThreeWords(table)) if !is_narrow => EngineTable::UpTo128Cells(table),
            _ if is_narrow => EngineTable::UpTo64Cells(SharedSearch::default()),
            _ => EngineTable::UpTo128Cells(SharedSearch::default()),
        };
        let pacer = Pacer::new(search);
        Self { board, table: Some(table), search, pacer, nodes: 0 }
    }

    /// Whether the attacker wins at all.
    pub(crate) fn wins(&mut self, question: WinQuestion) -> Decided<bool> {
        self.wins_within(question, UNLIMITED)
    }

    /// Whether the attacker wins within `most` moves of their own, where either answer is likely.
    ///
    /// Wins are found soonest by iterative deepening, and draws by searching to the end, so the two
    /// take turns with growing shares of nodes. Deepening gets the larger share once it has found a
    /// win of the weak game, and also if `most` is a real limit.
    pub(crate) fn wins_within(&mut self, question: WinQuestion, most: u32) -> Decided<bool> {
        // Along a line of play, the table often has the answer.
        if most == UNLIMITED
            && let Some(wins) = self.attempt(question, UNLIMITED, FIRST_SHARE)?
        {
            return Ok(wins);
        }
        // No win takes fewer moves than this.
        let mut moves = 0;
        let mut share = FIRST_SHARE;
        let mut has_weak_win = false;
        loop {
            let lesser_share = (share / ODDS).max(FIRST_SHARE);
            let expects_win = has_weak_win || most < UNLIMITED;
            let deepening_share = if expects_win { share } else { lesser_share };
            let unlimited_share = if expects_win { lesser_share } else { share };

            // Deepen, until some depth needs more than its share.
            loop {
                let answer = self.attempt(question, moves, deepening_share);
                let Some(wins) = answer.map_err(|why| no_win_before(why, moves))? else { break };
                if wins || moves >= most.min(MOST_CELLS as u32) {
                    return Ok(wins);
                }
                if question.is_strong && !has_weak_win {
                    let weak_answer = self.attempt(question.weakened(), moves, deepening_share)?;
                    has_weak_win = weak_answer == Some(true);
                }
                moves += 1;
                // An easy draw need not wait until every depth has failed.
                if moves % 4 == 0 && self.attempt(question, UNLIMITED, FIRST_SHARE)? == Some(false)
                {
                    return Ok(false);
                }
            }

            // Search to the end. A win that is found so may be longer than `most`.
            let answer = self.attempt(question, UNLIMITED, unlimited_share);
            match answer.map_err(|why| no_win_before(why, moves))? {
                Some(false) => return Ok(false),
                Some(true) if most == UNLIMITED => return Ok(true),
                _ => share = (2 * share).min(1 << 26),
            }
        }
    }

    /// Whether the attacker wins within `moves`, by one search with just that limit. It suits a
    /// caller who knows about how long the win is, and so has no use for the deepening of
    /// `wins_within`.
    pub(crate) fn wins_with_limit(&mut self, question: WinQuestion, moves: u32) -> Decided<bool> {
        let [ours, theirs] = &self.families(question, moves);
        self.settle(Families { ours, theirs }, moves, question.turn)
    }

    /// Whether the defender can stop the attacker, where that is the likely answer.
    pub(crate) fn holds(&mut self, question: WinQuestion) -> Decided<bool> {
        Ok(!self.wins_with_limit(question, UNLIMITED)?)
    }

    /// Whether an attacker who is to move can be kept from all of these `sets`. The finder of walls
    /// asks this of what is left of a family once pairs have blocked the rest.
    pub(super) fn stops(&mut self, sets: &[u128]) -> Decided<bool> {
        Ok(!self.settle(Families::weak(sets), UNLIMITED, TurnState::ATTACK)?)
    }

    /// The fewest moves in which the attacker wins, given that they do.
    pub(crate) fn length(&mut self, question: WinQuestion) -> Decided<u32> {
        let mut moves = 0;
        while moves < UNLIMITED && !self.wins_with_limit(question, moves)? {
            moves += 1;
        }
        Ok(moves)
    }

    /// Does as [`Self::length`] does, and says who wins even if the length is left undecided.
    pub(crate) fn length_of_known_win(&mut self, question: WinQuestion) -> Decided<u32> {
        let winner = question.player;
        let known = text!(
            "{winner} wins, but the shortest win is not known",
            "{winner} の勝ちですが、最短手数は不明です"
        );
        self.length(question).map_err(|why| why.knowing(&known))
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

    /// Whether the attacker wins within `moves`, if `share` nodes on each thread are enough to
    /// tell.
    pub(crate) fn attempt(
        &mut self,
        question: WinQuestion,
        moves: u32,
        share: u64,
    ) -> Decided<Option<bool>> {
        let [ours, theirs] = &self.families(question, moves);
        self.attempt_on(Families { ours, theirs }, moves, question.turn, share)
    }

    /// The attacker's family and the defender's, as far as they matter within `moves`.
    fn families(&self, question: WinQuestion, moves: u32) -> [Vec<u128>; 2] {
        let WinQuestion { player, attacker, defender, turn, is_strong } = question;
        let ours = family::of(self.board.sets_of(player), attacker, defender, moves);
        if !is_strong {
            return [ours, Vec::new()];
        }
        let their_sets = self.board.sets_of(player.other());
        let theirs = family::of(their_sets, defender, attacker, turn.replies(moves));
        [ours, theirs]
    }

    /// Whether the attacker wins within `moves`. It tries with ever larger shares of nodes, and the
    /// table grows between them.
    fn settle(&mut self, sets: Families<'_, u128>, moves: u32, turn: TurnState) -> Decided<bool> {
        let mut share = FIRST_SHARE;
        loop {
            if let Some(wins) = self.attempt_on(sets, moves, turn, share)? {
                return Ok(wins);
            }
            share = (4 * share).min(1 << 24);
        }
    }

    /// Does as [`Self::attempt`] does, for a position that is given by its families.
    fn attempt_on(
        &mut self,
        sets: Families<'_, u128>,
        moves: u32,
        turn: TurnState,
        share: u64,
    ) -> Decided<Option<bool>> {
        // Making the families compared each placement with each of their sets.
        self.pacer.add(self.board.most_sets() * (1 + sets.count() / 8))?;
        match sets.ours.first() {
            None => return Ok(Some(false)),
            Some(0) => return Ok(Some(true)),
            Some(_) => {}
        }
        let search = self.search;
        let (answer, nodes) = match self.table.as_mut().expect("only `drop` takes the table") {
            EngineTable::UpTo64Cells(table) => {
                run::<u64, 64, 2>(table, sets, moves, turn, share, search)
            }
            EngineTable::UpTo128Cells(table) => {
                run::<u128, 128, 3>(table, sets, moves, turn, share, search)
            }
        };
        self.nodes += nodes;
        if answer.is_none() {
            search.check()?;
            let millions = self.nodes / 1_000_000;
            search.report(|| text!("{millions} million positions", "{millions} 百万局面"));
        }
        Ok(answer)
    }
}

impl Drop for WholeBoardEngine<'_> {
    /// Leaves the table for the next search, which may be about a later position of the same game.
    fn drop(&mut self) {
        let table = match self.table.take() {
            Some(EngineTable::UpTo64Cells(table)) => SavedTable::TwoWords(table),
            Some(EngineTable::UpTo128Cells(table)) => SavedTable::ThreeWords(table),
            None => return,
        };
        self.search.save_table(table_meaning(), table);
    }
}

/// Runs the tree search on every thread, for `share` nodes each, with sets of the type `S`. Gives
/// whether the attacker wins, if that was found, and the nodes that were spent. An `S` has `N`
/// bits, and an entry of the table has `W` words.
fn run<S: TableBits, const N: usize, const W: usize>(
    shared: &mut SharedSearch<W>,
    sets: Families<'_, u128>,
    moves: u32,
    turn: TurnState,
    share: u64,
    search: &Search,
) -> (Option<bool>, u64) {
    let ours: Vec<S> = sets.ours.iter().copied().map(S::narrowed).collect();
    let theirs: Vec<S> = sets.theirs.iter().copied().map(S::narrowed).collect();
    let sets = Families { ours: &ours, theirs: &theirs };
    let (answer, nodes) = race(search, share, |meter| {
        meter.period = sets.period();
        let win = TreeSearcher::<S, N, W>::new(shared, meter).ask(sets, moves, turn)?;
        Ok(win.is_some())
    });
    shared.count(nodes, search.memory());
    (answer, nodes)
}

/// Adds to `why` that no win takes fewer than `moves`. A search that runs out of its budget then
/// still tells the user what it has shown.
fn no_win_before(why: Undecided, moves: u32) -> Undecided {
    let moves = moves.saturating_sub(1);
    why.knowing(&text!(
        "proved so far: no win takes {moves} moves or fewer",
        "ここまでの証明: {moves} 手以内の勝ちはありません"
    ))
}
