//! Says why a board takes so many turns, or cannot be cleared.
//!
//! - `plan` explains the empty board by where it is split, and `bennett` says why Bennett's
//!   strategy is slower.
//! - `reach` explains a board that has too few pebbles.
//! - `midway` explains a position that already has pebbles.
//! - `mistake` says why a move wastes turns, and `wording` has the sentences that count turns. The
//!   pebble game on a graph uses these two as well.

mod bennett;
mod midway;
pub(crate) mod mistake;
mod plan;
mod reach;
pub(crate) mod wording;

use std::time::Duration;

use mistake::{Pebbling, Touch};

use super::rules::{Pebble, PebbleMove};
use crate::draw::Holding;
use crate::model::{
    ArgumentLine, AskedFact, Explanations, FactValue, Notation, Rules, Solver, explain_fact_plainly,
};
use crate::search::{Decided, Search};
use crate::text::{Text, text};

/// The most moves of a clearing that are played out. At ten to a line they still fit a screen.
const MOST_MOVES: u64 = 200;
/// The most pebbles whose cells a claim lists.
const MOST_LISTED: u64 = 16;
/// The most time for following best play on a board that is too long to search.
const LOOKING_AHEAD: Duration = Duration::from_secs(1);

type PebbleLine = ArgumentLine<Pebble>;

impl Explanations for Pebble {
    fn explain_best(line: &mut PebbleLine, search: &Search) -> Decided<()> {
        match wording::state_best(line, search)? {
            None => reach::explain(line, search),
            Some(0) => {
                midway::judge_clearing(line);
                Ok(())
            }
            Some(turns) if line.game().placed == 0 => plan::explain(line, turns, search),
            Some(turns) => midway::explain(line, turns, search),
        }
    }

    fn explain_fact(
        line: &mut PebbleLine,
        asked: &AskedFact<'_, PebbleMove>,
        search: &Search,
    ) -> Decided<()> {
        let mut value = asked.value.clone();
        // An answer that lists moves must spell them as the rest of the explanation does.
        if let FactValue::Moves(actions) = &value {
            let moves = actions.iter().filter_map(Self::read);
            value = FactValue::Moves(moves.map(|mv| line.game().write_as_shown(mv)).collect());
        }
        let moves = asked.moves.clone();
        explain_fact_plainly(line, &AskedFact { value: &value, moves, ..*asked }, search)
    }

    fn explain_move(line: &mut PebbleLine, mv: PebbleMove, search: &Search) -> Decided<()> {
        mistake::explain(line, mv, search)
    }
}

impl Pebbling for Pebble {
    /// Every move can be undone, and the turns of all clearings from one position are even, or all
    /// are odd. So a mistake costs just the turn that it takes and the turn that takes it back.
    fn turns_after_mistake(&self, _: &PebbleMove, turns: u64, _: &Search) -> Decided<Option<u64>> {
        Ok(Some(turns + 1))
    }

    /// Off the shortest clearings, `best` takes a search, which a long board is too large for.
    fn can_claim_any_best(&self) -> bool {
        self.is_searchable()
    }

    /// Finds a long clearing a move at a time, since the solver would work all of it out. Each move
    /// is harder to find than the last, so there it stops after a moment.
    fn first_best_moves(&self, most: usize, search: &Search) -> Decided<Vec<PebbleMove>> {
        if self.is_searchable() {
            let mut moves = tidied(self.best_play(search)?.into_iter().flatten().collect());
            moves.truncate(most);
            return Ok(moves);
        }
        let share = LOOKING_AHEAD.min(search.remaining() / 4);
        let briefly = search.ending_within(share);
        let mut game = self.clone();
        let mut moves = Vec::new();
        while moves.len() < most {
            let Ok(best_moves) = game.best_moves(&briefly) else {
                // A claim of `best` in this position would be slow to check, too.
                moves.pop();
                break;
            };
            let Some(&mv) = best_moves.last() else { break };
            game = game.after(mv).expect("a best move is legal");
            moves.push(mv);
        }
        Ok(moves)
    }

    fn touch(&self, mv: &PebbleMove, other: &PebbleMove) -> Touch {
        match other.cell - mv.cell {
            0 => Touch::SamePlace,
            1 => Touch::NeedsPlace,
            _ => Touch::Apart,
        }
    }

    fn leaves(mv: &PebbleMove) -> Holding {
        if mv.is_put { Holding::Pebble } else { Holding::Nothing }
    }

    fn undoing(mv: &PebbleMove) -> Option<PebbleMove> {
        Some(PebbleMove { is_put: !mv.is_put, ..*mv })
    }

    fn place_in_words(mv: &PebbleMove) -> Text {
        let cell = mv.cell;
        text!("cell {cell}", "マス {cell}")
    }

    fn is_supply_empty(&self) -> bool {
        Some(self.placed) == self.supply
    }
}

/// The moves of a shortest clearing of a board of its own, moved up to start from the cell `base`.
fn crossing(base: u64, cells: u64, pebbles: u64, search: &Search) -> Decided<Vec<PebbleMove>> {
    let play = Pebble::new(cells, Some(pebbles)).best_play(search)?;
    let moved_up = |mv: PebbleMove| PebbleMove { cell: mv.cell + base as i64, ..mv };
    Ok(play.into_iter().flatten().map(moved_up).collect())
}

/// The moves that undo `moves`.
fn undone(moves: &[PebbleMove]) -> Vec<PebbleMove> {
    moves.iter().rev().filter_map(Pebble::undoing).collect()
}

/// The same moves in the order in which a person would play them: one job at a time, with each
/// pebble taken back as early as it can be. The search interleaves its jobs.
fn tidied(mut moves: Vec<PebbleMove>) -> Vec<PebbleMove> {
    // Moves on cells that are not neighbours can be exchanged, if that takes no more pebbles.
    let should_follow = |first: PebbleMove, second: PebbleMove| {
        let are_apart = first.cell.abs_diff(second.cell) > 1;
        are_apart && first.is_put && (!second.is_put || second.cell > first.cell)
    };
    while let Some(index) = moves.windows(2).position(|two| should_follow(two[0], two[1])) {
        moves.swap(index, index + 1);
    }
    moves
}

/// Claims the cells that hold a pebble, if they are few.
fn claim_board(line: &mut PebbleLine) {
    if line.game().placed <= MOST_LISTED {
        line.claim("board", FactValue::Numbers(line.game().pebbled_cells().collect()));
    }
}
