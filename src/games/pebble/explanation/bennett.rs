//! Compares the best plan with Bennett's strategy, which a student usually learns first.
//!
//! `bennett(k, n)` cuts kⁿ cells into k equal *parts*, crosses each by `bennett(k, n − 1)`, and
//! then undoes all but the last. The n is its number of *levels*.

use super::super::rules::PebbleMove;
use super::wording::claim_turns;
use super::{PebbleLine, claim_board, undone};
use crate::text::text;

/// The most moves of Bennett's strategy that are played out, which are those of `bennett(2, 4)`.
const MOST_MOVES: u64 = 81;

/// The arguments of `bennett(k, n)`.
#[derive(Clone, Copy)]
struct BennettStrategy {
    parts: u64,
    levels: u32,
}

impl BennettStrategy {
    /// The fastest strategy of two or more levels that clears just so many `cells`, and needs no
    /// more `pebbles`.
    fn fitting(cells: u64, pebbles: u64) -> Option<Self> {
        let with_levels = |levels: u32| {
            let parts = (cells as f64).powf(1.0 / f64::from(levels)).round() as u64;
            Self { parts, levels }
        };
        let strategies = (2..=cells.ilog2()).map(with_levels);
        strategies
            .filter(|strategy| strategy.parts.checked_pow(strategy.levels) == Some(cells))
            .filter(|strategy| strategy.pebbles() <= pebbles)
            .min_by_key(|strategy| strategy.turns())
    }

    /// The strategy by which each part is crossed.
    fn inner(self) -> Self {
        Self { levels: self.levels - 1, ..self }
    }

    fn cells(self) -> u64 {
        self.parts.pow(self.levels)
    }

    fn pebbles(self) -> u64 {
        u64::from(self.levels) * (self.parts - 1) + 1
    }

    /// How many times a part is crossed, up or down.
    fn crossings(self) -> u64 {
        2 * self.parts - 1
    }

    /// The turns, which are at most 3³⁹ on the longest board.
    fn turns(self) -> u64 {
        self.crossings().pow(self.levels)
    }

    /// The moves, from the cell `base`. A record may have a `def bennett` of its own, so an
    /// explanation writes them out and does not call the built-in.
    fn moves(self, base: u64) -> Vec<PebbleMove> {
        if self.levels == 0 {
            return vec![PebbleMove { cell: base as i64 + 1, is_put: true }];
        }
        let inner = self.inner();
        let cross = |part: u64| inner.moves(base + part * inner.cells());
        let all_but_last = Vec::from_iter((0..self.parts - 1).flat_map(cross));
        let undoing = undone(&all_but_last);
        [all_but_last, cross(self.parts - 1), undoing].concat()
    }
}

/// Says what Bennett's strategy takes on the empty board, if it fits, and why that is more than the
/// `fewest` turns.
pub(super) fn compare(line: &mut PebbleLine, fewest: u64) {
    let supply = line.game().capacity();
    let Some(strategy) = BennettStrategy::fitting(line.game().cells, supply) else { return };
    let BennettStrategy { parts, levels } = strategy;
    let turns = strategy.turns();
    if turns == fewest {
        line.say(text!(
            "Bennett's strategy, `bennett({parts}, {levels})`, is just as fast here.",
            "この盤では、Bennett の戦略 `bennett({parts}, {levels})` も同じ手数です。"
        ));
        return;
    }

    let crossings = strategy.crossings();
    let inner_cells = strategy.inner().cells();
    let inner_turns = strategy.inner().turns();
    let inner_pebbles = strategy.inner().pebbles();
    let cost = text!(
        "Bennett's strategy, `bennett({parts}, {levels})`, crosses {inner_cells} cells {crossings} times, in {crossings} × {inner_turns} = {turns} turns.",
        "Bennett の戦略 `bennett({parts}, {levels})` は {inner_cells} マスを {crossings} 回渡り、{crossings} × {inner_turns} = {turns} 手かかります。"
    );
    let reason = text!(
        "Each of Bennett's crossings uses only {inner_pebbles} pebbles, even the first, when all {supply} are free.",
        "Bennett の戦略は、{supply} 個の石をすべて使える一回目も含めて、毎回 {inner_pebbles} 個しか使いません。"
    );
    line.say(cost);
    if turns > MOST_MOVES {
        line.say(reason);
        return;
    }
    let moves = strategy.moves(0);
    let (first_crossing, others) = moves.split_at(inner_turns as usize);
    let extra = turns - fewest;
    line.variation(|line| {
        line.play_all(first_crossing);
        claim_board(line);
        claim_turns(line);
        line.say(reason);
        line.play_all(others);
        line.claim_result();
        claim_turns(line);
        line.say(text!(
            "So Bennett's strategy takes {turns} turns, which is {extra} more than the best plan.",
            "そのため Bennett の戦略は {turns} 手かかり、最善の方針より {extra} 手多くなります。"
        ));
    });
}
