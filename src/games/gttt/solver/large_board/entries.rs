//! Spells a plan out as the entries of a proof by zones, with the wins of the weak game that the
//! plan only names. The book's page "Reading a proof" says what an entry claims.
//!
//! A *plan* is a win that the search by zones has found within a *window* of up to 128 cells. In
//! the *weak* game the defender only blocks, and in the *strong* game they can win too. A *spare*
//! stone is one of the defender's that may stand anywhere outside the zone. An entry *serves* in
//! each position that fits its claim.
//!
//! An *entry* is one line of the proof. It claims a win within so many moves wherever the attacker
//! has certain stones and a zone is empty, and cites the earlier entries by which the win goes on.

use rustc_hash::FxHashMap;

use super::engine::LargeBoardEngine;
use super::motion::Motion;
use super::window::WindowPlacement;
use super::zone_search::{WinMethod, WindowState, ZonePlan};
use crate::games::gttt::{Gttt, TurnState};
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::tree_search::{CellWeights, Families, MOST_CELLS};
use crate::search::{Bits, Decided, Pacer};
use crate::syntax::{Cell, Colour};

/// One entry of a proof by zones.
pub(crate) struct ZoneEntry {
    pub(crate) claim: EntryClaim,
    /// The winner's move, if the entry has one.
    pub(crate) cell: Option<Cell>,
    /// The earlier entries that serve after it.
    pub(crate) next: Vec<EntryUse>,
}

/// What an entry claims. Each of its lists of cells is sorted.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct EntryClaim {
    pub(crate) turn: TurnState,
    /// The most stones that the attacker still needs.
    pub(crate) moves: u32,
    /// The defender's spare stones, or `None` for a win of the weak game.
    pub(crate) spare: Option<u32>,
    /// The attacker's stones.
    pub(crate) own: Vec<Cell>,
    /// The defender's stones.
    pub(crate) other: Vec<Cell>,
    /// The cells that must be empty.
    pub(crate) zone: Vec<Cell>,
}

/// An earlier entry, and how it is moved to where it serves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryUse {
    pub(crate) index: usize,
    pub(crate) motion: Motion,
}

impl EntryClaim {
    fn moved(&self, motion: Motion) -> Self {
        Self {
            own: motion.images(&self.own),
            other: motion.images(&self.other),
            zone: motion.images(&self.zone),
            ..*self
        }
    }

    /// The eight motions after which the first cell of the zone is `target`. Two claims that are
    /// copies of each other can differ only by one of these, so no other shift need be tried.
    fn motions_onto(&self, target: Cell) -> impl Iterator<Item = Motion> {
        (0..8).map(move |kind| {
            let turned = self.zone.iter().map(|cell| cell.turned(kind));
            let first = turned.min().unwrap_or(target);
            Motion { kind, dx: target.x - first.x, dy: target.y - first.y }
        })
    }

    /// The motion that takes this claim to `other`, if there is one.
    fn motion_to(&self, other: &Self) -> Option<Motion> {
        self.motions_onto(*other.zone.first()?).find(|&motion| self.moved(motion) == *other)
    }

    /// The canonical form, which is the same for all claims that are rotations, mirror images and
    /// shifts of one another.
    fn canonical(&self) -> Self {
        let images = self.motions_onto(Cell::new(0, 0)).map(|motion| self.moved(motion));
        let least = images.min_by(|one, other| one.lists().cmp(&other.lists()));
        least.expect("there are eight images")
    }

    /// The claim's lists of cells, by which its images are ordered and its size is counted.
    fn lists(&self) -> [&[Cell]; 3] {
        [&self.own, &self.other, &self.zone]
    }
}

/// The entries that prove a win, of which the last is the position's own. A game that has been won
/// needs no `plan`.
pub(crate) fn entries(
    game: &Gttt,
    winner: Colour,
    plan: Option<&ZonePlan>,
    engine: &mut LargeBoardEngine<'_>,
) -> Decided<Vec<ZoneEntry>> {
    let mut claim = EntryClaim {
        turn: game.turn_state(winner),
        moves: 0,
        spare: game.has_sets(winner.other()).then_some(0),
        own: game.stones.of(winner),
        other: game.stones.of(winner.other()),
        zone: Vec::new(),
    };
    let Some(plan) = plan else {
        return Ok(vec![ZoneEntry { claim, cell: None, next: Vec::new() }]);
    };

    let mut builder = EntryBuilder {
        plan,
        engine,
        attackers_stones: claim.own.clone(),
        defenders_stones: claim.other.clone(),
        is_board_infinite: game.terms.board.size().is_none(),
        entries: Vec::new(),
        known: FxHashMap::default(),
        bytes: 0,
    };
    let next = builder.strong_entry(plan.root)?.into_iter().collect();
    claim.moves = plan.moves();
    claim.zone = builder.cells(plan.wins[plan.root].zone, &[]);
    builder.entries.push(ZoneEntry { claim, cell: None, next });
    Ok(builder.entries)
}

/// A win of the weak game.
#[derive(Clone, Copy)]
struct WeakWin {
    /// The state that it starts from, which has just the moves that it needs.
    state: WindowState,
    zone: u128,
}

/// Makes the entries of one plan, each after those that it uses.
struct EntryBuilder<'a, 's> {
    plan: &'a ZonePlan,
    engine: &'a mut LargeBoardEngine<'s>,
    /// The attacker's stones in the starting position.
    attackers_stones: Vec<Cell>,
    /// The defender's stones in the starting position.
    defenders_stones: Vec<Cell>,
    /// Whether an entry may be turned and shifted to serve elsewhere.
    is_board_infinite: bool,
    entries: Vec<ZoneEntry>,
    /// The index of the entry for each claim, which on the infinite board is in canonical form.
    known: FxHashMap<EntryClaim, usize>,
    /// About the memory that the entries take.
    bytes: usize,
}

impl EntryBuilder<'_, '_> {
    /// The entry for the plan's win of this `index`, after those that it cites. A win within this
    /// turn needs none, since the checker sees that for itself.
    fn strong_entry(&mut self, index: usize) -> Decided<Option<EntryUse>> {
        let wins = &self.plan.wins;
        let win = &wins[index];
        let (cell, next_wins) = match &win.method {
            WinMethod::Race { weak_zone } => {
                return self.weak_entry(WeakWin { state: win.state, zone: *weak_zone });
            }
            WinMethod::Replies(replies) => (None, &replies[..]),
            // One entry covers both a move and the replies to it.
            WinMethod::Move { cell, next } => match &wins[*next].method {
                WinMethod::Replies(replies) => (Some(*cell), &replies[..]),
                _ => (Some(*cell), std::slice::from_ref(next)),
            },
        };
        let claim = EntryClaim {
            turn: win.state.turn,
            moves: win.state.moves,
            spare: Some(win.state.defender.spare),
            own: self.cells(win.state.attacker, &self.attackers_stones),
            other: self.cells(win.state.defender.placed, &self.defenders_stones),
            zone: self.cells(win.zone, &[]),
        };
        if let Some(known) = self.find(&claim) {
            return Ok(Some(known));
        }
        let mut next = Vec::new();
        for &index in next_wins {
            next.extend(self.strong_entry(index)?);
        }
        self.add(claim, cell, next).map(Some)
    }

    /// The entry for a win of the weak game. A win within this turn needs none. The plan keeps only
    /// the zone of such a win, so its moves are found by searching again.
    fn weak_entry(&mut self, win: WeakWin) -> Decided<Option<EntryUse>> {
        let WindowState { attacker, turn, moves, .. } = win.state;
        let attacks = self.plan.window.attacks.iter();
        let usable: Vec<&WindowPlacement> =
            attacks.filter(|attack| !attack.empty.meets(!(attacker | win.zone))).collect();
        let is_in_reach =
            |attack: &&WindowPlacement| (attack.empty & !attacker).count() <= turn.left.min(moves);
        if turn.is_ours && usable.iter().any(is_in_reach) {
            return Ok(None);
        }

        // The claim lists only the stones that the win can use, and so serves more widely.
        let placed = usable.iter().fold(0, |placed, attack| placed | (attack.empty & attacker));
        let held: Vec<Cell> = usable.iter().flat_map(|attack| &attack.held).copied().collect();
        let claim = EntryClaim {
            turn,
            moves,
            spare: None,
            own: self.cells(placed, &held),
            other: Vec::new(),
            zone: self.cells(win.zone, &[]),
        };
        if let Some(known) = self.find(&claim) {
            return Ok(Some(known));
        }

        if !turn.is_ours {
            let next = self.entries_for_replies(win)?;
            return self.add(claim, None, next).map(Some);
        }
        for cell in self.ranked_cells(win) {
            let Some(after) = self.shortest_win_after(win, cell)? else { continue };
            let next = if after.state.turn.is_ours {
                self.weak_entry(after)?.into_iter().collect()
            } else {
                self.entries_for_replies(after)?
            };
            return self.add(claim, Some(cell), next).map(Some);
        }
        unreachable!("a win has a winning move")
    }

    /// Entries of which one serves against any reply, since no cell is in all their zones. The
    /// defender is to move in `win`.
    fn entries_for_replies(&mut self, win: WeakWin) -> Decided<Vec<EntryUse>> {
        let mut unanswered = win.zone;
        let mut entries = Vec::new();
        for reply in self.ranked_cells(win) {
            if unanswered.meets(reply) {
                let after = self.shortest_win_after(win, reply)?;
                let after = after.expect("a win answers every reply");
                unanswered &= after.zone;
                entries.extend(self.weak_entry(after)?);
            }
        }
        Ok(entries)
    }

    /// The shortest win of the weak game within the zone of `win`, after the mover's stone on
    /// `cell`.
    fn shortest_win_after(&mut self, win: WeakWin, cell: u128) -> Decided<Option<WeakWin>> {
        let state = win.state.after(cell);
        for moves in 1..=state.moves {
            let sets = self.plan.window.family(state.attacker, win.zone & !cell, moves);
            if let Some(zone) = self.engine.ask(Families::weak(&sets), moves, state.turn)? {
                return Ok(Some(WeakWin { state: WindowState { moves, ..state }, zone }));
            }
        }
        Ok(None)
    }

    /// The cells of the zone of `win`, likeliest first.
    fn ranked_cells(&self, win: WeakWin) -> Vec<u128> {
        let sets = self.plan.window.family(win.state.attacker, win.zone, win.state.moves);
        CellWeights::<u128, MOST_CELLS>::new(&sets).ranked(win.zone).collect()
    }

    /// The cells of the window that have these `bits`, and some `more`, sorted and each once.
    fn cells(&self, bits: u128, more: &[Cell]) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.plan.window.bits.cells_of(bits).collect();
        cells.extend(more);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The form of `claim` by which it is known.
    fn key(&self, claim: &EntryClaim) -> EntryClaim {
        if self.is_board_infinite { claim.canonical() } else { claim.clone() }
    }

    /// An earlier entry that makes `claim`, once it is moved.
    fn find(&self, claim: &EntryClaim) -> Option<EntryUse> {
        let index = *self.known.get(&self.key(claim))?;
        let motion = self.entries[index].claim.motion_to(claim);
        Some(EntryUse { index, motion: motion.expect("the two have one canonical form") })
    }

    /// Adds an entry, whose move is on `cell` if it has one.
    fn add(
        &mut self,
        claim: EntryClaim,
        cell: Option<u128>,
        mut next: Vec<EntryUse>,
    ) -> Decided<EntryUse> {
        next.sort_unstable();
        next.dedup();
        let cell_count: usize = claim.lists().iter().map(|list| list.len()).sum();
        // This is a rough estimate of what the entry and its key in `known` take.
        self.bytes += 300 + 48 * (next.len() + cell_count);
        // The text of the proof will take as much again.
        Pacer::new(self.engine.search).hold(2 * self.bytes)?;
        self.engine.search.check()?;

        let index = self.entries.len();
        let cell = cell.map(|cell| self.plan.window.bits.cells[cell.first()]);
        self.known.insert(self.key(&claim), index);
        self.entries.push(ZoneEntry { claim, cell, next });
        Ok(EntryUse { index, motion: Motion::default() })
    }
}
