//! Turns of several stones, searched a stone at a time.
//!
//! Whatever answers one stone with one is left out: twins, pairs, double threats and the bound of
//! Erdős and Selfridge. These still hold, whoever places which stone:
//!
//! - A stone never hurts its owner. So a cell in no set need not be tried, a win of the strong game
//!   is one of the weak, and in the weak game a reply outside a win's zone does not stop it.
//! - A cell that is in all of another's sets is as good: swap the two for the rest of the game.
//! - The order of a turn's stones does not matter, unless one of them wins. So a player who cannot
//!   win in this turn, and must spoil some set before the next, may as well spoil it first.

use super::family::{self, Census};
use super::searcher::{Agenda, Node, Packed, Searcher, Turn};
use super::strong::Families;
use crate::games::gttt::Pace;
use crate::search::Stop;

/// The smallest set, if so many stones would finish it.
fn finishable<S: Packed>(sets: &[S], stones: u32) -> Option<S> {
    sets.iter().copied().min_by_key(|set| set.count()).filter(|set| set.count() <= stones)
}

impl<S: Packed, const N: usize, const W: usize> Searcher<'_, '_, S, N, W> {
    /// Whether the attacker wins, at any pace. If the defender has no sets, a win comes with its zone.
    /// Each family must hold only sets that its player has time to finish, and no empty one.
    pub(super) fn ask(
        &mut self,
        sets: Families<'_, S>,
        node: Node<S>,
        pace: Pace,
    ) -> Result<Option<S>, Stop> {
        match (pace.is_ours, sets.theirs.is_empty()) {
            _ if sets.ours.is_empty() => Ok(None),
            _ if !pace.is_plain() => self.several(sets, node, pace),
            (true, true) => self.with_list(|this, copy| {
                sets.ours.clone_into(copy);
                this.weak_attack(copy, node)
            }),
            (false, true) => self.weak_defence(sets.ours, node),
            (true, false) => Ok(self.strong_attack(sets, node)?.then_some(S::NONE)),
            (false, false) => Ok(self.strong_defence(sets, node)?.then_some(S::NONE)),
        }
    }

    fn several(
        &mut self,
        sets: Families<'_, S>,
        node: Node<S>,
        pace: Pace,
    ) -> Result<Option<S>, Stop> {
        self.meter.tick()?;
        let (movers, waiters) =
            if pace.is_ours { (sets.ours, sets.theirs) } else { (sets.theirs, sets.ours) };
        if let Some(set) = finishable(movers, pace.left) {
            return Ok(pace.is_ours.then_some(set));
        }
        let is_strong = !sets.theirs.is_empty();
        let slot = self.look_up(Turn::Several(pace, is_strong), node, sets.cells(), || sets.key());
        if let Some(known) = slot.answer() {
            return Ok(known);
        }
        if is_strong && self.ask(Families { theirs: &[], ..sets }, node, pace)?.is_none() {
            return Ok(self.record(slot, None));
        }
        let mut census = Census::<S, N>::new(sets.ours);
        census.add(sets.theirs, true);
        let (urgent, has_zones) = (finishable(waiters, pace.stones), !is_strong && !pace.is_ours);
        let mut agenda = Agenda::new(
            urgent.unwrap_or_else(|| if has_zones { census.cells } else { census.undominated() }),
        );
        let mut needed = urgent.unwrap_or(S::NONE);
        while let Some((cell, may_wait)) = agenda.next(|cells| census.heaviest(cells)) {
            let child = if pace.is_ours { node.attacked(cell) } else { node.defended(cell) };
            match self.unless_busy(child, is_strong, may_wait, |this| {
                this.placed(sets, child, pace, cell)
            })? {
                None => agenda.put_off(cell),
                Some(Some(zone)) if pace.is_ours => return Ok(self.record(slot, Some(zone | cell))),
                Some(None) if !pace.is_ours => return Ok(self.record(slot, None)),
                Some(Some(zone)) if has_zones => {
                    needed = needed | zone;
                    agenda.keep(zone);
                }
                Some(_) => {}
            }
        }
        Ok(self.record(slot, (!pace.is_ours).then_some(needed)))
    }

    /// The answer for the `child` that a stone on `cell` gives.
    fn placed(
        &mut self,
        sets: Families<'_, S>,
        child: Node<S>,
        pace: Pace,
        cell: S,
    ) -> Result<Option<S>, Stop> {
        self.with_list(|this, ours| {
            this.with_list(|this, theirs| {
                if pace.is_ours {
                    family::advance(sets.ours, cell, child.moves, ours);
                    family::block(sets.theirs, cell, theirs);
                } else {
                    family::block(sets.ours, cell, ours);
                    family::advance(sets.theirs, cell, pace.next().replies(child.moves), theirs);
                }
                this.ask(Families { ours, theirs }, child, pace.next())
            })
        })
    }
}
