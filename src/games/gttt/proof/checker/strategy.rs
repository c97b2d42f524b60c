//! One player's strategy on a board of at most 128 cells, which are the bits of a number in reading
//! order.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::game::{Game, Point, Turn, stones_in, turn};
use super::{Fault, Flaw, Player, other};

/// The strategist's stones, and the opponent's.
type Stones = (u128, u128);

/// What the strategist does in one position.
struct Entry {
    line: usize,
    cell: u128,
    /// The most stones that the win takes, this one included.
    moves: u64,
    /// Pairs of cells. If there are any, the strategist goes on by answering one with the other.
    pairs: Vec<u128>,
}

/// A way for one player to win, or at least not to lose.
pub(super) struct Strategy<'a> {
    game: &'a Game,
    player: Player,
    must_win: bool,
    sides: (usize, usize),
    all: u128,
    placements: Vec<u128>,
    /// Maps of cells, each of which has been seen to take the placements to the placements.
    symmetries: Vec<Vec<u128>>,
    entries: FxHashMap<Stones, Entry>,
}

fn bits(mut set: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let lowest = Some(set & set.wrapping_neg()).filter(|&bit| bit != 0)?;
        set ^= lowest;
        Some(lowest)
    })
}

fn image(map: &[u128], set: u128) -> u128 {
    bits(set).fold(0, |image, bit| image | map[bit.trailing_zeros() as usize])
}

impl<'a> Strategy<'a> {
    /// One with no entries yet; `None` if the board is too large.
    pub(super) fn new(game: &'a Game, player: Player, must_win: bool) -> Option<Self> {
        let (width, height) = game.size.filter(|(width, height)| width * height <= 128)?;
        let bit = |(x, y): Point| 1_u128 << (y * width + x);
        let cells = || (0..width * height).map(|index| (index % width, index / width));
        let all = cells().map(bit).sum();
        let placements: BTreeSet<u128> =
            game.placements((1, 1)).map(|cells| cells.into_iter().map(bit).sum()).collect();
        let motions = (0..if width == height { 8 } else { 4 }).flat_map(|kind| {
            (0..2 * width * height).map(move |index| (kind, (index / height, index % height)))
        });
        let map = |(kind, (dx, dy)): (u8, Point)| -> Option<Vec<u128>> {
            cells()
                .map(|cell| turn(kind, cell))
                .map(|(x, y)| game.locate((x + dx, y + dy)).map(bit))
                .collect()
        };
        let is_symmetry = |map: &Vec<u128>| {
            image(map, all) == all
                && placements.iter().all(|&set| placements.contains(&image(map, set)))
        };
        Some(Self {
            game,
            player,
            must_win,
            sides: (width as usize, height as usize),
            all,
            symmetries: BTreeSet::from_iter(motions.filter_map(map))
                .into_iter()
                .filter(is_symmetry)
                .collect(),
            placements: Vec::from_iter(placements),
            entries: FxHashMap::default(),
        })
    }

    /// Adds a line, and says whether its position is new; `None` if it cannot be read.
    pub(super) fn add(&mut self, text: &str, line: usize) -> Option<bool> {
        let mut words = text.split_ascii_whitespace().peekable();
        let stones = self.stones(stones_in(words.next().filter(|rows| self.game.is_board(rows))?));
        let cell = self.cell(words.next()?)?;
        let moves =
            words.next_if(|word| !word.contains('-')).map_or(Ok(u64::MAX), str::parse).ok()?;
        let pair = |word: &str| {
            word.split_once('-').and_then(|(one, other)| Some(self.cell(one)? | self.cell(other)?))
        };
        let pairs = words.map(pair).collect::<Option<_>>()?;
        Some(self.entries.insert(stones, Entry { line, cell, moves, pairs }).is_none())
    }

    fn stones(&self, all: impl Iterator<Item = (Point, Player)>) -> Stones {
        all.fold((0, 0), |(own, theirs), ((x, y), player)| {
            let bit = 1 << (y as usize * self.sides.0 + x as usize);
            if player == self.player { (own | bit, theirs) } else { (own, theirs | bit) }
        })
    }

    /// Whose turn it is, which follows from the number of stones.
    fn turn(&self, (own, theirs): Stones) -> Turn {
        let placed = self.game.setup.len()..(own | theirs).count_ones() as usize;
        placed.fold(self.game.first, |turn, _| self.game.next(turn))
    }

    fn cell(&self, name: &str) -> Option<u128> {
        let column = usize::from(name.bytes().next()?.checked_sub(b'a')?);
        let row = name.get(1..)?.parse::<usize>().ok()?.checked_sub(1)?;
        (column < self.sides.0 && row < self.sides.1).then(|| 1 << (row * self.sides.0 + column))
    }

    fn rows(&self, (own, theirs): Stones) -> String {
        let letter = |index: usize| match (own >> index & 1, theirs >> index & 1) {
            (1, _) => self.player,
            (_, 1) => other(self.player),
            _ => '.',
        };
        let row = |y| (0..self.sides.0).map(|x| letter(y * self.sides.0 + x)).collect();
        (0..self.sides.1).map(row).collect::<Vec<String>>().join("/")
    }

    /// Checks that it works from the game's start, `within` so many stones, and puts the start's
    /// faults on the line `heading`. Each entry leads only to entries with more stones, so checking
    /// them one by one proves them all.
    pub(super) fn check(&self, heading: usize, within: u64) -> Result<(), Fault> {
        let start = self.stones(self.game.setup.iter().map(|(&cell, &player)| (cell, player)));
        self.holds(start, self.game.first, within, self.all).map_err(|flaw| (heading, flaw))?;
        for (&(own, theirs), Entry { line, cell, moves, pairs }) in &self.entries {
            let (after, turn) = ((own | cell, theirs), self.game.next(self.turn((own, theirs))));
            if cell & (own | theirs) != 0 || *moves == 0 {
                return Err((*line, Flaw::Illegal));
            } else if pairs.is_empty() {
                let left = if *moves == u64::MAX { *moves } else { moves - 1 };
                self.holds(after, turn, left, self.all).map_err(|flaw| (*line, flaw))?;
            } else if self.must_win || !self.game.is_plain(turn) || !self.pairs_hold(pairs, after) {
                return Err((*line, Flaw::BadPairs));
            }
        }
        Ok(())
    }

    /// The empty cells of each placement that is still open to the player who has `own`.
    fn needs(&self, own: u128, theirs: u128) -> impl Iterator<Item = u128> {
        self.placements.iter().filter(move |&set| set & theirs == 0).map(move |set| set & !own)
    }

    fn pairs_hold(&self, pairs: &[u128], (own, theirs): Stones) -> bool {
        let apart = pairs.iter().try_fold(own | theirs, |used, pair| {
            (pair.count_ones() == 2 && used & pair == 0).then_some(used | pair)
        });
        apart.is_some()
            && self.needs(theirs, own).all(|need| pairs.iter().any(|pair| need & pair == *pair))
    }

    /// Whether the game has ended well for the strategist; an error if it has ended badly.
    fn is_over(&self, (own, theirs): Stones) -> Result<bool, Flaw> {
        let has_won = |player, own, theirs| {
            self.game.can_win(player) && self.needs(own, theirs).any(|need| need == 0)
        };
        let (won, full) = (has_won(self.player, own, theirs), own | theirs == self.all);
        if has_won(other(self.player), theirs, own) || (full && self.must_win && !won) {
            return Err(Flaw::Lost(self.rows((own, theirs))));
        }
        Ok(won || full)
    }

    /// Whether the claim holds here, with `moves` stones left for a win. The order of a turn's stones
    /// does not matter, so the opponent's next is tried only on the `later` cells.
    fn holds(
        &self,
        (own, theirs): Stones,
        turn: Turn,
        moves: u64,
        later: u128,
    ) -> Result<(), Flaw> {
        if self.is_over((own, theirs))? {
            Ok(())
        } else if turn.0 == self.player {
            self.own_turn((own, theirs), turn, moves)
        } else {
            bits(later & !(own | theirs)).try_for_each(|reply| {
                self.holds((own, theirs | reply), self.game.next(turn), moves, later & !(reply - 1))
            })
        }
    }

    fn own_turn(&self, (own, theirs): Stones, turn: Turn, moves: u64) -> Result<(), Flaw> {
        let wins_at_once = || {
            self.game.can_win(self.player)
                && self
                    .needs(own, theirs)
                    .any(|need| u64::from(need.count_ones()) <= turn.1.min(moves))
        };
        // In units of 2⁻⁶⁴; no placement has more than 64 cells.
        let is_safe = || {
            self.needs(theirs, own).map(|need| (1_u128 << 64) >> need.count_ones()).sum::<u128>()
                < if self.game.is_plain(turn) { 1 << 64 } else { 1 }
        };
        let is_listed = || {
            self.symmetries
                .iter()
                .filter_map(|map| self.entries.get(&(image(map, own), image(map, theirs))))
                .any(|entry| entry.moves <= moves)
        };
        if wins_at_once() || (!self.must_win && is_safe()) || is_listed() {
            Ok(())
        } else {
            Err(Flaw::Missing(self.rows((own, theirs))))
        }
    }
}
