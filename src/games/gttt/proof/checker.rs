//! Checks a proof against every reply, with no search.
//!
//! Beyond the rules, it takes three known facts on trust:
//! - Erdős and Selfridge: a player to move can stop the other, if the placements still open to the
//!   other add up to less than 1, where one with n empty cells counts 2⁻ⁿ.
//! - The paper's Lemma 1: on an empty board, nobody can force three side by side in a row.
//! - The paper's Theorem 1, in [`super::reader`]: on an empty board the second player cannot force a win.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

/// A cell's column and row, counted from 0.
pub(super) type Point = (i64, i64);

/// The strategist's stones and the opponent's, a bit for each cell in reading order.
pub(super) type Stones = (u128, u128);

/// The board and the target.
pub(super) struct Arena {
    /// `None` for the infinite board.
    pub(super) size: Option<Point>,
    pub(super) torus: bool,
    /// The shapes that win, each in one orientation.
    pub(super) figures: Vec<Vec<Point>>,
}

/// What the strategist does in one position.
pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) cell: u128,
    /// Pairs of cells. If there are any, the strategist goes on by answering one with the other.
    pub(super) pairs: Vec<u128>,
}

/// A way for one player to win, or at least not to lose.
pub(super) struct Strategy {
    pub(super) must_win: bool,
    /// Whether the strategist can win, and whether the opponent can: weak rules deny it to White.
    pub(super) can_win: (bool, bool),
    pub(super) entries: FxHashMap<Stones, Entry>,
}

/// What is wrong with an entry, or with the start of a strategy.
pub(super) enum Flaw {
    /// The move is on a stone.
    Illegal,
    /// The pairs overlap, use a stone, or leave a placement open.
    BadPairs,
    /// The game ends badly for the strategist with these stones.
    Lost(Stones),
    /// No entry says what to do here.
    Missing(Stones),
}

fn turn(kind: u8, (x, y): Point) -> Point {
    let (x, y) = (if kind & 1 == 0 { x } else { -x }, if kind & 2 == 0 { y } else { -y });
    if kind & 4 == 0 { (x, y) } else { (y, x) }
}

fn bits(mut set: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let lowest = Some(set & set.wrapping_neg()).filter(|&bit| bit != 0)?;
        set ^= lowest;
        Some(lowest)
    })
}

impl Arena {
    fn locate(&self, (x, y): Point) -> Option<Point> {
        match self.size {
            Some((width, height)) if self.torus => {
                Some((x.rem_euclid(width), y.rem_euclid(height)))
            }
            Some((width, height)) => {
                ((0..width).contains(&x) && (0..height).contains(&y)).then_some((x, y))
            }
            None => Some((x, y)),
        }
    }

    /// Every placement whose first cell lies in the board or, on the infinite one, in `tile`.
    fn placements(&self, tile: Point) -> impl Iterator<Item = BTreeSet<Point>> {
        let (width, height) = self.size.unwrap_or(tile);
        let poses = (0..width * height)
            .flat_map(move |index| (0..8).map(move |kind| (index % width, index / width, kind)));
        poses.flat_map(move |(x, y, kind)| {
            self.figures.iter().filter_map(move |figure| {
                let turned = figure
                    .iter()
                    .map(|cell| turn(kind, (cell.0 - figure[0].0, cell.1 - figure[0].1)));
                let cells: BTreeSet<_> =
                    turned.map(|(dx, dy)| self.locate((x + dx, y + dy))).collect::<Option<_>>()?;
                (cells.len() == figure.len()).then_some(cells)
            })
        })
    }

    /// Whether every placement has three cells side by side in a row, so that Lemma 1 applies.
    pub(super) fn needs_three_in_a_row(&self) -> bool {
        self.placements((1, 1)).all(|cells| {
            let run = |&(x, y): &Point| {
                (0..3).filter_map(|n| self.locate((x + n, y))).collect::<BTreeSet<_>>()
            };
            cells.iter().map(run).any(|run| run.len() == 3 && run.is_subset(&cells))
        })
    }

    /// Whether `tile`, repeated, is made of dominoes and puts one in every placement.
    pub(super) fn is_blocked_by(&self, tile: &[&[u8]]) -> bool {
        let (width, height) = (tile[0].len() as i64, tile.len() as i64);
        let partner = |(x, y): Point| match tile[y.rem_euclid(height) as usize]
            .get(x.rem_euclid(width) as usize)
        {
            Some(b'>') => self.locate((x + 1, y)),
            Some(b'<') => self.locate((x - 1, y)),
            Some(b'^') => self.locate((x, y - 1)),
            Some(b'v') => self.locate((x, y + 1)),
            _ => None,
        };
        let is_domino = |one: Point, other: Point| one != other && partner(other) == Some(one);
        self.placements((width, height)).all(|cells| {
            cells.iter().any(|&one| {
                partner(one).is_some_and(|other| cells.contains(&other) && is_domino(one, other))
            })
        })
    }
}

/// A finite board of at most 128 cells, as sets of bits.
pub(super) struct Checker {
    all: u128,
    placements: Vec<u128>,
    /// Each takes every placement to a placement, since a target counts however it is turned or moved.
    symmetries: Vec<Vec<u128>>,
}

impl Checker {
    pub(super) fn new(arena: &Arena) -> Option<Self> {
        let (width, height) = arena.size.filter(|(width, height)| width * height <= 128)?;
        let bit = |(x, y): Point| 1_u128 << (y * width + x);
        let cells = || (0..width * height).map(|index| (index % width, index / width));
        let placements: BTreeSet<u128> =
            arena.placements((1, 1)).map(|cells| cells.into_iter().map(bit).sum()).collect();
        let motions = (0..if width == height { 8 } else { 4 })
            .flat_map(|kind| cells().map(move |shift| (kind, shift)));
        let map = |(kind, (dx, dy)): (u8, Point)| -> Option<Vec<u128>> {
            cells()
                .map(|cell| turn(kind, cell))
                .map(|(x, y)| arena.locate((x + dx, y + dy)).map(bit))
                .collect()
        };
        Some(Self {
            all: cells().map(bit).sum(),
            placements: Vec::from_iter(placements),
            symmetries: motions.filter_map(map).collect(),
        })
    }

    /// The empty cells of each placement that is still open to the player who has `own`.
    fn needs(&self, own: u128, other: u128) -> impl Iterator<Item = u128> {
        self.placements.iter().filter(move |&set| set & other == 0).map(move |set| set & !own)
    }

    /// Checks that a strategy works from `start`, giving the line at fault if it does not. Each entry
    /// leads only to entries with more stones, so checking them one by one proves them all.
    pub(super) fn check(
        &self,
        strategy: &Strategy,
        start: Stones,
        strategist_moves: bool,
    ) -> Result<(), (Option<usize>, Flaw)> {
        let opening = if strategist_moves {
            self.own_turn(strategy, start)
        } else {
            self.other_turn(strategy, start)
        };
        opening.map_err(|flaw| (None, flaw))?;
        for (&(own, other), entry) in &strategy.entries {
            let fault = |flaw| (Some(entry.line), flaw);
            if entry.cell & (own | other) != 0 {
                return Err(fault(Flaw::Illegal));
            }
            let after = (own | entry.cell, other);
            if entry.pairs.is_empty() {
                self.other_turn(strategy, after).map_err(fault)?;
            } else if strategy.must_win || !self.pairs_hold(&entry.pairs, after) {
                return Err(fault(Flaw::BadPairs));
            }
        }
        Ok(())
    }

    fn pairs_hold(&self, pairs: &[u128], (own, other): Stones) -> bool {
        let apart = pairs.iter().try_fold(own | other, |used, pair| {
            (pair.count_ones() == 2 && used & pair == 0).then_some(used | pair)
        });
        apart.is_some()
            && self.needs(other, own).all(|need| pairs.iter().any(|pair| need & pair == *pair))
    }

    /// Whether the game has ended well for the strategist; an error if it has ended badly.
    fn is_over(&self, strategy: &Strategy, (own, other): Stones) -> Result<bool, Flaw> {
        let has_won = |own, other| self.needs(own, other).any(|need| need == 0);
        let won = strategy.can_win.0 && has_won(own, other);
        let full = own | other == self.all;
        if (strategy.can_win.1 && has_won(other, own)) || (full && strategy.must_win && !won) {
            return Err(Flaw::Lost((own, other)));
        }
        Ok(won || full)
    }

    fn other_turn(&self, strategy: &Strategy, (own, other): Stones) -> Result<(), Flaw> {
        if self.is_over(strategy, (own, other))? {
            return Ok(());
        }
        bits(self.all & !(own | other))
            .try_for_each(|reply| self.own_turn(strategy, (own, other | reply)))
    }

    fn own_turn(&self, strategy: &Strategy, (own, other): Stones) -> Result<(), Flaw> {
        let wins_at_once =
            || strategy.can_win.0 && self.needs(own, other).any(|need| need.count_ones() == 1);
        // In units of 2⁻⁶⁴; no placement has more than 64 cells.
        let is_safe = || {
            self.needs(other, own).map(|need| (1_u128 << 64) >> need.count_ones()).sum::<u128>()
                < 1 << 64
        };
        let image =
            |map: &[u128], set: u128| bits(set).map(|bit| map[bit.trailing_zeros() as usize]).sum();
        let is_listed = || {
            self.symmetries
                .iter()
                .any(|map| strategy.entries.contains_key(&(image(map, own), image(map, other))))
        };
        if self.is_over(strategy, (own, other))?
            || wins_at_once()
            || (!strategy.must_win && is_safe())
            || is_listed()
        {
            Ok(())
        } else {
            Err(Flaw::Missing((own, other)))
        }
    }
}
