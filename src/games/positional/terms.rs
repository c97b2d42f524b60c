//! The cells and sets of a game, and its other settings. A cell is known here by its index.

use std::sync::OnceLock;

use super::layout::Layout;
use super::names::NamedCells;
use crate::hypergraph::TurnSizes;
use crate::syntax::Colour;
use crate::text::joined;

/// The most cells of a game.
pub(super) const MOST_CELLS: usize = 4096;

/// The most `set` statements of a game.
pub(super) const MOST_SETS: usize = 100_000;

/// The settings of a game, which all its positions share.
pub(super) struct Terms {
    pub(super) cells: NamedCells,
    /// Black's sets and White's.
    sets: [PlayersSets; 2],
    pub(super) has_same_sets: bool,
    /// Whether completing a set loses.
    pub(super) is_avoidance: bool,
    pub(super) turns: TurnSizes,
    pub(super) first: Colour,
    /// Where the cells are drawn, which is no part of the rules.
    pub(super) layout: Layout,
    /// The most sets of one player through one cell, each of which a move must look at.
    pub(super) work_of_a_move: usize,
    /// The text of [`Self::spelled_sets`], once that has been asked for.
    spelled_sets: OnceLock<String>,
}

/// The sets of one player.
struct PlayersSets {
    /// Each set once, sorted and with its cells sorted.
    all: Vec<Vec<usize>>,
    /// For each cell, the indices in `all` of the sets that have it.
    through: Vec<Vec<usize>>,
}

impl PlayersSets {
    fn new(mut all: Vec<Vec<usize>>, cell_count: usize) -> Self {
        for set in &mut all {
            set.sort_unstable();
        }
        all.sort_unstable();
        all.dedup();
        let mut through = vec![Vec::new(); cell_count];
        for (index, set) in all.iter().enumerate() {
            for &cell in set {
                through[cell].push(index);
            }
        }
        Self { all, through }
    }
}

impl Terms {
    /// The game of Black's and White's `sets`, with one stone a turn and Black first.
    pub(super) fn new(cells: NamedCells, sets: [Vec<Vec<usize>>; 2], layout: Layout) -> Self {
        let sets = sets.map(|sets| PlayersSets::new(sets, cells.len()));
        let sets_through_a_cell = sets.iter().flat_map(|sets| &sets.through).map(Vec::len);
        Self {
            cells,
            has_same_sets: sets[0].all == sets[1].all,
            work_of_a_move: sets_through_a_cell.max().unwrap_or(0),
            sets,
            is_avoidance: false,
            turns: TurnSizes::ONE_STONE,
            first: Colour::Black,
            layout,
            spelled_sets: OnceLock::new(),
        }
    }

    /// The same cells and sets, under these other rules.
    pub(super) fn played(self, turns: TurnSizes, first: Colour, is_avoidance: bool) -> Self {
        Self { turns, first, is_avoidance, ..self }
    }

    pub(super) fn sets_of(&self, player: Colour) -> &[Vec<usize>] {
        &self.sets[player as usize].all
    }

    /// The sets of `player` that have `cell`.
    pub(super) fn sets_through(
        &self,
        player: Colour,
        cell: usize,
    ) -> impl Iterator<Item = &[usize]> {
        let sets = &self.sets[player as usize];
        sets.through[cell].iter().map(|&index| &sets.all[index][..])
    }

    /// Each set once, with its player unless it is both players'.
    pub(super) fn owned_sets(&self) -> impl Iterator<Item = (Option<Colour>, &[usize])> {
        let is_set_of = |player, set| self.sets_of(player).binary_search(set).is_ok();
        let blacks = self.sets_of(Colour::Black).iter().map(move |set| {
            let owner = if is_set_of(Colour::White, set) { None } else { Some(Colour::Black) };
            (owner, &set[..])
        });
        let whites =
            self.sets_of(Colour::White).iter().filter(move |set| !is_set_of(Colour::Black, set));
        blacks.chain(whites.map(|set| (Some(Colour::White), &set[..])))
    }

    /// The sets as a text that does not depend on the order in which a record lists anything.
    pub(super) fn spelled_sets(&self) -> &str {
        self.spelled_sets.get_or_init(|| {
            let mut sets = Vec::new();
            for (owner, set) in self.owned_sets() {
                let mut names = self.cells.names_of(set);
                names.sort_unstable();
                let owner = owner.map(|owner| format!("{owner} ")).unwrap_or_default();
                sets.push(format!("{owner}[{}]", joined(names, ", ")));
            }
            sets.sort_unstable();
            sets.join(" ")
        })
    }
}
