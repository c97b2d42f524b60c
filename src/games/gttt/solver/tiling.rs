//! Finds pairings of dominoes with a SAT solver. Each one found is checked before it is believed.

use std::cell::Cell as Counter;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::super::Board;
use super::super::pairing::Pairing;
use super::super::rules::{Gttt, Terms};
use crate::games::gttt::Surface;
use crate::search::{Decided, Search};
use crate::syntax::{Cell, Colour, Direction};

/// The longest side of a repeating tile that is tried.
const TILE: usize = 8;
/// How often the SAT solver may ask to go on. A count, unlike a clock, gives the same result each run.
const PATIENCE: u32 = 4000;

struct Patience(Counter<u32>);

impl Callbacks for Patience {
    fn stop(&self) -> bool {
        self.0.replace(self.0.get() + 1) > PATIENCE
    }
}

/// A tile of the given size whose dominoes put a whole one in each of `sets`.
fn solve(board: Board, (width, height): (usize, usize), sets: &[Vec<Cell>]) -> Option<Pairing> {
    let mut solver = Solver::new(SolverOpts::default(), Patience(Counter::new(0)));
    // Two for each cell of the tile: its domino goes right, and it goes down.
    let dominoes: Vec<[Lit; 2]> = (0..width * height)
        .map(|_| [(); 2].map(|()| Lit::new(solver.new_var_default(), true)))
        .collect();
    let at =
        |cell: Cell| dominoes[cell.wrapped(width, height).index(width, height).unwrap_or_default()];
    let around = |cell: Cell| {
        let ([right, down], left, up) =
            (at(cell), at(cell.offset(-1, 0))[0], at(cell.offset(0, -1))[1]);
        [
            (right, Direction::Right),
            (down, Direction::Down),
            (left, Direction::Left),
            (up, Direction::Up),
        ]
    };
    let tile = Board::plane(width, height);
    for options in tile.cells().map(around) {
        for (index, (one, _)) in options.iter().enumerate() {
            for (other, _) in &options[..index] {
                solver.add_clause_reuse(&mut vec![!*one, !*other]);
            }
        }
    }
    for set in sets {
        let inside = |cell: Cell| board.locate(cell).is_some_and(|cell| set.contains(&cell));
        let held = |&cell: &Cell| {
            [cell.offset(1, 0), cell.offset(0, 1)]
                .into_iter()
                .zip(at(cell))
                .filter(|(end, _)| inside(*end))
        };
        solver.add_clause_reuse(&mut set.iter().flat_map(held).map(|(_, domino)| domino).collect());
    }
    if solver.solve_limited(&[]) != lbool::TRUE {
        return None;
    }
    let arrow = |cell| {
        around(cell)
            .into_iter()
            .find(|&(domino, _)| solver.value_lit(domino) == lbool::TRUE)
            .map(|(_, arrow)| arrow)
    };
    Pairing::new(width, tile.cells().map(arrow).collect()).ok()
}

/// A pairing that blocks every placement on the empty board: the record's own, or the smallest that
/// repeats, or one as large as the board.
pub(super) fn blocking(terms: &Terms, search: &Search) -> Decided<Option<Pairing>> {
    let blocks = |pairing: &Pairing| pairing.escape(terms).is_none();
    if let Some(own) = terms.pairing.clone().filter(blocks) {
        return Ok(Some(own));
    }
    let board = terms.board;
    let mut tiles: Vec<_> =
        (1..=TILE).flat_map(|width| (1..=TILE).map(move |height| (width, height))).collect();
    tiles.sort_by_key(|&(width, height)| (width * height, height));
    // On a small board, one problem of its own size is quicker than many smaller ones.
    tiles.retain(|&(columns, rows)| match board.size() {
        Some((width, height)) => {
            width * height > TILE * TILE
                && (board.surface() == Surface::Plane
                    || (width % columns == 0 && height % rows == 0))
        }
        None => true,
    });
    for tile in tiles.into_iter().chain(board.size()) {
        let corners = Board::plane(tile.0, tile.1).cells();
        let sets: Vec<_> = corners
            .flat_map(|corner| {
                terms.shapes.iter().filter_map(move |shape| board.place(shape, corner))
            })
            .collect();
        if let Some(pairing) = solve(board, tile, &sets).filter(blocks) {
            return Ok(Some(pairing));
        }
        if board.size() != Some(tile) {
            search.check()?;
        }
    }
    Ok(None)
}

/// Dominoes on the empty cells of a finite board that stop `attacker` from here.
pub(super) fn stopping(game: &Gttt, attacker: Colour) -> Option<Pairing> {
    let board = game.terms.board;
    let mut sets = game.terms.placements();
    sets.retain(|set| set.iter().all(|&cell| game.stone(cell) != Some(attacker.other())));
    sets.iter_mut().for_each(|set| set.retain(|&cell| game.stone(cell).is_none()));
    let pairing = solve(board, board.size()?, &sets)?;
    let partner = |cell| pairing.partner(cell).and_then(|other| board.locate(other));
    sets.iter()
        .all(|set| set.iter().any(|&cell| partner(cell).is_some_and(|other| set.contains(&other))))
        .then_some(pairing)
}

/// Whether a pairing that blocks the empty board still stops `attacker`. It does if every stone of
/// theirs has been answered on its partner, but for one that the defender is about to answer.
pub(super) fn still_stops(pairing: &Pairing, game: &Gttt, attacker: Colour) -> bool {
    let stones = game.stones.iter().filter(|(_, stone)| stone.0 == attacker);
    let partners = stones.filter_map(|(cell, _)| game.terms.board.locate(pairing.partner(cell)?));
    let mut unanswered =
        partners.map(|cell| game.stone(cell)).filter(|&stone| stone != Some(attacker.other()));
    match (unanswered.next(), unanswered.next()) {
        (None, _) => true,
        (Some(None), None) => game.player() != attacker,
        _ => false,
    }
}
