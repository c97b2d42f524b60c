use super::optimum::fewest_turns;
use super::rules::{Pebble, Refusal, Step};
use crate::draw::{Picture, Track};
use crate::model::{
    BuiltIn, Content, Fact, Notation, Outcome, Refused, Rules, Settings, Shape, Value,
};
use crate::syntax::{Action, Colour, Dialect, Place, Verb};
use crate::text::limits::PEBBLE_CELLS;
use crate::text::{Diagnostic, Text, counted, text};

/// The most cells that a picture shows.
const STRETCH: u64 = 27;

impl Notation for Pebble {
    const DIALECT: &'static Dialect = Dialect::PEBBLE;

    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::<Self>::new(
            "board",
            Shape::Cells,
            || text!("the cells that hold a pebble", "石のあるマスの一覧"),
            |game, _| Value::Cells(game.occupied().skip(1).collect()).answer(),
        )
        .reported(),
        Fact::AT,
        Fact::<Self>::new(
            "peak",
            Shape::Count,
            || {
                text!(
                    "the most pebbles on the board at once so far",
                    "これまでに同時に置いた石の最大数"
                )
            },
            |game, _| Value::Count(game.peak).answer(),
        )
        .reported(),
        Fact::<Self>::new(
            "optimal",
            Shape::YesNo,
            || {
                text!(
                    "whether the board is cleared in the fewest turns",
                    "最少の手数でクリアしたかどうか"
                )
            },
            |game, _| {
                let cleared = game.outcome() == Outcome::Cleared;
                Value::YesNo(
                    cleared && fewest_turns(game.cells, game.capacity()) == Some(game.turns()),
                )
                .answer()
            },
        ),
        Fact::MOVES,
        Fact::best(Shape::FewestTurns),
        Fact::BEST_MOVES,
    ];

    const CONSTANTS: &'static [&'static str] = &["cells", "pebbles"];

    const BUILT_INS: &'static [BuiltIn] = &[BuiltIn {
        name: "bennett",
        source: include_str!("bennett.kifr"),
        least: &[("k", 1), ("n", 0)],
    }];

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        let cells = settings.accept(settings.count("cells", PEBBLE_CELLS));
        let pebbles = settings.accept(settings.count("pebbles", PEBBLE_CELLS));
        Some(Self::new(cells?.or_else(|| settings.missing("cells"))?, pebbles?))
    }

    fn read(action: Action) -> Option<Step> {
        let Action::Step(verb, argument) = action else { return None };
        let cell =
            if matches!(verb, Verb::A | Verb::B) { argument.saturating_add(1) } else { argument };
        Some(Step { cell, put: matches!(verb, Verb::A | Verb::Plus) })
    }

    fn write(&self, step: Step) -> Action {
        Action::Step(if step.put { Verb::A } else { Verb::B }, step.cell.saturating_sub(1))
    }

    fn explain(&self, refusal: Refusal, at: &Refused<'_, Step>) -> Diagnostic {
        super::messages::explain(self, refusal, at)
    }

    fn picture(&self, events: &[Step]) -> Picture {
        let changed = events.last().map(|step| step.cell as u64);
        let last = (changed.unwrap_or(self.highest()) + STRETCH / 2).max(STRETCH).min(self.cells);
        let first = last.saturating_sub(STRETCH) + 1;
        let held = (first..=last).map(|cell| self.holds(cell)).collect();
        let supply = self.pebbles.map(|pebbles| pebbles - self.placed);
        Picture::Track(Track { cells: self.cells, first, held, supply, changed })
    }

    fn trace(step: &Step) -> Option<(u64, bool)> {
        Some((step.cell as u64, step.put))
    }

    fn content(&self, place: Place) -> Option<Content> {
        let Place::Number(cell) = place else { return None };
        (cell <= self.cells)
            .then(|| if self.holds(cell) { Content::Stone(Colour::Black) } else { Content::Empty })
    }

    fn constant(&self, name: &str) -> i64 {
        (if name == "cells" { self.cells } else { self.capacity() }) as i64
    }

    fn rules() -> Text {
        super::messages::rules()
    }

    fn status(&self) -> Text {
        let (standing, peak) = (self.standing(), self.peak);
        let placed = match self.pebbles {
            Some(pebbles) => {
                let placed = self.placed;
                text!(
                    "{placed} of {pebbles} pebbles in play",
                    "石 {pebbles} 個のうち {placed} 個を使用"
                )
            }
            None => counted(self.placed, "pebble", "個の石"),
        };
        text!("{standing}, {placed}, peak {peak}", "{standing}、{placed}、最大 {peak} 個"; standing, placed)
    }
}
