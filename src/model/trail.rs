use crate::text::Span;

/// The main line's moves that are worth keeping for errors to point at.
const REMEMBERED: usize = 1024;

/// Where the latest moves of a line of play were written.
#[derive(Clone, Debug)]
pub(crate) struct Trail<M> {
    /// The turns played after each move, the move, and its place.
    entries: Vec<(u64, M, Span)>,
}

impl<M: Copy> Trail<M> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::with_capacity(64) }
    }

    pub(crate) fn push(&mut self, turn: u64, mv: M, span: Span) {
        self.entries.push((turn, mv, span));
    }

    /// Drops old moves, so that a long record needs no more memory than a short one.
    pub(crate) fn shorten(&mut self) {
        if self.entries.len() >= 2 * REMEMBERED {
            self.entries.drain(..REMEMBERED);
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.entries.truncate(length);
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
