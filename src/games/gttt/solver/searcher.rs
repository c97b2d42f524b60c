//! One thread's search, and what it shares with the others.
//!
//! Every question has one form: can the *attacker* force a win within so many moves of their own?
//! [`super::weak`] and [`super::long`] answer it for a defender who cannot win, [`super::strong`]
//! for one who can, and [`super::several`] for turns of several stones. They see no board, only the
//! sets still to be won.

use super::census::Census;
use super::family::Families;
use super::labels::Labels;
use crate::games::gttt::Pace;
use crate::search::{Bits, Meter, SharedSearch, Stopped};

/// More moves than any board has room for.
pub(super) const UNLIMITED: u32 = 250;
/// With fewer moves left than this, a position is quicker to search than to look up.
const TABLED: u32 = 4;
/// With this many, it is worth its [`Labels`], and worth sharing out among threads.
const LABELLED: u32 = 5;

pub(super) struct Searcher<'a, 'm, S, const N: usize, const W: usize> {
    shared: &'a SharedSearch<W>,
    pub(super) meter: &'a mut Meter<'m>,
    spare: Vec<Vec<S>>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Those that the attacker has left.
    pub(super) moves: u32,
    /// Whether the parent has other moves to go on with, if another thread is at this one.
    pub(super) may_wait: bool,
}

impl Node {
    pub(super) fn within(moves: u32) -> Self {
        Self { moves, may_wait: false }
    }

    pub(super) fn is_unlimited(self) -> bool {
        self.moves == UNLIMITED
    }

    pub(super) fn attacked(self) -> Self {
        Self { moves: self.moves - u32::from(!self.is_unlimited()), ..self }
    }
}

/// Why a node has no answer.
pub(super) enum Halt {
    Stop,
    /// Another thread is at it.
    Wait,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stop
    }
}

/// The zone of a win, which only the weak game has, or `None` for no win.
pub(super) type Answer<S> = Result<Option<S>, Halt>;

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

impl<'a, 'm, S: Packed, const N: usize, const W: usize> Searcher<'a, 'm, S, N, W> {
    pub(super) fn new(shared: &'a SharedSearch<W>, meter: &'a mut Meter<'m>) -> Self {
        Self { shared, meter, spare: Vec::new() }
    }

    /// Whether the attacker wins within `moves`. If the defender has no sets, a win comes with its
    /// zone. Each family must hold only sets that its player has time to finish, and no empty one.
    pub(super) fn ask(
        &mut self,
        sets: Families<'_, S>,
        moves: u32,
        pace: Pace,
    ) -> Result<Option<S>, Stopped> {
        self.search(sets, Node::within(moves), pace).map_err(|_| Stopped)
    }

    /// Lends `work` a list to fill, to save allocating one for each node.
    #[inline(always)]
    pub(super) fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<S>) -> T) -> T {
        let mut list = self.spare.pop().unwrap_or_default();
        let result = work(self, &mut list);
        self.spare.push(list);
        result
    }

    #[inline(always)]
    pub(super) fn with_lists<T>(
        &mut self,
        work: impl FnOnce(&mut Self, [&mut Vec<S>; 2]) -> T,
    ) -> T {
        self.with_list(|this, one| this.with_list(|this, other| work(this, [one, other])))
    }

    /// The table's answer for a node, or else that of `search`, which is then stored.
    #[inline(always)]
    pub(super) fn remembered(
        &mut self,
        sets: Families<'_, S>,
        node: Node,
        pace: Pace,
        search: impl FnOnce(&mut Self) -> Answer<S>,
    ) -> Answer<S> {
        if node.moves < TABLED && pace.is_plain() {
            return search(self);
        }
        // Most replies of a long search end in a guard, which is found sooner than the labels are.
        let is_large = node.moves >= LABELLED && (pace.is_ours || !node.is_unlimited());
        let labels = is_large.then(|| Labels::<N>::new(sets));
        let key = labels.as_ref().map_or_else(|| sets.key_by(|set| set), |labels| labels.key(sets));
        let key = key.then(u64::from(pace.stones << 16 | pace.left << 1 | u32::from(pace.is_ours)));
        // The attacker wins with so many moves, and does not with so many.
        let (mut wins, mut fails, mut zone) = (u8::MAX, 0, S::NONE);
        if let Some(words) = self.shared.table.get(key) {
            (wins, fails) = ((words[0] >> 16) as u8, (words[0] >> 8) as u8);
            zone = S::unpack(
                words[1..].iter().rev().fold(0, |zone, &word| zone << 64 | u128::from(word)),
            );
        }
        // More moves than the live cells have room for are of no use.
        let moves =
            node.moves.min(sets.cells().count().div_ceil(1 + u32::from(pace.is_plain()))) as u8;
        if moves >= wins || moves <= fails {
            return Ok((moves >= wins).then(|| labels.map_or(zone, |labels| labels.back(zone))));
        }
        let (busy, nodes) = (&self.shared.busy, self.meter.nodes);
        let is_shared = self.meter.shared && is_large;
        if is_shared && node.may_wait && busy.has(key) {
            return Err(Halt::Wait);
        }
        let answer = busy.during(is_shared.then_some(key), || search(self))?;
        match answer {
            Some(won) => (wins, zone) = (moves, labels.map_or(won, |labels| labels.of(won))),
            None => fails = moves,
        }
        let worth = u64::from((self.meter.nodes - nodes + 1).ilog2()) + 1;
        let zone: u128 = zone.into();
        let words = std::array::from_fn(|word| match word {
            0 => worth | u64::from(fails) << 8 | u64::from(wins) << 16,
            _ => (zone >> (64 * (word - 1))) as u64,
        });
        self.shared.table.set(key, words);
        Ok(answer)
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

    pub(super) fn is_empty(&self) -> bool {
        self.fresh | self.put_off == S::NONE
    }

    /// Searches the heaviest cell, and gives it with its answer. The first usually settles the
    /// node, so if that must wait, the whole node does.
    #[inline(always)]
    pub(super) fn next<const N: usize>(
        &mut self,
        node: Node,
        census: &Census<S, N>,
        mut search: impl FnMut(S, Node) -> Answer<S>,
    ) -> Result<Option<(S, Option<S>)>, Halt> {
        loop {
            let is_fresh = self.fresh != S::NONE;
            let Some(cell) = census.heaviest(if is_fresh { self.fresh } else { self.put_off })
            else {
                return Ok(None);
            };
            self.keep(!cell);
            let is_first = !std::mem::replace(&mut self.started, true);
            match search(
                cell,
                Node { may_wait: if is_first { node.may_wait } else { is_fresh }, ..node },
            ) {
                Err(Halt::Wait) if !is_first => self.put_off = self.put_off | cell,
                answer => return Ok(Some((cell, answer?))),
            }
        }
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, cells: S) {
        (self.fresh, self.put_off) = (self.fresh & cells, self.put_off & cells);
    }
}
