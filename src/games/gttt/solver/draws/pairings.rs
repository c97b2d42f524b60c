//! Finds pairings with a SAT solver. Each one that it finds is checked before it is believed.
//!
//! A *pairing* is disjoint pairs of neighbouring cells, with a pair in every placement. A defender
//! who answers each stone on its partner then never loses. It is given by a *tile*, which is a
//! rectangle of pairs that repeats over the board.
//!
//! The SAT solver is asked to choose pairs so that no cell is in two, and each *set* contains one.
//! A set is a placement, or in the middle of a game its empty cells.

use batsat::{Lit, Solver, SolverInterface, lbool};

use crate::games::gttt::pairing::{Pairing, neighbour, tile_fits};
use crate::games::gttt::{Gttt, GtttBoard, Target, Terms};
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::sat::{self, MOST_SAT_STEPS, SatLimit};
use crate::search::{Decided, Pacer, Search};
use crate::syntax::{Cell, Colour, Direction};

/// The longest side of a repeating tile that is tried.
const LONGEST_TILE: usize = 8;

/// The bytes that the SAT solver takes for each cell of a set.
const CLAUSE_BYTES: usize = 16;

/// A pairing that blocks every placement on the empty board: the record's own, or the smallest that
/// repeats, or one as large as the board. That none is found does not prove that there is none.
pub(crate) fn find_blocking(terms: &Terms, search: &Search) -> Decided<Option<Pairing>> {
    if let Some(own) = &terms.pairing
        && terms.unblocked_placement(own, search)?.is_none()
    {
        return Ok(Some(own.clone()));
    }
    for tile in tiles_to_try(terms.board) {
        if let Some(pairing) = solve(terms, tile, terms.placements_up_to_shifts(tile), search)?
            && terms.unblocked_placement(&pairing, search)?.is_none()
        {
            return Ok(Some(pairing));
        }
        // No tile follows the board's own, so after that one there is no work left to stop.
        if terms.board.size() != Some(tile) {
            search.check()?;
        }
    }
    Ok(None)
}

/// The widths and heights of the tiles that suit `board`, smallest first, and then its own.
fn tiles_to_try(board: GtttBoard) -> Vec<(usize, usize)> {
    let mut tiles = Vec::new();
    // On a small board, one problem of its own size is quicker than many smaller ones.
    if board.cell_count().is_none_or(|cells| cells > LONGEST_TILE * LONGEST_TILE) {
        for width in 1..=LONGEST_TILE {
            tiles.extend((1..=LONGEST_TILE).map(|height| (width, height)));
        }
    }
    tiles.retain(|&tile| tile_fits(tile, board));
    tiles.sort_by_key(|&(width, height)| (width * height, height));
    tiles.extend(board.size());
    tiles
}

/// Pairs on the empty cells of a finite board that stop `attacker` from here, if any are found.
pub(crate) fn find_stopping(
    game: &Gttt,
    attacker: Colour,
    search: &Search,
) -> Decided<Option<Pairing>> {
    let board = game.terms.board;
    let Some(size) = board.size() else { return Ok(None) };
    let needs = game.open_needs(attacker, search)?;
    let pairing = solve(&game.terms, size, needs.iter().cloned(), search)?;
    Ok(pairing.filter(|pairing| needs.iter().all(|need| pairing.has_pair_in(need, board))))
}

/// Whether a pairing that blocks the empty board still stops `attacker`. It does if every stone of
/// theirs has been answered on its partner, but for one that the defender is about to answer.
pub(crate) fn still_stops(pairing: &Pairing, game: &Gttt, attacker: Colour) -> bool {
    let mut can_answer_one = game.player() != attacker;
    for (cell, _) in game.stones.iter().filter(|(_, stone)| stone.colour == attacker) {
        let Some(partner) = pairing.partner_on(cell, game.terms.board) else { continue };
        match game.stone(partner) {
            Some(owner) if owner != attacker => {}
            None if can_answer_one => can_answer_one = false,
            _ => return false,
        }
    }
    true
}

/// A tile of the given width and height that puts a whole pair in each of `sets`, if the SAT solver
/// finds one.
fn solve(
    terms: &Terms,
    (width, height): (usize, usize),
    sets: impl Iterator<Item = Vec<Cell>>,
    search: &Search,
) -> Decided<Option<Pairing>> {
    let mut solver = sat::new_solver(MOST_SAT_STEPS, search);
    let variables = PairVariables::new(&terms.target, width, height, &mut solver);
    let tile = GtttBoard::plane(width, height);

    // No cell is in two pairs.
    for cell in tile.cells() {
        let pairs = variables.pairs_of(cell);
        for (index, one) in pairs.iter().enumerate() {
            for other in &pairs[..index] {
                solver.add_clause_reuse(&mut vec![!one.is_chosen, !other.is_chosen]);
            }
        }
    }

    // Each set holds some pair.
    let mut pacer = Pacer::new(search);
    let mut bytes = 0;
    for set in sets {
        pacer.add(20 * set.len().pow(2))?;
        bytes += CLAUSE_BYTES * (set.len() + 4);
        pacer.hold(bytes)?;
        let mut clause = Vec::new();
        for &cell in &set {
            // Every second direction is enough, since the pairs of the opposite ones are met from
            // their other ends.
            for pair in variables.pairs_of(cell).into_iter().step_by(2) {
                if neighbour(pair.partner, terms.board).is_some_and(|cell| set.contains(&cell)) {
                    clause.push(pair.is_chosen);
                }
            }
        }
        solver.add_clause_reuse(&mut clause);
    }

    if !sat::finds_solution(&mut solver, search)? {
        return Ok(None);
    }
    let arrow = |cell| {
        let mut pairs = variables.pairs_of(cell).into_iter();
        let chosen = pairs.find(|pair| solver.value_lit(pair.is_chosen) == lbool::TRUE)?;
        Some(chosen.direction)
    };
    Ok(Pairing::new(width, tile.cells().map(arrow).collect()).ok())
}

/// A SAT variable for each pair of neighbouring cells of a tile, which says whether it is chosen.
struct PairVariables {
    width: usize,
    height: usize,
    /// The directions in which a cell may point. Each is followed by its opposite.
    directions: &'static [Direction],
    /// For each cell in reading order, the variables of every second direction: the first, the
    /// third, and so on. The direction that follows has the variable of the neighbour who points
    /// back.
    variables: Vec<Lit>,
}

/// One pair that a cell could be in.
struct PossiblePair {
    is_chosen: Lit,
    direction: Direction,
    /// The other cell, which may lie past the edge of the board.
    partner: Cell,
}

impl PairVariables {
    /// Makes the variables for a tile of this size. Only a line gets diagonal pairs, since a
    /// diagonal line has no two cells side by side, and every animal of several cells has.
    fn new(
        target: &Target,
        width: usize,
        height: usize,
        solver: &mut Solver<SatLimit<'_>>,
    ) -> Self {
        let directions = match target {
            Target::Line(_) => &Direction::ALL[..],
            Target::Animals(_) => &Direction::ALL[..4],
        };
        let count = width * height * directions.len() / 2;
        let variables = (0..count).map(|_| Lit::new(solver.new_var_default(), true)).collect();
        Self { width, height, directions, variables }
    }

    /// The pairs that `cell` could be in, where the tile repeats over the plane.
    fn pairs_of(&self, cell: Cell) -> Vec<PossiblePair> {
        let Self { width, height, .. } = *self;
        let per_cell = self.directions.len() / 2;
        let mut pairs = Vec::with_capacity(self.directions.len());
        for (index, &direction) in self.directions.iter().enumerate() {
            let (dx, dy) = direction.step();
            let partner = cell.offset(dx, dy);
            let owner = if index % 2 == 0 { cell } else { partner };
            // A wrapped cell is always in the tile, so the default is never used.
            let owner = owner.wrapped(width, height).index(width, height).unwrap_or_default();
            let is_chosen = self.variables[per_cell * owner + index / 2];
            pairs.push(PossiblePair { is_chosen, direction, partner });
        }
        pairs
    }
}
