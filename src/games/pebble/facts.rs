//! What a record can claim or ask about a position.
//!
//! A fact that is `reported` is given for a record's last position in a JSON report, unasked.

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

    /// Gives what a cell holds, for the fact `at`. A pebble counts as a black stone.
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

/// The fact is `Growing` since a peak never falls, so a search for a goal such as `peak <= 4` can
/// drop a position that has passed it.
const PEAK: Fact<Pebble> = Fact::<Pebble>::new(
    "peak",
    ValueShape::Count,
    || text!("the most pebbles on the board at once so far", "これまでに同時に置いた石の最大数"),
    |game, _| FactValue::Count(game.peak),
)
.reported()
.of(FactKind::Growing);

/// Whether the board has been cleared in the fewest turns. A recurrence gives those, so this needs
/// no search.
const OPTIMAL: Fact<Pebble> = Fact::<Pebble>::optimal(|game, _| {
    let is_optimal = game.outcome() == Outcome::Cleared
        && fewest_turns(game.cells, game.capacity()) == Some(game.turns());
    Ok(Reasoned::plain(FactValue::YesNo(is_optimal)))
});
