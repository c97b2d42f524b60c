//! A board of at most 128 cells. A set of its cells is a `u128`, with a bit for each cell,
//! and a single cell is a set of one. A *placement* is one of the game's own sets, which wins.
//!
//! Strategies and walls are checked in this form. Each *fact* that a comment names is proved on the
//! book's page "How the solvers work".

use super::{CellNames, Deadline, LineError, Player, Turn, TurnOrder};

/// Each cell of `set`, in order.
pub(crate) fn cells_of(mut set: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let first = 1 << set.trailing_zeros();
        set ^= first;
        Some(first)
    })
}

/// Whether every cell of `part` is in `whole`.
pub(crate) fn is_subset(part: u128, whole: u128) -> bool {
    part & !whole == 0
}

/// Whether `needs` weigh less than 1 in all, where a need of n cells weighs 2⁻ⁿ. By the fact *Erdős
/// and Selfridge*, a defender who is to move can then stop them all.
pub(crate) fn weighs_less_than_one(needs: impl IntoIterator<Item = u128>) -> bool {
    needs.into_iter().map(weight_of).sum::<u128>() < WEIGHT_OF_ONE
}

/// The weight 1. Every weight is a whole number of 2⁻⁶⁴.
pub(crate) const WEIGHT_OF_ONE: u128 = 1 << 64;

/// The weight of a need. One of more than 64 cells weighs too much, which can only make a defender
/// seem less safe.
pub(crate) fn weight_of(need: u128) -> u128 {
    WEIGHT_OF_ONE >> need.count_ones().min(64)
}

/// A map of cells to cells. It holds the image of each cell, in order. It is a symmetry of
/// the board, or the renaming under which a guard cites a wall.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellMap(pub(crate) Vec<u128>);

impl CellMap {
    /// The images of the cells of `set`.
    pub(crate) fn image(&self, set: u128) -> u128 {
        let mut image = 0;
        for cell in cells_of(set) {
            image |= self.0[cell.trailing_zeros() as usize];
        }
        image
    }
}

/// The stones on the board, as `player` sees them.
#[derive(Clone, Copy)]
pub(crate) struct BitPosition {
    pub(crate) player: Player,
    pub(crate) own: u128,
    pub(crate) other: u128,
}

impl BitPosition {
    /// The cells that have a stone.
    pub(crate) fn occupied(self) -> u128 {
        self.own | self.other
    }

    /// The player who has a stone on `cell`, if either has.
    pub(crate) fn owner(self, cell: u128) -> Option<Player> {
        if self.own & cell != 0 {
            return Some(self.player);
        }
        (self.other & cell != 0).then_some(self.player.other())
    }

    /// The own stones and the other player's, by which a strategy knows the position.
    pub(crate) fn stones(self) -> [u128; 2] {
        [self.own, self.other]
    }

    /// The same stones, as the other player sees them.
    pub(crate) fn swapped(self) -> Self {
        Self { player: self.player.other(), own: self.other, other: self.own }
    }

    /// The same stones, as `player` sees them.
    pub(crate) fn seen_by(self, player: Player) -> Self {
        if player == self.player { self } else { self.swapped() }
    }

    /// The position after this player's stone on `cell`.
    pub(crate) fn with_own(self, cell: u128) -> Self {
        Self { own: self.own | cell, ..self }
    }

    /// The position after the other player's stone on `cell`.
    pub(crate) fn with_other(self, cell: u128) -> Self {
        Self { other: self.other | cell, ..self }
    }

    /// The position in which each stone stands on its image under `map`.
    pub(crate) fn image(self, map: &CellMap) -> Self {
        Self { own: map.image(self.own), other: map.image(self.other), ..self }
    }
}

/// The empty cells of each of these `placements` that is open to the player who sees `position`.
fn needs_among(placements: &[u128], position: BitPosition) -> impl Iterator<Item = u128> {
    let open = placements.iter().filter(move |&placement| placement & position.other == 0);
    open.map(move |placement| placement & !position.own)
}

/// A game and its starting position, as sets of bits.
pub(crate) struct Bitboard {
    pub(crate) names: CellNames,
    /// Every cell of the board.
    pub(crate) all: u128,
    /// Black's placements and White's, each once and sorted. `None` stands for a player whom the
    /// rules do not let win, and against whom a draw needs no strategy.
    placements: [Option<Vec<u128>>; 2],
    /// The placements that the attacker of a wall has, if they are not that player's own. A guard must
    /// block the real needs whatever these are, so nothing rests on what they are.
    pub(crate) part: Option<Vec<u128>>,
    pub(crate) start: BitPosition,
    /// Whether the board has no stone at the start, on these cells or on any that have no bit.
    pub(crate) starts_empty: bool,
    pub(crate) turns: TurnOrder,
    /// Maps of the board that take each player's placements to their placements, with the identity
    /// first. A line of a strategy serves for all the images of its position.
    pub(crate) symmetries: Vec<CellMap>,
}

impl Bitboard {
    /// A game whose only known symmetry is the identity.
    pub(crate) fn new(
        names: CellNames,
        mut placements: [Option<Vec<u128>>; 2],
        start: BitPosition,
        turns: TurnOrder,
    ) -> Self {
        for placements in placements.iter_mut().flatten() {
            placements.sort_unstable();
            placements.dedup();
        }
        let all = names.all();
        let symmetries = vec![CellMap(cells_of(all).collect())];
        let starts_empty = start.occupied() == 0;
        Self { names, all, placements, part: None, start, starts_empty, turns, symmetries }
    }

    /// Adds `map` to the symmetries, if it is one. It is tested, so nothing rests on a belief about
    /// which symmetries a board has.
    pub(crate) fn try_symmetry(
        &mut self,
        map: CellMap,
        deadline: &Deadline<'_>,
    ) -> Result<(), LineError> {
        deadline.spend(self.most_placements() * 32)?;
        let is_one_to_one = map.image(self.all) == self.all;
        let keeps = |placements: &Vec<u128>| {
            placements
                .iter()
                .all(|&placement| placements.binary_search(&map.image(placement)).is_ok())
        };
        let is_identity = map == self.symmetries[0];
        if is_one_to_one && !is_identity && self.placements.iter().flatten().all(keeps) {
            self.symmetries.push(map);
        }
        Ok(())
    }

    fn placements_of(&self, player: Player) -> &[u128] {
        self.placements[player as usize].as_deref().unwrap_or_default()
    }

    /// The most placements that a player or a wall has, which is the work of [`Self::needs`].
    pub(crate) fn most_placements(&self) -> usize {
        let own = self.placements.iter().chain([&self.part]).flatten();
        own.map(Vec::len).max().unwrap_or(0)
    }

    /// The *needs* of the player who sees `position`: the empty cells of each of their placements in
    /// which the other player has no stone.
    pub(crate) fn needs(&self, position: BitPosition) -> impl Iterator<Item = u128> {
        needs_among(self.placements_of(position.player), position)
    }

    /// The needs of the attacker of a wall, who sees `position`.
    pub(crate) fn needs_in_wall(&self, position: BitPosition) -> impl Iterator<Item = u128> {
        let own = self.placements_of(position.player);
        needs_among(self.part.as_deref().unwrap_or(own), position)
    }

    /// Whether the player who sees `position` has won.
    pub(crate) fn is_won(&self, position: BitPosition) -> bool {
        self.needs(position).any(|need| need == 0)
    }

    /// Whose turn it is in `position`, which follows from the number of its stones.
    pub(crate) fn turn_in(&self, position: BitPosition) -> Turn {
        let stones = position.occupied().count_ones();
        self.turns.after(stones.saturating_sub(self.start.occupied().count_ones()))
    }

    pub(crate) fn can_win(&self, player: Player) -> bool {
        self.placements[player as usize].is_some()
    }

    /// Whether the fact *strategy stealing* applies, so that the second player cannot win: the board
    /// is empty, every turn has one stone, and both players have the same placements.
    pub(crate) fn allows_stealing(&self) -> bool {
        self.starts_empty
            && self.turns.alternates_from(self.turns.first)
            && self.placements[0] == self.placements[1]
    }

    /// The players who could win, for all that is known without a strategy. The mover comes first.
    pub(crate) fn contenders(&self) -> Vec<Player> {
        let mover = self.turns.first.player;
        let mut contenders = vec![mover];
        if !self.allows_stealing() {
            contenders.push(mover.other());
        }
        contenders.retain(|&player| self.can_win(player));
        contenders
    }
}
