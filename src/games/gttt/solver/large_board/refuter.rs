//! Shows that there is no win within so many moves, wherever on the board the attacker plays.
//!
//! With fewer moves left than a placement has cells, only placements through the attacker's stones
//! count. They are few, and are searched as a small board is. Each earlier move is *free*: it can
//! start a placement anywhere. On a finite board every cell is tried for it.
//!
//! On the infinite board, call the stones of the position and the attacker's free stones *anchors*.
//! The defender keeps within a *reach* r of them, and so does all that the attacker can use, so
//! groups of anchors more than 2r apart do not meet, and it does not matter how far apart they are.
//! One more free stone can at most halve the gap between two groups. So with f free moves still to
//! come, one far cell stands for all that are more than 2r·2^f from every anchor, and the others
//! are each tried. This is the fact *far moves*, which the book's page "How the solvers work"
//! proves.
//!
//! Any move of the defender's may be left out here, since to find no refutation proves nothing.

use std::collections::BTreeSet;

use super::cell_bits::CellBits;
use super::engine::LargeBoardEngine;
use super::open_placements::OpenPlacement;
use super::window::distance;
use crate::games::gttt::{Gttt, Surface};
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::tree_search::{
    CellWeights, Families, MOST_CELLS, MOST_SETS, family,
};
use crate::model::Rules;
use crate::search::{Bits, Decided, Pacer, reflections};
use crate::syntax::{Cell, Colour};

/// The most replies to a free move that are tried.
const MOST_REPLIES: usize = 12;

/// The most cells that are tried for a free move on the infinite board.
const MOST_FREE_CELLS: u64 = 1 << 18;

/// Whether this search shows that `attacker` has no win within `moves`. That it does not proves
/// nothing.
pub(crate) fn refutes(
    game: &Gttt,
    attacker: Colour,
    moves: u32,
    engine: &mut LargeBoardEngine<'_>,
) -> Decided<bool> {
    let anchors = game.stones.sorted().into_iter().map(|(cell, _)| cell).collect();
    let pacer = Pacer::new(engine.search);
    Refuter { attacker, engine, pacer, anchors, reach: game.terms.span() }.holds(game, moves)
}

/// The search for a defence. The defender *holds out* if the attacker does not win within the moves
/// that they have left.
struct Refuter<'a, 's> {
    attacker: Colour,
    engine: &'a mut LargeBoardEngine<'s>,
    pacer: Pacer<'s>,
    /// The stones of the starting position, and the attacker's free stones since.
    anchors: Vec<Cell>,
    /// The most columns or rows between two cells of one placement, which is the r above.
    reach: i64,
}

impl Refuter<'_, '_> {
    /// Whether the defender is shown to hold out in `game`, where the attacker has `moves` left.
    fn holds(&mut self, game: &Gttt, moves: u32) -> Decided<bool> {
        if let Some(winner) = game.won_by() {
            Ok(winner != self.attacker)
        } else if moves < game.terms.smallest_shape() {
            // A defender who has longer turns may have time to make a placement from nothing, which is
            // seen only once it has a stone.
            let replies = game.turn_state(self.attacker).replies(moves);
            let may_start_afresh =
                game.player() != self.attacker && replies >= game.terms.smallest_shape();
            Ok(self.holds_nearby(game, moves)?
                || may_start_afresh && self.holds_by_some_reply(game, moves)?)
        } else if game.player() == self.attacker {
            self.holds_against_each_free_move(game, moves)
        } else {
            self.holds_by_some_reply(game, moves)
        }
    }

    /// Whether the defender is shown to hold out wherever the attacker, who is to move, plays.
    fn holds_against_each_free_move(&mut self, game: &Gttt, moves: u32) -> Decided<bool> {
        let later_free_moves = moves - game.terms.smallest_shape();
        let Some(cells) = self.free_cells(game, later_free_moves) else { return Ok(false) };
        for cell in cells {
            let Some(after) = game.after(cell) else { return Ok(false) };
            self.anchors.push(cell);
            let holds = self.holds(&after, moves - 1);
            self.anchors.pop();
            if !holds? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the defender, who is to move, is shown to hold out after one of the likeliest
    /// replies.
    fn holds_by_some_reply(&mut self, game: &Gttt, moves: u32) -> Decided<bool> {
        let replies = self.likeliest_replies(game, moves)?;
        if replies.is_empty() {
            // A stone never hurts its owner, so a defence that passes is one that plays anywhere.
            return self.holds(&game.after_pass(), moves);
        }
        for reply in replies {
            if let Some(after) = game.after(reply)
                && self.holds(&after, moves)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the defender holds out where the attacker has no free move left, so that only the
    /// placements through their stones count.
    fn holds_nearby(&mut self, game: &Gttt, moves: u32) -> Decided<bool> {
        let attackers_placements =
            game.started_placements(self.attacker, moves, &mut self.pacer)?;
        let defenders_placements = self.defenders_placements(game, moves)?;

        // Every placement of the attacker's must get bits.
        if attackers_placements.len() > MOST_SETS {
            return Ok(false);
        }
        let mut bits = CellBits::default();
        let mut ours = Vec::new();
        for placement in &attackers_placements {
            let Some(need) = bits.add(&placement.empty) else { return Ok(false) };
            ours.push(need);
        }
        // Leaving out some of the defender's only helps the attacker.
        let theirs = defenders_placements.iter().filter_map(|placement| bits.add(&placement.empty));
        let theirs: Vec<u128> = theirs.take(MOST_SETS).collect();

        // With no stones and no limit, this only drops each set that contains another.
        let ours = &family::of(&ours, 0, 0, u32::MAX);
        let theirs = &family::of(&theirs, 0, 0, u32::MAX);
        let turn = game.turn_state(self.attacker);
        Ok(self.engine.ask(Families { ours, theirs }, moves, turn)?.is_none())
    }

    /// Cells that stand for every one that a free move could take, with so many `later` free moves
    /// to come. Those nearest the anchors come first. Gives `None` if they are too many.
    fn free_cells(&self, game: &Gttt, later: u32) -> Option<Vec<Cell>> {
        let board = game.terms.board;
        let mut cells = match board.size() {
            None => cells_of_the_infinite_board(&self.anchors, self.reach, later)?,
            Some(_) if !game.stones.is_empty() => board.cells().collect(),
            // On an empty board, one cell stands for all its images under the board's symmetries.
            Some((width, height)) => match board.surface() {
                Surface::Torus => vec![Cell::new(1, 1)],
                Surface::Plane => cells_up_to_reflection(width, height),
                _ => board.cells().collect(),
            },
        };
        cells.retain(|&cell| game.stone(cell).is_none());
        cells.sort_by_cached_key(|&cell| {
            self.anchors.iter().map(|&anchor| distance(anchor, cell)).min()
        });
        Some(cells)
    }

    /// The cells on which the defender tries to reply, best first. A cell ranks higher, the more
    /// placements of either player it is in and the nearer they are to being finished.
    fn likeliest_replies(&mut self, game: &Gttt, moves: u32) -> Decided<Vec<Cell>> {
        let mut placements = game.started_placements(self.attacker, moves, &mut self.pacer)?;
        placements.extend(self.defenders_placements(game, moves)?);
        placements.sort_by_key(|placement| placement.empty.len());
        let mut bits = CellBits::default();
        let sets: Vec<u128> =
            placements.iter().filter_map(|placement| bits.add(&placement.empty)).collect();
        let weights = CellWeights::<u128, MOST_CELLS>::new(&sets);
        let likeliest = weights.ranked(weights.cells).take(MOST_REPLIES);
        Ok(likeliest.map(|cell| bits.cells[cell.first()]).collect())
    }

    /// The placements through the defender's stones that they have time to finish, where the
    /// attacker has `moves` left. On the infinite board it gives only those within reach.
    fn defenders_placements(&mut self, game: &Gttt, moves: u32) -> Decided<Vec<OpenPlacement>> {
        let replies = game.turn_state(self.attacker).replies(moves);
        let mut placements =
            game.started_placements(self.attacker.other(), replies, &mut self.pacer)?;
        self.pacer.add(placements.len() * self.anchors.len())?;
        if game.terms.board.size().is_none() {
            let is_in_reach = |&cell: &Cell| {
                self.anchors.iter().any(|&anchor| distance(anchor, cell) <= self.reach)
            };
            placements.retain(|placement| placement.empty.iter().all(is_in_reach));
        }
        Ok(placements)
    }
}

/// One cell from each set of mirror images on a plane board, the last in reading order first.
fn cells_up_to_reflection(width: usize, height: usize) -> Vec<Cell> {
    let maps: Vec<Vec<usize>> = reflections(width, height).collect();
    let is_last_of_its_images = |&cell: &usize| maps.iter().all(|map| map[cell] <= cell);
    let cells = (0..width * height).rev().filter(is_last_of_its_images);
    cells.map(|cell| Cell::from_index(cell, width)).collect()
}

/// The cells that stand for every free move on the infinite board, with so many `later` free moves
/// to come: each that is near an anchor, and one that is far from all. Gives `None` if they are too
/// many.
fn cells_of_the_infinite_board(anchors: &[Cell], reach: i64, later: u32) -> Option<Vec<Cell>> {
    // The shift is capped only against overflow. Long before that, the cells are too many.
    let gap = (2 * reach) << later.min(20);
    let cells_per_anchor = (2 * gap as u64 + 1).pow(2);
    if (anchors.len() as u64).checked_mul(cells_per_anchor)? > MOST_FREE_CELLS {
        return None;
    }
    let mut cells = BTreeSet::new();
    for anchor in anchors {
        for dx in -gap..=gap {
            cells.extend((-gap..=gap).map(|dy| anchor.offset(dx, dy)));
        }
    }
    // The far cell is so far that no placement of the defender's will ever join it to the others.
    let far_column = anchors.iter().map(|anchor| anchor.x + 4 * gap + 1).max().unwrap_or(0);
    cells.insert(Cell::new(far_column, 0));
    Some(cells.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether every two anchors of `real` lie as those of `tried` do, or else are too far apart to
    /// meet in both.
    fn are_alike(real: &[Cell], tried: &[Cell], reach: i64) -> bool {
        (0..real.len()).all(|one| {
            (0..one).all(|other| {
                let real_gap = real[one].x - real[other].x;
                let tried_gap = tried[one].x - tried[other].x;
                real_gap == tried_gap || real_gap.abs().min(tried_gap.abs()) > 2 * reach
            })
        })
    }

    /// Whether, wherever in one row the attacker puts so many `free` stones, the refuter tries
    /// cells that are alike. It must choose each before it sees the next.
    fn can_follow(real: &[Cell], tried: &[Cell], reach: i64, free: u32) -> bool {
        if free == 0 {
            return true;
        }
        let mut cells = cells_of_the_infinite_board(tried, reach, free - 1).unwrap();
        cells.retain(|cell| cell.y == 0);
        cells.reverse();
        (-16..=16).all(|x| {
            let real = [real, &[Cell::new(x, 0)]].concat();
            cells.iter().any(|&cell| {
                let tried = [tried, &[cell]].concat();
                are_alike(&real, &tried, reach) && can_follow(&real, &tried, reach, free - 1)
            })
        })
    }

    /// This fails if the distance within which cells are tried does not double with each free move.
    #[test]
    fn the_cells_that_are_tried_stand_for_every_series_of_free_moves() {
        let start = [Cell::new(0, 0)];
        assert!(can_follow(&start, &start, 1, 3));
        assert!(can_follow(&start, &start, 3, 2));
    }
}
