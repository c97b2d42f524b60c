//! A win on a board of any size, as entries that each serve many positions.
//!
//! An entry is one line of the proof, and makes a [`ZoneClaim`]: that the winner wins within so
//! many stones wherever they have the cells `own`, the cells of `zone` are empty, and the other
//! player has only cells of `other` and so many spare stones. An entry is checked by making its
//! move and trying every reply, after which an earlier entry must serve. The replies outside the
//! zone are too many to try, and one more *spare* stone stands for them all. This is the fact
//! *zones*. Each *fact* that a comment names is proved on the book's page "How the solvers work".
//!
//! A claim is *served* if it follows from an entry that is cited for it, or from a win within the
//! winner's present turn.

use std::collections::BTreeSet;

use super::game::{Coord, ProofGame};
use super::zone_entry::{Citation, WrittenEntry, ZoneClaim};
use crate::hypergraph::proof::checker::{Deadline, LineError, Player};

/// About the work of finding or copying one cell of a set.
const WORK_PER_CELL: usize = 8;

/// The entries that have been checked so far.
pub(super) struct CheckedZones<'a> {
    game: &'a ProofGame,
    deadline: &'a Deadline<'a>,
    winner: Player,
    claims: Vec<ZoneClaim>,
}

impl<'a> CheckedZones<'a> {
    pub(super) fn new(game: &'a ProofGame, winner: Player, deadline: &'a Deadline<'a>) -> Self {
        Self { game, deadline, winner, claims: Vec::new() }
    }

    /// The number of entries, which is the highest that the next one may cite.
    pub(super) fn count(&self) -> usize {
        self.claims.len()
    }

    /// Checks an entry, which later ones can then cite.
    pub(super) fn add(&mut self, entry: WrittenEntry) -> Result<(), LineError> {
        let WrittenEntry { claim, cell, citations } = entry;
        let lists_each_cell_once = claim.own.is_disjoint(&claim.other)
            && claim.own.is_disjoint(&claim.zone)
            && claim.other.is_disjoint(&claim.zone);
        if !lists_each_cell_once {
            return Err(LineError::BadEntry);
        }
        match cell {
            None => self.check_claim(&claim, &citations)?,
            Some(cell) if self.may_play(&claim, cell) => {
                self.check_claim(&claim.after_move(self.game, cell), &citations)?;
            }
            Some(_) => return Err(LineError::BadEntry),
        }
        self.claims.push(claim);
        Ok(())
    }

    /// Whether the winner can play on `cell` in every position that `claim` is about.
    fn may_play(&self, claim: &ZoneClaim, cell: Coord) -> bool {
        claim.turn.player == self.winner && claim.moves > 0 && claim.zone.contains(&cell)
    }

    /// Checks that `claim` is served as it stands, or else that the other player is to move, and it
    /// is served after each of their replies.
    fn check_claim(&self, claim: &ZoneClaim, citations: &[Citation]) -> Result<(), LineError> {
        if self.is_served(claim, citations)? {
            return Ok(());
        }
        if claim.turn.player == self.winner {
            return Err(LineError::NotServed);
        }
        for &reply in &claim.zone {
            if !self.is_served(&claim.after_reply(self.game, reply), citations)? {
                return Err(LineError::ReplyNotServed { x: reply.x + 1, y: reply.y + 1 });
            }
        }
        if !self.is_served(&claim.after_spare_stone(self.game), citations)? {
            return Err(LineError::NotServed);
        }
        Ok(())
    }

    /// Whether `claim` follows from one of the cited entries, or from a win within this turn.
    fn is_served(&self, claim: &ZoneClaim, citations: &[Citation]) -> Result<bool, LineError> {
        self.spend_on_cells(claim)?;
        for citation in citations {
            if self.follows_from(claim, citation)? {
                return Ok(true);
            }
        }
        let is_winners_turn = claim.turn.player == self.winner;
        let stones = if is_winners_turn { claim.turn.stones_left.min(claim.moves) } else { 0 };
        Ok(self.can_complete(claim, stones)? && self.other_is_too_slow(claim, stones)?)
    }

    /// Whether `claim` follows from the entry that `citation` names.
    fn follows_from(&self, claim: &ZoneClaim, citation: &Citation) -> Result<bool, LineError> {
        let cited = &self.claims[citation.index];
        self.spend_on_cells(cited)?;
        let is_among = |cited_cells: &BTreeSet<Coord>, cells: &BTreeSet<Coord>| {
            cited_cells.iter().all(|&cell| cells.contains(&citation.image(cell)))
        };
        let fits = cited.turn == claim.turn
            && cited.moves <= claim.moves
            && is_among(&cited.own, &claim.own)
            && is_among(&cited.zone, &claim.zone);
        if !fits {
            return Ok(false);
        }

        let Some(allowed) = cited.spare else {
            // The cited entry ignores the other player's placements, so they must come too late.
            return self.other_is_too_slow(claim, cited.moves);
        };
        let Some(spare) = claim.spare else { return Ok(false) };
        // A stone that this claim lists and the cited entry does not is a spare one there.
        let is_listed_here = |&&cell: &&Coord| claim.other.contains(&citation.image(cell));
        let unlisted = claim.other.len() - cited.other.iter().filter(is_listed_here).count();
        Ok(spare + unlisted as u64 <= allowed)
    }

    /// Whether the winner can complete a placement with so many more `stones` in the zone.
    fn can_complete(&self, claim: &ZoneClaim, stones: u64) -> Result<bool, LineError> {
        // Such a placement has one of the winner's stones, unless a turn is enough for all of it.
        let mut starts: Vec<Coord> = claim.own.iter().copied().collect();
        if stones >= self.game.smallest_shape {
            starts.extend(&claim.zone);
        }
        for start in starts {
            self.deadline.spend(WORK_PER_CELL * self.game.cells_of_shapes)?;
            for placement in self.game.placements_through(start) {
                let missing = placement.len() as u64 - count_in(&placement, &claim.own);
                if missing <= stones && count_in(&placement, &claim.zone) == missing {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether the other player cannot have a placement before the winner has placed `moves` more
    /// stones, wherever outside the zone the spare stones are. This is the fact *spare stones*.
    fn other_is_too_slow(&self, claim: &ZoneClaim, moves: u64) -> Result<bool, LineError> {
        let Some(spare) = claim.spare else { return Ok(true) };
        let replies = self.replies_before(claim, moves)?;

        // A placement with none of the listed stones could be made only of spare stones and
        // replies.
        if spare + replies >= self.game.smallest_shape {
            return Ok(false);
        }
        for &stone in &claim.other {
            self.deadline.spend(WORK_PER_CELL * self.game.cells_of_shapes)?;
            for placement in self.game.placements_through(stone) {
                if count_in(&placement, &claim.own) > 0 {
                    continue;
                }
                let in_zone = count_in(&placement, &claim.zone);
                let listed = count_in(&placement, &claim.other);
                let elsewhere = placement.len() as u64 - in_zone - listed;
                if in_zone + elsewhere.saturating_sub(spare) <= replies {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// How many stones the other player places before the winner has placed `moves` more.
    fn replies_before(&self, claim: &ZoneClaim, moves: u64) -> Result<u64, LineError> {
        let mut turn = claim.turn;
        let mut placed = 0;
        let mut replies = 0;
        while placed < moves {
            if turn.player == self.winner {
                placed += 1;
            } else {
                replies += 1;
            }
            turn = self.game.turns.next(turn);
        }
        self.deadline.spend((placed + replies) as usize)?;
        Ok(replies)
    }

    /// Whether the last entry shows a win from the starting position, `within` so many stones.
    pub(super) fn last_serves_the_start(&self, within: u64) -> bool {
        let Some(last) = self.claims.last() else { return false };
        let setup = &self.game.setup;
        let allows_for_the_other = match last.spare {
            None => self.game.is_weak,
            Some(spare) => {
                let others = setup.iter().filter(|&(_, &owner)| owner != self.winner);
                let unlisted = others.filter(|(cell, _)| !last.other.contains(cell));
                unlisted.count() as u64 <= spare
            }
        };
        self.game.can_win(self.winner)
            && last.turn == self.game.turns.first
            && last.moves <= within
            && last.own.iter().all(|cell| setup.get(cell) == Some(&self.winner))
            && last.zone.iter().all(|cell| !setup.contains_key(cell))
            && allows_for_the_other
    }

    /// Counts the work of one pass over the cells of `claim`.
    fn spend_on_cells(&self, claim: &ZoneClaim) -> Result<(), LineError> {
        let cells = claim.own.len() + claim.other.len() + claim.zone.len();
        self.deadline.spend(WORK_PER_CELL * cells)
    }
}

impl ZoneClaim {
    /// What is left to show after the winner's stone on a `cell` of the zone.
    pub(crate) fn after_move(&self, game: &ProofGame, cell: Coord) -> Self {
        let mut after = self.clone();
        after.turn = game.turns.next(self.turn);
        after.moves -= 1;
        after.zone.remove(&cell);
        after.own.insert(cell);
        after
    }

    /// What is left to show after the other player's stone on a `cell` of the zone.
    fn after_reply(&self, game: &ProofGame, cell: Coord) -> Self {
        let mut after = self.clone();
        after.turn = game.turns.next(self.turn);
        after.zone.remove(&cell);
        after.other.insert(cell);
        after
    }

    /// What is left to show after the other player's stone anywhere outside the zone.
    fn after_spare_stone(&self, game: &ProofGame) -> Self {
        let mut after = self.clone();
        after.turn = game.turns.next(self.turn);
        after.spare = self.spare.map(|spare| spare + 1);
        after
    }
}

/// How many cells of `placement` are in `set`.
fn count_in(placement: &[Coord], set: &BTreeSet<Coord>) -> u64 {
    placement.iter().filter(|cell| set.contains(cell)).count() as u64
}
