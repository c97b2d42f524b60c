//! The weak game with no limit on moves, which is how most draws are shown.
//!
//! A line ends when a reply and some pairs block every set. That *guard* also answers each other
//! attack that is on none of its cells, and so those are never searched.

use super::census::Census;
use super::family::{self, Families};
use super::pairs::pair_up;
use super::searcher::{Agenda, Answer, Node, Packed, Searcher, UNLIMITED};
use super::tactics;
use crate::games::gttt::Pace;

/// So many of the likeliest replies are tried with pairs, before any is searched.
const GUARDED: usize = 6;

/// The replies that are worth trying: the block of a threat, or else any.
pub(super) fn replies<S: Packed>(sets: &[S]) -> S {
    Some(family::threats(sets))
        .filter(|&threats| threats != S::NONE)
        .unwrap_or_else(|| family::union(sets))
}

/// A reply after which pairs block every set. They are given to `found`.
pub(super) fn guard<S: Packed, const N: usize>(
    sets: &[S],
    census: &Census<S, N>,
    list: &mut Vec<S>,
    mut found: impl FnMut(S),
) -> Option<S> {
    let mut likeliest = census.ranked(replies(sets)).take(GUARDED);
    likeliest.find(|&reply| pair_up::<S, N>(family::block(sets, reply, list), &mut found))
}

impl<S: Packed, const N: usize, const W: usize> Searcher<'_, '_, S, N, W> {
    /// The attacker is to move.
    pub(super) fn long_attack(&mut self, sets: &mut [S], node: Node) -> Answer<S> {
        self.meter.tick()?;
        if let Some(zone) = tactics::win::<S, N>(sets, 3) {
            return Ok(Some(zone));
        }
        let sets = &*family::without_twins(sets, drop);
        let (census, families) = (Census::<S, N>::new(sets), Families::weak(sets));
        let mut agenda = Agenda::new(census.promising());
        if agenda.is_empty() {
            return Ok(None);
        }
        self.remembered(families, node, Pace::ATTACK, |this| {
            this.with_list(|this, list| {
                loop {
                    let mut guard = !S::NONE;
                    let attack = |cell, child| match families.is_dominated(cell) {
                        true => Ok(None),
                        false => this.long_defence(
                            family::advance(sets, cell, UNLIMITED, list),
                            child,
                            &mut guard,
                        ),
                    };
                    match agenda.next(node, &census, attack)? {
                        Some((cell, Some(zone))) => return Ok(Some(zone | cell)),
                        Some((_, None)) => agenda.keep(guard),
                        None => return Ok(None),
                    }
                }
            })
        })
    }

    /// The defender is to move. If a guard holds, `cells` become its cells.
    pub(super) fn long_defence(&mut self, sets: &[S], node: Node, cells: &mut S) -> Answer<S> {
        self.meter.tick()?;
        let threats = family::threats(sets);
        if threats.without_first() != S::NONE {
            return Ok(Some(S::of(threats.cells().take(2))));
        }
        let census = Census::<S, N>::new(sets);
        if census.is_safe() {
            return Ok(None);
        }
        self.remembered(Families::weak(sets), node, Pace::DEFENCE, |this| {
            let mut paired = S::NONE;
            match this
                .with_list(|_, list| guard(sets, &census, list, |pair| paired = paired | pair))
            {
                Some(reply) => *cells = reply | paired,
                None => {
                    return Ok(this
                        .weak_replies(sets, node, &census, replies(sets))?
                        .map(|zone| zone | threats));
                }
            }
            Ok(None)
        })
    }
}
