//! A picture in words: what each cell holds, and what its marks mean.

use std::collections::BTreeSet;

use super::{Edges, Grid, Highlight, Holding, Network, Picture, Spot, Vertex};
use crate::syntax::{Colour, Place};
use crate::text::{Text, joined, text};

/// A way of drawing that a reader needs to have explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Number,
    Quantum,
    Mark(Highlight),
    Domino,
    Seam,
    DoubleLine,
    Ellipsis,
    Need,
    Ghost,
}

impl Symbol {
    pub(crate) fn meaning(self) -> Text {
        match self {
            Self::Number => {
                text!("A stone's number is that of its move.", "石の数字は何手目かを表します。")
            }
            Self::Quantum => text!(
                "Small stones are quantum, and a dashed line links the two of a pair.",
                "小さい石は量子石で、組の二つを破線で結びます。"
            ),
            Self::Mark(Highlight::Placed) => text!(
                "Shading marks what the last move changed.",
                "網掛けは直前の手で変わったマスです。"
            ),
            Self::Mark(Highlight::Flipped) => text!(
                "A dot marks a stone that has just been flipped.",
                "点のある石は、いま裏返った石です。"
            ),
            Self::Mark(Highlight::Cycle) => text!(
                "Thick lines are a cycle, and shading the cells that collapse with it.",
                "太線は循環、網掛けはそれとともに確定するマスです。"
            ),
            Self::Mark(Highlight::Winning) => {
                text!("A thick outline marks the winning shape.", "太枠は完成した形です。")
            }
            Self::Mark(Highlight::Differs) => {
                text!("Shading marks where the boards differ.", "網掛けは食い違うマスです。")
            }
            Self::Domino => text!(
                "Rounded boxes and bars join a pairing's pairs, and the broken frame is its unit.",
                "角の丸い枠と斜めの帯はペアリングの組、破線の枠はその単位です。"
            ),
            Self::Seam => text!(
                "Edges with the same arrows are joined, so that the arrows agree.",
                "同じ矢印の辺は、矢印の向きをそろえてつながっています。"
            ),
            Self::DoubleLine => text!(
                "A double line stands for empty rows or columns.",
                "二重線は、省略した空の行や列です。"
            ),
            Self::Need => text!(
                "Lines go down from a node to those that it needs. A black node has a counter, and an output has two outlines.",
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

pub(super) fn further(hidden: u64) -> Option<Text> {
    (hidden > 0)
        .then(|| text!("and {hidden} stones further away", "ほかに遠くの石が {hidden} 個あります"))
}

impl Highlight {
    pub(super) fn word(self) -> Text {
        match self {
            Self::Placed => text!("new", "新しい石"),
            Self::Flipped => text!("flipped", "反転"),
            Self::Cycle => text!("cycle", "循環"),
            Self::Winning => text!("wins", "完成"),
            Self::Differs => text!("differs", "相違"),
        }
    }
}

impl Picture {
    pub(crate) fn symbols(&self) -> BTreeSet<Symbol> {
        match self {
            Self::Grid(grid) => grid.symbols(),
            Self::Network(Network { shown, changed, .. }) => {
                let ghost = shown
                    .iter()
                    .any(|vertex| vertex.holds == Holding::Ghost)
                    .then_some(Symbol::Ghost);
                [Some(Symbol::Need), ghost, changed.map(|_| Symbol::Mark(Highlight::Placed))]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            Self::Track(track) => {
                let skips = (track.shown.len() as u64) < track.cells;
                let changed = track.changed.map(|_| Symbol::Mark(Highlight::Placed));
                changed.into_iter().chain(skips.then_some(Symbol::Ellipsis)).collect()
            }
        }
    }

    /// A note of the stones that it leaves out, if there are any.
    pub(crate) fn further(&self) -> Option<Text> {
        match self {
            Self::Grid(grid) => further(grid.hidden),
            Self::Track(track) => further(track.hidden),
            Self::Network(network) => network.further(),
        }
    }

    /// Each cell shown, and what it holds, for someone who cannot see it.
    pub(crate) fn contents(&self) -> Vec<(Place, Text)> {
        match self {
            Self::Grid(grid) => {
                grid.cells().map(|(cell, spot)| (grid.name(cell), spot.in_words())).collect()
            }
            Self::Network(Network { shown, .. }) => shown
                .iter()
                .map(|vertex| (Place::Name(vertex.name), vertex.in_words(shown)))
                .collect(),
            Self::Track(track) => {
                let word = |held| if held { text!("a counter", "石") } else { empty() };
                track.shown.iter().map(|&(cell, held)| (Place::Number(cell), word(held))).collect()
            }
        }
    }
}

impl Grid {
    fn symbols(&self) -> BTreeSet<Symbol> {
        let skips = |lines: &[i64]| lines.windows(2).any(|pair| pair[1] - pair[0] > 1);
        let has_gap = self.edges == Edges::None && (skips(&self.columns) || skips(&self.rows));
        let of_spot = |spot: &Spot| {
            [
                spot.stone.and_then(|stone| stone.number).map(|_| Symbol::Number),
                spot.quantum.first().map(|_| Symbol::Quantum),
                spot.mark.map(Symbol::Mark),
                spot.partner.map(|_| Symbol::Domino),
            ]
        };
        let symbols = self.spots.iter().flat_map(of_spot).flatten();
        let seam = matches!(self.edges, Edges::Joined(_)).then_some(Symbol::Seam);
        symbols.chain(seam).chain(has_gap.then_some(Symbol::DoubleLine)).collect()
    }
}

fn empty() -> Text {
    text!("empty", "空き")
}

impl Vertex {
    fn in_words(&self, all: &[Self]) -> Text {
        let holds = match self.holds {
            Holding::Nothing => empty(),
            Holding::Counter => text!("a counter", "石"),
            Holding::Ghost => text!("a ghost", "幽霊"),
        };
        let needs = joined(self.needs.iter().map(|&need| all[need].name), " ");
        let more = [
            self.is_output.then(|| text!("output", "出力")),
            (!needs.is_empty()).then(|| text!("needs {needs}", "{needs} が必要")),
        ];
        more.into_iter()
            .flatten()
            .fold(holds, |all, next| text!("{all}, {next}", "{all}、{next}"; all, next))
    }
}

impl Spot {
    fn in_words(&self) -> Text {
        let stone = |colour: Colour, number: Option<u64>| {
            let name =
                if colour == Colour::Black { text!("black", "黒") } else { text!("white", "白") };
            number.map_or_else(
                || name.clone(),
                |number| text!("{name} {number}", "{name} {number}"; name),
            )
        };
        let quantum = self.quantum.iter().map(|&(colour, number)| {
            let stone = stone(colour, Some(number));
            text!("quantum {stone}", "量子石 {stone}"; stone)
        });
        let parts = self.stone.map(|own| stone(own.colour, own.number)).into_iter().chain(quantum);
        let parts = parts.chain(self.mark.map(Highlight::word));
        parts
            .reduce(|all, next| text!("{all}, {next}", "{all}、{next}"; all, next))
            .unwrap_or_else(empty)
    }
}
