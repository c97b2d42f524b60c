use super::animal::Animal;
use super::dialect::{ANIMAL, BOARD, DIALECT, LINE, OPENING, RULES, STONE, STONES};
use super::rules::{Gttt, IllegalGtttMove, Target};
use super::{Board, messages, proof, settings, tables};
use crate::draw::Picture;
use crate::model::{
    Abilities, Best, Composition, Content, Descriptions, Export, Exports, Fact, FactValue, Facts,
    MoveAttempt, Notation, Pictures, Playable, Proofs, Reasoned, Row, Settings, Spelling,
    TableOptions, TableSubject, Tables, ValueShape, Verify,
};
use crate::search::Budget;
use crate::syntax::{Action, Cell, Dialect, FIRST, Literal, Operand, Place, SETUP};
use crate::text::{Diagnostic, Text, joined, text};

const SIZE: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`2x2`",
    words: &[],
    read: |literal| match *literal {
        Literal::Size(width, height) => Some(FactValue::Size(width, height)),
        _ => None,
    },
});

const RACE: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`● in 6`, `●`, `draw`",
    words: &[FactValue::Best(Best::Draw)],
    read: |literal| match *literal {
        Literal::Within(winner, moves) => Some(FactValue::Best(Best::Within(winner, moves))),
        Literal::Colour(winner) => Some(FactValue::Best(Best::Wins(winner))),
        _ => None,
    },
});

fn no_pairing(game: &Gttt, _: Option<Place>) -> Option<Text> {
    game.terms
        .pairing
        .is_none()
        .then(|| text!("it has no `pairing` setting", "`pairing` の設定がありません"))
}

impl Playable for Gttt {
    const ABILITIES: Abilities<Self> =
        Abilities::NONE.with_proofs().with_exports().with_tables().with_composition();
}

impl Notation for Gttt {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        settings::set_up(settings)
    }

    /// The target is given by its orientations on this board, whether it is an animal or a line. A
    /// pairing is no part of the game.
    fn setting_values(&self) -> Vec<(&'static str, String)> {
        let terms = &self.terms;
        let target = if matches!(terms.target, Target::Line(_)) { &LINE } else { &ANIMAL };
        vec![
            (BOARD.name, terms.board.to_string()),
            (target.name, joined(terms.shapes.iter().map(Animal::shape), " ")),
            (RULES.name, if terms.weak { "weak" } else { "strong" }.to_owned()),
            (STONES.name, terms.turns.stones.to_string()),
            (OPENING.name, terms.turns.opening.to_string()),
            (
                SETUP.name,
                joined(
                    self.stones.sorted().iter().map(|(cell, colour)| format!("{colour}{cell}")),
                    " ",
                ),
            ),
            (FIRST.name, self.player().to_string()),
        ]
    }

    #[inline]
    fn read(action: Action) -> Option<Cell> {
        match action.operands {
            [Operand::Cell(cell) | Operand::Point(cell), Operand::None] if action.is_turn() => {
                Some(cell)
            }
            _ => None,
        }
    }

    fn write(&self, cell: Cell) -> Action {
        Action::new(
            &STONE,
            if self.is_endless() { Operand::Point(cell) } else { Operand::Cell(cell) },
        )
    }

    fn explain(&self, refusal: IllegalGtttMove, at: &MoveAttempt<'_, Cell>) -> Diagnostic {
        messages::explain(self, refusal, at)
    }
}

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
            |game, inquiry| {
                let pairing = game.terms.pairing.as_ref().expect("`lacking` has seen the pairing");
                let escape = game.terms.escape(pairing, inquiry.search)?;
                let value = FactValue::YesNo(escape.is_none());
                Ok(Reasoned::because(value, escape.map(|cells| messages::escape(game, &cells))))
            },
        )
        .unless(no_pairing),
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
                let (width, height) =
                    game.terms.pairing.as_ref().map(|pairing| pairing.unit).unwrap_or_default();
                FactValue::Size(width as u64, height as u64)
            },
        )
        .unless(no_pairing),
        Fact::MOVES,
        Fact::best(RACE, || {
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

    fn content(&self, place: Place) -> Option<Content> {
        let cell = place.cell().filter(|&cell| self.terms.board.locate(cell) == Some(cell))?;
        Some(self.stone(cell).map_or(Content::Empty, Content::Stone))
    }

    fn is_endless(&self) -> bool {
        self.terms.board == Board::Infinite
    }
}

impl Pictures for Gttt {
    fn picture(&self, events: &[Cell]) -> Picture {
        Picture::Grid(self.grid(events.last().copied()))
    }

    fn tapped(&self, places: &[Place]) -> Vec<Cell> {
        places.iter().filter_map(|place| place.cell()).collect()
    }

    fn targets(&self) -> Vec<Vec<Cell>> {
        self.terms.target.figures().into_iter().map(|figure| figure.cells).collect()
    }
}

impl Descriptions for Gttt {
    fn rules() -> Text {
        messages::rules()
    }

    fn brief(&self) -> Text {
        messages::brief(self)
    }

    fn summary(&self) -> Text {
        messages::summary(self)
    }
}

impl Proofs for Gttt {
    const VERIFY: Verify = proof::verify;
}

impl Exports for Gttt {
    const EXPORTS: &'static [Export<Self>] = &[Export {
        name: "pg",
        about: || {
            text!(
                "The positional-game format that QBF encoders read",
                "QBF エンコーダが読む positional game 形式"
            )
        },
        write: Self::positional_game,
    }];
}

impl Tables for Gttt {
    const TABLES: &'static [TableSubject] =
        &[tables::WINNERS, tables::SQUARES, tables::PAIRINGS, tables::ANIMALS];

    fn rows(
        &self,
        subject: &str,
        title: Option<&str>,
        arguments: &TableOptions,
        _: &Budget,
    ) -> Option<Vec<Row>> {
        (subject == tables::PAIRINGS.name).then(|| tables::pairing_rows(self, title, arguments))?
    }
}

impl Composition for Gttt {
    fn symmetries(&self) -> Vec<Vec<usize>> {
        self.terms.symmetries()
    }

    fn is_obvious(&self, cell: Cell) -> bool {
        self.ranked_moves(&Budget::default().search()).first() == Some(&cell)
    }
}
