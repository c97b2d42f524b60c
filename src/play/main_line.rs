use crate::play::{Observation, Observer};

/// Passes on only what happens outside `try`.
pub(crate) struct MainLine<F> {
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
