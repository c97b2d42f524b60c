//! Wins in which every move is a threat, so that the defender never has a choice.
//!
//! A *threat* is a set of one cell, and a *fork* is a move that makes two. Such a win may be long, and
//! yet it is quick to find. This search gives up early, so finding none proves nothing.

use super::Win;
use crate::hypergraph::solver::tree_search::family::{self, Families, has_several};
use crate::hypergraph::solver::tree_search::{TableBits, TreeSearcher, UNLIMITED};
use crate::search::Stopped;

/// The most threats that are tried in one search.
const MOST_TRIES: usize = 300;

/// So many tries cost about as much as one node of the other searches, with which this shares the time.
const TRIES_PER_NODE: usize = 8;

/// A set with more cells than this seldom has a part in such a win, and is left out.
const LARGEST_SET: u32 = 5;

impl<S: TableBits, const N: usize, const W: usize> TreeSearcher<'_, '_, S, N, W> {
    /// A win by threats for the attacker, who is to move and has no threat yet.
    pub(super) fn win_by_threats(
        &mut self,
        sets: Families<'_, S>,
    ) -> Result<Option<Win<S>>, Stopped> {
        self.with_lists(|this, our_list, tried| {
            let ours = family::within(sets.ours, LARGEST_SET, our_list);
            tried.clear();
            this.follow_threats(Families { ours, ..sets }, S::NONE, tried)
        })
    }

    /// Goes on after the attacker's stones on `played`. The same stones in another order mostly force the
    /// same replies, so each set of them is `tried` only once.
    fn follow_threats(
        &mut self,
        sets: Families<'_, S>,
        played: S,
        tried: &mut Vec<S>,
    ) -> Result<Option<Win<S>>, Stopped> {
        if tried.len().is_multiple_of(TRIES_PER_NODE) {
            self.meter.tick()?;
        }

        // Step 1. One stone cannot block two threats of the defender's, and must block one.
        let their_threats = family::threats(sets.theirs);
        if has_several(their_threats) {
            return Ok(None);
        }
        let allowed = if their_threats == S::NONE { !S::NONE } else { their_threats };

        // Step 2. A stone in a set of two cells makes a threat, and one in two such sets is a fork.
        let pairs = sets.ours.iter().copied().filter(|set| set.count() == 2);
        let mut in_one_pair = S::NONE;
        for pair in pairs.clone() {
            if let Some(first) = (in_one_pair & pair & allowed).cells().next().map(S::one) {
                let through = pairs.filter(|pair| pair.meets(first)).take(2);
                return Ok(Some(Win {
                    zone: through.fold(S::NONE, |zone, pair| zone | pair),
                    first,
                }));
            }
            in_one_pair = in_one_pair | pair;
        }

        // Step 3. Try each threat. The defender must take the other cell of its set.
        for pair in pairs {
            for first in (pair & allowed).cells().map(S::one) {
                if tried.len() >= MOST_TRIES || tried.contains(&(played | first)) {
                    continue;
                }
                tried.push(played | first);
                if let Some(rest) = self.after_threat(sets, first, pair ^ first, played, tried)? {
                    return Ok(Some(Win { zone: rest.zone | pair, first }));
                }
            }
        }
        Ok(None)
    }

    /// Goes on after the attacker's stone on `attack`, and the defender's on `reply`.
    fn after_threat(
        &mut self,
        sets: Families<'_, S>,
        attack: S,
        reply: S,
        played: S,
        tried: &mut Vec<S>,
    ) -> Result<Option<Win<S>>, Stopped> {
        self.with_lists(|this, our_list, their_list| {
            let (ours, theirs) = this.with_list(|_, list| {
                let ours = family::advance(
                    family::block(sets.ours, reply, list),
                    attack,
                    UNLIMITED,
                    our_list,
                );
                let unblocked = family::block(sets.theirs, attack, list);
                (ours, family::advance(unblocked, reply, UNLIMITED, their_list))
            });
            this.follow_threats(Families { ours, theirs }, played | attack, tried)
        })
    }
}
