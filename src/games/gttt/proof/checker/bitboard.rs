//! A board of at most 128 cells, which are the bits of a number in reading order.

use std::collections::BTreeSet;

use super::Player;
use super::game::{Game, Point, stones_in, turn};

/// One player's stones, and the other's.
pub(super) type Stones = (u128, u128);

pub(super) struct Bitboard<'a> {
    pub(super) game: &'a Game,
    width: usize,
    height: usize,
    pub(super) all: u128,
    placements: Vec<u128>,
}

pub(super) fn bits(mut set: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let lowest = Some(set & set.wrapping_neg()).filter(|&bit| bit != 0)?;
        set ^= lowest;
        Some(lowest)
    })
}

pub(super) fn image(map: &[u128], set: u128) -> u128 {
    bits(set).fold(0, |image, bit| image | map[bit.trailing_zeros() as usize])
}

/// The bound of Erdős and Selfridge, in units of 2⁻⁶⁴; no placement has more than 64 cells.
pub(super) fn is_light(needs: impl Iterator<Item = u128>) -> bool {
    needs.map(|need| (1_u128 << 64) >> need.count_ones()).sum::<u128>() < 1 << 64
}

impl<'a> Bitboard<'a> {
    /// `None` if the board is too large.
    pub(super) fn new(game: &'a Game) -> Option<Self> {
        let (width, height) = game.size.filter(|(width, height)| width * height <= 128)?;
        let (width, height) = (width as usize, height as usize);
        let mut board = Self {
            game,
            width,
            height,
            all: u128::MAX >> (128 - width * height),
            placements: Vec::new(),
        };
        let placements = game
            .placements((1, 1))
            .map(|cells| cells.into_iter().map(|cell| board.bit(cell)).sum());
        board.placements = Vec::from_iter(BTreeSet::from_iter(placements));
        Some(board)
    }

    fn bit(&self, (x, y): Point) -> u128 {
        1 << (y as usize * self.width + x as usize)
    }

    /// Maps of cells, each of which has been seen to take the placements to the placements.
    pub(super) fn symmetries(&self) -> Vec<Vec<u128>> {
        let (width, height) = (self.width as i64, self.height as i64);
        let motions = (0..if width == height { 8 } else { 4 }).flat_map(|kind| {
            (0..2 * width * height).map(move |index| (kind, (index / height, index % height)))
        });
        let map = |(kind, (dx, dy)): (u8, Point)| -> Option<Vec<u128>> {
            let turned =
                (0..width * height).map(|index| turn(kind, (index % width, index / width)));
            turned
                .map(|(x, y)| self.game.locate((x + dx, y + dy)).map(|cell| self.bit(cell)))
                .collect()
        };
        let is_symmetry = |map: &Vec<u128>| {
            let is_placement = |&set| self.placements.binary_search(&image(map, set)).is_ok();
            image(map, self.all) == self.all && self.placements.iter().all(is_placement)
        };
        BTreeSet::from_iter(motions.filter_map(map)).into_iter().filter(is_symmetry).collect()
    }

    /// The empty cells of each placement that is still open to the player who has `own`.
    pub(super) fn needs(&self, (own, other): Stones) -> impl Iterator<Item = u128> {
        self.placements.iter().filter(move |&set| set & other == 0).map(move |set| set & !own)
    }

    /// With those of `player` first.
    pub(super) fn stones(
        &self,
        all: impl Iterator<Item = (Point, Player)>,
        player: Player,
    ) -> Stones {
        all.fold((0, 0), |(own, other), (cell, owner)| match owner == player {
            true => (own | self.bit(cell), other),
            false => (own, other | self.bit(cell)),
        })
    }

    pub(super) fn read(&self, rows: &str, player: Player) -> Option<Stones> {
        self.game.is_board(rows).then(|| self.stones(stones_in(rows), player))
    }

    pub(super) fn cell(&self, name: &str) -> Option<u128> {
        let column = usize::from(name.bytes().next()?.checked_sub(b'a')?);
        let row = name.get(1..)?.parse::<usize>().ok()?.checked_sub(1)?;
        (column < self.width && row < self.height).then(|| 1 << (row * self.width + column))
    }

    pub(super) fn rows(&self, (own, other): Stones, player: Player) -> String {
        let letter = |index: usize| match (own >> index & 1, other >> index & 1) {
            (1, _) => player,
            (_, 1) => super::other(player),
            _ => '.',
        };
        let row = |y| (0..self.width).map(|x| letter(y * self.width + x)).collect();
        (0..self.height).map(row).collect::<Vec<String>>().join("/")
    }
}
