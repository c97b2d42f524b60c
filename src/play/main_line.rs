//! An observer of a record's main line alone.

use crate::play::{Observation, Observer};

/// An observer that passes on to `watch` only what happens outside every `try`. Tools that follow
/// the game as it was played, such as annotation and `kifu find`, use it to skip the variations.
pub(crate) struct MainLine<F> {
    /// How many `try` blocks are open.
    depth: usize,
    watch: F,
}

impl<F: FnMut(Observation<'_>)> MainLine<F> {
    pub(crate) fn new(watch: F) -> Self {
        Self { depth: 0, watch }
    }
}

impl<F: FnMut(Observation<'_>)> Observer for MainLine<F> {
    fn note(&mut self, note: Observation<'_>) {
        match note {
            Observation::Enter(_) => self.depth += 1,
            Observation::Leave(..) => self.depth -= 1,
            _ if self.depth == 0 => (self.watch)(note),
            _ => {}
        }
    }
}
