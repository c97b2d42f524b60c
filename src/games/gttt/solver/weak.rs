//! The weak game, in which the defender only blocks.
//!
//! A win comes with its *zone*: the cells that the attacker needs for it. A reply outside the zone
//! of another reply's refutation is refuted the same way, and so is never searched.

use super::census::Census;
use super::family::{self, Families};
use super::pairs::pair_up;
use super::searcher::{Agenda, Answer, Node, Packed, Searcher};
use super::tactics;
use crate::games::gttt::Pace;

/// With no more moves than this left, searching is quicker than looking for pairs.
const SHORT: u32 = 9;

impl<S: Packed, const N: usize, const W: usize> Searcher<'_, '_, S, N, W> {
    /// The attacker is to move.
    pub(super) fn weak_attack(&mut self, sets: &[S], node: Node) -> Answer<S> {
        if node.is_unlimited() {
            return self.with_list(|this, list| {
                this.long_attack(family::block(sets, S::NONE, list), node)
            });
        }
        self.meter.tick()?;
        let quick = tactics::win::<S, N>(sets, if node.moves > 3 { 2 } else { node.moves });
        if quick.is_some() || node.moves <= 3 {
            return Ok(quick);
        }
        let (census, families) = (Census::<S, N>::new(sets), Families::weak(sets));
        let mut agenda = Agenda::new(census.promising());
        if agenda.is_empty() {
            return Ok(None);
        }
        self.remembered(families, node, Pace::ATTACK, |this| {
            if node.moves > SHORT && pair_up::<S, N>(sets, &mut drop) {
                return Ok(None);
            }
            this.with_list(|this, list| {
                let mut attack = |cell, child: Node| match families.is_dominated(cell) {
                    true => Ok(None),
                    false => {
                        this.weak_defence(family::advance(sets, cell, child.moves, list), child)
                    }
                };
                while let Some((cell, answer)) =
                    agenda.next(node.attacked(), &census, &mut attack)?
                {
                    if let Some(zone) = answer {
                        return Ok(Some(zone | cell));
                    }
                }
                Ok(None)
            })
        })
    }

    /// The defender is to move.
    pub(super) fn weak_defence(&mut self, sets: &[S], node: Node) -> Answer<S> {
        if node.is_unlimited() {
            return self.long_defence(sets, node, &mut !S::NONE);
        }
        let threats = family::threats(sets);
        if threats.without_first() != S::NONE {
            return Ok(Some(S::of(threats.cells().take(2))));
        } else if threats != S::NONE {
            return Ok(self.weak_reply(sets, node, threats)?.map(|zone| zone | threats));
        }
        let census = Census::<S, N>::new(sets);
        if census.is_safe() {
            return Ok(None);
        }
        self.remembered(Families::weak(sets), node, Pace::DEFENCE, |this| {
            this.weak_replies(sets, node, &census, census.cells)
        })
    }

    /// Tries those of the `replies` that are in the zones of all before them.
    #[inline]
    pub(super) fn weak_replies(
        &mut self,
        sets: &[S],
        node: Node,
        census: &Census<S, N>,
        replies: S,
    ) -> Answer<S> {
        let (mut agenda, mut needed) = (Agenda::new(replies), S::NONE);
        while let Some((_, answer)) =
            agenda.next(node, census, |cell, child| self.weak_reply(sets, child, cell))?
        {
            let Some(zone) = answer else { return Ok(None) };
            needed = needed | zone;
            agenda.keep(zone);
        }
        Ok(Some(needed))
    }

    #[inline]
    fn weak_reply(&mut self, sets: &[S], node: Node, cell: S) -> Answer<S> {
        self.with_list(|this, list| this.weak_attack(family::block(sets, cell, list), node))
    }
}
