use super::{Notation, Reasoned, Value};
use crate::draw::Picture;
use crate::search::{Decided, Search};
use crate::syntax::Place;
use crate::text::{Text, text};

/// A named fact of a game. One table of these drives `show`, `expect`, JSON, completion and help.
pub(crate) struct Fact<G> {
    pub(crate) name: &'static str,
    pub(crate) about: fn() -> Text,
    pub(crate) shape: Shape,
    /// Whether reports give it for the last position.
    pub(crate) reported: bool,
    /// Whether reading it takes a search.
    pub(crate) solves: bool,
    /// Why a record with these settings cannot have the fact, if it cannot.
    pub(crate) lacking: fn(&G, Option<Place>) -> Option<Text>,
    pub(crate) read: fn(&G, &Question<'_>) -> Answer,
}

pub(crate) type Answer = Decided<Reasoned<Value>>;

pub(crate) struct Question<'a> {
    pub(crate) place: Option<Place>,
    /// Whether the winner alone would answer it.
    pub(crate) winner_only: bool,
    pub(crate) search: &'a Search,
}

/// The values that a claim about a fact may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Count,
    YesNo,
    Outcome,
    Next,
    Content,
    Score,
    Size,
    Cells,
    Board,
    Moves,
    /// `25` or `impossible`
    FewestTurns,
    /// `● in 6`, `●` or `draw`
    Race,
    /// `○ by 2`, `○` or `draw`
    Margin,
}

impl Value {
    /// The answer of a fact that needs no search and no comment.
    pub(crate) fn answer(self) -> Answer {
        Ok(Reasoned::plain(self))
    }
}

fn endless_board<G: Notation>(game: &G, _: Option<Place>) -> Option<Text> {
    game.is_endless().then(|| text!("the board is infinite", "盤が無限です"))
}

impl<G: Notation> Fact<G> {
    pub(crate) const TURNS: Self = Self::new(
        "turns",
        Shape::Count,
        || text!("moves played so far", "ここまでの手数"),
        |game, _| Value::Count(game.turns()).answer(),
    )
    .reported();

    pub(crate) const RESULT: Self = Self::new(
        "result",
        Shape::Outcome,
        || text!("whether the game has ended, and how", "ゲームの結果"),
        |game, _| Value::Outcome(game.outcome()).answer(),
    )
    .reported();

    pub(crate) const NEXT: Self = Self::new(
        "next",
        Shape::Next,
        || text!("who moves next", "次の手番"),
        |game, _| Value::Next(game.next()).answer(),
    )
    .reported();

    pub(crate) const BOARD: Self = Self::new(
        "board",
        Shape::Board,
        || text!("the stones on the board", "盤面"),
        |game, _| match game.picture(&[]) {
            Picture::Grid(grid) => Value::Board(grid).answer(),
            Picture::Track(_) => unreachable!("a game on a track has its own fact for the board"),
        },
    )
    .reported()
    .unless(endless_board);

    pub(crate) const MOVES: Self = Self::new(
        "moves",
        Shape::Moves,
        || text!("the legal moves", "合法手の一覧"),
        |game, _| game.written(game.legal_moves().unwrap_or_default()).answer(),
    )
    .unless(endless_board);

    pub(crate) const BEST_MOVES: Self = Self::new(
        "best-moves",
        Shape::Moves,
        || text!("the moves that keep `best`", "`best` を保つ手の一覧"),
        |game, question| game.written(game.best_moves(question.search)?).answer(),
    )
    .solving()
    .unless(endless_board);

    pub(crate) const fn best(shape: Shape) -> Self {
        Self::new(
            "best",
            shape,
            || text!("the outcome of perfect play from here", "ここから最善を尽くしたときの結果"),
            |game, question| {
                let solve = if question.winner_only { G::winner } else { G::best };
                Ok(solve(game, question.search)?.map(Value::Best))
            },
        )
        .solving()
    }

    pub(crate) const AT: Self = Self::new(
        "at",
        Shape::Content,
        || text!("what a cell holds", "マスにあるもの"),
        |game, question| {
            let content = question.place.and_then(|place| game.content(place));
            Value::Content(content.expect("`lacking` has accepted the place")).answer()
        },
    )
    .unless(|game, place| {
        let place = place.filter(|&place| game.content(place).is_none())?;
        Some(text!("the board has no cell {place}", "盤に {place} というマスはありません"))
    });

    pub(crate) const fn new(
        name: &'static str,
        shape: Shape,
        about: fn() -> Text,
        read: fn(&G, &Question<'_>) -> Answer,
    ) -> Self {
        Self { name, about, shape, reported: false, solves: false, lacking: |_, _| None, read }
    }

    pub(crate) const fn reported(self) -> Self {
        Self { reported: true, ..self }
    }

    pub(crate) const fn solving(self) -> Self {
        Self { solves: true, ..self }
    }

    pub(crate) const fn unless(self, lacking: fn(&G, Option<Place>) -> Option<Text>) -> Self {
        Self { lacking, ..self }
    }
}
