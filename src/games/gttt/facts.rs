//! The facts that a record can claim or ask of a position.

use super::{Gttt, GtttBoard, messages, paired};
use crate::model::{
    Best, Content, Evaluation, Fact, FactRequest, FactValue, Facts, Notation, Reasoned, Spelling,
    ValueShape,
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

/// How the value of `best` is written.
const WIN_OR_DRAW: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`● in 6`, `●`, `draw`",
    words: &[FactValue::Best(Best::Draw)],
    read: |literal| match *literal {
        Literal::Within(winner, moves) => Some(FactValue::Best(Best::Within(winner, moves))),
        Literal::Colour(winner) => Some(FactValue::Best(Best::Wins(winner))),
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
        Fact::<Self>::solved(
            "threats",
            ValueShape::Moves,
            || {
                text!(
                    "the cells where one more stone of the player who moved last would win",
                    "直前に打った側が、あと一つ置けば勝ちになるマスの一覧"
                )
            },
            |game, request| {
                let threats = game.threats_of(game.last_player(), request.search)?;
                Ok(Reasoned::plain(game.written(threats)))
            },
        )
        .drawn()
        .only_by_name()
        .unless(|game, _| {
            has_endless_threats(game).then(|| {
                text!("one stone wins anywhere on the infinite board", "無限の盤のどこでも、石一つで勝ちになります")
            })
        }),
        Fact::<Self>::solved(
            "paired",
            ValueShape::Pairs,
            || {
                text!(
                    "disjoint pairs of empty cells, one in every placement still open to the player to move",
                    "手番の側に残っているどの置き方にも一つは含まれる、互いに重ならない空きマスの組"
                )
            },
            paired::find,
        )
        .drawn()
        .only_by_name()
        .unless(lacks_edges),
        Fact::MOVES,
        Fact::best(WIN_OR_DRAW, || {
            text!(
                "who wins perfect play and in how many more moves of their own, as in `● in N`, or `draw`",
                "最善を尽くしたときの勝者とその残り手数。`● in N` の形か `draw`"
            )
        }),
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
        paired::flaw(self, pairs, search)
    }
}

/// Whether the game can have too many threats to list, since a placement may be one cell.
pub(super) fn has_endless_threats(game: &Gttt) -> bool {
    game.is_endless() && game.terms.smallest_shape() == 1
}

/// Why a fact about all the placements has no value, if there is no end to them.
fn lacks_edges(game: &Gttt, _: Option<&Place>) -> Option<Text> {
    game.is_endless().then(|| text!("the board is infinite", "盤が無限です"))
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
