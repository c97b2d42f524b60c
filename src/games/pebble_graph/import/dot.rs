//! Graphviz's digraphs, in which `a -> c` means that c needs a.

use pest::Parser;
use pest::iterators::Pair;

use super::netlist::{Netlist, Role};
use super::{Grammar, Rule, parse, span};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Span, text};

/// Subgraphs can stand for far more edges than are written.
const EDGES: usize = 10_000_000;

#[derive(Default)]
struct Reader {
    netlist: Netlist,
    edges: usize,
}

pub(super) fn read(text: &str) -> Result<Netlist, Diagnostic> {
    let start = Grammar::parse(Rule::dot_start, text).into_iter().flat_map(|pairs| pairs.flatten());
    if let Some(word) = start.into_iter().find(|pair| pair.as_rule() == Rule::undirected) {
        let message = text!(
            "this graph has no direction; write `digraph` and `a -> b`",
            "このグラフには向きがありません。`digraph` と `a -> b` で書いてください"
        );
        return Err(Diagnostic::new(Code::UNREADABLE, span(&word, 0), message));
    }
    let mut reader = Reader::default();
    let graph = parse(Rule::dot, text, 0, || {
        text!("cannot read this as DOT", "ここを DOT として読めません")
    })?;
    graph
        .into_inner()
        .filter(|pair| pair.as_rule() == Rule::block)
        .try_for_each(|block| reader.nodes(block, 0).map(drop))?;
    Ok(reader.netlist)
}

fn name(id: Pair<'_, Rule>) -> String {
    let inside =
        |pair: Pair<'_, Rule>| pair.as_str()[1..pair.as_str().len() - 1].replace("\\\"", "\"");
    match id.as_rule() {
        Rule::strings => id.into_inner().map(inside).collect(),
        Rule::html => inside(id),
        _ => id.as_str().to_owned(),
    }
}

impl Reader {
    /// Adds the edges in a piece of the file, and gives its nodes with their places.
    fn nodes(
        &mut self,
        piece: Pair<'_, Rule>,
        depth: usize,
    ) -> Result<Vec<(usize, Span)>, Diagnostic> {
        let (rule, place, mut all) = (piece.as_rule(), span(&piece, 0), Vec::new());
        let too_much = || {
            let message = text!(
                "a file can have at most {EDGES} edges, and {NESTING} levels of subgraphs",
                "辺は {EDGES} 本、部分グラフの入れ子は {NESTING} 段までです"
            );
            Diagnostic::new(Code::LARGE_SETTING, Span::new(place.start(), place.start()), message)
        };
        match rule {
            _ if depth > 2 * NESTING + 3 => return Err(too_much()),
            Rule::bare | Rule::strings | Rule::html => {
                let node = self.netlist.wire(&name(piece), place);
                self.netlist.wires[node].role = Some(Role::Node);
                all.push((node, place));
            }
            Rule::nodes | Rule::block | Rule::chain => {
                let mut tails = Vec::new();
                // An id that stands in a chain by itself is the name of a subgraph.
                let is_part = |part: &Pair<'_, Rule>| {
                    rule == Rule::nodes
                        || matches!(part.as_rule(), Rule::nodes | Rule::block | Rule::chain)
                };
                for part in piece.into_inner().filter(is_part) {
                    let heads = self.nodes(part, depth + 1)?;
                    self.edges += heads.len() * tails.len();
                    if self.edges > EDGES {
                        return Err(too_much());
                    }
                    heads
                        .iter()
                        .for_each(|&(head, _)| self.netlist.wires[head].needs.extend(&tails));
                    all.extend(&heads);
                    tails = if rule == Rule::chain { heads } else { Vec::new() };
                }
            }
            _ => {}
        }
        Ok(all)
    }
}
