//! Each winner's smallest square board, and fewest moves.

use super::sweep::{self, Sweep, Verdict};
use super::{NAMES, SIZE};
use crate::games::gttt::Board;
use crate::games::gttt::limits::LONGEST_SIDE;
use crate::games::gttt::rules::Target;
use crate::model::{Datum, Row, Table, TableSubject};
use crate::text::text;

pub(in crate::games::gttt) const SQUARES: TableSubject = TableSubject {
    name: "squares",
    about: || {
        text!(
            "The smallest square board on which each animal wins, and its fewest moves there and on the infinite board",
            "各動物が勝てる最小の正方形の盤と、その盤および無限の盤での最短手数"
        )
    },
    example: "--animal-size 4",
    parameters: &[sweep::WEAK, sweep::STONES, sweep::OPENING, NAMES, SIZE, sweep::LINES],
    table: |arguments, budget| {
        let sweep = Sweep::new(arguments, budget)?;
        let (columns, targets) =
            (&["animal", "result", "fewest", "board", "moves"], sweep::targets(arguments)?);
        Ok(Table::computed(columns, targets.into_iter(), move |target| row(&sweep, &target)))
    },
    figure: None,
    left_out: None,
};

/// Only a winner of the infinite board is tried on squares.
fn row(sweep: &Sweep, target: &Target) -> Row {
    let endless = sweep.solve(Board::Infinite, target, true);
    let sides = (1..=LONGEST_SIDE as usize).filter(|_| endless.verdict == Verdict::Win);
    let mut squares = sides
        .map(|side| Board::plane(side, side))
        .map(|board| (board, sweep.solve(board, target, true)));
    let smallest =
        squares.find(|(_, found)| matches!(found.verdict, Verdict::Win | Verdict::Undecided));
    let number =
        |moves: Option<u32>| moves.map_or(Datum::Blank, |moves| Datum::Number(moves.into()));
    let (board, moves) = match &smallest {
        Some((board, found)) if found.verdict == Verdict::Win => {
            (Datum::word(board), number(found.moves))
        }
        Some(_) => (Datum::word(Verdict::Undecided.word()), Datum::Blank),
        None => (Datum::Blank, Datum::Blank),
    };
    let data = [
        Datum::word(sweep::label(target)),
        Datum::word(endless.verdict.word()),
        number(endless.moves),
        board,
        moves,
    ];
    Row {
        is_decided: endless.is_complete && smallest.is_none_or(|(_, found)| found.is_complete),
        ..Row::new(data)
    }
}
