//! Ranks moves by rule of thumb, on any board.
//!
//! A *threat* is a placement that lacks one stone, and a *fork* is a move that makes threats on two
//! cells. The ranking gives the guess when there is no exact answer, and the order in which moves
//! are tried for perfect play.
//!
//! A placement is *open* to a player if the other has no stone in it. It weighs 0.3ⁿ if it lacks n
//! stones, so those that are nearly finished count for most.

use std::collections::BTreeMap;

use crate::games::gttt::Gttt;
use crate::model::Rules;
use crate::search::{Pacer, Search};
use crate::syntax::{Cell, Colour};

/// On the infinite board, only placements through this many of the latest stones are weighed.
const LATEST_STONES: u64 = 200;

/// What a stone on one cell would do for one player.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// Whether it would complete a placement.
    wins: bool,
    /// One cell on which it would threaten to win.
    threat: Option<Cell>,
    /// Whether it would threaten to win on another cell too.
    forks: bool,
    /// The weight of the open placements through the cell.
    weight: f64,
}

/// What a cell is worth to the player who is to move, and to the other.
#[derive(Clone, Copy, Default)]
struct CellProspects {
    ours: Prospect,
    theirs: Prospect,
}

impl CellProspects {
    /// What forces a move, most urgent first: a win, a block, a fork, and the block of a fork.
    fn urgency(&self) -> [bool; 4] {
        [self.ours.wins, self.theirs.wins, self.ours.forks, self.theirs.forks]
    }

    /// The worth of the cell among equally urgent ones. Building counts a little more than
    /// blocking.
    fn weight(&self) -> f64 {
        1.25 * self.ours.weight + self.theirs.weight
    }
}

/// The empty cells that matter, best first: by their urgency, and then by their weight. The
/// search's seed chooses among equals.
pub(super) fn candidates(game: &Gttt, search: &Search) -> Vec<Cell> {
    let mut cells: Vec<(Cell, CellProspects)> = prospects(game, search).into_iter().collect();
    if !cells.is_empty() {
        let first = search.seed() % cells.len() as u64;
        cells.rotate_left(first as usize);
    }
    cells.sort_by(|(_, one), (_, other)| {
        other.urgency().cmp(&one.urgency()).then(other.weight().total_cmp(&one.weight()))
    });
    cells.into_iter().map(|(cell, _)| cell).collect()
}

/// The prospects of each empty cell that is in an open placement. Placements that the budget does
/// not reach are left out.
fn prospects(game: &Gttt, search: &Search) -> BTreeMap<Cell, CellProspects> {
    let mut pacer = Pacer::new(search);
    let placements = match game.terms.board.size() {
        // A guess must not fail, so it does without placements that are over the budget.
        Some(_) => game.terms.placements(search).unwrap_or_default(),
        None => placements_near_latest_stones(game, search, &mut pacer),
    };

    let mut prospects: BTreeMap<Cell, CellProspects> = BTreeMap::new();
    for player in Colour::BOTH.into_iter().filter(|&player| game.terms.can_win(player)) {
        for placement in &placements {
            let Some(need) = game.need(player, placement) else { continue };
            if pacer.add(100 * placement.len()).is_err() {
                return prospects;
            }
            for &cell in &need {
                let both = prospects.entry(cell).or_default();
                let is_mover = player == game.player();
                let prospect = if is_mover { &mut both.ours } else { &mut both.theirs };
                prospect.add(cell, &need);
            }
        }
    }
    prospects
}

impl Prospect {
    /// Takes account of one open placement, whose empty cells are `need`. One of them is this
    /// prospect's own `cell`.
    fn add(&mut self, cell: Cell, need: &[Cell]) {
        self.wins |= need.len() == 1;
        self.weight += 0.3_f64.powi(need.len() as i32);
        if let [one, other] = *need {
            let threat = if one == cell { other } else { one };
            let first_threat = *self.threat.get_or_insert(threat);
            self.forks |= threat != first_threat;
        }
    }
}

/// The placements of the infinite board through its latest stones, or through the origin if it has
/// none, as far as the budget allows.
fn placements_near_latest_stones(
    game: &Gttt,
    search: &Search,
    pacer: &mut Pacer<'_>,
) -> Vec<Vec<Cell>> {
    let latest = game.stones.iter().filter(|(_, stone)| stone.turn + LATEST_STONES > game.turns());
    let mut centres: Vec<Cell> = latest.map(|(cell, _)| cell).collect();
    if game.stones.is_empty() {
        centres.push(Cell::new(0, 0));
    }

    let mut placements = Vec::new();
    let mut room = search.memory().max(1 << 20) / size_of::<Cell>();
    for (shape, corner) in centres.into_iter().flat_map(|cell| game.terms.shapes_through(cell)) {
        let Some(placement) = game.terms.board.place(shape, corner) else { continue };
        room = room.saturating_sub(placement.len());
        if room == 0 || pacer.add(100 * placement.len()).is_err() {
            break;
        }
        placements.push(placement);
    }
    placements.sort_unstable();
    placements.dedup();
    placements
}
