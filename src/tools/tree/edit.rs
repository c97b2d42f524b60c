//! Changes to a tree: adding statements, moving definitions, and dropping the end of a line.

use super::{GameTree, LineGap, NodeId, NodeKind, PlayState, TreeCursor, TreeEntry, TreeNode};
use crate::text::Span;

impl GameTree {
    /// Adds entries that were played from the position at `cursor`, and gives the cursor after them.
    ///
    /// A step that the line already has next is followed, and not added again. Any other step
    /// leaves the line, whose rest is kept as a variation. The cursor must not be inside a strategy,
    /// and the rest of its line must hold no `def`, `ask` or `goal`, which a `try` cannot.
    pub(crate) fn insert(&mut self, cursor: TreeCursor, entries: Vec<TreeEntry>) -> TreeCursor {
        self.nodes.reserve(entries.len());
        let mut last = cursor.node;
        for entry in entries {
            match entry {
                TreeEntry::Start(state) => self.set_start(last, state),
                TreeEntry::Statement { kind, span, gap, reached } if kind.is_step() => {
                    last = self.insert_step(last, kind, span, gap, reached);
                }
                TreeEntry::Statement { kind, span, gap, .. } => {
                    last = self.add_after(last, kind, span, gap);
                }
                TreeEntry::OpenVariation { head, gap } => {
                    last = self.open_variation(last, head, gap);
                }
                TreeEntry::CloseVariation { brace } => last = self.close_variation(last, brace),
            }
        }
        TreeCursor::after(last)
    }

    /// Gives the state in which the game starts to the settings, which end at `last`.
    fn set_start(&mut self, last: NodeId, state: PlayState) {
        for id in Vec::from_iter(self.ancestors(last)) {
            self[id].state = state;
        }
    }

    /// Follows a step or adds it, and gives the node after which the next entry belongs.
    fn insert_step(
        &mut self,
        mut last: NodeId,
        kind: NodeKind,
        span: Span,
        gap: LineGap,
        reached: Option<PlayState>,
    ) -> NodeId {
        let next_statement = self.following(last).find(|&id| !self[id].kind.is_comment());
        if let Some(next) = next_statement
            && self.is_same_step(next, &kind, span)
        {
            return self.position_after(next).node;
        }
        if self[last].next.is_some() {
            last = self.turn_rest_into_variation(last);
        }
        let step = self.add_after(last, kind, span, gap);
        self[step].steps += 1;
        if let Some(state) = reached {
            self[step].state = state;
        }
        step
    }

    /// Whether the node `old` is written as a new step is, apart from a number and a colour.
    fn is_same_step(&self, old: NodeId, new: &NodeKind, new_span: Span) -> bool {
        match (&self[old].kind, new) {
            (NodeKind::Move(old_move), NodeKind::Move(new_move)) => {
                old_move.action == new_move.action
            }
            (NodeKind::Strategy { .. }, NodeKind::Strategy { .. }) => {
                self.text_of(old) == new_span.of(self.source.text())
            }
            _ => false,
        }
    }

    /// Whether the main line ends with a problem, and has no move after it.
    pub(crate) fn ends_with_problem(&self) -> bool {
        self.problem.is_some() && self.first_step_after_problem().is_none()
    }

    /// Turns the moves that follow the problem into a variation, so that the record ends with its
    /// problem again. They stay where they are if there is a `def` among them, which a `try` cannot
    /// hold.
    pub(crate) fn set_attempt_aside(&mut self) {
        let Some(step) = self.first_step_after_problem() else { return };
        let last_kept = self.before_comments(step);
        if self.definitions_ahead(TreeCursor::after(last_kept)).is_empty() {
            self.turn_rest_into_variation(last_kept);
        }
    }

    fn first_step_after_problem(&self) -> Option<NodeId> {
        self.following(self.problem?).find(|&id| self[id].kind.is_step())
    }

    /// Moves all that follows `last` in its line into a new variation, and gives that.
    fn turn_rest_into_variation(&mut self, last: NodeId) -> NodeId {
        let rest = Vec::from_iter(self.following(last));
        self.link(last, None);
        let opening = self.open_variation(last, Span::default(), LineGap::Break);
        self.link(opening, rest.first().copied());
        for id in rest {
            self[id].line = opening;
        }
        self.parent(opening)
    }

    /// Adds an empty variation after `last`, and gives its opening.
    fn open_variation(&mut self, last: NodeId, head: Span, gap: LineGap) -> NodeId {
        let opening = NodeId(self.nodes.len() as u32 + 1);
        let kind = NodeKind::Variation { opening, closing_brace: None, is_as_written: false };
        let variation = self.add_after(last, kind, head, gap);
        self.nodes.push(TreeNode {
            kind: NodeKind::Opening,
            line: opening,
            previous: Some(variation),
            next: None,
            ..self[variation]
        });
        opening
    }

    /// Ends the variation that holds `last` at `brace`, and gives that variation.
    fn close_variation(&mut self, last: NodeId, brace: Span) -> NodeId {
        let opening = self[last].line;
        let variation = self.parent(opening);
        let node = &mut self[variation];
        node.span = node.span.to(brace.max(node.span));
        node.kind =
            NodeKind::Variation { opening, closing_brace: Some(brace), is_as_written: true };
        variation
    }

    /// Links a new node in after `last`, with the same state of play.
    pub(super) fn add_after(
        &mut self,
        last: NodeId,
        kind: NodeKind,
        span: Span,
        gap: LineGap,
    ) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        match kind {
            NodeKind::Definition => self.definitions.push(id),
            NodeKind::Demand => self.problem = Some(id),
            _ => {}
        }
        let next = self[last].next;
        self.nodes.push(TreeNode { kind, span, gap, ..self[last] });
        self.link(last, Some(id));
        self.link(id, next);
        self.mark_as_edited(self[id].line);
        id
    }

    /// Makes `next` follow `node`, or else makes `node` the end of its line.
    fn link(&mut self, node: NodeId, next: Option<NodeId>) {
        self[node].next = next;
        if let Some(next) = next {
            self[next].previous = Some(node);
        }
    }

    /// Notes that the variations around a line can no longer be written by copying their text.
    fn mark_as_edited(&mut self, mut line: NodeId) {
        while let Some(variation) = self[line].previous {
            match &mut self[variation].kind {
                NodeKind::Variation { is_as_written, .. } if *is_as_written => {
                    *is_as_written = false;
                }
                // The variations around one that is marked have been marked with it.
                _ => return,
            }
            line = self[variation].line;
        }
    }

    /// Gives a claim a new text, which must be a claim too. A student's second answer to an `ask`
    /// replaces the first in this way.
    pub(crate) fn replace_claim(&mut self, claim: NodeId, text: &str) {
        self[claim].span = self.source.append(text);
    }

    /// The `def`s that stand further on in the main line than `cursor`. A cursor in a variation has
    /// none ahead of it.
    pub(crate) fn definitions_ahead(&self, cursor: TreeCursor) -> &[NodeId] {
        if self.is_in_variation(cursor) {
            return &[];
        }
        let steps = self[cursor.node].steps;
        let behind = self.definitions.partition_point(|&id| self[id].steps <= steps);
        &self.definitions[behind..]
    }

    /// Moves the `def`s that are ahead of `cursor` back to its position, each with its comments,
    /// and gives the cursor of that position after them.
    ///
    /// So a definition stays in force when the moves before it are undone, and it is not caught in
    /// the `try` that those moves may become.
    pub(crate) fn pull_back_definitions(&mut self, cursor: TreeCursor) -> TreeCursor {
        let definitions = self.definitions_ahead(cursor).to_vec();
        if definitions.is_empty() {
            return cursor;
        }
        let mut last = self.finish_strategy(cursor).node;
        for definition in definitions {
            let before = self.before_comments(definition);
            let end = self.comment_beside(definition).unwrap_or(definition);
            let after = self[end].next;
            let moved = Vec::from_iter(self.following(before).take_while(|&id| Some(id) != after));
            self.link(before, after);
            for id in moved {
                self[id].steps = self[last].steps;
                self[id].state = self[last].state;
                self.link(id, self[last].next);
                self.link(last, Some(id));
                last = id;
            }
        }
        if cursor.is_inside_strategy() { cursor } else { TreeCursor::after(last) }
    }

    /// Drops all that follows `cursor` in the main line, which must hold no `def`, `ask` or `goal`.
    ///
    /// If those nodes are the newest, their memory and their text are given back too, so that a
    /// search that makes and takes back millions of moves does not grow.
    pub(crate) fn drop_rest(&mut self, cursor: TreeCursor) {
        let mut dropped = Vec::from_iter(self.following(cursor.node));
        self.link(cursor.node, None);
        let mut index = 0;
        while let Some(&id) = dropped.get(index) {
            if let NodeKind::Variation { opening, .. } = self[id].kind {
                dropped.push(opening);
                dropped.extend(self.following(opening));
            }
            index += 1;
        }
        let Some(&oldest) = dropped.iter().min() else { return };
        if oldest.0 as usize + dropped.len() == self.nodes.len() {
            self.source.truncate(self[oldest].span.start());
            self.nodes.truncate(oldest.0 as usize);
        }
    }
}
