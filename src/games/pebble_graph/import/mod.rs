//! Records from `.bench` netlists and DOT digraphs.

mod bench;
mod dot;
mod netlist;

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;

use crate::syntax::invisible;
use crate::text::{Code, Diagnostic, Span, Text};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/import.pest"]
    pub(super) struct Grammar;
}
use grammar::{Grammar, Rule};

/// Says whether `text` starts as DOT does, or has some line of a netlist.
pub(super) fn recognises(text: &str) -> bool {
    let is_netlist_line = |line: &str| {
        let code = line.split('#').next().unwrap_or_default().trim();
        !code.is_empty() && Grammar::parse(Rule::line, code).is_ok()
    };
    Grammar::parse(Rule::dot_start, text).is_ok() || text.split(['\n', '\r']).any(is_netlist_line)
}

pub(super) fn record(text: &str) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
    let mut netlist = if Grammar::parse(Rule::dot_start, text).is_ok() {
        dot::read(text)
    } else {
        bench::read(text)
    }?;
    let warnings = netlist.drop_loose_outputs();
    Ok((netlist.record()?, warnings))
}

/// Parses `text`, which starts at `offset` of the file.
fn parse(
    rule: Rule,
    text: &str,
    offset: usize,
    complaint: fn() -> Text,
) -> Result<Pair<'_, Rule>, Diagnostic> {
    let mut pairs = Grammar::parse(rule, text).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let place = Span::new(offset + at, offset + text.ceil_char_boundary(at + 1));
        let help = invisible(&error.line().replace(['\t', '\r'], " "));
        Diagnostic { help, ..Diagnostic::new(Code::UNREADABLE, place, complaint()) }
    })?;
    Ok(pairs.next().expect("the rule is not silent"))
}

fn span(pair: &Pair<'_, Rule>, offset: usize) -> Span {
    Span::new(offset + pair.as_span().start(), offset + pair.as_span().end())
}

#[cfg(test)]
mod tests {
    use super::record;
    use crate::text::Language;

    fn fault(text: &str) -> (usize, String) {
        let fault = record(text).unwrap_err();
        (
            1 + text[..fault.span.start()].matches('\n').count(),
            fault.message.get(Language::English).to_owned(),
        )
    }

    #[test]
    fn a_netlist_keeps_only_gates_of_several_inputs() {
        let text = "OUTPUT(z)\r\nz = not(9)\r\n9 = Lut 0x8 (t, k) # x\r\nt = AND(a, b)\rk = gnd\noutput(t)\nOUTPUT(a)\nINPUT(a)\ninput( b )";
        assert_eq!(
            record(text).unwrap().0,
            "game pebble-graph\nnode t\nnode n9(t)  # 9\noutputs [t, n9]\n"
        );
    }

    #[test]
    fn dot_is_read_with_its_subgraphs_and_attributes() {
        let text = "/* g */ strict digraph G { node [shape=box]; label=<<b>x</b>>; c:n -> \"a b\" [x=\"]\"]; {a_b; 1} -> subgraph s { c } }";
        assert_eq!(
            record(text).unwrap().0,
            "game pebble-graph\nnode a_b\nnode n1  # 1\nnode c(a_b, n1)\nnode a_b_2(c)  # a b\n"
        );
    }

    #[test]
    fn an_output_that_nothing_drives_is_left_out_with_a_warning() {
        let (text, warnings) = record("INPUT(a)\nOUTPUT(b)\nOUTPUT(c)\nb = OR(a, a)").unwrap();
        assert_eq!((&*text, warnings.len()), ("game pebble-graph\nnode b\n", 1));
    }

    #[test]
    fn faults_name_their_line() {
        for (text, line, word) in [
            ("INPUT(a)\nb = NOT(c)\nc = BUFF(b)", 3, "cycle"),
            ("INPUT(a)\n\nq = dff(a)", 3, "flip-flop"),
            ("INPUT(a)\nb = AND(a, c)", 2, "defines"),
            ("INPUT(a)\nb = AND(a, a)\nOUTPUT(c)", 3, "defines"),
            ("INPUT(a)\na = AND(a, a)", 2, "twice"),
            ("INPUT(a)\nb = AND(a", 2, "cannot read"),
            ("INPUT(a)\nb = AND", 2, "inputs"),
            ("digraph {\na -> b\nb -> a }", 2, "cycle"),
            ("digraph {\na -> }", 2, "cannot read"),
            ("graph { a -- b }", 1, "direction"),
            ("", 1, "no node"),
        ] {
            let fault = fault(text);
            assert!(fault.0 == line && fault.1.contains(word), "{text}: {fault:?}");
        }
    }
}
