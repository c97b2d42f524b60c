use crate::text::Span;

/// The moves of a line that are worth keeping for errors to point at.
const REMEMBERED: usize = 1024;

/// Where the latest moves of a line of play were written.
#[derive(Clone, Debug)]
pub(crate) struct RecentMoves<M> {
    /// The turns played after each move, the move, and its place.
    entries: Vec<(u64, M, Span)>,
    /// How many of the entries belong to the lines that this one branched from.
    stem: usize,
}

impl<M: Copy> RecentMoves<M> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::with_capacity(64), stem: 0 }
    }

    /// Adds a move, and drops old ones, so that a long line needs no more memory than a short one.
    #[inline]
    pub(crate) fn push(&mut self, turn: u64, mv: M, span: Span) {
        self.entries.push((turn, mv, span));
        if self.entries.len() - self.stem >= 2 * REMEMBERED {
            self.entries.drain(self.stem..self.stem + REMEMBERED);
        }
    }

    /// Starts a variation, and gives what [`Self::go_back`] needs to end it.
    pub(crate) fn branch(&mut self) -> usize {
        std::mem::replace(&mut self.stem, self.entries.len())
    }

    pub(crate) fn go_back(&mut self, outer_stem: usize) {
        self.entries.truncate(std::mem::replace(&mut self.stem, outer_stem));
    }

    /// Where move number `turn` was written.
    pub(crate) fn turn(&self, turn: u64) -> Option<Span> {
        let index = self.entries.partition_point(|entry| entry.0 < turn);
        self.entries.get(index).filter(|entry| entry.0 == turn).map(|entry| entry.2)
    }

    /// The latest move that `matches`, among those that led to turn `now` with no strategy's moves
    /// in between.
    pub(crate) fn latest(&self, now: u64, matches: impl Fn(M) -> bool) -> Option<Span> {
        let unbroken = self
            .entries
            .iter()
            .rev()
            .zip((0..=now).rev())
            .take_while(|(entry, turn)| entry.0 == *turn);
        unbroken.map(|(entry, _)| entry).find(|entry| matches(entry.1)).map(|entry| entry.2)
    }
}
