//! A position as text for other readers.

use std::fmt::Write;

use super::rules::{Gttt, Target};
use super::{Animal, Board, Pace};
use crate::search::Search;
use crate::syntax::{Cell, Colour};
use crate::text::{Text, joined, text};

/// The longest side of a sketch of the infinite board.
const SKETCHED: usize = 200;

impl Gttt {
    /// The stones as `setup` gives them, unless on the infinite board they lie too far for that.
    pub(super) fn sketch(&self) -> Option<String> {
        let far = self.stones.iter().try_fold((1, 1), |(width, height), (cell, _)| {
            cell.index(SKETCHED, SKETCHED)
                .map(|_| (width.max(cell.x as usize), height.max(cell.y as usize)))
        });
        let (width, height) = self.terms.board.size().or(far)?;
        let letter = |x, y| self.stone(Cell::new(x, y)).map_or('.', Colour::letter);
        let row = |y| (1..=width as i64).map(|x| letter(x, y)).collect::<String>();
        Some(joined((1..=height as i64).map(row), "/"))
    }

    /// A `game` line whose starting position is this one, but for stones that have no sketch.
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
        let Pace { left, stones, .. } = self.pace(self.player());
        if !self.is_plain() {
            let _ = write!(line, " stones {stones} opening {left}");
        }
        if let Some(rows) = self.sketch().filter(|_| !self.stones.is_empty()) {
            let _ = write!(line, " setup \"{rows}\"");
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
        let paces = std::iter::successors(Some(self.pace(Colour::Black)), |pace| Some(pace.next()));
        let black_times =
            times.clone().zip(paces).filter_map(|(turn, pace)| pace.is_ours.then_some(turn));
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
