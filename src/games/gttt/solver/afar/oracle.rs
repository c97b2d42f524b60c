use crate::games::gttt::solver::searcher::Searcher;
use crate::search::{Decided, Search, SharedSearch, Stopped, alone};
use crate::text::text;

pub(super) type Asker<'a, 'm> = Searcher<'a, 'm, u128, 128, 3>;

/// The searcher of small boards, for sets whose bits mean other cells from one question to the
/// next. Its table knows positions by their sets alone, and so serves for them all.
pub(in crate::games::gttt::solver) struct Oracle<'a> {
    pub(super) search: &'a Search,
    shared: SharedSearch<3>,
}

impl<'a> Oracle<'a> {
    pub(in crate::games::gttt::solver) fn new(search: &'a Search) -> Self {
        drop(search.inherit());
        Self { search, shared: SharedSearch::default() }
    }

    /// Runs `work` until it has an answer. It is stopped now and then for the table to grow, and
    /// should keep what it has found. It looks at the clock once in `period` nodes.
    pub(super) fn run<T>(
        &mut self,
        period: u64,
        mut work: impl FnMut(&mut Asker<'_, '_>) -> Result<T, Stopped>,
    ) -> Decided<T> {
        let mut share = 1 << 12;
        loop {
            let (answer, nodes) = alone(self.search, share, |meter| {
                meter.period = period;
                work(&mut Searcher::new(&self.shared, meter))
            });
            let millions = (self.shared.nodes + nodes) / 1_000_000;
            if millions > self.shared.nodes / 1_000_000 {
                self.search.report(|| text!("{millions} million positions", "{millions} 百万局面"));
            }
            self.shared.count(nodes, self.search.memory() / 2);
            match answer {
                Some(answer) => return Ok(answer),
                None => self.search.check()?,
            }
            share *= 2;
        }
    }
}
