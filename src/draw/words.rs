//! A picture in words: what each cell holds, and what its symbols mean.

use std::collections::BTreeSet;

use super::{Edges, Grid, Highlight, Holding, Network, Picture, Spot, Tiling, Track, Vertex};
use crate::syntax::{Colour, Place};
use crate::text::{Text, joined, text};

/// A way of drawing that a reader needs to have explained; `meaning` says what each is. The key,
/// which is the legend beside a picture on a replay page or in the playground, lists symbols in
/// this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Number,
    Quantum,
    Highlight(Highlight),
    Domino,
    Unit,
    PairLabel,
    SetLine,
    JoinedEdges,
    DoubleLine,
    Ellipsis,
    Need,
    Ghost,
}

impl Symbol {
    /// Explains the symbol in a sentence, for the key beside a picture.
    pub(crate) fn meaning(self) -> Text {
        match self {
            Self::Number => {
                text!("A stone's number is that of its move.", "石の数字は何手目かを表します。")
            }
            Self::Quantum => text!(
                "Small stones are quantum, and a dashed line links the two of a pair.",
                "小さい石は量子石で、組の二つを破線で結びます。"
            ),
            Self::Highlight(Highlight::Placed) => text!(
                "Shading marks what the last move changed.",
                "網掛けは直前の手で変わったマスです。"
            ),
            Self::Highlight(Highlight::Flipped) => text!(
                "A dot marks a stone that has just been flipped.",
                "点のある石は、いま裏返った石です。"
            ),
            Self::Highlight(Highlight::Cycle) => text!(
                "Thick lines are a cycle, and shading the cells that collapse with it.",
                "太線は循環、網掛けはそれとともに確定するマスです。"
            ),
            Self::Highlight(Highlight::Winning) => {
                text!("A thick outline marks the winning shape.", "太枠は完成した形です。")
            }
            Self::Highlight(Highlight::Losing) => {
                text!(
                    "A thick outline marks the shape that loses.",
                    "太枠は、完成して負けになった形です。"
                )
            }
            Self::SetLine => {
                text!("Each line joins the cells of one set.", "線は、一つの集合のマスを結びます。")
            }
            Self::Highlight(Highlight::Differs) => {
                text!("Shading marks where the boards differ.", "網掛けは食い違うマスです。")
            }
            Self::Highlight(Highlight::Threat) => text!(
                "A cross marks where one more stone would win, and a dotted line joins that shape.",
                "×はあと一手で勝ちになるマス、点線はそのとき完成する形です。"
            ),
            Self::Domino => text!(
                "Rounded boxes and bars join a pairing's pairs.",
                "角の丸い枠と斜めの帯は、ペアリングの組です。"
            ),
            Self::Unit => text!(
                "The broken frame is the unit that repeats to give the pairing.",
                "破線の枠は、ペアリングの繰り返しの単位です。"
            ),
            Self::PairLabel => text!(
                "Two cells with the same letter are a pair.",
                "同じ文字の二つのマスは、一つの組です。"
            ),
            Self::JoinedEdges => text!(
                "Edges with the same arrows are joined, so that the arrows agree.",
                "同じ矢印の辺は、矢印の向きをそろえてつながっています。"
            ),
            Self::DoubleLine => text!(
                "A double line stands for empty rows or columns.",
                "二重線は、省略した空の行や列です。"
            ),
            Self::Need => text!(
                "Lines go down from a node to those that it needs. A black node has a pebble, and an output has two outlines.",
                "線は、頂点とそれが必要とする下の頂点を結びます。黒い頂点には石があり、二重枠は出力です。"
            ),
            Self::Ghost => text!("A broken outline marks a ghost.", "破線の枠は幽霊です。"),
            Self::Ellipsis => text!(
                "Three dots stand for cells that are left out.",
                "三つの点は、省略したマスです。"
            ),
        }
    }
}

impl Highlight {
    /// Names the highlight in a word. The terminal prints it beside a row, and a cell's description
    /// ends with it.
    pub(super) fn word(self) -> Text {
        match self {
            Self::Placed => text!("new", "新しい石"),
            Self::Flipped => text!("flipped", "反転"),
            Self::Cycle => text!("cycle", "循環"),
            Self::Winning => text!("wins", "完成"),
            Self::Losing => text!("loses", "完成して負け"),
            Self::Differs => text!("differs", "相違"),
            Self::Threat => text!("threat", "狙い"),
        }
    }
}

impl Picture {
    /// Returns the symbols that a drawing of the picture uses. The key beside the drawing explains
    /// only these.
    pub(crate) fn symbols(&self) -> BTreeSet<Symbol> {
        match self {
            Self::Grid(grid) => grid.symbols(),
            Self::Tiling(tiling) => tiling.symbols(),
            Self::Network(network) => network.symbols(),
            Self::Track(track) => track.symbols(),
        }
    }

    /// Says how many stones or nodes the picture leaves out, if it leaves out any.
    pub(crate) fn further(&self) -> Option<Text> {
        match self {
            Self::Grid(grid) => hidden_stones(grid.hidden),
            Self::Tiling(_) => None,
            Self::Track(track) => hidden_stones(track.hidden),
            Self::Network(network) => hidden_nodes(network.names.len() - network.shown.len()),
        }
    }

    /// Says what each cell that is shown holds, for someone who cannot see the picture.
    /// `tap_sequences` also uses it as the list of the places that can be tapped.
    pub(crate) fn contents(&self) -> Vec<(Place, Text)> {
        let mut contents = Vec::new();
        match self {
            Self::Grid(grid) => {
                for (cell, spot) in grid.cells() {
                    contents.push((grid.name(cell), spot.in_words()));
                }
            }
            Self::Tiling(tiling) => {
                for tile in &tiling.tiles {
                    contents.push((Place::Name(tile.name.clone()), tile.spot.in_words()));
                }
            }
            Self::Network(network) => {
                for vertex in &network.shown {
                    contents.push((Place::Name(vertex.name.clone()), vertex.in_words(network)));
                }
            }
            Self::Track(track) => {
                for &(cell, has_pebble) in &track.shown {
                    let holding = if has_pebble { Holding::Pebble } else { Holding::Nothing };
                    contents.push((Place::Number(cell), holding.in_words()));
                }
            }
        }
        contents
    }
}

pub(super) fn hidden_stones(count: u64) -> Option<Text> {
    (count > 0)
        .then(|| text!("and {count} stones further away", "ほかに遠くの石が {count} 個あります"))
}

fn hidden_nodes(count: usize) -> Option<Text> {
    (count > 0)
        .then(|| text!("and {count} nodes further away", "ほかに遠くの頂点が {count} 個あります"))
}

/// The symbols that these `spots` are drawn with.
fn symbols_of<'a>(spots: impl IntoIterator<Item = &'a Spot>) -> BTreeSet<Symbol> {
    let mut symbols = BTreeSet::new();
    for spot in spots {
        if spot.stone.is_some_and(|stone| stone.number.is_some()) {
            symbols.insert(Symbol::Number);
        }
        if !spot.quantum.is_empty() {
            symbols.insert(Symbol::Quantum);
        }
        if let Some(highlight) = spot.mark {
            symbols.insert(Symbol::Highlight(highlight));
        }
        if spot.partner.is_some() {
            symbols.insert(Symbol::Domino);
        }
        if spot.pair_label.is_some() {
            symbols.insert(Symbol::PairLabel);
        }
    }
    symbols
}

impl Tiling {
    fn symbols(&self) -> BTreeSet<Symbol> {
        let mut symbols = symbols_of(self.tiles.iter().map(|tile| &tile.spot));
        if !self.lines.is_empty() {
            symbols.insert(Symbol::SetLine);
        }
        symbols
    }
}

impl Grid {
    fn symbols(&self) -> BTreeSet<Symbol> {
        let mut symbols = symbols_of(&self.spots);
        if self.unit.is_some() {
            symbols.insert(Symbol::Unit);
        }
        if matches!(self.edges, Edges::Joined(_)) {
            symbols.insert(Symbol::JoinedEdges);
        }
        let has_gap = |lines: &[i64]| lines.windows(2).any(|pair| pair[1] - pair[0] > 1);
        if self.edges == Edges::None && (has_gap(&self.columns) || has_gap(&self.rows)) {
            symbols.insert(Symbol::DoubleLine);
        }
        symbols
    }
}

impl Network {
    fn symbols(&self) -> BTreeSet<Symbol> {
        let mut symbols = BTreeSet::from([Symbol::Need]);
        if self.shown.iter().any(|vertex| vertex.holds == Holding::Ghost) {
            symbols.insert(Symbol::Ghost);
        }
        if self.changed.is_some() {
            symbols.insert(Symbol::Highlight(Highlight::Placed));
        }
        symbols
    }
}

impl Track {
    fn symbols(&self) -> BTreeSet<Symbol> {
        let mut symbols = BTreeSet::new();
        if self.changed.is_some() {
            symbols.insert(Symbol::Highlight(Highlight::Placed));
        }
        if (self.shown.len() as u64) < self.cells {
            symbols.insert(Symbol::Ellipsis);
        }
        symbols
    }
}

impl Holding {
    fn in_words(self) -> Text {
        match self {
            Self::Nothing => text!("empty", "空き"),
            Self::Pebble => text!("a pebble", "石"),
            Self::Ghost => text!("a ghost", "幽霊"),
        }
    }
}

impl Vertex {
    fn in_words(&self, network: &Network) -> Text {
        let mut phrases = vec![self.holds.in_words()];
        if self.is_output {
            phrases.push(text!("output", "出力"));
        }
        if !self.needs.is_empty() {
            let needs = joined(self.needs.iter().map(|&need| &network.shown[need].name), " ");
            phrases.push(text!("needs {needs}", "{needs} が必要"));
        }
        with_commas(phrases)
    }
}

impl Spot {
    fn in_words(&self) -> Text {
        let mut phrases = Vec::new();
        if let Some(stone) = self.stone {
            phrases.push(stone_in_words(stone.colour, stone.number));
        }
        for &(colour, number) in &self.quantum {
            let stone = stone_in_words(colour, Some(number));
            phrases.push(text!("quantum {stone}", "量子石 {stone}"; stone));
        }
        phrases.extend(self.mark.map(Highlight::word));
        with_commas(phrases)
    }
}

fn stone_in_words(colour: Colour, number: Option<u64>) -> Text {
    let name = match colour {
        Colour::Black => text!("black", "黒"),
        Colour::White => text!("white", "白"),
    };
    match number {
        Some(number) => text!("{name} {number}", "{name} {number}"; name),
        None => name,
    }
}

/// Joins the phrases that describe a cell. A cell with none is empty.
fn with_commas(phrases: Vec<Text>) -> Text {
    let join = |all: Text, next: Text| text!("{all}, {next}", "{all}、{next}"; all, next);
    phrases.into_iter().reduce(join).unwrap_or_else(|| Holding::Nothing.in_words())
}
