//! A win on a board of any size, as entries that each serve many positions.
//!
//! An entry claims that the winner, on a given turn, wins within so many stones in every position
//! that has the winner's listed stones, has its zone empty, and has no stones of the other player's
//! but the listed ones and so many *spare* ones. With `any` for that number it claims less: that
//! the winner completes a placement, if the other player's do not count.

use std::collections::BTreeSet;

use super::game::{Game, Point, Turn, turn};
use super::{Flaw, Player};

type Cells = BTreeSet<Point>;

/// The size of a coordinate, and of a shift.
const FAR: i64 = 1 << 40;
/// The most stones of a win, spare stones, or stones of a turn.
const MOST: u64 = 1000;

#[derive(Clone)]
struct Claim {
    turn: Turn,
    moves: u64,
    spare: Option<u64>,
    own: Cells,
    other: Cells,
    zone: Cells,
}

/// A claim, the winner's move if it has one, and the earlier claims that it rests on.
pub(super) struct Entry(Claim, Option<Point>, Vec<Claim>);

pub(super) struct Zones<'a> {
    game: &'a Game,
    winner: Player,
    /// Each has been checked.
    claims: Vec<Claim>,
}

fn point(word: &str) -> Option<Point> {
    let number = |text: &str| text.parse().ok().filter(|number| (-FAR..=FAR).contains(number));
    word.split_once(',').and_then(|(x, y)| number(x).zip(number(y)))
}

/// Cells of the board, which are written as `X,Y` and counted from 1.
pub(super) fn cells(game: &Game, words: &str) -> Option<Cells> {
    let cell = |word| {
        point(word).map(|(x, y)| (x - 1, y - 1)).filter(|&cell| game.locate(cell) == Some(cell))
    };
    words.split_ascii_whitespace().map(cell).collect()
}

impl<'a> Zones<'a> {
    pub(super) fn new(game: &'a Game, winner: Player) -> Self {
        Self { game, winner, claims: Vec::new() }
    }

    pub(super) fn read(&self, line: &str) -> Option<Entry> {
        let [head, own, other, zone, play, next] = Vec::from_iter(line.split('|'))[..] else {
            return None;
        };
        let [turn, moves, spare] = Vec::from_iter(head.split_ascii_whitespace())[..] else {
            return None;
        };
        let count = |word: &str| word.parse().ok().filter(|&count| count <= MOST);
        let left = count(turn.strip_prefix(['B', 'W'])?).filter(|&left| left > 0)?;
        let [own, other, zone, play] =
            [own, other, zone, play].map(|words| cells(self.game, words));
        let (turn, spare) =
            ((turn.chars().next()?, left), if spare == "any" { None } else { Some(count(spare)?) });
        let claim =
            Claim { turn, moves: count(moves)?, spare, own: own?, other: other?, zone: zone? };
        let next =
            next.split_ascii_whitespace().map(|word| self.earlier(word)).collect::<Option<_>>()?;
        Some(Entry(claim, play.filter(|cells| cells.len() < 2)?.pop_first(), next))
    }

    /// The claim of entry `N`, or on the infinite board, of `N:KIND:X,Y`: turned, and then shifted.
    fn earlier(&self, word: &str) -> Option<Claim> {
        let (number, motion) =
            word.split_once(':').map_or((word, None), |(number, motion)| (number, Some(motion)));
        let mut claim = self.claims.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.clone();
        let Some(motion) = motion else { return Some(claim) };
        let (kind, shift) = motion.split_once(':').filter(|_| self.game.size.is_none())?;
        let (kind, (dx, dy)) = (kind.parse().ok().filter(|&kind| kind < 8)?, point(shift)?);
        for cells in [&mut claim.own, &mut claim.other, &mut claim.zone] {
            let turned = cells.iter().map(|&(x, y)| turn(kind, (x + 1, y + 1)));
            *cells = turned.map(|(x, y)| (x + dx - 1, y + dy - 1)).collect();
        }
        Some(claim)
    }

    /// Checks an entry, which later ones can then use.
    pub(super) fn add(&mut self, Entry(claim, play, next): Entry) -> Result<(), Flaw> {
        let Claim { own, other, zone, .. } = &claim;
        let may_play =
            |cell| claim.turn.0 == self.winner && claim.moves > 0 && zone.contains(&cell);
        if !(own.is_disjoint(other)
            && own.is_disjoint(zone)
            && other.is_disjoint(zone)
            && play.is_none_or(may_play))
        {
            return Err(Flaw::BadEntry);
        }
        let here = play.map_or_else(|| claim.clone(), |cell| self.after(&claim, Some(cell)));
        if !self.is_served(&here, &next) {
            if here.turn.0 == self.winner {
                return Err(Flaw::NotServed(None));
            }
            let mut replies = here.zone.iter().copied().map(Some).chain([None]);
            if let Some(reply) =
                replies.find(|&reply| !self.is_served(&self.after(&here, reply), &next))
            {
                return Err(Flaw::NotServed(reply.map(|(x, y)| (x + 1, y + 1))));
            }
        }
        self.claims.push(claim);
        Ok(())
    }

    /// What is known after a stone on a cell of the zone, or else after a spare one.
    fn after(&self, before: &Claim, cell: Option<Point>) -> Claim {
        let mut after = Claim { turn: self.game.next(before.turn), ..before.clone() };
        after.zone.retain(|&empty| Some(empty) != cell);
        if before.turn.0 == self.winner {
            after.own.extend(cell);
            after.moves -= 1;
        } else {
            after.other.extend(cell);
            after.spare = before.spare.map(|spare| spare + u64::from(cell.is_none()));
        }
        after
    }

    /// Whether the claim about `here` follows from one of `earlier`, or from a win within this
    /// turn.
    fn is_served(&self, here: &Claim, earlier: &[Claim]) -> bool {
        let serves = |claim: &Claim| {
            let fits = claim.turn == here.turn
                && claim.moves <= here.moves
                && claim.own.is_subset(&here.own)
                && claim.zone.is_subset(&here.zone);
            fits && match (claim.spare, here.spare) {
                (None, _) => self.is_too_slow(here, claim.moves),
                (Some(most), Some(spare)) => {
                    spare + here.other.difference(&claim.other).count() as u64 <= most
                }
                (Some(_), None) => false,
            }
        };
        let left = if here.turn.0 == self.winner { here.turn.1.min(here.moves) } else { 0 };
        let is_at_hand = |cells: Vec<Point>| {
            let mut missing = cells.iter().filter(|cell| !here.own.contains(cell));
            missing.clone().count() as u64 <= left && missing.all(|cell| here.zone.contains(cell))
        };
        let mut placements = here
            .own
            .iter()
            .chain(here.zone.iter().filter(|_| left >= self.game.least_size()))
            .flat_map(|&cell| self.game.through(cell));
        earlier.iter().any(serves) || (placements.any(is_at_hand) && self.is_too_slow(here, left))
    }

    /// Whether the other player cannot have a placement before the winner has placed `moves` more
    /// stones. The spare stones may be anywhere but in the zone.
    fn is_too_slow(&self, here: &Claim, moves: u64) -> bool {
        let Some(spare) = here.spare else { return true };
        let (mut turn, mut placed, mut replies) = (here.turn, 0, 0);
        while placed < moves {
            *(if turn.0 == self.winner { &mut placed } else { &mut replies }) += 1;
            turn = self.game.next(turn);
        }
        let is_out_of_reach = |cells: Vec<Point>| {
            let count = |set: &Cells| cells.iter().filter(|cell| set.contains(cell)).count() as u64;
            let elsewhere = || cells.len() as u64 - count(&here.other) - count(&here.zone);
            count(&here.own) > 0 || count(&here.zone) + elsewhere().saturating_sub(spare) > replies
        };
        // The first test covers every placement that has none of the listed stones.
        self.game.least_size() > spare + replies
            && here.other.iter().flat_map(|&cell| self.game.through(cell)).all(is_out_of_reach)
    }

    /// The number of entries, if the last one shows a win from the start `within` so many stones.
    pub(super) fn start(&self, within: u64) -> Option<usize> {
        let (game, last) = (self.game, self.claims.last()?);
        let unlisted = game
            .setup
            .iter()
            .filter(|&(cell, &player)| player != self.winner && !last.other.contains(cell));
        let holds = game.can_win(self.winner)
            && last.turn == game.first
            && last.moves <= within
            && last.own.iter().all(|cell| game.setup.get(cell) == Some(&self.winner))
            && last.zone.iter().all(|cell| !game.setup.contains_key(cell))
            && last.spare.map_or(game.is_weak, |spare| unlisted.count() as u64 <= spare);
        holds.then_some(self.claims.len())
    }
}
