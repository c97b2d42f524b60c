//! The plain solver of a game of avoidance, in which whoever completes one of their sets loses.
//!
//! A stone may hurt its owner here, so none of the other search's prunings holds. This one tries every
//! move until one works, and remembers its answers. It relies on the rules alone:
//!
//! - The rest of the game depends only on each player's *needs*, which are the empty cells of their
//!   open sets, on the number of empty cells, and on whose turn it is. The cells' names do not matter.
//! - A need that contains another of the same player's is never the first to be completed, and one
//!   that has more cells than its player has stones left is never completed at all.
//! - The cells that are in no need are alike, so one of them is tried for all.

use rustc_hash::FxHashMap;

use super::Analysis;
use super::live_cells::{live_hypergraph, too_large};
use super::tree_search::{CanonicalLabels, CellWeights, Families, MOST_CELLS, family};
use crate::hypergraph::{StoneGame, TurnState, messages};
use crate::model::{Best, Reasoned};
use crate::search::{Bits, Decided, Key, Pacer, Search, Undecided};
use crate::syntax::Colour;
use crate::text::text;

/// The bytes of one entry of the table, with the slack of a hash table that is growing.
const BYTES_PER_ENTRY: usize = 64;

/// About the machine operations that each need costs in a position.
const WORK_PER_NEED: usize = 256;

/// The most empty cells. The limit protects the stack, since each is one level of the search.
const MOST_EMPTY_CELLS: usize = 1000;

/// Decides the positions of one game of avoidance.
pub(super) struct AvoidanceAnalysis<'a> {
    search: &'a Search,
    pacer: Pacer<'a>,
    /// Whether the attacker wins, for each position that has been searched.
    known: FxHashMap<Key, bool>,
}

/// What a position has besides its needs.
#[derive(Clone, Copy)]
struct Remainder {
    /// The number of empty cells.
    empty: usize,
    /// Whose turn it is, as the attacker sees it.
    turn: TurnState,
}

impl Remainder {
    /// The stones that the attacker and the defender would place if the board filled up.
    fn stones_left(self) -> (u32, u32) {
        let ours = self.turn.ours_among_next(self.empty);
        (ours, self.empty as u32 - ours)
    }
}

impl<'a> AvoidanceAnalysis<'a> {
    pub(super) fn new(search: &'a Search) -> Self {
        Self { search, pacer: Pacer::new(search), known: FxHashMap::default() }
    }

    /// Whether `attacker` can force the other player to complete a set.
    fn wins<G: StoneGame>(&mut self, game: &G, attacker: Colour) -> Decided<bool> {
        let empty = game.cell_count().map(|cells| cells - game.stone_count());
        let Some(empty) = empty.filter(|&empty| empty <= MOST_EMPTY_CELLS) else {
            return Err(Undecided(text!(
                "under `rules avoid`, only a board of at most {MOST_EMPTY_CELLS} empty cells can be searched",
                "`rules avoid` で探索できるのは、空きマスが {MOST_EMPTY_CELLS} 個までの盤です"
            )));
        };
        let rest = Remainder { empty, turn: game.turn_state(attacker) };
        let most = Colour::BOTH.map(|player| game.stones_among_next(empty, player) as u32);
        let board = live_hypergraph::<_, u128>(game, most, self.search)?;
        let board = board.ok_or_else(|| too_large::<u128>(game))?;
        let ours = family::of(board.sets_of(attacker), 0, 0, u32::MAX);
        let theirs = family::of(board.sets_of(attacker.other()), 0, 0, u32::MAX);
        self.search_position(Families { ours: &ours, theirs: &theirs }, rest)
    }

    /// Whether the attacker wins the position that has these `needs`.
    fn search_position(&mut self, needs: Families<'_, u128>, rest: Remainder) -> Decided<bool> {
        // Step 1. A defender who has no need cannot lose.
        if needs.theirs.is_empty() {
            return Ok(false);
        }
        self.pacer.add(WORK_PER_NEED * needs.count())?;
        let key = key_of(needs, rest);
        if let Some(&wins) = self.known.get(&key) {
            return Ok(wins);
        }

        // Step 2. The mover has their way if some move gives it to them. One that completes a need
        // of their own does not.
        let is_attackers_move = rest.turn.is_ours;
        let mut wins = !is_attackers_move;
        for cell in safe_moves(needs, rest) {
            if self.search_after(needs, rest, cell)? == is_attackers_move {
                wins = is_attackers_move;
                break;
            }
        }

        self.pacer.hold(self.known.len() * BYTES_PER_ENTRY)?;
        self.known.try_reserve(1)?;
        self.known.insert(key, wins);
        Ok(wins)
    }

    /// Whether the attacker wins after the mover's stone on `cell`.
    fn search_after(
        &mut self,
        needs: Families<'_, u128>,
        rest: Remainder,
        cell: u128,
    ) -> Decided<bool> {
        let after = Remainder { empty: rest.empty - 1, turn: rest.turn.next() };
        let (our_stones, their_stones) = after.stones_left();
        let our_list = &mut Vec::new();
        let their_list = &mut Vec::new();
        let needs = if rest.turn.is_ours {
            let ours = family::advance(needs.ours, cell, our_stones, our_list);
            Families { ours, theirs: family::block(needs.theirs, cell, their_list) }
        } else {
            let theirs = family::advance(needs.theirs, cell, their_stones, their_list);
            Families { ours: family::block(needs.ours, cell, our_list), theirs }
        };
        self.search_position(needs, after)
    }
}

fn key_of(needs: Families<'_, u128>, rest: Remainder) -> Key {
    let key = CanonicalLabels::<MOST_CELLS>::new(needs).key(needs);
    key.then(rest.empty as u64).then(rest.turn.code())
}

/// The moves that do not lose at once, with those in the fewest and largest needs first. The empty set
/// stands for a cell that is in no need.
fn safe_moves(needs: Families<'_, u128>, rest: Remainder) -> Vec<u128> {
    let movers_needs = if rest.turn.is_ours { needs.ours } else { needs.theirs };
    let live = needs.cells();
    let weights = CellWeights::<u128, MOST_CELLS>::new(&[needs.ours, needs.theirs].concat());
    let mut moves: Vec<u128> = weights.ranked(live & !family::threats(movers_needs)).collect();
    if rest.empty > live.count() as usize {
        moves.push(u128::NONE);
    }
    moves.reverse();
    moves
}

impl<G: StoneGame> Analysis<G> for AvoidanceAnalysis<'_> {
    fn winner_among(
        &mut self,
        game: &G,
        attackers: &[Colour],
    ) -> Decided<Reasoned<Option<Colour>>> {
        for &attacker in attackers {
            if self.wins(game, attacker)? {
                return Ok(Reasoned::because(Some(attacker), Some(messages::by_search())));
            }
        }
        Ok(Reasoned::because(None, Some(messages::by_search())))
    }

    fn value_of_win(&mut self, _: &G, winner: Colour) -> Decided<Best> {
        Ok(Best::Wins(winner))
    }

    fn wins_within(&mut self, _: &G, _: Colour, _: u32) -> Decided<bool> {
        Err(Undecided(text!(
            "under `rules avoid` a win has no length, so ask only who wins",
            "`rules avoid` では勝ちの手数は数えません。勝者だけを問うてください"
        )))
    }

    fn likely_moves(&mut self, game: &G, _: Best) -> Decided<Vec<G::Move>> {
        Ok(game.ranked_moves(self.search))
    }
}
