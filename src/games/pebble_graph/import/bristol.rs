//! Reads Bristol Fashion, in which circuits for secure computation are published, and the older
//! Bristol Format.
//!
//! Wires are numbers. The first are the inputs, and the last are the outputs. A file starts with its
//! numbers of gates and of wires, and with the widths of its input and output values. Then the line
//! `2 1 0 1 7 AND` is a gate with two inputs and one output, which makes wire 7 of wires 0 and 1.

use super::super::messages::too_many_nodes;
use super::gate_kinds::standard_gate;
use super::netlist::{MOST_WIRES, Netlist, WireMention};
use crate::syntax::Formula;
use crate::syntax::{Word, lines_of_words, span_of_all};
use crate::text::{Code, Diagnostic, Span, Text, quoted, text};

/// Returns whether `text` starts with two lines of numbers, of which the first has two.
pub(super) fn starts(text: &str) -> bool {
    let mut lines = lines_of_words(text, '#');
    let has_sizes = lines.next().is_some_and(|words| words.len() == 2 && are_numbers(&words));
    has_sizes && lines.next().is_some_and(|words| are_numbers(&words))
}

fn are_numbers(words: &[Word<'_>]) -> bool {
    words.iter().all(|word| word.text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Reads a `text` that [`starts`] as it should.
pub(super) fn read(text: &str) -> Result<Netlist, Diagnostic> {
    let mut lines = lines_of_words(text, '#').peekable();
    let sizes = lines.next().expect("the file starts with its sizes");
    let input_line = lines.next().expect("the inputs follow the sizes");
    let output_line = lines.next_if(|words| are_numbers(words));
    let gates = number(sizes[0])?;
    let wires = number(sizes[1])?;
    let (inputs, outputs) = match (&output_line, &input_line[..]) {
        (Some(output_line), _) => (total_width(&input_line)?, total_width(output_line)?),
        // The older format has the widths of two inputs and one output.
        (None, &[first, second, output]) => (number(first)? + number(second)?, number(output)?),
        (None, _) => return Err(wrong_widths(&input_line)),
    };
    let input_span = span_of_all(&input_line);
    let output_span = output_line.as_deref().map_or(input_span, span_of_all);
    if inputs.max(outputs) > wires {
        let message = text!(
            "there are {inputs} inputs and {outputs} outputs, but only {wires} wires",
            "入力は {inputs} 本、出力は {outputs} 本ですが、信号は {wires} 本しかありません"
        );
        return Err(Diagnostic::new(Code::UNREADABLE, sizes[1].span, message));
    }

    let mut reader = BristolReader { netlist: Netlist::default(), wires };
    for input in 0..inputs {
        let input = reader.mention(input, input_span);
        reader.netlist.define_input(input)?;
    }
    let mut found = 0;
    for line in lines {
        reader.read_gate(&line)?;
        found += 1;
    }
    if found != gates {
        let message = text!(
            "this says that there are {gates} gates, but the file has {found}",
            "ゲートは {gates} 個とありますが、ファイルにあるのは {found} 個です"
        );
        return Err(Diagnostic::new(Code::UNREADABLE, sizes[0].span, message));
    }
    for output in wires - outputs..wires {
        let output = reader.mention(output, output_span);
        reader.netlist.outputs.push(output.wire);
    }
    Ok(reader.netlist)
}

/// Reads a count or a wire's number, neither of which can pass the limit on wires.
fn number(word: Word<'_>) -> Result<usize, Diagnostic> {
    if !are_numbers(&[word]) {
        let written = quoted(word.text);
        return Err(
            word.unreadable(text!("{written} is not a number", "{written} は数ではありません"))
        );
    }
    let number = word.text.parse().ok().filter(|&number| number <= MOST_WIRES);
    number.ok_or_else(|| too_many_nodes(word.span))
}

/// Adds up the widths on a line such as `2 64 64`.
fn total_width(line: &[Word<'_>]) -> Result<usize, Diagnostic> {
    if number(line[0])? != line.len() - 1 {
        return Err(wrong_widths(line));
    }
    line[1..].iter().try_fold(0, |total: usize, &width| Ok(total.saturating_add(number(width)?)))
}

fn wrong_widths(line: &[Word<'_>]) -> Diagnostic {
    let message = text!(
        "the second and third lines each give a number of values and then the width of each, as in `2 64 64`",
        "2 行目と 3 行目には、`2 64 64` のように、値の個数とそれぞれのビット幅を書きます"
    );
    Diagnostic::new(Code::UNREADABLE, span_of_all(line), message)
}

struct BristolReader {
    netlist: Netlist,
    /// The number of wires, as the first line gives it.
    wires: usize,
}

impl BristolReader {
    fn mention(&mut self, wire: usize, span: Span) -> WireMention {
        self.netlist.mention(&format!("w{wire}"), span)
    }

    fn wire(&mut self, word: Word<'_>) -> Result<WireMention, Diagnostic> {
        let wire = number(word)?;
        let wires = self.wires;
        if wire >= wires {
            return Err(word.unreadable(text!(
                "there is no wire {wire}, since the first line says that there are {wires}",
                "1 行目によれば信号は {wires} 本なので、{wire} 番はありません"
            )));
        }
        Ok(self.mention(wire, word.span))
    }

    fn read_gate(&mut self, line: &[Word<'_>]) -> Result<(), Diagnostic> {
        let unreadable = || Diagnostic::new(Code::UNREADABLE, span_of_all(line), unreadable_gate());
        let [input_count, output_count, wires @ .., kind] = line else { return Err(unreadable()) };
        let input_count = number(*input_count)?;
        if input_count + number(*output_count)? != wires.len() {
            return Err(unreadable());
        }
        let (inputs, outputs) = wires.split_at(input_count);
        let kind = match (kind.text, inputs, outputs) {
            ("EQ", [value], &[output]) if matches!(value.text, "0" | "1") => {
                let output = self.wire(output)?;
                return self.netlist.define_as(output, &Formula::Constant(value.text == "1"));
            }
            ("XOR", [_, _], [_]) => "xor",
            ("AND", [_, _], [_]) => "and",
            ("MAND", _, [_, ..]) if inputs.len() == 2 * outputs.len() => "and",
            ("INV" | "NOT", [_], [_]) => "not",
            ("EQW", [_], [_]) => "buf",
            _ => return Err(unreadable()),
        };
        // A MAND is several ANDs. All their first inputs are listed, and then all their second ones.
        for (index, &output) in outputs.iter().enumerate() {
            let mut operands = Vec::new();
            for &input in inputs[index..].iter().step_by(outputs.len()) {
                operands.push(Formula::Variable(self.wire(input)?));
            }
            let output = self.wire(output)?;
            self.netlist
                .define_as(output, &standard_gate(kind, operands).ok_or_else(unreadable)?)?;
        }
        Ok(())
    }
}

fn unreadable_gate() -> Text {
    text!(
        "cannot read this gate: one is like `2 1 0 1 7 AND`, and its kind is XOR, AND, INV, EQ, EQW or MAND",
        "このゲートを読めません。ゲートは `2 1 0 1 7 AND` の形で、種類は XOR、AND、INV、EQ、EQW、MAND のどれかです"
    )
}
