//! One thread's search, and what it shares with the others.
//!
//! Every question has one form: can the *attacker* force a win within so many moves of their own?
//! [`super::weak`] answers it for a defender who cannot win, [`super::strong`] for one who can, and
//! [`super::several`] for turns of several stones.

use crate::games::gttt::Pace;
use crate::search::{Bits, Busy, Key, Meter, Stop, Transpositions};

/// More moves than any board has room for.
pub(super) const UNLIMITED: u32 = 250;
/// Positions with no more stones than this are looked up under every symmetry.
const SYMMETRIC: u32 = 6;

/// `W` is the words of a table entry: one, and those of a set.
pub(super) struct Shared<const W: usize> {
    /// None if the cells stand for no board, so that only sets can tell positions apart.
    pub(super) symmetries: Vec<Vec<usize>>,
    pub(super) table: Transpositions<W>,
    pub(super) busy: Busy,
}

impl<const W: usize> Shared<W> {
    pub(super) fn new(symmetries: Vec<Vec<usize>>) -> Self {
        Self { symmetries, table: Transpositions::new(), busy: Busy::new() }
    }
}

pub(super) struct Searcher<'a, 'm, S, const N: usize, const W: usize> {
    pub(super) shared: &'a Shared<W>,
    pub(super) meter: &'a mut Meter<'m>,
    spare: Vec<Vec<S>>,
    /// Positions with more stones than this are not worth sharing out among threads.
    sharing_ends: u32,
}

/// The stones on the board, and the moves that the attacker has left.
#[derive(Clone, Copy)]
pub(super) struct Node<S> {
    pub(super) attacker: S,
    pub(super) defender: S,
    pub(super) moves: u32,
}

impl<S: Bits> Node<S> {
    pub(super) fn attacked(self, cell: S) -> Self {
        Self { attacker: self.attacker | cell, moves: self.moves - 1, ..self }
    }

    pub(super) fn defended(self, cell: S) -> Self {
        Self { defender: self.defender | cell, ..self }
    }
}

/// Which question a table entry answers.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    WeakAttack,
    WeakDefence,
    StrongAttack,
    StrongDefence,
    /// With whether the defender can win.
    Several(Pace, bool),
}

impl Turn {
    #[inline]
    fn tag(self) -> u64 {
        match self {
            Self::WeakAttack => 0,
            Self::WeakDefence => 1,
            Self::StrongAttack => 2,
            Self::StrongDefence => 3,
            Self::Several(pace, is_strong) => {
                u64::from(pace.left << 2 | u32::from(pace.is_ours) << 1 | u32::from(is_strong))
            }
        }
    }
}

/// A set of cells as the words of a table entry.
pub(super) trait Packed: Bits + Into<u128> {
    fn unpack(wide: u128) -> Self;
}

impl Packed for u64 {
    fn unpack(wide: u128) -> Self {
        wide as Self
    }
}

impl Packed for u128 {
    fn unpack(wide: u128) -> Self {
        wide
    }
}

/// A node's place in the table, and what was there.
pub(super) struct Slot<S> {
    key: Key,
    /// The attacker wins with this many moves, using only the cells of `zone`.
    wins: u32,
    zone: S,
    /// The attacker does not win with this many.
    fails: u32,
    moves: u32,
    /// More moves than this would be of no use.
    useful: u32,
    nodes: u64,
}

impl<S: Bits> Slot<S> {
    /// The answer, if the table had it: the zone of a win, or `None` for no win.
    pub(super) fn answer(&self) -> Option<Option<S>> {
        if self.moves >= self.wins {
            Some(Some(self.zone))
        } else {
            (self.moves <= self.fails).then_some(None)
        }
    }

    /// Notes that the attacker would do no better with any number of moves.
    pub(super) fn at_any_length(&mut self) {
        if self.useful < UNLIMITED {
            self.useful = 0;
        }
    }
}

impl<'a, 'm, S: Packed, const N: usize, const W: usize> Searcher<'a, 'm, S, N, W> {
    pub(super) fn new(shared: &'a Shared<W>, meter: &'a mut Meter<'m>, root: Node<S>) -> Self {
        Self {
            shared,
            meter,
            spare: Vec::new(),
            sharing_ends: (root.attacker | root.defender).count() + 10,
        }
    }

    /// Lends `work` a list to fill, to save allocating one for each node.
    #[inline]
    pub(super) fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<S>) -> T) -> T {
        let mut list = self.spare.pop().unwrap_or_default();
        let result = work(self, &mut list);
        self.spare.push(list);
        result
    }

    /// Looks a node up: by its stones under symmetry if they are few, and otherwise by `sets`, the
    /// key of what is left to play for on the `live` cells.
    #[inline]
    pub(super) fn look_up(
        &self,
        turn: Turn,
        node: Node<S>,
        live: S,
        sets: impl FnOnce() -> Key,
    ) -> Slot<S> {
        let by_stones = (node.attacker | node.defender).count() <= SYMMETRIC
            && !self.shared.symmetries.is_empty();
        let key = if by_stones { self.symmetric_key(node) } else { sets() }.then(turn.tag());
        // The sets have been cut to fit the moves left, so only they can vouch for longer play.
        let useful = match turn {
            _ if by_stones => UNLIMITED,
            Turn::Several(..) => live.count(),
            _ => live.count().div_ceil(2),
        };
        let mut slot = Slot {
            key,
            wins: u32::MAX,
            zone: live,
            fails: 0,
            moves: node.moves,
            useful,
            nodes: self.meter.nodes,
        };
        if let Some(words) = self.shared.table.get(key) {
            (slot.wins, slot.fails) = ((words[0] >> 32) as u32, u32::from((words[0] >> 8) as u8));
            if !by_stones {
                slot.zone = S::unpack(
                    words[1..].iter().rev().fold(0, |zone, &word| zone << 64 | u128::from(word)),
                );
            }
        }
        slot
    }

    fn symmetric_key(&self, node: Node<S>) -> Key {
        let image = |map: &Vec<usize>| {
            [node.attacker, node.defender].map(|stones| S::of(stones.cells().map(|cell| map[cell])))
        };
        let [attacker, defender] = self
            .shared
            .symmetries
            .iter()
            .map(image)
            .min()
            .unwrap_or([node.attacker, node.defender]);
        attacker.hashed(defender.hashed(Key::default()))
    }

    /// Stores an answer, and passes it on.
    #[inline]
    pub(super) fn record(&self, mut slot: Slot<S>, answer: Option<S>) -> Option<S> {
        match answer {
            Some(zone) => (slot.wins, slot.zone) = (slot.moves.min(slot.useful), zone),
            None => slot.fails = if slot.moves >= slot.useful { UNLIMITED } else { slot.moves },
        }
        let worth = u64::from((self.meter.nodes - slot.nodes + 1).ilog2()) + 1;
        let zone: u128 = slot.zone.into();
        let words = std::array::from_fn(|word| match word {
            0 => worth | u64::from(slot.fails) << 8 | u64::from(slot.wins) << 32,
            _ => (zone >> (64 * (word - 1))) as u64,
        });
        self.shared.table.set(slot.key, words);
        answer
    }

    /// Searches a child, unless `may_wait` and another thread is at it; then it gives `None`.
    #[inline]
    pub(super) fn unless_busy<T>(
        &mut self,
        child: Node<S>,
        strong: bool,
        may_wait: bool,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let stones = (child.attacker | child.defender).count();
        if !self.meter.shared || stones > self.sharing_ends {
            return search(self).map(Some);
        }
        let key = if stones <= SYMMETRIC {
            self.symmetric_key(child)
        } else {
            child.attacker.hashed(child.defender.hashed(Key::default()))
        };
        let (key, busy) = (key.then(strong.into()), &self.shared.busy);
        if may_wait && busy.has(key) {
            Ok(None)
        } else {
            busy.during(key, || search(self)).map(Some)
        }
    }
}

/// The moves of a node that are still to be tried. Those that another thread is at come last.
pub(super) struct Agenda<S> {
    fresh: S,
    put_off: S,
    started: bool,
}

impl<S: Bits> Agenda<S> {
    pub(super) fn new(cells: S) -> Self {
        Self { fresh: cells, put_off: S::NONE, started: false }
    }

    /// The cell that `pick` prefers, and whether it may be put off. The first never is, since it
    /// usually settles the node.
    #[inline]
    pub(super) fn next(&mut self, pick: impl Fn(S) -> Option<usize>) -> Option<(S, bool)> {
        let may_wait = std::mem::replace(&mut self.started, true) && self.fresh != S::NONE;
        let cell = S::one(pick(self.fresh).or_else(|| pick(self.put_off))?);
        self.keep(!cell);
        Some((cell, may_wait))
    }

    pub(super) fn put_off(&mut self, cell: S) {
        self.put_off = self.put_off | cell;
    }

    #[inline]
    pub(super) fn keep(&mut self, cells: S) {
        (self.fresh, self.put_off) = (self.fresh & cells, self.put_off & cells);
    }
}
