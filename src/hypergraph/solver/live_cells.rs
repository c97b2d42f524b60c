//! Decides a position of a finite board by searching its live cells.
//!
//! A *need* is the empty cells of a set that is open to its player, and a cell is *live* if it is in a
//! need. The rest of a game depends only on the needs, so a board of any size can be searched once at
//! most 256 of its cells are live. A short win can often be found before that, since it depends only
//! on the needs that there is time to finish.

use std::collections::BTreeMap;

use super::tree_search::{MOST_CELLS, MOST_SETS, TableBits, UNLIMITED};
use super::{Analysis, Hypergraph, WholeBoardEngine, WinQuestion};
use crate::hypergraph::{StoneGame, messages};
use crate::model::{Best, Reasoned};
use crate::search::{Bits, Decided, Search, Undecided, Wide};
use crate::syntax::Colour;
use crate::text::text;

/// The needs of a position, as the sets of an empty board that has just its live cells. Those of
/// Black that have more than `most[0]` cells are left out, and those of White by `most[1]`. There is
/// no such board if it would be too large to search.
pub(super) fn live_hypergraph<G: StoneGame, B: TableBits>(
    game: &G,
    most: [u32; 2],
    search: &Search,
) -> Decided<Option<Hypergraph<B>>> {
    let most_cells = most_live_cells::<B>(game);
    let mut indices: BTreeMap<G::Move, usize> = BTreeMap::new();
    let mut sets = [Vec::new(), Vec::new()];
    for player in Colour::BOTH.into_iter().filter(|&player| game.has_sets(player)) {
        let needs = game.open_needs(player, search)?;
        for need in needs.into_iter().filter(|need| need.len() <= most[player as usize] as usize) {
            let mut set = B::NONE;
            for cell in need {
                let next_index = indices.len();
                let index = *indices.entry(cell).or_insert(next_index);
                if index == most_cells {
                    return Ok(None);
                }
                set = set | B::one(index);
            }
            sets[player as usize].push(set);
        }
    }
    Ok(Hypergraph::new(indices.len(), sets))
}

/// The most live cells that can be searched in sets of the type `B`. A search counts a player's stones in
/// a byte, and so takes more than 128 cells only with one stone a turn.
fn most_live_cells<B: TableBits>(game: &impl StoneGame) -> usize {
    if game.alternates() { B::CELLS } else { B::CELLS.min(MOST_CELLS) }
}

/// Says that a question about `game` is left open because it is too large for sets of the type `B`,
/// whatever the budget.
pub(super) fn too_large<B: TableBits>(game: &impl StoneGame) -> Undecided {
    let most_cells = most_live_cells::<B>(game);
    Undecided(text!(
        "more than {most_cells} cells, or {MOST_SETS} sets of one player, still matter, which is too many to search",
        "まだ勝敗に関わるマスが {most_cells} 個を、または一方の集合が {MOST_SETS} 個を超えているため、探索できません"
    ))
}

/// Searches the live cells afresh for each question. The table outlives each search.
pub(crate) struct LiveAnalysis<'a> {
    search: &'a Search,
}

impl<'a> LiveAnalysis<'a> {
    pub(crate) fn new(search: &'a Search) -> Self {
        Self { search }
    }

    /// An engine for the question whether `attacker` wins within `moves`, with that question, unless
    /// too many cells matter to it.
    pub(crate) fn engine<G: StoneGame>(
        &self,
        game: &G,
        attacker: Colour,
        moves: u32,
    ) -> Decided<Option<(WholeBoardEngine<'a, Wide>, WinQuestion<Wide>)>> {
        let turn = game.turn_state(attacker);
        let mut most = [u32::MAX; 2];
        if moves < UNLIMITED {
            most[attacker as usize] = moves;
            most[attacker.other() as usize] = turn.replies(moves);
        }
        let Some(board) = live_hypergraph(game, most, self.search)? else { return Ok(None) };
        let is_strong = !board.sets_of(attacker.other()).is_empty();
        let question = WinQuestion {
            player: attacker,
            attacker: Wide::NONE,
            defender: Wide::NONE,
            turn,
            is_strong,
            part: None,
        };
        Ok(Some((WholeBoardEngine::new(board, self.search), question)))
    }

    /// The fewest moves of a win by `attacker` that so few cells matter to that it can be found.
    fn short_win<G: StoneGame>(&self, game: &G, attacker: Colour) -> Decided<Option<u32>> {
        for moves in 1..=MOST_CELLS as u32 {
            let Some((mut engine, question)) = self.engine(game, attacker, moves)? else { break };
            if engine.wins_with_limit(question, moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}

impl<G: StoneGame> Analysis<G> for LiveAnalysis<'_> {
    fn winner_among(
        &mut self,
        game: &G,
        attackers: &[Colour],
    ) -> Decided<Reasoned<Option<Colour>>> {
        let mut is_in_doubt = false;
        for &attacker in attackers {
            let wins =
                if let Some((mut engine, question)) = self.engine(game, attacker, UNLIMITED)? {
                    engine.wins(question)?
                } else {
                    is_in_doubt = true;
                    self.short_win(game, attacker)?.is_some()
                };
            if wins {
                return Ok(Reasoned::because(Some(attacker), Some(messages::by_search())));
            }
        }
        if is_in_doubt {
            return Err(too_large::<Wide>(game));
        }
        Ok(Reasoned::because(None, Some(messages::by_search())))
    }

    fn value_of_win(&mut self, game: &G, winner: Colour) -> Decided<Best> {
        let moves = match self.engine(game, winner, UNLIMITED)? {
            Some((mut engine, question)) => engine.length_of_known_win(question)?,
            None => self.short_win(game, winner)?.ok_or_else(|| too_large::<Wide>(game))?,
        };
        Ok(Best::Within(winner, moves.into()))
    }

    fn wins_within(&mut self, game: &G, attacker: Colour, moves: u32) -> Decided<bool> {
        let moves = moves.min(UNLIMITED);
        if let Some((mut engine, question)) = self.engine(game, attacker, moves)? {
            return engine.wins_within(question, moves.min(MOST_CELLS as u32));
        }
        // The search for a short win stops before it reaches `moves`, since that needs too many cells.
        self.short_win(game, attacker)?.map(|_| true).ok_or_else(|| too_large::<Wide>(game))
    }

    fn likely_moves(&mut self, game: &G, _: Best) -> Decided<Vec<G::Move>> {
        Ok(game.ranked_moves(self.search))
    }
}
