//! How the game is written: its grammar, settings and forms of move.

use super::animal::Animal;
use super::limits::SHAPE;
use crate::syntax::{Dialect, FIRST, MoveForm, SETUP, SettingForm, SettingKey, Shorthand, grammar};
use crate::text::text;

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
        torus => Role::Word("torus"),
        infinite => Role::Word("infinite"),
        strong => Role::Word("strong"),
        weak => Role::Word("weak"),
        shape | or_word => Role::Unseen,
    }),
    settings: &[&BOARD, &ANIMAL, &LINE, &RULES, &PAIRING, &SETUP, &FIRST],
    moves: &[&STONE],
    constants: &[],
    sample_header: "game gttt board 4x4 animal Tippy",
    sample_move: "b2",
    #[cfg(test)]
    other_samples: &[
        "game gttt board 5x4 animal Tippy or Skinny",
        "game gttt board 5x3 torus animal N rules weak first W",
        "game gttt board 6x6 line 4",
    ],
};

pub(super) static BOARD: SettingKey =
    SettingKey::new("board", "board 4x3 torus", SettingForm::Size(&["infinite"]), || {
        text!("the columns and rows, and the surface", "盤の列と行の数、および曲面")
    })
    .by_default("infinite")
    .followed_by(&["torus"]);

pub(super) static ANIMAL: SettingKey =
    SettingKey::new("animal", "animal Tippy", SettingForm::Alternatives(Animal::names), || {
        text!("the shape that wins", "作れば勝ちになる図形")
    })
    .followed_by(&["or"])
    .instead_of("line");

pub(super) static LINE: SettingKey =
    SettingKey::new("line", "line 3", SettingForm::Count(SHAPE as u64), || {
        text!("so many in a row win, diagonals too", "縦横斜めにこの数だけ並べれば勝ち")
    })
    .instead_of("animal");

pub(super) static RULES: SettingKey =
    SettingKey::new("rules", "rules weak", SettingForm::Choice(&["strong", "weak"]), || {
        text!("under weak rules only ● can win", "weak ルールで勝てるのは ● だけ")
    })
    .by_default("strong");

pub(super) static PAIRING: SettingKey =
    SettingKey::new("pairing", "pairing \"></<>\"", SettingForm::Diagram, || {
        text!("a tile of dominoes that repeats", "繰り返して敷き詰めるドミノのタイル")
    });

pub(super) static STONE: MoveForm = MoveForm::turn("{}");
