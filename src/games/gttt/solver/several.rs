//! Turns of several stones, searched a stone at a time.
//!
//! Whatever answers one stone with one is left out: twins, pairs, double threats and the bound of
//! Erdős and Selfridge. These still hold, whoever places which stone:
//!
//! - A stone never hurts its owner. So a cell in no set need not be tried, a win of the strong game
//!   is one of the weak, and in the weak game a reply outside a win's zone does not stop it.
//! - A cell that is in all of another's sets is as good.
//! - The order of a turn's stones does not matter, unless one of them wins. So a player who cannot
//!   win in this turn, and must spoil some set before the next, may as well spoil it first.

use super::census::Census;
use super::family::{self, Families};
use super::searcher::{Agenda, Answer, Node, Packed, Searcher};
use crate::games::gttt::Pace;

/// The smallest set, if so many stones would finish it.
fn finishable<S: Packed>(sets: &[S], stones: u32) -> Option<S> {
    sets.iter().copied().min_by_key(|set| set.count()).filter(|set| set.count() <= stones)
}

impl<S: Packed, const N: usize, const W: usize> Searcher<'_, '_, S, N, W> {
    /// Whether the attacker wins, at any pace.
    pub(super) fn search(&mut self, sets: Families<'_, S>, node: Node, pace: Pace) -> Answer<S> {
        match pace {
            _ if sets.ours.is_empty() => Ok(None),
            Pace::ATTACK => self.strong_attack(sets, node),
            Pace::DEFENCE => self.strong_defence(sets, node),
            _ => self.several(sets, node, pace),
        }
    }

    fn several(&mut self, sets: Families<'_, S>, node: Node, pace: Pace) -> Answer<S> {
        self.meter.tick()?;
        let (movers, waiters) =
            if pace.is_ours { (sets.ours, sets.theirs) } else { (sets.theirs, sets.ours) };
        if let Some(set) = finishable(movers, pace.left) {
            return Ok(pace.is_ours.then_some(set));
        }
        self.remembered(sets, node, pace, |this| {
            let is_strong = !sets.theirs.is_empty();
            if is_strong
                && this.search(Families::weak(sets.ours), Node::within(node.moves), pace)?.is_none()
            {
                return Ok(None);
            }
            let (urgent, has_zones) =
                (finishable(waiters, pace.stones), !is_strong && !pace.is_ours);
            let census = Census::<S, N>::of_race(sets);
            let mut place =
                |cell, node| match urgent.is_none() && !has_zones && sets.is_dominated(cell) {
                    true => Ok((!pace.is_ours).then_some(S::NONE)),
                    false => this.placed(sets, node, pace, cell),
                };
            let (mut agenda, mut needed) =
                (Agenda::new(urgent.unwrap_or(census.cells)), urgent.unwrap_or(S::NONE));
            while let Some((cell, answer)) = agenda.next(node, &census, &mut place)? {
                match answer {
                    Some(zone) if pace.is_ours => return Ok(Some(zone | cell)),
                    None if !pace.is_ours => return Ok(None),
                    Some(zone) if has_zones => {
                        needed = needed | zone;
                        agenda.keep(zone);
                    }
                    _ => {}
                }
            }
            Ok((!pace.is_ours).then_some(needed))
        })
    }

    /// The answer after a stone on `cell`.
    fn placed(&mut self, sets: Families<'_, S>, node: Node, pace: Pace, cell: S) -> Answer<S> {
        let (child, next) = (if pace.is_ours { node.attacked() } else { node }, pace.next());
        self.with_lists(|this, [ours, theirs]| {
            let (ours, theirs) = match pace.is_ours {
                true => (
                    family::advance(sets.ours, cell, child.moves, ours),
                    family::block(sets.theirs, cell, theirs),
                ),
                false => (
                    family::block(sets.ours, cell, ours),
                    family::advance(sets.theirs, cell, next.replies(child.moves), theirs),
                ),
            };
            this.search(Families { ours, theirs }, child, next)
        })
    }
}
