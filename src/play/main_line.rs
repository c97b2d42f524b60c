use crate::play::{Note, Observer};

/// Passes on only what happens outside `try`.
pub(crate) struct MainLine<F> {
    depth: usize,
    watch: F,
}

impl<F: FnMut(Note<'_>)> MainLine<F> {
    pub(crate) fn new(watch: F) -> Self {
        Self { depth: 0, watch }
    }
}

impl<F: FnMut(Note<'_>)> Observer for MainLine<F> {
    fn note(&mut self, note: Note<'_>) {
        match note {
            Note::Enter(_) => self.depth += 1,
            Note::Leave(..) => self.depth -= 1,
            _ if self.depth == 0 => (self.watch)(note),
            _ => {}
        }
    }
}
