use super::{Chart, Grid, Network};

/// A position as plain data. Every back end draws from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Picture {
    Grid(Grid),
    Track(Track),
    Network(Network),
}

impl Picture {
    /// An empty chart with room for so many columns and rows, if this game is charted over time.
    pub(crate) fn chart(&self, (columns, rows): (usize, usize)) -> Option<Chart> {
        match self {
            Self::Track(track) => Some(Chart::new(track.cells, columns, rows)),
            Self::Network(network) => Some(Chart::of_nodes(network.names.clone(), columns, rows)),
            Self::Grid(_) => None,
        }
    }
}

/// A line of cells that hold counters, and the supply beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Track {
    /// The length of the whole line.
    pub(crate) cells: u64,
    /// The cells shown, ascending, and whether each holds a counter. Only a long line skips any.
    pub(crate) shown: Vec<(u64, bool)>,
    /// Counters on the cells that are skipped.
    pub(crate) hidden: u64,
    /// Counters not in play, or `None` if there is no end to them.
    pub(crate) supply: Option<u64>,
    pub(crate) changed: Option<u64>,
}

impl Track {
    /// The cells shown, with `None` for each stretch that is skipped between them.
    pub(super) fn slots(&self) -> Vec<Option<(u64, bool)>> {
        let stretches = self.shown.chunk_by(|below, above| below.0 + 1 == above.0);
        let slots = |cells: &[(u64, bool)]| Vec::from_iter(cells.iter().copied().map(Some));
        stretches.map(slots).collect::<Vec<_>>().join(&None)
    }
}
