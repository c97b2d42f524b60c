//! Makes a new lemma from those that fit after a move.
//!
//! Some lemmas *cover* a position if they fit it, and no empty cell is in all their envelopes. Whatever the
//! defender plays there, one of them still fits.

use super::frame::Position;
use super::library::{Lemma, Library, PlacedLemma};
use crate::search::{Bits, Wide};

/// A stone that a lemma needs narrows its use about as much as this many cells of its envelope do.
const COST_OF_A_STONE: u32 = 8;

impl Library {
    /// Some lemmas that cover `position`, which the library must be able to do. They are chosen to need few
    /// stones and cells in all, and to reuse those of `needed`.
    pub(super) fn cover(&self, position: Position, mut needed: Wide) -> Vec<PlacedLemma> {
        let mut candidates = self.fitting(position, 0);
        let mut chosen = Vec::new();
        let mut replies = position.empty();
        let mut envelope = position.stones;
        while replies != Wide::NONE || chosen.is_empty() {
            candidates.sort_by_cached_key(|lemma| {
                let new_cells = (lemma.envelope & !envelope).count();
                let new_stones = (lemma.stones & !needed).count();
                (new_cells + COST_OF_A_STONE * new_stones, (lemma.envelope & replies).count())
            });
            // The reply that is dearest to answer is answered first, since that may answer others too.
            let mut unanswered = replies;
            let dearest = candidates.iter().find(|lemma| {
                unanswered = unanswered & lemma.envelope;
                unanswered == Wide::NONE
            });
            let lemma = *dearest.expect("the position is covered");

            replies = replies & lemma.envelope;
            envelope = envelope | lemma.envelope;
            needed = needed | lemma.stones;
            chosen.push(lemma);
            candidates.retain(|lemma| replies.meets(!lemma.envelope));
        }
        chosen
    }

    /// Adds the lemma that the attacker wins `position` by a stone on `first`. The library must be able to
    /// cover the position after that move, and the attacker must have a stone before it.
    pub(super) fn combine(&mut self, position: Position, first: usize) {
        let new_stone = Wide::one(first);
        let cover = self.cover(position.after_attack(new_stone), new_stone);
        let mut stones = Wide::NONE;
        let mut envelope = new_stone;
        let mut in_every_envelope = !Wide::NONE;
        let mut later_moves = 0;
        for lemma in &cover {
            stones = stones | lemma.stones;
            envelope = envelope | lemma.envelope;
            in_every_envelope = in_every_envelope & lemma.envelope;
            later_moves = later_moves.max(self.lemmas[lemma.source.index].moves);
        }

        // A reply in every envelope would spoil them all, so the attacker must have those cells too.
        stones = (stones | in_every_envelope) & !new_stone;
        if stones == Wide::NONE {
            // A lemma is looked up by its stones, and stays true if it asks for one that it does not use.
            stones = Wide::one(position.stones.first());
        }
        let next = cover.iter().map(|lemma| lemma.source).collect();
        self.add(Lemma {
            stones,
            envelope: envelope | stones,
            first,
            moves: later_moves + 1,
            next,
        });
    }
}
