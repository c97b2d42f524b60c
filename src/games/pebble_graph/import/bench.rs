//! Reads the `.bench` netlists of the ISCAS benchmark circuits and of ABC, the logic synthesis
//! tool.
//!
//! A line is like `INPUT(a)`, `OUTPUT(c)` or `c = AND(a, b)`, where a, b and c are *wires*. Only a
//! gate with several inputs becomes a node to pebble. Inputs and constants are `Given`, and take no
//! pebble. A gate with one input, such as `NOT`, is an `Alias` that stands for that input.

use pest::iterators::Pair;

use super::gate_kinds::{standard_gate, truth_table};
use super::netlist::{Netlist, WireKind, WireMention};
use super::{Rule, parse, refusals, span_of};
use crate::syntax::Formula;
use crate::text::{Code, Diagnostic, Kind, Span, Spanned, Text, quoted, text};

const LOOSE_OUTPUT: Code = Code::new(Kind::Notice, "notice::loose-output");

/// The names that are constants wherever a wire can stand, in any case, unless the file defines
/// them.
const NAMED_CONSTANTS: [(&str, bool); 5] =
    [("gnd", false), ("vdd", true), ("vcc", true), ("const0", false), ("const1", true)];

pub(super) fn read(text: &str) -> Result<Netlist, Diagnostic> {
    let mut reader = BenchReader::default();
    // Each line keeps its line break, so that the lengths add up to its place in the file.
    for line in text.split_inclusive(['\n', '\r']) {
        reader.read_line(line.trim_end())?;
        reader.offset += line.len();
    }
    reader.resolve_aliases()?;
    let mut netlist = reader.netlist;
    for wire in &mut netlist.wires {
        if wire.kind.is_none()
            && let Some(value) = named_constant(&wire.name)
        {
            wire.tie_to(value);
        }
    }
    Ok(netlist)
}

/// Fills a netlist line by line.
#[derive(Default)]
struct BenchReader {
    netlist: Netlist,
    /// Where the line that is being read starts in the file.
    offset: usize,
    aliases: Vec<BenchAlias>,
}

/// A line such as `y = g`, whose meaning depends on whether another line defines `g`.
struct BenchAlias {
    /// The wire before the `=`.
    wire: usize,
    /// The word after the `=`.
    target: Spanned<String>,
}

impl BenchReader {
    fn read_line(&mut self, line: &str) -> Result<(), Diagnostic> {
        let parsed = parse(Rule::line, line, self.offset, unreadable_line)?;
        let Some(statement) = parsed.into_inner().find(|pair| pair.as_rule() != Rule::EOI) else {
            return Ok(());
        };
        let rule = statement.as_rule();
        let span = span_of(&statement, self.offset);
        let mut parts = statement.into_inner();
        let subject = self.mention(&parts.next().expect("every statement begins with a wire"));
        match rule {
            Rule::input => self.netlist.define_input(subject),
            Rule::output => {
                self.netlist.outputs.push(subject.wire);
                Ok(())
            }
            Rule::alias => {
                let word = parts.next().expect("an alias has a second wire");
                let span = span_of(&word, self.offset);
                let target = Spanned { value: word.as_str().to_owned(), span };
                let constant = constant_value(&target.value).map(Formula::Constant);
                self.aliases.push(BenchAlias { wire: subject.wire, target });
                // It is a constant, unless it turns out to name a wire.
                self.netlist.define(subject, Vec::new(), constant)
            }
            _ => self.read_gate(subject, parts, span),
        }
    }

    fn mention(&mut self, wire: &Pair<'_, Rule>) -> WireMention {
        self.netlist.mention(wire.as_str(), span_of(wire, self.offset))
    }

    /// Reads the `parts` after the `=` of a gate, whose whole line is at `span`.
    fn read_gate<'a>(
        &mut self,
        output: WireMention,
        parts: impl Iterator<Item = Pair<'a, Rule>>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let mut function = String::new();
        let mut table = None;
        let mut inputs = Vec::new();
        for part in parts {
            match part.as_rule() {
                Rule::function => function = part.as_str().to_ascii_lowercase(),
                Rule::truth_table => table = Some(part.as_str()),
                _ => inputs.push(self.mention(&part)),
            }
        }
        if is_flip_flop(&function) {
            return Err(refusals::memory(span, &text!("a flip-flop", "フリップフロップ")));
        }
        let formula = match table {
            Some(digits) => truth_table(digits, inputs.len()),
            None if inputs.is_empty() => constant_value(&function).map(Formula::Constant),
            None => standard_gate(&function, (0..inputs.len()).map(Formula::Variable).collect()),
        };
        if inputs.is_empty() && table.is_none() && formula.is_none() {
            let function = quoted(&function);
            let message = text!(
                "{function} is no constant, and has no inputs",
                "{function} は定数ではありませんが、入力がありません"
            );
            return Err(Diagnostic::new(Code::UNREADABLE, span, message));
        }
        self.netlist.define(output, inputs, formula)
    }

    /// Settles each line such as `y = g`, now that all definitions are known. If the file defines
    /// `g`, then `y` stands for it, and otherwise `g` must be a constant.
    fn resolve_aliases(&mut self) -> Result<(), Diagnostic> {
        for alias in std::mem::take(&mut self.aliases) {
            let Spanned { value: name, span } = alias.target;
            let other = self.netlist.defined_wire(&name);
            // `gnd = gnd` only gives the constant a wire of its own name.
            if constant_value(&name).is_some() && other.is_none_or(|other| other == alias.wire) {
                continue;
            }
            let Some(other) = other else {
                let name = quoted(&name);
                let message = text!(
                    "{name} is no constant and no wire that the file defines, and has no inputs",
                    "{name} は定数でも定義された信号でもなく、入力もありません"
                );
                return Err(Diagnostic::new(Code::UNREADABLE, span, message));
            };
            let wire = &mut self.netlist.wires[alias.wire];
            wire.kind = Some(WireKind::Alias);
            wire.needs = vec![WireMention { wire: other, span }];
            wire.function = Some(Formula::Variable(0));
        }
        Ok(())
    }
}

fn unreadable_line() -> Text {
    text!(
        "cannot read this: a netlist's lines are like `INPUT(a)`, `OUTPUT(c)` and `c = AND(a, b)`, and DOT starts with `digraph`",
        "ここを読めません。ネットリストの行は `INPUT(a)`、`OUTPUT(c)`、`c = AND(a, b)` の形で、DOT は `digraph` で始まります"
    )
}

fn named_constant(name: &str) -> Option<bool> {
    let found = NAMED_CONSTANTS.iter().find(|(constant, _)| name.eq_ignore_ascii_case(constant));
    found.map(|&(_, value)| value)
}

/// Returns the constant that `word` is when it stands alone after `=`. Among a gate's inputs, `0`
/// and `1` are not constants, since the ISCAS benchmarks name their wires by numbers.
fn constant_value(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ => named_constant(word),
    }
}

/// Returns whether a gate's `function`, in lower case, has a memory. `buff` ends as `dff` does, but
/// is a buffer.
fn is_flip_flop(function: &str) -> bool {
    (function.ends_with("ff") && function != "buff")
        || function.starts_with("dff")
        || function.contains("latch")
}

/// Synthesis can leave outputs that nothing drives or uses. They need no pebble, so a graph leaves
/// them out with a warning, unless there is no other output.
pub(super) fn leave_out_loose_outputs(netlist: &mut Netlist, warnings: &mut Vec<Diagnostic>) {
    if netlist.outputs.iter().all(|&output| netlist.wires[output].kind.is_none()) {
        return;
    }
    let is_unused = netlist.needs().unlisted();
    for (wire, is_unused) in netlist.wires.iter_mut().zip(is_unused) {
        if wire.kind.is_none() && is_unused {
            let name = quoted(&wire.name);
            let message = text!(
                "nothing defines the output {name}, so it is left out",
                "出力 {name} は定義されていないので、省きます"
            );
            warnings.push(Diagnostic::new(LOOSE_OUTPUT, wire.span, message));
            wire.kind = Some(WireKind::Given);
        }
    }
}
