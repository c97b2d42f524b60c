//! Reads AIGER, in binary and as text, with the crate flussab-aiger.
//!
//! AIGER has an and-inverter graph: each gate is the AND of two *literals*. The literal 2v is the
//! variable v, the literal 2v + 1 is its negation, and variable 0 is false. A file has a header, a line
//! for each input, output and gate, and then perhaps names and a comment.

use flussab_aiger::aig::{Aig, OrderedAig, SymbolTarget};
use flussab_aiger::{InnerParseError, ParseError, ascii, binary};
use rustc_hash::FxHashMap;

use super::super::messages::too_many_nodes;
use super::netlist::{MOST_WIRES, Netlist, WireMention};
use super::refusals;
use crate::syntax::{Connective, Formula};
use crate::text::{Code, Diagnostic, FileKind, ForeignFile, Span, printable, text};

type Literal = u32;

/// Returns whether `text` starts with the header of AIGER.
pub(super) fn starts(text: &str) -> bool {
    FileKind::of(text.as_bytes()) == Some(FileKind::Aiger)
}

pub(super) fn read(file: &ForeignFile) -> Result<Netlist, Diagnostic> {
    let lines = Lines::of(&file.text);
    check_header(&lines)?;
    let parsed = match &file.binary {
        Some(bytes) => parse_binary(bytes),
        None => parse_text(&lines),
    };
    let aig = parsed.map_err(|error| unreadable(&error, &lines))?;
    netlist_of(&aig, &lines)
}

/// The lines of a file up to its comment, with no space at their ends. A binary file has only its
/// header here.
struct Lines<'a> {
    text: &'a str,
    spans: Vec<Span>,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let mut spans = Vec::new();
        let mut offset = 0;
        let line_break = if text.contains('\n') { '\n' } else { '\r' };
        for line in text.trim_end().split_inclusive(line_break) {
            if line.trim_end() == "c" {
                break;
            }
            spans.push(Span::new(offset, offset + line.trim_end().len()));
            offset += line.len();
        }
        Self { text, spans }
    }

    /// Returns the place of a line, counted from 0, or else of the last line that there is.
    fn span(&self, line: usize) -> Span {
        self.spans[line.min(self.spans.len() - 1)]
    }
}

/// Refuses a file whose header promises latches, properties, or more than the limit. The parser
/// would set memory aside for all that it promises.
fn check_header(lines: &Lines<'_>) -> Result<(), Diagnostic> {
    let span = lines.span(0);
    let words = span.of(lines.text).split_whitespace().skip(1);
    let counts = Vec::from_iter(words.map_while(|word| word.parse::<u64>().ok()));
    let &[_, inputs, latches, _, _, ref properties @ ..] = &counts[..] else { return Ok(()) };
    if counts[1..].iter().any(|&count| count > MOST_WIRES as u64) {
        return Err(too_many_nodes(span));
    }
    if latches > 0 {
        let first_latch = lines.span(1 + inputs as usize);
        let what = if first_latch == span {
            text!("a netlist with latches", "ラッチのあるネットリスト")
        } else {
            text!("a latch", "ラッチ")
        };
        return Err(refusals::memory(first_latch, &what));
    }
    if properties.iter().any(|&count| count > 0) {
        let message = text!(
            "this netlist has properties for a model checker, and kifu reads only outputs",
            "このネットリストにはモデル検査用の性質がありますが、kifu が読めるのは出力だけです"
        );
        return Err(Diagnostic::new(Code::MISPLACED, span, message));
    }
    Ok(())
}

fn parse_text(lines: &Lines<'_>) -> Result<Aig<Literal>, ParseError> {
    let plain = String::from_iter(lines.spans.iter().flat_map(|span| [span.of(lines.text), "\n"]));
    ascii::Parser::from_read(plain.as_bytes(), ascii::Config::default())?.parse()
}

/// Parses up to the comment, in which ABC keeps data that is not text.
fn parse_binary(bytes: &[u8]) -> Result<Aig<Literal>, ParseError> {
    let parser = binary::Parser::from_read(bytes, binary::Config::default())?;
    let mut aig = OrderedAig { input_count: parser.header().input_count, ..OrderedAig::default() };
    let mut outputs = parser.latches()?.outputs()?;
    while let Some(output) = outputs.next_output()? {
        aig.outputs.push(output);
    }
    let properties =
        outputs.bad_state_properties()?.invariant_constraints()?.justice_properties()?;
    let constraints = properties.justice_property_local_fairness_constraints()?;
    let mut gates = constraints.fairness_constraints()?.and_gates()?;
    while let Some(gate) = gates.next_and_gate()? {
        aig.and_gates.push(gate);
    }
    let mut symbols = gates.symbols()?;
    while let Some(symbol) = symbols.next_symbol()? {
        aig.symbols.push(symbol.into_owned_name());
    }
    Ok(aig.into())
}

fn unreadable(error: &InnerParseError, lines: &Lines<'_>) -> Diagnostic {
    let (line, why) = match error {
        InnerParseError::SyntaxError(error) => (error.location.line, error.msg.clone()),
        InnerParseError::IoError(error) => (1, error.to_string()),
    };
    if why.ends_with("found end of file") {
        let message = text!(
            "the file ends before all that its first line promises",
            "1 行目に書かれた内容がそろう前に、ファイルが終わっています"
        );
        return Diagnostic::new(Code::UNREADABLE, lines.span(line - 1), message);
    }
    let why = printable(&why);
    let message = text!("cannot read this as AIGER: {why}", "AIGER として読めません: {why}");
    Diagnostic::new(Code::UNREADABLE, lines.span(line - 1), message)
}

/// Makes a wire for each variable and each output. One that the file does not name is called `i0`,
/// `o0` or `n7`, by its place among the inputs or outputs, or by its variable.
fn netlist_of(aig: &Aig<Literal>, lines: &Lines<'_>) -> Result<Netlist, Diagnostic> {
    let symbols =
        FxHashMap::from_iter(aig.symbols.iter().map(|symbol| (symbol.target, &symbol.name)));
    let name = |target, usual: String| symbols.get(&target).map_or(usual, |name| name.to_string());
    let mut spans = (1..).map(|line| lines.span(line));
    let mut netlist = Netlist::default();

    for ((index, &input), span) in aig.inputs.iter().enumerate().zip(&mut spans) {
        let input = wire_of(input, span, &mut netlist);
        netlist.define_input(input)?;
        netlist.wires[input.wire].name = name(SymbolTarget::Input(index), format!("i{index}"));
    }
    let output_spans = Vec::from_iter(spans.by_ref().take(aig.outputs.len()));
    for (gate, span) in aig.and_gates.iter().zip(spans) {
        // The binary format lists the later input first.
        let mut inputs = gate.inputs;
        inputs.sort_unstable();
        let inputs = inputs.map(|input| value_of(input, span, &mut netlist));
        let output = wire_of(gate.output, span, &mut netlist);
        netlist.define_as(output, &Formula::Joined(Connective::And, inputs.into()))?;
    }
    for ((index, &literal), span) in aig.outputs.iter().enumerate().zip(output_spans) {
        let value = value_of(literal, span, &mut netlist);
        let output = netlist.add(name(SymbolTarget::Output(index), format!("o{index}")), span);
        netlist.define_as(output, &value)?;
        netlist.outputs.push(output.wire);
    }
    Ok(netlist)
}

fn wire_of(literal: Literal, span: Span, netlist: &mut Netlist) -> WireMention {
    netlist.mention(&format!("n{}", literal / 2), span)
}

fn value_of(literal: Literal, span: Span, netlist: &mut Netlist) -> Formula<WireMention> {
    let variable = match literal / 2 {
        0 => Formula::Constant(false),
        _ => Formula::Variable(wire_of(literal, span, netlist)),
    };
    variable.negated_if(literal % 2 == 1)
}
