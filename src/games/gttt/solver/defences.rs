//! Spells out how the defender holds the weak game, by retracing [`super::long`] along the replies
//! that work. Each choice rests on an exact answer, so the result is the same on any number of
//! threads.

use rustc_hash::FxHashMap;

use super::census::Census;
use super::engine::{CELLS, Engine};
use super::family::{self, Families};
use super::labels::Labels;
use super::long;
use super::searcher::UNLIMITED;
use crate::search::{Bits, Decided, Key};

/// A position in which the attacker is to move, and can be stopped.
pub(in crate::games::gttt) struct Wall {
    pub(in crate::games::gttt) attacker: u128,
    /// The cells that are still in play. All others are as good as the defender's.
    pub(in crate::games::gttt) live: u128,
    /// Each attack that needs an answer, with that.
    pub(in crate::games::gttt) answers: Vec<(u128, Guard)>,
}

/// A reply, and why it holds.
pub(in crate::games::gttt) struct Guard {
    pub(in crate::games::gttt) reply: u128,
    pub(in crate::games::gttt) pairs: Vec<u128>,
    /// Unless the pairs block every set: the number of the wall that the rest is, and for each live
    /// cell of that, the cell here. The list is empty if they are the same.
    pub(in crate::games::gttt) wall: Option<(usize, Vec<usize>)>,
}

/// The walls found so far.
#[derive(Default)]
pub(in crate::games::gttt) struct Defences {
    /// For each, its number, and the labels of its live cells in reading order.
    known: FxHashMap<Key, (usize, Box<[u8]>, u128)>,
}

/// Takes each new wall, after all those that it rests on.
type Keep<'a> = &'a mut dyn FnMut(Wall) -> Decided<()>;

impl Defences {
    /// How the defender, who is to move, holds the weak game; `None` if they cannot.
    pub(in crate::games::gttt) fn guard(
        &mut self,
        engine: &mut Engine<'_>,
        attacker: u128,
        defender: u128,
        keep: Keep<'_>,
    ) -> Decided<Option<Guard>> {
        let sets = family::family(&engine.placements, attacker, defender, UNLIMITED);
        self.reply(engine, attacker, &sets, keep)
    }

    fn reply(
        &mut self,
        engine: &mut Engine<'_>,
        attacker: u128,
        sets: &[u128],
        keep: Keep<'_>,
    ) -> Decided<Option<Guard>> {
        let (census, mut list, mut pairs) =
            (Census::<u128, CELLS>::new(sets), Vec::new(), Vec::new());
        if let Some(reply) = long::guard(sets, &census, &mut list, |pair| pairs.push(pair)) {
            return Ok(Some(Guard { reply, pairs, wall: None }));
        }
        for reply in census.ranked(long::replies(sets)) {
            pairs.clear();
            let rest = family::without_twins(family::block(sets, reply, &mut list), |pair| {
                pairs.push(pair)
            });
            if let Some(wall) = self.wall(engine, attacker, rest, keep)? {
                return Ok(Some(Guard { reply, pairs, wall: Some(wall) }));
            }
        }
        Ok(None)
    }

    /// The wall that these sets are, with the attacker to move, unless the attacker wins.
    fn wall(
        &mut self,
        engine: &mut Engine<'_>,
        attacker: u128,
        sets: &[u128],
        keep: Keep<'_>,
    ) -> Decided<Option<(usize, Vec<usize>)>> {
        let (families, live) = (Families::weak(sets), family::union(sets));
        let labels = Labels::<CELLS>::new(families);
        let (key, cells) = (labels.key(families), Vec::from_iter(labels.cells()));
        if let Some((number, order, own)) = self.known.get(&key) {
            let images = Vec::from_iter(order.iter().map(|&label| cells[usize::from(label)]));
            let is_same = own.cells().eq(images.iter().copied());
            return Ok(Some((*number, if is_same { Vec::new() } else { images })));
        } else if !engine.stops(sets)? {
            return Ok(None);
        }
        let (census, mut list, mut answers) =
            (Census::<u128, CELLS>::new(sets), Vec::new(), Vec::new());
        let mut open = census.promising();
        for cell in census.ranked(open) {
            if open.meets(cell) && !families.is_dominated(cell) {
                let after = family::advance(sets, cell, UNLIMITED, &mut list);
                if Census::<u128, CELLS>::new(after).is_safe() {
                    continue;
                }
                let guard =
                    self.reply(engine, attacker | cell, after, keep)?.expect("the defender holds");
                if guard.wall.is_none() {
                    open &= guard.reply | family::union(&guard.pairs);
                }
                answers.push((cell, guard));
            }
        }
        keep(Wall { attacker, live, answers })?;
        let mut order = Vec::from_iter(0..cells.len() as u8);
        order.sort_unstable_by_key(|&label| cells[usize::from(label)]);
        self.known.insert(key, (self.known.len() + 1, order.into(), live));
        Ok(Some((self.known.len(), Vec::new())))
    }
}
