//! A workbench's interpreter, with snapshots from earlier on, so that going back replays little.

use std::sync::Arc;

use crate::play::{Context, Depth, Interpreter, Limits, Observation, Observer};
use crate::text::Diagnostic;
use crate::tools::tree::{GameTree, NodeId, TreeCursor};

/// The least work between two snapshots that are taken during play.
const WORK_PER_SNAPSHOT: u64 = 4096;

/// The interpreter at a cursor, and snapshots of it at some of the nodes on the way there.
///
/// New statements are played on the interpreter itself, and a failure is undone by replaying from
/// the latest snapshot. A snapshot is taken once the work since the last one has paid for it, so a
/// move costs no more on a large position than on a small one. Snapshots lie further apart the older
/// they are, so n steps leave about log n of them, and undoing all n replays about n log n.
///
/// Work is counted as the interpreter's steps plus the bytes of the text that it plays.
pub(super) struct History {
    interpreter: Box<dyn Interpreter>,
    /// The work from the root to the interpreter.
    work: u64,
    /// The snapshots in the order of play. The first is at the root.
    snapshots: Vec<Snapshot>,
}

#[derive(Clone)]
struct Snapshot {
    /// The last node that the interpreter has played.
    node: NodeId,
    /// The work from the root to here.
    work: u64,
    interpreter: Arc<dyn Interpreter>,
}

/// An observer that does nothing. An interpreter keeps a move's effects, which the picture marks,
/// only while it has an observer.
pub(crate) struct SilentObserver;

impl Observer for SilentObserver {
    fn note(&mut self, _: Observation<'_>) {}
}

impl Clone for History {
    fn clone(&self) -> Self {
        Self {
            interpreter: self.interpreter.fork(),
            work: self.work,
            snapshots: self.snapshots.clone(),
        }
    }
}

impl History {
    /// The history at the root of a tree.
    pub(super) fn new(tree: &GameTree) -> Self {
        let interpreter = tree.new_interpreter();
        let root = Snapshot { node: NodeId::ROOT, work: 0, interpreter: interpreter.fork().into() };
        Self { interpreter, work: 0, snapshots: vec![root] }
    }

    pub(super) fn interpreter(&self) -> &(dyn Interpreter + 'static) {
        &*self.interpreter
    }

    /// The interpreter, to play new statements on. If they are kept, [`Self::advance`] must follow,
    /// and if not, [`Self::restore`].
    pub(super) fn interpreter_mut(&mut self) -> &mut (dyn Interpreter + 'static) {
        &mut *self.interpreter
    }

    /// Takes over an interpreter that has played the way from the root to the cursor. That spares a
    /// second replay when a record has just been read and the cursor is at its end.
    pub(super) fn resume_with(&mut self, interpreter: Box<dyn Interpreter>) {
        self.interpreter = interpreter;
    }

    /// Notes that `work` has brought the interpreter to `cursor`.
    pub(super) fn advance(&mut self, cursor: TreeCursor, work: u64) {
        self.work += work;
        let unsaved = self.work - self.latest_snapshot().work;
        // A snapshot copies the interpreter, so a larger one must be paid for by more work.
        let is_worth_it = unsaved > WORK_PER_SNAPSHOT + self.interpreter.size() / 16;
        if is_worth_it && !cursor.is_inside_strategy() {
            self.take_snapshot(cursor.node);
        }
    }

    fn latest_snapshot(&self) -> &Snapshot {
        self.snapshots.last().expect("the snapshot at the root is always kept")
    }

    /// Takes a snapshot at `node`, and thins out the older ones. One is dropped if the work between
    /// its two neighbours is no more than the work since the later of them.
    fn take_snapshot(&mut self, node: NodeId) {
        let interpreter = self.interpreter.fork().into();
        self.snapshots.push(Snapshot { node, work: self.work, interpreter });
        for index in (1..self.snapshots.len() - 1).rev() {
            let before = self.snapshots[index - 1].work;
            let after = self.snapshots[index + 1].work;
            if after - before <= self.work - after {
                self.snapshots.remove(index);
            }
        }
    }

    /// Puts the interpreter back at `cursor`, after statements that are not kept. What is replayed
    /// has succeeded before, so nothing is allowed to stop it.
    pub(super) fn restore(
        &mut self,
        tree: &GameTree,
        cursor: TreeCursor,
        has_play: bool,
        limits: &Limits,
    ) {
        let limits = Limits { steps: u64::MAX, budget: limits.budget.uninterrupted() };
        *self = self
            .moved_to(tree, cursor, has_play, &limits)
            .expect("what has been played can be played again");
    }

    /// The history at another cursor, with the definitions ahead of that in force. If the record
    /// `has_play`, its settings are ended even if no statement on the way ends them.
    pub(super) fn moved_to(
        &self,
        tree: &GameTree,
        cursor: TreeCursor,
        has_play: bool,
        limits: &Limits,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut moved;
        if cursor.is_inside_strategy() {
            moved = self.replayed_to(tree, tree.parent(cursor.node), limits)?;
            moved.replay(tree, cursor.node, cursor.turn_inside, limits)?;
        } else {
            moved = self.replayed_to(tree, cursor.node, limits)?;
            for &definition in tree.definitions_ahead(cursor) {
                moved.replay(tree, definition, None, limits)?;
            }
        }
        if has_play {
            let mut context = Context::new(limits, Depth::Moves);
            moved.interpreter.start(&mut context);
            fail_on_errors(context)?;
        }
        Ok(moved)
    }

    /// An interpreter that stands before `step`. The workbench plays that step on it again, to get
    /// the pictures of its stages.
    pub(super) fn interpreter_before(
        &self,
        tree: &GameTree,
        step: NodeId,
        limits: &Limits,
    ) -> Result<Box<dyn Interpreter>, Vec<Diagnostic>> {
        Ok(self.replayed_to(tree, tree.parent(step), limits)?.interpreter)
    }

    /// The history after the node `target`, replayed from the latest snapshot on the way to it.
    fn replayed_to(
        &self,
        tree: &GameTree,
        target: NodeId,
        limits: &Limits,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut unplayed = Vec::new();
        let mut latest = 0;
        for id in tree.ancestors(target) {
            if let Some(index) = self.snapshots.iter().rposition(|snapshot| snapshot.node == id) {
                latest = index;
                break;
            }
            unplayed.push(id);
        }
        let snapshot = &self.snapshots[latest];
        let mut history = Self {
            interpreter: snapshot.interpreter.fork(),
            work: snapshot.work,
            snapshots: self.snapshots[..=latest].to_vec(),
        };
        while let Some(id) = unplayed.pop() {
            history.replay(tree, id, None, limits)?;
            // These snapshots halve the way to the target again and again, so that going further
            // back from there is cheap too.
            if unplayed.is_empty() || unplayed.len().is_power_of_two() {
                history.take_snapshot(id);
            }
        }
        Ok(history)
    }

    /// Plays one node again.
    fn replay(
        &mut self,
        tree: &GameTree,
        id: NodeId,
        turn_inside: Option<u64>,
        limits: &Limits,
    ) -> Result<(), Vec<Diagnostic>> {
        let mut observer = SilentObserver;
        let mut context = Context::new(limits, Depth::Moves).watched_by(&mut observer);
        tree.replay(id, turn_inside, &mut *self.interpreter, &mut context);
        self.work += context.steps() + tree.text_of(id).len() as u64;
        fail_on_errors(context)
    }
}

/// The diagnostics of a context, if any of them is an error.
fn fail_on_errors(context: Context<'_>) -> Result<(), Vec<Diagnostic>> {
    if context.log.errors() > 0 { Err(context.log.finish()) } else { Ok(()) }
}
