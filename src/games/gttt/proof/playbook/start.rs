//! Writes the position that a proof is about as a record.
//!
//! A proof's `game` line is such a record already, unless lines such as `white 500,7` follow it. No
//! `setup` can draw those stones, so they are written as moves, under whichever `first` and `opening`
//! lead to the proof's turn.

use super::super::checker::ProofGame;
use super::position::cell_at;
use crate::games::gttt::{Gttt, Terms};
use crate::hypergraph::proof::checker::Player;
use crate::hypergraph::proof::reader::colour;
use crate::hypergraph::{MOST_STONES, StoneGame, TurnSizes};
use crate::model::{Notation, Rules};
use crate::syntax::{Cell, Colour};
use crate::text::joined;

/// A record whose main line ends in the start of `rules`, if there is one. `game` is the position
/// that the proof's `game_line` gives by itself.
pub(super) fn record(game_line: &str, game: &Gttt, rules: &ProofGame) -> Option<String> {
    if rules.setup.len() == game.stones.len() {
        return Some(format!("{game_line}\n"));
    }
    for opening in 1..=MOST_STONES as u32 {
        for first in Colour::BOTH {
            let turns = TurnSizes { opening, ..game.terms.turns };
            let empty = Gttt::new(Terms { turns, ..Terms::clone(&game.terms) }, first);
            if let Some(moves) = moves_to_the_start(empty.clone(), rules) {
                let moves = joined(moves.into_iter().map(|cell| empty.write(cell)), " ");
                return Some(format!("{}\n{moves}\n", empty.game_line()));
            }
        }
    }
    None
}

/// The stones of the start of `rules` in an order in which `game` can play them all, and then has
/// the same turn.
fn moves_to_the_start(mut game: Gttt, rules: &ProofGame) -> Option<Vec<Cell>> {
    let stones_of = |player: Player| {
        let own = rules.setup.iter().filter(move |&(_, &owner)| owner == player);
        own.map(|(&cell, _)| cell_at(cell))
    };
    let mut black = stones_of(Player::Black);
    let mut white = stones_of(Player::White);
    let mut moves = Vec::new();
    while moves.len() < rules.setup.len() {
        let cell = match game.player() {
            Colour::Black => black.next()?,
            Colour::White => white.next()?,
        };
        game.play(cell, &mut |_, _| ()).ok()?;
        moves.push(cell);
    }
    let turn = game.turn_state(colour(rules.turns.first.player));
    let is_the_same_turn = turn.is_ours && u64::from(turn.left) == rules.turns.first.stones_left;
    is_the_same_turn.then_some(moves)
}
