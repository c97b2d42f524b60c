//! The table of each winning animal's smallest square board, and of its fewest moves.
//!
//! A *target* is an animal, a choice of animals or a line, and it *wins* on a board if the first
//! player can force it there.

use super::sweep::{self, GameResult, Sweep, SweepDetail, SweepOutcome, SweepPlace, moves_datum};
use super::{NAMES, SIZE};
use crate::games::gttt::limits::LONGEST_SIDE;
use crate::games::gttt::{GtttBoard, Target};
use crate::model::{Datum, Row, Table, TableSubject};
use crate::text::text;

/// The table of `kifu table squares`. Its columns `result` and `fewest` are about the infinite
/// board, and `board` and `moves` are about the smallest square.
pub(crate) const SQUARES: TableSubject = TableSubject {
    name: "squares",
    about: || {
        text!(
            "The smallest square board on which each animal wins, and its fewest moves there and on the infinite board",
            "各動物が勝てる最小の正方形の盤と、その盤および無限の盤での最短手数"
        )
    },
    parameters: &[sweep::WEAK, sweep::STONES, sweep::OPENING, NAMES, SIZE, sweep::LINES],
    table: |options, budget| {
        let sweep = Sweep::new(options, budget)?;
        let targets = sweep::targets(options)?;
        let columns = &["animal", "result", "fewest", "board", "moves"];
        let count = targets.len();
        let row = move |(index, target)| row(&sweep, &target, SweepPlace { index, count });
        Ok(Table::computed(columns, targets.into_iter().enumerate(), row))
    },
    figure: None,
    left_out: None,
};

/// The row of one target. Only a winner of the infinite board is tried on squares.
fn row(sweep: &Sweep, target: &Target, place: SweepPlace) -> Row {
    let infinite = sweep.solve(GtttBoard::Infinite, target, SweepDetail::Length, place);
    let mut is_decided = infinite.is_complete(SweepDetail::Length);
    let mut board = Datum::Blank;
    let mut moves = Datum::Blank;
    if infinite.result == GameResult::Win
        && let Some((square, outcome)) = smallest_square(sweep, target, place)
    {
        is_decided &= outcome.is_complete(SweepDetail::Length);
        moves = moves_datum(outcome.moves);
        board = match outcome.result {
            GameResult::Win => Datum::word(square),
            result => Datum::word(result.word()),
        };
    }
    let data = [
        Datum::word(sweep::label(target)),
        Datum::word(infinite.result.word()),
        moves_datum(infinite.moves),
        board,
        moves,
    ];
    Row { is_decided, ..Row::new(data) }
}

/// The smallest square board on which `target` is a win or is undecided, with what was found there.
/// An undecided board ends the search, since a larger one could not be called the smallest.
fn smallest_square(
    sweep: &Sweep,
    target: &Target,
    place: SweepPlace,
) -> Option<(GtttBoard, SweepOutcome)> {
    for side in 1..=LONGEST_SIDE as usize {
        let board = GtttBoard::plane(side, side);
        let outcome = sweep.solve(board, target, SweepDetail::Length, place);
        if matches!(outcome.result, GameResult::Win | GameResult::Undecided) {
            return Some((board, outcome));
        }
    }
    None
}
