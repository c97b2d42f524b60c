//! What a record can claim or ask about a position.
//!
//! A *classical* stone is an ordinary one, and not half of a pair of quantum stones. A fact that is
//! `reported` is given for a record's last position in a JSON report, unasked.

use super::Reversi;
use crate::model::{Best, Content, Fact, FactValue, Facts, Spelling, ValueShape};
use crate::syntax::{Colour, Literal, Place};
use crate::text::text;

impl Facts for Reversi {
    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::NEXT,
        SCORE,
        Fact::BOARD,
        Fact::AT,
        Fact::MOVES,
        BEST,
        Fact::BEST_MOVES,
        Fact::WINNER,
        Fact::WINNING_MOVES,
        Fact::UNIQUE,
    ];

    /// Gives what a cell holds, for the fact `at`.
    fn content(&self, place: &Place) -> Option<Content> {
        let index = self.index(place.cell()?)?;
        if let Some(colour) = self.stones[index] {
            return Some(Content::Stone(colour));
        }
        let is_quantum = self.entanglement.pairs.iter().any(|pair| pair.ends.contains(&index));
        Some(if is_quantum { Content::Quantum } else { Content::Empty })
    }
}

impl Reversi {
    /// Returns how many classical stones each player has.
    pub(super) fn score(&self) -> FactValue {
        FactValue::Score { black: self.count(Colour::Black), white: self.count(Colour::White) }
    }
}

const SCORE: Fact<Reversi> = Fact::<Reversi>::new(
    "score",
    SCORE_SHAPE,
    || text!("each player's classical stones", "それぞれの古典石の数"),
    |game, _| game.score(),
)
.reported();

/// How the value of `score` is written.
const SCORE_SHAPE: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`● 2 ○ 2`, `2-2`",
    words: &[],
    read: |literal| match *literal {
        Literal::Score { black, white } => Some(FactValue::Score { black, white }),
        _ => None,
    },
});

/// The `best` of all games, but with the winner's lead in stones, as this game is won on points.
const BEST: Fact<Reversi> = Fact::best(BEST_SHAPE, || {
    text!(
        "who wins perfect play and by how many stones, as in `● by N`, or `draw`",
        "最善を尽くしたときの勝者と石差。`● by N` の形か `draw`"
    )
});

/// How the value of `best` is written.
const BEST_SHAPE: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`○ by 2`, `○`, `draw`",
    words: &[FactValue::Best(Best::Draw)],
    read: |literal| match *literal {
        Literal::Lead(winner, lead) => Some(FactValue::Best(Best::Lead(winner, lead))),
        Literal::Colour(winner) => Some(FactValue::Best(Best::Wins(winner))),
        _ => None,
    },
});
