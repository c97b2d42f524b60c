use super::rules::{Gttt, Refusal};
use super::{Board, messages, settings};
use crate::draw::Picture;
use crate::model::{Content, Fact, Notation, Reasoned, Refused, Settings, Shape, Value};
use crate::syntax::{Action, Cell, Dialect, Place};
use crate::text::{Diagnostic, Text, text};

fn no_pairing(game: &Gttt, _: Option<Place>) -> Option<Text> {
    game.terms
        .pairing
        .is_none()
        .then(|| text!("it has no `pairing` setting", "`pairing` の設定がありません"))
}

impl Notation for Gttt {
    const DIALECT: &'static Dialect = Dialect::GTTT;

    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::NEXT,
        Fact::BOARD,
        Fact::AT,
        Fact::<Self>::new(
            "blocked",
            Shape::YesNo,
            || {
                text!(
                    "whether every placement covers a domino of the pairing",
                    "どの置き方もペアリングのドミノを含むかどうか"
                )
            },
            |game, _| {
                let escape =
                    game.terms.pairing.as_ref().and_then(|pairing| pairing.escape(&game.terms));
                Ok(Reasoned {
                    value: Value::YesNo(escape.is_none()),
                    reason: escape.map(|cells| messages::escape(game, &cells)),
                })
            },
        )
        .unless(no_pairing),
        Fact::<Self>::new(
            "unit",
            Shape::Size,
            || {
                text!(
                    "the smallest rectangle that repeats to give the pairing",
                    "ペアリングの最小単位"
                )
            },
            |game, _| {
                let (width, height) =
                    game.terms.pairing.as_ref().map(|pairing| pairing.unit).unwrap_or_default();
                Value::Size(width as u64, height as u64).answer()
            },
        )
        .unless(no_pairing),
        Fact::MOVES,
        Fact::best(Shape::Race),
        Fact::BEST_MOVES,
    ];

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        settings::set_up(settings)
    }

    fn read(action: Action) -> Option<Cell> {
        match action {
            Action::Cell(cell) | Action::Point(cell) => Some(cell),
            _ => None,
        }
    }

    fn write(&self, cell: Cell) -> Action {
        if self.is_endless() { Action::Point(cell) } else { Action::Cell(cell) }
    }

    fn explain(&self, refusal: Refusal, at: &Refused<'_, Cell>) -> Diagnostic {
        messages::explain(self, refusal, at)
    }

    fn picture(&self, events: &[Cell]) -> Picture {
        Picture::Grid(self.grid(events.last().copied()))
    }

    fn content(&self, place: Place) -> Option<Content> {
        let cell = place.cell().filter(|&cell| self.terms.board.locate(cell) == Some(cell))?;
        Some(self.stone(cell).map_or(Content::Empty, Content::Stone))
    }

    fn is_endless(&self) -> bool {
        self.terms.board == Board::Infinite
    }

    fn rules() -> Text {
        messages::rules()
    }
}
