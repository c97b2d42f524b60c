//! A search for long wins, which goes wherever a proof looks cheapest, with no limit on moves.
//!
//! It is a search by proof numbers, which [`steering`](crate::hypergraph::solver::steering) explains. The
//! numbers only steer: a position counts as won or lost by exact steps alone.
//!
//! | file | job |
//! | --- | --- |
//! | this one | walks down the graph, and carries what it finds back up |
//! | [`graph`] | keeps the positions that have been seen, for all the threads |
//! | [`node`] | holds what is known of one position |
//! | [`expansion`] | settles a new position at once, or else lists its moves with a guess for each |
//! | [`quick_wins`] | looks for the wins that cost little to find |
//! | [`forcing`] | finds wins in which every move is a threat |
//! | [`lemmas`] | reuses a win of the weak game in each position that has its stones and its zone |
//!
//! Every turn has one stone. In the *weak* game the defender only blocks, and a win has a *zone*: the
//! attacker would still win if the defender had every other cell. A defender may *pass*, which is never
//! better than a move. The win that follows is found first, since it shows which replies matter.

mod expansion;
mod forcing;
mod graph;
mod lemmas;
mod node;
mod quick_wins;

use super::family::{self, Families};
use super::labels::CanonicalLabels;
use super::searcher::{TableBits, TreeSearcher, UNLIMITED};
use crate::hypergraph::solver::steering::Numbers;
use crate::search::Stopped;
pub(crate) use graph::ProofGraph;
use node::{Choice, Finding, Step};

/// A visit costs about as much as this many nodes of the other searches.
const NODES_PER_VISIT: u32 = 32;

/// A win of the attacker's.
#[derive(Clone, Copy)]
pub(crate) struct Win<S> {
    /// In the weak game, the cells that the win needs. In the strong game the set means nothing.
    zone: S,
    /// The attacker's next move, or the empty set where that is not known. It can be relied on only
    /// where the attacker is to move.
    pub(crate) first: S,
}

/// A position, with the stones that have led to it from where the search began.
#[derive(Clone, Copy)]
struct Position<'a, S> {
    sets: Families<'a, S>,
    is_attack: bool,
    attacker: S,
    defender: S,
    /// A move that has won against another reply, or the empty set.
    hint: S,
}

impl<S: TableBits> Position<'_, S> {
    fn is_weak(&self) -> bool {
        self.sets.theirs.is_empty()
    }

    /// The position after the mover's stone on `cell`, which is the empty set for a pass. Its families are
    /// kept in the two lists.
    fn after<'l>(
        &self,
        cell: S,
        our_list: &'l mut Vec<S>,
        their_list: &'l mut Vec<S>,
    ) -> Position<'l, S> {
        let Families { ours, theirs } = self.sets;
        let Self { mut attacker, mut defender, is_attack, hint, .. } = *self;
        let (ours, theirs) = if is_attack {
            attacker = attacker | cell;
            (
                family::advance(ours, cell, UNLIMITED, our_list),
                family::block(theirs, cell, their_list),
            )
        } else {
            defender = defender | cell;
            (
                family::block(ours, cell, our_list),
                family::advance(theirs, cell, UNLIMITED, their_list),
            )
        };
        Position {
            sets: Families { ours, theirs },
            is_attack: !is_attack,
            attacker,
            defender,
            hint,
        }
    }
}

impl<S: TableBits, const N: usize, const W: usize> TreeSearcher<'_, '_, S, N, W> {
    /// Searches until it is known whether the attacker wins, and gives the win if they do. `graph` must
    /// have been started at `sets`, and keeps all that was found if the search is stopped.
    pub(crate) fn prove(
        &mut self,
        graph: &ProofGraph<S>,
        sets: Families<'_, S>,
        is_attack: bool,
    ) -> Result<Option<Win<S>>, Stopped> {
        let root =
            Position { sets, is_attack, attacker: S::NONE, defender: S::NONE, hint: S::NONE };
        loop {
            match self.visit(graph, root, Numbers::NO_LIMIT)? {
                Finding::Won(win) => return Ok(Some(win)),
                Finding::Lost => return Ok(None),
                Finding::Open(_) => {}
            }
        }
    }

    /// Searches below `position` until it is settled, or one of its numbers reaches `limit`.
    fn visit(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
        limit: Numbers,
    ) -> Result<Finding<S>, Stopped> {
        (0..NODES_PER_VISIT).try_for_each(|_| self.meter.tick())?;
        if position.sets.ours.is_empty() {
            return Ok(Finding::Lost);
        }
        let labels = CanonicalLabels::<N>::new(position.sets);
        let key = graph::key_of(position.sets, position.is_attack, &labels);
        if !graph.has(key) {
            let node = self.expand(graph, position)?;
            graph.insert(key, node.in_labels(&labels))?;
        }

        loop {
            let choice = match graph.choose(key, limit) {
                Step::Return(finding) => return Ok(finding.in_cells(&labels)),
                Step::Descend(choice) => choice.in_cells(&labels),
            };
            let finding = self.follow(graph, position, choice);
            graph.leave(key, labels.labels_of(choice.cell));
            let finding = finding?;
            graph.update(key, labels.labels_of(choice.cell), finding.in_labels(&labels));

            let Finding::Won(win) = finding else { continue };
            if position.is_attack && position.is_weak() {
                let win = Win { zone: win.zone | choice.cell, first: choice.cell };
                graph.lemmas.add(position, win);
            } else if choice.cell == S::NONE {
                // The attacker has a threat, so most replies lose at once.
                let replies = labels.cells_of(graph.open_moves(key));
                for (reply, win) in self.refuted_replies(graph, position, replies)? {
                    graph.update(
                        key,
                        labels.labels_of(reply),
                        Finding::Won(win).in_labels(&labels),
                    );
                }
            }
        }
    }

    /// Searches the position that the mover's `choice` leads to.
    fn follow(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
        choice: Choice<S>,
    ) -> Result<Finding<S>, Stopped> {
        self.with_lists(|this, our_list, their_list| {
            let after = position.after(choice.cell, our_list, their_list);
            this.visit(graph, Position { hint: choice.hint, ..after }, choice.limit)
        })
    }
}
