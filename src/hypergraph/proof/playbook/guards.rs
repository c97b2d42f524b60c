//! Follows the guards and walls of a draw, by which the defender answers one stone with one.
//!
//! A proof lists no position after a guard, so this file plays out the facts *composition*, *walls*,
//! *domination* and *Erdős and Selfridge*. It takes the attacker's stones in any order that the
//! defender's stones answer. A stone that an answer calls for and the defender lacks is *owed*. Each
//! function here gives the owed cell, or the empty set if nothing is owed, or `None` if its argument
//! no longer stops the attacker.
//!
//! A *need* is the empty cells of a placement that is open to the attacker, and weighs 2⁻ⁿ if it has
//! n cells. A cell of a wall is *live* if it is in a need that contains no other.

use super::CHECKED;
use crate::hypergraph::proof::checker::{
    AnsweredAttack, BitPosition, Bitboard, CellMap, Player, StrategyLine, WEIGHT_OF_ONE,
    WrittenGuard, WrittenWall, cells_of, is_subset, weighs_less_than_one, weight_of,
};
use crate::search::{Decided, Pacer};

/// The real stones, under the names that the cells have in one line of the proof.
#[derive(Clone, Copy)]
pub(super) struct Siege {
    attacker: u128,
    /// The defender's stones, and every cell that this line has no need to defend. By the fact
    /// *smaller needs*, a stone there need only be imagined.
    defender: u128,
    /// Whether the defender is to move, and owes no stone elsewhere.
    may_reply: bool,
}

/// The walls of a proof. Each is kept as text, and is read again when it is wanted.
#[derive(Default)]
pub(super) struct WallBook {
    pub(super) positions: Vec<BitPosition>,
    lines: Vec<String>,
}

/// How a wall meets an attack.
enum WallDefence<'a> {
    /// The defender makes this answer's reply, and then keeps its guard.
    Listed(&'a AnsweredAttack),
    /// The attack leaves these needs, which weigh less than 1.
    Light(Vec<u128>),
}

/// The cells whose images under `map` are in `set`.
pub(super) fn preimage(map: &CellMap, set: u128) -> u128 {
    let mut cells = 0;
    for (index, image) in map.0.iter().enumerate() {
        if image & set != 0 {
            cells |= 1 << index;
        }
    }
    cells
}

impl Siege {
    /// The siege of `position`, which is as the defender sees it.
    pub(super) fn new(position: BitPosition, may_reply: bool) -> Self {
        Self { attacker: position.other, defender: position.own, may_reply }
    }

    /// The same siege, in which `cells` need no defence.
    fn without(self, cells: u128) -> Self {
        Self { attacker: self.attacker & !cells, defender: self.defender | cells, ..self }
    }

    /// What the defender owes so as to have a stone in each of `sets` that the attacker has entered.
    fn against_pairs(self, sets: impl Iterator<Item = u128>) -> Option<u128> {
        let mut owed = 0;
        for set in sets.filter(|set| set & self.defender == 0) {
            let empty = set & !self.attacker;
            match empty.count_ones() {
                0 => return None,
                1 => owed |= empty,
                _ => {}
            }
        }
        (owed.count_ones() <= u32::from(self.may_reply)).then_some(owed)
    }

    /// What the defender owes so that `needs` will weigh less than 1 after any attack. By the fact
    /// *Erdős and Selfridge*, the heaviest cell is enough if they weigh less than 1 now.
    pub(super) fn against_light_needs(self, needs: &[u128]) -> Option<u128> {
        let mut total = 0;
        let mut weights = [0; u128::BITS as usize];
        for need in needs.iter().filter(|&need| need & self.defender == 0) {
            let empty = need & !self.attacker;
            let weight = weight_of(empty);
            total += weight;
            for cell in cells_of(empty) {
                weights[cell.trailing_zeros() as usize] += weight;
            }
        }
        let (heaviest, weight) =
            weights.into_iter().enumerate().max_by_key(|&(_, weight)| weight)?;
        if total + weight < WEIGHT_OF_ONE {
            return Some(0);
        }
        (self.may_reply && total < WEIGHT_OF_ONE).then_some(1 << heaviest)
    }
}

impl WallBook {
    /// Adds the wall that the checker has accepted as `text`, in which `attacker` is to move.
    pub(super) fn add(&mut self, text: String, attacker: Player, board: &Bitboard) {
        let wall = WrittenWall::read(&text, attacker, board, &self.positions).expect(CHECKED);
        self.positions.push(wall.position);
        self.lines.push(text);
    }

    /// The wall of this `index`, from 0.
    pub(super) fn wall(&self, index: usize, board: &Bitboard) -> WrittenWall {
        let attacker = self.positions[index].player;
        WrittenWall::read(&self.lines[index], attacker, board, &self.positions).expect(CHECKED)
    }

    /// What the defender owes so as to keep the move and the guard of a strategy's `line`, whose own
    /// stones they must have.
    pub(super) fn follow_line(
        &self,
        line: &StrategyLine,
        siege: Siege,
        board: &Bitboard,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<u128>> {
        let Some(guard) = &line.guard else { return Ok(None) };
        let siege = siege.without(line.position.occupied());
        GuardFollower { walls: self, board, pacer }.follow_guard(line.cell, guard, siege)
    }
}

/// Goes from a guard into the wall that it cites, and from there into that wall's guards.
struct GuardFollower<'a, 's> {
    walls: &'a WallBook,
    board: &'a Bitboard,
    pacer: &'a mut Pacer<'s>,
}

impl GuardFollower<'_, '_> {
    /// What the defender owes so as to have a stone on `reply`, and to keep `guard`.
    fn follow_guard(
        &mut self,
        reply: u128,
        guard: &WrittenGuard,
        siege: Siege,
    ) -> Decided<Option<u128>> {
        self.pacer.add(self.board.most_placements())?;
        // The reply is like a pair of which the attacker already has the other cell.
        let sets = || guard.pairs.iter().copied().chain([reply]);
        let Some(owed) = siege.against_pairs(sets()) else { return Ok(None) };
        let Some(cited) = &guard.wall else { return Ok(Some(owed)) };

        // The wall is left only those of its needs that use neither the reply nor a pair.
        let rest = siege.without(sets().fold(0, |cells, set| cells | set));
        let in_wall = Siege {
            attacker: preimage(&cited.renaming, rest.attacker),
            defender: preimage(&cited.renaming, rest.defender),
            may_reply: siege.may_reply && owed == 0,
        };
        let owed_in_wall = self.follow_wall(cited.index, in_wall)?;
        Ok(owed_in_wall.map(|cell| owed | cited.renaming.image(cell)))
    }

    /// What the defender owes so as to hold the wall of this `index`.
    fn follow_wall(&mut self, index: usize, siege: Siege) -> Decided<Option<u128>> {
        let wall = self.walls.wall(index, self.board);
        let needs = self.minimal(self.board.needs_in_wall(wall.position).collect())?;
        let live = needs.iter().fold(0, |cells, need| cells | need);
        let siege = siege.without(!live);
        if siege.attacker == 0 {
            return Ok(Some(0));
        }

        for attack in cells_of(siege.attacker) {
            // An attack is met as if it were on a cell that lies in all of its needs, and the two
            // cells then go by each other's names. The attack itself is such a cell.
            let needs_through = needs.iter().filter(|&need| need & attack != 0);
            let dominating = needs_through.fold(live, |common, need| common & need);
            for imagined in cells_of(attack).chain(cells_of(dominating & !attack)) {
                let Some(defence) = self.defence(&wall, &needs, imagined)? else { continue };
                let renamed = Siege {
                    attacker: exchanged(siege.attacker, attack, imagined),
                    defender: exchanged(siege.defender, attack, imagined),
                    ..siege
                };
                let owed = match defence {
                    WallDefence::Light(needs) => renamed.against_light_needs(&needs),
                    WallDefence::Listed(answer) => {
                        let rest = renamed.without(answer.attack);
                        self.follow_guard(answer.reply, &answer.guard, rest)?
                    }
                };
                if let Some(owed) = owed {
                    return Ok(Some(exchanged(owed, attack, imagined)));
                }
                break;
            }
        }
        Ok(None)
    }

    /// How `wall`, whose smallest needs are `needs`, meets `attack` without appeal to domination.
    fn defence<'w>(
        &mut self,
        wall: &'w WrittenWall,
        needs: &[u128],
        attack: u128,
    ) -> Decided<Option<WallDefence<'w>>> {
        let listed = wall.answers.iter().find(|answer| answer.attack == attack);
        let serves_too = |answer: &&AnsweredAttack| {
            let cells = answer.guard.pairs.iter().fold(answer.reply, |cells, pair| cells | pair);
            cells & attack == 0 && self.has_pairs_only(&answer.guard)
        };
        if let Some(answer) = listed.or_else(|| wall.answers.iter().find(serves_too)) {
            return Ok(Some(WallDefence::Listed(answer)));
        }
        let left = self.minimal(needs.iter().map(|need| need & !attack).collect())?;
        Ok(weighs_less_than_one(left.iter().copied()).then_some(WallDefence::Light(left)))
    }

    /// Whether `guard` cites no wall, or one that has no needs.
    fn has_pairs_only(&self, guard: &WrittenGuard) -> bool {
        let Some(cited) = &guard.wall else { return true };
        self.board.needs_in_wall(self.walls.positions[cited.index]).next().is_none()
    }

    /// The needs that contain no other.
    fn minimal(&mut self, mut needs: Vec<u128>) -> Decided<Vec<u128>> {
        needs.sort_unstable_by_key(|need| need.count_ones());
        let mut minimal = Vec::new();
        for need in needs {
            self.pacer.add(minimal.len() + 1)?;
            if !minimal.iter().any(|&smaller| is_subset(smaller, need)) {
                minimal.push(need);
            }
        }
        Ok(minimal)
    }
}

/// The cells of `set`, once the cells `one` and `other` have exchanged their names.
fn exchanged(set: u128, one: u128, other: u128) -> u128 {
    let has_just_one = (set & one == 0) != (set & other == 0);
    if has_just_one { set ^ one ^ other } else { set }
}
