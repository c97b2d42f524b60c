//! Spells out how the defender holds the weak game, as the walls and guards of a proof.
//!
//! It retraces the search of `tree_search::unlimited` along the replies that work. Each choice
//! rests on an exact answer, so the result is the same on any number of threads.
//!
//! In the *weak* game the defender only blocks. The attacker's *family* has a *set* for each
//! placement that is still open to them, which is its empty cells. *Twins* are two cells that are
//! in the same sets, and so make a pair. *Labels* rename cells by the part that they play, so that
//! one wall serves for all families that differ only in their cells' names.
//!
//! A *guard* is a reply and some pairs of cells, and a *wall* is a family that the defender can
//! stop, with a guard for each attack that needs one. The sets that a guard's reply and pairs do
//! not block must be an earlier wall.

use rustc_hash::FxHashMap;

use super::{WholeBoardEngine, WinQuestion};
use crate::hypergraph::solver::tree_search::{
    CanonicalLabels, CellWeights, Families, MOST_CELLS, UNLIMITED, family, unlimited,
};
use crate::search::{Bits, Decided, Key};

/// About the machine operations that each set costs in making labels, weights or twins.
const WORK_PER_SET: usize = 256;

/// A position in which the attacker is to move, and can be stopped.
pub(crate) struct Wall {
    /// The attacker's stones.
    pub(crate) attacker: u128,
    /// The cells that are still in play. All others are as good as the defender's.
    pub(crate) live: u128,
    /// Each attack that needs an answer, with that answer.
    pub(crate) answers: Vec<(u128, Guard)>,
}

/// A reply, and why it holds.
pub(crate) struct Guard {
    pub(crate) reply: u128,
    pub(crate) pairs: Vec<u128>,
    /// The wall that stops the sets which the reply and the pairs leave. A guard that leaves none
    /// needs no wall.
    pub(crate) wall: Option<WallUse>,
}

/// An earlier wall, as a guard uses it.
pub(crate) struct WallUse {
    /// The number of the wall, from 1.
    pub(crate) number: usize,
    /// For each live cell of the wall, the cell that stands for it here. The list is empty if each
    /// stands for itself.
    pub(crate) renaming: Vec<usize>,
}

/// What is remembered of a wall, so that it can serve wherever its sets occur again.
struct KnownWall {
    number: usize,
    live: u128,
    /// The label of each live cell, in reading order.
    labels: Box<[u8]>,
}

/// Takes each new wall, after all those that it rests on.
type WallSink<'a> = &'a mut dyn FnMut(Wall) -> Decided<()>;

/// Finds the walls of one proof, each once.
#[derive(Default)]
pub(crate) struct WallFinder {
    /// The walls so far, by the key of their families in labels.
    known: FxHashMap<Key, KnownWall>,
}

impl WallFinder {
    /// How the defender, who is to move, holds the weak game, or `None` if they cannot. Any new
    /// walls are given to `sink`.
    pub(crate) fn guard(
        &mut self,
        engine: &mut WholeBoardEngine<'_>,
        position: WinQuestion,
        sink: WallSink<'_>,
    ) -> Decided<Option<Guard>> {
        let WinQuestion { attacker, defender, .. } = position;
        let sets = family::of(engine.board.sets_wanted(position), attacker, defender, UNLIMITED);
        self.guard_against(engine, attacker, &sets, sink)
    }

    /// Does as [`Self::guard`] does, for a position that is given by the attacker's family.
    fn guard_against(
        &mut self,
        engine: &mut WholeBoardEngine<'_>,
        attacker: u128,
        sets: &[u128],
        sink: WallSink<'_>,
    ) -> Decided<Option<Guard>> {
        engine.pacer.add(WORK_PER_SET * sets.len())?;
        let weights = CellWeights::<u128, MOST_CELLS>::new(sets);
        let mut list = Vec::new();

        let mut pairs = Vec::new();
        let add_pair = |pair| pairs.push(pair);
        // A reply after which pairs block every set needs no wall, and so is looked for first.
        if let Some(reply) = unlimited::find_guard(sets, &weights, &mut list, add_pair) {
            return Ok(Some(Guard { reply, pairs, wall: None }));
        }

        // Otherwise twins make the pairs, and the sets that are left must be a wall.
        for reply in weights.ranked(unlimited::replies(sets)) {
            engine.pacer.add(WORK_PER_SET * sets.len())?;
            let mut pairs = Vec::new();
            let unblocked = family::block(sets, reply, &mut list);
            let rest = family::without_twins(unblocked, |pair| pairs.push(pair));
            if let Some(wall) = self.wall(engine, attacker, rest, sink)? {
                return Ok(Some(Guard { reply, pairs, wall: Some(wall) }));
            }
        }
        Ok(None)
    }

    /// A wall whose family is `sets`, with the attacker to move, unless the attacker wins. An
    /// earlier wall serves if it differs only in its cells' names, and otherwise a new one goes to
    /// `sink`.
    fn wall(
        &mut self,
        engine: &mut WholeBoardEngine<'_>,
        attacker: u128,
        sets: &[u128],
        sink: WallSink<'_>,
    ) -> Decided<Option<WallUse>> {
        let labels = CanonicalLabels::<MOST_CELLS>::new(Families::weak(sets));
        let key = labels.key(Families::weak(sets));
        let cells_by_label: Vec<usize> = labels.cells().collect();
        if let Some(known) = self.known.get(&key) {
            let mut renaming: Vec<usize> =
                known.labels.iter().map(|&label| cells_by_label[usize::from(label)]).collect();
            if known.live.cells().eq(renaming.iter().copied()) {
                renaming.clear();
            }
            return Ok(Some(WallUse { number: known.number, renaming }));
        }
        if !engine.stops(sets)? {
            return Ok(None);
        }

        let live = family::union(sets);
        let answers = self.answers(engine, attacker, sets, sink)?;
        sink(Wall { attacker, live, answers })?;

        let number = self.known.len() + 1;
        let mut labels: Box<[u8]> = (0..cells_by_label.len() as u8).collect();
        labels.sort_unstable_by_key(|&label| cells_by_label[usize::from(label)]);
        self.known.insert(key, KnownWall { number, live, labels });
        Ok(Some(WallUse { number, renaming: Vec::new() }))
    }

    /// A guard for each attack on these `sets` that the checker cannot dismiss for itself, by
    /// domination or by the bound of Erdős and Selfridge. The defender must be able to stop the
    /// attacker, who is to move.
    fn answers(
        &mut self,
        engine: &mut WholeBoardEngine<'_>,
        attacker: u128,
        sets: &[u128],
        sink: WallSink<'_>,
    ) -> Decided<Vec<(u128, Guard)>> {
        let weights = CellWeights::<u128, MOST_CELLS>::new(sets);
        let mut list = Vec::new();
        let mut answers = Vec::new();
        let mut unanswered = weights.promising();
        for attack in weights.ranked(unanswered) {
            if !unanswered.meets(attack) || Families::weak(sets).is_dominated(attack) {
                continue;
            }
            let after = family::advance(sets, attack, UNLIMITED, &mut list);
            if CellWeights::<u128, MOST_CELLS>::new(after).is_safe() {
                continue;
            }
            let guard = self.guard_against(engine, attacker | attack, after, sink)?;
            let guard = guard.expect("the defender holds against every attack");
            // A guard with no wall also answers each attack that is on none of its cells.
            if guard.wall.is_none() {
                unanswered &= guard.reply | family::union(&guard.pairs);
            }
            answers.push((attack, guard));
        }
        Ok(answers)
    }
}
