//! Reads and writes the game's settings and moves, and says what its strategies can use.

use super::dialect::{CELLS, DIALECT, PEBBLES, PUT, PUT_ABOVE, TAKE, TAKE_ABOVE};
use super::messages;
use super::rules::{IllegalPebbleMove, Pebble, PebbleMove};
use crate::model::{BuiltIn, MoveAttempt, Notation, Settings, Strategies};
use crate::syntax::{Action, Dialect, Operand};
use crate::text::Diagnostic;

impl Notation for Pebble {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        // `accept` reports a bad value and gives `None`. Both settings are read before either `?`,
        // so that both errors are reported.
        let cells = settings.accept(settings.count(&CELLS));
        let supply = settings.accept(settings.count(&PEBBLES));
        let Some(cells) = cells? else { return settings.missing(&CELLS) };
        Some(Self::new(cells, supply?))
    }

    /// Gives the settings in one standard spelling, by which two records are found to be of the
    /// same game. A supply with no limit is the empty text.
    fn setting_values(&self) -> Vec<(&'static str, String)> {
        let supply = self.supply.map(|supply| supply.to_string());
        vec![(CELLS.name, self.cells.to_string()), (PEBBLES.name, supply.unwrap_or_default())]
    }

    /// `A 2` and `+3` are one move, since `A` and `B` name the cell below the one that changes.
    #[inline]
    fn read(action: &Action) -> Option<PebbleMove> {
        let Operand::Number(named) = action.operands[0] else { return None };
        let names_cell_below = action.is(&PUT_ABOVE) || action.is(&TAKE_ABOVE);
        let cell = named.saturating_add(i64::from(names_cell_below));
        Some(PebbleMove { cell, is_put: action.is(&PUT_ABOVE) || action.is(&PUT) })
    }

    /// Writes a move with `A` or `B`, which is the standard spelling: `+3` becomes `A 2`.
    fn write(&self, mv: PebbleMove) -> Action {
        let form = if mv.is_put { &PUT_ABOVE } else { &TAKE_ABOVE };
        Action::new(form, Operand::Number(mv.cell.saturating_sub(1)))
    }

    fn write_as_shown(&self, mv: PebbleMove) -> Action {
        let form = if mv.is_put { &PUT } else { &TAKE };
        Action::new(form, Operand::Number(mv.cell))
    }

    fn explain(&self, illegal: IllegalPebbleMove, at: &MoveAttempt<'_, PebbleMove>) -> Diagnostic {
        messages::explain(self, illegal, at)
    }
}

impl Strategies for Pebble {
    /// A record can call `bennett(k, n)` without defining it. That is Bennett's strategy, which
    /// clears kⁿ cells with n(k−1)+1 pebbles. `least` has the least value of each parameter.
    const BUILT_INS: &'static [BuiltIn] = &[BuiltIn {
        name: "bennett",
        source: include_str!("bennett.kifr"),
        least: &[("k", 1), ("n", 0)],
    }];

    /// Gives the value of `cells` or `pebbles` in a strategy's expression, such as `cells - 1`.
    /// With no limit on the supply, the two are equal.
    fn constant(&self, name: &str) -> i64 {
        let value = if name == CELLS.name { self.cells } else { self.capacity() };
        value as i64
    }

    /// A name such as `a` or `B2` would be read as the move `A` or `B`, so no variable or `def` can
    /// have it.
    fn reads_as_move(name: &str) -> bool {
        let Some(rest) = name.strip_prefix(['a', 'b', 'A', 'B']) else { return false };
        rest.bytes().all(|byte| byte.is_ascii_digit())
    }
}
