//! Joins the game to the rest of kifu: how its moves are read and written, and what else it offers.

use super::dialect::{ANIMAL, BOARD, DIALECT, LINE, STONE};
use super::rules::IllegalGtttMove;
use super::{Animal, Gttt, Target, messages, proof, settings, tables};
use crate::draw::{BoardArea, Picture};
use crate::hypergraph::settings::{OPENING, RULES, STONES};
use crate::hypergraph::{StoneGame, pg};
use crate::model::{
    Abilities, Descriptions, Export, Exports, Facts, Illustration, MoveAttempt, Notation, Pictures,
    Playable, ProofChecker, Proofs, Row, Settings, TableOptions, TableSubject, Tables,
};
use crate::search::Budget;
use crate::syntax::{Action, Cell, Dialect, FIRST, Operand, Place, SETUP};
use crate::text::{Diagnostic, Text, joined, text};

impl Playable for Gttt {
    const ABILITIES: Abilities<Self> =
        Abilities::NONE.with_proofs().with_exports().with_tables().with_composition();
}

impl Notation for Gttt {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        settings::set_up(settings)
    }

    /// The settings in a form that is the same however they were written, so that records can be
    /// compared. The target is given by its orientations on this board, whether it is an animal or
    /// a line. A pairing is no part of the game.
    fn setting_values(&self) -> Vec<(&'static str, String)> {
        let terms = &self.terms;
        let target = match terms.target {
            Target::Animals(_) => &ANIMAL,
            Target::Line(_) => &LINE,
        };
        let stones = self.stones.sorted().into_iter();
        let setup = joined(stones.map(|(cell, colour)| format!("{colour}{cell}")), " ");
        vec![
            (BOARD.name, terms.board.to_string()),
            (target.name, joined(terms.shapes.iter().map(Animal::shape), " ")),
            (RULES.name, terms.rules.name().to_owned()),
            (STONES.name, terms.turns.stones_value()),
            (OPENING.name, terms.turns.opening.to_string()),
            (SETUP.name, setup),
            (FIRST.name, self.player().to_string()),
        ]
    }

    /// The cell that a written move names, whether as `c2` or as `(3, 2)`.
    #[inline]
    fn read(action: &Action) -> Option<Cell> {
        match action.operands {
            [Operand::Cell(cell) | Operand::Point(cell), Operand::None] if action.is_turn() => {
                Some(cell)
            }
            _ => None,
        }
    }

    /// Writes a move as `c2`, or as `(3, 2)` on the infinite board, whose columns outrun the
    /// letters.
    fn write(&self, cell: Cell) -> Action {
        let operand = if self.is_endless() { Operand::Point(cell) } else { Operand::Cell(cell) };
        Action::new(&STONE, operand)
    }

    fn explain(&self, refusal: IllegalGtttMove, at: &MoveAttempt<'_, Cell>) -> Diagnostic {
        messages::explain(self, refusal, at)
    }
}

impl Pictures for Gttt {
    /// Draws the position. Each event is the cell of a new stone, and the last one is marked.
    fn picture(&self, events: &[Cell]) -> Picture {
        Picture::Grid(self.grid(events.last().copied()))
    }

    fn illustrate(&self, picture: &mut Picture, illustration: &Illustration) {
        if let Picture::Grid(grid) = picture {
            self.illustrate_grid(grid, &illustration.value);
        }
    }

    fn picture_of_area(&self, events: &[Cell], area: BoardArea) -> Picture {
        Picture::Grid(self.grid_of_area(area, events.last().copied()))
    }

    fn tapped(&self, places: &[Place]) -> Vec<Cell> {
        places.iter().filter_map(|place| place.cell()).collect()
    }

    /// The shapes that win, which figures and problems show with the board.
    fn targets(&self) -> Vec<Vec<Cell>> {
        self.terms.target.figures().into_iter().map(|figure| figure.cells).collect()
    }
}

impl Descriptions for Gttt {
    fn rules() -> Text {
        messages::rules()
    }

    fn brief(&self) -> Text {
        messages::brief(self)
    }

    fn summary(&self) -> Text {
        messages::summary(self)
    }

    fn objective(&self) -> Text {
        messages::objective(self)
    }

    fn move_in_words(&self, cell: Cell) -> Text {
        let cell = self.write(cell);
        text!("play {cell}", "{cell} に打つ")
    }
}

impl Proofs for Gttt {
    const CHECKER: ProofChecker = ProofChecker { verify: proof::verify, load: proof::load };
}

impl Exports for Gttt {
    const EXPORTS: &'static [Export<Self>] =
        &[Export { name: "pg", about: pg::about, write: |game, _, search| game.as_pg(search) }];
}

impl Tables for Gttt {
    const TABLES: &'static [TableSubject] =
        &[tables::WINNERS, tables::SQUARES, tables::PAIRINGS, tables::ANIMALS];

    /// This record's rows of a table. Only `kifu table pairings` takes its rows from records.
    fn rows(
        &self,
        subject: &str,
        title: Option<&str>,
        arguments: &TableOptions,
        _: &Budget,
    ) -> Option<Vec<Row>> {
        if subject != tables::PAIRINGS.name {
            return None;
        }
        tables::pairing_rows(self, title, arguments)
    }
}
