//! Writes the lemmas of a win as the entries of a proof by zones.
//!
//! A lemma allows the attacker more stones in its envelope, but an entry says just which cells are theirs
//! and which are empty. So a lemma becomes one entry for each set of stones with which the win reaches it.
//! On the infinite board an entry can be turned and shifted where it is cited. On any other it cannot, and
//! so it is written again for each place.

use rustc_hash::FxHashMap;

use super::LemmaSearch;
use super::frame::{index_of, point};
use super::library::Lemma;
use crate::games::gttt::Gttt;
use crate::games::gttt::solver::large_board::EntryClaim;
use crate::games::gttt::solver::{EntryUse, Motion, ZoneEntry};
use crate::hypergraph::{StoneGame, TurnState};
use crate::model::Facts;
use crate::search::{Bits, Decided, Pacer, Wide};
use crate::syntax::{Cell, Colour};

/// About the memory that an entry and its line of the proof take.
const BYTES_PER_ENTRY: usize = 3000;

/// Makes the entries of one win, each after those that it cites.
struct EntryWriter<'a> {
    lemmas: &'a [Lemma],
    may_move_entries: bool,
    entries: Vec<ZoneEntry>,
    /// The index of the entry for each lemma in each place, with each set of its envelope as stones.
    known: FxHashMap<(EntryUse, Wide), usize>,
    pacer: Pacer<'a>,
}

impl LemmaSearch<'_> {
    /// The entries that prove the win that has been found, of which the last is the position's own.
    pub(crate) fn entries(&self, game: &Gttt, winner: Colour) -> Decided<Vec<ZoneEntry>> {
        let origin = self.frame.origin;
        let onto_board = Motion { kind: 0, dx: origin.x, dy: origin.y };
        let first_move = Wide::of(self.first_move);
        let after = self.frame.start.after_attack(first_move);
        let cover = self.library.cover(after, first_move);

        let mut writer = EntryWriter {
            lemmas: &self.library.lemmas,
            may_move_entries: game.is_endless(),
            entries: Vec::new(),
            known: FxHashMap::default(),
            pacer: Pacer::new(self.search),
        };
        let sources: Vec<EntryUse> = cover.iter().map(|lemma| lemma.source).collect();
        let next = writer.cite_each(&sources, after.stones, onto_board)?;

        let envelope = cover.iter().fold(first_move, |all, lemma| all | lemma.envelope);
        let later_moves = sources.iter().map(|source| writer.lemmas[source.index].moves).max();
        let claim = EntryClaim {
            turn: game.turn_state(winner),
            moves: first_move.count() + later_moves.unwrap_or(0),
            spare: None,
            own: cells(envelope & self.frame.start.stones, onto_board),
            other: Vec::new(),
            zone: cells(envelope & !self.frame.start.stones, onto_board),
        };
        let cell = self.first_move.map(|cell| onto_board.image(point(cell)));
        writer.entries.push(ZoneEntry { claim, cell, next });
        Ok(writer.entries)
    }
}

/// The cells to which `motion` takes `set`, sorted.
fn cells(set: Wide, motion: Motion) -> Vec<Cell> {
    motion.images(&Vec::from_iter(set.cells().map(point)))
}

impl EntryWriter<'_> {
    /// The citations of these `sources`, which fit where the attacker has `stones`. The citing entry is
    /// written where `motion` takes those.
    fn cite_each(
        &mut self,
        sources: &[EntryUse],
        stones: Wide,
        motion: Motion,
    ) -> Decided<Vec<EntryUse>> {
        let mut citations = Vec::new();
        for &source in sources {
            citations.extend(self.cite(source, stones, motion)?);
        }
        citations.sort_unstable();
        citations.dedup();
        Ok(citations)
    }

    /// The citation of one `source`, as [`Self::cite_each`] gives them. A win in one move needs none, since
    /// the checker sees that for itself.
    fn cite(
        &mut self,
        source: EntryUse,
        stones: Wide,
        motion: Motion,
    ) -> Decided<Option<EntryUse>> {
        let lemma = &self.lemmas[source.index];
        let Some(&after_first) = lemma.next.first() else { return Ok(None) };
        let is_stone = |&cell: &usize| {
            let image = source.motion.image(point(cell));
            stones.has(index_of(image))
        };
        let stones = Wide::of(lemma.envelope.cells().filter(is_stone));
        let motion = source.motion.then(motion);
        if stones.has(lemma.first) {
            // The attacker has made the lemma's move already, and is to move again.
            return self.cite(after_first, stones, motion);
        }

        let (written, cited) = match self.may_move_entries {
            true => (Motion::default(), motion),
            false => (motion, Motion::default()),
        };
        let index = self.entry(EntryUse { index: source.index, motion: written }, stones)?;
        Ok(Some(EntryUse { index, motion: cited }))
    }

    /// The index of the entry for the lemma of `source`, where the attacker has these `stones` of its
    /// envelope. It is written where the source's motion takes it.
    fn entry(&mut self, source: EntryUse, stones: Wide) -> Decided<usize> {
        if let Some(&index) = self.known.get(&(source, stones)) {
            return Ok(index);
        }
        self.pacer.add(BYTES_PER_ENTRY)?;
        self.pacer.hold(self.entries.len() * BYTES_PER_ENTRY)?;

        let lemma = &self.lemmas[source.index];
        let next = self.cite_each(&lemma.next, stones | Wide::one(lemma.first), source.motion)?;
        let claim = EntryClaim {
            turn: TurnState::ATTACK,
            moves: lemma.moves,
            spare: None,
            own: cells(stones, source.motion),
            other: Vec::new(),
            zone: cells(lemma.envelope & !stones, source.motion),
        };
        let cell = Some(source.motion.image(point(lemma.first)));
        self.known.insert((source, stones), self.entries.len());
        self.entries.push(ZoneEntry { claim, cell, next });
        Ok(self.entries.len() - 1)
    }
}
