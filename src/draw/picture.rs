use super::{Chart, Grid};

/// A position as plain data. Every back end draws from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Picture {
    Grid(Grid),
    Track(Track),
}

impl Picture {
    /// An empty chart with room for so many columns and rows, if this game is charted over time.
    pub(crate) fn chart(&self, (columns, rows): (usize, usize)) -> Option<Chart> {
        match self {
            Self::Track(track) => Some(Chart::new(track.cells, columns, rows)),
            Self::Grid(_) => None,
        }
    }
}

/// A stretch of a line of cells that hold counters, and the supply beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Track {
    /// The length of the whole line.
    pub(crate) cells: u64,
    /// The first cell of the stretch.
    pub(crate) first: u64,
    /// Whether each cell of the stretch holds a counter.
    pub(crate) held: Vec<bool>,
    /// Counters not in play, or `None` if there is no end to them.
    pub(crate) supply: Option<u64>,
    pub(crate) changed: Option<u64>,
}

impl Track {
    /// Each cell of the stretch, and whether it holds a counter.
    pub(crate) fn stretch(&self) -> impl Iterator<Item = (u64, bool)> {
        (self.first..).zip(self.held.iter().copied())
    }

    pub(crate) fn last(&self) -> u64 {
        self.first + self.held.len() as u64 - 1
    }
}
