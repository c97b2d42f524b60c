//! Reads Graphviz's digraphs, in which an arrow from a to c means that c needs a.
//!
//! The graph is read as it would be drawn. `dir=back` turns an arrow round, and what only steers
//! the layout is left out: invisible edges, invisible nodes, and captions that hang on invisible
//! edges. A drawing that has no one meaning, such as an edge with two heads, is refused.
//!
//! The result is a `Netlist`, as for a circuit, so a node is a *wire* there. One that is left out
//! has the kind `Given`, which takes no pebble.

use pest::Parser;
use pest::iterators::Pair;
use rustc_hash::FxHashMap;

use super::netlist::{Netlist, WireKind, WireMention};
use super::{ImportParser, Rule, parse, span_of};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Kind, Span, counted, quoted, text};

const LAYOUT_NODES: Code = Code::new(Kind::Notice, "notice::layout-nodes");

/// The most edges of a file. Subgraphs can stand for far more edges than are written.
const MOST_EDGES: usize = 10_000_000;

/// The shapes that draw no outline round a node, as is usual for a caption or a spacer.
const CAPTION_SHAPES: [&str; 4] = ["plaintext", "plain", "none", "point"];

/// Reads a digraph, and adds to `warnings` what it leaves out.
pub(super) fn read(text: &str, warnings: &mut Vec<Diagnostic>) -> Result<Netlist, Diagnostic> {
    refuse_undirected(text)?;
    let unreadable = || text!("cannot read this as DOT", "ここを DOT として読めません");
    let file = parse(Rule::dot, text, 0, unreadable)?;
    let block = file.into_inner().find(|pair| pair.as_rule() == Rule::block);
    let mut reader = DotReader::default();
    reader.read_block(block.expect("a digraph has a block"), &mut DotScope::default())?;
    reader.finish(warnings)
}

/// Refuses a `graph { a -- b }`, whose edges do not say which node needs which.
fn refuse_undirected(text: &str) -> Result<(), Diagnostic> {
    let Ok(start) = ImportParser::parse(Rule::dot_start, text) else { return Ok(()) };
    let Some(word) = start.flatten().find(|pair| pair.as_rule() == Rule::undirected) else {
        return Ok(());
    };
    let message = text!(
        "this graph has no direction; write `digraph` and `a -> b`",
        "このグラフには向きがありません。`digraph` と `a -> b` で書いてください"
    );
    Err(Diagnostic::new(Code::UNREADABLE, span_of(&word, 0), message))
}

/// Which way an edge's arrow points.
#[derive(Clone, Copy)]
enum DotArrow {
    Forward,
    Back,
    /// It points both ways or neither, by the attribute at this place.
    Unclear(Span),
}

/// The attributes of a node or an edge that matter here. One that is not set is `None`.
#[derive(Clone, Copy, Default)]
struct DotAttributes {
    is_invisible: Option<bool>,
    has_caption_shape: Option<bool>,
    arrow: Option<DotArrow>,
}

impl DotAttributes {
    /// Reads the attributes among the parts of a statement. Of two with one name, the later holds.
    fn of(statement: &Pair<'_, Rule>) -> Self {
        let mut attributes = Self::default();
        let parts = statement.clone().into_inner();
        for attribute in parts.filter(|part| part.as_rule() == Rule::attribute) {
            let span = span_of(&attribute, 0);
            let mut ids = attribute.into_inner().map(id_text);
            let name = ids.next().unwrap_or_default();
            let value = ids.next().unwrap_or_default();
            match name.as_str() {
                "style" => {
                    let mut styles = value.split([',', ' ']);
                    let is_invisible = styles.any(|style| matches!(style, "invis" | "invisible"));
                    attributes.is_invisible = Some(is_invisible);
                }
                "shape" => attributes.has_caption_shape = Some(CAPTION_SHAPES.contains(&&*value)),
                "dir" => {
                    attributes.arrow = Some(match value.as_str() {
                        "forward" | "" => DotArrow::Forward,
                        "back" => DotArrow::Back,
                        _ => DotArrow::Unclear(span),
                    });
                }
                _ => {}
            }
        }
        attributes
    }

    /// Returns these attributes, with the `defaults` for those that are not set.
    fn or(self, defaults: Self) -> Self {
        Self {
            is_invisible: self.is_invisible.or(defaults.is_invisible),
            has_caption_shape: self.has_caption_shape.or(defaults.has_caption_shape),
            arrow: self.arrow.or(defaults.arrow),
        }
    }
}

/// What `node [...]` and `edge [...]` have set for the nodes and edges that are made after them.
#[derive(Clone, Copy, Default)]
struct DotDefaults {
    node: DotAttributes,
    edge: DotAttributes,
}

/// The graph, or a subgraph, that is being read.
#[derive(Default)]
struct DotScope {
    /// How many subgraphs enclose it, counting itself.
    depth: usize,
    /// The defaults of the graphs that enclose it.
    inherited: DotDefaults,
    /// The defaults that it has set itself.
    own: DotDefaults,
    /// Its nodes, with those of its subgraphs. One may come more than once.
    nodes: Vec<WireMention>,
    /// Its subgraphs that have a name, since a later subgraph of that name goes on with one.
    named_subgraphs: FxHashMap<String, DotScope>,
}

impl DotScope {
    fn defaults(&self) -> DotDefaults {
        DotDefaults {
            node: self.own.node.or(self.inherited.node),
            edge: self.own.edge.or(self.inherited.edge),
        }
    }
}

/// How a node is drawn.
struct DotNode {
    attributes: DotAttributes,
    /// Where a visible edge first names it, if one does.
    visible_edge: Option<Span>,
    has_invisible_edge: bool,
}

/// Fills a netlist statement by statement.
#[derive(Default)]
struct DotReader {
    netlist: Netlist,
    /// One for each wire of the netlist.
    nodes: Vec<DotNode>,
    edge_count: usize,
}

impl DotReader {
    /// Reads the statements between a pair of braces.
    fn read_block(
        &mut self,
        block: Pair<'_, Rule>,
        scope: &mut DotScope,
    ) -> Result<(), Diagnostic> {
        for statement in block.into_inner() {
            match statement.as_rule() {
                Rule::node_defaults => {
                    scope.own.node = DotAttributes::of(&statement).or(scope.own.node);
                }
                Rule::edge_defaults => {
                    scope.own.edge = DotAttributes::of(&statement).or(scope.own.edge);
                }
                Rule::chain => self.read_chain(statement, scope)?,
                // The attributes of a graph make no difference to its nodes and edges.
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads a statement such as `a -> {b c} -> d [dir=back]`. If it has no arrow, its attributes
    /// are those of its nodes.
    fn read_chain(
        &mut self,
        chain: Pair<'_, Rule>,
        scope: &mut DotScope,
    ) -> Result<(), Diagnostic> {
        let span = span_of(&chain, 0);
        let attributes = DotAttributes::of(&chain);
        let ends =
            Vec::from_iter(chain.into_inner().filter(|part| part.as_rule() != Rule::attribute));
        let is_node_statement = matches!(&ends[..], [end] if end.as_rule() == Rule::nodes);
        let mut tails = Vec::new();
        for end in ends {
            let heads = match end.as_rule() {
                Rule::subgraph => self.read_subgraph(end, scope)?,
                _ => self.read_nodes(end, scope),
            };
            self.add_edges(&tails, &heads, attributes.or(scope.defaults().edge), span)?;
            tails = heads;
        }
        if is_node_statement {
            for mention in tails {
                let node = &mut self.nodes[mention.wire];
                node.attributes = attributes.or(node.attributes);
            }
        }
        Ok(())
    }

    /// Reads a list such as `a:n, b`, and returns its nodes. A new one takes the defaults of
    /// `scope`.
    fn read_nodes(&mut self, list: Pair<'_, Rule>, scope: &mut DotScope) -> Vec<WireMention> {
        let mut mentions = Vec::new();
        for id in list.into_inner().filter(|part| part.as_rule() != Rule::port) {
            let span = span_of(&id, 0);
            let mention = self.netlist.mention(&id_text(id), span);
            // Wires are numbered as they are first named, so this one is new.
            if mention.wire == self.nodes.len() {
                let attributes = scope.defaults().node;
                self.nodes.push(DotNode {
                    attributes,
                    visible_edge: None,
                    has_invisible_edge: false,
                });
            }
            mentions.push(mention);
        }
        scope.nodes.extend(&mentions);
        mentions
    }

    /// Reads a subgraph of `outer`, and returns all its nodes.
    fn read_subgraph(
        &mut self,
        subgraph: Pair<'_, Rule>,
        outer: &mut DotScope,
    ) -> Result<Vec<WireMention>, Diagnostic> {
        let span = span_of(&subgraph, 0);
        if outer.depth == NESTING {
            return Err(too_large(span));
        }
        let mut parts = subgraph.into_inner();
        let block = parts.next_back().expect("a subgraph ends with a block");
        let name = parts.find(|part| part.as_rule() != Rule::subgraph_word).map(id_text);
        let earlier = name.as_ref().and_then(|name| outer.named_subgraphs.remove(name));
        let mut scope = earlier.unwrap_or_default();
        scope.depth = outer.depth + 1;
        scope.inherited = outer.defaults();

        // A subgraph that is reopened has its earlier nodes copied again. They count as edges, or a
        // short file could reopen a large one often enough to take very long.
        let earlier_nodes = scope.nodes.len();
        self.count_edges(earlier_nodes, span)?;
        self.read_block(block, &mut scope)?;
        outer.nodes.extend(&scope.nodes[earlier_nodes..]);
        let nodes = scope.nodes.clone();
        if let Some(name) = name {
            outer.named_subgraphs.insert(name, scope);
        }
        Ok(nodes)
    }

    /// Counts so many more edges toward the limit, for the statement at `span`.
    fn count_edges(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        self.edge_count = self.edge_count.saturating_add(count);
        if self.edge_count > MOST_EDGES { Err(too_large(span)) } else { Ok(()) }
    }

    /// Adds an edge from each of the `tails` to each of the `heads`, for the statement at `span`.
    fn add_edges(
        &mut self,
        tails: &[WireMention],
        heads: &[WireMention],
        attributes: DotAttributes,
        span: Span,
    ) -> Result<(), Diagnostic> {
        self.count_edges(tails.len().saturating_mul(heads.len()), span)?;
        if tails.is_empty() || heads.is_empty() {
            return Ok(());
        }
        if attributes.is_invisible == Some(true) {
            for end in tails.iter().chain(heads) {
                self.nodes[end.wire].has_invisible_edge = true;
            }
            return Ok(());
        }
        let (needs, users) = match attributes.arrow.unwrap_or(DotArrow::Forward) {
            DotArrow::Forward => (tails, heads),
            DotArrow::Back => (heads, tails),
            DotArrow::Unclear(attribute) => return Err(unclear_arrow(attribute, heads[0].span)),
        };
        for user in users {
            self.netlist.wires[user.wire].needs.extend(needs);
        }
        for end in tails.iter().chain(heads) {
            self.nodes[end.wire].visible_edge.get_or_insert(end.span);
        }
        Ok(())
    }

    /// Leaves out the nodes that are only layout, with one warning for them all, and returns the
    /// netlist.
    fn finish(mut self, warnings: &mut Vec<Diagnostic>) -> Result<Netlist, Diagnostic> {
        let mut left_out = Vec::new();
        for (wire, node) in self.netlist.wires.iter_mut().zip(&self.nodes) {
            let is_invisible = node.attributes.is_invisible == Some(true);
            let is_caption =
                node.attributes.has_caption_shape == Some(true) && node.has_invisible_edge;
            match node.visible_edge {
                Some(edge) if is_invisible => return Err(edge_of_invisible_node(&wire.name, edge)),
                None if is_invisible || is_caption => {
                    wire.kind = Some(WireKind::Given);
                    left_out.push(&*wire);
                }
                _ => wire.kind = Some(WireKind::Node),
            }
        }
        if let Some(first) = left_out.first() {
            warnings.push(layout_left_out(&first.name, first.span, left_out.len()));
        }
        Ok(self.netlist)
    }
}

/// Returns the text that an id stands for. An id is DOT's word for a name or a value, as in `a`,
/// `"a" + "b"` or `<a>`.
fn id_text(id: Pair<'_, Rule>) -> String {
    match id.as_rule() {
        Rule::strings => id.into_inner().map(|string| unescaped(inside(string.as_str()))).collect(),
        Rule::html => inside(id.as_str()).to_owned(),
        _ => id.as_str().to_owned(),
    }
}

/// Returns `text` without the quotes or angle brackets at its ends.
fn inside(text: &str) -> &str {
    &text[1..text.len() - 1]
}

/// Undoes the two escapes of a quoted string: `\"` is a quote, and a backslash before a line break
/// joins the lines. Any other backslash stays, with the character after it.
fn unescaped(string: &str) -> String {
    let mut text = String::new();
    let mut characters = string.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        match characters.next() {
            Some('"') => text.push('"'),
            Some('\n') => {}
            Some('\r') => {
                characters.next_if_eq(&'\n');
            }
            other => {
                text.push('\\');
                text.extend(other);
            }
        }
    }
    text
}

/// Returns the error for the statement at `span`, which passes a limit.
fn too_large(span: Span) -> Diagnostic {
    let message = text!(
        "a file can have at most {MOST_EDGES} edges, and {NESTING} levels of subgraphs",
        "辺は {MOST_EDGES} 本、部分グラフの入れ子は {NESTING} 段までです"
    );
    Diagnostic::new(Code::LARGE_SETTING, Span::new(span.start(), span.start()), message)
}

/// Returns the error for an `attribute` such as `dir=both`, with an `edge` that it applies to.
fn unclear_arrow(attribute: Span, edge: Span) -> Diagnostic {
    let message = text!(
        "with this `dir`, an edge does not say which of its nodes needs the other",
        "この `dir` では、辺のどちらの頂点がもう一方を必要とするのか決まりません"
    );
    let help = text!(
        "write `dir=forward` if `a -> c` means that c needs a, or `dir=back` if a needs c",
        "`a -> c` で c が a を必要とするなら `dir=forward`、a が c を必要とするなら `dir=back` と書いてください"
    );
    Diagnostic::new(Code::UNREADABLE, attribute, message)
        .related(edge, text!("it applies to this edge", "この辺に適用されます"))
        .help(help)
}

/// Returns the error for a visible `edge` of an invisible node, which may or may not be layout.
fn edge_of_invisible_node(name: &str, edge: Span) -> Diagnostic {
    let name = quoted(name);
    let message = text!(
        "{name} is invisible but has a visible edge, so it is not clear whether it is a node",
        "{name} は見えない頂点ですが、見える辺があるため、頂点として扱うべきか決まりません"
    );
    let help = text!(
        "make the node visible to keep it, or give the edge `style=invis` to leave both out",
        "残すなら頂点を見えるようにし、省くなら辺にも `style=invis` を付けてください"
    );
    Diagnostic::new(Code::UNREADABLE, edge, message).help(help)
}

/// Returns the warning that so many nodes are left out, of which the first is at `span`.
fn layout_left_out(first: &str, span: Span, count: usize) -> Diagnostic {
    let first = quoted(first);
    let nodes = counted(count as u64, "node", "個の頂点");
    let message = text!(
        "what only lays out the drawing is left out: {nodes}, from {first} on",
        "図の配置のためだけにある {first} など {nodes}を省きます";
        nodes
    );
    let help = text!(
        "for a circuit, import its netlist (ABC's `write_bench`), since in a drawing its inputs and outputs are nodes too",
        "回路の図では入力と出力も頂点になるので、回路はネットリスト（ABC の `write_bench`）から取り込んでください"
    );
    Diagnostic::new(LAYOUT_NODES, span, message).help(help)
}
