use super::messages;
use super::rules::{Event, Move, Refusal, Reversi};
use crate::draw::{Grid, Link, Mark, Picture, Stone};
use crate::model::{Content, Fact, Notation, Refused, Settings, Shape, Value, within_limit};
use crate::search::Bits;
use crate::syntax::{Action, Colour, Dialect, Place, SettingValue};
use crate::text::limits::REVERSI_SIDE;
use crate::text::{Code, Diagnostic, Spanned, Text, text};

impl Reversi {
    pub(super) fn score(&self) -> Value {
        Value::Score { black: self.count(Colour::Black), white: self.count(Colour::White) }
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
        grid.mark(cycle.into_iter().map(|index| self.cell(index)), Mark::Cycle);
        grid
    }
}

fn board(settings: &Settings<'_>) -> Result<(usize, usize), Diagnostic> {
    let Some(&Spanned { value: SettingValue::Board { width, height, .. }, span }) =
        settings.get("board")
    else {
        return Ok((4, 4));
    };
    within_limit(
        || text!("a side of the board", "盤の一辺"),
        width.max(height),
        REVERSI_SIDE,
        span,
    )?;
    if width.min(height) < 4 || width % 2 == 1 || height % 2 == 1 {
        let message = text!(
            "each side of the board must be even, from 4 to {REVERSI_SIDE}",
            "盤の各辺は 4 から {REVERSI_SIDE} までの偶数にしてください"
        );
        return Err(Diagnostic::new(Code::BadSetting, span, message));
    }
    Ok((width as usize, height as usize))
}

impl Notation for Reversi {
    const DIALECT: &'static Dialect = Dialect::REVERSI;

    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::NEXT,
        Fact::<Self>::new(
            "score",
            Shape::Score,
            || text!("each player's classical stones", "それぞれの古典石の数"),
            |game, _| game.score().answer(),
        )
        .reported(),
        Fact::BOARD,
        Fact::AT,
        Fact::MOVES,
        Fact::best(Shape::Margin),
        Fact::BEST_MOVES,
    ];

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        let mover_chooses = settings.accept(settings.switch("chooser", "opponent", "mover"));
        let (width, height) = settings.accept(board(settings))?;
        let stones = settings
            .accept(settings.setup(width, height))?
            .unwrap_or_else(|| Self::opening(width, height));
        Some(Self::new(width, stones, settings.first(), mover_chooses?))
    }

    fn read(action: Action) -> Option<Move> {
        match action {
            Action::Pair(one, other) => Some(Move::Pair(one.min(other), one.max(other))),
            Action::Cell(cell) => Some(Move::Pair(cell, cell)),
            Action::Choice(cell) => Some(Move::Choose(cell)),
            Action::Point(_) | Action::Step(..) => None,
        }
    }

    fn write(&self, mv: Move) -> Action {
        match mv {
            Move::Pair(one, other) if one == other => Action::Cell(one),
            Move::Pair(one, other) => Action::Pair(one, other),
            Move::Choose(cell) => Action::Choice(cell),
        }
    }

    fn explain(&self, refusal: Refusal, at: &Refused<'_, Move>) -> Diagnostic {
        messages::explain(self, refusal, at)
    }

    fn narrate(&self, event: &Event) -> Option<Text> {
        messages::narrate(self, *event)
    }

    fn picture(&self, events: &[Event]) -> Picture {
        let mut grid = self.grid();
        let mut mark = |index: usize, mark| grid.spots[index].mark = Some(mark);
        for event in events {
            match *event {
                Event::Paired(ends) if self.pending().is_none() => {
                    ends.into_iter().for_each(|end| mark(end, Mark::Placed))
                }
                Event::Chosen(cell) | Event::Settled { cell, .. } => mark(cell, Mark::Placed),
                Event::Flipped { cells, .. } => {
                    cells.cells().for_each(|cell| mark(cell, Mark::Flipped))
                }
                Event::Spread if events.len() == 1 => {
                    self.branches().into_iter().for_each(|cell| mark(cell, Mark::Cycle))
                }
                Event::Paired(_) | Event::CycleClosed | Event::Spread => {}
            }
        }
        Picture::Grid(grid)
    }

    fn content(&self, place: Place) -> Option<Content> {
        let index = self.index(place.cell()?)?;
        let is_quantum = self.entanglement.pairs.iter().any(|pair| pair.ends.contains(&index));
        Some(
            self.stones[index]
                .map_or(if is_quantum { Content::Quantum } else { Content::Empty }, Content::Stone),
        )
    }

    fn rules() -> Text {
        messages::rules()
    }

    fn status(&self) -> Text {
        let (score, standing) = (self.score(), self.standing());
        text!("{score}, {standing}", "{score}、{standing}"; standing)
    }
}
