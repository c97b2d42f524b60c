//! Walls and guards, which show that a defender can stop an attacker by blocking alone, with one
//! stone a turn.
//!
//! A *wall* is a position in which the attacker is to move and can be stopped. It is written as if
//! Black attacked, and it serves wherever the same needs occur, under any renaming of cells. A
//! *guard* is some pairs of cells, and perhaps an earlier wall, that together block every need.
//!
//! A *need* is the empty cells of a placement that is still open to the attacker. The guard
//! `a1-b1 c2-c3 #7` has two pairs, and leaves the other needs to the seventh wall.
//!
//! A need of n cells *weighs* 2⁻ⁿ. Each *fact* that a comment names is proved on the book's page
//! "How the solvers work".

use super::LineError;
use super::bitboard::{BitPosition, Bitboard, CellMap, cells_of, is_subset, weighs_less_than_one};
use super::deadline::Deadline;
use super::game::Player;

/// A guard that has been read but not checked. The defender answers each cell of a pair with the
/// other, and plays on the rest of the board as in the wall.
pub(super) struct WrittenGuard {
    pairs: Vec<u128>,
    wall: Option<CitedWall>,
}

/// An earlier wall, as a guard uses it. Its needs are worked out only when the guard is checked,
/// since one line may cite thousands of walls.
struct CitedWall {
    /// The wall's position, as the attacker sees it.
    position: BitPosition,
    /// The cell here that stands for each empty cell of the wall. It is one-to-one on those.
    renaming: CellMap,
}

/// A wall that has been read but not checked.
pub(super) struct WrittenWall {
    /// The position, as the attacker sees it.
    position: BitPosition,
    answers: Vec<AnsweredAttack>,
}

/// One attack on a wall, the defender's reply, and why that holds.
struct AnsweredAttack {
    attack: u128,
    reply: u128,
    guard: WrittenGuard,
}

/// The walls that have been checked so far.
pub(super) struct CheckedWalls<'a> {
    board: &'a Bitboard<'a>,
    deadline: &'a Deadline<'a>,
    positions: Vec<BitPosition>,
}

impl<'a> CheckedWalls<'a> {
    pub(super) fn new(board: &'a Bitboard<'a>, deadline: &'a Deadline<'a>) -> Self {
        Self { board, deadline, positions: Vec::new() }
    }

    /// The number of walls, which the verdict counts among the positions that were checked.
    pub(super) fn count(&self) -> usize {
        self.positions.len()
    }

    /// Reads `BOARD | ATTACK REPLY GUARD | …`.
    pub(super) fn read(&self, line: &str) -> Option<WrittenWall> {
        let mut parts = line.split('|').map(str::trim);
        let position = self.board.read_position(parts.next()?, Player::Black)?;
        let mut answers = Vec::new();
        for part in parts {
            let mut words = part.splitn(3, ' ');
            let attack = self.board.read_cell(words.next()?)?;
            let reply = self.board.read_cell(words.next()?)?;
            let guard = self.read_guard(words.next().unwrap_or(""))?;
            answers.push(AnsweredAttack { attack, reply, guard });
        }
        Some(WrittenWall { position, answers })
    }

    /// Reads `CELL-CELL … [#N [CELL …]]`, where wall N must have been checked.
    pub(super) fn read_guard(&self, text: &str) -> Option<WrittenGuard> {
        let (pairs, citation) = text.split_once('#').unwrap_or((text, ""));
        let mut guard = WrittenGuard { pairs: Vec::new(), wall: None };
        for pair in pairs.split_ascii_whitespace() {
            let (one, other) = pair.split_once('-')?;
            guard.pairs.push(self.board.read_cell(one)? | self.board.read_cell(other)?);
        }
        if !citation.trim_ascii().is_empty() {
            guard.wall = Some(self.read_citation(citation)?);
        }
        Some(guard)
    }

    /// Reads `N [CELL …]`. The cells stand for the wall's empty ones, in reading order, and each
    /// empty cell after those stands for itself.
    fn read_citation(&self, text: &str) -> Option<CitedWall> {
        let mut words = text.split_ascii_whitespace();
        let number: usize = words.next()?.parse().ok()?;
        let position = *self.positions.get(number.checked_sub(1)?)?;
        let empty = self.board.all & !position.occupied();
        let mut renaming = CellMap(vec![0; self.board.all.count_ones() as usize]);
        for cell in cells_of(empty) {
            renaming.0[cell.trailing_zeros() as usize] = match words.next() {
                Some(name) => self.board.read_cell(name)?,
                None => cell,
            };
        }
        let is_one_to_one = renaming.image(empty).count_ones() == empty.count_ones();
        if !is_one_to_one || words.next().is_some() {
            return None;
        }
        Some(CitedWall { position, renaming })
    }

    /// Checks that `guard` stops an attacker who is to move and has these `needs`, where the cells
    /// of `occupied` have stones. This is the fact *composition*.
    pub(super) fn check_guard(
        &self,
        guard: &WrittenGuard,
        occupied: u128,
        needs: impl Iterator<Item = u128>,
    ) -> Result<(), LineError> {
        self.deadline.spend(self.board.placements.len())?;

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
        self.board.needs(wall.position).map(|need| wall.renaming.image(need))
    }

    /// Whether the pairs of `guard` do all of its work. They do if it cites no wall, or one with no
    /// needs.
    fn has_pairs_only(&self, guard: &WrittenGuard) -> bool {
        guard.wall.as_ref().is_none_or(|wall| self.renamed_needs(wall).next().is_none())
    }

    /// Checks a wall, which later lines can then cite.
    pub(super) fn add(&mut self, wall: &WrittenWall) -> Result<(), LineError> {
        let needs = self.minimal(self.board.needs(wall.position))?;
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
            if weighs_less_than_one(self.minimal(needs.iter().map(|need| need & !attack))?) {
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
        if needs.contains(attack) || reply & occupied != 0 {
            return Err(LineError::Illegal);
        }
        let unblocked = needs.iter().filter(|&need| need & reply == 0);
        self.check_guard(guard, occupied | reply, unblocked.map(|need| need & !attack))
    }

    /// The needs that contain no other. By the fact *smaller needs*, stopping those stops them all.
    fn minimal(&self, needs: impl Iterator<Item = u128>) -> Result<Vec<u128>, LineError> {
        self.deadline.spend(self.board.placements.len())?;
        let mut needs: Vec<u128> = needs.collect();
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
        LineError::Missing { board: self.board.write_position(position, Player::Black) }
    }
}
