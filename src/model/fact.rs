//! Facts, which are what a record can `show`, `expect` or `ask`, and those that games share.
//!
//! A game's `Facts::FACTS` lists those of the constants here that suit it, such as `Fact::TURNS`,
//! and adds its own with `Fact::new` or `Fact::solved`. A *game for one* is a puzzle, such as the
//! pebble game, whose board is *cleared* once its target is reached.

use super::{
    Best, Content, FactValue, Playable, Reasoned, ValueShape, best_with_proofs, winner_with_proofs,
};
use crate::draw::Picture;
use crate::search::{Decided, Search};
use crate::syntax::{Aim, CellPair, Place};
use crate::text::{Text, text};

/// What a record can ask about a game's positions.
pub(crate) trait Facts: Sized + 'static {
    /// The game's facts, in the order in which help and reports list them.
    const FACTS: &'static [Fact<Self>];

    /// Gives what a cell holds, for the fact `at`, or `None` if the board has no such cell.
    fn content(&self, place: &Place) -> Option<Content>;

    /// Says whether the board is infinite, so that neither it nor its moves can be listed.
    fn is_endless(&self) -> bool {
        false
    }

    /// Says what is wrong with the pairs that a claim lists, if anything is. Only a game with a
    /// fact of the shape `ValueShape::Pairs` is asked.
    fn flaw_in_pairs(&self, _pairs: &[CellPair], _search: &Search) -> Decided<Option<Text>> {
        Ok(Some(text!("this game has no pairs", "このゲームに組はありません")))
    }
}

/// A named fact of a game. One table of these drives `show`, `expect`, JSON, completion and help.
pub(crate) struct Fact<G> {
    pub(crate) name: &'static str,
    /// Describes the fact, for help and for the wording of a problem.
    pub(crate) about: fn() -> Text,
    /// The type of the fact's values, which decides how a claim about it is read.
    pub(crate) shape: ValueShape,
    /// Whether a report on a record, such as the JSON of `kifu check`, gives the fact for the last
    /// position unasked. Only an [`Evaluator::Direct`] can be reported.
    pub(crate) reported: bool,
    /// Whether a picture can show the fact's value, by `Pictures::illustrate`.
    pub(crate) is_drawn: bool,
    /// Whether an answer that is only a value, such as `8`, is never taken to be about this fact.
    /// A fact that is added to a game says so, since such answers would else become ambiguous.
    pub(crate) must_be_named: bool,
    pub(crate) kind: FactKind,
    /// Says why a record with these settings cannot have the fact, if it cannot. For example, an
    /// infinite board has no list of `moves`. The place is the `b2` of `at b2`, and is `None` for
    /// any other fact.
    pub(crate) lacking: fn(&G, Option<&Place>) -> Option<Text>,
    pub(crate) read: Evaluator<G>,
}

/// What the search for an answer to a problem's goals may assume of a fact. From this it knows when
/// to drop a line of play, and whether a position that it reaches again in more turns is new.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FactKind {
    /// The fact depends on the position alone.
    Plain,
    /// The fact depends on the position alone, and is a count that never falls, as `peak` is.
    Growing,
    /// The fact is a count to which moves add, as `toffolis` is. Like the turns, it depends on the
    /// way to a position, so a position's key leaves it out.
    Accrued,
    /// The fact is the number of turns.
    Turns,
    /// The fact depends on the turns too, and is `yes` only on a cleared board, as `optimal` is.
    Clearing,
    /// The fact speaks of a problem's `goal win` or `goal draw`, as `unique` does, and so has a
    /// value only in the position where that problem is posed.
    Aimed,
}

/// How a fact's value is found.
pub(crate) enum Evaluator<G> {
    /// The value is read from the position, with no look at the budget or its clock.
    Direct(fn(&G, Option<&Place>) -> FactValue),
    /// The value takes work that the budget must count.
    Solved(fn(&G, &FactRequest<'_>) -> Evaluation),
}

/// A fact's value and the reason for it, unless that is undecided.
pub(crate) type Evaluation = Decided<Reasoned<FactValue>>;

/// What an [`Evaluator::Solved`] is given besides the position.
pub(crate) struct FactRequest<'a> {
    /// Whether the winner alone would do as an answer, with no length or margin.
    pub(crate) winner_only: bool,
    /// The `goal win` or `goal draw` of the problem that is posed in this position, if there is
    /// one. The fact `unique` needs it.
    pub(crate) aim: Option<Aim>,
    pub(crate) search: &'a Search,
}

/// The `Fact::lacking` of a fact that would have to cover the whole board.
fn endless_board<G: Playable>(game: &G, _: Option<&Place>) -> Option<Text> {
    game.is_endless().then(|| text!("the board is infinite", "盤が無限です"))
}

/// The `Fact::lacking` of `at`, which refuses a place that is not on the board.
fn no_such_cell<G: Playable>(game: &G, place: Option<&Place>) -> Option<Text> {
    let place = place?;
    match game.content(place) {
        Some(_) => None,
        None => Some(text!("the board has no cell {place}", "盤に {place} というマスはありません")),
    }
}

impl<G: Playable> Fact<G> {
    pub(crate) const TURNS: Self = Self::new(
        "turns",
        ValueShape::Count,
        || text!("moves played so far", "ここまでの手数"),
        |game, _| FactValue::Count(game.turns()),
    )
    .reported()
    .of(FactKind::Turns);

    pub(crate) const RESULT: Self = Self::new(
        "result",
        ValueShape::OUTCOME,
        || text!("whether the game has ended, and how", "ゲームの結果"),
        |game, _| FactValue::Outcome(game.outcome()),
    )
    .reported();

    pub(crate) const NEXT: Self = Self::new(
        "next",
        ValueShape::NEXT,
        || text!("who moves next", "次の手番"),
        |game, _| FactValue::Next(game.next()),
    )
    .reported();

    pub(crate) const BOARD: Self = Self::new(
        "board",
        ValueShape::Board,
        || text!("the stones on the board", "盤面"),
        |game, _| match game.picture(&[]) {
            Picture::Grid(grid) => FactValue::Board(grid),
            Picture::Tiling(_) | Picture::Track(_) | Picture::Network(_) => {
                unreachable!("a game with no grid has its own fact for the board")
            }
        },
    )
    .reported()
    .unless(endless_board);

    pub(crate) const MOVES: Self = Self::new(
        "moves",
        ValueShape::Moves,
        || text!("the legal moves", "合法手の一覧"),
        // `endless_board` has refused the one case in which the moves cannot be listed.
        |game, _| game.written(game.legal_moves().unwrap_or_default()),
    )
    .unless(endless_board);

    pub(crate) const BEST_MOVES: Self = Self::solved(
        "best-moves",
        ValueShape::Moves,
        || text!("the moves that keep `best`", "最善の結果を保つ手の一覧"),
        |game, request| Ok(Reasoned::plain(game.written(game.best_moves(request.search)?))),
    )
    .unless(endless_board);

    pub(crate) const WINNER: Self = Self::solved(
        "winner",
        ValueShape::WINNER,
        || text!("who wins with perfect play", "最善を尽くしたときの勝者"),
        |game, request| {
            let best = winner_with_proofs(game, request.search)?;
            Ok(best.map(|best| match best.winner() {
                Some(winner) => FactValue::Best(Best::Wins(winner)),
                None => FactValue::Best(Best::Draw),
            }))
        },
    );

    pub(crate) const WINNING_MOVES: Self = Self::solved(
        "winning-moves",
        ValueShape::Moves,
        || text!("the moves that force a win, however slowly", "勝ちを保つすべての手"),
        |game, request| {
            let moves = game.keeping(Aim::Win(None), usize::MAX, request.search)?;
            Ok(Reasoned::plain(game.written(moves)))
        },
    )
    .unless(endless_board);

    pub(crate) const UNIQUE: Self = Self::solved(
        "unique",
        ValueShape::YesNo,
        || {
            text!(
                "whether just one move keeps `goal win` or `goal draw`",
                "`goal win` や `goal draw` を保つ初手が一つだけかどうか"
            )
        },
        |game, request| {
            let is_unique = match request.aim {
                // A second move is enough to show that the first is not the only one.
                Some(aim) => game.keeping(aim, 2, request.search)?.len() == 1,
                None => false,
            };
            Ok(Reasoned::plain(FactValue::YesNo(is_unique)))
        },
    )
    .of(FactKind::Aimed)
    .unless(endless_board);

    /// The fact `best` of a game for one.
    pub(crate) const FEWEST_TURNS: Self = Self::best(ValueShape::FEWEST_TURNS, || {
        text!(
            "the fewest further turns that clear the board, or `impossible`",
            "クリアまでの最少の手数。できなければ「不可能」"
        )
    });

    /// Makes the fact `optimal` of a game for one. `solve` is the game's own test of whether the
    /// board has been cleared in the fewest turns.
    pub(crate) const fn optimal(solve: fn(&G, &FactRequest<'_>) -> Evaluation) -> Self {
        let about = || {
            text!(
                "whether the board is cleared in the fewest turns",
                "最少の手数でクリアしたかどうか"
            )
        };
        Self::solved("optimal", ValueShape::YesNo, about, solve).of(FactKind::Clearing)
    }

    /// Makes the fact `best`, whose values each game writes in its own way.
    pub(crate) const fn best(shape: ValueShape, about: fn() -> Text) -> Self {
        Self::solved("best", shape, about, |game, request| {
            let solve = if request.winner_only { winner_with_proofs } else { best_with_proofs };
            Ok(solve(game, request.search)?.map(FactValue::Best))
        })
    }

    pub(crate) const AT: Self = Self::new(
        "at",
        ValueShape::CONTENT,
        || text!("what a cell holds", "マスにあるもの"),
        |game, place| {
            let content = place.and_then(|place| game.content(place));
            FactValue::Content(content.expect("`lacking` has accepted the place"))
        },
    )
    .unless(no_such_cell);

    /// Makes a fact that is read straight from the position.
    pub(crate) const fn new(
        name: &'static str,
        shape: ValueShape,
        about: fn() -> Text,
        read: fn(&G, Option<&Place>) -> FactValue,
    ) -> Self {
        Self {
            name,
            about,
            shape,
            reported: false,
            is_drawn: false,
            must_be_named: false,
            kind: FactKind::Plain,
            lacking: |_, _| None,
            read: Evaluator::Direct(read),
        }
    }

    /// Makes a fact that takes a search.
    pub(crate) const fn solved(
        name: &'static str,
        shape: ValueShape,
        about: fn() -> Text,
        read: fn(&G, &FactRequest<'_>) -> Evaluation,
    ) -> Self {
        Self {
            name,
            about,
            shape,
            reported: false,
            is_drawn: false,
            must_be_named: false,
            kind: FactKind::Plain,
            lacking: |_, _| None,
            read: Evaluator::Solved(read),
        }
    }

    /// Says what a search for a goal may assume of the fact.
    pub(crate) const fn of(self, kind: FactKind) -> Self {
        Self { kind, ..self }
    }

    /// Marks the fact as one that reports give unasked.
    pub(crate) const fn reported(self) -> Self {
        Self { reported: true, ..self }
    }

    /// Marks the fact as one that a picture can show.
    pub(crate) const fn drawn(self) -> Self {
        Self { is_drawn: true, ..self }
    }

    /// Marks the fact as one that an answer must name.
    pub(crate) const fn only_by_name(self) -> Self {
        Self { must_be_named: true, ..self }
    }

    /// Withholds the fact wherever `lacking` gives a reason.
    pub(crate) const fn unless(self, lacking: fn(&G, Option<&Place>) -> Option<Text>) -> Self {
        Self { lacking, ..self }
    }
}
