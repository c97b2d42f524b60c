//! The cells that an attack keeps to, and what the defender could build anywhere.
//!
//! The tree search handles at most 128 cells, so on a larger board a win is looked for in a
//! *window* of that many. A *spare* stone is one of the defender's that may stand anywhere outside
//! the zone. The attacker's *family* has the empty cells of each placement that they could still
//! finish.
//!
//! The search by zones lays a window, and asks it whether the defender could win first. A *danger*
//! is a placement that is open to the defender, and a placement is more *advanced*, the fewer
//! stones it lacks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cell_bits::CellBits;
use super::open_placements::OpenPlacement;
use crate::games::gttt::Gttt;
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::tree_search::{MOST_CELLS, MOST_SETS, family};
use crate::search::{Bits, Decided, Pacer, with_bit_instructions};
use crate::syntax::{Cell, Colour};

/// A window reaches at least this far around the attacker's stones.
const LEAST_REACH: i64 = 6;

/// A window is laid around so many stones at most, which are those of the most advanced placements.
const MOST_CENTRES: usize = 24;

/// Up to 128 empty cells, to which the attacker keeps. The defender may play anywhere. Which cells
/// they are affects only whether a win is found, and never whether it is one.
pub(super) struct Window {
    pub(super) bits: CellBits,
    /// The attacker's placements whose empty cells all lie in the window.
    pub(super) attacks: Vec<WindowPlacement>,
    /// The defender's placements that they might finish in time. One with no cell in the window
    /// stands for all that touch neither it nor a stone. There are none if the defender cannot win.
    dangers: Vec<Danger>,
}

/// Where a window is laid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WindowSite {
    /// Around the attacker's stones, for a win that builds on them.
    AroundStones,
    /// Away from all stones, for a win that starts afresh.
    OpenGround,
}

/// A placement of the attacker's.
pub(super) struct WindowPlacement {
    /// Its empty cells.
    pub(super) empty: u128,
    /// The attacker's stones in it, none of which is in the window.
    pub(super) held: Vec<Cell>,
}

/// A placement that is open to the defender.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Danger {
    /// Its empty cells in the window.
    pub(super) inside: u128,
    /// The number of its empty cells outside the window.
    pub(super) outside: u32,
}

/// The stones that the defender has placed since the start of the search.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct DefenderStones {
    /// The stones on known cells of the window.
    pub(super) placed: u128,
    /// How many more may stand anywhere outside a zone.
    pub(super) spare: u32,
}

impl Window {
    /// A window for a win within `moves`. There is none if it would have too many placements to
    /// search.
    pub(super) fn new(
        game: &Gttt,
        attacker: Colour,
        moves: u32,
        site: WindowSite,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<Self>> {
        let defender = attacker.other();
        let replies = game.turn_state(attacker).replies(moves);
        let (ours, centres) = match site {
            WindowSite::AroundStones => {
                let ours = game.started_placements(attacker, moves, pacer)?;
                let centres = most_advanced_stones(&ours);
                (ours, centres)
            }
            WindowSite::OpenGround => (Vec::new(), vec![open_ground(game)]),
        };
        let theirs = game.started_placements(defender, replies, pacer)?;
        let mut bits = CellBits::default();
        bits.add(&likeliest_cells(game, &centres, &ours, &theirs));

        let mut attacks = Vec::new();
        for placement in game.open_placements(attacker, &bits.cells, moves, pacer)? {
            let empty = bits.bits_of(&placement.empty);
            if empty.count() as usize == placement.empty.len() {
                attacks.push(WindowPlacement { empty, held: placement.held });
            }
        }

        let mut dangers = Vec::new();
        let theirs_in_window = game.open_placements(defender, &bits.cells, replies, pacer)?;
        for placement in theirs.iter().chain(&theirs_in_window) {
            let inside = bits.bits_of(&placement.empty);
            dangers.push(Danger { inside, outside: placement.empty.len() as u32 - inside.count() });
        }
        if game.has_sets(defender) {
            dangers.push(Danger { inside: 0, outside: game.terms.smallest_shape() });
        }
        dangers.sort_unstable();
        dangers.dedup();

        if attacks.len() > MOST_SETS {
            return Ok(None);
        }
        Ok(Some(Self { bits, attacks, dangers }))
    }

    /// The attacker's family after taking `own`, if only the cells of `zone` may be used, and only
    /// so many `moves`.
    pub(super) fn family(&self, own: u128, zone: u128, moves: u32) -> Vec<u128> {
        let placements: Vec<u128> = self.attacks.iter().map(|attack| attack.empty).collect();
        family::of(&placements, own, !(own | zone), moves)
    }

    /// The defender's placements that need at most `most` stones beyond the placed ones, where the
    /// attacker has taken the cells of `attacker`.
    pub(super) fn dangers(
        &self,
        attacker: u128,
        defender: DefenderStones,
        most: u32,
    ) -> Vec<Danger> {
        with_bit_instructions(
            #[inline(always)]
            || {
                let mut found = Vec::new();
                for danger in &self.dangers {
                    let inside = danger.inside & !defender.placed;
                    if !danger.inside.meets(attacker) && inside.count() + danger.outside <= most {
                        found.push(Danger { inside, outside: danger.outside });
                    }
                }
                found
            },
        )
    }

    /// Grows `zone` until the defender cannot win with `replies` more stones, wherever outside it
    /// the spare ones stand. Gives `None` if no zone would do. This is the fact *spare stones*,
    /// which the book's page "How the solvers work" proves.
    pub(super) fn safe_zone(
        &self,
        attacker: u128,
        defender: DefenderStones,
        replies: u32,
        mut zone: u128,
    ) -> Option<u128> {
        // Any other placement needs more than the spare stones and the replies together.
        let mut dangers = self.dangers(attacker, defender, replies + defender.spare);
        if dangers.iter().any(|danger| danger.inside.count() <= replies) {
            return None;
        }
        loop {
            // No spare stone is in the zone, so the replies would have to fill all of that part.
            dangers.retain(|danger| (danger.inside & zone).count() <= replies);
            if dangers.is_empty() {
                return Some(zone);
            }
            // The cell that is in most of the remaining dangers is added, to keep the zone small.
            let mut dangers_through = [0_u32; MOST_CELLS];
            for danger in &dangers {
                for cell in (danger.inside & !zone).cells() {
                    dangers_through[cell] += 1;
                }
            }
            let commonest = (0..MOST_CELLS).min_by_key(|&cell| Reverse(dangers_through[cell]))?;
            zone |= u128::one(commonest);
        }
    }
}

/// The stones of the first of these `placements`, which come with the most advanced first.
fn most_advanced_stones(placements: &[OpenPlacement]) -> Vec<Cell> {
    let mut stones = Vec::new();
    for &cell in placements.iter().flat_map(|placement| &placement.held) {
        if stones.len() < MOST_CENTRES && !stones.contains(&cell) {
            stones.push(cell);
        }
    }
    stones
}

/// The cell near which a win by `attacker` is likeliest: a stone of their most advanced placement, or else
/// a cell of open ground.
pub(crate) fn likeliest_site(
    game: &Gttt,
    attacker: Colour,
    pacer: &mut Pacer<'_>,
) -> Decided<Cell> {
    let started = game.started_placements(attacker, u32::MAX, pacer)?;
    Ok(most_advanced_stones(&started).first().copied().unwrap_or_else(|| open_ground(game)))
}

/// A cell with much room around it. A window is laid there to look for a win that starts afresh,
/// away from the stones.
fn open_ground(game: &Gttt) -> Cell {
    let stones: Vec<Cell> = game.stones.iter().map(|(cell, _)| cell).collect();
    let Some((width, height)) = game.terms.board.size() else {
        return match stones.iter().map(|cell| cell.x).max() {
            Some(last_column) => Cell::new(last_column + 2 * (LEAST_REACH + game.terms.span()), 0),
            None => Cell::new(0, 0),
        };
    };
    let roominess = |&cell: &Cell| {
        let to_side = cell.x.min(width as i64 + 1 - cell.x);
        let to_top_or_bottom = cell.y.min(height as i64 + 1 - cell.y);
        let to_edge = to_side.min(to_top_or_bottom);
        let room = stones.iter().map(|&stone| distance(stone, cell)).fold(to_edge, i64::min);
        (room, to_edge, Reverse(cell))
    };
    game.terms.board.cells().max_by_key(roominess).unwrap_or(Cell::new(1, 1))
}

/// The Chebyshev distance: the columns or the rows between two cells, whichever are more.
pub(super) fn distance(one: Cell, other: Cell) -> i64 {
    (one.x - other.x).abs().max((one.y - other.y).abs())
}

/// As many empty cells as a window holds: those of either player's most advanced placements, and
/// then those nearest the `centres`. The weights are a rule of thumb: a placement counts a fifth as
/// much for each stone that it lacks, and the defender's a quarter as much as the attacker's.
fn likeliest_cells(
    game: &Gttt,
    centres: &[Cell],
    ours: &[OpenPlacement],
    theirs: &[OpenPlacement],
) -> Vec<Cell> {
    let mut weights: BTreeMap<Cell, f64> = BTreeMap::new();
    for (placements, importance) in [(ours, 1.0), (theirs, 0.25)] {
        for OpenPlacement { empty, .. } in placements {
            let weight = importance * 0.2_f64.powi(empty.len() as i32);
            for &cell in empty {
                *weights.entry(cell).or_default() += weight;
            }
        }
    }

    let reach = LEAST_REACH.max(game.terms.span());
    let unstarted_weight = 0.2_f64.powi(game.terms.smallest_shape().min(64) as i32);
    for centre in centres {
        for dx in -reach..=reach {
            for dy in -reach..=reach {
                if let Some(cell) = game.terms.board.locate(centre.offset(dx, dy))
                    && game.stone(cell).is_none()
                {
                    let weight = 8.0 * unstarted_weight / (1 + dx * dx + dy * dy) as f64;
                    *weights.entry(cell).or_default() += weight;
                }
            }
        }
    }

    let mut cells: Vec<(Cell, f64)> = weights.into_iter().collect();
    cells.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    cells.into_iter().take(MOST_CELLS).map(|(cell, _)| cell).collect()
}
