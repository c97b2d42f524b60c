//! The fewest turns F(n, S) that clear n cells with S pebbles, from the empty board.
//!
//! Knill's recurrence: F(1, S) = 1, and F(n, S) is the least F(m, S) + F(m, S−1) + F(n−m, S−1) over
//! 1 ≤ m < n. F is convex in n, and the least sum of two convex functions has their slopes merged
//! in order. Slopes repeat, so they are kept as runs and no table of size n is needed.

/// The highest cell that `pebbles` can clear, 2^(S−1), if that fits.
pub(super) fn reach(pebbles: u64) -> Option<u64> {
    1_u64.checked_shl(u32::try_from(pebbles - 1).ok()?)
}

/// The fewest pebbles that can clear `cells`.
pub(super) fn pebbles_needed(cells: u64) -> u64 {
    u64::from(cells.next_power_of_two().ilog2()) + 1
}

/// F(cells, pebbles), or `None` if it is impossible.
pub(super) fn fewest_turns(cells: u64, pebbles: u64) -> Option<u64> {
    if pebbles < pebbles_needed(cells) { None } else { Slopes::new(cells, pebbles).turns(cells) }
}

/// Whether only the slopes 2 and 4 are reached. There are S−1 of the first and (S−1)(S−2)/2 of the
/// second, so this case has a closed form, and spare pebbles cost nothing.
pub(super) fn is_roomy(cells: u64, pebbles: u64) -> bool {
    let pebbles = u128::from(pebbles);
    u128::from(cells) <= 1 + pebbles * (pebbles - 1) / 2
}

/// The differences F(n+1, S) − F(n, S) for one S, ascending.
#[derive(Clone, Debug)]
pub(super) struct Slopes {
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    slope: u64,
    length: u64,
    /// How many of these cells lengthen the first part, m, and not the second.
    first_part: u64,
}

/// A place in a list of runs.
#[derive(Clone, Copy, Default)]
struct Cursor {
    run: usize,
    used: u64,
}

impl Cursor {
    /// The slope here, and how far it goes on.
    fn peek(&mut self, runs: &[Run]) -> Option<(u64, u64)> {
        if self.used == runs.get(self.run)?.length && self.run + 1 < runs.len() {
            *self = Self { run: self.run + 1, used: 0 };
        }
        Some((runs[self.run].slope, runs[self.run].length - self.used))
            .filter(|&(_, left)| left > 0)
    }
}

impl Slopes {
    pub(super) fn one_pebble() -> Self {
        Self { runs: Vec::new() }
    }

    /// The slopes for `pebbles`, as far as `cells`.
    pub(super) fn new(cells: u64, pebbles: u64) -> Self {
        if !is_roomy(cells, pebbles) {
            return (1..pebbles)
                .fold(Self::one_pebble(), |slopes, _| slopes.with_another_pebble(cells));
        }
        let run = |slope, length| Run { slope, length, first_part: 0 };
        Self { runs: vec![run(2, pebbles - 1), run(4, cells.saturating_sub(pebbles))] }
    }

    /// The slopes for S+1, as far as `cells`.
    pub(super) fn with_another_pebble(&self, cells: u64) -> Self {
        let mut runs = vec![Run { slope: 2, length: 1, first_part: 0 }];
        let mut reached = 2;
        // The first part is climbed with S+1 pebbles and undone with S; the second is climbed with
        // S.
        let [mut climb, mut undo, mut second] = [Cursor::default(); 3];
        while reached < cells {
            let first = climb.peek(&runs).zip(undo.peek(&self.runs));
            let first = first.map(|(climb, undo)| (climb.0 + undo.0, climb.1.min(undo.1)));
            let (slope, length, first_part) = match (first, second.peek(&self.runs)) {
                (Some((slope, length)), other) if other.is_none_or(|other| slope <= other.0) => {
                    climb.used += length;
                    undo.used += length;
                    (slope, length, length)
                }
                (_, Some((slope, length))) => {
                    second.used += length;
                    (slope, length, 0)
                }
                _ => break,
            };
            reached += length;
            match runs.last_mut().filter(|last| last.slope == slope) {
                Some(last) => {
                    (last.length, last.first_part) =
                        (last.length + length, last.first_part + first_part)
                }
                None => runs.push(Run { slope, length, first_part }),
            }
        }
        Self { runs }
    }

    /// Each run, and how much of it lies below `cells`.
    fn up_to(&self, cells: u64) -> impl Iterator<Item = (&Run, u64)> {
        self.runs.iter().scan(cells - 1, |left, run| {
            let taken = run.length.min(*left);
            *left -= taken;
            Some((run, taken))
        })
    }

    /// F(cells, S), or `None` if it is impossible.
    pub(super) fn turns(&self, cells: u64) -> Option<u64> {
        let (reached, turns) = self.up_to(cells).fold((1, 1), |(reached, turns), (run, taken)| {
            (reached + taken, turns + taken * run.slope)
        });
        (reached == cells).then_some(turns)
    }

    pub(super) fn curve(&self) -> Curve {
        let (mut slopes, mut corners) = (Vec::new(), vec![(1, 1_u64)]);
        for &Run { slope, length, .. } in &self.runs {
            let (cells, turns) = corners[slopes.len()];
            slopes.push(slope);
            corners.push((cells + length, turns.saturating_add(slope.saturating_mul(length))));
        }
        Curve { slopes, corners }
    }

    /// An m that attains F(cells, S), for two cells or more.
    pub(super) fn split(&self, cells: u64) -> u64 {
        1 + self.up_to(cells).map(|(run, taken)| taken.min(run.first_part)).sum::<u64>()
    }
}

/// F(n, S) for one S, for many look-ups.
pub(super) struct Curve {
    slopes: Vec<u64>,
    /// The cells and turns at which each slope begins, and at which the last ends.
    corners: Vec<(u64, u64)>,
}

impl Curve {
    /// F(cells + 1, S) − F(cells, S), or `None` if that is out of reach.
    pub(super) fn slope(&self, cells: u64) -> Option<u64> {
        self.slopes.get(self.corner(cells)).copied()
    }

    /// The most cells that are reached with slopes below `slope`.
    pub(super) fn below(&self, slope: u64) -> u64 {
        self.corners[self.slopes.partition_point(|&own| own < slope)].0
    }

    pub(super) fn turns(&self, cells: u64) -> Option<u64> {
        let (start, turns) = self.corners[self.corner(cells)];
        if start == cells {
            Some(turns)
        } else {
            Some(turns + (cells - start) * self.slope(cells)?)
        }
    }

    fn corner(&self, cells: u64) -> usize {
        self.corners.partition_point(|corner| corner.0 <= cells) - 1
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
