//! The claims of a record that its pictures can show.
//!
//! Some facts are *drawn*: after `expect threats [c3]`, a figure of that position marks `c3`. An
//! *illustration* is such a fact with its value, from a `show` or from a claim that holds.

use rustc_hash::FxHashMap;

use super::{Context, DIALECTS, Depth, GameKind, Limits, Observation, Observer, Position, record};
use crate::draw::Picture;
use crate::model::Illustration;
use crate::search::Key;
use crate::syntax::Header;
use crate::text::{Chunk, Folded};

/// The most positions of one record that are illustrated, which is more than any figure shows.
const MOST_POSITIONS: usize = 10_000;

/// The illustrations of each position of a record, in any of its lines.
#[derive(Default)]
pub(crate) struct Illustrations(FxHashMap<Key, Vec<Illustration>>);

impl Illustrations {
    /// Plays a record, and works out only its drawn facts. Errors are left for whoever checks it.
    pub(crate) fn of(chunk: &Chunk, limits: &Limits) -> Self {
        let mut found = Self::default();
        let header = Header::parse(&Folded::new(&chunk.text), &DIALECTS);
        if header.is_ok_and(|header| (GameKind::of(header.dialect).has_drawn_facts)()) {
            record::play(chunk, Context::new(limits, Depth::Moves).watched_by(&mut found));
        }
        found
    }

    /// Draws a position of the record, with what the record claims or shows of it.
    pub(crate) fn picture(&self, position: &dyn Position) -> Picture {
        let mut picture = position.picture();
        self.add_to(&mut picture, position);
        picture
    }

    /// Adds what the record claims or shows of a position to a picture of it.
    pub(crate) fn add_to(&self, picture: &mut Picture, position: &dyn Position) {
        // A key takes a walk over the board, which most records can be spared.
        if self.0.is_empty() {
            return;
        }
        for illustration in self.0.get(&position.key()).into_iter().flatten() {
            position.illustrate(picture, illustration);
        }
    }
}

impl Observer for Illustrations {
    fn note(&mut self, note: Observation<'_>) {
        if let Observation::Illustrated(position, illustration) = note
            && self.0.len() < MOST_POSITIONS
        {
            let known = self.0.entry(position.key()).or_default();
            known.retain(|earlier| earlier.fact != illustration.fact);
            known.push(illustration);
        }
    }

    fn wants_illustrations(&self) -> bool {
        true
    }
}
