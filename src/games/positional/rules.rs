//! A position, and the rules by which a move changes it.

use std::sync::Arc;

use super::terms::Terms;
use crate::draw::Stone;
use crate::hypergraph::StoneGame;
use crate::model::{Outcome, Rules};
use crate::search::Key;
use crate::syntax::{Colour, Name};

/// A position of a positional game.
#[derive(Clone)]
pub(crate) struct Positional {
    pub(super) terms: Arc<Terms>,
    /// The stone on each cell. One of the setup has no number.
    pub(super) stones: Vec<Option<Stone>>,
    pub(super) stone_count: usize,
    /// The number of moves so far.
    turns: u64,
    pub(super) completed: Option<CompletedSet>,
}

/// The set that ended a game.
#[derive(Clone)]
pub(super) struct CompletedSet {
    holder: Colour,
    pub(super) cells: Vec<usize>,
}

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug)]
pub(crate) enum IllegalPositionalMove {
    GameOver,
    NoSuchCell,
    /// The cell has this stone.
    Occupied(Stone),
}

impl Positional {
    /// The position that has the stones of a `setup`, each on a cell of its own. There is none if both
    /// players then hold a whole set.
    pub(super) fn new(terms: Terms, setup: &[(usize, Colour)]) -> Option<Self> {
        let mut stones = vec![None; terms.cells.len()];
        for &(cell, colour) in setup {
            stones[cell] = Some(Stone { colour, number: None });
        }
        let terms = Arc::new(terms);
        let mut game = Self { terms, stones, stone_count: setup.len(), turns: 0, completed: None };
        let [blacks, whites] = Colour::BOTH.map(|player| {
            game.first_held(player, game.terms.sets_of(player).iter().map(Vec::as_slice))
        });
        if blacks.is_some() && whites.is_some() {
            return None;
        }
        game.completed = blacks.or(whites);
        Some(game)
    }

    /// The colour of the stone on `cell`, if it has one.
    #[inline]
    pub(super) fn owner(&self, cell: usize) -> Option<Colour> {
        self.stones[cell].map(|stone| stone.colour)
    }

    /// Each cell that has a stone, with the stone's colour.
    pub(super) fn placed_stones(&self) -> impl Iterator<Item = (&Name, Colour)> {
        let cells = self.terms.cells.all().iter().zip(&self.stones);
        cells.filter_map(|(name, stone)| Some((name, stone.as_ref()?.colour)))
    }

    /// The first of `sets` of which `holder` has every cell.
    fn first_held<'a>(
        &self,
        holder: Colour,
        mut sets: impl Iterator<Item = &'a [usize]>,
    ) -> Option<CompletedSet> {
        let cells = sets.find(|set| set.iter().all(|&cell| self.owner(cell) == Some(holder)))?;
        Some(CompletedSet { holder, cells: cells.to_vec() })
    }
}

impl Rules for Positional {
    type Move = Name;
    type IllegalMove = IllegalPositionalMove;
    /// The index of the cell that has got a stone.
    type Event = usize;

    fn play(
        &mut self,
        name: Name,
        observe: &mut impl FnMut(&Self, usize),
    ) -> Result<(), IllegalPositionalMove> {
        if self.outcome() != Outcome::Open {
            return Err(IllegalPositionalMove::GameOver);
        }
        let cell = self.terms.cells.index(&name).ok_or(IllegalPositionalMove::NoSuchCell)?;
        if let Some(stone) = self.stones[cell] {
            return Err(IllegalPositionalMove::Occupied(stone));
        }
        let colour = self.player();
        self.turns += 1;
        self.stones[cell] = Some(Stone { colour, number: Some(self.turns) });
        self.stone_count += 1;
        self.completed = self.first_held(colour, self.terms.sets_through(colour, cell));
        observe(self, cell);
        Ok(())
    }

    fn legal_moves(&self) -> Option<Vec<Name>> {
        if self.completed.is_some() {
            return Some(Vec::new());
        }
        let cells = self.terms.cells.all().iter().zip(&self.stones);
        Some(cells.filter(|(_, stone)| stone.is_none()).map(|(name, _)| name.clone()).collect())
    }

    /// A hash of the stones. Whose turn it is follows from their number.
    fn key(&self) -> Key {
        let content = |cell| self.owner(cell).map_or(0, |colour| 1 + colour as u64);
        (0..self.stones.len()).fold(Key::default(), |key, cell| key.then(content(cell)))
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        match &self.completed {
            Some(set) => Outcome::Won(self.winner_by_set_of(set.holder)),
            None if self.stone_count == self.stones.len() => Outcome::Draw,
            None => Outcome::Open,
        }
    }

    fn mover(&self) -> Option<Colour> {
        Some(self.player())
    }

    /// Each set through the new stone is looked at, but most are dismissed at their first cell.
    fn move_cost(&self) -> u64 {
        1 + self.terms.work_of_a_move as u64 / 16
    }

    /// About the bytes of the position, so that the limit on steps also bounds the memory of copies.
    fn size(&self) -> u64 {
        (size_of::<Option<Stone>>() * (self.stones.len() + 1)) as u64
    }
}
