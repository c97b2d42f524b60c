use super::dialect::{ALONE, BOARD, CHOICE, CHOOSER, DIALECT, PAIR};
use super::messages;
use super::rules::{Event, IllegalReversiMove, Move, Reversi};
use crate::draw::{Grid, Highlight, Link, Picture, Stone};
use crate::model::{
    Abilities, Best, Composition, Content, Descriptions, Fact, FactValue, Facts, MoveAttempt,
    Notation, Pictures, Playable, Rules, Settings, Spelling, ValueShape,
};
use crate::search::{Bits, reflections};
use crate::syntax::{Action, Colour, Dialect, FIRST, Literal, Operand, Place, SETUP};
use crate::text::{Code, Diagnostic, Spanned, Text, text};

/// A side of a quantum reversi board.
const LONGEST_SIDE: u64 = 16;

const SCORE: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`● 2 ○ 2`, `2-2`",
    words: &[],
    read: |literal| match *literal {
        Literal::Score { black, white } => Some(FactValue::Score { black, white }),
        _ => None,
    },
});

const MARGIN: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`○ by 2`, `○`, `draw`",
    words: &[FactValue::Best(Best::Draw)],
    read: |literal| match *literal {
        Literal::Lead(winner, lead) => Some(FactValue::Best(Best::Lead(winner, lead))),
        Literal::Colour(winner) => Some(FactValue::Best(Best::Wins(winner))),
        _ => None,
    },
});

impl Reversi {
    pub(super) fn score(&self) -> FactValue {
        FactValue::Score { black: self.count(Colour::Black), white: self.count(Colour::White) }
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::new(self.width, self.height);
        for (spot, stone) in grid.spots.iter_mut().zip(&self.stones) {
            spot.stone = stone.map(|colour| Stone { colour, number: None });
        }
        let cycle = self.pending().map(|_| self.entanglement.cycle()).unwrap_or_default();
        for pair in &self.entanglement.pairs {
            let (colour, number) = (self.first.at_move(pair.number), pair.number);
            // In the middle of a collapse, one end of a pair may already be taken.
            let open = pair.ends.iter().filter(|&&end| self.stones[end].is_none());
            open.clone().for_each(|&end| grid.spots[end].quantum.push((colour, number)));
            if open.count() == 2 {
                let in_cycle = pair.ends.iter().all(|end| cycle.contains(end));
                grid.links.push(Link {
                    ends: pair.ends.map(|end| self.cell(end)),
                    number,
                    in_cycle,
                });
            }
        }
        grid.mark(cycle.into_iter().map(|index| self.cell(index)), Highlight::Cycle);
        grid
    }
}

fn board(settings: &Settings<'_>) -> Result<(usize, usize), Diagnostic> {
    let Some(Spanned { value: (width, height), span }) = settings.size(&BOARD, LONGEST_SIDE)?
    else {
        return Ok((4, 4));
    };
    if width.min(height) < 4 || width % 2 == 1 || height % 2 == 1 {
        let message = text!(
            "each side of the board must be even, from 4 to {LONGEST_SIDE}",
            "盤の各辺は 4 から {LONGEST_SIDE} までの偶数にしてください"
        );
        return Err(Diagnostic::new(Code::BAD_SETTING, span, message));
    }
    Ok((width, height))
}

impl Playable for Reversi {
    const ABILITIES: Abilities<Self> = Abilities::NONE.with_composition();
}

impl Notation for Reversi {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        let chooser = settings.accept(settings.choice(&CHOOSER));
        let (width, height) = settings.accept(board(settings))?;
        let stones = settings
            .accept(settings.setup(width, height))?
            .unwrap_or_else(|| Self::opening(width, height));
        Some(Self::new(width, stones, settings.first(), chooser? == "mover"))
    }

    fn setting_values(&self) -> Vec<(&'static str, String)> {
        vec![
            (BOARD.name, format!("{}x{}", self.width, self.height)),
            (CHOOSER.name, if self.mover_chooses { "mover" } else { "opponent" }.to_owned()),
            (SETUP.name, self.grid().sketch()),
            (FIRST.name, self.first.to_string()),
        ]
    }

    #[inline]
    fn read(action: Action) -> Option<Move> {
        match action.operands {
            [Operand::Cell(cell), _] if !action.is_turn() => Some(Move::Choose(cell)),
            [Operand::Cell(one), Operand::Cell(other)] => {
                Some(Move::Pair(one.min(other), one.max(other)))
            }
            [Operand::Cell(cell), _] => Some(Move::Pair(cell, cell)),
            _ => None,
        }
    }

    fn write(&self, mv: Move) -> Action {
        match mv {
            Move::Pair(one, other) if one == other => Action::new(&ALONE, Operand::Cell(one)),
            Move::Pair(one, other) => {
                Action { form: &PAIR, operands: [one, other].map(Operand::Cell) }
            }
            Move::Choose(cell) => Action::new(&CHOICE, Operand::Cell(cell)),
        }
    }

    fn check_description(
        &self,
        told: Action,
        at: &MoveAttempt<'_, Move>,
    ) -> Result<(), Diagnostic> {
        messages::check_told(self, told, at)
    }

    fn merged(refused: Action, next: Action) -> Option<Action> {
        let operands = [refused.operands[0], next.operands[0]];
        (refused.is(&ALONE) && next.is(&ALONE)).then_some(Action { form: &PAIR, operands })
    }

    fn explain(&self, refusal: IllegalReversiMove, at: &MoveAttempt<'_, Move>) -> Diagnostic {
        messages::explain(self, refusal, at)
    }
}

impl Facts for Reversi {
    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::NEXT,
        Fact::<Self>::new(
            "score",
            SCORE,
            || text!("each player's classical stones", "それぞれの古典石の数"),
            |game, _| game.score(),
        )
        .reported(),
        Fact::BOARD,
        Fact::AT,
        Fact::MOVES,
        Fact::best(MARGIN, || {
            text!(
                "who wins perfect play and by how many stones, as in `● by N`, or `draw`",
                "最善を尽くしたときの勝者と石差。`● by N` の形か `draw`"
            )
        }),
        Fact::BEST_MOVES,
        Fact::WINNER,
        Fact::WINNING_MOVES,
        Fact::UNIQUE,
    ];

    fn content(&self, place: Place) -> Option<Content> {
        let index = self.index(place.cell()?)?;
        let is_quantum = self.entanglement.pairs.iter().any(|pair| pair.ends.contains(&index));
        Some(
            self.stones[index]
                .map_or(if is_quantum { Content::Quantum } else { Content::Empty }, Content::Stone),
        )
    }
}

impl Pictures for Reversi {
    fn picture(&self, events: &[Event]) -> Picture {
        let mut grid = self.grid();
        let mut mark = |index: usize, mark| grid.spots[index].mark = Some(mark);
        for event in events {
            match *event {
                Event::Paired(ends) if self.pending().is_none() => {
                    ends.into_iter().for_each(|end| mark(end, Highlight::Placed))
                }
                Event::Chosen(cell) | Event::Settled { cell, .. } => mark(cell, Highlight::Placed),
                Event::Flipped { cells, .. } => {
                    cells.cells().for_each(|cell| mark(cell, Highlight::Flipped))
                }
                Event::Spread if events.len() == 1 => {
                    self.branches().into_iter().for_each(|cell| mark(cell, Highlight::Cycle))
                }
                Event::Paired(_) | Event::CycleClosed | Event::Spread => {}
            }
        }
        Picture::Grid(grid)
    }

    fn tapped(&self, places: &[Place]) -> Vec<Move> {
        match Vec::from_iter(places.iter().filter_map(|place| place.cell()))[..] {
            [cell] if self.pending().is_some() => vec![Move::Choose(cell)],
            [cell] if self.free > 1 && self.free_index(cell).is_ok() => Vec::new(),
            [cell] => vec![Move::Pair(cell, cell)],
            [one, .., other] => vec![Move::Pair(one.min(other), one.max(other))],
            [] => Vec::new(),
        }
    }

    fn narrate(&self, event: &Event) -> Option<Text> {
        messages::narrate(self, *event)
    }
}

impl Descriptions for Reversi {
    fn rules() -> Text {
        messages::rules()
    }

    fn brief(&self) -> Text {
        let (width, height) = (self.width, self.height);
        match self.mover_chooses {
            true => {
                text!("{width}x{height}, the mover chooses", "{width}x{height}、打った側が選択")
            }
            false => {
                text!("{width}x{height}, the opponent chooses", "{width}x{height}、相手が選択")
            }
        }
    }

    fn summary(&self) -> Text {
        let (width, height) = (self.width, self.height);
        let chooser = if self.mover_chooses {
            text!("that player", "閉じた側")
        } else {
            text!("the opponent", "相手")
        };
        text!(
            "Quantum reversi on {width}x{height}: a move such as `(a1, b4)` places a pair. When one closes a cycle, {chooser} chooses its cell, and the linked pairs become classical and flip stones, newest first. More stones win.",
            "量子リバーシ（{width}x{height}）。`(a1, b4)` のように量子石の組を置きます。循環ができたら{chooser}がマスを選び、つながった組が新しい順に古典石になって石を裏返します。石の多いほうが勝ちです。";
            chooser
        )
    }

    fn status(&self) -> Text {
        let (score, standing) = (self.score(), self.standing());
        text!("{score}, {standing}", "{score}、{standing}"; standing)
    }
}

impl Composition for Reversi {
    fn symmetries(&self) -> Vec<Vec<usize>> {
        reflections(self.width, self.height).collect()
    }

    /// It takes as many corners as any move could, and that is some.
    fn is_obvious(&self, mv: Move) -> bool {
        let (columns, rows) = ([1, self.width as i64], [1, self.height as i64]);
        let is_corner = |operand: &&Operand| match operand {
            Operand::Cell(cell) => columns.contains(&cell.x) && rows.contains(&cell.y),
            _ => false,
        };
        let corners = |mv| self.write(mv).operands.iter().filter(is_corner).count();
        corners(mv) > 0
            && self.legal_moves().into_iter().flatten().all(|other| corners(other) <= corners(mv))
    }
}
