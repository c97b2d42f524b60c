//! Reads other programs' netlists and digraphs, for `kifu import` and `kifu compile`. A *netlist*
//! lists the gates of a circuit, as in `c = AND(a, b)`, where a, b and c are *wires*.
//!
//! Each format's reader fills a `Netlist` with named wires. That is then checked and put in order.
//! `network` takes its functions, and `record` writes either its bare graph or those.

mod aiger;
mod bench;
mod blif;
mod bristol;
mod dot;
#[cfg(test)]
mod function_tests;
mod gate_kinds;
mod names;
mod netlist;
mod network;
pub(super) mod record;
mod refusals;
#[cfg(test)]
mod tests;
mod verilog;

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;

pub(super) use names::wire_names;

use super::PebbleGraph;
use super::circuit::Network;
use crate::model::{ImportDetail, Imported, Imports};
use crate::syntax::invisible;
use crate::text::{Code, Diagnostic, ForeignFile, Span, Text, text};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/import.pest"]
    pub(super) struct ImportParser;
}
use grammar::{ImportParser, Rule};

impl Imports for PebbleGraph {
    fn formats() -> Text {
        text!(
            "netlists (`.bench`, AIGER, BLIF, flat Verilog and Bristol Fashion) and DOT digraphs",
            "ネットリスト（`.bench`、AIGER、BLIF、階層のない Verilog、Bristol Fashion）と DOT の有向グラフ"
        )
    }

    fn recognises(file: &ForeignFile) -> bool {
        Format::of(file).is_some()
    }

    fn import(file: &ForeignFile, detail: ImportDetail) -> Result<Imported, Diagnostic> {
        let mut warnings = Vec::new();
        let record = match detail {
            ImportDetail::Gates => {
                let mut network = read_network(file)?;
                network.ensure_an_output_is_a_gate();
                record::of_network(&network, &wire_names(&network), "")?
            }
            ImportDetail::Plain => {
                let format = Format::of(file).unwrap_or(Format::Bench);
                let mut netlist = format.read(file, &mut warnings)?;
                if format == Format::Bench {
                    bench::leave_out_loose_outputs(&mut netlist, &mut warnings);
                }
                record::of_graph(&netlist)?
            }
        };
        Ok(Imported { record, warnings })
    }
}

/// Reads the function that a netlist computes.
pub(super) fn read_network(file: &ForeignFile) -> Result<Network, Diagnostic> {
    let format = Format::of(file).unwrap_or(Format::Bench);
    if format == Format::Dot {
        let message = text!(
            "this is a DOT digraph, which does not say what its nodes compute",
            "これは DOT の有向グラフで、頂点が何を計算するかは書かれていません"
        );
        return Err(Diagnostic::new(Code::FOREIGN_FORMAT, Span::default(), message));
    }
    format.read(file, &mut Vec::new())?.network()
}

/// A format that is read. A file's content alone says which it is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Aiger,
    Bench,
    Blif,
    Bristol,
    /// Graphviz's format, as in `digraph { a -> c }`.
    Dot,
    Verilog,
}

impl Format {
    /// Tells a format by how its files start. Only `.bench` has no fixed start, and is known by any
    /// one of its lines.
    fn of(file: &ForeignFile) -> Option<Self> {
        let text = &file.text;
        if aiger::starts(text) {
            Some(Self::Aiger)
        } else if ImportParser::parse(Rule::dot_start, text).is_ok() {
            Some(Self::Dot)
        } else if blif::starts(text) {
            Some(Self::Blif)
        } else if bristol::starts(text) {
            Some(Self::Bristol)
        } else if verilog::starts(text) {
            Some(Self::Verilog)
        } else {
            text.split(['\n', '\r']).any(is_bench_line).then_some(Self::Bench)
        }
    }

    /// Reads a `file` in this format, and adds to `warnings` what it leaves out.
    fn read(
        self,
        file: &ForeignFile,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<netlist::Netlist, Diagnostic> {
        match self {
            Self::Aiger => aiger::read(file),
            Self::Bench => bench::read(&file.text),
            Self::Blif => blif::read(&file.text),
            Self::Bristol => bristol::read(&file.text),
            Self::Dot => dot::read(&file.text, warnings),
            Self::Verilog => verilog::read(&file.text),
        }
    }
}

/// Returns whether `line` is a statement of `.bench`, such as `INPUT(a)` or `c = AND(a, b)`. An
/// alias, which gives a wire a second name, does not count, since many other files have lines such
/// as `x = 1`.
fn is_bench_line(line: &str) -> bool {
    let Ok(parts) = ImportParser::parse(Rule::line, line.trim_end()) else { return false };
    parts.flatten().any(|part| matches!(part.as_rule(), Rule::input | Rule::output | Rule::gate))
}

/// Parses `text`, which starts at `offset` of the file. If that fails, the error has the words of
/// `message`.
fn parse(
    rule: Rule,
    text: &str,
    offset: usize,
    message: fn() -> Text,
) -> Result<Pair<'_, Rule>, Diagnostic> {
    match ImportParser::parse(rule, text) {
        Ok(mut pairs) => Ok(pairs.next().expect("the rule is not silent")),
        Err(error) => {
            let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
            let end = text.ceil_char_boundary(start + 1);
            let span = Span::new(offset + start, offset + end);
            // If the line has a character that cannot be seen, the help points that out.
            let help = invisible(&error.line().replace(['\t', '\r'], " "));
            Err(Diagnostic { help, ..Diagnostic::new(Code::UNREADABLE, span, message()) })
        }
    }
}

/// Returns the place of `pair` in the file, if the text that was parsed starts at `offset`.
fn span_of(pair: &Pair<'_, Rule>, offset: usize) -> Span {
    Span::new(offset + pair.as_span().start(), offset + pair.as_span().end())
}
