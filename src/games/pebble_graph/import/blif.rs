//! Reads BLIF, the Berkeley Logic Interchange Format, as Yosys and ABC write it.
//!
//! A gate is a line `.names a b y`, and then the rows of its *cover*. The row `1- 1` says that y is 1
//! where a is 1, whatever b is. If the rows end in 0, they list where y is 0 instead.

use std::iter::Peekable;

use super::netlist::{Netlist, WireMention};
use super::refusals;
use crate::syntax::{Connective, Formula};
use crate::syntax::{Word, lines_of_words, span_of_all};
use crate::text::{Code, Diagnostic, quoted, text};

/// The commands that only annotate a design, with names or with timing.
const ANNOTATIONS: [&str; 20] = [
    ".attr",
    ".cname",
    ".param",
    ".area",
    ".delay",
    ".wire",
    ".wire_load_slope",
    ".input_arrival",
    ".default_input_arrival",
    ".output_required",
    ".default_output_required",
    ".input_drive",
    ".default_input_drive",
    ".output_load",
    ".default_output_load",
    ".max_input_load",
    ".default_max_input_load",
    ".input_required",
    ".output_arrival",
    ".and_gate_delay",
];

/// Returns whether `text` starts as BLIF does.
pub(super) fn starts(text: &str) -> bool {
    let first = lines_of_words(text, '#').next();
    first.is_some_and(|words| [".model", ".inputs", ".outputs", ".names"].contains(&words[0].text))
}

pub(super) fn read(text: &str) -> Result<Netlist, Diagnostic> {
    let mut netlist = Netlist::default();
    let mut lines = lines_of_words(text, '#').peekable();
    let mut has_begun = false;
    let mut has_ended = false;
    while let Some(words) = lines.next() {
        let command = words[0];
        let span = span_of_all(&words);
        let wires = &words[1..];
        match command.text {
            ".model" if !has_begun => {}
            _ if has_ended || command.text == ".model" => {
                return Err(refusals::not_flat(span, &text!("a second model", "二つ目のモデル")));
            }
            ".inputs" => {
                for input in mentions(&mut netlist, wires) {
                    netlist.define_input(input)?;
                }
            }
            ".outputs" => {
                let outputs = mentions(&mut netlist, wires);
                netlist.outputs.extend(outputs.iter().map(|output| output.wire));
            }
            ".names" if !wires.is_empty() => {
                if wires.len() > 1 && lines.peek().is_none() {
                    let message = text!(
                        "the file ends here, before this gate's rows and `.end`",
                        "このゲートの行と `.end` がないまま、ファイルが終わっています"
                    );
                    return Err(Diagnostic::new(Code::UNREADABLE, span, message));
                }
                let mut inputs = mentions(&mut netlist, wires);
                let output = inputs.remove(inputs.len() - 1);
                let function = read_cover(&mut lines, inputs.len())?;
                netlist.define(output, inputs, Some(function))?;
            }
            ".conn" | ".barbuf" if let [from, to] = mentions(&mut netlist, wires)[..] => {
                netlist.define_as(to, &Formula::Variable(from))?;
            }
            ".end" => has_ended = true,
            // What follows only says for which inputs the outputs do not matter.
            ".exdc" => break,
            ".latch" | ".mlatch" | ".flop" => {
                return Err(refusals::memory(span, &text!("a latch", "ラッチ")));
            }
            ".gate" => return Err(refusals::library_cell(span)),
            ".subckt" | ".search" | ".blackbox" => {
                let what = text!("a use of another model or cell", "別のモデルやセルの利用");
                return Err(refusals::not_flat(span, &what));
            }
            other if ANNOTATIONS.contains(&other) => {}
            other => {
                let other = quoted(other);
                return Err(command.unreadable(text!(
                    "cannot read {other} here: the lines of BLIF are like `.inputs a b`, `.outputs y` and `.names a b y`",
                    "ここの {other} を読めません。BLIF の行は `.inputs a b`、`.outputs y`、`.names a b y` の形です"
                )));
            }
        }
        has_begun = true;
    }
    // Yosys may leave its constants undefined.
    for wire in netlist.wires.iter_mut().filter(|wire| wire.kind.is_none()) {
        if matches!(&*wire.name, "$true" | "$false") {
            wire.tie_to(wire.name == "$true");
        }
    }
    netlist.tie_off_unused_wires();
    Ok(netlist)
}

fn mentions(netlist: &mut Netlist, words: &[Word<'_>]) -> Vec<WireMention> {
    words.iter().map(|word| netlist.mention(word.text, word.span)).collect()
}

/// Reads the rows that follow the `.names` of a gate with so many `inputs`. With no row, it is 0.
fn read_cover<'a>(
    lines: &mut Peekable<impl Iterator<Item = Vec<Word<'a>>>>,
    inputs: usize,
) -> Result<Formula<usize>, Diagnostic> {
    let mut cubes = Vec::new();
    let mut listed_value = None;
    while let Some(row) = lines.next_if(|words| !words[0].text.starts_with('.')) {
        let (pattern, value) = match row[..] {
            [pattern, value] => (pattern.text, value.text),
            [value] => ("", value.text),
            _ => ("", ""),
        };
        let is_well_formed = pattern.len() == inputs
            && pattern.chars().all(|sign| matches!(sign, '0' | '1' | '-'))
            && matches!(value, "0" | "1");
        if !is_well_formed {
            let message = text!(
                "a row of this gate has one of `0`, `1` and `-` for each of its inputs ({inputs}), a space, and then `0` or `1`",
                "このゲートの行には、入力（{inputs} 本）ごとに `0`、`1`、`-` のどれかを書き、空白の後に `0` か `1` を書きます"
            );
            return Err(Diagnostic::new(Code::UNREADABLE, span_of_all(&row), message));
        }
        if *listed_value.get_or_insert(value) != value {
            let message = text!(
                "the rows of one gate must all end in `1`, or all in `0`",
                "一つのゲートの行は、すべて `1` で終わるか、すべて `0` で終わる必要があります"
            );
            return Err(Diagnostic::new(Code::UNREADABLE, span_of_all(&row), message));
        }
        let tested = pattern.chars().enumerate().filter(|&(_, sign)| sign != '-');
        let literals = tested.map(|(input, sign)| Formula::Variable(input).negated_if(sign == '0'));
        cubes.push(Formula::joined(Connective::And, literals.collect()));
    }
    Ok(Formula::joined(Connective::Or, cubes).negated_if(listed_value == Some("0")))
}
