//! Wins of the weak game, kept so that each serves in every position that has what it needs.
//!
//! A *lemma* says that the attacker, who is to move, wins if they have certain stones and the defender has
//! none in a certain *zone*. No other stone matters, so one lemma stands for very many positions. Stones are
//! counted from the *root*, which is the position where the search began.

use std::sync::{PoisonError, RwLock};

use super::{Position, Win};
use crate::hypergraph::solver::tree_search::TableBits;

/// Every lemma is tried in every new position, so only this many of the latest are kept.
const MOST_LEMMAS: usize = 1 << 15;

#[derive(Clone, Copy)]
struct Lemma<S> {
    stones: S,
    win: Win<S>,
}

/// The lemmas of one root.
pub(super) struct Lemmas<S> {
    /// The attacker's sets at the root.
    root: Vec<S>,
    all: RwLock<Vec<Lemma<S>>>,
}

impl<S> Default for Lemmas<S> {
    fn default() -> Self {
        Self { root: Vec::new(), all: RwLock::default() }
    }
}

impl<S: TableBits> Lemmas<S> {
    /// Gets ready for a search in which the attacker starts with the sets `root`.
    pub(super) fn start(&mut self, root: &[S]) {
        if self.root != root {
            *self = Self { root: root.to_vec(), all: RwLock::default() };
        }
    }

    /// Keeps the attacker's `win` of `position`, if the defender only blocks there.
    pub(super) fn add(&self, position: Position<'_, S>, win: Win<S>) {
        if !position.is_weak() {
            return;
        }
        // The win can complete only a set that lies in its zone and the attacker's stones.
        let available = win.zone | position.attacker;
        let usable = self.root.iter().filter(|set| !set.meets(!available));
        let used = usable.fold(S::NONE, |used, &set| used | set);
        let lemma = Lemma { stones: used & position.attacker, win };

        let mut all = self.all.write().unwrap_or_else(PoisonError::into_inner);
        if all.len() == MOST_LEMMAS {
            all.drain(..MOST_LEMMAS / 2);
        }
        all.push(lemma);
    }

    /// The wins that the attacker would have in `position` if they were to move. There are none where the
    /// defender can win too.
    pub(super) fn serving(&self, position: Position<'_, S>) -> Vec<Win<S>> {
        if !position.is_weak() {
            return Vec::new();
        }
        let Position { attacker, defender, .. } = position;
        let all = self.all.read().unwrap_or_else(PoisonError::into_inner);
        let serves =
            |lemma: &&Lemma<S>| (lemma.stones & !attacker) | (lemma.win.zone & defender) == S::NONE;
        let here = |lemma: &Lemma<S>| Win {
            zone: lemma.win.zone & !attacker,
            first: lemma.win.first & !attacker,
        };
        all.iter().filter(serves).map(here).collect()
    }
}
