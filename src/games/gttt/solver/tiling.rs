//! Finds pairings with a SAT solver. Each one found is checked before it is believed.

use std::cell::Cell as Counter;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::super::Board;
use super::super::pairing::{Pairing, fits, neighbour};
use super::super::rules::{Gttt, Target, Terms};

use crate::search::{Decided, Pacer, Search};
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

/// A tile of the given size that puts a whole pair in each of `sets`. Only a line gets diagonal
/// pairs.
fn solve(
    Terms { board, target, .. }: &Terms,
    (width, height): (usize, usize),
    sets: impl Iterator<Item = Vec<Cell>>,
    search: &Search,
) -> Decided<Option<Pairing>> {
    let (mut pacer, mut bytes) = (Pacer::new(search), 0);
    let mut solver = Solver::new(SolverOpts::default(), Patience(Counter::new(0), search));
    let directions = &Direction::ALL[..if matches!(target, Target::Line(_)) { 8 } else { 4 }];
    // One for each cell of the tile and each direction, which it shares with the opposite one.
    let each = directions.len() / 2;
    let pairs: Vec<_> =
        (0..width * height * each).map(|_| Lit::new(solver.new_var_default(), true)).collect();
    let around = |cell: Cell| {
        let at = |cell: Cell| {
            each * cell.wrapped(width, height).index(width, height).unwrap_or_default()
        };
        let pair = |(index, &direction): (usize, &Direction)| {
            let other = cell.offset(direction.step().0, direction.step().1);
            (pairs[at(if index % 2 == 0 { cell } else { other }) + index / 2], direction, other)
        };
        Vec::from_iter(directions.iter().enumerate().map(pair))
    };
    let tile = Board::plane(width, height);
    for options in tile.cells().map(around) {
        for (index, (one, ..)) in options.iter().enumerate() {
            for (other, ..) in &options[..index] {
                solver.add_clause_reuse(&mut vec![!*one, !*other]);
            }
        }
    }
    for set in sets {
        pacer.add(20 * set.len().pow(2))?;
        bytes += CLAUSE_BYTES * (set.len() + 4);
        pacer.hold(bytes)?;
        let inside = |cell: Cell| neighbour(cell, *board).is_some_and(|cell| set.contains(&cell));
        let held = set
            .iter()
            .flat_map(|&cell| around(cell).into_iter().step_by(2))
            .filter(|pair| inside(pair.2));
        solver.add_clause_reuse(&mut held.map(|pair| pair.0).collect());
    }
    let found = solver.solve_limited(&[]);
    if found != lbool::TRUE {
        return if found == lbool::FALSE { Ok(None) } else { search.check().map(|()| None) };
    }
    let arrow = |cell| {
        around(cell)
            .into_iter()
            .find(|pair| solver.value_lit(pair.0) == lbool::TRUE)
            .map(|pair| pair.1)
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
    let is_small = board.size().is_some_and(|(width, height)| width * height <= TILE * TILE);
    tiles.retain(|&tile| !is_small && fits(tile, board));
    for tile in tiles.into_iter().chain(board.size()) {
        if let Some(pairing) = if_blocking(solve(terms, tile, terms.repeating(tile), search)?)? {
            return Ok(Some(pairing));
        }
        if board.size() != Some(tile) {
            search.check()?;
        }
    }
    Ok(None)
}

/// Pairs on the empty cells of a finite board that stop `attacker` from here.
pub(super) fn stopping(game: &Gttt, attacker: Colour, search: &Search) -> Decided<Option<Pairing>> {
    let board = game.terms.board;
    let mut sets = game.terms.placements(search)?;
    sets.retain(|set| set.iter().all(|&cell| game.stone(cell) != Some(attacker.other())));
    sets.iter_mut().for_each(|set| set.retain(|&cell| game.stone(cell).is_none()));
    let Some(size) = board.size() else { return Ok(None) };
    let pairing = solve(&game.terms, size, sets.iter().cloned(), search)?;
    Ok(pairing.filter(|pairing| sets.iter().all(|set| pairing.is_covered_by(set, board))))
}

/// Whether a pairing that blocks the empty board still stops `attacker`. It does if every stone of
/// theirs has been answered on its partner, but for one that the defender is about to answer.
pub(super) fn still_stops(pairing: &Pairing, game: &Gttt, attacker: Colour) -> bool {
    let stones = game.stones.iter().filter(|(_, stone)| stone.0 == attacker);
    let partners = stones.filter_map(|(cell, _)| pairing.mate(cell, game.terms.board));
    let mut unanswered =
        partners.map(|cell| game.stone(cell)).filter(|&stone| stone != Some(attacker.other()));
    match (unanswered.next(), unanswered.next()) {
        (None, _) => true,
        (Some(None), None) => game.player() != attacker,
        _ => false,
    }
}
