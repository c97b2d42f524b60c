//! What a record can claim or ask about a position.
//!
//! A fact that is `reported` is given for a record's last position in a JSON report, unasked. One
//! that is `solved` takes a search.

use super::PebbleGraph;
use super::messages::no_functions;
use crate::draw::Holding;
use crate::model::{Content, Fact, FactKind, FactValue, Facts, Reasoned, Spelling, ValueShape};
use crate::syntax::{Colour, Literal, Name, Place};
use crate::text::{Text, text};

impl Facts for PebbleGraph {
    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        BOARD,
        AT,
        PEAK,
        PEAK_GHOSTS,
        OPTIMAL,
        Fact::MOVES,
        Fact::FEWEST_TURNS,
        Fact::BEST_MOVES,
        FEWEST_PEBBLES,
        TOFFOLIS,
        QUBITS,
    ];

    /// Gives what a node holds, for the fact `at`. A pebble counts as a black stone.
    fn content(&self, place: &Place) -> Option<Content> {
        let Place::Name(name) = place else { return None };
        let node = self.graph.number(name)?;
        Some(match self.nodes[node] {
            Holding::Nothing => Content::Empty,
            Holding::Pebble => Content::Stone(Colour::Black),
            Holding::Ghost => Content::Ghost,
        })
    }
}

const BOARD: Fact<PebbleGraph> = Fact::<PebbleGraph>::new(
    "board",
    ValueShape::Names,
    || text!("the nodes that hold a pebble", "石のある頂点の一覧"),
    |game, _| FactValue::Names(game.pebbled_nodes()),
)
.reported();

/// The `at` of all games, but with `ghost` among its values.
const AT: Fact<PebbleGraph> =
    Fact {
        shape: CONTENT, about: || text!("what a node holds", "頂点にあるもの"), ..Fact::AT
    };

/// How the value of `at` is written.
const CONTENT: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`●`, `empty`, `ghost`",
    words: &[FactValue::Content(Content::Empty), FactValue::Content(Content::Ghost)],
    read: |literal| match *literal {
        Literal::Colour(colour) => Some(FactValue::Content(Content::Stone(colour))),
        _ => None,
    },
});

/// The fact is `Growing` since a peak never falls, so a search for a goal such as `peak <= 4` can
/// drop a position that has passed it.
const PEAK: Fact<PebbleGraph> = Fact::<PebbleGraph>::new(
    "peak",
    ValueShape::Count,
    || text!("the most pebbles on the board at once so far", "これまでに同時に置いた石の最大数"),
    |game, _| FactValue::Count(game.pebbles.peak),
)
.reported()
.of(FactKind::Growing);

const PEAK_GHOSTS: Fact<PebbleGraph> = Fact::<PebbleGraph>::new(
    "peak-ghosts",
    ValueShape::Count,
    || text!("the most ghosts at once so far", "これまでに同時にいた幽霊の最大数"),
    |game, _| FactValue::Count(game.ghosts.peak),
)
.reported()
.of(FactKind::Growing);

const OPTIMAL: Fact<PebbleGraph> = Fact::<PebbleGraph>::optimal(|game, request| {
    let is_optimal = game.is_optimal(request.search)?;
    Ok(Reasoned::plain(FactValue::YesNo(is_optimal)))
});

pub(super) const FEWEST_PEBBLES: Fact<PebbleGraph> = Fact::<PebbleGraph>::solved(
    "fewest-pebbles",
    ValueShape::Count,
    || {
        text!(
            "the least supply that clears the empty board, with these ghosts",
            "最初の状態からクリアするのに必要な、最少の石の数"
        )
    },
    |game, request| {
        let fewest = game.fewest_pebbles(request.search)?;
        Ok(Reasoned::plain(FactValue::Count(fewest)))
    },
);

const TOFFOLIS: Fact<PebbleGraph> = Fact::<PebbleGraph>::new(
    "toffolis",
    ValueShape::Count,
    || text!("the Toffoli gates of the moves so far", "ここまでの手に要るトフォリゲートの数"),
    |game, _| FactValue::Count(game.tally.toffolis),
)
.of(FactKind::Accrued)
.only_by_name()
.unless(lacks_functions);

const QUBITS: Fact<PebbleGraph> = Fact::<PebbleGraph>::new(
    "qubits",
    ValueShape::Count,
    || {
        text!(
            "the qubits of the moves so far, with the inputs and outputs",
            "ここまでの手に要る量子ビットの数（入力と出力を含む）"
        )
    },
    |game, _| {
        let qubits = game.graph.logic.as_ref().map(|logic| game.tally.qubits(logic));
        FactValue::Count(qubits.expect("`lacks_functions` has found the logic"))
    },
)
.of(FactKind::Growing)
.only_by_name()
.unless(lacks_functions);

/// Says why a record that is no circuit lacks the facts about one.
fn lacks_functions(game: &PebbleGraph, _: Option<&Place>) -> Option<Text> {
    game.graph.logic.is_none().then(no_functions)
}

impl PebbleGraph {
    /// Returns the names of the nodes that hold a pebble, in the order of their declarations.
    pub(super) fn pebbled_nodes(&self) -> Vec<Name> {
        let pebbled = (0..self.graph.len()).filter(|&node| self.nodes[node] == Holding::Pebble);
        pebbled.map(|node| self.graph.names[node].clone()).collect()
    }
}
