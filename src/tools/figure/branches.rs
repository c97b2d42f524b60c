//! Draws a record's tree of variations, with a small board for each move.
//!
//! A *step* is a node of the tree that moves: a written move or choice, or a whole strategy.

use rustc_hash::FxHashMap;

use super::{BYTES, FRAMES, FigureRequest, label, too_large};
use crate::draw::Picture;
use crate::draw::vector::{self, Drawing};
use crate::play::{Illustrations, Limits};
use crate::text::{Chunk, Text};
use crate::tools::tree::{GameTree, NodeId, TreeCursor, TreeReader};

/// The longest side of a small board.
const BOARD_SIDE: f64 = 130.0;
/// The most statements of a record whose tree is drawn or replayed. Only comments and claims can
/// reach this before the limit on frames, and it bounds the memory that they take.
const MAX_STATEMENTS: usize = 500_000;

/// A reader that gathers a record's tree for a figure or a page, while the record is played.
pub(super) fn tree_reader(chunk: &Chunk) -> TreeReader<'_> {
    TreeReader::for_record(chunk).with_capacity(MAX_STATEMENTS)
}

/// The tree that a [`tree_reader`] has gathered, unless it has more than `frames` positions.
pub(super) fn drawable_tree(reader: TreeReader<'_>, frames: usize) -> Result<GameTree, Text> {
    match reader.into_tree() {
        Some(tree) if tree.move_count() < frames as u64 => Ok(tree),
        _ => Err(too_large()),
    }
}

/// The words of a comment, without its mark.
pub(super) fn comment_words(comment: &str) -> &str {
    comment.trim().trim_start_matches(['#', '＃']).trim()
}

/// A position of the figure, and the move that gave it.
struct SmallBoard {
    caption: String,
    drawing: Drawing,
}

impl SmallBoard {
    fn new(caption: String, picture: &Picture, request: &FigureRequest) -> Self {
        let drawing = request.picture(picture);
        let (width, height) = drawing.size();
        let scale = (BOARD_SIDE / width.max(height)).min(1.0);
        Self { caption, drawing: drawing.scaled(scale) }
    }
}

/// Draws the tree that a [`tree_reader`] has gathered from a sound record.
pub(super) fn draw_tree(
    reader: TreeReader<'_>,
    illustrations: &Illustrations,
    request: &FigureRequest,
    limits: &Limits,
) -> Result<Drawing, Text> {
    let tree = drawable_tree(reader, FRAMES)?;
    let mut boards = draw_boards(&tree, illustrations, request, limits)?;

    // Each board goes in before those that follow from it, with the index of its parent.
    let mut preorder = Vec::new();
    let mut waiting = vec![(None, NodeId::ROOT)];
    while let Some((mut parent, step)) = waiting.pop() {
        for board in boards.remove(&step).unwrap_or_default() {
            preorder.push((parent, board.drawing.labelled(&board.caption, BOARD_SIDE)));
            parent = Some(preorder.len() - 1);
        }
        waiting.extend(next_steps(&tree, step).into_iter().rev().map(|next| (parent, next)));
    }
    Ok(vector::tree(&preorder))
}

/// The boards of each step, one for each of its moves. The root has the board on which play starts.
fn draw_boards(
    tree: &GameTree,
    illustrations: &Illustrations,
    request: &FigureRequest,
    limits: &Limits,
) -> Result<FxHashMap<NodeId, Vec<SmallBoard>>, Text> {
    let mut boards = FxHashMap::<_, Vec<_>>::default();
    let mut bytes = 0;
    let start = tree.replay_all(limits, &mut |replayed| {
        if bytes <= BYTES {
            let caption = label(replayed.label, replayed.position).to_string();
            let board =
                SmallBoard::new(caption, &illustrations.picture(replayed.position), request);
            bytes += board.drawing.bytes();
            boards.entry(replayed.step).or_default().push(board);
        }
    })?;
    for (&step, boards) in &mut boards {
        if let Some(comment) = tree.comment_on_line_of(step)
            && let Some(last) = boards.last_mut()
        {
            last.caption.extend(["\n", comment_words(tree.text_of(comment))]);
        }
    }
    let (caption, _) = request.start(&*start, illustrations);
    let start = SmallBoard::new(caption, &illustrations.picture(&*start), request);
    if bytes + start.drawing.bytes() > BYTES {
        return Err(too_large());
    }
    boards.insert(NodeId::ROOT, vec![start]);
    Ok(boards)
}

/// The steps that go on from `step`. Its own line's next step follows the variations in the text,
/// and leads them in the figure.
fn next_steps(tree: &GameTree, step: NodeId) -> Vec<NodeId> {
    let continuations = tree.continuations(TreeCursor::after(step));
    let mut steps: Vec<_> = continuations.iter().map(|next| next.step).collect();
    steps.sort_by_key(|&next| tree[next].line != tree[step].line);
    steps
}
