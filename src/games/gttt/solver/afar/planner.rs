//! Finds a win that covers every reply on the whole board, by relevance zones (Thomsen,
//! "Lambda-search in game trees"; Wu and Lin, "Relevance-zone-oriented proof search for Connect6").
//!
//! The attacker keeps to a window, and the defender does not. At each of the defender's stones the
//! search first supposes that it is *spare*: that it stands anywhere outside a zone yet to be
//! found. The win against that has a zone, and only the replies inside it are then searched one by
//! one. Spare stones may add up to a counter-attack, so a line ends only with a win of the weak
//! game that the defender cannot outrun, wherever they stand.

use rustc_hash::FxHashMap;

use super::oracle::{Asker, Oracle};
use super::window::{Defence, Window};
use crate::games::gttt::solver::census::Census;
use crate::games::gttt::solver::engine::CELLS;
use crate::games::gttt::solver::family::{self, Families};
use crate::games::gttt::{Gttt, Pace};
use crate::search::{Bits, Decided, Pacer, Stopped, Undecided};
use crate::syntax::Colour;

/// About what a position takes to remember.
const POSITION_BYTES: usize = 400;

/// A position of a window, and the moves that the attacker has left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) attacker: u128,
    pub(super) defence: Defence,
    pub(super) pace: Pace,
    pub(super) moves: u32,
}

/// A win from one state.
pub(super) struct Win {
    pub(super) state: State,
    /// The cells that must be empty.
    pub(super) zone: u128,
    pub(super) way: Way,
}

/// Other wins are given by their index.
pub(super) enum Way {
    /// As in the weak game, with this part of the zone.
    Outrun(u128),
    /// A stone, and the win after it.
    Play(u128, usize),
    /// The wins after a spare stone, and after each reply in that win's zone.
    Answer(Vec<usize>),
}

/// A win, with all that follows it.
pub(in crate::games::gttt) struct Plan {
    pub(super) window: Window,
    pub(super) wins: Vec<Win>,
    pub(super) first: usize,
}

impl Plan {
    pub(in crate::games::gttt) fn moves(&self) -> u32 {
        self.wins[self.first].state.moves
    }
}

struct Planner<'a> {
    window: &'a Window,
    wins: Vec<Win>,
    known: FxHashMap<State, Option<usize>>,
    /// The most positions that may be remembered.
    room: usize,
    /// Whether the board is empty, so that only a first stone in the window's middle is tried.
    is_blank: bool,
}

/// A win within `moves`, if this finds one. That it does not proves nothing.
pub(in crate::games::gttt::solver) fn plan(
    game: &Gttt,
    attacker: Colour,
    moves: u32,
    oracle: &mut Oracle<'_>,
) -> Decided<Option<Plan>> {
    let (search, pace) = (oracle.search, game.pace(attacker));
    let start = State { attacker: 0, defence: Defence { stones: 0, spare: 0 }, pace, moves };
    for afresh in [false, true].into_iter().filter(|&afresh| !afresh || moves >= game.least_size())
    {
        search.check()?;
        let Some(window) = Window::new(game, attacker, moves, afresh, &mut Pacer::new(search))?
        else {
            continue;
        };
        let sets = window.family(0, !0, moves);
        let (room, is_blank) =
            (search.memory().max(1 << 20) / 2 / POSITION_BYTES, game.stones.is_empty());
        let mut planner = Planner {
            window: &window,
            wins: Vec::new(),
            known: FxHashMap::default(),
            room,
            is_blank,
        };
        let found = oracle.run(Families::weak(&sets).period(), |asker| {
            let is_full = planner.known.len() >= room;
            if is_full {
                Ok(Err(Undecided::out_of_memory()))
            } else {
                planner.win(asker, &sets, start).map(Ok)
            }
        });
        if let Some(first) = found?? {
            let wins = planner.wins;
            return Ok(Some(Plan { window, wins, first }));
        }
    }
    Ok(None)
}

impl Window {
    /// The attacker's family after taking `own`, if only the cells of `zone` may be used.
    pub(super) fn family(&self, own: u128, zone: u128, moves: u32) -> Vec<u128> {
        let placements = Vec::from_iter(self.attacks.iter().map(|attack| attack.0));
        family::family(&placements, own, !(own | zone), moves)
    }
}

impl State {
    /// After a stone of whoever is to move; a spare one if `cell` is none.
    pub(super) fn after(self, cell: u128) -> Self {
        let (pace, Defence { stones, spare }) = (self.pace.next(), self.defence);
        match self.pace.is_ours {
            true => Self { attacker: self.attacker | cell, moves: self.moves - 1, pace, ..self },
            false => Self {
                defence: Defence { stones: stones | cell, spare: spare + u32::from(cell == 0) },
                pace,
                ..self
            },
        }
    }
}

impl Planner<'_> {
    /// The shortest win that is found, since that has the smallest zone.
    fn soonest(
        &mut self,
        asker: &mut Asker<'_, '_>,
        sets: &[u128],
        state: State,
    ) -> Result<Option<usize>, Stopped> {
        let mut fewer = Vec::new();
        for moves in sets.iter().map(|set| set.count()).min().unwrap_or(u32::MAX)..=state.moves {
            if let Some(win) =
                self.win(asker, family::within(sets, moves, &mut fewer), State { moves, ..state })?
            {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    fn win(
        &mut self,
        asker: &mut Asker<'_, '_>,
        sets: &[u128],
        state: State,
    ) -> Result<Option<usize>, Stopped> {
        asker.meter.tick()?;
        if let Some(&known) = self.known.get(&state) {
            return Ok(known);
        }
        let State { attacker, defence, pace, moves } = state;
        let Some(weak) = asker.ask(Families::weak(sets), moves, pace)? else {
            return Ok(None);
        };
        let found = match self.window.outrun(attacker, defence, pace.replies(moves), weak) {
            Some(zone) => Some((zone, Way::Outrun(weak))),
            // No later line can be safe if this one is not safe even now.
            None if self
                .window
                .outrun(attacker, defence, if pace.is_ours { 0 } else { pace.left }, !0)
                .is_none() =>
            {
                None
            }
            None if pace.is_ours => self.attack(asker, sets, state, weak)?,
            None => self.answer(asker, sets, state)?,
        };
        if self.known.len() >= self.room {
            return Err(Stopped);
        }
        let win = found.map(|(zone, way)| {
            self.wins.push(Win { state, zone, way });
            self.wins.len() - 1
        });
        self.known.insert(state, win);
        Ok(win)
    }

    /// The defender's sets that are well on their way.
    fn dangers(&self, state: State) -> Vec<u128> {
        let most = state.pace.replies(state.moves).min(2 + state.pace.stones);
        let dangers = self.window.dangers(state.attacker, state.defence, most);
        dangers.iter().filter(|(set, need)| set.count() == *need).map(|danger| danger.0).collect()
    }

    fn attack(
        &mut self,
        asker: &mut Asker<'_, '_>,
        sets: &[u128],
        state: State,
        weak: u128,
    ) -> Result<Option<(u128, Way)>, Stopped> {
        let (census, mut next) = (Census::<u128, CELLS>::new(sets), Vec::new());
        let threats = self.window.dangers(state.attacker, state.defence, state.pace.stones);
        let mut cells = match threats.first() {
            Some(&(urgent, _)) => urgent,
            None if self.is_blank && state.attacker == 0 => 1,
            None => {
                let both = Families { ours: sets, theirs: &self.dangers(state) };
                u128::of(both.cells().cells().filter(|&cell| !both.is_dominated(u128::one(cell))))
            }
        };
        while let Some(cell) = census.heaviest(cells & weak).or_else(|| census.heaviest(cells)) {
            cells ^= cell;
            let next = family::advance(sets, cell, state.moves - 1, &mut next);
            if let Some(win) = self.win(asker, next, state.after(cell))? {
                return Ok(Some((self.wins[win].zone | cell, Way::Play(cell, win))));
            }
        }
        Ok(None)
    }

    fn answer(
        &mut self,
        asker: &mut Asker<'_, '_>,
        sets: &[u128],
        state: State,
    ) -> Result<Option<(u128, Way)>, Stopped> {
        let census = Census::<u128, CELLS>::new(&[sets, &self.dangers(state)].concat());
        let mut next = Vec::new();
        // If any reply holds, it is most likely this one.
        if let Some(cell) = census.heaviest(census.cells) {
            let next = family::block(sets, cell, &mut next);
            if self.soonest(asker, next, state.after(cell))?.is_none() {
                return Ok(None);
            }
        }
        let Some(spare) = self.soonest(asker, sets, state.after(0))? else { return Ok(None) };
        let (mut replies, mut wins) = (self.wins[spare].zone, vec![spare]);
        while let Some(cell) = census.heaviest(replies) {
            replies ^= cell;
            let next = family::block(sets, cell, &mut next);
            let Some(win) = self.soonest(asker, next, state.after(cell))? else { return Ok(None) };
            wins.push(win);
        }
        Ok(Some((wins.iter().fold(0, |zone, &win| zone | self.wins[win].zone), Way::Answer(wins))))
    }
}
