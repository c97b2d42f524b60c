//! Ranks moves by rule of thumb.
//!
//! A *need* is the empty cells of a set that is open to its player. A *threat* is a need of one cell,
//! and a *fork* is a move that makes threats on two cells. The ranking gives the guess when there is no
//! exact answer, and the order in which moves are tried for perfect play.
//!
//! A need of n cells weighs 0.3ⁿ, so those that are nearly finished count for most.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::hypergraph::StoneGame;
use crate::model::Outcome;
use crate::search::Search;
use crate::syntax::Colour;

/// What a stone on one cell would do for one player.
#[derive(Clone)]
struct Prospect<C> {
    /// Whether it would complete a set.
    completes: bool,
    /// One cell on which it would threaten to complete one.
    threat: Option<C>,
    /// Whether it would threaten that on another cell too.
    forks: bool,
    /// The weight of the needs through the cell.
    weight: f64,
}

/// What a cell is worth to the player who is to move, and to the other.
struct CellProspects<C> {
    ours: Prospect<C>,
    theirs: Prospect<C>,
}

/// The prospects of each cell that is in a need.
pub(crate) struct Prospects<'a, G: StoneGame> {
    game: &'a G,
    cells: BTreeMap<G::Move, CellProspects<G::Move>>,
}

/// Every legal move of a finite board, likeliest first.
pub(crate) fn ranked_moves<G: StoneGame>(game: &G, search: &Search) -> Vec<G::Move> {
    let mut prospects = Prospects::new(game);
    for player in Colour::BOTH.into_iter().filter(|&player| game.has_sets(player)) {
        // A guess must not fail, so it does without needs that are over the budget.
        for need in game.open_needs(player, search).unwrap_or_default() {
            prospects.add(player, &need);
        }
    }
    prospects.ranked(search)
}

impl<'a, G: StoneGame> Prospects<'a, G> {
    pub(crate) fn new(game: &'a G) -> Self {
        Self { game, cells: BTreeMap::new() }
    }

    /// Takes account of one `need` of `player`.
    pub(crate) fn add(&mut self, player: Colour, need: &[G::Move]) {
        let is_mover = player == self.game.player();
        for cell in need {
            let both = self.cells.entry(cell.clone()).or_insert(CellProspects::BLANK);
            let prospect = if is_mover { &mut both.ours } else { &mut both.theirs };
            prospect.add(cell, need);
        }
    }

    /// The cells of the needs and any other legal moves, best first. The search's seed chooses among
    /// equals.
    pub(crate) fn ranked(self, search: &Search) -> Vec<G::Move> {
        let game = self.game;
        if game.outcome() != Outcome::Open {
            return Vec::new();
        }
        let mut idle = game.legal_moves().unwrap_or_default();
        idle.retain(|cell| !self.cells.contains_key(cell));

        let mut cells = Vec::from_iter(self.cells);
        if !cells.is_empty() {
            let first = search.seed() % cells.len() as u64;
            cells.rotate_left(first as usize);
        }
        let order = if game.is_avoidance() { safest_first } else { strongest_first };
        cells.sort_by(|(_, one), (_, other)| order(one, other));
        let cells = cells.into_iter().map(|(cell, _)| cell);
        if game.is_avoidance() {
            return idle.into_iter().chain(cells).collect();
        }
        cells.chain(idle).collect()
    }
}

/// Orders cells by their urgency, and then by their weight.
fn strongest_first<C>(one: &CellProspects<C>, other: &CellProspects<C>) -> Ordering {
    other.urgency().cmp(&one.urgency()).then(other.weight().total_cmp(&one.weight()))
}

/// Orders cells for a player who must avoid their sets, and should leave the other's open.
fn safest_first<C>(one: &CellProspects<C>, other: &CellProspects<C>) -> Ordering {
    one.ours.completes.cmp(&other.ours.completes).then(one.weight().total_cmp(&other.weight()))
}

impl<C> CellProspects<C> {
    const BLANK: Self = Self { ours: Prospect::BLANK, theirs: Prospect::BLANK };

    /// What forces a move, most urgent first: a win, a block, a fork, and the block of a fork.
    fn urgency(&self) -> [bool; 4] {
        [self.ours.completes, self.theirs.completes, self.ours.forks, self.theirs.forks]
    }

    /// The worth of the cell among equally urgent ones. Building counts a little more than
    /// blocking.
    fn weight(&self) -> f64 {
        1.25 * self.ours.weight + self.theirs.weight
    }
}

impl<C> Prospect<C> {
    const BLANK: Self = Self { completes: false, threat: None, forks: false, weight: 0.0 };

    /// Takes account of one `need`, which has this prospect's own `cell`.
    fn add(&mut self, cell: &C, need: &[C])
    where
        C: Clone + Eq,
    {
        self.completes |= need.len() == 1;
        self.weight += 0.3_f64.powi(need.len() as i32);
        if let [one, other] = need {
            let threat = if one == cell { other } else { one };
            let first_threat = self.threat.get_or_insert_with(|| threat.clone());
            self.forks |= threat != first_threat;
        }
    }
}
