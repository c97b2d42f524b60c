//! Which moves an explanation shows: the natural ones, and only one of those that are alike.
//!
//! A move is *natural* if the rule of thumb ranks it high. Two moves are *alike* if a symmetry of
//! the position takes one to the other.

use rustc_hash::FxHashSet;

use crate::games::gttt::Gttt;
use crate::hypergraph::StoneGame;
use crate::search::Search;
use crate::syntax::{Cell, Colour};

/// On the infinite board, a position with more stones than this is taken to have no symmetry.
const MOST_STONES_COMPARED: usize = 16;

/// The moves of a position, the most natural first, with none that is like an earlier one or like
/// one of `shown`. On the infinite board, they are only those near the stones.
pub(crate) fn distinct_moves(game: &Gttt, shown: &[Cell], search: &Search) -> Vec<Cell> {
    let symmetries = symmetries_of_position(game);
    let standard_form = |cell: Cell| match game.terms.board.size() {
        Some((width, height)) => {
            let index = cell.index(width, height).expect("a move is on the board");
            let least = symmetries.iter().map(|symmetry| symmetry[index]).min().unwrap_or(index);
            vec![(Cell::from_index(least, width), game.player())]
        }
        None => standard_stones_after(game, cell),
    };
    let mut seen: FxHashSet<_> = shown.iter().map(|&cell| standard_form(cell)).collect();
    let mut moves = game.ranked_moves(search);
    moves.retain(|&cell| seen.insert(standard_form(cell)));
    moves
}

/// The symmetries of a finite board that take each stone to one of its own colour.
fn symmetries_of_position(game: &Gttt) -> Vec<Vec<usize>> {
    let contents: Vec<_> = game.terms.board.cells().map(|cell| game.stone(cell)).collect();
    let mut symmetries = game.terms.symmetries();
    symmetries.retain(|symmetry| {
        symmetry.iter().zip(&contents).all(|(&image, &content)| contents[image] == content)
    });
    symmetries
}

/// The stones of the infinite board after a move, turned and shifted so that alike moves give the
/// same list.
fn standard_stones_after(game: &Gttt, cell: Cell) -> Vec<(Cell, Colour)> {
    let mut stones = vec![(cell, game.player())];
    if game.stones.len() > MOST_STONES_COMPARED {
        return stones;
    }
    stones.extend(game.stones.sorted());
    let image = |symmetry| {
        let mut image: Vec<_> =
            stones.iter().map(|&(cell, colour)| (cell.turned(symmetry), colour)).collect();
        image.sort_unstable();
        let (first, _) = image[0];
        for (cell, _) in &mut image {
            *cell = cell.offset(-first.x, -first.y);
        }
        image
    };
    (0..8).map(image).min().expect("there are eight images")
}
