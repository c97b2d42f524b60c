//! Follows a win by zones.
//!
//! An entry claims a win in every position that it *fits*: the winner has its own stones, its zone
//! is empty, and it allows for all the other player's stones. The winner plays the move of the
//! quickest entry that fits. The checker has seen that after any reply a quicker one fits, or the
//! winner can finish in that turn, and so nothing need be remembered from one move to the next.

use super::super::checker::{Coord, Dimensions, ProofGame, WrittenEntry, ZoneClaim};
use super::position::CoordPosition;
use super::symmetry::BoardSymmetry;
use super::{CHECKED, Instruction};
use crate::hypergraph::TurnState;
use crate::hypergraph::proof::checker::Player;
use crate::search::{Decided, Guarantee, Pacer};

/// The entries of a proof by zones.
pub(super) struct ZoneBook {
    pub(super) winner: Player,
    /// The entries in the proof's order.
    pub(super) entries: Vec<WrittenEntry>,
    /// The claim that is left after each entry's move, where the other player is then to move.
    after_moves: Vec<ZoneClaim>,
}

/// A true claim, with its move if the winner is to move.
#[derive(Clone, Copy)]
struct ZoneCandidate<'a> {
    claim: &'a ZoneClaim,
    cell: Option<Coord>,
}

impl ZoneBook {
    /// No symmetry need shift the infinite board, since each entry is shifted to where it fits.
    pub(super) const PERIOD: Dimensions = Dimensions::ONE_CELL;

    /// Reads the `lines` that follow `zones`.
    pub(super) fn read(lines: &[String], rules: &ProofGame, winner: Player) -> Self {
        let mut book = Self { winner, entries: Vec::new(), after_moves: Vec::new() };
        for line in lines {
            let entry = WrittenEntry::read(line, rules, book.entries.len()).expect(CHECKED);
            if let Some(cell) = entry.cell
                && rules.turns.next(entry.claim.turn).player != winner
            {
                book.after_moves.push(entry.claim.after_move(rules, cell));
            }
            book.entries.push(entry);
        }
        book
    }

    /// The quickest win that the entries show in `position`, under any of the `symmetries`.
    pub(super) fn follow(
        &self,
        rules: &ProofGame,
        symmetries: &[BoardSymmetry],
        position: &CoordPosition,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<Instruction>> {
        if let Some(win) = position.win_in_this_turn(rules, self.winner, pacer)? {
            return Ok(Some(win));
        }
        let mut candidates = self.candidates(rules, position, pacer)?;
        let mut quickest = None;
        for symmetry in symmetries {
            pacer.add(8 * position.stones.len())?;
            let fitter = ZoneFitter::new(rules, symmetry.image(position), self.winner);
            for (index, &ZoneCandidate { claim, cell }) in candidates.iter().enumerate() {
                let Some(shift) = fitter.shift_that_fits(claim, pacer)? else { continue };
                let cell = cell.map(|cell| symmetry.preimage(cell.shifted(shift.x, shift.y)));
                quickest = Some(Instruction { guarantee: Guarantee::WinWithin(claim.moves), cell });
                // Under the other symmetries, only a quicker claim is worth trying.
                candidates.truncate(index);
                candidates.retain(|quicker| quicker.claim.moves < claim.moves);
                break;
            }
        }
        Ok(quickest)
    }

    /// The claims that would show a win in `position` if they fitted, quickest first.
    fn candidates(
        &self,
        rules: &ProofGame,
        position: &CoordPosition,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Vec<ZoneCandidate<'_>>> {
        let is_winners_turn = position.turn.player == self.winner;
        let mut candidates = Vec::new();
        for entry in &self.entries {
            // An entry of the winner's turn that has no move fits only where one that it cites does,
            // or where this turn is enough.
            if entry.cell.is_some() || !is_winners_turn {
                candidates.push(ZoneCandidate { claim: &entry.claim, cell: entry.cell });
            }
        }
        candidates.extend(self.after_moves.iter().map(|claim| ZoneCandidate { claim, cell: None }));
        candidates.retain(|candidate| candidate.claim.turn == position.turn);

        // A claim with `any` ignores the other player's placements. By the fact *spare stones* it
        // holds all the same if they cannot finish one in time.
        let other = self.winner.other();
        if rules.can_win(other)
            && let Some(need) = position.smallest_need(rules, other, pacer)?
        {
            let turn = TurnState {
                is_ours: is_winners_turn,
                left: position.turn.stones_left as u32,
                ours: rules.turns.stones_of(self.winner) as u32,
                theirs: rules.turns.stones_of(other) as u32,
            };
            let is_in_time =
                |claim: &ZoneClaim| turn.replies(claim.moves as u32) < need.len() as u32;
            candidates.retain(|found| found.claim.spare.is_some() || is_in_time(found.claim));
        }
        candidates.sort_by_key(|candidate| candidate.claim.moves);
        Ok(candidates)
    }
}

/// A position, into which claims are fitted by shifting them.
struct ZoneFitter {
    is_infinite: bool,
    position: CoordPosition,
    winner: Player,
    winners_stones: Vec<Coord>,
    others_stones: Vec<Coord>,
}

impl ZoneFitter {
    fn new(rules: &ProofGame, position: CoordPosition, winner: Player) -> Self {
        Self {
            is_infinite: rules.size.is_none(),
            winner,
            winners_stones: position.stones_of(winner),
            others_stones: position.stones_of(winner.other()),
            position,
        }
    }

    /// A shift after which `claim` fits, if there is one.
    fn shift_that_fits(&self, claim: &ZoneClaim, pacer: &mut Pacer<'_>) -> Decided<Option<Coord>> {
        if claim.own.len() > self.winners_stones.len() {
            return Ok(None);
        }
        for shift in self.shifts_to_try(claim, pacer)? {
            pacer.add(claim.own.len() + claim.other.len() + 1)?;
            if self.has_the_stones(claim, shift) && self.is_zone_empty(claim, shift) {
                return Ok(Some(shift));
            }
        }
        Ok(None)
    }

    /// Some shifts, such that if `claim` fits after any shift, it does after one of these.
    fn shifts_to_try(&self, claim: &ZoneClaim, pacer: &mut Pacer<'_>) -> Decided<Vec<Coord>> {
        if !self.is_infinite {
            return Ok(vec![Coord::ORIGIN]);
        }
        let onto = |cell: Coord, stone: &Coord| stone.shifted(-cell.x, -cell.y);
        if let Some(&first) = claim.own.first() {
            return Ok(self.winners_stones.iter().map(|stone| onto(first, stone)).collect());
        }

        // A claim that needs no stone of the winner's can go wherever there is room. It allows for
        // more of the other player's stones only where one that it lists lies on one of them.
        let mut room = Coord::ORIGIN;
        while !self.is_zone_empty(claim, room) {
            pacer.add(claim.zone.len())?;
            room = room.shifted(1, 0);
        }
        let mut shifts = vec![room];
        for &listed in &claim.other {
            pacer.add(self.others_stones.len())?;
            shifts.extend(self.others_stones.iter().map(|stone| onto(listed, stone)));
            pacer.hold(size_of_val(&shifts[..]))?;
        }
        Ok(shifts)
    }

    /// Whether the winner has each stone that `claim` needs after `shift`, and it allows for all of
    /// the other player's.
    fn has_the_stones(&self, claim: &ZoneClaim, shift: Coord) -> bool {
        let owner = |cell: &Coord| self.position.owner(cell.shifted(shift.x, shift.y));
        if !claim.own.iter().all(|cell| owner(cell) == Some(self.winner)) {
            return false;
        }
        let Some(spare) = claim.spare else { return true };
        let listed = claim.other.iter().filter(|cell| owner(cell) == Some(self.winner.other()));
        let unlisted = self.others_stones.len() - listed.count();
        unlisted as u64 <= spare
    }

    fn is_zone_empty(&self, claim: &ZoneClaim, shift: Coord) -> bool {
        claim.zone.iter().all(|cell| self.position.owner(cell.shifted(shift.x, shift.y)).is_none())
    }
}
