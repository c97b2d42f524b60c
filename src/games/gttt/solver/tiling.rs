//! Finds pairings of dominoes with a SAT solver. Each one found is checked before it is believed.

use std::cell::Cell as Counter;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::super::Board;
use super::super::pairing::Pairing;
use super::super::rules::{Gttt, Terms};
use crate::games::gttt::Surface;
use crate::search::{Decided, Pacer, Search, Undecided};
use crate::syntax::{Cell, Colour, Direction};

/// The longest side of a repeating tile that is tried.
const TILE: usize = 8;
/// How often the SAT solver may ask to go on. A count, unlike a clock, gives the same result each
/// run.
const PATIENCE: u32 = 4000;

/// What the SAT solver takes for each cell of a set.
const CLAUSE_BYTES: usize = 16;

struct Patience<'a>(Counter<u32>, &'a Search);

impl Callbacks for Patience<'_> {
    fn stop(&self) -> bool {
        let asked = self.0.replace(self.0.get() + 1);
        asked > PATIENCE || (asked % 256 == 255 && self.1.check().is_err())
    }
}

/// A tile of the given size whose dominoes put a whole one in each of `sets`.
fn solve(
    board: Board,
    (width, height): (usize, usize),
    sets: impl Iterator<Item = Vec<Cell>>,
    search: &Search,
) -> Decided<Option<Pairing>> {
    let (mut pacer, mut bytes) = (Pacer::new(search), 0);
    let mut solver = Solver::new(SolverOpts::default(), Patience(Counter::new(0), search));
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
        pacer.add(20 * set.len().pow(2))?;
        bytes += CLAUSE_BYTES * (set.len() + 4);
        if bytes > search.memory().max(1 << 20) {
            return Err(Undecided::out_of_memory());
        }
        let inside = |cell: Cell| board.locate(cell).is_some_and(|cell| set.contains(&cell));
        let held = |&cell: &Cell| {
            [cell.offset(1, 0), cell.offset(0, 1)]
                .into_iter()
                .zip(at(cell))
                .filter(|(end, _)| inside(*end))
        };
        solver.add_clause_reuse(&mut set.iter().flat_map(held).map(|(_, domino)| domino).collect());
    }
    let found = solver.solve_limited(&[]);
    if found != lbool::TRUE {
        return if found == lbool::FALSE { Ok(None) } else { search.check().map(|()| None) };
    }
    let arrow = |cell| {
        around(cell)
            .into_iter()
            .find(|&(domino, _)| solver.value_lit(domino) == lbool::TRUE)
            .map(|(_, arrow)| arrow)
    };
    Ok(Pairing::new(width, tile.cells().map(arrow).collect()).ok())
}

/// A pairing that blocks every placement on the empty board: the record's own, or the smallest that
/// repeats, or one as large as the board.
pub(super) fn blocking(terms: &Terms, search: &Search) -> Decided<Option<Pairing>> {
    let if_blocking = |pairing: Option<Pairing>| -> Decided<_> {
        let Some(pairing) = pairing else { return Ok(None) };
        Ok(terms.escape(&pairing, search)?.is_none().then_some(pairing))
    };
    if let Some(own) = if_blocking(terms.pairing.clone())? {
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
        let sets = terms.placed(Board::plane(tile.0, tile.1));
        if let Some(pairing) = if_blocking(solve(board, tile, sets, search)?)? {
            return Ok(Some(pairing));
        }
        if board.size() != Some(tile) {
            search.check()?;
        }
    }
    Ok(None)
}

/// Dominoes on the empty cells of a finite board that stop `attacker` from here.
pub(super) fn stopping(game: &Gttt, attacker: Colour, search: &Search) -> Decided<Option<Pairing>> {
    let board = game.terms.board;
    let mut sets = game.terms.placements(search)?;
    sets.retain(|set| set.iter().all(|&cell| game.stone(cell) != Some(attacker.other())));
    sets.iter_mut().for_each(|set| set.retain(|&cell| game.stone(cell).is_none()));
    let Some(size) = board.size() else { return Ok(None) };
    let pairing = solve(board, size, sets.iter().cloned(), search)?;
    Ok(pairing.filter(|pairing| sets.iter().all(|set| pairing.is_covered_by(set, board))))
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
