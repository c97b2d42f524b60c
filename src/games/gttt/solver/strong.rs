//! The strong game, in which the defender can win too.
//!
//! An attacker who fails in the weak game fails here, so every node asks that first. Zones, twins
//! and weights prove nothing more than that, since a reply anywhere may start a counter-attack.
//! What still holds is that a stone never hurts its owner, so cells in no set need not be tried.

use super::family::{self, Census};
use super::searcher::{Agenda, Node, Packed, Searcher, Turn, UNLIMITED};
use crate::search::{Key, Stop};

/// The attacker's family, and the defender's.
#[derive(Clone, Copy)]
pub(super) struct Families<'a, S> {
    pub(super) ours: &'a [S],
    pub(super) theirs: &'a [S],
}

impl<S: Packed> Families<'_, S> {
    pub(super) fn key(self) -> Key {
        family::key(self.ours).then(0).with(family::key(self.theirs))
    }

    /// The nodes between two looks at the clock, since a node can cost the square of the sets.
    pub(super) fn period(self) -> u64 {
        let sets = (self.ours.len() + self.theirs.len()).max(1) as u64;
        ((1 << 26) / sets.pow(2)).clamp(1, 256).next_power_of_two()
    }

    pub(super) fn cells(self) -> S {
        family::union(self.ours) | family::union(self.theirs)
    }
}

impl<S: Packed, const N: usize, const W: usize> Searcher<'_, '_, S, N, W> {
    /// The attacker is to move.
    pub(super) fn strong_attack(
        &mut self,
        sets: Families<'_, S>,
        node: Node<S>,
    ) -> Result<bool, Stop> {
        self.meter.tick()?;
        if family::threats(sets.ours) != S::NONE {
            return Ok(true);
        }
        let threats = family::threats(sets.theirs);
        if node.moves <= 1 || threats.count() > 1 {
            return Ok(false);
        }
        if threats != S::NONE {
            return self.strong_move(sets, node, threats);
        }
        let fork = family::double_threat(sets.ours).is_some();
        if fork || node.moves == 2 {
            return Ok(fork);
        }
        let slot = self.look_up(Turn::StrongAttack, node, sets.cells(), || sets.key());
        if let Some(known) = slot.answer() {
            return Ok(known.is_some());
        }
        let zone = self.with_list(|this, copy| {
            copy.clear();
            copy.extend_from_slice(sets.ours);
            this.weak_attack(copy, node)
        })?;
        let Some(zone) = zone.filter(|_| !sets.theirs.is_empty()) else {
            return Ok(zone.is_some());
        };
        if (4..UNLIMITED / 2).contains(&node.moves) && self.wins_sooner(sets, node)? {
            return Ok(self.record(slot, Some(S::NONE)).is_some());
        }
        let mut census = Census::<S, N>::new(sets.ours);
        census.add(sets.theirs, false);
        let mut agenda = Agenda::new(census.undominated());
        while let Some((cell, may_wait)) =
            agenda.next(|cells| census.heaviest(cells & zone).or_else(|| census.heaviest(cells)))
        {
            match self.unless_busy(node.attacked(cell), true, may_wait, |this| {
                this.strong_move(sets, node, cell)
            })? {
                Some(true) => return Ok(self.record(slot, Some(S::NONE)).is_some()),
                Some(false) => {}
                None => agenda.put_off(cell),
            }
        }
        Ok(self.record(slot, None).is_some())
    }

    /// Most replies lose quickly, and a short win has a far smaller tree than a long one.
    fn wins_sooner(&mut self, sets: Families<'_, S>, node: Node<S>) -> Result<bool, Stop> {
        let moves = node.moves - 1;
        self.with_list(|this, ours| {
            family::within(sets.ours, moves, ours);
            this.with_list(|this, theirs| {
                family::within(sets.theirs, moves - 1, theirs);
                this.strong_attack(Families { ours, theirs }, Node { moves, ..node })
            })
        })
    }

    /// The defender is to move.
    pub(super) fn strong_defence(
        &mut self,
        sets: Families<'_, S>,
        node: Node<S>,
    ) -> Result<bool, Stop> {
        if family::threats(sets.theirs) != S::NONE {
            return Ok(false);
        }
        let threats = family::threats(sets.ours);
        if threats != S::NONE {
            return Ok(threats.count() > 1 || self.strong_reply(sets, node, threats)?);
        }
        if family::double_threat(sets.theirs).is_some() {
            return Ok(false);
        }
        let slot = self.look_up(Turn::StrongDefence, node, sets.cells(), || sets.key());
        if let Some(known) = slot.answer() {
            return Ok(known.is_some());
        }
        let zone = self.weak_defence(sets.ours, node)?;
        if zone.is_none() || sets.theirs.is_empty() {
            return Ok(zone.is_some());
        }
        let mut census = Census::<S, N>::new(sets.ours);
        census.add(sets.theirs, true);
        let mut agenda = Agenda::new(census.undominated());
        while let Some((cell, may_wait)) = agenda.next(|cells| census.heaviest(cells)) {
            match self.unless_busy(node.defended(cell), true, may_wait, |this| {
                this.strong_reply(sets, node, cell)
            })? {
                Some(false) => return Ok(self.record(slot, None).is_some()),
                Some(true) => {}
                None => agenda.put_off(cell),
            }
        }
        Ok(self.record(slot, Some(S::NONE)).is_some())
    }

    fn strong_move(&mut self, sets: Families<'_, S>, node: Node<S>, cell: S) -> Result<bool, Stop> {
        let child = node.attacked(cell);
        self.with_list(|this, ours| {
            family::advance(sets.ours, cell, child.moves, ours);
            this.with_list(|this, theirs| {
                family::block(sets.theirs, cell, theirs);
                this.strong_defence(Families { ours, theirs }, child)
            })
        })
    }

    fn strong_reply(
        &mut self,
        sets: Families<'_, S>,
        node: Node<S>,
        cell: S,
    ) -> Result<bool, Stop> {
        self.with_list(|this, ours| {
            family::block(sets.ours, cell, ours);
            this.with_list(|this, theirs| {
                // A win of the defender's matters only if it comes before the attacker's last move.
                family::advance(sets.theirs, cell, node.moves - 1, theirs);
                this.strong_attack(Families { ours, theirs }, node.defended(cell))
            })
        })
    }
}
