use super::{Best, FactValue, Notation, Reasoned, ValueShape};
use crate::draw::Picture;
use crate::search::{Decided, Search};
use crate::syntax::{Aim, Place};
use crate::text::{Text, text};

/// A named fact of a game. One table of these drives `show`, `expect`, JSON, completion and help.
pub(crate) struct Fact<G> {
    pub(crate) name: &'static str,
    pub(crate) about: fn() -> Text,
    pub(crate) shape: ValueShape,
    /// Whether reports give it for the last position. Only a direct reading can be reported.
    pub(crate) reported: bool,
    pub(crate) nature: FactKind,

    /// Why a record with these settings cannot have the fact, if it cannot.
    pub(crate) lacking: fn(&G, Option<Place>) -> Option<Text>,
    pub(crate) read: Evaluator<G>,
}

/// What a search for a goal may assume of a fact.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FactKind {
    /// It depends on the position alone.
    Plain,
    /// As `Plain`, and it is a count that never falls.
    Growing,
    /// It is the number of turns.
    Turns,
    /// It depends on the turns too, and is `yes` only on a cleared board.
    Clearing,
    /// It speaks of the problem's aim, and has a value only where that stands.
    Aimed,
}

/// How a fact's value is found.
pub(crate) enum Evaluator<G> {
    /// From the position, with no look at the budget or its clock.
    Direct(fn(&G, Option<Place>) -> FactValue),
    /// By work that the budget must count.
    Solved(fn(&G, &FactRequest<'_>) -> Evaluation),
}

pub(crate) type Evaluation = Decided<Reasoned<FactValue>>;

pub(crate) struct FactRequest<'a> {
    /// Whether the winner alone would answer it.
    pub(crate) winner_only: bool,
    /// That of the problem that is posed here.
    pub(crate) aim: Option<Aim>,
    pub(crate) search: &'a Search,
}

fn endless_board<G: Notation>(game: &G, _: Option<Place>) -> Option<Text> {
    game.is_endless().then(|| text!("the board is infinite", "盤が無限です"))
}

impl<G: Notation> Fact<G> {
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
            Picture::Track(_) | Picture::Network(_) => {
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
        |game, _| game.written(game.legal_moves().unwrap_or_default()),
    )
    .unless(endless_board);

    pub(crate) const BEST_MOVES: Self = Self::solved(
        "best-moves",
        ValueShape::Moves,
        || text!("the moves that keep `best`", "`best` を保つ手の一覧"),
        |game, inquiry| Ok(Reasoned::plain(game.written(game.best_moves(inquiry.search)?))),
    )
    .unless(endless_board);

    pub(crate) const WINNER: Self = Self::solved(
        "winner",
        ValueShape::WINNER,
        || text!("who wins with perfect play", "最善を尽くしたときの勝者"),
        |game, inquiry| {
            Ok(game
                .winner(inquiry.search)?
                .map(|best| FactValue::Best(best.winner().map_or(Best::Draw, Best::Wins))))
        },
    );

    pub(crate) const WINNING_MOVES: Self = Self::solved(
        "winning-moves",
        ValueShape::Moves,
        || text!("the moves that force a win, however slowly", "勝ちを保つすべての手"),
        |game, inquiry| {
            Ok(Reasoned::plain(game.written(game.keeping(
                Aim::Win(None),
                usize::MAX,
                inquiry.search,
            )?)))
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
        |game, inquiry| {
            let keys = inquiry.aim.map(|aim| game.keeping(aim, 2, inquiry.search)).transpose()?;
            Ok(Reasoned::plain(FactValue::YesNo(keys.is_some_and(|keys| keys.len() == 1))))
        },
    )
    .of(FactKind::Aimed)
    .unless(endless_board);

    /// `best`, in a game for one.
    pub(crate) const FEWEST_TURNS: Self = Self::best(ValueShape::FEWEST_TURNS, || {
        text!(
            "the fewest further turns that clear the board, or `impossible`",
            "クリアまでの最少の手数。できなければ「不可能」"
        )
    });

    /// `optimal`, in a game for one.
    pub(crate) const fn optimal(solve: fn(&G, &FactRequest<'_>) -> Evaluation) -> Self {
        let about = || {
            text!(
                "whether the board is cleared in the fewest turns",
                "最少の手数でクリアしたかどうか"
            )
        };
        Self::solved("optimal", ValueShape::YesNo, about, solve).of(FactKind::Clearing)
    }

    pub(crate) const fn best(shape: ValueShape, about: fn() -> Text) -> Self {
        Self::solved("best", shape, about, |game, inquiry| {
            let solve = if inquiry.winner_only { G::winner } else { G::best };
            Ok(solve(game, inquiry.search)?.map(FactValue::Best))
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
    .unless(|game, place| {
        let place = place.filter(|&place| game.content(place).is_none())?;
        Some(text!("the board has no cell {place}", "盤に {place} というマスはありません"))
    });

    pub(crate) const fn new(
        name: &'static str,
        shape: ValueShape,
        about: fn() -> Text,
        read: fn(&G, Option<Place>) -> FactValue,
    ) -> Self {
        Self {
            name,
            about,
            shape,
            reported: false,
            nature: FactKind::Plain,
            lacking: |_, _| None,
            read: Evaluator::Direct(read),
        }
    }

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
            nature: FactKind::Plain,
            lacking: |_, _| None,
            read: Evaluator::Solved(read),
        }
    }

    pub(crate) const fn of(self, nature: FactKind) -> Self {
        Self { nature, ..self }
    }

    pub(crate) const fn reported(self) -> Self {
        Self { reported: true, ..self }
    }

    pub(crate) const fn unless(self, lacking: fn(&G, Option<Place>) -> Option<Text>) -> Self {
        Self { lacking, ..self }
    }
}
