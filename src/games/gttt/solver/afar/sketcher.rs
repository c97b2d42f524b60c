//! Spells a plan out as the entries of a proof, with the wins of the weak game that it only names.

use rustc_hash::FxHashMap;

use super::oracle::Oracle;
use super::planner::{Plan, State, Way};
use crate::games::gttt::solver::census::Census;
use crate::games::gttt::solver::engine::CELLS;
use crate::games::gttt::solver::family::Families;
use crate::games::gttt::{Gttt, Pace};
use crate::search::{Bits, Decided, Pacer};
use crate::syntax::{Cell, Colour};

/// The book's chapter on proofs says what an entry claims.
pub(in crate::games::gttt) struct Entry {
    pub(in crate::games::gttt) claim: Claim,
    pub(in crate::games::gttt) play: Option<Cell>,
    /// The earlier entries that serve after it.
    pub(in crate::games::gttt) next: Vec<Use>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::games::gttt) struct Claim {
    pub(in crate::games::gttt) pace: Pace,
    pub(in crate::games::gttt) moves: u32,
    /// `None` for a win of the weak game.
    pub(in crate::games::gttt) spare: Option<u32>,
    /// The attacker's stones, the defender's, and the zone.
    pub(in crate::games::gttt) cells: [Vec<Cell>; 3],
}

/// An entry's index, and how it is moved to where it serves.
pub(in crate::games::gttt) type Use = (usize, Motion);

/// One of the eight turns and mirror images, and then a shift.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::games::gttt) struct Motion(
    pub(in crate::games::gttt) u8,
    pub(in crate::games::gttt) (i64, i64),
);

impl Motion {
    fn apply(self, cell: Cell) -> Cell {
        cell.turned(self.0).offset(self.1.0, self.1.1)
    }

    /// The motion that takes `from` to `to`, if both are sorted and any does.
    fn between(from: &Claim, to: &Claim) -> Option<Self> {
        let motion = |kind| {
            let (corner, target) =
                (from.cells[2].iter().map(|cell| cell.turned(kind)).min()?, to.cells[2].first()?);
            Some(Self(kind, (target.x - corner.x, target.y - corner.y)))
        };
        (0..8).filter_map(motion).find(|&motion| from.moved(motion) == *to)
    }
}

impl Claim {
    fn moved(&self, motion: Motion) -> Self {
        let mut moved = self.clone();
        for cells in &mut moved.cells {
            cells.iter_mut().for_each(|cell| *cell = motion.apply(*cell));
            cells.sort_unstable();
        }
        moved
    }

    /// The same for all that are turns, mirror images and shifts of one another.
    fn standard(&self) -> Self {
        let image = |kind| {
            let corner =
                self.cells[2].iter().map(|cell| cell.turned(kind)).min().unwrap_or(Cell::new(0, 0));
            self.moved(Motion(kind, (-corner.x, -corner.y)))
        };
        (0..8).map(image).min_by(|one, other| one.cells.cmp(&other.cells)).expect("there are eight")
    }
}

struct Sketcher<'a, 's> {
    plan: &'a Plan,
    oracle: &'a mut Oracle<'s>,
    /// The attacker's and the defender's, at the start.
    stones: [Vec<Cell>; 2],
    is_endless: bool,
    entries: Vec<Entry>,
    known: FxHashMap<Claim, usize>,
    bytes: usize,
}

/// The entries that prove a win, of which the last is the position's own. A game that has been won
/// needs no plan.
pub(in crate::games::gttt::solver) fn entries(
    game: &Gttt,
    winner: Colour,
    plan: Option<&Plan>,
    oracle: &mut Oracle<'_>,
) -> Decided<Vec<Entry>> {
    let stones = [winner, winner.other()].map(|player| game.stones_of(player));
    let ([ours, theirs], spare) = (stones.clone(), game.terms.can_win(winner.other()).then_some(0));
    let claim =
        Claim { pace: game.pace(winner), moves: 0, spare, cells: [ours, theirs, Vec::new()] };
    let mut last = Entry { claim, play: None, next: Vec::new() };
    let Some(plan) = plan else { return Ok(vec![last]) };
    let ((entries, known), is_endless) = (Default::default(), game.terms.board.size().is_none());
    let mut sketcher = Sketcher { plan, oracle, stones, is_endless, entries, known, bytes: 0 };
    last.next.extend(sketcher.strong(plan.first)?);
    (last.claim.moves, last.claim.cells[2]) =
        (plan.moves(), sketcher.named(plan.wins[plan.first].zone, []));
    sketcher.entries.push(last);
    Ok(sketcher.entries)
}

impl Sketcher<'_, '_> {
    fn named(&self, bits: u128, more: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.plan.window.atlas.named(bits).chain(more));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The entry that makes a claim. If it is new, `prove` gives its stone and what follows.
    fn entry(
        &mut self,
        claim: Claim,
        prove: impl FnOnce(&mut Self) -> Decided<(u128, Vec<Use>)>,
    ) -> Decided<Option<Use>> {
        let key = if self.is_endless { claim.standard() } else { claim.clone() };
        if let Some(&index) = self.known.get(&key) {
            let motion = Motion::between(&self.entries[index].claim, &claim)
                .expect("they have one standard");
            return Ok(Some((index, motion)));
        }
        let (cell, mut next) = prove(self)?;
        next.sort_unstable();
        next.dedup();
        self.bytes += 300 + 48 * (next.len() + claim.cells.iter().map(Vec::len).sum::<usize>());
        Pacer::new(self.oracle.search)
            .hold(2 * self.bytes)
            .and_then(|()| self.oracle.search.check())?;
        self.known.insert(key, self.entries.len());
        self.entries.push(Entry { claim, play: self.plan.window.atlas.named(cell).next(), next });
        Ok(Some((self.entries.len() - 1, Motion::default())))
    }

    fn strong(&mut self, index: usize) -> Decided<Option<Use>> {
        let wins = &self.plan.wins;
        let state @ State { attacker, defence, pace, moves } = wins[index].state;
        let (cell, next) = match &wins[index].way {
            Way::Outrun(zone) => return self.weak(state, *zone),
            Way::Answer(next) => (0, &next[..]),
            Way::Play(cell, after) => match &wins[*after].way {
                Way::Answer(next) => (*cell, &next[..]),
                _ => (*cell, std::slice::from_ref(after)),
            },
        };
        let [ours, theirs] = self.stones.clone();
        let cells = [
            self.named(attacker, ours),
            self.named(defence.stones, theirs),
            self.named(wins[index].zone, []),
        ];
        self.entry(Claim { pace, moves, spare: Some(defence.spare), cells }, |this| {
            let next: Decided<Vec<_>> =
                next.iter().filter_map(|&win| this.strong(win).transpose()).collect();
            Ok((cell, next?))
        })
    }

    /// The soonest win of the weak game inside `zone`: the state with its moves, and its own zone.
    fn soonest(&mut self, state: State, zone: u128) -> Decided<Option<(State, u128)>> {
        for moves in 1..=state.moves {
            let ours = self.plan.window.family(state.attacker, zone, moves);
            let sets = Families::weak(&ours);
            if let Some(zone) =
                self.oracle.run(sets.period(), |asker| asker.ask(sets, moves, state.pace))?
            {
                return Ok(Some((State { moves, ..state }, zone)));
            }
        }
        Ok(None)
    }

    /// The empty cells of `zone`, likeliest first.
    fn ranked(&self, state: State, zone: u128) -> Vec<u128> {
        let census =
            Census::<u128, CELLS>::new(&self.plan.window.family(state.attacker, zone, state.moves));
        census.ranked(zone).collect()
    }

    /// A win within this turn needs no entry.
    fn weak(&mut self, state: State, zone: u128) -> Decided<Option<Use>> {
        let State { attacker, pace, moves, .. } = state;
        let usable =
            || self.plan.window.attacks.iter().filter(|(set, _)| !set.meets(!(attacker | zone)));
        if pace.is_ours
            && usable().any(|(set, _)| (set & !attacker).count() <= pace.left.min(moves))
        {
            return Ok(None);
        }
        let placed = usable().fold(0, |all, (set, _)| all | set & attacker);
        let cells = [
            self.named(placed, usable().flat_map(|(_, held)| held).copied()),
            Vec::new(),
            self.named(zone, []),
        ];
        self.entry(Claim { pace, moves, spare: None, cells }, |this| {
            if !pace.is_ours {
                return Ok((0, this.answers(state, zone)?));
            }
            for cell in this.ranked(state, zone) {
                if let Some((after, zone)) = this.soonest(state.after(cell), zone ^ cell)? {
                    let next = if after.pace.is_ours {
                        Vec::from_iter(this.weak(after, zone)?)
                    } else {
                        this.answers(after, zone)?
                    };
                    return Ok((cell, next));
                }
            }
            unreachable!("a win has a winning move")
        })
    }

    /// Wins of which one serves against any reply, since no cell is in all their zones.
    fn answers(&mut self, state: State, zone: u128) -> Decided<Vec<Use>> {
        let (mut open, mut next) = (zone, Vec::new());
        for cell in self.ranked(state, zone) {
            if open.meets(cell) {
                let (after, needed) = self
                    .soonest(state.after(cell), zone ^ cell)?
                    .expect("a win answers every reply");
                open &= needed;
                next.extend(self.weak(after, needed)?);
            }
        }
        Ok(next)
    }
}
