//! Makes records from `.bench` netlists and from DOT digraphs, for `kifu import`. A *netlist* lists
//! the gates of a circuit, as in `c = AND(a, b)`, where a, b and c are *wires*. DOT is Graphviz's
//! format, as in `digraph { a -> c }`.
//!
//! Each reader (`bench`, `dot`) fills a `Netlist` with named wires. That is then checked, put in
//! order and written out as a record (`record`).

mod bench;
mod dot;
mod netlist;
mod record;
#[cfg(test)]
mod tests;

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;

use super::PebbleGraph;
use crate::model::{Imported, Imports};
use crate::syntax::invisible;
use crate::text::{Code, Diagnostic, Span, Text, text};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/import.pest"]
    pub(super) struct ImportParser;
}
use grammar::{ImportParser, Rule};

impl Imports for PebbleGraph {
    fn formats() -> Text {
        text!("`.bench` netlists and DOT digraphs", "`.bench` のネットリストと DOT の有向グラフ")
    }

    /// A text is recognised if it starts as DOT does, or has some line of a netlist.
    fn recognises(text: &str) -> bool {
        starts_as_dot(text) || text.split(['\n', '\r']).any(is_netlist_line)
    }

    fn import(text: &str) -> Result<Imported, Diagnostic> {
        let mut warnings = Vec::new();
        let netlist = if starts_as_dot(text) {
            dot::read(text, &mut warnings)?
        } else {
            bench::read(text, &mut warnings)?
        };
        Ok(Imported { record: record::write(&netlist)?, warnings })
    }
}

fn starts_as_dot(text: &str) -> bool {
    ImportParser::parse(Rule::dot_start, text).is_ok()
}

/// Returns whether `line` is a statement of a netlist, such as `INPUT(a)` or `c = AND(a, b)`. An
/// alias, which gives a wire a second name, does not count, since many other files have lines such
/// as `x = 1`.
fn is_netlist_line(line: &str) -> bool {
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
