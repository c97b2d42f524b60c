//! The wins that are looked for in every new position, since they cost little to find.
//!
//! A *set* is the empty cells of a placement that is still open to a player, and a *threat* is a set of
//! one cell. A win's *zone* is the cells that it uses.

use super::{Position, ProofGraph, Win};
use crate::hypergraph::TurnState;
use crate::hypergraph::solver::tree_search::family::{self, Families};
use crate::hypergraph::solver::tree_search::{TableBits, TreeSearcher};
use crate::search::Stopped;

/// A win of at most this many moves is never missed in a new position.
const QUICK_MOVES: u32 = 3;

impl<S: TableBits, const N: usize, const W: usize> TreeSearcher<'_, '_, S, N, W> {
    /// Those of the defender's `replies` against which a win is known or is quick to find, each with that
    /// win. In the weak game a reply is left out if the win against an earlier one beats it too.
    pub(super) fn refuted_replies(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
        mut replies: S,
    ) -> Result<Vec<(S, Win<S>)>, Stopped> {
        let mut refuted = Vec::new();

        // A lemma beats every reply outside its zone. Each next one is that which leaves the fewest.
        let known = graph.lemmas.serving(position);
        while let Some(&win) =
            known.iter().min_by_key(|win| ((replies & win.zone).count(), win.zone.count()))
            && let Some(reply) = (replies & !win.zone).cells().next()
        {
            refuted.push((S::one(reply), win));
            replies = replies & win.zone;
        }

        let mut zones = Vec::new();
        while let Some(reply) = replies.cells().next().map(S::one) {
            replies = replies ^ reply;
            let win = self.with_lists(|this, our_list, their_list| {
                let after = position.after(reply, our_list, their_list);
                match this.repeated_win(after, &zones)? {
                    Some(win) => Ok(Some(win)),
                    None => {
                        let win = this.quick_win(graph, after)?;
                        zones.extend(win.map(|win| win.zone));
                        Ok(win)
                    }
                }
            })?;
            let Some(win) = win else { continue };
            refuted.push((reply, win));
            if position.is_weak() {
                replies = replies & win.zone;
            }
        }
        Ok(refuted)
    }

    /// A win by threats within one of the `zones` of the wins against other replies. In the strong game a
    /// reply outside a zone may yet spoil its win, but seldom does, and so few sets are quick to search.
    fn repeated_win(
        &mut self,
        position: Position<'_, S>,
        zones: &[S],
    ) -> Result<Option<Win<S>>, Stopped> {
        let sets = position.sets;
        if position.is_weak() || family::threats(sets.ours) != S::NONE {
            return Ok(None);
        }
        for &zone in zones.iter().filter(|zone| !zone.meets(position.defender)) {
            let win = self.with_list(|this, list| {
                this.win_by_threats(Families {
                    ours: family::block(sets.ours, !zone, list),
                    ..sets
                })
            })?;
            if win.is_some() {
                return Ok(win);
            }
        }
        Ok(None)
    }

    /// A win by the attacker, who is to move, that is short or has only threats. It becomes a lemma.
    pub(super) fn quick_win(
        &mut self,
        graph: &ProofGraph<S>,
        position: Position<'_, S>,
    ) -> Result<Option<Win<S>>, Stopped> {
        let mut win = self.win_within(position.sets, QUICK_MOVES)?;
        if win.is_none() {
            win = self.win_by_threats(position.sets)?;
        }
        // One more move is cheap to search, unless the defender has time for a set of their own.
        if win.is_none() && position.sets.theirs.iter().all(|set| set.count() > QUICK_MOVES) {
            win = self.win_within(position.sets, QUICK_MOVES + 1)?;
        }
        if let Some(win) = win {
            graph.lemmas.add(position, win);
        }
        Ok(win)
    }

    /// A win within `moves` by the attacker, who is to move. Its first move is not known.
    fn win_within(&mut self, sets: Families<'_, S>, moves: u32) -> Result<Option<Win<S>>, Stopped> {
        let zone = self.with_lists(|this, our_list, their_list| {
            let ours = family::within(sets.ours, moves, our_list);
            let theirs = family::within(sets.theirs, moves - 1, their_list);
            this.ask(Families { ours, theirs }, moves, TurnState::ATTACK)
        })?;
        Ok(zone.map(|zone| Win { zone, first: S::NONE }))
    }
}
