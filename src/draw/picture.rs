//! The four kinds of picture, and the simplest of them: a line of cells.

use super::{Chart, Grid, Network, Tiling};

/// A position as plain data. Every back end draws from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Picture {
    Grid(Grid),
    Tiling(Tiling),
    Track(Track),
    Network(Network),
}

impl Picture {
    /// Makes an empty chart with room for so many columns and rows, if this kind of picture is
    /// charted over time. Both numbers must be even, and the rows at most 128.
    pub(crate) fn chart(&self, columns: usize, rows: usize) -> Option<Chart> {
        match self {
            Self::Track(track) => Some(Chart::new(track.cells, columns, rows)),
            Self::Network(network) => Some(Chart::of_nodes(network.names.clone(), columns, rows)),
            Self::Grid(_) | Self::Tiling(_) => None,
        }
    }
}

/// A line of cells that hold pebbles, and the supply beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Track {
    /// The length of the whole line.
    pub(crate) cells: u64,
    /// The cells that are shown, ascending, and whether each holds a pebble. Only a long line skips
    /// any.
    pub(crate) shown: Vec<(u64, bool)>,
    /// How many pebbles are on the cells that are skipped.
    pub(crate) hidden: u64,
    /// How many pebbles are not in play, or `None` if there is no end to them.
    pub(crate) supply: Option<u64>,
    /// The cell that the last move changed.
    pub(crate) changed: Option<u64>,
}

/// One place of a track as it is drawn.
#[derive(Clone, Copy)]
pub(super) enum TrackSlot {
    Cell {
        number: u64,
        has_pebble: bool,
    },
    /// A stretch of cells that is skipped.
    Gap,
}

impl Track {
    /// Returns the cells that are shown, with a gap wherever some are skipped between them.
    pub(super) fn slots(&self) -> Vec<TrackSlot> {
        let mut slots = Vec::new();
        for &(number, has_pebble) in &self.shown {
            if let Some(&TrackSlot::Cell { number: previous, .. }) = slots.last()
                && previous + 1 != number
            {
                slots.push(TrackSlot::Gap);
            }
            slots.push(TrackSlot::Cell { number, has_pebble });
        }
        slots
    }
}
