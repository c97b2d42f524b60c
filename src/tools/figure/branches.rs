use super::{BYTES, FRAMES, FigureRequest, label, too_large};
use crate::draw::vector::{self, Drawing};
use crate::play::{Observation, Observer, Position};
use crate::text::{Chunk, Text, breaks};

/// The longest side of a small board.
const SIDE: f64 = 130.0;

/// Watches a whole record, for the tree of its variations.
pub(super) struct Branches<'a> {
    request: FigureRequest,
    text: &'a str,
    nodes: Vec<Node>,
    /// The latest node of the main line, and of each variation that is open.
    path: Vec<usize>,
    /// Where the latest move ended.
    moved: usize,
    bytes: usize,
}

struct Node {
    caption: String,
    board: Drawing,
    children: Vec<usize>,
}

impl<'a> Branches<'a> {
    pub(super) fn new(request: FigureRequest, chunk: &'a Chunk) -> Self {
        Self { request, text: &chunk.text, nodes: Vec::new(), path: vec![0], moved: 0, bytes: 0 }
    }

    fn has_room(&self) -> bool {
        self.nodes.len() <= FRAMES && self.bytes <= BYTES
    }

    fn add(&mut self, caption: String, position: &dyn Position) {
        let board = self.request.picture(&position.picture());
        let scale = (SIDE / board.size().0.max(board.size().1)).min(1.0);
        self.bytes += board.bytes();
        self.nodes.push(Node { caption, board: board.scaled(scale), children: Vec::new() });
    }

    pub(super) fn finish(self) -> Result<Drawing, Text> {
        let (mut nodes, mut waiting) = (Vec::new(), vec![(None, 0)]);
        while let Some((parent, index)) = waiting.pop().filter(|_| self.has_room()) {
            let Node { caption, board, children } = &self.nodes[index];
            waiting.extend(children.iter().rev().map(|&child| (Some(nodes.len()), child)));
            nodes.push((parent, board.labelled(caption, SIDE)));
        }
        self.has_room().then(|| vector::tree(&nodes)).ok_or_else(too_large)
    }
}

impl Observer for Branches<'_> {
    fn note(&mut self, note: Observation<'_>) {
        let (latest, new) = (self.path[self.path.len() - 1], self.nodes.len());
        match note {
            _ if !self.has_room() => {}
            Observation::Start(position) => self.add(self.request.start(position).0, position),
            Observation::Moved(span, written, position, _) => {
                // A line's own move follows its variations in the text, and leads them in the tree.
                self.add(label(written, position).to_string(), position);
                let is_first_of_try = self.path.iter().rev().nth(1) == Some(&latest);
                let children = &mut self.nodes[latest].children;
                children.insert(if is_first_of_try { children.len() } else { 0 }, new);
                self.path.pop();
                self.path.push(new);
                self.moved = span.end();
            }
            Observation::Comment(span)
                if latest > 0
                    && latest + 1 == new
                    && self
                        .text
                        .get(self.moved..span.start())
                        .is_some_and(|gap| breaks(gap) == 0) =>
            {
                let words = span.of(self.text).trim_start_matches(['#', '＃']).trim();
                self.nodes[latest].caption.extend(["\n", words]);
            }
            Observation::Enter(_) => self.path.push(latest),
            Observation::Leave(..) => drop(self.path.pop()),
            _ => {}
        }
    }
}
