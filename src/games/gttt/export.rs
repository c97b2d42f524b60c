//! A position as text for other readers: the proof checker, and QBF encoders.

use super::{Animal, Gttt, StoneRules, Target};
use crate::hypergraph::settings::turn_settings;
use crate::hypergraph::{StoneGame, pg};
use crate::search::{Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::{Text, joined, text};

/// The longest side of a diagram of the infinite board.
const LONGEST_DIAGRAM: usize = 200;

impl Gttt {
    /// The stones as `setup` gives them, unless on the infinite board they lie too far from `a1`
    /// for that. A diagram such as `B../.W./...` has `/` between its rows. A proof lists the stones
    /// as points if there is no diagram.
    pub(super) fn setup_diagram(&self) -> Option<String> {
        let (width, height) = match self.terms.board.size() {
            Some(size) => size,
            None => self.size_that_holds_the_stones()?,
        };
        let letter = |x, y| self.stone(Cell::new(x, y)).map_or('.', Colour::letter);
        let row = |y| (1..=width as i64).map(|x| letter(x, y)).collect::<String>();
        Some(joined((1..=height as i64).map(row), "/"))
    }

    /// The columns and rows of the smallest diagram from `a1` that holds every stone. There is none
    /// if a stone is above or left of `a1`, or beyond `LONGEST_DIAGRAM`.
    fn size_that_holds_the_stones(&self) -> Option<(usize, usize)> {
        let mut width = 1;
        let mut height = 1;
        for (cell, _) in self.stones.iter() {
            cell.index(LONGEST_DIAGRAM, LONGEST_DIAGRAM)?;
            width = width.max(cell.x as usize);
            height = height.max(cell.y as usize);
        }
        Some((width, height))
    }

    /// A `game` line whose starting position is this one, in the spelling that the proof checker
    /// reads. It has no stones if there is no [`Self::setup_diagram`] of them.
    pub(super) fn game_line(&self) -> String {
        let mut line = format!("game gttt board {}", self.terms.board);
        line += &match &self.terms.target {
            Target::Line(length) => format!(" line {length}"),
            Target::Animals(animals) => {
                format!(" animal {}", joined(animals.iter().map(name_or_quoted_shape), " or "))
            }
        };
        if self.terms.rules != StoneRules::Strong {
            line += &format!(" rules {}", self.terms.rules.name());
        }
        line += &turn_settings(self);
        if !self.stones.is_empty()
            && let Some(rows) = self.setup_diagram()
        {
            line += &format!(" setup \"{rows}\"");
        }
        if self.player() == Colour::White {
            line += " first W";
        }
        line
    }

    /// The position in the `.pg` format.
    pub(super) fn as_pg(&self, search: &Search) -> Result<String, Text> {
        if self.cell_count().is_none() {
            return Err(text!(
                "the infinite board has no end of cells to list",
                "無限の盤のマスは書き出せません"
            ));
        }
        let cells = Vec::from_iter(self.terms.board.cells().map(|cell| (cell, self.stone(cell))));
        let blacks = self.terms.placements(search).map_err(|Undecided(why)| why)?;
        let whites = if self.has_sets(Colour::White) { &blacks[..] } else { &[] };
        pg::write(self, &cells, [&blacks, whites])
    }
}

/// An animal as a `game` line gives it, such as `Tippy` or `"XXXXXX"`.
pub(super) fn name_or_quoted_shape(animal: &Animal) -> String {
    match animal.known_as() {
        Some(named) => named.name.to_owned(),
        None => format!("\"{}\"", animal.shape()),
    }
}
