use super::Surface;
use crate::syntax::{Cell, Colour, Place};
use crate::text::joined;

/// A board of squares, or the part of an endless one that holds its stones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid {
    /// The columns shown, ascending. Only an endless board skips any.
    pub(crate) columns: Vec<i64>,
    pub(crate) rows: Vec<i64>,
    /// In reading order.
    pub(crate) spots: Vec<Spot>,
    pub(crate) edges: Edges,
    /// Stones of an endless board that lie outside the part shown.
    pub(crate) hidden: u64,
    pub(crate) links: Vec<Link>,
    /// The columns and rows of the smallest rectangle that repeats to give the dominoes.
    pub(crate) unit: Option<(usize, usize)>,
}

/// What lies past the outermost squares of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Edges {
    /// Nothing.
    #[default]
    Walls,
    /// At some edges, the squares at the opposite one.
    Joined(Surface),
    /// More squares, without end.
    None,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) stone: Option<Stone>,
    /// Oldest first.
    pub(crate) quantum: Vec<(Colour, u64)>,
    pub(crate) mark: Option<Highlight>,
    /// The step to the other half of this cell's domino.
    pub(crate) partner: Option<(i64, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stone {
    pub(crate) colour: Colour,
    /// The move that placed it, where a figure should show that.
    pub(crate) number: Option<u64>,
}

/// Why a square stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Highlight {
    Placed,
    Flipped,
    Cycle,
    Winning,
    Differs,
}

/// The two cells of a pair of quantum stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) ends: [Cell; 2],
    pub(crate) number: u64,
    pub(crate) in_cycle: bool,
}

impl Grid {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self::showing((1..=width as i64).collect(), (1..=height as i64).collect())
    }

    pub(crate) fn showing(columns: Vec<i64>, rows: Vec<i64>) -> Self {
        let spots = vec![Spot::default(); columns.len() * rows.len()];
        Self { columns, rows, spots, ..Self::default() }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }

    /// The column and row at which a cell is shown, counted from 0.
    pub(crate) fn locate(&self, cell: Cell) -> Option<(usize, usize)> {
        self.columns.binary_search(&cell.x).ok().zip(self.rows.binary_search(&cell.y).ok())
    }

    pub(crate) fn spot_mut(&mut self, cell: Cell) -> Option<&mut Spot> {
        let (column, row) = self.locate(cell)?;
        self.spots.get_mut(row * self.columns.len() + column)
    }

    pub(crate) fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Highlight) {
        for cell in cells {
            if let Some(spot) = self.spot_mut(cell) {
                spot.mark = Some(mark);
            }
        }
    }

    /// Each cell shown and its spot, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, &Spot)> {
        let cells =
            self.rows.iter().flat_map(|&y| self.columns.iter().map(move |&x| Cell::new(x, y)));
        cells.zip(&self.spots)
    }

    /// The name by which a move refers to a cell.
    pub(crate) fn name(&self, cell: Cell) -> Place {
        if self.edges == Edges::None { Place::Point(cell) } else { Place::Cell(cell) }
    }

    pub(crate) fn column_label(&self, x: i64) -> String {
        Cell::column_letter(x)
            .filter(|_| self.edges != Edges::None)
            .map_or_else(|| x.to_string(), String::from)
    }

    /// The board as a quoted diagram holds it: `q..q/.WB./.BW./.q..`.
    pub(crate) fn sketch(&self) -> String {
        let letter = |spot: &Spot| match spot.stone {
            Some(stone) => stone.colour.letter(),
            None if spot.quantum.is_empty() => '.',
            None => 'q',
        };
        joined(
            self.spots
                .chunks(self.columns.len())
                .map(|row| row.iter().map(letter).collect::<String>()),
            "/",
        )
    }
}
