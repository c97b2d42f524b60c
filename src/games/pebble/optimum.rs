//! The fewest turns F(n, S) that clear n cells with S pebbles, from the empty board.
//!
//! Knill's recurrence says that F(1, S) = 1, and that F(n, S) is the least F(m, S) + F(m, S−1) +
//! F(n−m, S−1) over 1 ≤ m < n. The first term is the *climb*, which leaves a pebble on m alone. The
//! third is the *rest*, which goes on from m to n, and the second is the *undoing* of the climb,
//! which comes last. An m that gives the least sum is a *best split*. In `+1 +2 -1`, m is 1, and
//! the moves are the climb, the rest and the undoing.
//!
//! A *slope* is what one more cell adds to F. For example, F(n, 3) is 1, 3, 5, 9 for n up to 4, so
//! its slopes are 2, 2, 4. F is convex in n, and the least sum of two convex functions has their
//! slopes merged in order. Slopes repeat, so they are kept as runs, and no table of size n is
//! needed.
//!
//! A board is *impossible* if it has too few pebbles to be cleared. The solver, the fact `optimal`
//! and `kifu table` all take their numbers from here.

/// Returns the highest cell that so many `pebbles` can clear, 2^(S−1), if that fits in a number.
pub(super) fn reach(pebbles: u64) -> Option<u64> {
    1_u64.checked_shl(u32::try_from(pebbles - 1).ok()?)
}

/// Returns the fewest pebbles that can clear so many `cells`.
pub(super) fn pebbles_needed(cells: u64) -> u64 {
    u64::from(cells.next_power_of_two().ilog2()) + 1
}

/// Returns F(cells, pebbles), or `None` if the board is impossible.
pub(super) fn fewest_turns(cells: u64, pebbles: u64) -> Option<u64> {
    if pebbles < pebbles_needed(cells) { None } else { Slopes::new(cells, pebbles).turns(cells) }
}

/// Returns whether F has only the slopes 2 and 4 as far as `cells`. There are S−1 of the first and
/// (S−1)(S−2)/2 of the second, so this case has a closed form, and spare pebbles cost no work.
pub(super) fn has_closed_form(cells: u64, pebbles: u64) -> bool {
    let pebbles = u128::from(pebbles);
    u128::from(cells) <= 1 + pebbles * (pebbles - 1) / 2
}

/// Returns a best split of a board that can be cleared, and has more `cells` than `pebbles`.
pub(super) fn best_split(cells: u64, pebbles: u64) -> u64 {
    if has_closed_form(cells, pebbles) {
        1 + (cells - pebbles).min(pebbles - 2)
    } else {
        Slopes::new(cells, pebbles).best_split(cells)
    }
}

/// The differences F(n+1, S) − F(n, S) for one S, from n = 1 on. They never decrease.
#[derive(Clone, Debug)]
pub(super) struct Slopes {
    runs: Vec<SlopeRun>,
}

/// Some cells in a row, each of which adds the same number of turns.
#[derive(Clone, Copy, Debug)]
struct SlopeRun {
    slope: u64,
    length: u64,
    /// How many of these cells lengthen the climb, and not the rest. `best_split` adds these up.
    in_climb: u64,
}

/// A place in a list of runs.
#[derive(Clone, Copy, Default)]
struct RunCursor {
    /// The index of the run.
    run: usize,
    /// How many cells of that run have been passed.
    used: u64,
}

impl RunCursor {
    /// Returns what is left of the run at this place, or `None` at the end of the `runs`. The last
    /// run may still grow, so the cursor does not move past it.
    fn peek(&mut self, runs: &[SlopeRun]) -> Option<SlopeRun> {
        if self.used == runs.get(self.run)?.length && self.run + 1 < runs.len() {
            *self = Self { run: self.run + 1, used: 0 };
        }
        let SlopeRun { slope, length, .. } = runs[self.run];
        let length = length - self.used;
        (length > 0).then_some(SlopeRun { slope, length, in_climb: 0 })
    }
}

impl Slopes {
    /// Returns the slopes for one pebble. There is none, since that clears only one cell. The
    /// slopes for more pebbles are built up from these.
    pub(super) fn one_pebble() -> Self {
        Self { runs: Vec::new() }
    }

    /// Returns the slopes for so many `pebbles`, as far as `cells`. Where there is a closed form,
    /// they do not know their [`Self::best_split`].
    pub(super) fn new(cells: u64, pebbles: u64) -> Self {
        if has_closed_form(cells, pebbles) {
            let twos = SlopeRun { slope: 2, length: pebbles - 1, in_climb: 0 };
            let fours = SlopeRun { slope: 4, length: cells.saturating_sub(pebbles), in_climb: 0 };
            return Self { runs: vec![twos, fours] };
        }
        let mut slopes = Self::one_pebble();
        for _ in 1..pebbles {
            slopes = slopes.with_another_pebble(cells);
        }
        slopes
    }

    /// Returns the slopes for S+1 pebbles, as far as `cells`, given that these are for S.
    pub(super) fn with_another_pebble(&self, cells: u64) -> Self {
        let mut runs = vec![SlopeRun { slope: 2, length: 1, in_climb: 0 }];
        let mut reached = 2;
        // The climb has S+1 pebbles, so it follows the new runs. The other two have S.
        let mut climb = RunCursor::default();
        let mut undoing = RunCursor::default();
        let mut rest = RunCursor::default();
        while reached < cells {
            // More cells can go to the climb and its undoing, or to the rest. The cheaper is taken.
            let longer_climb = match (climb.peek(&runs), undoing.peek(&self.runs)) {
                (Some(up), Some(down)) => {
                    let length = up.length.min(down.length);
                    Some(SlopeRun { slope: up.slope + down.slope, length, in_climb: length })
                }
                _ => None,
            };
            let longer_rest = rest.peek(&self.runs);
            let run = match (longer_climb, longer_rest) {
                (Some(run), other) if other.is_none_or(|other| run.slope <= other.slope) => {
                    climb.used += run.length;
                    undoing.used += run.length;
                    run
                }
                (_, Some(run)) => {
                    rest.used += run.length;
                    run
                }
                _ => break,
            };
            reached += run.length;
            match runs.last_mut() {
                Some(last) if last.slope == run.slope => {
                    last.length += run.length;
                    last.in_climb += run.in_climb;
                }
                _ => runs.push(run),
            }
        }
        Self { runs }
    }

    /// Returns F(cells, S), or `None` if the board is impossible.
    pub(super) fn turns(&self, cells: u64) -> Option<u64> {
        let mut turns = 1;
        let mut cells_left = cells - 1;
        for run in &self.runs {
            let taken = run.length.min(cells_left);
            turns += taken * run.slope;
            cells_left -= taken;
        }
        (cells_left == 0).then_some(turns)
    }

    /// Returns a best split of so many `cells`, which must be two or more. A shortest clearing
    /// first climbs to that cell.
    pub(super) fn best_split(&self, cells: u64) -> u64 {
        let mut split = 1;
        let mut cells_left = cells - 1;
        for run in &self.runs {
            let taken = run.length.min(cells_left);
            split += taken.min(run.in_climb);
            cells_left -= taken;
        }
        split
    }

    /// Returns the same function in a form that is quick to look up. The solver's `Stages` asks for
    /// many values of one function, and would otherwise walk the runs for each.
    pub(super) fn curve(&self) -> TurnCurve {
        let mut corner = CurveCorner { cells: 1, turns: 1 };
        let mut corners = vec![corner];
        for run in &self.runs {
            corner.cells += run.length;
            corner.turns = corner.turns.saturating_add(run.slope.saturating_mul(run.length));
            corners.push(corner);
        }
        TurnCurve { slopes: self.runs.iter().map(|run| run.slope).collect(), corners }
    }
}

/// F(n, S) for one S, as a broken line in which n can be found by binary search.
pub(super) struct TurnCurve {
    slopes: Vec<u64>,
    /// The point at which each slope begins, and then that at which the last one ends.
    corners: Vec<CurveCorner>,
}

/// A point of the broken line: so many `cells` take so many `turns`.
#[derive(Clone, Copy)]
struct CurveCorner {
    cells: u64,
    turns: u64,
}

impl TurnCurve {
    /// Returns F(cells + 1, S) − F(cells, S), or `None` if that is out of reach.
    pub(super) fn slope(&self, cells: u64) -> Option<u64> {
        self.slopes.get(self.corner_before(cells)).copied()
    }

    /// Returns the most cells that are reached with slopes below `slope`.
    pub(super) fn cells_below_slope(&self, slope: u64) -> u64 {
        self.corners[self.slopes.partition_point(|&own| own < slope)].cells
    }

    /// Returns the most cells that the curve reaches.
    pub(super) fn most_cells(&self) -> u64 {
        self.cells_below_slope(u64::MAX)
    }

    /// Returns F(cells, S), or `None` if that is out of reach.
    pub(super) fn turns(&self, cells: u64) -> Option<u64> {
        let corner = self.corners[self.corner_before(cells)];
        if corner.cells == cells {
            return Some(corner.turns);
        }
        Some(corner.turns + (cells - corner.cells) * self.slope(cells)?)
    }

    /// Returns the index of the last corner that is not past `cells`.
    fn corner_before(&self, cells: u64) -> usize {
        self.corners.partition_point(|corner| corner.cells <= cells) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_slopes_agree_with_the_plain_recurrence() {
        let mut previous: Vec<Option<u64>> = vec![None; 301];
        for pebbles in 1..=30 {
            let mut row = vec![None, Some(1)];
            for n in 2..=300 {
                row.push(
                    (1..n).filter_map(|m| Some(row[m]? + previous[m]? + previous[n - m]?)).min(),
                );
            }
            for (n, wanted) in row.iter().enumerate().skip(1) {
                assert_eq!(fewest_turns(n as u64, pebbles), *wanted, "F({n}, {pebbles})");
            }
            previous = row;
        }
    }

    #[test]
    fn the_largest_board() {
        let cells = 1_000_000_000_000;
        assert_eq!(fewest_turns(cells, 40), None);
        assert_eq!(fewest_turns(cells, 41), Some(53_792_822_448_583_885));
        assert_eq!(fewest_turns(cells, cells), Some(2 * cells - 1));
    }
}
