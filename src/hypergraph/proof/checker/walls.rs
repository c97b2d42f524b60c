//! Walls and guards, which show that a defender can stop an attacker by blocking alone, with one
//! stone a turn.
//!
//! A *wall* is a position in which the attacker is to move and can be stopped. It serves
//! wherever either player has the same needs, under any renaming of cells. A
//! *guard* is some pairs of cells, and perhaps an earlier wall, that together block every need.
//!
//! A *need* is the empty cells of a placement that is still open to the attacker. The guard
//! `a1-b1 c2-c3 #7` has two pairs, and leaves the other needs to the seventh wall.
//!
//! A need of n cells *weighs* 2⁻ⁿ. Each *fact* that a comment names is proved on the book's page
//! "How the solvers work".

use super::LineError;
use super::bitboard::{BitPosition, Bitboard, cells_of, is_subset, weighs_less_than_one};
use super::deadline::Deadline;
use super::strategy_line::{AnsweredAttack, CitedWall, WrittenGuard, WrittenWall};

/// The walls that have been checked so far.
pub(super) struct CheckedWalls<'a> {
    board: &'a Bitboard,
    deadline: &'a Deadline<'a>,
    positions: Vec<BitPosition>,
}

impl<'a> CheckedWalls<'a> {
    pub(super) fn new(board: &'a Bitboard, deadline: &'a Deadline<'a>) -> Self {
        Self { board, deadline, positions: Vec::new() }
    }

    /// The position of each wall, as the attacker sees it. A line may cite only these.
    pub(super) fn positions(&self) -> &[BitPosition] {
        &self.positions
    }

    /// Checks that `guard` stops an attacker who is to move and has these `needs`, where the cells
    /// of `occupied` have stones. This is the fact *composition*.
    pub(super) fn check_guard(
        &self,
        guard: &WrittenGuard,
        occupied: u128,
        needs: impl Iterator<Item = u128>,
    ) -> Result<(), LineError> {
        self.deadline.spend(self.board.most_placements())?;

        // Each pair is two empty cells that no other pair has.
        let mut taken = occupied;
        for &pair in &guard.pairs {
            if pair.count_ones() != 2 || pair & taken != 0 {
                return Err(LineError::BadGuard);
            }
            taken |= pair;
        }

        // Each need contains a pair, or else a need of the wall that has no paired cell.
        let wall_needs = match &guard.wall {
            Some(wall) => self.renamed_needs(wall).collect(),
            None => Vec::new(),
        };
        for need in needs {
            self.deadline.spend(guard.pairs.len() + wall_needs.len())?;
            let is_blocked = guard.pairs.iter().any(|&pair| is_subset(pair, need))
                || wall_needs.iter().any(|&wall_need| is_subset(wall_need, need & !taken));
            if !is_blocked {
                return Err(LineError::BadGuard);
            }
        }
        Ok(())
    }

    /// The needs of a cited wall, in the cells of the position that cites it.
    fn renamed_needs(&self, wall: &CitedWall) -> impl Iterator<Item = u128> {
        self.board.needs_in_wall(self.positions[wall.index]).map(|need| wall.renaming.image(need))
    }

    /// Whether the pairs of `guard` do all of its work. They do if it cites no wall, or one with no
    /// needs.
    fn has_pairs_only(&self, guard: &WrittenGuard) -> bool {
        guard.wall.as_ref().is_none_or(|wall| self.renamed_needs(wall).next().is_none())
    }

    /// Checks a wall, which later lines can then cite.
    pub(super) fn add(&mut self, wall: &WrittenWall) -> Result<(), LineError> {
        let needs = self.minimal(self.board.needs_in_wall(wall.position).collect())?;
        // An attack on a cell that is in no need changes nothing, and any other is as good.
        let live = needs.iter().fold(0, |cells, need| cells | need);
        let mut unanswered = live;

        // Step 1. The attacks that the wall lists are answered as it says.
        for answer in &wall.answers {
            self.check_answer(wall.position, &needs, answer)?;
            unanswered &= !answer.attack;
            // A reply and pairs that block every need also answer each attack on another cell.
            if self.has_pairs_only(&answer.guard) {
                let cells = answer.guard.pairs.iter().fold(answer.reply, |all, pair| all | pair);
                unanswered &= cells;
            }
        }

        // Step 2. An attack that leaves a weight below 1 is answered, by Erdős and Selfridge.
        for attack in cells_of(unanswered) {
            let needs_left = needs.iter().map(|need| need & !attack).collect();
            if weighs_less_than_one(self.minimal(needs_left)?) {
                unanswered &= !attack;
            }
        }

        // Step 3. By the fact *domination*, any other attack is no better than an answered one that
        // lies in every need that it does.
        for attack in cells_of(unanswered) {
            self.deadline.spend(needs.len())?;
            let needs_through = needs.iter().filter(|&need| need & attack != 0);
            let dominating = needs_through.fold(live, |common, need| common & need);
            if is_subset(dominating, unanswered) {
                return Err(self.missing(wall.position.with_own(attack)));
            }
        }

        // Step 4. The attacker must not have won already.
        if needs.contains(&0) {
            return Err(self.missing(wall.position));
        }
        self.positions.push(wall.position);
        Ok(())
    }

    /// Checks that an attack does not win, that its reply is legal, and that the guard then holds.
    fn check_answer(
        &self,
        position: BitPosition,
        needs: &[u128],
        answer: &AnsweredAttack,
    ) -> Result<(), LineError> {
        let AnsweredAttack { attack, reply, guard } = answer;
        let occupied = position.occupied() | attack;
        if needs.contains(attack) {
            return Err(LineError::WinningAttack);
        }
        if reply & occupied != 0 {
            return Err(LineError::OnAStone);
        }
        let unblocked = needs.iter().filter(|&need| need & reply == 0);
        self.check_guard(guard, occupied | reply, unblocked.map(|need| need & !attack))
    }

    /// The needs that contain no other. By the fact *smaller needs*, stopping those stops them all.
    fn minimal(&self, mut needs: Vec<u128>) -> Result<Vec<u128>, LineError> {
        self.deadline.spend(self.board.most_placements())?;
        needs.sort_unstable_by_key(|need| need.count_ones());
        let mut minimal = Vec::new();
        for need in needs {
            self.deadline.spend(minimal.len())?;
            if !minimal.iter().any(|&smaller| is_subset(smaller, need)) {
                minimal.push(need);
            }
        }
        Ok(minimal)
    }

    /// The error that a wall gives no defence in `position`.
    fn missing(&self, position: BitPosition) -> LineError {
        LineError::Missing { board: self.board.names.write_position(position) }
    }
}
