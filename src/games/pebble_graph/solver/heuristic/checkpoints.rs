//! Bennett's strategy, for any graph.
//!
//! The work is put in depth-first order and cut into parts. Of each part only the *checkpoints* are
//! kept, the pebbles that later parts need, and at the end the parts are undone in reverse order.
//! Each part is made in the same way. Every such level saves pebbles, and about doubles the turns.
//!
//! For example, a path a, b, c, d in two parts is `+a +b -a`, `+c +d -c`, and then `+a -b -a` to
//! undo the first part, whose checkpoint was b. That takes 9 turns and 3 pebbles, where the
//! *straight* schedule, which pebbles each node once, takes 7 and 4. `heuristic` tries each
//! `CheckpointPlan`, and keeps the best.

use std::ops::Range;

use super::super::problem::{NodeMove, PebblingProblem, Schedule};
use super::blocks::narrow_cuts;
use crate::draw::Holding;
use crate::search::{Decided, Pacer, Search, Undecided};

/// The bytes for each node that a [`CheckpointScheduler`] takes beside its moves.
const BYTES_PER_NODE: usize = 80;

/// One way to cut the work.
#[derive(Clone, Copy)]
pub(super) struct CheckpointPlan {
    /// How many times the work is cut, and its parts cut again.
    levels: u32,
    /// The parts of each cut.
    parts: usize,
    /// Whether the outputs are made one at a time, each from nothing but the earlier ones.
    separates_outputs: bool,
}

impl CheckpointPlan {
    /// Returns the plans that are worth trying, with the fewest levels first. There is none unless
    /// the board starts empty.
    pub(super) fn all(problem: &PebblingProblem) -> Vec<Self> {
        let mut plans = Vec::new();
        if !problem.starts_empty() {
            return plans;
        }
        let has_several_outputs = problem.outputs().count() > 1;
        for levels in 0..=problem.len().ilog2() {
            for parts in part_counts(problem.len(), levels) {
                // With no level and all outputs at once, it would be the straight schedule.
                if levels > 0 {
                    plans.push(Self { levels, parts, separates_outputs: false });
                }
                if has_several_outputs {
                    plans.push(Self { levels, parts, separates_outputs: true });
                }
            }
        }
        plans
    }

    /// Returns the plan that only makes each output by itself, if there are several.
    pub(super) fn flat(problem: &PebblingProblem) -> Option<Self> {
        Self::all(problem).into_iter().find(|plan| plan.levels == 0)
    }

    /// Returns about how much memory [`Self::schedule`] takes, beside that of the moves.
    pub(super) fn working_bytes(problem: &PebblingProblem) -> usize {
        BYTES_PER_NODE * problem.len()
    }

    /// Returns a clearing of the empty board, or `None` if it is given up for passing `most_turns`.
    pub(super) fn schedule(
        self,
        problem: &PebblingProblem,
        most_turns: usize,
        search: &Search,
    ) -> Decided<Option<Schedule>> {
        let mut scheduler = CheckpointScheduler {
            problem,
            parts: self.parts,
            is_held: vec![false; problem.len()],
            memberships: vec![ConeMembership::default(); problem.len()],
            cones: 0,
            moves: Vec::new(),
            most_turns,
            pacer: Pacer::new(search),
        };
        let outputs = Vec::from_iter(problem.outputs());
        let outputs_at_once = if self.separates_outputs { 1 } else { outputs.len() };
        for targets in outputs.chunks(outputs_at_once) {
            match scheduler.make(targets, self.levels) {
                Ok(()) => {}
                Err(CheckpointError::TooManyTurns) => return Ok(None),
                Err(CheckpointError::OutOfBudget(why)) => return Err(why),
            }
        }
        Ok(Some(problem.schedule(scheduler.moves)))
    }
}

/// Returns the numbers of parts to try for so many `nodes` and `levels`.
fn part_counts(nodes: usize, levels: u32) -> Vec<usize> {
    // With this many, each of the smallest parts has as many nodes as a cut has parts.
    let balanced = (nodes as f64).powf(1.0 / f64::from(levels + 1));
    // The best count depends on the graph, so some on either side of that are tried too.
    let factors: &[f64] = if levels == 0 { &[1.0] } else { &[1.0, 0.7, 0.4, 1.4] };
    let mut counts =
        Vec::from_iter(factors.iter().map(|factor| ((balanced * factor).ceil() as usize).max(2)));
    counts.dedup();
    counts
}

/// Turns `moves`, which make no ghost, into those that undo them.
pub(super) fn play_backward(moves: &mut [NodeMove]) {
    moves.reverse();
    for mv in moves {
        mv.to = if mv.to == Holding::Pebble { Holding::Nothing } else { Holding::Pebble };
    }
}

/// Why a schedule was given up.
enum CheckpointError {
    TooManyTurns,
    OutOfBudget(Undecided),
}

impl<E: Into<Undecided>> From<E> for CheckpointError {
    fn from(why: E) -> Self {
        Self::OutOfBudget(why.into())
    }
}

/// The work that some *targets*, which are nodes to be pebbled, call for: the nodes with no pebble
/// that they depend on. A *place* here is an index of `nodes`.
struct TargetCone {
    /// The nodes, the targets among them, each after all that it needs.
    nodes: Vec<usize>,
    /// For each place in `nodes`, the last place that needs its pebble. For a target, which is
    /// needed for good, it is the number of nodes.
    last_use: Vec<usize>,
}

impl TargetCone {
    fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Returns the nodes at `places` whose last use is in `last_uses`. With the last uses that lie
    /// beyond a part, this gives the pebbles that the part must leave behind.
    fn nodes_at(&self, places: Range<usize>, last_uses: Range<usize>) -> Vec<usize> {
        let places = places.filter(|&place| last_uses.contains(&self.last_use[place]));
        places.map(|place| self.nodes[place]).collect()
    }

    /// Cuts the places into so many `parts`: about evenly, and where the fewest pebbles must be
    /// kept.
    fn cut(&self, parts: usize) -> Vec<Range<usize>> {
        let boundaries = narrow_cuts(&self.last_use, parts);
        boundaries.array_windows().map(|&[start, end]| start..end).collect()
    }
}

/// The latest cone that had a node, and the node's place in it.
#[derive(Clone, Copy, Default)]
struct ConeMembership {
    cone: usize,
    place: usize,
}

/// Writes the moves of one [`CheckpointPlan`].
struct CheckpointScheduler<'a> {
    problem: &'a PebblingProblem,
    parts: usize,
    /// Whether each node has a pebble after the moves so far.
    is_held: Vec<bool>,
    /// One for each node. They are shared by all cones, so that a small cone costs little.
    memberships: Vec<ConeMembership>,
    /// How many cones have been found, which numbers the latest.
    cones: usize,
    moves: Vec<NodeMove>,
    most_turns: usize,
    pacer: Pacer<'a>,
}

impl CheckpointScheduler<'_> {
    /// Adds moves that put pebbles on `targets`, and leave all else as it was. The work is cut into
    /// parts so many more `levels` deep.
    fn make(&mut self, targets: &[usize], levels: u32) -> Result<(), CheckpointError> {
        if self.moves.len() > self.most_turns {
            return Err(CheckpointError::TooManyTurns);
        }
        let cone = self.cone(targets);
        let length = cone.len();
        self.pacer.add(200 * length + 50)?;

        if levels == 0 || length <= 2 {
            let spare = cone.nodes_at(0..length, 0..length);
            self.moves.try_reserve(length + spare.len())?;
            let puts = cone.nodes.iter().map(|&node| NodeMove::new(node, Holding::Pebble));
            self.moves.extend(puts);
            let takes = spare.iter().rev().map(|&node| NodeMove::new(node, Holding::Nothing));
            self.moves.extend(takes);
            for &target in targets {
                self.is_held[target] = true;
            }
            return Ok(());
        }

        let parts = cone.cut(self.parts.min(length));
        for part in &parts {
            let checkpoints_and_targets = cone.nodes_at(part.clone(), part.end..length + 1);
            self.make(&checkpoints_and_targets, levels - 1)?;
        }
        for part in parts.iter().rev() {
            let checkpoints = cone.nodes_at(part.clone(), part.end..length);
            self.unmake(&checkpoints, levels - 1)?;
        }
        Ok(())
    }

    /// Adds moves that take the pebbles off `targets`: those that would make them, played backward.
    fn unmake(&mut self, targets: &[usize], levels: u32) -> Result<(), CheckpointError> {
        let start = self.moves.len();
        self.release(targets);
        self.make(targets, levels)?;
        self.release(targets);
        play_backward(&mut self.moves[start..]);
        Ok(())
    }

    /// Notes that these `nodes` have no pebble.
    fn release(&mut self, nodes: &[usize]) {
        for &node in nodes {
            self.is_held[node] = false;
        }
    }

    /// Finds the cone of `targets`, none of which has a pebble.
    fn cone(&mut self, targets: &[usize]) -> TargetCone {
        let needs = &self.problem.needs;
        self.cones += 1;
        let nodes = needs.postorder_where(targets.iter().copied(), |node| {
            let membership = &mut self.memberships[node];
            if self.is_held[node] || membership.cone == self.cones {
                return false;
            }
            membership.cone = self.cones;
            true
        });

        let mut last_use = vec![0; nodes.len()];
        for (place, &node) in nodes.iter().enumerate() {
            self.memberships[node].place = place;
            for need in needs.of(node) {
                if !self.is_held[need] {
                    last_use[self.memberships[need].place] = place;
                }
            }
        }
        for &target in targets {
            last_use[self.memberships[target].place] = nodes.len();
        }
        TargetCone { nodes, last_use }
    }
}
