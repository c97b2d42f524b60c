//! The errors for what a netlist may have and a circuit cannot, each with the way to be rid of it.

use crate::text::{Code, Diagnostic, Span, Text, text};

/// Refuses `what` stands at `span`, which is a latch, a flip-flop or the like.
pub(super) fn memory(span: Span, what: &Text) -> Diagnostic {
    let message = text!(
        "this is {what}, and only a circuit with no memory can be pebbled",
        "これは{what}です。扱えるのは組合せ回路だけです";
        what
    );
    let command = r#"abc -c "read IN; strash; comb; write_aiger -s OUT.aig""#;
    let help = text!(
        "ABC can make each latch an input and an output: `{command}`",
        "ABC で、各ラッチを入力と出力に置き換えられます: `{command}`"
    );
    Diagnostic::new(Code::MISPLACED, span, message).help(help)
}

/// Refuses `what` stands at `span`, which is a part of a design that is no plain gate.
pub(super) fn not_flat(span: Span, what: &Text) -> Diagnostic {
    let message = text!(
        "this is {what}, and kifu reads only one flat module of gates",
        "これは{what}です。kifu が読めるのは、ゲートだけでできた、階層のないモジュール一つです";
        what
    );
    let command = r#"yosys -p "synth -flatten -auto-top" -o flat.blif IN"#;
    let help = text!(
        "Yosys can flatten a design into gates, given the files of all its modules: `{command}`",
        "すべてのモジュールのファイルがあれば、Yosys で設計をゲートに展開できます: `{command}`"
    );
    Diagnostic::new(Code::MISPLACED, span, message).help(help)
}

/// Refuses the gate at `span`, whose function is given only by a library of cells.
pub(super) fn library_cell(span: Span) -> Diagnostic {
    let message = text!(
        "this gate is a cell of a library, and kifu reads only gates whose functions are in the file",
        "このゲートはライブラリのセルです。kifu が読めるのは、関数がファイルに書かれたゲートだけです"
    );
    let command = r#"abc -c "read_library LIBRARY; read IN; strash; write_aiger -s OUT.aig""#;
    let help = text!(
        "ABC can turn cells into plain gates: `{command}`",
        "ABC で、セルを普通のゲートに展開できます: `{command}`"
    );
    Diagnostic::new(Code::MISPLACED, span, message).help(help)
}
