use super::dialect::{CELLS, DIALECT, PEBBLES, PUT, PUT_ABOVE, TAKE_ABOVE};
use super::optimum::fewest_turns;
use super::rules::{IllegalPebbleMove, Pebble, Step};
use crate::draw::{Change, Picture};
use crate::model::{
    Abilities, BuiltIn, Content, Descriptions, Fact, FactKind, FactValue, Facts, MoveAttempt,
    Notation, Outcome, Pictures, Playable, Reasoned, Rules, Settings, Strategies, TableSubject,
    Tables, ValueShape,
};
use crate::syntax::{Action, Colour, Dialect, Operand, Place};
use crate::text::{Diagnostic, Text, counted, text};

impl Playable for Pebble {
    const ABILITIES: Abilities<Self> = Abilities::NONE.with_strategies().with_tables();
}

impl Notation for Pebble {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        let cells = settings.accept(settings.count(&CELLS));
        let pebbles = settings.accept(settings.count(&PEBBLES));
        Some(Self::new(cells?.or_else(|| settings.missing(&CELLS))?, pebbles?))
    }

    fn setting_values(&self) -> Vec<(&'static str, String)> {
        let supply = self.pebbles.map(|pebbles| pebbles.to_string());
        vec![(CELLS.name, self.cells.to_string()), (PEBBLES.name, supply.unwrap_or_default())]
    }

    #[inline]
    fn read(action: Action) -> Option<Step> {
        let Operand::Number(named) = action.operands[0] else { return None };
        let is_above = action.is(&PUT_ABOVE) || action.is(&TAKE_ABOVE);
        let put = action.is(&PUT_ABOVE) || action.is(&PUT);
        Some(Step { cell: named.saturating_add(is_above.into()), put })
    }

    fn write(&self, step: Step) -> Action {
        let form = if step.put { &PUT_ABOVE } else { &TAKE_ABOVE };
        Action::new(form, Operand::Number(step.cell.saturating_sub(1)))
    }

    fn explain(&self, refusal: IllegalPebbleMove, at: &MoveAttempt<'_, Step>) -> Diagnostic {
        super::messages::explain(self, refusal, at)
    }
}

impl Facts for Pebble {
    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::<Self>::new(
            "board",
            ValueShape::Numbers,
            || text!("the cells that hold a pebble", "石のあるマスの一覧"),
            |game, _| FactValue::Numbers(game.occupied().skip(1).collect()),
        )
        .reported(),
        Fact::AT,
        Fact::<Self>::new(
            "peak",
            ValueShape::Count,
            || {
                text!(
                    "the most pebbles on the board at once so far",
                    "これまでに同時に置いた石の最大数"
                )
            },
            |game, _| FactValue::Count(game.peak),
        )
        .reported()
        .of(FactKind::Growing),
        Fact::<Self>::optimal(|game, _| {
            let cleared = game.outcome() == Outcome::Cleared;
            let is_optimal =
                cleared && fewest_turns(game.cells, game.capacity()) == Some(game.turns());
            Ok(Reasoned::plain(FactValue::YesNo(is_optimal)))
        }),
        Fact::MOVES,
        Fact::FEWEST_TURNS,
        Fact::BEST_MOVES,
    ];

    fn content(&self, place: Place) -> Option<Content> {
        let Place::Number(cell) = place else { return None };
        (cell <= self.cells)
            .then(|| if self.holds(cell) { Content::Stone(Colour::Black) } else { Content::Empty })
    }
}

impl Pictures for Pebble {
    fn picture(&self, events: &[Step]) -> Picture {
        let changed = events.last().map(|step| step.cell as u64);
        Picture::Track(self.track(changed))
    }

    fn tapped(&self, places: &[Place]) -> Vec<Step> {
        let [Place::Number(cell)] = *places else { return Vec::new() };
        vec![Step { cell: cell as i64, put: !self.holds(cell) }]
    }

    fn trace(step: &Step) -> Option<Change> {
        Some(Change { cell: step.cell as u64, counters: if step.put { 1 } else { -1 }, ghosts: 0 })
    }
}

impl Descriptions for Pebble {
    fn rules() -> Text {
        super::messages::rules()
    }

    fn brief(&self) -> Text {
        let cells = counted(self.cells, "cell", "マス");
        let supply = self.pebbles.map_or_else(
            || text!("any number of pebbles", "石の数は無制限"),
            |pebbles| counted(pebbles, "pebble", "個の石"),
        );
        text!("{cells} and {supply}", "{cells}、{supply}"; cells, supply)
    }

    fn summary(&self) -> Text {
        let brief = self.brief();
        text!(
            "The pebble game with {brief}: `+j` puts a pebble on cell j and `-j` takes it back, if j is 1 or cell j-1 has one. The board is cleared when the last cell alone has a pebble.",
            "小石並べ（{brief}）。j が 1 のときかマス j-1 に石があるとき、`+j` でマス j に石を置き、`-j` で戻せます。最後のマスだけに石があればクリアです。";
            brief
        )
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
        text!(
            "{standing}, {placed}, peak {peak}",
            "{standing}、{placed}、最大 {peak} 個";
            standing, placed
        )
    }
}

impl Strategies for Pebble {
    const BUILT_INS: &'static [BuiltIn] = &[BuiltIn {
        name: "bennett",
        source: include_str!("bennett.kifr"),
        least: &[("k", 1), ("n", 0)],
    }];

    fn constant(&self, name: &str) -> i64 {
        (if name == "cells" { self.cells } else { self.capacity() }) as i64
    }

    fn reads_as_move(name: &str) -> bool {
        name.starts_with(['a', 'b', 'A', 'B'])
            && name[1..].bytes().all(|byte| byte.is_ascii_digit())
    }
}

impl Tables for Pebble {
    const TABLES: &'static [TableSubject] = &[super::tables::TURNS, super::tables::REACH];
}
