//! How the game is written: its grammar, settings and form of move.

use crate::hypergraph::settings::{OPENING, RULES, STONES};
use crate::syntax::{Dialect, FIRST, MoveForm, SettingForm, SettingKey, grammar};
use crate::text::text;

pub(super) static DIALECT: Dialect = Dialect {
    name: "positional",
    title: || text!("positional games", "ポジショナルゲーム"),
    grammar: grammar!("../grammar/positional.pest" {
        placing => Role::Move(&STONE),
        cells => Role::Setting(&CELLS),
        set => Role::Setting(&SET),
        rules => Role::Setting(&RULES),
        stones => Role::Setting(&STONES),
        opening => Role::Setting(&OPENING),
        stone_list => Role::Setting(&STONE_LIST),
        tiling => Role::Setting(&TILING),
        location => Role::Setting(&PLACE),
        strong => Role::Word("strong"),
        weak => Role::Word("weak"),
        avoid => Role::Word("avoid"),
        name_start => Role::Unseen,
    }),
    settings: &[&CELLS, &SET, &RULES, &STONES, &OPENING, &STONE_LIST, &FIRST, &TILING, &PLACE],
    moves: &[&STONE],
    constants: &[],
    sample_header: "game positional set [a1, b1, c1] set [a1, a2, b2] set [b1, b2, c2] set [a1, b1, b2]",
    sample_move: "a1",
    #[cfg(test)]
    other_samples: &[
        "game positional stones B 1 W 2 set B [v1, v2] set W [v2, v3, v4] set [v5, v6, v7] first W",
        "game positional rules avoid cells [v1, v2, v3, v4, v5] set [v1, v2] setup [W v3] tiling hexagons",
    ],
};

pub(super) static CELLS: SettingKey =
    SettingKey::new("cells", "cells [a1, a2, a3]", SettingForm::Names, || {
        text!(
            "all the cells; without it, those of the sets",
            "すべてのマス。書かなければ、集合に現れるマス"
        )
    });

pub(super) static SET: SettingKey =
    SettingKey::new("set", "set [a1, a2]", SettingForm::Set, || {
        text!(
            "cells that win together, for both players or, as in `set ● [a1, a2]`, for one",
            "すべて取れば勝ちになるマスの集合。`set ● [a1, a2]` なら一方だけのもの"
        )
    });

/// The setting `setup`, which in this game is a list and not a diagram.
pub(super) static STONE_LIST: SettingKey =
    SettingKey::new("setup", "setup [● a1, ○ a2]", SettingForm::Names, || {
        text!("the stones that the game starts with", "開始時の石の配置")
    });

pub(super) static TILING: SettingKey = SettingKey::new(
    "tiling",
    "tiling hexagons",
    SettingForm::Choice(&["squares", "hexagons", "triangles", "points"]),
    || text!("the shape in which each cell is drawn", "マスを描く形"),
)
.by_default("squares");

pub(super) static PLACE: SettingKey =
    SettingKey::new("place", "place a1 (3, 2)", SettingForm::Location, || {
        text!("the column and row in which a cell is drawn", "マスを描く列と行")
    });

/// The one form of move, which is just the cell's name.
pub(super) static STONE: MoveForm = MoveForm::turn("{}");
