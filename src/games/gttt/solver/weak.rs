//! The weak game, in which the defender only blocks.
//!
//! A win comes with its *zone*: the cells that the attacker needs for it. A reply outside the zone
//! of another reply's refutation is refuted the same way, and so is never searched.

use super::family::{self, Census, WHOLE};
use super::pairs::pair_up;
use super::searcher::{Agenda, Node, Packed, Searcher, Turn};
use crate::search::Stop;

/// Steps that a node may spend looking for a pairing.
const PAIRING_STEPS: u32 = 200;
/// With no more moves than this left, searching is quicker than looking for one.
const SHORT: u32 = 9;

impl<S: Packed, const N: usize, const W: usize> Searcher<'_, '_, S, N, W> {
    /// The attacker is to move. `sets` may be cut down, to a family with the same answer.
    pub(super) fn weak_attack(
        &mut self,
        sets: &mut Vec<S>,
        node: Node<S>,
    ) -> Result<Option<S>, Stop> {
        self.meter.tick()?;
        if let Some(cell) = family::threats(sets).cells().next() {
            return Ok(Some(S::one(cell)));
        }
        let fork = family::double_threat(sets);
        if fork.is_some() || node.moves <= 2 {
            return Ok(fork);
        }
        // The defender can answer one twin with the other, so the sets through them are lost.
        let census = loop {
            let census = Census::<S, N>::new(sets);
            match census.twins() {
                twins if twins == S::NONE => break census,
                twins => sets.retain(|set| !set.meets(twins)),
            }
        };
        // Erdős and Selfridge: a defender to move holds if the sets weigh less than one whole.
        let most = census.heaviest(census.cells).map_or(0, |cell| census.weights[cell]);
        if census.total + most < WHOLE {
            return Ok(None);
        }
        let mut slot = self.look_up(Turn::WeakAttack, node, census.cells, || family::key(sets));
        if let Some(known) = slot.answer() {
            return Ok(known);
        }
        if node.moves > SHORT && pair_up::<S, N>(sets, PAIRING_STEPS, &mut drop) {
            slot.at_any_length();
            return Ok(self.record(slot, None));
        }
        let promising = census
            .undominated()
            .cells()
            .filter(|&cell| census.total + census.weights[cell] >= WHOLE);
        let mut agenda = Agenda::new(S::of(promising));
        let answer = self.with_list(|this, next| {
            while let Some((cell, may_wait)) = agenda.next(|cells| census.heaviest(cells)) {
                let child = node.attacked(cell);
                family::advance(sets, cell, child.moves, next);
                match this
                    .unless_busy(child, false, may_wait, |this| this.weak_defence(next, child))?
                {
                    Some(Some(zone)) => return Ok(Some(zone | cell)),
                    Some(None) => {}
                    None => agenda.put_off(cell),
                }
            }
            Ok(None)
        })?;
        Ok(self.record(slot, answer))
    }

    /// The defender is to move.
    pub(super) fn weak_defence(&mut self, sets: &[S], node: Node<S>) -> Result<Option<S>, Stop> {
        let threats = family::threats(sets);
        match threats.count() {
            0 => {}
            1 => return Ok(self.weak_reply(sets, node, threats)?.map(|zone| zone | threats)),
            _ => return Ok(Some(S::of(threats.cells().take(2)))),
        }
        let census = Census::<S, N>::new(sets);
        if census.total < WHOLE {
            return Ok(None);
        }
        let slot = self.look_up(Turn::WeakDefence, node, census.cells, || family::key(sets));
        if let Some(known) = slot.answer() {
            return Ok(known);
        }
        let (mut agenda, mut needed) = (Agenda::new(census.cells), S::NONE);
        while let Some((cell, may_wait)) = agenda.next(|cells| census.heaviest(cells)) {
            match self.unless_busy(node.defended(cell), false, may_wait, |this| {
                this.weak_reply(sets, node, cell)
            })? {
                Some(Some(zone)) => {
                    needed = needed | zone;
                    agenda.keep(zone);
                }
                Some(None) => return Ok(self.record(slot, None)),
                None => agenda.put_off(cell),
            }
        }
        Ok(self.record(slot, Some(needed)))
    }

    fn weak_reply(&mut self, sets: &[S], node: Node<S>, cell: S) -> Result<Option<S>, Stop> {
        self.with_list(|this, next| {
            family::block(sets, cell, next);
            this.weak_attack(next, node.defended(cell))
        })
    }
}
