//! The positions of a tree, and the ways from one to another. Nothing here plays a move.

use serde::Deserialize;

use super::{GameTree, NodeId, NodeKind};
use crate::syntax::{Colour, Labelled};
use crate::text::{Span, Text, counted, text};

/// A position in a [`GameTree`], and the place at which statements that are entered there belong.
///
/// That place is after the claims and variations of the position, and before the next step of the
/// line with the comments directly above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TreeCursor {
    /// The last node that has been played, in whole or in part.
    pub(crate) node: NodeId,
    /// The number of turns played, if `node` is a strategy that has more moves to make.
    pub(crate) turn_inside: Option<u64>,
}

impl TreeCursor {
    /// The cursor directly after a node.
    pub(crate) fn after(node: NodeId) -> Self {
        Self { node, turn_inside: None }
    }

    pub(crate) fn is_inside_strategy(self) -> bool {
        self.turn_inside.is_some()
    }
}

/// Where to take a cursor, along its line.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Destination {
    First,
    Last,
    /// One move back, even within a strategy.
    Back,
    /// One move on, even within a strategy.
    Forward,
    /// The position after so many turns, even within a strategy.
    Turn(u64),
    /// So many steps back. A strategy is one step, and so is the part of one that has been played.
    Undo(usize),
    /// So many steps on. A strategy is one step, and so is the part of one that is left.
    Redo(usize),
}

/// What limits the way to a [`Destination`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Travel {
    /// The side that the computer plays. A move back or on goes further, until it is not that
    /// side's turn.
    pub(crate) opponent: Option<Colour>,
    /// Whether the record is an attempt at the problem that it poses, so that the moves before the
    /// problem cannot be gone back to.
    pub(crate) stops_at_problem: bool,
}

/// A move that the record has from some position, in any of its lines.
pub(crate) struct RecordedMove {
    pub(crate) label: Labelled,
    /// The move, or the strategy that begins with it.
    pub(crate) step: NodeId,
    /// The position after the move.
    pub(crate) cursor: TreeCursor,
}

impl GameTree {
    /// The position before the first step.
    pub(crate) fn start(&self) -> TreeCursor {
        self.position_after(NodeId::ROOT)
    }

    /// The end of the main line.
    pub(crate) fn end(&self) -> TreeCursor {
        self.end_of_line(TreeCursor::after(NodeId::ROOT))
    }

    /// The end of the line that `cursor` is in.
    pub(crate) fn end_of_line(&self, cursor: TreeCursor) -> TreeCursor {
        TreeCursor::after(self.following(cursor.node).last().unwrap_or(cursor.node))
    }

    /// The earliest position that can be gone to.
    pub(crate) fn first(&self, travel: Travel) -> TreeCursor {
        match self.problem {
            Some(problem) if travel.stops_at_problem => self.position_after(problem),
            _ => self.start(),
        }
    }

    /// The number of turns played at `cursor`.
    pub(crate) fn turn(&self, cursor: TreeCursor) -> u64 {
        cursor.turn_inside.unwrap_or(self[cursor.node].state.turn)
    }

    /// The number of steps played at `cursor`, counting a strategy that it is inside.
    pub(crate) fn steps(&self, cursor: TreeCursor) -> usize {
        self[cursor.node].steps as usize
    }

    pub(crate) fn is_in_variation(&self, cursor: TreeCursor) -> bool {
        self[cursor.node].line != NodeId::ROOT
    }

    /// Whether `cursor` is among the moves of the main line that lead up to a problem.
    pub(crate) fn precedes_problem(&self, cursor: TreeCursor) -> bool {
        let Some(problem) = self.problem else { return false };
        let finished_steps = self[cursor.node].steps - u32::from(cursor.is_inside_strategy());
        !self.is_in_variation(cursor) && finished_steps < self[problem].steps
    }

    /// Whether the side that the computer plays is to act at `cursor`.
    pub(crate) fn awaits_opponent(&self, cursor: TreeCursor, travel: Travel) -> bool {
        travel.opponent.is_some() && self[cursor.node].state.decider == travel.opponent
    }

    /// The position at a destination, or why there is none.
    pub(crate) fn find(
        &self,
        from: TreeCursor,
        destination: Destination,
        travel: Travel,
    ) -> Result<TreeCursor, Text> {
        match destination {
            Destination::First => Ok(self.first(travel)),
            Destination::Last => Ok(self.end_of_line(from)),
            Destination::Back => self.walk(from, 1, Self::move_back, travel).map_err(cannot_undo),
            Destination::Undo(steps) => {
                self.walk(from, steps, Self::step_back, travel).map_err(cannot_undo)
            }
            Destination::Forward => self.walk(from, 1, Self::move_on, travel).map_err(cannot_redo),
            Destination::Redo(steps) => {
                self.walk(from, steps, Self::step_on, travel).map_err(cannot_redo)
            }
            Destination::Turn(turn) => {
                let cursor = self.at_turn(from, turn)?;
                if travel.stops_at_problem && self.precedes_problem(cursor) {
                    return Err(part_of_problem(turn));
                }
                Ok(cursor)
            }
        }
    }

    /// Takes `count` strides, and then more while it is the opponent's turn. If there are not that
    /// many to take, it gives how many there are.
    fn walk(
        &self,
        from: TreeCursor,
        count: usize,
        stride: fn(&Self, TreeCursor) -> Option<TreeCursor>,
        travel: Travel,
    ) -> Result<TreeCursor, usize> {
        let is_allowed = |to: &TreeCursor| !(travel.stops_at_problem && self.precedes_problem(*to));
        let mut cursor = from;
        for taken in 0..count {
            cursor = stride(self, cursor).filter(is_allowed).ok_or(taken)?;
        }
        while self.awaits_opponent(cursor, travel)
            && let Some(further) = stride(self, cursor).filter(is_allowed)
        {
            cursor = further;
        }
        Ok(cursor)
    }

    /// The position before the last step, which takes back a whole strategy at once.
    fn step_back(&self, from: TreeCursor) -> Option<TreeCursor> {
        let step = self.ancestors(from.node).find(|&id| self[id].kind.is_step())?;
        Some(self.position_before(step))
    }

    /// The position after the next step, or after the rest of the strategy that `from` is inside.
    fn step_on(&self, from: TreeCursor) -> Option<TreeCursor> {
        if from.is_inside_strategy() {
            return Some(self.finish_strategy(from));
        }
        let step = self.following(from.node).find(|&id| self[id].kind.is_step())?;
        Some(self.position_after(step))
    }

    /// The position one move earlier. Unlike `step_back`, which takes back a whole strategy, it may
    /// stop inside one.
    fn move_back(&self, from: TreeCursor) -> Option<TreeCursor> {
        let step = self.last_step_that_moved(from)?;
        let first_move = self[step].kind.first_move()?;
        let turn = self.turn(from);
        if turn > first_move.turn {
            Some(self.within_step(step, turn - 1))
        } else {
            Some(self.position_before(step))
        }
    }

    /// The position one move later. Unlike `step_on`, which plays a whole strategy, it may stop
    /// inside one.
    fn move_on(&self, from: TreeCursor) -> Option<TreeCursor> {
        if let Some(turn) = from.turn_inside {
            return Some(self.within_step(from.node, turn + 1));
        }
        self.following(from.node).find_map(|id| {
            let first_move = self[id].kind.first_move()?;
            Some(self.within_step(id, first_move.turn))
        })
    }

    /// The position after `turn` turns, and any choice that belongs to the last of them, on the way
    /// from the start to the end of the line that `from` is in.
    fn at_turn(&self, from: TreeCursor, turn: u64) -> Result<TreeCursor, Text> {
        let is_later = |id: &NodeId| self[*id].state.turn > turn;
        // The search starts at the cursor, so a short way costs little in a long line.
        let first_later = if is_later(&from.node) {
            self.ancestors(from.node).take_while(is_later).last()
        } else {
            self.following(from.node).find(is_later)
        };
        match first_later {
            Some(step) if step != NodeId::ROOT => {
                if self[self.parent(step)].state.turn == turn {
                    Ok(self.position_before(step))
                } else {
                    Ok(self.within_step(step, turn))
                }
            }
            Some(_) => {
                let first = self[NodeId::ROOT].state.turn;
                Err(text!("the line starts at turn {first}", "この手順は {first} 手目からです"))
            }
            None => {
                let end = self.end_of_line(from);
                let last = self.turn(end);
                if last < turn {
                    return Err(text!(
                        "the line ends at turn {last}",
                        "この手順は {last} 手目までです"
                    ));
                }
                Ok(end)
            }
        }
    }

    /// The position that a node gives. The node must not be a comment.
    pub(crate) fn position_after(&self, node: NodeId) -> TreeCursor {
        let mut last = node;
        for id in self.following(node) {
            if self[id].kind.is_step() {
                return TreeCursor::after(self.before_comments(id));
            }
            last = id;
        }
        TreeCursor::after(last)
    }

    /// The position from which a step is played. For the first step of a variation, that is in the
    /// line that the variation leaves.
    fn position_before(&self, step: NodeId) -> TreeCursor {
        let mut cursor = TreeCursor::after(self.before_comments(step));
        while self.is_in_variation(cursor) {
            let opening = self[cursor.node].line;
            if self[cursor.node].steps > self[opening].steps {
                break;
            }
            cursor = self.position_after(self.parent(opening));
        }
        cursor
    }

    /// The position after the move of `step` that brings play to `turn`.
    fn within_step(&self, step: NodeId, turn: u64) -> TreeCursor {
        if turn < self[step].state.turn {
            TreeCursor { node: step, turn_inside: Some(turn) }
        } else {
            self.position_after(step)
        }
    }

    /// The end of the strategy that `cursor` is inside, or else `cursor` itself.
    pub(crate) fn finish_strategy(&self, cursor: TreeCursor) -> TreeCursor {
        if cursor.is_inside_strategy() { self.position_after(cursor.node) } else { cursor }
    }

    /// The step whose move gave the position at `cursor`. At the start there is none.
    pub(crate) fn last_step_that_moved(&self, cursor: TreeCursor) -> Option<NodeId> {
        self.ancestors(cursor.node).find(|&id| self[id].kind.first_move().is_some())
    }

    /// Each move that the record has from the position at `cursor`, in the order of the text. To
    /// enter a variation is to go to the cursor of one of them. Inside a strategy there are none.
    pub(crate) fn continuations(&self, cursor: TreeCursor) -> Vec<RecordedMove> {
        let mut found = Vec::new();
        if !cursor.is_inside_strategy() {
            let stem = self.last_step_that_moved(cursor).unwrap_or(NodeId::ROOT);
            self.gather_continuations(stem, &mut found);
        }
        found
    }

    /// Adds the first move after `node` in its line, and that of each variation on the way to it.
    fn gather_continuations(&self, node: NodeId, found: &mut Vec<RecordedMove>) {
        for id in self.following(node) {
            if let NodeKind::Variation { opening, .. } = self[id].kind {
                self.gather_continuations(opening, found);
            } else if let Some(label) = self[id].kind.first_move() {
                let cursor = self.within_step(id, label.turn);
                found.push(RecordedMove { label, step: id, cursor });
                return;
            }
        }
    }

    /// The position after the last step that starts before `offset` of the source, in the innermost
    /// line that holds the offset. If `turn` is inside that step, it is the position there.
    pub(crate) fn at_offset(&self, offset: usize, turn: Option<u64>) -> TreeCursor {
        let mut line = NodeId::ROOT;
        while let Some(inner) = self.following(line).find_map(|id| self.line_around(id, offset)) {
            line = inner;
        }
        let starts_before =
            |id: &NodeId| self[*id].kind.is_step() && self[*id].span.start() < offset;
        let Some(step) = self.following(line).filter(starts_before).last() else {
            return self.position_after(line);
        };
        match turn {
            Some(turn) if turn > self[self.parent(step)].state.turn => self.within_step(step, turn),
            _ => self.position_after(step),
        }
    }

    /// The line of the variation `id`, if it is one and its braces hold `offset`.
    fn line_around(&self, id: NodeId, offset: usize) -> Option<NodeId> {
        let NodeKind::Variation { opening, .. } = self[id].kind else { return None };
        let inside = self[opening].span.end()..=self.end_of_line_in_source(opening);
        inside.contains(&offset).then_some(opening)
    }

    /// Where a line ends in the source: at its `}`, or for the main line with the original text.
    pub(crate) fn end_of_line_in_source(&self, line: NodeId) -> usize {
        let Some(variation) = self[line].previous else { return self.source.original().len() };
        let start = self[line].span.end();
        match self[variation].kind {
            NodeKind::Variation { closing_brace: Some(brace), .. } => brace.start().max(start),
            _ => start,
        }
    }

    /// The node that stands for a position in the text: the last step of its line, or if there is
    /// none, the `try {` or the last setting. [`Self::at_offset`] finds the position at its end.
    pub(crate) fn anchor(&self, cursor: TreeCursor) -> NodeId {
        self.ancestors(cursor.node).find(|&id| self.is_anchor(id)).unwrap_or(NodeId::ROOT)
    }

    fn is_anchor(&self, id: NodeId) -> bool {
        let kind = &self[id].kind;
        kind.is_step() || kind.slot().is_some() || matches!(kind, NodeKind::Opening)
    }

    /// The text of a position's anchor. For the start, that is the header with all the settings.
    pub(crate) fn span(&self, cursor: TreeCursor) -> Span {
        let anchor = &self[self.anchor(cursor)];
        if anchor.kind.is_play() { anchor.span } else { self.header.span.to(anchor.span) }
    }

    /// The position in `other` that corresponds to `cursor`. Both trees must be as they were read,
    /// and have the same steps and variations. It keeps the playground's caret at its position when
    /// `:set` has rewritten the text.
    pub(crate) fn counterpart(&self, cursor: TreeCursor, other: &Self) -> TreeCursor {
        let anchor = self.anchor(cursor);
        let is_counted = |tree: &Self, id| tree.is_anchor(id) && tree[id].kind.is_play();
        let own = self.ids().filter(|&id| is_counted(self, id));
        let others = other.ids().filter(|&id| is_counted(other, id));
        match own.zip(others).find(|&(own, _)| own == anchor) {
            Some((_, node)) => other.position_after(node),
            None => other.start(),
        }
    }
}

fn cannot_undo(played: usize) -> Text {
    let steps = counted(played as u64, "move", "手");
    text!(
        "cannot undo that far, with {steps} played",
        "そこまでは戻せません。ここまで {steps}です";
        steps
    )
}

fn cannot_redo(undone: usize) -> Text {
    let steps = counted(undone as u64, "move", "手");
    text!(
        "cannot redo that far, with {steps} undone",
        "そこまでは進められません。戻したのは {steps}です";
        steps
    )
}

/// Why a turn can be neither changed nor gone back to.
pub(crate) fn part_of_problem(turn: u64) -> Text {
    text!("turn {turn} is part of the problem", "{turn} 手目は問題の一部です")
}
