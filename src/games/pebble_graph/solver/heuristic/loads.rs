//! How many pebbles, or ghosts, are on the board at each time of a schedule.

use std::ops::Range;

/// A load for each time, kept as a segment tree. Finding the greatest load in a range of times, and
/// adding to all of the range, each take logarithmic time.
pub(super) struct Loads {
    /// The tree's nodes, numbered from 1 as in a binary heap.
    segments: Vec<Segment>,
    /// The number of leaves, which is a power of two.
    leaves: usize,
}

#[derive(Clone, Copy, Default)]
struct Segment {
    /// What has been added to all of this segment, and is not counted in those below it.
    added: u32,
    /// The greatest load in the segment, but for what was added to those above it.
    peak: u32,
}

impl Loads {
    /// Counts, for each time up to `length`, the `ranges` that have it.
    pub(super) fn of(length: usize, ranges: impl Iterator<Item = Range<usize>>) -> Self {
        let leaves = length.next_power_of_two();
        let mut gains = vec![0; length + 1];
        for range in ranges {
            gains[range.start] += 1;
            gains[range.end] -= 1;
        }
        let mut segments = vec![Segment::default(); 2 * leaves];
        let mut load: u32 = 0;
        for time in 0..length {
            load = load.wrapping_add_signed(gains[time]);
            segments[leaves + time].peak = load;
        }
        for index in (1..leaves).rev() {
            segments[index].peak = segments[2 * index].peak.max(segments[2 * index + 1].peak);
        }
        Self { segments, leaves }
    }

    /// Adds one to the load at all of these `times`, unless one of them would then pass `limit`.
    /// Returns whether it did.
    pub(super) fn try_add(&mut self, times: Range<usize>, limit: usize) -> bool {
        let has_room = (self.peak(1, 0..self.leaves, &times) as usize) < limit;
        if has_room {
            self.add(1, 0..self.leaves, &times);
        }
        has_room
    }

    /// Returns the greatest load at `times` within the segment `index`, which covers `covered`.
    fn peak(&self, index: usize, covered: Range<usize>, times: &Range<usize>) -> u32 {
        if covered.end <= times.start || times.end <= covered.start {
            return 0;
        }
        if times.start <= covered.start && covered.end <= times.end {
            return self.segments[index].peak;
        }
        let middle = covered.start.midpoint(covered.end);
        let early = self.peak(2 * index, covered.start..middle, times);
        let late = self.peak(2 * index + 1, middle..covered.end, times);
        self.segments[index].added + early.max(late)
    }

    /// Adds one at `times` within the segment `index`, which covers `covered`.
    fn add(&mut self, index: usize, covered: Range<usize>, times: &Range<usize>) {
        if covered.end <= times.start || times.end <= covered.start {
            return;
        }
        if times.start <= covered.start && covered.end <= times.end {
            self.segments[index].added += 1;
            self.segments[index].peak += 1;
            return;
        }
        let middle = covered.start.midpoint(covered.end);
        self.add(2 * index, covered.start..middle, times);
        self.add(2 * index + 1, middle..covered.end, times);
        let peak_below = self.segments[2 * index].peak.max(self.segments[2 * index + 1].peak);
        self.segments[index].peak = self.segments[index].added + peak_below;
    }
}
