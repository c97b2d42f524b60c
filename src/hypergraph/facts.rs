//! The facts that all games of stones on a hypergraph have.

use super::{StoneGame, paired};
use crate::model::{Best, Fact, FactValue, Playable, Reasoned, Spelling, ValueShape};
use crate::syntax::{Literal, Place};
use crate::text::{Text, text};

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

pub(crate) const fn best<G: Playable>() -> Fact<G> {
    Fact::best(WIN_OR_DRAW, || {
        text!(
            "who wins perfect play and in how many more moves of their own, as in `● in N`, or `draw`",
            "最善を尽くしたときの勝者とその残り手数。`● in N` の形か `draw`"
        )
    })
}

pub(crate) const fn threats<G: Playable + StoneGame>() -> Fact<G> {
    let about = || {
        text!(
            "the cells where one more stone of the player who moved last would win",
            "直前に打った側が、あと一つ置けば勝ちになるマスの一覧"
        )
    };
    let fact = Fact::<G>::solved("threats", ValueShape::Moves, about, |game, request| {
        let threats = game.threats_of(game.last_player(), request.search)?;
        Ok(Reasoned::plain(game.written(threats)))
    });
    fact.drawn().only_by_name().unless(lacks_threats)
}

pub(crate) const fn paired<G: Playable + StoneGame>() -> Fact<G> {
    let about = || {
        let set = G::set_noun();
        text!(
            "disjoint pairs of empty cells, one in every {set} still open to the player to move",
            "手番の側に残っているどの{set}にも一つは含まれる、互いに重ならない空きマスの組";
            set
        )
    };
    let fact = Fact::<G>::solved("paired", ValueShape::Pairs, about, paired::find);
    fact.drawn().only_by_name().unless(lacks_edges)
}

/// Why the game has no list of threats, if it has none.
fn lacks_threats<G: StoneGame>(game: &G, _: Option<&Place>) -> Option<Text> {
    if game.is_avoidance() {
        return Some(text!(
            "under `rules avoid` no stone wins for its own player",
            "`rules avoid` では、自分の石を置いて勝つことはありません"
        ));
    }
    game.has_endless_threats().then(|| {
        text!(
            "one stone wins anywhere on the infinite board",
            "無限の盤のどこでも、石一つで勝ちになります"
        )
    })
}

/// Why a fact about all the sets has no value, if there is no end to them.
pub(crate) fn lacks_edges<G: StoneGame>(game: &G, _: Option<&Place>) -> Option<Text> {
    game.is_endless().then(|| text!("the board is infinite", "盤が無限です"))
}
