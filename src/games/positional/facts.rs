//! The facts that a record can claim or ask of a position.

use super::Positional;
use crate::hypergraph::{StoneGame, facts, flaw_in_pairs};
use crate::model::{Content, Fact, FactValue, Facts, Reasoned, Spelling, ValueShape};
use crate::search::{Decided, Search};
use crate::syntax::{CellPair, Colour, Literal, MoveStatement, Name, Place};
use crate::text::{Text, text};

impl Facts for Positional {
    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::NEXT,
        BOARD,
        Fact::AT,
        SETS,
        facts::threats(),
        facts::paired(),
        Fact::MOVES,
        facts::best(),
        Fact::BEST_MOVES,
        Fact::WINNER,
        Fact::WINNING_MOVES,
        Fact::UNIQUE,
    ];

    fn content(&self, place: &Place) -> Option<Content> {
        let cell = self.terms.cells.index(&Self::cell_at(place)?)?;
        Some(self.owner(cell).map_or(Content::Empty, Content::Stone))
    }

    fn flaw_in_pairs(&self, pairs: &[CellPair], search: &Search) -> Decided<Option<Text>> {
        flaw_in_pairs(self, pairs, search)
    }
}

const BOARD: Fact<Positional> = Fact::<Positional>::new(
    "board",
    STONES,
    || {
        text!(
            "the stones on the board, as in `[● a1, ○ a2]`",
            "盤上の石の一覧。`[● a1, ○ a2]` の形"
        )
    },
    |game, _| {
        FactValue::Names(
            game.placed_stones().map(|(cell, colour)| stone_on(cell, colour)).collect(),
        )
    },
)
.reported();

const SETS: Fact<Positional> = Fact::<Positional>::solved(
    "sets",
    ValueShape::Count,
    || text!("the number of different sets", "異なる集合の数"),
    |game, _| Ok(Reasoned::plain(FactValue::Count(game.terms.owned_sets().count() as u64))),
)
.only_by_name();

/// How the value of `board` is written, which is as a `setup` is.
const STONES: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`[● a1, ○ a2]`, `[]`",
    words: &[],
    read: |literal| {
        let Literal::List(list) = literal else { return None };
        let stone = |entry: &MoveStatement| Some(stone_on(entry.name()?, entry.colour?));
        let stones = list.moves.iter().map(stone).collect::<Option<_>>()?;
        list.is_only(&list.moves).then_some(FactValue::Names(stones))
    },
});

/// What the fact `board` calls a stone, such as `● a1`.
fn stone_on(cell: &Name, colour: Colour) -> Name {
    Name::new(&format!("{colour} {cell}"))
}
