//! A position as text for other readers.

use std::fmt::Write;

use super::rules::{Gttt, Target};
use super::{Animal, Board};
use crate::search::Search;
use crate::syntax::{Cell, Colour};
use crate::text::{Text, joined, text};

impl Gttt {
    /// A `game` line whose starting position is this one. The board must be finite or empty.
    pub(super) fn game_line(&self) -> String {
        let spell = |animal: &Animal| {
            animal
                .known_as()
                .map_or_else(|| format!("\"{}\"", animal.shape()), |(_, name)| name.to_owned())
        };
        let mut line = match &self.terms.target {
            Target::Line(length) => format!("game gttt board {} line {length}", self.terms.board),
            Target::Animals(animals) => format!(
                "game gttt board {} animal {}",
                self.terms.board,
                joined(animals.iter().map(spell), " or ")
            ),
        };
        if self.terms.weak {
            line += " rules weak";
        }
        if !self.stones.is_empty() {
            let _ = write!(line, " setup \"{}\"", self.grid(None).sketch());
        }
        if self.player() == Colour::White {
            line += " first W";
        }
        line
    }

    /// The position in the positional-game format of Mayer-Eichberger and Saffidine.
    pub(crate) fn positional_game(&self, search: &Search) -> Result<String, Text> {
        let board = self.terms.board;
        if board == Board::Infinite {
            return Err(text!(
                "the infinite board has no end of cells to list",
                "無限の盤のマスは書き出せません"
            ));
        }
        let times = 1..=(board.cells().count() - self.stones.len()) as u64;
        let time = |turn: u64| format!("t{turn}");
        let black_times =
            times.clone().filter(|&turn| self.player().at_move(turn) == Colour::Black);
        let wins = joined(
            self.terms
                .placements(search)
                .map_err(|why| why.0)?
                .iter()
                .map(|cells| joined(cells, " ")),
            "\n",
        );
        let holding = |colour| {
            joined(board.cells().filter(|&cell: &Cell| self.stone(cell) == Some(colour)), " ")
        };
        let mut sections = vec![
            ("blackturns", joined(black_times.map(time), " ")),
            ("times", joined(times.map(time), " ")),
            ("positions", joined(board.cells(), " ")),
            ("blackwins", wins.clone()),
            ("whitewins", if self.terms.weak { String::new() } else { wins }),
        ];
        let initials =
            [("blackinitials", holding(Colour::Black)), ("whiteinitials", holding(Colour::White))];
        sections.extend(initials.into_iter().filter(|(_, cells)| !cells.is_empty()));
        Ok(sections
            .into_iter()
            .map(|(name, body)| {
                format!("#{name}\n{body}{}", if body.is_empty() { "" } else { "\n" })
            })
            .collect())
    }
}
