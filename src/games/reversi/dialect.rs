//! How the game is written: its grammar, settings and forms of move.

use crate::syntax::{Dialect, FIRST, MoveForm, Operand, SETUP, SettingForm, SettingKey, grammar};
use crate::text::text;

pub(super) static DIALECT: Dialect = Dialect {
    name: "quantum-reversi",
    title: || text!("quantum reversi", "量子リバーシ"),
    grammar: grammar!("../grammar/reversi.pest" {
        pair => Role::Move(&PAIR),
        alone => Role::Move(&ALONE),
        choice => Role::Move(&CHOICE),
        choice_in_words => Role::Move(&CHOICE_IN_WORDS),
        heading => Role::Remark("棋譜 石の位置 循環エンタングルメント発生"),
        board => Role::Setting(&BOARD),
        chooser => Role::Setting(&CHOOSER),
        opponent => Role::Word("opponent"),
        mover => Role::Word("mover"),
        arrow_sign => Role::Unseen,
    }),
    settings: &[
        &BOARD,
        &CHOOSER,
        &SettingKey { example: "setup \"..../.WB./.BW./....\"", ..SETUP },
        &FIRST,
    ],
    moves: &[&PAIR, &ALONE, &CHOICE, &CHOICE_IN_WORDS],
    constants: &[],
    sample_header: "game quantum-reversi",
    sample_move: "(a1, b4)",
    #[cfg(test)]
    other_samples: &["game quantum-reversi board 6x4 first W"],
};

pub(super) static BOARD: SettingKey =
    SettingKey::new("board", "board 6x6", SettingForm::Size(&[]), || {
        text!("the columns and rows, both even", "盤の列と行の数（どちらも偶数）")
    })
    .by_default("4x4");

pub(super) static CHOOSER: SettingKey = SettingKey::new(
    "chooser",
    "chooser mover",
    SettingForm::Choice(&["opponent", "mover"]),
    || text!("who chooses how a cycle collapses", "循環ができたときに選択する側"),
)
.by_default("opponent");

/// A pair of quantum stones on two cells, as in `(a1, b4)`.
pub(super) static PAIR: MoveForm = MoveForm::turn("({}, {})");
/// The last cell with no ordinary stone, which is played by itself, as in `d3`.
pub(super) static ALONE: MoveForm = MoveForm::turn("{}");
/// The cell on which the pair that closed a cycle collapses, as in `-> a1`.
pub(super) static CHOICE: MoveForm = MoveForm::choice("-> {}");

/// A choice in the words of the game's Japanese rule sheet, which also name the stone that closed
/// the cycle. For example, `d4の○8が選択される` is `-> d4`, provided that move 8 was White's and closed
/// the cycle. `describes` tests that, and only then may the formatter write the `plain` form.
static CHOICE_IN_WORDS: MoveForm = MoveForm {
    plain: Some(&CHOICE),
    describes: |action, turns, first| {
        action.operands[1] == Operand::Stone(first.at_move(turns), turns)
    },
    ..MoveForm::choice("{}の{}が選択される")
};
