//! One thread's search, and its use of the transposition table that it shares with the others.
//!
//! A player's *family* has a *set* for each placement that is still open to them, which is its
//! empty cells. *Labels* rename cells by the part that they play, so that positions which are the
//! same game share an entry.
//!
//! `TreeSearcher::ask` is the way in for both engines. The steps of the search are further methods
//! of it, in `weak`, `unlimited`, `strong` and `several`.

use super::family::Families;
use super::labels::CanonicalLabels;
use crate::hypergraph::TurnState;
use crate::search::{Bits, Meter, SharedSearch, Stopped, Wide};

/// The number of moves that stands for no limit, being more than any board that is searched has room for.
pub(crate) const UNLIMITED: u32 = 250;

/// With fewer moves left than this, a position is quicker to search than to look up.
const FEWEST_MOVES_TO_STORE: u32 = 4;

/// With this many moves left, a position is worth its [`CanonicalLabels`], and worth sharing out
/// among threads.
const FEWEST_MOVES_TO_LABEL: u32 = 5;

/// One thread's search. A set of cells is an `S`, which has `N` bits and makes a table entry of `W`
/// words.
pub(crate) struct TreeSearcher<'a, 'm, S, const N: usize, const W: usize> {
    shared: &'a SharedSearch<W>,
    /// Counts this thread's nodes, and says when it must stop.
    pub(crate) meter: &'a mut Meter<'m>,
    /// Lists that no node is using now.
    free_lists: Vec<Vec<S>>,
}

/// What a node is told by its parent, besides its families.
#[derive(Clone, Copy)]
pub(super) struct SearchNode {
    /// The moves that the attacker has left.
    pub(super) moves: u32,
    /// Whether the parent has other moves to go on with, if another thread is at this node.
    pub(super) may_wait: bool,
}

impl SearchNode {
    /// A node whose answer is needed now, where the attacker has `moves` left.
    pub(super) fn within(moves: u32) -> Self {
        Self { moves, may_wait: false }
    }

    pub(super) fn is_unlimited(self) -> bool {
        self.moves == UNLIMITED
    }

    /// The node after one of the attacker's moves.
    pub(super) fn after_attack(self) -> Self {
        Self { moves: self.moves - u32::from(!self.is_unlimited()), ..self }
    }
}

/// Why a node has no answer.
pub(super) enum NodeError {
    /// The thread must stop.
    Stopped,
    /// Another thread is at the node, and its parent may come back to it later.
    Busy,
}

impl From<Stopped> for NodeError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// `Some` if the attacker wins, and `None` if not.
///
/// In the weak game a win comes with its *zone*: the attacker would still win if the defender had
/// every other cell. In the strong game the set means nothing.
pub(super) type NodeAnswer<S> = Result<Option<S>, NodeError>;

/// A set of cells that fits in a table entry. The narrower it is, the faster the search.
pub(crate) trait TableBits: Bits {
    /// The most cells that a set has room for.
    const CELLS: usize;

    /// The set as words of 64 cells each, lowest first.
    fn words(self) -> [u64; 4];

    /// The set that has these first `words`, all of whose cells must fit.
    fn from_words(words: &[u64]) -> Self;
}

impl TableBits for u64 {
    const CELLS: usize = 64;

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        [self, 0, 0, 0]
    }

    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        words[0]
    }
}

impl TableBits for u128 {
    const CELLS: usize = 128;

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        [self as u64, (self >> 64) as u64, 0, 0]
    }

    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        Self::from(words[0]) | Self::from(words[1]) << 64
    }
}

impl TableBits for Wide {
    const CELLS: usize = 256;

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        let Self(low, high) = self;
        [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
    }

    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        Self(u128::from_words(words), u128::from_words(&words[2..]))
    }
}

/// What the table knows of a position.
struct KnownBounds<S> {
    /// The attacker wins with this many moves or more.
    wins_with: u8,
    /// The attacker does not win with this many moves or fewer.
    fails_with: u8,
    /// The zone of that win, in the position's labels if it has them.
    zone: S,
}

impl<S: TableBits> KnownBounds<S> {
    const NOTHING: Self = Self { wins_with: u8::MAX, fails_with: 0, zone: S::NONE };

    /// Reads the words that `pack` wrote.
    #[inline(always)]
    fn unpack<const W: usize>(words: [u64; W]) -> Self {
        Self {
            wins_with: (words[0] >> 16) as u8,
            fails_with: (words[0] >> 8) as u8,
            zone: S::from_words(&words[1..]),
        }
    }

    /// The words of an entry. The first has the bounds and its `worth`, by which a full table
    /// chooses what to keep. The rest have the zone.
    #[inline(always)]
    fn pack<const W: usize>(&self, worth: u64) -> [u64; W] {
        let zone = self.zone.words();
        std::array::from_fn(|word| match word {
            0 => worth | u64::from(self.fails_with) << 8 | u64::from(self.wins_with) << 16,
            _ => zone[word - 1],
        })
    }
}

impl<'a, 'm, S: TableBits, const N: usize, const W: usize> TreeSearcher<'a, 'm, S, N, W> {
    pub(crate) fn new(shared: &'a SharedSearch<W>, meter: &'a mut Meter<'m>) -> Self {
        Self { shared, meter, free_lists: Vec::new() }
    }

    /// Whether the attacker wins within `moves`. If the defender has no sets, a win comes with its
    /// zone. Each family must hold only sets that its player has time to finish, and no empty one.
    pub(crate) fn ask(
        &mut self,
        sets: Families<'_, S>,
        moves: u32,
        turn: TurnState,
    ) -> Result<Option<S>, Stopped> {
        // The root may not wait, so it is never found busy.
        self.search(sets, SearchNode::within(moves), turn).map_err(|_| Stopped)
    }

    /// Whether the attacker wins, whoever is to move and however many stones a turn has.
    pub(super) fn search(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
        turn: TurnState,
    ) -> NodeAnswer<S> {
        if sets.ours.is_empty() {
            return Ok(None);
        }
        match turn {
            TurnState::ATTACK => self.strong_attack(sets, node),
            TurnState::DEFENCE => self.strong_defence(sets, node),
            _ => self.several_stones(sets, node, turn),
        }
    }

    /// Lends `work` a list to fill, to save allocating one for each node.
    #[inline(always)]
    pub(super) fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<S>) -> T) -> T {
        let mut list = self.free_lists.pop().unwrap_or_default();
        let result = work(self, &mut list);
        self.free_lists.push(list);
        result
    }

    /// Lends `work` two lists, one for each family.
    #[inline(always)]
    pub(super) fn with_lists<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Vec<S>, &mut Vec<S>) -> T,
    ) -> T {
        self.with_list(|this, one| this.with_list(|this, other| work(this, one, other)))
    }

    /// The table's answer for a node, or else that of `search`, which is then stored.
    #[inline(always)]
    pub(super) fn through_table(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
        turn: TurnState,
        search: impl FnOnce(&mut Self) -> NodeAnswer<S>,
    ) -> NodeAnswer<S> {
        if node.moves < FEWEST_MOVES_TO_STORE && turn.alternates() {
            return search(self);
        }

        // Step 1. Find the key. The answer depends only on the families and the turn, and not on
        // the names of the cells. Most replies of an unlimited search end in a guard, which is
        // found sooner than the labels are, and so those go without.
        let is_large =
            node.moves >= FEWEST_MOVES_TO_LABEL && (turn.is_ours || !node.is_unlimited());
        let labels = is_large.then(|| CanonicalLabels::<N>::new(sets));
        let key = match &labels {
            Some(labels) => labels.key(sets),
            None => sets.key_by(|set| set),
        };
        let key = key.then(turn.code());

        // Step 2. Look it up. A win within some moves is a win within more. More moves than the
        // live cells have room for are of no use, so all such limits are one question.
        let mut known = match self.shared.table.get(key) {
            Some(words) => KnownBounds::unpack(words),
            None => KnownBounds::NOTHING,
        };
        let cells_per_move = 1 + u32::from(turn.alternates());
        let moves = node.moves.min(sets.cells().count().div_ceil(cells_per_move)) as u8;
        if moves >= known.wins_with {
            return Ok(Some(match &labels {
                Some(labels) => labels.cells_of(known.zone),
                None => known.zone,
            }));
        }
        if moves <= known.fails_with {
            return Ok(None);
        }

        // Step 3. Search it, unless another thread is doing so and the parent can wait.
        let busy = &self.shared.busy;
        let is_shared = self.meter.shared && is_large;
        if is_shared && node.may_wait && busy.has(key) {
            return Err(NodeError::Busy);
        }
        let nodes_before = self.meter.nodes;
        let answer = busy.during(is_shared.then_some(key), || search(self))?;

        // Step 4. Store the answer. An entry is worth more, the more nodes it took.
        if let Some(zone) = answer {
            known.wins_with = moves;
            known.zone = match &labels {
                Some(labels) => labels.labels_of(zone),
                None => zone,
            };
        } else {
            known.fails_with = moves;
        }
        let worth = u64::from((self.meter.nodes - nodes_before + 1).ilog2()) + 1;
        self.shared.table.set(key, known.pack(worth));
        Ok(answer)
    }
}
