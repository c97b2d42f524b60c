//! The facts that a record can claim or ask of a position.

use super::{Gttt, GtttBoard, messages};
use crate::hypergraph::facts::{self, lacks_edges};
use crate::hypergraph::flaw_in_pairs;
use crate::model::{
    Content, Evaluation, Fact, FactRequest, FactValue, Facts, Reasoned, Spelling, ValueShape,
};
use crate::search::{Decided, Search};
use crate::syntax::{CellPair, Literal, Place};
use crate::text::{Text, text};

/// How the value of `unit` is written.
const SIZE: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`2x2`",
    words: &[],
    read: |literal| match *literal {
        Literal::Size(width, height) => Some(FactValue::Size(width, height)),
        _ => None,
    },
});

impl Facts for Gttt {
    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::NEXT,
        Fact::BOARD,
        Fact::AT,
        Fact::<Self>::solved(
            "blocked",
            ValueShape::YesNo,
            || {
                text!(
                    "whether every placement covers a pair of the pairing",
                    "どの置き方もペアリングの組を含むかどうか"
                )
            },
            blocked,
        )
        .unless(lacks_pairing),
        Fact::<Self>::new(
            "unit",
            SIZE,
            || {
                text!(
                    "the smallest rectangle that repeats to give the pairing",
                    "ペアリングの最小単位"
                )
            },
            |game, _| {
                // `lacks_pairing` has seen the pairing, so the default is never used.
                let (width, height) = game.pairing_unit().unwrap_or_default();
                FactValue::Size(width as u64, height as u64)
            },
        )
        .unless(lacks_pairing),
        Fact::<Self>::solved(
            "placements",
            ValueShape::Count,
            || text!("the number of sets of cells that win", "勝ちになる置き方の数"),
            |game, request| {
                let placements = game.terms.placements(request.search)?;
                Ok(Reasoned::plain(FactValue::Count(placements.len() as u64)))
            },
        )
        .only_by_name()
        .unless(lacks_edges),
        facts::threats(),
        facts::paired(),
        Fact::MOVES,
        facts::best(),
        Fact::BEST_MOVES,
        Fact::WINNER,
        Fact::WINNING_MOVES,
        Fact::UNIQUE,
    ];

    /// What `place` holds. A copy of a cell across joined edges counts as no cell.
    fn content(&self, place: &Place) -> Option<Content> {
        let cell = place.cell()?;
        if self.terms.board.locate(cell) != Some(cell) {
            return None;
        }
        Some(self.stone(cell).map_or(Content::Empty, Content::Stone))
    }

    fn is_endless(&self) -> bool {
        self.terms.board == GtttBoard::Infinite
    }

    fn flaw_in_pairs(&self, pairs: &[CellPair], search: &Search) -> Decided<Option<Text>> {
        flaw_in_pairs(self, pairs, search)
    }
}

/// Why a fact about the pairing has no value, if the record gives no pairing.
fn lacks_pairing(game: &Gttt, _: Option<&Place>) -> Option<Text> {
    match game.terms.pairing {
        Some(_) => None,
        None => Some(text!("it has no `pairing` setting", "`pairing` の設定がありません")),
    }
}

/// The fact `blocked`. If it is false, the reason names a placement that the pairing misses.
fn blocked(game: &Gttt, request: &FactRequest<'_>) -> Evaluation {
    let pairing = game.terms.pairing.as_ref().expect("`lacks_pairing` has seen the pairing");
    let unblocked = game.terms.unblocked_placement(pairing, request.search)?;
    let value = FactValue::YesNo(unblocked.is_none());
    Ok(Reasoned::because(value, unblocked.map(|cells| messages::unblocked(game, &cells))))
}
