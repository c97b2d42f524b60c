//! A position as text for other readers: the proof checker, and QBF encoders.

use super::{Animal, Gttt, Target};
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
        if self.terms.weak {
            line += " rules weak";
        }
        let turn = self.turn_state(self.player());
        if !turn.alternates() {
            line += &format!(" stones {} opening {}", turn.stones, turn.left);
        }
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

    /// The position in the positional-game format of Mayer-Eichberger and Saffidine. It lists the
    /// cells, the order of turns and each player's winning sets, in sections such as `#blackwins`,
    /// and tools for quantified Boolean formulas (QBF) read it.
    pub(super) fn positional_game(&self, search: &Search) -> Result<String, Text> {
        let board = self.terms.board;
        let Some(cell_count) = board.cell_count() else {
            return Err(text!(
                "the infinite board has no end of cells to list",
                "無限の盤のマスは書き出せません"
            ));
        };
        // Each stone that is still to be placed has a time of its own.
        let mut times = Vec::new();
        let mut blacks_times = Vec::new();
        let mut turn = self.turn_state(Colour::Black);
        for number in 1..=cell_count - self.stones.len() {
            times.push(format!("t{number}"));
            if turn.is_ours {
                blacks_times.push(format!("t{number}"));
            }
            turn = turn.next();
        }
        let placements = self.terms.placements(search).map_err(|Undecided(why)| why)?;
        let wins = joined(placements.iter().map(|cells| joined(cells, " ")), "\n");

        let mut text = section("blackturns", &blacks_times.join(" "));
        text += &section("times", &times.join(" "));
        text += &section("positions", &joined(board.cells(), " "));
        text += &section("blackwins", &wins);
        text += &section("whitewins", if self.terms.weak { "" } else { &wins });
        for (name, colour) in [("blackinitials", Colour::Black), ("whiteinitials", Colour::White)] {
            let stones = self.stones.of(colour);
            if !stones.is_empty() {
                text += &section(name, &joined(stones, " "));
            }
        }
        Ok(text)
    }
}

/// An animal as a `game` line gives it, such as `Tippy` or `"XXXXXX"`.
pub(super) fn name_or_quoted_shape(animal: &Animal) -> String {
    match animal.known_as() {
        Some(named) => named.name.to_owned(),
        None => format!("\"{}\"", animal.shape()),
    }
}

/// One section of the positional-game format.
fn section(name: &str, body: &str) -> String {
    if body.is_empty() { format!("#{name}\n") } else { format!("#{name}\n{body}\n") }
}
