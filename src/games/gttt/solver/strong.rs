//! The strong game, in which the defender can win too.
//!
//! An attacker who fails in the weak game fails here, so every node asks that. Zones, twins and
//! weights prove nothing more than that, since a reply anywhere may start a counter-attack. What
//! still holds is that a stone never hurts its owner, so cells in no set need not be tried.

use super::census::Census;
use super::family::{self, Families};
use super::searcher::{Agenda, Answer, Halt, Node, Packed, Searcher};
use super::tactics;
use crate::games::gttt::Pace;

impl<S: Packed, const N: usize, const W: usize> Searcher<'_, '_, S, N, W> {
    /// The attacker is to move.
    pub(super) fn strong_attack(&mut self, sets: Families<'_, S>, node: Node) -> Answer<S> {
        if sets.theirs.is_empty() {
            return self.weak_attack(sets.ours, node);
        }
        self.meter.tick()?;
        let threats = family::threats(sets.theirs);
        let quick =
            tactics::win::<S, N>(sets.ours, if threats == S::NONE { node.moves.min(2) } else { 1 });
        if quick.is_some() || node.moves <= 1 || threats.without_first() != S::NONE {
            return Ok(quick);
        } else if threats != S::NONE {
            return self.strong_move(sets, node.attacked(), threats);
        } else if node.moves == 2 {
            return Ok(None);
        }
        self.remembered(sets, node, Pace::ATTACK, |this| {
            let cells = match node.moves {
                3 => tactics::keys::<S, N>(sets.ours),
                moves => {
                    sets.cells().when(this.weak_attack(sets.ours, Node::within(moves))?.is_some())
                }
            };
            if cells == S::NONE {
                return Ok(None);
            }
            let (mut agenda, census) =
                (Agenda::new(cells), Census::<S, N>::of_race(Families::weak(sets.ours)));
            let mut attack = |cell, child| {
                if sets.is_dominated(cell) { Ok(None) } else { this.strong_move(sets, child, cell) }
            };
            while let Some((_, answer)) = agenda.next(node.attacked(), &census, &mut attack)? {
                if answer.is_some() {
                    return Ok(answer);
                }
            }
            Ok(None)
        })
    }

    /// The defender is to move.
    pub(super) fn strong_defence(&mut self, sets: Families<'_, S>, node: Node) -> Answer<S> {
        if sets.theirs.is_empty() {
            return self.weak_defence(sets.ours, node);
        }
        let threats = family::threats(sets.ours);
        if tactics::win::<S, N>(sets.theirs, if threats == S::NONE { 2 } else { 1 }).is_some() {
            return Ok(None);
        } else if threats.without_first() != S::NONE {
            return Ok(Some(threats));
        } else if threats != S::NONE {
            return self.strong_reply(sets, node, threats);
        }
        self.remembered(sets, node, Pace::DEFENCE, |this| {
            // A counter-threat uses up one of the attacker's moves, and so is the cheapest way to
            // hold.
            let is_pair =
                |set: &&S| !node.is_unlimited() && set.without_first().without_first() == S::NONE;
            let forcing = sets.theirs.iter().filter(is_pair).fold(S::NONE, |all, &set| all | set);
            let holds = this.any_holds(sets, node, forcing)?
                || this.weak_defence(sets.ours, Node::within(node.moves))?.is_none()
                || this.any_holds(sets, node, sets.cells() & !forcing)?;
            Ok((!holds).then_some(S::NONE))
        })
    }

    fn any_holds(&mut self, sets: Families<'_, S>, node: Node, replies: S) -> Result<bool, Halt> {
        if replies == S::NONE {
            return Ok(false);
        }
        let (mut agenda, census) = (Agenda::new(replies), Census::<S, N>::of_race(sets));
        let mut reply = |cell, child| {
            if sets.is_dominated(cell) {
                Ok(Some(cell))
            } else {
                self.strong_reply(sets, child, cell)
            }
        };
        while let Some((_, answer)) = agenda.next(node, &census, &mut reply)? {
            if answer.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn strong_move(&mut self, sets: Families<'_, S>, child: Node, cell: S) -> Answer<S> {
        self.with_lists(|this, [ours, theirs]| {
            let ours = family::advance(sets.ours, cell, child.moves, ours);
            this.strong_defence(
                Families { ours, theirs: family::block(sets.theirs, cell, theirs) },
                child,
            )
        })
    }

    fn strong_reply(&mut self, sets: Families<'_, S>, node: Node, cell: S) -> Answer<S> {
        self.with_lists(|this, [ours, theirs]| {
            // A win of the defender's matters only if it comes before the attacker's last move.
            let theirs = family::advance(sets.theirs, cell, node.moves - 1, theirs);
            this.strong_attack(
                Families { ours: family::block(sets.ours, cell, ours), theirs },
                node,
            )
        })
    }
}
