//! One player's strategy on a board of at most 128 cells, which are the bits of a number in reading
//! order.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::game::{Game, Point, turn};
use super::{Fault, Flaw, Player, other};

/// The strategist's stones, and the opponent's.
type Stones = (u128, u128);

/// What the strategist does in one position.
struct Entry {
    line: usize,
    cell: u128,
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
        let motions = (0..if width == height { 8 } else { 4 })
            .flat_map(|kind| cells().map(move |shift| (kind, shift)));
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
            symmetries: motions.filter_map(map).filter(is_symmetry).collect(),
            placements: Vec::from_iter(placements),
            entries: FxHashMap::default(),
        })
    }

    /// Adds a line, and says whether its position is new; `None` if it cannot be read.
    pub(super) fn add(&mut self, text: &str, line: usize) -> Option<bool> {
        let mut words = text.split_ascii_whitespace();
        let stones = self.stones(words.next().filter(|rows| self.game.is_board(rows))?);
        let cell = self.cell(words.next()?)?;
        let pair = |word: &str| {
            word.split_once('-').and_then(|(one, other)| Some(self.cell(one)? | self.cell(other)?))
        };
        let pairs = words.map(pair).collect::<Option<_>>()?;
        Some(self.entries.insert(stones, Entry { line, cell, pairs }).is_none())
    }

    fn stones(&self, rows: &str) -> Stones {
        let cells = || rows.chars().filter(|&c| c != '/').enumerate();
        let holding = |player| cells().map(|(index, c)| u128::from(c == player) << index).sum();
        (holding(self.player), holding(other(self.player)))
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

    /// Checks that it works from the game's start, whose faults are put on the line `heading`. Each
    /// entry leads only to entries with more stones, so checking them one by one proves them all.
    pub(super) fn check(&self, heading: usize) -> Result<(), Fault> {
        let start = self.game.setup.as_deref().map_or((0, 0), |rows| self.stones(rows));
        let opening = if self.game.first == self.player {
            self.own_turn(start)
        } else {
            self.other_turn(start)
        };
        opening.map_err(|flaw| (heading, flaw))?;
        for (&(own, theirs), Entry { line, cell, pairs }) in &self.entries {
            let after = (own | cell, theirs);
            if cell & (own | theirs) != 0 {
                return Err((*line, Flaw::Illegal));
            } else if pairs.is_empty() {
                self.other_turn(after).map_err(|flaw| (*line, flaw))?;
            } else if self.must_win || !self.pairs_hold(pairs, after) {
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

    fn other_turn(&self, (own, theirs): Stones) -> Result<(), Flaw> {
        if self.is_over((own, theirs))? {
            return Ok(());
        }
        bits(self.all & !(own | theirs)).try_for_each(|reply| self.own_turn((own, theirs | reply)))
    }

    fn own_turn(&self, (own, theirs): Stones) -> Result<(), Flaw> {
        let wins_at_once = || {
            self.game.can_win(self.player)
                && self.needs(own, theirs).any(|need| need.count_ones() == 1)
        };
        // In units of 2⁻⁶⁴; no placement has more than 64 cells.
        let is_safe = || {
            self.needs(theirs, own).map(|need| (1_u128 << 64) >> need.count_ones()).sum::<u128>()
                < 1 << 64
        };
        let is_listed = || {
            self.symmetries
                .iter()
                .any(|map| self.entries.contains_key(&(image(map, own), image(map, theirs))))
        };
        if self.is_over((own, theirs))?
            || wins_at_once()
            || (!self.must_win && is_safe())
            || is_listed()
        {
            Ok(())
        } else {
            Err(Flaw::Missing(self.rows((own, theirs))))
        }
    }
}
