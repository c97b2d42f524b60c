/// A pair of quantum stones, on two cells given by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair {
    pub(super) ends: [usize; 2],
    /// The move that placed it.
    pub(super) number: u64,
}

/// The graph whose edges are the pairs. It is a forest, until the newest pair closes a cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entanglement {
    /// Oldest first.
    pub(super) pairs: Vec<Pair>,
    /// For each free cell, a label that it shares with just the cells linked to it.
    labels: Vec<u8>,
}

impl Entanglement {
    /// For a board of at most 256 cells.
    pub(super) fn new(cells: usize) -> Self {
        Self { pairs: Vec::with_capacity(cells), labels: (0..=u8::MAX).take(cells).collect() }
    }

    /// Adds a pair, and says whether it closes a cycle.
    pub(super) fn link(&mut self, pair: Pair) -> bool {
        let [old, new] = pair.ends.map(|end| self.labels[end]);
        self.labels.iter_mut().for_each(|label| *label = if *label == old { new } else { *label });
        self.pairs.push(pair);
        old == new
    }

    /// Every cell that pairs link to `cell`, and `cell` itself.
    pub(super) fn linked(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..self.labels.len()).filter(move |&other| self.labels[other] == self.labels[cell])
    }

    /// The cells of the cycle, in order from one end of the newest pair to the other. That pair
    /// must have closed one.
    pub(super) fn cycle(&self) -> Vec<usize> {
        let Some((closing, older)) = self.pairs.split_last() else { return Vec::new() };
        let mut toward_end = Vec::new();
        spread(older, closing.ends[1], |pair, cell| {
            toward_end.push((cell, pair.ends[0] ^ pair.ends[1] ^ cell))
        });
        let next =
            |cell: &usize| toward_end.iter().find(|(from, _)| from == cell).map(|&(_, to)| to);
        std::iter::successors(Some(closing.ends[0]), next).collect()
    }

    /// Where each linked pair ends up if the newest takes `chosen`: its number and its cell, newest
    /// first. Each is pushed to its end that lies away from `chosen`.
    pub(super) fn collapse(&self, chosen: usize) -> Vec<(u64, usize)> {
        let Some((closing, older)) = self.pairs.split_last() else { return Vec::new() };
        let mut landings = Vec::with_capacity(self.pairs.len());
        landings.push((closing.number, chosen));
        spread(older, chosen, |pair, cell| landings.push((pair.number, cell)));
        landings.sort_unstable_by_key(|&(number, _)| std::cmp::Reverse(number));
        landings
    }
}

/// Gives `visit` each other cell that is linked to `start`, with the pair that reached it.
fn spread(pairs: &[Pair], start: usize, mut visit: impl FnMut(&Pair, usize)) {
    let mut reached = [false; 256];
    reached[start] = true;
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for pair in pairs {
            if reached[pair.ends[0]] != reached[pair.ends[1]] {
                let cell = pair.ends[usize::from(reached[pair.ends[0]])];
                (reached[cell], is_growing) = (true, true);
                visit(pair, cell);
            }
        }
    }
}
