//! Finds a win that covers every reply on the whole board, by relevance zones (Thomsen,
//! "Lambda-search in game trees"; Wu and Lin, "Relevance-zone-oriented proof search for Connect6").
//!
//! The attacker keeps to a window, and the defender does not. At each of the defender's stones the
//! search first supposes that it is *spare*: that it stands anywhere outside a zone yet to be
//! found. The win against that has a zone, and only the replies inside it are then searched one by
//! one. Spare stones may add up to a counter-attack, so a line ends only with a win of the weak
//! game that the defender cannot outrun, wherever they stand.
//!
//! Any move of the attacker's may be left out here, since to find no win proves nothing.
//!
//! A *window* is up to 128 empty cells. In the *weak* game the defender only blocks. The attacker's
//! *sets* are the empty cells of each placement that they could still finish. A *danger* is a
//! placement that is open to the defender. A cell is *heavier*, the more sets it is in and the
//! smaller they are.

use rustc_hash::FxHashMap;

use super::engine::{LargeBoardEngine, WideSearcher};
use super::window::{DefenderStones, Window, WindowSite};
use crate::games::gttt::{Gttt, TurnState};
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::tree_search::{CellWeights, Families, MOST_CELLS, family};
use crate::search::{Bits, Decided, Pacer, Stopped, Undecided};
use crate::syntax::{Cell, Colour};

/// About the bytes that it takes to remember a position.
const POSITION_BYTES: usize = 400;

/// Every cell of a window.
const WHOLE_WINDOW: u128 = u128::MAX;

/// A position of a window, and the moves that the attacker has left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct WindowState {
    /// The stones that the attacker has placed since the start of the search.
    pub(super) attacker: u128,
    pub(super) defender: DefenderStones,
    pub(super) turn: TurnState,
    pub(super) moves: u32,
}

impl WindowState {
    /// The state after the mover's stone on `cell`.
    pub(super) fn after(mut self, cell: u128) -> Self {
        if self.turn.is_ours {
            self.attacker |= cell;
            self.moves -= 1;
        } else {
            self.defender.placed |= cell;
        }
        self.turn = self.turn.next();
        self
    }

    /// The state after a spare stone of the defender's, who is to move.
    fn after_spare_stone(mut self) -> Self {
        self.defender.spare += 1;
        self.turn = self.turn.next();
        self
    }
}

/// A win from one state.
pub(super) struct ZoneWin {
    pub(super) state: WindowState,
    /// The cells that must be empty.
    pub(super) zone: u128,
    pub(super) method: WinMethod,
}

/// How a win goes on. Other wins are given by their index in [`ZonePlan::wins`].
pub(super) enum WinMethod {
    /// The attacker plays as in the weak game, within this part of the zone, and the defender is
    /// too slow to win first.
    Race { weak_zone: u128 },
    /// The attacker places a stone, and has the win `next` after it.
    Move { cell: u128, next: usize },
    /// The defender is to move. The attacker has a win after a spare stone, and one after each
    /// reply in that win's zone.
    Replies(Vec<usize>),
}

/// A win, with all that follows it.
pub(crate) struct ZonePlan {
    pub(super) window: Window,
    pub(super) wins: Vec<ZoneWin>,
    /// The index of the win from the starting position.
    pub(super) root: usize,
}

impl ZonePlan {
    /// The most moves that the win takes.
    pub(crate) fn moves(&self) -> u32 {
        self.wins[self.root].state.moves
    }

    /// The cells that the win needs. The attacker's first stone goes on one of them.
    pub(crate) fn zone(&self) -> Vec<Cell> {
        self.window.bits.cells_of(self.wins[self.root].zone).collect()
    }
}

/// A win for `attacker` within `moves`, if this search finds one. That it does not proves nothing.
pub(crate) fn find_win(
    game: &Gttt,
    attacker: Colour,
    moves: u32,
    engine: &mut LargeBoardEngine<'_>,
) -> Decided<Option<ZonePlan>> {
    let plan = find_win_at(WindowSite::AroundStones, game, attacker, moves, engine)?;
    // A win on open ground uses no earlier stone, and so needs a move for each cell of a placement.
    if plan.is_some() || moves < game.terms.smallest_shape() {
        return Ok(plan);
    }
    find_win_at(WindowSite::OpenGround, game, attacker, moves, engine)
}

/// Does as `find_win` does, in one window that is laid at `site`.
fn find_win_at(
    site: WindowSite,
    game: &Gttt,
    attacker: Colour,
    moves: u32,
    engine: &mut LargeBoardEngine<'_>,
) -> Decided<Option<ZonePlan>> {
    let search = engine.search;
    search.check()?;
    let Some(window) = Window::new(game, attacker, moves, site, &mut Pacer::new(search))? else {
        return Ok(None);
    };
    let sets = window.family(0, WHOLE_WINDOW, moves);
    let turn = game.turn_state(attacker);
    let start = WindowState { attacker: 0, defender: DefenderStones::default(), turn, moves };
    let mut zone_search = ZoneSearch {
        window: &window,
        wins: Vec::new(),
        known: FxHashMap::default(),
        most_known: engine.share.memory.max(1 << 20) / 2 / POSITION_BYTES,
        is_board_empty: game.stones.is_empty(),
    };
    // A search that is stopped is run again, so one that is out of memory must end with an answer,
    // which is the inner error.
    let found = engine.run(Families::weak(&sets).period(), |searcher| {
        if zone_search.is_full() {
            return Ok(Err(Undecided::out_of_memory()));
        }
        zone_search.win(searcher, &sets, start).map(Ok)
    })?;
    let Some(root) = found? else { return Ok(None) };
    let wins = zone_search.wins;
    Ok(Some(ZonePlan { window, wins, root }))
}

/// The search of one window. Each of its methods takes a state with the attacker's `sets` there.
struct ZoneSearch<'a> {
    window: &'a Window,
    wins: Vec<ZoneWin>,
    /// Each state that has been searched, with the index of its win if one was found.
    known: FxHashMap<WindowState, Option<usize>>,
    /// The most states that may be remembered.
    most_known: usize,
    /// Whether the search starts on an empty board.
    is_board_empty: bool,
}

impl ZoneSearch<'_> {
    fn is_full(&self) -> bool {
        self.known.len() >= self.most_known
    }

    /// The index of a win from `state`, if one is found.
    fn win(
        &mut self,
        searcher: &mut WideSearcher<'_, '_>,
        sets: &[u128],
        state: WindowState,
    ) -> Result<Option<usize>, Stopped> {
        searcher.meter.tick()?;
        if let Some(&known) = self.known.get(&state) {
            return Ok(known);
        }
        let WindowState { attacker, defender, turn, moves } = state;

        // Step 1. An attacker who fails in the weak game fails in the strong.
        let Some(weak_zone) = searcher.ask(Families::weak(sets), moves, turn)? else {
            return Ok(None);
        };

        let window = self.window;
        let safe_zone = |replies, zone| window.safe_zone(attacker, defender, replies, zone);
        let replies_now = if turn.is_ours { 0 } else { turn.left };
        let win = if let Some(zone) = safe_zone(turn.replies(moves), weak_zone) {
            // Step 2. The weak game's win is a real one if the defender cannot finish first.
            Some(ZoneWin { state, zone, method: WinMethod::Race { weak_zone } })
        } else if safe_zone(replies_now, WHOLE_WINDOW).is_none() {
            // Step 3. If the defender might win before the attacker's next stone, no line is safe.
            None
        } else if turn.is_ours {
            // Step 4. Otherwise the race is put off by a stone, which may block or gain time.
            self.try_moves(searcher, sets, state, weak_zone)?
        } else {
            self.try_replies(searcher, sets, state)?
        };

        if self.is_full() {
            return Err(Stopped);
        }
        let index = win.is_some().then_some(self.wins.len());
        self.wins.extend(win);
        self.known.insert(state, index);
        Ok(index)
    }

    /// The index of the shortest win that is found from `state`, since that has the smallest zone.
    fn shortest_win(
        &mut self,
        searcher: &mut WideSearcher<'_, '_>,
        sets: &[u128],
        state: WindowState,
    ) -> Result<Option<usize>, Stopped> {
        let Some(fewest) = sets.iter().map(|set| set.count()).min() else { return Ok(None) };
        let mut list = Vec::new();
        for moves in fewest..=state.moves {
            let sets = family::within(sets, moves, &mut list);
            if let Some(win) = self.win(searcher, sets, WindowState { moves, ..state })? {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    /// A win that starts with a stone of the attacker's. The cells of `weak_zone` are tried first.
    fn try_moves(
        &mut self,
        searcher: &mut WideSearcher<'_, '_>,
        sets: &[u128],
        state: WindowState,
        weak_zone: u128,
    ) -> Result<Option<ZoneWin>, Stopped> {
        let weights = CellWeights::<u128, MOST_CELLS>::new(sets);
        let mut list = Vec::new();
        let moves = self.moves_worth_trying(sets, state);
        for cell in weights.ranked(moves & weak_zone).chain(weights.ranked(moves & !weak_zone)) {
            let sets = family::advance(sets, cell, state.moves - 1, &mut list);
            if let Some(next) = self.win(searcher, sets, state.after(cell))? {
                let zone = self.wins[next].zone | cell;
                return Ok(Some(ZoneWin { state, zone, method: WinMethod::Move { cell, next } }));
            }
        }
        Ok(None)
    }

    /// The cells on which the attacker's next stone is tried.
    fn moves_worth_trying(&self, sets: &[u128], state: WindowState) -> u128 {
        // A placement that the defender's next turn would finish must be blocked.
        let threats = self.window.dangers(state.attacker, state.defender, state.turn.theirs);
        if let Some(threat) = threats.first() {
            return threat.inside;
        }
        // The first stone of all goes in the window's middle, which has the first bit.
        if self.is_board_empty && state.attacker == 0 {
            return u128::one(0);
        }
        let both = Families { ours: sets, theirs: &self.advanced_dangers(state) };
        u128::of(both.cells().cells().filter(|&cell| !both.is_dominated(u128::one(cell))))
    }

    /// A win against every stone of the defender's, who is to move.
    fn try_replies(
        &mut self,
        searcher: &mut WideSearcher<'_, '_>,
        sets: &[u128],
        state: WindowState,
    ) -> Result<Option<ZoneWin>, Stopped> {
        let both = [sets, &self.advanced_dangers(state)].concat();
        let weights = CellWeights::<u128, MOST_CELLS>::new(&both);
        let mut list = Vec::new();

        // Step 1. If any reply holds, it is most likely the heaviest, and the rest can be skipped.
        if let Some(cell) = weights.heaviest(weights.cells) {
            let sets = family::block(sets, cell, &mut list);
            if self.shortest_win(searcher, sets, state.after(cell))?.is_none() {
                return Ok(None);
            }
        }

        // Step 2. The win against a spare stone answers every reply outside its zone.
        let Some(against_spare) = self.shortest_win(searcher, sets, state.after_spare_stone())?
        else {
            return Ok(None);
        };

        // Step 3. Each reply inside that zone needs a win of its own.
        let mut wins = vec![against_spare];
        for cell in weights.ranked(self.wins[against_spare].zone) {
            let sets = family::block(sets, cell, &mut list);
            let Some(win) = self.shortest_win(searcher, sets, state.after(cell))? else {
                return Ok(None);
            };
            wins.push(win);
        }
        let zone = wins.iter().fold(0, |zone, &win| zone | self.wins[win].zone);
        Ok(Some(ZoneWin { state, zone, method: WinMethod::Replies(wins) }))
    }

    /// The empty cells of each danger that lacks few stones, all of them in the window. These sets
    /// only guide the choice of moves.
    fn advanced_dangers(&self, state: WindowState) -> Vec<u128> {
        let most = state.turn.replies(state.moves).min(2 + state.turn.theirs);
        let dangers = self.window.dangers(state.attacker, state.defender, most);
        dangers.iter().filter(|danger| danger.outside == 0).map(|danger| danger.inside).collect()
    }
}
