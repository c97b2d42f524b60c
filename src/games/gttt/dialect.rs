//! How the game is written: its grammar, settings and forms of move.
//!
//! Each `SettingKey` below is one setting: its name, an example, the form of its value and its
//! help. `settings.rs` makes a position from their values.

use super::animal::Animal;
use super::limits::LARGEST_SHAPE;
use crate::hypergraph::settings::{OPENING, RULES, STONES};
use crate::syntax::{Dialect, FIRST, MoveForm, SETUP, SettingForm, SettingKey, Shorthand, grammar};
use crate::text::text;

/// All that the shared code needs to read and write this game. Each rule of `grammar/gttt.pest` is
/// given the role that it plays in a statement.
pub(super) static DIALECT: Dialect = Dialect {
    name: "gttt",
    title: || text!("generalized tic-tac-toe", "一般化三並べ"),
    grammar: grammar!("../grammar/gttt.pest" {
        torus_name => Role::Shorthand(&Shorthand { name: "TorusGTTT", key: &BOARD, suffix: "torus" }),
        placing => Role::Move(&STONE),
        board => Role::Setting(&BOARD),
        animal => Role::Setting(&ANIMAL),
        line => Role::Setting(&LINE),
        rules => Role::Setting(&RULES),
        pairing => Role::Setting(&PAIRING),
        stones => Role::Setting(&STONES),
        opening => Role::Setting(&OPENING),
        torus => Role::Word("torus"),
        cylinder => Role::Word("cylinder"),
        mobius => Role::Word("mobius"),
        klein => Role::Word("klein"),
        infinite => Role::Word("infinite"),
        strong => Role::Word("strong"),
        weak => Role::Word("weak"),
        avoid => Role::Word("avoid"),
        shape | or_word | surface => Role::Unseen,
    }),
    settings: &[&BOARD, &ANIMAL, &LINE, &RULES, &STONES, &OPENING, &PAIRING, &SETUP, &FIRST],
    moves: &[&STONE],
    constants: &[],
    sample_header: "game gttt board 4x4 animal Tippy",
    sample_move: "b2",
    #[cfg(test)]
    other_samples: &[
        "game gttt board 5x4 animal Tippy or Skinny",
        "game gttt board 5x3 torus animal N rules weak first W",
        "game gttt board 6x6 line 4",
        "game gttt board 4x5 mobius animal L stones 2 opening 1",
        "game gttt board 5x4 klein line 4 opening 3",
        "game gttt board 4x4 line 3 rules avoid stones B 2 W 1",
    ],
};

pub(super) static BOARD: SettingKey =
    SettingKey::new("board", "board 4x3 torus", SettingForm::Size(&["infinite"]), || {
        text!("the columns and rows, and the surface", "盤の列と行の数、および曲面")
    })
    .by_default("infinite")
    .followed_by(&["torus", "cylinder", "mobius", "klein"]);

pub(super) static ANIMAL: SettingKey =
    SettingKey::new("animal", "animal Tippy", SettingForm::Alternatives(Animal::names), || {
        text!("the shape that wins", "作れば勝ちになる図形")
    })
    .followed_by(&["or"])
    .instead_of("line");

pub(super) static LINE: SettingKey =
    SettingKey::new("line", "line 3", SettingForm::Count(LARGEST_SHAPE as u64), || {
        text!("so many in a row win, diagonals too", "縦横斜めにこの数だけ並べれば勝ち")
    })
    .instead_of("animal");

pub(super) static PAIRING: SettingKey =
    SettingKey::new("pairing", "pairing \"></<>\"", SettingForm::Diagram, || {
        text!("a tile of paired cells that repeats", "繰り返して敷き詰める、マスの組のタイル")
    });

/// The one form of move, which is just the cell.
pub(super) static STONE: MoveForm = MoveForm::turn("{}");
