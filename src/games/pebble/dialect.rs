//! How the game is written: its grammar, settings and forms of move.

use super::limits::MOST_CELLS;
use crate::syntax::{Dialect, MoveForm, SettingForm, SettingKey, grammar};
use crate::text::text;

pub(super) static DIALECT: Dialect = Dialect {
    name: "pebble",
    title: || text!("the pebble game", "小石並べ"),
    grammar: grammar!("../grammar/pebble.pest" with strategies {
        put_above => Role::Move(&PUT_ABOVE),
        take_above => Role::Move(&TAKE_ABOVE),
        put => Role::Move(&PUT),
        take => Role::Move(&TAKE),
        cells => Role::Setting(&CELLS),
        pebbles => Role::Setting(&PEBBLES),
        verb_end => Role::Unseen,
    }),
    settings: &[&CELLS, &PEBBLES],
    moves: &[&PUT_ABOVE, &TAKE_ABOVE, &PUT, &TAKE],
    constants: &["cells", "pebbles"],
    sample_header: "game pebble cells 8 pebbles 4",
    sample_move: "A 0",
    #[cfg(test)]
    other_samples: &["game pebble cells 3"],
};

pub(super) static CELLS: SettingKey =
    SettingKey::new("cells", "cells 8", SettingForm::Count(MOST_CELLS), || {
        text!("the length of the board", "マスの数")
    });

pub(super) static PEBBLES: SettingKey =
    SettingKey::new("pebbles", "pebbles 4", SettingForm::Count(MOST_CELLS), || {
        text!("the supply; without it there is no limit", "石の数。書かなければ無制限")
    });

/// `A 2` puts a pebble on cell 3, the one above the cell that it names. A form's `reverse` is the
/// form that undoes it in a strategy's `reverse { ... }`.
pub(super) static PUT_ABOVE: MoveForm =
    MoveForm { reverse: Some(&TAKE_ABOVE), ..MoveForm::turn("A {}") };
/// `B 2` takes the pebble back from cell 3.
pub(super) static TAKE_ABOVE: MoveForm =
    MoveForm { reverse: Some(&PUT_ABOVE), ..MoveForm::turn("B {}") };

/// `+3` is the same move as `A 2`, and names the cell that changes.
pub(super) static PUT: MoveForm = MoveForm { reverse: Some(&TAKE), ..MoveForm::turn("+{}") };
/// `-3` is the same move as `B 2`.
pub(super) static TAKE: MoveForm = MoveForm { reverse: Some(&PUT), ..MoveForm::turn("-{}") };
