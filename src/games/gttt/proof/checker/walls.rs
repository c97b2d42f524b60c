//! Positions in which an attacker who is to move can be stopped, by blocking alone and with one
//! stone a turn. A *wall* is written as if Black attacked, and serves wherever the same sets are
//! left to win, under any renaming of cells.

use super::Flaw;
use super::bitboard::{Bitboard, Stones, bits, image, is_light};

/// Why a position holds: the defender answers each cell of a pair with the other, and plays on the
/// rest as in a wall.
pub(super) struct Guard {
    pairs: Vec<u128>,
    /// What the wall leaves to win, in the cells of this position.
    wall: Vec<u128>,
}

/// A position, and some attacks, each with a reply and a guard.
pub(super) struct Wall(Stones, Vec<(u128, u128, Guard)>);

pub(super) struct Walls<'a> {
    pub(super) board: Bitboard<'a>,
    /// Each has been checked.
    pub(super) known: Vec<Stones>,
}

/// The needs that contain no other. The attacker could finish none of the rest first.
fn least(needs: impl Iterator<Item = u128>) -> Vec<u128> {
    let (mut needs, mut least) = (Vec::from_iter(needs), Vec::<u128>::new());
    needs.sort_unstable_by_key(|need| need.count_ones());
    for need in needs {
        least.extend(least.iter().all(|smaller| smaller & !need != 0).then_some(need));
    }
    least
}

impl Guard {
    /// Whether it stops an attacker who has these `needs`, where the cells of `used` are not empty.
    pub(super) fn holds(&self, used: u128, mut needs: impl Iterator<Item = u128>) -> bool {
        let apart = |used: u128, pair: &u128| {
            (pair.count_ones() == 2 && used & pair == 0).then_some(used | pair)
        };
        let has = |sets: &[u128], need: u128| sets.iter().any(|set| set & !need == 0);
        let Some(used) = self.pairs.iter().try_fold(used, apart) else { return false };
        needs.all(|need| has(&self.pairs, need) || has(&self.wall, need & !used))
    }
}

impl Walls<'_> {
    /// Reads `CELL-CELL … [#N [CELL …]]`. The last cells stand for the wall's empty ones, in
    /// reading order.
    pub(super) fn guard(&self, text: &str) -> Option<Guard> {
        let (board, (pairs, wall)) = (&self.board, text.split_once('#').unwrap_or((text, "")));
        let pair = |word: &str| {
            word.split_once('-')
                .and_then(|(one, other)| Some(board.cell(one)? | board.cell(other)?))
        };
        let pairs = pairs.split_ascii_whitespace().map(pair).collect::<Option<_>>()?;
        let mut words = wall.split_ascii_whitespace();
        let Some(number) = words.next() else { return Some(Guard { pairs, wall: Vec::new() }) };
        let stones = *self.known.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        let (empty, mut map) = (board.all & !(stones.0 | stones.1), [0; 128]);
        for cell in bits(empty) {
            map[cell.trailing_zeros() as usize] =
                words.next().map_or(Some(cell), |name| board.cell(name))?;
        }
        let is_one_to_one =
            image(&map, empty).count_ones() == empty.count_ones() && words.next().is_none();
        is_one_to_one.then(|| Guard {
            pairs,
            wall: board.needs(stones).map(|need| image(&map, need)).collect(),
        })
    }

    /// Reads `BOARD | ATTACK REPLY GUARD | …`.
    pub(super) fn read(&self, line: &str) -> Option<Wall> {
        let mut parts = line.split('|').map(str::trim);
        let answer = |part: &str| {
            let mut words = part.splitn(3, ' ');
            let (attack, reply) =
                (self.board.cell(words.next()?)?, self.board.cell(words.next()?)?);
            Some((attack, reply, self.guard(words.next().unwrap_or_default())?))
        };
        Some(Wall(self.board.read(parts.next()?, 'B')?, parts.map(answer).collect::<Option<_>>()?))
    }

    /// Checks a wall, which later lines can then use.
    pub(super) fn add(&mut self, Wall(stones, answers): Wall) -> Result<(), Flaw> {
        let (needs, used) = (least(self.board.needs(stones)), stones.0 | stones.1);
        let after = |attack: u128, reply: u128| {
            needs.iter().filter(move |&need| need & reply == 0).map(move |need| need & !attack)
        };
        let live = needs.iter().fold(0, |live, need| live | need);
        let mut open = live;
        for (attack, reply, guard) in &answers {
            if reply & (used | attack) != 0 || needs.contains(attack) {
                return Err(Flaw::Illegal);
            } else if !guard.holds(used | attack | reply, after(*attack, *reply)) {
                return Err(Flaw::BadPairs);
            }
            // A reply and pairs alone answer any attack that is on none of their cells.
            let cells = guard.pairs.iter().fold(*reply, |cells, pair| cells | pair);
            open &= if guard.wall.is_empty() { cells } else { !attack };
        }
        open = bits(open).filter(|&attack| !is_light(least(after(attack, 0)).into_iter())).sum();
        // A cell that is in all the needs of another is at least as good an attack.
        let better = |attack: u128| {
            needs.iter().filter(|&need| need & attack != 0).fold(live, |all, need| all & need)
        };
        let unanswered = bits(open).find(|&attack| better(attack) & !open == 0);
        if let Some(attack) = unanswered.or(needs.contains(&0).then_some(0)) {
            return Err(Flaw::Missing(self.board.rows((stones.0 | attack, stones.1), 'B')));
        }
        self.known.push(stones);
        Ok(())
    }
}
