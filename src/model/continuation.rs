//! The moves that a solver proposes from a position.

/// A line of play, as `Solver::best_play` and `Solver::good_play` give it. It may compute its moves
/// as they are read, since an optimal line can be far longer than memory would hold. A clone reads
/// the same moves again.
pub(crate) struct Continuation<M>(Box<dyn CloneableIterator<M>>);

/// An iterator that can still be cloned once its type is erased.
trait CloneableIterator<M>: Iterator<Item = M> {
    fn boxed_clone(&self) -> Box<dyn CloneableIterator<M>>;
}

impl<M, I: Iterator<Item = M> + Clone + 'static> CloneableIterator<M> for I {
    fn boxed_clone(&self) -> Box<dyn CloneableIterator<M>> {
        Box::new(self.clone())
    }
}

impl<M> Continuation<M> {
    /// Makes a line that takes each move from `moves` when it is read.
    pub(crate) fn lazy(moves: impl Iterator<Item = M> + Clone + 'static) -> Self {
        Self(Box::new(moves))
    }
}

impl<M: Clone + 'static> From<Vec<M>> for Continuation<M> {
    fn from(moves: Vec<M>) -> Self {
        Self::lazy(moves.into_iter())
    }
}

impl<M> Clone for Continuation<M> {
    fn clone(&self) -> Self {
        Self((*self.0).boxed_clone())
    }
}

impl<M> Iterator for Continuation<M> {
    type Item = M;

    fn next(&mut self) -> Option<M> {
        self.0.next()
    }
}
