//! What a record can claim or ask about a position.

use super::Pebble;
use super::optimum::fewest_turns;
use crate::model::{
    Content, Fact, FactKind, FactValue, Facts, Outcome, Reasoned, Rules, ValueShape,
};
use crate::syntax::{Colour, Place};
use crate::text::text;

impl Facts for Pebble {
    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        BOARD,
        Fact::AT,
        PEAK,
        OPTIMAL,
        Fact::MOVES,
        Fact::FEWEST_TURNS,
        Fact::BEST_MOVES,
    ];

    fn content(&self, place: &Place) -> Option<Content> {
        match place {
            Place::Number(cell) if self.holds(*cell) => Some(Content::Stone(Colour::Black)),
            Place::Number(cell) if *cell <= self.cells => Some(Content::Empty),
            _ => None,
        }
    }
}

const BOARD: Fact<Pebble> = Fact::<Pebble>::new(
    "board",
    ValueShape::Numbers,
    || text!("the cells that hold a pebble", "石のあるマスの一覧"),
    |game, _| FactValue::Numbers(game.pebbled_cells().collect()),
)
.reported();

const PEAK: Fact<Pebble> = Fact::<Pebble>::new(
    "peak",
    ValueShape::Count,
    || text!("the most pebbles on the board at once so far", "これまでに同時に置いた石の最大数"),
    |game, _| FactValue::Count(game.peak),
)
.reported()
.of(FactKind::Growing);

const OPTIMAL: Fact<Pebble> = Fact::<Pebble>::optimal(|game, _| {
    let is_optimal = game.outcome() == Outcome::Cleared
        && fewest_turns(game.cells, game.capacity()) == Some(game.turns());
    Ok(Reasoned::plain(FactValue::YesNo(is_optimal)))
});
