//! Joins the game to the rest of kifu: how its moves are read and written, and what else it offers.

use super::dialect::{CELLS, DIALECT, SET, STONE, STONE_LIST};
use super::rules::IllegalPositionalMove;
use super::{Positional, messages, settings};
use crate::hypergraph::settings::{OPENING, RULES, STONES, StoneRules};
use crate::hypergraph::{StoneGame, pg};
use crate::model::{Abilities, Export, Exports, MoveAttempt, Notation, Playable, Settings};
use crate::syntax::{Action, Colour, Dialect, FIRST, Name, Operand};
use crate::text::{Diagnostic, Text, joined};

impl Playable for Positional {
    const ABILITIES: Abilities<Self> =
        Abilities::NONE.with_proofs().with_imports().with_exports().with_composition();
}

impl Notation for Positional {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        settings::set_up(settings)
    }

    /// The settings in a form that is the same in whatever order they were listed, so that records
    /// can be compared. Where the cells are drawn is no part of the game.
    fn setting_values(&self) -> Vec<(&'static str, String)> {
        let terms = &self.terms;
        let rules = if terms.is_avoidance { StoneRules::Avoid } else { StoneRules::Strong };
        let mut stones = Vec::from_iter(self.placed_stones());
        stones.sort_unstable();
        let setup =
            joined(stones.into_iter().map(|(cell, colour)| format!("{colour} {cell}")), ", ");
        vec![
            (CELLS.name, joined(terms.cells.names_of(&terms.cells.indices_by_name()), ", ")),
            (SET.name, terms.spelled_sets().to_owned()),
            (RULES.name, rules.name().to_owned()),
            (STONES.name, terms.turns.stones_value()),
            (OPENING.name, terms.turns.opening.to_string()),
            (STONE_LIST.name, setup),
            (FIRST.name, self.player().to_string()),
        ]
    }

    fn read(action: &Action) -> Option<Name> {
        match &action.operands[0] {
            Operand::Name(cell) if action.is(&STONE) => Some(cell.clone()),
            _ => None,
        }
    }

    fn write(&self, cell: Name) -> Action {
        Action::new(&STONE, Operand::Name(cell))
    }

    fn explain(&self, illegal: IllegalPositionalMove, at: &MoveAttempt<'_, Name>) -> Diagnostic {
        messages::explain(self, illegal, at)
    }
}

impl Exports for Positional {
    const EXPORTS: &'static [Export<Self>] =
        &[Export { name: "pg", about: pg::about, write: |game, _, _| game.as_pg() }];
}

impl Positional {
    /// The position in the `.pg` format.
    fn as_pg(&self) -> Result<String, Text> {
        let cells = &self.terms.cells;
        let contents = (0..cells.len()).map(|cell| (cells.name(cell).clone(), self.owner(cell)));
        let [blacks, whites] = Colour::BOTH.map(|player| {
            Vec::from_iter(self.terms.sets_of(player).iter().map(|set| cells.names_of(set)))
        });
        pg::write(self, &Vec::from_iter(contents), [&blacks, &whites])
    }
}
